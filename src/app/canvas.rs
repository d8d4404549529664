//! Text, boxes and lines over a frame.

use font8x8::{BASIC_FONTS, LATIN_FONTS, UnicodeFonts};
use glam::{IVec2, ivec2};
use voxelspace::Frame;

pub const WHITE: u32 = 0xfff4_f4f0;
pub const GREY: u32 = 0xffa8_b0b8;
pub const GOLD: u32 = 0xffff_d060;
pub const CYAN: u32 = 0xff70_d8ff;
pub const RED: u32 = 0xffff_6858;
pub const INK: u32 = 0xff10_141c;

/// A character's width, and the height of a line of text, in dots.
pub const GLYPH: IVec2 = ivec2(8, 11);
/// Between a panel's edge and its text, and between panels, in dots.
pub const PADDING: i32 = 4;

/// Draws in dots: a dot is one pixel of a 640×480 frame, and several of a large one.
/// Whatever falls outside the frame is left out.
pub struct Canvas<'a> {
    pixels: &'a mut [u32],
    pixel_size: IVec2,
    dot_pixels: i32,
}

/// The corner, edge or middle of the canvas that a panel keeps to: 0, 1 or 2 on each axis.
#[derive(Clone, Copy)]
pub struct Anchor(IVec2);

impl Anchor {
    pub const TOP_LEFT: Self = Self(ivec2(0, 0));
    pub const TOP: Self = Self(ivec2(1, 0));
    pub const TOP_RIGHT: Self = Self(ivec2(2, 0));
    pub const MIDDLE: Self = Self(ivec2(1, 1));
    pub const BOTTOM: Self = Self(ivec2(1, 2));
    pub const BOTTOM_RIGHT: Self = Self(ivec2(2, 2));
}

pub fn rgb([red, green, blue]: [u8; 3]) -> u32 {
    u32::from_be_bytes([0xff, red, green, blue])
}

/// From `a` at a share of 0 to `b` at 256, and opaque.
pub fn mix(a: u32, b: u32, share: u32) -> u32 {
    let mix = |mask: u32| (((b & mask) * share + (a & mask) * (256 - share)) >> 8) & mask;
    0xff00_0000 | mix(0xff_00ff) | mix(0xff00)
}

/// The pixels along a dot's side, in a frame of this size.
pub fn dot_pixels((width, height): (usize, usize)) -> usize {
    (width / 640).min(height / 480).max(1)
}

/// The size of a panel for lines of text.
pub fn panel_size<T: AsRef<str>>(lines: &[(T, u32)]) -> IVec2 {
    let longest = lines.iter().map(|(text, _)| text.as_ref().chars().count()).max().unwrap_or(0);
    ivec2(longest as i32, lines.len() as i32) * GLYPH + ivec2(2 * PADDING, 2 * PADDING - 3)
}

impl<'a> Canvas<'a> {
    pub fn new(frame: &'a mut Frame) -> Self {
        let pixel_size = ivec2(frame.size().0 as i32, frame.size().1 as i32);
        let dot_pixels = dot_pixels(frame.size()) as i32;
        Self { pixels: frame.pixels_mut(), pixel_size, dot_pixels }
    }

    /// In dots.
    pub fn size(&self) -> IVec2 {
        self.pixel_size / self.dot_pixels
    }

    /// The rows of pixels, with their width and number.
    pub fn pixels(&mut self) -> (&mut [u32], IVec2) {
        (self.pixels, self.pixel_size)
    }

    /// The top left corner of a box of `size` that keeps to `anchor`.
    pub fn place(&self, anchor: Anchor, size: IVec2) -> IVec2 {
        (self.size() - size - 2 * PADDING) * anchor.0 / 2 + PADDING
    }

    fn change(&mut self, corner: IVec2, size: IVec2, change: impl Fn(u32) -> u32) {
        let [from, to] = [corner, corner + size]
            .map(|at| (at * self.dot_pixels).clamp(IVec2::ZERO, self.pixel_size));
        for y in from.y..to.y {
            let row = &mut self.pixels[(y * self.pixel_size.x) as usize..];
            for pixel in &mut row[from.x as usize..to.x.max(from.x) as usize] {
                *pixel = change(*pixel);
            }
        }
    }

