//! The fixed-point march, one sample at a time. It defines the frame that the tuned one must match.

use fixed::types::{U0F16, U17F15};

use super::{FixedMarch, Rays, Step, TEXEL_BITS};
use crate::{
    Filter, color,
    fixed_point::{FineRow, Height, Phase, Row},
    render::{
        march::{Packet, Slices},
        view::Mip,
    },
    simd::LANES,
    terrain::Grid,
};

/// A fraction of the map's width and of its height.
type Point = [Phase; 2];

/// The heights that one stop reads: a mip, and perhaps the next coarser with its fraction.
pub struct Heights<'a> {
    finer: Grid<'a, u16>,
    coarser: Option<(Grid<'a, u16>, U0F16)>,
}

impl<'a> FixedMarch<'a> {
    pub fn plain(&self, packet: &Packet, slices: &mut Slices) {
        let rays = self.rays(packet);
        let mut tops = packet.floors;
        for (stop_index, (stop, step)) in self.view.stops.iter().zip(self.steps).enumerate() {
            let heights = self.heights(stop.mip);
            for (column, top) in tops.iter_mut().enumerate() {
                let along = |axis| self.onto_map(self.phase(axis, &rays[axis], column, step));
                let point = [along(0), along(1)];
                let height = self.overflow(self.height(&heights, point));
                let Row(row) = self.projection.whole_row(self.fine_row(height, step));
                let row = packet.clip(row + stop.sag_rows, column, stop_index);
                if row < *top {
                    slices.paint(stop_index, column, row, self.color(point));
                    *top = row;
                }
            }
        }
        slices.work.visited += (self.steps.len() * LANES) as u64;
    }

    #[inline(always)]
    pub(super) fn fine_row(&self, height: Height, step: &Step) -> FineRow {
        let drop = self.projection.drop_to(height);
        self.projection.fine_row(match self.divider {
            None => drop * step.gain,
            Some(divider) => divider.rows_below_horizon(drop, step.depth),
        })
    }

    /// Loses the whole bits that were taken away. A blend can round to just under zero.
    #[inline(always)]
    pub(super) fn overflow(&self, height: Height) -> Height {
        self.height_mask.map_or(height, |mask| Height::from_bits(height.to_bits().max(0) & mask))
    }

    #[inline(always)]
    pub(super) fn phase(&self, axis: usize, rays: &Rays, column: usize, step: &Step) -> Phase {
        self.eye[axis]
            .wrapping_add(rays.per_unit[column].wrapping_mul_int(step.whole_units))
            .wrapping_add(rays.per_fraction[column].wrapping_mul_int(step.fraction))
    }

    #[inline(always)]
    pub(super) fn onto_map(&self, phase: Phase) -> Phase {
        // A mirrored period crosses the map and comes back.
        match (self.mirrored, phase < const { Phase::lit("0.5") }) {
            (false, _) => phase,
            (true, true) => phase << 1,
            (true, false) => !(phase << 1u32),
        }
    }

    #[inline(always)]
    pub(super) fn heights(&self, mip: Mip) -> Heights<'a> {
        let grid = |index| self.view.terrain.heights.grid(index);
        let fraction = U0F16::from_bits(u16::from(mip.coarser) << 8);
        let (finer, coarser) = mip.grids();
        Heights { finer: grid(finer), coarser: coarser.map(|index| (grid(index), fraction)) }
    }

    #[inline(always)]
    pub(super) fn height(&self, heights: &Heights, point: Point) -> Height {
        let finer = self.height_in(heights.finer, point);
        match heights.coarser {
            Some((coarser, fraction)) => {
                blend::<8>(finer, self.height_in(coarser, point), fraction)
            }
            None => finer,
        }
    }

    #[inline(always)]
    fn height_in(&self, grid: Grid<u16>, point: Point) -> Height {
        match self.view.settings.filter {
            Filter::Nearest => whole_height(nearest(grid, point)),
            Filter::Bilinear => {
                let (quad, [east, south]) = quad(grid, point);
                let across = |pair: [u16; 2]| {
                    blend::<14>(whole_height(pair[0]), whole_height(pair[1]), east)
                };
                blend::<12>(across(quad[0]), across(quad[1]), south)
            }
        }
    }

    #[inline(always)]
    pub(super) fn color(&self, point: Point) -> u32 {
        let grid = self.view.terrain.colors.grid(0);
        match self.view.settings.filter {
            _ if !self.view.is_classic() => 0,
            Filter::Nearest => nearest(grid, point),
            Filter::Bilinear => {
                let (quad, [east, south]) = quad(grid, point);
                color::bilinear(quad, east.to_bits() >> 1, south.to_bits() >> 1)
            }
        }
    }
}

/// A fraction of a side, in texels.
#[inline(always)]
fn texels(fraction: Phase, side: i32) -> U17F15 {
    U17F15::from_bits(((u64::from(fraction.to_bits() >> 1) * side as u64) >> 16) as u32)
}

// These three are the shifts that `fixed`'s conversions come to only in a release build. The tour
// times this kernel in any build.

#[inline(always)]
fn whole(texels: U17F15) -> usize {
    (texels.to_bits() >> TEXEL_BITS) as usize
}

#[inline(always)]
fn fract(texels: U17F15) -> U0F16 {
    U0F16::from_bits((texels.to_bits() << (16 - TEXEL_BITS)) as u16)
}

#[inline(always)]
fn whole_height(level: u16) -> Height {
    Height::from_bits(i32::from(level) << Height::FRAC_NBITS)
}

#[inline(always)]
fn nearest<T: Copy>(grid: Grid<T>, [x, y]: Point) -> T {
    grid.at(whole(texels(x, grid.layout.width)) + 1, whole(texels(y, grid.layout.height)) + 1)
}

/// The four texels whose centres surround the point, and how far between them it is.
#[inline(always)]
pub(super) fn quad<T: Copy>(grid: Grid<T>, [x, y]: Point) -> ([[T; 2]; 2], [U0F16; 2]) {
    // Centres are half a texel in, and the border adds a whole one.
    const HALF: U17F15 = U17F15::lit("0.5");
    let [x, y] = [texels(x, grid.layout.width) + HALF, texels(y, grid.layout.height) + HALF];
    (grid.quad(whole(x), whole(y)), [fract(x), fract(y)])
}

/// Trades `BITS` of the difference for as many of the fraction, so that the product fits 32 bits.
#[inline(always)]
fn blend<const BITS: u32>(from: Height, to: Height, fraction: U0F16) -> Height {
    from + ((to - from) >> BITS) * i32::from(fraction.to_bits() >> (16 - BITS))
}
