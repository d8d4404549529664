//! The cloudless sky, which is also what distant ground fades into.

#![deny(clippy::float_arithmetic, clippy::integer_division_remainder_used)]

use crate::{fixed_point::Share, render::light::Light, simd::*};

/// [`Light::clear_sky`] in fixed point.
pub struct ClearSky {
    towards_sun: [Share; 3],
    towards_key: [Share; 3],
    zenith: [Share; 3],
    low_sky: [Share; 3],
    horizon: [Share; 3],
    sunward_horizon: [Share; 3],
    halo: [Share; 3],
}

impl ClearSky {
    pub fn new(light: &Light) -> Self {
        Self {
            towards_sun: q3(light.towards_sun).map(|part| part >> 1),
            towards_key: q3(light.towards_key).map(|part| part >> 1),
            zenith: q3(light.zenith),
            low_sky: q3(light.low_sky),
            horizon: q3(light.horizon),
            sunward_horizon: q3(light.sunward_horizon),
            halo: q3(light.halo),
        }
    }

    /// From 0 straight away from the key light to 1 straight at it.
    #[inline(always)]
    pub fn keyward<S: Simd>(&self, direction: Triple<S>) -> Shares<S> {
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
        sky + Triple::splat(simd, self.halo) * glow.mix(glow.squared(3), q(0.65))
    }
}
