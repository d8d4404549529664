//! The comment lines in which a recording names its world, such as `# world: seed 7`.

use std::{
    ffi::{OsStr, OsString},
    fmt::Write,
};

use anyhow::{Context, Result, ensure};

/// Of the recordings that this program writes.
pub const VERSION: u8 = 3;
/// They end a cell or open a quotation, in the reader or in a spreadsheet.
const SPECIAL: &str = "%,;|\"";

/// One fact of a world, under the name of the argument that gives it.
#[derive(Clone, Debug, PartialEq)]
pub struct Fact {
    pub name: String,
    pub value: OsString,
}

/// Whatever a file's name holds, its line stays one comment.
pub fn lines(facts: &[Fact]) -> String {
    facts.iter().map(|fact| format!("# world: {} {}\n", fact.name, escape(&fact.value))).collect()
}

pub fn facts(text: &str) -> Vec<Fact> {
    let fact = |line: &str| {
        let comment = line.trim_start_matches(['"', ' ', '\t']).strip_prefix('#')?;
        let (label, rest) = comment.split_once(':')?;
        label.trim().eq_ignore_ascii_case("world").then_some(())?;
        // A spreadsheet quotes cells, pads the line, and may choose another separator.
        let rest = rest.replace('"', "").replace([';', '\t', '|'], ",");
        let rest = rest.trim_matches([',', ' ']);
        let (name, value) = rest.split_once([' ', ',']).unwrap_or((rest, ""));
        Some(Fact { name: name.to_lowercase(), value: unescape(value.trim_start_matches(' ')) })
    };
    text.split(['\n', '\r']).filter_map(fact).collect()
}

/// Version 1 names no world, and version 2 no version.
pub fn version(facts: &[Fact]) -> Result<u8> {
    let mut version = if facts.is_empty() { 1 } else { 2 };
    for Fact { value, .. } in facts.iter().filter(|fact| fact.name == "version") {
        let stated: u64 = value.to_string_lossy().parse().ok().with_context(|| {
            format!("its version is {value:?}; mend that `# world:` line to a whole number")
        })?;
        ensure!(
            stated <= u64::from(VERSION),
            "it is a recording of version {stated}, and this program reads up to {VERSION}; \
             upgrade voxelspace"
        );
        version = stated as u8;
    }
    Ok(version)
}

/// As in a URL. A list of numbers keeps its commas.
fn escape(value: &OsStr) -> String {
    let is_list = |text: &&str| text.split(',').all(|part| part.parse::<f64>().is_ok());
    if let Some(list) = value.to_str().filter(is_list) {
        return list.into();
    }
    let mut text = String::new();
    let encode = |text: &mut String, bytes: &[u8]| {
        bytes.iter().for_each(|byte| write!(text, "%{byte:02X}").expect("a string takes any text"));
    };
    for chunk in value.as_encoded_bytes().utf8_chunks() {
        for character in chunk.valid().chars() {
            if character.is_control() || SPECIAL.contains(character) {
                encode(&mut text, character.to_string().as_bytes());
            } else {
                text.push(character);
            }
        }
        encode(&mut text, chunk.invalid());
    }
    text.strip_suffix(' ').map(|rest| format!("{rest}%20")).unwrap_or(text)
}

fn unescape(text: &str) -> OsString {
    let mut parts = text.split('%');
    let mut bytes = Vec::from(parts.next().unwrap_or_default());
    for part in parts {
        match part.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok()) {
            Some(byte) => bytes.extend([byte].iter().chain(&part.as_bytes()[2..])),
            None => bytes.extend(b"%".iter().chain(part.as_bytes())),
        }
    }
    #[cfg(unix)]
    return std::os::unix::ffi::OsStringExt::from_vec(bytes);
    #[cfg(not(unix))]
    String::from_utf8_lossy(&bytes).into_owned().into()
}

#[cfg(test)]
mod tests {
    use super::{super::table::parse, *};

    #[test]
    fn any_name_stays_a_comment_and_reads_back() {
        let mut values = ["a\n0,1,2,3,4\r.png", "x,\"y", "a;=1+1|é 50%41,", "-285.5,26", "b "]
            .map(OsString::from)
            .to_vec();
        #[cfg(unix)]
        values.push(std::os::unix::ffi::OsStringExt::from_vec(vec![b'a', 0xff]));
        let written: Vec<_> =
            values.into_iter().map(|value| Fact { name: "height".into(), value }).collect();
        let text = format!("t,x,y,z,yaw\n{}9,1,2,3,4\n", lines(&written));
        assert_eq!(parse(&text).unwrap().keyframes().len(), 1);
        assert_eq!(facts(&text), written);
        assert!(text.contains("height -285.5,26\n") && !text.contains([';', '"']), "{text}");
    }

    #[test]
    fn a_line_outlasts_a_spreadsheet_and_a_typist() {
        for line in
            ["\"# world: sun 100\";\"15\";\"\"", "#World:  Sun  100,15 ", " # world: sun 100\t15"]
        {
            assert_eq!(facts(line), [Fact { name: "sun".into(), value: "100,15".into() }]);
        }
    }
}
