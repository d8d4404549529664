//! The sky in any direction: its colours, and the sun, moon and stars.

mod bodies;
mod clear;

pub use bodies::Bodies;
pub use clear::ClearSky;
