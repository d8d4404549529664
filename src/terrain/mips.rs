//! A map at its full size and at every halving.

use super::Grid;
use crate::{
    color,
    raster::{Edge, Raster},
};

/// The map and its halvings, each stretched over the same ground, down to a side of two.
pub fn mips<T: Copy + Default + Send + Sync>(
    mut raster: Raster<T>,
    edge: Edge,
    blend: impl Fn(T, T, u16) -> T + Sync,
) -> Vec<Grid<T>> {
    let mut grids = vec![Grid::new(&raster, edge)];
    while raster.width.min(raster.height) > 2 {
        let (columns, rows) = (centres(raster.width), centres(raster.height));
        raster = Raster::tabulate([columns.len(), rows.len()], |x, y| {
            let ((column, east), (row, south)) = (columns[x], rows[y]);
            let across = |row: &[T]| blend(row[column], row[column + 1], east);
            blend(across(raster.row(row)), across(raster.row(row + 1)), south)
        });
        grids.push(Grid::new(&raster, edge));
    }
    grids
}

/// For each texel of the halved side, the finer texel before its centre,
/// and the 32768ths from there to the centre: a half, unless the side is odd.
fn centres(side: usize) -> Vec<(usize, u16)> {
    let half = side.div_ceil(2);
    let centre = |index| (index as f64 + 0.5) * side as f64 / half as f64 - 0.5;
    (0..half).map(centre).map(|at| (at as usize, (at.fract() * 32768.0) as u16)).collect()
}

/// The counterpart of [`crate::color::blend`] for heights.
pub fn blend_levels(from: u16, to: u16, weight: u16) -> u16 {
    color::blend_values(from.into(), to.into(), weight) as u16
}
