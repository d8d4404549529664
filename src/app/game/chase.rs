//! The helicopter as it is seen from outside, and the eye that follows it.

use glam::DVec3;
use voxelspace::{Camera, Terrain};

use super::{
    craft::Craft,
    floor::{ground_under, pace},
    helicopter::{BOOST, CRUISE_SPEED},
};
use crate::compass::heading;

pub const PAINT: [u8; 3] = [164, 174, 180];
/// In paces.
pub const ROTOR_RADIUS: f64 = 1.3;
/// Where the eye is, in rotor radii. At full speed it falls back, and rises to see over the dipped rotor.
const BEHIND_RADII: f64 = 3.0;
const FALLING_BACK_RADII: f64 = 0.3;
const ABOVE_RADII: f64 = 1.0;
const RISING_RADII: f64 = 0.35;
/// Those suit a 4:3 picture that is 90° wide, whose foot is this slope below its middle.
pub const USUAL_FOOT_SLOPE: f64 = 0.75;
const MOST_ZOOM: f64 = 8.0;
const LEAST_CLEARANCE_RADII: f64 = 0.95;
/// Ground that would lift the eye by more than this pushes it towards the craft instead.
const MOST_LIFT_RADII: f64 = 5.0;
const BOOM_SOUNDINGS: u32 = 12;
/// Any nearer, the eye is among the rotor and the tail.
const NEAREST_RADII: f64 = 2.0;
/// The eye comes round this late, and so sees the craft's side in a turn.
const TURN_LAG_SECONDS: f64 = 0.25;
const ROLL_FRACTION: f64 = 0.3;
/// Until it first moves, the craft shows its side.
const PARKED_DEGREES: f64 = -50.0;

fn rotor_radius(terrain: &Terrain) -> f64 {
    ROTOR_RADIUS * pace(terrain)
}

/// The body's yaw, pitch and roll, in degrees.
pub fn attitude(craft: &Craft) -> [f64; 3] {
    [
        craft.yaw_degrees + PARKED_DEGREES * craft.parked_fraction,
        -craft.dip_degrees,
        craft.roll_degrees,
    ]
}

pub fn is_clear_of_craft(eye: &Camera, craft: &Craft, terrain: &Terrain) -> bool {
    craft.position.distance(DVec3::new(eye.x, eye.y, eye.z)) > NEAREST_RADII * rotor_radius(terrain)
}

/// Behind the craft and over it, and never in the ground. Looking up or down swings it round the craft.
/// It stands further back where the picture's foot is less steeply below, so that the craft fits.
pub fn eye(craft: &Craft, terrain: &Terrain, foot_slope: f64) -> Camera {
    let radius = rotor_radius(terrain);
    let yaw_degrees = craft.yaw_degrees - craft.turn_degrees_per_second * TURN_LAG_SECONDS;
    let haste = (craft.velocity.length() / (CRUISE_SPEED * pace(terrain))).min(BOOST);
    let zoom = (USUAL_FOOT_SLOPE / foot_slope).clamp(1.0, MOST_ZOOM);
    let behind = zoom * radius * (BEHIND_RADII + FALLING_BACK_RADII * haste);
    let above = radius * (ABOVE_RADII + RISING_RADII * haste.min(1.0));
    let (sine, cosine) = libm::sincos(craft.look_degrees.to_radians());
    let back_units = behind * cosine + above * sine;
    let up_units = above * cosine - behind * sine;

    // Each of these takes a fraction of the way from the craft to where the eye would like to be.
    let over =
        |fraction: f64| craft.position.truncate() - heading(yaw_degrees) * back_units * fraction;
    let lift = |fraction: f64| {
        // A craft that has landed is itself nearer to the ground than the eye may be.
        let clearance = LEAST_CLEARANCE_RADII * radius * (2.0 * fraction).min(1.0);
        let floor = ground_under(terrain, over(fraction)) + clearance;
        floor - (craft.position.z + up_units * fraction)
    };
    let most_lift = MOST_LIFT_RADII * radius * zoom;
    let fraction = fraction_until_positive(|fraction| lift(fraction) - most_lift * fraction);
    let lift = lift(fraction).max(0.0);
    let DVec3 { x, y, z } = over(fraction).extend(craft.position.z + up_units * fraction + lift);
    // Lifted by the ground, it tilts to keep the craft in its place in the frame.
    let lifted_units = up_units + (lift / fraction.max(1e-9)).min(most_lift);
    let tilt = libm::atan2(lifted_units, back_units) - libm::atan2(up_units, back_units);
    Camera {
        x,
        y,
        z,
        yaw_degrees,
        pitch_degrees: (craft.look_degrees - tilt.to_degrees()).clamp(-90.0, 90.0),
        roll_degrees: craft.roll_degrees * ROLL_FRACTION,
    }
}

/// Where between 0 and 1 `excess` first rises through zero, or else 1.
fn fraction_until_positive(excess: impl Fn(f64) -> f64) -> f64 {
    let step = 1.0 / f64::from(BOOM_SOUNDINGS);
    let mut before = excess(0.0);
    for fraction in (1..=BOOM_SOUNDINGS).map(|index| f64::from(index) * step) {
        let here = excess(fraction);
        if here > 0.0 {
            return fraction - step * here / (here - before.min(0.0));
        }
        before = here;
    }
    1.0
}
