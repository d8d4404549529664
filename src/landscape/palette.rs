//! The colours and plants of each biome.

use super::Biome;
use crate::object::Shape;

/// Colours are `0xRRGGBB` in full daylight. A line is an altitude from 0 at the lowest ground to 1
/// at the highest, and a slope is rise over run.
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
    /// How many times the beds repeat between the lowest ground and the highest.
    pub strata_repeats: f32,
    /// How far the beds are bent, in repeats.
    pub strata_folding: f32,
    pub beach_line: f32,
    pub tree_line: f32,
    pub snow_line: f32,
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

const ALPINE: Palette = Palette {
    deep_water: 0x14486a,
    shallow_water: 0x3c9c9c,
    beach: 0xb4a888,
    lush: 0x4f8434,
    dry: 0x8aa044,
    upland: 0x8f8c52,
    forest: 0x2c5530,
    scree: 0x9c9488,
    strata: [0x7c766f, 0x8f867b, 0x6c6866, 0x968a7a, 0x77706a, 0x877f78],
    snow: 0xf4f7fc,
    strata_repeats: 4.0,
    strata_folding: 0.5,
    beach_line: 0.004,
    tree_line: 0.33,
    snow_line: 0.58,
    cliff_slope: 1.15,
    forest_share: 0.55,
    trees: [Shape::Broadleaf, Shape::Conifer],
    loner: Shape::Conifer,
    loner_chance: 0.012,
};

const CANYON: Palette = Palette {
    deep_water: 0x1c5c60,
    shallow_water: 0x5a9c84,
    beach: 0xd2b286,
    lush: 0x9a8f4e,
    dry: 0xc4905a,
    upland: 0xc99660,
    forest: 0x52722f,
    scree: 0xb4704a,
    strata: [0x8e4630, 0xbc643a, 0xdca872, 0xa85234, 0xcb7c48, 0xe6c496],
    snow: 0xf4f7fc,
    strata_repeats: 3.0,
    strata_folding: 0.03,
    beach_line: 0.006,
    tree_line: 0.06,
    snow_line: 9.0,
    cliff_slope: 0.75,
    forest_share: 0.6,
    trees: [Shape::Broadleaf, Shape::Broadleaf],
    loner: Shape::Cactus,
    loner_chance: 0.015,
};

const ISLANDS: Palette = Palette {
    deep_water: 0x0c4c8c,
    shallow_water: 0x3cd2c8,
    beach: 0xf0e0b0,
    lush: 0x4a9430,
    dry: 0x8cb040,
    upland: 0x679838,
    forest: 0x276a2c,
    scree: 0x76783f,
    strata: [0x5c5248, 0x70604e, 0x4e4842, 0x7a6450, 0x595046, 0x685c50],
    snow: 0xf4f7fc,
    strata_repeats: 4.0,
    strata_folding: 0.2,
    beach_line: 0.016,
    tree_line: 0.7,
    snow_line: 9.0,
    cliff_slope: 1.5,
    forest_share: 0.62,
    trees: [Shape::Palm, Shape::Broadleaf],
    loner: Shape::Palm,
    loner_chance: 0.05,
};

const DESERT: Palette = Palette {
    deep_water: 0x14647c,
    shallow_water: 0x48b4a4,
    beach: 0xb8b070,
    lush: 0xdca460,
    dry: 0xecc080,
    upland: 0xe2ae6c,
    forest: 0x528034,
    scree: 0xc88c58,
    strata: [0x9c5838, 0xb87044, 0x8a4c34, 0xc88858, 0xa8603c, 0xd09c6c],
    snow: 0xf4f7fc,
    strata_repeats: 3.0,
    strata_folding: 0.04,
    beach_line: 0.005,
    tree_line: 0.035,
    snow_line: 9.0,
    cliff_slope: 1.05,
    forest_share: 0.8,
    trees: [Shape::Palm, Shape::Palm],
    loner: Shape::Cactus,
    loner_chance: 0.005,
};

const ARCTIC: Palette = Palette {
    deep_water: 0x0e3050,
    shallow_water: 0x3884a0,
    beach: 0xc4e2ee,
    lush: 0xc0dcec,
    dry: 0xe4eef6,
    upland: 0xdce8f2,
    forest: 0x4c6c68,
    scree: 0x9ca8b4,
    strata: [0x484e5a, 0x5e626c, 0x3e4450, 0x6a6a70, 0x4c505a, 0x585e6a],
    snow: 0xf0f6fd,
    strata_repeats: 5.0,
    strata_folding: 0.25,
    beach_line: 0.012,
    tree_line: 0.16,
    snow_line: 0.12,
    cliff_slope: 1.25,
    forest_share: 0.25,
    trees: [Shape::Conifer, Shape::Conifer],
    loner: Shape::Rock,
    loner_chance: 0.004,
};
