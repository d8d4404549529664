//! Follows rays through the clouds, a vector of them at a time.
//!
//! The map says how far a point is from any cloud, so a ray leaps through clear air. Near a cloud it
//! takes short steps, reads the billows too, and gathers their light until nothing shows through.
//! No lane depends on its neighbours, so no pixel depends on a vector's width.

use super::{Clouds, tuning::*};
use crate::{
    fixed_point::Q15,
    render::texture::{Phases, Sampler, Spot, TILE_ROWS, Texels, catalogue::BILLOW_PAGES},
    simd::*,
};

/// The length of a step of 1. The billows repeat after as much.
const STEP_LAYERS: f32 = 2.0;
pub const BILLOW_LAYERS: f64 = STEP_LAYERS as f64;
/// A distance's fraction of 1 is 2 to this power such steps.
const DISTANCE_BITS: u32 = 6;
pub const FARTHEST_LAYERS: f32 = STEP_LAYERS * (1 << DISTANCE_BITS) as f32;
/// A growth is held at 2 to this power times its size.
const GROWTH_BITS: u32 = 5;
/// `e⁻ˣ` is taken as `1 − x/8`, squared this many times.
pub const HAZE_SQUARINGS: u32 = 3;
/// So many bundles step together, which hides the wait for their texels.
pub const BATCH: usize = TILE_ROWS;

/// What a ray has gathered: the opacity; the part of that which haze leaves; and half of the part
/// of that which is lit.
pub type Scattering<S> = Triple<S>;

/// A vector of rays on their way.
#[derive(Clone, Copy)]
pub struct Bundle<S: Simd> {
    direction: Triple<S>,
    /// How nearly it points at the key light, and how much of the sea of cloud it takes.
    backlight: Q15s<S>,
    sea_density: Q15s<S>,
    on_map: [S::u16s; 2],
    on_billows: [S::u16s; 2],
    /// Over the base, as a step is measured.
    height: Q15s<S>,
    /// From the eye, in a step's bits: to where it is, and to its near and its far stop.
    travelled: [S::i32s; 2],
    stops: [[S::i32s; 2]; 2],
    /// The fraction of what lies ahead that still shows. It is 0 once the ray has ended.
    shows: Q15s<S>,
    /// Up to each stop.
    pub scatterings: [Scattering<S>; 2],
}

/// What the map says of a point.
#[derive(Clone, Copy)]
struct Place<S: Simd> {
    distance: Q15s<S>,
    footprint: Q15s<S>,
    /// Over the threshold: here, and some way towards the key light.
    density: Q15s<S>,
    keyward_density: Q15s<S>,
    /// Over the cloud's own floor, in layers.
    height: Q15s<S>,
    /// From 0 at the cloud's widest to 1 well under it.
    underside: Q15s<S>,
    /// The density that this height leaves over. It is positive inside the cloud's hull.
    depth: Q15s<S>,
    short_step: Q15s<S>,
    /// The next step, which may be a leap.
    step: Q15s<S>,
}

/// One thread's memory for stepping.
pub struct Work<S: Simd> {
    sampler: Sampler<S>,
    texels: Texels<S>,
    places: [Place<S>; BATCH],
}

impl<S: Simd> Work<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let zero = Q15::ZERO.lanes(simd);
        let place = Place {
            distance: zero,
            footprint: zero,
            density: zero,
            keyward_density: zero,
            height: zero,
            underside: zero,
            depth: zero,
            short_step: zero,
            step: zero,
        };
        Self { sampler: Sampler::new(simd), texels: [[zero; 4]; BATCH], places: [place; BATCH] }
    }
}

