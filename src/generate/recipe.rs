//! The landforms of each biome.

use super::erosion::Erosion;
use crate::landscape::Biome;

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
    /// The share of the map that the floor takes.
    pub floor_share: f32,
    /// The share of the map over which the ground steepens, from the floor to the mountains.
    pub foothill_share: f32,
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
    floor_share: 0.11,
    foothill_share: 0.4,
    variety: 0.5,
    erosion: Erosion { stream_area: 2.5e-4, cragginess: 0.5 },
    profile: &[(0.0, -0.6), (0.3, 46.0), (0.6, 98.0), (1.0, 180.0)],
    crag_texels: 2.0,
};

const CANYON: Recipe = Recipe {
    lowland: Lowland::River,
    floor: Floor::Water,
    floor_share: 0.05,
    foothill_share: 0.1,
    variety: 0.2,
    erosion: Erosion { stream_area: 2.5e-4, cragginess: 0.5 },
    profile: &[
        (0.0, -0.4),
        (0.04, 4.0),
        (0.1, 14.0),
        (0.125, 32.0),
        (0.19, 36.0),
        (0.26, 48.0),
        (0.29, 72.0),
        (0.37, 76.0),
        (0.43, 86.0),
        (0.455, 104.0),
        (0.72, 109.0),
        (0.76, 114.0),
        (0.78, 126.0),
        (1.0, 130.0),
    ],
    crag_texels: 0.5,
};

const ISLANDS: Recipe = Recipe {
    lowland: Lowland::Around(3),
    floor: Floor::Reefs,
    floor_share: 0.56,
    foothill_share: 0.25,
    variety: 0.4,
    erosion: Erosion { stream_area: 1.2e-4, cragginess: 0.45 },
    profile: &[(0.0, -0.1), (0.03, 2.6), (0.4, 42.0), (1.0, 115.0)],
    crag_texels: 1.0,
};

const DESERT: Recipe = Recipe {
    lowland: Lowland::Around(5),
    floor: Floor::Dunes,
    floor_share: 0.76,
    foothill_share: 0.05,
    variety: 0.3,
    erosion: Erosion { stream_area: 2e-4, cragginess: 0.6 },
    profile: &[(0.0, 0.0), (0.24, 24.0), (0.31, 58.0), (0.44, 63.0), (0.49, 84.0), (1.0, 92.0)],
    crag_texels: 0.6,
};

const ARCTIC: Recipe = Recipe {
    lowland: Lowland::Valleys,
    floor: Floor::Floes,
    floor_share: 0.3,
    foothill_share: 0.08,
    variety: 0.6,
    erosion: Erosion { stream_area: 5e-4, cragginess: 0.5 },
    profile: &[(0.0, -2.0), (0.07, 9.0), (0.27, 62.0), (0.45, 78.0), (0.6, 88.0), (1.0, 155.0)],
    crag_texels: 1.2,
};
