//! A map at its full size and at every halving.

use super::Grid;
use crate::{
    color,
    raster::{Edge, Raster},
};

/// The map and its halvings, each stretched over the same ground, down to a side of two.
pub fn mips<T: Copy>(
    raster: Raster<T>,
    edge: Edge,
    blend: impl Fn(T, T, u16) -> T,
) -> Vec<Grid<T>> {
    let mut grids = vec![Grid::new(&raster, edge)];
    drop(raster);
    while let Some(finer) = grids.last().filter(|grid| grid.width.min(grid.height) > 2) {
        let (columns, rows) = (centres(finer.width), centres(finer.height));
        let halved = Raster::from_fn(columns.len(), rows.len(), |x, y| {
            let ((column, east), (row, south)) = (columns[x], rows[y]);
            let [upper, lower] = finer.quad(column, row).map(|[a, b]| blend(a, b, east));
            blend(upper, lower, south)
        });
        grids.push(Grid::new(&halved, edge));
    }
    grids
}

/// For each texel of the halved side, the bordered index of the finer texel before its centre,
/// and the 32768ths from there to the centre: a half, unless the side is odd.
fn centres(side: usize) -> Vec<(usize, u16)> {
    let half = side.div_ceil(2);
    let centre = |index| (index as f64 + 0.5) * side as f64 / half as f64 + 0.5;
    (0..half).map(centre).map(|at| (at as usize, (at.fract() * 32768.0) as u16)).collect()
}

/// The counterpart of [`crate::color::blend`] for heights.
pub fn blend_levels(from: u16, to: u16, weight: u16) -> u16 {
    color::blend_values(from.into(), to.into(), weight) as u16
}