impl<S: Simd> Bundle<S> {
    /// Starts where the rays enter the layer. For each half of the lanes, `rays` are in layers, and
    /// `stops` in those rays' lengths.
    #[inline(always)]
    pub fn new(clouds: &Clouds, rays: [[S::f32s; 3]; 2], stops: [[S::f32s; 2]; 2]) -> Self {
        const BITS_PER_LAYER: f32 = 32_768.0 / STEP_LAYERS;
        let simd = rays[0][0].token();
        let [mut east, mut south, mut up, mut entry, mut height] = [stops[0]; 5];
        let mut travelled = [S::i32s::splat(simd, 0); 2];
        let mut ends = [travelled; 2];
        for (half, [x, y, z]) in rays.into_iter().enumerate() {
            let length = (x * x + y * y + z * z).sqrt().max(1e-9);
            let inverse = length.recip();
            [east[half], south[half], up[half]] = [x * inverse, y * inverse, z * inverse];
            let per_rise = up[half].abs().max(1e-5).copysign(up[half]).recip();
            let [to_base, to_top] = [per_rise * -clouds.height, per_rise * (1.0 - clouds.height)];
            entry[half] = clouds.shell_before::<S>(to_base.min(to_top).min(clouds.reach_layers));
            let exit = to_base.max(to_top).max(0.0).min(clouds.reach_layers);
            height[half] = (up[half] * entry[half] + clouds.height) * STEP_LAYERS.recip();
            travelled[half] = (entry[half] * BITS_PER_LAYER).to_int();
            for (ends, stop) in ends.iter_mut().zip(stops[half]) {
                ends[half] = ((stop * length).min(exit) * BITS_PER_LAYER).to_int();
            }
        }
        let direction =
            Triple([Q15s::from_floats(east), Q15s::from_floats(south), Q15s::from_floats(up)]);
        let level =
            [[east[0] * entry[0], east[1] * entry[1]], [south[0] * entry[0], south[1] * entry[1]]];
        let zero = Q15::ZERO.lanes(simd);
        let mut bundle = Self {
            direction,
            backlight: (direction.dot(q3(clouds.towards_key / 2.0)) + 0.5).squared(3),
            sea_density: direction.0[2].abs().rest() * clouds.sea_density,
            on_map: phases::<S>(level, clouds.on_map, MAP_LAYERS),
            on_billows: phases::<S>(level, clouds.on_billows, BILLOW_LAYERS),
            height: Q15s::from_floats(height),
            travelled,
            stops: ends,
            shows: zero.rest(),
            scatterings: [Triple([zero; 3]); 2],
        };
        bundle.end_at_stop();
        bundle
    }

    #[inline(always)]
    pub fn is_done(&self) -> bool {
        !self.shows.any_positive()
    }

    /// How far off a stop is, as a step.
    #[inline(always)]
    fn gap(&self, stop: usize) -> Q15s<S> {
        let [first, second] = self.stops[stop];
        Q15s((first - self.travelled[0]).saturating_narrow(second - self.travelled[1]))
    }

    #[inline(always)]
    fn end_at_stop(&mut self) {
        let goes_on = self.gap(1).exceeds(Q15::ZERO) & self.shows.exceeds(OPAQUE);
        self.shows = self.shows.replace(!goes_on, Q15::ZERO);
    }

    #[inline(always)]
    fn advance(&mut self, step: Q15s<S>) {
        let Triple([east, south, up]) = self.direction * step;
        for (axis, along) in [east, south].into_iter().enumerate() {
            self.on_map[axis] +=
                (along * (2.0 * STEP_LAYERS / MAP_LAYERS as f32)).0.cast_unsigned();
            self.on_billows[axis] += along.0.cast_unsigned() << 1;
        }
        self.height = self.height + up;
        let (first, second) = step.0.widen();
        self.travelled = [self.travelled[0] + first, self.travelled[1] + second];
        self.end_at_stop();
    }

    /// The page of the billows under it, and the fraction of the way to the next.
    #[inline(always)]
    fn page(&self) -> (S::i16s, Q15s<S>) {
        const PAGE_BITS: u32 = 8;
        const PAGES_PER_LAYER: f32 = BILLOW_PAGES as f32 / BILLOW_STRETCH;
        let per_fraction = PAGES_PER_LAYER * STEP_LAYERS * (1 << PAGE_BITS) as f32 / 32_768.0;
        let pages = (self.height.positive().min(0.499) * per_fraction).0;
        (pages >> PAGE_BITS, Q15s((pages << (15 - PAGE_BITS)) & i16::MAX))
    }

    /// Adds a short step's scattering, as far as it lies before each stop.
    #[inline(always)]
    fn gather(&mut self, scattering: Scattering<S>, step: Q15s<S>) {
        for stop in 0..2 {
            let gap = self.gap(stop);
            let mut fraction = Q15::MAX.lanes(step.simd());
            if step.exceeds(gap).any_true() {
                let [gap, step] = [gap.positive().to_floats(), step.to_floats()];
                fraction = Q15s::from_floats([gap[0] / step[0], gap[1] / step[1]]);
            }
            self.scatterings[stop] = self.scatterings[stop] + scattering * (self.shows * fraction);
        }
        self.shows = self.shows - self.shows * scattering.0[0];
    }
}

