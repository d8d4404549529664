//! Chooses a file's decoder: by its content, or by its name and length if it has no header.

use std::io::{Read, Seek};

use ::image::ImageFormat;

use super::{
    Input, Metadata, Problem, Purpose, Sink, asc, bil, colors::NOT_A_PICTURE, damaged, exr,
    foreign, hgt, image, pcx, png, raw, sidecars, tiff, xyz,
};
use crate::ReadOptions;

const IMAGES: &str = "PNG, JPEG, WebP, GIF, BMP, TGA, PGM, PCX, TIFF or EXR";

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Png,
    Tiff,
    Exr,
    Pcx,
    Image(ImageFormat),
    Asc,
    Xyz,
    Bil,
    Hgt,
    Raw,
}

pub fn decode(
    input: &mut Input,
    options: &ReadOptions,
    sink: &mut dyn Sink,
) -> Result<Metadata, Problem> {
    let mut head = Vec::new();
    input.reader.rewind().map_err(damaged)?;
    input.reader.by_ref().take(512).read_to_end(&mut head).map_err(damaged)?;
    if let Some(problem) = foreign::by_content(&head, &input.gdal_path) {
        return Err(problem);
    }
    let named = by_name(input, options)?;
    let mut metadata = match (by_content(&head), named) {
        // These signatures are so short that headerless heights can begin with one by chance.
        (
            Some(format @ (Format::Image(_) | Format::Pcx)),
            Some(headerless @ (Format::Bil | Format::Hgt | Format::Raw)),
        ) => run(format, input, options, sink)
            .or_else(|problem| run(headerless, input, options, sink).map_err(|_| problem)),
        (Some(format), _) | (None, Some(format)) => run(format, input, options, sink),
        (None, None) => Err(foreign::by_extension(&input.extension(), &input.gdal_path)
            .unwrap_or_else(|| unknown(sink.purpose()))),
    }?;
    sidecars::complete(&mut metadata, input)?;
    Ok(metadata)
}

fn run(
    format: Format,
    input: &mut Input,
    options: &ReadOptions,
    sink: &mut dyn Sink,
) -> Result<Metadata, Problem> {
    input.reader.rewind().map_err(damaged)?;
    match format {
        Format::Png => png::decode(&mut input.reader, sink),
        Format::Tiff => tiff::decode(input, options, sink),
        Format::Exr => exr::decode(input, sink),
        Format::Pcx => pcx::decode(input, sink),
        Format::Image(format) => image::decode(input, format, sink),
        _ if sink.purpose() == Purpose::Colors => Err(NOT_A_PICTURE.into()),
        Format::Asc => asc::decode(input, sink),
        Format::Xyz => xyz::decode(input, sink),
        Format::Bil => bil::decode(input, options.byte_order, sink),
        Format::Hgt => hgt::decode(input, options.byte_order, sink),
        Format::Raw => raw::decode(input, options, sink),
    }
}

fn unknown(purpose: Purpose) -> Problem {
    match purpose {
        Purpose::Colors => format!("the format is not recognised; save the colour map as {IMAGES}"),
        _ => format!(
            "the format is not recognised; use {IMAGES}, .asc, .xyz, .bil or .hgt, \
             or give --raw-type for a file without a header"
        ),
    }
}

fn by_content(head: &[u8]) -> Option<Format> {
    Some(match head {
        [0x89, b'P', b'N', b'G', ..] => Format::Png,
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Format::Tiff,
        [0x76, 0x2f, 0x31, 0x01, ..] => Format::Exr,
        [0x0a, 0 | 2..=5, 0 | 1, 1 | 2 | 4 | 8, ..] => Format::Pcx,
        _ if head.starts_with(pcx::DTA_SIGNATURE) => Format::Pcx,
        [0xff, 0xd8, 0xff, ..] => Format::Image(ImageFormat::Jpeg),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => {
            Format::Image(ImageFormat::WebP)
        }
        [b'G', b'I', b'F', b'8', ..] => Format::Image(ImageFormat::Gif),
        [b'B', b'M', ..] => Format::Image(ImageFormat::Bmp),
        [b'P', b'1'..=b'7', b'\t'..=b'\r' | b' ', ..] => Format::Image(ImageFormat::Pnm),
        _ if asc::starts_with_header(head) => Format::Asc,
        // TGA has no signature, but few values are legal for its palette flag, type and depth.
        [_, 0, 2 | 3 | 10 | 11, ..] | [_, 1, 1 | 9, ..]
            if matches!(head.get(16), Some(8 | 15 | 16 | 24 | 32)) =>
        {
            Format::Image(ImageFormat::Tga)
        }
        _ => return None,
    })
}

fn by_name(input: &mut Input, options: &ReadOptions) -> Result<Option<Format>, Problem> {
    let ReadOptions { raw_size, raw_type, byte_order, .. } = options;
    Ok(match input.extension().as_str() {
        _ if raw_size.is_some() || raw_type.is_some() => Some(Format::Raw),
        "raw" | "r8" | "r16" | "r32" => Some(Format::Raw),
        "hgt" => Some(Format::Hgt),
        "asc" => Some(Format::Asc),
        "xyz" | "csv" | "tsv" | "txt" => Some(Format::Xyz),
        "bil" | "bip" | "bsq" | "flt" => Some(Format::Bil),
        "hdr" | "prj" => None,
        _ if input.sidecar("hdr")?.is_some() => Some(Format::Bil),
        _ if byte_order.is_some() => Some(Format::Raw),
        _ => hgt::TILE_BYTES.contains(&input.len_bytes).then_some(Format::Hgt),
    })
}
