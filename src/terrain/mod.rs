//! The maps as the renderer reads them. `world` makes them from files and seeds.

pub(crate) mod form;
mod grid;
mod max_heights;
mod mipmap;
mod outskirts;
mod palette;
mod plants;
mod rays;
mod scenery;

use std::sync::Arc;

use glam::dvec2;
pub(crate) use grid::{Grid, Layout, RIBBON_BITS, SOUTH};
pub(crate) use max_heights::MaxHeights;
pub(crate) use mipmap::Mipmap;
pub(crate) use outskirts::{FADING_FRINGES, Outskirts};
pub use palette::PANEL_COLORS;
pub(crate) use palette::{HAZE_STEPS, Palette, Palettes};
pub(crate) use plants::{GROVE_UNITS, Plant, PlantKind, Plants};
pub(crate) use scenery::{ASH, BED_TINT, BED_WARP, CHARRED_SHARE, Climate, Layers, Scenery, Soil};

use crate::{
    Edge, Effects, Settings, Sun, color, color::Texel, limits, noise::ramp, raster::Raster,
    rect::Rect,
};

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

/// A landscape made of one height map and one colour map. Clones share the maps.
#[derive(Clone, Debug)]
pub struct Terrain {
    pub(crate) extent: [f64; 2],
    pub(crate) edge: Edge,
    pub(crate) altitudes: Altitudes,
    pub(crate) heights: Arc<Mipmap<u16>>,
    pub(crate) colors: Arc<Mipmap<Texel>>,
    /// Of the colours before any edit.
    pub(crate) palettes: Option<Arc<Palettes>>,
    /// See [`form::Form`].
    pub(crate) form: Arc<Mipmap<u32>>,
    /// See [`form::Cover`]. It is laid out as the form map is.
    pub(crate) cover: Arc<Mipmap<u32>>,
    /// Where there are plants: the form map without their shade, and in place of its shore the
    /// cover map's sunlight without their shadows.
    pub(crate) treeless: Option<Arc<Mipmap<u32>>>,
    /// Of a mirrored map: from the second byte up, the sunlight in the copies that are flipped from
    /// east to west, from north to south, and both ways.
    pub(crate) copies_sunlight: Option<Arc<Mipmap<u32>>>,
    /// Of a map that ends.
    pub(crate) outskirts: Option<Arc<Outskirts>>,
    pub(crate) scenery: &'static Scenery,
    /// Whether the ground shows the user's own colours, which have their light baked in.
    pub(crate) has_own_colors: bool,
    /// Where open ground has become upland, as a share of the way from the lowest to the highest.
    pub(crate) upland_line: f32,
    /// For real ground.
    pub(crate) metres_per_unit: Option<f64>,
    /// For a real place. See [`Settings::planet_radius`].
    pub(crate) planet_radius: Option<f64>,
    pub(crate) max_heights: Arc<MaxHeights>,
    /// The lowest level and the highest, as it was built. Looks go by these, so no edit moves them.
    pub(crate) level_range: [u16; 2],
    /// The levels that half of the ground lies under, and nineteen twentieths, as it was built.
    pub(crate) common_levels: [u16; 2],
    /// No edit has gone lower.
    pub(crate) floor_level: u16,
    pub(crate) water_level: Option<u16>,
    pub(crate) sun: Sun,
    pub(crate) plants: Arc<Plants>,
}

impl Terrain {
    /// Heights that are stretched over `extent`. It needs its other maps before it is drawn.
    pub(crate) fn bare(
        levels: Raster<u16>,
        extent: [f64; 2],
        altitudes: Altitudes,
        edge: Edge,
        scenery: &'static Scenery,
    ) -> Self {
        let floor_level = levels.values.iter().copied().min().unwrap_or(0);
        let common_levels = common_levels(&levels);
        let heights = Mipmap::new(levels, edge);
        let max_heights = MaxHeights::new(heights.grid(0), extent, edge);
        Self {
            extent,
            edge,
            altitudes,
            level_range: [floor_level, max_heights.peak],
            common_levels,
            floor_level,
            heights: heights.into(),
            max_heights: max_heights.into(),
            colors: Arc::default(),
            palettes: None,
            form: Arc::default(),
            cover: Arc::default(),
            treeless: None,
            copies_sunlight: None,
            outskirts: None,
            scenery,
            has_own_colors: false,
            upland_line: 1.0,
            metres_per_unit: None,
            planet_radius: None,
            water_level: None,
            sun: Sun::default(),
            plants: Arc::default(),
        }
    }

    /// Replaces a rectangle inside the heights.
    pub(crate) fn paste_levels(&mut self, rect: Rect, levels: Raster<u16>) {
        self.floor_level = levels.values.iter().copied().fold(self.floor_level, u16::min);
        Mipmap::paste(&mut self.heights, rect, levels, self.edge);
        Arc::make_mut(&mut self.max_heights).follow(self.heights.grid(0), rect, self.edge);
    }

    pub(crate) fn palette(&self) -> &Palette {
        self.palettes
            .as_ref()
            .expect("a terrain gets its palettes with its colours")
            .under(self.sun)
    }

