//! Waves, reflections, glitter and foam, wherever the ground is wet.

use glam::{DVec2, Vec2, Vec3};

use super::{
    Reflection,
    tile::{Footprint, PackedNormal, Rows, Tile, any_pixel, linearstep_in_octaves},
};
use crate::{
    fixed_point::Q15,
    interpolate::smoothstep,
    linearstep::LinearStep,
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
/// A train is gone when a pixel covers this fraction of a repeat, before those would show as a pattern.
const WAVES_GONE_REPEATS: f64 = 1.0 / 9.0;
const WAVE_FADES: [LinearStep; 2] =
    [linearstep_in_octaves(0.0, -4.0), linearstep_in_octaves(0.0, -2.0)];
const WAVE_SLOPE: f32 = 0.17;
/// Short waves bend reflections by only this fraction of their slopes, or they would tear them.
const SHORT_BENDING: f32 = 0.4;
/// The fraction of light that water reflects when seen from straight above, and what a glance adds.
const REFLECTANCE: [f32; 2] = [0.07, 0.85];
/// By a place in the reflection, from its far side: where the high sky takes over.
const PAST_REFLECTION: LinearStep = LinearStep::new(0.9375, 1.0);
/// How much more of the water's own colour comes up through a wave that faces the eye, in quarters.
const SHOWING_THROUGH: f32 = 0.95;
/// The net of light on the bed reaches this depth.
const CAUSTIC_DEPTH: f32 = 0.55;

/// A wave glitters if its slope is within about this of the one that reflects the key light. Far off,
/// a pixel holds waves of many slopes, which adds to that and dims it.
const GLITTER_TOLERANCE: [f32; 2] = [0.075, 0.13];
const GLITTER_BLUR: LinearStep = linearstep_in_octaves(-4.0, 0.0);
const GLITTER_DIMMING: f32 = 0.4;
/// The skyline is sought from one unit away, each sample this many times as far as the last.
const SKYLINE_GROWTH: f64 = 1.05;
/// The key light sets over this much slope to either side of it.
const SETTING_SLOPE: f32 = 0.04;

const FOAM: Vec3 = Vec3::splat(0.95);
/// By the water's depth.
const SURF: LinearStep = LinearStep::new(0.19, -0.017);
const SURF_SECONDS: f64 = 3.7;
/// The lines of surf in a depth of 1, and how far the long waves bend them.
const SURF_LINES: i16 = 11;
const SURF_BENDING: f32 = 0.08;
/// By how much froth there is.
const FROTH: LinearStep = LinearStep::new(0.4, 0.9);
const MOST_FOAM: f32 = 0.75;

/// What the waves do at a pixel.
#[derive(Clone, Copy)]
struct Waves<S: Simd> {
    /// Their rises east and south.
    slope: [Q15s<S>; 2],
    /// The same, as far as they bend reflections.
    bend: [Q15s<S>; 2],
    /// The long waves' height and the short ones', and a net of bubbles.
    swell: Q15s<S>,
    chop: Q15s<S>,
    bubbles: Q15s<S>,
    footprint: Footprint<S>,
}

pub struct Water<'a> {
    waves: [Tiling; 2],
    wave_atlas: Atlas<'static>,
    /// The footprint at which each train has faded out.
    gone: [Q15; 2],
    reflection: Atlas<'a>,
    heading: Vec2,
    /// Fractions of the reflection's width and height for each unit to the side and up, at one unit
    /// ahead.
    reflection_scale: Vec2,
    /// What is reflected beyond it.
    high_sky: [Uniform; 3],
    towards_key: [Uniform; 3],
    glitter: [Uniform; 3],
    glitter_fraction: Q15,
    foam: [[Uniform; 3]; 2],
    /// A colour map's water is mostly rivers, along which surf would be a white piping.
    has_surf: bool,
    /// How far the surf has come, as a fraction that wraps.
    surf: i16,
}

/// How much of the key light the eye sees over the ground. Water that lies before a ridge sees less.
fn key_over_skyline(view: &View, light: &Light) -> f32 {
    let key = light.towards_key.as_dvec3();
    let Some(way) = key.truncate().try_normalize() else { return 1.0 };
    let slope = key.z / key.truncate().length();
    let skyline = std::iter::successors(Some(1.0), |units| Some(units * SKYLINE_GROWTH))
        .take_while(|&units| units < view.settings.distance)
        .map(|units| {
            let DVec2 { x, y } = view.eye.truncate() + way * units;
            (view.terrain.height_at(x, y) - view.eye.z) / units - view.lens.curve * units
        })
        .fold(-1.0, f64::max);
    smoothstep(-SETTING_SLOPE, SETTING_SLOPE, (slope - skyline) as f32)
}

