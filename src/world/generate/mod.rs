//! Makes the heights of a seamless world from a seed.

mod erosion;
mod landform;
mod recipe;
#[cfg(test)]
mod tests;

use crate::Biome;
use crate::field::place_of;
use crate::raster::Raster;
use crate::{interpolate::mix, noise::hash};
use landform::Landform;

/// Levels in one texel of height on a 1024² map.
const LEVELS_PER_TEXEL: f32 = 257.0;
/// A multiple of 257, so that an 8-bit image holds it exactly too.
const WATER_LEVEL: u16 = 4 * 257;

/// The heights of a world.
pub struct Generated {
    /// Level 65535 is 255/1024 of the side high.
    pub levels: Raster<u16>,
    /// The level of all open water. No level is lower.
    pub water_level: u16,
}

/// A wrapping world of `side` × `side` texels. `progress` rises from 0 to 1.
pub fn generate(
    seed: u64,
    biome: Biome,
    side: usize,
    progress: &(dyn Fn(f32) + Sync),
) -> Generated {
    let seed = hash(hash(biome as u32, (seed >> 32) as u32, 0), seed as u32, 0);
    let recipe = biome.recipe();
    let landform = Landform::new(seed, recipe);

    // Erosion costs the same on every map from 1024² up; the surface costs by the texel.
    let erosion_fraction = 1.0 / (1.0 + (side * side) as f32 / 1e7);
    let report = |done| progress(erosion_fraction * done);
    let eroded = erosion::erode(seed, &recipe.erosion, &landform.steepness(), side, report);

    let size = [side; 2];
    let octaves = (side / 128).max(1).ilog2();
    let report = |done| progress(mix(erosion_fraction, 1.0, done));
    let levels = Raster::fill_rows(size, report, |y, row| {
        for (x, level) in row.iter_mut().enumerate() {
            let height_texels = landform.height_texels(&eroded, place_of(x, y, size), octaves);
            *level = WATER_LEVEL.saturating_add((height_texels * LEVELS_PER_TEXEL) as u16);
        }
    });
    Generated { levels, water_level: WATER_LEVEL }
}
