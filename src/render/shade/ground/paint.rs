//! The paint that edits have laid over the ground's materials.

#![deny(clippy::float_arithmetic, clippy::integer_division_remainder_used)]

use super::{texel::Texel, tuning::*};
use crate::{render::shade::tile::Footprint, simd::*};

/// A texel of [`Terrain::paint`](crate::Terrain::paint), as the sampler gives it.
#[derive(Clone, Copy)]
pub struct Paint<S: Simd>(pub [Q15s<S>; 4]);

impl<S: Simd> Paint<S> {
    /// Before its edge is sharpened.
    #[inline(always)]
    pub fn soft_cover(self) -> Q15s<S> {
        self.0[3] + 0.5
    }

    /// How far inside its edge, which the ground's textures fray.
    #[inline(always)]
    pub fn inside(self, lumps: Texel<S>, grain_brightness: Q15s<S>) -> Q15s<S> {
        let soft = self.soft_cover();
        let fray = lumps.brightness * PAINT_FRAYING[0] + grain_brightness * PAINT_FRAYING[1];
        self.0[3] + fray * (soft * soft.rest()).linearstep(PENUMBRA)
    }

    /// The fraction of a pixel that it takes. Its edge is about a pixel wide.
    #[inline(always)]
    pub fn cover(self, lumps: Texel<S>, grain: Texel<S>, footprint: Footprint<S>) -> Q15s<S> {
        let sharpness = footprint.linearstep(PAINT_SHARPNESS).squared(1).max(LEAST_PAINT_SHARPNESS);
        (self.inside(lumps, grain.brightness) * sharpness).linearstep(PAINT_EDGE)
    }

    /// The map holds it times the cover. Laying that over the land 16 times divides the cover out.
    #[inline(always)]
    pub fn color(self, land: Triple<S>) -> Triple<S> {
        let [blue, green, red, _] = self.0;
        let (mut color, mut through) =
            (Triple([red, green, blue]) + [0.5; 3], self.soft_cover().rest());
        for _ in 0..4 {
            (color, through) = (color + color * through, through * through);
        }
        color + land * through
    }
}
