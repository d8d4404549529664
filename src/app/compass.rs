//! Bearings and the directions that they stand for.

use glam::{DVec2, DVec3};

/// The level unit vector of a compass bearing.
pub fn heading(yaw_degrees: f64) -> DVec2 {
    let (east, north) = libm::sincos(yaw_degrees.to_radians());
    DVec2::new(east, -north)
}

/// The compass bearing of a direction.
pub fn bearing_degrees(direction: DVec2) -> f64 {
    libm::atan2(direction.x, -direction.y).to_degrees()
}

/// The compass bearing of a direction, and its pitch.
pub fn angles_degrees(direction: DVec3) -> [f64; 2] {
    let level = direction.truncate();
    [bearing_degrees(level), libm::atan2(direction.z, level.length()).to_degrees()]
}

/// An angle, turned towards another by no more than so much.
pub fn turned(degrees: f64, wanted_degrees: f64, most_degrees: f64) -> f64 {
    degrees + short_way(wanted_degrees - degrees).clamp(-most_degrees, most_degrees)
}

/// The same turn, within ±180°.
pub fn short_way(degrees: f64) -> f64 {
    degrees - 360.0 * (degrees / 360.0).round()
}
