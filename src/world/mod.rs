//! A terrain ready to fly over: read from files, generated from a seed, or built in.

mod biome;
mod cover;
mod dressing;
mod files;
mod flood;
mod generate;
mod info;
mod legend;
mod options;
mod read;
mod scaling;
#[cfg(test)]
mod tests;

pub use biome::Biome;
pub use info::MapInfo;
pub use options::{LoadOptions, Source};
pub use read::{ByteOrder, Encoding, RawType, ReadOptions};

use crate::{Edge, Error, Sun, Terrain, color::Texel, raster::Raster, terrain::Altitudes};
use dressing::Dressing;
use legend::Legend;
use scaling::Scaling;

/// Told, during long work, the share of it that is done.
pub type Progress<'a> = &'a (dyn Fn(f32) + Sync);

const BUILT_IN_HEIGHTS: &[u8] = include_bytes!("../../assets/height.png");
const BUILT_IN_COLORS: &[u8] = include_bytes!("../../assets/color.png");

/// A terrain, and what it takes to light it again. Clones share the maps.
#[derive(Clone, Debug)]
pub struct World {
    terrain: Terrain,
    /// The altitudes at height scale 1.
    natural: Altitudes,
    height_scale: f64,
    /// `None` if the colours came from a file, with their light baked in.
    dressing: Option<Dressing>,
}

/// A world's ingredients, wherever they came from.
struct Parts {
    levels: Raster<u16>,
    colors: Option<Raster<Texel>>,
    scaling: Scaling,
    legend: Option<Legend>,
}

impl World {
    /// Reads or generates a world, and paints it unless it has a colour map.
    pub fn load(source: &Source, options: &LoadOptions, progress: Progress) -> Result<Self, Error> {
        options.check()?;
        std::thread::scope(|scope| {
            scope.spawn(crate::render::prepare_textures);
            Self::gather(source, options, progress)
        })
    }

    fn gather(source: &Source, options: &LoadOptions, progress: Progress) -> Result<Self, Error> {
        let parts = match source {
            Source::BuiltIn => {
                let (heights, colors) = rayon::join(
                    || read::embedded_heights(BUILT_IN_HEIGHTS),
                    || read::embedded_colors(BUILT_IN_COLORS),
                );
                Parts::read(heights?, Some(colors?), options)
            }
            Source::Files { heights, colors } => {
                let elevation = read::read_heights(heights, &options.read)?;
                Parts::read(
                    elevation,
                    colors.as_deref().map(read::read_colors).transpose()?,
                    options,
                )
            }
            &Source::Seed { seed, side } => {
                crate::limits::check("map-size", side, crate::limits::MAP_SIDE)?;
                Parts::generate(seed, side, options, &|done| progress(0.7 * done))
            }
        };
        let before = if matches!(source, Source::Seed { .. }) { 0.7 } else { 0.1 };
        Self::assemble(parts, options, &|done| progress(before + (1.0 - before) * done))
    }

