//! The frame that the lab is asked about.

use voxelspace::{Camera, Error, Sample, Settings, Terrain, Working};

#[derive(Clone, Copy)]
pub struct Shot<'a> {
    pub terrain: &'a Terrain,
    pub camera: &'a Camera,
    pub settings: &'a Settings,
    pub size: (usize, usize),
}

impl Shot<'_> {
    /// The column that lies at a fraction of the width.
    pub fn column_at(&self, fraction: f64) -> usize {
        ((fraction * self.size.0 as f64) as usize).min(self.size.0 - 1)
    }

    pub fn samples(&self, column: usize) -> Result<Vec<Sample>, Error> {
        voxelspace::trace_column(self.terrain, self.camera, self.settings, self.size, column)
    }

    pub fn working(&self, column: usize, index: usize) -> Result<Working, Error> {
        voxelspace::trace_sample(self.terrain, self.camera, self.settings, self.size, column, index)
    }
}
