//! Which materials a pixel shows: the maps' smooth borders, frayed by textures and cut narrowly.

#![deny(clippy::float_arithmetic, clippy::integer_division_remainder_used)]

use super::{looks::Material, maps::Site, textures::Texel, tuning::*};
use crate::{
    fixed_point::Share,
    render::shade::tile::Footprint,
    simd::*,
    terrain::form::{BEACH_SHORE, SCREE_REACH},
};

/// How far inside each material's border a pixel is.
#[derive(Clone, Copy)]
pub struct Borders<S: Simd> {
    forest: Shares<S>,
    sand: Shares<S>,
    scree: Shares<S>,
    rock: Shares<S>,
    snow: Shares<S>,
    /// This is also the water's depth.
    pub water: Shares<S>,
    /// The topmost that it is inside, as keys to a [`Table`].
    pub material: S::u8s,
}

/// The share of a pixel that each material takes from those before it.
pub struct Layers<S: Simd> {
    pub forest: Shares<S>,
    pub sand: Shares<S>,
    pub scree: Shares<S>,
    pub rock: Shares<S>,
    pub snow: Shares<S>,
    pub water: Shares<S>,
}

impl<S: Simd> Borders<S> {
    #[inline(always)]
    pub fn blank(zero: Shares<S>) -> Self {
        let [forest, sand, scree, rock, snow, water] = [zero; 6];
        Self { forest, sand, scree, rock, snow, water, material: zero.0.bitcast() }
    }

    /// Snow lies on the crags' ledges, and rock stands out where they do.
    #[inline(always)]
    pub fn new(site: &Site<S>, lumps: Texel<S>, crags: Texel<S>) -> Self {
        let fray = lumps.brightness;
        let forest = site.forest() + fray * FOREST_FRAYING;
        let sand = -site.shore + BEACH_SHORE + fray * SAND_FRAYING;
        let scree = site.rock + SCREE_REACH + fray * SCREE_FRAYING;
        let rock = site.rock + push(ROCK_FRAYING, lumps, crags);
        let snow = site.snow() + push(SNOW_FRAYING, lumps, crags) * site.snow().ramp(SNOW_DUSTING);
        let water = -site.shore + fray * WATER_FRAYING;
        let material = topmost([
            (forest, Material::Forest),
            (sand - BARE_SAND, Material::Sand),
            (scree, Material::Scree),
            (rock, Material::Rock),
            (rock.min(crags.tint), Material::Shale),
            (snow, Material::Snow),
        ]);
        Self { forest, sand, scree, rock, snow, water, material }
    }

    /// Each border is about a pixel wide, and follows the grain too.
    #[inline(always)]
    pub fn layers(&self, grain: Texel<S>, footprint: Footprint<S>) -> Layers<S> {
        let sharpness = footprint.ramp(SHARPNESS).max(LEAST_SHARPNESS);
        let fray = grain.brightness * GRAIN_FRAYING;
        Layers {
            forest: ((self.forest + fray) * (sharpness * FOREST_SHARPNESS)).ramp(BORDER),
            sand: (self.sand + grain.brightness * VERGE_FRAYING).ramp(VERGE),
            scree: ((self.scree + fray) * sharpness).ramp(BORDER),
            rock: ((self.rock + fray) * sharpness).ramp(BORDER),
            snow: ((self.snow - fray) * sharpness).ramp(BORDER),
            water: (self.water * sharpness).ramp(WATERLINE),
        }
    }

    /// Calms the grass's grain over a verge, so that it meets the beach's own without a seam.
    #[inline(always)]
    pub fn calmed(&self, grain: Texel<S>, layers: &Layers<S>) -> Texel<S> {
        let sand = layers.sand.max(self.sand.ramp(VERGE));
        if !sand.any_positive() {
            return grain;
        }
        let is_bare = (self.sand - BARE_SAND).max(self.scree).max(self.rock).max(self.snow);
        let sand = sand.replace(is_bare.exceeds(Share::ZERO), Share::ZERO);
        let lost = sand * VERGE_SMOOTHING;
        Texel {
            across: grain.across - grain.across * lost,
            down: grain.down - grain.down * lost,
            brightness: grain.brightness - grain.brightness * lost,
            tint: grain.tint - grain.tint * sand,
        }
    }
}

/// Close by, the soft edge of a shadow on land is a border too: sharp and ragged.
#[inline(always)]
pub fn sunlight<S: Simd>(
    site: &Site<S>,
    lumps: Texel<S>,
    crags: Texel<S>,
    footprint: Footprint<S>,
) -> Shares<S> {
    let soft = site.sunlight;
    let fray = (lumps.brightness + crags.brightness) * (soft * soft.rest()).ramp(PENUMBRA);
    soft.mix((soft + fray).ramp(SHADOW_EDGE), footprint.ramp(SHADOW_SHARPNESS) * site.clarity)
}

#[inline(always)]
fn push<S: Simd>(by: Fraying, lumps: Texel<S>, crags: Texel<S>) -> Shares<S> {
    lumps.brightness * by.lumps + crags.brightness * by.crags + crags.down * by.ledges
}

#[inline(always)]
fn topmost<S: Simd>(borders: [(Shares<S>, Material); 6]) -> S::u8s {
    let simd = borders[0].0.simd();
    let mut topmost = S::i16s::splat(simd, Material::Soil as i16);
    for (inside, material) in borders {
        topmost =
            inside.exceeds(Share::ZERO).select(S::i16s::splat(simd, material as i16), topmost);
    }
    Table::keys::<S>(topmost)
}
