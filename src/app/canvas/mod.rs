//! The drawing kit: boxes here, then `shapes`, `text` and `style`, and what `retro` adds for 1992.

mod layer;
pub mod retro;
mod shapes;
mod stencil;
mod style;
mod text;
mod typeface;

use glam::{DVec2, IVec2, ivec2};
use voxelspace::Frame;

pub use layer::Layer;
pub use style::{LEAST_WIDTH_DOTS, Tone};
pub use text::{Align, GLYPH, panel_size, shorten, text_width, wrap};
pub use typeface::has_letter;

/// `0xAARRGGBB`, where the top byte is the opacity.
pub type Ink = u32;

pub const WHITE: Ink = 0xfff4_f4f0;
pub const GREY: Ink = 0xffa8_b0b8;
pub const GOLD: Ink = 0xffff_d060;
pub const CYAN: Ink = 0xff70_d8ff;
pub const RED: Ink = 0xffff_6858;
pub const INK: Ink = 0xff10_141c;
/// Darkens to a quarter, so that text on it can be read.
pub const SHADE: Ink = 0xc005_080d;

/// Between a panel's edge and its text, and between panels, in dots.
pub const PADDING: i32 = 4;

/// Draws in dots: a dot is one pixel of a 640×480 frame, and several of a large one. A whole
/// number is the middle of a dot. Whatever falls outside the frame is left out.
pub struct Canvas<'a> {
    pixels: &'a mut [u32],
    size_pixels: IVec2,
    pub dot_pixels: f64,
    /// Tall pixels, hard edges and tiny letters.
    is_retro: bool,
    /// Of a [`Layer`]'s cells. Any other canvas has none.
    is_touched: &'a mut [bool],
}

/// The corner, edge or middle of the canvas that a panel keeps to: 0, 1 or 2 on each axis.
#[derive(Clone, Copy)]
pub struct Anchor(IVec2);

impl Anchor {
    pub const TOP_LEFT: Self = Self(ivec2(0, 0));
    pub const TOP: Self = Self(ivec2(1, 0));
    pub const TOP_RIGHT: Self = Self(ivec2(2, 0));
    pub const LEFT: Self = Self(ivec2(0, 1));
    pub const MIDDLE: Self = Self(ivec2(1, 1));
    pub const BOTTOM: Self = Self(ivec2(1, 2));
    pub const BOTTOM_RIGHT: Self = Self(ivec2(2, 2));
}

pub fn rgb([red, green, blue]: [u8; 3]) -> u32 {
    u32::from_be_bytes([0xff, red, green, blue])
}

/// From `a` at a fraction of 0 to `b` at 256, and opaque.
pub fn mix(a: u32, b: u32, fraction: u32) -> u32 {
    0xff00_0000 | lerp(a, b, fraction)
}

/// All four bytes, two at a time.
fn lerp(a: u32, b: u32, fraction: u32) -> u32 {
    let pair = |shift: u32| {
        let [a, b] = [a, b].map(|bytes| bytes >> shift & 0xff_00ff);
        (a * (256 - fraction) + b * fraction) & 0xff00_ff00
    };
    pair(0) >> 8 | pair(8)
}

pub fn faded(ink: Ink, fraction: f64) -> Ink {
    ((f64::from(ink >> 24) * fraction.clamp(0.0, 1.0)) as u32) << 24 | ink & 0xff_ffff
}

/// What is opaque stays so, and what is clear takes the ink times its opacity.
fn blend(under: u32, ink: Ink) -> u32 {
    lerp(under, ink | 0xff00_0000, (ink >> 24) + (ink >> 31))
}

/// As [`blend`], in a form that the compiler vectorises.
fn blend_run(pixels: &mut [u32], ink: Ink) {
    let fraction = ((ink >> 24) + (ink >> 31)) as u16;
    let added = (ink | 0xff00_0000).to_ne_bytes().map(|byte| u16::from(byte) * fraction);
    let (fours, rest) = pixels.as_chunks_mut::<4>();
    for four in fours {
        let under: [u8; 16] = bytemuck::cast(*four);
        let bytes: [u8; 16] = std::array::from_fn(|at| {
            ((u16::from(under[at]) * (256 - fraction) + added[at % 4]) >> 8) as u8
        });
        *four = bytemuck::cast(bytes);
    }
    rest.iter_mut().for_each(|pixel| *pixel = blend(*pixel, ink));
}

/// The pixels along a dot's side, in a frame of this size.
pub fn dot_pixels((width, height): (usize, usize)) -> usize {
    (width / 640).min(height / 480).max(1)
}

/// With a half step between dots of one pixel and of two, without which text at 720p is tiny.
fn window_dot_pixels((width, height): (usize, usize)) -> f64 {
    if dot_pixels((2 * width, 2 * height)) == 3 { 1.5 } else { dot_pixels((width, height)) as f64 }
}

impl<'a> Canvas<'a> {
    fn over(pixels: &'a mut [u32], size_pixels: IVec2, dot_pixels: f64) -> Self {
        Self { pixels, size_pixels, dot_pixels, is_retro: false, is_touched: &mut [] }
    }

