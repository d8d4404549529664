//! The fixed-point arithmetic in eight lanes, bit for bit the plain kernel's.

use super::{FixedMarch, Levels, TEXEL_BITS};
use crate::{
    render::march::{Packet, tuned::Lanes},
    simd::*,
    terrain::Grid,
};

const TEXEL_FRACTION: i32 = (1 << TEXEL_BITS) - 1;

pub struct FixedLanes<'a, S: Simd> {
    march: &'a FixedMarch<'a>,
    per_unit: [u32x8<S>; 2],
    per_fraction: [u32x8<S>; 2],
}

impl FixedMarch<'_> {
    #[inline(always)]
    pub fn lanes<S: Simd>(&self, simd: S, packet: &Packet) -> FixedLanes<'_, S> {
        let rays = self.rays(packet);
        FixedLanes {
            march: self,
            per_unit: rays.map(|axis| axis.map(|ray| ray.per_unit.to_bits()).simd_into(simd)),
            per_fraction: rays
                .map(|axis| axis.map(|ray| ray.per_fraction.to_bits()).simd_into(simd)),
        }
    }
}

impl<S: Simd> FixedLanes<'_, S> {
    #[inline(always)]
    fn onto_map(&self, axis: usize, depth_index: usize) -> u32x8<S> {
        let step = &self.march.steps[depth_index];
        let phases = self.per_unit[axis] * step.whole_units
            + self.per_fraction[axis] * step.fraction
            + self.march.eye[axis].to_bits();
        if !self.march.mirrored {
            return phases;
        }
        (phases << 1) ^ (phases.bitcast::<i32x8<S>>() >> 31).bitcast::<u32x8<S>>()
    }
}

/// Shares of a side as texel coordinates.
#[inline(always)]
fn texels<S: Simd>(shares: u32x8<S>, side: usize) -> i32x8<S> {
    mul_high((shares >> 1).bitcast(), i32x8::splat(shares.simd, (side << 16) as i32))
}

/// The indices of the north-west texels round the points, and how far east and south of them.
#[inline(always)]
fn quads<S: Simd, T: Copy>(grid: &Grid<T>, [x, y]: [u32x8<S>; 2]) -> [i32x8<S>; 3] {
    let half = 1 << (TEXEL_BITS - 1);
    let (x, y) = (texels(x, grid.width) + half, texels(y, grid.height) + half);
    let north_west = (y >> TEXEL_BITS) * grid.stride() as i32 + (x >> TEXEL_BITS);
    [north_west, x & TEXEL_FRACTION, y & TEXEL_FRACTION]
}

#[inline(always)]
fn blend_pairs<S: Simd>(pairs: u32x8<S>, east: i32x8<S>) -> i32x8<S> {
    let west_levels: i32x8<S> = (pairs & 0xffff).bitcast();
    let east_levels: i32x8<S> = (pairs >> 16).bitcast();
    (west_levels << Levels::FRAC_NBITS) + (east_levels - west_levels) * (east >> 1)
}

impl<S: Simd> Lanes<S> for FixedLanes<'_, S> {
    type Points = [u32x8<S>; 2];
    type Levels = i32x8<S>;

    #[inline(always)]
    fn simd(&self) -> S {
        self.per_unit[0].simd
    }

    #[inline(always)]
    fn points(&self, depth_index: usize) -> Self::Points {
        [self.onto_map(0, depth_index), self.onto_map(1, depth_index)]
    }

    #[inline(always)]
    fn whole_levels(&self, levels: i32x8<S>) -> i32x8<S> {
        levels << Levels::FRAC_NBITS
    }

    #[inline(always)]
    fn nearest_indices<T: Copy>(&self, grid: &Grid<T>, [x, y]: Self::Points) -> i32x8<S> {
        let stride = grid.stride() as i32;
        let columns = texels(x, grid.width) >> TEXEL_BITS;
        let rows = texels(y, grid.height) >> TEXEL_BITS;
        rows * stride + columns + (stride + 1)
    }

    #[inline(always)]
    fn bilinear_levels(&self, grid: &Grid<u16>, points: Self::Points) -> i32x8<S> {
        let [north_west, east, south] = quads(grid, points);
        let upper = blend_pairs(gather_pairs(&grid.bordered, north_west), east);
        let south_west = north_west + grid.stride() as i32;
        let lower = blend_pairs(gather_pairs(&grid.bordered, south_west), east);
        upper + ((lower - upper) >> 12) * (south >> (TEXEL_BITS - 12))
    }

    #[inline(always)]
    fn bilinear_colors(&self, grid: &Grid<u32>, points: Self::Points) -> u32x8<S> {
        let [north_west, east, south] = quads(grid, points);
        let (a, b) = gather_neighbours(&grid.bordered, north_west);
        let (c, d) = gather_neighbours(&grid.bordered, north_west + grid.stride() as i32);
        let upper = Channels::unpack(a).blend(Channels::unpack(b), east);
        let lower = Channels::unpack(c).blend(Channels::unpack(d), east);
        upper.blend(lower, south).pack()
    }

    #[inline(always)]
    fn blend_levels(&self, from: i32x8<S>, to: i32x8<S>, in_256ths: u8) -> i32x8<S> {
        from + ((to - from) >> 8) * i32::from(in_256ths)
    }

    #[inline(always)]
    fn rows(&self, levels: i32x8<S>, depth_index: usize) -> i32x8<S> {
        let (march, simd) = (self.march, self.simd());
        let drops = i32x8::splat(simd, march.eye_level) - (levels >> march.drop_shift);
        let rows_down = mul_high(drops, i32x8::splat(simd, march.steps[depth_index].gain));
        ((rows_down + march.horizon_fraction) >> march.row_bits) + march.horizon_row
    }
}
