//! Joins the parts: passes time, keys and clicks to them, and stacks their pictures.

mod pages;
mod seat;
#[cfg(test)]
mod tests;

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::Result;
use glam::DVec2;
use voxelspace::{Camera, Frame, Math, Renderer, Settings, Source, World};

use pages::Cover;

use super::{
    aim::{self, Aim},
    darkroom::Darkroom,
    daylight::Daylight,
    display::Display,
    guide::Guide,
    hud::{self, Hud, Readings},
    keys::Action,
    meter::Meter,
    minimap::Minimap,
    place::Place,
    screenshot,
    shelf::Previews,
    tuning::Tuning,
    worlds::{Change, Worlds},
};
use crate::{
    canvas::{Anchor, Canvas, WHITE},
    cli::{PlayArgs, name},
    flight::{self, Flight},
    game::{self, Controls, Handling, Journey, LONGEST_FRAME_SECONDS, Trial},
    lab::{Lab, View, compare::Axis, explain, numbers::Probe},
};

pub struct Session {
    worlds: Worlds,
    daylight: Daylight,
    journey: Journey,
    aim: Aim,
    darkroom: Darkroom,
    tuning: Tuning,
    lab: Lab,
    guide: Guide,
    renderer: Renderer,
    display: Display,
    meter: Meter,
    minimap: Option<Minimap>,
    hud: Hud,
    cover: Option<Cover>,
    previews: Previews,
    /// In shares of the picture's width and height.
    pointer: Option<DVec2>,
}

impl Session {
    pub fn new(
        args: &PlayArgs,
        renderer: Renderer,
        frame: Frame<'static>,
        place: Place,
        folder: &[Source],
        replay: Option<Flight>,
    ) -> Result<Self> {
        let terrain = place.world.terrain();
        let camera = args.view.camera.unwrap_or_else(|| game::opening_view(terrain, &place.source));
        let mut journey = Journey::new(&camera, replay, terrain);
        // A pose that was asked for is shown exactly.
        journey.wants_chase = args.view.camera.is_none() && !journey.is_replay();
        if args.demo {
            journey.switch_autopilot(terrain);
        }
        if let Some(path) = &args.record {
            journey.record_to(path, &place.facts())?;
        }
        let mut hud = Hud::new();
        hud.notify(match folder.len() {
            0 | 1 => {
                "W A S D to fly, R F to climb and sink, T to race, U for the autopilot, F3 for 1992"
                    .into()
            }
            count => format!("{}, of {count} maps: Enter shows them all", place.name()),
        });
        let mut session = Self {
            tuning: Tuning::new(&args.view, terrain),
            worlds: Worlds::new(place, folder),
            daylight: Daylight::default(),
            journey,
            aim: Aim::default(),
            darkroom: Darkroom::default(),
            lab: Lab::new(),
            guide: Guide::default(),
            renderer,
            display: Display::new(frame, &args.view)?,
            meter: Meter::default(),
            minimap: None,
            hud,
            cover: None,
            previews: Previews::default(),
            pointer: None,
        };
        session.follow_look()?;
        session.hud.report(session.journey.record(session.worlds.terrain()));
        Ok(session)
    }

    pub fn title(&self) -> String {
        let mode = hud::mode(self.tuning.settings());
        let view = self.lab.view_name().map(|name| format!(" - {name}")).unwrap_or_default();
        let paused = if self.is_paused() { " - paused" } else { "" };
        let lesson = self
            .guide
            .lesson()
            .map(|(_, lesson)| format!(" - tour: {}", lesson.name))
            .unwrap_or_default();
        let cover = match self.cover {
            Some(Cover::Help) => " - keys",
            Some(Cover::Shelf(_)) => " - worlds",
            None => "",
        };
        let world = self.worlds.current().name();
        format!(
            "voxelspace - {mode}{view}{lesson}{cover} - {:.0} fps{paused} - {world}",
            self.meter.fps
        )
    }

