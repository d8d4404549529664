//! Where a map lies: its coordinate system, and the way from its texels to the globe.

pub mod datum;
mod georeference;
mod overlap;
mod system;
mod warp;

pub use georeference::{Coordinates, Georeference};
pub use overlap::{adjoining, neighbours};
pub use system::{EARTH_RADIUS_METRES, System};
pub use warp::{Placed, fill_from};

use glam::DVec2;

impl crate::world::origin::Globe for Georeference {
    fn degrees_of(&self, fractions: DVec2) -> Option<DVec2> {
        self.degrees_at(fractions * self.far_corner())
    }

    fn fractions_of(&self, degrees: DVec2) -> Option<DVec2> {
        Some(self.texel_at(degrees)? / self.far_corner())
    }

    fn bounds_degrees(&self) -> Option<[f64; 4]> {
        self.bounds()
    }
}
