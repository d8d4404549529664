//! The sizes past which input is refused. Every overflow argument rests on these.

use std::ops::RangeInclusive;

/// Texels along one side of a map.
pub const MAP_SIDE: RangeInclusive<usize> = 2..=16_384;
/// Pixels along one side of a frame.
pub const FRAME_SIDE: RangeInclusive<usize> = 1..=8_192;
/// The farthest view, in world units.
pub const MAX_DISTANCE: f64 = 16_384.0;
/// Depths that one column may sample.
pub const MAX_DEPTHS: usize = 65_536;
