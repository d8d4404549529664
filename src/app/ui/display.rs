//! The frame at its resolution, and the picture on which it is shown.

use std::time::Duration;

use voxelspace::{Error, Frame, Settings};

use super::{enlarge, governor::Governor};
use crate::{
    canvas,
    cli::{RETRO_SIZE as VGA, ViewArgs},
};

/// The least picture on which the HUD fits.
const LEAST_PICTURE: (usize, usize) = (640, 480);
const LARGEST_SIDE: usize = 8192;

#[derive(Clone, Copy, PartialEq)]
enum Resolution {
    /// `--size`, or in full screen whatever keeps the frame rate.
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
    pub is_full_screen: bool,
    /// While it chooses the frame's size.
    governor: Option<Governor>,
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
            is_full_screen: false,
            governor: None,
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
            Resolution::Chosen if self.is_full_screen => "As fine as keeps the frame rate".into(),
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
        let is_governed = self.is_full_screen && self.resolution == Resolution::Chosen;
        let kept = self.governor.take().filter(|_| window_size == self.window_size);
        self.governor = is_governed.then(|| kept.unwrap_or_else(|| Governor::new(window_size.1)));
        self.window_size = window_size;
        let size = match self.resolution {
            Resolution::Chosen => match &self.governor {
                Some(governor) => divided(window_size, governor.divisor()),
                None => self.chosen_size,
            },
            Resolution::Window => window_size,
            Resolution::Vga => VGA,
        };
        resize(&mut self.frame, size)
    }

    /// Takes the time that a picture took to draw.
    pub fn count(&mut self, drawing: Duration) {
        self.governor.iter_mut().for_each(|governor| governor.count(drawing));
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
        let times = (LEAST_PICTURE.0 / width).min(LEAST_PICTURE.1 / height).max(1);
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
