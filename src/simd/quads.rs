//! Bilinear sampling in f32, eight points at once.

use fearless_simd::{f32x8, i32x8, prelude::*, u32x8};

use super::{gather_neighbours, gather_pairs};

/// For each lane, two by two values of a table and a point between them.
pub struct Quads<S: Simd> {
    north_west: i32x8<S>,
    stride: usize,
    between: [f32x8<S>; 2],
}

impl<S: Simd> Quads<S> {
    /// `columns` and `rows` are not negative, and are whole on the table's values.
    #[inline(always)]
    pub fn new(stride: usize, columns: f32x8<S>, rows: f32x8<S>) -> Self {
        let north_west = rows.to_int::<i32x8<S>>() * stride as i32 + columns.to_int::<i32x8<S>>();
        Self { north_west, stride, between: [columns - columns.floor(), rows - rows.floor()] }
    }

    #[inline(always)]
    pub fn blend_levels(&self, values: &[u16]) -> f32x8<S> {
        let north = gather_pairs(values, self.north_west);
        let south = gather_pairs(values, self.north_west + self.stride as i32);
        self.blend([north & 0xffff, north >> 16, south & 0xffff, south >> 16])
    }

    #[inline(always)]
    pub fn blend_colors(&self, values: &[u32]) -> u32x8<S> {
        let (a, b) = gather_neighbours(values, self.north_west);
        let (c, d) = gather_neighbours(values, self.north_west + self.stride as i32);
        let mut colors = u32x8::splat(a.simd, 0);
        for bits in [0, 8, 16, 24] {
            let corners =
                [(a >> bits) & 255, (b >> bits) & 255, (c >> bits) & 255, (d >> bits) & 255];
            colors |=
                (self.blend(corners) + 0.5).to_int::<i32x8<S>>().bitcast::<u32x8<S>>() << bits;
        }
        colors
    }

    #[inline(always)]
    fn blend(&self, [a, b, c, d]: [u32x8<S>; 4]) -> f32x8<S> {
        let [east, south] = self.between;
        mix(mix(float(a), float(b), east), mix(float(c), float(d), east), south)
    }
}

/// Goes through `i32`, which x86 converts in one instruction.
#[inline(always)]
fn float<S: Simd>(small: u32x8<S>) -> f32x8<S> {
    small.bitcast::<i32x8<S>>().to_float()
}

#[inline(always)]
pub fn mix<S: Simd>(from: f32x8<S>, to: f32x8<S>, share: f32x8<S>) -> f32x8<S> {
    from + (to - from) * share
}
