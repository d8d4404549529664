//! The sizes past which input is refused. Every overflow argument rests on these.

use std::{fmt::Display, ops::RangeInclusive};

use crate::Error;

/// Texels along one side of a map.
pub const MAP_SIDE: RangeInclusive<usize> = 2..=16_384;
/// Tiles of one map, and map files in one folder.
#[cfg(feature = "maps")]
pub const MAP_FILES: usize = 10_000;
/// The factor on a map's heights.
pub const HEIGHT_SCALE: RangeInclusive<f64> = 0.001..=1000.0;
/// Pixels along one side of a frame.
pub const FRAME_SIDE: RangeInclusive<usize> = 1..=8_192;
/// Texels along one side of a sprite.
pub const SPRITE_SIDE: RangeInclusive<usize> = 2..=1_024;
/// Texels along one side of a mesh's texture.
pub const TEXTURE_SIDE: RangeInclusive<usize> = 2..=4_096;
/// The farthest view, in world units.
pub const MAX_DISTANCE: f64 = 16_384.0;
/// Distances at which one column may sample the ground.
pub const MAX_STOPS: usize = 65_536;

/// Refuses a value outside `range`, NaN included.
pub fn check<T: PartialOrd + Display>(
    name: &'static str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<(), Error> {
    if range.contains(&value) {
        return Ok(());
    }
    let (least, most) = range.into_inner();
    let problem = format!("{value} is out of range; give a value from {least} to {most}");
    Err(Error::Setting { name, problem })
}

pub fn check_frame(width: usize, height: usize) -> Result<(), Error> {
    check("size", width, FRAME_SIDE).and(check("size", height, FRAME_SIDE))
}
