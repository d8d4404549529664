//! Where the light comes from.

use glam::DVec3;

/// The sun's place in the sky.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sun {
    /// Compass bearing: 0 is north and 90 east.
    pub azimuth_degrees: f64,
    /// Height above the horizon, from 1 to 90.
    pub elevation_degrees: f64,
}

impl Default for Sun {
    fn default() -> Self {
        Self { azimuth_degrees: 285.0, elevation_degrees: 26.0 }
    }
}

impl Sun {
    /// The unit vector towards the sun: x east, y south, z up.
    pub(crate) fn direction(self) -> DVec3 {
        let (east, north) = libm::sincos(self.azimuth_degrees.to_radians());
        let (up, level) = libm::sincos(self.elevation_degrees.to_radians());
        DVec3::new(east * level, -north * level, up)
    }
}
