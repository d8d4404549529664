//! Dresses a bare terrain in a biome: its colour map, materials, shadows and trees.

use std::sync::Arc;

use rayon::prelude::*;

use super::{
    Progress,
    cover::{self, Country, MaterialMaps, Relief},
    flood,
    waters::Waters,
};
use crate::{
    Terrain,
    color::Texel,
    field::{bicubic, place_of},
    raster::Raster,
    terrain::{Grid, Materials, Mipmap, Plants, halved_if_large},
};

/// A painted map has about this many texels along its longer side, if its heights have far fewer.
const PAINTED_SIDE: f64 = 1024.0;
/// Up to this many texels, oblong cells are resampled into squares before they are lit.
const MOST_RESAMPLED_TEXELS: usize = 2048 * 2048;

#[derive(Clone, Debug)]
pub struct Dressing {
    pub country: Country,
    /// Generated worlds have objects, and are painted at their own size.
    pub generated: bool,
    /// A real place's. Without them, all that is at the terrain's water level is wet.
    pub waters: Option<Arc<Waters>>,
}

impl Dressing {
    /// A colour map, which has the sun's light baked in.
    pub fn paint(&self, terrain: &Terrain, progress: Progress) -> Raster<Texel> {
        let levels = self.levels(terrain, terrain.heights.grid(0));
        let is_wet = self.waters.as_ref().map(|waters| waters.at_size(levels.size()));
        cover::paint(
            &self.relief(terrain, &levels, is_wet.as_ref()),
            self.country,
            terrain.sun,
            progress,
        )
    }

    /// Replaces the colour map, and marks the water in it.
    pub fn lay_colors(&self, terrain: Terrain, mut colors: Raster<Texel>) -> Terrain {
        let heights = terrain.heights.grid(0);
        if let Some(waters) = &self.waters {
            let is_wet = waters.at_size(colors.size());
            flood::mark(&mut colors, is_wet.size(), |x, y| is_wet.row(y)[x]);
        } else if let Some(level) = terrain.water_level {
            flood::mark(&mut colors, heights.layout.size(), |x, y| {
                heights.at(x + 1, y + 1) <= level
            });
        }
        terrain.with_colors(colors)
    }

    /// Replaces what the `detail` and `objects` effects draw.
    pub fn dress(&self, terrain: Terrain) -> Terrain {
        let levels = self.levels(&terrain, halved_if_large(&terrain));
        let is_wet = self.waters.as_ref().map(|waters| waters.at_size(levels.size()));
        let maps =
            cover::material_maps(&self.relief(&terrain, &levels, is_wet.as_ref()), self.country);
        let biome = self.country.biome;
        let objects =
            if self.generated { cover::scatter(&terrain, &maps, biome) } else { Vec::new() };
        let MaterialMaps { mut form, cover, upland_line } = maps;
        cover::occlude(&terrain, &objects, &mut form);

        let materials = Materials {
            cover: Mipmap::new(cover, terrain.edge).into(),
            relief: levels.into(),
            scenery: self.country.scenery,
            upland_line,
        };
        let terrain = Terrain { form: Mipmap::new(form, terrain.edge).into(), ..terrain };
        cast_shadows(Terrain {
            materials: Some(materials),
            plants: Plants::new(objects),
            ..terrain
        })
    }

    fn relief<'a>(
        &self,
        terrain: &Terrain,
        levels: &'a Raster<u16>,
        is_wet: Option<&'a Raster<bool>>,
    ) -> Relief<'a> {
        let water_level = terrain.water_level.filter(|_| self.waters.is_none());
        Relief { water_level, is_wet, ..relief(terrain, levels) }
    }

    /// A mip of the heights with its steps smoothed, on square texels that are fine enough to paint.
    fn levels(&self, terrain: &Terrain, heights: Grid<u16>) -> Raster<u16> {
        let smooth = |levels| cover::smooth(&self.relief(terrain, &levels, None)).unwrap_or(levels);
        let levels = smooth(heights.to_raster());
        let texels_per_unit =
            (PAINTED_SIDE / terrain.extent[0].max(terrain.extent[1])).floor().max(1.0);
        let size = terrain.extent.map(|units| ((units * texels_per_unit).round() as usize).max(2));
        let [width, height] = terrain.heights.layouts[0].size();
        if self.generated || size == levels.size() || width * height > MOST_RESAMPLED_TEXELS {
            return levels;
        }
        let coarse = levels.map(f32::from);
        smooth(Raster::tabulate(size, |x, y| {
            (bicubic(&coarse, place_of(x, y, size), terrain.edge) + 0.5) as u16
        }))
    }
}

/// Replaces the sunlight in the cover map, if the terrain has one.
pub fn cast_shadows(terrain: Terrain) -> Terrain {
    let Some(materials) = &terrain.materials else { return terrain };
    let mut sunlight =
        cover::sunlight(&relief(&terrain, &materials.relief), terrain.sun.key_light());
    let mut plants = terrain.plants.clone();
    plants.sunlight = cover::light_on_objects(&terrain, &sunlight).into();
    cover::dapple(&terrain, &materials.relief, &mut sunlight);
    let Mipmap { values: sunlight, layouts } = Mipmap::new(sunlight, terrain.edge);
    let texels = materials.cover.values.par_iter().zip(sunlight);
    let values =
        texels.map(|(texel, sunlight)| texel << 8 >> 8 | u32::from(sunlight) << 24).collect();
    let cover = Mipmap { values, layouts }.into();
    Terrain { materials: Some(Materials { cover, ..materials.clone() }), plants, ..terrain }
}

/// Levels that are stretched over a terrain's ground.
fn relief<'a>(terrain: &Terrain, levels: &'a Raster<u16>) -> Relief<'a> {
    let texels_per_unit =
        (levels.values.len() as f64 / (terrain.extent[0] * terrain.extent[1])).sqrt();
    Relief {
        levels,
        texels_per_level: (terrain.altitudes.units_per_level * texels_per_unit) as f32,
        edge: terrain.edge,
        water_level: terrain.water_level,
        is_wet: None,
    }
}
