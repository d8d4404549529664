//! Controls that follow the valleys, head for a gate, or hover at a point. Lengths are in paces.

use glam::{DVec2, DVec3};

use super::{
    Controls, Craft, Floor,
    helicopter::{CRUISE_SPEED, SIDEWAYS_FRACTION},
};
use crate::compass::{bearing_degrees, heading, short_way};

const CRUISE_CLEARANCE: f64 = 16.0;
/// Soundings along each line that it looks down, and their spacing.
const SOUNDINGS: u32 = 12;
const SOUNDING_SPACING: f64 = 12.0;
/// It makes for a point at the speed that would get it there in this time.
const ARRIVING_SECONDS: f64 = 0.75;
/// It turns by a right angle for ground that is lower by this much.
const TURN_COST: f64 = 14.0;
/// It takes what lies beyond a map's border for a slope as steep as this.
const BORDER_SLOPE: f64 = 4.0;
/// A whim to the left or right comes round this often, and gets it out of a closed basin.
const WHIM_SECONDS: f64 = 37.0;

/// Follows the valleys. `seconds` is any steady clock.
pub fn cruise(craft: &Craft, floor: Floor, seconds: f64) -> Controls {
    let over = craft.position.truncate();
    let whim_degrees = 18.0 * heading(360.0 * seconds / WHIM_SECONDS).x;
    let cost = |turn_degrees: f64| {
        let step = heading(craft.yaw_degrees + turn_degrees) * SOUNDING_SPACING * floor.pace;
        let heights = (1..=SOUNDINGS)
            .map(|count| over + step * f64::from(count))
            .map(|at| floor.height(at) + BORDER_SLOPE * floor.beyond_border(at).length());
        // Leaning to the turn already begun breaks the tie before a wall.
        let wish = whim_degrees + 0.5 * craft.turn_degrees_per_second;
        heights.sum::<f64>() / f64::from(SOUNDINGS) / floor.pace
            + TURN_COST * (turn_degrees - wish).abs() / 90.0
    };
    let options: [_; 13] =
        std::array::from_fn(|index| index as f64 * 12.0 - 72.0).map(|turn| (turn, cost(turn)));
    let least = options.iter().map(|option| option.1).fold(f64::INFINITY, f64::min);
    // A mean that favours the cheap turns changes smoothly, where the cheapest alone would jump.
    let weighted =
        options.map(|(turn, cost)| DVec2::new(turn, 1.0) * libm::exp((least - cost) / 2.0));
    let sum: DVec2 = weighted.into_iter().sum();
    steer(craft, 0.35 * sum.x / sum.y, CRUISE_CLEARANCE * floor.pace, 1.0)
}

/// Heads straight for a point in the air.
pub fn race(craft: &Craft, floor: Floor, target: DVec3) -> Controls {
    let way = target - craft.position;
    let steepness = -way.z / way.truncate().length().max(floor.pace);
    let clearance = target.z - floor.height(target.truncate());
    // It slows down while it has much to sink.
    head_for(craft, target.truncate(), clearance, (1.5 - 2.0 * steepness).clamp(0.15, 1.0))
}

/// Flies or slides to a point and stops there, so many paces up. It faces its way, or another point.
pub fn hover_at(
    craft: &Craft,
    floor: Floor,
    at: DVec2,
    facing: Option<DVec3>,
    height: f64,
) -> Controls {
    let over = craft.position.truncate();
    let wish = ((at - over) / (ARRIVING_SECONDS * CRUISE_SPEED * floor.pace)).clamp_length_max(1.0);
    let wish = if wish.length() < 0.03 { DVec2::ZERO } else { wish };
    let face = facing.map_or(wish, |point| point.truncate() - over);
    let turn_degrees = if face == DVec2::ZERO { 0.0 } else { turn_to(craft, face) };
    let ahead = heading(craft.yaw_degrees);
    let stick = DVec2::new(wish.dot(ahead), wish.dot(ahead.perp()) / SIDEWAYS_FRACTION);
    let stick = stick / stick.abs().max_element().max(1.0);
    let shortfall = height - craft.clearance / floor.pace;
    Controls {
        forward: stick.x,
        rightward: stick.y,
        climb: if shortfall.abs() > 0.4 { shortfall.clamp(-1.0, 1.0) } else { 0.0 },
        turn_right: (turn_degrees / 20.0).clamp(-1.0, 1.0),
        ..Controls::default()
    }
}

pub fn turn_to(craft: &Craft, way: DVec2) -> f64 {
    short_way(bearing_degrees(way) - craft.yaw_degrees)
}

/// It slows down for a sharp turn.
fn head_for(craft: &Craft, target: DVec2, clearance: f64, throttle: f64) -> Controls {
    let way = target - craft.position.truncate();
    // Aiming against its own drift stops it from circling the point.
    let turn_degrees =
        turn_to(craft, way - craft.velocity.truncate().reject_from(way + 1e-9) * 0.5);
    steer(
        craft,
        turn_degrees,
        clearance,
        throttle * (1.3 - turn_degrees.abs() / 60.0).clamp(0.1, 1.0),
    )
}

/// `clearance` is in world units.
fn steer(craft: &Craft, turn_degrees: f64, clearance: f64, throttle: f64) -> Controls {
    let shortfall = 1.0 - craft.clearance / clearance.max(1e-6);
    Controls {
        forward: throttle,
        climb: if shortfall.abs() > 0.15 { shortfall.clamp(-0.7, 0.7) } else { 0.0 },
        turn_right: (turn_degrees / 25.0).clamp(-1.0, 1.0),
        ..Controls::default()
    }
}
