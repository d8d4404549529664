//! The march in fixed point. docs/fixed-point.md gives the formats and why none can overflow.
//!
//! `setup` turns a frame's numbers into integers. The kernels may then neither divide nor use a
//! float, and the lints below hold them to it. Where a frame asks for division, they call `divide`.

#[deny(clippy::float_arithmetic)]
mod divide;
#[deny(clippy::float_arithmetic, clippy::integer_division_remainder_used)]
mod plain;
mod setup;
#[deny(clippy::float_arithmetic, clippy::integer_division_remainder_used)]
mod simd;
mod trace;

use divide::Divider;
use fixed::types::U14F18;

use crate::{
    fixed_point::{Gain, Phase, Projection},
    render::view::View,
    simd::LANES,
};

/// Fraction bits of a depth.
const DEPTH_BITS: u32 = 10;
/// Fraction bits of a texel coordinate, and so of a bilinear weight.
const TEXEL_BITS: u32 = 15;

/// How a packet's rays move along one axis.
#[derive(Clone, Copy, Default)]
struct Rays {
    per_unit: [Phase; LANES],
    /// For each last bit of a depth.
    per_fraction: [Phase; LANES],
}

/// One stop, ready to be multiplied by.
#[derive(Clone, Copy)]
pub struct Step {
    whole_units: u32,
    fraction: u32,
    /// For a frame that multiplies.
    gain: Gain,
    /// For a frame that divides.
    depth: U14F18,
}

/// A frame's numbers in fixed point.
#[derive(Clone, Copy)]
pub struct FixedMarch<'a> {
    view: &'a View<'a>,
    steps: &'a [Step],
    eye: [Phase; 2],
    mirrored: bool,
    tiling: bool,
    projection: Projection,
    /// `None` where perspective is by table.
    divider: Option<Divider>,
    /// The bits that a height keeps, if some were taken away.
    height_mask: Option<i32>,
}
