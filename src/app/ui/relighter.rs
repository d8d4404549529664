//! Brings a world's shadows and colour map up to date with its sun, on other threads.

use std::thread::{self, JoinHandle};

use anyhow::{Result, anyhow};
use voxelspace::{Error, Sun, World};

/// Shadows are cast again and again while the sun moves. Painting is slow, so it waits for the sun
/// to rest, and has its own thread, where it holds up no shadows.
pub struct Relighter {
    /// The suns that the world's shadows and colour map were made for.
    shadows_sun: Sun,
    painted_sun: Sun,
    casting: Option<JoinHandle<World>>,
    painting: Option<JoinHandle<Result<World, Error>>>,
}

impl Relighter {
    /// For a world whose light is up to date.
    pub fn new(world: &World) -> Self {
        let sun = world.terrain().sun();
        Self { shadows_sun: sun, painted_sun: sun, casting: None, painting: None }
    }

    pub fn is_behind(&self, world: &World) -> bool {
        self.casting.is_some() || [self.shadows_sun, self.painted_sun] != [world.terrain().sun(); 2]
    }

    /// Takes finished work into the world, and starts more. Returns whether its colours changed.
    pub fn poll(&mut self, world: &mut World, sun_rests: bool) -> Result<bool> {
        let sun = world.terrain().sun();
        if let Some(cast) = finished(&mut self.casting)? {
            self.shadows_sun = cast.terrain().sun();
            *world = cast.under(sun)?;
        }
        // Shadows come with the colours that they started from, which would undo a painting.
        if self.casting.is_some() {
            return Ok(false);
        }
        let painted = finished(&mut self.painting)?.transpose()?;
        if let Some(painted) = painted.filter(|painted| painted.terrain().sun() == sun) {
            *world = painted;
            *self = Self::new(world);
            return Ok(true);
        }
        if self.shadows_sun != sun {
            let world = world.clone();
            self.casting = Some(thread::Builder::new().spawn(move || world.with_shadows())?);
        } else if self.painted_sun != sun && sun_rests && self.painting.is_none() {
            let world = world.clone();
            self.painting = Some(thread::Builder::new().spawn(move || repainted(&world))?);
        }
        Ok(false)
    }

    /// Does all that is left, at once.
    pub fn catch_up(&mut self, world: &mut World) -> Result<()> {
        if self.is_behind(world) {
            *world = repainted(world)?;
            *self = Self::new(world);
        }
        Ok(())
    }
}

fn repainted(world: &World) -> Result<World, Error> {
    world.relit(world.terrain().sun(), world.height_scale(), &|_| ())
}

fn finished<T>(job: &mut Option<JoinHandle<T>>) -> Result<Option<T>> {
    let outcome = job.take_if(|job| job.is_finished()).map(JoinHandle::join);
    outcome.transpose().map_err(|_| anyhow!("The world could not be lit"))
}