impl<'a> Water<'a> {
    pub fn new(view: &View, light: &Light, reflection: &'a Reflection) -> Self {
        let View { terrain, settings, .. } = view;
        let tiling = |(units, turn, speed): (f64, f64, DVec2)| {
            let units = units * terrain.grain_scale();
            Tiling::new(&GRAINS, terrain.period(), units, turn)
                .drifted(speed * settings.time_seconds)
        };
        let foam = |sunlight| q3(light.shine(FOAM, Vec3::Z, sunlight, 0.0));
        let glitter_fraction =
            if settings.effects.sky { 3.0 * light.direct.max_element() } else { 0.0 };
        // A colour map has no cast shadows to put the glitter out.
        let unhidden = if terrain.has_own_colors { key_over_skyline(view, light) } else { 1.0 };
        Self {
            waves: WAVES.map(tiling),
            wave_atlas: Atlas::new(&GRAINS, settings.filter),
            gone: WAVES
                .map(|(units, ..)| octaves(units * terrain.grain_scale() * WAVES_GONE_REPEATS)),
            reflection: reflection.atlas(),
            heading: view.lens.heading.as_vec2(),
            reflection_scale: (DVec2::new(0.5, 1.0) / reflection.reach).as_vec2(),
            high_sky: q3(light.high_sky()),
            towards_key: q3(light.towards_key / 2.0),
            glitter: q3(light.halo.lerp(Vec3::ONE, 0.35)),
            glitter_fraction: q(glitter_fraction.min(1.0) * unhidden),
            foam: [0.0, 1.0].map(foam),
            has_surf: !terrain.has_own_colors,
            surf: ((settings.time_seconds / SURF_SECONDS).rem_euclid(1.0) * 65_536.0) as u16 as i16,
        }
    }

    #[inline(always)]
    pub fn apply<S: Simd>(&self, tile: &mut Tile<S>) {
        if !any_pixel!(surface in &tile.surfaces => surface.wetness) {
            return;
        }
        let simd = tile.simd();
        let waves = vectorized!(simd, self.waves(tile));
        let reflected = vectorized!(simd, self.reflected(tile, &waves));
        for (row, (waves, reflected)) in waves.iter().zip(reflected).enumerate() {
            let (surface, sunlight) = (&tile.surfaces[row], tile.sunlight[row]);
            let direction @ Triple([east, south, up]) = tile.directions[row];
            let tilt = east * waves.slope[0] + south * waves.slope[1];
            let reflectance =
                (tilt - up).positive().rest().squared(2) * REFLECTANCE[1] + REFLECTANCE[0];
            let caustics = (waves.bubbles + waves.chop * 0.4)
                * (-surface.water_depth + CAUSTIC_DEPTH).positive();
            let body = tile.colors[row];
            let body = body + body * (tilt.doubled(2) * SHOWING_THROUGH + caustics * sunlight);
            let mut water = body.mix(reflected, reflectance);
            if let Some(glitter) = self.glitter(direction, waves) {
                water = water.mix(self.glitter, glitter * sunlight * self.glitter_fraction);
            }
            if let Some(foam) = self.foam(surface.water_depth, waves) {
                let lit = Triple::splat(up.simd(), self.foam[0]).mix(self.foam[1], sunlight);
                water = water.mix(lit, foam);
            }
            tile.waves[row] = PackedNormal { east: -waves.slope[0], south: -waves.slope[1] };
            tile.colors[row] = tile.colors[row].mix(water, surface.wetness);
        }
    }

    /// A train that has faded out all over the tile is not read.
    #[inline(always)]
    fn waves<S: Simd>(&self, tile: &mut Tile<S>) -> Rows<Waves<S>> {
        let mut footprints = tile.footprints;
        for (footprint, direction) in footprints.iter_mut().zip(&tile.directions) {
            *footprint = footprint.stretched(-direction.0[2]);
        }
        let page = S::i16s::splat(tile.simd(), Grain::Waves as i16);
        for ((tiling, gone), texels) in self.waves.iter().zip(self.gone).zip(&mut tile.texels) {
            if any_pixel!(footprint in &footprints => -footprint.0 + gone) {
                tile.sampler.read_tile(
                    &self.wave_atlas,
                    texels,
                    #[inline(always)]
                    |row| tiling.on_top(tile.places[row], footprints[row].0, page),
                );
            }
        }
        let mut waves = [self.sum(tile, 0, footprints[0]); TILE_ROWS];
        for row in 1..TILE_ROWS {
            waves[row] = self.sum(tile, row, footprints[row]);
        }
        waves
    }

