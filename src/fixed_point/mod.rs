//! The fixed-point core: the number formats, the tables that build.rs computes, and perspective by
//! reciprocal. docs/fixed-point.md says why no format can overflow.

#![cfg_attr(not(test), deny(clippy::float_arithmetic, clippy::integer_division_remainder_used))]

mod formats;
mod perspective;
mod reciprocal;
mod sine;

pub use formats::{FineRow, Gain, Height, HeightDrop, Phase, Q15, Row, Turns};
pub use perspective::Projection;
pub use reciprocal::{RECIPROCAL_BITS, RECIPROCALS, reciprocal, table_index};
pub use sine::sin_cos;
