//! Which materials a pixel shows: the maps' smooth borders, frayed by textures and cut narrowly.

#![deny(clippy::float_arithmetic, clippy::integer_division_remainder_used)]

use super::{looks::Material, maps::MapSample, texel::Texel, tuning::*};
use crate::{
    fixed_point::Q15,
    render::shade::tile::Footprint,
    simd::*,
    terrain::texels::{BEACH_SHORE, SCREE_REACH},
};

/// How far inside each material's border a pixel is.
#[derive(Clone, Copy)]
pub struct Borders<S: Simd> {
    forest: Q15s<S>,
    sand: Q15s<S>,
    scree: Q15s<S>,
    rock: Q15s<S>,
    snow: Q15s<S>,
    /// This is also the water's depth.
    pub water: Q15s<S>,
    /// The topmost that it is inside, as keys to a [`Table`].
    pub material: S::u8s,
}

/// The fraction of a pixel that each material takes from those before it.
pub struct Layers<S: Simd> {
    pub forest: Q15s<S>,
    pub sand: Q15s<S>,
    pub scree: Q15s<S>,
    pub rock: Q15s<S>,
    pub snow: Q15s<S>,
    pub water: Q15s<S>,
}

impl<S: Simd> Borders<S> {
    #[inline(always)]
    pub fn blank(zero: Q15s<S>) -> Self {
        let [forest, sand, scree, rock, snow, water] = [zero; 6];
        Self { forest, sand, scree, rock, snow, water, material: zero.0.bitcast() }
    }

    /// Snow lies on the crags' ledges, and rock stands out where they do.
    #[inline(always)]
    pub fn new(maps: &MapSample<S>, lumps: Texel<S>, crags: Texel<S>) -> Self {
        let fray = lumps.brightness;
        let forest = maps.forest() + fray * FOREST_FRAYING;
        let sand = -maps.shore + BEACH_SHORE + fray * SAND_FRAYING;
        let scree = maps.rock + SCREE_REACH + fray * SCREE_FRAYING;
        let rock = maps.rock + push(ROCK_FRAYING, lumps, crags);
        let snow =
            maps.snow() + push(SNOW_FRAYING, lumps, crags) * maps.snow().linearstep(SNOW_DUSTING);
        let water = -maps.shore + fray * WATER_FRAYING;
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

    /// With paint as the material, where a pixel is inside that.
    #[inline(always)]
    pub fn painted(self, inside: Q15s<S>) -> Self {
        let keys = Table::keys::<S>(S::i16s::splat(inside.simd(), Material::Paint as i16));
        let [paint, other]: [S::i16s; 2] = [keys.bitcast(), self.material.bitcast()];
        Self { material: inside.exceeds(Q15::ZERO).select(paint, other).bitcast(), ..self }
    }

    /// Each border is about a pixel wide, and follows the grain too.
    #[inline(always)]
    pub fn layers(&self, grain: Texel<S>, footprint: Footprint<S>) -> Layers<S> {
        let sharpness = footprint.linearstep(SHARPNESS).max(LEAST_SHARPNESS);
        let fray = grain.brightness * GRAIN_FRAYING;
        Layers {
            forest: ((self.forest + fray) * (sharpness * FOREST_SHARPNESS)).linearstep(BORDER),
            sand: (self.sand + grain.brightness * VERGE_FRAYING).linearstep(VERGE),
            scree: ((self.scree + fray) * sharpness).linearstep(BORDER),
            rock: ((self.rock + fray) * sharpness).linearstep(BORDER),
            snow: ((self.snow - fray) * sharpness).linearstep(BORDER),
            water: (self.water * sharpness).linearstep(WATERLINE),
        }
    }

    /// Calms the grass's grain over a verge, so that it meets the beach's own without a seam.
    #[inline(always)]
    pub fn calmed(&self, grain: Texel<S>, layers: &Layers<S>) -> Texel<S> {
        let sand = layers.sand.max(self.sand.linearstep(VERGE));
        if !sand.any_positive() {
            return grain;
        }
        let is_bare = (self.sand - BARE_SAND).max(self.scree).max(self.rock).max(self.snow);
        let sand = sand.replace(is_bare.exceeds(Q15::ZERO), Q15::ZERO);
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
    maps: &MapSample<S>,
    lumps: Texel<S>,
    crags: Texel<S>,
    footprint: Footprint<S>,
) -> Q15s<S> {
    let soft = maps.sunlight;
    let fray = (lumps.brightness + crags.brightness) * (soft * soft.rest()).linearstep(PENUMBRA);
    soft.mix(
        (soft + fray).linearstep(SHADOW_EDGE),
        footprint.linearstep(SHADOW_SHARPNESS) * maps.clarity,
    )
}

#[inline(always)]
fn push<S: Simd>(by: Fraying, lumps: Texel<S>, crags: Texel<S>) -> Q15s<S> {
    lumps.brightness * by.lumps + crags.brightness * by.crags + crags.down * by.ledges
}

#[inline(always)]
fn topmost<S: Simd>(borders: [(Q15s<S>, Material); 6]) -> S::u8s {
    let simd = borders[0].0.simd();
    let mut topmost = S::i16s::splat(simd, Material::Soil as i16);
    for (inside, material) in borders {
        topmost = inside.exceeds(Q15::ZERO).select(S::i16s::splat(simd, material as i16), topmost);
    }
    Table::keys::<S>(topmost)
}
