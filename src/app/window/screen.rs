//! Opens the window, and copies pictures into it.

use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use glam::{DVec2, UVec2};
use sdl2::{
    Sdl,
    event::Event,
    pixels::PixelFormatEnum,
    rect::Rect,
    render::{Texture, TextureCreator, WindowCanvas},
    video::{FullscreenType, WindowContext},
};

use crate::ui::Session;

/// Whole multiples keep every pixel the same size, and are used if they fill this much of the window.
const WHOLE_SCALE_FRACTION: f64 = 0.85;
const DEFAULT_HERTZ: f64 = 60.0;
const READY_WAIT_MS: u32 = 2;

pub struct Screen {
    pub(super) sdl: Sdl,
    pub(super) canvas: WindowCanvas,
    /// Where the picture is, in drawable pixels.
    target: Rect,
    /// In the window's points. At any other size, the picture fills the window.
    opening_size: (u32, u32),
    was_asked_to_be_full: bool,
}

impl Screen {
    /// Opens at the greatest whole multiple of the frame that suits the desktop.
    pub fn open((width, height): (usize, usize)) -> Result<Self> {
        let no_display = |cause: &str| {
            format!(
                "no display to open a window on ({cause}); `voxelspace render -o FILE.png` needs none"
            )
        };
        sdl2::hint::set("SDL_RENDER_SCALE_QUALITY", "nearest");
        sdl2::hint::set("SDL_MOUSE_RELATIVE_SCALING", "0");
        // Otherwise some desktops lose their compositor, and Windows blurs the picture.
        sdl2::hint::set("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0");
        sdl2::hint::set("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2");
        let sdl = sdl2::init().map_err(anyhow::Error::msg)?;
        let video = sdl.video().map_err(|cause| anyhow!(no_display(&cause)))?;
        // With no display, SDL quietly draws into nothing.
        let driver = video.current_video_driver();
        let chosen = sdl2::hint::get("SDL_VIDEODRIVER").is_some_and(|name| !name.is_empty());
        ensure!(
            chosen || !["offscreen", "dummy", "evdev"].contains(&driver),
            no_display("is DISPLAY set?")
        );
        // Held letters would otherwise bring up an input method.
        video.text_input().stop();

        let frame = DVec2::new(width as f64, height as f64);
        let desktop = video
            .display_usable_bounds(0)
            .map_or(frame, |bounds| UVec2::from(bounds.size()).as_dvec2());
        let fitting = (desktop * 0.92 / frame).min_element();
        let size = (frame
            * if fitting < 1.0 {
                (desktop / frame).min_element().min(1.0)
            } else {
                fitting.floor()
            })
        .as_uvec2()
        .max(UVec2::splat(64));
        // Hidden and nameless for now, since SDL may replace it when it picks a renderer.
        let window = video
            .window("", size.x, size.y)
            .position_centered()
            .resizable()
            .allow_highdpi()
            .hidden()
            .build()?;
        let canvas = window.into_canvas().present_vsync().build()?;
        Ok(Self {
            sdl,
            canvas,
            target: Rect::new(0, 0, 1, 1),
            opening_size: size.into(),
            was_asked_to_be_full: false,
        })
    }

