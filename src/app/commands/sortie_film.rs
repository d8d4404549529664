//! The autopilot's mission, as `render` films it.

use anyhow::Result;
use voxelspace::{Camera, Object, Settings};

use crate::game::{
    Controls, GameLoop, LONGEST_FRAME_SECONDS, LoadedWorld, Orders, Outcome, Simulation, Viewer,
};

/// The film goes on this long after the sortie has ended.
const CLOSING_SECONDS: f64 = 1.5;

pub struct SortieFilm {
    pub world: LoadedWorld,
    game: GameLoop,
    viewer: Viewer,
}

impl SortieFilm {
    /// On the pad, seen from behind.
    pub fn new(
        orders: Orders,
        mut world: LoadedWorld,
        settings: &Settings,
        frame_size: (usize, usize),
    ) -> Result<Self> {
        let mut simulation = Simulation::start_over_craters(orders, &mut world)?;
        world.world.finish_light();
        simulation.switch_autopilot();
        let mut viewer = Viewer::new(true);
        viewer.fit_chase(settings, frame_size, 1.0);
        Ok(Self { world, game: GameLoop::new(simulation, None), viewer })
    }

    /// Flies it unseen for up to so many frames. Returns how many it takes, and how it ends.
    pub fn rehearse(&self, most_frames: u64, fps: f64) -> Result<(u64, String)> {
        let (mut simulation, mut world) = (self.game.simulation.clone(), self.world.clone());
        let last_seconds = (most_frames - 1) as f64 / fps;
        while let Some(sortie) =
            simulation.sortie.as_ref().filter(|it| it.seconds().unwrap_or(0.0) <= last_seconds)
        {
            if let Some((outcome, seconds)) = sortie.outcome.zip(sortie.seconds()) {
                let word = if let Outcome::Won(_) = outcome { "won" } else { "lost" };
                let (damage, score) = (100.0 * sortie.damage, sortie.score.points);
                let ending =
                    format!("sortie {word} in {seconds:.2} s, damage {damage:.0}%, score {score}");
                return Ok((
                    most_frames.min(1 + ((seconds + CLOSING_SECONDS) * fps) as u64),
                    ending,
                ));
            }
            simulation.tick(&Controls::default(), &mut world)?;
        }
        Ok((most_frames, "the film ended before the sortie did; give --demo more seconds".into()))
    }

    pub fn advance(&mut self, seconds: f64) -> Result<()> {
        let steps = (seconds / LONGEST_FRAME_SECONDS).ceil();
        for _ in 0..steps as u32 {
            let events =
                self.game.advance(seconds / steps, &Controls::default(), &mut self.world)?;
            self.viewer.advance(seconds / steps, &events, &self.game, self.world.world.terrain());
        }
        Ok(())
    }

    pub fn is_fighting(&self) -> bool {
        let simulation = &self.game.simulation;
        simulation.armament.lock().is_some() || !simulation.field.shots.is_empty()
    }

    pub fn shot(&self) -> (Camera, Vec<Object>) {
        let terrain = self.world.world.terrain();
        (self.viewer.eye(&self.game, terrain), self.viewer.objects(&self.game, terrain))
    }
}
