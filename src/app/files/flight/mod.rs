//! Flight files: CSV with the header `t,x,y,z,yaw,pitch,roll`, and GPX tracks.

mod changes;
mod gpx;
#[cfg(test)]
mod mutations;
mod recorder;
pub mod scene;
mod table;
mod world;

use std::{fs::File, io::Read, path::Path};

use anyhow::{Result, anyhow, ensure};
#[cfg(test)]
pub use mutations::try_mutations;
pub use recorder::Recorder;
use table::HEADER;
pub use world::locate;

use super::paths::extension;
use crate::{flight::Flight, track::Track, world_spec::WorldSpec};

/// Several hours at 60 rows a second.
const MOST_FILE_BYTES: u64 = 256 << 20;

/// The extensions of tracks that must be converted first.
const OTHER_TRACKS: [&str; 7] = ["igc", "fit", "tcx", "kml", "kmz", "nmea", "geojson"];

/// What `--flight` names.
#[allow(clippy::large_enum_variant, reason = "there is only ever one")]
pub enum FlightFile {
    /// With what the file says of its world.
    Poses(Flight, Box<WorldSpec>),
    Track(Track),
}

impl FlightFile {
    pub fn read(path: &Path, warn: impl Fn(String)) -> Result<Self> {
        let warn = |warning: &str| warn(format!("{}: {warning}", path.display()));
        parse_file(path, |text| {
            let start = text.trim_start();
            // Every glider's log has that record, whatever the file is called.
            let kind = if text.contains("\nHFDTE") { "igc".into() } else { extension(path) };
            ensure!(
                !OTHER_TRACKS.contains(&&*kind) || text.contains("<gpx"),
                "{} tracks are not read; convert it to GPX, with GPSBabel for example",
                kind.to_uppercase()
            );
            if extension(path) == "gpx" || start.starts_with("<?xml") || start.starts_with("<gpx") {
                return gpx::parse(start).map(Self::Track);
            }
            // Before the rows, which a later version may write in another way.
            let (version, spec) = world::read(text, path, warn)?;
            if version >= changes::FIRST_VERSION {
                return Ok(Self::Poses(parse_recording(text, warn)?, spec.into()));
            }
            if changes::read(text).iter().any(Result::is_ok) {
                warn("its changes count as comments; add the line `# world: version 3`");
            }
            Ok(Self::Poses(table::parse(text)?, spec.into()))
        })
    }
}

/// Its poses and its changes. A crash of the machine, or a copy to a full disk, can end it in the
/// middle of a line.
fn parse_recording(text: &str, warn: impl Fn(&str)) -> Result<Flight> {
    let parse = |text| {
        let changes = changes::read(text).into_iter().collect::<Result<_>>()?;
        anyhow::Ok(table::parse(text)?.with_changes(changes))
    };
    parse(text).or_else(|error| {
        let whole_lines = text.trim_end_matches(|character| !matches!(character, '\n' | '\r'));
        let is_cut = changes::could_begin_a_line(&text[whole_lines.len()..]);
        let Some(Ok(flight)) = is_cut.then(|| parse(whole_lines)) else { return Err(error) };
        warn(&format!("left out its last line, which seems to be cut short: {error}"));
        Ok(flight)
    })
}

/// The poses of a CSV file of any version.
pub fn read(path: &Path) -> Result<Flight> {
    parse_file(path, table::parse)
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
            "it may take {} MB at most; split it or keep fewer rows",
            MOST_FILE_BYTES >> 20
        );
        parse(&encoding_rs::UTF_8.decode(&bytes).0)
    };
    read().map_err(|problem| anyhow!("{}: {problem}", path.display()))
}

/// Writes all of a flight's poses, or nothing.
pub fn write(path: &Path, flight: &Flight, world: &WorldSpec) -> Result<()> {
    super::Output::create(path, &[])?.save(|out| {
        write!(out, "{HEADER}\n{}", world::lines(world, path))?;
        let mut rows = flight.keyframes().iter().map(recorder::row);
        Ok(rows.try_for_each(|row| out.write_all(row.as_bytes()))?)
    })
}
