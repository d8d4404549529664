//! What a height file holds, without building a world from it.

use std::path::Path;

use super::{
    LoadOptions, Parts,
    read::{self, Unit},
};
use crate::{Edge, Error};

/// A height file, and how it would be scaled.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MapInfo {
    /// The file's format and sample type, in words.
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
    /// As [`Terrain::extent`](crate::Terrain::extent).
    pub extent: [f64; 2],
    /// The range as world heights.
    pub height_range: [f64; 2],
    /// How the map continues past its edges.
    pub edge: Edge,
}

impl MapInfo {
    /// Reads a height file.
    pub fn read(path: &Path, options: &LoadOptions) -> Result<Self, Error> {
        options.check()?;
        let elevation = read::read_heights(path, &options.read)?;
        let (format, range) = (elevation.format.clone(), [elevation.min, elevation.max]);
        let (nodata_cells, unit) = (elevation.nodata_cells, elevation.unit);
        let Parts { levels, scaling, .. } = Parts::read(elevation, None, options);
        let altitudes = scaling.altitudes.scaled(options.height_scale);
        Ok(Self {
            format,
            size: (levels.width, levels.height),
            range,
            nodata_cells,
            cell_metres: if let Unit::Metres { cell_metres } = unit { cell_metres } else { None },
            metres_per_world_unit: scaling.metres_per_world_unit,
            extent: scaling.extent,
            height_range: range.map(|value| altitudes.height(scaling.level(value).into())),
            edge: scaling.edge,
        })
    }
}
