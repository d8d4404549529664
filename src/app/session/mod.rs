//! Everything that the window shows and does, without the window.

mod actions;
mod display;
mod hud;
pub mod keys;
mod loader;
mod minimap;
mod screenshot;
#[cfg(test)]
mod tests;

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use glam::DVec2;
use voxelspace::{Camera, Frame, Renderer, Settings, World};

use crate::{
    cli::{PlayArgs, ViewArgs},
    compare::{Axis, Comparison},
    flight::{Controls, Flight, Keyframe, Pilot, file::Recorder},
    viewpoint,
};
use display::Display;
use loader::{Loaded, Loader, Place};
use minimap::Minimap;

/// After a stall, the flight goes on from where it was instead of leaping.
const LONGEST_FRAME_SECONDS: f64 = 0.05;
const NOTICE_TIME: Duration = Duration::from_secs(2);
/// A long message stays for this much more for each of its characters.
const READING_TIME: Duration = Duration::from_millis(40);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Explain {
    Column,
    Sweep { since_seconds: f64 },
}

pub struct Session {
    place: Place,
    loader: Loader,
    /// The flags, with the look as it is now. They give each new world its settings.
    view: ViewArgs,
    settings: Settings,
    renderer: Renderer,
    display: Display,

    pilot: Pilot,
    /// Flies instead of the pilot.
    replay: Option<Flight>,
    recorder: Option<(PathBuf, Recorder)>,
    /// The flight's clock. It stands still in a pause.
    seconds: f64,
    paused: bool,

    axis: Axis,
    comparison: Option<Comparison>,
    explain: Option<Explain>,
    minimap: Option<Minimap>,
    /// In shares of the picture's width and height.
    pointer: Option<DVec2>,
    shows_magnifier: bool,
    shows_hud: bool,
    shows_help: bool,
    notice: Option<(String, Instant)>,
}

impl Session {
    pub fn new(
        args: &PlayArgs,
        renderer: Renderer,
        frame: Frame<'static>,
        world: World,
        replay: Option<Flight>,
    ) -> Result<Self> {
        let (source, terrain) = (args.map.source(), world.terrain());
        let camera = args.view.camera.unwrap_or_else(|| viewpoint::good_view(terrain, &source));
        let mut pilot = Pilot::new(&camera, terrain);
        pilot.autopilot = args.demo;
        let record = |path: &PathBuf| {
            let recorder = Recorder::create(path).map(|recorder| (path.clone(), recorder));
            recorder.with_context(|| {
                format!(
                    "{}: cannot record to it; name a new file in a writable folder",
                    path.display()
                )
            })
        };
        let mut session = Self {
            settings: args.view.settings(terrain),
            view: args.view.clone(),
            place: Place { world, source, options: args.map.options() },
            loader: Loader::default(),
            renderer,
            display: Display::new(frame)?,
            pilot,
            seconds: replay.as_ref().map_or(0.0, |flight| flight.keyframes()[0].seconds),
            replay,
            recorder: args.record.as_ref().map(record).transpose()?,
            paused: false,
            axis: Axis::Math,
            comparison: None,
            explain: None,
            minimap: None,
            pointer: None,
            shows_magnifier: true,
            shows_hud: true,
            shows_help: false,
            notice: None,
        };
        session.notify("W A S D fly, B filter, M math, C compare, U autopilot, F1 all keys");
        session.record();
        Ok(session)
    }

    /// Whether nothing moves, so that the picture need only be drawn when something happens.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Lets time pass. Returns whether the picture may have changed.
    pub fn advance(&mut self, elapsed: Duration, controls: &Controls) -> bool {
        let expired = self.notice.take_if(|notice| notice.1 < Instant::now()).is_some();
        let loading = self.loader.progress().is_some();
        match self.loader.poll(&self.place) {
            Some(Ok(Loaded::New(place))) => self.arrive(place),
            Some(Ok(Loaded::Relit(place))) => self.relight(place),
            Some(Err(error)) => self.notify(format!("{error:#}")),
            None => {}
        }
        if self.paused {
            return expired || loading;
        }

        let seconds = elapsed.as_secs_f64().min(LONGEST_FRAME_SECONDS);
        self.seconds += seconds;
        if controls.steers() {
            self.end_replay();
        }
        match self.replay.as_ref().and_then(|flight| flight.keyframes().last()) {
            Some(last) if self.seconds >= last.seconds => {
                (self.seconds, self.paused) = (last.seconds, true);
                self.notify("End of the flight: P to fly on from here");
            }
            Some(_) => {}
            None => self.pilot.advance(seconds, controls, self.place.world.terrain()),
        }
        self.record();
        true
    }

    /// Turns the view at once, as a mouse does.
    pub fn look(&mut self, right_degrees: f64, up_degrees: f64) {
        if !self.paused {
            // A narrow view turns more slowly.
            let share = self.settings.fov_degrees.min(90.0) / 90.0;
            self.pilot.look(right_degrees * share, up_degrees * share);
        }
    }

    /// Loads dropped files while the flight goes on.
    pub fn drop_files(&mut self, files: Vec<PathBuf>) {
        if let Err(error) = self.loader.open(files, &self.place) {
            self.notify(error.to_string());
        }
    }

    fn camera(&self) -> Camera {
        match &self.replay {
            Some(flight) => flight.camera_at(self.seconds - flight.keyframes()[0].seconds),
            None => self.pilot.camera(self.place.world.terrain()),
        }
    }

    fn end_replay(&mut self) {
        if self.replay.is_some() {
            self.go_to(&self.camera());
        }
    }

    fn go_to(&mut self, camera: &Camera) {
        self.replay = None;
        self.pilot.go_to(camera, self.place.world.terrain());
    }

    fn record(&mut self) {
        let keyframe = Keyframe { seconds: self.seconds, camera: self.camera() };
        let Some((path, recorder)) = &mut self.recorder else { return };
        if recorder.accepts(keyframe.seconds)
            && let Err(error) = recorder.push(keyframe)
        {
            let message = format!("{}: the recording stopped here: {error}", path.display());
            self.recorder = None;
            self.notify(message);
        }
    }

    fn arrive(&mut self, place: Place) {
        self.place = place;
        self.reset_depths();
        (self.pilot.trial, self.minimap) = (None, None);
        self.go_to(&viewpoint::good_view(self.place.world.terrain(), &self.place.source));
        self.notify(self.place.name());
    }

    fn relight(&mut self, place: Place) {
        let growth = place.world.height_scale() / self.place.world.height_scale();
        let camera = self.camera();
        let ground = self.place.world.terrain().height_at(camera.x, camera.y);
        self.place = place;
        self.minimap.iter_mut().for_each(Minimap::forget);
        if growth != 1.0 {
            self.pilot.trial = None;
            self.go_to(&Camera { z: camera.z + ground * (growth - 1.0), ..camera });
        }
    }

    /// Takes the effects and depths that the flags and the look give this world.
    fn reset_depths(&mut self) {
        let (fresh, settings) =
            (self.view.settings(self.place.world.terrain()), &mut self.settings);
        settings.effects = fresh.effects;
        if fresh.check().is_ok() {
            (settings.distance, settings.step, settings.step_growth) =
                (fresh.distance, fresh.step, fresh.step_growth);
        }
    }

    fn notify(&mut self, message: impl Into<String>) {
        let message = message.into();
        let until = Instant::now() + NOTICE_TIME + READING_TIME * message.len() as u32;
        self.notice = Some((message, until));
    }
}
