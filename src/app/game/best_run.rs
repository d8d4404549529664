//! A course's best run, kept between launches as a flight file.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};

use super::course::Course;
use crate::{
    files::{self, flight::Fact},
    flight::Flight,
};

pub struct BestRunFile {
    path: PathBuf,
    /// So that `--flight` alone replays it.
    world: Vec<Fact>,
}

impl BestRunFile {
    /// Named after the gates, so a world finds its run whatever its files are called.
    pub fn new(folder: &Path, course: &Course, world: &[Fact]) -> Self {
        let numbers = course.gates.iter().flat_map(|gate| gate.centre.to_array());
        // FNV-1a, since the standard hasher may change between releases.
        let hash = numbers.fold(0xcbf2_9ce4_8422_2325_u64, |hash, number| {
            (hash ^ (number * 16.0).round() as i64 as u64).wrapping_mul(0x100_0000_01b3)
        });
        Self { path: folder.join(format!("best-{hash:016x}.csv")), world: world.into() }
    }

    pub fn read(&self, course: &Course) -> Result<Option<Flight>> {
        if !self.path.exists() {
            return Ok(None);
        }
        let (run, _) = files::flight::read(&self.path)?;
        // A file that was cut short would otherwise be a time that nobody can beat.
        ensure!(
            course.is_flown_by(&run),
            "{}: it does not go from the start to the finish",
            self.path.display()
        );
        Ok(Some(run))
    }

    /// Writes the run, unless another window has kept a better one. A damaged file is set aside.
    pub fn keep(&self, run: &Flight, course: &Course) -> Result<()> {
        match self.read(course) {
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
