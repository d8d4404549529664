//! The tuned march, for either arithmetic: eight columns at once, skipping what is hidden.

#![deny(clippy::float_arithmetic, clippy::integer_division_remainder_used)]

use std::ops::Range;

use fixed::types::U24F8;

use super::{
    Packet, Slice, Slices,
    lanes::{BATCH, Lanes, Sampler},
    runs::{RUN_DEPTHS, Run, longest_ray},
};
use crate::{render::view::View, simd::*, terrain::Summits};

/// Runs that are probed together, so that their loads overlap instead of waiting on a branch each.
const PROBED_TOGETHER: usize = 8;

/// Heights first and colours afterwards, so that only visible slices load any colour.
#[inline(always)]
pub fn march<S: Simd>(
    lanes: &impl Lanes<S>,
    view: &View,
    runs: &[Run],
    packet: &Packet,
    slices: &mut Slices,
) {
    let simd = lanes.simd();
    let (grids, summits) = (&*view.terrain.levels, &*view.terrain.summits);

    let (longest_ray, peak) = (longest_ray(packet), i32x8::splat(simd, summits.peak.into()));
    let mut sampler = Sampler::new(lanes, view.settings.filter, &mut slices.loads);
    let mut finer_levels = [lanes.whole_levels(peak); RUN_DEPTHS];
    let (ceilings, tops) = (packet.ceilings.simd_into(simd), packet.floors.simd_into(simd));
    let (mut skyline, mut visited) =
        (Skyline { ceilings, tops, room: &mut slices.room, count: 0 }, 0);

    for runs in runs.chunks(PROBED_TOGETHER) {
        let rest = runs[0].depths.start..view.depths.len();
        if skyline.hides(highest_rows(lanes, peak, &rest)) {
            break;
        }
        let bounds = probe(lanes, summits, runs, longest_ray);
        for (run, bound) in runs.iter().zip(&bounds) {
            if skyline.hides(from_words(simd, bound)) {
                continue;
            }
            visited += run.depths.len() * LANES;
            let (first, depths) = (run.depths.start, &view.depths[run.depths.clone()]);
            let steps = &lanes.steps()[run.depths.clone()];
            let (finer, blended) = depths[0].height_mip.grids();
            let Some(blended) = blended else {
                sampler.levels(
                    &grids[finer],
                    steps,
                    #[inline(always)]
                    |number, step, levels| skyline.add(first + number, lanes.rows(levels, step)),
                );
                continue;
            };
            sampler.levels(
                &grids[finer],
                steps,
                #[inline(always)]
                |number, _, levels| finer_levels[number] = levels,
            );
            sampler.levels(
                &grids[blended],
                steps,
                #[inline(always)]
                |number, step, levels| {
                    let levels = lanes.blend_levels(
                        finer_levels[number],
                        levels,
                        depths[number].height_mip.coarser,
                    );
                    skyline.add(first + number, lanes.rows(levels, step));
                },
            );
        }
    }

    let Skyline { room, count, .. } = skyline;
    color(simd, &mut sampler, view, &mut room[..count]);
    slices.count = count;
    slices.work.visited += visited as u64;
    slices.work.visible += count_visible(simd, packet, slices.as_slice());
}

/// The highest painted rows so far, and the slices that led there.
struct Skyline<'a, S: Simd> {
    ceilings: i32x8<S>,
    tops: i32x8<S>,
    room: &'a mut [Slice],
    count: usize,
}

impl<S: Simd> Skyline<'_, S> {
    #[inline(always)]
    fn hides(&self, rows: i32x8<S>) -> bool {
        !rows.max(self.ceilings).simd_lt(self.tops).any_true()
    }

    /// The slice is written always and counted only if it shows: a branch here would mispredict.
    #[inline(always)]
    fn add(&mut self, depth_index: usize, rows: i32x8<S>) {
        let slice = &mut self.room[self.count];
        let rows = rows.max(self.ceilings);
        self.count += usize::from(rows.simd_lt(self.tops).any_true());
        self.tops = self.tops.min(rows);
        (slice.tops, slice.depth_index) = (self.tops.to_array(), depth_index);
    }
}

#[inline(always)]
fn count_visible<S: Simd>(simd: S, packet: &Packet, slices: &[Slice]) -> u64 {
    let (mut nearer, mut counts) = (i32x8::load_array(simd, packet.floors), i32x8::splat(simd, 0));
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
    summits: &Summits,
    runs: &[Run],
    longest_ray: U24F8,
) -> [Words; PROBED_TOGETHER] {
    let mut bounds = [[0; LANES]; PROBED_TOGETHER];
    for (bound, run) in bounds.iter_mut().zip(runs) {
        let layout = summits.within(run.radius_units(longest_ray));
        *bound = to_words(lanes.nearest(lanes.lookup(layout), &lanes.steps()[run.middle]));
    }
    fetch(&summits.values, &mut bounds[..runs.len()]);
    for (bound, run) in bounds.iter_mut().zip(runs) {
        *bound = to_words(highest_rows(lanes, from_words(lanes.simd(), bound), &run.depths));
    }
    bounds
}

/// A bound on the rows that ground up to `levels` reaches at any of the depths.
///
/// A filtered sample is a blend of texels, and rounding adds less than the one spare level.
/// Rows are monotonic in depth, so the bound is at one end.
#[inline(always)]
fn highest_rows<S: Simd>(
    lanes: &impl Lanes<S>,
    levels: i32x8<S>,
    depths: &Range<usize>,
) -> i32x8<S> {
    let levels = lanes.whole_levels(levels + 1);
    let (nearest, farthest) = (&lanes.steps()[depths.start], &lanes.steps()[depths.end - 1]);
    lanes.rows(levels, nearest).min(lanes.rows(levels, farthest))
}

#[inline(always)]
fn color<S: Simd>(
    simd: S,
    sampler: &mut Sampler<S, impl Lanes<S>>,
    view: &View,
    mut slices: &mut [Slice],
) {
    let (grids, depths) = (&*view.terrain.colors, view.depths);
    let mip = |slice: &Slice| depths[slice.depth_index].color_mip;
    while let Some(first) = slices.first() {
        let (finer, blended) = mip(first).grids();
        let mut count = slices.len().min(BATCH);
        if view.settings.effects.mips {
            count = slices[..count]
                .iter()
                .take_while(|slice| mip(slice).grids() == (finer, blended))
                .count();
        }
        let batch;
        (batch, slices) = slices.split_at_mut(count);

        let colors = sampler.colors(&grids[finer], batch.iter().map(|slice| slice.depth_index));
        batch.iter_mut().zip(colors).for_each(|(slice, colors)| slice.colors = *colors);
        if let Some(blended) = blended {
            let coarser =
                sampler.colors(&grids[blended], batch.iter().map(|slice| slice.depth_index));
            for (slice, &coarser) in batch.iter_mut().zip(coarser) {
                let weights = i32x8::splat(simd, i32::from(mip(slice).coarser) << 7);
                let colors = Channels::unpack(slice.colors.simd_into(simd));
                slice.colors = colors
                    .blend(Channels::unpack(coarser.simd_into(simd)), weights)
                    .pack()
                    .to_array();
            }
        }
    }
}
