//! Reads height maps and colour maps from files.
//!
//! A decoder, one for each format, streams rows of samples into a `Sink`. One sink makes heights of
//! them and the other colours, so the rules for either are written once. `tile` reads
//! one file that way, `classify` says which files hold heights, and `mosaic` joins several.

mod archive;
mod asc;
mod bil;
pub mod classify;
mod colors;
mod detect;
mod elevation;
mod esri;
mod exr;
mod foreign;
mod heights;
mod hgt;
mod image;
mod input;
pub mod kinds;
mod mosaic;
pub mod names;
pub mod number;
mod pcx;
mod png;
mod problem;
mod raw;
mod sample;
pub mod series;
mod sidecars;
mod sink;
mod storage;
#[cfg(test)]
pub mod tests;
mod text;
mod tiff;
mod tile;
mod turn;
mod units;
mod voids;
mod warnings;
mod xyz;

use std::io::Cursor;
use std::path::{Path, PathBuf};

use crate::{Error, Progress, ReadOptions, limits::MAP_FILES};
use colors::ColorSink;
pub use colors::{Picture, UNCOVERED};
pub use elevation::Elevation;
use heights::HeightSink;
use input::{Input, MOST_UNPACKED_BYTES, MapFile, in_sidecar};
pub use png::NOTE_KEYWORD;
pub use problem::refusal;
use problem::{Problem, damaged, name_in, too_many};
pub use sample::Sample;
use sink::{HeaderSink, Layout, Metadata, Purpose, SampleCounter, Sink, zeroed};
use storage::{Headerless, Storage};
use turn::{Turn, north_up};
use units::{FOOT, Length, METRE};
pub use warnings::TIDE_METRES;

/// Reads a height map in any format, or joins its tiles.
pub fn read_heights(
    paths: &[PathBuf],
    options: &ReadOptions,
    progress: Progress,
) -> Result<Elevation, Error> {
    let no_file = || Error::Setting { name: "height", problem: "give a height file".into() };
    let first = paths.first().ok_or_else(no_file)?;
    let mut tiles = Vec::new();
    for path in paths {
        tiles.extend(classify::tiles_in(&path.as_path().into(), options)?);
        if tiles.len().max(paths.len()) > MAP_FILES {
            return Err(refusal(first)(too_many()));
        }
    }
    mosaic::join(&tiles, options, progress)?.filled().map_err(refusal(first))
}

/// Reads a colour map in any image format.
pub fn read_colors(path: &Path, progress: Progress) -> Result<Picture, Error> {
    let read = || {
        let mut files = MapFile::from(path).contents()?;
        kinds::keep_least(&mut files, |it| {
            (names::Name::of(&it.path).side_words(), kinds::is_preview(&it.path))
        });
        let mut input = match &files[..] {
            [file] => file.open()?,
            _ => return Err("it holds several pictures; unpack it, and name them".into()),
        };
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

/// Reads heights and their colours from PNGs in memory.
pub fn embedded(heights: &[u8], colors: &[u8]) -> Result<(Elevation, Picture), Problem> {
    let read_heights = || {
        let mut sink = HeightSink::new(None, &|_| ());
        png::decode(Cursor::new(heights), &mut sink)
            .and_then(|it| sink.finish(it, Storage::default()))
    };
    let read_colors = || {
        let mut sink = ColorSink::new(&|_| ());
        png::decode(Cursor::new(colors), &mut sink).map(|it| sink.finish(it))
    };
    let (heights, colors) = rayon::join(read_heights, read_colors);
    Ok((heights?, colors?))
}
