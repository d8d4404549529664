//! The game: one exact simulation, the missions that it runs, and how it is seen.
//!
//! It uses only the library's public API. Its lengths are in *paces*: see [`floor::pace`].

mod armament;
mod autopilot;
mod best_run;
mod border;
mod campaign;
mod chase;
mod controls;
mod craft;
mod event;
mod field;
mod floor;
mod game_loop;
mod helicopter;
mod kinds;
mod loaded_world;
mod mission;
mod opening;
mod prop;
mod random;
mod route;
mod score;
mod simulation;
mod sortie;
mod status;
mod steering;
#[cfg(test)]
pub mod tests;
mod viewer;
mod villages;
mod visuals;
mod weapons;

pub use autopilot::Autopilot;
pub use best_run::BestRun;
pub use campaign::Stage;
pub use controls::{Controls, Handling};
pub use craft::{Craft, Footing};
pub use event::{Event, Struck};
#[cfg(test)]
pub use field::State;
pub use field::{BOARDING_RANGE, Entity, Side};
pub use floor::{Floor, pace};
pub use game_loop::{GameLoop, LONGEST_FRAME_SECONDS};
pub use helicopter::{BOOST, CRUISE_SPEED, PAD_PULL_RADII};
pub use kinds::{Kind, Movement, Sensor};
pub use loaded_world::LoadedWorld;
pub use mission::{Difficulty, Mission, MissionKind, Orders, Standard, Verb};
pub use opening::opening_view;
pub use prop::Prop;
pub use simulation::Simulation;
pub use sortie::{Medal, Outcome, Sortie};
pub use status::{Status, Threat};
pub use viewer::Viewer;
pub use weapons::{Projectile, Weapon};
