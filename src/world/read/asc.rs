//! ESRI ASCII grids: pairs of keyword and number, then the heights from north to south.

use std::collections::{HashMap, VecDeque};
use std::io::{BufRead, Read};

use super::cells::{Coordinates, Georeference};
use super::sample::Sample;
use super::sink::{Layout, Metadata, Sink};
use super::{Input, Problem, damaged};

const KEYWORDS: [&str; 11] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
    "nodata",
];
/// What the format prescribes when the header names none.
const DEFAULT_NODATA: f64 = -9999.0;
/// Lines are held whole, so a file without line breaks must not be.
const MOST_LINE_BYTES: u64 = 64 << 20;

type Header = HashMap<&'static str, f64>;

pub fn starts_with_header(head: &[u8]) -> bool {
    words(&String::from_utf8_lossy(head)).next().and_then(keyword).is_some()
}

pub fn decode(input: &mut Input, sink: &mut dyn Sink) -> Result<Metadata, Problem> {
    let len_bytes = input.len_bytes;
    let mut lines =
        Lines { source: &mut input.reader, queue: VecDeque::new(), text: String::new(), number: 0 };
    let mut numbers = Numbers::default();
    let header = read_header(&mut lines, &mut numbers)?;
    let layout = Layout::new((side(&header, "ncols")?, side(&header, "nrows")?), 1, Sample::F32)?;
    let georeference = Some(georeference(&header, &layout)?);
    if len_bytes < 2 * layout.texels() as u64 {
        return Err(miscount(&layout, "the file is too short for them"));
    }
    sink.begin(layout)?;
    read_heights(&mut lines, &mut numbers, &layout, sink)?;
    numbers.finish()?;

    let nodata = header.get("nodata_value").or(header.get("nodata")).unwrap_or(&DEFAULT_NODATA);
    Ok(Metadata { nodata: Some(*nodata as f32), georeference, ..Metadata::of("ESRI ASCII grid") })
}

/// Leaves `lines` on the first line of heights.
fn read_header(lines: &mut Lines, numbers: &mut Numbers) -> Result<Header, Problem> {
    let mut header = Header::new();
    while lines.advance()? {
        let line = lines.number;
        let mut words = words(&lines.text);
        let Some(first) = words.next() else { continue };
        let Some(keyword) = keyword(first) else { break };
        let (Some(value), None) = (words.next(), words.next()) else {
            return Err(format!("line {line}: put one number after {keyword}, then a new line"));
        };
        if header.insert(keyword, numbers.parse(value, line)?).is_some() {
            return Err(format!("line {line}: {keyword} is given twice; remove one"));
        }
    }
    // Programs that write decimal commas in the heights may still write points in the header.
    numbers.first_point = None;
    Ok(header)
}

fn read_heights(
    lines: &mut Lines,
    numbers: &mut Numbers,
    layout: &Layout,
    sink: &mut dyn Sink,
) -> Result<(), Problem> {
    let Layout { width, height, .. } = *layout;
    let mut row = Vec::with_capacity(width);
    let mut total = 0;
    let mut filled_lines = 0;
    let mut first_odd_line = None;
    loop {
        let before = total;
        for word in words(&lines.text) {
            row.push(numbers.parse(word, lines.number)? as f32);
            total += 1;
            if total > layout.texels() {
                return Err(miscount(layout, &format!("line {} goes past them", lines.number)));
            }
            if row.len() == width {
                sink.put(0, total / width - 1, &row);
                row.clear();
            }
        }
        if total > before {
            filled_lines += 1;
            if total - before != width {
                first_odd_line.get_or_insert((lines.number, total - before));
            }
        }
        if !lines.advance()? {
            break;
        }
    }
    // Rows may wrap anywhere. But with a line for each row, an odd one shifts those after it.
    match first_odd_line {
        Some((line, count)) if filled_lines == height => {
            Err(miscount(layout, &format!("line {line} has {count}")))
        }
        _ if total < layout.texels() => Err(miscount(layout, &format!("there are {total} in all"))),
        _ => Ok(()),
    }
}

fn miscount(layout: &Layout, finding: &str) -> Problem {
    format!(
        "the header promises {} rows of {} values, but {finding}; \
         correct ncols and nrows, or export it again if it is cut off",
        layout.height, layout.width
    )
}

