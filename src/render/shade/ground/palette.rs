//! The colours of a biome's materials, before texture and light. It is [`Scenery`] in fixed point.

use super::{borders::Layers, maps::MapSample, texel::Texel, tuning::*};
use crate::{
    Terrain,
    color::rgb,
    fixed_point::Q15,
    render::{light::Light, shade::tile::Footprint},
    simd::*,
    terrain::{ASH, BED_TINT, BED_WARP, CHARRED_FRACTION, Scenery},
};

/// A phase among the beds of rock is held as a fraction of this many repeats.
const MOST_REPEATS: u16 = 16;

type Color = [Uniform; 3];

pub struct Palette {
    lush: Color,
    dry: Color,
    upland: Color,
    forest: Color,
    litter: Color,
    beach: Color,
    scree: Color,
    snow: Color,
    ash: Color,
    shallow_water: Color,
    deep_water: Color,
    /// The red, green and blue of each bed.
    strata: [Table; 3],
    strata_repeats: Uniform,
    bed_tint: Color,
    upland_line: Uniform,
}

/// What varies the colour within a material. See [`crate::terrain::Layers`].
pub struct Shades<S: Simd> {
    altitude: Q15s<S>,
    dry: Q15s<S>,
    upland: Q15s<S>,
    litter: Q15s<S>,
    beds: Q15s<S>,
    ash: Q15s<S>,
}

impl Palette {
    pub fn new(terrain: &Terrain, light: &Light) -> Self {
        let scenery: &Scenery = terrain.scenery;
        let color = |packed| q3(rgb(packed) / 256.0);
        let water = |packed| q3(rgb(packed) / 256.0 * light.entering_water());
        Self {
            lush: color(scenery.lush),
            dry: color(scenery.dry),
            upland: color(scenery.upland),
            forest: color(scenery.forest),
            litter: color(scenery.litter),
            beach: color(scenery.beach),
            scree: color(scenery.scree),
            snow: color(scenery.snow),
            ash: color(ASH),
            shallow_water: water(scenery.shallow_water),
            deep_water: water(scenery.deep_water),
            strata: [0, 1, 2].map(|channel| {
                Table::from_fn(|bed| q(rgb(scenery.strata[bed])[channel] / 256.0).to_bits())
            }),
            strata_repeats: Uniform::new(scenery.strata_repeats / f32::from(MOST_REPEATS)),
            bed_tint: q3(BED_TINT * scenery.bedding),
            upland_line: Uniform::new(terrain.upland_line),
        }
    }
}

#[deny(clippy::float_arithmetic, clippy::integer_division_remainder_used)]
impl Palette {
    #[inline(always)]
    pub fn shades<S: Simd>(
        &self,
        maps: &MapSample<S>,
        altitude: Q15s<S>,
        footprint: Footprint<S>,
        [lumps, crags]: [Texel<S>; 2],
        most_litter: Uniform,
    ) -> Shades<S> {
        let dryness = maps.dryness + lumps.tint;
        let over_upland_line = altitude - self.upland_line + dryness * UPLAND_BY_DRYNESS;
        let patchy = Footprint(footprint.0 - lumps.tint * LITTER_PATCHINESS);
        Shades {
            altitude,
            dry: dryness.linearstep(DRY),
            upland: over_upland_line.linearstep(UPLAND) * MOST_UPLAND,
            litter: patchy.linearstep(LITTER_FADE) * most_litter,
            beds: crags.tint,
            ash: maps.dryness.linearstep(CHARRED),
        }
    }

    #[inline(always)]
    pub fn land<S: Simd>(&self, layers: &Layers<S>, shades: &Shades<S>) -> Triple<S> {
        let simd = shades.dry.simd();
        let mut land = Triple::splat(simd, self.lush)
            .mix(self.dry, shades.dry)
            .mix(self.upland, shades.upland);
        if layers.forest.max(layers.sand).any_positive() {
            let forest = Triple::splat(simd, self.forest).mix(self.litter, shades.litter);
            land = land.mix(forest, layers.forest).mix(self.beach, layers.sand);
        }
        if layers.scree.max(layers.rock).any_positive() {
            land = land.mix(self.scree, layers.scree).mix(self.rock(shades), layers.rock);
        }
        if layers.snow.max(shades.ash).any_positive() {
            land = land.mix(self.snow, layers.snow).mix(self.ash, shades.ash * CHARRED_FRACTION);
        }
        land
    }

    #[inline(always)]
    pub fn water<S: Simd>(&self, depth: Q15s<S>) -> Triple<S> {
        Triple::splat(depth.simd(), self.shallow_water).mix(self.deep_water, depth.eased())
    }

    #[inline(always)]
    fn rock<S: Simd>(&self, &Shades { altitude, beds, .. }: &Shades<S>) -> Triple<S> {
        const WARP: Q15 = q(BED_WARP / MOST_REPEATS as f32);
        let repeats = altitude * self.strata_repeats + beds * WARP;
        let phase = (repeats.0 << (MOST_REPEATS.ilog2() + 1)).cast_unsigned();
        let (lower, upper, between) = Table::keys_around::<S>(phase);
        let [red, green, blue] = &self.strata;
        let color = Triple([red.at(lower), green.at(lower), blue.at(lower)])
            .mix(Triple([red.at(upper), green.at(upper), blue.at(upper)]), between.eased());
        color + color * self.bed_tint * beds
    }
}
