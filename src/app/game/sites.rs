//! The radars and guns, and the shells that these fire. Lengths are in paces.
//!
//! A gun sees a little way for itself, and needs time to aim. A radar sees far, but nothing that
//! flies low, and while it sees the craft its guns reach farther and aim sooner.

use glam::DVec3;

use super::{
    craft::{Craft, Footing, TICK_SECONDS},
    event::Event,
    floor::{Floor, nearest_copy},
};
use crate::compass::{bearing_degrees, short_way};

/// From a site's foot to what it sees and is hit with.
pub const HEAD: f64 = 3.5;
const RADAR_RANGE: f64 = 480.0;
/// A craft that is lower over the ground than this is lost in its echoes.
pub const RADAR_FLOOR: f64 = 16.0;
/// It guides its guns once it has seen the craft this long, so a hop over a ridge is forgiven.
const TRACKING_SECONDS: f64 = 1.5;
const RADAR_DEGREES_PER_SECOND: f64 = 110.0;
/// For a gun by itself, and for one that a radar guides.
const GUN_RANGES: [f64; 2] = [140.0, 400.0];
const AIMING_SECONDS: [f64; 2] = [1.7, 0.6];
const RELOAD_SECONDS: f64 = 0.7;
const GUN_DEGREES_PER_SECOND: f64 = 200.0;
const SHELL_SPEED: f64 = 190.0;
/// How far a shell may stray on each axis, and how near it must come.
const SCATTER: f64 = 2.3;
const SHELL_REACH: f64 = 2.4;
/// Each site looks for the craft once in this many ticks.
const TICKS_PER_LOOK: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Radar,
    Gun,
}

#[derive(Clone, Copy, Debug)]
pub struct Site {
    pub kind: Kind,
    /// A radar and the guns that it guides have the same one.
    pub base: usize,
    /// In the copy of the world that is nearest to the craft.
    pub foot: DVec3,
    /// Of its dish or its barrels.
    pub yaw_degrees: f64,
    pub pitch_degrees: f64,
    pub hits_left: u8,
    /// Whether it has a line of sight to the craft, within any range that matters.
    pub is_in_sight: bool,
    /// Whether it sees the craft, or has it within its range.
    pub is_threat: bool,
    /// For how long it has followed the craft, less the time that its shots took.
    aimed_seconds: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Shell {
    pub position: DVec3,
    /// In world units a second.
    pub velocity: DVec3,
    fuse_seconds: f64,
}

#[derive(Clone, Debug)]
pub struct Defences {
    pub sites: Vec<Site>,
    pub shells: Vec<Shell>,
    ticks: u32,
}

impl Site {
    pub fn new(kind: Kind, base: usize, foot: DVec3) -> Self {
        Self {
            kind,
            base,
            foot,
            yaw_degrees: 67.0 * (foot.x + foot.y) % 360.0,
            pitch_degrees: 20.0,
            hits_left: if kind == Kind::Radar { 2 } else { 3 },
            is_in_sight: false,
            is_threat: false,
            aimed_seconds: 0.0,
        }
    }

    pub fn is_standing(&self) -> bool {
        self.hits_left > 0
    }

    pub fn head(&self, pace: f64) -> DVec3 {
        self.foot + DVec3::Z * (HEAD * pace)
    }

    /// A gun that is hit must aim again, so the pilot who fires first wins a duel.
    pub(super) fn take_hit(&mut self) {
        self.hits_left -= 1;
        self.aimed_seconds = 0.0;
    }

    fn look(&mut self, craft: &Craft, floor: Floor) {
        let foot = nearest_copy(floor.terrain, self.foot, craft.position);
        // It sinks with the craters under it.
        self.foot = foot.with_z(floor.height(foot.truncate()));
        let head = self.head(floor.pace);
        self.is_in_sight = self.is_standing()
            && craft.footing != Footing::Wrecked
            && !craft.is_on_pad(floor)
            && head.distance(craft.position) < RADAR_RANGE * floor.pace
            && floor.terrain.has_line_of_sight(head.into(), craft.position.into());
    }

    /// Turns a radar's dish.
    fn sweep(&mut self, is_craft_high: bool) {
        self.is_threat = self.is_in_sight && is_craft_high;
        self.aimed_seconds = if self.is_threat { self.aimed_seconds + TICK_SECONDS } else { 0.0 };
        self.yaw_degrees += RADAR_DEGREES_PER_SECOND * TICK_SECONDS * f64::from(self.is_standing());
    }