fn side(header: &Header, keyword: &str) -> Result<usize, Problem> {
    match header.get(keyword) {
        Some(&count) if count >= 0.0 && count.fract() == 0.0 => Ok(count as usize),
        Some(count) => Err(format!("{keyword} is {count}; make it a whole number of cells")),
        None => Err(format!(
            "the header has no {keyword}; an ESRI grid is ASCII or UTF-8 text that begins with \
             lines such as \"ncols 76\", \"nrows 55\" and \"cellsize 10\""
        )),
    }
}

fn georeference(header: &Header, layout: &Layout) -> Result<Georeference, Problem> {
    let axis = |step, corner, centre, cells: usize| {
        let cell = header.get(step).or(header.get("cellsize"));
        let cell = *cell.filter(|cell| cell.is_finite() && **cell > 0.0).ok_or(
            "the header has no cell size above zero; give it as a line such as \"cellsize 10\"",
        )?;
        let edge = header.get(corner).copied().or(header.get(centre).map(|at| at - cell / 2.0));
        Ok::<_, Problem>((cell, edge.unwrap_or(0.0) + cell * cells as f64 / 2.0))
    };
    let (dx, x) = axis("dx", "xllcorner", "xllcenter", layout.width)?;
    let (dy, y) = axis("dy", "yllcorner", "yllcenter", layout.height)?;
    Ok(Georeference::new(Coordinates::Unlabelled, [dx, dy], [x, y]))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.trim_start_matches('\u{feff}').split_ascii_whitespace()
}

fn keyword(word: &str) -> Option<&'static str> {
    KEYWORDS.into_iter().find(|keyword| keyword.eq_ignore_ascii_case(word))
}

struct Lines<'a> {
    source: &'a mut dyn BufRead,
    queue: VecDeque<String>,
    text: String,
    number: usize,
}

impl Lines<'_> {
    /// False at the end of the file.
    fn advance(&mut self) -> Result<bool, Problem> {
        self.number += 1;
        if self.queue.is_empty() {
            self.refill()?;
        }
        let line = self.queue.pop_front();
        let found = line.is_some();
        self.text = line.unwrap_or_default();
        Ok(found)
    }

    fn refill(&mut self) -> Result<(), Problem> {
        let mut bytes = Vec::new();
        self.source.take(MOST_LINE_BYTES).read_until(b'\n', &mut bytes).map_err(damaged)?;
        if bytes.len() as u64 == MOST_LINE_BYTES {
            return Err(format!("line {} is too long; put each row on its own line", self.number));
        }
        // A lone carriage return ends a line too.
        let text = String::from_utf8_lossy(&bytes);
        self.queue.extend(text.lines().flat_map(|line| line.split('\r')).map(String::from));
        Ok(())
    }
}

/// Reads numbers with a decimal point or comma, and keeps the evidence for which one is meant.
#[derive(Default)]
struct Numbers {
    /// The line and the word.
    first_comma: Option<(usize, String)>,
    first_point: Option<(usize, String)>,
    /// Whether some comma stood where no thousands separator could.
    comma_is_decimal: bool,
}

impl Numbers {
    fn parse(&mut self, word: &str, line: usize) -> Result<f64, Problem> {
        if let Ok(value) = word.parse() {
            if self.first_point.is_none() && word.contains('.') {
                self.first_point = Some((line, word.into()));
            }
            return Ok(value);
        }
        let parts = word.split_once(',').filter(|(_, fraction)| !fraction.is_empty());
        let (Some((whole, fraction)), Ok(value)) = (parts, word.replace(',', ".").parse()) else {
            return Err(format!(
                "line {line}: {:?} is not a number; write numbers such as 1234.5 with spaces \
                 between them, and the NODATA_value for a void",
                word.chars().take(24).collect::<String>()
            ));
        };
        let whole = whole.trim_start_matches(['-', '+']);
        self.comma_is_decimal |= fraction.len() != 3 || whole.len() > 3 || whole.starts_with('0');
        self.first_comma.get_or_insert_with(|| (line, word.into()));
        Ok(value)
    }

    fn finish(self) -> Result<(), Problem> {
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
