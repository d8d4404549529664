//! A world, and what would load it again.

use voxelspace::{Error, LoadOptions, Source, Sun, World};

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

    pub fn move_sun(&mut self, sun: Sun) -> Result<(), Error> {
        self.world = self.world.under(sun)?;
        self.options.sun = Some(sun);
        Ok(())
    }

    pub fn sun_in_words(&self) -> String {
        let Sun { azimuth_degrees, elevation_degrees } = self.world.terrain().sun();
        let side = if elevation_degrees < 0.0 { "down" } else { "up" };
        let baked = match self.world.biome() {
            Some(_) => "",
            None => " (this colour map's shadows are baked in)",
        };
        format!("Sun {azimuth_degrees:3.0}°, {:2.0}° {side}{baked}", elevation_degrees.abs())
    }

    /// The flags that told how to read the last file do not hold for the next.
    pub fn options_for_another(&self) -> LoadOptions {
        let mut options = LoadOptions::default();
        options.sun = self.options.sun;
        options.biome = self.options.biome;
        options
    }
}
