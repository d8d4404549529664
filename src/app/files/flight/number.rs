//! Numbers as people and spreadsheets spell them, with a decimal point or a decimal comma.

/// The decimal mark that this cell proves. `1,234` and `1.234` prove nothing.
pub fn proven_mark(cell: &str) -> Option<char> {
    match (parse(cell, '.'), parse(cell, ',')) {
        (Some(_), None) => Some('.'),
        (None, Some(_)) => Some(','),
        _ => None,
    }
}

/// The other mark may only separate thousands.
pub fn parse(cell: &str, decimal_mark: char) -> Option<f64> {
    let separators = [if decimal_mark == '.' { ',' } else { '.' }, ' ', '\u{a0}', '\u{202f}', '\''];
    let cell = cell.trim_end_matches('°').replace('−', "-");
    let (whole, fraction) = cell.split_once(decimal_mark).unwrap_or((&cell, ""));
    if let Some((first, rest)) = whole.trim_start_matches(['-', '+']).split_once(separators) {
        let is_grouped = (1..=3).contains(&first.len())
            && !first.starts_with('0')
            && rest.split(separators).all(|group| group.len() == 3 && group.parse::<u16>().is_ok());
        if !is_grouped {
            return None;
        }
    }
    let point = if fraction.is_empty() { "" } else { "." };
    [&whole.replace(separators, ""), point, fraction].concat().parse().ok()
}
