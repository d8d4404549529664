//! The colour of the sky in any direction.

use glam::{DVec2, Vec2, Vec3};

use super::clouds;
use crate::{
    render::{columns, view::View},
    simd::*,
    terrain::SOUTH,
};

const ZENITH: Vec3 = Vec3::new(44.0, 104.0, 196.0);
const NOON_HORIZON: Vec3 = Vec3::new(184.0, 208.0, 232.0);
const DUSK_HORIZON: Vec3 = Vec3::new(226.0, 186.0, 168.0);
const NOON_GLOW: Vec3 = Vec3::new(255.0, 246.0, 222.0);
const DUSK_GLOW: Vec3 = Vec3::new(255.0, 196.0, 120.0);
const CLOUD_SHADE: Vec3 = Vec3::new(172.0, 184.0, 206.0);
/// The sine of the sun's elevation under which the light turns to dusk.
const DUSK_BELOW: f32 = 0.35;

/// The clouds' height over the eye, in repeats of their texture. One repeat spans the world's period.
const CLOUD_HEIGHT: f32 = 0.17;
const WIND_REPEATS_PER_SECOND: DVec2 = DVec2::new(0.0021, 0.0008);
/// The density at which a cloud begins, and how much more makes it solid.
const CLOUD_EDGE: f32 = 34_500.0;
const CLOUD_SOFTNESS: f32 = 11_000.0;

/// A frame's sky.
pub struct Sky {
    enabled: bool,
    sun: Vec3,
    horizon: Vec3,
    glow: Vec3,
    /// The place in the clouds' texture that is straight overhead, in repeats.
    overhead: Vec2,
}

/// The colours of eight directions.
pub struct SkyColors<S: Simd> {
    /// Without clouds: what distant ground fades into.
    pub haze: u32x8<S>,
    pub sky: u32x8<S>,
}

impl Sky {
    pub fn new(view: &View) -> Self {
        let sun = view.terrain.sun.direction().as_vec3();
        let dusk = (1.0 - sun.z / DUSK_BELOW).clamp(0.0, 1.0);
        let travel = view.eye.truncate() / DVec2::from(view.terrain.period());
        let overhead = travel + WIND_REPEATS_PER_SECOND * view.settings.time_seconds;
        Self {
            enabled: view.settings.effects.sky,
            sun,
            horizon: NOON_HORIZON.lerp(DUSK_HORIZON, dusk),
            glow: NOON_GLOW.lerp(DUSK_GLOW, dusk),
            overhead: (overhead - overhead.floor()).as_vec2(),
        }
    }

    /// The direction of the sun, if the sky shows it.
    pub fn sun(&self) -> Option<Vec3> {
        self.enabled.then_some(self.sun)
    }

    /// Directions are unit vectors: east, south and up.
    #[inline(always)]
    pub fn colors<S: Simd>(
        &self,
        [east, south, up]: [f32x8<S>; 3],
        with_clouds: bool,
    ) -> SkyColors<S> {
        let simd = up.simd;
        if !self.enabled {
            let plain = u32x8::splat(simd, columns::SKY);
            return SkyColors { haze: plain, sky: plain };
        }
        let up = up.max(0.0);
        // The gradient starts gently, or the eye would find a line where it meets the haze.
        let low = squared(-(up * (up * 7.0).min(1.0)) + 1.0, 2);
        let sunward = (east * self.sun.x + south * self.sun.y + up * self.sun.z).max(0.0);
        let wide_glow = squared(sunward, 3);
        let halo = squared(wide_glow, 3);
        let glow = wide_glow * low * 0.35 + halo * (squared(halo, 3) * 0.45 + 0.2);
        let paleness = mix(low, f32x8::splat(simd, 1.0), wide_glow * 0.3 + halo * 0.3);
        let blue = mix_colors(splat(simd, ZENITH), splat(simd, self.horizon), paleness);
        let clear = mix_colors(blue, splat(simd, self.glow), glow);
        let haze = pack(clear);

        // Clouds thin out before the horizon, where their texture would flicker.
        let presence = ((up - 0.035) * 5.0).max(0.0).min(1.0);
        if !with_clouds || presence.simd_eq(0.0).all_true() {
            return SkyColors { haze, sky: haze };
        }
        // The addend bends the layer down towards the horizon, as the Earth does.
        let reach = f32x8::splat(simd, CLOUD_HEIGHT) / (up + 0.07);
        let (x, y) = (east * reach + self.overhead.x, south * reach + self.overhead.y);
        let density = cloud_density(x, y);
        let cover = ((density - CLOUD_EDGE) * (1.0 / CLOUD_SOFTNESS)).max(0.0).min(1.0);
        let towards_sun = cloud_density(x + self.sun.x * 0.008, y + self.sun.y * 0.008);
        let shade = ((towards_sun - (CLOUD_EDGE + 5000.0)) * (1.0 / 17_000.0)).max(0.0).min(1.0);
        let lit = splat(simd, self.glow.lerp(Vec3::splat(255.0), 0.6));
        let cloud = mix_colors(lit, splat(simd, CLOUD_SHADE), shade * (-glow + 1.0));
        let opacity = cover * cover * (cover * -2.0 + 3.0) * presence * 0.95;
        SkyColors { haze, sky: pack(mix_colors(clear, cloud, opacity)) }
    }
}

#[inline(always)]
fn cloud_density<S: Simd>(x: f32x8<S>, y: f32x8<S>) -> f32x8<S> {
    let (grid, side) = (&*clouds::DENSITY, clouds::SIDE as f32);
    let (x, y, mut quad) = (fraction(x) * side, fraction(y) * side, [Quad::default()]);
    let indices: i32x8<S> = grid.layout.index(x.to_int(), y.to_int());
    fetch_quads::<SOUTH, _>(&grid.values, &[to_words(indices)], &mut quad);
    bilinear(level_corners(x.simd, &quad[0]), [fraction(x), fraction(y)])
}

/// Squares again and again. The floor keeps the result out of the slow subnormal range.
#[inline(always)]
pub fn squared<S: Simd>(mut value: f32x8<S>, times: u32) -> f32x8<S> {
    for _ in 0..times {
        value = (value * value).max(1e-6);
    }
    value
}

#[inline(always)]
fn splat<S: Simd>(simd: S, color: Vec3) -> [f32x8<S>; 3] {
    [f32x8::splat(simd, color.x), f32x8::splat(simd, color.y), f32x8::splat(simd, color.z)]
}

#[inline(always)]
fn mix_colors<S: Simd>(from: [f32x8<S>; 3], to: [f32x8<S>; 3], share: f32x8<S>) -> [f32x8<S>; 3] {
    [mix(from[0], to[0], share), mix(from[1], to[1], share), mix(from[2], to[2], share)]
}

#[inline(always)]
fn pack<S: Simd>(channels: [f32x8<S>; 3]) -> u32x8<S> {
    let mut colors = i32x8::splat(channels[0].simd, 0xff);
    for channel in channels {
        colors = (colors << 8) | (channel + 0.5).to_int::<i32x8<S>>().min(255);
    }
    colors.bitcast()
}

/// Unit vectors along the given ones.
#[inline(always)]
pub fn normalized<S: Simd>([x, y, z]: [f32x8<S>; 3]) -> [f32x8<S>; 3] {
    let inverse = f32x8::splat(x.simd, 1.0) / (x * x + y * y + z * z).sqrt();
    [x * inverse, y * inverse, z * inverse]
}
