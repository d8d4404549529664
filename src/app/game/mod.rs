//! The game: flying by hand or by autopilot, the rockets, the time trial and the sortie.
//!
//! It uses only the library's public API. Its lengths are in *paces*: see [`floor::pace`].

mod autopilot;
mod best_run;
mod border;
mod chase;
mod contest;
mod controls;
mod course;
mod craft;
mod event;
mod floor;
mod helicopter;
mod journey;
mod opening;
mod pilot;
mod record;
mod recording;
mod rockets;
mod route;
mod sites;
mod sortie;
#[cfg(test)]
mod tests;
mod theatre;
mod trial;
mod visuals;

pub use contest::Game;
pub use controls::{Controls, Handling};
pub use craft::{Craft, Footing};
pub use event::{Cause, Event};
pub use floor::{Floor, pace};
pub use helicopter::{BOOST, CRUISE_SPEED, PAD_PULL_RADII};
pub use journey::{Journey, LONGEST_FRAME_SECONDS};
pub use opening::opening_view;
pub use pilot::Contest;
use pilot::Pilot;
pub use record::{Finish, Medal};
pub use sites::{Kind, RADAR_FLOOR};
pub use sortie::{Outcome, Sortie, Threat};
pub use trial::{Progress, Trial};
pub use visuals::Prop;
