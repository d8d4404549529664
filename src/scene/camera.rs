//! Where the eye is and which way it looks.

use crate::Error;

/// A pose. x runs east, y south and z up, in world units.
///
/// Yaw is applied first, then pitch, then roll.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Camera {
    /// Distance east of the map's west edge.
    pub x: f64,
    /// Distance south of the map's north edge.
    pub y: f64,
    /// Height of the eye.
    pub z: f64,
    /// 0 faces north and 90 east.
    pub yaw_degrees: f64,
    /// Positive looks up.
    pub pitch_degrees: f64,
    /// Positive lowers the right wing.
    pub roll_degrees: f64,
}

impl Camera {
    /// A camera with neither pitch nor roll.
    pub fn level(x: f64, y: f64, z: f64, yaw_degrees: f64) -> Self {
        Self { x, y, z, yaw_degrees, ..Self::default() }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let pose =
            [self.x, self.y, self.z, self.yaw_degrees, self.pitch_degrees, self.roll_degrees];
        match pose.into_iter().find(|number| !number.is_finite()) {
            Some(bad) => Err(Error::Setting {
                name: "camera",
                problem: format!("{bad} is no place or angle; give finite numbers"),
            }),
            None => Ok(()),
        }
    }
}
