//! Swings the chase over the craft, which would otherwise hide a fight below it, or its own shadow.

use glam::{DVec2, DVec3};

use super::scene::along;
use crate::{
    compass::short_way,
    game::{
        Event, Pilot,
        craft::{Craft, Footing},
        floor::Floor,
        sites::{Kind, Site},
    },
};

/// What is watched is kept this far below the picture's middle, which is just over the rotor.
const BELOW_DEGREES: f64 = 3.0;
/// The most that it swings for what the pilot aims at, and for a gun, which must not take the horizon.
const AIMING_DEGREES: f64 = 48.0;
const WARY_DEGREES: f64 = 20.0;
/// It swings so far for a hover within so many paces of the ground.
const LANDING_DEGREES: f64 = 20.0;
const LANDING_HEIGHT: f64 = 6.5;
/// A gun that has the craft in its sights is watched within this turn of the nose.
const WATCHED_DEGREES: f64 = 40.0;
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
    pub fn advance(&mut self, seconds: f64, events: &[Event], pilot: &Pilot, floor: Floor) {
        let craft = &pilot.craft(floor.terrain);
        self.linger_seconds -= seconds;
        if let Some((way, most_degrees)) = watched(pilot, craft, events) {
            let below_degrees = craft.look_degrees.min(0.0) - along(way)[1];
            self.wanted_degrees = (below_degrees - BELOW_DEGREES).clamp(0.0, most_degrees);
            self.linger_seconds = LINGER_SECONDS;
        }
        let is_hovering =
            craft.footing == Footing::Airborne && craft.stick.truncate() == DVec2::ZERO;
        let is_low = craft.height(floor) < LANDING_HEIGHT * floor.pace;
        let mut wanted = match self.linger_seconds {
            0.0.. => self.wanted_degrees,
            _ if is_hovering && is_low => LANDING_DEGREES * (1.0 - craft.parked_fraction),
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

/// The way to the locked site, along a rocket that has just left, or to a gun ahead that threatens;
/// and the most degrees to swing for it.
fn watched(pilot: &Pilot, craft: &Craft, events: &[Event]) -> Option<(DVec3, f64)> {
    let sites = pilot.sites();
    let way_to = |site: &Site| site.foot - craft.position;
    let locked = pilot.rockets.lock.and_then(|index| sites.get(index)).map(way_to);
    let launched = pilot.rockets.flying.last().filter(|_| events.contains(&Event::Launch));
    let aimed = locked.or(launched.map(|rocket| rocket.velocity));
    let guns = sites.iter().filter(|site| site.is_threat && site.kind == Kind::Gun);
    let is_ahead =
        |way: &DVec3| short_way(along(*way)[0] - craft.yaw_degrees).abs() < WATCHED_DEGREES;
    let feared = || guns.map(way_to).find(is_ahead).map(|way| (way, WARY_DEGREES));
    aimed.map(|way| (way, AIMING_DEGREES)).or_else(feared)
}
