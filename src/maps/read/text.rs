//! Lines and numbers, as text grids and headers hold them.

use std::collections::{BTreeMap, VecDeque};
use std::io::{BufRead, BufReader, Read};

use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::number::{self, encoding_fault};
use super::{Problem, damaged};

/// How GRASS, R and spreadsheets write a missing number.
const VOIDS: [&str; 4] = ["null", "na", "n/a", "#n/a"];
/// How Microsoft's C library begins one that is not finite, such as `1.#INF` or `nan(ind)`.
const VOID_STARTS: [&str; 3] = ["1.#", "1,#", "nan("];
/// Lines are held whole, so a file without line breaks must not be.
const MOST_LINE_BYTES: u64 = 64 << 20;

/// UTF-8, or UTF-16 by its byte order mark.
pub fn decode(bytes: &[u8]) -> Result<String, Problem> {
    checked(UTF_8.decode(bytes).0.into())
}

fn checked(text: String) -> Result<String, Problem> {
    match text.contains('\0') {
        true => Err("it is not text, or its encoding is not known; save it as UTF-8".into()),
        false => Ok(text),
    }
}

/// A number of a header, where a comma can only be a decimal mark.
pub fn number(word: &str) -> Option<f64> {
    word.trim().replace(',', ".").parse().ok().or_else(|| void(word.trim()))
}

fn void(word: &str) -> Option<f64> {
    let word = word.trim_start_matches(['-', '+']).to_ascii_lowercase();
    (VOIDS.contains(&&*word) || VOID_STARTS.iter().any(|it| word.starts_with(it)))
        .then_some(f64::NAN)
}

/// The start of a word, for a message.
pub fn quoted(word: &str) -> String {
    format!("{:?}", word.chars().take(24).collect::<String>())
}

pub struct Lines<'a> {
    source: Box<dyn BufRead + 'a>,
    queue: VecDeque<String>,
    pub text: String,
    pub number: usize,
    /// Whether all that has been read so far ends inside a word.
    ends_in_word: bool,
}

impl<'a> Lines<'a> {
    pub fn new(bytes: impl Read + 'a) -> Self {
        let mut decoder = DecodeReaderBytesBuilder::new();
        let source =
            Box::new(BufReader::new(decoder.encoding(Some(UTF_8)).bom_override(true).build(bytes)));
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
        let mut text = String::new();
        let read = self.source.by_ref().take(MOST_LINE_BYTES).read_line(&mut text);
        if read.map_err(damaged)? as u64 == MOST_LINE_BYTES {
            return Err(format!("line {} is too long; put each row on its own line", self.number));
        }
        self.ends_in_word = text.as_bytes().last().map_or(self.ends_in_word, u8::is_ascii_graphic);
        // A lone carriage return ends a line too, and DOS marks the end of a file.
        let text = checked(text)?;
        let lines = text.trim_end_matches('\x1a').lines().flat_map(|line| line.split('\r'));
        self.queue.extend(lines.map(String::from));
        Ok(())
    }
}

/// Reads numbers as they come, before the file may have shown which mark is its decimal one.
#[derive(Default)]
pub struct Numbers {
    mark: Option<char>,
    /// For each mark, the first line and word in which it was taken as decimal on trust.
    guesses: BTreeMap<char, (usize, String)>,
}

impl Numbers {
    pub fn learn_from(&mut self, word: &str) {
        self.mark = self.mark.or_else(|| number::proven_mark(word));
    }

    pub fn parse(&mut self, word: &str, line: usize) -> Result<f64, Problem> {
        self.learn_from(word);
        let own_mark = || [',', '.'].into_iter().find(|&mark| word.contains(mark));
        let mark = self.mark.or_else(own_mark);
        let plain = if mark == Some(',') { None } else { word.parse().ok() };
        // A comma at its end parts two values, and says nothing of decimals.
        let spelled = || number::parse(word, mark.unwrap_or('.')).filter(|_| !word.ends_with(','));
        let Some(value) = plain.or_else(spelled) else {
            let usual = "write numbers such as 1234.5, all with one decimal mark and with spaces \
                         between them, and -9999 or the NODATA_value for a void";
            return void(word).ok_or_else(|| {
                let remedy = encoding_fault(word).unwrap_or(usual);
                format!("line {line}: {} is not a number; {remedy}", quoted(word))
            });
        };
        if let (None, Some(guess)) = (self.mark, mark) {
            self.guesses.entry(guess).or_insert_with(|| (line, word.into()));
        }
        Ok(value)
    }

    pub fn finish(mut self) -> Result<(), Problem> {
        self.guesses.remove(&self.mark.unwrap_or('.'));
        let Some((line, word)) = self.guesses.into_values().next() else { return Ok(()) };
        Err(format!(
            "line {line}: {word:?} could hold a decimal mark or a thousands separator; \
             write every number with a decimal point and no separator"
        ))
    }
}
