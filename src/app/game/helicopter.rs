//! How the helicopter answers its controls and the ground, one tick at a time.
//!
//! Lengths are in paces, and speeds in paces a second.

use glam::{DVec2, DVec3};
use voxelspace::Camera;

use super::{
    Controls,
    craft::{CEILING_AHEAD_SECONDS, Craft, Footing, TICK_SECONDS},
    floor::{Floor, ceiling},
};
use crate::compass::heading;

pub const CRUISE_SPEED: f64 = 40.0;
pub const BOOST: f64 = 3.0;
pub const SIDEWAYS_FRACTION: f64 = 0.6;
const TURN_DEGREES_PER_SECOND: f64 = 85.0;
/// A key starts the stick at this fraction of its travel, and takes this long over all of it.
const FIRST_STICK_FRACTION: f64 = 0.15;
const STICK_SECONDS: f64 = 0.4;

/// Near the ground. Each further [`BRISK_HEIGHT`] adds as much again, up to [`BOOST`] times.
const CLIMB_SPEED: f64 = 16.0;
const BRISK_HEIGHT: f64 = 60.0;
/// The most that it climbs and sinks to follow the ground, at cruising speed.
const FOLLOWING_SPEEDS: [f64; 2] = [32.0, 30.0];

/// From its middle to its skids.
pub const SKIDS: f64 = 0.42;
/// Its skids keep this far over any ground that it is not landing on.
const SKIMMING: f64 = 1.2;
/// What it takes off to, which is just over the trees.
pub const USUAL_CLEARANCE: f64 = 8.0;
/// The most room that it insists on when it looks for danger ahead.
const SAFE_CLEARANCE: f64 = 4.0;
const FASTEST_LANDING: f64 = 9.0;
const TOUCHDOWN_SPEED: f64 = 1.0;
/// Within this many of its radii, a sinking craft is drawn to the pad.
pub const PAD_PULL_RADII: f64 = 2.5;

const SOUNDINGS: u32 = 16;
/// How far ahead it sounds the ground: at cruising speed, and boosted.
const FORESIGHT_SECONDS: [f64; 2] = [1.4, 1.1];
/// The least fraction of its speed that a slope leaves it: at cruising speed, and boosted.
const LEAST_SPEED_FRACTIONS: [f64; 2] = [0.06, 0.55];
/// It is wrecked if it is faster than any cruise, and meets the ground at this speed.
const WRECKING_SPEED: f64 = 14.0;
/// With armour it takes this much more. Each pace a second over a landing's costs a fraction of it.
const ARMOURED_WRECKING_SPEED: f64 = 48.0;
const DAMAGE_PER_SPEED: f64 = 0.005;
const SCRAPE_SECONDS: f64 = 0.6;
/// In paces a second, each second.
const GRAVITY: f64 = 20.0;
const FASTEST_CRUISE: DVec2 = DVec2::new(1.3 * CRUISE_SPEED, 2.0 * CLIMB_SPEED);

/// The time that it takes to cover 63% of a change.
const SPEEDING_LAG_SECONDS: f64 = 0.6;
const BRAKING_LAG_SECONDS: f64 = 0.33;
const CLIMB_LAG_SECONDS: f64 = 0.14;
const TURN_LAG_SECONDS: f64 = 0.12;
const TILT_LAG_SECONDS: f64 = 0.3;
const LOAD_LAG_SECONDS: f64 = 0.5;
/// It comes back to its clearance in this time, and a second later for each [`CALM_HEIGHT`] of that.
const FOLLOWING_LAG_SECONDS: f64 = 0.25;
const CALM_HEIGHT: f64 = 45.0;
/// Its tilts at cruising speed: nose down, into a full turn, and into a full sideslip.
const DIP_DEGREES: f64 = 6.0;
const BANK_DEGREES: f64 = 24.0;
const SLIP_DEGREES: f64 = 12.0;

/// What the ground ahead asks for, in world units a second.
struct Outlook {
    /// The climb that keeps the chosen clearance, and the least that keeps it safe.
    following_climb: f64,
    safe_climb: f64,
    /// The speed at which it could still climb in time.
    most_speed: f64,
}

/// Whether a tick ended against the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Contact {
    /// With the fraction of its armour that it costs.
    Touch {
        damage: f64,
    },
    Crash,
}

impl Contact {
    pub fn is_harmful(self) -> bool {
        self != Self::Touch { damage: 0.0 }
    }
}

