//! The number formats. Where a frame chooses the place of the point, the type is our own.

use fixed::types::{I1F15, I18F14, U0F32};

/// An angle as a fraction of a full turn. It wraps as angles do.
pub type Turns = U0F32;

/// A place along one axis, as a fraction of the world's period. Overflow is the map's wrap.
pub type Phase = U0F32;

/// A height in levels of the height map: at most 2¹⁶, so differences fit.
pub type Height = I18F14;

/// A number from −1 to just under 1: a weight, a colour channel, or part of a unit vector.
pub type Q15 = I1F15;

/// How far below the eye something lies: a [`Height`] less the frame's `drop_shift` fraction bits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HeightDrop(pub i32);

/// Rows for each unit of drop at one depth: the depth's reciprocal, scaled so that the upper half
/// of its product with a [`HeightDrop`] is a [`FineRow`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gain(pub i32);

/// Rows down the screen, with the frame's `row_bits` fraction bits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FineRow(pub i32);

/// A whole row, counted down from the top.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Row(pub i32);