    /// The short waves cross the long ones.
    #[inline(always)]
    fn sum<S: Simd>(&self, tile: &Tile<S>, row: usize, footprint: Footprint<S>) -> Waves<S> {
        let [long_across, long_down, swell, _] = tile.texels[0][row];
        let [short_across, short_down, chop, bubbles] = tile.texels[1][row];
        let long = footprint.fade(self.gone[0], WAVE_FADES[0]);
        let short = footprint.fade(self.gone[1], WAVE_FADES[1]);
        let steepness = long * WAVE_SLOPE;
        let [long_east, long_south] = [long_across * steepness, long_down * steepness];
        let [east, south] = [short_down * (short * steepness), -short_across * (short * steepness)];
        Waves {
            slope: [long_east + east, long_south + south],
            bend: [long_east + east * SHORT_BENDING, long_south + south * SHORT_BENDING],
            swell: swell * long,
            chop: chop * short,
            bubbles: bubbles * short,
            footprint,
        }
    }

    #[inline(always)]
    fn reflected<S: Simd>(&self, tile: &mut Tile<S>, waves: &Rows<Waves<S>>) -> Rows<Triple<S>> {
        let zero = Q15::ZERO.lanes(tile.simd());
        let mut beyond = [zero; TILE_ROWS];
        let mut places = [[zero; 2]; TILE_ROWS];
        for (row, place) in places.iter_mut().enumerate() {
            let [across, down] = self.reflection_place(tile.directions[row], waves[row].bend);
            *place = [across, down];
            beyond[row] = across.max(across.rest()).max(down).linearstep(PAST_REFLECTION);
        }
        tile.sampler.read(
            &self.reflection,
            &mut tile.texels[0],
            #[inline(always)]
            |row| {
                let [across, down] = places[row];
                let place = [Phases::of_fractions(across), Phases::of_fractions(down)];
                Spot { place, footprint: zero, page: zero.0 }
            },
        );
        let mut colors = [Triple([zero; 3]); TILE_ROWS];
        for (row, &[blue, green, red, _]) in tile.texels[0].iter().enumerate() {
            colors[row] = (Triple([red, green, blue]) + [0.5; 3]).mix(self.high_sky, beyond[row]);
        }
        colors
    }

    /// Where in the reflection a ray goes that bounces off a slope, as fractions of its width and
    /// height.
    #[inline(always)]
    fn reflection_place<S: Simd>(
        &self,
        Triple([east, south, up]): Triple<S>,
        slope: [Q15s<S>; 2],
    ) -> [Q15s<S>; 2] {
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
            across[half] = side * inverse * self.reflection_scale.x + 0.5;
            down[half] = rise[half] * inverse * self.reflection_scale.y;
        }
        [Q15s::from_floats(across).positive(), Q15s::from_floats(down)]
    }

    /// How nearly the waves throw the key light at the eye. `None` if they all miss.
    #[inline(always)]
    fn glitter<S: Simd>(&self, direction: Triple<S>, waves: &Waves<S>) -> Option<Q15s<S>> {
        let Triple([east, south, up]) = direction * [-0.5; 3] + self.towards_key;
        let blur = waves.footprint.linearstep(GLITTER_BLUR);
        let reach =
            (up.max(0.01) * (blur * GLITTER_TOLERANCE[1] + GLITTER_TOLERANCE[0])).doubled(1);
        let east = east + up * waves.slope[0].doubled(1);
        let south = south + up * waves.slope[1].doubled(1);
        let is_near = reach.exceeds(east.abs().max(south.abs()));
        if !is_near.any_true() {
            return None;
        }
        let (east, south, mut misses) = (east.to_floats(), south.to_floats(), reach.to_floats());
        for (half, miss) in misses.iter_mut().enumerate() {
            *miss = (east[half] * east[half] + south[half] * south[half]) / (*miss * *miss);
        }
        Some(Q15s::from_floats(misses).rest().squared(2) * (blur * GLITTER_DIMMING).rest())
    }

    /// Lines of surf that run up to the shore, and break into bubbles. `None` in deeper water.
    #[inline(always)]
    fn foam<S: Simd>(&self, depth: Q15s<S>, waves: &Waves<S>) -> Option<Q15s<S>> {
        let nearness = depth.linearstep(SURF);
        if !self.has_surf || !nearness.any_positive() {
            return None;
        }
        let phase = (depth + waves.swell * SURF_BENDING).0 * SURF_LINES + self.surf;
        let line = Q15s::<S>(phase & i16::MAX).rest().squared(2);
        let froth = (line * 0.6 + nearness.squared(2)) * nearness.doubled(1);
        Some((froth + waves.bubbles * nearness.doubled(2)).linearstep(FROTH) * MOST_FOAM)
    }
}
