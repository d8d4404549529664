//! A vector of Q15 numbers, which are fixed point from −1 to 1: what pixels are shaded in.

use std::ops::{Add, Mul, Neg, Sub};

use fearless_simd::prelude::*;

use super::multiply::mul_rounded;
use crate::{fixed_point::Q15, linearstep::LinearStep};

/// The lanes of the widest CPU.
pub const MOST_LANES: usize = 32;
/// A doubling, among logarithms.
pub const OCTAVE: Q15 = q(1.0 / 32.0);

/// The Q15 number that is nearest to a number.
#[inline(always)]
pub const fn q(value: f32) -> Q15 {
    Q15::from_bits((value * 32_768.0) as i16)
}

/// The logarithm of a number, in the form that [`Q15s::log2`] gives.
pub fn octaves(value: f64) -> Q15 {
    q(libm::log2(value) as f32 / 32.0)
}

/// As many Q15 numbers as the CPU takes at once. Sums saturate, and products are rounded to nearest.
#[derive(Clone, Copy)]
pub struct Q15s<S: Simd>(pub S::i16s);

/// Q15 numbers, or one Q15 number for all lanes.
pub trait Operand<S: Simd>: Copy {
    fn lanes(self, simd: S) -> Q15s<S>;
}

impl<S: Simd> Operand<S> for Q15s<S> {
    #[inline(always)]
    fn lanes(self, _: S) -> Self {
        self
    }
}

impl<S: Simd> Operand<S> for Q15 {
    #[inline(always)]
    fn lanes(self, simd: S) -> Q15s<S> {
        Q15s(S::i16s::splat(simd, self.to_bits()))
    }
}

/// For constants, which the compiler turns into Q15 numbers.
impl<S: Simd> Operand<S> for f32 {
    #[inline(always)]
    fn lanes(self, simd: S) -> Q15s<S> {
        q(self).lanes(simd)
    }
}

/// A Q15 number that is set for a frame. It is held twice over, since 32 bits are quicker to spread
/// across a vector than 16.
#[derive(Clone, Copy, Default)]
pub struct Uniform(u32);

impl Uniform {
    #[inline(always)]
    pub const fn new(value: f32) -> Self {
        Self(q(value).to_bits() as u16 as u32 * 0x0001_0001)
    }
}

impl<S: Simd> Operand<S> for Uniform {
    #[inline(always)]
    fn lanes(self, simd: S) -> Q15s<S> {
        Q15s(S::u32s::splat(simd, self.0).bitcast())
    }
}

macro_rules! operator {
    ($trait:ident, $method:ident, $lanewise:expr) => {
        impl<S: Simd, T: Operand<S>> $trait<T> for Q15s<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: T) -> Self {
                Self($lanewise(self.0, other.lanes(self.simd()).0))
            }
        }
    };
}
operator!(Add, add, SimdInt::saturating_add);
operator!(Sub, sub, SimdInt::saturating_sub);
operator!(Mul, mul, mul_rounded);

impl<S: Simd> Neg for Q15s<S> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Q15::ZERO.lanes(self.simd()) - self
    }
}

impl<S: Simd> Q15s<S> {
    pub const LEN: usize = S::i16s::LEN;

    #[inline(always)]
    pub fn simd(self) -> S {
        self.0.token()
    }

    #[inline(always)]
    pub fn min(self, other: impl Operand<S>) -> Self {
        Self(self.0.min(other.lanes(self.simd()).0))
    }

    #[inline(always)]
    pub fn max(self, other: impl Operand<S>) -> Self {
        Self(self.0.max(other.lanes(self.simd()).0))
    }

    /// With zero in place of what is negative.
    #[inline(always)]
    pub fn positive(self) -> Self {
        self.max(Q15::ZERO)
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        self.max(-self)
    }

    /// One less this.
    #[inline(always)]
    pub fn rest(self) -> Self {
        Q15::MAX.lanes(self.simd()) - self
    }

    /// Times 2 to a power, saturating.
    #[inline(always)]
    pub fn doubled(self, times: u32) -> Self {
        match times {
            1 => self + self,
            2 => (self + self) + (self + self),
            _ => Self(self.0.min(i16::MAX >> times).max(-(i16::MAX >> times)) << times),
        }
    }

    /// As [`LinearStep::at`], for a constant linearstep. It gives exactly 0 and 1 beyond the ends.
    #[inline(always)]
    pub fn linearstep(self, LinearStep { from, to, factor, doublings }: LinearStep) -> Self {
        let along = if from < to { self - from } else { from.lanes(self.simd()) - self };
        let along = if factor == Q15::MAX { along } else { along * factor }.positive();
        match doublings {
            0 => along,
            1 | 2 => along.doubled(doublings),
            // The last doubling saturates.
            _ => Self(along.0.min(1 << (15 - doublings)) << (doublings - 1)).doubled(1),
        }
    }

    /// Squared again and again.
    #[inline(always)]
    pub fn squared(mut self, times: u32) -> Self {
        for _ in 0..times {
            self = self * self;
        }
        self
    }

