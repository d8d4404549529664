//! The session's picture: the frame, and all that is stacked on it.

use std::time::{Duration, Instant};

use anyhow::Result;
use voxelspace::{Camera, Frame, Object, Settings};

use super::Session;
use crate::{
    canvas::Canvas,
    flight,
    lab::{Overlay, Shot, View},
    ui::{hud::Readings, screens::Screen, screenshot::Screenshot},
};

impl Session {
    /// The pose and the settings of the frame on show.
    pub(super) fn shot(&self) -> (Camera, Settings) {
        let mut camera = self.game.camera(self.worlds.terrain());
        let mut settings = flight::at_time(self.tuning.settings(), self.game.seconds());
        self.display.adapt(&mut settings);
        self.take_seat(&mut camera, &mut settings);
        self.aim.apply(&mut camera);
        self.lab.adapt(&mut camera, &mut settings, self.game.seconds());
        (camera, settings)
    }

    fn objects(&self) -> Vec<Object> {
        match self.lab.view {
            View::Flying => self.viewer.objects(&self.game, self.worlds.terrain()),
            _ => Vec::new(),
        }
    }

    fn all_objects(&self, camera: &Camera, settings: &Settings) -> Vec<Object> {
        self.worlds.current().with_villages(&self.objects(), camera, settings.time_seconds)
    }

    pub(super) fn screenshot(&self) -> Screenshot {
        let (camera, settings) = self.shot();
        Screenshot {
            loaded: self.worlds.current().clone(),
            objects: self.objects(),
            camera,
            settings,
            size: self.display.frame.size(),
            supersample: 1,
        }
    }

    /// Draws the picture, for a window of so many pixels.
    pub fn draw(&mut self, window_size: (usize, usize)) -> Result<&Frame<'static>> {
        self.display.fit(window_size)?;
        self.fit_chase();
        let (camera, mut settings) = self.shot();
        let teaches = self.lab.view_name().is_some() || self.guide.lesson().is_some();
        self.display.economise(&camera, &mut settings, teaches);
        let start = Instant::now();
        self.compose(&camera, &settings)?;
        // A page would otherwise change its resolution while it is being read.
        if !self.screens.has_page() {
            self.display.count(start.elapsed());
        }
        Ok(self.display.picture())
    }

    pub(super) fn render(&mut self, camera: &Camera, settings: &Settings) -> Result<()> {
        let terrain = self.worlds.terrain();
        let objects = self.all_objects(camera, settings);
        let frame = &mut self.display.frame;
        if let View::Comparison(comparison) = &mut self.lab.view {
            comparison.render(&mut self.renderer, terrain, camera, settings, frame)?;
        } else {
            self.renderer.render_with(terrain, &objects, camera, settings, frame)?;
        }
        Ok(())
    }

    /// The frame, under the lab's marks, the map and the HUD.
    pub(super) fn compose(&mut self, camera: &Camera, settings: &Settings) -> Result<()> {
        let (start, is_paused) = (Instant::now(), self.is_paused());
        // Beside a quicker frame, the instruments would spoil the time that they show for it.
        let is_dear = settings.effects.detail && !settings.retro && !is_paused;
        let is_beside =
            is_dear && matches!(self.lab.view, View::Flying) && !self.screens.has_page();
        if !is_beside {
            self.render(camera, settings)?;
            self.meter.count(start.elapsed(), self.screens.is_paused());
        }
        if self.screens.has_page() {
            return self.draw_page();
        }
        let terrain = self.worlds.terrain();
        let frame_size = self.display.frame.size();
        let shot = Shot { terrain, camera, settings, size: frame_size };
        let overlay = Overlay {
            pointer: self.pointer,
            shows_panels: self.hud.shows_panels,
            may_magnify: self.screens.map_mut().is_none(),
        };
        let mut readings = Readings {
            terrain,
            world_name: &self.worlds.current().spec.name(),
            position: self.worlds.current().world.position_of([camera.x, camera.y, camera.z]),
            north_yaw_degrees: self.worlds.current().world.north_yaw_degrees(camera.x, camera.y),
            eye: camera,
            settings,
            frame_size,
            full_distance: self.tuning.settings().distance,
            game: &self.game,
            is_chased: self.viewer.is_chasing(&self.game),
            is_paused,
            is_recording: self.recording.is_on(),
            view: &self.lab.view,
            meter: self.meter,
            is_top_taken: false,
            is_crowded: self.screens.top().is_some(),
            loading_fraction: self.worlds.progress(),
        };
        if is_beside {
            let (objects, size) = (self.all_objects(camera, settings), self.display.picture_size());
            let mut busy = Duration::ZERO;
            let frame = &mut self.display.frame;
            self.renderer.render_beside(terrain, &objects, camera, settings, frame, &mut || {
                let start = Instant::now();
                self.hud.draw_panels(&mut self.glass.canvas(size), &readings);
                busy = start.elapsed();
            })?;
            self.meter.count(start.elapsed() - busy / self.renderer.threads() as u32, false);
        }
        let picture = self.display.begin_picture()?;
        let canvas = &mut Canvas::for_window(picture);
        readings.is_top_taken = self.guide.draw(canvas, &self.lab, shot, overlay)?;
        if is_beside {
            self.glass.lay_over(canvas);
        } else {
            self.hud.draw_panels(canvas, &readings);
        }
        if let Some(minimap) = self.screens.map_mut() {
            minimap.draw(canvas, terrain, camera, settings, &self.game.simulation);
        }
        if overlay.shows_panels {
            self.guide.draw_patch(canvas, shot);
        }
        self.hud.draw_news(canvas, &readings);
        if let Some(Screen::Menu(menu)) = self.screens.top_mut() {
            canvas.in_look(settings.retro, |canvas| menu.draw(canvas));
        }
        if settings.retro && self.lab.view_name().is_none() {
            terrain.reduce_to_palette(picture.pixels_mut());
        }
        Ok(())
    }
}
