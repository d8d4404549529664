//! One table for each biome: its colours and air, and what lies and grows where.

use crate::{
    Biome,
    terrain::{Climate, PlantKind, Scenery, Soil},
};

#[derive(Debug)]
pub struct Table {
    pub scenery: Scenery,
    pub tuning: CoverTuning,
}

/// A line is an altitude from 0 at the lowest ground to 1 at the highest, and a slope is rise over run.
#[derive(Clone, Copy, Debug)]
pub struct CoverTuning {
    /// How far out from the shore the water stays shallow; 1 suits a lagoon.
    pub shallows: f32,
    /// The grain of open ground, from 0 for smooth to 1 for as rough as rock.
    pub roughness: f32,
    pub beach_line: f32,
    pub tree_line: f32,
    pub snow_line: f32,
    /// The snow line rises until no more than this fraction of the land is above it.
    pub max_snow_fraction: f32,
    /// Steeper ground is bare rock.
    pub cliff_slope: f32,
    /// About what fraction of the ground below the tree line is wooded.
    pub forest_fraction: f32,
    /// The trees of low ground and of high ground.
    pub trees: [PlantKind; 2],
    /// What grows alone in the open, and the chance of one at each site.
    pub loner: PlantKind,
    pub loner_chance: f32,
    /// The chance of a giant fern wherever a wood has no tree, and round its edge.
    pub thicket_chance: f32,
}

