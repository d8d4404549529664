//! Rasters as smooth functions of place, a share of the map's width and height.

use std::ops::{Add, Mul};

use glam::Vec2;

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

/// The means of `value` over blocks about `factor` texels wide.
pub fn shrink<T: Blend>(
    size: [usize; 2],
    factor: usize,
    value: impl Fn(usize, usize) -> T + Sync,
) -> Raster<T> {
    let small = size.map(|len| len.div_ceil(factor));
    // Blocks straddle texels unless the factor divides the size, so texels count by their overlap.
    let overlaps = |block: usize, axis: usize| {
        let len = size[axis];
        let blocks = small[axis];
        let start = block * len;
        let end = start + len;
        (start / blocks..end.div_ceil(blocks)).map(move |texel| {
            let overlap = end.min((texel + 1) * blocks) - start.max(texel * blocks);
            (texel, overlap as f32 / len as f32)
        })
    };
    Raster::tabulate(small, |column, row| {
        let columns = overlaps(column, 0);
        overlaps(row, 1).fold(T::default(), |sum, (y, tall)| {
            columns.clone().fold(sum, |sum, (x, wide)| sum + value(x, y) * (wide * tall))
        })
    })
}

/// A binomial blur, three texels wide.
pub fn blur<T: Blend>(field: &Raster<T>, edge: Edge) -> Raster<T> {
    Raster::tabulate([field.width, field.height], |x, y| {
        let x = x as isize;
        let y = y as isize;
        let row =
            |y| (field.at(x - 1, y, edge) + field.at(x + 1, y, edge)) * 0.5 + field.at(x, y, edge);
        ((row(y - 1) + row(y + 1)) * 0.5 + row(y)) * 0.25
    })
}

/// The texel whose centre is at or before a share from 0 to 1, and how far before.
#[inline]
fn locate(share: f32, len: usize) -> (isize, f32) {
    let position = share * len as f32 + 0.5;
    (position as i32 as isize - 1, position - position as i32 as f32)
}

/// The blend of the four texels around a place inside the map.
#[inline]
pub fn bilinear<T: Blend>(field: &Raster<T>, place: Vec2, edge: Edge) -> T {
    let (x, east) = locate(place.x, field.width);
    let (y, south) = locate(place.y, field.height);
    let columns = [edge.resolve(x, field.width), edge.resolve(x + 1, field.width)];
    let row = |y| {
        let row = field.row(edge.resolve(y, field.height));
        row[columns[0]] * (1.0 - east) + row[columns[1]] * east
    };
    row(y) * (1.0 - south) + row(y + 1) * south
}

/// [`bilinear`] for every texel in row `y` of a map of `size` texels, at half the cost.
pub fn bilinear_row<T: Blend>(
    field: &Raster<T>,
    y: usize,
    size: [usize; 2],
    edge: Edge,
) -> impl Iterator<Item = T> {
    let (row, south) = locate(place_of(0, y, size).y, field.height);
    let blend = |x| field.at(x, row, edge) * (1.0 - south) + field.at(x, row + 1, edge) * south;
    let line: Vec<T> = (-1..=field.width as isize).map(blend).collect();
    (0..size[0]).map(move |x| {
        let (column, east) = locate(place_of(x, y, size).x, field.width);
        let west = (column + 1) as usize;
        line[west] * (1.0 - east) + line[west + 1] * east
    })
}

/// The Catmull-Rom blend of the sixteen texels around a place inside the map.
pub fn bicubic(field: &Raster<f32>, place: Vec2, edge: Edge) -> f32 {
    let spline = |[a, b, c, d]: [f32; 4], t: f32| {
        let cubic = 3.0 * (b - c) + d - a;
        b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * cubic))
    };
    let (x, east) = locate(place.x, field.width);
    let (y, south) = locate(place.y, field.height);
    let row = |y| {
        let row = field.row(edge.resolve(y, field.height));
        let at = |x| row[edge.resolve(x, field.width)];
        spline([at(x - 1), at(x), at(x + 1), at(x + 2)], east)
    };
    spline([row(y - 1), row(y), row(y + 1), row(y + 2)], south)
}
