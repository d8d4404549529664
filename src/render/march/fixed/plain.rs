//! The fixed-point march, one sample at a time. It defines the frame that the tuned one must match.

use fixed::types::{U0F16, U17F15};

use super::{FixedMarch, Levels, Phase, Rays, Step};
use crate::{
    Filter, color,
    render::{
        depths::Mip,
        march::{Packet, Slices},
    },
    simd::LANES,
    terrain::Grid,
};

/// A share of the map's width and of its height.
type Point = [Phase; 2];

impl FixedMarch<'_> {
    pub fn plain(&self, packet: &Packet, slices: &mut Slices) {
        let rays = self.rays(packet);
        let mut tops = packet.floors;
        for (depth_index, (depth, step)) in self.view.depths.iter().zip(self.steps).enumerate() {
            for (column, top) in tops.iter_mut().enumerate() {
                let point = [0, 1].map(|axis| self.onto_map(axis, &rays[axis], column, step));
                let row = self.row(self.level(point, depth.height_mip), step);
                let row = row.max(packet.ceilings[column]);
                if row < *top {
                    slices.paint(depth_index, column, row, self.color(point, depth.color_mip));
                    *top = row;
                }
            }
        }
        slices.work.visited += (self.steps.len() * LANES) as u64;
    }

    fn onto_map(&self, axis: usize, rays: &Rays, column: usize, step: &Step) -> Phase {
        let phase = self.eye[axis]
            .wrapping_add(rays.per_unit[column].wrapping_mul_int(step.whole_units))
            .wrapping_add(rays.per_fraction[column].wrapping_mul_int(step.fraction));
        // A mirrored period crosses the map and comes back.
        match (self.mirrored, phase < const { Phase::lit("0.5") }) {
            (false, _) => phase,
            (true, true) => phase << 1,
            (true, false) => !(phase << 1u32),
        }
    }

    /// Perspective: a multiplication by the depth's reciprocal.
    fn row(&self, level: Levels, step: &Step) -> i32 {
        let drop = self.eye_level - (level.to_bits() >> self.drop_shift);
        let rows_down = ((i64::from(drop) * i64::from(step.gain)) >> 32) as i32;
        (rows_down + self.horizon) >> self.row_bits
    }

    fn level(&self, point: Point, mip: Mip) -> Levels {
        let level_in = |index: usize| {
            let grid = &self.view.terrain.levels[index];
            match self.view.settings.filter {
                Filter::Nearest => Levels::from_num(nearest(grid, point)),
                Filter::Bilinear => {
                    let (quad, [east, south]) = quad(grid, point);
                    let across = |pair: [u16; 2]| {
                        let [west_level, east_level] = pair.map(Levels::from_num);
                        blend::<14>(west_level, east_level, east)
                    };
                    blend::<12>(across(quad[0]), across(quad[1]), south)
                }
            }
        };
        match u16::from(mip.coarser) {
            0 => level_in(mip.index),
            share => {
                let share = U0F16::from_bits(share << 8);
                blend::<8>(level_in(mip.index), level_in(mip.index + 1), share)
            }
        }
    }

    fn color(&self, point: Point, mip: Mip) -> u32 {
        let color_in = |index: usize| {
            let grid = &self.view.terrain.colors[index];
            match self.view.settings.filter {
                Filter::Nearest => nearest(grid, point),
                Filter::Bilinear => {
                    let (quad, between) = quad(grid, point);
                    let [east, south] = between.map(|share| share.to_bits() >> 1);
                    color::bilinear(quad, east, south)
                }
            }
        };
        match u16::from(mip.coarser) {
            0 => color_in(mip.index),
            share => color::blend(color_in(mip.index), color_in(mip.index + 1), share << 7),
        }
    }
}

fn texel<T>(grid: &Grid<T>, [x, y]: Point) -> [U17F15; 2] {
    [(x, grid.width), (y, grid.height)].map(|(share, side)| {
        U17F15::from_bits(((u64::from(share.to_bits() >> 1) * side as u64) >> 16) as u32)
    })
}

fn nearest<T: Copy>(grid: &Grid<T>, point: Point) -> T {
    let [column, row] = texel(grid, point).map(U17F15::to_num::<usize>);
    grid.at(column + 1, row + 1)
}

/// The four texels whose centres surround the point, and how far between them it is.
fn quad<T: Copy>(grid: &Grid<T>, point: Point) -> ([[T; 2]; 2], [U0F16; 2]) {
    // Centres are half a texel in, and the border adds a whole one.
    let [x, y] = texel(grid, point).map(|texel| texel + const { U17F15::lit("0.5") });
    (grid.quad(x.to_num(), y.to_num()), [x, y].map(U0F16::wrapping_from_num))
}

/// Trades `BITS` of the difference for as many of the share, so that the product fits 32 bits.
fn blend<const BITS: u32>(from: Levels, to: Levels, share: U0F16) -> Levels {
    from + ((to - from) >> BITS) * i32::from(share.to_bits() >> (16 - BITS))
}
