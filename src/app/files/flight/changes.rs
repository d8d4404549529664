//! The comment lines that change a recording's world on the way, such as
//! `# change: 12.5 crater 300 410.25 5`.
//!
//! They hold no comma, so that a spreadsheet keeps each as one cell of text.

use anyhow::{Error, Result, anyhow, bail, ensure};
use voxelspace::{Sun, number};

use super::table::excerpt;
use crate::{change::Change, crater::Crater, earthwork::Earthwork, flight::LARGEST_NUMBER};

/// In earlier versions these lines are comments like any other.
pub const FIRST_VERSION: u8 = 3;
const LABEL: &str = "change";

/// With as many digits as it takes to read back the same numbers.
pub fn line(seconds: f64, change: &Change) -> String {
    let what = match change {
        Change::Crater(Crater { centre: [x, y], radius }) => format!("crater {x} {y} {radius}"),
        Change::Earthwork(earthwork) => format!("earthwork {earthwork}").replace(',', " "),
        Change::Restore => "restore".into(),
        Change::Sun(sun) => format!("sun {} {}", sun.azimuth_degrees, sun.elevation_degrees),
    };
    format!("# {LABEL}: {seconds} {what}\n")
}

/// Whether, its numbers aside, this is how a recorded row or change begins. A crash can leave zeros.
pub fn could_begin_a_line(text: &str) -> bool {
    let letters = text.replace(|character| "0123456789-.,#: \0".contains(character), "");
    ["crater", "earthwork", "restore", "sun"]
        .iter()
        .any(|kind| format!("{LABEL}{kind}").starts_with(&letters))
}

/// Each change with its time, or what is wrong with its line.
pub fn read(text: &str) -> Vec<Result<(f64, Change)>> {
    let text = text.replace("\r\n", "\n");
    let lines = (1..).zip(text.split(['\n', '\r']));
    let read =
        |(number, line)| Some(read_line(line)?.map_err(|error| anyhow!("line {number}: {error}")));
    lines.filter_map(read).collect()
}

/// `None` for a row, or for any other comment.
fn read_line(line: &str) -> Option<Result<(f64, Change)>> {
    let comment = line.trim_start_matches(is_gap).strip_prefix('#')?;
    if comment.starts_with('#') {
        return None;
    }
    match comment.split_once(':') {
        Some((label, rest)) if label.trim().eq_ignore_ascii_case(LABEL) => {
            Some(parse(&words(rest)))
        }
        _ => {
            // A whole change under a missing or misspelt label was not meant as a remark.
            let words = words(comment);
            let is_change =
                (0..2).any(|skip| words.get(skip..).is_some_and(|it| parse(it).is_ok()));
            is_change.then(|| Err(anyhow!("begin a change with `# {LABEL}:`, or a remark with ##")))
        }
    }
}

/// A spreadsheet quotes cells, pads the line, and chooses its own separator.
fn is_gap(character: char) -> bool {
    character.is_whitespace() || "\";|:".contains(character)
}

fn words(text: &str) -> Vec<&str> {
    let words = text.split(is_gap).map(|word| word.trim_matches(','));
    words.filter(|word| !word.is_empty()).collect()
}

