//! Which files make one map.

use std::cmp::Reverse;
use std::fs::File;
use std::path::{Path, PathBuf};

use super::{
    read::{self, kinds},
    sorting::{Found, by_coordinates, by_names, paths},
};
use crate::{ReadOptions, Rules, Source};

impl Source {
    /// The most height files that make one map, and the most map files in a folder.
    pub const MOST_FILES: usize = crate::limits::MAP_FILES;

    /// Whether a file is a map, by its extension or, for .txt and .csv, by its first lines.
    pub fn is_map_file(file: &Path) -> bool {
        kinds::EXTENSIONS.contains(&&*kinds::extension(file))
            || kinds::is_table(file) && File::open(file).is_ok_and(kinds::is_grid)
    }

    /// One map from a height file and those that follow it, which their headers and names show to
    /// be more tiles or colours. With no file, the built-in one.
    pub fn of_files(files: &[PathBuf], options: &ReadOptions) -> Self {
        match files {
            [] => return Self::BuiltIn,
            // Loading refuses too many.
            _ if files.len() == 1 || files.len() > Self::MOST_FILES => {
                return Self::of_parts(files.into(), Vec::new());
            }
            _ => {}
        }
        let mut files = Vec::from_iter(files.iter().map(|file| Found::new(file, options)));
        // Under version 2, names meant nothing here, and only coordinates made a tile.
        let goes_by_names = options.rules != Rules::Version2;
        // A shell's `*.tif` may put a hillshade first.
        let rank = files[0].rank();
        let outranks_first = |file: &Found| {
            file.is_deep_grey()
                && !file.is_side_product()
                && file.rank() < rank
                && (files[0].is_side_product() || file.is_same_ground(&files[0]))
        };
        if goes_by_names && let Some(first) = files.iter().position(outranks_first) {
            files[..=first].rotate_right(1);
        }
        let ground = &files[0];
        let is_tile = |file: &&Found| {
            let may_be_tile = goes_by_names || file.place().and(ground.place()).is_some();
            std::ptr::eq(*file, ground) || may_be_tile && file.continues(ground, options)
        };
        let (tiles, colors): (Vec<_>, Vec<_>) = files.iter().partition(is_tile);
        Self::of_parts(paths(tiles), paths(colors))
    }

    /// The maps that coordinates or numbered names make of several files: tiles that adjoin, and
    /// heights under each photograph. Files that they tie to no other are left out.
    pub fn joined_among(files: &[PathBuf], options: &ReadOptions) -> Vec<Self> {
        let files = files.iter().map(|file| Found::new(file, options));
        let (placed, others): (Vec<_>, Vec<_>) = files.partition(|file| file.place().is_some());
        let mut maps = by_coordinates(&placed, &others, options);
        maps.extend(by_names(&others, options));
        maps
    }

    /// Of a folder's maps, the least comes first. Deep samples come before 8 bits, hillshades, masks
    /// and the like last, and a web map's zooms from the deepest.
    pub fn rank(&self, options: &ReadOptions) -> impl Ord + use<> {
        self.files().0.iter().min_by_key(|file| kinds::side_words(file)).map(|file| {
            let file = Found::new(file, options);
            let zoom = file.slot.as_ref().and_then(|slot| slot.series.zoom);
            (file.rank(), zoom.map(Reverse))
        })
    }

    /// Refuses height files whose headers cannot be read, which is quicker than loading them.
    pub fn check_headers(&self, options: &ReadOptions) -> Result<(), crate::Error> {
        self.files().0.iter().try_for_each(|file| read::read_footprint(file, options).map(drop))
    }

    /// Refuses colour files that cannot be read as pictures.
    pub fn check_colors(&self) -> Result<(), crate::Error> {
        self.files().1.iter().try_for_each(|file| read::read_colors(file, &|_| ()).map(drop))
    }

    pub(super) fn of_parts(mut heights: Vec<PathBuf>, mut colors: Vec<PathBuf>) -> Self {
        match heights.len() == 1 && colors.len() <= 1 {
            true => Self::Files { heights: heights.remove(0), colors: colors.pop() },
            false => Self::Tiles { heights, colors },
        }
    }
}
