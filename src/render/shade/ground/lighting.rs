//! Light on the ground: the sun or the moon, and the sky.

use glam::Vec3;

use crate::{
    color::rgb,
    fixed_point::Share,
    render::light::{GREY_WEIGHTS, Light},
    simd::*,
    terrain::Scenery,
};

/// Half of the brightness at which highlights begin to be squeezed, and half of what becomes white.
const KNEE: Share = q(0.35);
const WHITE: Share = q(0.65);

/// Lights are held at half their value, since the sun and the sky together exceed 1.
pub struct Lighting {
    towards_key: [Uniform; 3],
    direct: [Uniform; 3],
    ambient: [Uniform; 3],
    /// What sunlit ground throws onto steep faces.
    bounce: [Uniform; 3],
    /// The share of level ground's light that is direct.
    direct_share: [Uniform; 3],
    /// How much colour the night drains.
    greying: Share,
}

impl Lighting {
    pub fn new(light: &Light, scenery: &Scenery) -> Self {
        let ground = rgb(scenery.dry) / 256.0;
        let on_level = light.on_face(Vec3::Z, 1.0);
        Self {
            towards_key: q3(light.towards_key),
            direct: q3(light.direct / 2.0),
            ambient: q3(light.ambient * 0.6),
            bounce: q3((on_level - light.ambient) * ground * (0.5 * light.towards_key.z.min(0.5))),
            greying: q(light.greying()),
            direct_share: q3(1.0 - light.ambient / on_level),
        }
    }
}

#[deny(clippy::float_arithmetic, clippy::integer_division_remainder_used)]
impl Lighting {
    /// Close by, makes the soft edge of a shadow sharp and ragged.
    #[inline(always)]
    pub fn sharpened<S: Simd>(
        sunlight: Shares<S>,
        fray: Shares<S>,
        footprint: Shares<S>,
    ) -> Shares<S> {
        let nearness = (-footprint).positive().doubled(3);
        let in_penumbra = (sunlight * sunlight.rest()).doubled(2);
        let sharp = ((sunlight - q(0.5) + fray * in_penumbra).doubled(2) + q(0.5)).positive();
        sunlight.mix(sharp, nearness)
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
        let mut color = color;
        if self.greying > Share::ZERO {
            color = color.mix(color.dot(q3(GREY_WEIGHTS)), [self.greying; 3]);
        }
        let facing = normal.dot(self.towards_key);
        let direct = facing.positive() * sunlight;
        // Stands for the screen's gamma.
        let direct = direct + direct * direct.rest() * q(0.5);
        let up = normal.0[2];
        let sky = up * q(0.36) + facing * q(0.27) + q(0.56);
        let sky = Triple::splat(up.simd(), self.ambient) * sky
            + Triple::splat(up.simd(), self.bounce) * up.rest();
        // The walls of a snowy gully give back most of the sky that they hide.
        let whiteness = (color.0[2] - q(0.5)).positive().doubled(1);
        let openness = openness.max(openness * (whiteness * q(0.8)).rest());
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

/// The unit normal that has a lean. See [`crate::terrain::form::Form`].
#[inline(always)]
#[deny(clippy::float_arithmetic, clippy::integer_division_remainder_used)]
pub fn normal<S: Simd>([east, south]: [Shares<S>; 2]) -> Triple<S> {
    // The square of −1 would overflow.
    let [east, south] = [east.max(-Share::MAX), south.max(-Share::MAX)];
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
