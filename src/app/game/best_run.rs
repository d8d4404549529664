//! A mission's best run, kept between launches as a flight file.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use glam::DVec3;

use super::{LoadedWorld, Outcome, Simulation, Sortie, Verb, floor::PAD_RADIUS};
use crate::{
    files,
    flight::{Flight, Keyframe},
};

pub struct BestRun {
    path: PathBuf,
    /// Where a run begins and, if it must end somewhere, where; and how near it comes to each.
    start: DVec3,
    finish: Option<DVec3>,
    radius_units: f64,
}

impl BestRun {
    /// Named after all that the mission places, so a world finds its run whatever its files are called.
    pub fn of(simulation: &Simulation, sortie: &Sortie, pace: f64, folder: &Path) -> Self {
        let (start, mission) = (simulation.craft.position, &sortie.mission);
        let places =
            [start].into_iter().chain(simulation.field.entities().iter().map(|it| it.position));
        let skill = mission.combat.map(|_| 100.0 * simulation.field.skill);
        // FNV-1a, since the standard hasher may change between releases.
        let numbers = places.flat_map(|point| point.to_array()).chain(skill);
        let hash = numbers.fold(0xcbf2_9ce4_8422_2325_u64, |hash, number| {
            (hash ^ (number * 16.0).round() as i64 as u64).wrapping_mul(0x100_0000_01b3)
        });
        let last = mission
            .objectives
            .last()
            .filter(|it| matches!(it.verb, Verb::Land | Verb::Reach { .. }));
        let name = if mission.combat.is_some() { "sortie" } else { "best" };
        Self {
            path: folder.join(format!("{name}-{hash:016x}.csv")),
            start,
            finish: last
                .and_then(|it| simulation.field.members(it.group).last())
                .map(|it| it.position),
            radius_units: 2.0 * PAD_RADIUS * pace,
        }
    }

    /// Whether a flight begins at the start, goes somewhere, and ends at the finish.
    fn is_flown_by(&self, run: &Flight) -> bool {
        let is_at = |key: &Keyframe, point: DVec3| {
            point.distance(DVec3::new(key.camera.x, key.camera.y, key.camera.z))
                <= self.radius_units
        };
        let [first, .., last] = run.keyframes() else { return false };
        is_at(first, self.start)
            && self.finish.is_none_or(|finish| is_at(last, finish))
            && !run.keyframes().iter().all(|key| is_at(key, self.start))
    }

    pub fn read(&self) -> Result<Option<Flight>> {
        if !self.path.exists() {
            return Ok(None);
        }
        let run = files::flight::read(&self.path)?;
        // A file that was cut short would otherwise be a time that nobody can beat.
        ensure!(
            self.is_flown_by(&run),
            "{}: it does not go from the start to the finish",
            self.path.display()
        );
        Ok(Some(run))
    }

    /// Writes a run that counts, unless this or another window has kept a better one. A damaged file
    /// is set aside.
    pub fn keep(&self, sortie: &Sortie, world: &LoadedWorld) -> Result<()> {
        let counts = matches!(sortie.outcome, Some(Outcome::Won(_))) && !sortie.was_assisted;
        let run = Flight::new(sortie.path.clone()).filter(|run| counts && self.is_flown_by(run));
        let Some(run) = &run else { return Ok(()) };
        // It is replayed over the ground as it was at the start.
        let mut spec = world.pinned_spec();
        spec.craters.clear();
        match self.read() {
            Ok(Some(kept)) if kept.duration_seconds() <= run.duration_seconds() => return Ok(()),
            Ok(_) => self.path.parent().map_or(Ok(()), files::create_folder)?,
            Err(_) => {
                fs::rename(&self.path, self.path.with_extension("damaged")).with_context(|| {
                    format!("{}: cannot move it aside; delete it", self.path.display())
                })?
            }
        }
        files::flight::write(&self.path, run, &spec)
    }
}