    /// Whether nothing moves, so that the picture need only be drawn when something happens.
    pub fn is_still(&self, controls: &Controls) -> bool {
        self.is_paused() && !controls.moves_sun() && !aim::is_aiming(controls)
    }

    fn is_paused(&self) -> bool {
        self.journey.is_paused()
    }

    /// Whether something on the screen uses the pointer, which must then stay free.
    pub fn uses_pointer(&self) -> bool {
        self.minimap.is_some()
            || self.lab.uses_pointer()
            || matches!(self.cover, Some(Cover::Shelf(_)))
    }

    pub fn fill_screen(&mut self, is_full: bool) {
        self.display.is_full_screen = is_full;
    }

    fn is_racing(&self) -> bool {
        self.journey.trial().is_some_and(|trial| trial.progress().is_some())
    }

    /// Lets time pass. Returns whether the picture may have changed.
    pub fn advance(&mut self, elapsed: Duration, controls: &Controls) -> bool {
        let expired = self.hud.notice.take_if(|notice| notice.is_over()).is_some();
        let loading = self.worlds.progress().is_some();
        match self.worlds.poll() {
            Some(Ok((Change::Replaced, _))) => self.arrive(),
            Some(Ok((Change::Rescaled, before))) => self.follow_rescaling(&before.world),
            Some(Err(error)) => self.hud.report(Err(error)),
            None => {}
        }
        let previewed = self.advance_previews();
        let relighting = self.advance_light(elapsed, controls);
        let photographed = self
            .darkroom
            .poll()
            .map(|photo| self.hud.notify(photo.unwrap_or_else(|error| format!("{error:#}"))))
            .is_some();
        if self.is_paused() {
            let seconds = elapsed.as_secs_f64().min(LONGEST_FRAME_SECONDS);
            self.aim.advance(seconds, controls, &self.shot().0);
            let has_news = expired || loading || previewed || relighting || photographed;
            return has_news || aim::is_aiming(controls);
        }
        self.aim = Aim::in_flight(controls);
        self.journey.advance(elapsed.as_secs_f64(), controls, self.worlds.terrain());
        if self.is_paused() {
            self.hud.notify("End of the flight: P to fly on from here");
        }
        self.hud.report(self.journey.record(self.worlds.terrain()));
        self.hud.report(self.journey.take_trouble());
        true
    }

