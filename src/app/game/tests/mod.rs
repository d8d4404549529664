//! Whole flights, simulated.

mod enemy;
mod handling;
mod missions;
mod trial;
mod views;

use voxelspace::{Biome, Camera, Edge, LoadOptions, Source, Terrain, World};

use super::{
    Controls, Craft, Difficulty, Event, Floor, Footing, GameLoop, Handling, MissionKind, Orders,
    Simulation,
};
use crate::{game::LoadedWorld, world_spec::WorldSpec};

fn forward() -> Controls {
    Controls { forward: 1.0, ..Controls::default() }
}

fn climbing(climb: f64) -> Controls {
    Controls { climb, ..Controls::default() }
}

/// With the height that each column gives, which is in units if the longer side is 1024.
pub fn ground(size: (usize, usize), edge: Edge, height: impl Fn(usize) -> f64) -> LoadedWorld {
    let levels =
        Vec::from_iter((0..size.0 * size.1).map(|index| (height(index % size.0) * 257.0) as u16));
    let mut options = LoadOptions::default();
    options.edge = Some(edge);
    LoadedWorld::new(WorldSpec::default(), World::from_heights(size, &levels, &options).unwrap())
}

/// 1024 units from west to east.
pub fn strip(height: impl Fn(usize) -> f64) -> LoadedWorld {
    ground((1024, 2), Edge::Mirror, height)
}

pub fn plain() -> LoadedWorld {
    strip(|_| 0.0)
}

/// A plain, and from x = 400 a slope of 55° up to a plateau.
fn mountain() -> LoadedWorld {
    strip(|x| (x.saturating_sub(400) as f64 * 1.43).min(233.0))
}

pub fn generated(biome: Biome, seed: u64, side: usize) -> LoadedWorld {
    let mut options = LoadOptions::default();
    options.biome = Some(biome);
    WorldSpec::new(Source::Seed { seed, side }, options).load(&|_| ()).unwrap()
}

/// A game, its world, and all that has happened in it.
pub struct Run {
    pub game: GameLoop,
    pub world: LoadedWorld,
    pub events: Vec<Event>,
}

impl Run {
    pub fn free(camera: &Camera, world: &LoadedWorld) -> Self {
        let game = GameLoop::new(Simulation::new(camera, world.world.terrain()), None);
        Self { game, world: world.clone(), events: Vec::new() }
    }

    pub fn mission(kind: MissionKind, world: &LoadedWorld) -> Self {
        let mut world = world.clone();
        let simulation =
            Simulation::start(Orders::new(kind, Difficulty::Normal), &mut world).unwrap();
        Self { game: GameLoop::new(simulation, None), world, events: Vec::new() }
    }

    pub fn terrain(&self) -> &Terrain {
        self.world.world.terrain()
    }

    fn floor(&self) -> Floor<'_> {
        self.game.simulation.floor(self.terrain())
    }

    pub fn step(&mut self, seconds: f64, controls: &Controls) -> Craft {
        self.events.extend(self.game.advance(seconds, controls, &mut self.world).unwrap());
        self.game.craft(self.terrain())
    }

    /// Flies at 30 frames a second, and returns the craft after each.
    fn fly(&mut self, controls: &Controls, seconds: f64) -> Vec<Craft> {
        (0..(30.0 * seconds) as u32).map(|_| self.step(1.0 / 30.0, controls)).collect()
    }
}

fn hovering(x: f64, z: f64, yaw_degrees: f64, world: &LoadedWorld) -> Run {
    Run::free(&Camera::level(x, 1.0, z, yaw_degrees), world)
}
