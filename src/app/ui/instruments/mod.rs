//! What the pilot reads while flying: today's display on the glass, or the cockpit of 1992.

mod alarms;
mod cockpit;
mod glass;
mod marks;
mod pins;
mod reading;

pub use alarms::Alarms;
pub use cockpit::{Cockpit, HORIZON_FRACTION, PANEL_FRACTION};
pub use glass::draw as draw_glass;
pub use pins::pins;
pub use reading::{Caption, Lamp, Reading, Viewpoint, minutes};
