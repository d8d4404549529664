//! The tuned march, for either arithmetic: eight columns at once, skipping what is hidden.

#![deny(clippy::float_arithmetic, clippy::integer_division_remainder_used)]

use std::ops::Range;

use fixed::types::U24F8;

use super::{
    Packet, Slice, Slices,
    lanes::{BATCH, Lanes, Sampler},
    packet::OnMap,
    runs::{RUN_STOPS, Run, longest_ray},
};
use crate::{
    render::view::{Stop, View},
    simd::*,
    terrain::MaxHeights,
};

/// Runs that are probed together, so that their loads overlap instead of waiting on a branch each.
const PROBED_TOGETHER: usize = 8;

/// Heights first and colours afterwards, so that only visible slices load any colour.
#[inline(always)]
pub fn march<S: Simd, L: Lanes<S>>(
    lanes: &L,
    view: &View,
    runs: &[Run],
    packet: &Packet,
    slices: &mut Slices,
) {
    let simd = lanes.simd();
    let heights = &*view.terrain.heights;
    let max_heights = &*view.terrain.max_heights;
    let longest_ray = longest_ray(packet);
    let peak = i32x8::splat(simd, max_heights.peak.into());
    let mut sampler = Sampler::new(lanes, view.settings.filter, &mut slices.loads);
    let mut finer_levels = [lanes.whole_levels(peak); RUN_STOPS];
    let mut skyline = Skyline {
        ceilings: packet.ceilings.simd_into(simd),
        tops: packet.floors.simd_into(simd),
        limits: (!L::IS_TILING).then_some((view.stops, &packet.on_map)),
        room: &mut slices.room,
        count: 0,
    };
    let mut visited = 0;

    for runs in runs.chunks(PROBED_TOGETHER) {
        let rest = runs[0].stops.start..view.stops.len();
        if skyline.hides(rest.start, highest_rows(lanes, peak, &rest)) {
            break;
        }
        let bounds = probe(lanes, max_heights, runs, longest_ray);
        for (run, bound) in runs.iter().zip(&bounds) {
            if skyline.hides(run.stops.start, from_words(simd, bound)) {
                continue;
            }
            visited += run.stops.len() * LANES;
            let first = run.stops.start;
            let stops = &view.stops[run.stops.clone()];
            let steps = &lanes.steps()[run.stops.clone()];
            let (finer, blended) = stops[0].mip.grids();
            let Some(blended) = blended else {
                sampler.levels(
                    heights.grid(finer),
                    steps,
                    #[inline(always)]
                    |number, step, levels| {
                        skyline.add(first + number, lanes.rows(lanes.overflow(levels), step))
                    },
                );
                continue;
            };
            sampler.levels(
                heights.grid(finer),
                steps,
                #[inline(always)]
                |number, _, levels| finer_levels[number] = levels,
            );
            sampler.levels(
                heights.grid(blended),
                steps,
                #[inline(always)]
                |number, step, levels| {
                    let levels =
                        lanes.blend_levels(finer_levels[number], levels, stops[number].mip.coarser);
                    skyline.add(first + number, lanes.rows(lanes.overflow(levels), step));
                },
            );
        }
    }

    let Skyline { room, count, .. } = skyline;
    if view.is_classic() {
        color(&mut sampler, view, &mut room[..count]);
    }
    slices.count = count;
    slices.work.visited += visited as u64;
    slices.work.visible += count_visible(simd, packet, slices.as_slice());
}

/// The highest painted rows so far, and the slices that led there.
struct Skyline<'a, S: Simd> {
    ceilings: i32x8<S>,
    tops: i32x8<S>,
    /// What it takes to curve and to end the ground. A tiling kernel is compiled without.
    limits: Option<(&'a [Stop], &'a OnMap)>,
    room: &'a mut [Slice],
    count: usize,
}

