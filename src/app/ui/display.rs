//! The frame at its resolution, and the picture on which it is shown.

use std::time::Duration;

use voxelspace::{Camera, Effects, Error, Frame, Settings};

use super::{enlarge, governor::Governor, motion::Motion};
use crate::{
    canvas,
    cli::{RETRO_SIZE as VGA, ViewArgs},
};

/// The least picture on which the HUD fits.
const LEAST_PICTURE: (usize, usize) = (640, 480);
const LARGEST_SIDE: usize = 8192;
/// A frame with fewer pixels would show it too plainly if half of its columns were missing.
const LARGE_PIXELS: usize = 1024 * 720;

#[derive(Clone, Copy, PartialEq)]
enum Resolution {
    /// `--size`, or in a window that it fills, whatever keeps the frame rate.
    Chosen,
    Window,
    /// 320×200 with tall pixels, which fill a 4:3 screen.
    Vga,
}

pub struct Display {
    resolution: Resolution,
    /// While the look is retro, the resolution to go back to.
    before_retro: Option<Resolution>,
    is_size_given: bool,
    chosen_size: (usize, usize),
    window_size: (usize, usize),
    pub fills_window: bool,
    /// While it chooses the frame's size.
    governor: Option<Governor>,
    /// For a large frame of any other size.
    column_governor: Option<Governor>,
    are_columns_given: bool,
    motion: Motion,
    /// Whether the last picture had every column only because it was still.
    is_at_rest: bool,
    pub frame: Frame<'static>,
    /// The frame enlarged, when it is too small to draw on.
    enlarged: Frame<'static>,
}

impl Display {
    pub fn new(frame: Frame<'static>, flags: &ViewArgs) -> Result<Self, Error> {
        Ok(Self {
            resolution: Resolution::Chosen,
            before_retro: None,
            is_size_given: flags.size.is_some(),
            chosen_size: flags.window_size(),
            window_size: flags.window_size(),
            fills_window: false,
            governor: None,
            column_governor: None,
            are_columns_given: flags.columns.is_some(),
            motion: Motion::default(),
            is_at_rest: false,
            frame,
            enlarged: Frame::new(1, 1)?,
        })
    }

    /// Switches, and names the new resolution.
    pub fn next_resolution(&mut self) -> Result<String, Error> {
        let (width, height) = self.chosen_size;
        self.resolution = match self.resolution {
            Resolution::Chosen => Resolution::Window,
            Resolution::Window => Resolution::Vga,
            Resolution::Vga => Resolution::Chosen,
        };
        // At once, since a screenshot may come before the next picture.
        self.fit(self.window_size)?;
        Ok(match self.resolution {
            Resolution::Chosen if self.fills_window => "As fine as keeps the frame rate".into(),
            Resolution::Chosen => format!("{width}x{height}"),
            Resolution::Window => "The window's own resolution".into(),
            Resolution::Vga => "320x200, as in 1992".into(),
        })
    }

    /// Takes the retro look's resolution, or gives the earlier one back. Returns whether it did either.
    pub fn follow_look(&mut self, is_retro: bool) -> Result<bool, Error> {
        if is_retro == self.before_retro.is_some() {
            return Ok(false);
        }
        self.resolution = self.before_retro.take().unwrap_or_else(|| {
            self.before_retro = Some(self.resolution);
            if self.is_size_given { Resolution::Chosen } else { Resolution::Vga }
        });
        self.fit(self.window_size)?;
        Ok(true)
    }

    /// Carries `--scale` and `--horizon`, which count the pixels of `--size`, over to the frame.
    pub fn adapt(&self, settings: &mut Settings) {
        let (width, height) = self.frame.size();
        let (chosen_width, chosen_height) = self.chosen_size;
        settings.horizon_row = settings
            .horizon_row
            .map(|row| (row * (height as f64 / chosen_height as f64)).clamp(-1e6, 1e6));
        settings.scale_pixels = settings
            .scale_pixels
            .map(|scale| (scale * (width as f64 / chosen_width as f64)).clamp(0.01, 1e6));
        if self.resolution == Resolution::Vga {
            let square = width as f64 / 2.0 / (settings.fov_degrees / 2.0).to_radians().tan();
            settings.scale_pixels = Some(settings.scale_pixels.unwrap_or(square) * 200.0 / 240.0);
        }
    }

    /// Sizes the frame for a window of so many pixels.
    pub fn fit(&mut self, window_size: (usize, usize)) -> Result<(), Error> {
        let window_size =
            (window_size.0.clamp(1, LARGEST_SIDE), window_size.1.clamp(1, LARGEST_SIDE));
        let is_governed = self.fills_window && self.resolution == Resolution::Chosen;
        let kept = self.governor.take().filter(|_| window_size == self.window_size);
        self.governor =
            is_governed.then(|| kept.unwrap_or_else(|| Governor::of_screen(window_size.1)));
        self.window_size = window_size;
        let size = match self.resolution {
            Resolution::Chosen => match &self.governor {
                Some(governor) => divided(window_size, governor.divisor()),
                None => self.chosen_size,
            },
            Resolution::Window => window_size,
            Resolution::Vga => VGA,
        };
        let is_large = !is_governed && size.0 * size.1 >= LARGE_PIXELS;
        let kept = self.column_governor.take().filter(|_| size == self.frame.size());
        self.column_governor = is_large.then(|| kept.unwrap_or_else(Governor::of_columns));
        resize(&mut self.frame, size)
    }

