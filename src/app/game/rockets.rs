//! The one weapon: where it aims, and its rockets in flight. Lengths are in paces.

use glam::DVec3;

use super::{
    craft::{Craft, Footing, TICK_SECONDS},
    event::{Cause, Event},
    floor::Floor,
    sites::Site,
};
use crate::compass::{bearing_degrees, heading, short_way};

const SPEED: f64 = 120.0;
const RELOAD_SECONDS: f64 = 0.55;
const LONGEST_SECONDS: f64 = 4.0;
pub const LOCK_RANGE: f64 = 125.0;
/// A site within this turn of the nose is locked, at any height, so that keys can aim.
const LOCK_DEGREES: f64 = 20.0;
/// With no lock, the sight lies on the ground this far ahead, unless the craft would hide it.
const SIGHT_RANGE: f64 = 70.0;
const STEEPEST_SIGHT_DEGREES: f64 = 12.0;
/// From the craft's middle to each pod.
const POD: f64 = 0.45;
/// A rocket bursts this near to a site, and a blast on the ground hurts one this near.
const FUSE_RANGE: f64 = 2.5;
const BLAST_RANGE: f64 = 8.0;

#[derive(Clone, Copy, Debug)]
pub struct Rocket {
    pub position: DVec3,
    /// In world units a second.
    pub velocity: DVec3,
    /// Since its launch.
    pub seconds: f64,
}

#[derive(Default)]
pub struct Rockets {
    pub flying: Vec<Rocket>,
    /// The index of the site that the next rocket would hit.
    pub lock: Option<usize>,
    reload_seconds: f64,
    fires_left_pod: bool,
}

impl Rockets {
    /// The unit vector along which the next rocket would leave.
    pub fn aim(&self, craft: &Craft, floor: Floor, sites: &[Site]) -> DVec3 {
        if let Some(site) = self.lock.and_then(|index| sites.get(index)) {
            return (site.head(floor.pace) - craft.position).normalize_or(DVec3::NEG_Z);
        }
        let ahead = heading(craft.yaw_degrees);
        let range = SIGHT_RANGE * floor.pace;
        let drop = craft.position.z - floor.height(craft.position.truncate() + ahead * range);
        let down_degrees = libm::atan2(drop, range).to_degrees().clamp(0.0, STEEPEST_SIGHT_DEGREES);
        let up_degrees = (craft.look_degrees - down_degrees).max(-90.0);
        let (up, level) = libm::sincos(up_degrees.to_radians());
        (ahead * level).extend(up)
    }

    /// Where that rocket would end.
    pub fn sight(&self, craft: &Craft, floor: Floor, sites: &[Site]) -> DVec3 {
        let aim = self.aim(craft, floor, sites);
        let reach = SPEED * LONGEST_SECONDS * floor.pace;
        let locked = self.lock.and_then(|index| sites.get(index)).map(|site| site.head(floor.pace));
        let ground =
            || floor.terrain.cast(craft.position.into(), aim.into(), reach).map(DVec3::from);
        locked.or_else(ground).unwrap_or(craft.position + aim * reach)
    }

    pub fn tick(
        &mut self,
        craft: &Craft,
        is_firing: bool,
        floor: Floor,
        sites: &mut [Site],
        events: &mut Vec<Event>,
    ) {
        let is_armed = craft.footing != Footing::Wrecked;
        let lock = find_lock(craft, floor, sites).filter(|_| is_armed);
        events.extend((lock.is_some() && self.lock.is_none()).then_some(Event::Lock));
        self.lock = lock;
        self.reload_seconds -= TICK_SECONDS;
        if is_firing && is_armed && self.reload_seconds <= 0.0 {
            self.launch(craft, floor, sites);
            events.push(Event::Launch);
        }
        self.flying.retain_mut(|rocket| {
            let burst = rocket.advance(floor, sites);
            if let Some(at) = burst {
                let is_hurt = |site: &&mut Site| {
                    site.is_standing()
                        && site.head(floor.pace).distance(at) < BLAST_RANGE * floor.pace
                };
                for site in sites.iter_mut().filter(is_hurt) {
                    site.take_hit();
                    let end = Event::Blast { at: site.foot, cause: Cause::Site };
                    events.extend((!site.is_standing()).then_some(end));
                }
                events.push(Event::Blast { at, cause: Cause::Rocket });
            }
            burst.is_none() && rocket.seconds < LONGEST_SECONDS
        });
    }

    fn launch(&mut self, craft: &Craft, floor: Floor, sites: &[Site]) {
        self.reload_seconds = RELOAD_SECONDS;
        self.fires_left_pod ^= true;
        let side = if self.fires_left_pod { -POD } else { POD };
        let position =
            craft.position + (heading(craft.yaw_degrees).perp() * side * floor.pace).extend(0.0);
        let way = self.sight(craft, floor, sites) - position;
        let aim = way.normalize_or(self.aim(craft, floor, sites));
        // A craft at full speed must not overtake its own rockets.
        let speed = SPEED * floor.pace + craft.velocity.dot(aim).max(0.0);
        self.flying.push(Rocket { position, velocity: aim * speed, seconds: 0.0 });
    }
}

/// The site in sight and in range that is nearest to the nose.
fn find_lock(craft: &Craft, floor: Floor, sites: &[Site]) -> Option<usize> {
    let turn_degrees = |site: &Site| {
        short_way(bearing_degrees((site.foot - craft.position).truncate()) - craft.yaw_degrees)
            .abs()
    };
    let is_lockable = |site: &Site| {
        let is_near = site.foot.distance(craft.position) < LOCK_RANGE * floor.pace;
        site.is_standing() && site.is_in_sight && is_near && turn_degrees(site) < LOCK_DEGREES
    };
    let lockable = sites.iter().enumerate().filter(|(_, site)| is_lockable(site));
    lockable.min_by(|a, b| turn_degrees(a.1).total_cmp(&turn_degrees(b.1))).map(|(index, _)| index)
}

impl Rocket {
    /// Returns where it bursts, if it does.
    fn advance(&mut self, floor: Floor, sites: &[Site]) -> Option<DVec3> {
        let step = self.velocity * TICK_SECONDS;
        let ground = floor.terrain.cast(self.position.into(), step.into(), step.length());
        self.position += step;
        self.seconds += TICK_SECONDS;
        let is_fused = |site: &Site| {
            site.is_standing()
                && site.head(floor.pace).distance(self.position) < FUSE_RANGE * floor.pace
        };
        ground.map(DVec3::from).or(sites.iter().any(is_fused).then_some(self.position))
    }
}
