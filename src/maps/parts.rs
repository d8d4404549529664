//! A world's ingredients, as its files give them.

use std::{path::PathBuf, sync::Arc};

use super::geo::{EARTH_RADIUS_METRES, Georeference};
use super::read::{self, Elevation};
use super::{
    generator_note::GeneratorNote, painted_water, photo::ColorMap, scaling::Scaling, waters::Waters,
};
use crate::world::plan::{GivenColors, PAINTED_SIDE, Plan, Water, WorldInputs};
use crate::world::{country::Country, origin::Origin};
use crate::{Decisions, Edge, Error, LoadOptions, Progress, Source, memory, raster::Raster};

const BUILT_IN_HEIGHTS: &[u8] = include_bytes!("../../assets/height.png");
const BUILT_IN_COLORS: &[u8] = include_bytes!("../../assets/color.png");

/// The Earth's air bends a level ray by this fraction of the ground's own curve.
const REFRACTION: f64 = 0.13;
/// A map of a continent is curved no more tightly than this many of its sides, or little would show.
const TIGHTEST_RADIUS_SIDES: f64 = 4.0;

pub struct Parts {
    pub levels: Raster<u16>,
    pub colors: Option<ColorMap>,
    pub scaling: Scaling,
    pub note: Option<GeneratorNote>,
    /// The map's own, unless a water level was given.
    pub waters: Option<Waters>,
    /// How a real place is painted, unless a biome was given.
    pub country: Option<Country>,
    pub georeference: Option<Georeference>,
    pub warnings: Vec<String>,
    pub decisions: Decisions,
}

/// Reads a source's files, or the built-in ones if it has none.
pub fn inputs(
    source: &Source,
    options: &LoadOptions,
    progress: Progress,
) -> Result<WorldInputs, Error> {
    let parts = if *source == Source::BuiltIn {
        memory::check_map([1024; 2])?;
        let (heights, colors) = read::embedded(BUILT_IN_HEIGHTS, BUILT_IN_COLORS)
            .map_err(read::refusal("the built-in map".as_ref()))?;
        Parts::of(heights, Some(ColorMap::stretched(colors.texels)), options)
    } else {
        Parts::read(source.files(), options, progress)?
    };
    Ok(parts.into_inputs(options))
}

impl Parts {
    pub fn of(mut elevation: Elevation, colors: Option<ColorMap>, options: &LoadOptions) -> Self {
        let color_size = colors.as_ref().map(|colors| colors.size);
        let fresh = Decisions::about(&elevation.heights, color_size);
        let mut decisions =
            options.decisions.filter(|it| it.checksum == fresh.checksum).unwrap_or(fresh);
        decisions.is_dry &= options.water_level.is_none();
        let waters = if decisions.is_dry {
            None
        } else {
            Waters::find(&mut elevation, colors.is_some(), options)
        };
        let mut scaling = Scaling::new(&elevation, color_size, options.edge, options.read.rules);
        scaling.rescale(*decisions.units_per_value.get_or_insert(scaling.units_per_value));
        let texels = colors.as_ref().map(|colors| &colors.texels);
        let note = elevation.note.as_deref().and_then(|text| GeneratorNote::parse(text, texels));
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
            note,
            waters,
            country: metres.map(|metres| country(elevation.georeference.as_ref(), metres)),
            georeference: elevation.georeference,
            warnings: elevation.warnings,
            decisions,
        }
    }

    pub fn read(
        (heights, colors): (&[PathBuf], &[PathBuf]),
        options: &LoadOptions,
        progress: Progress,
    ) -> Result<Self, Error> {
        let count = (heights.len() + colors.len()) as f32;
        let mut elevation = read::read_heights(heights, &options.read, &|done| {
            progress(done * heights.len() as f32 / count)
        })?;
        memory::check_map(elevation.heights.size())?;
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

    fn into_inputs(self, options: &LoadOptions) -> WorldInputs {
        let Self { mut levels, colors, scaling, note, mut waters, mut decisions, .. } = self;
        let Self { country, georeference, warnings, .. } = self;
        let biome = options.biome.or(note.map(|note| note.biome)).unwrap_or_default();
        // Our own colour maps are painted again when asked for another look. Others are kept.
        let colors = colors.filter(|_| note.is_none_or(|note| note.biome == biome));
        let is_painted = colors.as_ref().is_none_or(|colors| colors.has_gaps);
        let tidal_flats = waters.as_mut().and_then(|it| it.tidal_flats.take()).map(Arc::new);
        let (water, ripples) = match (note, waters, &colors) {
            (Some(note), ..) => (Water::Level(note.water_level), None),
            (_, Some(Waters { is_wet, main_height, .. }), _) => {
                let main_level = scaling.level(main_height);
                (Water::Bodies { is_wet: is_wet.into(), main_level }, None)
            }
            (.., Some(colors)) if options.water_level.is_none() && !decisions.is_dry => {
                painted_water::find(&mut levels, &colors.texels, options.read.rules)
            }
            _ => (Water::None, None),
        };
        decisions.is_dry = matches!(water, Water::None) && options.water_level.is_none();
        let sun = note.map(|note| note.sun);
        let given = |ColorMap { texels, has_gaps, .. }| {
            Arc::new(GivenColors { texels, has_gaps, painted_under: sun })
        };
        let plan = Plan {
            extent: scaling.extent,
            altitudes: scaling.altitudes,
            metres_per_unit: scaling.metres_per_world_unit,
            planet_radius: georeference.as_ref().and_then(|it| planet_radius(it, &scaling)),
            sun: sun.unwrap_or_default(),
            water,
            ripples,
            tidal_flats,
            country: country.unwrap_or(biome.into()),
            colors: colors.map(given),
            painted_side: (is_painted && note.is_none()).then_some(PAINTED_SIDE),
            has_plants: note.is_some(),
            ..Plan::plain(levels.size(), scaling.edge)
        };
        let globe = georeference.filter(Georeference::is_placed).map(|it| Box::new(it) as _);
        let decisions = Some(decisions);
        let origin = Origin { is_generated: note.is_some(), warnings, decisions, globe };
        WorldInputs { levels, plan, origin }
    }
}

/// In world units, as it looks from the ground. `None` unless the cells have a size.
fn planet_radius(place: &Georeference, scaling: &Scaling) -> Option<f64> {
    let metres = match place.system().filter(|system| !system.is_on_earth()) {
        Some(system) => system.mean_radius_metres(),
        None => EARTH_RADIUS_METRES / (1.0 - REFRACTION),
    };
    let units = metres / place.cell_metres().and(scaling.metres_per_world_unit)?;
    Some(units.max(TIGHTEST_RADIUS_SIDES * scaling.extent[0].max(scaling.extent[1])).round())
}

/// `range_metres` holds the heights of the first level and the last.
fn country(place: Option<&Georeference>, range_metres: [f64; 2]) -> Country {
    match place.and_then(Georeference::system).filter(|system| !system.is_on_earth()) {
        Some(system) => Country::of_planet(system.mean_radius_metres(), range_metres),
        None => {
            let middle = place.and_then(|place| place.degrees_at(place.far_corner() / 2.0));
            Country::on_earth(middle.map(|degrees| degrees.y), range_metres)
        }
    }
}
