//! Anti-aliases ridges and the skyline.
//!
//! The depth buffer says how far into a pixel the nearer ground ends. The rest of that pixel takes the
//! colour of the next one along its plane. In a tilted view a plane also passes beside the pixel's
//! centre, so the pixel takes a fraction of its neighbour on the other side. Where any of those is in
//! another band, it waits until all the bands are done.

use std::ops::Range;

use super::depth_buffer::{EDGE_MASK, Fan, edge_sixteenths};
use crate::simd::*;

/// Two depths lie on either side of a ridge if they differ by more than one part in 2 to this power.
const BREAK_BITS: u32 = 4;

/// One thread's edges.
#[derive(Default)]
pub struct Edges(Vec<EdgePixel>);

struct EdgePixel {
    column: u16,
    row: u16,
    /// From a pixel to the next one down its plane.
    down: [i8; 2],
    /// See [`edge_sixteenths`]: its own, and its neighbour's.
    sixteenths: [i8; 2],
    /// The sixteenths that it takes of that neighbour, which is to its right if they are positive.
    aside: i8,
    /// As the depth buffer had it, before any object.
    depth: u32,
    blended: Option<u32>,
}

impl Edges {
    /// Lists those in rows of the depth buffer that start `stride` apart. Returns where they start.
    #[inline(always)]
    pub fn find<S: Simd>(
        &mut self,
        simd: S,
        fan: &Fan,
        depths: &[u32],
        stride: usize,
        rows: &Range<usize>,
    ) -> usize {
        let (first, len) = (self.0.len(), S::u32s::LEN);
        for (row, depths) in rows.clone().zip(depths.chunks(stride)) {
            let is_askew = fan.is_askew(row);
            let mut carried = 0;
            for (column, own) in (0..).step_by(len).zip(depths.chunks_exact(len)) {
                let own = S::u32s::from_slice(simd, own);
                let mut lanes = if is_askew {
                    let pairs = differ::<S>(own, load(simd, &depths[column + 1..])).to_bitmask();
                    let lanes = pairs | pairs << 1 | carried;
                    carried = lanes >> len;
                    lanes & ((1 << len) - 1)
                } else {
                    (own & EDGE_MASK).simd_ne(0).to_bitmask()
                };
                while lanes != 0 {
                    self.add(fan, depths, [column + lanes.trailing_zeros() as usize, row]);
                    lanes &= lanes - 1;
                }
            }
        }
        first
    }

    #[inline(never)]
    fn add(&mut self, fan: &Fan, depths: &[u32], [column, row]: [usize; 2]) {
        let Some((down, aside)) = fan.plane_through([column, row]) else { return };
        let depth = depths[column];
        let beside = depths[column.wrapping_add_signed(aside.signum().into())];
        if (depth | beside) & EDGE_MASK != 0
            || depth.abs_diff(beside) > depth.min(beside) >> BREAK_BITS
        {
            let sixteenths = [edge_sixteenths(depth) as i8, edge_sixteenths(beside) as i8];
            let (column, row) = (column as u16, row as u16);
            self.0.push(EdgePixel { column, row, down, sixteenths, aside, depth, blended: None });
        }
    }

    /// Leaves alone those from `first` on that something stands before.
    pub fn spare(&mut self, first: usize, is_hidden: impl Fn(usize, usize, u32) -> bool) {
        let is_hidden =
            |edge: &mut EdgePixel| is_hidden(edge.column.into(), edge.row.into(), edge.depth);
        self.0.extract_if(first.., is_hidden).for_each(drop);
    }

    /// Blends those from `first` on whose neighbours are among some rows' pixels too.
    pub fn blend(&mut self, first: usize, size: [usize; 2], rows: &Range<usize>, pixels: &[u32]) {
        let [width, height] = size;
        let pixel = |column: usize, row: usize| pixels[(row - rows.start) * width + column];
        for edge in &mut self.0[first..] {
            let (column, row) = (usize::from(edge.column), usize::from(edge.row));
            let along_plane = |column: usize, sixteenths: i8| {
                let [right, down] = edge.down.map(|step| isize::from(-step * sixteenths.signum()));
                let other_row = row.saturating_add_signed(down).min(height - 1);
                let other_column = column.saturating_add_signed(right).min(width - 1);
                (rows.contains(&other_row))
                    .then(|| mix(pixel(column, row), pixel(other_column, other_row), sixteenths))
            };
            let own = along_plane(column, edge.sixteenths[0]);
            edge.blended = own.and_then(|own| match edge.aside.signum() {
                0 => Some(own),
                side => along_plane(column.wrapping_add_signed(side.into()), edge.sixteenths[1])
                    .map(|beside| mix(own, beside, edge.aside)),
            });
        }
    }

    /// Writes and forgets those from `first` on that have been blended.
    pub fn write(&mut self, first: usize, width: usize, first_row: usize, pixels: &mut [u32]) {
        let write = |edge: &mut EdgePixel| {
            let index = (usize::from(edge.row) - first_row) * width + usize::from(edge.column);
            edge.blended.map(|color| pixels[index] = color).is_some()
        };
        self.0.extract_if(first.., write).for_each(drop);
    }
}

/// Where either pixel of a pair holds an edge, or one lies between them.
#[inline(always)]
fn differ<S: Simd>(left: S::u32s, right: S::u32s) -> S::mask32s {
    let nearer = left.min(right);
    let is_break =
        (left.max(right) - nearer).cast_signed().simd_gt((nearer >> BREAK_BITS).cast_signed());
    is_break | ((left | right) & EDGE_MASK).simd_ne(0)
}

/// Blends two bytes of a pixel with each product. The fraction's sign does not count.
#[inline(always)]
fn mix(from: u32, to: u32, sixteenths: i8) -> u32 {
    const BYTES: u32 = 0x00ff_00ff;
    const HALVES: u32 = 0x0008_0008;
    let fraction = u32::from(sixteenths.unsigned_abs());
    let pair = |from: u32, to: u32| {
        ((from & BYTES) * (16 - fraction) + (to & BYTES) * fraction + HALVES) >> 4 & BYTES
    };
    pair(from, to) | pair(from >> 8, to >> 8) << 8
}
