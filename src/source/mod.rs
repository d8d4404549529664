//! What to load, and how.

mod decisions;
mod options;
mod reading;

use std::{ops::RangeInclusive, path::PathBuf};

pub use decisions::Decisions;
pub use options::LoadOptions;
pub use reading::*;

/// Where a world comes from. All but a seed need the feature `maps`.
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
    /// Files that coordinates or numbered names join into one map. Where they overlap, the earlier shows.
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
    /// The texels that a map may have along a side.
    pub const SIDES: RangeInclusive<usize> = crate::limits::MAP_SIDE;

    /// Its height files and its colour files, if it has any.
    pub fn files(&self) -> (&[PathBuf], &[PathBuf]) {
        match self {
            Self::Files { heights, colors } => (std::slice::from_ref(heights), colors.as_slice()),
            Self::Tiles { heights, colors } => (heights, colors),
            Self::BuiltIn | Self::Seed { .. } => (&[], &[]),
        }
    }
}
