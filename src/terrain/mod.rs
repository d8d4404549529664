//! The maps as the renderer reads them. `world` makes them from files and seeds.

mod form;
mod grid;
mod max_heights;
mod mipmap;
mod palette;
mod plants;
mod scenery;

use std::sync::{Arc, OnceLock};

pub(crate) use form::{form_texel, halved_if_large};
pub(crate) use grid::{Grid, Layout, RIBBON_BITS, SOUTH};
pub(crate) use max_heights::MaxHeights;
pub(crate) use mipmap::Mipmap;
pub use palette::PANEL_COLORS;
pub(crate) use palette::{HAZE_STEPS, Palette, SKY_BANDS};
pub(crate) use plants::{GROVE_UNITS, Plants};
pub(crate) use scenery::{Climate, Materials, SNOW_AND_FOREST_MARGIN, Scenery, Soil};

use crate::{Edge, Error, Sun, color, color::Texel, limits, noise::ramp, raster::Raster};

/// The height that the full range of unitless values stands for, as a share of the longer side.
pub(crate) const FULL_RANGE_SHARE: f64 = 255.0 / 1024.0;

/// About what a unit of a generated world stands for, going by its trees.
const GENERATED_UNIT_METRES: f64 = 7.0;

/// How the 16-bit levels of a height map become world heights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Altitudes {
    /// The height of level 0.
    pub base: f64,
    pub units_per_level: f64,
}

impl Altitudes {
    pub fn unitless(extent: [f64; 2]) -> Self {
        let full_range = FULL_RANGE_SHARE * extent[0].max(extent[1]);
        Self { base: 0.0, units_per_level: full_range / f64::from(u16::MAX) }
    }

    pub fn scaled(self, factor: f64) -> Self {
        Self { base: self.base * factor, units_per_level: self.units_per_level * factor }
    }

    pub fn height(self, level: f64) -> f64 {
        self.base + level * self.units_per_level
    }

    pub fn level(self, height: f64) -> f64 {
        (height - self.base) / self.units_per_level
    }
}

/// An endless landscape made of one height map and one colour map. Clones share the maps.
#[derive(Clone, Debug)]
pub struct Terrain {
    pub(crate) extent: [f64; 2],
    pub(crate) edge: Edge,
    pub(crate) altitudes: Altitudes,
    pub(crate) heights: Arc<Mipmap<u16>>,
    pub(crate) colors: Arc<Mipmap<Texel>>,
    /// Made from the colours when the retro look first needs it.
    pub(crate) palette: Arc<OnceLock<Palette>>,
    /// The shape of the ground, for lighting. See [`form_texel`].
    pub(crate) form: Arc<Mipmap<u32>>,
    /// `None` if the colours are the user's own.
    pub(crate) materials: Option<Materials>,
    /// For real ground.
    pub(crate) metres_per_unit: Option<f64>,
    pub(crate) max_heights: Arc<MaxHeights>,
    pub(crate) lowest_level: u16,
    pub(crate) water_level: Option<u16>,
    pub(crate) sun: Sun,
    pub(crate) plants: Plants,
}

impl Terrain {
    /// A terrain from rows of heights and of `0xRRGGBB` colours, the first row to the north.
    ///
    /// A texel is one world unit wide, and 65535 is 255/1024 of the longer side high.
    pub fn new(
        (width, height): (usize, usize),
        heights: &[u16],
        colors: &[u32],
        edge: Edge,
    ) -> Result<Self, Error> {
        limits::check("map-size", width, limits::MAP_SIDE)?;
        limits::check("map-size", height, limits::MAP_SIDE)?;
        if heights.len() != width * height || colors.len() != width * height {
            let problem = format!("give {width}x{height} heights and as many colours");
            return Err(Error::Setting { name: "map-size", problem });
        }
        let levels = Raster { width, height, values: heights.to_vec() };
        let values = colors.iter().map(|texel| texel & color::RGB_MASK).collect();
        let extent = [width as f64, height as f64];
        let colors = Raster { width, height, values };
        Ok(Self::bare(levels, extent, Altitudes::unitless(extent), edge)
            .with_colors(colors)
            .with_form())
    }

    /// Heights that are stretched over `extent`. It needs colours and a form before it is drawn.
    pub(crate) fn bare(
        levels: Raster<u16>,
        extent: [f64; 2],
        altitudes: Altitudes,
        edge: Edge,
    ) -> Self {
        Self {
            extent,
            edge,
            altitudes,
            max_heights: MaxHeights::new(&levels, extent, edge).into(),
            lowest_level: levels.values.iter().copied().min().unwrap_or(0),
            heights: Mipmap::new(levels, edge).into(),
            colors: Arc::default(),
            palette: Arc::default(),
            form: Arc::default(),
            materials: None,
            metres_per_unit: None,
            water_level: None,
            sun: Sun::default(),
            plants: Plants::default(),
        }
    }

    /// The colours are stretched over the ground, whatever their size.
    pub(crate) fn with_colors(self, colors: Raster<Texel>) -> Self {
        Self { colors: Mipmap::new(colors, self.edge).into(), palette: Arc::default(), ..self }
    }