    pub fn new(frame: &'a mut Frame) -> Self {
        let size_pixels = ivec2(frame.size().0 as i32, frame.size().1 as i32);
        let dot_pixels = dot_pixels(frame.size()) as f64;
        Self::over(frame.pixels_mut(), size_pixels, dot_pixels)
    }

    pub fn for_window(frame: &'a mut Frame) -> Self {
        Self { dot_pixels: window_dot_pixels(frame.size()), ..Self::new(frame) }
    }

    /// With smaller dots, if it takes them to be so wide.
    pub fn at_least(&mut self, width_dots: f64) -> Canvas<'_> {
        let dot_pixels = self.dot_pixels.min(f64::from(self.size_pixels.x) / width_dots);
        Canvas { pixels: self.pixels, is_touched: self.is_touched, dot_pixels, ..*self }
    }

    /// With the largest dots at which so many of them fit.
    pub fn fitted_to(&mut self, size_dots: IVec2) -> Canvas<'_> {
        let dot_pixels = (self.size_pixels.as_dvec2() / size_dots.as_dvec2()).min_element();
        Canvas { pixels: self.pixels, is_touched: self.is_touched, dot_pixels, ..*self }
    }

    /// In dots.
    pub fn size(&self) -> IVec2 {
        (self.size_pixels.as_dvec2() / self.dot_pixels).as_ivec2()
    }

    /// The top left corner of a box of `size` that keeps to `anchor`.
    pub fn place(&self, anchor: Anchor, size: IVec2) -> IVec2 {
        (self.size() - size - 2 * PADDING) * anchor.0 / 2 + PADDING
    }

    /// The dot at fractions of the canvas's width and height.
    pub fn dot_at(&self, fractions: DVec2) -> IVec2 {
        (fractions * self.size().as_dvec2()).as_ivec2()
    }

    fn in_pixels(&self, dots: impl Into<DVec2>) -> IVec2 {
        (dots.into() * self.dot_pixels + 0.5).floor().as_ivec2()
    }

    /// Each row of a box, with its first pixel's offset from the corner. All in pixels.
    fn rows(&mut self, corner: IVec2, size: IVec2) -> impl Iterator<Item = (&mut [u32], IVec2)> {
        let from = corner.clamp(IVec2::ZERO, self.size_pixels);
        let to = (corner + size).clamp(from, self.size_pixels);
        self.touch(from, to);
        let rows = self.pixels[(from.y * self.size_pixels.x) as usize..]
            .chunks_mut(self.size_pixels.x.max(1) as usize);
        rows.zip(from.y..to.y).map(move |(row, y)| {
            (&mut row[from.x as usize..to.x as usize], from.with_y(y) - corner)
        })
    }

    /// Gives each pixel of a box the ink, if any, for its offset from the corner. All in pixels.
    fn paint_pixels(&mut self, corner: IVec2, size: IVec2, ink: impl Fn(IVec2) -> Option<Ink>) {
        for (row, first) in self.rows(corner, size) {
            for (pixel, x) in row.iter_mut().zip(first.x..) {
                *pixel = ink(first.with_x(x)).map_or(*pixel, |ink| blend(*pixel, ink));
            }
        }
    }

    pub fn fill(&mut self, corner: IVec2, size: IVec2, ink: Ink) {
        let [from, to] = [corner, corner + size].map(|at| self.in_pixels(at));
        self.rows(from, to - from).for_each(|(row, _)| blend_run(row, ink));
    }

    /// Gives each dot of a box the ink, if any, for its offset from the corner.
    pub fn paint(&mut self, corner: IVec2, size: IVec2, ink: impl Fn(IVec2) -> Option<Ink>) {
        for offset in (0..size.y).flat_map(|y| (0..size.x).map(move |x| ivec2(x, y))) {
            ink(offset).into_iter().for_each(|ink| self.fill(corner + offset, IVec2::ONE, ink));
        }
    }

    pub fn outline(&mut self, corner: IVec2, size: IVec2, ink: Ink) {
        for side in [size.with_y(1), size.with_x(1)] {
            self.fill(corner, side, ink);
            self.fill(corner + size - side, side, ink);
        }
    }

    /// One dot wide, with hard edges.
    pub fn line(&mut self, from: IVec2, to: IVec2, ink: Ink) {
        let steps = (to - from).abs().max_element().max(1);
        for step in 0..=steps {
            let way = (to - from).as_dvec2() * f64::from(step) / f64::from(steps);
            self.fill(from + way.round().as_ivec2(), IVec2::ONE, ink);
        }
    }

    /// Fills a box with a frame, which may have up to twice the box's pixels each way.
    pub fn picture(&mut self, corner: IVec2, size: IVec2, picture: &Frame) {
        let source_size = ivec2(picture.size().0 as i32, picture.size().1 as i32);
        let [corner, size] = [corner, size].map(|dots| self.in_pixels(dots));
        self.paint_pixels(corner, size, |at| {
            let quarters = [ivec2(1, 1), ivec2(3, 1), ivec2(1, 3), ivec2(3, 3)].map(|offset| {
                let source = (4 * at + offset) * source_size / (4 * size);
                picture.pixels()[(source.y * source_size.x + source.x) as usize] >> 2 & 0x003f_3f3f
            });
            Some(0xff00_0000 | quarters.iter().sum::<u32>())
        });
    }
}
