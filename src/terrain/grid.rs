//! A map laid out for sampling.

use crate::raster::{Edge, Raster};

/// A raster inside a border that continues it, so that a bilinear sample's four texels are
/// neighbours in memory even across the edge.
#[derive(Debug)]
pub struct Grid<T> {
    pub width: usize,
    pub height: usize,
    /// `height + 2` rows of [`stride`](Self::stride) values. Texel (0, 0) is at row 1, column 1.
    pub bordered: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub fn new(raster: &Raster<T>, edge: Edge) -> Self {
        let Raster { width, height, .. } = *raster;
        let mut bordered = Vec::with_capacity((width + 2) * (height + 2));
        for y in -1..=height as isize {
            bordered.push(raster.at(-1, y, edge));
            bordered.extend(raster.row(edge.resolve(y, height)));
            bordered.push(raster.at(width as isize, y, edge));
        }
        Self { width, height, bordered }
    }

    #[inline(always)]
    pub fn stride(&self) -> usize {
        self.width + 2
    }

    /// The value in a column and row that count the border.
    #[inline]
    pub fn bordered_at(&self, column: usize, row: usize) -> T {
        self.bordered[row * self.stride() + column]
    }

    /// The two by two values whose north-west one is in a column and row that count the border.
    #[inline]
    pub fn quad(&self, column: usize, row: usize) -> [[T; 2]; 2] {
        let pair = |row| [self.bordered_at(column, row), self.bordered_at(column + 1, row)];
        [pair(row), pair(row + 1)]
    }

    pub fn to_raster(&self) -> Raster<T> {
        Raster::from_fn(self.width, self.height, |x, y| self.bordered_at(x + 1, y + 1))
    }
}
