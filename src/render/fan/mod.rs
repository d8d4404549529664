//! The true camera, for any pitch and roll.
//!
//! Whichever way the camera turns, a vertical plane through the eye is a straight line on the
//! screen, and all those lines meet at the point straight below (or above) the eye. So the planes
//! are marched as classic columns are, onto a very fine upright screen. Their spans are then
//! projected onto the real screen's lines, and each pixel takes the plane that passes closest.
//!
//! `sectors` chooses the planes, `planes` aims and projects them, `spans` fills them, and
//! `resample` copies them into the frame.

mod line;
mod planes;
mod resample;
mod sectors;
mod spans;

pub use planes::{Planes, upright_screen};
pub use resample::{BAND_ROWS, resample};
pub use sectors::{Block, Fan};
pub use spans::{SKY_HAZE, SpanMarkers};
