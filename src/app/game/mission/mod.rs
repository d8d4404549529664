//! A mission is data: what to place, and a list of objectives. Nothing but the ground lays one out.

mod layouts;
mod planner;
mod trial;

use anyhow::{Result, anyhow};
use clap::ValueEnum;
use voxelspace::Terrain;

use super::{
    Craft, Medal, Stage,
    field::{Field, Group},
    weapons::Weapon,
};
use crate::change::Change;
use planner::Planner;

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum MissionKind {
    Raid,
    Convoy,
    Rescue,
    Night,
    Defence,
    Breach,
    #[value(skip)]
    Trial,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

/// Which mission to lay out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orders {
    pub kind: MissionKind,
    pub difficulty: Difficulty,
    /// One that is flown by itself is as hard as a campaign's last.
    pub stage: Option<Stage>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verb {
    Destroy,
    /// As `Destroy`, before any gets to the end of its path.
    Stop,
    /// Land beside them, and take them on board. None may die.
    Carry,
    /// More than half must stand, for as long as the mission lasts.
    Protect,
    /// Stay within so many paces of each for so many seconds. Those that take none come in turn.
    Reach {
        range: f64,
        seconds: f64,
    },
    Land,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Objective {
    pub verb: Verb,
    pub group: Group,
    /// What the instruments call it, in a word.
    pub label: &'static str,
    /// What to do, and what has gone wrong if it fails.
    pub order: &'static str,
    pub failure: &'static str,
    pub most_seconds: Option<f64>,
}

/// The most that a run may take and still win a medal. Damage is in whole armours.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standard {
    pub medal: Medal,
    pub seconds: f64,
    pub damage: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mission {
    pub orders: Orders,
    pub title: &'static str,
    pub briefing: [&'static str; 2],
    pub objectives: Vec<Objective>,
    /// From bronze up.
    pub standards: [Standard; 3],
    /// Without one, the clock starts when the pilot does.
    pub countdown_seconds: Option<f64>,
    /// `None` for a race, which has no armour, no score and no end to its fuel.
    pub combat: Option<Combat>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Combat {
    pub rocket: &'static Weapon,
    pub rockets: u32,
    pub fuel_seconds: f64,
}

/// A mission, and all that it starts from.
#[derive(Clone)]
pub struct Plan {
    pub mission: Mission,
    pub field: Field,
    pub craft: Craft,
    /// Its roads, its clearings and its hour.
    pub changes: Vec<Change>,
}

impl Orders {
    pub fn new(kind: MissionKind, difficulty: Difficulty) -> Self {
        Self { kind, difficulty, stage: None }
    }

    /// Lays it out on ground that has no craters, or says why it does not fit.
    pub fn plan(self, terrain: &Terrain) -> Result<Plan> {
        let layout = match self.kind {
            MissionKind::Trial => return Ok(trial::plan(self, terrain)),
            MissionKind::Raid => layouts::raid,
            MissionKind::Convoy => layouts::convoy,
            MissionKind::Rescue => layouts::rescue,
            MissionKind::Night => layouts::night,
            MissionKind::Defence => layouts::defence,
            MissionKind::Breach => layouts::breach,
        };
        Planner::new(self, terrain).and_then(layout).map_err(|lack| {
            anyhow!(
                "the {} mission does not fit this map, which {lack}",
                crate::values::name(self.kind)
            )
        })
    }

    /// See [`Field::skill`].
    fn enemy_skill(self) -> f64 {
        let by_difficulty = match self.difficulty {
            Difficulty::Easy => 0.5,
            Difficulty::Normal => 1.0,
            Difficulty::Hard => 1.35,
        };
        by_difficulty * self.stage.map_or(1.0, Stage::enemy_skill)
    }
}
