//! Waves, reflections, glitter and foam, wherever the ground is wet.

use glam::{DVec2, Vec2, Vec3};

use super::{
    Mirror,
    tile::{Footprint, Lean, Tile, any_pixel, ramp_in_octaves},
};
use crate::{
    Filter,
    fixed_point::Share,
    ramp::Ramp,
    render::{
        light::Light,
        texture::{Atlas, GRAINS, Grain, Phases, Spot, TILE_ROWS, Tiling},
        view::View,
    },
    simd::*,
};

/// For each train of waves: a repeat's width in world units, its turn in degrees, and its speed in
/// repeats a second.
const WAVES: [(f64, f64, DVec2); 2] =
    [(37.0, 24.0, DVec2::new(0.004, 0.021)), (5.3, 62.0, DVec2::new(-0.025, 0.08))];
const WAVE_SLOPE: Share = q(0.17);
/// The share of light that water mirrors when seen from straight above, and what a glance adds.
const MIRRORING: [Share; 2] = [q(0.1), q(0.82)];
/// Waves fade before their repeats are small enough to show as a pattern.
const WAVE_FADE: Ramp = ramp_in_octaves(0.0, -4.0);
const FOAM: Vec3 = Vec3::splat(0.95);
const SURF_SECONDS: f64 = 3.7;

pub struct Water<'a> {
    waves: [Tiling; 2],
    wave_atlas: Atlas<'static>,
    /// The footprint at which the waves have faded out.
    faded: Share,
    mirror: Atlas<'a>,
    heading: Vec2,
    /// Shares of the mirror's width and height for each unit to the side and up, at one unit ahead.
    mirror_scale: Vec2,
    /// What is mirrored beyond it.
    high_sky: [Uniform; 3],
    towards_key: [Uniform; 3],
    glitter: [Uniform; 3],
    glitter_share: Share,
    foam: [[Uniform; 3]; 2],
    /// How far the surf has come, as a share that wraps.
    surf: i16,
}

impl<'a> Water<'a> {
    pub fn new(view: &View, light: &Light, mirror: &'a Mirror) -> Self {
        let View { terrain, settings, .. } = view;
        let tiling = |(units, turn, speed): (f64, f64, DVec2)| {
            let units = units * terrain.grain_scale();
            Tiling::new(&GRAINS, terrain.period(), units, turn)
                .drifted(speed * settings.time_seconds)
        };
        let foam = |sunlight| q3(light.shine(FOAM, Vec3::Z, sunlight, 0.0));
        let glitter_share =
            if settings.effects.sky { 3.0 * light.direct.max_element() } else { 0.0 };
        Self {
            waves: WAVES.map(tiling),
            wave_atlas: Atlas::new(&GRAINS, Filter::Bilinear),
            faded: octaves(WAVES[0].0 * terrain.grain_scale() / 9.0),
            mirror: mirror.atlas(),
            heading: view.lens.heading.as_vec2(),
            mirror_scale: (DVec2::new(0.5, 1.0) / mirror.reach).as_vec2(),
            high_sky: q3(light.high_sky()),
            towards_key: q3(light.towards_key / 2.0),
            glitter: q3(light.halo.lerp(Vec3::ONE, 0.35)),
            glitter_share: q(glitter_share),
            foam: [0.0, 1.0].map(foam),
            surf: ((settings.time_seconds / SURF_SECONDS).rem_euclid(1.0) * 65_536.0) as u16 as i16,
        }
    }

