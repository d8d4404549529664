//! Copies the planes' pixels into rows of the frame.

use std::ops::Range;

use glam::DVec2;

use super::{
    Fan,
    sectors::Sector,
    spans::{SKY, SKY_DEPTH},
};
use crate::simd::*;

/// Pixels that are tested together for being sky, and else fetched together.
const STRETCH_PIXELS: usize = 128;

/// Fills one row's colours and, unless `depths` is empty, its depths.
#[inline(always)]
pub fn resample<S: Simd>(simd: S, fan: &Fan, row: usize, colors: &mut [u32], depths: &mut [u32]) {
    let (width, y) = (colors.len(), row as f64 + 0.5);
    let middle = fan.sector(1, DVec2::new(0.0, y)).pixels[row].clone();
    for (axis, run) in [(0, 0..middle.start), (1, middle.clone()), (0, middle.end..width)] {
        let sector = fan.sector(axis, DVec2::new((run.start + run.end) as f64 / 2.0, y));
        for start in run.clone().step_by(STRETCH_PIXELS) {
            let columns = start..run.end.min(start + STRETCH_PIXELS);
            let (colors, depths) =
                (&mut colors[columns.clone()], depths.get_mut(columns.clone()).unwrap_or_default());
            if fan.is_sky(sector, row, &columns) {
                colors.fill(SKY);
                depths.fill(SKY_DEPTH);
                continue;
            }
            write_indices(simd, sector, row, columns, colors);
            if !depths.is_empty() {
                depths.copy_from_slice(colors);
                fetch_any(&fan.depths, depths);
            }
            fetch_any(&fan.colors, colors);
        }
    }
}

#[inline(always)]
fn write_indices<S: Simd>(
    simd: S,
    sector: &Sector,
    row: usize,
    columns: Range<usize>,
    indices: &mut [u32],
) {
    let (first_value, line_stride) = sector.line_values();
    let block_len = sector.block_len() as i32;
    let in_line = |planes: u32x8<S>| {
        let planes: i32x8<S> = (planes >> 16).bitcast();
        (planes >> 3) * block_len + (planes & 7)
    };
    let mut numbers = lane_numbers(simd) + columns.start as i32;
    if sector.axis == 1 {
        let (rate, line) = (sector.rates[row], first_value + row as i32 * line_stride);
        let mut planes = numbers.bitcast::<u32x8<S>>() * rate + sector.offsets[row];
        for indices in indices.chunks_mut(LANES) {
            store((in_line(planes) + line).bitcast(), indices);
            planes += rate.wrapping_mul(LANES as u32);
        }
    } else {
        for (indices, column) in indices.chunks_mut(LANES).zip(columns.step_by(LANES)) {
            let planes = load(simd, &sector.rates[column..]) * row as u32
                + load(simd, &sector.offsets[column..]);
            store((in_line(planes) + numbers * line_stride + first_value).bitcast(), indices);
            numbers += LANES as i32;
        }
    }
}

#[inline(always)]
fn fetch_any(values: &[u32], indices: &mut [u32]) {
    let (whole, rest) = indices.as_chunks_mut();
    fetch(values, whole);
    rest.iter_mut().for_each(|index| *index = values[*index as usize]);
}
