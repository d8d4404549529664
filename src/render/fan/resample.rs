//! Copies the planes' pixels into rows of the frame.

use std::ops::Range;

use glam::DVec2;

use super::{Fan, sectors::Sector};
use crate::simd::*;

/// Fills one row's colours and, unless `depths` is empty, its depths.
#[inline(always)]
pub fn resample<S: Simd>(simd: S, fan: &Fan, row: usize, colors: &mut [u32], depths: &mut [u32]) {
    let width = colors.len();
    let y = row as f64 + 0.5;
    let middle = fan.sector(1, DVec2::new(0.0, y)).pixels[row].clone();
    for (axis, run) in [(0, 0..middle.start), (1, middle.clone()), (0, middle.end..width)] {
        let sector = fan.sector(axis, DVec2::new((run.start + run.end) as f64 / 2.0, y));
        copy_run(simd, sector, row, run.clone(), &fan.colors, colors);
        if !depths.is_empty() {
            copy_run(simd, sector, row, run, &fan.depths, depths);
        }
    }
}

/// The last store may pass the run's end, onto pixels that the next run overwrites.
#[inline(always)]
fn copy_run<S: Simd>(
    simd: S,
    sector: &Sector,
    row: usize,
    run: Range<usize>,
    source: &[u32],
    target: &mut [u32],
) {
    let (first_value, line_stride) = sector.line_values();
    let block_len = sector.block_len() as i32;
    for column in run.step_by(LANES) {
        let columns = lane_numbers(simd) + column as i32;
        let (planes, lines) = if sector.axis == 1 {
            let planes = columns.bitcast::<u32x8<S>>() * sector.rates[row] + sector.offsets[row];
            (planes, i32x8::splat(simd, row as i32))
        } else {
            let rates = load(simd, &sector.rates[column..]);
            (rates * row as u32 + load(simd, &sector.offsets[column..]), columns)
        };
        let planes: i32x8<S> = (planes >> 16).bitcast();
        let indices = (planes >> 3) * block_len + (planes & 7) + lines * line_stride + first_value;
        store(gather(source, indices), &mut target[column..]);
    }
}
