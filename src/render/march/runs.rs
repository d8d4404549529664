//! Runs of stops, which the tuned march skips or samples as a whole.

use std::ops::Range;

use fixed::types::U24F8;

use super::Packet;
use crate::{Math, render::view::View};

/// Shorter runs skip more, but each costs a probe.
pub const RUN_STOPS: usize = 12;
/// Covers the rounding of positions: under 0.2 units in fixed point, and under 0.8 in f32.
const ROUNDING_UNITS: f64 = 1.0;
/// Far from the origin, f32's rounding grows by less than this fraction of the distance.
const FAR_ROUNDING_FRACTION: f64 = 8.0 * f32::EPSILON as f64;

/// Neighbouring stops that read the same height mips.
pub struct Run {
    pub stops: Range<usize>,
    /// The stop from which the others are measured.
    pub middle: usize,
    /// No stop of the run is farther than this from the middle one.
    reach: U24F8,
    /// No sample reads a texel farther than this from its point.
    blur_units: U24F8,
}

impl Run {
    /// A radius round a column's middle point that holds every texel that the run reads.
    #[inline(always)]
    pub fn radius_units(&self, longest_ray: U24F8) -> usize {
        (self.reach * longest_ray + self.blur_units).to_num::<usize>() + 1
    }
}

pub fn list_runs(runs: &mut Vec<Run>, view: &View) {
    let texel_units = view.terrain.texel_units(view.terrain.heights.layouts[0]);
    let rounding_units = match view.settings.math {
        Math::Fixed => ROUNDING_UNITS,
        Math::Float => ROUNDING_UNITS + FAR_ROUNDING_FRACTION * view.settings.origin_distance,
    };
    runs.clear();
    let alike = view.stops.chunk_by(|a, b| a.mip.grids() == b.mip.grids());
    for run in alike.flat_map(|stops| stops.chunks(RUN_STOPS)) {
        let first = runs.last().map_or(0, |run| run.stops.end);
        let middle = run.len() / 2;
        let reach = (run[middle].z - run[0].z).max(run[run.len() - 1].z - run[middle].z);
        let blur_texels = run[0].mip.reach_texels();
        runs.push(Run {
            stops: first..first + run.len(),
            middle: first + middle,
            reach: at_least(reach),
            // Measured to a texel's near side, not to its centre.
            blur_units: at_least((blur_texels - 0.5) * texel_units + rounding_units),
        });
    }
}

/// The runs that hold any of some stops.
pub fn reaching(runs: &[Run], stops: Range<usize>) -> &[Run] {
    let runs = &runs[..runs.partition_point(|run| run.stops.start < stops.end)];
    &runs[runs.partition_point(|run| run.stops.end <= stops.start)..]
}

/// The most that any of the packet's rays moves along one axis for each unit of depth.
#[inline(always)]
pub fn longest_ray(packet: &Packet) -> U24F8 {
    at_least(packet.rays.iter().map(|ray| ray.abs().max_element()).fold(0.0, f64::max))
}

/// Rounds up. Past 2²² any radius means the whole map, and sums of such cannot overflow.
#[inline(always)]
fn at_least(value: f64) -> U24F8 {
    U24F8::from_bits((value.min(f64::from(1 << 22)) * 256.0) as u32 + 1)
}
