//! The march in fixed point. docs/fixed-point.md gives the formats and why none can overflow.
//!
//! `setup` turns a frame's numbers into integers. The kernels may then neither divide nor use a
//! float, and the lints below hold them to it.

#[deny(clippy::float_arithmetic, clippy::integer_division_remainder_used)]
mod plain;
mod setup;
#[deny(clippy::float_arithmetic, clippy::integer_division_remainder_used)]
mod simd;

use fixed::types::{I18F14, U0F32};

use crate::{render::view::View, simd::LANES};

/// A place along one axis, as a share of the world's period. Overflow is the map's wrap.
type Phase = U0F32;
/// A height in levels of the height map: at most 2¹⁶, so differences fit.
type Levels = I18F14;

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

/// One depth, ready to be multiplied by.
#[derive(Clone, Copy)]
pub struct Step {
    whole_units: u32,
    fraction: u32,
    /// Rows for each unit of drop: the reciprocal of the depth, scaled so that the upper half of a
    /// product with a drop is rows with [`FixedMarch::row_bits`] fraction bits.
    gain: i32,
}

/// A frame's numbers in fixed point.
#[derive(Clone, Copy)]
pub struct FixedMarch<'a> {
    view: &'a View<'a>,
    steps: &'a [Step],
    eye: [Phase; 2],
    mirrored: bool,
    /// The eye's [`Levels`], shifted right by `drop_shift`.
    eye_level: i32,
    /// Zero unless the eye is so far above or below the terrain that drops would overflow.
    drop_shift: u32,
    row_bits: u32,
    /// With `row_bits` fraction bits.
    horizon: i32,
}
