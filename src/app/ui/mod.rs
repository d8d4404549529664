//! Everything that the window shows and does, without the window.
//!
//! Each part owns its state, and `session` alone joins them.

mod aim;
mod briefing;
mod captions;
mod card;
mod daylight;
mod display;
mod enlarge;
mod governor;
mod guide;
mod help;
mod hud;
mod instruments;
mod job;
pub mod keys;
mod menu;
mod meter;
mod minimap;
mod motion;
mod notice;
mod page;
mod photo;
mod preferences;
mod progress;
mod recording;
mod screens;
mod screenshot;
mod session;
mod tuning;
mod world_list;
mod worlds;

pub use preferences::{Preferences, PreferencesFile};
pub use progress::Progress;
pub use session::Session;
