//! All that is in the world apart from the player's craft: entities, their paths, and shots in flight.

mod entity;
mod movement;
mod senses;
mod shots;

use glam::{DVec2, DVec3};

pub use entity::{Entity, Group, Id, OnPath, Side, State};
pub use movement::{BOARDING_RANGE, Path};
pub use senses::{BEAM_DEGREES, BEAM_DEGREES_PER_SECOND, darkness};
pub use shots::{Aim, STEEPEST_UNDER_ROOF, Shot};

use super::{Craft, Event, Floor, Kind, craft::TICK_SECONDS, random::Random};
use crate::crater::Crater;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Field {
    entities: Vec<Entity>,
    pub paths: Vec<Path>,
    pub shots: Vec<Shot>,
    /// Where the craft was last seen, once the alarm has been raised.
    pub alarm: Option<DVec2>,
    /// For this long, the craft's own fire or a searchlight shows it in the dark.
    pub lit_seconds: f64,
    /// The enemy aims this much sooner, and hits this much harder, than the tables say.
    pub skill: f64,
    /// From 0 by day to 1 at night.
    pub darkness: f64,
    /// Once the mission is won.
    pub holds_fire: bool,
    random: Random,
    ticks: u32,
}

/// What a tick has to hand, and what it has brought about.
pub struct Tick<'a> {
    pub floor: Floor<'a>,
    pub craft: &'a Craft,
    pub events: &'a mut Vec<Event>,
    /// They are dug when it ends.
    pub craters: Vec<Crater>,
    /// The fractions of its armour that the craft has lost, and to what.
    pub wounds: Vec<(f64, Option<Kind>)>,
}

impl Field {
    pub fn add(&mut self, entity: Entity) -> &mut Entity {
        let id = Id(self.entities.len());
        self.entities.push(Entity { id, ..entity });
        &mut self[id]
    }

    pub fn entities(&self) -> &[Entity] {
        &self.entities
    }

    pub fn standing(&self) -> impl Iterator<Item = &Entity> + Clone {
        self.entities.iter().filter(|entity| entity.is_standing())
    }

    pub fn members(&self, group: Group) -> impl Iterator<Item = &Entity> + Clone {
        self.entities.iter().filter(move |entity| entity.group == Some(group))
    }

    pub fn pad_entity(&self) -> Option<&Entity> {
        self.entities.iter().rfind(|entity| entity.kind == Kind::Pad)
    }

    /// The middle of its deck.
    pub fn pad(&self) -> Option<DVec3> {
        self.pad_entity().map(|pad| pad.position)
    }

    /// Brings in what is due with an objective. Returns whether there was any.
    pub fn send_in(&mut self, objective: usize) -> bool {
        let due = self.entities.iter_mut().filter(|it| it.state == State::Due(objective));
        due.map(|entity| entity.state = State::Active).count() > 0
    }

    /// The entities wait while `is_running` is false, and only shots move.
    pub fn tick(&mut self, is_running: bool, tick: &mut Tick) {
        self.ticks += 1;
        self.lit_seconds -= TICK_SECONDS;
        for id in (0..self.entities.len()).map(Id).filter(|_| is_running) {
            self.travel(id, tick);
            self.watch(id, tick);
            self.burn_fuse(id, tick);
        }
        self.fly_shots(tick);
        for path in &mut self.paths {
            tick.craters.iter().for_each(|crater| path.cut(crater, tick.floor));
        }
    }
}

impl std::ops::Index<Id> for Field {
    type Output = Entity;

    fn index(&self, id: Id) -> &Entity {
        &self.entities[id.0]
    }
}

impl std::ops::IndexMut<Id> for Field {
    fn index_mut(&mut self, id: Id) -> &mut Entity {
        &mut self.entities[id.0]
    }
}
