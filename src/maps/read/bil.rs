//! ESRI's .bil and .flt: bare samples, described by a .hdr beside them.

use super::{
    Headerless, Input, Metadata, Problem, Sample, Sink, damaged,
    esri::{self, Header},
    foreign, in_sidecar, raw, text,
};
use crate::ByteOrder;

const KEYWORDS: &str = "ncols nrows nbands nbits pixeltype byteorder skipbytes totalrowbytes \
    nodata nodata_value cellsize xdim ydim ulxmap ulymap xllcorner yllcorner xllcenter yllcenter";

/// `order` overrules the header's.
pub fn decode(
    input: &mut Input,
    order: Option<ByteOrder>,
    sink: &mut dyn Sink,
) -> Result<Metadata, Problem> {
    let text = input.sidecar_text("hdr")?.ok_or(
        "its .hdr file is missing; put that beside it, or give --raw-size WxH and --raw-type",
    )?;
    if text.trim_start().starts_with("ENVI") {
        return Err(foreign::not_read("an ENVI raster", &input.gdal_path));
    }
    let is_flt = input.extension() == "flt";
    let describe = || {
        let header = parse(&text)?;
        let layout = header.layout(sample(&header, is_flt)?)?;
        let (order, nodata) = (order.unwrap_or(byte_order(&header)?), header.nodata()?);
        let is_sign_open =
            layout.sample == Sample::U16 && header.word("pixeltype").is_none() && nodata.is_none();
        let format = if is_flt { "ESRI .flt" } else { "ESRI .bil" };
        let metadata = Metadata {
            nodata,
            texel_to_point: header.texel_to_point(&layout)?,
            ..Metadata::headerless(format, Headerless { order, is_sign_open })
        };
        let counts =
            [header.count("nbands")?, header.count("skipbytes")?, header.count("totalrowbytes")?];
        Ok((layout, metadata, order, counts))
    };
    let (layout, metadata, order, [bands, skipped_bytes, row_bytes]) =
        describe().map_err(in_sidecar("hdr"))?;
    if bands.is_some_and(|bands| bands != 1) || row_bytes.is_some_and(|it| it != layout.row_bytes())
    {
        return Err(foreign::not_read(
            "a .bil with several bands or padded rows",
            &input.gdal_path,
        ));
    }
    let skipped_bytes = skipped_bytes.unwrap_or(0);
    let needed_bytes = skipped_bytes.saturating_add(layout.row_bytes() * layout.height);
    if needed_bytes as u64 != input.len_bytes {
        return Err(format!(
            "its .hdr file promises {}x{} {} samples, or {needed_bytes} bytes, but there are {}; \
             correct ncols, nrows and nbits, or download it again if it is cut off",
            layout.width,
            layout.height,
            layout.sample.name(),
            input.len_bytes
        ));
    }
    input.reader.seek_relative(skipped_bytes as i64).map_err(damaged)?;
    raw::read_rows(input, layout, order, sink)?;
    Ok(metadata)
}

/// Any other line is a comment, as the format has it.
fn parse(text: &str) -> Result<Header, Problem> {
    let mut header = Header::default();
    let mut lines = (1..).zip(text.lines()).filter(|(_, line)| esri::starts_with(line, KEYWORDS));
    lines.try_for_each(|(number, line)| header.add(line, number))?;
    Ok(header)
}

fn sample(header: &Header, is_flt: bool) -> Result<Sample, Problem> {
    // GTOPO30 and its kin say that they are signed only by their NoData value.
    let has_negative_nodata = header.nodata()?.is_some_and(|nodata| nodata < 0.0);
    let usual = if is_flt {
        "float"
    } else if has_negative_nodata {
        "signedint"
    } else {
        "unsignedint"
    };
    let kind = header.word("pixeltype").unwrap_or(usual);
    let bits = header.count("nbits")?.unwrap_or(if kind.starts_with('f') { 32 } else { 8 });
    Sample::of(kind.chars().next().unwrap_or_default(), bits).ok_or_else(|| {
        format!(
            "{bits}-bit samples of type {} are not read; give nbits as 8, 16, 32 or 64, \
             and pixeltype as signedint, unsignedint or float",
            text::quoted(kind)
        )
    })
}

fn byte_order(header: &Header) -> Result<ByteOrder, Problem> {
    match header.word("byteorder") {
        None | Some("i" | "intel" | "lsbfirst") => Ok(ByteOrder::Little),
        Some("m" | "motorola" | "msbfirst") => Ok(ByteOrder::Big),
        Some(other) => Err(format!("byteorder is {}; make it I or M", text::quoted(other))),
    }
}