/// Where level offsets from the eye, in layers, are in a texture that repeats after so many.
#[inline(always)]
fn phases<S: Simd>(offsets: [[S::f32s; 2]; 2], eye: glam::DVec2, layers: f64) -> [S::u16s; 2] {
    let per_layer = (65_536.0 / layers) as f32;
    let mut phases = [S::u16s::splat(offsets[0][0].token(), 0); 2];
    for (axis, [first, second]) in offsets.into_iter().enumerate() {
        let first: S::i32s = (first * per_layer).to_int();
        phases[axis] = first.narrow((second * per_layer).to_int()).cast_unsigned()
            + (eye[axis] * 65_536.0) as u16;
    }
    phases
}

/// As [`Q15s::log2`] of a distance's fraction: a float's upper bits are nearly its logarithm.
#[inline(always)]
fn log2_of_distances<S: Simd>([first, second]: [S::i32s; 2]) -> Q15s<S> {
    const FARTHEST: i32 = ((1 << (15 + DISTANCE_BITS)) as f32).to_bits() as i32;
    let first: S::i32s = first.to_float::<S::f32s>().bitcast();
    let second: S::i32s = second.to_float::<S::f32s>().bitcast();
    let shift = 23 - OCTAVE.to_bits().ilog2();
    Q15s(((first - FARTHEST) >> shift).saturating_narrow((second - FARTHEST) >> shift))
}

/// The density that it takes to reach a height, but for the lid.
#[inline(always)]
fn density_to_reach<S: Simd>(height: Q15s<S>) -> Q15s<S> {
    height * (height * DOME + TAPER)
}

impl Clouds {
    /// Rays step from one *shell* round the eye to the next. This is the last before a distance.
    /// Steps from the layer's own base or top would cut clouds into level slices, which show as dashes.
    #[inline(always)]
    fn shell_before<S: Simd>(&self, layers: S::f32s) -> S::f32s {
        let mut shell = S::f32s::splat(layers.token(), self.gap_layers() + HEAD_START_LAYERS);
        for &factor in self.shell_factors.iter().rev() {
            let next = shell * factor;
            shell = next.simd_le(layers + HEAD_START_LAYERS).select(next, shell);
        }
        shell - HEAD_START_LAYERS
    }

    /// From the eye to the layer.
    #[inline(always)]
    fn gap_layers(&self) -> f32 {
        (-self.height).max(self.height - 1.0).max(0.0).min(self.reach_layers)
    }

    /// Takes up to a [`BATCH`] of bundles one step on.
    #[inline(never)]
    pub(super) fn step<S: Simd>(&self, bundles: &mut [Bundle<S>], work: &mut Work<S>) {
        let simd = work.texels[0][0].simd();
        let Work { sampler, texels, places } = work;
        vectorized!(simd, {
            for (bundle, place) in bundles.iter().zip(&mut *places) {
                let [first, second] = bundle.travelled;
                place.distance =
                    Q15s((first >> DISTANCE_BITS).saturating_narrow(second >> DISTANCE_BITS));
                place.footprint = log2_of_distances(bundle.travelled);
            }
            sampler.read(
                &self.map,
                &mut texels[..bundles.len()],
                #[inline(always)]
                |index| {
                    let [east, south] = bundles[index].on_map;
                    let footprint = places[index].footprint + self.footprints[0];
                    let place = [Phases::coarse(east), Phases::coarse(south)];
                    Spot { place, footprint, page: S::i16s::splat(simd, 0) }
                },
            );

            let (mut near_cloud, mut count) = ([0; BATCH], 0);
            for (index, bundle) in bundles.iter().enumerate() {
                self.locate_in_cloud(bundle, texels[index], &mut places[index]);
                let is_near =
                    places[index].depth.exceeds(-MARGIN) & bundle.shows.exceeds(Q15::ZERO);
                near_cloud[count] = index;
                count += usize::from(is_near.any_true());
            }
            sampler.read(
                &self.billows,
                &mut texels[..count],
                #[inline(always)]
                |number| {
                    let index = near_cloud[number];
                    let [east, south] = bundles[index].on_billows;
                    let footprint = places[index].footprint + self.footprints[1];
                    let place = [Phases::coarse(east), Phases::coarse(south)];
                    Spot { place, footprint, page: bundles[index].page().0 }
                },
            );
            for (number, &index) in near_cloud[..count].iter().enumerate() {
                let scattering = self.scattering(&bundles[index], &places[index], texels[number]);
                bundles[index].gather(scattering, places[index].short_step);
            }
            for (bundle, place) in bundles.iter_mut().zip(&*places) {
                bundle.advance(place.step);
            }
        })
    }

