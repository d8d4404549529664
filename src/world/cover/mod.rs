//! What lies and grows where: turns bare heights into colours, materials, shadows and trees.

mod country;
mod dapple;
mod grain;
mod materials;
mod paint;
mod palette;
mod rules;
mod scatter;
mod scenery;
mod shadow;
mod steps;
mod survey;
#[cfg(test)]
mod tests;

pub use country::Country;
pub use dapple::{dapple, light_on_objects, occlude};
pub use materials::{MaterialMaps, material_maps};
pub use paint::paint;
pub use scatter::scatter;
pub use shadow::sunlight;
pub use steps::smooth;

use crate::{
    Biome,
    raster::{Edge, Raster},
};

/// The shape of the ground.
#[derive(Clone, Copy)]
pub struct Relief<'a> {
    pub levels: &'a Raster<u16>,
    /// The height of one level, in texel widths.
    pub texels_per_level: f32,
    pub edge: Edge,
    /// Levels at or below this one are open water, unless `is_wet` says otherwise.
    pub water_level: Option<u16>,
    /// For each texel, if the water lies at several levels.
    pub is_wet: Option<&'a Raster<bool>>,
}

impl Relief<'_> {
    fn size(&self) -> [usize; 2] {
        self.levels.size()
    }

    fn has_water(&self) -> bool {
        self.water_level.is_some() || self.is_wet.is_some()
    }

    fn is_drowned(&self, level: u16) -> bool {
        self.water_level.is_some_and(|water_level| level <= water_level)
    }

    #[inline]
    fn is_water(&self, x: usize, y: usize) -> bool {
        self.is_wet
            .map_or_else(|| self.is_drowned(self.levels.row(y)[x]), |is_wet| is_wet.row(y)[x])
    }

    /// Whether a texel and its eight neighbours are water, in rows.
    #[inline]
    fn water_around(&self, x: usize, y: usize) -> [[bool; 3]; 3] {
        match self.is_wet {
            Some(is_wet) => around(is_wet, x, y, self.edge),
            None => self.around(x, y).map(|row| row.map(|level| self.is_drowned(level))),
        }
    }

    /// The lowest level and the highest.
    fn level_range(&self) -> (u16, u16) {
        let widen = |(low, high): (u16, u16), &level: &u16| (low.min(level), high.max(level));
        self.levels.values.iter().fold((u16::MAX, 0), widen)
    }

    /// The levels of a texel and its eight neighbours, in rows.
    #[inline(always)]
    fn around(&self, x: usize, y: usize) -> [[u16; 3]; 3] {
        around(self.levels, x, y, self.edge)
    }
}

#[inline(always)]
fn around<T: Copy>(map: &Raster<T>, x: usize, y: usize, edge: Edge) -> [[T; 3]; 3] {
    let Raster { width, height, .. } = *map;
    if x == 0 || y == 0 || x + 1 == width || y + 1 == height {
        let at = |east, south| map.at(x as isize + east, y as isize + south, edge);
        return [-1, 0, 1].map(|south| [-1, 0, 1].map(|east| at(east, south)));
    }
    let inside = &map.values[(y - 1) * width + x - 1..];
    let row = |first: usize| [inside[first], inside[first + 1], inside[first + 2]];
    [row(0), row(width), row(2 * width)]
}
