//! The depth buffer: for each pixel, sky or the depth of the ground, at any pitch and roll.
//!
//! Whichever way the camera turns, a vertical plane through the eye is a straight line on the
//! screen, and all those lines meet at the point straight below (or above) the eye. So a *fan* of
//! planes is marched as classic columns are, onto a very fine upright screen. Their spans are then
//! projected onto the real screen's lines, and each pixel takes the plane that passes closest.
//! docs/images/fan.svg shows it.
//!
//! `sectors` chooses the planes, `planes` aims and projects them, `crests` steadies their ridges,
//! `depth` measures their samples, `spans` fills them, and `resample` copies them into rows of the
//! frame. A tilted classic frame sends its samples' colours the same way.

mod crests;
mod depth;
mod line;
mod planes;
mod resample;
mod sectors;
mod spans;

pub use crests::raise_crests;
pub use depth::{DepthFormat, DepthGauge, EDGE_MASK, SKY_DEPTH, edge_sixteenths};
pub use planes::{Planes, VERTICAL_ROW, upright_screen};
pub use resample::{BAND_ROWS, resample};
pub use sectors::{Block, Fan, Layer};
pub use spans::Spans;
