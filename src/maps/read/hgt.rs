//! SRTM tiles: one degree square, big-endian, and named after their south-west corner.

use glam::{DVec2, dvec2};

use super::{Headerless, Input, Layout, Metadata, Problem, Sample, Sink, north_up, raw};
use crate::ByteOrder;
use crate::maps::geo::{Coordinates, EARTH_RADIUS_METRES, System};

/// The lengths of 3″ and 1″ tiles, which identify one that has lost its extension.
pub const TILE_BYTES: [u64; 2] = [2 * 1201 * 1201, 2 * 3601 * 3601];
/// Beyond 50°, some 1″ tiles have half as many columns.
const NARROW_TILE: (usize, usize) = (1801, 3601);

pub fn decode(
    input: &mut Input,
    order: Option<ByteOrder>,
    sink: &mut dyn Sink,
) -> Result<Metadata, Problem> {
    let len_bytes = input.len_bytes;
    let side = (len_bytes / 2).isqrt() as usize;
    // Real tiles step by whole half seconds of arc, which a cut-off one is unlikely to do.
    let fits = |&(width, height): &(usize, usize)| {
        2 * (width * height) as u64 == len_bytes && 7200_usize.is_multiple_of(width - 1)
    };
    let (width, height) = [(side, side), NARROW_TILE].into_iter().find(fits).ok_or_else(|| {
        format!(
            "{len_bytes} bytes is not the length of an SRTM tile (1201x1201 or 3601x3601); \
             download it again, or give --raw-type i16 --byte-order big --raw-size WxH"
        )
    })?;
    let order = order.unwrap_or(ByteOrder::Big);
    raw::read_rows(input, Layout::new((width, height), 1, Sample::I16)?, order, sink)?;

    let name = input.path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
    // The first and last samples lie on the tile's edges.
    let cell = DVec2::from([width, height].map(|samples| 1.0 / (samples - 1) as f64));
    let (format, south_west, coordinates) = match name.as_bytes().windows(7).find_map(corner) {
        Some(corner) => ("SRTM tile", corner, System::wgs84().into()),
        None => (
            "SRTM tile (no place in its name, so sized as at the equator)",
            DVec2::ZERO,
            Coordinates::Length { metres_per_unit: EARTH_RADIUS_METRES.to_radians() },
        ),
    };
    let north_west = south_west + dvec2(-cell.x / 2.0, 1.0 + cell.y / 2.0);
    let texel_to_point = Some(north_up(cell, north_west));
    let headerless = Headerless { order, is_sign_open: false };
    Ok(Metadata { texel_to_point, coordinates, ..Metadata::headerless(format, headerless) })
}

/// In degrees east and north, from a name such as `N44W072`.
fn corner(name: &[u8]) -> Option<DVec2> {
    let degrees = |word: &[u8], [plus, minus]: [u8; 2]| {
        let digits = str::from_utf8(&word[1..]).ok()?;
        let sign = if word[0] == plus { 1.0 } else { -1.0 };
        [plus, minus].contains(&word[0]).then_some(sign * f64::from(digits.parse::<u8>().ok()?))
    };
    let corner = dvec2(degrees(&name[3..], *b"EW")?, degrees(&name[..3], *b"NS")?);
    ((-90.0..90.0).contains(&corner.y) && corner.x.abs() <= 180.0).then_some(corner)
}
