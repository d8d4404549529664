//! Movement that is seen but not flown: the sway of a hover, and the jolt of a blow.

use glam::dvec3;
use voxelspace::Camera;

use super::{smoothstep, wave};
use crate::game::{
    Event, Projectile, Struck,
    craft::{Craft, Footing},
    helicopter::CRUISE_SPEED,
};

const SWAY_PACES: f64 = 0.07;
const SWAY_DEGREES: f64 = 2.2;
const SWAY_LAG_SECONDS: f64 = 0.8;
/// The fraction of the sway that is felt from inside.
const COCKPIT_FRACTION: f64 = 0.25;
/// A jolt falls to 37% in this time.
const JOLT_SECONDS: f64 = 0.16;
/// A blast is felt within this many paces.
const FELT_RANGE: f64 = 50.0;

#[derive(Default)]
pub struct Motion {
    /// From 0 to 1.
    sway: f64,
    jolt_degrees: f64,
    seconds: f64,
}

impl Motion {
    /// `craft` is `None` when no helicopter is flown.
    pub fn advance(&mut self, seconds: f64, craft: Option<&Craft>, events: &[Event], pace: f64) {
        let Some(craft) = craft else { return *self = Self::default() };
        self.seconds += seconds;
        let is_aloft = craft.footing == Footing::Airborne;
        let sway =
            f64::from(is_aloft) * smoothstep(CRUISE_SPEED * pace, 0.0, craft.velocity.length());
        self.sway += (sway - self.sway) * seconds / SWAY_LAG_SECONDS;
        if craft.footing != Footing::Airborne {
            self.sway *= libm::exp(-seconds / JOLT_SECONDS);
        }
        let jolt_degrees = |event: &Event| match *event {
            Event::Impact { on: Struck::Player, projectile: Projectile::Bullet, .. } => 1.2,
            Event::Impact { on: Struck::Player, .. } => 3.0,
            Event::Impact { projectile: Projectile::Bullet, .. } => 0.0,
            Event::Impact { at, .. } | Event::Destroyed { at, .. } | Event::Crash(at) => {
                2.0 * smoothstep(FELT_RANGE * pace, 0.0, at.distance(craft.position))
            }
            Event::Touch => 0.5,
            Event::Fire { is_players: true, .. } => 0.2,
            _ => 0.0,
        };
        let left = self.jolt_degrees * libm::exp(-seconds / JOLT_SECONDS);
        let left = if left < 0.01 { 0.0 } else { left };
        self.jolt_degrees = events.iter().map(jolt_degrees).fold(left, f64::max);
    }

    /// As it is seen from outside.
    pub fn swayed(&self, craft: &Craft, pace: f64) -> Craft {
        self.swayed_by(self.sway, craft, pace)
    }

    /// The view from inside. A pose that was asked for stays exact until the pilot moves.
    pub fn cockpit(&self, craft: &Craft, pace: f64) -> Camera {
        self.swayed_by(self.sway * COCKPIT_FRACTION * (1.0 - craft.parked_fraction), craft, pace)
            .camera()
    }

    pub fn end_jolt(&mut self) {
        self.jolt_degrees = 0.0;
    }

    pub fn jolted(&self, mut eye: Camera) -> Camera {
        let shake = |period_seconds| self.jolt_degrees * wave(self.seconds, period_seconds);
        eye.yaw_degrees += 0.4 * shake(0.17);
        eye.pitch_degrees = (eye.pitch_degrees + 0.6 * shake(0.11)).clamp(-90.0, 90.0);
        eye.roll_degrees += shake(0.14);
        eye
    }

    fn swayed_by(&self, fraction: f64, craft: &Craft, pace: f64) -> Craft {
        let swing = |period_seconds| fraction * wave(self.seconds, period_seconds);
        Craft {
            position: craft.position
                + dvec3(swing(5.3), swing(6.7), swing(3.1)) * SWAY_PACES * pace,
            roll_degrees: craft.roll_degrees + SWAY_DEGREES * (0.7 * swing(4.3) + 0.3 * swing(1.9)),
            dip_degrees: craft.dip_degrees + SWAY_DEGREES * 0.4 * swing(3.7),
            yaw_degrees: craft.yaw_degrees + SWAY_DEGREES * swing(7.9),
            ..*craft
        }
    }
}
