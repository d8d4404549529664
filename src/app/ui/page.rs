//! The look of what covers the whole picture: a title, a body, and a line of keys at the foot.

use glam::{IVec2, ivec2};

use crate::{
    canvas::{Align, Canvas, GLYPH, GOLD, GREY, INK, SHADE, shorten, text_width},
    keycaps,
};

pub const SLATE: u32 = 0xff26_2e3c;
pub const RULE: u32 = 0xff48_5468;
const KEY_FACE: u32 = 0xffd8_dce0;
/// Above, below and beside the body.
const HEAD_DOTS: i32 = 40;
const FOOT_DOTS: i32 = 32;
const SIDE_DOTS: i32 = 12;

/// Where the body is.
pub struct Page {
    pub corner: IVec2,
    pub size: IVec2,
}

impl Page {
    /// The largest body that fits.
    pub fn room(canvas: &Canvas) -> IVec2 {
        canvas.size() - ivec2(2 * SIDE_DOTS, HEAD_DOTS + FOOT_DOTS)
    }

    /// Dims the picture, and draws the frame for a body of `size`.
    pub fn open(canvas: &mut Canvas, title: &str, size: IVec2) -> Self {
        let spare = (Self::room(canvas) - size).max(IVec2::ZERO);
        let corner = spare / 2 + ivec2(SIDE_DOTS, HEAD_DOTS);
        // One more, for the pixels past the last whole dot.
        canvas.fill(IVec2::ZERO, canvas.size() + 1, SHADE);
        canvas.label(corner - ivec2(0, 30), Align::Left, title, 2.0, GOLD);
        canvas.fill(corner - ivec2(0, 10), ivec2(size.x, 1), RULE);
        canvas.fill(corner + ivec2(0, size.y + 8), ivec2(size.x, 1), RULE);
        Self { corner, size }
    }

    /// Words across from the title.
    pub fn remark(&self, canvas: &mut Canvas, parts: &[(&str, u32)]) {
        let mut at = self.corner + ivec2(self.size.x, -25);
        for (text, color) in parts.iter().rev() {
            at.x -= text_width(text);
            canvas.text(at, text, *color);
        }
    }

    /// Keys and what they do, along the foot.
    pub fn hints(&self, canvas: &mut Canvas, hints: &[(&str, &str)]) {
        let mut at = self.foot();
        for (keys, help) in hints {
            at.x = draw_keys(canvas, at, keys.split(' ')) + 3;
            canvas.text(at, help, GREY);
            at.x += text_width(help) + 14;
        }
    }

    /// A line of words along the foot.
    pub fn footnote(&self, canvas: &mut Canvas, text: &str, color: u32) {
        canvas.text(self.foot(), &shorten(text, (self.size.x / GLYPH.x) as usize), color);
    }

    fn foot(&self) -> IVec2 {
        self.corner + ivec2(0, self.size.y + 16)
    }
}

/// A keycap and the gap after it, in dots.
pub fn key_width(key: &str) -> i32 {
    text_width(&keycaps::label(key)) + 7
}

/// Draws keycaps in line with text at `at`. Returns where they end.
pub fn draw_keys<'a>(
    canvas: &mut Canvas,
    mut at: IVec2,
    keys: impl Iterator<Item = &'a str>,
) -> i32 {
    for key in keys {
        let size = ivec2(key_width(key) - 3, 10);
        canvas.plate((at - ivec2(0, 2)).into(), size.into(), 2.0, KEY_FACE);
        canvas.text(at + ivec2(3, 0), &keycaps::label(key), INK);
        at.x += key_width(key);
    }
    at.x
}
