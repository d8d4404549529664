//! The sortie: lift off, destroy every site, and land on the pad again.

use glam::{DVec2, DVec3};

use super::{
    craft::{Craft, Footing, TICK_SECONDS},
    event::Event,
    floor::{Floor, nearest_copy},
    helicopter::CRUISE_SPEED,
    record::{Finish, Medal, Record, Run},
    rockets::LOCK_RANGE,
    route::Route,
    sites::{Defences, Kind, Site},
    theatre::Theatre,
};

/// Fractions of the armour.
const SHELL_DAMAGE: f64 = 0.04;
const REPAIR_PER_SECOND: f64 = 0.2;
/// With less than this, the pad is worth the way.
const LOW_ARMOUR: f64 = 0.3;
/// Par is the tour at cruising speed, and this long for each site.
const SITE_SECONDS: f64 = 4.0;
/// For silver and for gold: the most time in pars, and the most damage.
const SILVER: (f64, f64) = (1.6, 0.8);
const GOLD: (f64, f64) = (1.1, 0.3);

#[derive(Clone, Copy, Debug)]
pub enum Outcome {
    Won(Finish),
    Crashed,
    ShotDown,
}

/// The worst that any site is doing to the craft.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Threat {
    /// A radar sees it.
    Radar,
    /// A gun has it in its sights.
    Gun,
}

pub struct Sortie {
    /// The middle of its deck, in the copy of the world that is nearest to the craft.
    pub pad: DVec3,
    pub defences: Defences,
    /// From 1 down to 0. The pad repairs it.
    pub armour: f64,
    /// All that has been taken, in whole armours.
    pub damage: f64,
    /// The most for silver and for gold: seconds, and damage.
    pub medals: [(Medal, f64, f64); 2],
    /// From when the armour is low until it is whole again.
    pub needs_repair: bool,
    route: Route,
    pub record: Record,
    pub outcome: Option<Outcome>,
    /// It starts when the craft lifts off.
    run: Option<Run>,
}

impl Sortie {
    pub fn new(theatre: Theatre, record: Record, pace: f64) -> Self {
        let par_seconds =
            theatre.tour_units / (CRUISE_SPEED * pace) + SITE_SECONDS * theatre.sites.len() as f64;
        let limits = |medal, (pars, damage): (f64, f64)| {
            (medal, (pars * par_seconds / 5.0).ceil() * 5.0, damage)
        };
        Self {
            pad: theatre.pad,
            defences: Defences::new(theatre.sites),
            armour: 1.0,
            damage: 0.0,
            medals: [limits(Medal::Silver, SILVER), limits(Medal::Gold, GOLD)],
            needs_repair: false,
            route: Route::default(),
            record,
            outcome: None,
            run: None,
        }
    }

    /// `None` until the craft has lifted off.
    pub fn seconds(&self) -> Option<f64> {
        self.run.as_ref().map(Run::seconds)
    }

    pub fn standing(&self) -> impl Iterator<Item = &Site> {
        self.defences.sites.iter().filter(|site| site.is_standing())
    }

    /// Whether it is time to fly to the pad.
    pub fn is_homeward(&self) -> bool {
        self.needs_repair || self.standing().next().is_none()
    }

    /// The site that is nearest by the valleys, or else the pad.
    pub fn goal(&self) -> DVec3 {
        let mut feet = self.standing().map(|site| site.foot);
        feet.find(|foot| Some(foot.truncate()) == self.route.goal()).unwrap_or(self.pad)
    }

    /// The point to steer for: along the valleys, unless the goal is near and in plain view.
    pub fn waypoint(&self, from: DVec3, pace: f64) -> DVec2 {
        let goal = self.goal();
        let is_plain = goal.distance(from) < LOCK_RANGE * pace
            && self.standing().any(|site| site.foot == goal && site.is_in_sight);
        self.route.next().filter(|_| !is_plain).unwrap_or(goal.truncate())
    }

    pub fn threat(&self) -> Option<Threat> {
        let is_by = |kind| self.standing().any(|site| site.is_threat && site.kind == kind);
        let worst = [(Kind::Gun, Threat::Gun), (Kind::Radar, Threat::Radar)];
        worst.into_iter().find(|it| is_by(it.0)).map(|it| it.1)
    }

    /// A craft whose armour is gone is wrecked.
    pub(super) fn tick(
        &mut self,
        craft: &mut Craft,
        is_assisted: bool,
        floor: Floor,
        events: &mut Vec<Event>,
    ) {
        self.pad = nearest_copy(floor.terrain, self.pad, craft.position);
        let damage = SHELL_DAMAGE * f64::from(self.defences.tick(craft, floor, events));
        if self.outcome.is_some() {
            return;
        }
        self.needs_repair = self.armour < if self.needs_repair { 1.0 } else { LOW_ARMOUR };
        let goals = match self.is_homeward() {
            true => vec![self.pad.truncate()],
            false => self.standing().map(|site| site.foot.truncate()).collect(),
        };
        self.route.follow(floor, craft.position.truncate(), &goals);
        if craft.footing != Footing::Landed {
            self.run.get_or_insert_with(|| Run::new(craft));
        }
        let is_clear = self.standing().next().is_none();
        let Some(run) = &mut self.run else { return };
        run.tick(craft, is_assisted);
        self.damage += damage;
        self.armour = (self.armour - damage).max(0.0);
        let is_home = craft.is_on_pad(floor);
        if craft.footing == Footing::Wrecked {
            self.outcome = Some(Outcome::Crashed);
        } else if self.armour < SHELL_DAMAGE / 10.0 {
            craft.wreck();
            self.outcome = Some(Outcome::ShotDown);
        } else if is_home && is_clear {
            let earned =
                self.medals.iter().rfind(|it| run.seconds() <= it.1 && self.damage < it.2 + 1e-9);
            let medal = earned.map_or(Medal::Bronze, |it| it.0);
            self.outcome = Some(Outcome::Won(self.record.finish(run, craft, Some(medal))));
            events.push(Event::Fanfare);
        } else if is_home {
            self.armour = (self.armour + REPAIR_PER_SECOND * TICK_SECONDS).min(1.0);
        }
    }
}
