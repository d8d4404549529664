//! Rasters as smooth functions of place, a fraction of the map's width and height.

use std::ops::{Add, Mul, Range};

use glam::{IVec2, Vec2};

use crate::raster::{Edge, Raster};

/// A value that can be averaged.
pub trait Blend:
    Copy + Default + Send + Sync + Add<Output = Self> + Mul<f32, Output = Self>
{
}
impl<T: Copy + Default + Send + Sync + Add<Output = T> + Mul<f32, Output = T>> Blend for T {}

/// The place of a texel's centre.
#[inline]
pub fn place_of(x: usize, y: usize, [width, height]: [usize; 2]) -> Vec2 {
    Vec2::new((x as f32 + 0.5) / width as f32, (y as f32 + 0.5) / height as f32)
}

/// The mean of `value` over the texels of a map of `size` that lie in one cell of a smaller map.
pub fn block_mean<T: Blend>(
    size: [usize; 2],
    small: [usize; 2],
    cell: IVec2,
    value: impl Fn(usize, usize) -> T,
) -> T {
    // Blocks straddle texels unless the sizes divide, so texels count by their overlap.
    let overlaps = |axis: usize| {
        let (len, blocks) = (size[axis], small[axis]);
        let start = cell[axis] as usize * len;
        let end = start + len;
        (start / blocks..end.div_ceil(blocks)).map(move |texel| {
            let overlap = end.min((texel + 1) * blocks) - start.max(texel * blocks);
            (texel, overlap as f32 / len as f32)
        })
    };
    let columns = overlaps(0);
    overlaps(1).fold(T::default(), |sum, (y, tall)| {
        columns.clone().fold(sum, |sum, (x, wide)| sum + value(x, y) * (wide * tall))
    })
}

/// A binomial blur, three texels wide.
pub fn blur<T: Blend>(field: &Raster<T>, edge: Edge) -> Raster<T> {
    Raster::tabulate(field.size(), |x, y| blurred(field, x as isize, y as isize, edge))
}

/// One texel of a [`blur`].
#[inline]
pub fn blurred<T: Blend>(field: &Raster<T>, x: isize, y: isize, edge: Edge) -> T {
    let row =
        |y| (field.at(x - 1, y, edge) + field.at(x + 1, y, edge)) * 0.5 + field.at(x, y, edge);
    ((row(y - 1) + row(y + 1)) * 0.5 + row(y)) * 0.25
}

/// The texel whose centre is at or before a fraction from 0 to 1, and how far before.
#[inline]
fn locate(fraction: f32, len: usize) -> (isize, f32) {
    let position = fraction * len as f32 + 0.5;
    (position as i32 as isize - 1, position - position as i32 as f32)
}

/// The blend of the four texels around a place inside the map. It sums weighted texels, which rounds
/// otherwise than `interpolate::mix`, and a seed's heights depend on that.
#[inline]
pub fn bilinear<T: Blend>(field: &Raster<T>, place: Vec2, edge: Edge) -> T {
    bilinear_of(field.size(), place, |x, y| field.at(x, y, edge))
}

/// [`bilinear`], for a map of `size` whose texels are read by `at`, up to one past its edges.
#[inline]
pub fn bilinear_of<T: Blend>(size: [usize; 2], place: Vec2, at: impl Fn(isize, isize) -> T) -> T {
    let (x, east) = locate(place.x, size[0]);
    let (y, south) = locate(place.y, size[1]);
    let row = |y| at(x, y) * (1.0 - east) + at(x + 1, y) * east;
    row(y) * (1.0 - south) + row(y + 1) * south
}

/// [`bilinear`] for some texels in row `y` of a map of `size` texels, at half the cost.
pub fn bilinear_row<T: Blend>(
    field: &Raster<T>,
    (columns, y): (Range<usize>, usize),
    size: [usize; 2],
    edge: Edge,
) -> impl Iterator<Item = T> {
    let (row, south) = locate(place_of(0, y, size).y, field.height);
    let column_of = move |x| locate(place_of(x, y, size).x, field.width);
    let [first, last] = [columns.start, columns.end - 1].map(|x| column_of(x).0);
    let blend = |x| field.at(x, row, edge) * (1.0 - south) + field.at(x, row + 1, edge) * south;
    let line: Vec<T> = (first..=last + 1).map(blend).collect();
    columns.map(move |x| {
        let (column, east) = column_of(x);
        let west = (column - first) as usize;
        line[west] * (1.0 - east) + line[west + 1] * east
    })
}

/// The Catmull-Rom blend of the sixteen texels around a place inside the map.
pub fn bicubic(field: &Raster<f32>, place: Vec2, edge: Edge) -> f32 {
    bicubic_of(field.size(), place, |x, y| field.at(x, y, edge))
}

/// [`bicubic`], for a map of `size` whose texels are read by `at`, up to two past its edges.
#[inline]
pub fn bicubic_of(size: [usize; 2], place: Vec2, at: impl Fn(isize, isize) -> f32) -> f32 {
    let spline = |[a, b, c, d]: [f32; 4], t: f32| {
        let cubic = 3.0 * (b - c) + d - a;
        b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * cubic))
    };
    let (x, east) = locate(place.x, size[0]);
    let (y, south) = locate(place.y, size[1]);
    let row = |y| spline([at(x - 1, y), at(x, y), at(x + 1, y), at(x + 2, y)], east);
    spline([row(y - 1), row(y), row(y + 1), row(y + 2)], south)
}
