//! Which material a pixel shows, and what each looks like.

use glam::Vec3;

use crate::{
    Terrain,
    color::rgb,
    fixed_point::Share,
    noise::{mix, ramp},
    render::{light::Light, texture::Grain},
    simd::*,
    terrain::{ASH, Soil},
};

/// The shore's value at the landward border of a beach.
const BEACH: Share = q(0.13);
/// How far outside the border of rock its scree reaches.
const SCREE: Share = q(0.045);

const LITTER: Vec3 = Vec3::new(0.36, 0.31, 0.19);

/// A place in the tables of [`Palette`].
#[derive(Clone, Copy)]
enum Material {
    Soil,
    Forest,
    Scree,
    Rock,
    Sand,
    Snow,
    /// What a colour map shows as green, and as blue.
    Meadow,
    Pool,
}

/// How a material takes its textures.
#[derive(Clone, Copy)]
struct Look {
    /// For each of the two sizes: the page, and how much its slopes and its brightness count.
    grains: [(Grain, f32, f32); 2],
    lumpiness: f32,
    /// What a texture's tint adds to red, green and blue, as shares of them.
    tint: [f32; 3],
}

const GRASS: Look = Look {
    grains: [(Grain::Lumps, 0.3, 0.5), (Grain::Grass, 0.36, 0.8)],
    lumpiness: 0.26,
    tint: [0.36, 0.12, 0.05],
};
const FOREST: Look = Look {
    grains: [(Grain::Canopy, 0.3, 0.5), (Grain::Grass, 0.35, 0.9)],
    lumpiness: 0.25,
    tint: [0.5, 0.1, 0.1],
};
const GRAVEL: Look = Look {
    grains: [(Grain::Stones, 0.4, 0.36), (Grain::Stones, 0.36, 0.42)],
    lumpiness: 0.22,
    tint: [0.04, 0.07, 0.12],
};
const SCREE_LOOK: Look = Look {
    grains: [(Grain::Stones, 0.6, 0.5), (Grain::Stones, 0.45, 0.4)],
    lumpiness: 0.2,
    tint: [0.12, 0.08, 0.03],
};
const ROCK: Look = Look {
    grains: [(Grain::Rock, 0.75, 0.62), (Grain::Rock, 0.5, 0.5)],
    lumpiness: 0.0,
    tint: [0.15, 0.09, 0.0],
};
const SAND: Look = Look {
    grains: [(Grain::Ripples, 0.13, 0.1), (Grain::Ripples, 0.13, 0.2)],
    lumpiness: 0.05,
    tint: [0.02, 0.05, 0.09],
};
const BEACH_LOOK: Look = Look {
    grains: [(Grain::Lumps, 0.14, 0.18), (Grain::Ripples, 0.1, 0.3)],
    lumpiness: 0.08,
    tint: [0.02, 0.04, 0.07],
};
const SNOW: Look = Look {
    grains: [(Grain::Snow, 0.28, 0.09), (Grain::Snow, 0.19, 0.16)],
    lumpiness: 0.1,
    tint: [0.14, 0.08, 0.0],
};
const ICE: Look = Look {
    grains: [(Grain::Ice, 0.14, 0.22), (Grain::Snow, 0.14, 0.15)],
    lumpiness: 0.07,
    tint: [0.2, 0.11, 0.04],
};
const POOL: Look = Look {
    grains: [(Grain::Waves, 0.3, 0.3), (Grain::Waves, 0.25, 0.3)],
    lumpiness: 0.05,
    tint: [0.0; 3],
};

/// One size of texture, for each material.
pub struct GrainTables {
    pub pages: Table,
    pub reliefs: Table,
    pub contrasts: Table,
}

/// A terrain's materials, as tables and fixed-point colours.
pub struct Palette {
    pub grains: [GrainTables; 2],
    pub lumpiness: Table,
    /// How much tree tops stand out from the ground.
    pub canopy: Share,
    /// How much dead leaves brown the ground under trees, when it is seen from close by.
    littering: Share,
    pub ash: [Uniform; 3],
    tints: [Table; 3],
    colors: Colors,
}

#[derive(Default)]
struct Colors {
    lush: [Uniform; 3],
    dry: [Uniform; 3],
    upland: [Uniform; 3],
    forest: [Uniform; 3],
    scree: [Uniform; 3],
    snow: [Uniform; 3],
    beach: [Uniform; 3],
    shallow_water: [Uniform; 3],
    deep_water: [Uniform; 3],
    /// The red, green and blue of each bed.
    strata: [Table; 3],
    /// A sixteenth of the repeats.
    strata_repeats: Share,
    bedding: Share,
    upland_line: Share,
}

/// How far inside each material's border the pixels are.
#[derive(Clone, Copy)]
pub struct Borders<S: Simd> {
    forest: Shares<S>,
    scree: Shares<S>,
    rock: Shares<S>,
    sand: Shares<S>,
    snow: Shares<S>,
    water: Shares<S>,
}

/// The share of each pixel that each material takes from those before it.
pub struct Cover<S: Simd> {
    forest: Shares<S>,
    scree: Shares<S>,
    pub rock: Shares<S>,
    sand: Shares<S>,
    pub snow: Shares<S>,
}

