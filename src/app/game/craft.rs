//! The craft's state, and the free camera that moves it with no physics.

use glam::DVec3;
use voxelspace::{Camera, Terrain};

use super::{
    Controls,
    floor::{ceiling, ground_under},
};
use crate::compass::heading;

pub const TICKS_PER_SECOND: u32 = 120;
pub const TICK_SECONDS: f64 = 1.0 / TICKS_PER_SECOND as f64;
/// A climb slows so that the ceiling stays this far off. Any less, and the helicopter would overshoot.
pub const CEILING_AHEAD_SECONDS: f64 = 1.0;
pub const LOOK_DEGREES_PER_SECOND: f64 = 60.0;

/// The free camera's, on a 1024² map: forwards, sideways and upwards.
const FREE_UNITS_PER_SECOND: DVec3 = DVec3::new(120.0, 80.0, 90.0);
const FREE_TURN_DEGREES_PER_SECOND: f64 = 103.0;
const FREE_BOOST: f64 = 2.5;
/// The free camera never comes nearer to the ground of a 1024² map than this.
pub const FREE_FLOOR_UNITS: f64 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Footing {
    Airborne,
    Landed,
    Wrecked,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Craft {
    pub position: DVec3,
    pub velocity: DVec3,
    pub yaw_degrees: f64,
    pub turn_degrees_per_second: f64,
    /// The pitch that the pilot chose, to which the dip is added.
    pub look_degrees: f64,
    pub dip_degrees: f64,
    pub roll_degrees: f64,
    /// 1 while it waits for its first flight, and then falling to 0.
    pub parked_fraction: f64,
    pub footing: Footing,
    /// The height over the ground that the pilot chose, in world units.
    pub clearance: f64,
    /// How hard the rotor works: 0 on the ground, about 0.4 in a hover, and 1 at most.
    pub load: f64,
    /// Forwards, rightwards and the turn, as far as held keys have pushed them.
    pub stick: DVec3,
    /// From 1 down to 0.
    pub armour: f64,
    /// In combat, a brush with the ground costs armour, and only a hard crash wrecks it.
    pub is_armoured: bool,
    /// Until the next brush counts as another.
    pub scrape_seconds: f64,
    pub is_lamp_on: bool,
}

impl Craft {
    /// At rest in a pose.
    pub fn new(camera: &Camera) -> Self {
        Self {
            position: DVec3::new(camera.x, camera.y, camera.z),
            velocity: DVec3::ZERO,
            yaw_degrees: camera.yaw_degrees,
            turn_degrees_per_second: 0.0,
            look_degrees: camera.pitch_degrees.clamp(-90.0, 90.0),
            dip_degrees: 0.0,
            roll_degrees: camera.roll_degrees,
            parked_fraction: 0.0,
            footing: Footing::Airborne,
            clearance: 0.0,
            load: 0.4,
            stick: DVec3::ZERO,
            armour: 1.0,
            is_armoured: false,
            scrape_seconds: 0.0,
            is_lamp_on: false,
        }
    }

    /// A fraction of the way to a later state.
    pub fn towards(&self, later: &Self, fraction: f64) -> Self {
        let between = |of: fn(&Self) -> f64| of(self) + (of(later) - of(self)) * fraction;
        Self {
            position: self.position + (later.position - self.position) * fraction,
            velocity: self.velocity.lerp(later.velocity, fraction),
            yaw_degrees: between(|craft| craft.yaw_degrees),
            turn_degrees_per_second: between(|craft| craft.turn_degrees_per_second),
            look_degrees: between(|craft| craft.look_degrees),
            dip_degrees: between(|craft| craft.dip_degrees),
            roll_degrees: between(|craft| craft.roll_degrees),
            parked_fraction: between(|craft| craft.parked_fraction),
            ..*later
        }
    }

    pub fn camera(&self) -> Camera {
        let DVec3 { x, y, z } = self.position;
        let pitch_degrees = (self.look_degrees - self.dip_degrees).clamp(-90.0, 90.0);
        Camera {
            x,
            y,
            z,
            yaw_degrees: self.yaw_degrees,
            pitch_degrees,
            roll_degrees: self.roll_degrees,
        }
    }

    pub fn look(&mut self, right_degrees: f64, up_degrees: f64) {
        self.yaw_degrees += right_degrees;
        self.look_degrees = (self.look_degrees + up_degrees).clamp(-90.0, 90.0);
    }

    /// One tick as the free camera.
    pub fn glide(&mut self, controls: &Controls, terrain: &Terrain) {
        let boost = if controls.boost { FREE_BOOST } else { 1.0 };
        let wish = DVec3::new(controls.forward, controls.rightward, controls.climb)
            * (FREE_UNITS_PER_SECOND * terrain.scale() * boost);
        let headroom = (ceiling(terrain) - self.position.z).max(0.0);
        let level = heading(self.yaw_degrees).rotate(wish.truncate());
        self.velocity = level.extend(wish.z.min(headroom / CEILING_AHEAD_SECONDS));
        self.turn_degrees_per_second = controls.turn_right * FREE_TURN_DEGREES_PER_SECOND;
        self.roll_degrees += controls.roll_right * LOOK_DEGREES_PER_SECOND * TICK_SECONDS;
        self.advance(controls);
        let floor =
            ground_under(terrain, self.position.truncate()) + FREE_FLOOR_UNITS * terrain.scale();
        self.position.z = self.position.z.max(floor);
    }

    /// Moves and turns it for one tick.
    pub fn advance(&mut self, controls: &Controls) {
        let up_degrees = controls.look_up * LOOK_DEGREES_PER_SECOND * TICK_SECONDS;
        self.look(self.turn_degrees_per_second * TICK_SECONDS, up_degrees);
        self.position += self.velocity * TICK_SECONDS;
    }
}
