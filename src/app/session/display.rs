//! Makes each picture: the frame at its resolution, and whatever is drawn over it.

use std::time::{Duration, Instant};

use anyhow::Result;
use voxelspace::{Camera, Effects, Error, Frame, Settings};

use super::{Explain, Session};
use crate::{
    compare,
    draw::{self, Canvas},
};

/// The least picture on which the HUD fits.
const LEAST_PICTURE: (usize, usize) = (640, 480);
const VGA: (usize, usize) = (320, 200);
const LARGEST_SIDE: usize = 8192;
/// The figures on the HUD are means over this long.
const METER_TIME: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, PartialEq)]
enum Resolution {
    /// `--size`.
    Chosen,
    Window,
    /// 320×200 with tall pixels, which fill a 4:3 screen.
    Vga,
}

pub struct Display {
    resolution: Resolution,
    chosen_size: (usize, usize),
    pub frame: Frame<'static>,
    /// The frame enlarged, when it is too small to draw on.
    enlarged: Frame<'static>,
    pub meter: Meter,
}

/// The frame rate and the render time.
#[derive(Default)]
pub struct Meter {
    pub fps: f64,
    pub render_ms: f64,
    since: Option<Instant>,
    frames: u32,
    rendering: Duration,
}

impl Meter {
    fn count(&mut self, rendering: Duration, paused: bool) {
        let Some(since) = self.since.filter(|_| !paused) else {
            let (fps, render_ms) = (self.fps, rendering.as_secs_f64() * 1e3);
            *self = Self { fps, render_ms, since: (!paused).then(Instant::now), ..Self::default() };
            return;
        };
        self.frames += 1;
        self.rendering += rendering;
        if since.elapsed() >= METER_TIME || self.fps == 0.0 {
            let frames = f64::from(self.frames);
            let (fps, render_ms) = (
                frames / since.elapsed().as_secs_f64(),
                self.rendering.as_secs_f64() * 1e3 / frames,
            );
            *self = Self { fps, render_ms, since: Some(Instant::now()), ..Self::default() };
        }
    }
}

impl Display {
    pub fn new(frame: Frame<'static>) -> Result<Self, Error> {
        Ok(Self {
            resolution: Resolution::Chosen,
            chosen_size: frame.size(),
            frame,
            enlarged: Frame::new(1, 1)?,
            meter: Meter::default(),
        })
    }

    /// Switches, and names the new resolution.
    pub fn next_resolution(&mut self) -> String {
        let (width, height) = self.chosen_size;
        let name;
        (self.resolution, name) = match self.resolution {
            Resolution::Chosen => (Resolution::Window, "The window's own resolution".into()),
            Resolution::Window => (Resolution::Vga, "320x200, as in 1992".into()),
            Resolution::Vga => (Resolution::Chosen, format!("{width}x{height}")),
        };
        name
    }

    fn fit(&mut self, window_size: (usize, usize)) -> Result<(), Error> {
        let size = match self.resolution {
            Resolution::Chosen => self.chosen_size,
            Resolution::Window => {
                (window_size.0.clamp(1, LARGEST_SIDE), window_size.1.clamp(1, LARGEST_SIDE))
            }
            Resolution::Vga => VGA,
        };
        resize(&mut self.frame, size)
    }

    /// The frame, or its enlargement.
    fn picture(&mut self) -> Result<&mut Frame<'static>, Error> {
        let (width, height) = self.frame.size();
        let times = (LEAST_PICTURE.0 / width).min(LEAST_PICTURE.1 / height);
        if times <= 1 {
            return Ok(&mut self.frame);
        }
        let size = if self.resolution == Resolution::Vga {
            LEAST_PICTURE
        } else {
            (width * times, height * times)
        };
        resize(&mut self.enlarged, size)?;
        draw::stretch(&self.frame, &mut self.enlarged);
        Ok(&mut self.enlarged)
    }
}

fn resize(frame: &mut Frame<'static>, size: (usize, usize)) -> Result<(), Error> {
    if frame.size() != size {
        *frame = Frame::new(size.0, size.1)?;
    }
    Ok(())
}

impl Session {
    /// The pose and the settings of the frame on show.
    pub(super) fn shot(&self) -> (Camera, Settings) {
        let (mut camera, mut settings) = (self.camera(), self.settings);
        settings.time_seconds += self.seconds;
        let (width, height) = self.display.frame.size();
        // `--scale` and `--horizon` count the pixels of `--size`.
        let (chosen_width, chosen_height) = self.display.chosen_size;
        settings.horizon_row = settings
            .horizon_row
            .map(|row| (row * (height as f64 / chosen_height as f64)).clamp(-1e6, 1e6));
        settings.scale_pixels = settings
            .scale_pixels
            .map(|scale| (scale * (width as f64 / chosen_width as f64)).clamp(0.01, 1e6));
        if self.display.resolution == Resolution::Vga {
            let square = width as f64 / 2.0 / (settings.fov_degrees / 2.0).to_radians().tan();
            settings.scale_pixels = Some(settings.scale_pixels.unwrap_or(square) * 200.0 / 240.0);
        }
        // What is explained is the classic march.
        if self.explain.is_some() {
            (camera.pitch_degrees, camera.roll_degrees, settings.effects) =
                (0.0, 0.0, Effects::NONE);
        }
        if let Some(Explain::Sweep { since_seconds }) = self.explain {
            settings.distance =
                compare::sweep_distance(self.seconds - since_seconds, settings.distance);
        }
        (camera, settings)
    }

    /// Draws the picture, for a window of so many pixels.
    pub fn draw(&mut self, window_size: (usize, usize)) -> Result<&Frame<'static>> {
        self.display.fit(window_size)?;
        let (camera, settings) = self.shot();
        let (terrain, frame) = (self.place.world.terrain(), &mut self.display.frame);
        let start = Instant::now();
        if let Some(comparison) = &mut self.comparison {
            comparison.render(&mut self.renderer, terrain, &camera, &settings, frame)?;
        } else {
            let trial = self.pilot.trial.as_ref().filter(|_| self.explain.is_none());
            let objects = trial.map(|trial| trial.objects(&camera)).unwrap_or_default();
            self.renderer.render_with(terrain, &objects, &camera, &settings, frame)?;
        }
        self.display.meter.count(start.elapsed(), self.paused);

        let (size, hud) = (self.display.frame.size(), self.hud(&camera, &settings));
        let picture = self.display.picture()?;
        let mut canvas = Canvas::new(picture);
        if let Some(comparison) = self.comparison.as_ref().filter(|_| self.shows_hud) {
            comparison.annotate(
                &mut canvas,
                self.pointer.filter(|_| self.shows_magnifier && self.minimap.is_none()),
            );
        }
        if self.explain == Some(Explain::Column) {
            let column =
                ((self.pointer.map_or(0.5, |at| at.x) * size.0 as f64) as usize).min(size.0 - 1);
            let samples = voxelspace::trace_column(terrain, &camera, &settings, size, column)?;
            compare::draw_column_plot(
                &mut canvas,
                &samples,
                camera.z,
                (column as f64 + 0.5) / size.0 as f64,
                size.1,
            );
        }
        if let Some(minimap) = &mut self.minimap {
            let gates = self.pilot.trial.iter().flat_map(|trial| trial.gates_ahead());
            minimap.draw(&mut canvas, terrain, &camera, &settings, gates);
        }
        hud.draw(&mut canvas);
        Ok(picture)
    }
}
