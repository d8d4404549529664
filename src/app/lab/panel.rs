//! A dark panel with letters large enough for a class.

use glam::{IVec2, ivec2};

use crate::canvas::{Align, Canvas, GREY, INK, Ink, PADDING};

/// Everything in the tour is laid out for a picture of this size, and scaled to fit.
pub const TOUR_DOTS: IVec2 = ivec2(640, 480);
pub const FULL_WIDTH_DOTS: i32 = TOUR_DOTS.x - 2 * PADDING;
pub const MARGIN_DOTS: i32 = 12;
const LETTER_SIZE: f64 = 1.5;
/// A large character's width, and the height of a line of them, in dots.
pub const LETTER: IVec2 = ivec2(9, 17);
/// For rules, and for what is not in use.
pub const DIM: Ink = 0xff48_5060;

/// Its places are in dots from its corner.
pub struct Panel<'a, 'b> {
    pub canvas: &'a mut Canvas<'b>,
    pub corner: IVec2,
}

impl<'a, 'b> Panel<'a, 'b> {
    pub fn new(canvas: &'a mut Canvas<'b>, corner: IVec2, size: IVec2) -> Self {
        canvas.fill(corner, size, INK);
        Self { canvas, corner }
    }

    pub fn write(&mut self, at: IVec2, text: &str, ink: Ink) {
        self.align(at, Align::Left, text, ink);
    }

    pub fn align(&mut self, at: IVec2, align: Align, text: &str, ink: Ink) {
        self.canvas.label(self.corner + at, align, text, LETTER_SIZE, ink);
    }

    /// In small letters.
    pub fn note(&mut self, at: IVec2, align: Align, text: &str) {
        self.canvas.label(self.corner + at, align, text, 1.0, GREY);
    }

    pub fn fill(&mut self, at: IVec2, size: IVec2, ink: Ink) {
        self.canvas.fill(self.corner + at, size, ink);
    }

    pub fn outline(&mut self, at: IVec2, size: IVec2, ink: Ink) {
        self.canvas.outline(self.corner + at, size, ink);
    }
}

/// With commas between the thousands.
pub fn grouped(count: usize) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}
