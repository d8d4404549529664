//! The materials and the air of each biome, for the `detail` effect.
//!
//! These colours take live light and texture. Those in `palette` are the classic look's.

use super::Biome;
use crate::terrain::{Climate, Scenery, Soil};

impl Biome {
    pub(super) fn scenery(self) -> &'static Scenery {
        match self {
            Biome::Alpine => &ALPINE,
            Biome::Canyon => &CANYON,
            Biome::Islands => &ISLANDS,
            Biome::Desert => &DESERT,
            Biome::Arctic => &ARCTIC,
        }
    }
}

static ALPINE: Scenery = Scenery {
    soil: Soil::Grass,
    lush: 0x4a7030,
    dry: 0x858c44,
    upland: 0x827e4c,
    forest: 0x2e4a26,
    scree: 0x8a8478,
    strata: [0x7c7870, 0x8c867a, 0x6e6c68, 0x847c70, 0x767470, 0x928a7c, 0x6a6864, 0x807a72],
    strata_repeats: 2.3,
    bedding: 0.25,
    snow: 0xccd6e8,
    beach: 0xa89c80,
    shallow_water: 0x2c7c74,
    deep_water: 0x0c3448,
    climate: Climate::TEMPERATE,
};

static CANYON: Scenery = Scenery {
    soil: Soil::Gravel,
    lush: 0x8c8650,
    dry: 0xb88858,
    upland: 0xb48458,
    forest: 0x4c6030,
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
};

static ISLANDS: Scenery = Scenery {
    soil: Soil::Grass,
    lush: 0x487434,
    dry: 0x84944c,
    upland: 0x5c8434,
    forest: 0x2e522c,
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
};

static DESERT: Scenery = Scenery {
    soil: Soil::Sand,
    lush: 0xd49c60,
    dry: 0xe0b074,
    upland: 0xd4a068,
    forest: 0x607038,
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
};

static ARCTIC: Scenery = Scenery {
    soil: Soil::Ice,
    lush: 0xa8cce0,
    dry: 0xd4e2ee,
    upland: 0xd0dce8,
    forest: 0xa8b8bc,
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
};

/// With no air, the sky is black and has no cloud.
pub static MOON: Scenery = Scenery {
    soil: Soil::Gravel,
    lush: 0x868584,
    dry: 0x9c9a98,
    upland: 0xa8a6a2,
    forest: 0x868584,
    scree: 0x9c9a98,
    strata: [0x949290, 0xa09e9c, 0x8c8b8a, 0xa4a2a0, 0x989694, 0x9c9a98, 0x8e8d8c, 0xa09e9a],
    bedding: 0.0,
    climate: Climate {
        zenith_tint: [0.0; 3],
        horizon_tint: [0.0; 3],
        cloudiness: -2.0,
        visibility_sides: 8.0,
    },
    ..DESERT
};

pub static MARS: Scenery = Scenery {
    soil: Soil::Gravel,
    lush: 0x985c3c,
    dry: 0xb87848,
    upland: 0xbc8454,
    forest: 0x985c3c,
    scree: 0x905838,
    climate: Climate {
        zenith_tint: [3.6, 1.25, 0.5],
        horizon_tint: [1.2, 0.86, 0.6],
        cloudiness: -2.0,
        visibility_sides: 1.7,
    },
    ..DESERT
};
