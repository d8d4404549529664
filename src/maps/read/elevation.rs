//! A height map, as a file or its tiles give it.

use super::{Length, Problem, Storage, voids};
use crate::{Encoding, maps::geo::Georeference, raster::Raster};

#[derive(Clone, Debug)]
pub struct Elevation {
    /// In the file's own units. A void is NaN, until it is filled.
    pub heights: Raster<f32>,
    pub min: f32,
    pub max: f32,
    /// True for each void that was filled, or empty if none was.
    pub voids: Vec<bool>,
    /// If the heights have no unit, the top of their range: 255, 65535, 1.0 or a PGM's own maximum.
    pub full_range: Option<f32>,
    pub unit: Length,
    /// Whether these are known to be a real place's heights above its sea.
    pub is_real: bool,
    /// How they were packed into colours, if they were.
    pub encoding: Option<Encoding>,
    /// What headerless samples showed, or were said, to be.
    pub(super) storage: Storage,
    pub georeference: Option<Georeference>,
    /// Such as "GeoTIFF, 32-bit float".
    pub format: String,
    /// The text of a PNG's `voxelspace` chunk.
    pub note: Option<String>,
    pub warnings: Vec<String>,
}

impl Elevation {
    /// From east to west and from north to south, if the file gives them.
    pub fn cell_metres(&self) -> Option<[f64; 2]> {
        self.georeference.as_ref()?.cell_metres()
    }

    pub fn nodata_cells(&self) -> usize {
        self.voids.iter().filter(|is_void| **is_void).count()
    }

    pub(super) fn filled(mut self) -> Result<Self, Problem> {
        [self.min, self.max] = voids::range(&self.heights.values);
        if self.min > self.max {
            return Err("every cell is a void (no data); export an area that has heights".into());
        }
        if self.heights.values.iter().any(|height| height.is_nan()) {
            self.voids = self.heights.map(f32::is_nan).values;
            voids::fill(&mut self.heights, self.min..=self.max);
        }
        Ok(self)
    }
}
