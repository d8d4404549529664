//! ESRI ASCII grids: pairs of keyword and number, then the heights from north to south.

use super::esri::{self, Header};
use super::text::{Lines, Numbers};
use super::{Input, Layout, Metadata, Problem, Sample, Sink};

const KEYWORDS: &str =
    "ncols nrows xllcorner yllcorner xllcenter yllcenter cellsize dx dy nodata_value nodata";
/// What the format prescribes when the header names none.
const DEFAULT_NODATA: f32 = -9999.0;

pub fn starts_with_header(head: &[u8]) -> bool {
    let text = encoding_rs::UTF_8.decode(head).0;
    // A .hdr has the same first words, but speaks of samples elsewhere.
    let is_hdr = ["nbits", "byteorder"].iter().any(|word| text.to_lowercase().contains(word));
    !is_hdr && esri::starts_with(&text, KEYWORDS)
}

pub fn decode(input: &mut Input, sink: &mut dyn Sink) -> Result<Metadata, Problem> {
    let len_bytes = input.len_bytes;
    let mut lines = Lines::new(&mut input.reader);
    let header = read_header(&mut lines)?;
    let layout = header.layout(Sample::F32)?;
    let texel_to_point = header.texel_to_point(&layout)?.ok_or(esri::NO_CELL_SIZE)?;
    let nodata = header.nodata()?.unwrap_or(DEFAULT_NODATA);
    if len_bytes < 2 * layout.texels() as u64 {
        return Err(miscount(&layout, "the file is too short for them"));
    }
    if sink.begin(layout)? {
        let mut numbers = Numbers::default();
        read_heights(&mut lines, &mut numbers, &layout, nodata, sink)?;
        numbers.finish()?;
    }
    let texel_to_point = Some(texel_to_point);
    Ok(Metadata { nodata: Some(nodata), texel_to_point, ..Metadata::of("ESRI ASCII grid") })
}

/// Passes over a title, and leaves `lines` on the first line of heights.
fn read_header(lines: &mut Lines) -> Result<Header, Problem> {
    let mut header = Header::default();
    while lines.advance()? {
        if esri::starts_with(&lines.text, KEYWORDS) {
            header.add(&lines.text, lines.number)?;
        } else if !header.is_empty() && esri::words(&lines.text).next().is_some() {
            break;
        }
    }
    Ok(header)
}

fn read_heights(
    lines: &mut Lines,
    numbers: &mut Numbers,
    layout: &Layout,
    nodata: f32,
    sink: &mut dyn Sink,
) -> Result<(), Problem> {
    let Layout { width, height, .. } = *layout;
    let mut row = Vec::with_capacity(width);
    let mut total = 0;
    let mut filled_lines = 0;
    let mut first_odd_line = None;
    let mut last_two = [0.0; 2];
    loop {
        let before = total;
        for word in lines.text.split_ascii_whitespace() {
            row.push(numbers.parse(word, lines.number)? as f32);
            total += 1;
            if total > layout.texels() {
                return Err(miscount(layout, &format!("line {} goes past them", lines.number)));
            }
            if row.len() == width {
                sink.put(0, total / width - 1, &row);
                last_two = [row[width - 2], row[width - 1]];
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
        _ => lines.check_ending(last_two, nodata),
    }
}

fn miscount(layout: &Layout, finding: &str) -> Problem {
    format!(
        "the header promises {} rows of {} values, but {finding}; \
         correct ncols and nrows, or export it again if it is cut off",
        layout.height, layout.width
    )
}