    pub fn fill(&mut self, corner: IVec2, size: IVec2, color: u32) {
        self.change(corner, size, |_| color);
    }

    /// Darkens a box to a quarter, so that text on it can be read.
    pub fn shade(&mut self, corner: IVec2, size: IVec2) {
        self.change(corner, size, |pixel| (pixel >> 2 & 0x003f_3f3f) + 0xff04_060a);
    }

    pub fn outline(&mut self, corner: IVec2, size: IVec2, color: u32) {
        let far = corner + size - 1;
        self.polygon(&[corner, ivec2(far.x, corner.y), far, ivec2(corner.x, far.y)], color);
    }

    pub fn polygon(&mut self, corners: &[IVec2], color: u32) {
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            self.line(from, to, color);
        }
    }

    pub fn line(&mut self, from: IVec2, to: IVec2, color: u32) {
        let steps = (to - from).abs().max_element().max(1);
        for step in 0..=steps {
            let at = from.as_vec2().lerp(to.as_vec2(), step as f32 / steps as f32) + 0.5;
            self.fill(at.as_ivec2(), IVec2::ONE, color);
        }
    }

    pub fn text(&mut self, corner: IVec2, text: &str, color: u32) {
        self.large_text(corner, text, 1, color);
    }

    pub fn large_text(&mut self, corner: IVec2, text: &str, times: i32, color: u32) {
        for (index, character) in (0..).zip(text.chars()) {
            let glyph =
                BASIC_FONTS.get(character).or(LATIN_FONTS.get(character)).or(BASIC_FONTS.get('?'));
            for (y, mut bits) in (0..).zip(glyph.unwrap_or_default().map(u32::from)) {
                // A row of a glyph is one or two runs of dots.
                while bits != 0 {
                    let x = bits.trailing_zeros();
                    let len = (bits >> x).trailing_ones();
                    self.fill(
                        corner + ivec2(index * GLYPH.x + x as i32, y) * times,
                        ivec2(len as i32, 1) * times,
                        color,
                    );
                    bits = bits >> (x + len) << (x + len);
                }
            }
        }
    }

    /// Fills a box with a frame, which may have up to twice the box's pixels each way.
    pub fn picture(&mut self, corner: IVec2, size: IVec2, picture: &Frame) {
        let source_size = ivec2(picture.size().0 as i32, picture.size().1 as i32);
        let [corner, size] = [corner, size].map(|dots| dots * self.dot_pixels);
        let from = corner.max(IVec2::ZERO);
        let to = (corner + size).min(self.pixel_size);
        for at in (from.y..to.y).flat_map(|y| (from.x..to.x).map(move |x| ivec2(x, y))) {
            let quarters = [ivec2(1, 1), ivec2(3, 1), ivec2(1, 3), ivec2(3, 3)].map(|offset| {
                let source = (4 * (at - corner) + offset) * source_size / (4 * size);
                picture.pixels()[(source.y * source_size.x + source.x) as usize] >> 2 & 0x003f_3f3f
            });
            self.pixels[(at.y * self.pixel_size.x + at.x) as usize] =
                0xff00_0000 | quarters.iter().sum::<u32>();
        }
    }

    /// Coloured lines of text on a dark box.
    pub fn panel_at<T: AsRef<str>>(&mut self, corner: IVec2, lines: &[(T, u32)]) {
        self.shade(corner, panel_size(lines));
        for (index, (text, color)) in (0..).zip(lines) {
            self.text(corner + PADDING + ivec2(0, index * GLYPH.y), text.as_ref(), *color);
        }
    }

    /// With no lines, there is no box either.
    pub fn panel<T: AsRef<str>>(&mut self, anchor: Anchor, lines: &[(T, u32)]) {
        if !lines.is_empty() {
            self.panel_at(self.place(anchor, panel_size(lines)), lines);
        }
    }

    /// The dot at shares of the canvas's width and height.
    pub fn dot_at(&self, shares: glam::DVec2) -> IVec2 {
        (shares * self.size().as_dvec2()).as_ivec2()
    }
}
