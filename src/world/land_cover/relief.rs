//! The ground as it is painted and lit: smoothed, on square texels, with its water and its burns.

use glam::{DVec2, IVec2, ivec2};

use crate::{
    Edge, Terrain,
    field::{bicubic_of, bilinear_of, blur, place_of},
    raster::Raster,
    rect::Rect,
    terrain::Grid,
    world::{edit_layer::Land, plan::Water},
};

/// A larger map is lit at half its size, to save memory, and is never resampled.
const MOST_TEXELS: usize = 2048 * 2048;
/// Low sunlight would pick out the steps of 8-bit heights as contour lines.
const SMOOTHING_PASSES: i32 = 3;
/// Texels of the heights that a resampled texel reads, on each side.
const RESAMPLING_REACH: i32 = 3;
/// Over a half, since the ground starts to rise from the centre of the last wet texel.
const WET_FRACTION: f32 = 0.6;
/// Resampled water lies no farther above or below the nearest texel of the heights, in texel widths.
const MOST_WET_RISE: f32 = 0.15;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cell {
    pub level: u16,
    pub is_wet: bool,
    /// In 255ths.
    pub burn: u8,
}

#[derive(Clone, Debug)]
pub struct Relief {
    pub cells: Raster<Cell>,
    pub edge: Edge,
    pub texel_units: DVec2,
    /// The height of one level, in texel widths.
    pub texels_per_level: f32,
    /// Which halving of the heights it is made from.
    pub mip: usize,
    /// Half of the gap between the levels in use, if they are few enough to show as steps.
    pub half_step: Option<u16>,
}

impl Relief {
    /// See [`crate::world::plan::Plan::painted_side`].
    pub fn new(land: Land, painted_side: Option<f64>) -> Self {
        let Terrain { extent, edge, altitudes, heights, .. } = land.terrain;
        let is_large = land.size()[0] * land.size()[1] > MOST_TEXELS;
        let mip = usize::from(is_large && heights.layouts.len() > 1);
        let size = match painted_side.filter(|_| !is_large) {
            Some(side) => {
                let texels_per_unit = (side / extent[0].max(extent[1])).floor().max(1.0);
                extent.map(|units| ((units * texels_per_unit).round() as usize).max(2))
            }
            None => heights.layouts[mip].size(),
        };
        let texel_units = DVec2::from(*extent) / Rect::whole(size).end.as_dvec2();
        let mut relief = Self {
            cells: Raster { width: size[0], height: size[1], values: Vec::new() },
            edge: *edge,
            texel_units,
            texels_per_level: (altitudes.units_per_level / texel_units.element_product().sqrt())
                as f32,
            mip,
            half_step: step_levels(heights.grid(mip)).map(|step| step / 2),
        };
        relief.cells = relief.patch(land, Rect::whole(size));
        relief
    }

    /// Takes in a change to an area of the heights. Returns the area of its own that has changed.
    pub fn follow(&mut self, land: Land, area: Rect) -> Rect {
        let source_size = land.terrain.heights.layouts[self.mip].size();
        let area = area.rescaled(land.size(), source_size).grown(self.margin(land) + 1);
        let area = area.rescaled(source_size, self.size());
        for part in self.parts(area) {
            let patch = self.patch(land, part);
            self.cells.paste(part, patch);
        }
        area
    }

    pub fn size(&self) -> [usize; 2] {
        self.cells.size()
    }

    pub fn parts(&self, area: Rect) -> impl Iterator<Item = Rect> + use<> {
        area.parts(self.size(), self.edge)
    }

    /// The corners of a rectangle, in world units.
    pub fn corners(&self, rect: Rect) -> [DVec2; 2] {
        [rect.first, rect.end].map(|corner| corner.as_dvec2() * self.texel_units)
    }

    /// A texel and its eight neighbours, in rows.
    #[inline(always)]
    pub fn around(&self, x: usize, y: usize) -> [[Cell; 3]; 3] {
        self.cells.around(x, y, self.edge)
    }

    /// How many texels of the heights a texel reads, on each side.
    fn margin(&self, land: Land) -> i32 {
        let is_resampled = land.terrain.heights.layouts[self.mip].size() != self.size();
        SMOOTHING_PASSES * i32::from(self.half_step.is_some())
            + RESAMPLING_REACH * i32::from(is_resampled)
    }

