//! The tuned march, for either arithmetic: eight columns at once, skipping what is hidden.

#![deny(clippy::float_arithmetic, clippy::integer_division_remainder_used)]

use super::{
    Packet, Slices,
    runs::{Run, longest_ray},
};
use crate::{
    Filter,
    render::{depths::Mip, view::View},
    simd::*,
    terrain::Grid,
};

/// A packet's arithmetic. Each method is the eight-lane twin of the plain kernel's.
pub trait Lanes<S: Simd> {
    /// Places on the map.
    type Points: Copy;
    /// Heights, as levels with a fraction.
    type Levels: Copy;

    fn simd(&self) -> S;
    fn points(&self, depth_index: usize) -> Self::Points;
    fn whole_levels(&self, levels: i32x8<S>) -> Self::Levels;
    /// Where the texels under the points are in the grid's bordered values.
    fn nearest_indices<T: Copy>(&self, grid: &Grid<T>, points: Self::Points) -> i32x8<S>;
    fn bilinear_levels(&self, grid: &Grid<u16>, points: Self::Points) -> Self::Levels;
    fn bilinear_colors(&self, grid: &Grid<u32>, points: Self::Points) -> u32x8<S>;
    fn blend_levels(&self, from: Self::Levels, to: Self::Levels, in_256ths: u8) -> Self::Levels;
    /// A higher level never gets a greater row, and one level's rows are monotonic in depth.
    fn rows(&self, levels: Self::Levels, depth_index: usize) -> i32x8<S>;
}

#[inline(always)]
pub fn march<S: Simd>(
    lanes: &impl Lanes<S>,
    view: &View,
    runs: &[Run],
    packet: &Packet,
    slices: &mut Slices,
) {
    match (view.settings.filter, view.settings.effects.mips) {
        (Filter::Nearest, false) => passes::<S, _, false, false>(lanes, view, runs, packet, slices),
        (Filter::Nearest, true) => passes::<S, _, false, true>(lanes, view, runs, packet, slices),
        (Filter::Bilinear, false) => passes::<S, _, true, false>(lanes, view, runs, packet, slices),
        (Filter::Bilinear, true) => passes::<S, _, true, true>(lanes, view, runs, packet, slices),
    }
}

/// Heights first and colours afterwards, so that only visible slices load any colour.
#[inline(always)]
fn passes<S: Simd, L: Lanes<S>, const BILINEAR: bool, const MIPS: bool>(
    lanes: &L,
    view: &View,
    runs: &[Run],
    packet: &Packet,
    slices: &mut Slices,
) {
    let sampler = Sampler::<L, BILINEAR, MIPS> { lanes, view };
    sampler.find_slices(runs, packet, slices);
    for slice in slices.as_mut_slice() {
        slice.colors = sampler.colors(slice.depth_index).to_array();
    }
}

struct Sampler<'a, L, const BILINEAR: bool, const MIPS: bool> {
    lanes: &'a L,
    view: &'a View<'a>,
}

impl<L, const BILINEAR: bool, const MIPS: bool> Sampler<'_, L, BILINEAR, MIPS> {
    #[inline(always)]
    fn find_slices<S: Simd>(&self, runs: &[Run], packet: &Packet, slices: &mut Slices)
    where
        L: Lanes<S>,
    {
        let (lanes, simd, summits) = (self.lanes, self.lanes.simd(), &*self.view.terrain.summits);
        let ceilings: i32x8<S> = packet.ceilings.simd_into(simd);
        let mut tops: i32x8<S> = packet.floors.simd_into(simd);
        let longest_ray = longest_ray(packet);
        let peak = i32x8::splat(simd, summits.peak.into());
        let (mut count, mut visited, mut visible) = (0, 0, i32x8::splat(simd, 0));

        for run in runs {
            let summit = summits.within(run.radius_units(longest_ray));
            let indices = lanes.nearest_indices(summit, lanes.points(run.middle));
            let nearby = (gather_pairs(&summit.bordered, indices) & 0xffff).bitcast();
            let [first, last] = [run.depths.start, run.depths.end - 1];
            if self.highest_rows(nearby, first, last).max(ceilings).simd_ge(tops).all_true() {
                let farthest = self.view.depths.len() - 1;
                if self.highest_rows(peak, last, farthest).max(ceilings).simd_ge(tops).all_true() {
                    break;
                }
                continue;
            }

            visited += run.depths.len() * LANES;
            for depth_index in run.depths.clone() {
                let rows = lanes.rows(self.levels(depth_index), depth_index).max(ceilings);
                let rose = rows.simd_lt(tops);
                tops = tops.min(rows);
                // Written always and counted only if it shows: a branch here would mispredict.
                let slice = &mut slices.room[count];
                (slice.tops, slice.depth_index) = (tops.to_array(), depth_index);
                count += usize::from(rose.any_true());
                visible -= rose.to_vector();
            }
        }
        slices.count = count;
        slices.work.visited += visited as u64;
        slices.work.visible += visible.reduce_sum() as u64;
    }

    /// A bound on the rows that ground up to `levels` reaches between two depths.
    ///
    /// A filtered sample is a blend of texels, and rounding adds less than the one spare level.
    /// Rows are monotonic in depth, so the bound is at one end.
    #[inline(always)]
    fn highest_rows<S: Simd>(&self, levels: i32x8<S>, near: usize, far: usize) -> i32x8<S>
    where
        L: Lanes<S>,
    {
        let levels = self.lanes.whole_levels(levels + 1);
        self.lanes.rows(levels, near).min(self.lanes.rows(levels, far))
    }

    #[inline(always)]
    fn levels<S: Simd>(&self, depth_index: usize) -> L::Levels
    where
        L: Lanes<S>,
    {
        let (grids, points) = (&self.view.terrain.levels, self.lanes.points(depth_index));
        let mip = if MIPS { self.view.depths[depth_index].height_mip } else { Mip::default() };
        let levels = self.levels_in(&grids[mip.index], points);
        if mip.coarser == 0 {
            return levels;
        }
        self.lanes.blend_levels(levels, self.levels_in(&grids[mip.index + 1], points), mip.coarser)
    }

    #[inline(always)]
    fn levels_in<S: Simd>(&self, grid: &Grid<u16>, points: L::Points) -> L::Levels
    where
        L: Lanes<S>,
    {
        if BILINEAR {
            return self.lanes.bilinear_levels(grid, points);
        }
        let pairs = gather_pairs(&grid.bordered, self.lanes.nearest_indices(grid, points));
        self.lanes.whole_levels((pairs & 0xffff).bitcast())
    }

    #[inline(always)]
    fn colors<S: Simd>(&self, depth_index: usize) -> u32x8<S>
    where
        L: Lanes<S>,
    {
        let (grids, points) = (&self.view.terrain.colors, self.lanes.points(depth_index));
        let mip = if MIPS { self.view.depths[depth_index].color_mip } else { Mip::default() };
        let colors = self.colors_in(&grids[mip.index], points);
        if mip.coarser == 0 {
            return colors;
        }
        let coarser = Channels::unpack(self.colors_in(&grids[mip.index + 1], points));
        let weights = i32x8::splat(self.lanes.simd(), i32::from(mip.coarser) << 7);
        Channels::unpack(colors).blend(coarser, weights).pack()
    }

    #[inline(always)]
    fn colors_in<S: Simd>(&self, grid: &Grid<u32>, points: L::Points) -> u32x8<S>
    where
        L: Lanes<S>,
    {
        if BILINEAR {
            return self.lanes.bilinear_colors(grid, points);
        }
        gather(&grid.bordered, self.lanes.nearest_indices(grid, points))
    }
}
