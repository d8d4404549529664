//! Joins the parts, and passes time to them.

mod actions;
mod choices;
mod lessons;
mod missions;
mod pages;
mod picture;
mod seat;
#[cfg(test)]
mod tests;

use std::{
    collections::HashMap,
    io::{self, Write},
    time::Duration,
};

use anyhow::Result;
use glam::DVec2;
use voxelspace::{Camera, Frame, Renderer, Source, World};

use missions::Missions;

use super::{
    Preferences, PreferencesFile,
    aim::{self, Aim},
    daylight::Daylight,
    display::Display,
    guide::Guide,
    hud::{self, Hud},
    meter::Meter,
    minimap::Minimap,
    photo::PhotoJob,
    recording::Recording,
    screens::{Screen, Screens},
    tuning::Tuning,
    world_list::Previews,
    worlds::{Arrival, Worlds},
};
use crate::{
    canvas::Layer,
    change::Change,
    cli::PlayArgs,
    flight::{Flight, Keyframe},
    game::{
        self, Controls, Footing, GameLoop, LONGEST_FRAME_SECONDS, LoadedWorld, Outcome, Simulation,
        Viewer,
    },
    lab::Lab,
    sound::{Heard, Listener},
};

pub struct Session {
    worlds: Worlds,
    daylight: Daylight,
    game: GameLoop,
    viewer: Viewer,
    recording: Recording,
    missions: Missions,
    aim: Aim,
    listener: Listener,
    photo_job: PhotoJob,
    tuning: Tuning,
    lab: Lab,
    guide: Guide,
    renderer: Renderer,
    display: Display,
    meter: Meter,
    glass: Layer,
    hud: Hud,
    screens: Screens,
    previews: Previews,
    /// As they are now, with what the flags have set.
    preferences: Preferences,
    preferences_file: PreferencesFile,
    /// What is printed on the keys, by their places.
    layout: HashMap<&'static str, char>,
    /// In fractions of the picture's width and height.
    pointer: Option<DVec2>,
    pub wants_to_quit: bool,
}

impl Session {
    pub fn new(
        args: &PlayArgs,
        renderer: Renderer,
        frame: Frame<'static>,
        place: LoadedWorld,
        folder: &[Source],
        replay: Option<Flight>,
        preferences_file: PreferencesFile,
    ) -> Result<Self> {
        let terrain = place.world.terrain();
        let camera =
            args.view.camera.unwrap_or_else(|| game::opening_view(terrain, &place.spec.source));
        // A pose that was asked for is shown exactly.
        let has_own_pose = args.view.camera.is_none() && replay.is_none();
        let (mut preferences, faults) = preferences_file.read();
        preferences.wants_chase &= has_own_pose;
        preferences.is_muted |= args.mute;
        preferences.is_full_screen |= args.fullscreen;
        preferences.difficulty = args.mission.difficulty.unwrap_or(preferences.difficulty);
        let game = GameLoop::new(Simulation::new(&camera, terrain), replay);
        let mut hud = Hud::new(
            has_own_pose
                && args.mission.orders().is_none()
                && args.campaign.is_none()
                && !args.demo,
        );
        match (folder.len(), place.advice().trim()) {
            (0 | 1, "") => {}
            (0 | 1, advice) => hud.notify(advice),
            (count, _) => hud.notify(format!("Enter shows all {count} maps")),
        }
        let mut session = Self {
            tuning: Tuning::new(&args.view, terrain),
            worlds: Worlds::new(place, folder),
            daylight: Daylight::default(),
            game,
            viewer: Viewer::new(preferences.wants_chase),
            recording: Recording::default(),
            missions: Missions::new(preferences.difficulty),
            aim: Aim::default(),
            listener: Listener::new(preferences.is_muted),
            photo_job: PhotoJob::default(),
            lab: Lab::new(),
            guide: Guide::default(),
            renderer,
            display: Display::new(frame, &args.view)?,
            meter: Meter::default(),
            glass: Layer::default(),
            hud,
            screens: Screens::default(),
            previews: Previews::default(),
            preferences,
            preferences_file,
            layout: HashMap::new(),
            pointer: None,
            wants_to_quit: false,
        };
        if let Some(orders) = args.mission.orders() {
            let craters = session.worlds.current().spec.craters.clone();
            session.start_mission(orders)?;
            craters
                .into_iter()
                .try_for_each(|it| session.worlds.current_mut().apply(Change::Crater(it)))?;
        }
        session.hud.report(session.missions.progress.read());
        if let Some(seed) = args.campaign {
            session.fly_stage(session.missions.progress.stage_to_fly(seed))?;
        }
        if args.demo {
            session.game.simulation.switch_autopilot();
        }
        if let Some(path) = &args.record {
            session.recording.start(path, &session.worlds.current().pinned_spec())?;
        }
        for fault in faults {
            let _ = writeln!(io::stderr(), "warning: {fault}");
            session.hud.notify(fault);
        }
        session.label_keys();
        session.follow_look()?;
        session.record();
        Ok(session)
    }

