//! A flight's rows, read from CSV as people and spreadsheets write it.

use anyhow::{Context, Result, anyhow, bail, ensure};
use csv::StringRecord;
use voxelspace::number;

use crate::flight::{Flight, Keyframe, LARGEST_NUMBER};

pub const HEADER: &str = "t,x,y,z,yaw,pitch,roll";
const COLUMNS: [&str; 7] = ["t", "x", "y", "z", "yaw", "pitch", "roll"];
const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

pub fn parse(text: &str) -> Result<Flight> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let table = Table::find(&text)?;
    let decimal_mark = table
        .rows()
        .flatten()
        .find_map(|(_, row)| table.cells(&row).into_iter().flatten().find_map(number::proven_mark));
    let mut keyframes: Vec<Keyframe> = Vec::new();
    for row in table.rows() {
        let (line, row) = row?;
        let keyframe =
            table.keyframe(&row, decimal_mark).map_err(|error| anyhow!("line {line}: {error}"))?;
        if let Some(previous) = keyframes.last() {
            ensure!(
                keyframe.seconds > previous.seconds,
                "line {line}: t is {}, which is not after {}; \
                 sort the rows by t and give each its own time",
                keyframe.seconds,
                previous.seconds
            );
        }
        keyframes.push(keyframe);
    }
    Flight::new(keyframes).context("no row follows the header; add one such as 0,512,512,120,0,0,0")
}

/// A header and the text under it.
struct Table<'a> {
    delimiter: char,
    /// Where each of `COLUMNS` is. Only pitch and roll may be absent.
    positions: [Option<usize>; 7],
    /// Cells up to the last that has a name.
    width: usize,
    header_line: usize,
    body: &'a str,
}

impl<'a> Table<'a> {
    /// The header is the first line that names x, y and z. Titles may stand above it.
    fn find(text: &'a str) -> Result<Self> {
        let mut body = text;
        for (header_line, line) in (1..).zip(text.split_inclusive('\n')) {
            body = &body[line.len()..];
            for delimiter in DELIMITERS {
                let names: Vec<_> = line.split(delimiter).map(column_name).collect();
                ensure!(
                    names.iter().filter(|name| name.parse::<f64>().is_ok()).count() < 5,
                    "line {header_line}: a row comes before any header; begin with {HEADER}"
                );
                let is_header =
                    ["x", "y", "z"].iter().all(|axis| names.contains(&axis.to_string()));
                // A comment may describe the columns above the real header.
                if is_header && !(line.starts_with('#') && body.contains("yaw")) {
                    let positions = positions(&names)
                        .map_err(|error| anyhow!("line {header_line}: {error}"))?;
                    let width = names.iter().rposition(|name| !name.is_empty()).unwrap_or(0) + 1;
                    return Ok(Self { delimiter, positions, width, header_line, body });
                }
            }
        }
        let fault = number::encoding_fault(text).unwrap_or("save it as CSV");
        bail!("there is no header; {fault}, and begin with the line {HEADER}")
    }

    /// The rows that are neither empty nor comments, with their line numbers.
    fn rows(&self) -> impl Iterator<Item = Result<(usize, StringRecord)>> {
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(self.delimiter as u8)
            .has_headers(false)
            .flexible(true)
            .trim(csv::Trim::All)
            .from_reader(self.body.as_bytes());
        let mut next_line = self.header_line + 1;
        let rows = std::iter::from_fn(move || {
            let start = reader.position().byte() as usize;
            let mut row = StringRecord::new();
            match reader.read_record(&mut row) {
                Ok(true) => {}
                Ok(false) => return None,
                Err(error) => return Some(Err(error.into())),
            }
            let source = &self.body[start..reader.position().byte() as usize];
            let line = next_line + source.bytes().take_while(|&byte| byte == b'\n').count();
            next_line += source.matches('\n').count();
            if next_line > line + 1 && source.matches('"').count() % 2 == 1 {
                return Some(Err(anyhow!("line {line}: a quotation mark is left open; close it")));
            }
            Some(Ok((line, row)))
        });
        rows.filter(|row| !row.as_ref().is_ok_and(|(_, row)| is_blank_or_comment(row)))
    }

