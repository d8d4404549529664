//! A terrain ready to fly over: read from files, generated from a seed, or built in.

mod biome;
mod cover;
mod dressing;
mod files;
mod flood;
mod generate;
mod geo;
mod info;
mod legend;
mod options;
mod parts;
mod photo;
mod read;
mod region;
mod scaling;
mod sorting;
mod source;
#[cfg(test)]
mod tests;
mod waters;

use std::sync::Arc;

pub use biome::Biome;
pub use geo::Position;
use glam::{DVec2, dvec2};
pub use info::MapInfo;
pub use options::LoadOptions;
pub use read::number;
pub use read::{ByteOrder, Encoding, RawType, ReadOptions, Rules};
pub use source::Source;

use crate::{Error, Sun, Terrain, terrain::Altitudes};
use dressing::Dressing;
use geo::Georeference;
use legend::Legend;
use parts::Parts;
use photo::ColorMap;

/// Told, during long work, the share of it that is done.
pub type Progress<'a> = &'a (dyn Fn(f32) + Sync);

/// A terrain, and what it takes to light it again. Clones share the maps.
#[derive(Clone, Debug)]
pub struct World {
    terrain: Terrain,
    /// The altitudes at height scale 1.
    natural: Altitudes,
    height_scale: f64,
    /// `None` if the colours came from a file, with their light baked in.
    dressing: Option<Dressing>,
    /// A photograph of part of the ground, and what paints the rest.
    partial_photo: Option<Arc<(ColorMap, Dressing)>>,
    georeference: Option<Georeference>,
    warnings: Vec<String>,
}

impl World {
    /// Reads or generates a world, and paints it unless it has a colour map.
    pub fn load(source: &Source, options: &LoadOptions, progress: Progress) -> Result<Self, Error> {
        options.check()?;
        let before = if matches!(source, Source::Seed { .. }) { 0.7 } else { 0.4 };
        std::thread::scope(|scope| {
            scope.spawn(crate::render::prepare_textures);
            let parts = Parts::gather(source, options, &|done| progress(before * done))?;
            Self::assemble(parts, options, &|done| progress(before + (1.0 - before) * done))
        })
    }

    fn assemble(parts: Parts, options: &LoadOptions, progress: Progress) -> Result<Self, Error> {
        let Parts {
            mut levels,
            mut colors,
            scaling,
            legend,
            waters,
            country,
            georeference,
            warnings,
        } = parts;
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
                flood::tint(
                    &mut colors.texels,
                    &levels,
                    water_level,
                    scaling.altitudes,
                    scaling.extent,
                );
            }
            levels.values.iter_mut().for_each(|level| *level = water_level.max(*level));
        }

        let altitudes = scaling.altitudes.scaled(options.height_scale);
        let terrain = Terrain {
            water_level: water_level
                .or(waters.as_ref().map(|waters| scaling.level(waters.main_height))),
            sun,
            metres_per_unit: scaling.metres_per_world_unit,
            ..Terrain::bare(levels, scaling.extent, altitudes, scaling.edge)
        };
        let dressing = Dressing {
            country: country.unwrap_or(biome.into()),
            generated: legend.is_some(),
            waters: waters.map(Arc::new),
        };
        let mut partial_photo = None;
        let colors = match colors {
            Some(colors) if colors.has_gaps => {
                partial_photo = Some(Arc::new((colors.clone(), dressing.clone())));
                colors.filled_from(&dressing.paint(&terrain, progress))
            }
            Some(colors) => colors.texels,
            None => dressing.paint(&terrain, progress),
        };
        let terrain = dressing.lay_colors(terrain, colors);
        Ok(Self {
            terrain: if painted { dressing.dress(terrain) } else { terrain.with_form() },
            natural: scaling.altitudes,
            height_scale: options.height_scale,
            dressing: painted.then_some(dressing),
            partial_photo,
            georeference,
            warnings,
        })
    }

    /// The same ground under another sun and height scale: what loading it with them would give.
    pub fn relit(&self, sun: Sun, height_scale: f64, progress: Progress) -> Result<Self, Error> {
        LoadOptions { height_scale, ..LoadOptions::default() }.check()?;
        let terrain =
            Terrain { altitudes: self.natural.scaled(height_scale), ..self.under(sun)?.terrain };
        let terrain = match (&self.dressing, self.partial_photo.as_deref()) {
            (Some(dressing), _) => {
                let colors = dressing.paint(&terrain, progress);
                dressing.dress(dressing.lay_colors(terrain, colors))
            }
            (None, Some((photo, dressing))) => {
                let colors = photo.clone().filled_from(&dressing.paint(&terrain, progress));
                dressing.lay_colors(terrain, colors).with_form()
            }
            (None, None) => terrain.with_form(),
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
        self.dressing.as_ref().map(|dressing| dressing.country.biome)
    }

    /// The factor on its heights.
    pub fn height_scale(&self) -> f64 {
        self.height_scale
    }

    /// What looks wrong in its files, each with the likely remedy.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Where a point of the world is, or the point on the map that it repeats. `None` unless the
    /// map has a known coordinate system.
    pub fn position_of(&self, [x, y, z]: [f64; 3]) -> Option<Position> {
        let place = self.place()?;
        let degrees =
            place.degrees_at(DVec2::from(self.terrain.shares([x, y])) * place.far_corner())?;
        let metres = z / self.height_scale * self.terrain.metres_per_unit?;
        Some(Position { latitude_degrees: degrees.y, longitude_degrees: degrees.x, metres })
    }

    /// The point of the world at a position, which may be off the map. `None` unless the map has a
    /// known coordinate system that reaches there.
    pub fn point_at(&self, position: Position) -> Option<[f64; 3]> {
        let place = self.place()?;
        let texel = place.texel_at(dvec2(position.longitude_degrees, position.latitude_degrees))?;
        let z = position.metres / self.terrain.metres_per_unit? * self.height_scale;
        Some((texel / place.far_corner() * DVec2::from(self.terrain.extent)).extend(z).into())
    }

    /// As [`MapInfo::bounds`].
    pub fn bounds(&self) -> Option<[f64; 4]> {
        self.place()?.bounds()
    }

    fn place(&self) -> Option<&Georeference> {
        self.georeference.as_ref().filter(|place| place.is_placed())
    }
}