impl Palette {
    pub fn new(terrain: &Terrain, light: &Light) -> Self {
        let materials = (!terrain.has_own_colors).then_some(terrain);
        let soil = match materials.map_or(Soil::Gravel, |materials| materials.scenery.soil) {
            Soil::Grass => GRASS,
            Soil::Gravel => GRAVEL,
            Soil::Sand => SAND,
            Soil::Ice => ICE,
        };
        let is_frozen = materials.is_some_and(|materials| materials.scenery.soil == Soil::Ice);
        let [forest, beach] = if is_frozen { [SNOW, ICE] } else { [FOREST, BEACH_LOOK] };
        let looks = [soil, forest, SCREE_LOOK, ROCK, beach, SNOW, GRASS, POOL];
        let table =
            |value: &dyn Fn(Look) -> f32| Table::from_fn(|index| q(value(looks[index])).to_bits());
        // A colour map keeps its hues.
        let tinting = if materials.is_some() { 1.0 } else { 0.3 };
        Self {
            grains: [0, 1].map(|size| GrainTables {
                pages: Table::from_fn(|index| looks[index].grains[size].0 as i16),
                reliefs: table(&|look| look.grains[size].1),
                contrasts: table(&|look| look.grains[size].2),
            }),
            lumpiness: table(&|look| look.lumpiness),
            littering: q(if is_frozen || terrain.plants.is_empty() { 0.0 } else { 0.7 }),
            canopy: q(if is_frozen { 0.25 } else { 0.7 }),
            ash: q3(rgb(ASH) / 256.0),
            tints: [0, 1, 2].map(|channel| table(&|look| look.tint[channel] * tinting)),
            colors: materials.map(|materials| Colors::new(materials, light)).unwrap_or_default(),
        }
    }
}

impl Colors {
    fn new(Terrain { scenery, upland_line, .. }: &Terrain, light: &Light) -> Self {
        // Little of a low sun gets into the water.
        let entering = mix(0.6, 1.0, ramp(0.0, 0.4, light.towards_sun.z));
        let water = |packed| q3(rgb(packed) / 256.0 * entering);
        let color = |packed| q3(rgb(packed) / 256.0);
        Self {
            lush: color(scenery.lush),
            dry: color(scenery.dry),
            upland: color(scenery.upland),
            forest: color(scenery.forest),
            scree: color(scenery.scree),
            snow: color(scenery.snow),
            beach: color(scenery.beach),
            shallow_water: water(scenery.shallow_water),
            deep_water: water(scenery.deep_water),
            strata: [0, 1, 2].map(|channel| {
                Table::from_fn(|bed| q(rgb(scenery.strata[bed])[channel] / 256.0).to_bits())
            }),
            strata_repeats: q(scenery.strata_repeats / 16.0),
            bedding: q(scenery.bedding),
            upland_line: q(*upland_line),
        }
    }
}

#[deny(clippy::float_arithmetic, clippy::integer_division_remainder_used)]
impl Palette {
    /// What a texture's tint adds to a colour, as shares of it.
    #[inline(always)]
    pub fn tint<S: Simd>(&self, keys: S::u8s, tint: Shares<S>) -> Triple<S> {
        Triple([self.tints[0].at(keys), self.tints[1].at(keys), self.tints[2].at(keys)]) * tint
    }

    /// The colour before texture and light. `beds` is the crags' tint.
    #[inline(always)]
    pub fn land<S: Simd>(
        &self,
        cover: &Cover<S>,
        dryness: Shares<S>,
        altitude: Shares<S>,
        beds: Shares<S>,
        nearness: Shares<S>,
    ) -> Triple<S> {
        let colors = &self.colors;
        let upland =
            (altitude - colors.upland_line + dryness * q(0.15) + q(0.25)).positive().doubled(2);
        let forest = Triple::splat(altitude.simd(), colors.forest)
            .mix(q3(LITTER), nearness * self.littering);
        let mut land = Triple::splat(altitude.simd(), colors.lush)
            .mix(colors.dry, (dryness.doubled(1) + q(0.5)).positive())
            .mix(colors.upland, upland * q(0.85))
            .mix(forest, cover.forest)
            .mix(colors.beach, cover.sand);
        if cover.scree.max(cover.rock).exceeds(Share::ZERO).any_true() {
            land = land.mix(colors.scree, cover.scree).mix(self.rock(altitude, beds), cover.rock);
        }
        land.mix(colors.snow, cover.snow)
    }

    /// Wets the land beside the water, and lets it show through the shallows.
    #[inline(always)]
    pub fn flood<S: Simd>(
        &self,
        land: Triple<S>,
        wetness: Shares<S>,
        depth: Shares<S>,
        clarity: Shares<S>,
    ) -> Triple<S> {
        let damp = (depth + q(0.035)).positive().doubled(6);
        if !damp.max(wetness).exceeds(Share::ZERO).any_true() {
            return land;
        }
        let shown = (clarity * clarity * q(0.8)).mix(Share::MAX, wetness.rest());
        let flooded = self.water(depth).mix(land * (damp * q(0.2)).rest(), shown);
        let is_wet = damp.max(wetness).exceeds(Share::ZERO);
        land.replace(is_wet, flooded)
    }

