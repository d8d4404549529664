//! A layer of clouds that keeps its height above the eye, and its shadows on the ground.

use glam::{DVec2, DVec3};

use super::ClearSky;
use crate::{
    Filter, Terrain,
    fixed_point::Share,
    render::{
        light::Light,
        texture::{Atlas, CLOUDS, Phases, Sampler, Spot, TILE_ROWS, Texels, Tiling},
    },
    simd::*,
};

/// The layer's height over the eye, in repeats of its texture.
const HEIGHT_REPEATS: f32 = 0.15;
/// Bends the layer down towards the horizon, as the Earth does.
const CURVATURE: f32 = 0.06;
/// One repeat spans about this many sides of the map.
const REPEAT_SIDES: f64 = 1.0;
const WIND_REPEATS_PER_SECOND: DVec2 = DVec2::new(0.0031, 0.0012);
/// The texture frays its own edges, at this many times its size.
const FRAY_REPEATS: u16 = 4;
const FRAY_OCTAVES: Share = q(2.0 / 32.0);

pub struct Clouds {
    atlas: Atlas<'static>,
    tiling: Tiling,
    /// The texture's phases straight above the eye.
    overhead: [u16; 2],
    /// The logarithm of a pixel's width there, in texels.
    footprint: Share,
    /// The density at which a cloud begins.
    threshold: Share,
    shadow_threshold: Share,
    towards_key: [Uniform; 3],
    lit: [Uniform; 3],
    shade: [Uniform; 3],
}

impl Clouds {
    pub fn new(
        terrain: &Terrain,
        light: &Light,
        eye: DVec3,
        seconds: f64,
        focal_pixels: f64,
    ) -> Self {
        let period = terrain.period();
        let size_units = REPEAT_SIDES * terrain.extent[0].max(terrain.extent[1]);
        let tiling = Tiling::new(&CLOUDS, period, size_units, 0.0)
            .drifted(WIND_REPEATS_PER_SECOND * seconds);
        let overhead = tiling.under(eye.truncate() / DVec2::from(period));
        let texels_high = f64::from(HEIGHT_REPEATS) * f64::from(CLOUDS.layouts[0].width);
        Self {
            atlas: Atlas::new(&CLOUDS, Filter::Bilinear),
            tiling,
            overhead: overhead.to_array().map(|share| (share * 65_536.0) as u16),
            footprint: octaves(0.6 * texels_high / focal_pixels),
            threshold: q(0.45 * (0.5 - terrain.climate().cloudiness)),
            shadow_threshold: q(0.62 - 1.05 * terrain.climate().cloudiness),
            towards_key: q3(light.towards_key),
            lit: q3(light.cloud_lit),
            shade: q3(light.cloud_shade),
        }
    }

    /// The share of the sun that the clouds leave a place on the ground.
    ///
    /// Nobody can match a shadow to its cloud, so three waves that bend one another, and drift as
    /// the clouds do, stand in for the texture at a fifth of the cost.
    #[inline(always)]
    #[deny(clippy::float_arithmetic, clippy::integer_division_remainder_used)]
    pub fn sunlight<S: Simd>(&self, place: [Phases<S>; 3]) -> Shares<S> {
        let [across, down] = self.tiling.phases(place);
        let [across, down] = [across.cast_signed(), down.cast_signed()];
        let first = Shares::<S>::sine(across * 2 + down);
        let second = Shares::<S>::sine(down * 3 - across * 2 + first.0);
        let third = Shares::<S>::sine(across * 7 + down * 5 + (second.0 << 1));
        let density = first + second + third * q(0.55);
        ((density - self.shadow_threshold).positive().doubled(3).eased() * q(0.72)).rest()
    }

    /// Lays the clouds over a tile of sky.
    #[inline(always)]
    pub fn cover<S: Simd>(
        &self,
        sampler: &mut Sampler<S>,
        [broad, fine]: &mut [Texels<S>; 2],
        clear: &ClearSky,
        directions: &[Triple<S>; TILE_ROWS],
        sky: &mut [Triple<S>; TILE_ROWS],
    ) {
        let simd = directions[0].0[0].simd();
        let page = S::i16s::splat(simd, 0);
        let mut spots = [([page.cast_unsigned(); 2], Shares(page)); TILE_ROWS];
        for (spot, &direction) in spots.iter_mut().zip(directions) {
            *spot = self.locate(direction);
        }
        sampler.read(
            &self.atlas,
            broad,
            #[inline(always)]
            |row| {
                let ([across, down], footprint) = spots[row];
                Spot { place: [Phases::coarse(across), Phases::coarse(down)], footprint, page }
            },
        );
        let mut densest = broad[0][2];
        for [_, _, density, _] in &broad[1..] {
            densest = densest.max(*density);
        }
        // Fraying adds no more than this.
        if !densest.exceeds(self.threshold - q(0.14)).any_true() {
            return;
        }
        sampler.read(
            &self.atlas,
            fine,
            #[inline(always)]
            |row| {
                let ([across, down], footprint) = spots[row];
                let place =
                    [Phases::coarse(across * FRAY_REPEATS), Phases::coarse(down * FRAY_REPEATS)];
                Spot { place, footprint: footprint + FRAY_OCTAVES, page }
            },
        );

        for (row, sky) in sky.iter_mut().enumerate() {
            let Triple([east, south, up]) = directions[row];
            let [slope_east, slope_south, density, _] = broad[row];
            let [fine_east, fine_south, _, fray] = fine[row];
            let thickness = (density + fray * q(0.21) - self.threshold).positive();
            let [slope_east, slope_south] =
                [slope_east + fine_east * q(0.4), slope_south + fine_south * q(0.4)];

            // A cloud is bright on the side that faces the light, and on its near side, which
            // shows as its top. Its thin edges shine when the light is behind them.
            let lit_side = -(slope_east * self.towards_key[0] + slope_south * self.towards_key[1]);
            let near_side = slope_east * east + slope_south * south;
            let backlight = clear.keyward(directions[row]).squared(4);
            let brightness =
                lit_side + near_side * q(0.7) + q(0.5) - thickness - thickness * backlight * q(0.3);
            let cloud = Triple::splat(simd, self.shade)
                .mix(self.lit, (brightness + q(0.3) + backlight * q(0.3)).positive());
            let presence = (up - q(0.02)).positive().doubled(3).eased();
            *sky = sky.mix(cloud, thickness.doubled(3).eased() * presence * q(0.96));
        }
    }

    /// Where directions meet the layer, and the footprint there.
    #[inline(always)]
    fn locate<S: Simd>(&self, Triple([east, south, up]): Triple<S>) -> ([S::u16s; 2], Shares<S>) {
        let rise = up.positive() + q(CURVATURE);
        let [first, second] = rise.to_floats();
        let height = S::f32s::splat(up.simd(), HEIGHT_REPEATS * 65_536.0);
        let reaches = [height / first, height / second];
        let mut phases = [up.0.cast_unsigned(); 2];
        for ((phase, level), overhead) in phases.iter_mut().zip([east, south]).zip(self.overhead) {
            let [first, second] = level.to_floats();
            let first: S::i32s = (first * reaches[0]).to_int();
            *phase = first.narrow((second * reaches[1]).to_int()).cast_unsigned() + overhead;
        }
        let steepness = rise.log2();
        (phases, -(steepness + steepness * q(0.7)) + self.footprint)
    }
}
