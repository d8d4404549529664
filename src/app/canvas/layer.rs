//! A clear layer, which can be drawn on while the frame that it will cover is still being made.

use glam::{IVec2, ivec2};

use super::Canvas;

/// Only the cells of this many pixels that have been drawn in are visited again.
const CELL: IVec2 = ivec2(16, 8);

#[derive(Default)]
pub struct Layer {
    /// Each colour is already times its opacity.
    pixels: Vec<u32>,
    size_pixels: IVec2,
    is_touched: Vec<bool>,
}

fn cell_counts(size_pixels: IVec2) -> IVec2 {
    (size_pixels + CELL - 1) / CELL
}

impl Layer {
    /// For a picture of this size, with the dots of [`Canvas::for_window`].
    pub fn canvas(&mut self, size: (usize, usize)) -> Canvas<'_> {
        // Laying it over a picture has left it clear.
        self.size_pixels = ivec2(size.0 as i32, size.1 as i32);
        self.pixels.resize(size.0 * size.1, 0);
        self.is_touched.resize(cell_counts(self.size_pixels).element_product() as usize, false);
        let dot_pixels = super::window_dot_pixels(size);
        Canvas {
            is_touched: &mut self.is_touched,
            ..Canvas::over(&mut self.pixels, self.size_pixels, dot_pixels)
        }
    }

    /// Moves all that it holds onto a canvas of its own size.
    pub fn lay_over(&mut self, canvas: &mut Canvas) {
        let (size, across) = (self.size_pixels, cell_counts(self.size_pixels).x as usize);
        for (top, cells) in (0..).step_by(CELL.y as usize).zip(self.is_touched.chunks_mut(across)) {
            let mut right = 0;
            for run in cells.chunk_by(|a, b| a == b) {
                let left = right;
                right = size.x.min(left + CELL.x * run.len() as i32);
                for y in (top..size.y.min(top + CELL.y)).filter(|_| run[0]) {
                    let range = (y * size.x + left) as usize..(y * size.x + right) as usize;
                    let pairs =
                        canvas.pixels[range.clone()].iter_mut().zip(&mut self.pixels[range]);
                    pairs.for_each(|(under, over)| *under = cover(*under, std::mem::take(over)));
                }
            }
            cells.fill(false);
        }
    }
}

/// No colour of `over` is greater than its opacity, so no byte carries.
fn cover(under: u32, over: u32) -> u32 {
    let left = 256 - (over >> 24);
    let dimmed = |mask: u32| (((under & mask) * left) >> 8) & mask;
    0xff00_0000 | (over + (dimmed(0xff_00ff) | dimmed(0xff00)))
}

impl Canvas<'_> {
    /// Notes a box inside it, in pixels, if it is a layer's.
    pub(super) fn touch(&mut self, from: IVec2, to: IVec2) {
        if self.is_touched.is_empty() {
            return;
        }
        let (first, end, across) = (from / CELL, cell_counts(to), cell_counts(self.size_pixels).x);
        for row in first.y..end.y {
            self.is_touched[(row * across + first.x) as usize..(row * across + end.x) as usize]
                .fill(true);
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::dvec2;
    use voxelspace::Frame;

    use super::*;
    use crate::canvas::{GOLD, SHADE, WHITE};

    #[test]
    fn a_layer_gives_what_drawing_on_the_frame_does_and_is_then_clear() {
        let draw = |canvas: &mut Canvas| {
            canvas.plate(dvec2(-9.0, 5.0), dvec2(70.0, 30.0), 5.0, SHADE);
            canvas.text(dvec2(-3.0, 12.0), "ALT 1024", WHITE);
            canvas.rim(dvec2(90.0, 50.0), 20.0, 3.0, GOLD & 0x80ff_ffff);
        };
        let mut layer = Layer::default();
        for (width, height) in [(101, 61), (1283, 961), (37, 19)] {
            let [mut direct, mut layered] = [(); 2].map(|()| Frame::new(width, height).unwrap());
            [&mut direct, &mut layered]
                .into_iter()
                .for_each(|it| it.pixels_mut().fill(0xffff_8000));
            draw(&mut Canvas::for_window(&mut direct));
            draw(&mut layer.canvas((width, height)));
            layer.lay_over(&mut Canvas::for_window(&mut layered));
            let errors =
                direct.to_rgb().into_iter().zip(layered.to_rgb()).map(|(a, b)| a.abs_diff(b));
            assert!(errors.max() <= Some(3) && layer.pixels.iter().all(|&it| it == 0));
        }
    }
}
