//! PNG, a row at a time. Gamma and colour profiles are ignored, so they cannot bend heights.

use std::io::{BufRead, Seek};

use ::image::metadata::Orientation;
use ::png::{BitDepth, ColorType, Decoder, Transformations};

use super::{Layout, Metadata, Problem, Sample, Sink, Turn, damaged, zeroed};
use crate::ByteOrder;

/// Names the text chunk that holds a note.
pub const NOTE_KEYWORD: &str = "voxelspace";

pub fn decode(source: impl BufRead + Seek, sink: &mut dyn Sink) -> Result<Metadata, Problem> {
    let mut decoder = Decoder::new(source);
    decoder.set_transformations(Transformations::EXPAND);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    let size = (width as usize, height as usize);
    // The decoder sizes its own buffers next.
    Layout::new(size, 1, Sample::U8)?;

    let mut reader = decoder.read_info().map_err(damaged)?;
    let (color, depth) = reader.output_color_type();
    let sample = if depth == BitDepth::Sixteen { Sample::U16 } else { Sample::U8 };
    let layout = Layout::new(size, color.samples(), sample)?;
    if !sink.begin(layout)? {
        return Ok(Metadata::of("PNG"));
    }
    let mut put = |y, row: &[u8]| sink.put(0, y, &sample.decode(row, ByteOrder::Big));
    if reader.info().interlaced {
        let mut bytes = zeroed(layout.row_bytes() * layout.height)?;
        reader.next_frame(&mut bytes).map_err(damaged)?;
        bytes.chunks_exact(layout.row_bytes()).enumerate().for_each(|(y, row)| put(y, row));
    } else {
        for y in 0..layout.height {
            let row = reader.next_row().map_err(damaged)?;
            put(y, row.ok_or_else(|| damaged("rows are missing"))?.data());
        }
    }
    reader.finish().map_err(damaged)?;

    let info = reader.info();
    let note = info.uncompressed_latin1_text.iter().find(|chunk| chunk.keyword == NOTE_KEYWORD);
    // GIS programs write NoData as the one transparent grey.
    let is_plain_grey = info.color_type == ColorType::Grayscale && info.bit_depth == depth;
    let transparent_grey = info.trns.as_ref().filter(|_| is_plain_grey);
    Ok(Metadata {
        nodata: transparent_grey.and_then(|grey| sample.decode(grey, ByteOrder::Big).pop()),
        turn: Turn::of(info.exif_metadata.as_deref().and_then(Orientation::from_exif_chunk)),
        note: note.map(|chunk| chunk.text.clone()),
        ..Metadata::of("PNG")
    })
}
