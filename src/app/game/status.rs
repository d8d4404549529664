//! The state of a mission in the pilot's terms. The instruments, the sound and the autopilot read
//! this, and know no mission by name.

use glam::DVec3;
use voxelspace::Terrain;

use super::{
    Craft, Projectile, Sensor, Simulation, Sortie,
    field::{Aim, Entity, Shot},
    mission::{Objective, Verb},
};

/// With less than this, the pad is worth the way.
const LOW_ARMOUR: f64 = 0.3;

/// The worst that the enemy is doing, from the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    /// A radar or a searchlight has the craft.
    Watched,
    Gun,
    /// A missile site is locking on.
    Lock,
    /// A lob is about to burst where the craft is.
    Shell,
    Missile,
}

#[derive(Clone, Copy)]
pub struct Status<'a> {
    pub sortie: &'a Sortie,
    pub objective: &'a Objective,
    /// Of the objective's group: how many are left, and of how many.
    pub tally: [usize; 2],
    /// Where to fly next: the nearest that the objective asks for, or the pad if the craft needs it.
    pub goal: Option<&'a Entity>,
    /// What must be kept standing, with its tally.
    pub ward: Option<(&'static str, [usize; 2])>,
    pub threat: Option<Threat>,
    pub is_out_of_rockets: bool,
    pub needs_repair: bool,
}

impl Status<'_> {
    pub fn needs_pad(&self) -> bool {
        self.is_out_of_rockets || self.needs_repair
    }
}

impl Simulation {
    /// Until the mission is won or lost.
    pub fn status(&self) -> Option<Status<'_>> {
        let sortie = self.sortie.as_ref().filter(|sortie| sortie.outcome.is_none())?;
        let (objective, field) = (sortie.objective(), &self.field);
        let tally = |of: &Objective| {
            let members = field.members(of.group);
            [members.clone().filter(|it| it.is_standing()).count(), members.count()]
        };
        let must_fight = matches!(objective.verb, Verb::Destroy | Verb::Stop);
        let is_out_of_rockets = must_fight
            && self.armament.rockets_left == Some(0)
            && field.shots.iter().all(|it| it.shooter.is_some());
        let needs_repair = self.craft.armour < LOW_ARMOUR && sortie.spare_armour > 0.0;
        // One that has stopped to lay siege comes first.
        let units = |it: &&Entity| {
            it.position.distance(self.craft.position) * if it.is_besieging { 0.3 } else { 1.0 }
        };
        let nearest = sortie.goals(field).min_by(|a, b| units(a).total_cmp(&units(b)));
        let ward = sortie.mission.objectives.iter().find(|it| it.verb == Verb::Protect);
        let watchers = field.standing().filter_map(Entity::threat);
        let shots = field.shots.iter().filter_map(|shot| shot.threat(&self.craft));
        Some(Status {
            sortie,
            objective,
            tally: tally(objective),
            goal: field
                .pad_entity()
                .filter(|_| is_out_of_rockets || needs_repair && must_fight)
                .or(nearest),
            ward: ward.map(|it| (it.label, tally(it))),
            threat: watchers.chain(shots).max(),
            is_out_of_rockets,
            needs_repair,
        })
    }

    /// Whether a searchlight has the craft.
    pub fn is_in_beam(&self) -> bool {
        self.field.standing().any(|it| it.sees_craft && matches!(it.row().sensor, Sensor::Beam(_)))
    }

    /// The height over the ground, in paces, under which the ground hides a craft at a point from
    /// all that would see it. `None` if nothing is in range.
    pub fn cover_height(&self, at: DVec3, terrain: &Terrain) -> Option<f64> {
        let floor = self.floor(terrain);
        let is_in_range =
            |it: &&Entity| floor.paces(it.position, at) < self.field.sight_range(it, &self.craft);
        let watchers = self.field.standing().filter(is_in_range);
        watchers.map(|it| floor.hidden_height(it.head(floor.pace), at.truncate())).reduce(f64::min)
    }
}

impl Shot {
    /// Unless it is too quick to be answered.
    pub fn threat(&self, craft: &Craft) -> Option<Threat> {
        match self.aim {
            Aim::Craft => Some(Threat::Missile),
            _ => self.falls_on(craft.position).then_some(Threat::Shell),
        }
    }
}

impl Entity {
    /// What it would do to a craft that it saw.
    pub fn menace(&self) -> Threat {
        match self.row().weapon.map(|weapon| weapon.projectile) {
            Some(Projectile::Missile) => Threat::Lock,
            Some(_) => Threat::Gun,
            None => Threat::Watched,
        }
    }

    /// What it is doing to the craft.
    pub fn threat(&self) -> Option<Threat> {
        self.sees_craft.then(|| self.menace())
    }
}
