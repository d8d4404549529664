//! A layer of cumulus that stands over the world, and drifts with the wind.
//!
//! `march` follows rays through it. `screen` does that for a coarse `grid` of a lens's rays, and lays
//! the result over each pixel by its depth. `shadow` throws the same clouds onto the ground.

mod grid;
mod march;
mod screen;
mod shadow;
#[cfg(test)]
mod tests;
mod tuning;

use glam::{DVec2, Vec3};
pub use grid::CloudGrid;
pub use screen::CloudScreen;
pub use shadow::CloudShadows;

use super::{
    air::Air,
    light::Light,
    texture::{
        Atlas, BILLOWS, CLOUDS,
        catalogue::{BILLOW_SIDE, CLOUD_SIDE},
    },
    view::View,
};
use crate::{
    Filter,
    interpolate::{mix, smoothstep},
    simd::*,
};
use march::{BILLOW_LAYERS, Bundle, FARTHEST_LAYERS, HAZE_SQUARINGS, Work};
use tuning::*;

/// The clouds of one frame, as they are seen from one height.
#[derive(Clone, Copy)]
pub struct Clouds {
    map: Atlas<'static>,
    billows: Atlas<'static>,
    layer_units: f64,
    /// The eye: over the map and over the billows, in their repeats; and over the base, in layers.
    on_map: DVec2,
    on_billows: DVec2,
    height: f32,
    reach_layers: f32,
    /// The density at which cloud begins, and the most that distance takes off it.
    threshold: f32,
    sea_density: f32,
    /// A short step's fraction of the distance so far.
    growth: f32,
    /// What 1, 2, 4 and so on short steps multiply that distance by.
    shell_factors: [f32; SHELL_DOUBLINGS],
    /// How much more slowly a far cloud thickens from its skin inwards than a near one.
    softness: f32,
    /// The thickness of the air to the farthest distance, before it is squared.
    haze: f32,
    /// The logarithm of a sample's width at the farthest distance, in each texture's texels.
    footprints: [Uniform; 2],
    towards_key: Vec3,
    underglow: f32,
    /// How much the hollows among their tops lie in shade.
    hollow_shade: f32,
    shade: Vec3,
    lit: Vec3,
    /// The fraction of the key light that a shadow takes, and where its cloud is for each unit of
    /// height.
    shadow_depth: f32,
    shadow_slant: DVec2,
}

/// What lies between the eye and a point.
#[derive(Default)]
pub struct CloudOverlay {
    pub opacity: f32,
    /// Already times the opacity.
    pub color: Vec3,
}

