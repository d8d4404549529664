//! Adds the lamps' light to the ground and the water, in the tiles that they reach.

use super::tile::{Surface, Tile};
use crate::{
    render::{
        depth_buffer::DepthFormat,
        lamps::{self, Beam, Lamps},
        texture::TILE_ROWS,
    },
    simd::*,
};

/// A glint is the cosine of its miss, squared this many times.
const GLINT_SQUARINGS: u32 = 6;
/// The fraction of a lamp's light that a wave throws at the eye.
const GLINT_FRACTION: f32 = 0.7;

pub struct Lamplight<'a> {
    lamps: &'a Lamps,
    units_per_depth: f32,
}

impl<'a> Lamplight<'a> {
    pub fn new(lamps: &'a Lamps, format: DepthFormat) -> Self {
        Self { lamps, units_per_depth: format.per_unit.recip() as f32 }
    }

    #[inline(always)]
    pub fn apply<S: Simd>(&self, tile: &mut Tile<S>, [column, first_row]: [usize; 2]) {
        let columns = column..column + Q15s::<S>::LEN;
        for lamp in self.lamps.within(columns, first_row..first_row + TILE_ROWS) {
            for row in 0..TILE_ROWS {
                let [first, second] = tile.depths[row];
                let first = first.to_float::<S::f32s>() * self.units_per_depth;
                let second = second.to_float::<S::f32s>() * self.units_per_depth;
                let is_near = first.min(second).simd_lt(lamp.depths.end);
                if !(is_near & first.max(second).simd_gt(lamp.depths.start)).any_true() {
                    continue;
                }
                if let Some(beam) =
                    self.lamps.beam(lamp, [column, first_row + row], [first, second])
                {
                    tile.colors[row] =
                        lamps::add_fractions(tile.colors[row], given_back(tile, row, &beam));
                }
            }
        }
    }
}

#[inline(always)]
fn given_back<S: Simd>(tile: &Tile<S>, row: usize, beam: &Beam<S>) -> Triple<S> {
    let Surface { color, packed_normal, wetness, .. } = tile.surfaces[row];
    let normal = (packed_normal * wetness.rest() + tile.waves[row] * wetness).normal();
    // Half of the ray that a wave mirrors, since the whole would overflow on the way.
    let direction = tile.directions[row];
    let half_reflected = direction * [0.5; 3] - normal * direction.dot(normal);
    let aim = half_reflected.dot(beam.towards).positive().doubled(1);
    let glint = aim.squared(GLINT_SQUARINGS) * wetness * GLINT_FRACTION;
    beam.light * (color * beam.facing(normal) + glint)
}
