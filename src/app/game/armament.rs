//! The player's rockets and cannon: what they lock on to, and when they fire. Lengths are in paces.

use glam::DVec3;

use super::{
    Controls, Craft, Event, Floor, Footing,
    craft::TICK_SECONDS,
    field::{Aim, Entity, Field, Id, STEEPEST_UNDER_ROOF, Tick},
    steering::turn_to,
    weapons::Weapon,
};
use crate::compass::heading;

/// A target within this turn of the nose is locked, at any height, so that keys can aim.
const LOCK_DEGREES: f64 = 20.0;
/// The lock is held out to this turn, or until another target is this much nearer to the nose: before
/// its own is hurt, and after.
const HOLDING_DEGREES: f64 = 40.0;
const LOYALTY_DEGREES: [f64; 2] = [3.0, 20.0];
/// What is firing on the craft counts as this much nearer to the nose.
const DUEL_DEGREES: f64 = 12.0;
/// A lock needs a line of sight from this far under the craft, so that its rockets clear the ridge.
pub const LOCK_MARGIN: f64 = 0.7;
/// What has a roof is locked through ground that is this near to it, which the rockets then dig away.
const DIGGING_RANGE: f64 = 45.0;
/// With no lock, the sight lies on the ground this far ahead, unless the craft would hide it.
const SIGHT_RANGE: f64 = 70.0;
const STEEPEST_SIGHT_DEGREES: f64 = 12.0;
const LONGEST_SIGHT: f64 = 480.0;
/// From the craft's middle to each pod.
const POD: f64 = 0.45;
/// A shot shows the craft in the dark for this long.
const FLASH_SECONDS: f64 = 4.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Armament {
    pub rocket: &'static Weapon,
    /// `None` if they never run out.
    pub rockets_left: Option<u32>,
    /// What the sight is closing on, and for how long it has been.
    tracked: Option<(Id, f64)>,
    /// For the rockets, and for the cannon.
    reload_seconds: [f64; 2],
    fires_left_pod: bool,
}

impl Armament {
    pub fn new(rocket: &'static Weapon, rockets_left: Option<u32>) -> Self {
        Self {
            rocket,
            rockets_left,
            tracked: None,
            reload_seconds: [0.0; 2],
            fires_left_pod: false,
        }
    }

    /// What the next shot would go for.
    pub fn lock(&self) -> Option<Id> {
        self.tracked.filter(|it| it.1 >= self.rocket.aim_seconds).map(|it| it.0)
    }