    fn cells<'r>(&self, row: &'r StringRecord) -> [Option<&'r str>; 7] {
        self.positions.map(|position| Some(row.get(position?).unwrap_or_default()))
    }

    fn keyframe(&self, row: &StringRecord, decimal_mark: Option<char>) -> Result<Keyframe> {
        if let Some(extra) = row.iter().skip(self.width).find(|cell| !cell.is_empty()) {
            bail!(
                "{:?} is past the header's last column; remove it, name its column, \
                 or write decimals with a point",
                excerpt(extra)
            );
        }
        let mut numbers = [0.0; 7];
        for ((number, name), cell) in numbers.iter_mut().zip(COLUMNS).zip(self.cells(row)) {
            if let Some(cell) = cell {
                *number = self
                    .number(cell, decimal_mark)
                    .map_err(|fix| anyhow!("{name} is {:?}; {fix}", excerpt(cell)))?;
            }
        }
        Ok(Keyframe::from_numbers(numbers))
    }

    fn number(&self, cell: &str, decimal_mark: Option<char>) -> Result<f64> {
        // Semicolons come from countries where a point may separate thousands.
        let is_ambiguous = cell.contains(',') || (self.delimiter == ';' && cell.contains('.'));
        let Some(number) = number::parse(cell, decimal_mark.unwrap_or('.')) else {
            let usual = format!("write a plain number such as 12{}5", decimal_mark.unwrap_or('.'));
            bail!(number::encoding_fault(cell).map_or(usual, String::from));
        };
        ensure!(
            decimal_mark.is_some() || !is_ambiguous,
            "that could be a decimal or thousands, so add a fourth decimal or drop the separator"
        );
        ensure!(number.abs() <= LARGEST_NUMBER, "write a number within ±{LARGEST_NUMBER:e}");
        Ok(number)
    }
}

fn column_name(cell: &str) -> String {
    let name = cell.trim_matches(|c: char| c.is_whitespace() || c == '"' || c == '#');
    if name.eq_ignore_ascii_case("time") { "t".into() } else { name.to_lowercase() }
}

fn positions(names: &[String]) -> Result<[Option<usize>; 7]> {
    // An unknown column beside a missing one is probably that one, misspelt.
    let all_known = names.iter().all(|name| name.is_empty() || COLUMNS.contains(&name.as_str()));
    for column in COLUMNS {
        match names.iter().filter(|name| *name == column).count() {
            0 if all_known && matches!(column, "pitch" | "roll") => {}
            0 => bail!("the header has no column {column:?}; name the columns {HEADER}"),
            1 => {}
            _ => bail!("the header names {column:?} twice; remove or rename one"),
        }
    }
    Ok(COLUMNS.map(|column| names.iter().position(|name| name == column)))
}

fn is_blank_or_comment(row: &StringRecord) -> bool {
    let first = row.get(0).unwrap_or_default();
    // A spreadsheet's #N/A, #REF! or ### is a lost value and not a comment.
    let is_lost_value = !first.contains(' ')
        && first.chars().nth(1).is_some_and(|c| c == '#' || c.is_uppercase())
        && row.iter().skip(1).any(|cell| !cell.is_empty());
    row.as_slice().is_empty() || (first.starts_with('#') && !is_lost_value)
}

pub fn excerpt(cell: &str) -> String {
    cell.chars().take(32).collect()
}

#[cfg(test)]
mod tests {
    use super::{super::FlightFile, *};

