//! Swings the chase over the craft, which would otherwise hide a fight below it, or its own shadow.

use glam::{DVec2, DVec3};

use super::scene::along;
use crate::{
    compass::short_way,
    game::{Craft, Entity, Event, Floor, Footing, Projectile, Simulation, Status, Verb},
};

/// What is watched is kept this far below the picture's middle, which is just over the rotor.
const BELOW_DEGREES: f64 = 3.0;
/// From above, the rotor fills more of the picture, so it swings this much further.
const OVERSWING: f64 = 1.18;
/// The most that it swings for what the pilot aims at, and for a gun, which must not take the horizon.
const AIMING_DEGREES: f64 = 70.0;
const WARY_DEGREES: f64 = 20.0;
/// It swings so far for a hover within so many paces of the ground.
const LANDING_DEGREES: f64 = 20.0;
const LANDING_HEIGHT: f64 = 6.5;
/// A gun that has the craft in its sights is watched within this turn of the nose.
const WATCHED_DEGREES: f64 = 40.0;
/// So is what it must land by, from within so many paces.
const APPROACH_RANGE: f64 = 60.0;
/// It lingers, so that the blast is seen.
const LINGER_SECONDS: f64 = 1.3;
const LAG_SECONDS: f64 = 0.22;
/// From the seat, the pilot sees this far down as it is.
const SEAT_DEGREES: f64 = 14.0;

#[derive(Default)]
pub struct LookDown {
    wanted_degrees: f64,
    linger_seconds: f64,
    /// It is eased twice, so that it starts as gently as it stops.
    down_degrees: [f64; 2],
}

impl LookDown {
    pub fn advance(
        &mut self,
        seconds: f64,
        events: &[Event],
        simulation: &Simulation,
        floor: Floor,
    ) {
        let craft = &simulation.craft;
        self.linger_seconds -= seconds;
        if let Some((way, most_degrees)) = watched(simulation, events, floor) {
            let below_degrees = craft.look_degrees.min(0.0) - along(way)[1];
            self.wanted_degrees =
                (OVERSWING * below_degrees - BELOW_DEGREES).clamp(0.0, most_degrees);
            self.linger_seconds = LINGER_SECONDS;
        }
        let is_hovering =
            craft.footing == Footing::Airborne && craft.stick.truncate() == DVec2::ZERO;
        let is_low = craft.height(floor) < LANDING_HEIGHT * floor.pace;
        // A pilot who waits behind a ridge wants to see over it.
        let is_in_cover =
            simulation.status().is_some_and(|it| it.sortie.mission.combat.is_some() && !lands(&it));
        let mut wanted = match self.linger_seconds {
            0.0.. => self.wanted_degrees,
            _ if is_hovering && is_low && !is_in_cover => {
                LANDING_DEGREES * (1.0 - craft.parked_fraction)
            }
            _ => 0.0,
        };
        for degrees in &mut self.down_degrees {
            *degrees += (wanted - *degrees) * seconds / LAG_SECONDS;
            wanted = *degrees;
        }
    }

    /// As if its pilot looked there.
    pub fn lowered(&self, craft: &Craft) -> Craft {
        Craft { look_degrees: (craft.look_degrees - self.down_degrees[1]).max(-90.0), ..*craft }
    }

    /// As [`lowered`](Self::lowered), but only as far as the seat needs.
    pub fn lowered_in_seat(&self, craft: &Craft) -> Craft {
        let look_degrees = self.lowered(craft).look_degrees + SEAT_DEGREES;
        Craft { look_degrees: look_degrees.min(craft.look_degrees), ..*craft }
    }
}

fn lands(status: &Status) -> bool {
    status.needs_pad() || matches!(status.objective.verb, Verb::Land | Verb::Carry)
}

/// The way to the locked target, along a rocket that has just left, to the place to land, or to a gun
/// ahead that threatens; and the most degrees to swing for it.
fn watched(simulation: &Simulation, events: &[Event], floor: Floor) -> Option<(DVec3, f64)> {
    let (craft, field) = (&simulation.craft, &simulation.field);
    let way_to = |entity: &Entity| entity.position - craft.position;
    let is_ahead =
        |way: &DVec3| short_way(along(*way)[0] - craft.yaw_degrees).abs() < WATCHED_DEGREES;
    let launched = events.iter().find_map(|event| match *event {
        Event::Fire { projectile: Projectile::Rocket, velocity, .. } => Some(velocity),
        _ => None,
    });
    let is_near = |way: &DVec3| {
        way.truncate().length() < APPROACH_RANGE * floor.pace && craft.footing == Footing::Airborne
    };
    let landing =
        simulation.status().filter(lands).and_then(|status| status.goal).map(way_to).filter(
            |way| is_near(way) && (is_ahead(way) || way.truncate().length() < -0.5 * way.z),
        );
    let aimed = simulation.armament.lock().map(|id| way_to(&field[id])).or(launched).or(landing);
    let feared = || field.standing().filter(|it| it.sees_craft).map(way_to).find(is_ahead);
    aimed.map(|way| (way, AIMING_DEGREES)).or_else(|| Some((feared()?, WARY_DEGREES)))
}
