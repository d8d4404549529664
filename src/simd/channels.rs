//! Blending eight colours at once.

use fearless_simd::{i16x16, i32x8, prelude::*, u32x8};

use super::multiply::mul_rounded;
use crate::color::BLEND_BITS;

const LOW_BYTES: u32 = 0x00ff_00ff;

/// Eight colours with each byte widened to 16 bits, which leaves room to blend them.
#[derive(Clone, Copy)]
pub struct Channels<S: Simd> {
    blue_red: i16x16<S>,
    green_alpha: i16x16<S>,
}

impl<S: Simd> Channels<S> {
    #[inline(always)]
    fn pack(self) -> u32x8<S> {
        (self.blue_red | (self.green_alpha << 8)).bitcast()
    }

    /// [`crate::color::bilinear`], in vectors.
    #[inline(always)]
    pub fn bilinear([a, b, c, d]: [u32x8<S>; 4], east: i32x8<S>, south: i32x8<S>) -> u32x8<S> {
        let upper = Self::unpack_fine(a).blend(Self::unpack_fine(b), east);
        let lower = Self::unpack_fine(c).blend(Self::unpack_fine(d), east);
        let Self { blue_red, green_alpha } = upper.blend(lower, south);
        let half = 1 << (BLEND_BITS - 1);
        Self {
            blue_red: (blue_red + half) >> BLEND_BITS,
            green_alpha: (green_alpha + half) >> BLEND_BITS,
        }
        .pack()
    }

    /// With [`BLEND_BITS`] fraction bits.
    #[inline(always)]
    fn unpack_fine(colors: u32x8<S>) -> Self {
        const MASK: u32 = LOW_BYTES << BLEND_BITS;
        Self {
            blue_red: ((colors << BLEND_BITS) & MASK).bitcast(),
            green_alpha: ((colors >> (8 - BLEND_BITS)) & MASK).bitcast(),
        }
    }

    /// Weights are 32768ths, from 0 to 32767.
    #[inline(always)]
    fn blend(self, to: Self, weights: i32x8<S>) -> Self {
        let weights: i16x16<S> = (weights | (weights << 16)).bitcast();
        Self {
            blue_red: self.blue_red + mul_rounded(to.blue_red - self.blue_red, weights),
            green_alpha: self.green_alpha + mul_rounded(to.green_alpha - self.green_alpha, weights),
        }
    }
}