    #[inline(always)]
    pub fn apply<S: Simd>(&self, tile: &mut Tile<S>) {
        if !any_pixel!(surface in &tile.surfaces => surface.wetness) {
            return;
        }
        let mut footprints = tile.footprints;
        for (footprint, direction) in footprints.iter_mut().zip(&tile.directions) {
            *footprint = footprint.stretched(-direction.0[2]);
        }
        let page = S::i16s::splat(tile.simd(), Grain::Waves as i16);
        for (tiling, texels) in self.waves.iter().zip(&mut tile.texels) {
            tile.sampler.read(
                &self.wave_atlas,
                texels,
                #[inline(always)]
                |row| tiling.on_top(tile.places[row], footprints[row].0, page),
            );
        }

        let mut slopes = [[Share::ZERO.lanes(tile.simd()); 2]; TILE_ROWS];
        let mut mirror_places = slopes;
        let mut foam = [Share::ZERO.lanes(tile.simd()); TILE_ROWS];
        let mut caustics = foam;
        for row in 0..TILE_ROWS {
            let [long, short] = [tile.texels[0][row], tile.texels[1][row]];
            let depth = tile.surfaces[row].water_depth;
            let slope = footprints[row].fade(self.faded, WAVE_FADE) * WAVE_SLOPE;
            slopes[row] = [(long[0] + short[1]) * slope, (long[1] - short[0]) * slope];
            tile.waves[row] = Lean { east: -slopes[row][0], south: -slopes[row][1] };
            mirror_places[row] = self.mirror_place(tile.directions[row], slopes[row]);
            // Waves gather the light into a net on the shallow bed.
            caustics[row] = (short[3] + short[2] * q(0.4)) * (-depth + q(0.55)).positive();
            foam[row] = self.foam(depth, long[2], short[3]);
        }
        let page = S::i16s::splat(tile.simd(), 0);
        tile.sampler.read(
            &self.mirror,
            &mut tile.texels[0],
            #[inline(always)]
            |row| {
                let [across, down] = mirror_places[row];
                let place = [Phases::of_shares(across), Phases::of_shares(down)];
                Spot { place, footprint: across, page }
            },
        );

        for row in 0..TILE_ROWS {
            let [blue, green, red, _] = tile.texels[0][row];
            let [across, down] = mirror_places[row];
            let beyond = (across.max(across.rest()).max(down) - q(0.94)).positive().doubled(4);
            let mirrored = (Triple([red, green, blue]) + [q(0.5); 3]).mix(self.high_sky, beyond);

            let Triple([east, south, up]) = tile.directions[row];
            let facing = (east * slopes[row][0] + south * slopes[row][1] - up).positive();
            let mirroring = facing.rest().squared(2) * MIRRORING[1] + MIRRORING[0];
            let glitter = self.glitter(tile.directions[row], slopes[row], footprints[row])
                * tile.sunlight[row];
            // More of the water's own colour comes up through the side of a wave that faces the eye.
            let tilt = (east * slopes[row][0] + south * slopes[row][1]).doubled(2) * q(0.7);
            let body =
                tile.colors[row] + tile.colors[row] * (tilt + caustics[row] * tile.sunlight[row]);
            let water =
                body.mix(mirrored, mirroring).mix(self.glitter, glitter * self.glitter_share);
            let lit_foam =
                Triple::splat(up.simd(), self.foam[0]).mix(self.foam[1], tile.sunlight[row]);
            tile.colors[row] =
                tile.colors[row].mix(water.mix(lit_foam, foam[row]), tile.surfaces[row].wetness);
        }
    }

    /// Where in the mirror a ray goes that bounces off a slope, as shares of its width and height.
    #[inline(always)]
    fn mirror_place<S: Simd>(
        &self,
        Triple([east, south, up]): Triple<S>,
        slope: [Shares<S>; 2],
    ) -> [Shares<S>; 2] {
        // At a glance, most of what shows is the waves' level crests.
        let away = (east * slope[0] + south * slope[1]) * (-up + q(0.1)).doubled(1);
        let east = (east + up * slope[0]).to_floats();
        let south = (south + up * slope[1]).to_floats();
        let rise = (away - up).positive().to_floats();
        let [mut across, mut down] = [rise; 2];
        for half in 0..2 {
            let inverse =
                (east[half] * self.heading.x + south[half] * self.heading.y).max(1e-3).recip();
            let side = south[half] * self.heading.x - east[half] * self.heading.y;
            across[half] = side * inverse * self.mirror_scale.x + 0.5;
            down[half] = rise[half] * inverse * self.mirror_scale.y;
        }
        [Shares::from_floats(across).positive(), Shares::from_floats(down)]
    }

    /// How nearly a slope throws the key light at the eye. Far off, a pixel holds waves of many slopes.
    #[inline(always)]
    fn glitter<S: Simd>(
        &self,
        direction: Triple<S>,
        slope: [Shares<S>; 2],
        Footprint(footprint): Footprint<S>,
    ) -> Shares<S> {
        let Triple([east, south, up]) = direction * [q(-0.5); 3] + self.towards_key;
        let blur = (footprint + OCTAVE * 4).positive().doubled(2).doubled(1).min(q(0.99));
        let tolerance = up.max(q(0.01)) * (blur * q(0.13) + q(0.075));
        let misses = [
            (east + up * slope[0].doubled(1)).to_floats(),
            (south + up * slope[1].doubled(1)).to_floats(),
        ];
        let mut misses_squared = tolerance.to_floats();
        for (half, miss) in misses_squared.iter_mut().enumerate() {
            let [east, south] = [misses[0][half], misses[1][half]];
            *miss = (east * east + south * south) / (*miss * *miss * 4.0);
        }
        Shares::from_floats(misses_squared).rest().squared(2) * (blur * q(0.4)).rest()
    }

    /// Lines of surf that run up to the shore, and break into bubbles.
    #[inline(always)]
    fn foam<S: Simd>(&self, depth: Shares<S>, swell: Shares<S>, bubbles: Shares<S>) -> Shares<S> {
        let surf = Shares::<S>(((depth + swell * q(0.08)).0 * 11 + self.surf) & i16::MAX);
        let nearness = (-(depth * q(0.6)).doubled(3) + q(0.92)).positive();
        let froth = (surf.rest().squared(2) * q(0.6) + nearness.squared(2)) * nearness.doubled(1);
        ((froth + bubbles * nearness.doubled(2) - q(0.4)).positive().doubled(1)) * q(0.75)
    }
}
