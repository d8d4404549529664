//! PCX, and Comanche's .DTA, which is 8-bit PCX with its first eight bytes replaced.

use std::io::Read;

use ::pcx::Reader;

use super::{
    Input, Layout, Metadata, Problem, Purpose, Sample, Sink, damaged, heights::COLOURFUL, zeroed,
};
use crate::ByteOrder;

pub const DTA_SIGNATURE: &[u8; 8] = b"Kyle DTA";
/// Version 5, run-length coded, 8 bits, origin at (0, 0).
const PCX_START: [u8; 8] = [0x0a, 5, 1, 8, 0, 0, 0, 0];
/// Neighbouring heights differ by less than this on average. A picture's indices jump about.
const MOST_MEAN_STEP: u64 = 4;

pub fn decode(input: &mut Input, sink: &mut dyn Sink) -> Result<Metadata, Problem> {
    let mut start = [0; 8];
    input.reader.read_exact(&mut start).map_err(damaged)?;
    let is_dta = start == *DTA_SIGNATURE;
    let start = if is_dta { PCX_START } else { start };
    let mut reader = Reader::new(start.chain(&mut input.reader)).map_err(damaged)?;
    let rgb = Layout::new((reader.width().into(), reader.height().into()), 3, Sample::U8)?;
    let metadata = Metadata::of(if is_dta { "Comanche DTA" } else { "PCX" });

    if !reader.is_paletted() {
        sink.begin(rgb)?;
        let mut row = vec![0; rgb.row_bytes()];
        for y in 0..rgb.height {
            reader.next_row_rgb(&mut row).map_err(damaged)?;
            sink.put(0, y, &Sample::U8.decode(&row, ByteOrder::NATIVE));
        }
        return Ok(metadata);
    }

    let mut indices = zeroed(rgb.texels())?;
    for row in indices.chunks_exact_mut(rgb.width) {
        reader.next_row_paletted(row).map_err(damaged)?;
    }
    let mut palette = [[0; 3]; 256];
    reader.read_palette(palette.as_flattened_mut()).map_err(damaged)?;
    let color = |index: &u8| palette[usize::from(*index)];

    // In Comanche's height maps the index is the height, whatever the palette shows.
    let is_grey = indices.iter().map(color).all(|[red, green, blue]| red == green && green == blue);
    let by_index = sink.purpose() == Purpose::Heights && (is_dta || !is_grey);
    if by_index && !is_grey && !is_smooth(&indices) {
        return Err(COLOURFUL.into());
    }
    sink.begin(Layout { channels: if by_index { 1 } else { 3 }, ..rgb })?;
    for (y, row) in indices.chunks_exact(rgb.width).enumerate() {
        let row = if by_index { row.to_vec() } else { row.iter().flat_map(color).collect() };
        sink.put(0, y, &Sample::U8.decode(&row, ByteOrder::NATIVE));
    }
    Ok(metadata)
}

fn is_smooth(indices: &[u8]) -> bool {
    let steps = indices.windows(2).map(|pair| u64::from(pair[0].abs_diff(pair[1])));
    steps.sum::<u64>() < MOST_MEAN_STEP * indices.len() as u64
}
