//! Controls that follow valleys, or head for a point, and keep clear of the ground.
//!
//! Lengths are for a 1024² map, and grow with the map.

use glam::{DVec2, DVec3};
use voxelspace::Terrain;

use super::craft::{CLIMB_UNITS_PER_SECOND, Controls, Craft, FORWARD_UNITS_PER_SECOND};
use crate::compass::{bearing_degrees, heading, short_way};

const CRUISE_THROTTLE: f64 = 0.55;
const CRUISE_CLEARANCE_UNITS: f64 = 20.0;
const RACE_CLEARANCE_UNITS: f64 = 8.0;
/// Soundings along each line that it looks down, and their spacing for steering and for climbing.
const SOUNDINGS: u32 = 12;
const STEERING_SPACING_UNITS: f64 = 16.0;
const CLIMBING_SPACING_UNITS: f64 = 7.0;
/// It turns by a right angle for ground that is lower by this much.
const TURN_COST_UNITS: f64 = 14.0;
/// A whim to the left or right comes round this often, and gets it out of a closed basin.
const WHIM_SECONDS: f64 = 37.0;

/// Follows the valleys. `seconds` is any steady clock.
pub fn cruise(craft: &Craft, terrain: &Terrain, seconds: f64) -> Controls {
    let scale = terrain.scale();
    let over = craft.position.truncate();
    let whim_degrees = 18.0 * heading(360.0 * seconds / WHIM_SECONDS).x;
    let cost = |turn_degrees: f64| {
        let step = heading(craft.yaw_degrees + turn_degrees) * STEERING_SPACING_UNITS * scale;
        let heights = (1..=SOUNDINGS)
            .map(|count| over + step * f64::from(count))
            .map(|at| terrain.height_at(at.x, at.y));
        // Leaning to the turn already begun breaks the tie before a wall.
        let wish = whim_degrees + 0.5 * craft.turn_degrees_per_second;
        heights.sum::<f64>() / f64::from(SOUNDINGS) / scale
            + TURN_COST_UNITS * (turn_degrees - wish).abs() / 90.0
    };
    let options: [_; 13] =
        std::array::from_fn(|index| index as f64 * 12.0 - 72.0).map(|turn| (turn, cost(turn)));
    let least = options.iter().map(|option| option.1).fold(f64::INFINITY, f64::min);
    // A mean that favours the cheap turns changes smoothly, where the cheapest alone would jump.
    let weighted =
        options.map(|(turn, cost)| DVec2::new(turn, 1.0) * libm::exp((least - cost) / 2.0));
    let sum: DVec2 = weighted.into_iter().sum();

    let safe_z = safe_height(craft, terrain, CRUISE_CLEARANCE_UNITS);
    // It climbs briskly and sinks gently.
    let target_z = safe_z.max(craft.position.z + 0.3 * (safe_z - craft.position.z));
    steer(craft, terrain, 0.35 * sum.x / sum.y, target_z, CRUISE_THROTTLE)
}

/// Heads straight for a point.
pub fn race(craft: &Craft, terrain: &Terrain, target: DVec3) -> Controls {
    let scale = terrain.scale();
    let way = target - craft.position;
    // Aiming against its own drift stops it from circling the point.
    let aim = way.truncate() - craft.velocity.truncate().reject_from(way.truncate() + 1e-9) * 0.6;
    let turn_degrees = short_way(bearing_degrees(aim) - craft.yaw_degrees);
    let steepness = way.z.abs() / way.truncate().length().max(scale);
    let throttle =
        (1.0 - turn_degrees.abs() / 70.0).clamp(0.1, 1.0) * (1.0 - 2.0 * steepness).max(0.15);
    let over = craft.position.truncate();
    let lowest = terrain.height_at(over.x, over.y) + RACE_CLEARANCE_UNITS * scale;
    steer(craft, terrain, turn_degrees, target.z.max(lowest), throttle)
}

/// A height from which it can climb over all that lies along its nose and along its drift.
fn safe_height(craft: &Craft, terrain: &Terrain, clearance_units: f64) -> f64 {
    let scale = terrain.scale();
    let nose = heading(craft.yaw_degrees);
    let mut highest = f64::NEG_INFINITY;
    for direction in [nose, craft.velocity.truncate().normalize_or(nose)] {
        for distance in
            (0..=SOUNDINGS).map(|count| f64::from(count) * CLIMBING_SPACING_UNITS * scale)
        {
            let at = craft.position.truncate() + direction * distance;
            highest = highest.max(terrain.height_around(at.x, at.y, 3.0 * scale) - 0.15 * distance);
        }
    }
    highest + clearance_units * scale
}

fn steer(
    craft: &Craft,
    terrain: &Terrain,
    turn_degrees: f64,
    target_z: f64,
    throttle: f64,
) -> Controls {
    let scale = terrain.scale();
    let rise_units = (target_z - craft.position.z) / scale;
    // It slows down while it has much to climb.
    let throttle =
        throttle * (1.0 - (rise_units - 10.0) / (0.3 * FORWARD_UNITS_PER_SECOND)).clamp(0.0, 1.0);
    Controls {
        forward: throttle,
        climb: ((2.2 * rise_units - 0.3 * craft.velocity.z / scale) / CLIMB_UNITS_PER_SECOND)
            .clamp(-1.0, 1.0),
        turn_right: (turn_degrees / 35.0).clamp(-1.0, 1.0),
        ..Controls::default()
    }
}
