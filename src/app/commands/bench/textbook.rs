//! The benchmark's yardstick: Voxel Space as it is usually written.
//!
//! One thread, f32, nearest filter, a level camera, one division for each depth, and a loop for
//! each span, over a 1024² map of 8-bit heights.

use voxelspace::{Camera, Frame, Terrain};

use crate::lab::compare::SKY;

use crate::canvas;

const SIDE: usize = 1024;

pub struct Textbook {
    heights: Box<[u8; SIDE * SIDE]>,
    colors: Box<[u32; SIDE * SIDE]>,
    /// World units in one of these texels.
    scale: f64,
    tops: Vec<i32>,
}

impl Textbook {
    /// Any other size of terrain is resampled.
    pub fn new(terrain: &Terrain) -> Self {
        fn texels<T>(value: impl Fn(f64, f64) -> T) -> Box<[T; SIDE * SIDE]> {
            let centres =
                (0..SIDE * SIDE).map(|n| value((n % SIDE) as f64 + 0.5, (n / SIDE) as f64 + 0.5));
            centres
                .collect::<Box<[T]>>()
                .try_into()
                .unwrap_or_else(|_| unreachable!("one for each texel"))
        }
        let scale = terrain.scale();
        Self {
            heights: texels(|x, y| (terrain.height_at(x * scale, y * scale) / scale).round() as u8),
            colors: texels(|x, y| canvas::rgb(terrain.color_at(x * scale, y * scale, scale))),
            scale,
            tops: Vec::new(),
        }
    }

    /// Always the classic depths, and a 90° view.
    pub fn draw(&mut self, camera: &Camera, frame: &mut Frame) {
        let (width, height) = frame.size();
        let pixels = frame.pixels_mut();
        pixels.fill(SKY);
        self.tops.clear();
        self.tops.resize(width, height as i32);

        // Two maps to the east and south, every coordinate is positive, and truncation floors it.
        let [eye_x, eye_y] = [camera.x, camera.y]
            .map(|units| (units / self.scale).rem_euclid(1024.0) as f32 + 2048.0);
        let eye_z = (camera.z / self.scale) as f32;
        let horizon = height as f32 / 2.0;
        let focal = width as f32 / 2.0;
        let (sin, cos) = (camera.yaw_degrees.to_radians() as f32).sin_cos();
        let leftmost = 0.5 / focal - 1.0;

        let mut z = 1.0;
        let mut step = 1.0;
        while z < 1000.0 {
            let mut x = eye_x + (sin + leftmost * cos) * z;
            let mut y = eye_y + (leftmost * sin - cos) * z;
            let east = cos * z / focal;
            let south = sin * z / focal;
            let rows_per_unit = focal / z;
            for (column, top) in self.tops.iter_mut().enumerate() {
                let texel = truncate(y) as usize % SIDE * SIDE + truncate(x) as usize % SIDE;
                let row =
                    truncate((eye_z - f32::from(self.heights[texel])) * rows_per_unit + horizon);
                if row < *top {
                    let row = row.max(0);
                    let color = self.colors[texel];
                    (row as usize..*top as usize)
                        .for_each(|row| pixels[row * width + column] = color);
                    *top = row;
                }
                x += east;
                y += south;
            }
            z += step;
            step += 0.005;
        }
    }
}

/// C's cast. Rust's own also saturates, which would slow the yardstick.
#[inline(always)]
fn truncate(value: f32) -> i32 {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = fearless_simd::Level::baseline().as_sse2() {
        use std::arch::x86_64::{_mm_cvttss_si32, _mm_set1_ps};
        fearless_simd::kernel!(
            #[inline(always)]
            fn cast(_sse2: Sse2, value: f32) -> i32 {
                _mm_cvttss_si32(_mm_set1_ps(value))
            }
        );
        return cast(sse2, value);
    }
    value as i32
}

#[cfg(test)]
mod tests {
    use voxelspace::{Filter, LoadOptions, Renderer, Settings, Source, World};

    use super::*;
    use crate::lab::compare::Difference;

    #[test]
    fn it_draws_the_same_picture_as_the_renderer() {
        let world = World::load(&Source::BuiltIn, &LoadOptions::default(), &|_| ()).unwrap();
        let camera = Camera::level(332.3, 432.6, 90.0, 53.0);
        let mut settings = Settings::classic();
        settings.filter = Filter::Nearest;
        let [mut ours, mut theirs] = [(); 2].map(|()| Frame::new(320, 240).unwrap());
        Renderer::default().render(world.terrain(), &camera, &settings, &mut ours).unwrap();
        Textbook::new(world.terrain()).draw(&camera, &mut theirs);
        // Its 8-bit heights move some spans by a row.
        assert!(
            Difference::between(ours.pixels(), theirs.pixels(), None).identical_fraction() > 0.75
        );
    }
}
