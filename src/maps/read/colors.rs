//! Turns decoded samples into a colour map.

use super::{Layout, Metadata, Problem, Purpose, Sample, SampleCounter, Sink, zeroed};
use crate::color::{RGB_MASK, Texel, pack};
use crate::{Progress, maps::geo::Georeference, raster::Raster};

pub const NOT_A_PICTURE: &str = "this holds heights, not colours; \
    give the height map first and an image of its colours second";
/// Marks a texel of a [`Picture`] that is transparent, masked or NoData.
pub use crate::world::plan::UNCOVERED;

/// About how many texels are looked at to choose a stretch.
const SAMPLED_TEXELS: usize = 100_000;
/// Deep samples that stay under this fraction of white are a sensor's counts, and not a picture's.
/// The second is for a file that has coordinates.
const DIM: [f32; 2] = [0.2, 0.6];
/// Reflectance is linear, and a display is not.
const STRETCH_GAMMA: f32 = 0.65;

pub struct Picture {
    pub texels: Raster<Texel>,
    pub georeference: Option<Georeference>,
    pub warnings: Vec<String>,
}

pub struct ColorSink<'a> {
    counter: SampleCounter<'a>,
    layout: Layout,
    texels: Vec<Texel>,
    /// Some of the samples, if they are deeper than a display's.
    sampled: Vec<f32>,
    nodata: Option<f32>,
    /// The values that become black and white.
    stretch: Option<[f32; 2]>,
}

impl<'a> ColorSink<'a> {
    pub fn new(progress: Progress<'a>) -> Self {
        let counter = SampleCounter::new(progress);
        Self {
            counter,
            layout: Layout::default(),
            texels: Vec::new(),
            sampled: Vec::new(),
            nodata: None,
            stretch: None,
        }
    }

    /// Returns whether deep samples must come again, now that their range and NoData are known.
    pub fn learn_from(&mut self, metadata: &Metadata) -> bool {
        self.nodata = metadata.nodata;
        let mut values = std::mem::take(&mut self.sampled);
        values.retain(|&value| value > 0.0 && value.is_finite() && Some(value) != self.nodata);
        if values.is_empty() {
            return false;
        }
        values.sort_unstable_by(f32::total_cmp);
        let [low, high] = [1, 99].map(|percent| values[values.len() * percent / 100]);
        let dim = DIM[usize::from(metadata.texel_to_point.is_some())];
        if !self.layout.white.is_some_and(|white| (dim..1.5).contains(&(high / white))) {
            let black = (low - 0.1 * (high - low)).clamp(0.0, 0.9 * high);
            self.stretch = Some([black, black + 1.2 * (high - black)]);
        }
        self.stretch.is_some() || self.nodata.is_some()
    }

    pub fn finish(mut self, metadata: Metadata) -> Picture {
        // Some programs leave an unused alpha channel at zero.
        if self.texels.iter().all(|texel| texel & UNCOVERED != 0) {
            self.texels.iter_mut().for_each(|texel| *texel &= RGB_MASK);
        }
        let nodata = metadata.nodata.filter(|_| self.layout.sample == Sample::U8);
        let blank = nodata
            .filter(|value| (0.0..=255.0).contains(value))
            .map(|value| pack([value as u8; 3]));
        for (index, texel) in self.texels.iter_mut().enumerate() {
            if Some(*texel) == blank || metadata.masked.get(index) == Some(&true) {
                *texel |= UNCOVERED;
            }
        }
        let (turn, georeference) = metadata.upright(&self.layout);
        let Layout { width, height, .. } = self.layout;
        Picture {
            texels: turn.apply(Raster { width, height, values: self.texels }),
            georeference: georeference.map(|georeference| georeference.labelled(f32::INFINITY)),
            warnings: metadata.warnings,
        }
    }
}

impl Sink for ColorSink<'_> {
    fn purpose(&self) -> Purpose {
        Purpose::Colors
    }

    fn begin(&mut self, layout: Layout) -> Result<bool, Problem> {
        if layout.white.is_none() && layout.channels < 3 {
            return Err(NOT_A_PICTURE.into());
        }
        self.layout = layout;
        self.texels = Vec::new();
        self.texels = zeroed(layout.texels())?;
        Ok(true)
    }

    fn put(&mut self, x: usize, y: usize, samples: &[f32]) {
        self.counter.add(samples.len(), &self.layout);
        let Layout { width, channels, sample, white, linear_light, .. } = self.layout;
        let color_channels = channels - usize::from(self.layout.has_alpha());
        if sample != Sample::U8 && !linear_light {
            let stride = (self.layout.texels() / SAMPLED_TEXELS) | 1;
            let skipped = stride - 1 - (y * width + x) % stride;
            let sampled = samples.chunks_exact(channels).skip(skipped).step_by(stride);
            self.sampled.extend(sampled.flat_map(|values| &values[..color_channels]));
        }
        let scale = white.map_or(1.0, f32::recip);
        let level = |value: f32| {
            let fraction = match self.stretch {
                Some([black, white]) => {
                    libm::powf(((value - black) / (white - black)).max(0.0), STRETCH_GAMMA)
                }
                None if linear_light => srgb(value * scale),
                None => value * scale,
            };
            (fraction * 255.0 + 0.5) as u8
        };
        let texels = &mut self.texels[y * width..][x..width];
        for (texel, values) in texels.iter_mut().zip(samples.chunks_exact(channels)) {
            let (color, alpha) = values.split_at(color_channels);
            let is_blank = alpha == [0.0]
                || color.iter().all(|&value| value.is_nan() || Some(value) == self.nodata);
            *texel = if is_blank { UNCOVERED } else { 0 }
                | pack(match *color {
                    [red, green, blue] => [level(red), level(green), level(blue)],
                    _ => [level(color[0]); 3],
                });
        }
    }
}

fn srgb(light: f32) -> f32 {
    if light <= 0.003_130_8 { 12.92 * light } else { 1.055 * libm::powf(light, 1.0 / 2.4) - 0.055 }
}