    /// What the exit code must tell.
    pub fn outcome(&self) -> Result<()> {
        self.recording.outcome()
    }

    /// What is heard now. Each effect is given once.
    pub fn take_sound(&mut self) -> Heard {
        let is_tried =
            matches!(self.screens.top(), Some(Screen::Settings(it)) if it.is_on_volume());
        self.listener.take(&self.game, self.worlds.terrain(), self.is_paused() && !is_tried)
    }

    pub fn title(&self) -> String {
        let mode = hud::mode(self.tuning.settings());
        let view = self.lab.view_name().map(|name| format!(" - {name}")).unwrap_or_default();
        let paused = if self.is_paused() { " - paused" } else { "" };
        let lesson = self
            .guide
            .lesson()
            .map(|lesson| format!(" - tour: {}", lesson.name))
            .unwrap_or_default();
        let page = self
            .screens
            .top()
            .and_then(|top| top.name(&self.preferences))
            .map(|name| format!(" - {name}"))
            .unwrap_or_default();
        let game = self.game_name().map(|name| format!(" - {name}")).unwrap_or_default();
        let world = self.worlds.current().spec.name();
        format!(
            "voxelspace - {mode}{view}{lesson}{game}{page} - {:.0} fps{paused} - {world}",
            self.meter.fps
        )
    }

    fn game_name(&self) -> Option<String> {
        let simulation = &self.game.simulation;
        let sortie = simulation.sortie.as_ref()?;
        Some(match sortie.outcome {
            _ if sortie.mission.combat.is_none() => "trial".into(),
            Some(Outcome::Won(_)) => "sortie won".into(),
            Some(_) => "sortie lost".into(),
            None if simulation.craft.footing == Footing::Landed => "sortie, landed".into(),
            None => format!("sortie, {} left", simulation.status()?.tally[0]),
        })
    }

    /// Whether nothing moves, so that the picture need only be drawn when something happens.
    pub fn is_still(&self, controls: &Controls) -> bool {
        self.is_paused() && !controls.moves_sun() && !aim::is_aiming(controls)
    }

    /// Whether anything goes on that is worth watching while the hands are elsewhere.
    pub fn runs_by_itself(&self) -> bool {
        let is_flown = self.game.simulation.autopilot.is_some() || self.game.is_replay();
        is_flown || self.recording.is_on() || self.daylight.is_running()
    }

    /// Whether a mission is on, or its result on show.
    pub fn is_in_game(&self) -> bool {
        self.game.simulation.sortie.is_some()
    }

    /// A mission waits while anything covers it.
    fn is_paused(&self) -> bool {
        let is_covered = self.screens.top().is_some() || self.lab.view_name().is_some();
        self.screens.is_paused() || is_covered && self.game.simulation.is_competing()
    }

    /// Whether something on the screen uses the pointer, which must then stay free.
    pub fn uses_pointer(&self) -> bool {
        self.lab.uses_pointer() || self.screens.top().is_some()
    }

    /// Whether the picture takes the window's shape and size, and not those of `--size`.
    pub fn fill_window(&mut self, fills: bool) {
        self.display.fills_window = fills;
    }

    /// Lets time pass. Returns whether the picture may have changed.
    pub fn advance(&mut self, elapsed: Duration, controls: &Controls) -> bool {
        let expired = self.hud.notice.take_if(|notice| notice.is_over()).is_some();
        let loading = self.worlds.progress().is_some();
        match self.worlds.poll() {
            Some(Ok((Arrival::Replaced, _))) => self.arrive(),
            Some(Ok((Arrival::Rescaled, before))) => self.follow_rescaling(&before.world),
            Some(Err(error)) => self.hud.report(Err(error)),
            None => {}
        }
        let outcome = self.follow_villages();
        self.hud.report(outcome);
        let previewed = self.advance_previews();
        let taught = self.advance_guide();
        let relighting = self.advance_light(elapsed, controls);
        let photographed = self
            .photo_job
            .poll()
            .map(|photo| self.hud.notify(photo.unwrap_or_else(|error| format!("{error:#}"))))
            .is_some();
        if self.is_paused() {
            let seconds = elapsed.as_secs_f64().min(LONGEST_FRAME_SECONDS);
            if !self.screens.has_page() && self.aim.advance(seconds, controls, &self.shot().0) {
                self.screens.close_menu();
            }
            let has_news = expired || loading || previewed || taught || relighting || photographed;
            return has_news || aim::is_aiming(controls);
        }
        self.aim = Aim::in_flight(controls);
        let outcome = self
            .fly(elapsed.as_secs_f64(), &Controls { lamp: self.missions.is_lamp_on, ..*controls });
        self.hud.report(outcome);
        self.record();
        true
    }

