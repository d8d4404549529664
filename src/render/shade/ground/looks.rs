//! Which textures each material has, and how strongly it takes them.

use super::tuning::GRAIN_SIZES;
use crate::{Terrain, render::texture::Grain, simd::*, terrain::Soil};

/// Each lies over those before it.
#[derive(Clone, Copy)]
pub enum Material {
    Soil,
    Forest,
    Sand,
    Scree,
    Rock,
    /// The thinly bedded layers of a cliff, between those of massive rock.
    Shale,
    Snow,
    Paint,
}

/// How a material takes its textures.
#[derive(Clone, Copy)]
pub struct Look {
    /// From the coarsest to the finest.
    pub grains: [GrainLook; GRAIN_SIZES],
    pub lumpiness: f32,
    /// What a texture's tint adds to red, green and blue, as fractions of them.
    pub tint: [f32; 3],
}

/// A page, and how much its slopes and its brightness count.
#[derive(Clone, Copy)]
pub struct GrainLook {
    pub page: Grain,
    pub relief: f32,
    pub contrast: f32,
}

const fn grain(page: Grain, relief: f32, contrast: f32) -> GrainLook {
    GrainLook { page, relief, contrast }
}

const GRASS: Look = Look {
    grains: [
        grain(Grain::Lumps, 0.3, 0.5),
        grain(Grain::Grass, 0.36, 0.8),
        grain(Grain::Grass, 0.3, 0.6),
    ],
    lumpiness: 0.26,
    tint: [0.36, 0.12, 0.05],
};
const FOREST: Look = Look {
    grains: [
        grain(Grain::Canopy, 0.3, 0.5),
        grain(Grain::Grass, 0.35, 0.9),
        grain(Grain::Stones, 0.3, 0.6),
    ],
    lumpiness: 0.25,
    tint: [0.5, 0.1, 0.1],
};
const GRAVEL: Look = Look {
    grains: [
        grain(Grain::Grit, 0.3, 0.36),
        grain(Grain::Stones, 0.36, 0.42),
        grain(Grain::Grit, 0.25, 0.4),
    ],
    lumpiness: 0.22,
    tint: [0.04, 0.07, 0.12],
};
const SCREE: Look = Look {
    grains: [
        grain(Grain::Stones, 0.6, 0.5),
        grain(Grain::Stones, 0.45, 0.4),
        grain(Grain::Grit, 0.3, 0.45),
    ],
    lumpiness: 0.2,
    tint: [0.12, 0.08, 0.03],
};
const ROCK: Look = Look {
    grains: [
        grain(Grain::Rock, 0.75, 0.6),
        grain(Grain::Rock, 0.5, 0.5),
        grain(Grain::Rock, 0.45, 0.7),
    ],
    lumpiness: 0.0,
    tint: [0.15, 0.09, 0.0],
};
const SHALE: Look = Look {
    grains: [grain(Grain::Shale, 0.6, 0.55), grain(Grain::Shale, 0.45, 0.5), ROCK.grains[2]],
    ..ROCK
};
const DUNES: Look = Look {
    grains: [
        grain(Grain::Ripples, 0.13, 0.1),
        grain(Grain::Ripples, 0.13, 0.2),
        grain(Grain::Grit, 0.08, 0.16),
    ],
    lumpiness: 0.05,
    tint: [0.02, 0.05, 0.09],
};
const BEACH: Look = Look {
    grains: [
        grain(Grain::Lumps, 0.14, 0.18),
        grain(Grain::Ripples, 0.1, 0.3),
        grain(Grain::Grit, 0.09, 0.2),
    ],
    lumpiness: 0.08,
    tint: [0.02, 0.04, 0.07],
};
const SNOW: Look = Look {
    grains: [
        grain(Grain::Snow, 0.28, 0.09),
        grain(Grain::Snow, 0.19, 0.16),
        grain(Grain::Grit, 0.2, 0.2),
    ],
    lumpiness: 0.1,
    tint: [0.14, 0.08, 0.0],
};
const ICE: Look = Look {
    grains: [
        grain(Grain::Ice, 0.14, 0.22),
        grain(Grain::Snow, 0.14, 0.15),
        grain(Grain::Grit, 0.14, 0.16),
    ],
    lumpiness: 0.07,
    tint: [0.2, 0.11, 0.04],
};
/// Beaten earth and grit.
const PAINT: Look = Look {
    grains: [
        grain(Grain::Lumps, 0.16, 0.42),
        grain(Grain::Grit, 0.22, 0.4),
        grain(Grain::Stones, 0.24, 0.36),
    ],
    lumpiness: 0.2,
    tint: [0.05, 0.07, 0.1],
};

