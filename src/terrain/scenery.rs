//! What a painted terrain is made of, for the `detail` effect to work out for each pixel.

use std::sync::Arc;

use super::Mipmap;
use crate::raster::Raster;

/// Snow and forest share a byte: snow lies where it is over this, and forest under its negative.
pub const SNOW_AND_FOREST_MARGIN: f32 = 0.4;

/// Where each material lies, and what the sun reaches.
#[derive(Clone, Debug)]
pub struct Materials {
    /// Laid out as the form map is. From the lowest byte up: rock, which is positive inside its
    /// border; snow and forest; dryness; and the share of the key light that the ground sees.
    pub cover: Arc<Mipmap<u32>>,
    /// What the shadows are cast from.
    pub relief: Arc<Raster<u16>>,
    pub scenery: &'static Scenery,
    /// Where open ground has become upland, as a share of the way from the lowest to the highest.
    pub upland_line: f32,
}

/// A biome's materials. Colours are `0xRRGGBB`, on level ground in full daylight.
#[derive(Debug)]
pub struct Scenery {
    pub soil: Soil,
    /// Open ground where it is damp, where it is dry, and above the trees.
    pub lush: u32,
    pub dry: u32,
    pub upland: u32,
    pub forest: u32,
    pub scree: u32,
    /// The beds of rock, from the bottom up, and how often they repeat in the terrain's height.
    pub strata: [u32; 8],
    pub strata_repeats: f32,
    /// How strongly thin beds stripe a cliff, from 0 to 1.
    pub bedding: f32,
    pub snow: u32,
    pub beach: u32,
    pub shallow_water: u32,
    pub deep_water: u32,
    pub climate: Climate,
}

/// What open ground is made of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Soil {
    Grass,
    Gravel,
    Sand,
    Ice,
}

/// A biome's air.
#[derive(Clone, Copy, Debug)]
pub struct Climate {
    /// Factors on the red, green and blue of the high sky, and of the horizon and its haze.
    pub zenith_tint: [f32; 3],
    pub horizon_tint: [f32; 3],
    /// About what share of the sky is cloud.
    pub cloudiness: f32,
    /// The distance along low ground that hides 63% of a view, in sides of the map.
    pub visibility_sides: f64,
}

impl Climate {
    pub const TEMPERATE: Self = Self {
        zenith_tint: [1.0; 3],
        horizon_tint: [1.0; 3],
        cloudiness: 0.4,
        visibility_sides: 1.7,
    };
}