    /// Turns a gun to where the craft will be. Returns that point when it is time to fire.
    fn aim(&mut self, craft: &Craft, is_guided: bool, pace: f64) -> Option<DVec3> {
        let head = self.head(pace);
        let range = GUN_RANGES[usize::from(is_guided)] * pace;
        self.is_threat = self.is_in_sight && head.distance(craft.position) < range;
        if !self.is_threat {
            self.aimed_seconds = (self.aimed_seconds - TICK_SECONDS).max(0.0);
            return None;
        }
        let lead = |target: DVec3, _| {
            craft.position + craft.velocity * (head.distance(target) / (SHELL_SPEED * pace))
        };
        let target = (0..3).fold(craft.position, lead);
        let way = target - head;
        let most_degrees = GUN_DEGREES_PER_SECOND * TICK_SECONDS;
        let turn_degrees = short_way(bearing_degrees(way.truncate()) - self.yaw_degrees);
        self.yaw_degrees += turn_degrees.clamp(-most_degrees, most_degrees);
        let rise_degrees =
            libm::atan2(way.z, way.truncate().length()).to_degrees() - self.pitch_degrees;
        self.pitch_degrees += rise_degrees.clamp(-most_degrees, most_degrees);

        self.aimed_seconds += TICK_SECONDS;
        let aiming_seconds = AIMING_SECONDS[usize::from(is_guided)];
        (self.aimed_seconds > aiming_seconds).then(|| {
            self.aimed_seconds = aiming_seconds - RELOAD_SECONDS;
            target
        })
    }
}

impl Defences {
    pub fn new(sites: Vec<Site>) -> Self {
        Self { sites, shells: Vec::new(), ticks: 0 }
    }

    /// Returns how many shells hit.
    pub fn tick(&mut self, craft: &Craft, floor: Floor, events: &mut Vec<Event>) -> u32 {
        self.ticks += 1;
        let is_high = craft.height(floor) > RADAR_FLOOR * floor.pace;
        for index in 0..self.sites.len() {
            let base = self.sites[index].base;
            let guides = |it: &Site| {
                it.kind == Kind::Radar && it.base == base && it.aimed_seconds > TRACKING_SECONDS
            };
            let is_guided = self.sites.iter().any(guides);
            let site = &mut self.sites[index];
            if (self.ticks + index as u32).is_multiple_of(TICKS_PER_LOOK) {
                site.look(craft, floor);
            }
            site.is_in_sight &= site.is_standing();
            if site.kind == Kind::Radar {
                site.sweep(is_high);
            } else if let Some(target) = site.aim(craft, is_guided, floor.pace) {
                let position = site.head(floor.pace);
                let way = target + scatter(self.ticks, index) * (SCATTER * floor.pace) - position;
                let fuse_seconds = way.length().max(floor.pace) / (SHELL_SPEED * floor.pace);
                self.shells.push(Shell { position, velocity: way / fuse_seconds, fuse_seconds });
                events.push(Event::Shot(position));
            }
        }
        self.fly_shells(craft, floor, events)
    }

    fn fly_shells(&mut self, craft: &Craft, floor: Floor, events: &mut Vec<Event>) -> u32 {
        let mut hits = 0;
        self.shells.retain_mut(|shell| {
            shell.position += shell.velocity * TICK_SECONDS;
            shell.fuse_seconds -= TICK_SECONDS;
            let at = shell.position;
            let is_hit = craft.footing != Footing::Wrecked
                && at.distance(craft.position) < SHELL_REACH * floor.pace;
            let is_spent = shell.fuse_seconds < -0.03 || at.z < floor.height(at.truncate());
            hits += u32::from(is_hit);
            events.extend(if is_hit {
                Some(Event::Hit(at))
            } else {
                is_spent.then_some(Event::Flak(at))
            });
            !is_hit && !is_spent
        });
        hits
    }
}

/// Three numbers from −1 to 1, which are the same for the same shot.
fn scatter(ticks: u32, site: usize) -> DVec3 {
    let bits = (u64::from(ticks) << 8 | site as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let bits = (bits ^ bits >> 31).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    DVec3::from([56, 48, 40].map(|shift| f64::from((bits >> shift) as i8) / 128.0))
}
