//! What the pilot reads while flying: today's display on the glass, or the cockpit of 1992.

mod cockpit;
mod glass;
mod lettering;
mod pen;
mod reading;

pub use cockpit::{Cockpit, HORIZON_SHARE, PANEL_SHARE};
pub use glass::{draw as draw_glass, draw_plate};
pub use reading::Reading;