    /// Returns whether the light may have changed.
    fn advance_light(&mut self, elapsed: Duration, controls: &Controls) -> bool {
        let was_behind = self.worlds.is_light_behind();
        let seconds = elapsed.as_secs_f64().min(LONGEST_FRAME_SECONDS);
        let sun = self.worlds.terrain().sun();
        let moved = self.daylight.advance(sun, seconds, controls, self.journey.is_paused());
        match self.worlds.follow_sun(moved) {
            Ok(true) => self.minimap.iter_mut().for_each(Minimap::forget),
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
        self.journey.restart(&game::opening_view(terrain, &place.source), terrain);
        self.minimap = None;
        self.aim = Aim::default();
        self.hud.notify(place.name());
        self.record_anew();
    }

    /// A recording names one world, so another world takes another file.
    fn record_anew(&mut self) {
        match self.journey.record_anew(&self.worlds.current().facts()) {
            Ok(Some(file)) => self.hud.notify(format!("Now recording to {}", file.display())),
            outcome => self.hud.report(outcome.map(drop)),
        }
        self.hud.report(self.journey.record(self.worlds.terrain()));
    }

    /// Keeps the altitude over ground that has grown or shrunk.
    fn follow_rescaling(&mut self, before: &World) {
        self.minimap.iter_mut().for_each(Minimap::forget);
        let growth = self.worlds.current().world.height_scale() / before.height_scale();
        if growth != 1.0 {
            let mut camera = self.journey.camera(before.terrain());
            camera.z += before.terrain().height_at(camera.x, camera.y) * (growth - 1.0);
            self.journey.restart(&camera, self.worlds.terrain());
            self.record_anew();
        }
    }

    /// Does it, and shows any failure as a notice.
    pub fn act(&mut self, action: Action) {
        if let Some(reason) = self.objection(action) {
            return self.hud.notify(reason);
        }
        let outcome = self.try_action(action);
        self.hud.report(outcome);
        self.follow_view();
    }

    /// The tour and an explanation's look end with their views.
    fn follow_view(&mut self) {
        if let View::Flying = self.lab.view {
            self.guide.end(&mut self.tuning, &mut self.lab);
        }
        self.tuning.follow_explanation(self.lab.explains(), self.worlds.terrain());
        let outcome = self.follow_look();
        self.hud.report(outcome);
    }

    /// Why an action would change nothing that is on show, and what to press instead.
    fn objection(&self, action: Action) -> Option<&'static str> {
        let shows = |math| self.lab.shows(math, self.tuning.settings());
        match (action, self.lab.compared_axis()) {
            (Action::Math, Some(Axis::Math))
            | (Action::Filter, Some(Axis::Filter))
            | (Action::Kernel, Some(Axis::Kernel))
            | (Action::Perspective, Some(Axis::Perspective)) => {
                Some("Both are on show already: V compares something else")
            }
            (Action::Magnifier, None) => Some("The magnifier belongs to a comparison: C opens one"),
            (Action::Look | Action::Retro, _) if self.lab.explains() => {
                Some("This view explains the classic look, and keeps to it")
            }
            (Action::Precision(_) | Action::WholeBits(_), _) if !shows(Math::Fixed) => {
                Some("Only fixed point has bits to take away: M switches to it")
            }
            (Action::OriginDistance, _)
                if !shows(Math::Float) && self.tuning.settings().origin_distance == 0.0 =>
            {
                Some("Fixed point is the same at any distance: M or C shows float, which is not")
            }
            _ => None,
        }
    }

