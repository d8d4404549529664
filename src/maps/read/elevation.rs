//! A height map that is whole: its tiles joined, and its voids filled.

use super::{heights::Grid, problem::Problem, voids};
use crate::{maps::geo::Georeference, raster::Raster};

/// What a height's number means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    /// No unit. This is the top of the range: 255, 65535, 1.0 or a PGM's own maximum.
    FullRange(f32),
    /// Metres, once multiplied by `Elevation::metres_per_unit`.
    Metres {
        /// A cell's size from east to west and from north to south, if the file gives it.
        cell_metres: Option<[f64; 2]>,
    },
}

#[derive(Clone, Debug)]
pub struct Elevation {
    /// In the file's own units. Voids are filled, and all values are finite.
    pub heights: Raster<f32>,
    pub min: f32,
    pub max: f32,
    /// True for each cell that was a void, or empty if none was.
    pub voids: Vec<bool>,
    pub nodata_cells: usize,
    pub unit: Unit,
    pub metres_per_unit: f64,
    /// Whether these are known to be a real place's heights above its sea.
    pub is_real: bool,
    pub georeference: Option<Georeference>,
    /// Such as "GeoTIFF, 32-bit float".
    pub format: String,
    /// The text of a PNG's `voxelspace` chunk.
    pub note: Option<String>,
    pub warnings: Vec<String>,
}

impl Elevation {
    pub(super) fn new(grid: Grid) -> Result<Self, Problem> {
        let Grid {
            mut heights,
            full_range,
            unit,
            is_real,
            georeference,
            format,
            note,
            warnings,
            ..
        } = grid;
        let [min, max] = voids::range(&heights.values);
        if min > max {
            return Err("every cell is a void (no data); export an area that has heights".into());
        }
        let nodata_cells = heights.values.iter().filter(|height| height.is_nan()).count();
        let mut voids = Vec::new();
        if nodata_cells > 0 {
            voids = heights.map(f32::is_nan).values;
            voids::fill(&mut heights, min..=max);
        }
        let cell_metres = georeference.as_ref().and_then(Georeference::cell_metres);
        Ok(Self {
            heights,
            min,
            max,
            voids,
            nodata_cells,
            unit: full_range.map_or(Unit::Metres { cell_metres }, Unit::FullRange),
            metres_per_unit: unit.metres,
            is_real,
            georeference,
            format,
            note,
            warnings,
        })
    }
}
