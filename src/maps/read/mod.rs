//! Reads height maps and colour maps from files.
//!
//! A decoder, one for each format, streams rows of samples into a `Sink`. One sink makes heights of
//! them and the other colours, so the rules for either are written once. `tile` reads
//! one file that way, and `mosaic` joins several.

mod archive;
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
pub mod kinds;
mod mosaic;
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
mod xyz;

use std::io::Cursor;
use std::path::{Path, PathBuf};

use crate::{Error, Progress, ReadOptions};
use colors::ColorSink;
pub use colors::{Picture, UNCOVERED};
pub use doubts::TIDE_METRES;
pub use elevation::{Elevation, Unit};
use heights::HeightSink;
use input::MapFile;
pub use png::NOTE_KEYWORD;
use problem::name_in;
pub use problem::refusal;
pub use sample::Sample;
use storage::Storage;
pub use tile::Footprint;
use tile::{read_grid, read_header};

const MOST_PACKED_SIDE: usize = 4096;
const BUILT_IN: &str = "the built-in map";

/// Reads a height map in any format, or joins its tiles.
pub fn read_heights(
    paths: &[PathBuf],
    options: &ReadOptions,
    progress: Progress,
) -> Result<Elevation, Error> {
    let grid = mosaic::join(&mosaic::tiles_in(paths, options)?, options, progress)?;
    Elevation::new(grid).map_err(refusal(&paths[0]))
}

/// Reads a colour map in any image format.
pub fn read_colors(path: &Path, progress: Progress) -> Result<Picture, Error> {
    let read = || {
        let mut files = MapFile::all_in(path)?;
        archive::keep_least(&mut files, |it| {
            (kinds::side_words(&it.path), kinds::is_preview(&it.path))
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

/// A .zip's is that of its tiles together.
pub fn read_footprint(path: &Path, options: &ReadOptions) -> Result<Footprint, Error> {
    let tiles = mosaic::tiles_in(&[path.into()], options)?;
    let mut footprint = read_header(&tiles[0], options)?;
    if tiles.len() > 1 && footprint.georeference.is_some() {
        footprint.georeference = Some(mosaic::around(&mosaic::places(&tiles, options)?));
    }
    Ok(footprint)
}

/// Whether an RGB file holds packed heights. One too large for a tile is taken for a photograph.
pub fn is_packed(path: &Path, options: &ReadOptions) -> bool {
    // Any picture would unpack under a flag.
    let options = &ReadOptions { encoding: None, ..options.clone() };
    let is_packed = |tile: &MapFile| {
        read_header(tile, options).is_ok_and(|it| it.size[0].max(it.size[1]) <= MOST_PACKED_SIDE)
            && read_grid(tile, options, Storage::default(), &|_| ())
                .is_ok_and(|grid| grid.encoding.is_some())
    };
    mosaic::tiles_in(&[path.into()], options).is_ok_and(|tiles| is_packed(&tiles[0]))
}

/// Reads heights from a PNG in memory.
pub fn embedded_heights(png: &[u8]) -> Result<Elevation, Error> {
    let mut sink = HeightSink::new(None, &|_| ());
    png::decode(Cursor::new(png), &mut sink)
        .and_then(|metadata| Elevation::new(sink.finish(metadata, Storage::default())?))
        .map_err(refusal(Path::new(BUILT_IN)))
}

/// Reads colours from a PNG in memory.
pub fn embedded_colors(png: &[u8]) -> Result<Picture, Error> {
    let mut sink = ColorSink::new(&|_| ());
    let metadata =
        png::decode(Cursor::new(png), &mut sink).map_err(refusal(Path::new(BUILT_IN)))?;
    Ok(sink.finish(metadata))
}