impl Clouds {
    /// `None` without the `sky` effect, or in a climate that has none.
    pub fn new(view: &View, eye_z: f64, light: &Light, air: Option<&Air>) -> Option<Self> {
        let View { terrain, settings, lens, .. } = view;
        let cloudiness = terrain.climate().cloudiness;
        if !settings.effects.sky || cloudiness <= 0.0 {
            return None;
        }
        let [base, top] = terrain.cloud_heights();
        let layer_units = top - base;
        let height = ((eye_z - base) / layer_units) as f32;
        let origin = DVec2::new(ORIGIN_EAST_LAYERS, ORIGIN_SOUTH_LAYERS);
        let drift = DVec2::from(WIND_LAYERS_PER_SECOND) * settings.time_seconds;
        let eye = origin + view.travel / layer_units;
        let thickness = air.map_or(0.0, |air| air.thickness_to_peaks() * layer_units) as f32;
        let ray_gaps = grid::Cells::of(lens).pixels().as_dvec2() / lens.focal_pixels;
        let ray_gap = ray_gaps.max_element();
        let footprint = |radians: f64, texels_per_layer: f64| {
            Uniform::new(octaves(radians * f64::from(FARTHEST_LAYERS) * texels_per_layer).to_num())
        };
        let overhead = smoothstep(OVERHEAD_SINES[0], OVERHEAD_SINES[1], -lens.forward.z as f32);
        let clearing = overhead * overhead;
        let threshold = CLEAR_THRESHOLD - THRESHOLD_PER_CLOUDINESS * cloudiness;
        let growth = (GROWTH_PER_RADIAN * ray_gaps.y as f32)
            .clamp(LEAST_GROWTH, MOST_GROWTH)
            .min(STEP_RISE_LAYERS / height.abs().clamp(1.0, FARTHEST_LAYERS));
        let shell_factors = std::array::from_fn(|doublings| {
            (0..doublings).fold(1.0 + growth, |factor, _| factor * factor)
        });
        let key = light.towards_key;
        // The sun still lights them when it has left the ground, and gives way to the moon slowly.
        let lingering = light.towards_sun.with_z(light.towards_sun.z.max(0.0));
        let towards_light = lingering.lerp(light.towards_moon, light.night);
        Some(Self {
            map: Atlas::new(&CLOUDS, Filter::Bilinear),
            billows: Atlas::new(&BILLOWS, Filter::Bilinear),
            layer_units,
            on_map: ((eye - drift) / MAP_LAYERS).fract_gl(),
            on_billows: ((eye - drift * BILLOW_WIND_FACTOR) / BILLOW_LAYERS).fract_gl(),
            height,
            reach_layers: (REACH_LAYERS + REACH_PER_HEIGHT * height.max(0.0))
                .min(FARTHEST_LAYERS - 1.0),
            threshold: mix(threshold, CLOUDLESS_THRESHOLD, clearing),
            sea_density: (threshold - SEA_THRESHOLD)
                * smoothstep(0.0, 8.0, height)
                * (1.0 - clearing),
            growth,
            shell_factors,
            softness: (SOFTNESS_PER_RADIAN * ray_gap as f32).min(SOFTEST),
            haze: HAZE_FRACTION * thickness * FARTHEST_LAYERS / (1 << HAZE_SQUARINGS) as f32,
            footprints: [
                footprint(ray_gap, CLOUD_SIDE as f64 / MAP_LAYERS),
                footprint(BLUR_RADIANS.max(GAP_BLUR * ray_gap), BILLOW_SIDE as f64 / BILLOW_LAYERS),
            ],
            towards_key: towards_light,
            underglow: UNDERGLOW * smoothstep(0.16, 0.0, towards_light.z),
            hollow_shade: smoothstep(0.45, 0.1, towards_light.z) * smoothstep(0.2, 0.9, height),
            shade: light.cloud_shade,
            lit: light.cloud_lit,
            // A low sun shines in under the clouds.
            shadow_depth: SHADOW_DEPTH * smoothstep(0.03, 0.25, key.z),
            shadow_slant: (key.truncate() / key.z.max(0.03)).as_dvec2(),
        })
    }

    /// The cloud before a point, which is given from the eye. `haze` is the air's colour that way.
    #[inline]
    pub fn before(&self, offset: Vec3, haze: Vec3) -> CloudOverlay {
        let offset = offset / self.layer_units as f32;
        let heights = [self.height, self.height + offset.z];
        if heights[0].max(heights[1]) <= 0.0 || heights[0].min(heights[1]) >= 1.0 {
            return CloudOverlay::default();
        }
        // Every instruction set gives the same answer.
        let [opacity, clear, light] =
            with_simd!(InstructionSet::new(), simd => self.march_to(simd, offset));
        let color = self.shade * clear + (self.lit - self.shade) * 2.0 * light;
        CloudOverlay { opacity, color: color + haze * (opacity - clear) }
    }

    #[inline(always)]
    fn march_to<S: Simd>(&self, simd: S, offset: Vec3) -> [f32; 3] {
        let part = |part: f32| S::f32s::splat(simd, part);
        let ray = [part(offset.x), part(offset.y), part(offset.z)];
        let mut bundle = [Bundle::new(self, [ray; 2], [[part(1.0); 2]; 2])];
        let work = &mut Work::new(simd);
        while !bundle[0].is_done() {
            self.step(&mut bundle, work);
        }
        let Triple(scattering) = self.sharpened(bundle[0].scatterings[1]);
        scattering.map(|sum| f32::from(sum.0.as_slice()[0]) / 32_768.0)
    }

    /// Eases a ray's opacity, which gives a cloud an edge that is finer than the grid of rays.
    #[inline(always)]
    fn sharpened<S: Simd>(&self, scattering: Triple<S>) -> Triple<S> {
        let scattering = scattering + scattering * [OPAQUE / (1.0 - OPAQUE); 3];
        let opacity = scattering.0[0];
        let half_gain = opacity * 0.5 + opacity * opacity.rest();
        (scattering * half_gain).doubled(1)
    }
}
