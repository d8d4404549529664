//! Starts and ends the time trial and the sortie.

use std::path::Path;

use anyhow::Result;
use voxelspace::Terrain;

use super::{
    Handling, Pilot, Sortie, Trial,
    best_run::Way,
    course::Course,
    craft::Craft,
    floor::{PAD_RADIUS, pace, period},
    pilot::Contest,
    record::Record,
    rockets::Rockets,
    theatre::Theatre,
};
use crate::world_spec::WorldSpec;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Game {
    Trial,
    Sortie,
}

impl Pilot {
    /// Lays a game out on ground that has no craters, and goes to its start. `folder` keeps the
    /// best runs, which remember their `world`.
    pub fn start(
        &mut self,
        game: Game,
        terrain: &Terrain,
        folder: Option<&Path>,
        world: &WorldSpec,
    ) {
        self.handling = Handling::Helicopter;
        self.rockets = Rockets::default();
        match game {
            Game::Trial => {
                let course = Course::lay(terrain);
                let (start, record) = (course.start, Record::new(folder, course.way(), world));
                self.contest = Some(Contest::Trial(Trial::new(course, record, pace(terrain))));
                self.go_to(&start, terrain);
            }
            Game::Sortie => {
                let theatre = Theatre::lay(terrain);
                let (pad, yaw_degrees) = (theatre.pad, theatre.start_yaw_degrees);
                let feet = theatre.sites.iter().map(|site| site.foot);
                let way = Way {
                    name: "sortie",
                    points: [pad].into_iter().chain(feet).chain([pad]).collect(),
                    radius: 1.2 * PAD_RADIUS * pace(terrain),
                    period: period(terrain),
                };
                let record = Record::new(folder, way, world);
                self.contest = Some(Contest::Sortie(Sortie::new(theatre, record, pace(terrain))));
                self.put(Craft::landed(pad.truncate(), yaw_degrees, self.floor(terrain)));
            }
        }
    }

    /// Goes back to free flight. Returns whether a game or its result was on.
    pub fn give_up(&mut self) -> bool {
        self.rockets.lock = None;
        self.contest.take().is_some()
    }

    /// Whether a game is on, and not yet over.
    pub fn is_competing(&self) -> bool {
        match &self.contest {
            Some(Contest::Trial(trial)) => trial.result.is_none(),
            Some(Contest::Sortie(sortie)) => sortie.outcome.is_none(),
            None => false,
        }
    }

    /// Fails once for each time that a best run could not be read or kept.
    pub fn take_trouble(&mut self) -> Result<()> {
        match &mut self.contest {
            Some(Contest::Trial(Trial { record, .. }) | Contest::Sortie(Sortie { record, .. })) => {
                record.take_trouble()
            }
            None => Ok(()),
        }
    }
}
