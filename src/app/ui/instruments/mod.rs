//! What the pilot reads while flying: today's display on the glass, or the cockpit of 1992.

mod cockpit;
mod glass;
mod reading;

pub use cockpit::{Cockpit, HORIZON_SHARE, PANEL_SHARE};
pub use glass::{DARK_SMOKE, ROUNDING, draw as draw_glass};
pub use reading::Reading;