    /// The size of the ground's textures, against their size in a generated world. Coarse cells get
    /// finer ones, as far as they would still show.
    pub(crate) fn grain_scale(&self) -> f64 {
        self.metres_per_unit.map_or(1.0, |metres| (GENERATED_UNIT_METRES / metres).clamp(0.22, 3.0))
    }

    pub(crate) fn climate(&self) -> &'static Climate {
        if self.has_own_colors { &Climate::TEMPERATE } else { &self.scenery.climate }
    }

    /// The map's size from west to east and from north to south, in world units.
    pub fn extent(&self) -> [f64; 2] {
        self.extent
    }

    /// How the map continues past its edges.
    pub fn edge(&self) -> Edge {
        self.edge
    }

    /// The distances east and south after which the world repeats. If the map ends, only its waves
    /// and its textures do.
    pub fn period(&self) -> [f64; 2] {
        self.extent.map(|side| if self.edge == Edge::Wrap { side } else { 2.0 * side })
    }

    /// How far a point is past the edge of a map that ends. It is negative on the map, and infinitely
    /// so if the map has no end.
    pub fn past_edge(&self, x: f64, y: f64) -> f64 {
        match self.edge {
            Edge::End => outskirts::past_edge(self.extent.into(), dvec2(x, y)),
            _ => f64::NEG_INFINITY,
        }
    }

    /// How much the classic look's mist hides of a point, unless that is more than `slack_units`
    /// over the ground.
    pub(crate) fn mist_at(&self, point: glam::DVec3, slack_units: f64) -> f32 {
        let glam::DVec3 { x, y, z } = point;
        let outskirts = self.outskirts_at(x, y).filter(|_| z < self.height_at(x, y) + slack_units);
        outskirts.map_or(0.0, |it| it.mist_at(dvec2(x, y), self.past_edge(x, y)))
    }

    /// The outskirts, if a point is in them.
    fn outskirts_at(&self, x: f64, y: f64) -> Option<&Outskirts> {
        self.outskirts.as_deref().filter(|_| self.past_edge(x, y) > 0.0)
    }

    /// The metres in a world unit, if its heights came with a unit.
    pub fn metres_per_unit(&self) -> Option<f64> {
        self.metres_per_unit
    }

    /// Its longer side against that of a 1024² map. Speeds and distances that should suit any map go
    /// by it.
    pub fn scale(&self) -> f64 {
        (self.extent[0].max(self.extent[1]) / 1024.0).max(1.0 / 64.0)
    }

    /// The scenic or the retro look, with its depths spread to suit this map's size, and the curve of
    /// the planet under a real place. The classic look is the same on every map.
    #[must_use]
    pub fn suit(&self, mut look: Settings) -> Settings {
        let scale = self.scale();
        let [distance, step, growth] = match look {
            Settings { retro: true, .. } => [scale.max(1.0); 3],
            Settings { effects: Effects::NONE, .. } => return look,
            _ => [scale, scale.min(scale.sqrt()), scale.min(1.0)],
        };
        look.distance = (look.distance * distance).round().clamp(1.0, limits::MAX_DISTANCE);
        look.planet_radius = self.planet_radius.filter(|_| !look.retro);
        look.step *= step;
        look.step_growth *= growth;
        look
    }

    /// The heights of the lowest and the highest ground, before any edit.
    pub fn height_range(&self) -> [f64; 2] {
        self.level_range.map(|level| self.altitudes.height(level.into()))
    }

    /// The heights between which the scenic look has its clouds. Only the highest peaks reach them.
    pub fn cloud_heights(&self) -> [f64; 2] {
        let side = 1024.0 * self.scale();
        let [lowest, highest] = self.height_range();
        let [middling, high] = self.common_levels.map(|level| self.altitudes.height(level.into()));
        // Over the passes, with room to fly over a plateau, and well over a plain.
        let base = (lowest + 0.82 * (highest - lowest))
            .max(high + 0.035 * side)
            .max(middling + 0.09 * side);
        [base, base + (0.11 * side).max(0.7 * (base - middling))]
    }

    /// Heights that no ground lies outside, edited or not.
    pub(crate) fn height_bounds(&self) -> [f64; 2] {
        [self.floor_level, self.max_heights.peak].map(|level| self.altitudes.height(level.into()))
    }

    /// The height of the water, if there is any. Of several lakes, it is the largest one's.
    pub fn water_height(&self) -> Option<f64> {
        self.water_level.map(|level| self.altitudes.height(level.into()))
    }

    /// Whether there is water at a point. [`height_at`](Self::height_at) gives its surface.
    pub fn is_water_at(&self, x: f64, y: f64) -> bool {
        if let Some(outskirts) = self.outskirts_at(x, y) {
            return outskirts.is_sea_at(dvec2(x, y));
        }
        let texel = self.form.values[self.nearest(self.form.layouts[0], [x, y])];
        form::Form::from(form::unpack(texel)).shore < 0.0
    }

    /// How many trees and rocks of the map stand within a radius of a point on it.
    pub fn plants_around(&self, x: f64, y: f64, radius: f64) -> usize {
        let point = dvec2(x, y);
        let plants =
            self.plants.groves_between(point - radius, point + radius).flat_map(|it| &it.plants);
        plants.filter(|plant| plant.foot.truncate().as_dvec2().distance(point) < radius).count()
    }

    /// The unit vector that stands square on the ground at a point.
    pub fn normal_at(&self, x: f64, y: f64) -> [f64; 3] {
        let reach = self.texel_units(self.heights.layouts[0]) / 2.0;
        let fall = |east: f64, south: f64| {
            self.height_at(x - east, y - south) - self.height_at(x + east, y + south)
        };
        glam::dvec3(fall(reach, 0.0), fall(0.0, reach), 2.0 * reach).normalize().into()
    }

    /// The sun that lights it.
    pub fn sun(&self) -> Sun {
        self.sun
    }

    /// The height of the bilinear surface at any point. Past the edge of a map that ends, it sinks
    /// to the sea or the mist.
    pub fn height_at(&self, x: f64, y: f64) -> f64 {
        let [column, row] = self.texel(self.heights.layouts[0], [x, y]).map(|texel| texel + 0.5);
        let between = |[from, to]: [f64; 2], at: f64| from + (to - from) * at.fract();
        let quad = self.heights.grid(0).quad(column as usize, row as usize);
        let level = between(quad.map(|pair| between(pair.map(f64::from), column)), row);
        let sunk = self.outskirts_at(x, y).map(|it| it.sunk(level, self.past_edge(x, y)));
        self.altitudes.height(sunk.unwrap_or(level))
    }

    /// A height that no ground within `radius` of the point exceeds, with either filter.
    pub fn height_around(&self, x: f64, y: f64, radius: f64) -> f64 {
        let layout = self
            .max_heights
            .within((radius + self.texel_units(self.heights.layouts[0])).ceil() as usize);
        let level = f64::from(self.max_heights.values[self.nearest(layout, [x, y])]);
        let [past, reach] = [self.past_edge(x, y), std::f64::consts::SQRT_2 * radius];
        self.altitudes.height(match self.outskirts.as_deref().filter(|_| past + reach > 0.0) {
            Some(it) => it.sunk(level, (past - reach).max(0.0)).max(it.level.into()),
            None => level,
        })
    }

    /// The red, green and blue of the ground at a point, averaged over about `footprint` units.
    pub fn color_at(&self, x: f64, y: f64, footprint: f64) -> [u8; 3] {
        if let Some(outskirts) = self.outskirts_at(x, y) {
            return color::unpack(outskirts.color_at(dvec2(x, y)));
        }
        let fitting =
            self.colors.layouts.iter().rposition(|&mip| self.texel_units(mip) <= footprint);
        let grid = self.colors.grid(fitting.unwrap_or(0));
        color::unpack(grid.values[self.nearest(grid.layout, [x, y])])
    }

    /// Changes each pixel to the nearest of the 256 colours that the retro look has for this terrain
    /// under its sun.
    pub fn reduce_to_palette(&self, pixels: &mut [u32]) {
        let palette = self.palette();
        for run in pixels.chunk_by_mut(|a, b| a == b) {
            run.fill(palette.shade(run[0], 0));
        }
    }

    /// The share of the key light that reaches a point in the air, by a few looks towards it.
    pub(crate) fn sunlight_at(&self, point: glam::DVec3) -> f32 {
        let towards = self.sun.key_light().direction() * self.scale();
        let clearance = |step: i32| {
            let distance = f64::from(step * step) / 2.0;
            let at = point + towards * distance;
            (at.z - self.height_at(at.x, at.y)) / (towards.length() * distance)
        };
        let least = (2..32).map(clearance).fold(f64::INFINITY, f64::min);
        if self.has_own_colors { 1.0 } else { ramp(-0.04, 0.04, least as f32) }
    }

    /// The share of the key light, in 255ths, at a point of the map as a copy shows it that is
    /// flipped along either axis. `None` if it is flipped along neither.
    pub(crate) fn sunlight_in_copy(&self, point: [f64; 2], flips: glam::BVec2) -> Option<u8> {
        let map = self.copies_sunlight.as_ref().filter(|_| flips.any())?;
        Some(
            map.values[self.nearest(map.layouts[0], point)].to_le_bytes()[flips.bitmask() as usize],
        )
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
            let along = match self.edge {
                Edge::End => point[axis].clamp(0.0, extent),
                _ => point[axis].rem_euclid(period),
            };
            let folded = if along > extent { period - along } else { along };
            folded / extent
        })
    }
}

/// See [`Terrain::common_levels`]. A few thousand texels are enough to judge by.
fn common_levels(levels: &Raster<u16>) -> [u16; 2] {
    let [across, down] = levels.size().map(|side| side.div_ceil(64));
    let rows = (0..levels.height).step_by(down).map(|y| levels.row(y));
    let mut sample: Vec<_> = rows.flat_map(|row| row.iter().step_by(across).copied()).collect();
    sample.sort_unstable();
    [10, 19].map(|twentieths| sample[sample.len() * twentieths / 20])
}