    /// What the nose points at, while nothing is locked.
    pub fn ahead<'a>(&self, craft: &Craft, field: &'a Field) -> Option<&'a Entity> {
        let is_ahead = |it: &&Entity| {
            it.is_target() && it.is_in_sight && turn_degrees(it, craft) < LOCK_DEGREES
        };
        let ahead = field.standing().filter(is_ahead).filter(|_| self.tracked.is_none());
        ahead.min_by(|a, b| turn_degrees(a, craft).total_cmp(&turn_degrees(b, craft)))
    }

    /// Where the next rocket would end.
    pub fn sight(&self, craft: &Craft, field: &Field, floor: Floor) -> DVec3 {
        let (way, reach) = match self.lock() {
            Some(id) => {
                let way = field[id].head(floor.pace) - craft.position;
                (way.normalize_or(DVec3::NEG_Z), way.length())
            }
            None => (unlocked_aim(craft, floor), LONGEST_SIGHT * floor.pace),
        };
        let ground = floor.terrain.cast(craft.position.into(), way.into(), reach);
        ground.map_or(craft.position + way * reach, DVec3::from)
    }

    pub fn tick(&mut self, controls: &Controls, field: &mut Field, tick: &mut Tick) {
        let (craft, floor, had_lock) = (tick.craft, tick.floor, self.lock().is_some());
        let is_armed = craft.footing != Footing::Wrecked;
        let seconds =
            |id| self.tracked.filter(|it| it.0 == id).map_or(0.0, |it| it.1 + TICK_SECONDS);
        self.tracked =
            self.choose(craft, field, floor).filter(|_| is_armed).map(|id| (id, seconds(id)));
        tick.events.extend((self.lock().is_some() && !had_lock).then_some(Event::Lock));

        // A rocket waits for a lock that is about to come, and none is spent on what is doomed.
        let is_ready = self.rockets_left != Some(0)
            && self
                .tracked
                .is_none_or(|(id, _)| self.lock().is_some() && !field.is_doomed(&field[id]));
        let triggers =
            [(self.rocket, controls.fire && is_ready), (&Weapon::CANNON, controls.cannon)];
        for (slot, (weapon, is_pulled)) in triggers.into_iter().enumerate() {
            self.reload_seconds[slot] -= TICK_SECONDS;
            if !(is_pulled && is_armed && self.reload_seconds[slot] <= 0.0) {
                continue;
            }
            self.reload_seconds[slot] = weapon.reload_seconds;
            field.lit_seconds = FLASH_SECONDS;
            let mut from = craft.position;
            let aim = match self.lock().map(|id| &field[id]) {
                Some(target) if weapon == self.rocket => Aim::Entity(target.id),
                Some(target) => {
                    let seconds = target.position.distance(from) / (weapon.speed * floor.pace);
                    Aim::Point(target.head(floor.pace) + target.velocity * seconds)
                }
                None => Aim::Point(self.sight(craft, field, floor)),
            };
            if weapon == self.rocket {
                self.rockets_left = self.rockets_left.map(|count| count - 1);
                self.fires_left_pod ^= true;
                let side = if self.fires_left_pod { -POD } else { POD };
                from += (heading(craft.yaw_degrees).perp() * side * floor.pace).extend(0.0);
            }
            field.shoot(weapon, None, from, aim, tick);
        }
    }

    /// The target in range and in plain view that is nearest to the nose.
    fn choose(&self, craft: &Craft, field: &Field, floor: Floor) -> Option<Id> {
        let is_held = |entity: &Entity| self.tracked.is_some_and(|it| it.0 == entity.id);
        // What fires on the craft can be answered, however narrow the gap, and comes first.
        let is_duel = |it: &Entity| it.has_craft() && it.row().weapon.is_some();
        let is_lockable = |entity: &&Entity| {
            entity.is_target()
                && entity.position.distance(craft.position) < self.rocket.range * floor.pace
                && turn_degrees(entity, craft)
                    < if is_held(entity) { HOLDING_DEGREES } else { LOCK_DEGREES }
                && (is_duel(entity) || can_lock(entity, craft.position, floor))
        };
        let rank = |entity: &&Entity| {
            turn_degrees(entity, craft)
                - LOYALTY_DEGREES[usize::from(entity.armour < entity.row().armour)]
                    * f64::from(is_held(entity))
                - DUEL_DEGREES * f64::from(is_duel(entity))
        };
        let lockable = field.entities().iter().filter(is_lockable);
        lockable.min_by(|a, b| rank(a).total_cmp(&rank(b))).map(|entity| entity.id)
    }
}

fn turn_degrees(entity: &Entity, craft: &Craft) -> f64 {
    turn_to(craft, (entity.position - craft.position).truncate()).abs()
}

/// Whether the ground and the angle allow a lock from a point.
pub fn can_lock(entity: &Entity, from: DVec3, floor: Floor) -> bool {
    let (head, from) = (entity.head(floor.pace), from - DVec3::Z * (LOCK_MARGIN * floor.pace));
    let way = head - from;
    let ground = floor.terrain.cast(from.into(), way.into(), way.length()).map(DVec3::from);
    if !entity.row().has_roof {
        return ground.is_none();
    }
    // From far below, its rockets would dig under it.
    let fall = (LOCK_MARGIN * floor.pace - way.z) / way.truncate().length();
    let is_flat = (-0.03..STEEPEST_UNDER_ROOF).contains(&fall);
    is_flat && ground.is_none_or(|at| at.distance(head) < DIGGING_RANGE * floor.pace)
}

fn unlocked_aim(craft: &Craft, floor: Floor) -> DVec3 {
    let ahead = heading(craft.yaw_degrees);
    let range = SIGHT_RANGE * floor.pace;
    let drop = craft.position.z - floor.height(craft.position.truncate() + ahead * range);
    let down_degrees = libm::atan2(drop, range).to_degrees().clamp(0.0, STEEPEST_SIGHT_DEGREES);
    let (up, level) = libm::sincos((craft.look_degrees - down_degrees).max(-90.0).to_radians());
    (ahead * level).extend(up)
}
