//! The landforms of each biome.

use super::erosion::Erosion;
use crate::Biome;

/// Where the lowest ground lies.
pub enum Lowland {
    /// A net of valleys, which widen into lakes.
    Valleys,
    /// One river that winds right across the map.
    River,
    /// Everywhere except some separate masses, about this many across the map.
    Around(u32),
}

/// What lies on the lowest ground.
pub enum Floor {
    Water,
    /// Water, with sandbars off the coast.
    Reefs,
    /// Water, with drifting ice.
    Floes,
    /// Sand, with water in the deepest hollows.
    Dunes,
}

/// Heights are in texels of a 1024² map, and scale with its side.
pub struct Recipe {
    pub lowland: Lowland,
    pub floor: Floor,
    /// The fraction of the map that the floor takes.
    pub floor_fraction: f32,
    /// The fraction of the map over which the ground steepens, from the floor to the mountains.
    pub foothill_fraction: f32,
    /// How much some ranges outgrow others, from 0 to 1.
    pub variety: f32,
    pub erosion: Erosion,
    /// The height that each eroded height from 0 to 1 becomes. Steps make cliffs and benches, and
    /// a start below zero floods the river mouths.
    pub profile: &'static [(f32, f32)],
    /// The height of the bumps on high ground.
    pub crag_texels: f32,
}

impl Biome {
    pub(super) fn recipe(self) -> &'static Recipe {
        match self {
            Biome::Alpine => &ALPINE,
            Biome::Canyon => &CANYON,
            Biome::Islands => &ISLANDS,
            Biome::Desert => &DESERT,
            Biome::Arctic => &ARCTIC,
        }
    }
}

const ALPINE: Recipe = Recipe {
    lowland: Lowland::Valleys,
    floor: Floor::Water,
    floor_fraction: 0.12,
    foothill_fraction: 0.45,
    variety: 0.6,
    erosion: Erosion { stream_area: 2.5e-3, gullying: 0.45, cragginess: 0.4 },
    profile: &[(0.0, -1.5), (0.1, 9.0), (0.3, 41.0), (1.0, 158.0)],
    crag_texels: 1.5,
};

const CANYON: Recipe = Recipe {
    lowland: Lowland::River,
    floor: Floor::Water,
    floor_fraction: 0.05,
    foothill_fraction: 0.15,
    variety: 0.2,
    erosion: Erosion { stream_area: 3e-3, gullying: 0.25, cragginess: 0.45 },
    profile: &[
        (0.0, -0.4),
        (0.05, 3.5),
        (0.11, 12.0),
        (0.15, 27.0),
        (0.22, 30.0),
        (0.29, 39.0),
        (0.345, 60.0),
        (0.43, 63.0),
        (0.48, 70.0),
        (0.52, 86.0),
        (0.72, 90.0),
        (0.76, 94.0),
        (0.79, 105.0),
        (1.0, 108.0),
    ],
    crag_texels: 0.5,
};

const ISLANDS: Recipe = Recipe {
    lowland: Lowland::Around(5),
    floor: Floor::Reefs,
    floor_fraction: 0.63,
    foothill_fraction: 0.25,
    variety: 0.4,
    erosion: Erosion { stream_area: 1.2e-3, gullying: 0.5, cragginess: 0.35 },
    profile: &[(0.0, -0.1), (0.03, 2.4), (0.4, 32.0), (1.0, 92.0)],
    crag_texels: 0.6,
};

const DESERT: Recipe = Recipe {
    lowland: Lowland::Around(5),
    floor: Floor::Dunes,
    floor_fraction: 0.72,
    foothill_fraction: 0.05,
    variety: 0.3,
    erosion: Erosion { stream_area: 1.5e-3, gullying: 0.4, cragginess: 0.55 },
    profile: &[
        (0.0, 0.0),
        (0.1, 5.0),
        (0.3, 24.0),
        (0.41, 54.0),
        (0.53, 58.0),
        (0.61, 76.0),
        (1.0, 80.0),
    ],
    crag_texels: 0.6,
};

const ARCTIC: Recipe = Recipe {
    lowland: Lowland::Valleys,
    floor: Floor::Floes,
    floor_fraction: 0.3,
    foothill_fraction: 0.15,
    variety: 0.6,
    erosion: Erosion { stream_area: 2e-3, gullying: 0.4, cragginess: 0.45 },
    profile: &[(0.0, -2.0), (0.08, 7.0), (0.3, 44.0), (0.55, 66.0), (1.0, 135.0)],
    crag_texels: 0.8,
};
