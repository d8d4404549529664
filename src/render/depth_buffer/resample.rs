//! Copies the planes' pixels into a band of the frame.

use std::ops::Range;

use super::{
    Fan, Layer,
    line::{Line, PLANE_BITS},
    sectors::Sector,
};
use crate::simd::*;

/// A multiple of a tile's rows, and few enough to stay in the cache from pass to pass.
pub const BAND_ROWS: usize = 32;
/// The planes have left the cache, so their loads start this many packets early.
const PACKETS_AHEAD: usize = 5;

/// One layer of a band, and the planes' values for it.
struct Band<'a> {
    values: &'a [Aligned],
    sky: u32,
    width: usize,
    rows: Range<usize>,
    pixels: &'a mut [u32],
}

/// Fills rows of one layer, which start `width` values apart. What no plane covers is sky.
#[inline(always)]
pub fn resample<S: Simd>(
    simd: S,
    fan: &Fan,
    layer: Layer,
    width: usize,
    rows: Range<usize>,
    pixels: &mut [u32],
) {
    pixels.fill(layer.sky());
    let mut band =
        Band { values: &fan.layers[layer as usize], sky: layer.sky(), width, rows, pixels };
    for (sector, skylines) in fan.sectors() {
        if sector.axis == 0 {
            band.copy_columns(sector, skylines);
        } else {
            band.copy_rows(simd, sector, skylines);
        }
    }
}

impl Band<'_> {
    /// Goes packet by packet, since the planes are too many for the cache and lie in that order.
    #[inline(always)]
    fn copy_rows<S: Simd>(&mut self, simd: S, sector: &Sector, skylines: &[usize]) {
        let Range { start: first, end } = sector.range_downwards(self.rows.clone());
        // The band's lines, counted downwards, with their pixels counted through the whole band.
        let mut lines: [Line; BAND_ROWS] = Default::default();
        for (line, number) in lines.iter_mut().zip(first..end) {
            let row = sector.downwards(number);
            *line = sector.lines[row].moved((row - self.rows.start) * self.width);
        }
        let values = self.values;
        let pixels = &mut *self.pixels;
        let lanes = lane_numbers(simd).bitcast::<u32x8<S>>();
        let sky = u32x8::splat(simd, self.sky);
        for (packet, (shown, &skyline)) in sector.packets.iter().zip(skylines).enumerate() {
            let numbers = first.max(skyline)..end.min(shown.end);
            if numbers.is_empty() {
                continue;
            }
            let values = &values[sector.value_index(packet, numbers.start)..][..numbers.len()];
            let first_plane = packet * LANES;
            let ahead = PACKETS_AHEAD * shown.len();
            for (number, (words, line)) in
                values.iter().zip(&lines[numbers.start - first..]).enumerate()
            {
                prefetch(simd, values, number + ahead);
                let pixel = line.pixel_from(first_plane);
                let within = line.plane_at(pixel).wrapping_sub((first_plane as u32) << PLANE_BITS);
                let planes = (lanes * line.rate + within) >> PLANE_BITS;
                // Pixels of later packets are still sky.
                let ours = planes.bitcast::<i32x8<S>>().simd_lt(LANES as i32);
                let copied = ours.select(permute(&words.0, planes), sky);
                store(copied, pixels.get_mut(pixel..line.pixels.end).unwrap_or_default());
            }
        }
    }

    #[inline(never)]
    fn copy_columns(&mut self, sector: &Sector, skylines: &[usize]) {
        for number in sector.used_lines.clone() {
            let column = sector.downwards(number);
            let line = &sector.lines[column];
            for row in self.rows.start.max(line.pixels.start)..self.rows.end.min(line.pixels.end) {
                let plane = (line.plane_at(row) >> PLANE_BITS) as usize;
                if number >= skylines[plane / LANES] {
                    self.pixels[(row - self.rows.start) * self.width + column] =
                        self.values[sector.value_index(plane / LANES, number)].0[plane % LANES];
                }
            }
        }
    }
}
