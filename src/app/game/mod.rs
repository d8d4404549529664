//! Moving the camera: by hand, by autopilot, round a course, or along a flight.

mod autopilot;
mod best_run;
mod chase;
mod course;
mod craft;
mod journey;
mod opening;
mod pilot;
mod recording;
#[cfg(test)]
mod tests;
mod trial;

pub use craft::{Controls, Handling};
pub use journey::{Journey, LONGEST_FRAME_SECONDS};
pub use opening::opening_view;
use pilot::Pilot;
pub use trial::{Progress, Trial};
