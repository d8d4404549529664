//! Controls that follow valleys, head for a gate, or fly a sortie. Lengths are in paces.

use glam::{DVec2, DVec3};

use super::{
    Controls,
    craft::{Craft, Footing},
    floor::Floor,
    helicopter::USUAL_CLEARANCE,
    rockets::{LOCK_RANGE, Rockets},
    sites::{Kind, Site},
    sortie::Sortie,
};
use crate::compass::{bearing_degrees, heading, short_way};

const CRUISE_CLEARANCE: f64 = 16.0;
/// Soundings along each line that it looks down, and their spacing.
const SOUNDINGS: u32 = 12;
const SOUNDING_SPACING: f64 = 12.0;
/// It slows down this far from the end of its route.
const BRAKING_RANGE: f64 = 34.0;
/// It closes on a site that it is firing at until it is this near.
const FIRING_RANGE: f64 = 90.0;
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

/// Flies a sortie as a careful pilot would: low, along the valleys, and guns first.
pub fn raid(craft: &Craft, floor: Floor, sortie: &Sortie, rockets: &Rockets) -> Controls {
    let over = craft.position.truncate();
    let clearance = USUAL_CLEARANCE * floor.pace;
    let range = |site: &Site| site.foot.distance(craft.position) / floor.pace;
    let urgency = |site: &Site| range(site) + if site.kind == Kind::Gun { 0.0 } else { LOCK_RANGE };
    let in_reach = sortie.standing().filter(|site| site.is_in_sight && range(site) < LOCK_RANGE);
    if let Some(site) = in_reach.min_by(|a, b| urgency(a).total_cmp(&urgency(b))) {
        let turn_degrees = turn_to(craft, site.foot.truncate() - over);
        let throttle = f64::from(range(site) > FIRING_RANGE && turn_degrees.abs() < 30.0);
        let controls = steer(craft, turn_degrees, clearance, throttle);
        return Controls { fire: rockets.lock.is_some(), ..controls };
    }
    if sortie.is_homeward() && (floor.pad_within(1.5, over).is_some() || sortie.outcome.is_some()) {
        let climb = if craft.footing == Footing::Landed { 0.0 } else { -1.0 };
        return Controls { climb, ..Controls::default() };
    }
    let next = sortie.waypoint(craft.position, floor.pace);
    head_for(craft, next, clearance, (next.distance(over) / (BRAKING_RANGE * floor.pace)).min(1.0))
}

fn turn_to(craft: &Craft, way: DVec2) -> f64 {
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
