//! The two ways to work an f32: on the floating-point unit, or with integer instructions alone.

use std::ops::{Add, Div, Mul, Neg, Sub};

pub use softfloat::F32 as Soft;

/// An IEEE 754 single. Both kinds round alike, so they give the same bits.
pub trait Float:
    Copy
    + PartialOrd
    + From<f32>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
{
    fn from_whole(whole: u16) -> Self;

    /// For values that fit an `i32`, as `whole_floor` is.
    fn floor(self) -> Self;

    fn whole_floor(self) -> i32;

    /// Without its fraction. Whatever is below zero gives zero.
    fn whole_part(self) -> u32;

    #[inline(always)]
    fn at_most(self, most: Self) -> Self {
        if self > most { most } else { self }
    }

    #[inline(always)]
    fn at_least(self, least: Self) -> Self {
        if self < least { least } else { self }
    }
}

impl Float for f32 {
    #[inline(always)]
    fn from_whole(whole: u16) -> Self {
        whole.into()
    }

    /// The standard one is a library call on plain x86-64, which would make float look slower
    /// than it is.
    #[inline(always)]
    fn floor(self) -> Self {
        self.whole_floor() as f32
    }

    #[inline(always)]
    fn whole_floor(self) -> i32 {
        let truncated = self as i32;
        truncated - i32::from(truncated as f32 > self)
    }

    #[inline(always)]
    fn whole_part(self) -> u32 {
        self as u32
    }
}

impl Float for Soft {
    #[inline(always)]
    fn from_whole(whole: u16) -> Self {
        Soft::from_u32(whole.into())
    }

    #[inline(always)]
    fn floor(self) -> Self {
        Soft::floor(self)
    }

    /// The crate converts only to unsigned integers.
    #[inline(always)]
    fn whole_floor(self) -> i32 {
        match self.to_bits().cast_signed() {
            0.. => self.to_u32().cast_signed(),
            _ => (-Soft::floor(self)).to_u32().cast_signed().wrapping_neg(),
        }
    }

    #[inline(always)]
    fn whole_part(self) -> u32 {
        self.to_u32()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_kinds_round_down_alike_on_either_side_of_zero() {
        let sizes = [0.0, 1e-30, 0.5, 1.0, 1.5, 255.999, 8_388_607.5, (1 << 30) as f32];
        for value in sizes.into_iter().flat_map(|size| [size, -size]) {
            let soft = Soft::from(value);
            assert_eq!([soft.whole_floor(), value.whole_floor()], [value.floor() as i32; 2]);
            assert_eq!(soft.whole_part(), value.whole_part(), "{value}");
        }
    }
}