    #[test]
    fn reads_what_people_and_spreadsheets_write() {
        let expected = [[0.0, 1234.5, -2.0, 3.0, 90.0, 0.0, 0.0], [1.5, 4., 5., 6., 7., 0., 0.]];
        for text in [
            "t,x,y,z,yaw,pitch,roll\n0,1234.5,-2,3,90,0,0\n1.5,4,5,6,7,0,0",
            "T; X; Y; Z; Yaw\r\n0;1.234,5;−2;3;90°\r\n;;;;\r\n1,5;4;5;6;7\r\n",
            "My tour\n\n\"t\",x,y,z,yaw,,\n0,\"1,234.5\",-2,3,90,,\n# up, up\n1.5,4,5,6,7,,\n",
            "# t,x,y,z,yaw\n0,1.2345E+03,-2,3,90\n1.5,4,5,6,7\n",
            "note\tyaw\tpitch\troll\tx\ty\tz\ttime\r\"a\rb\"\t90\t0\t0\t1234,5\t-2\t3\t0\r\
             \t7\t0\t0\t4\t5\t6\t1,500",
        ] {
            assert_eq!(parse(text).unwrap().keyframes(), expected.map(Keyframe::from_numbers));
        }
    }

    #[test]
    fn a_file_in_utf16_reads_as_one_in_utf8() {
        let text = "\u{feff}t\tx\ty\tz\tyaw\r\n# world: seed 3\r\n0\t1\t2\t3\t90°\r\n";
        let file = tempfile::NamedTempFile::new().unwrap();
        for bytes in [text.into(), Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes))] {
            std::fs::write(&file, bytes).unwrap();
            let Ok(FlightFile::Poses(flight, spec)) = FlightFile::read(file.path(), drop) else {
                panic!()
            };
            assert_eq!(flight.keyframes(), [Keyframe::from_numbers([0., 1., 2., 3., 90., 0., 0.])]);
            assert_eq!(spec.generated(), Some((3, 1024)));
        }
    }

    #[test]
    fn refusals_name_the_line_and_the_value() {
        for (text, expected) in [
            ("", "no header"),
            ("0,1,2,3,4\nt,x,y,z,yaw\n1,1,2,3,4", "line 1: a row comes before any header"),
            ("t\0,\0x\0,\0y\0,\0z\0", "encoding"),
            (
                "t,x,y,z,yaw\n0,1,2,3,90\u{fffd}",
                "line 2: yaw is \"90\u{fffd}\"; the file's text encoding",
            ),
            ("t,x,y,z,yaw\n", "no row"),
            ("t,x,y,z,yaw,pich\n", "line 1: the header has no column \"pitch\""),
            ("t,x,y,z,yaw,x\n", "\"x\" twice"),
            ("t,x,y,z,yaw\r\n\r\n0,1,2,3,4\r\n\r\n1,1,two,3,4", "line 5: y is \"two\""),
            ("t,x,y,z,yaw\n0,1,2,3", "line 2: yaw is \"\""),
            ("t,x,y,z,yaw\n0,NaN,2,3,4", "x is \"NaN\""),
            ("t,x,y,z,yaw\n#REF!,1,2,3,4", "t is \"#REF!\""),
            ("t,x,y,z,yaw\n0,1,5,2,3,4", "\"4\" is past the header's last column"),
            ("t,x,y,z,yaw\n1,1,2,3,4\n1,1,2,3,4", "line 3: t is 1, which is not after 1"),
            ("t;x;y;z;yaw\n0;1.024;2;3;4", "decimal or thousands"),
            ("t,x,y,z,yaw\n0,\"1,024\",2,3,4", "decimal or thousands"),
            ("t;x;y;z;yaw\n0,5;1.5;2;3;4", "x is \"1.5\""),
            ("t,x,y,z,yaw,pitch,roll,note\n0,1,2,3,4,0,0,\"a\n1,1,2,3,4,0,0,b\n", "left open"),
        ] {
            let message = parse(text).unwrap_err().to_string();
            assert!(message.contains(expected), "{text:?}: {message}");
        }
    }
}