    fn fly(&mut self, seconds: f64, controls: &Controls) -> Result<()> {
        let events = self.game.advance(seconds, controls, self.worlds.current_mut())?;
        let terrain = self.worlds.terrain();
        self.viewer.advance(seconds.min(LONGEST_FRAME_SECONDS), &events, &self.game, terrain);
        self.hud.advance(seconds, &events, &self.game, controls, terrain);
        if self.preferences.is_calm {
            self.viewer.end_jolt();
            self.hud.alarms.soften_flash();
        }
        events.iter().for_each(|&event| self.listener.notice(event, &self.game, terrain));
        if self.game.has_replay_ended() {
            self.screens.pause();
            self.hud.notify("End of the flight: P to fly on from here");
        }
        self.note_results(&events)
    }

    /// Returns whether the light or the ground may have changed.
    fn advance_light(&mut self, elapsed: Duration, controls: &Controls) -> bool {
        let was_behind = self.worlds.is_behind();
        let seconds = elapsed.as_secs_f64().min(LONGEST_FRAME_SECONDS);
        let sun = self.worlds.terrain().sun();
        // The hour is part of a mission.
        let controls = &if self.is_in_combat() { Controls::default() } else { *controls };
        let moved = self.daylight.advance(sun, seconds, controls, self.screens.is_paused());
        match self.worlds.catch_up(moved) {
            Ok(true) => self.screens.map_mut().into_iter().for_each(Minimap::forget),
            Ok(false) => {}
            Err(error) => self.hud.report(Err(error)),
        }
        if controls.moves_sun() {
            self.hud.notify(self.worlds.current().sun_in_words());
        }
        was_behind || moved.is_some()
    }

    fn arrive(&mut self) {
        let place = self.worlds.current();
        let terrain = place.world.terrain();
        self.tuning.suit(terrain);
        self.guide.suit(terrain);
        let (camera, news) =
            (game::opening_view(terrain, &place.spec.source), place.spec.name() + place.advice());
        self.restart(&camera);
        self.screens.close_map();
        self.aim = Aim::default();
        self.hud.notify(news);
        let outcome = self.start_awaited_stage();
        self.hud.report(outcome);
        self.record_anew();
    }

    /// Starts afresh over other ground, which no mission that was on fits.
    fn restart(&mut self, camera: &Camera) {
        let mut simulation = Simulation::new(camera, self.worlds.terrain());
        simulation.handling = self.game.simulation.handling;
        simulation.autopilot = self.game.simulation.autopilot.take();
        self.game.run(simulation);
        self.viewer.restart(None);
    }

    /// Adds this moment to the recording, if there is one.
    fn record(&mut self) {
        if self.recording.is_on() {
            let (world, terrain) = (self.worlds.current(), self.worlds.terrain());
            let keyframe = Keyframe {
                seconds: self.game.seconds(),
                camera: self.viewer.eye(&self.game, terrain),
            };
            self.hud.report(self.recording.push(keyframe, &world.spec));
        }
    }

    /// A recording names one world, so another world takes another file.
    fn record_anew(&mut self) {
        match self.recording.start_anew(&self.worlds.current().pinned_spec()) {
            Ok(Some(file)) => self.hud.notify(format!("Now recording to {}", file.display())),
            outcome => self.hud.report(outcome.map(drop)),
        }
        self.record();
    }

    /// Keeps the altitude over ground that has grown or shrunk.
    fn follow_rescaling(&mut self, before: &World) {
        self.screens.map_mut().into_iter().for_each(Minimap::forget);
        let growth = self.worlds.current().world.height_scale() / before.height_scale();
        if growth != 1.0 {
            let mut camera = self.game.camera(before.terrain());
            camera.z += before.terrain().height_at(camera.x, camera.y) * (growth - 1.0);
            self.restart(&camera);
            self.record_anew();
        }
    }
}
