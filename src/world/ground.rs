//! Paints and plants a height map at the scale that it has in the world.

use crate::{
    Biome, Edge, Object, Sun,
    color::Texel,
    landscape::{self, Relief},
    raster::Raster,
    terrain::Altitudes,
};

/// A painted map has about this many texels along its longer side, if its heights have far fewer.
const PAINTED_SIDE: f64 = 1024.0;
/// Up to this many texels, oblong cells are resampled into squares before they are lit.
const MOST_RESAMPLED_TEXELS: usize = 2048 * 2048;

/// Heights with their place in the world.
pub struct Ground<'a> {
    pub levels: &'a Raster<u16>,
    pub extent: [f64; 2],
    pub altitudes: Altitudes,
    pub edge: Edge,
    pub water_level: Option<u16>,
    /// Generated worlds have objects, and are painted at their own size.
    pub generated: bool,
}

impl Ground<'_> {
    /// A level's height in texels, on a raster of `size` that is stretched over the ground.
    fn texels_per_level(&self, size: [usize; 2]) -> f32 {
        let texels_per_unit =
            ((size[0] * size[1]) as f64 / (self.extent[0] * self.extent[1])).sqrt();
        (self.altitudes.units_per_level * texels_per_unit) as f32
    }

    fn relief(&self) -> Relief<'_> {
        let texels_per_level = self.texels_per_level([self.levels.width, self.levels.height]);
        Relief {
            levels: self.levels,
            texels_per_level,
            edge: self.edge,
            water_level: self.water_level,
        }
    }

    pub fn paint(&self, biome: Biome, sun: Sun, progress: &(dyn Fn(f32) + Sync)) -> Raster<Texel> {
        let texels_per_unit = (PAINTED_SIDE / self.extent[0].max(self.extent[1])).floor().max(1.0);
        let size = self.extent.map(|units| ((units * texels_per_unit).round() as usize).max(2));
        if self.generated
            || size == [self.levels.width, self.levels.height]
            || self.levels.values.len() > MOST_RESAMPLED_TEXELS
        {
            return landscape::paint(&self.relief(), biome, sun, progress);
        }
        landscape::paint_resized(
            &self.relief(),
            size,
            self.texels_per_level(size),
            biome,
            sun,
            progress,
        )
    }

    pub fn scatter(&self, colors: &Raster<Texel>, biome: Biome) -> Vec<Object> {
        if !self.generated {
            return Vec::new();
        }
        let mut objects = landscape::scatter(&self.relief(), colors, biome);
        objects.sort_by(|a, b| a.position[1].total_cmp(&b.position[1]));
        objects
    }
}
