//! The cloudless sky, which is also what distant ground fades into.

use crate::{
    fixed_point::Q15,
    render::{light::Light, texture::TILE_ROWS},
    simd::*,
};

/// [`Light::clear_sky`] in fixed point.
pub struct ClearSky {
    towards_sun: [Uniform; 3],
    towards_key: [Uniform; 3],
    zenith: [Uniform; 3],
    low_sky: [Uniform; 3],
    horizon: [Uniform; 3],
    sunward_horizon: [Uniform; 3],
    halo: [Uniform; 3],
    halo_fraction: Q15,
}

impl ClearSky {
    pub fn new(light: &Light) -> Self {
        Self {
            towards_sun: q3(light.towards_sun / 2.0),
            towards_key: q3(light.towards_key / 2.0),
            zenith: q3(light.zenith),
            low_sky: q3(light.low_sky),
            horizon: q3(light.horizon),
            sunward_horizon: q3(light.sunward_horizon),
            halo: q3(light.halo),
            halo_fraction: q(light.halo_fraction),
        }
    }
}

#[deny(clippy::float_arithmetic, clippy::integer_division_remainder_used)]
impl ClearSky {
    /// It changes slowly, so it is worked out at a tile's first and last rows and blended between.
    #[inline(always)]
    pub fn fill<S: Simd>(
        &self,
        directions: &[Triple<S>; TILE_ROWS],
        colors: &mut [Triple<S>; TILE_ROWS],
    ) {
        const PER_ROW: Q15 = q(1.0 / (TILE_ROWS - 1) as f32);
        let mut color = self.color(directions[0]);
        let change = (self.color(directions[TILE_ROWS - 1]) - color) * [PER_ROW; 3];
        for to in colors {
            *to = color;
            color = color + change;
        }
    }

    /// From 0 straight away from the key light to 1 straight at it.
    #[inline(always)]
    fn keyward<S: Simd>(&self, direction: Triple<S>) -> Q15s<S> {
        direction.dot(self.towards_key) + q(0.5)
    }

    #[inline(always)]
    pub fn color<S: Simd>(&self, direction: Triple<S>) -> Triple<S> {
        let simd = direction.0[0].simd();
        let low = direction.0[2].positive().rest().squared(1);
        let sunward = (direction.dot(self.towards_sun) + q(0.5)).squared(2);
        let horizon = Triple::splat(simd, self.horizon).mix(self.sunward_horizon, sunward);
        // The horizon's colour reaches higher under the sun.
        let band = low.squared(2).mix(low.squared(1), sunward.squared(1));
        let sky = Triple::splat(simd, self.zenith).mix(self.low_sky, low).mix(horizon, band);
        let glow = self.keyward(direction).squared(5);
        sky.mix(self.halo, glow.mix(glow.squared(3), q(0.6)) * self.halo_fraction)
    }
}
