//! The sky in any direction: its colours, the sun, moon and stars, and the clouds before them.

mod bodies;
mod clear;
mod clouds;

pub use bodies::Bodies;
pub use clear::ClearSky;
pub use clouds::Clouds;
