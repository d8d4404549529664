//! The maps as the renderer reads them. `world` makes them from files and seeds.

mod grid;
mod max_heights;
mod mipmap;
mod outskirts;
mod paint;
mod palette;
mod plants;
mod points;
mod rays;
mod ripples;
mod scenery;
pub(crate) mod texels;

use std::sync::Arc;

pub(crate) use grid::{Grid, Layout, RIBBON_BITS, SOUTH};
pub(crate) use max_heights::MaxHeights;
pub(crate) use mipmap::Mipmap;
pub(crate) use outskirts::{FADING_FRINGES, Outskirts};
pub(crate) use paint::{Paint, PaintedParts};
pub use palette::PANEL_COLORS;
pub(crate) use palette::{HAZE_STEPS, Palette, Palettes};
pub(crate) use plants::{GROVE_UNITS, Plant, PlantKind, Plants};
pub(crate) use ripples::Ripples;
pub(crate) use scenery::{
    ASH, BED_TINT, BED_WARP, CHARRED_FRACTION, Climate, Layers, Scenery, Soil,
};

use crate::{Edge, Effects, Settings, Sun, color::Texel, limits, raster::Raster, rect::Rect};

/// The height that the full range of unitless values stands for, as a fraction of the longer side.
pub(crate) const FULL_RANGE_FRACTION: f64 = 255.0 / 1024.0;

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
        let full_range = FULL_RANGE_FRACTION * extent[0].max(extent[1]);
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
    /// If its lakes were levelled: the heights as they were, which `max_heights` then bounds.
    pub(crate) rippled: Option<(Ripples, Arc<Mipmap<u16>>)>,
    pub(crate) colors: Arc<Mipmap<Texel>>,
    /// Of the colours before any edit.
    pub(crate) palettes: Option<Arc<Palettes>>,
    /// See [`texels::NormalTexel`].
    pub(crate) normals: Arc<Mipmap<u32>>,
    /// See [`texels::MaterialTexel`]. It is laid out as the normal map is.
    pub(crate) materials: Arc<Mipmap<u32>>,
    /// Where there are plants: the normal map without their shade, and in place of its shore the
    /// material map's sunlight without their shadows.
    pub(crate) treeless: Option<Arc<Mipmap<u32>>>,
    /// Once an edit has painted any: colours times their cover, which is the top byte. It is laid
    /// out as the heights are.
    pub(crate) paint: Option<Arc<Mipmap<u32>>>,
    pub(crate) painted_parts: PaintedParts,
    /// Of a map that ends.
    pub(crate) outskirts: Option<Arc<Outskirts>>,
    pub(crate) scenery: &'static Scenery,
    /// Whether the ground shows the user's own colours, which have their light baked in.
    pub(crate) has_own_colors: bool,
    /// Where open ground has become upland, as a fraction of the way from the lowest to the highest.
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
            rippled: None,
            colors: Arc::default(),
            palettes: None,
            normals: Arc::default(),
            materials: Arc::default(),
            treeless: None,
            paint: None,
            painted_parts: PaintedParts::NONE,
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
        if let Some((ripples, heights)) = &mut self.rippled {
            Mipmap::paste(heights, rect, ripples.added_to(rect, &levels), self.edge);
        }
        Mipmap::paste(&mut self.heights, rect, levels, self.edge);
        let highest = self.rippled.as_ref().map_or(&self.heights, |(_, heights)| heights);
        Arc::make_mut(&mut self.max_heights).follow(highest.grid(0), rect, self.edge);
    }

    /// Copies each map that an edit may change, if a clone has it too.
    pub(crate) fn unshare(&mut self) {
        let some = [&mut self.treeless, &mut self.paint];
        let all = [&mut self.colors, &mut self.normals, &mut self.materials];
        for map in some.into_iter().flatten().chain(all) {
            Arc::make_mut(map);
        }
        Arc::make_mut(&mut self.heights);
        Arc::make_mut(&mut self.max_heights);
        Arc::make_mut(&mut self.plants);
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

    /// The sun that lights it.
    pub fn sun(&self) -> Sun {
        self.sun
    }

    /// Changes each pixel to the nearest of the 256 colours that the retro look has for this terrain
    /// under its sun.
    pub fn reduce_to_palette(&self, pixels: &mut [u32]) {
        let palette = self.palette();
        for run in pixels.chunk_by_mut(|a, b| a == b) {
            run.fill(palette.shade(run[0], 0));
        }
    }

    /// The longer side of one of a grid's texels.
    pub(crate) fn texel_units(&self, layout: Layout) -> f64 {
        (self.extent[0] / f64::from(layout.width)).max(self.extent[1] / f64::from(layout.height))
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
