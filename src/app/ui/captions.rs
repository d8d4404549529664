//! What the window says of a world.

use voxelspace::{Source, Sun};

use crate::{game::LoadedWorld, values::name, world_spec::WorldSpec};

/// On a 1024² map.
const FLAT_RELIEF_UNITS: f64 = 20.0;

impl WorldSpec {
    pub fn name(&self) -> String {
        match &self.source {
            Source::Files { .. } | Source::Tiles { .. } => self.source.name(),
            Source::Seed { seed, .. } => {
                let mut biome = name(self.options.biome.unwrap_or_default());
                biome[..1].make_ascii_uppercase();
                format!("{biome}, seed {seed}")
            }
            _ => "The built-in world".into(),
        }
    }
}

impl LoadedWorld {
    /// A further line for a notice, where the land would disappoint.
    pub fn advice(&self) -> &'static str {
        let terrain = self.world.terrain();
        let [lowest, highest] = terrain.height_range();
        let is_flat = highest - lowest < FLAT_RELIEF_UNITS * terrain.scale();
        if is_flat { "\nThis land is low for its width: 6 makes it steeper" } else { "" }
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
}
