//! Turns decoded samples into a colour map.

use super::Problem;
use super::sink::{Layout, Sink, zeroed};
use crate::color::{Texel, pack};
use crate::raster::Raster;

pub const NOT_A_PICTURE: &str = "this holds heights, not colours; \
    give the height map first and an image of its colours second";

#[derive(Default)]
pub struct ColorSink {
    layout: Layout,
    texels: Vec<Texel>,
}

impl ColorSink {
    pub fn finish(self) -> Raster<Texel> {
        Raster { width: self.layout.width, height: self.layout.height, values: self.texels }
    }
}

impl Sink for ColorSink {
    fn wants_heights(&self) -> bool {
        false
    }

    fn begin(&mut self, layout: Layout) -> Result<(), Problem> {
        layout.white.ok_or(NOT_A_PICTURE)?;
        *self = Self { layout, texels: zeroed(layout.texels())? };
        Ok(())
    }

    fn put(&mut self, x: usize, y: usize, samples: &[f32]) {
        let Layout { width, channels, white, linear_light, .. } = self.layout;
        let scale = white.map_or(1.0, f32::recip);
        let level = |value: f32| {
            let share = if linear_light { srgb(value * scale) } else { value * scale };
            (share * 255.0 + 0.5) as u8
        };
        let texels = &mut self.texels[y * width..][x..width];
        for (texel, values) in texels.iter_mut().zip(samples.chunks_exact(channels)) {
            *texel = pack(match *values {
                [red, green, blue, ..] => [level(red), level(green), level(blue)],
                _ => [level(values[0]); 3],
            });
        }
    }
}

fn srgb(light: f32) -> f32 {
    if light <= 0.003_130_8 { 12.92 * light } else { 1.055 * libm::powf(light, 1.0 / 2.4) - 0.055 }
}