impl Biome {
    pub(super) fn table(self) -> &'static Table {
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

const ALPINE: Table = Table {
    scenery: Scenery {
        soil: Soil::Grass,
        lush: 0x4a7030,
        dry: 0x858c44,
        upland: 0x827e4c,
        forest: 0x2e4a26,
        litter: 0x5c4f31,
        scree: 0x8a8478,
        strata: [0x7c7870, 0x8c867a, 0x6e6c68, 0x847c70, 0x767470, 0x928a7c, 0x6a6864, 0x807a72],
        strata_repeats: 2.3,
        bedding: 0.25,
        snow: 0xccd6e8,
        beach: 0xa89c80,
        shallow_water: 0x2c7c74,
        deep_water: 0x0c3448,
        climate: Climate::TEMPERATE,
    },
    tuning: CoverTuning {
        shallows: 0.5,
        roughness: 0.35,
        beach_line: 0.003,
        tree_line: 0.3,
        snow_line: 0.44,
        max_snow_fraction: 0.2,
        cliff_slope: 1.25,
        forest_fraction: 0.55,
        trees: [PlantKind::Broadleaf, PlantKind::Conifer],
        loner: PlantKind::Conifer,
        loner_chance: 0.012,
        thicket_chance: 0.0,
    },
};

const CANYON: Table = Table {
    scenery: Scenery {
        soil: Soil::Gravel,
        lush: 0x8c8650,
        dry: 0xb88858,
        upland: 0xb48458,
        forest: 0x4c6030,
        litter: 0x5c4f31,
        scree: 0xa86c48,
        strata: [0x8c5038, 0xac643e, 0xc4946a, 0x9c5638, 0xb47048, 0xccac84, 0xa85c3a, 0x985e44],
        strata_repeats: 2.2,
        bedding: 0.75,
        snow: 0xf4f7fc,
        beach: 0xc8a87c,
        shallow_water: 0x487c60,
        deep_water: 0x14484c,
        climate: Climate {
            zenith_tint: [0.9, 0.98, 1.0],
            horizon_tint: [1.1, 1.0, 0.93],
            cloudiness: 0.27,
            visibility_sides: 2.0,
        },
    },
    tuning: CoverTuning {
        shallows: 0.6,
        roughness: 0.5,
        beach_line: 0.006,
        tree_line: 0.06,
        snow_line: NEVER,
        max_snow_fraction: 0.0,
        cliff_slope: 0.75,
        forest_fraction: 0.6,
        trees: [PlantKind::Broadleaf, PlantKind::Broadleaf],
        loner: PlantKind::Cactus,
        loner_chance: 0.015,
        thicket_chance: 0.0,
    },
};

const ISLANDS: Table = Table {
    scenery: Scenery {
        soil: Soil::Grass,
        lush: 0x487434,
        dry: 0x84944c,
        upland: 0x5c8434,
        forest: 0x285026,
        litter: 0x647838,
        scree: 0x686848,
        strata: [0x5c5850, 0x6c6454, 0x504e4a, 0x746854, 0x585650, 0x666054, 0x54504a, 0x6a6458],
        strata_repeats: 2.5,
        bedding: 0.35,
        snow: 0xf4f7fc,
        beach: 0xe0d0a8,
        shallow_water: 0x28b0a8,
        deep_water: 0x084078,
        climate: Climate {
            zenith_tint: [0.8, 1.12, 1.08],
            horizon_tint: [0.98, 1.04, 1.02],
            cloudiness: 0.36,
            visibility_sides: 1.7,
        },
    },
    tuning: CoverTuning {
        shallows: 1.6,
        roughness: 0.35,
        beach_line: 0.016,
        tree_line: 0.85,
        snow_line: NEVER,
        max_snow_fraction: 0.0,
        cliff_slope: 1.6,
        forest_fraction: 0.85,
        trees: [PlantKind::Palm, PlantKind::JungleTree],
        loner: PlantKind::Palm,
        loner_chance: 0.05,
        thicket_chance: 0.85,
    },
};

const DESERT: Table = Table {
    scenery: Scenery {
        soil: Soil::Sand,
        lush: 0xd49c60,
        dry: 0xe0b074,
        upland: 0xd4a068,
        forest: 0x607038,
        litter: 0x7c6838,
        scree: 0xbc8454,
        strata: [0x9c5c3c, 0xb06e46, 0x8c5038, 0xbc8056, 0xa4603e, 0xc49068, 0x985a3e, 0xac6c48],
        strata_repeats: 2.0,
        bedding: 0.6,
        snow: 0xf4f7fc,
        beach: 0xb8a870,
        shallow_water: 0x38a090,
        deep_water: 0x105068,
        climate: Climate {
            zenith_tint: [1.25, 1.12, 1.0],
            horizon_tint: [1.24, 1.02, 0.83],
            cloudiness: 0.1,
            visibility_sides: 1.4,
        },
    },
    tuning: CoverTuning {
        shallows: 0.7,
        roughness: 0.12,
        beach_line: 0.005,
        tree_line: 0.035,
        snow_line: NEVER,
        max_snow_fraction: 0.0,
        cliff_slope: 1.25,
        forest_fraction: 0.8,
        trees: [PlantKind::Palm, PlantKind::Palm],
        loner: PlantKind::Cactus,
        loner_chance: 0.005,
        thicket_chance: 0.3,
    },
};

const ARCTIC: Table = Table {
    scenery: Scenery {
        soil: Soil::Ice,
        lush: 0xa8cce0,
        dry: 0xd4e2ee,
        upland: 0xd0dce8,
        forest: 0xa8b8bc,
        litter: 0xa8b8bc,
        scree: 0x8c949c,
        strata: [0x585c64, 0x68686e, 0x4c5058, 0x727074, 0x545860, 0x62646c, 0x4e525a, 0x6a6a6e],
        strata_repeats: 3.0,
        bedding: 0.4,
        snow: 0xccd8ec,
        beach: 0xb0d0e0,
        shallow_water: 0x246c84,
        deep_water: 0x08223c,
        climate: Climate {
            zenith_tint: [1.15, 1.1, 0.98],
            horizon_tint: [1.04, 1.03, 1.02],
            cloudiness: 0.52,
            visibility_sides: 1.4,
        },
    },
    tuning: CoverTuning {
        shallows: 0.6,
        roughness: 0.15,
        beach_line: 0.012,
        tree_line: 0.16,
        snow_line: 0.08,
        max_snow_fraction: 1.0,
        cliff_slope: 1.15,
        forest_fraction: 0.25,
        trees: [PlantKind::Conifer, PlantKind::Conifer],
        loner: PlantKind::Rock,
        loner_chance: 0.004,
        thicket_chance: 0.0,
    },
};

/// Dust and rock, where nothing grows. With no air, the sky is black and has no cloud.
pub const MOON: Table = Table {
    scenery: Scenery {
        soil: Soil::Gravel,
        lush: 0x868584,
        dry: 0x9c9a98,
        upland: 0xa8a6a2,
        forest: 0x868584,
        litter: 0x868584,
        scree: 0x9c9a98,
        strata: [0x949290, 0xa09e9c, 0x8c8b8a, 0xa4a2a0, 0x989694, 0x9c9a98, 0x8e8d8c, 0xa09e9a],
        bedding: 0.0,
        climate: Climate {
            zenith_tint: [0.0; 3],
            horizon_tint: [0.0; 3],
            cloudiness: -2.0,
            visibility_sides: 8.0,
        },
        ..DESERT.scenery
    },
    tuning: CoverTuning { roughness: 0.3, forest_fraction: -NEVER, ..DESERT.tuning },
};

pub const MARS: Table = Table {
    scenery: Scenery {
        soil: Soil::Gravel,
        lush: 0x985c3c,
        dry: 0xb87848,
        upland: 0xbc8454,
        forest: 0x985c3c,
        litter: 0x985c3c,
        scree: 0x905838,
        climate: Climate {
            zenith_tint: [3.6, 1.25, 0.5],
            horizon_tint: [1.2, 0.86, 0.6],
            cloudiness: -2.0,
            visibility_sides: 1.7,
        },
        ..DESERT.scenery
    },
    tuning: MOON.tuning,
};