    /// Gives up half of the next picture's columns, if it moves and the frame rate needs that.
    /// The classic look, whose columns are its point, keeps them, and so does one that teaches.
    pub fn economise(&mut self, camera: &Camera, settings: &mut Settings, teaches: bool) {
        let is_moving = self.motion.follow(camera);
        let is_free = !(self.are_columns_given || teaches || settings.effects == Effects::NONE);
        self.is_at_rest = is_free && !is_moving;
        if let Some(governor) = self.governor.as_ref().or(self.column_governor.as_ref())
            && is_free
            && is_moving
        {
            settings.columns = governor.columns();
        }
    }

    /// Takes the time that a picture took to draw.
    pub fn count(&mut self, drawing: Duration) {
        for governor in self.governor.iter_mut().chain(&mut self.column_governor) {
            governor.count(drawing, self.is_at_rest);
        }
    }

    pub fn picture_size(&self) -> (usize, usize) {
        if let Some(governor) = &self.governor {
            // The HUD keeps its size on the screen, whatever the frame's.
            let dot = canvas::dot_pixels(self.window_size);
            let suits =
                |times: &usize| dot.is_multiple_of(*times) && *times as f64 <= governor.divisor();
            return divided(self.window_size, (1..=dot).rfind(suits).unwrap_or(1) as f64);
        }
        let (width, height) = self.frame.size();
        let times_in = |(across, down): (usize, usize)| (across / width).min(down / height);
        let [least, most] = [LEAST_PICTURE, self.window_size].map(|size| times_in(size).max(1));
        // A HUD that has to shrink is drawn in the window's own pixels, since scaling garbles it.
        let times = if width * least < LEAST_PICTURE.0 { most } else { least.min(most) };
        if self.resolution == Resolution::Vga {
            LEAST_PICTURE
        } else {
            (width * times, height * times)
        }
    }

    /// The picture that was last begun.
    pub fn picture(&self) -> &Frame<'static> {
        if self.picture_size() == self.frame.size() { &self.frame } else { &self.enlarged }
    }

    /// The frame, or its enlargement, to be drawn over.
    pub fn begin_picture(&mut self) -> Result<&mut Frame<'static>, Error> {
        let size = self.picture_size();
        if size == self.frame.size() {
            resize(&mut self.enlarged, (1, 1))?;
            return Ok(&mut self.frame);
        }
        resize(&mut self.enlarged, size)?;
        // The screen enlarges it again, which would show up pixels of unequal sizes.
        if self.governor.is_some() && size != self.window_size {
            enlarge::bilinear(&self.frame, &mut self.enlarged);
        } else {
            enlarge::nearest(&self.frame, &mut self.enlarged);
        }
        Ok(&mut self.enlarged)
    }
}

fn divided((width, height): (usize, usize), divisor: f64) -> (usize, usize) {
    [width, height].map(|side| (side as f64 / divisor).ceil() as usize).into()
}

fn resize(frame: &mut Frame<'static>, size: (usize, usize)) -> Result<(), Error> {
    if frame.size() != size {
        *frame = Frame::new(size.0, size.1)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use clap::Parser;
    use voxelspace::Columns;

    use super::*;
    use crate::cli::Cli;

    /// After many slow pictures, in which the camera turns by so much.
    fn columns(flags: &str, look: Settings, turn_degrees: f64, teaches: bool) -> Columns {
        let flags = Cli::parse_from(format!("voxelspace {flags}").split(' ')).play.view;
        let mut display = Display::new(Frame::new(1, 1).unwrap(), &flags).unwrap();
        let picture = |number: u32| {
            let mut settings = look;
            display.fit(flags.window_size()).unwrap();
            let camera = Camera::level(0.0, 0.0, 9.0, turn_degrees * f64::from(number));
            display.economise(&camera, &mut settings, teaches);
            display.count(Duration::from_millis(40));
            assert_eq!(display.frame.size(), flags.window_size());
            settings.columns
        };
        (0..60).map(picture).collect::<Vec<_>>()[59]
    }

    #[test]
    fn only_a_large_moving_picture_gives_up_columns() {
        let (large, scenic) = ("--size 1920x1080", Settings::scenic());
        assert_eq!(columns(large, scenic, 0.5, false), Columns::Half);
        assert_eq!(columns(large, scenic, 0.0, false), Columns::All);
        assert_eq!(columns(large, scenic, 0.5, true), Columns::All);
        assert_eq!(columns(large, Settings::classic(), 0.5, false), Columns::All);
        assert_eq!(columns("--size 640x480", scenic, 0.5, false), Columns::All);
        assert_eq!(columns("--size 1920x1080 --columns all", scenic, 0.5, false), Columns::All);
    }
}