    /// Waits until `is_ready`, and says whether the user asked to quit first.
    pub fn is_quit_before(&self, is_ready: impl Fn() -> bool) -> Result<bool> {
        let mut events = self.sdl.event_pump().map_err(anyhow::Error::msg)?;
        while !is_ready() {
            // SDL turns Ctrl-C and SIGTERM into this event.
            if let Some(Event::Quit { .. }) = events.wait_event_timeout(READY_WAIT_MS) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(super) fn reveal(&mut self, title: &str) -> Result<()> {
        self.canvas.window_mut().set_title(title)?;
        self.canvas.window_mut().show();
        Ok(())
    }

    /// Has the session draw, and streams its picture into `texture`, which follows the picture's size.
    pub(super) fn show<'a>(
        &mut self,
        textures: &'a TextureCreator<WindowContext>,
        texture: &mut Option<Texture<'a>>,
        session: &mut Session,
    ) -> Result<()> {
        self.follow_wish(session.preferences().is_full_screen);
        let drawable = self.drawable();
        let fills = self.is_full() || self.canvas.window().size() != self.opening_size;
        session.fill_window(fills);
        let picture = session.draw((drawable.x as usize, drawable.y as usize))?;
        let size = UVec2::new(picture.size().0 as u32, picture.size().1 as u32);
        let fitting = texture
            .take()
            .filter(|texture| (texture.query().width, texture.query().height) == size.into());
        let create =
            || textures.create_texture_streaming(PixelFormatEnum::ARGB8888, size.x, size.y);
        let texture = texture.insert(fitting.map_or_else(create, Ok)?);
        texture.update(
            None,
            bytemuck::cast_slice(picture.pixels()),
            picture.size().0 * size_of::<u32>(),
        )?;

        let fit = (drawable / size.as_dvec2()).min_element();
        let shown = size.as_dvec2()
            * if !fills && fit.floor() >= fit * WHOLE_SCALE_FRACTION { fit.floor() } else { fit };
        let corner = (drawable - shown) / 2.0;
        self.target = Rect::new(
            corner.x as i32,
            corner.y as i32,
            shown.x.round() as u32,
            shown.y.round() as u32,
        );
        self.canvas.clear();
        self.canvas.copy(texture, None, self.target).map_err(anyhow::Error::msg)?;
        self.canvas.present();

        let title = session.title();
        if self.canvas.window().title() != title {
            self.canvas.window_mut().set_title(&title)?;
        }
        Ok(())
    }

    /// In pixels, which on a dense display are more than the window's points.
    fn drawable(&self) -> DVec2 {
        UVec2::from(self.canvas.output_size().unwrap_or_else(|_| self.canvas.window().size()))
            .as_dvec2()
    }

    /// A point of the window as fractions of the picture, if it is on the picture.
    pub(super) fn on_picture(&self, x: i32, y: i32) -> Option<DVec2> {
        let pixel = (DVec2::new(x.into(), y.into()) + 0.5) * self.drawable()
            / UVec2::from(self.canvas.window().size()).as_dvec2();
        let fractions = (pixel - DVec2::new(self.target.x.into(), self.target.y.into()))
            / UVec2::from(self.target.size()).as_dvec2();
        (fractions.clamp(DVec2::ZERO, DVec2::ONE) == fractions).then_some(fractions)
    }

    pub(super) fn is_minimized(&self) -> bool {
        let hidden = sdl2::sys::SDL_WindowFlags::SDL_WINDOW_HIDDEN as u32;
        self.canvas.window().is_minimized() || self.canvas.window().window_flags() & hidden != 0
    }

    /// A little under the display's own, so that vsync sets the pace where it works.
    pub(super) fn frame_time(&self) -> Duration {
        let window = self.canvas.window();
        let mode = window
            .display_index()
            .and_then(|display| window.subsystem().current_display_mode(display));
        let hertz = mode.ok().map(|mode| f64::from(mode.refresh_rate)).filter(|&hertz| hertz > 0.0);
        Duration::from_secs_f64(0.98 / hertz.unwrap_or(DEFAULT_HERTZ))
    }

    fn is_full(&self) -> bool {
        self.canvas.window().fullscreen_state() != FullscreenType::Off
    }

    fn follow_wish(&mut self, is_full: bool) {
        if std::mem::replace(&mut self.was_asked_to_be_full, is_full) != is_full {
            let state = if is_full { FullscreenType::Desktop } else { FullscreenType::Off };
            // If the desktop refuses, the window stays as it is.
            let _ = self.canvas.window_mut().set_fullscreen(state);
        }
    }
}