/// The looks of one terrain's materials.
#[derive(Clone, Copy)]
pub struct Looks {
    soil: Look,
    forest: Look,
    sand: Look,
    /// The page of a whole cliff.
    pub crag: Grain,
    /// How much tree tops stand out from the ground, and dead leaves brown it.
    pub canopy: f32,
    pub litter: f32,
    /// A factor on every tint.
    pub tinting: f32,
}

const GREEN: Looks = Looks {
    soil: GRASS,
    forest: FOREST,
    sand: BEACH,
    crag: Grain::Crag,
    canopy: 0.7,
    litter: 0.7,
    tinting: 1.0,
};
const FROZEN: Looks =
    Looks { soil: ICE, forest: SNOW, sand: ICE, canopy: 0.25, litter: 0.0, ..GREEN };
/// A colour map keeps its hues, and what is green in it may as well be a meadow as a wood.
const OWN_COLORS: Looks =
    Looks { soil: GRAVEL, forest: GRASS, canopy: 0.0, litter: 0.0, tinting: 0.3, ..GREEN };

/// Cliffs are of sandstone where a biome's bedding is stronger than this, or where a colour map has,
/// on the whole, this much more red than green.
const SANDSTONE_BEDDING: f32 = 0.5;
const SANDSTONE_REDNESS: f32 = 1.2;

impl Looks {
    pub fn of(terrain: &Terrain) -> Self {
        let looks = match terrain.scenery.soil {
            _ if terrain.has_own_colors => OWN_COLORS,
            Soil::Grass => GREEN,
            Soil::Gravel => Self { soil: GRAVEL, ..GREEN },
            Soil::Sand => Self { soil: DUNES, ..GREEN },
            Soil::Ice => FROZEN,
        };
        let [red, green, _] = terrain.color_at(0.0, 0.0, f64::INFINITY).map(f32::from);
        let is_sandstone = match terrain.has_own_colors {
            true => red > SANDSTONE_REDNESS * green,
            false => terrain.scenery.bedding > SANDSTONE_BEDDING,
        };
        Self {
            crag: if is_sandstone { Grain::Ledges } else { looks.crag },
            litter: if terrain.plants.is_empty() { 0.0 } else { looks.litter },
            ..looks
        }
    }

    /// In the order of [`Material`].
    pub fn all(&self) -> [Look; 8] {
        [self.soil, self.forest, self.sand, SCREE, ROCK, SHALE, SNOW, PAINT]
    }
}

/// The same as tables, in which each pixel looks up its own material.
pub struct LookTables {
    pub grains: [GrainTables; GRAIN_SIZES],
    pub lumpiness: Table,
    pub tint: [Table; 3],
    pub crag: Grain,
    pub canopy: Uniform,
    pub litter: Uniform,
}

pub struct GrainTables {
    pub page: Table,
    pub relief: Table,
    pub contrast: Table,
}

impl LookTables {
    pub fn new(looks: &Looks) -> Self {
        let all = looks.all();
        let table =
            |value: &dyn Fn(&Look) -> i16| Table::from_fn(|at| all.get(at).map_or(0, value));
        let fractions = |value: &dyn Fn(&Look) -> f32| table(&|look| q(value(look)).to_bits());
        Self {
            grains: std::array::from_fn(|size| GrainTables {
                page: table(&|look| look.grains[size].page as i16),
                relief: fractions(&|look| look.grains[size].relief),
                contrast: fractions(&|look| look.grains[size].contrast),
            }),
            lumpiness: fractions(&|look| look.lumpiness),
            tint: [0, 1, 2].map(|channel| fractions(&|look| look.tint[channel] * looks.tinting)),
            crag: looks.crag,
            canopy: Uniform::new(looks.canopy),
            litter: Uniform::new(looks.litter),
        }
    }
}
