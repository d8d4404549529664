//! TIFF and BigTIFF: the first image's samples, a strip or tile at a time.

use std::fmt::Display;
use std::io::{Read, Seek};

use ::tiff::decoder::{ChunkType, Decoder, Limits};
use ::tiff::tags::Tag;
use ::tiff::{ColorType, TiffError};

use super::sample::Sample;
use super::sink::{Layout, Metadata, Sink, zeroed};
use super::{ByteOrder, Input, Problem, damaged, geotiff};
use crate::limits::MAP_SIDE;

pub fn decode(input: &mut Input, sink: &mut dyn Sink) -> Result<Metadata, Problem> {
    // One strip may hold the whole map. `chunk_lengths` checks it against the file instead.
    let mut limits = Limits::default();
    limits.intermediate_buffer_size = usize::MAX;
    let mut decoder = Decoder::new(&mut input.reader).map_err(problem)?.with_limits(limits);
    let layout = layout(&mut decoder)?;
    let is_ycbcr = matches!(decoder.colortype(), Ok(ColorType::YCbCr(_)));
    let is_planar = decoder.get_tag_u32(Tag::PlanarConfiguration).is_ok_and(|value| value == 2);
    let planes = if is_planar { layout.channels } else { 1 };

    let (chunk_width, chunk_height) = decoder.chunk_dimensions();
    let chunk_width = chunk_width as usize;
    let chunk_height = chunk_height as usize;
    if !(1..=*MAP_SIDE.end()).contains(&chunk_width) || chunk_height == 0 {
        return Err(damaged("its tiles have an impossible size"));
    }
    let across = layout.width.div_ceil(chunk_width);
    let chunks = across * layout.height.div_ceil(chunk_height);
    let lengths = chunk_lengths(&mut decoder, input.len_bytes)?;
    if lengths.len() < chunks * planes {
        return Err(damaged("its strips or tiles do not cover the image"));
    }

    sink.begin(layout)?;
    for chunk in 0..chunks {
        let left = chunk % across * chunk_width;
        let top = chunk / across * chunk_height;
        let width = chunk_width.min(layout.width - left);
        let rows = chunk_height.min(layout.height - top);
        let plane_bytes = (0..planes)
            .map(|plane| plane * chunks + chunk)
            .filter(|&index| lengths[index] > 0)
            .map(|index| read_chunk(&mut decoder, index as u32))
            .collect::<Result<Vec<_>, _>>()?;
        let row_bytes = width * layout.channels / planes * layout.sample.bytes();
        // Sparse files leave out the chunks that are all void.
        let mut row = vec![f32::NAN; width * layout.channels];
        for y in 0..rows {
            for (plane, bytes) in plane_bytes.iter().enumerate() {
                let bytes = bytes.chunks_exact(row_bytes).nth(y);
                let bytes = bytes.ok_or_else(|| damaged("a strip or tile is short"))?;
                let values = layout.sample.decode(bytes, ByteOrder::NATIVE);
                let slots = row[plane..].iter_mut().step_by(planes);
                slots.zip(values).for_each(|(slot, value)| *slot = value);
            }
            if is_ycbcr {
                row.as_chunks_mut().0.iter_mut().for_each(ycbcr_to_rgb);
            }
            sink.put(left, top + y, &row);
        }
    }
    geotiff::metadata(&mut decoder, &layout)
}

fn layout(decoder: &mut Decoder<impl Read + Seek>) -> Result<Layout, Problem> {
    let (width, height) = decoder.dimensions().map_err(problem)?;
    let (channels, bits) = match decoder.colortype().map_err(problem)? {
        ColorType::Gray(bits) => (1, bits),
        ColorType::RGB(bits) | ColorType::YCbCr(bits @ 8) => (3, bits),
        ColorType::RGBA(bits) => (4, bits),
        ColorType::Multiband { bit_depth, num_samples: bands @ 1..=4 } => (bands, bit_depth),
        other => return Err(unsupported(format!("its colours are {other:?}"))),
    };
    let bands = decoder.get_tag_u32(Tag::SamplesPerPixel).unwrap_or(1);
    if bands > 4 {
        return Err(unsupported("it has more than four bands"));
    }
    // The decoder drops a band that is not alpha before it undoes the predictor, and gets noise.
    if bands > u32::from(channels) && decoder.get_tag_u32(Tag::Predictor).is_ok_and(|kind| kind > 1)
    {
        return Err(unsupported("it has a predictor and a band besides RGB"));
    }
    let formats = decoder.find_tag_unsigned_vec::<u16>(Tag::SampleFormat).map_err(problem)?;
    let sample = match (formats.and_then(|mut formats| formats.pop()).unwrap_or(1), bits) {
        (1, 8) => Sample::U8,
        (1, 16) => Sample::U16,
        (1, 32) => Sample::U32,
        (2, 8) => Sample::I8,
        (2, 16) => Sample::I16,
        (2, 32) => Sample::I32,
        (3, 16) => Sample::F16,
        (3, 32) => Sample::F32,
        (3, 64) => Sample::F64,
        (format, _) => return Err(unsupported(format!("{bits}-bit samples of format {format}"))),
    };
    Layout::new((width as usize, height as usize), channels.into(), sample)
}

/// Each chunk's stored length in bytes, once all are known to lie inside the file.
fn chunk_lengths(
    decoder: &mut Decoder<impl Read + Seek>,
    file_bytes: u64,
) -> Result<Vec<u64>, Problem> {
    let (offsets, lengths) = match decoder.get_chunk_type() {
        ChunkType::Strip => (Tag::StripOffsets, Tag::StripByteCounts),
        ChunkType::Tile => (Tag::TileOffsets, Tag::TileByteCounts),
    };
    let offsets = decoder.get_tag_u64_vec(offsets).map_err(problem)?;
    let lengths = decoder.get_tag_u64_vec(lengths).map_err(problem)?;
    if offsets.iter().zip(&lengths).any(|(offset, &len)| offset.saturating_add(len) > file_bytes) {
        return Err(damaged("its samples run past its end"));
    }
    Ok(lengths)
}

fn read_chunk(decoder: &mut Decoder<impl Read + Seek>, index: u32) -> Result<Vec<u8>, Problem> {
    let mut bytes = zeroed(decoder.image_chunk_buffer_layout(index).map_err(problem)?.len)?;
    decoder.read_chunk_bytes(index, &mut bytes).map_err(problem)?;
    Ok(bytes)
}

/// JPEG-compressed aerial photographs arrive as luma and chroma.
fn ycbcr_to_rgb(texel: &mut [f32; 3]) {
    let [luma, blue, red] = [texel[0], texel[1] - 128.0, texel[2] - 128.0];
    *texel = [luma + 1.402 * red, luma - 0.344_136 * blue - 0.714_136 * red, luma + 1.772 * blue];
}

fn problem(error: TiffError) -> Problem {
    match error {
        TiffError::UnsupportedError(cause) => unsupported(cause),
        error => damaged(error),
    }
}

fn unsupported(cause: impl Display) -> Problem {
    format!(
        "this kind of TIFF is not supported ({cause}); \
         save it as grey or RGB, with Deflate, LZW or no compression"
    )
}
