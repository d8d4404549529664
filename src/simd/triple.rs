//! Colours and directions, for as many pixels as the CPU takes at once.

use std::ops::{Add, Mul, Sub};

use fearless_simd::prelude::*;
use glam::Vec3;

use super::{Operand, Q15s, Uniform};
use crate::color::OPAQUE;

/// Red, green and blue, or east, south and up.
#[derive(Clone, Copy)]
pub struct Triple<S: Simd>(pub [Q15s<S>; 3]);

/// The Q15 numbers that are nearest to three numbers.
#[inline(always)]
pub const fn q3(values: Vec3) -> [Uniform; 3] {
    [Uniform::new(values.x), Uniform::new(values.y), Uniform::new(values.z)]
}

/// Three operands, or one for all three.
pub trait Operands<S: Simd>: Copy {
    fn triple(self, simd: S) -> Triple<S>;
}

impl<S: Simd> Operands<S> for Triple<S> {
    #[inline(always)]
    fn triple(self, _: S) -> Self {
        self
    }
}

impl<S: Simd, T: Operand<S>> Operands<S> for [T; 3] {
    #[inline(always)]
    fn triple(self, simd: S) -> Triple<S> {
        Triple([self[0].lanes(simd), self[1].lanes(simd), self[2].lanes(simd)])
    }
}

impl<S: Simd> Operands<S> for Q15s<S> {
    #[inline(always)]
    fn triple(self, _: S) -> Triple<S> {
        Triple([self; 3])
    }
}

macro_rules! operator {
    ($trait:ident, $method:ident) => {
        impl<S: Simd, T: Operands<S>> $trait<T> for Triple<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: T) -> Self {
                let Self([a, b, c]) = self;
                let Self([x, y, z]) = other.triple(a.simd());
                Self([a.$method(x), b.$method(y), c.$method(z)])
            }
        }
    };
}
operator!(Add, add);
operator!(Sub, sub);
operator!(Mul, mul);

impl<S: Simd> Triple<S> {
    #[inline(always)]
    pub fn splat(simd: S, values: [Uniform; 3]) -> Self {
        values.triple(simd)
    }

    #[inline(always)]
    pub fn dot(self, other: impl Operands<S>) -> Q15s<S> {
        let Self([a, b, c]) = self * other;
        a + b + c
    }

    /// As [`Q15s::mix`].
    #[inline(always)]
    pub fn mix(self, to: impl Operands<S>, fraction: impl Operands<S>) -> Self {
        let Self([a, b, c]) = self;
        let [Self(to), Self(fraction)] = [to.triple(a.simd()), fraction.triple(a.simd())];
        Self([a.mix(to[0], fraction[0]), b.mix(to[1], fraction[1]), c.mix(to[2], fraction[2])])
    }

    /// As [`Q15s::replace`].
    #[inline(always)]
    pub fn replace(self, mask: S::mask16s, Self([x, y, z]): Self) -> Self {
        let Self([a, b, c]) = self;
        Self([a.replace(mask, x), b.replace(mask, y), c.replace(mask, z)])
    }

    /// As [`Q15s::doubled`].
    #[inline(always)]
    pub fn doubled(self, times: u32) -> Self {
        let Self([a, b, c]) = self;
        Self([a.doubled(times), b.doubled(times), c.doubled(times)])
    }

    /// The colours and the top bytes of two vectors of pixels.
    #[inline(always)]
    pub fn from_pixels([first, second]: [S::u32s; 2]) -> (Self, Q15s<S>) {
        let (lower, upper) = first.bitcast::<S::u16s>().deinterleave(second.bitcast::<S::u16s>());
        let byte = |bytes: S::u16s| Q15s((bytes << 7).cast_signed());
        (Self([byte(upper & 255), byte(lower >> 8), byte(lower & 255)]), byte(upper >> 8))
    }

    /// The first half of the lanes and the second, as pixels. 1 is 256, and fractions are dropped.
    #[inline(always)]
    pub fn to_pixels(self) -> [S::u32s; 2] {
        let Self([red, green, blue]) = self;
        let lower = (blue.positive().0 >> 7) | ((green.positive().0 >> 7) << 8);
        let upper = (red.positive().0 >> 7) | (OPAQUE >> 16) as i16;
        let (first, second) = lower.interleave(upper);
        [first.bitcast(), second.bitcast()]
    }
}
