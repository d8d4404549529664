//! The worlds to choose from: the built-in one, each biome at one seed, and the user's maps.

mod picker;
mod previews;

use clap::ValueEnum;
pub use picker::Picker;
pub use previews::Previews;
use voxelspace::{Biome, LoadOptions, Source};

use crate::world_spec::{DEFAULT_SIDE, WorldSpec};

pub struct WorldList {
    pub seed: u64,
    side: usize,
    /// It is always on the list, with the flags that it came with.
    launched: WorldSpec,
    maps: Vec<WorldSpec>,
}

impl WorldList {
    /// `maps` are those of the folder that `launched` is in, and are read as it is.
    pub fn new(launched: WorldSpec, maps: &[Source]) -> Self {
        let (seed, side) = launched.generated().unwrap_or((1, DEFAULT_SIDE));
        let spec = |source: &Source| WorldSpec { source: source.clone(), ..launched.clone() };
        Self { seed, side, maps: maps.iter().map(spec).collect(), launched }
    }

    pub fn worlds(&self) -> Vec<WorldSpec> {
        let generated = Biome::value_variants().iter().map(|&biome| {
            let mut spec = WorldSpec::new(
                Source::Seed { seed: self.seed, side: self.side },
                LoadOptions::default(),
            );
            spec.options.biome = Some(biome);
            spec
        });
        let mut worlds = vec![WorldSpec::default()];
        worlds.extend(generated);
        let first_map = worlds.len();
        worlds.extend(self.maps.iter().cloned());
        match worlds.iter_mut().find(|world| world.is_same_ground(&self.launched)) {
            Some(world) => *world = self.launched.clone(),
            None => worlds.insert(first_map, self.launched.clone()),
        }
        worlds
    }

    /// Adds maps that are not there yet.
    pub fn add(&mut self, source: &Source, options: &LoadOptions) {
        let spec = WorldSpec::new(source.clone(), options.clone());
        if matches!(source, Source::Files { .. } | Source::Tiles { .. })
            && !self.worlds().iter().any(|map| map.is_same_ground(&spec))
        {
            self.maps.push(spec);
        }
    }

    /// The world `step` places on, round the ends.
    pub fn step_from(&self, world: &WorldSpec, step: i32) -> WorldSpec {
        let mut worlds = self.worlds();
        let index = worlds.iter().position(|other| other.is_same_ground(world)).unwrap_or(0);
        worlds.swap_remove((index as i32 + step).rem_euclid(worlds.len() as i32) as usize)
    }
}
