//! What a height file holds, without building a world from it.

use std::path::{Path, PathBuf};

use super::{parts::Parts, read};
use crate::{Edge, Error, LoadOptions, Progress};

/// A height file, and how it would be scaled.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MapInfo {
    /// The file's format and sample type in words, with any encoding or byte order that was found.
    pub format: String,
    /// Columns and rows.
    pub size: (usize, usize),
    /// The least and the greatest value, in the file's own units and voids aside.
    pub range: [f32; 2],
    /// The voids that were filled.
    pub nodata_cells: usize,
    /// A cell's metres from west to east and from north to south, if the file gives them.
    pub cell_metres: Option<[f64; 2]>,
    /// The metres in one world unit, if the heights have a unit.
    pub metres_per_world_unit: Option<f64>,
    /// Whether heights without a unit were stretched, because they would have been a plain.
    pub is_relief_raised: bool,
    /// As [`Terrain::extent`](crate::Terrain::extent).
    pub extent: [f64; 2],
    /// The range as world heights.
    pub height_range: [f64; 2],
    /// How the map continues past its edges.
    pub edge: Edge,
    /// The name of its coordinate system, if that is known.
    pub system: Option<String>,
    /// West, south, east and north, in degrees. Across the antimeridian, one lies beyond ±180.
    pub bounds: Option<[f64; 4]>,
    /// Whether some of it is taken as sea.
    pub has_sea: bool,
    /// The lakes that were found.
    pub lakes: usize,
    /// What looks wrong in it, each with the likely remedy.
    pub warnings: Vec<String>,
}

impl MapInfo {
    /// Reads a height file.
    pub fn read(path: &Path, options: &LoadOptions) -> Result<Self, Error> {
        Self::read_tiles(&[path.into()], options, &|_| ())
    }

    /// Reads one or more height files as one map.
    pub fn read_tiles(
        paths: &[PathBuf],
        options: &LoadOptions,
        progress: Progress,
    ) -> Result<Self, Error> {
        options.check()?;
        let elevation = read::read_heights(paths, &options.read, progress)?;
        let (format, range) = (elevation.format.clone(), [elevation.min, elevation.max]);
        let (nodata_cells, cell_metres) = (elevation.nodata_cells(), elevation.cell_metres());
        let Parts { levels, scaling, waters, georeference, warnings, .. } =
            Parts::of(elevation, None, options);
        let altitudes = scaling.altitudes.scaled(options.height_scale);
        let placed = georeference.as_ref().filter(|place| place.is_placed());
        Ok(Self {
            format,
            size: (levels.width, levels.height),
            range,
            nodata_cells,
            cell_metres,
            metres_per_world_unit: scaling.metres_per_world_unit,
            is_relief_raised: scaling.is_relief_raised,
            extent: scaling.extent,
            height_range: range.map(|value| altitudes.height(scaling.level(value).into())),
            edge: scaling.edge,
            system: placed.and_then(|place| Some(place.system()?.name.clone())),
            bounds: placed.and_then(|place| place.bounds()),
            has_sea: waters.as_ref().is_some_and(|waters| waters.has_sea),
            lakes: waters.map_or(0, |waters| waters.lakes),
            warnings,
        })
    }
}
