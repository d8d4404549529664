//! The helicopter as it is seen from outside, and the eye that follows it.

use glam::DVec3;
use voxelspace::{Camera, Object, Shape, Terrain};

use super::craft::{Craft, FORWARD_UNITS_PER_SECOND, ground_under};
use crate::{compass::heading, scale::map_scale};

const PAINT: [u8; 3] = [214, 62, 40];
/// For a 1024² map.
const ROTOR_RADIUS_UNITS: f64 = 1.3;
/// On smaller maps the craft stops shrinking, since nothing is drawn very near the eye.
const LEAST_SCALE: f64 = 0.5;
/// Where the eye is, in rotor radii. At full speed it falls back, and rises to see over the dipped rotor.
const BEHIND_RADII: f64 = 3.1;
const FALLING_BACK_RADII: f64 = 0.3;
const ABOVE_RADII: f64 = 1.1;
const RISING_RADII: f64 = 0.25;
/// Those suit a 4:3 picture that is 90° wide, whose foot is this slope below its middle.
pub const USUAL_FOOT_SLOPE: f64 = 0.75;
const MOST_ZOOM: f64 = 8.0;
const LEAST_CLEARANCE_RADII: f64 = 1.0;
/// The eye comes round this late, and so sees the craft's side in a turn.
const TURN_LAG_SECONDS: f64 = 0.25;
const ROLL_SHARE: f64 = 0.3;
/// Until it first moves, the craft shows its side.
const PARKED_DEGREES: f64 = -50.0;

fn rotor_radius(terrain: &Terrain) -> f64 {
    ROTOR_RADIUS_UNITS * map_scale(terrain).max(LEAST_SCALE)
}

pub fn helicopter(craft: &Craft, terrain: &Terrain) -> Object {
    let position = craft.position.as_vec3().into();
    let mut body = Object::new(Shape::Helicopter, position, rotor_radius(terrain) as f32, PAINT);
    body.yaw_degrees = (craft.yaw_degrees + PARKED_DEGREES * craft.parked_share) as f32;
    body.pitch_degrees = -craft.dip_degrees as f32;
    body.roll_degrees = craft.roll_degrees as f32;
    body
}

/// Behind the craft and over it, and never in the ground. Looking up or down swings it round the craft.
/// It stands further back where the picture's foot is less steeply below, so that the craft fits.
pub fn eye(craft: &Craft, terrain: &Terrain, foot_slope: f64) -> Camera {
    let radius = rotor_radius(terrain);
    let yaw_degrees = craft.yaw_degrees - craft.turn_degrees_per_second * TURN_LAG_SECONDS;
    let pace = craft.velocity.length() / (FORWARD_UNITS_PER_SECOND * map_scale(terrain));
    let zoom = (USUAL_FOOT_SLOPE / foot_slope).clamp(1.0, MOST_ZOOM);
    let behind = zoom * radius * (BEHIND_RADII + FALLING_BACK_RADII * pace.min(2.0));
    let above = radius * (ABOVE_RADII + RISING_RADII * pace.min(1.0));
    let (sine, cosine) = libm::sincos(craft.look_degrees.to_radians());
    let back_units = behind * cosine + above * sine;
    let up_units = above * cosine - behind * sine;
    let over = craft.position.truncate() - heading(yaw_degrees) * back_units;
    let floor = ground_under(terrain, over) + LEAST_CLEARANCE_RADII * radius;
    let DVec3 { x, y, z } = over.extend((craft.position.z + up_units).max(floor));
    // Lifted by the ground, it tilts to keep the craft in its place in the frame.
    let tilt = libm::atan2(z - craft.position.z, back_units) - libm::atan2(up_units, back_units);
    let tilt_degrees = if z > floor { 0.0 } else { tilt.to_degrees() };
    Camera {
        x,
        y,
        z,
        yaw_degrees,
        pitch_degrees: (craft.look_degrees - tilt_degrees).clamp(-90.0, 90.0),
        roll_degrees: craft.roll_degrees * ROLL_SHARE,
    }
}
