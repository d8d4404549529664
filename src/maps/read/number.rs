//! Numbers as people and spreadsheets spell them, with a decimal point or a decimal comma.

/// The decimal mark that this cell proves. `1,234` and `1.234` prove nothing.
pub fn proven_mark(cell: &str) -> Option<char> {
    let digits = cell.trim_start_matches(['-', '+', '−']).trim_end_matches('°');
    let (before, after) = digits.split_once(['.', ','])?;
    // A large grid may hold nothing else, so these are told without parsing them twice.
    if is_first_group(before) && is_group(after) {
        return None;
    }
    match (parse(cell, '.'), parse(cell, ',')) {
        (Some(_), None) => Some('.'),
        (None, Some(_)) => Some(','),
        _ => None,
    }
}

/// What to tell the user, if a cell's bytes were not text.
pub fn encoding_fault(cell: &str) -> Option<&'static str> {
    cell.contains([char::REPLACEMENT_CHARACTER, '\0'])
        .then_some("the file's text encoding is not known; save it as UTF-8")
}

/// The other mark may only separate thousands.
pub fn parse(cell: &str, decimal_mark: char) -> Option<f64> {
    let separators = [if decimal_mark == '.' { ',' } else { '.' }, ' ', '\u{a0}', '\u{202f}', '\''];
    let cell = cell.trim_end_matches('°').replace('−', "-");
    let (whole, fraction) = cell.split_once(decimal_mark).unwrap_or((&cell, ""));
    if let Some((first, rest)) = whole.trim_start_matches(['-', '+']).split_once(separators)
        && !(is_first_group(first) && rest.split(separators).all(is_group))
    {
        return None;
    }
    let point = if fraction.is_empty() { "" } else { "." };
    [&whole.replace(separators, ""), point, fraction].concat().parse().ok()
}

fn is_first_group(digits: &str) -> bool {
    (1..=3).contains(&digits.len()) && !digits.starts_with('0')
}

fn is_group(digits: &str) -> bool {
    digits.len() == 3 && digits.bytes().all(|byte| byte.is_ascii_digit())
}
