//! What a ground texture gives a pixel.

use crate::simd::*;

/// A texel of any texture. See [`Grain`](crate::render::texture::Grain).
#[derive(Clone, Copy)]
pub struct Texel<S: Simd> {
    /// Its slopes.
    pub across: Q15s<S>,
    pub down: Q15s<S>,
    pub brightness: Q15s<S>,
    pub tint: Q15s<S>,
}

impl<S: Simd> Texel<S> {
    #[inline(always)]
    pub fn new([across, down, brightness, tint]: [Q15s<S>; 4]) -> Self {
        Self { across, down, brightness, tint }
    }

    #[inline(always)]
    pub fn times(self, weight: Q15s<S>) -> Self {
        let Self { across, down, brightness, tint } = self;
        Self::new([across * weight, down * weight, brightness * weight, tint * weight])
    }
}
