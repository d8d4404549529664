//! How the camera answers its controls, one tick at a time.
//!
//! Lengths and speeds are for a 1024² map, and grow with the map.

use glam::{DVec2, DVec3};
use voxelspace::{Camera, Terrain};

use crate::compass::heading;

pub const TICK_SECONDS: f64 = 1.0 / 120.0;
pub const FORWARD_UNITS_PER_SECOND: f64 = 120.0;
pub const CLIMB_UNITS_PER_SECOND: f64 = 90.0;
const SIDEWAYS_UNITS_PER_SECOND: f64 = 80.0;
const TURN_DEGREES_PER_SECOND: f64 = 103.0;
const LOOK_DEGREES_PER_SECOND: f64 = 60.0;
const BOOST: f64 = 2.5;

/// The eye never comes nearer to the ground than this.
pub const HARD_FLOOR_UNITS: f64 = 2.0;
/// Under this height a cushion of air lifts the helicopter, more strongly the lower it is.
const SOFT_FLOOR_UNITS: f64 = 7.0;
const CUSHION_PER_SECOND: f64 = 5.0;
/// The helicopter sounds the ground along its way, this many times and this far apart.
const SOUNDINGS: u32 = 12;
const SOUNDING_SECONDS: f64 = 0.08;
/// Having to climb this fast halves its speed.
const HALVING_CLIMB_UNITS_PER_SECOND: f64 = 50.0;

/// The ceiling's height over the highest ground. From higher up, the view would end short of the horizon.
const CEILING_UNITS: f64 = 1200.0;
/// The view's distance has a limit, so on large maps the ceiling stops growing.
const HIGHEST_CEILING_UNITS: f64 = 2000.0;
/// A climb slows so that the ceiling stays this far off. Any less, and the helicopter would overshoot.
const CEILING_AHEAD_SECONDS: f64 = 4.0 * CLIMB_LAG_SECONDS;

/// The time that the helicopter takes to cover 63% of a change.
const SPEED_LAG_SECONDS: f64 = 0.45;
const CLIMB_LAG_SECONDS: f64 = 0.25;
const TURN_LAG_SECONDS: f64 = 0.16;
const TILT_LAG_SECONDS: f64 = 0.3;
/// Its tilts at full speed: nose down, into a full turn, and into a full sideslip.
const DIP_DEGREES: f64 = 7.0;
const BANK_DEGREES: f64 = 26.0;
const SLIP_DEGREES: f64 = 10.0;

/// What the pilot asks for. Each axis is from −1 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    pub forward: f64,
    pub rightward: f64,
    pub climb: f64,
    pub turn_right: f64,
    pub look_up: f64,
    /// Only the free camera rolls by hand.
    pub roll_right: f64,
    pub boost: bool,
    pub sun_right: f64,
    pub sun_up: f64,
}

impl Controls {
    /// Whether they move the craft, and do not only look around.
    pub fn steers(&self) -> bool {
        [self.forward, self.rightward, self.climb, self.turn_right] != [0.0; 4]
    }

