//! The colours and plants of each biome.

use super::Biome;
use crate::Shape;

/// Colours are `0xRRGGBB` in full daylight. A line is an altitude from 0 at the lowest ground to 1
/// at the highest, and a slope is rise over run.
#[derive(Clone, Copy, Debug)]
pub struct Palette {
    pub deep_water: u32,
    pub shallow_water: u32,
    pub beach: u32,
    /// Open ground where it is damp, and where it is dry.
    pub lush: u32,
    pub dry: u32,
    /// Open ground above the trees.
    pub upland: u32,
    pub forest: u32,
    pub scree: u32,
    /// The beds of rock, from the bottom up. They repeat.
    pub strata: [u32; 6],
    pub snow: u32,
    /// How far out from the shore the water stays shallow; 1 suits a lagoon.
    pub shallows: f32,
    /// The grain of open ground, from 0 for smooth to 1 for as rough as rock.
    pub roughness: f32,
    /// How many times the beds repeat between the lowest ground and the highest.
    pub strata_repeats: f32,
    /// How far the beds are bent, in repeats.
    pub strata_folding: f32,
    pub beach_line: f32,
    pub tree_line: f32,
    pub snow_line: f32,
    /// The snow line rises until no more than this share of the land is above it.
    pub max_snow_share: f32,
    /// Steeper ground is bare rock.
    pub cliff_slope: f32,
    /// About what share of the ground below the tree line is wooded.
    pub forest_share: f32,
    /// The trees of low ground and of high ground.
    pub trees: [Shape; 2],
    /// What grows alone in the open, and the chance of one at each site.
    pub loner: Shape,
    pub loner_chance: f32,
}

impl Biome {
    pub(super) fn palette(self) -> &'static Palette {
        match self {
            Biome::Alpine => &ALPINE,
            Biome::Canyon => &CANYON,
            Biome::Islands => &ISLANDS,
            Biome::Desert => &DESERT,
            Biome::Arctic => &ARCTIC,
        }
    }
}

/// A line far above every summit.
const NEVER: f32 = 9.0;

const ALPINE: Palette = Palette {
    deep_water: 0x14486a,
    shallow_water: 0x3c9c9c,
    beach: 0xa8a284,
    lush: 0x4c7a38,
    dry: 0x86984a,
    upland: 0x868c50,
    forest: 0x315a34,
    scree: 0x84867a,
    strata: [0x626466, 0x7c7c78, 0x565a5e, 0x807e76, 0x606262, 0x727472],
    snow: 0xe8edf4,
    shallows: 0.5,
    roughness: 0.35,
    strata_repeats: 4.0,
    strata_folding: 0.5,
    beach_line: 0.003,
    tree_line: 0.3,
    snow_line: 0.44,
    max_snow_share: 0.2,
    cliff_slope: 1.25,
    forest_share: 0.55,
    trees: [Shape::Broadleaf, Shape::Conifer],
    loner: Shape::Conifer,
    loner_chance: 0.012,
};

const CANYON: Palette = Palette {
    deep_water: 0x1c5c60,
    shallow_water: 0x5a9c84,
    beach: 0xd2b286,
    lush: 0x8c8a4c,
    dry: 0xbc8a58,
    upland: 0xb88c5c,
    forest: 0x52722f,
    scree: 0xb4704a,
    strata: [0x864832, 0xac603c, 0xc8986a, 0x9a5236, 0xb8764a, 0xd0ac82],
    snow: 0xf4f7fc,
    shallows: 0.6,
    roughness: 0.5,
    strata_repeats: 2.6,
    strata_folding: 0.03,
    beach_line: 0.006,
    tree_line: 0.06,
    snow_line: NEVER,
    max_snow_share: 0.0,
    cliff_slope: 0.75,
    forest_share: 0.6,
    trees: [Shape::Broadleaf, Shape::Broadleaf],
    loner: Shape::Cactus,
    loner_chance: 0.015,
};

const ISLANDS: Palette = Palette {
    deep_water: 0x0e5490,
    shallow_water: 0x3cd2c8,
    beach: 0xf0e0b0,
    lush: 0x4c8c36,
    dry: 0x8ca848,
    upland: 0x679838,
    forest: 0x2e6830,
    scree: 0x5c7838,
    strata: [0x54544a, 0x66624e, 0x484a44, 0x6c6450, 0x505248, 0x5e5e50],
    snow: 0xf4f7fc,
    shallows: 1.6,
    roughness: 0.35,
    strata_repeats: 4.0,
    strata_folding: 0.2,
    beach_line: 0.016,
    tree_line: 0.7,
    snow_line: NEVER,
    max_snow_share: 0.0,
    cliff_slope: 1.6,
    forest_share: 0.62,
    trees: [Shape::Palm, Shape::Broadleaf],
    loner: Shape::Palm,
    loner_chance: 0.05,
};

const DESERT: Palette = Palette {
    deep_water: 0x14647c,
    shallow_water: 0x48b4a4,
    beach: 0xb8b070,
    lush: 0xd4985a,
    dry: 0xe4b478,
    upland: 0xdaa468,
    forest: 0x528034,
    scree: 0xc88c58,
    strata: [0x96583c, 0xac6c46, 0x844c38, 0xb87c54, 0x9e5e3e, 0xbe8c62],
    snow: 0xf4f7fc,
    shallows: 0.7,
    roughness: 0.12,
    strata_repeats: 3.0,
    strata_folding: 0.04,
    beach_line: 0.005,
    tree_line: 0.035,
    snow_line: NEVER,
    max_snow_share: 0.0,
    cliff_slope: 1.25,
    forest_share: 0.8,
    trees: [Shape::Palm, Shape::Palm],
    loner: Shape::Cactus,
    loner_chance: 0.005,
};

const ARCTIC: Palette = Palette {
    deep_water: 0x0e3050,
    shallow_water: 0x3884a0,
    beach: 0xb0d4e4,
    lush: 0xb0d0e4,
    dry: 0xd4e2ee,
    upland: 0xd0dce8,
    forest: 0x4c6c68,
    scree: 0x9ca8b4,
    strata: [0x484e5a, 0x5e626c, 0x3e4450, 0x6a6a70, 0x4c505a, 0x585e6a],
    snow: 0xd8e5ee,
    shallows: 0.6,
    roughness: 0.15,
    strata_repeats: 5.0,
    strata_folding: 0.25,
    beach_line: 0.012,
    tree_line: 0.16,
    snow_line: 0.08,
    max_snow_share: 1.0,
    cliff_slope: 1.15,
    forest_share: 0.25,
    trees: [Shape::Conifer, Shape::Conifer],
    loner: Shape::Rock,
    loner_chance: 0.004,
};

/// Dust and rock, where nothing grows.
pub const MOON: Palette = Palette {
    beach: 0x8c8c8a,
    lush: 0x7c7b7a,
    dry: 0x989692,
    upland: 0xa4a29e,
    scree: 0x9c9a98,
    strata: [0x8c8b8a, 0xa09e9c, 0x848382, 0xa8a6a2, 0x908e8c, 0x9a9896],
    roughness: 0.3,
    forest_share: -NEVER,
    ..DESERT
};

pub const MARS: Palette = Palette {
    lush: 0x9c5c3c,
    dry: 0xc07c4c,
    upland: 0xc48858,
    scree: 0x905438,
    strata: DESERT.strata,
    ..MOON
};