    fn try_action(&mut self, action: Action) -> Result<()> {
        let Self { worlds, journey, tuning, lab, guide, display, hud, .. } = self;
        let terrain = worlds.terrain();
        let frame_size = display.frame.size();
        match action {
            Action::Filter => tuning.switch_filter(),
            Action::Math => hud.notify(tuning.switch_math()),
            Action::Perspective => hud.notify(tuning.switch_perspective()),
            Action::Kernel => hud.notify(tuning.switch_kernel()),
            Action::Look => tuning.switch_look(terrain),
            Action::Retro => {
                hud.notice = None;
                tuning.switch_retro(terrain);
            }
            Action::Distance(step) => hud.notify(tuning.step_distance(step)?),
            Action::FieldOfView(step) => hud.notify(tuning.step_field_of_view(step)),
            Action::Precision(step) => hud.notify(tuning.step_precision(step)),
            Action::WholeBits(step) => hud.notify(tuning.step_whole_bits(step)),
            Action::OriginDistance => hud.notify(tuning.next_origin_distance()),

            Action::CompareLayout => {
                hud.notice = None;
                if lab.compared_axis().is_none() {
                    hud.notify("Look alike? Try [ for fewer bits, V to compare something else, O for a tour");
                }
                lab.next_layout(frame_size)?;
            }
            Action::CompareAxis => {
                hud.notify(format!("Comparing by {}", name(lab.next_axis(frame_size)?)))
            }
            Action::Magnifier => {
                lab.shows_magnifier ^= true;
                hud.notify(if lab.shows_magnifier {
                    "Point at the picture to magnify it"
                } else {
                    "No magnifier"
                });
            }
            Action::Explain => lab.next_explanation(journey.seconds()),
            Action::Numbers => lab.next_numbers(),
            Action::Tour => {
                hud.notice = None;
                hud.shows_panels = true;
                self.cover = None;
                guide.next(tuning, lab, terrain, frame_size)?;
            }

            Action::Pause => journey.switch_pause(terrain),
            Action::Chase => self.switch_chase(),
            Action::Autopilot => journey.switch_autopilot(terrain),
            Action::Handling => hud.notify(match journey.switch_handling(terrain) {
                Handling::Helicopter => "Helicopter",
                Handling::Free => "Free camera",
            }),
            Action::Trial => {
                hud.notify(match journey.switch_trial(terrain, &worlds.current().facts()) {
                    true => "Fly through the orange gate",
                    false => "Given up: T to try again",
                })
            }
            Action::Record => {
                let file = journey.switch_recording(&worlds.current().facts())?;
                hud.notify(match journey.is_recorded() {
                    true => format!("Recording to {}", file.display()),
                    false => format!("Saved: voxelspace --flight {} replays it", file.display()),
                });
                journey.record(terrain)?;
            }

            Action::Shelf => self.use_shelf(),
            Action::World(step) => hud.notify(worlds.step(step)),
            Action::Time => hud.notify(match self.daylight.switch_time(terrain.sun()) {
                true => "Time runs: 7 to stop it",
                false => "Time stands still",
            }),
            Action::HeightScale(step) => hud.notify(worlds.step_height_scale(step)),

            Action::Resolution => hud.notify(display.next_resolution()?),
            Action::Map => self.minimap = self.minimap.is_none().then(Minimap::default),
            Action::Hud => hud.shows_panels ^= true,
            Action::Help => self.switch_help(),
            Action::Screenshot => {
                worlds.catch_up_light()?;
                self.minimap.iter_mut().for_each(Minimap::forget);
                let (camera, settings) = self.shot();
                let place = self.worlds.current();
                self.hud.notify(screenshot::save(
                    &mut self.renderer,
                    place,
                    &camera,
                    &settings,
                    frame_size,
                    1,
                )?);
            }
            Action::Photo => {
                let place = worlds.current().clone();
                let shape = display.picture_size();
                let (camera, settings) = self.shot();
                self.hud.notify(self.darkroom.start(
                    place,
                    camera,
                    &settings,
                    frame_size.1,
                    shape,
                )?);
            }
            Action::Slide => {
                hud.notice = None;
                let (camera, settings) = self.shot();
                self.render(&camera, &settings)?;
                let saved = screenshot::save_slide(self.draw_over(&camera, &settings)?)?;
                self.hud.notify(saved);
            }
            // These are the window's own.
            Action::Hold(_) | Action::FullScreen | Action::Quit => {}
        }
        Ok(())
    }

    /// Turns the view at once, as a mouse does.
    pub fn look(&mut self, right_degrees: f64, up_degrees: f64) {
        // A narrow view turns more slowly.
        let share = self.tuning.settings().fov_degrees.min(90.0) / 90.0;
        if self.is_paused() {
            self.aim.turn(right_degrees * share, up_degrees * share, &self.shot().0);
        } else {
            self.journey.look(right_degrees * share, up_degrees * share);
        }
    }

    /// The pointer is at shares of the picture's width and height, or has left it.
    pub fn point(&mut self, pointer: Option<DVec2>, dragging: bool) {
        self.pointer = pointer;
        if self.cover.is_some() {
            pointer.map(|at| self.point_at_card(at));
            return;
        }
        if let Some(at) = pointer.filter(|_| dragging && self.minimap.is_none())
            && let View::Comparison(comparison) = &mut self.lab.view
        {
            comparison.divider = at.x;
        }
    }

    pub fn click(&mut self, at: DVec2) {
        if self.cover.is_some() {
            if self.point_at_card(at) {
                self.use_shelf();
            }
            return;
        }
        self.point(Some(at), true);
        let terrain = self.worlds.terrain();
        if let Some(to) = self.minimap.as_ref().and_then(|map| map.world_point(at, terrain)) {
            if self.is_racing() {
                return self.hud.notify("No short cuts in a race: T gives it up");
            }
            self.journey.jump(to, terrain);
        }
    }

