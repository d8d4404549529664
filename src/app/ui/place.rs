//! A world, and what would load it again.

use voxelspace::{LoadOptions, Source, World};

use crate::cli::name;

#[derive(Clone)]
pub struct Place {
    pub world: World,
    pub source: Source,
    pub options: LoadOptions,
}

impl Place {
    pub fn name(&self) -> String {
        match &self.source {
            Source::Files { heights, .. } => {
                heights.file_name().unwrap_or_default().to_string_lossy().into()
            }
            Source::Seed { seed, .. } => {
                format!("--seed {seed} --biome {}", name(self.world.biome().unwrap_or_default()))
            }
            _ => "The built-in world".into(),
        }
    }

    /// The flags that told how to read the last file do not hold for the next.
    pub fn options_for_another(&self) -> LoadOptions {
        let mut options = LoadOptions::default();
        options.sun = self.options.sun;
        options.biome = self.options.biome;
        options
    }
}
