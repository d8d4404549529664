//! Sines and reciprocals from the tables that build.rs computes.

#![cfg_attr(not(test), deny(clippy::float_arithmetic, clippy::integer_division_remainder_used))]

mod reciprocal;
mod sine;

pub use reciprocal::{RECIPROCALS, reciprocal};
pub use sine::{Turns, sin_cos};
