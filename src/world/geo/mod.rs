//! Where a map lies: its coordinate system, and the way from its texels to the globe.

pub mod datum;
mod georeference;
mod overlap;
mod system;
mod warp;

pub use georeference::{Coordinates, Georeference};
pub use overlap::{adjoining, neighbours};
pub use system::{EARTH_RADIUS_METRES, System};
pub use warp::Warp;

/// A point over a georeferenced map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position {
    /// North of the equator.
    pub latitude_degrees: f64,
    /// East of Greenwich.
    pub longitude_degrees: f64,
    /// Above sea level.
    pub metres: f64,
}
