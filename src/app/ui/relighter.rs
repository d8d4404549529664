//! Brings a world's shadows and colour map up to date with its sun, on other threads.

use anyhow::Result;
use voxelspace::{Sun, World};

use super::job::Job;

/// Shadows are cast again and again while the sun moves. Painting is slow, so it waits for the sun
/// to rest, and has its own thread, where it holds up no shadows.
pub struct Relighter {
    /// The suns that the world's shadows and colour map were made for.
    shadows_sun: Sun,
    painted_sun: Sun,
    casting: Job<World>,
    painting: Job<World>,
}

impl Relighter {
    /// For a world whose light is up to date.
    pub fn new(world: &World) -> Self {
        let sun = world.terrain().sun();
        Self {
            shadows_sun: sun,
            painted_sun: sun,
            casting: Job::default(),
            painting: Job::default(),
        }
    }

    pub fn is_behind(&self, world: &World) -> bool {
        self.casting.is_busy() || [self.shadows_sun, self.painted_sun] != [world.terrain().sun(); 2]
    }

    /// Takes finished work into the world. Returns whether its colours changed.
    pub fn poll(&mut self, world: &mut World) -> Result<bool> {
        let sun = world.terrain().sun();
        if let Some(cast) = self.casting.poll().transpose()? {
            self.shadows_sun = cast.terrain().sun();
            *world = cast.under(sun)?;
        }
        // Shadows come with the colours that they started from, which would undo a painting.
        if self.casting.is_busy() {
            return Ok(false);
        }
        let painted = self.painting.poll().transpose()?;
        if let Some(painted) = painted.filter(|painted| painted.terrain().sun() == sun) {
            *world = painted;
            *self = Self::new(world);
            return Ok(true);
        }
        Ok(false)
    }

    /// Whether a job has a clone of the world, and will bring it back.
    pub fn is_busy(&self) -> bool {
        self.casting.is_busy() || self.painting.is_busy()
    }

    /// Starts what is due.
    pub fn start(&mut self, world: &World, sun_rests: bool) {
        let (sun, world) = (world.terrain().sun(), world.clone());
        if self.casting.is_busy() {
            return;
        }
        if self.shadows_sun != sun {
            self.casting = Job::start(move || Ok(world.with_shadows()));
        } else if self.painted_sun != sun && sun_rests && !self.painting.is_busy() {
            self.painting = Job::start(move || repainted(&world));
        }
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

fn repainted(world: &World) -> Result<World> {
    Ok(world.relit(world.terrain().sun(), world.height_scale(), &|_| ())?)
}