impl Craft {
    /// Hovering in a pose, or above it if that is in the ground.
    pub fn hovering(camera: &Camera, floor: Floor) -> Self {
        let mut craft = Self::new(camera);
        let lowest = floor.height(craft.position.truncate()) + (SKIDS + SKIMMING) * floor.pace;
        craft.position.z = craft.position.z.max(lowest);
        craft.clearance = craft.height(floor).max(SKIMMING * floor.pace);
        craft
    }

    pub fn landed(at: DVec2, yaw_degrees: f64, floor: Floor) -> Self {
        let camera = Camera::level(at.x, at.y, floor.height(at) + SKIDS * floor.pace, yaw_degrees);
        Self { footing: Footing::Landed, load: 0.0, ..Self::new(&camera) }
    }

    /// Of its skids over the floor, in world units.
    pub fn height(&self, floor: Floor) -> f64 {
        self.position.z - SKIDS * floor.pace - floor.height(self.position.truncate())
    }

    pub fn is_on_pad(&self, floor: Floor) -> bool {
        self.footing == Footing::Landed && floor.pad_within(1.0, self.position.truncate()).is_some()
    }

    /// Whether its pilot is trying to set it down where it cannot stand.
    pub fn is_refused_landing(&self, controls: &Controls, floor: Floor) -> bool {
        let is_trying = controls.climb < 0.0 && self.stick.truncate() == DVec2::ZERO;
        is_trying
            && self.height(floor) < 2.0 * SKIMMING * floor.pace
            && !floor.can_land(self.position.truncate())
            && floor.pad_within(PAD_PULL_RADII, self.position.truncate()).is_none()
    }

    /// One tick as a helicopter.
    pub fn fly(&mut self, controls: &Controls, floor: Floor) -> Option<Contact> {
        if controls.steers() || self.parked_fraction < 1.0 {
            ease(&mut self.parked_fraction, 0.0, TILT_LAG_SECONDS);
        }
        let back = self.turn_back(floor);
        let turn_right = controls.turn_right * (1.0 - back.abs()) + back;
        self.push_stick(&Controls { turn_right, ..*controls });
        self.take_off(controls, floor);
        let wish = match self.footing {
            Footing::Wrecked => return None,
            Footing::Landed => DVec3::ZERO,
            Footing::Airborne => self.wished_velocity(controls, floor),
        };
        self.ease_to(wish, floor.pace);
        let before = self.position;
        self.advance(controls);
        self.meet_ground(before, controls, floor)
    }

    /// A tap moves the stick only a little.
    fn push_stick(&mut self, controls: &Controls) {
        let wishes = [controls.forward, controls.rightward, controls.turn_right];
        for (axis, wish) in wishes.into_iter().enumerate() {
            let travel = (self.stick[axis] * wish.signum()).max(FIRST_STICK_FRACTION);
            self.stick[axis] =
                (travel + TICK_SECONDS / STICK_SECONDS).min(wish.abs()) * wish.signum();
        }
    }

    fn take_off(&mut self, controls: &Controls, floor: Floor) {
        let sets_out = [controls.forward, controls.rightward] != [0.0; 2];
        let must_go = sets_out || controls.climb > 0.0 || !floor.can_land(self.position.truncate());
        if self.footing == Footing::Landed && must_go {
            self.footing = Footing::Airborne;
            self.clearance = if sets_out { USUAL_CLEARANCE } else { 2.0 * SKIMMING } * floor.pace;
        }
    }

