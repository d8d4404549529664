//! Fades the ground into the sky's colour, by the air that lies before it.

use super::tile::Tile;
use crate::{
    fixed_point::Q15,
    render::{
        air::{Air, CURTAIN_FROM, SQUARINGS},
        depth_buffer::DepthFormat,
        light::Light,
        texture::TILE_ROWS,
    },
    simd::*,
};

/// The squared fraction of the reach at which the curtain begins, and half of how fast it closes.
const CURTAIN_START: Q15 = q(CURTAIN_FROM * CURTAIN_FROM);
const CURTAIN_RATE: Q15 = q(0.5 / (0.96 - CURTAIN_FROM * CURTAIN_FROM));

/// [`Air::clearness`] in fixed point.
pub struct Haze {
    thickness: Rescale,
    thinning: [Q15; 2],
    scattering: [Uniform; 3],
}

impl Haze {
    pub fn new(air: &Air, light: &Light, format: DepthFormat) -> Self {
        Self {
            thickness: Rescale::new(
                air.thickness_per_unit / format.per_unit / f64::from(1 << SQUARINGS),
            ),
            scattering: q3(light.scattering),
            thinning: air.thinning.map(q),
        }
    }

    #[inline(always)]
    #[deny(clippy::float_arithmetic, clippy::integer_division_remainder_used)]
    pub fn apply<S: Simd>(&self, tile: &mut Tile<S>) {
        for row in 0..TILE_ROWS {
            let altitude = tile.altitudes[row];
            let density = (altitude * (-(altitude * self.thinning[1]) + self.thinning[0])).rest();
            let thickness =
                self.thickness.apply::<S>(tile.depths[row]).doubled(1) * tile.half_length * density;
            let clear = thickness.rest().squared(SQUARINGS);
            let curtain = ((tile.ranges[row].doubled(2) - CURTAIN_START).positive() * CURTAIN_RATE)
                .doubled(1);
            let clearness =
                Triple([clear; 3]).mix(clear * clear, self.scattering) * curtain.eased().rest();
            tile.colors[row] = tile.clear_sky[row].mix(tile.colors[row], clearness);
        }
    }
}
