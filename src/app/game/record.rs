//! What the time trial and the sortie share: a timed run, its result, and the best so far.

use std::path::Path;

use anyhow::{Context, Result};

use super::{
    best_run::{BestRunFile, Way},
    craft::{Craft, TICK_SECONDS, TICKS_PER_SECOND},
};
use crate::{
    flight::{Flight, Keyframe},
    world_spec::WorldSpec,
};

const TICKS_PER_POSE: u32 = 12;
/// After this, a run's path is no longer kept, so that it cannot grow for ever.
const MOST_TICKS: u32 = 3600 * TICKS_PER_SECOND;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Medal {
    Bronze,
    Silver,
    Gold,
}

#[derive(Clone, Copy, Debug)]
pub struct Finish {
    pub seconds: f64,
    pub medal: Option<Medal>,
    pub best_before_seconds: Option<f64>,
    /// Whether the autopilot or the free camera flew any of it. It then counts for nothing.
    pub was_assisted: bool,
}

impl Finish {
    pub fn is_best(&self) -> bool {
        !self.was_assisted && self.best_before_seconds.is_none_or(|best| self.seconds < best)
    }
}

pub struct Run {
    ticks: u32,
    path: Vec<Keyframe>,
    was_assisted: bool,
}

impl Run {
    pub fn new(start: &Craft) -> Self {
        let path = vec![Keyframe { seconds: 0.0, camera: start.camera() }];
        Self { ticks: 0, path, was_assisted: false }
    }

    pub fn seconds(&self) -> f64 {
        f64::from(self.ticks) * TICK_SECONDS
    }

    pub fn tick(&mut self, craft: &Craft, is_assisted: bool) {
        if self.ticks.is_multiple_of(TICKS_PER_POSE) && (1..MOST_TICKS).contains(&self.ticks) {
            self.path.push(Keyframe { seconds: self.seconds(), camera: craft.camera() });
        }
        self.ticks += 1;
        self.was_assisted |= is_assisted;
    }
}

pub struct Record {
    pub best: Option<Flight>,
    file: Option<BestRunFile>,
    /// What went wrong with the file, until it has been reported.
    trouble: Result<()>,
}

impl Record {
    /// With the best run that `folder` keeps for a way.
    pub fn new(folder: Option<&Path>, way: Way, world: &WorldSpec) -> Self {
        let file = folder.map(|folder| BestRunFile::new(folder, way, world));
        let mut best = None;
        let trouble = (file.as_ref().map_or(Ok(None), BestRunFile::read))
            .map(|run| best = run)
            .context("The best run is damaged, and your next finish takes its place");
        Self { best, file, trouble }
    }

    pub fn best_seconds(&self) -> Option<f64> {
        self.best.as_ref().map(Flight::duration_seconds)
    }

    /// Ends a run, and keeps it if it is the best.
    pub fn finish(&mut self, run: &mut Run, craft: &Craft, medal: Option<Medal>) -> Finish {
        let finish = Finish {
            seconds: run.seconds(),
            medal: medal.filter(|_| !run.was_assisted),
            best_before_seconds: self.best_seconds(),
            was_assisted: run.was_assisted,
        };
        if finish.is_best() {
            run.path.push(Keyframe { seconds: finish.seconds, camera: craft.camera() });
            self.best = Flight::new(std::mem::take(&mut run.path));
            if let (Some(file), Some(best)) = (&self.file, &self.best) {
                self.trouble = file.keep(best).context("The best run was not saved");
            }
        }
        finish
    }

    /// Fails once for each time that the best run could not be read or kept.
    pub fn take_trouble(&mut self) -> Result<()> {
        std::mem::replace(&mut self.trouble, Ok(()))
    }
}