    fn wished_velocity(&mut self, controls: &Controls, floor: Floor) -> DVec3 {
        let boost = if controls.boost { BOOST } else { 1.0 };
        let over = self.position.truncate();
        let stick = self.stick.truncate() * DVec2::new(1.0, SIDEWAYS_FRACTION);
        let mut level =
            heading(self.yaw_degrees).rotate(stick) * (CRUISE_SPEED * boost * floor.pace);
        if controls.climb < 0.0 && stick == DVec2::ZERO {
            level =
                floor.pad_within(PAD_PULL_RADII, over).map_or(level, |pad| pad.truncate() - over);
        }

        let level = self.hold_back(level, floor);

        let briskness = (1.0 + self.height(floor) / (BRISK_HEIGHT * floor.pace)).min(BOOST);
        let asked_climb = controls.climb * CLIMB_SPEED * briskness * boost * floor.pace;
        self.choose_clearance(asked_climb, stick == DVec2::ZERO, floor);

        let outlook = self.look_ahead(level, controls.boost, floor);
        let [most_climb, most_sink] = FOLLOWING_SPEEDS.map(|speed| speed * boost * floor.pace);
        let following = outlook.following_climb.clamp(-most_sink, most_climb);
        let climb = match asked_climb {
            0.0 => following,
            0.0.. => following.max(asked_climb),
            _ => following.min(asked_climb),
        };
        // A boosted dive has no flare, but in a fight, where those keys mean "take cover".
        let is_diving = controls.boost && asked_climb < 0.0 && !self.is_armoured;
        let climb = if is_diving { climb } else { climb.max(outlook.safe_climb.min(most_climb)) };
        let settling = if self.clearance == 0.0 { TOUCHDOWN_SPEED * floor.pace } else { 0.0 };
        let headroom = (ceiling(floor.terrain) - self.position.z).max(0.0);

        let least_speed = LEAST_SPEED_FRACTIONS[usize::from(controls.boost)] * level.length();
        let level = level.clamp_length_max(outlook.most_speed.max(least_speed));
        level.extend((climb - settling).min(headroom / CEILING_AHEAD_SECONDS))
    }

    /// Climbing adds to the clearance. Sinking takes it down with the craft, and may land it.
    fn choose_clearance(&mut self, asked_climb: f64, is_stopping: bool, floor: Floor) {
        let over = self.position.truncate();
        let skimming = SKIMMING * floor.pace;
        if asked_climb > 0.0 {
            let most = ceiling(floor.terrain) - floor.height(over) - SKIDS * floor.pace;
            self.clearance = (self.clearance + asked_climb * TICK_SECONDS).min(most).max(skimming);
        } else if asked_climb < 0.0 {
            let coasting = (self.velocity.z.min(0.0) + asked_climb) / 2.0 * CLIMB_LAG_SECONDS;
            self.clearance = self.clearance.min(self.height(floor) + coasting);
        }
        if self.clearance < skimming {
            let is_slow = self.velocity.truncate().length() < FASTEST_LANDING * floor.pace;
            let lands = is_stopping && is_slow && floor.can_land(over);
            self.clearance = if lands { 0.0 } else { skimming };
        }
    }

    /// Sounds the ground along the way that it wants to go, and along the way that it drifts.
    fn look_ahead(&self, wish: DVec2, is_boosted: bool, floor: Floor) -> Outlook {
        let skids_z = self.position.z - SKIDS * floor.pace;
        let safe_clearance = self.clearance.min(SAFE_CLEARANCE * floor.pace);
        let calm_seconds = FOLLOWING_LAG_SECONDS + self.clearance / (CALM_HEIGHT * floor.pace);
        let boost = if is_boosted { BOOST } else { 1.0 };
        let best_climb = 0.6 * FOLLOWING_SPEEDS[0] * boost * floor.pace;
        let mut outlook =
            Outlook { following_climb: f64::MIN, safe_climb: f64::MIN, most_speed: f64::MAX };
        for (velocity, is_wished) in [(wish, true), (self.velocity.truncate(), false)] {
            for fraction in (0..=SOUNDINGS).map(|count| f64::from(count) / f64::from(SOUNDINGS)) {
                // They are closest together near the craft.
                let seconds =
                    fraction * (0.3 + 0.7 * fraction) * FORESIGHT_SECONDS[usize::from(is_boosted)];
                let rise = floor.height(self.position.truncate() + velocity * seconds) - skids_z;
                // Only a rise gives it time: it must not linger over ground that falls away.
                let within = |lag_seconds: f64, climb: f64| {
                    climb / (lag_seconds + seconds * if climb > 0.0 { 1.0 } else { 0.15 })
                };
                let following = within(calm_seconds, rise + self.clearance);
                outlook.following_climb = outlook.following_climb.max(following);
                let rise = rise + safe_clearance;
                outlook.safe_climb = outlook.safe_climb.max(within(FOLLOWING_LAG_SECONDS, rise));
                if is_wished && rise > safe_clearance / 2.0 && seconds > 0.0 {
                    let speed = best_climb * velocity.length() * seconds / rise;
                    outlook.most_speed = outlook.most_speed.min(speed);
                }
            }
        }
        outlook
    }

