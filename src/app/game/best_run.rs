//! A game's best run, kept between launches as a flight file.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use glam::{DVec2, DVec3};

use crate::{
    files,
    flight::{Flight, Keyframe},
    world_spec::WorldSpec,
};

/// Where a game leads, from its start to its finish.
pub struct Way {
    /// What its file's name begins with.
    pub name: &'static str,
    pub points: Vec<DVec3>,
    /// How near a run comes to the first point and to the last.
    pub radius: f64,
    /// If any copy of the last point will do, the distances after which the world repeats.
    pub period: Option<DVec2>,
}

impl Way {
    /// Whether a flight begins at the start, goes somewhere, and ends at the finish.
    fn is_flown_by(&self, run: &Flight) -> bool {
        let distance = |key: &Keyframe, point: DVec3| {
            let way = DVec3::new(key.camera.x, key.camera.y, key.camera.z) - point;
            let laps = self.period.map_or(DVec2::ZERO, |it| (way.truncate() / it).round() * it);
            (way - laps.extend(0.0)).length()
        };
        let ([first, .., last], [start, .., finish]) = (run.keyframes(), &self.points[..]) else {
            return false;
        };
        distance(first, *start).max(distance(last, *finish)) <= self.radius
            && run.keyframes().iter().any(|key| distance(key, *start) > self.radius)
    }
}

pub struct BestRunFile {
    path: PathBuf,
    way: Way,
    /// So that `--flight` alone replays it.
    world: WorldSpec,
}

impl BestRunFile {
    /// Named after the way, so a world finds its run whatever its files are called.
    pub fn new(folder: &Path, way: Way, world: &WorldSpec) -> Self {
        let numbers = way.points.iter().flat_map(|point| point.to_array());
        // FNV-1a, since the standard hasher may change between releases.
        let hash = numbers.fold(0xcbf2_9ce4_8422_2325_u64, |hash, number| {
            (hash ^ (number * 16.0).round() as i64 as u64).wrapping_mul(0x100_0000_01b3)
        });
        Self {
            path: folder.join(format!("{}-{hash:016x}.csv", way.name)),
            way,
            world: world.clone(),
        }
    }

    pub fn read(&self) -> Result<Option<Flight>> {
        if !self.path.exists() {
            return Ok(None);
        }
        let run = files::flight::read(&self.path)?;
        // A file that was cut short would otherwise be a time that nobody can beat.
        ensure!(
            self.way.is_flown_by(&run),
            "{}: it does not go from the start to the finish",
            self.path.display()
        );
        Ok(Some(run))
    }

    /// Writes the run, unless another window has kept a better one. A damaged file is set aside.
    pub fn keep(&self, run: &Flight) -> Result<()> {
        match self.read() {
            Ok(Some(kept)) if kept.duration_seconds() <= run.duration_seconds() => return Ok(()),
            Ok(_) => self.path.parent().map_or(Ok(()), files::create_folder)?,
            Err(_) => {
                fs::rename(&self.path, self.path.with_extension("damaged")).with_context(|| {
                    format!("{}: cannot move it aside; delete it", self.path.display())
                })?
            }
        }
        files::flight::write(&self.path, run, &self.world)
    }
}
