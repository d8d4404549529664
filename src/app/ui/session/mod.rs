//! Joins the parts, and passes time to them.

mod actions;
mod lessons;
mod pages;
mod picture;
mod seat;
#[cfg(test)]
mod tests;

use std::time::Duration;

use anyhow::Result;
use glam::DVec2;
use voxelspace::{Frame, Renderer, Source, World};

use super::{
    aim::{self, Aim},
    daylight::Daylight,
    display::Display,
    guide::Guide,
    hud::{self, Hud},
    meter::Meter,
    minimap::Minimap,
    photo::PhotoJob,
    screens::{Screen, Screens},
    tuning::Tuning,
    world_list::Previews,
    worlds::{Arrival, Worlds},
};
use crate::{
    cli::PlayArgs,
    flight::Flight,
    game::{self, Controls, Footing, Game, Journey, LONGEST_FRAME_SECONDS, Outcome},
    lab::Lab,
    sound::{Heard, Listener},
    world_spec::LoadedWorld,
};

pub struct Session {
    worlds: Worlds,
    daylight: Daylight,
    journey: Journey,
    /// It starts once the ground is whole again.
    next_game: Option<Game>,
    aim: Aim,
    listener: Listener,
    photo_job: PhotoJob,
    tuning: Tuning,
    lab: Lab,
    guide: Guide,
    renderer: Renderer,
    display: Display,
    meter: Meter,
    hud: Hud,
    screens: Screens,
    previews: Previews,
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
    ) -> Result<Self> {
        let terrain = place.world.terrain();
        let camera =
            args.view.camera.unwrap_or_else(|| game::opening_view(terrain, &place.spec.source));
        let mut journey = Journey::new(&camera, replay, terrain);
        // A pose that was asked for is shown exactly.
        journey.wants_chase = args.view.camera.is_none() && !journey.is_replay();
        if args.sortie {
            journey.start(Game::Sortie, terrain, &place.pinned_spec());
        }
        if args.demo {
            journey.switch_autopilot(terrain);
        }
        if let Some(path) = &args.record {
            journey.recording.start(path, &place.pinned_spec())?;
        }
        let mut hud = Hud::new(journey.wants_chase && !args.sortie && !args.demo);
        match (folder.len(), place.advice().trim()) {
            (0 | 1, "") => {}
            (0 | 1, advice) => hud.notify(advice),
            (count, _) => hud.notify(format!("Enter shows all {count} maps")),
        }
        let mut session = Self {
            tuning: Tuning::new(&args.view, terrain),
            worlds: Worlds::new(place, folder),
            daylight: Daylight::default(),
            journey,
            next_game: None,
            aim: Aim::default(),
            listener: Listener::new(args.mute),
            photo_job: PhotoJob::default(),
            lab: Lab::new(),
            guide: Guide::default(),
            renderer,
            display: Display::new(frame, &args.view)?,
            meter: Meter::default(),
            hud,
            screens: Screens::default(),
            previews: Previews::default(),
            pointer: None,
            wants_to_quit: false,
        };
        session.follow_look()?;
        session.record();
        Ok(session)
    }

    /// What the exit code must tell.
    pub fn outcome(&self) -> Result<()> {
        self.journey.recording.outcome()
    }

    /// What is heard now. Each effect is given once.
    pub fn take_sound(&mut self) -> Heard {
        self.listener.take(&self.journey, self.worlds.terrain(), self.is_paused())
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
            .and_then(Screen::name)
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
        let pilot = &self.journey.pilot;
        let Some(sortie) = pilot.sortie() else { return pilot.trial().map(|_| "trial".into()) };
        let is_landed = self.journey.craft(self.worlds.terrain()).footing == Footing::Landed;
        Some(match sortie.outcome {
            Some(Outcome::Won(_)) => "sortie won".into(),
            Some(_) => "sortie lost".into(),
            None if is_landed => "sortie, landed".into(),
            None => format!("sortie, {} left", sortie.standing().count()),
        })
    }

    /// Whether nothing moves, so that the picture need only be drawn when something happens.
    pub fn is_still(&self, controls: &Controls) -> bool {
        self.is_paused() && !controls.moves_sun() && !aim::is_aiming(controls)
    }

    /// A game waits while a page hides it.
    fn is_paused(&self) -> bool {
        self.journey.is_paused() || self.screens.has_page() && self.journey.pilot.is_competing()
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
        let previewed = self.advance_previews();
        let taught = self.advance_guide();
        let relighting = self.advance_light(elapsed, controls);
        if let Some(game) = self.next_game.take() {
            self.journey.start(game, self.worlds.terrain(), &self.worlds.current().pinned_spec());
            self.screens.close_menu();
        }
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
        let (seconds, terrain) = (elapsed.as_secs_f64(), self.worlds.terrain());
        let events = self.journey.advance(seconds, controls, terrain);
        self.hud.advance(seconds, &events, &self.journey, controls, terrain);
        for event in events {
            self.listener.notice(event, &self.journey, self.worlds.terrain());
        }
        for change in self.journey.take_changes() {
            self.hud.report(self.worlds.apply(change));
        }
        if self.is_paused() {
            self.hud.notify("End of the flight: P to fly on from here");
        }
        self.record();
        self.hud.report(self.journey.pilot.take_trouble());
        true
    }

    /// Returns whether the light or the ground may have changed.
    fn advance_light(&mut self, elapsed: Duration, controls: &Controls) -> bool {
        let was_behind = self.worlds.is_behind();
        let seconds = elapsed.as_secs_f64().min(LONGEST_FRAME_SECONDS);
        let sun = self.worlds.terrain().sun();
        let moved = self.daylight.advance(sun, seconds, controls, self.journey.is_paused());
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
        self.journey.restart(&game::opening_view(terrain, &place.spec.source), terrain);
        self.screens.close_map();
        self.aim = Aim::default();
        self.hud.notify(place.spec.name() + place.advice());
        self.record_anew();
    }

    fn record(&mut self) {
        let place = self.worlds.current();
        self.hud.report(self.journey.record(place.world.terrain(), &place.spec));
    }

    /// A recording names one world, so another world takes another file.
    fn record_anew(&mut self) {
        match self.journey.recording.start_anew(&self.worlds.current().pinned_spec()) {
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
            let mut camera = self.journey.camera(before.terrain());
            camera.z += before.terrain().height_at(camera.x, camera.y) * (growth - 1.0);
            self.journey.restart(&camera, self.worlds.terrain());
            self.record_anew();
        }
    }
}
