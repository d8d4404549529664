//! A map laid out for sampling.

use std::ops::{Add, Mul, Range, Shr};

use glam::IVec2;
use rayon::prelude::*;

use crate::{
    raster::{Edge, Raster},
    rect::Rect,
};

/// A ribbon is 2³ columns wide.
pub const RIBBON_BITS: u32 = 3;
/// From a value to the one south of it: a ribbon's columns and the next ribbon's first.
pub const SOUTH: usize = (1 << RIBBON_BITS) + 1;

/// Ribbons that are filled in one pass over the raster's rows.
const RIBBONS_TOGETHER: usize = 16;

/// A raster inside a border that continues it, cut into ribbons that run from north to south.
///
/// A cache line then holds a patch of ground and not a sliver, whichever way the camera faces. A
/// bilinear sample's four texels are always at `index`, `index + 1`, and [`SOUTH`] past those, even
/// across the map's edge. Columns and rows count the border, so texel (0, 0) is at (1, 1).
#[derive(Clone, Copy, Debug)]
pub struct Grid<'a, T> {
    /// Other grids may share them.
    pub values: &'a [T],
    pub layout: Layout,
}

/// What it takes to find a texel in a grid.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub width: i32,
    pub height: i32,
    /// The sides' logarithms. If both are powers of two, a shift can find a texel.
    pub side_bits: [u32; 2],
    /// The index of the border's north-west corner.
    pub origin: i32,
    /// What entering the next ribbon adds to an index, beyond a column's own 1.
    ribbon_jump: i32,
}

/// A number for one lane or for eight.
pub trait Index:
    Copy
    + Add<Output = Self>
    + Add<i32, Output = Self>
    + Mul<i32, Output = Self>
    + Shr<u32, Output = Self>
{
}

impl<N: Copy + Add<Output = N> + Add<i32, Output = N> + Mul<i32, Output = N> + Shr<u32, Output = N>>
    Index for N
{
}

impl Layout {
    /// A grid that starts at the first whole number of its ribbons from `least_origin` on.
    pub fn new([width, height]: [usize; 2], least_origin: usize) -> Self {
        let ribbon_len = SOUTH * (height + 2);
        Self {
            width: width as i32,
            height: height as i32,
            side_bits: [width.ilog2(), height.ilog2()],
            origin: least_origin.next_multiple_of(ribbon_len) as i32,
            ribbon_jump: ribbon_len as i32 - (1 << RIBBON_BITS),
        }
    }

    pub fn size(self) -> [usize; 2] {
        [self.width as usize, self.height as usize]
    }

    pub fn ribbon_len(self) -> usize {
        SOUTH * (self.height as usize + 2)
    }

    pub fn ribbon_count(self) -> usize {
        (self.width as usize + 2).div_ceil(1 << RIBBON_BITS)
    }

    /// How many of its ribbons would fit before its origin.
    pub fn ribbons_before(self) -> usize {
        self.origin as usize / self.ribbon_len()
    }

    /// How many values the grid takes.
    pub fn len(self) -> usize {
        self.ribbon_count() * self.ribbon_len()
    }

    /// The index of a column and row.
    #[inline(always)]
    pub fn index<N: Index>(self, column: N, row: N) -> N {
        (column >> RIBBON_BITS) * self.ribbon_jump + row * SOUTH as i32 + (column + self.origin)
    }

    /// An index of a texel, whose coordinates do not count the border.
    #[inline(always)]
    pub fn texel_index<N: Index>(self, x: N, y: N) -> N {
        Self { origin: self.origin + SOUTH as i32 + 1, ..self }.index(x, y)
    }

    /// Lays a raster of this size out in `values`, which start at the grid's origin.
    pub fn fill<T: Copy + Send + Sync>(self, values: &mut [T], raster: &Raster<T>, edge: Edge) {
        let groups = values[..self.len()].par_chunks_mut(RIBBONS_TOGETHER * self.ribbon_len());
        groups.enumerate().for_each(|(group, ribbons)| {
            let west = ((group * RIBBONS_TOGETHER) << RIBBON_BITS) as isize - 1;
            for y in 0..raster.height + 2 {
                let row = raster.row(edge.resolve(y as isize - 1, raster.height));
                let firsts = (west..).step_by(1 << RIBBON_BITS);
                for (first, ribbon) in firsts.zip(ribbons.chunks_mut(self.ribbon_len())) {
                    let values = &mut ribbon[y * SOUTH..][..SOUTH];
                    match row.get(first as usize..).and_then(<[T]>::first_chunk::<SOUTH>) {
                        Some(inside) => values.copy_from_slice(inside),
                        None => (first..)
                            .zip(values)
                            .for_each(|(x, to)| *to = row[edge.resolve(x, raster.width)]),
                    }
                }
            }
        });
    }

    /// Replaces a rectangle inside the grid, and every copy of it in the ribbons and the border.
    pub fn paste<T: Copy>(self, values: &mut [T], rect: Rect, patch: &Raster<T>, edge: Edge) {
        // Each stored column or row that shows the patch, and which of the patch's it shows.
        let showing = |span: Range<usize>, side: usize, stored: usize| -> Vec<_> {
            let candidates = [0..1, span.start + 1..span.end + 1, side + 1..stored];
            let shown = |at: usize| (at as i32, edge.resolve(at as isize - 1, side));
            let inside = candidates.into_iter().flatten().map(shown);
            inside.filter(|it| span.contains(&it.1)).map(|it| (it.0, it.1 - span.start)).collect()
        };
        let [width, height] = self.size();
        let last_column = self.ribbon_count() << RIBBON_BITS;
        let rows = showing(rect.rows(), height, height + 2);
        for (column, x) in showing(rect.columns(), width, last_column + 1) {
            for &(row, y) in &rows {
                if column < last_column as i32 {
                    values[self.index(column, row) as usize] = patch.row(y)[x];
                }
                if column > 0 && column.trailing_zeros() >= RIBBON_BITS {
                    values[self.index(column - 1, row) as usize + 1] = patch.row(y)[x];
                }
            }
        }
    }
}

impl<T: Copy> Grid<'_, T> {
    #[inline]
    pub fn at(&self, column: usize, row: usize) -> T {
        self.values[self.layout.index(column as i32, row as i32) as usize]
    }

    /// The two by two values whose north-west one is in a column and row.
    #[inline]
    pub fn quad(&self, column: usize, row: usize) -> [[T; 2]; 2] {
        let values =
            &self.values[self.layout.index(column as i32, row as i32) as usize..][..SOUTH + 2];
        [[values[0], values[1]], [values[SOUTH], values[SOUTH + 1]]]
    }

    /// A texel of the map or of its border, whose coordinates do not count the border.
    #[inline]
    pub fn texel(&self, texel: IVec2) -> T {
        self.values[self.layout.index(texel.x + 1, texel.y + 1) as usize]
    }

    pub fn to_raster(self) -> Raster<T>
    where
        T: Default + Send + Sync,
    {
        Raster::of_rect(Rect::whole(self.layout.size()), |texel| self.texel(texel))
    }
}
