//! Flight files: CSV with the header `t,x,y,z,yaw,pitch,roll`.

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
pub use world::Fact;

use crate::flight::Flight;

/// Several hours at 60 rows a second.
const MOST_FILE_BYTES: u64 = 256 << 20;

/// The flight, and what the file says of its world.
pub fn read(path: &Path) -> Result<(Flight, Vec<Fact>)> {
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
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        Ok((table::parse(&text)?, world::facts(&text)))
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