    /// Fills the rest of a place from the map's texel there.
    #[inline(always)]
    fn locate_in_cloud<S: Simd>(
        &self,
        bundle: &Bundle<S>,
        texel: [Q15s<S>; 4],
        place: &mut Place<S>,
    ) {
        let [slope_east, slope_south, density, density_around] = texel;
        let key = self.towards_key * PROBE_SLOPE;
        let threshold = -(place.distance.doubled(2) * bundle.sea_density) + self.threshold;
        place.density = density - threshold;
        place.keyward_density =
            density_around - threshold + (slope_east * key.x + slope_south * key.y).doubled(1);
        let height = bundle.height.doubled(1) + (density_around - 0.4) * SAG;
        place.height = height.positive();
        place.underside = (-height + BELLY).positive().doubled(2);
        let over_top =
            place.density - density_to_reach(place.height) - place.height.squared(3) * LID;
        place.depth = over_top - place.underside.squared(1);

        let so_far = place.distance + HEAD_START_LAYERS / FARTHEST_LAYERS;
        let mut step = (so_far * (self.growth * (1 << GROWTH_BITS) as f32))
            .doubled(DISTANCE_BITS - GROWTH_BITS)
            .min(LONGEST_STEP_LAYERS / STEP_LAYERS);
        (place.short_step, place.step) = (step, step);

        // A leap is a whole number of short steps. If it moved the later ones, clouds would flicker.
        let room = ((-over_top - LEAP_FROM) * (LEAP_LAYERS / STEP_LAYERS / 2.0)).doubled(1);
        let mut gain = self.growth;
        for _ in 0..LEAP_DOUBLINGS {
            step = step + step + step * gain;
            gain *= 2.0 + gain;
            place.step = place.step.replace(room.exceeds(step), step);
        }
    }

    /// What a short step adds, with the billows' texel there.
    #[inline(always)]
    fn scattering<S: Simd>(
        &self,
        bundle: &Bundle<S>,
        place: &Place<S>,
        texel: [Q15s<S>; 4],
    ) -> Scattering<S> {
        let between_pages = bundle.page().1;
        let swell = texel[0].mix(texel[1], between_pages);
        let overhang = texel[2].mix(texel[3], between_pages);
        let depth = place.depth + (swell * BILLOW_DENSITY - EROSION).min(MARGIN);
        let sharpness = (place.distance.doubled(4) * self.softness).rest();
        let extinction = (depth * sharpness).positive().doubled(4);
        let near_fade = (place.distance.doubled(5) + NEAR_STEP_OPACITY).min(STEP_OPACITY);
        let far_fade =
            (-place.distance + self.reach_layers / FARTHEST_LAYERS).positive().doubled(3);
        let opacity = extinction * near_fade * far_fade;

        // Each term of the direct light is at a quarter of its size, so that their sum has room.
        let probe_height = place.height + PROBE_LAYERS * self.towards_key.z;
        let probe = place.keyward_density - density_to_reach(probe_height);
        let hollowness =
            (place.height.rest() * HOLLOW_BY_DEPTH - swell * HOLLOW_BY_SWELL).positive();
        let shade = probe * PROBE_DARKENING
            + overhang * (OVERHANG_DARKENING / 4.0)
            + bundle.backlight * place.density * 0.25
            + hollowness * self.hollow_shade;
        let direct = (place.underside * (self.underglow / 2.0) + SKIN_LIGHT / 4.0 - shade)
            .positive()
            .doubled(2);
        let ao = (place.height * 0.8 + 0.15 + (swell - overhang - place.density) * 0.5)
            .positive()
            .doubled(1);
        let half_light = direct.squared(1) * ((1.0 - SKY_LIGHT) / 2.0)
            + ao * (SKY_LIGHT / 2.0)
            + direct * bundle.backlight * (SILVER_LINING / 2.0)
            + (-bundle.direction.0[2]).positive() * (TOP_LIGHT / 2.0)
            - (overhang + swell) * (MOTTLING / 2.0);

        let clear = opacity * (place.distance * self.haze).rest().squared(HAZE_SQUARINGS);
        Triple([opacity, clear, clear * half_light])
    }
}