fn parse(words: &[&str]) -> Result<(f64, Change)> {
    let [time, kind, values @ ..] = words else {
        bail!("give a time and what changes, as in `# {LABEL}: 2.5 crater 300 410 5`");
    };
    let seconds = value("the time", time)?;
    // As the flags spell them.
    let values = match values {
        [list] => list.split(',').collect(),
        _ => values.to_vec(),
    };
    let change = match (&*kind.to_lowercase(), &values[..]) {
        ("crater", [x, y, radius]) => {
            let crater =
                Crater::checked(value("X", x)?, value("Y", y)?, value("the radius", radius)?);
            Change::Crater(crater.map_err(Error::msg)?)
        }
        ("sun", [azimuth, elevation]) => {
            let azimuth_degrees = value("the azimuth", azimuth)?;
            let elevation_degrees = value("the elevation", elevation)?;
            ensure!(
                azimuth_degrees.abs() <= 360.0 && elevation_degrees.abs() <= 90.0,
                "give the sun an azimuth within ±360, and an elevation within ±90"
            );
            Change::Sun(Sun { azimuth_degrees, elevation_degrees })
        }
        ("earthwork", words) => {
            let numbers = words.iter().map(|word| value("a number", word));
            let earthwork = Earthwork::from_numbers(&numbers.collect::<Result<Vec<_>>>()?);
            Change::Earthwork(earthwork.map_err(Error::msg)?)
        }
        ("restore", []) => Change::Restore,
        ("crater", _) => bail!("a crater takes three numbers: X Y RADIUS"),
        ("sun", _) => bail!("the sun takes two numbers: AZIMUTH ELEVATION"),
        ("restore", _) => bail!("restore takes no numbers; put the time before it"),
        _ => bail!("{:?} is no change; write crater, sun or restore after the time", excerpt(kind)),
    };
    Ok((seconds, change))
}

/// A point is always a decimal one, and a comma only where it cannot separate thousands.
fn value(name: &str, word: &str) -> Result<f64> {
    let mark = if word.contains(',') { number::proven_mark(word) } else { Some('.') };
    let value = mark.and_then(|mark| number::parse(word, mark));
    value.filter(|value| value.abs() <= LARGEST_NUMBER).ok_or_else(|| {
        let usual = "write a plain number such as 12.5, with spaces between numbers";
        anyhow!("{name} is {:?}; {}", excerpt(word), number::encoding_fault(word).unwrap_or(usual))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_outlasts_a_spreadsheet_and_a_typist() {
        let crater = Change::Crater(Crater { centre: [300.125, -410.5], radius: 5.0 });
        for text in [
            &line(2.5, &crater),
            "# change: 2.5 crater 300.125 -410.5 5,,,,,,",
            "\"# change: 2.5 crater 300.125 -410.5 5\";\"\";\"\"",
            " #Change : 2.5  Crater 300.125,-410.5,5 ",
            "# change: 2.5, crater, 300.125, −410.5, 5",
            "# change: 2,5 crater 300.125;-410,5;5;;",
            "# the sun sets\r## change: 1 restore\r# change: 2.5\tcrater\t300.125\t-410.5\t5\t",
        ] {
            let changes = Result::<Vec<_>>::from_iter(read(text));
            assert_eq!(changes.unwrap(), [(2.5, crater.clone())], "{text:?}");
        }
    }

    #[test]
    fn refusals_name_the_line_and_the_cause() {
        for (line, expected) in [
            ("# change:", "give a time and what changes"),
            ("# change: crater 1 2 3", "the time is \"crater\""),
            ("# change: NaN restore", "the time is \"NaN\""),
            ("# change: 1,024 restore", "the time is \"1,024\""),
            ("# change: 2 carter 1 2 3", "\"carter\" is no change"),
            ("# change: 2 crater 1 2", "three numbers"),
            ("# change: 2 crater 1,5,2,5,3", "three numbers"),
            ("# change: 2 crater 1 2O 3", "Y is \"2O\""),
            ("# change: 2 crater 1 2 0", "a radius from 0.5"),
            ("# change: 2 sun 100", "two numbers"),
            ("# change: 2 sun 10 100", "an elevation within ±90"),
            ("# change: 2 restore 3", "no numbers"),
            ("# chnage: 2 restore", "begin a change with `# change:`"),
            ("# change 2 sun 100 10", "begin a change with `# change:`"),
            ("# 2 crater 1 2 3", "begin a change with `# change:`"),
        ] {
            let message =
                read(&format!("t,x,y,z,yaw\r\n\r\n{line}")).remove(0).unwrap_err().to_string();
            assert!(
                message.starts_with("line 3: ") && message.contains(expected),
                "{line}: {message}"
            );
        }
    }
}
