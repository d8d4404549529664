//! Reads height maps and colour maps from files.
//!
//! A decoder, one for each format, streams rows of samples into a `Sink`. One sink makes heights of
//! them and the other colours, so the rules for either are written once.

mod asc;
mod bil;
mod colors;
mod detect;
mod doubts;
mod elevation;
mod esri;
mod exr;
mod foreign;
mod heights;
mod hgt;
mod image;
mod input;
mod mosaic;
mod options;
mod pcx;
mod png;
mod raw;
mod sample;
mod sidecars;
mod sink;
#[cfg(test)]
pub mod tests;
mod text;
mod tiff;
mod turn;
mod units;
mod voids;
mod xyz;

use std::fmt::Display;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use super::{Progress, geo::Georeference};
use crate::Error;
use colors::ColorSink;
pub use colors::{Picture, UNCOVERED};
pub use detect::EXTENSIONS;
pub use elevation::{Elevation, Unit};
use heights::{Grid, HeightSink};
use input::Input;
pub use options::{ByteOrder, Encoding, RawType, ReadOptions};
pub use png::NOTE_KEYWORD;
pub use sample::Sample;
use sink::HeaderSink;

/// The cause of a refusal and its remedy. The file's name is added last.
type Problem = String;

const BUILT_IN: &str = "the built-in map";

/// What a georeferenced file's header says of it.
pub struct Footprint {
    pub georeference: Georeference,
    pub sample: Sample,
    pub has_colors: bool,
}

/// Reads a height map in any format, or joins its tiles.
pub fn read_heights(
    paths: &[PathBuf],
    options: &ReadOptions,
    progress: Progress,
) -> Result<Elevation, Error> {
    let grid = match paths {
        [] => return Err(Error::Setting { name: "height", problem: "give a height file".into() }),
        [path] => read_grid(path, options, progress)?,
        tiles => mosaic::join(tiles, options, progress)?,
    };
    Elevation::new(grid).map_err(refusal(&paths[0]))
}

fn read_grid(path: &Path, options: &ReadOptions, progress: Progress) -> Result<Grid, Error> {
    let mut sink = HeightSink::new(options.encoding, progress);
    let mut grid = Input::open(path)
        .and_then(|mut input| detect::decode(&mut input, options, &mut sink))
        .and_then(|metadata| sink.finish(metadata))
        .map_err(refusal(path))?;
    name_in(&mut grid.warnings, path);
    Ok(grid)
}

/// Reads a colour map in any image format.
pub fn read_colors(path: &Path, progress: Progress) -> Result<Picture, Error> {
    let read = || {
        let mut input = Input::open(path)?;
        let mut sink = ColorSink::new(progress);
        let mut metadata = detect::decode(&mut input, &ReadOptions::default(), &mut sink)?;
        // Reading it twice takes a third of the memory that keeping its samples would.
        if sink.learn_from(&metadata) {
            metadata = detect::decode(&mut input, &ReadOptions::default(), &mut sink)?;
        }
        Ok(sink.finish(metadata))
    };
    let mut picture = read().map_err(refusal(path))?;
    name_in(&mut picture.warnings, path);
    Ok(picture)
}

/// `None` if the file is not georeferenced.
pub fn read_footprint(path: &Path, options: &ReadOptions) -> Result<Option<Footprint>, Error> {
    let mut sink = HeaderSink::default();
    let metadata = Input::open(path)
        .and_then(|mut input| detect::decode(&mut input, options, &mut sink))
        .map_err(refusal(path))?;
    let HeaderSink(layout) = sink;
    let (_, georeference) = turn::upright(&metadata, &layout);
    Ok(georeference.map(|georeference| Footprint {
        georeference: georeference.labelled(f32::INFINITY),
        sample: layout.sample,
        has_colors: layout.channels >= 3,
    }))
}

/// Reads heights from a PNG in memory.
pub fn embedded_heights(png: &[u8]) -> Result<Elevation, Error> {
    let mut sink = HeightSink::new(None, &|_| ());
    png::decode(Cursor::new(png), &mut sink)
        .and_then(|metadata| Elevation::new(sink.finish(metadata)?))
        .map_err(refusal(Path::new(BUILT_IN)))
}

/// Reads colours from a PNG in memory.
pub fn embedded_colors(png: &[u8]) -> Result<Picture, Error> {
    let mut sink = ColorSink::new(&|_| ());
    let metadata =
        png::decode(Cursor::new(png), &mut sink).map_err(refusal(Path::new(BUILT_IN)))?;
    Ok(sink.finish(metadata))
}

fn name_in(warnings: &mut [String], path: &Path) {
    warnings.iter_mut().for_each(|warning| *warning = format!("{}: {warning}", path.display()));
}

pub fn refusal(path: &Path) -> impl FnOnce(Problem) -> Error {
    |problem| Error::File { path: path.to_owned(), problem }
}

fn damaged(cause: impl Display) -> Problem {
    let cause = cause.to_string();
    let cause = cause.trim_end_matches(['.', '\n']);
    format!("the file is cut off or damaged ({cause}); download or export it again")
}
