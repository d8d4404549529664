//! Where the light comes from.

use glam::DVec3;

use crate::{Error, limits};

/// The sun's place in the sky.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sun {
    /// Compass bearing: 0 is north and 90 east.
    pub azimuth_degrees: f64,
    /// Height above the horizon, from −90 to 90.
    pub elevation_degrees: f64,
}

impl Default for Sun {
    fn default() -> Self {
        Self { azimuth_degrees: 285.0, elevation_degrees: 26.0 }
    }
}

impl Sun {
    /// Below this elevation the moon lights the ground.
    pub(crate) const MOONRISE_DEGREES: f64 = -3.0;

    pub(crate) fn check(self) -> Result<(), Error> {
        limits::check("sun", self.azimuth_degrees, -360.0..=360.0)?;
        limits::check("sun", self.elevation_degrees, -90.0..=90.0)
    }

    /// The moon is always full. It stands opposite the sun, and climbs as the sun sinks.
    pub(crate) fn moon(self) -> Self {
        Self {
            azimuth_degrees: self.azimuth_degrees + 180.0,
            elevation_degrees: 12.0 - 0.6 * self.elevation_degrees,
        }
    }

    /// Whichever of the sun and the moon casts the shadows. A setting sun lingers over the horizon.
    pub(crate) fn key_light(self) -> Self {
        if self.elevation_degrees < Self::MOONRISE_DEGREES {
            return self.moon();
        }
        Self { elevation_degrees: self.elevation_degrees.max(1.0), ..self }
    }

    /// The unit vector towards the sun: x east, y south, z up.
    pub(crate) fn direction(self) -> DVec3 {
        let (east, north) = libm::sincos(self.azimuth_degrees.to_radians());
        let (up, level) = libm::sincos(self.elevation_degrees.to_radians());
        DVec3::new(east * level, -north * level, up)
    }
}
