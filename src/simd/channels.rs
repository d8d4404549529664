//! Blending eight colours at once.

use fearless_simd::{i16x16, i32x8, prelude::*, u32x8};

use super::multiply::mul_rounded;

/// Eight colours with each byte widened to 16 bits, which leaves room to blend them.
#[derive(Clone, Copy)]
pub struct Channels<S: Simd> {
    blue_red: i16x16<S>,
    green_alpha: i16x16<S>,
}

impl<S: Simd> Channels<S> {
    #[inline(always)]
    pub fn unpack(colors: u32x8<S>) -> Self {
        const LOW_BYTES: u32 = 0x00ff_00ff;
        Self {
            blue_red: (colors & LOW_BYTES).bitcast(),
            green_alpha: ((colors >> 8) & LOW_BYTES).bitcast(),
        }
    }

    #[inline(always)]
    pub fn pack(self) -> u32x8<S> {
        (self.blue_red | (self.green_alpha << 8)).bitcast()
    }

    /// The twin of [`crate::color::blend`]. Weights are 32768ths, from 0 to 32767.
    #[inline(always)]
    pub fn blend(self, to: Self, weights: i32x8<S>) -> Self {
        let weights: i16x16<S> = (weights | (weights << 16)).bitcast();
        Self {
            blue_red: self.blue_red + mul_rounded(to.blue_red - self.blue_red, weights),
            green_alpha: self.green_alpha + mul_rounded(to.green_alpha - self.green_alpha, weights),
        }
    }
}
