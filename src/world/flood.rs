//! Puts water into a colour map.

use super::read::UNCOVERED;
use crate::{
    color::{self, Texel},
    raster::Raster,
    terrain::Altitudes,
};

const DEEP_WATER: u32 = color::pack([22, 66, 98]);
/// The depth, as a share of the map's side, at which the bed shows half as much as at the shore.
const MURKY_SIDE_SHARE: f64 = 0.002;

/// Shades drowned texels by their depth. `levels` are not yet flooded.
pub fn tint(
    colors: &mut Raster<Texel>,
    levels: &Raster<u16>,
    water_level: u16,
    altitudes: Altitudes,
    extent: [f64; 2],
) {
    let murky_levels = MURKY_SIDE_SHARE * extent[0].max(extent[1]) / altitudes.units_per_level;
    for_each_texel(colors, levels.size(), |texel, x, y| {
        let level = levels.row(y)[x];
        if let Some(depth) = water_level.checked_sub(level).filter(|_| *texel != UNCOVERED) {
            let bed = 0.6 * murky_levels / (murky_levels + f64::from(depth));
            *texel = color::blend(DEEP_WATER, *texel, (bed * 32_768.0) as u16);
        }
    });
}

/// Sets each texel's top byte to whether it is water, by the cell under it on a map of some size.
pub fn mark(colors: &mut Raster<Texel>, size: [usize; 2], is_wet: impl Fn(usize, usize) -> bool) {
    for_each_texel(colors, size, |texel, x, y| {
        *texel = *texel & color::RGB_MASK | if is_wet(x, y) { !color::RGB_MASK } else { 0 };
    });
}

/// Visits each colour with the column and row under its centre, on a height map of some size.
fn for_each_texel(
    colors: &mut Raster<Texel>,
    [width, height]: [usize; 2],
    visit: impl Fn(&mut Texel, usize, usize),
) {
    let under =
        |index: usize, side: usize, other_side: usize| (2 * index + 1) * other_side / (2 * side);
    let columns: Vec<_> = (0..colors.width).map(|x| under(x, colors.width, width)).collect();
    for (y, texels) in colors.values.chunks_mut(colors.width).enumerate() {
        let row = under(y, colors.height, height);
        texels.iter_mut().zip(&columns).for_each(|(texel, &column)| visit(texel, column, row));
    }
}