    /// Moves a fraction of the way to `to`, which must be less than 1 away.
    #[inline(always)]
    pub fn mix(self, to: impl Operand<S>, fraction: impl Operand<S>) -> Self {
        Self(self.0 + (Self(to.lanes(self.simd()).0 - self.0) * fraction).0)
    }

    /// Two parabolas that make a fair sine, a quarter high. A phase's full range is one turn.
    #[inline(always)]
    pub fn sine(phase: S::i16s) -> Self {
        Self(phase) * Self(phase).abs().rest()
    }

    /// Eases the range from 0 to 1 in and out.
    #[inline(always)]
    pub fn eased(self) -> Self {
        let square = self * self;
        square + (square * self.rest()).doubled(1)
    }

    #[inline(always)]
    pub fn exceeds(self, other: impl Operand<S>) -> S::mask16s {
        self.0.simd_gt(other.lanes(self.simd()).0)
    }

    #[inline(always)]
    pub fn any_positive(self) -> bool {
        self.exceeds(Q15::ZERO).any_true()
    }

    /// Takes `other` in the lanes of the mask.
    #[inline(always)]
    pub fn replace(self, mask: S::mask16s, other: impl Operand<S>) -> Self {
        Self(mask.select(other.lanes(self.simd()).0, self.0))
    }

    /// The logarithm of a positive Q15 number, to within a tenth of an [`OCTAVE`].
    #[inline(always)]
    pub fn log2(self) -> Self {
        let mut mantissa = self.0;
        let mut log = S::i16s::splat(self.simd(), -2 * OCTAVE.to_bits());
        for shift in [8, 4, 2, 1] {
            let small = mantissa.simd_lt(1 << (15 - shift));
            mantissa = small.select(mantissa << shift, mantissa);
            log -= small.to_vector() & (shift as i16 * OCTAVE.to_bits());
        }
        // From a half to 1, the logarithm is close to the line 2x − 2.
        Self(log + (mantissa >> 4))
    }

    /// The first half of the lanes and the second, as floats.
    #[inline(always)]
    pub fn to_floats(self) -> [S::f32s; 2] {
        let (first, second) = self.0.widen();
        let unit = 1.0 / 32_768.0;
        [first.to_float::<S::f32s>() * unit, second.to_float::<S::f32s>() * unit]
    }

    #[inline(always)]
    pub fn from_floats([first, second]: [S::f32s; 2]) -> Self {
        let first: S::i32s = (first * 32_768.0).max(-32_767.0).min(32_767.0).to_int();
        let second: S::i32s = (second * 32_768.0).max(-32_767.0).min(32_767.0).to_int();
        Self(first.saturating_narrow(second))
    }
}

/// Turns 32-bit lanes into Q15 numbers. It is exact up to a half, and saturates between that and 1.
#[derive(Clone, Copy)]
pub struct Rescale {
    shift: u32,
    factor: Q15,
}

impl Rescale {
    /// `unit` is the Q15 number that 1 becomes.
    pub fn new(unit: f64) -> Self {
        let shift = (-16 - libm::ilogb(unit.max(1e-30))).clamp(0, 31);
        Self { shift: shift as u32, factor: q(libm::scalbn(unit, 15 + shift) as f32) }
    }

    #[inline(always)]
    pub fn apply<S: Simd>(self, [first, second]: [S::i32s; 2]) -> Q15s<S> {
        Q15s::<S>((first >> self.shift).saturating_narrow(second >> self.shift)) * self.factor
    }
}

/// Eight 16-bit values, of which each lane can look up its own.
#[derive(Clone, Copy, Default)]
pub struct Table([i16; 8]);

impl Table {
    pub fn from_fn(value: impl FnMut(usize) -> i16) -> Self {
        Self(std::array::from_fn(value))
    }

    /// The form in which [`at`](Self::at) takes indices from 0 to 7.
    #[inline(always)]
    pub fn keys<S: Simd>(indices: S::i16s) -> S::u8s {
        (indices * 0x0202 + 0x0100).bitcast()
    }

    /// For a phase in one round of the table: the keys before it and after, and the fraction between.
    #[inline(always)]
    pub fn keys_around<S: Simd>(phase: S::u16s) -> (S::u8s, S::u8s, Q15s<S>) {
        const ENTRY_BITS: u32 = 13;
        (
            Self::keys::<S>((phase >> ENTRY_BITS).cast_signed()),
            Self::keys::<S>(((phase + (1 << ENTRY_BITS)) >> ENTRY_BITS).cast_signed()),
            Q15s(((phase << (16 - ENTRY_BITS)) >> 1).cast_signed()),
        )
    }

    #[inline(always)]
    pub fn at<S: Simd>(&self, keys: S::u8s) -> Q15s<S> {
        let entries = S::i16s::block_splat(self.0.simd_into(keys.token()));
        Q15s(entries.swizzle_dyn_within_blocks(keys))
    }
}