    pub(crate) fn palette(&self) -> &Palette {
        self.palette.get_or_init(|| Palette::new(self.colors.grid(0)))
    }

    /// With the form that its heights alone give.
    pub(crate) fn with_form(self) -> Self {
        Self { form: Mipmap::new(form::of_heights(&self), self.edge).into(), ..self }
    }

    /// The size of the ground's textures, against their size in a generated world. Coarse cells get
    /// finer ones, as far as they would still show.
    pub(crate) fn grain_scale(&self) -> f64 {
        self.metres_per_unit.map_or(1.0, |metres| (GENERATED_UNIT_METRES / metres).clamp(0.22, 3.0))
    }

    pub(crate) fn climate(&self) -> &'static Climate {
        self.materials.as_ref().map_or(&Climate::TEMPERATE, |materials| &materials.scenery.climate)
    }

    /// The map's size from west to east and from north to south, in world units.
    pub fn extent(&self) -> [f64; 2] {
        self.extent
    }

    /// How the map continues past its edges.
    pub fn edge(&self) -> Edge {
        self.edge
    }

    /// The distances east and south after which the world repeats.
    pub fn period(&self) -> [f64; 2] {
        self.extent.map(|side| if self.edge == Edge::Mirror { 2.0 * side } else { side })
    }

    /// The heights of the lowest and the highest ground.
    pub fn height_range(&self) -> [f64; 2] {
        [self.lowest_level, self.max_heights.peak].map(|level| self.altitudes.height(level.into()))
    }

    /// The height of the water, if there is any.
    pub fn water_height(&self) -> Option<f64> {
        self.water_level.map(|level| self.altitudes.height(level.into()))
    }

    /// The sun that lights it.
    pub fn sun(&self) -> Sun {
        self.sun
    }

    /// The height of the bilinear surface at any point.
    pub fn height_at(&self, x: f64, y: f64) -> f64 {
        let [x, y] = self.texel(self.heights.layouts[0], [x, y]).map(|texel| texel + 0.5);
        let between = |[from, to]: [f64; 2], at: f64| from + (to - from) * at.fract();
        let quad = self.heights.grid(0).quad(x as usize, y as usize);
        self.altitudes.height(between(quad.map(|pair| between(pair.map(f64::from), x)), y))
    }

    /// A height that no ground within `radius` of the point exceeds, with either filter.
    pub fn height_around(&self, x: f64, y: f64, radius: f64) -> f64 {
        let layout = self
            .max_heights
            .within((radius + self.texel_units(self.heights.layouts[0])).ceil() as usize);
        self.altitudes.height(self.max_heights.values[self.nearest(layout, [x, y])].into())
    }

    /// The red, green and blue of the ground at a point, averaged over about `footprint` units.
    pub fn color_at(&self, x: f64, y: f64, footprint: f64) -> [u8; 3] {
        let fitting =
            self.colors.layouts.iter().rposition(|&mip| self.texel_units(mip) <= footprint);
        let grid = self.colors.grid(fitting.unwrap_or(0));
        color::unpack(grid.values[self.nearest(grid.layout, [x, y])])
    }

    /// Changes each pixel to the nearest of the 256 colours that the retro look has for this terrain.
    pub fn reduce_to_palette(&self, pixels: &mut [u32]) {
        let palette = self.palette();
        for run in pixels.chunk_by_mut(|a, b| a == b) {
            run.fill(palette.shade(run[0], 0));
        }
    }

    /// The share of the key light that reaches a point in the air, by a few looks towards it.
    pub(crate) fn sunlight_at(&self, point: glam::DVec3) -> f32 {
        let towards =
            self.sun.key_light().direction() * (self.extent[0].max(self.extent[1]) / 1024.0);
        let clearance = |step: i32| {
            let distance = f64::from(step * step) / 2.0;
            let at = point + towards * distance;
            (at.z - self.height_at(at.x, at.y)) / (towards.length() * distance)
        };
        let least = (2..32).map(clearance).fold(f64::INFINITY, f64::min);
        if self.materials.is_some() { ramp(-0.04, 0.04, least as f32) } else { 1.0 }
    }

    /// The longer side of one of a grid's texels.
    pub(crate) fn texel_units(&self, layout: Layout) -> f64 {
        (self.extent[0] / f64::from(layout.width)).max(self.extent[1] / f64::from(layout.height))
    }

    /// The index of the texel under any point.
    fn nearest(&self, layout: Layout, point: [f64; 2]) -> usize {
        let [x, y] = self.texel(layout, point);
        layout.texel_index(x as i32, y as i32) as usize
    }

    /// Any point as texel coordinates inside the grid.
    fn texel(&self, layout: Layout, point: [f64; 2]) -> [f64; 2] {
        let [east, south] = self.shares(point);
        [east * f64::from(layout.width), south * f64::from(layout.height)]
    }

    /// Any point as shares of the map's sides, from 0 to 1.
    pub(crate) fn shares(&self, point: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| {
            let (period, extent) = (self.period()[axis], self.extent[axis]);
            let along = point[axis].rem_euclid(period);
            let folded = if along > extent { period - along } else { along };
            folded / extent
        })
    }
}
