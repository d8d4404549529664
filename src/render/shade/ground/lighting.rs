//! Light on the ground: the sun or the moon, and the sky.

use glam::Vec3;

use crate::{fixed_point::Share, render::light::Light, simd::*};

/// Half of the brightness at which highlights begin to be squeezed, and half of what becomes white.
const KNEE: Share = q(0.35);
const WHITE: Share = q(0.65);

/// Lights are held at half their value, since the sun and the sky together exceed 1.
pub struct Lighting {
    towards_key: [Share; 3],
    direct: [Share; 3],
    ambient: [Share; 3],
    /// What sunlit ground throws onto steep faces.
    bounce: [Share; 3],
    /// The share of level ground's light that is direct.
    direct_share: [Share; 3],
}

impl Lighting {
    pub fn new(light: &Light) -> Self {
        let on_level = light.on_face(Vec3::Z, 1.0);
        Self {
            towards_key: q3(light.towards_key),
            direct: q3(light.direct / 2.0),
            ambient: q3(light.ambient / 2.0),
            bounce: q3((on_level - light.ambient) * 0.11),
            direct_share: q3(1.0 - light.ambient / on_level),
        }
    }
}

#[deny(clippy::float_arithmetic, clippy::integer_division_remainder_used)]
impl Lighting {
    /// The share of the key light that a texel of the sunlight map gives. Close by, its soft edge
    /// is made sharp and ragged.
    #[inline(always)]
    pub fn sunlight<S: Simd>(
        &self,
        texel: Shares<S>,
        fray: Shares<S>,
        footprint: Shares<S>,
    ) -> Shares<S> {
        let nearness = (-footprint).positive().doubled(3);
        let in_penumbra = texel.abs().doubled(1).rest();
        let sharp = (texel + fray * in_penumbra).doubled(2).min(q(0.5)).max(q(-0.5));
        texel.mix(sharp, nearness) + q(0.5)
    }

    /// [`Light::on_face`], with light from the ground and the sunward sky, and highlights squeezed.
    #[inline(always)]
    pub fn light<S: Simd>(
        &self,
        color: Triple<S>,
        normal: Triple<S>,
        sunlight: Shares<S>,
        openness: Shares<S>,
    ) -> Triple<S> {
        let facing = normal.dot(self.towards_key);
        let direct = facing.positive() * sunlight;
        // Stands for the screen's gamma.
        let direct = direct + direct * direct.rest() * q(0.5);
        let up = normal.0[2];
        let sky = up * q(0.24) + facing * q(0.12) + q(0.72);
        let sky = Triple::splat(up.simd(), self.ambient) * sky
            + Triple::splat(up.simd(), self.bounce) * up.rest();
        let light = sky + sky * openness + Triple::splat(up.simd(), self.direct) * direct;
        let Triple([red, green, blue]) = color * light;
        Triple([squeeze(red), squeeze(green), squeeze(blue)])
    }

    /// Adds the light and shade of bumps and of clouds to colours that have their light baked in.
    #[inline(always)]
    pub fn relight<S: Simd>(
        &self,
        color: Triple<S>,
        normal: Triple<S>,
        bumped: Triple<S>,
        sunlight: Shares<S>,
    ) -> Triple<S> {
        let change = bumped - normal;
        let gain = change.dot(self.towards_key) * q(0.55) + change.0[2] * q(0.25);
        color + color * gain - color * self.direct_share * sunlight.rest() * [q(0.7); 3]
    }
}

/// The unit normal that has a lean. See [`crate::terrain::form_texel`].
#[inline(always)]
#[deny(clippy::float_arithmetic, clippy::integer_division_remainder_used)]
pub fn normal<S: Simd>([east, south]: [Shares<S>; 2]) -> Triple<S> {
    let square = east * east + south * south;
    // A parabola that is within 1.5% of 1 / (1 + square).
    let inverse = (square * (-(square * q(0.35)) + q(0.85))).rest();
    Triple([(east * inverse).doubled(1), (south * inverse).doubled(1), square.rest() * inverse])
}

/// Doubles half a brightness, and rounds it off on the way to white.
#[inline(always)]
#[deny(clippy::float_arithmetic, clippy::integer_division_remainder_used)]
fn squeeze<S: Simd>(half: Shares<S>) -> Shares<S> {
    let half = half.min(WHITE);
    let excess = (half - KNEE).positive().doubled(1);
    (half - excess * excess * q(0.417)).doubled(1)
}
