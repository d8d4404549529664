//! The classic picture: each column of an upright frame is marched, then filled with flat spans.
//!
//! No span has a loop of its own. A sample stores one marker at its span's foot, and one vector
//! pass carries markers up the rows. A hidden sample stores at the same foot as the next visible
//! one, which overwrites it, so lanes need no branch.

use glam::DVec2;
use ndarray::{ArrayViewMut2, Axis};

use super::{
    march::{March, Packet, Slice, Slices},
    view::View,
};
use crate::{color, simd::*};

/// Whole cache lines of the frame, with markers that stay in the cache.
const STRIP_COLUMNS: usize = STRIP_PACKETS * LANES;
const STRIP_PACKETS: usize = 4;

/// Neighbouring columns of the frame.
pub struct Strip<'a> {
    first_column: usize,
    pixels: ArrayViewMut2<'a, u32>,
    depths: Option<ArrayViewMut2<'a, u32>>,
}

/// One thread's markers for a strip's colours and depths.
#[derive(Default)]
pub struct StripMarkers {
    colors: Markers,
    depths: Markers,
}

/// Splits a frame's layers into strips. `depths` may be empty.
pub fn strips<'a>(
    [width, height]: [usize; 2],
    pixels: &'a mut [u32],
    depths: &'a mut [u32],
) -> impl Iterator<Item = Strip<'a>> {
    let grid = |layer| ArrayViewMut2::from_shape((height, width), layer).ok();
    let [mut pixels, mut depths] = [pixels, depths].map(grid);
    (0..width).step_by(STRIP_COLUMNS).map_while(move |first_column| {
        let take = |rest: &mut Option<ArrayViewMut2<'a, u32>>| {
            let (strip, others) =
                rest.take()?.split_at(Axis(1), STRIP_COLUMNS.min(width - first_column));
            *rest = Some(others);
            Some(strip)
        };
        Some(Strip { first_column, pixels: take(&mut pixels)?, depths: take(&mut depths) })
    })
}

/// The eight columns from `first_column` on. Those past the frame's edge repeat the last.
#[inline(always)]
pub fn packet(view: &View, first_column: usize) -> Packet {
    let [width, height] = view.lens.size;
    let mut packet = Packet { floors: [height as i32; LANES], ..Packet::default() };
    for (lane, ray) in packet.rays.iter_mut().enumerate() {
        let x = (first_column + lane).min(width - 1) as i32;
        let ahead = view.lens.ray(DVec2::new(f64::from(x) + 0.5, view.lens.centre.y));
        *ray = ahead.truncate().map(|units| view.settings.coarsen(units));
    }
    packet
}

impl Strip<'_> {
    #[inline(always)]
    pub fn draw<S: Simd>(
        mut self,
        simd: S,
        view: &View,
        march: &March,
        slices: &mut Slices,
        markers: &mut StripMarkers,
    ) {
        let (height, width) = self.pixels.dim();
        for column in (0..width).step_by(LANES) {
            march.run(&packet(view, self.first_column + column), slices);
            let color = |slice: &Slice, lane: usize| slice.colors[lane] | color::OPAQUE;
            markers.colors.mark(
                height,
                column / LANES,
                slices.as_slice(),
                color,
                color::CLASSIC_SKY,
            );
            if self.depths.is_some() {
                let depth = |slice: &Slice, _| (view.stops[slice.stop_index].z as f32).to_bits();
                markers.depths.mark(
                    height,
                    column / LANES,
                    slices.as_slice(),
                    depth,
                    f32::INFINITY.to_bits(),
                );
            }
        }
        markers.colors.carry(simd, &mut self.pixels);
        if let Some(depths) = &mut self.depths {
            markers.depths.carry(simd, depths);
        }
    }
}

/// Zero wherever no span has its foot. Row `n` here is the frame's row `n − 1`, which gives a
/// full column somewhere harmless to store.
#[derive(Default)]
struct Markers {
    rows: Vec<Row>,
    /// The highest row of the strip that is not sky.
    skyline: usize,
}

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Row([[u32; LANES]; STRIP_PACKETS]);

impl Markers {
    #[inline(never)]
    fn mark(
        &mut self,
        height: usize,
        packet: usize,
        slices: &[Slice],
        value: impl Fn(&Slice, usize) -> u32,
        sky: u32,
    ) {
        self.rows.resize(height + 1, Row::default());
        let rows = self.rows.as_mut_slice();
        let packet = packet % STRIP_PACKETS;
        let mut feet = &[height as i32; LANES];
        for slice in slices {
            for (lane, &foot) in feet.iter().enumerate() {
                rows[foot as usize].0[packet][lane] = value(slice, lane);
            }
            feet = &slice.tops;
        }
        if packet == 0 {
            self.skyline = height;
        }
        for (lane, &foot) in feet.iter().enumerate() {
            rows[foot as usize].0[packet][lane] = sky;
            self.skyline = self.skyline.min(foot as usize);
        }
    }

    /// Fills the strip from the bottom up, and leaves the markers zero.
    #[inline(always)]
    fn carry<S: Simd>(&mut self, simd: S, strip: &mut ArrayViewMut2<u32>) {
        let mut carried = [u32x8::splat(simd, 0); STRIP_PACKETS];
        for row in (0..strip.nrows()).rev() {
            if row + 1 >= self.skyline {
                let Row(markers) = std::mem::take(&mut self.rows[row + 1]);
                for (carried, marked) in carried.iter_mut().zip(markers) {
                    let marked = u32x8::load_array(simd, marked);
                    *carried = marked.simd_eq(0).select(*carried, marked);
                }
            }
            let pixels = strip.row_mut(row).into_slice().expect("a strip's rows are contiguous");
            for (packet, &carried) in carried.iter().enumerate() {
                store(carried, pixels.get_mut(packet * LANES..).unwrap_or_default());
            }
        }
        self.rows[0] = Row::default();
    }
}
