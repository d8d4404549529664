//! Reads height maps and colour maps from files.
//!
//! A decoder, one for each format, streams rows of samples into a `Sink`. One sink makes heights of
//! them and the other colours, so the rules for either are written once.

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
mod turn;
mod units;
mod voids;
mod xyz;

use std::fmt::Display;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use super::geo::Georeference;
use crate::Error;
use crate::Progress;
pub use crate::{ByteOrder, Encoding, RawType, ReadOptions, Rules};
use colors::ColorSink;
pub use colors::{Picture, UNCOVERED};
pub use detect::EXTENSIONS;
pub use doubts::TIDE_METRES;
pub use elevation::{Elevation, Unit};
use heights::{Grid, HeightSink};
use input::{Input, MapFile};
pub use png::NOTE_KEYWORD;
pub use sample::Sample;
use sink::HeaderSink;
use storage::{Bare, Storage};

/// The cause of a refusal and its remedy. The file's name is added last.
type Problem = String;

const MOST_PACKED_SIDE: usize = 4096;
const BUILT_IN: &str = "the built-in map";

/// What a file's header says of it.
pub struct Footprint {
    pub size: [usize; 2],
    pub georeference: Option<Georeference>,
    pub sample: Sample,
    pub has_colors: bool,
    bare: Option<Bare>,
}

impl Footprint {
    /// Whether it has one band of more than 8 bits, as a survey's heights have.
    pub fn is_deep_grey(&self) -> bool {
        !self.has_colors && self.sample != Sample::U8
    }
}

/// Reads a height map in any format, or joins its tiles.
pub fn read_heights(
    paths: &[PathBuf],
    options: &ReadOptions,
    progress: Progress,
) -> Result<Elevation, Error> {
    let grid = mosaic::join(&mosaic::tiles_in(paths, options)?, options, progress)?;
    Elevation::new(grid).map_err(refusal(&paths[0]))
}

fn read_grid(
    file: &MapFile,
    options: &ReadOptions,
    storage: Storage,
    progress: Progress,
) -> Result<Grid, Error> {
    let path = &file.path;
    let read = |encoding, progress: Progress| {
        let mut sink = HeightSink::new(encoding, progress);
        let metadata = detect::decode(&mut file.open()?, options, &mut sink)?;
        sink.finish(metadata, storage)
    };
    let mut grid = match read(options.encoding, progress) {
        // No heights are real in both encodings.
        Err(problem) if problem == heights::COLOURFUL => {
            [Encoding::Terrarium, Encoding::TerrainRgb]
                .into_iter()
                .find_map(|encoding| {
                    let grid = read(Some(encoding), &|_| ()).ok()?;
                    doubts::is_packed_terrain(&grid.heights, encoding).then_some(grid)
                })
                .ok_or(problem)
        }
        grid => grid,
    }
    .map_err(refusal(path))?;
    if grid.is_real && options.rules == Rules::Current {
        voids::mark_collar(&mut grid);
    }
    name_in(&mut grid.warnings, path);
    Ok(grid)
}

/// Reads a colour map in any image format.
pub fn read_colors(path: &Path, progress: Progress) -> Result<Picture, Error> {
    let read = || {
        let mut input = match &MapFile::all_in(path)?[..] {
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

fn read_header(file: &MapFile, options: &ReadOptions) -> Result<Footprint, Error> {
    let mut sink = HeaderSink::default();
    let metadata = file
        .open()
        .and_then(|mut input| detect::decode(&mut input, options, &mut sink))
        .map_err(refusal(&file.path))?;
    let HeaderSink(layout) = sink;
    let (_, georeference) = turn::upright(&metadata, &layout);
    Ok(Footprint {
        size: [layout.width, layout.height],
        georeference: georeference.map(|it| it.labelled(f32::INFINITY)),
        sample: layout.sample,
        has_colors: layout.channels >= 3,
        bare: metadata.bare,
    })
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