    fn assemble(parts: Parts, options: &LoadOptions, progress: Progress) -> Result<Self, Error> {
        let Parts { mut levels, mut colors, scaling, legend } = parts;
        let flood_level =
            options.water_level.map(|height| scaling.water_level(height)).transpose()?.flatten();
        let water_level = flood_level.max(legend.map(|legend| legend.water_level));
        let sun = options.sun.or(legend.map(|legend| legend.sun)).unwrap_or_default();
        let biome = options.biome.or(legend.map(|legend| legend.biome)).unwrap_or_default();

        // Our own colour maps are painted again when asked for another look. Others are kept.
        let look = water_level.map(|water_level| Legend { biome, sun, water_level });
        if legend.is_some() && (look != legend || options.height_scale != 1.0) {
            colors = None;
        }
        let painted = legend.is_some() || colors.is_none();
        if let Some(water_level) = water_level {
            if let Some(colors) = colors.as_mut().filter(|_| !painted) {
                flood::tint(colors, &levels, water_level, scaling.altitudes, scaling.extent);
            }
            levels.values.iter_mut().for_each(|level| *level = water_level.max(*level));
        }

        let altitudes = scaling.altitudes.scaled(options.height_scale);
        let mut terrain = Terrain {
            water_level,
            sun,
            metres_per_unit: scaling.metres_per_world_unit,
            ..Terrain::bare(levels, scaling.extent, altitudes, scaling.edge)
        };
        let dressing = painted.then_some(Dressing { biome, generated: legend.is_some() });
        terrain = match colors {
            Some(mut colors) => {
                flood::mark(&mut colors, terrain.heights.grid(0), water_level);
                terrain.with_colors(colors)
            }
            None => Dressing { biome, generated: legend.is_some() }.paint(terrain, progress),
        };
        terrain = match dressing {
            Some(dressing) => dressing.dress(terrain),
            None => terrain.with_form(),
        };
        Ok(Self {
            terrain,
            natural: scaling.altitudes,
            height_scale: options.height_scale,
            dressing,
        })
    }

    /// The same ground under another sun and height scale: what loading it with them would give.
    pub fn relit(&self, sun: Sun, height_scale: f64, progress: Progress) -> Result<Self, Error> {
        LoadOptions { height_scale, ..LoadOptions::default() }.check()?;
        let terrain =
            Terrain { altitudes: self.natural.scaled(height_scale), ..self.under(sun)?.terrain };
        let terrain = match self.dressing {
            Some(dressing) => dressing.dress(dressing.paint(terrain, progress)),
            None => terrain.with_form(),
        };
        Ok(Self { terrain, height_scale, ..self.clone() })
    }

    /// The same world under another sun, at no cost. Its sky and its `detail` light follow, but
    /// cast shadows wait for [`with_shadows`](Self::with_shadows), and a painted colour map for
    /// [`relit`](Self::relit).
    pub fn under(&self, sun: Sun) -> Result<Self, Error> {
        LoadOptions { sun: Some(sun), ..LoadOptions::default() }.check()?;
        Ok(Self { terrain: Terrain { sun, ..self.terrain.clone() }, ..self.clone() })
    }

    /// With the shadows that its sun casts. This is many times quicker than [`relit`](Self::relit).
    #[must_use]
    pub fn with_shadows(&self) -> Self {
        Self { terrain: dressing::cast_shadows(self.terrain.clone()), ..self.clone() }
    }

    /// The terrain, to render.
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// The biome that it was painted in. `None` if its colours and their light came from a file.
    pub fn biome(&self) -> Option<Biome> {
        self.dressing.map(|dressing| dressing.biome)
    }

    /// The factor on its heights.
    pub fn height_scale(&self) -> f64 {
        self.height_scale
    }
}

impl Parts {
    fn read(
        elevation: read::Elevation,
        colors: Option<Raster<Texel>>,
        options: &LoadOptions,
    ) -> Self {
        let color_size = colors.as_ref().map(|colors| [colors.width, colors.height]);
        let mut scaling = Scaling::new(&elevation, color_size, options.edge);
        let legend =
            elevation.note.as_deref().and_then(|text| Legend::parse(text, colors.as_ref()));
        if elevation.note.is_some() {
            // Generated heights are seamless at any size.
            scaling.edge = options.edge.unwrap_or(Edge::Wrap);
        }
        Self { levels: scaling.levels(&elevation), colors, scaling, legend }
    }

    fn generate(seed: u64, side: usize, options: &LoadOptions, progress: Progress) -> Self {
        let biome = options.biome.unwrap_or_default();
        let generate::Generated { levels, water_level } =
            generate::generate(seed, biome, side, progress);
        Self {
            levels,
            colors: None,
            scaling: Scaling::generated(side, options.edge),
            legend: Some(Legend { biome, sun: Sun::default(), water_level }),
        }
    }
}
