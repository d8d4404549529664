//! Light on the ground: [`Light::shine`] in fixed point.

use crate::{
    fixed_point::Q15,
    render::light::{
        AO_GAIN, DIRECT_GAMMA, GREY_WEIGHTS, KNEE, Light, SKY_GAIN, SKY_WEIGHTS, SNOWY,
        SNOWY_RETURN, WHITE,
    },
    simd::*,
};

/// Lights are held at half their value, since the sun and the sky together exceed 1.
pub struct Lighting {
    towards_key: [Uniform; 3],
    half_direct: [Uniform; 3],
    half_sky: [Uniform; 3],
    half_bounce: [Uniform; 3],
    greying: Q15,
    /// How fast a highlight's curve bends.
    bend: Uniform,
}

impl Lighting {
    pub fn new(light: &Light) -> Self {
        Self {
            towards_key: q3(light.towards_key),
            half_direct: q3(light.direct / 2.0),
            half_sky: q3(light.ambient * SKY_GAIN / 2.0),
            half_bounce: q3(light.bounce / 2.0),
            greying: q(light.greying()),
            bend: Uniform::new(light.highlight_bend / 2.0),
        }
    }
}

#[deny(clippy::float_arithmetic, clippy::integer_division_remainder_used)]
impl Lighting {
    #[inline(always)]
    pub fn shine<S: Simd>(
        &self,
        color: Triple<S>,
        normal: Triple<S>,
        sunlight: Q15s<S>,
        ao: Q15s<S>,
    ) -> Triple<S> {
        let color @ Triple([_, _, blue]) = self.drained(color);
        let ao = ao.max(ao * (blue.linearstep(SNOWY) * SNOWY_RETURN).rest());
        let Triple([red, green, blue]) = color * self.half_falling(normal, sunlight, ao);
        Triple([self.squeezed(red), self.squeezed(green), self.squeezed(blue)])
    }

    #[inline(always)]
    fn drained<S: Simd>(&self, color: Triple<S>) -> Triple<S> {
        if self.greying == Q15::ZERO {
            return color;
        }
        color.mix(color.dot(q3(GREY_WEIGHTS)), [self.greying; 3])
    }

    #[inline(always)]
    fn half_falling<S: Simd>(
        &self,
        normal @ Triple([_, _, up]): Triple<S>,
        sunlight: Q15s<S>,
        ao: Q15s<S>,
    ) -> Triple<S> {
        let facing = normal.dot(self.towards_key);
        let direct = facing.positive() * sunlight;
        let direct = direct + direct * direct.rest() * DIRECT_GAMMA;
        let sky = up * SKY_WEIGHTS.upward + facing * SKY_WEIGHTS.sunward + SKY_WEIGHTS.any;
        let around = Triple([sky; 3]) * self.half_sky + Triple([up.rest(); 3]) * self.half_bounce;
        around + around * (ao * AO_GAIN) + Triple([direct; 3]) * self.half_direct
    }

    /// From half a brightness to the whole.
    #[inline(always)]
    fn squeezed<S: Simd>(&self, half: Q15s<S>) -> Q15s<S> {
        let half = half.min(const { WHITE / 2.0 });
        let excess = (half - const { KNEE / 2.0 }).positive().doubled(1);
        (half - excess * excess * self.bend).doubled(1)
    }
}
