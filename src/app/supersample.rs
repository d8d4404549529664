//! Draws a frame several times as wide and as high, and averages it down.

use voxelspace::{Camera, Error, Frame, Object, Renderer, Settings, Terrain};

pub const LARGEST_SIDE: usize = 8192;

pub struct Supersampler {
    times: usize,
    /// Made when it is first needed.
    large: Option<Frame<'static>>,
}

impl Supersampler {
    /// For frames of this size.
    pub fn new((width, height): (usize, usize), times: usize) -> Result<Self, Error> {
        let most = LARGEST_SIDE / width.max(height).max(1);
        if times > most.max(1) {
            let problem = format!(
                "{times} times {width}x{height} is more than {LARGEST_SIDE} pixels a side; \
                 give {} at most, or a smaller size",
                most.max(1)
            );
            return Err(Error::Setting { name: "supersample", problem });
        }
        Ok(Self { times, large: None })
    }

    /// For each pixel.
    pub fn samples(&self) -> u64 {
        self.times.pow(2) as u64
    }

    /// Depths cannot be averaged, so they are those of a plain render.
    pub fn render(
        &mut self,
        renderer: &mut Renderer,
        terrain: &Terrain,
        objects: &[Object],
        camera: &Camera,
        settings: &Settings,
        frame: &mut Frame,
    ) -> Result<(), Error> {
        if self.times > 1 && self.large.is_none() {
            let (width, height) = frame.size();
            self.large = Some(Frame::new(width * self.times, height * self.times)?);
        }
        if self.large.is_none() || frame.depths().is_some() {
            renderer.render_with(terrain, objects, camera, settings, frame)?;
        }
        if let Some(large) = &mut self.large {
            renderer.render_with(
                terrain,
                objects,
                camera,
                &enlarged(settings, self.times as f64),
                large,
            )?;
            average(large, self.times, frame);
            if settings.retro {
                terrain.reduce_to_palette(frame.pixels_mut());
            }
        }
        Ok(())
    }
}

/// The same view, for a frame with so many times the rows.
pub fn enlarged(settings: &Settings, times: f64) -> Settings {
    let mut settings = *settings;
    settings.scale_pixels = settings.scale_pixels.map(|scale| (scale * times).clamp(0.001, 1e6));
    settings.horizon_row = settings.horizon_row.map(|row| (row * times).clamp(-1e6, 1e6));
    settings
}

fn average(large: &Frame, times: usize, frame: &mut Frame) {
    let width = frame.size().0;
    let samples = (times * times) as u32;
    let bands = large.pixels().chunks(width * times * times);
    for (row, band) in frame.pixels_mut().chunks_mut(width).zip(bands) {
        for (x, pixel) in row.iter_mut().enumerate() {
            let mut sums = [samples / 2; 4];
            for sample in band.chunks(width * times).flat_map(|line| &line[x * times..][..times]) {
                for (sum, byte) in sums.iter_mut().zip(sample.to_le_bytes()) {
                    *sum += u32::from(byte);
                }
            }
            *pixel = u32::from_le_bytes(sums.map(|sum| (sum / samples) as u8));
        }
    }
}
