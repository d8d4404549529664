//! Whole flights, simulated.

mod handling;
mod sortie;
mod trial;
mod views;

use voxelspace::{Biome, Camera, Edge, LoadOptions, Source, Terrain, World};

use super::{
    Controls, Event, Game, Handling, Pilot,
    craft::{Craft, Footing},
    floor::Floor,
};

fn forward() -> Controls {
    Controls { forward: 1.0, ..Controls::default() }
}

fn climbing(climb: f64) -> Controls {
    Controls { climb, ..Controls::default() }
}

/// 1024 units from west to east, with the height that each column gives.
fn strip(height: impl Fn(usize) -> f64) -> Terrain {
    let levels: Vec<_> = (0..2048).map(|index| (height(index % 1024) * 257.0) as u16).collect();
    Terrain::new((1024, 2), &levels, &[0; 2048], Edge::Mirror).unwrap()
}

fn plain() -> Terrain {
    strip(|_| 0.0)
}

/// A plain, and from x = 400 a slope of 55° up to a plateau.
fn mountain() -> Terrain {
    strip(|x| (x.saturating_sub(400) as f64 * 1.43).min(233.0))
}

fn generated(biome: Biome, side: usize) -> World {
    let mut options = LoadOptions::default();
    options.biome = Some(biome);
    World::load(&Source::Seed { seed: 5, side }, &options, &|_| ()).unwrap()
}

/// Flies at 30 frames a second, and returns the craft after each.
fn fly(pilot: &mut Pilot, terrain: &Terrain, controls: &Controls, seconds: f64) -> Vec<Craft> {
    let frame = |_| {
        pilot.advance(1.0 / 30.0, controls, terrain);
        pilot.craft(terrain)
    };
    (0..(30.0 * seconds) as u32).map(frame).collect()
}

fn hovering(x: f64, z: f64, yaw_degrees: f64, terrain: &Terrain) -> Pilot {
    Pilot::new(&Camera::level(x, 1.0, z, yaw_degrees), terrain)
}
