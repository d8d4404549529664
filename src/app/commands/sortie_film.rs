//! The autopilot's sortie, as `render` films it.

use anyhow::Result;
use voxelspace::{Camera, Object, Settings, World};

use crate::game::{Controls, Game, Journey, LONGEST_FRAME_SECONDS, Outcome};

/// The film goes on this long after the sortie has ended.
const CLOSING_SECONDS: f64 = 1.5;

/// The same world and frame rate always give the same sortie.
pub struct SortieFilm {
    pub world: World,
    journey: Journey,
}

impl SortieFilm {
    /// On the pad, seen from behind.
    pub fn new(world: World, settings: &Settings, frame_size: (usize, usize)) -> Self {
        let mut journey = Journey::new(&Camera::default(), None, world.terrain());
        journey.pilot.start(Game::Sortie, world.terrain(), None, &Default::default());
        journey.wants_chase = true;
        journey.fit_chase(settings, frame_size, 1.0);
        journey.switch_autopilot(world.terrain());
        Self { world, journey }
    }

    /// Flies it unseen for up to so many frames. Returns how many it takes, and how it ends.
    pub fn rehearse(mut self, most_frames: u64, fps: f64) -> Result<(u64, &'static str)> {
        for frames in 1..most_frames {
            self.advance(1.0 / fps)?;
            let ending = match self.journey.pilot.sortie().and_then(|sortie| sortie.outcome) {
                Some(Outcome::Won(_)) => "sortie won",
                Some(_) => "sortie lost",
                None => continue,
            };
            return Ok((most_frames.min(frames + 1 + (CLOSING_SECONDS * fps) as u64), ending));
        }
        Ok((most_frames, "the film ended before the sortie did; give --demo more seconds"))
    }

    pub fn advance(&mut self, seconds: f64) -> Result<()> {
        let steps = (seconds / LONGEST_FRAME_SECONDS).ceil();
        for _ in 0..steps as u32 {
            self.journey.advance(seconds / steps, &Controls::default(), self.world.terrain());
            for change in self.journey.take_changes() {
                change.apply(&mut self.world)?;
            }
        }
        Ok(())
    }

    pub fn is_fighting(&self) -> bool {
        let rockets = &self.journey.pilot.rockets;
        rockets.lock.is_some() || !rockets.flying.is_empty()
    }

    pub fn shot(&self) -> (Camera, Vec<Object>) {
        (self.journey.eye(self.world.terrain()), self.journey.objects(self.world.terrain()))
    }
}
