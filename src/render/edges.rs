//! Anti-aliases ridges and the skyline.
//!
//! The surface says how far into a pixel the nearer ground ends. The rest of that pixel takes the
//! colour of the next one along its plane. Where that is in another band, the pixel waits until all
//! the bands are done.

use std::ops::Range;

use glam::{DVec2, DVec3};

use super::{surface, view::Lens};
use crate::{color, simd::*};

/// One thread's edges.
#[derive(Default)]
pub struct Edges(Vec<EdgePixel>);

struct EdgePixel {
    column: u16,
    row: u16,
    /// See [`surface::edge_sixteenths`].
    sixteenths: i32,
    /// As the surface had it, before any object.
    depth: u32,
    blended: Option<u32>,
}

impl Edges {
    /// Lists those in rows of the surface that start `stride` apart. Returns where they start.
    #[inline(always)]
    pub fn find<S: Simd>(
        &mut self,
        simd: S,
        depths: &[u32],
        stride: usize,
        first_row: usize,
    ) -> usize {
        let first = self.0.len();
        for (row, depths) in (first_row as u16..).zip(depths.chunks(stride)) {
            for (column, depths) in
                (0..).step_by(S::u32s::LEN).zip(depths.chunks_exact(S::u32s::LEN))
            {
                let mut lanes = (S::u32s::from_slice(simd, depths) & surface::EDGE_MASK)
                    .simd_ne(0)
                    .to_bitmask();
                while lanes != 0 {
                    let lane = lanes.trailing_zeros() as u16;
                    let sixteenths = surface::edge_sixteenths(depths[usize::from(lane)]);
                    self.0.push(EdgePixel {
                        column: column + lane,
                        row,
                        sixteenths,
                        depth: depths[usize::from(lane)],
                        blended: None,
                    });
                    lanes &= lanes - 1;
                }
            }
        }
        first
    }

    /// Leaves alone those from `first` on that something stands before.
    pub fn spare(&mut self, first: usize, is_hidden: impl Fn(usize, usize, u32) -> bool) {
        for edge in &mut self.0[first..] {
            edge.sixteenths *=
                i32::from(!is_hidden(edge.column.into(), edge.row.into(), edge.depth));
        }
    }

    /// Blends those from `first` on whose neighbours are among some rows' pixels too.
    pub fn blend(&mut self, first: usize, lens: &Lens, rows: &Range<usize>, pixels: &[u32]) {
        let nadir = lens.project(DVec3::NEG_Z);
        let [width, height] = lens.size;
        for edge in &mut self.0[first..] {
            let at = [usize::from(edge.column), usize::from(edge.row)];
            let down = nadir.truncate()
                - (DVec2::new(edge.column.into(), edge.row.into()) + 0.5) * nadir.z;
            let axis = usize::from(down.y.abs() >= down.x.abs());
            let step = if (down[axis] > 0.0) == (edge.sixteenths < 0) { 1 } else { -1 };
            let mut other = at;
            other[axis] = at[axis].saturating_add_signed(step).min([width, height][axis] - 1);
            let pixel = |[column, row]: [usize; 2]| pixels[(row - rows.start) * width + column];
            let share = (edge.sixteenths.unsigned_abs() << 11) as u16;
            edge.blended =
                rows.contains(&other[1]).then(|| color::blend(pixel(at), pixel(other), share));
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
