//! SRTM tiles: one degree square, big-endian, and named after their south-west corner.

use super::cells::{Coordinates, Georeference};
use super::sample::Sample;
use super::sink::{Layout, Metadata, Sink};
use super::{ByteOrder, Input, Problem, raw};

/// The lengths of 3″ and 1″ tiles, which identify one that has lost its extension.
pub const TILE_BYTES: [u64; 2] = [2 * 1201 * 1201, 2 * 3601 * 3601];
/// Beyond 50°, some 1″ tiles have half as many columns.
const NARROW_TILE: (usize, usize) = (1801, 3601);

pub fn decode(input: &mut Input, sink: &mut dyn Sink) -> Result<Metadata, Problem> {
    let len_bytes = input.len_bytes;
    let side = (len_bytes / 2).isqrt() as usize;
    // Real tiles step by whole half seconds of arc, which a cut-off one is unlikely to do.
    let fits = |&(width, height): &(usize, usize)| {
        2 * (width * height) as u64 == len_bytes && 7200_usize.is_multiple_of(width - 1)
    };
    let (width, height) = [(side, side), NARROW_TILE].into_iter().find(fits).ok_or_else(|| {
        format!(
            "{len_bytes} bytes is not the length of an SRTM tile (1201x1201 or 3601x3601); \
             unzip or download it again, or give --raw-type i16 --byte-order big --raw-size WxH"
        )
    })?;
    raw::read_rows(input, Layout::new((width, height), 1, Sample::I16)?, ByteOrder::Big, sink)?;

    let name = input.path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
    let latitude = name.as_bytes().windows(7).find_map(middle_latitude);
    // The first and last samples lie on the tile's edges.
    let cell = [width, height].map(|samples| 1.0 / (samples - 1) as f64);
    let centre = [0.0, latitude.unwrap_or(0.0)];
    let format = match latitude {
        Some(_) => "SRTM tile",
        None => "SRTM tile (no latitude in its name, so placed at the equator)",
    };
    let georeference = Some(Georeference::new(Coordinates::Degrees, cell, centre));
    Ok(Metadata { georeference, ..Metadata::of(format) })
}

/// In degrees north, from a name such as `N44W072`.
fn middle_latitude(name: &[u8]) -> Option<f64> {
    let &[pole @ (b'N' | b'S'), tens @ b'0'..=b'9', ones @ b'0'..=b'9', b'E' | b'W', ..] = name
    else {
        return None;
    };
    let degrees = f64::from((tens - b'0') * 10 + (ones - b'0'));
    let latitude = if pole == b'N' { 0.5 + degrees } else { 0.5 - degrees };
    (latitude.abs() < 90.0).then_some(latitude)
}