    #[inline(always)]
    pub fn water<S: Simd>(&self, depth: Shares<S>) -> Triple<S> {
        let Colors { shallow_water, deep_water, .. } = self.colors;
        Triple::splat(depth.simd(), shallow_water)
            .mix(deep_water, depth.positive().doubled(1).eased())
    }

    #[inline(always)]
    fn rock<S: Simd>(&self, altitude: Shares<S>, beds: Shares<S>) -> Triple<S> {
        const BED_BITS: u32 = 13;
        let Colors { strata, strata_repeats, bedding, .. } = &self.colors;
        let phase = ((altitude * *strata_repeats + beds * q(0.012)).0 << 5).cast_unsigned();
        let lower = Table::keys::<S>((phase >> BED_BITS).cast_signed());
        let upper = Table::keys::<S>(((phase + (1 << BED_BITS)) >> BED_BITS).cast_signed());
        let between = Shares::<S>(((phase << (16 - BED_BITS)) >> 1).cast_signed()).eased();
        let color = Triple([strata[0].at(lower), strata[1].at(lower), strata[2].at(lower)])
            .mix(Triple([strata[0].at(upper), strata[1].at(upper), strata[2].at(upper)]), between);
        color + color * (beds * *bedding) * q3(Vec3::new(0.7, 0.9, 1.0))
    }
}

#[deny(clippy::float_arithmetic, clippy::integer_division_remainder_used)]
impl<S: Simd> Borders<S> {
    #[inline(always)]
    pub fn none(simd: S) -> Self {
        let zero = Share::ZERO.lanes(simd);
        Self { forest: zero, scree: zero, rock: zero, sand: zero, snow: zero, water: zero }
    }

    /// Adds texture to the cover map's smooth values, which makes each border ragged. Snow lies on
    /// the crags' ledges, and rock stands out where they do.
    #[inline(always)]
    pub fn new(
        [rock, snow, forest, shore]: [Shares<S>; 4],
        fray: Shares<S>,
        [ledge, crag]: [Shares<S>; 2],
    ) -> Self {
        Self {
            forest: forest + fray * q(0.35),
            scree: rock + SCREE - fray * q(0.2),
            rock: rock + crag * q(0.35) + ledge * q(0.15) + fray * q(0.14),
            sand: -shore + BEACH - fray * q(0.2),
            snow: snow
                - (ledge * q(0.4) + crag * q(0.15) + fray * q(0.25))
                    * (snow + q(0.19)).positive().doubled(3),
            water: -shore - fray * q(0.04),
        }
    }

    /// Keys to the palette's tables. A colour map's `colors` say where it is green or blue.
    #[inline(always)]
    pub fn material(&self, colors: Option<Triple<S>>) -> S::u8s {
        let simd = self.rock.simd();
        let mut layers = [
            (self.forest, Material::Forest),
            (self.sand, Material::Sand),
            (self.scree, Material::Scree),
            (self.rock, Material::Rock),
            (self.snow, Material::Snow),
        ];
        if let Some(Triple([red, green, blue])) = colors {
            layers[0] = (green - red.max(blue), Material::Meadow);
            layers[1] = (blue * q(0.7) - red.max(green * q(0.6)), Material::Pool);
            layers[4] = (red.min(blue) - q(0.75), Material::Snow);
        }
        let mut indices = S::i16s::splat(simd, Material::Soil as i16);
        for (inside, material) in layers {
            indices =
                inside.exceeds(Share::ZERO).select(S::i16s::splat(simd, material as i16), indices);
        }
        Table::keys::<S>(indices)
    }

    /// The share of each pixel that is water, and its depth, which is negative on land.
    #[inline(always)]
    pub fn water(&self, footprint: Shares<S>) -> (Shares<S>, Shares<S>) {
        (edge(self.water.doubled(1), sharpness(footprint)), self.water)
    }

    /// Each border is about a pixel wide, and follows the finest `grain` too.
    #[inline(always)]
    pub fn shares(&self, grain: Shares<S>, footprint: Shares<S>) -> Cover<S> {
        let sharpness = sharpness(footprint);
        let grain = grain * q(0.035);
        Cover {
            forest: edge(self.forest + grain, sharpness * q(0.4)),
            scree: edge(self.scree + grain, sharpness),
            rock: edge(self.rock + grain, sharpness),
            sand: edge(self.sand - grain, sharpness),
            snow: edge(self.snow - grain, sharpness),
        }
    }
}

#[inline(always)]
fn sharpness<S: Simd>(footprint: Shares<S>) -> Shares<S> {
    (-footprint.doubled(2) + q(0.2)).max(q(0.14))
}

/// Rises from 0 to 1 round where `inside` is 0, over a 64th at full sharpness.
#[inline(always)]
fn edge<S: Simd>(inside: Shares<S>, sharpness: Shares<S>) -> Shares<S> {
    ((inside * sharpness).doubled(6) + q(0.5)).positive()
}
