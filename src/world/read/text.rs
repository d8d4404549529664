//! Lines and numbers, as text grids and headers hold them.

use std::collections::VecDeque;
use std::io::{BufRead, Read};

use super::{Problem, damaged};

/// Lines are held whole, so a file without line breaks must not be.
const MOST_LINE_BYTES: u64 = 64 << 20;

pub fn decode(bytes: &[u8]) -> Result<String, Problem> {
    if bytes.contains(&0) {
        return Err("this is UTF-16 or not text at all; save it as UTF-8 or ASCII".into());
    }
    Ok(String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').into())
}

/// A number of a header, where a comma can only be a decimal mark.
pub fn number(word: &str) -> Option<f64> {
    word.trim().replace(',', ".").parse().ok()
}

/// The start of a word, for a message.
pub fn quoted(word: &str) -> String {
    format!("{:?}", word.chars().take(24).collect::<String>())
}

pub struct Lines<'a> {
    source: &'a mut dyn BufRead,
    queue: VecDeque<String>,
    pub text: String,
    pub number: usize,
    /// Whether all that has been read so far ends inside a word.
    ends_in_word: bool,
}

impl<'a> Lines<'a> {
    pub fn new(source: &'a mut dyn BufRead) -> Self {
        Self { source, queue: VecDeque::new(), text: String::new(), number: 0, ends_in_word: false }
    }

    /// False at the end of the file.
    pub fn advance(&mut self) -> Result<bool, Problem> {
        self.number += 1;
        if self.queue.is_empty() {
            self.refill()?;
        }
        let line = self.queue.pop_front();
        let found = line.is_some();
        self.text = line.unwrap_or_default();
        Ok(found)
    }

    /// Refuses a file that stops with no line break, in what looks like the first digits of its
    /// NoData value or of a height like the one before.
    pub fn check_ending(&self, [before, last]: [f32; 2], nodata: f32) -> Result<(), Problem> {
        let [digits, marker] = [last, nodata].map(|value| value.to_string());
        let starts_marker =
            marker.starts_with(&digits) && last != nodata && (last - before).abs() > 5.0;
        let lacks_digits =
            before != nodata && last.fract() == 0.0 && 5.0 * (last.abs() + 1.0) < before.abs();
        if self.ends_in_word && (starts_marker || lacks_digits) {
            return Err(format!(
                "it stops at {last} with no line break, as if cut off inside that number; \
                 download it again, or add the line break if the number is whole"
            ));
        }
        Ok(())
    }

    fn refill(&mut self) -> Result<(), Problem> {
        let mut bytes = Vec::new();
        self.source.take(MOST_LINE_BYTES).read_until(b'\n', &mut bytes).map_err(damaged)?;
        if bytes.len() as u64 == MOST_LINE_BYTES {
            return Err(format!("line {} is too long; put each row on its own line", self.number));
        }
        self.ends_in_word = bytes.last().map_or(self.ends_in_word, u8::is_ascii_graphic);
        // A lone carriage return ends a line too, and DOS marks the end of a file.
        let text = decode(&bytes)?;
        let lines = text.trim_end_matches('\x1a').lines().flat_map(|line| line.split('\r'));
        self.queue.extend(lines.map(String::from));
        Ok(())
    }
}

/// Reads numbers with a decimal point or comma, and keeps the evidence for which one is meant.
#[derive(Default)]
pub struct Numbers {
    /// The line and the word.
    first_comma: Option<(usize, String)>,
    first_point: Option<(usize, String)>,
    /// Whether some comma stood where no thousands separator could.
    comma_is_decimal: bool,
}

impl Numbers {
    pub fn parse(&mut self, word: &str, line: usize) -> Result<f64, Problem> {
        if let Ok(value) = word.parse() {
            if self.first_point.is_none() && word.contains('.') {
                self.first_point = Some((line, word.into()));
            }
            return Ok(value);
        }
        let parts = word.split_once(',').filter(|(_, fraction)| !fraction.is_empty());
        let (Some((whole, fraction)), Ok(value)) = (parts, word.replace(',', ".").parse()) else {
            return Err(format!(
                "line {line}: {} is not a number; write numbers such as 1234.5 with spaces \
                 between them, and -9999 or the NODATA_value for a void",
                quoted(word)
            ));
        };
        let whole = whole.trim_start_matches(['-', '+']);
        self.comma_is_decimal |= fraction.len() != 3 || whole.len() > 3 || whole.starts_with('0');
        self.first_comma.get_or_insert_with(|| (line, word.into()));
        Ok(value)
    }

    pub fn finish(self) -> Result<(), Problem> {
        let (line, word) = match (self.first_comma, self.first_point) {
            (Some(comma), _) if !self.comma_is_decimal => comma,
            (Some(_), Some(point)) => point,
            _ => return Ok(()),
        };
        Err(format!(
            "line {line}: {word:?} could hold a decimal mark or a thousands separator; \
             write every number with a decimal point and no separator"
        ))
    }
}
