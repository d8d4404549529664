//! Flight files: CSV with the header `t,x,y,z,yaw,pitch,roll`, and GPX tracks.

mod gpx;
#[cfg(test)]
mod mutations;
mod recorder;
mod table;
mod world;

use std::{fs::File, io::Read, path::Path};

use anyhow::{Result, anyhow, ensure};
#[cfg(test)]
pub use mutations::try_mutations;
pub use recorder::Recorder;
use table::HEADER;
pub use world::{Fact, VERSION, version};

use super::paths::extension;
use crate::{flight::Flight, track::Track};

/// Several hours at 60 rows a second.
const MOST_FILE_BYTES: u64 = 256 << 20;

/// What `--flight` names.
pub enum Route {
    /// With what the file says of its world.
    Poses(Flight, Vec<Fact>),
    Track(Track),
}

impl Route {
    pub fn read(path: &Path) -> Result<Self> {
        parse_file(path, |text| {
            let start = text.trim_start();
            if extension(path) == "gpx" || start.starts_with("<?xml") || start.starts_with("<gpx") {
                return gpx::parse(start).map(Self::Track);
            }
            let facts = world::facts(text);
            // Before the rows, which a later version may write in another way.
            version(&facts)?;
            Ok(Self::Poses(table::parse(text)?, facts))
        })
    }

    pub fn duration_seconds(&self) -> f64 {
        match self {
            Self::Poses(flight, _) => flight.duration_seconds(),
            Self::Track(track) => track.duration_seconds(),
        }
    }
}

/// The poses of a CSV file of any version, and what it says of its world.
pub fn read(path: &Path) -> Result<(Flight, Vec<Fact>)> {
    parse_file(path, |text| Ok((table::parse(text)?, world::facts(text))))
}

fn parse_file<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    let read = || {
        let unreadable = |error| anyhow!("cannot read it: {error}; check the name and permissions");
        let file = File::open(path).map_err(unreadable)?;
        let mut length = file.metadata().map_err(unreadable)?.len();
        let mut bytes = Vec::new();
        if length <= MOST_FILE_BYTES {
            // A pipe or a device states no length.
            length =
                file.take(MOST_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)? as u64;
        }
        ensure!(
            length <= MOST_FILE_BYTES,
            "a flight may take {} MB at most; split it or keep fewer rows",
            MOST_FILE_BYTES >> 20
        );
        parse(&encoding_rs::UTF_8.decode(&bytes).0)
    };
    read().map_err(|problem| anyhow!("{}: {problem}", path.display()))
}

/// Writes a whole flight, or nothing.
pub fn write(path: &Path, flight: &Flight, world: &[Fact]) -> Result<()> {
    super::Output::create(path, &[])?.save(|mut out| {
        write!(out, "{HEADER}\n{}", world::lines(world))?;
        Ok(flight.keyframes().iter().try_for_each(|row| recorder::write_row(row, &mut out))?)
    })
}
