//! JPEG, WebP, GIF, BMP, TGA and the PGM family, through the `image` crate.

use std::io::{Read, Seek};

use ::image::codecs::pnm::PnmDecoder;
use ::image::{ImageDecoder, ImageFormat, ImageReader, Limits};

use super::{Input, Layout, Metadata, Problem, Purpose, Sample, Sink, Turn, damaged, zeroed};
use crate::{ByteOrder, limits::MAP_SIDE};

pub fn decode(
    input: &mut Input,
    format: ImageFormat,
    sink: &mut dyn Sink,
) -> Result<Metadata, Problem> {
    let mut pnm_white = None;
    if format == ImageFormat::Pnm {
        let decoder = PnmDecoder::new(&mut input.reader).map_err(damaged)?;
        pnm_white = Some(decoder.header().maximal_sample() as f32);
    } else if format == ImageFormat::Jpeg && sink.purpose() != Purpose::Header {
        require_jpeg_end(&mut input.reader)?;
    }
    input.reader.rewind().map_err(damaged)?;

    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(4 * MAP_SIDE.end().pow(2) as u64);
    let mut reader = ImageReader::with_format(&mut input.reader, format);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    let color = decoder.color_type();
    let is_8_bit = color.bytes_per_pixel() == color.channel_count();
    let sample = if is_8_bit { Sample::U8 } else { Sample::U16 };
    let size = (width as usize, height as usize);
    let layout = Layout::new(size, color.channel_count().into(), sample)?;
    if layout.texels() as u64 / input.len_bytes > most_texels_per_byte(format) {
        return Err(damaged(format!("it is too short for {width}x{height} texels")));
    }
    let name = match format {
        ImageFormat::Jpeg => "JPEG",
        ImageFormat::WebP => "WebP",
        ImageFormat::Gif => "GIF",
        ImageFormat::Bmp => "BMP",
        ImageFormat::Tga => "TGA",
        _ if layout.channels < 3 => "PGM",
        _ => "PPM",
    };
    let metadata = Metadata { turn: Turn::of(decoder.orientation().ok()), ..Metadata::of(name) };
    if !sink.begin(Layout { white: pnm_white.or(layout.white), ..layout })? {
        return Ok(metadata);
    }
    let mut bytes = zeroed(decoder.total_bytes() as usize)?;
    decoder.read_image(&mut bytes).map_err(damaged)?;

    // The decoder stretches a PGM's values to the whole type. Rounding undoes that exactly.
    let shrink = pnm_white.zip(layout.white).map(|(own, full)| own / full).filter(|&s| s < 1.0);
    for (y, row) in bytes.chunks_exact(layout.row_bytes()).enumerate() {
        let mut row = sample.decode(row, ByteOrder::NATIVE);
        if let Some(shrink) = shrink {
            row.iter_mut().for_each(|value| *value = (*value * shrink).round());
        }
        sink.put(0, y, &row);
    }
    Ok(metadata)
}

/// The best that each format can compress. Some decoders would pad a shorter file to its full size.
fn most_texels_per_byte(format: ImageFormat) -> u64 {
    match format {
        // A 12-bit code stands for at most 4096 texels.
        ImageFormat::Gif => 4096 * 8 / 12,
        // At least one bit for each 8×8 block.
        ImageFormat::Jpeg => 8 * 64,
        // One colour takes no bits at all.
        ImageFormat::WebP => u64::MAX,
        // Two bytes for a run of at most 255.
        _ => 128,
    }
}

/// The decoder paints the rest of a cut-off JPEG grey, which would pass for a plateau.
fn require_jpeg_end(source: &mut impl Read) -> Result<(), Problem> {
    const END_OF_IMAGE: u8 = 0xd9;
    let mut bytes = Vec::new();
    source.read_to_end(&mut bytes).map_err(damaged)?;
    // From the front, since a thumbnail has an end too, and anything may follow the true one.
    let mut at = 0;
    while let Some(rest @ [_, _, ..]) = bytes.get(at..) {
        at += match *rest {
            [0xff, END_OF_IMAGE, ..] => return Ok(()),
            [0xff, 0xc0..=0xcf | 0xda..=0xfe, high, low, ..] => {
                2 + usize::from(u16::from_be_bytes([high, low]))
            }
            _ => 1,
        };
    }
    Err(damaged("the JPEG has no end marker"))
}