    pub fn moves_sun(&self) -> bool {
        [self.sun_right, self.sun_up] != [0.0; 2]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handling {
    /// With inertia, banking and a soft floor.
    Helicopter,
    /// Starts and stops at once.
    Free,
}

#[derive(Clone, Copy, Debug)]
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
    pub parked_share: f64,
}

/// The height that the eye must keep above, with either filter.
pub fn ground_under(terrain: &Terrain, at: DVec2) -> f64 {
    terrain.height_at(at.x, at.y).max(terrain.height_at(at.x.floor() + 0.5, at.y.floor() + 0.5))
}

/// The height that no climb goes past.
pub fn ceiling(terrain: &Terrain) -> f64 {
    terrain.height_range()[1] + (CEILING_UNITS * terrain.scale()).min(HIGHEST_CEILING_UNITS)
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
            parked_share: 0.0,
        }
    }

    /// A share of the way to a later state.
    pub fn towards(&self, later: &Self, share: f64) -> Self {
        let between = |of: fn(&Self) -> f64| of(self) + (of(later) - of(self)) * share;
        Self {
            position: self.position + (later.position - self.position) * share,
            velocity: self.velocity.lerp(later.velocity, share),
            yaw_degrees: between(|craft| craft.yaw_degrees),
            turn_degrees_per_second: between(|craft| craft.turn_degrees_per_second),
            look_degrees: between(|craft| craft.look_degrees),
            dip_degrees: between(|craft| craft.dip_degrees),
            roll_degrees: between(|craft| craft.roll_degrees),
            parked_share: between(|craft| craft.parked_share),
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

    pub fn tick(&mut self, controls: &Controls, handling: Handling, terrain: &Terrain) {
        let scale = terrain.scale();
        let pace = scale * if controls.boost { BOOST } else { 1.0 };
        let ahead = heading(self.yaw_degrees);
        let level = ahead * controls.forward * FORWARD_UNITS_PER_SECOND
            + ahead.perp() * controls.rightward * SIDEWAYS_UNITS_PER_SECOND;
        let mut velocity = level.extend(controls.climb * CLIMB_UNITS_PER_SECOND) * pace;
        let headroom = (ceiling(terrain) - self.position.z).max(0.0);
        velocity.z = velocity.z.min(headroom / CEILING_AHEAD_SECONDS);
        let turn = controls.turn_right * TURN_DEGREES_PER_SECOND;
        if controls.steers() || self.parked_share < 1.0 {
            ease(&mut self.parked_share, 0.0, TILT_LAG_SECONDS);
        }
        match handling {
            Handling::Helicopter => self.fly(velocity, turn, pace, terrain),
            Handling::Free => {
                self.velocity = velocity;
                self.turn_degrees_per_second = turn;
                self.roll_degrees += controls.roll_right * LOOK_DEGREES_PER_SECOND * TICK_SECONDS;
                ease(&mut self.dip_degrees, 0.0, TILT_LAG_SECONDS);
            }
        }
        self.look(
            self.turn_degrees_per_second * TICK_SECONDS,
            controls.look_up * LOOK_DEGREES_PER_SECOND * TICK_SECONDS,
        );
        self.position += self.velocity * TICK_SECONDS;
        self.leave_ground(terrain);
    }

    pub fn look(&mut self, right_degrees: f64, up_degrees: f64) {
        self.yaw_degrees += right_degrees;
        self.look_degrees = (self.look_degrees + up_degrees).clamp(-90.0, 90.0);
    }

    pub fn leave_ground(&mut self, terrain: &Terrain) {
        let floor =
            ground_under(terrain, self.position.truncate()) + HARD_FLOOR_UNITS * terrain.scale();
        if self.position.z < floor {
            self.position.z = floor;
            self.velocity.z = self.velocity.z.max(0.0);
        }
    }

    /// The least rate of climb that keeps the cushion under it for the next second, round its turn.
    fn needed_climb_units_per_second(&self, terrain: &Terrain) -> f64 {
        let lowest = self.position.z - SOFT_FLOOR_UNITS * terrain.scale();
        let mut at = self.position.truncate();
        let mut step = self.velocity.truncate() * SOUNDING_SECONDS;
        // The way bends by less than the nose does, since the craft drifts.
        let bend = heading(90.0 + 0.7 * self.turn_degrees_per_second * SOUNDING_SECONDS);
        // Also caps the sink rate well above the floor, so that the helicopter settles onto it.
        let mut needed = (ground_under(terrain, at) - lowest) * CUSHION_PER_SECOND;
        for count in 1..=SOUNDINGS {
            at += step;
            step = bend.rotate(step);
            let rise = ground_under(terrain, at) - lowest;
            let urgency = (1.0 / (f64::from(count) * SOUNDING_SECONDS)).min(CUSHION_PER_SECOND);
            needed = needed.max(rise * if rise > 0.0 { urgency } else { CUSHION_PER_SECOND });
        }
        needed
    }

    /// Eases the helicopter towards a velocity and a rate of turn. `pace` multiplies its speeds.
    fn fly(&mut self, mut velocity: DVec3, turn: f64, pace: f64, terrain: &Terrain) {
        let scale = terrain.scale();
        let needed = self.needed_climb_units_per_second(terrain);
        let fastest = velocity.length().max(self.velocity.length());
        // The power that a slope takes is missing from the speed.
        let burden =
            (needed - velocity.z.max(0.0)).max(0.0) / (HALVING_CLIMB_UNITS_PER_SECOND * pace);
        velocity = (velocity.truncate() / (1.0 + burden * burden))
            .extend(velocity.z.max(needed.min(CLIMB_UNITS_PER_SECOND * pace)));
        ease(&mut self.velocity.x, velocity.x, SPEED_LAG_SECONDS);
        ease(&mut self.velocity.y, velocity.y, SPEED_LAG_SECONDS);
        let braking = velocity.z > 0.0 && self.velocity.z < 0.0;
        ease(&mut self.velocity.z, velocity.z, CLIMB_LAG_SECONDS / if braking { 4.0 } else { 1.0 });
        if burden > 0.0 {
            // The climb sets in sooner than the speed falls off, and must not add to it meanwhile.
            let spare = (fastest * fastest - self.velocity.z * self.velocity.z).max(0.0).sqrt();
            self.velocity =
                self.velocity.truncate().clamp_length_max(spare).extend(self.velocity.z);
        }
        ease(&mut self.turn_degrees_per_second, turn, TURN_LAG_SECONDS);

        let ahead = heading(self.yaw_degrees);
        let speed = (self.velocity.truncate().dot(ahead) / (FORWARD_UNITS_PER_SECOND * scale))
            .clamp(-1.0, 1.5);
        let slip = (velocity.truncate().dot(ahead.perp()) / (SIDEWAYS_UNITS_PER_SECOND * scale))
            .clamp(-1.0, 1.0);
        let bank =
            self.turn_degrees_per_second / TURN_DEGREES_PER_SECOND * (0.25 + 0.75 * speed.max(0.0));
        ease(&mut self.dip_degrees, speed * DIP_DEGREES, TILT_LAG_SECONDS);
        ease(&mut self.roll_degrees, bank * BANK_DEGREES + slip * SLIP_DEGREES, TILT_LAG_SECONDS);
    }
}

/// One tick's share of the way to `target`. It arrives in the end, so that a hover is truly level.
fn ease(value: &mut f64, target: f64, lag_seconds: f64) {
    let gap = target - *value;
    *value = if gap.abs() < 1e-3 { target } else { *value + gap * (TICK_SECONDS / lag_seconds) };
}
