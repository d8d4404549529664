//! Reads height maps and colour maps from files.
//!
//! A decoder, one for each format, streams rows of samples into a `Sink`. One sink makes heights of
//! them and the other colours, so the rules for either are written once.

mod asc;
mod cells;
mod colors;
mod detect;
mod exr;
mod geotiff;
mod heights;
mod hgt;
mod image;
mod options;
mod pcx;
mod png;
mod raw;
mod sample;
mod sink;
#[cfg(test)]
mod tests;
mod tiff;
mod voids;

use std::fmt::Display;
use std::fs::File;
use std::io::{BufReader, Cursor};
use std::path::Path;

use crate::Error;
use crate::color::Texel;
use crate::raster::Raster;
use colors::ColorSink;
use heights::HeightSink;
pub use heights::{Elevation, Unit};
pub use options::{ByteOrder, Encoding, RawType, ReadOptions};
pub use png::NOTE_KEYWORD;

/// The cause of a refusal and its remedy. The file's name is added last.
type Problem = String;

const BUILT_IN: &str = "the built-in map";

/// Reads a height map in any format.
pub fn read_heights(path: &Path, options: &ReadOptions) -> Result<Elevation, Error> {
    let mut sink = HeightSink::new(options.encoding);
    Input::open(path)
        .and_then(|mut input| detect::decode(&mut input, options, &mut sink))
        .and_then(|metadata| sink.finish(metadata))
        .map_err(refusal(path))
}

/// Reads a colour map in any image format. No texel is marked as water.
pub fn read_colors(path: &Path) -> Result<Raster<Texel>, Error> {
    let mut sink = ColorSink::default();
    Input::open(path)
        .and_then(|mut input| detect::decode(&mut input, &ReadOptions::default(), &mut sink))
        .map_err(refusal(path))?;
    Ok(sink.finish())
}

/// Reads heights from a PNG in memory.
pub fn embedded_heights(png: &[u8]) -> Result<Elevation, Error> {
    let mut sink = HeightSink::new(None);
    png::decode(Cursor::new(png), &mut sink)
        .and_then(|metadata| sink.finish(metadata))
        .map_err(refusal(Path::new(BUILT_IN)))
}

/// Reads colours from a PNG in memory.
pub fn embedded_colors(png: &[u8]) -> Result<Raster<Texel>, Error> {
    let mut sink = ColorSink::default();
    png::decode(Cursor::new(png), &mut sink).map_err(refusal(Path::new(BUILT_IN)))?;
    Ok(sink.finish())
}

/// An open file that is not empty.
struct Input<'a> {
    path: &'a Path,
    reader: BufReader<File>,
    len_bytes: u64,
}

impl<'a> Input<'a> {
    fn open(path: &'a Path) -> Result<Self, Problem> {
        let unreadable = |error| format!("cannot open it: {error}; check the name and permissions");
        let metadata = path.metadata().map_err(unreadable)?;
        if !metadata.is_file() {
            return Err("this is a folder, pipe or device; name a map file instead".into());
        }
        if metadata.len() == 0 {
            return Err("the file is empty; download or export it again".into());
        }
        let reader = BufReader::new(File::open(path).map_err(unreadable)?);
        Ok(Self { path, reader, len_bytes: metadata.len() })
    }

    /// In lower case, and empty if there is none.
    fn extension(&self) -> String {
        self.path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
    }
}

fn refusal(path: &Path) -> impl FnOnce(Problem) -> Error {
    |problem| Error::File { path: path.to_owned(), problem }
}

fn damaged(cause: impl Display) -> Problem {
    let cause = cause.to_string();
    let cause = cause.trim_end_matches(['.', '\n']);
    format!("the file is cut off or damaged ({cause}); download or export it again")
}