impl<S: Simd> Skyline<'_, S> {
    /// Whether it hides these rows at a stop, and so at any farther one, which sags more.
    #[inline(always)]
    fn hides(&self, stop_index: usize, rows: i32x8<S>) -> bool {
        let sag_rows = self.limits.map_or(0, |(stops, _)| stops[stop_index].sag_rows);
        !(rows + sag_rows).max(self.ceilings).simd_lt(self.tops).any_true()
    }

    /// [`Packet::clip`], in vectors.
    #[inline(always)]
    fn clip(&self, stop_index: usize, rows: i32x8<S>) -> i32x8<S> {
        let Some((stops, on_map)) = self.limits else { return rows.max(self.ceilings) };
        let index = i32x8::splat(rows.simd, stop_index as i32);
        let is_on_map = index.simd_ge(on_map.firsts) & index.simd_lt(on_map.ends);
        is_on_map.select((rows + stops[stop_index].sag_rows).max(self.ceilings), self.tops)
    }

    /// The slice is written always and counted only if it shows: a branch here would mispredict.
    #[inline(always)]
    fn add(&mut self, stop_index: usize, rows: i32x8<S>) {
        let rows = self.clip(stop_index, rows);
        let slice = &mut self.room[self.count];
        self.count += usize::from(rows.simd_lt(self.tops).any_true());
        self.tops = self.tops.min(rows);
        slice.tops = self.tops.to_array();
        slice.stop_index = stop_index;
    }
}

#[inline(always)]
pub fn count_visible<S: Simd>(simd: S, packet: &Packet, slices: &[Slice]) -> u64 {
    let mut nearer = i32x8::load_array(simd, packet.floors);
    let mut counts = i32x8::splat(simd, 0);
    for slice in slices {
        counts -= nearer.simd_gt(slice.tops).to_vector();
        nearer = slice.tops.simd_into(simd);
    }
    counts.reduce_sum() as u64
}

/// For each run, rows that none of its samples can rise above.
#[inline(always)]
fn probe<S: Simd>(
    lanes: &impl Lanes<S>,
    max_heights: &MaxHeights,
    runs: &[Run],
    longest_ray: U24F8,
) -> [Words; PROBED_TOGETHER] {
    let mut bounds = [[0; LANES]; PROBED_TOGETHER];
    for (bound, run) in bounds.iter_mut().zip(runs) {
        let layout = max_heights.within(run.radius_units(longest_ray));
        *bound = to_words(lanes.nearest(lanes.lookup(layout), &lanes.steps()[run.middle]));
    }
    fetch(&max_heights.values, &mut bounds[..runs.len()]);
    for (bound, run) in bounds.iter_mut().zip(runs) {
        *bound = to_words(highest_rows(lanes, from_words(lanes.simd(), bound), &run.stops));
    }
    bounds
}

/// A bound on the rows that ground up to `levels` reaches at any of the stops.
///
/// A filtered sample is a blend of texels, and rounding adds less than the one spare level.
/// Rows are monotonic in depth, so the bound is at one end.
#[inline(always)]
fn highest_rows<S: Simd>(
    lanes: &impl Lanes<S>,
    levels: i32x8<S>,
    stops: &Range<usize>,
) -> i32x8<S> {
    let levels = lanes.whole_levels(levels + 1);
    let [nearest, farthest] = [&lanes.steps()[stops.start], &lanes.steps()[stops.end - 1]];
    lanes.rows(levels, nearest).min(lanes.rows(levels, farthest))
}

#[inline(always)]
fn color<S: Simd>(sampler: &mut Sampler<S, impl Lanes<S>>, view: &View, slices: &mut [Slice]) {
    for batch in slices.chunks_mut(BATCH) {
        let stop_indices = batch.iter().map(|slice| slice.stop_index);
        let colors = sampler.colors(view.terrain.colors.grid(0), stop_indices);
        batch.iter_mut().zip(colors).for_each(|(slice, colors)| slice.colors = *colors);
    }
}
