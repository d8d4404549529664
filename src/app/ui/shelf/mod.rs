//! The worlds to choose from: the built-in one, each biome at one seed, and the user's maps.

mod picker;
mod previews;

use clap::ValueEnum;
pub use picker::Picker;
pub use previews::Previews;
use voxelspace::{Biome, LoadOptions, Source};

use super::place::Address;
use crate::cli::DEFAULT_SIDE;

pub struct Shelf {
    pub seed: u64,
    side: usize,
    /// It is always on the shelf, with the flags that it came with.
    launched: Address,
    maps: Vec<Address>,
}

impl Shelf {
    /// `maps` are those of the folder that `launched` is in, and are read as it is.
    pub fn new(launched: Address, maps: &[Source]) -> Self {
        let (seed, side) = match launched.source {
            Source::Seed { seed, side } => (seed, side),
            _ => (1, DEFAULT_SIDE),
        };
        let address = |source: &Source| Address { source: source.clone(), ..launched.clone() };
        Self { seed, side, maps: maps.iter().map(address).collect(), launched }
    }

    pub fn worlds(&self) -> Vec<Address> {
        let generated = Biome::value_variants().iter().map(|&biome| {
            let mut address = Address::plain(Source::Seed { seed: self.seed, side: self.side });
            address.options.biome = Some(biome);
            address
        });
        let mut worlds = vec![Address::plain(Source::BuiltIn)];
        worlds.extend(generated);
        let first_map = worlds.len();
        worlds.extend(self.maps.iter().cloned());
        match worlds.iter_mut().find(|world| world.is(&self.launched)) {
            Some(world) => *world = self.launched.clone(),
            None => worlds.insert(first_map, self.launched.clone()),
        }
        worlds
    }

    /// Adds maps that are not there yet.
    pub fn add(&mut self, source: &Source, options: &LoadOptions) {
        let address = Address::new(source.clone(), options.clone());
        if matches!(source, Source::Files { .. } | Source::Tiles { .. })
            && !self.worlds().iter().any(|map| map.is(&address))
        {
            self.maps.push(address);
        }
    }

    /// The world `step` places on, round the ends.
    pub fn step_from(&self, world: &Address, step: i32) -> Address {
        let mut worlds = self.worlds();
        let index = worlds.iter().position(|other| other.is(world)).unwrap_or(0);
        worlds.swap_remove((index as i32 + step).rem_euclid(worlds.len() as i32) as usize)
    }
}
