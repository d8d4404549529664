//! Moving the camera: by hand, by autopilot, round a course, or from a file.

mod autopilot;
mod course;
mod craft;
pub mod file;
mod number;
mod path;
mod pilot;
#[cfg(test)]
mod tests;
mod trial;

pub use craft::{Controls, Handling};
pub use path::{Flight, Keyframe};
pub use pilot::Pilot;
pub use trial::Trial;
