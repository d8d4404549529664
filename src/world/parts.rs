//! A world's ingredients, wherever they came from.

use std::path::PathBuf;

use super::cover::Country;
use super::geo::Georeference;
use super::legend::Legend;
use super::photo::ColorMap;
use super::read::{self, Elevation};
use super::scaling::Scaling;
use super::waters::Waters;
use super::{LoadOptions, Progress, Source, generate};
use crate::{Edge, Error, Sun, raster::Raster};

const BUILT_IN_HEIGHTS: &[u8] = include_bytes!("../../assets/height.png");
const BUILT_IN_COLORS: &[u8] = include_bytes!("../../assets/color.png");

pub struct Parts {
    pub levels: Raster<u16>,
    pub colors: Option<ColorMap>,
    pub scaling: Scaling,
    pub legend: Option<Legend>,
    /// The map's own, unless a water level was given.
    pub waters: Option<Waters>,
    /// How a real place is painted, unless a biome was given.
    pub country: Option<Country>,
    pub georeference: Option<Georeference>,
    pub warnings: Vec<String>,
}

impl Parts {
    pub fn gather(
        source: &Source,
        options: &LoadOptions,
        progress: Progress,
    ) -> Result<Self, Error> {
        match source {
            Source::BuiltIn => {
                let (heights, colors) = rayon::join(
                    || read::embedded_heights(BUILT_IN_HEIGHTS),
                    || read::embedded_colors(BUILT_IN_COLORS),
                );
                Ok(Self::of(heights?, Some(ColorMap::stretched(colors?.texels)), options))
            }
            Source::Files { .. } | Source::Tiles { .. } => {
                Self::read(source.files(), options, progress)
            }
            &Source::Seed { seed, side } => {
                crate::limits::check("map-size", side, crate::limits::MAP_SIDE)?;
                Ok(Self::generate(seed, side, options, progress))
            }
        }
    }

    pub fn of(mut elevation: Elevation, colors: Option<ColorMap>, options: &LoadOptions) -> Self {
        let waters = Waters::find(&mut elevation, colors.is_some(), options);
        let mut scaling = Scaling::new(
            &elevation,
            colors.as_ref().map(|colors| colors.size),
            options.edge,
            options.read.rules,
        );
        let texels = colors.as_ref().map(|colors| &colors.texels);
        let legend = elevation.note.as_deref().and_then(|text| Legend::parse(text, texels));
        if elevation.note.is_some() {
            // Generated heights are seamless at any size.
            scaling.edge = options.edge.unwrap_or(Edge::Wrap);
        }
        let metres =
            scaling.metres_range().filter(|_| elevation.is_real && options.biome.is_none());
        Self {
            levels: scaling.levels(&elevation),
            colors,
            scaling,
            legend,
            waters,
            country: metres.map(|metres| Country::real(elevation.georeference.as_ref(), metres)),
            georeference: elevation.georeference,
            warnings: elevation.warnings,
        }
    }

    fn read(
        (heights, colors): (&[PathBuf], &[PathBuf]),
        options: &LoadOptions,
        progress: Progress,
    ) -> Result<Self, Error> {
        let count = (heights.len() + colors.len()) as f32;
        let mut elevation = read::read_heights(heights, &options.read, &|done| {
            progress(done * heights.len() as f32 / count)
        })?;
        let mut pictures = Vec::new();
        for (index, path) in (heights.len()..).zip(colors) {
            let mut picture =
                read::read_colors(path, &|done| progress((index as f32 + done) / count))?;
            elevation.warnings.append(&mut picture.warnings);
            pictures.push(picture);
        }
        let place = || ColorMap::new(pictures, colors, elevation.georeference.as_ref());
        let colors = (!colors.is_empty()).then(place).transpose()?;
        Ok(Self::of(elevation, colors, options))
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
            waters: None,
            country: None,
            georeference: None,
            warnings: Vec::new(),
        }
    }
}