    fn patch(&self, land: Land, rect: Rect) -> Raster<Cell> {
        let heights = land.terrain.heights.grid(self.mip);
        let source_size = heights.layout.size();
        let source = rect.rescaled(self.size(), source_size).grown(self.margin(land));
        let mut cells = Raster::of_rect(source, |texel| {
            let [x, y] = self.edge.resolve_texel(texel, source_size).map(|at| at as i32);
            let state = land.at(ivec2(x, y) << self.mip as i32);
            Cell {
                level: heights.texel(ivec2(x, y)),
                is_wet: state.is_wet,
                burn: state.rounded_burn(),
            }
        });
        if let Some(half_step) = self.half_step {
            cells = smooth(&cells, half_step, land.water);
        }
        let cell = |x: isize, y: isize| {
            cells.row((y - source.first.y as isize) as usize)
                [(x - source.first.x as isize) as usize]
        };
        let drowned = |cell: Cell| Cell {
            is_wet: land.water.table().map_or(cell.is_wet, |table| cell.level <= table),
            ..cell
        };
        if source_size == self.size() {
            return Raster::of_rect(rect, |at| drowned(cell(at.x as isize, at.y as isize)));
        }
        // Enlarged shores would show their steps.
        let wet = cells.map(|cell| f32::from(cell.is_wet));
        let wet = if self.size()[0] > source_size[0] { blur(&wet, Edge::Mirror) } else { wet };
        let corner = source.first;
        let wet =
            |x: isize, y: isize| wet.at(x - corner.x as isize, y - corner.y as isize, self.edge);
        Raster::of_rect(rect, |IVec2 { x, y }| {
            let place = place_of(x as usize, y as usize, self.size());
            let is_level = || {
                let nearest = (place * Rect::whole(source_size).end.as_vec2()).as_ivec2();
                let level = bilinear_of(source_size, place, |x, y| f32::from(cell(x, y).level));
                let rise = level - f32::from(cell(nearest.x as isize, nearest.y as isize).level);
                rise.abs() * self.texels_per_level < MOST_WET_RISE
            };
            drowned(Cell {
                level: (bicubic_of(source_size, place, |x, y| cell(x, y).level.into()) + 0.5)
                    as u16,
                is_wet: bilinear_of(source_size, place, wet) > WET_FRACTION && is_level(),
                burn: bilinear_of(source_size, place, |x, y| f32::from(cell(x, y).burn)) as u8,
            })
        })
    }
}

/// No level moves by more than half a step, so cliffs and shores stay where they are.
fn smooth(cells: &Raster<Cell>, half_step: u16, water: &Water) -> Raster<Cell> {
    let is_drowned = |level| water.table().is_some_and(|table| level <= table);
    let pass = |blurred: &Raster<Cell>| {
        Raster::tabulate(cells.size(), |x, y| {
            let around = blurred.around(x, y, Edge::Mirror);
            let sum: u32 = around.as_flattened().iter().map(|cell| u32::from(cell.level)).sum();
            let cell = cells.row(y)[x];
            let [least, most] =
                [cell.level.saturating_sub(half_step), cell.level.saturating_add(half_step)];
            let level = ((sum / 9) as u16).clamp(least, most);
            if is_drowned(cell.level) || is_drowned(level) { cell } else { Cell { level, ..cell } }
        })
    };
    (1..SMOOTHING_PASSES).fold(pass(cells), |blurred, _| pass(&blurred))
}

/// The least gap between two levels in use, if no more than 256 are.
fn step_levels(heights: Grid<u16>) -> Option<u16> {
    let mut seen = vec![false; 1 << 16];
    let first_sight = |&level: &u16| !std::mem::replace(&mut seen[usize::from(level)], true);
    let levels = Rect::whole(heights.layout.size()).texels().map(|texel| heights.texel(texel));
    let mut used: Vec<u16> = levels.filter(first_sight).take(257).collect();
    used.sort_unstable();
    used.windows(2).map(|pair| pair[1] - pair[0]).min().filter(|_| used.len() <= 256)
}
