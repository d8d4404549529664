//! Copies the planes' pixels into a band of the frame.

use std::ops::Range;

use super::{
    Fan,
    line::{Line, PLANE_BITS},
    sectors::Sector,
    spans::{SKY, SKY_DEPTH},
};
use crate::simd::*;

/// A multiple of the sky's lattice, and few enough to stay in the cache from pass to pass.
pub const BAND_ROWS: usize = 32;
/// The planes have left the cache, so their loads start this many packets early.
const PACKETS_AHEAD: usize = 2;

/// One layer of a band, and the planes' values for it.
struct Layer<'a> {
    values: &'a [Aligned],
    sky: u32,
    width: usize,
    rows: Range<usize>,
    pixels: &'a mut [u32],
}

/// Fills the rows' colours and, unless `depths` is empty, their depths.
#[inline(always)]
pub fn resample<S: Simd>(
    simd: S,
    fan: &Fan,
    width: usize,
    first_row: usize,
    colors: &mut [u32],
    depths: &mut [u32],
) {
    let rows = first_row..first_row + colors.len() / width;
    for (values, pixels, sky) in [(&fan.colors, colors, SKY), (&fan.depths, depths, SKY_DEPTH)] {
        if pixels.is_empty() {
            continue;
        }
        pixels.fill(sky);
        let mut layer = Layer { values, sky, width, rows: rows.clone(), pixels };
        for (sector, skylines) in fan.sectors() {
            if sector.axis == 0 {
                layer.copy_columns(sector, skylines);
            } else {
                layer.copy_rows(simd, sector, skylines);
            }
        }
    }
}

impl Layer<'_> {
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
        let (values, pixels) = (self.values, &mut *self.pixels);
        let (lanes, sky) = (lane_numbers(simd).bitcast::<u32x8<S>>(), u32x8::splat(simd, self.sky));
        let ahead = PACKETS_AHEAD * sector.used_lines.len();
        for (packet, (shown, &skyline)) in sector.packets.iter().zip(skylines).enumerate() {
            let numbers = first.max(skyline)..end.min(shown.end);
            if numbers.is_empty() {
                continue;
            }
            let values = &values[sector.value_index(packet, numbers.start)..][..numbers.len()];
            let first_plane = packet * LANES;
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