    /// Loads dropped files while the flight goes on.
    pub fn drop_files(&mut self, files: Vec<PathBuf>) {
        self.cover = None;
        self.hud.report(self.worlds.open(files));
    }

    /// The pose and the settings of the frame on show.
    fn shot(&self) -> (Camera, Settings) {
        let mut camera = self.journey.camera(self.worlds.terrain());
        let mut settings = flight::at_time(self.tuning.settings(), self.journey.seconds());
        self.display.adapt(&mut settings);
        self.take_seat(&mut camera, &mut settings);
        self.aim.apply(&mut camera);
        self.lab.adapt(&mut camera, &mut settings, self.journey.seconds());
        (camera, settings)
    }

    /// Draws the picture, for a window of so many pixels.
    pub fn draw(&mut self, window_size: (usize, usize)) -> Result<&Frame<'static>> {
        self.display.fit(window_size)?;
        self.fit_chase();
        let (camera, settings) = self.shot();
        let start = Instant::now();
        self.render(&camera, &settings)?;
        self.meter.count(start.elapsed(), self.journey.is_paused());
        self.display.count(start.elapsed());
        self.draw_over(&camera, &settings)
    }

    fn render(&mut self, camera: &Camera, settings: &Settings) -> Result<()> {
        let terrain = self.worlds.terrain();
        let frame = &mut self.display.frame;
        let objects = match &mut self.lab.view {
            View::Comparison(comparison) => {
                return Ok(comparison.render(
                    &mut self.renderer,
                    terrain,
                    camera,
                    settings,
                    frame,
                )?);
            }
            View::Flying => self.journey.objects(terrain),
            View::Column | View::Sweep { .. } | View::Numbers(_) => Vec::new(),
        };
        self.renderer.render_with(terrain, &objects, camera, settings, frame)?;
        Ok(())
    }

    /// The frame, under the lab's marks, the map and the HUD.
    fn draw_over(&mut self, camera: &Camera, settings: &Settings) -> Result<&Frame<'static>> {
        if self.cover.is_some() {
            return self.draw_cover();
        }
        let terrain = self.worlds.terrain();
        let frame_size = self.display.frame.size();
        let picture = self.display.picture()?;
        let canvas = &mut Canvas::new(picture);
        let mut is_top_taken = false;
        match &self.lab.view {
            View::Comparison(comparison) if self.hud.shows_panels => {
                let magnifies = self.lab.shows_magnifier && self.minimap.is_none();
                comparison.annotate(canvas, self.pointer.filter(|_| magnifies));
            }
            View::Column => {
                let share = self.pointer.map_or(0.5, |at| at.x);
                explain::draw_column(canvas, terrain, camera, settings, frame_size, share)?;
            }
            &View::Numbers(page) => {
                match Probe::at(self.pointer, terrain, camera, settings, frame_size)? {
                    Some(probe) => {
                        probe.draw(canvas, page);
                        is_top_taken = probe.is_panel_on_top();
                    }
                    None => canvas.panel(
                        Anchor::MIDDLE,
                        &[("This column is all sky: point at the ground", WHITE)],
                    ),
                }
            }
            _ => {}
        }
        if let Some(minimap) = &mut self.minimap {
            let gates = self.journey.trial().into_iter().flat_map(Trial::gates_ahead);
            minimap.draw(canvas, terrain, camera, settings, gates);
        }
        let readings = Readings {
            terrain,
            world_name: &self.worlds.current().name(),
            settings,
            frame_size,
            full_distance: self.tuning.settings().distance,
            journey: &self.journey,
            view: &self.lab.view,
            meter: &self.meter,
            lesson: self.guide.lesson(),
            is_top_taken,
            loading_share: self.worlds.progress(),
        };
        self.hud.draw(canvas, &readings);
        if settings.retro && self.lab.view_name().is_none() {
            terrain.reduce_to_palette(picture.pixels_mut());
        }
        Ok(picture)
    }
}
