//! What a terrain is made of: the colours of its materials, and its air.

use glam::Vec3;

use crate::{
    color::rgb,
    interpolate::{fract, smoothstep},
};

/// What fire leaves of any ground, as `0xRRGGBB`, and how much of the ground's own colour it takes.
pub const ASH: u32 = 0x2c2622;
pub const CHARRED_FRACTION: f32 = 0.82;
/// What a thin bed of rock adds to red, green and blue, and by how many repeats it bends the strata.
pub const BED_TINT: Vec3 = Vec3::new(0.7, 0.9, 1.0);
pub const BED_WARP: f32 = 0.192;

/// The fraction of a spot that each material takes from those before it.
#[derive(Clone, Copy, Default)]
pub struct Layers {
    /// Of open ground, which is otherwise lush.
    pub dry: f32,
    pub upland: f32,
    pub forest: f32,
    /// Of the forest.
    pub litter: f32,
    pub sand: f32,
    pub scree: f32,
    pub rock: f32,
    /// How light the thin bed of rock is here, from −½ to ½.
    pub beds: f32,
    pub snow: f32,
    pub ash: f32,
}

/// A biome's materials. Colours are `0xRRGGBB`, on level ground in full daylight.
#[derive(Debug)]
pub struct Scenery {
    pub soil: Soil,
    /// Open ground where it is damp, where it is dry, and above the trees.
    pub lush: u32,
    pub dry: u32,
    pub upland: u32,
    /// Tree tops from afar, and the dead leaves under them from close by.
    pub forest: u32,
    pub litter: u32,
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

impl Scenery {
    /// The colour of land before texture and light, from 0 to 255. `altitude` runs from 0 at the
    /// lowest ground to 1 at the highest.
    #[inline]
    pub fn land(&self, layers: &Layers, altitude: f32) -> Vec3 {
        let soil = rgb(self.lush).lerp(rgb(self.dry), layers.dry);
        let mut color = soil
            .lerp(rgb(self.upland), layers.upland)
            .lerp(rgb(self.forest).lerp(rgb(self.litter), layers.litter), layers.forest)
            .lerp(rgb(self.beach), layers.sand)
            .lerp(rgb(self.scree), layers.scree);
        if layers.rock > 0.0 {
            color = color.lerp(self.rock(altitude, layers.beds), layers.rock);
        }
        color.lerp(rgb(self.snow), layers.snow).lerp(rgb(ASH), CHARRED_FRACTION * layers.ash)
    }

    /// The colour of water, for a depth from 0 at the shore to 1.
    #[inline]
    pub fn water(&self, depth: f32) -> Vec3 {
        rgb(self.shallow_water).lerp(rgb(self.deep_water), smoothstep(0.0, 1.0, depth))
    }

    #[inline]
    fn rock(&self, altitude: f32, beds: f32) -> Vec3 {
        let position =
            fract(altitude * self.strata_repeats + BED_WARP * beds) * self.strata.len() as f32;
        let bed = |above: u8| rgb(self.strata[usize::from(position as u8 + above) % 8]);
        bed(0).lerp(bed(1), smoothstep(0.0, 1.0, fract(position)))
            * (1.0 + BED_TINT * self.bedding * beds)
    }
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
    /// About what fraction of the sky is cloud.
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
