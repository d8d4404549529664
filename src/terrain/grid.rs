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
    pub shape: Shape,
}

/// A grid's measures, as vector lanes take them.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub width: i32,
    pub height: i32,
    pub stride: i32,
    /// The index of texel (0, 0).
    pub first_texel: i32,
    /// The sides' logarithms, if both are powers of two, so that a shift can find a texel.
    pub side_bits: Option<[u32; 2]>,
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
        let side_bits = [width.ilog2(), height.ilog2()];
        let shape = Shape {
            width: width as i32,
            height: height as i32,
            stride: width as i32 + 2,
            first_texel: width as i32 + 3,
            side_bits: ((width * height).is_power_of_two() && width.min(height) > 1).then_some(side_bits),
        };
        Self { width, height, bordered, shape }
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
