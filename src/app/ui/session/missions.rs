//! The session's side of a mission: its start, its best run, and the way back to free flight.

use anyhow::{Context, Result};

use super::Session;
use crate::{
    files,
    game::{
        Autopilot, BestRun, Difficulty, Event, MissionKind, Orders, Outcome, Simulation, Stage,
        pace,
    },
    ui::{
        briefing::Best,
        minimap::Minimap,
        progress::{Progress, Win},
    },
    world_spec::WorldSpec,
};

pub struct Missions {
    pub difficulty: Difficulty,
    pub progress: Progress,
    pub is_lamp_on: bool,
    /// Of the mission that is on.
    best_run: Option<BestRun>,
    /// It starts when its world has been made.
    awaited: Option<Stage>,
}

impl Missions {
    pub fn new(difficulty: Difficulty) -> Self {
        let progress = Progress::new(files::data_folder());
        Self { difficulty, progress, is_lamp_on: false, best_run: None, awaited: None }
    }
}

impl Session {
    pub(super) fn play(&mut self, kind: MissionKind) -> Result<()> {
        self.start_mission(Orders::new(kind, self.missions.difficulty))
    }

    /// A campaign that is won shows its medals instead.
    pub(super) fn continue_campaign(&mut self) -> Result<()> {
        let progress = &self.missions.progress;
        match progress.next_stage(progress.seed) {
            Some(stage) => return self.fly_stage(stage),
            None => self.open_shelf(Some(progress.stage_to_fly(None))),
        }
        Ok(())
    }

    /// At once if its world is on show, and else when that has been made.
    pub(super) fn fly_stage(&mut self, stage: Stage) -> Result<()> {
        self.missions.awaited = Some(stage);
        if self.is_on_ground_of(stage) {
            return self.start_awaited_stage();
        }
        self.screens.clear();
        self.game.simulation.give_up();
        self.hud.notify(self.worlds.go_exactly_to(stage.world()));
        Ok(())
    }

    fn is_on_ground_of(&self, stage: Stage) -> bool {
        let WorldSpec { source, options, .. } = self.worlds.current().spec.clone();
        WorldSpec::new(source, options).flags() == stage.world().flags()
    }

    /// Unless another world has come in place of its own.
    pub(super) fn start_awaited_stage(&mut self) -> Result<()> {
        let Some(stage) = self.missions.awaited.take().filter(|&it| self.is_on_ground_of(it))
        else {
            return Ok(());
        };
        self.start_mission(stage.orders(self.missions.difficulty))?;
        self.hud.report(
            self.missions.progress.keep(stage.seed, None).context("Progress will not be saved"),
        );
        Ok(())
    }

    pub(super) fn restart_mission(&mut self) -> Result<()> {
        let orders = self.game.simulation.sortie.as_ref().map(|sortie| sortie.mission.orders);
        orders.map_or(Ok(()), |it| {
            self.start_mission(Orders { difficulty: self.missions.difficulty, ..it })
        })
    }

    /// To a campaign's next mission after a win, and else to the same one again.
    pub(super) fn go_on_from_result(&mut self) -> Result<()> {
        match self.win() {
            Some(win) => self.fly_stage(win.stage.next()),
            None => self.restart_mission(),
        }
    }

    /// What the result on show is worth in a campaign.
    fn win(&self) -> Option<Win> {
        let sortie = self.game.simulation.sortie.as_ref().filter(|sortie| !sortie.was_assisted)?;
        let (Orders { stage, difficulty, .. }, Outcome::Won(medal)) =
            (sortie.mission.orders, sortie.outcome?)
        else {
            return None;
        };
        Some(Win { stage: stage?, difficulty, medal: medal?, score: sortie.score.points })
    }

    /// Starts it, or starts it again, on whole ground. A map that it does not fit is left as it is.
    pub(super) fn start_mission(&mut self, orders: Orders) -> Result<()> {
        let world = self.worlds.current_mut();
        let mut simulation = Simulation::start(orders, world)?;
        simulation.autopilot =
            self.game.simulation.autopilot.as_ref().map(|_| Autopilot::default());
        let (sortie, pace) = (simulation.sortie.as_ref(), pace(world.world.terrain()));
        self.missions.best_run = files::data_folder()
            .zip(sortie)
            .map(|(folder, it)| BestRun::of(&simulation, it, pace, &folder));
        let is_race = sortie.is_some_and(|sortie| sortie.mission.combat.is_none());
        self.game.run(simulation);
        self.screens.clear();
        self.daylight = Default::default();
        (self.hud.notice, self.missions.is_lamp_on) = (None, false);

        let best = self.missions.best_run.as_ref().map_or(Ok(None), BestRun::read);
        let best = best.context("The best run is damaged, and your next finish takes its place");
        let best = best.unwrap_or_else(|error| {
            self.hud.report(Err(error));
            None
        });
        let score =
            orders.stage.and_then(|stage| self.missions.progress.score(stage, orders.difficulty));
        self.hud.best = Best { seconds: best.as_ref().map(|run| run.duration_seconds()), score };
        self.hud.briefing_map = Minimap::small();
        self.hud.end_welcome();
        self.viewer.restart(best.filter(|_| is_race));
        Ok(())
    }

    /// Keeps a win.
    pub(super) fn note_results(&mut self, events: &[Event]) -> Result<()> {
        if !events.contains(&Event::Won) {
            return Ok(());
        }
        let kept = self.win().map(|win| self.missions.progress.keep(win.stage.seed, Some(win)));
        if let Some((file, sortie)) =
            self.missions.best_run.as_ref().zip(self.game.simulation.sortie.as_ref())
        {
            file.keep(sortie, self.worlds.current()).context("The best run was not saved")?;
        }
        kept.unwrap_or(Ok(())).context("Your progress was not saved")
    }

    /// Whether a result is on show.
    pub(super) fn is_mission_over(&self) -> bool {
        self.game.simulation.sortie.is_some() && !self.game.simulation.is_competing()
    }

    /// Whether a mission with an enemy is on, and not yet over.
    pub(super) fn is_in_combat(&self) -> bool {
        self.game.simulation.status().is_some_and(|status| status.sortie.mission.combat.is_some())
    }
}
