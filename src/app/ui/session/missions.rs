//! The session's side of a mission: its start, its best run, and the way back to free flight.

use anyhow::{Context, Result};

use super::Session;
use crate::{
    files,
    game::{Autopilot, BestRun, Event, MissionKind, Orders, Simulation, pace},
};

impl Session {
    pub(super) fn play(&mut self, kind: MissionKind) -> Result<()> {
        self.start_mission(Orders::new(kind, self.difficulty))
    }

    /// Starts it, or starts it again, on whole ground. A map that it does not fit is left as it is.
    pub(super) fn start_mission(&mut self, orders: Orders) -> Result<()> {
        let world = self.worlds.current_mut();
        let mut simulation = Simulation::start(orders, world)?;
        simulation.autopilot =
            self.game.simulation.autopilot.as_ref().map(|_| Autopilot::default());
        let (sortie, pace) = (simulation.sortie.as_ref(), pace(world.world.terrain()));
        self.best_run = files::data_folder()
            .zip(sortie)
            .map(|(folder, it)| BestRun::of(&simulation, it, pace, &folder));
        let is_race = sortie.is_some_and(|sortie| sortie.mission.combat.is_none());
        self.game.run(simulation);
        self.screens.clear();
        self.daylight = Default::default();
        (self.hud.notice, self.is_lamp_on) = (None, false);

        let best = self.best_run.as_ref().map_or(Ok(None), BestRun::read);
        let best = best.context("The best run is damaged, and your next finish takes its place");
        let best = best.unwrap_or_else(|error| {
            self.hud.report(Err(error));
            None
        });
        self.hud.best_seconds = best.as_ref().map(|run| run.duration_seconds());
        self.viewer.restart(best.filter(|_| is_race));
        Ok(())
    }

    /// Keeps a win.
    pub(super) fn note_results(&mut self, events: &[Event]) -> Result<()> {
        match (&self.best_run, &self.game.simulation.sortie) {
            (Some(file), Some(sortie)) if events.contains(&Event::Won) => {
                file.keep(sortie, self.worlds.current()).context("The best run was not saved")
            }
            _ => Ok(()),
        }
    }

    /// The mission whose result is on show.
    pub(super) fn finished_mission(&self) -> Option<Orders> {
        let sortie = self.game.simulation.sortie.as_ref()?;
        sortie.outcome.map(|_| sortie.mission.orders)
    }

    /// Whether a mission with an enemy is on, and not yet over.
    pub(super) fn is_in_combat(&self) -> bool {
        self.game.simulation.status().is_some_and(|status| status.sortie.mission.combat.is_some())
    }
}