    fn ease_to(&mut self, wish: DVec3, pace: f64) {
        let shortfall = (wish - self.velocity).truncate() / (CRUISE_SPEED * pace);
        let is_braking = wish.truncate().length() < self.velocity.truncate().length();
        let lag_seconds = if is_braking { BRAKING_LAG_SECONDS } else { SPEEDING_LAG_SECONDS };
        ease(&mut self.velocity.x, wish.x, lag_seconds);
        ease(&mut self.velocity.y, wish.y, lag_seconds);
        ease(&mut self.velocity.z, wish.z, CLIMB_LAG_SECONDS);
        let turn = self.stick.z * TURN_DEGREES_PER_SECOND;
        ease(&mut self.turn_degrees_per_second, turn, TURN_LAG_SECONDS);

        // It dips its nose to gather speed, and lifts it to stop.
        let ahead = heading(self.yaw_degrees);
        let speed = self.velocity.truncate().dot(ahead) / (CRUISE_SPEED * pace);
        let dip = speed.clamp(-1.0, 2.0) + 1.5 * shortfall.dot(ahead).clamp(-1.0, 1.0);
        let bank = self.turn_degrees_per_second / TURN_DEGREES_PER_SECOND
            * (0.2 + 0.8 * speed.clamp(0.0, 1.4));
        let is_flying = f64::from(self.footing == Footing::Airborne);
        ease(&mut self.dip_degrees, dip * DIP_DEGREES, TILT_LAG_SECONDS);
        let roll = bank * BANK_DEGREES + self.stick.y * SLIP_DEGREES;
        ease(&mut self.roll_degrees, roll * is_flying, TILT_LAG_SECONDS);
        let lift = self.velocity.z / (FOLLOWING_SPEEDS[0] * pace);
        let load = 0.4 + 0.13 * speed.abs() + 0.3 * lift + 0.1 * bank.abs();
        ease(&mut self.load, load.clamp(0.15, 1.0) * is_flying, LOAD_LAG_SECONDS);
    }

    fn meet_ground(&mut self, before: DVec3, controls: &Controls, floor: Floor) -> Option<Contact> {
        let height = self.height(floor);
        self.scrape_seconds = (self.scrape_seconds - TICK_SECONDS).max(0.0);
        if self.footing == Footing::Landed {
            self.position.z -= height;
        }
        if self.footing == Footing::Landed || height > 0.0 {
            return None;
        }
        let over = self.position.truncate();
        let impact = -self.velocity.dot(floor.normal(over)) / floor.pace;
        let is_reckless = self.velocity.truncate().length() > FASTEST_CRUISE.x * floor.pace
            || controls.boost && -self.velocity.z > FASTEST_CRUISE.y * floor.pace;
        if is_reckless
            && impact > if self.is_armoured { ARMOURED_WRECKING_SPEED } else { WRECKING_SPEED }
        {
            self.position.z -= height.max(-floor.pace);
            self.wreck();
            return Some(Contact::Crash);
        }
        if -height > SKIMMING * floor.pace {
            // A wall stops it, where a slope lifts it.
            self.position = before.with_z(self.position.z);
            self.velocity *= DVec3::Z;
        }
        self.position.z -= self.height(floor).min(0.0);
        self.velocity.z = self.velocity.z.max(0.0);
        if self.clearance == 0.0 {
            self.footing = Footing::Landed;
            self.velocity = DVec3::ZERO;
        }
        let is_scrape = impact > FASTEST_LANDING && self.scrape_seconds == 0.0;
        if is_scrape {
            self.scrape_seconds = SCRAPE_SECONDS;
        }
        let damage = f64::from(is_scrape && self.is_armoured)
            * (impact - FASTEST_LANDING).max(0.0)
            * DAMAGE_PER_SPEED;
        (self.footing == Footing::Landed || is_scrape).then_some(Contact::Touch { damage })
    }

    /// One tick as a wreck.
    pub fn fall(&mut self, floor: Floor) {
        self.velocity.z -= GRAVITY * floor.pace * TICK_SECONDS;
        self.position.z += self.velocity.z * TICK_SECONDS;
        if self.height(floor) <= 0.0 {
            (self.position.z, self.velocity.z) = (self.position.z - self.height(floor), 0.0);
        }
    }

    pub fn wreck(&mut self) {
        self.footing = Footing::Wrecked;
        (self.velocity, self.turn_degrees_per_second, self.load) = (DVec3::ZERO, 0.0, 0.0);
    }
}

/// One tick's fraction of the way to `target`. It arrives in the end, so that a hover is truly level.
fn ease(value: &mut f64, target: f64, lag_seconds: f64) {
    let gap = target - *value;
    *value = if gap.abs() < 1e-3 { target } else { *value + gap * (TICK_SECONDS / lag_seconds) };
}
