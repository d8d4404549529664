//! Where a world comes from, and which georeferenced files make one map.

use std::path::PathBuf;

use super::geo::adjoining;
use super::read::{self, Footprint, ReadOptions, Sample};

/// A map that has this share of its ground under another lies over it, and is no neighbour.
const SAME_GROUND_SHARE: f64 = 0.9;
/// The tiles of one survey have cells within this share of one another's.
const SAME_CELL_SHARE: f64 = 0.05;

/// Where a world comes from.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Source {
    /// The alpine landscape inside the library.
    BuiltIn,
    /// Map files.
    Files {
        /// The height map.
        heights: PathBuf,
        /// The colour map. Without one, the heights are painted.
        colors: Option<PathBuf>,
    },
    /// Georeferenced files, joined into one map. Where they overlap, the earlier shows.
    Tiles {
        /// At least one height map.
        heights: Vec<PathBuf>,
        /// Photographs. Ground that none covers is painted.
        colors: Vec<PathBuf>,
    },
    /// The generator.
    Seed {
        /// The same seed, side and biome always give the same world.
        seed: u64,
        /// Texels along each side.
        side: usize,
    },
}

impl Source {
    /// The extensions, in lower case, by which map files are known from others.
    pub const EXTENSIONS: &[&str] = &read::EXTENSIONS;

    /// One map from a height file and those that follow it, which their headers show to be more
    /// tiles or colours. With no file, the built-in one.
    pub fn of_files(files: &[PathBuf], options: &ReadOptions) -> Self {
        let Some((first, others)) = files.split_first() else { return Self::BuiltIn };
        let ground = others.first().and_then(|_| footprint(first, options));
        let is_tile = |file: &PathBuf| {
            ground.as_ref().is_some_and(|ground| {
                footprint(file, options).is_some_and(|it| !is_picture(&it, ground))
            })
        };
        let (tiles, colors) = others.iter().cloned().partition(is_tile);
        Self::of_parts([vec![first.clone()], tiles].concat(), colors)
    }

    /// The maps that coordinates make of several files: tiles that adjoin, and heights under each
    /// photograph. Files that they tie to no other are left out.
    pub fn joined_among(files: &[PathBuf], options: &ReadOptions) -> Vec<Self> {
        let placed = files.iter().filter_map(|file| Some((file, footprint(file, options)?)));
        let (photos, heights): (Vec<_>, Vec<_>) =
            placed.partition(|(_, it)| it.has_colors && options.encoding.is_none());
        let [heights, photos] = [&heights, &photos].map(|files| surveys(files));
        let paths = |survey: &[&Placed]| survey.iter().map(|file| file.0.clone()).collect();
        let mut maps = Vec::new();
        for tiles in &heights {
            let is_covered = |photo: &&Placed| {
                tiles
                    .iter()
                    .any(|tile| share(&tile.1, &photo.1) > 0.01 || share(&photo.1, &tile.1) > 0.5)
            };
            let photos = photos
                .iter()
                .map(|photos| Vec::from_iter(photos.iter().copied().filter(is_covered)));
            let count = maps.len();
            maps.extend(
                photos
                    .filter(|it| !it.is_empty())
                    .map(|it| Self::of_parts(paths(tiles), paths(&it))),
            );
            if maps.len() == count && tiles.len() > 1 {
                maps.push(Self::of_parts(paths(tiles), Vec::new()));
            }
        }
        maps
    }

    /// Its height files and its colour files, if it has any.
    pub fn files(&self) -> (&[PathBuf], &[PathBuf]) {
        match self {
            Self::Files { heights, colors } => (std::slice::from_ref(heights), colors.as_slice()),
            Self::Tiles { heights, colors } => (heights, colors),
            Self::BuiltIn | Self::Seed { .. } => (&[], &[]),
        }
    }

    fn of_parts(mut heights: Vec<PathBuf>, mut colors: Vec<PathBuf>) -> Self {
        match heights.len() == 1 && colors.len() <= 1 {
            true => Self::Files { heights: heights.remove(0), colors: colors.pop() },
            false => Self::Tiles { heights, colors },
        }
    }
}

type Placed<'a> = (&'a PathBuf, Footprint);

/// A file that cannot be read is refused when it is loaded.
fn footprint(file: &std::path::Path, options: &ReadOptions) -> Option<Footprint> {
    read::read_footprint(file, options).ok()?
}

/// Of one map's ground, under another.
fn share(map: &Footprint, cover: &Footprint) -> f64 {
    map.georeference.share_under(&cover.georeference).unwrap_or(0.0)
}

fn is_same_ground(a: &Footprint, b: &Footprint) -> bool {
    share(a, b).max(share(b, a)) > SAME_GROUND_SHARE
}

/// Whether a file is a picture of the ground, rather than more of it.
fn is_picture(file: &Footprint, ground: &Footprint) -> bool {
    let could_be = file.has_colors || matches!(file.sample, Sample::U8 | Sample::U16);
    file.has_colors && !ground.has_colors
        || file.sample == Sample::U8 && ground.sample != Sample::U8
        || could_be && is_same_ground(file, ground)
}

/// Files in groups that adjoin, have cells of one size, and do not repeat their ground.
fn surveys<'a>(files: &'a [Placed<'a>]) -> Vec<Vec<&'a Placed<'a>>> {
    let places: Vec<_> = files.iter().map(|file| file.1.georeference.clone()).collect();
    // From north to south, since tiles in degrees have fewer columns towards the poles.
    let cells: Vec<_> =
        places.iter().map(|place| place.cell_metres().map_or(f64::NAN, |cell| cell[1])).collect();
    let suits = |a: usize, b: usize| {
        let [first, second] = [&files[a].1, &files[b].1];
        (cells[a] / cells[b] - 1.0).abs() < SAME_CELL_SHARE
            && (first.sample == Sample::U8) == (second.sample == Sample::U8)
            && !is_same_ground(first, second)
    };
    let members = |group: Vec<usize>| group.into_iter().map(|index| &files[index]).collect();
    adjoining(&places, suits).into_iter().map(members).collect()
}
