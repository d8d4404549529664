//! Words to the user: a notice, which shows for as long as it takes to read.

use std::time::{Duration, Instant};

use glam::{DVec2, IVec2, ivec2};

use super::{
    instruments::{DARK_SMOKE, ROUNDING},
    keys,
};
use crate::canvas::{self, Anchor, Canvas, GLYPH, GOLD, PADDING, WHITE, text_width, wrap};

const LEAST_TIME: Duration = Duration::from_secs(2);
const TIME_PER_CHARACTER: Duration = Duration::from_millis(40);
/// Clear of the panels along the top.
const TOP_DOTS: i32 = 72;
/// Round a notice, beyond a panel's own padding.
const MARGIN_DOTS: IVec2 = ivec2(4, 1);
/// Clear of the corner map.
const NOTICE_CHARACTERS: usize = 64;

pub struct Notice {
    pub text: String,
    until: Instant,
}

impl Notice {
    pub fn new(text: String) -> Self {
        Self { until: Instant::now() + LEAST_TIME + TIME_PER_CHARACTER * text.len() as u32, text }
    }

    pub fn is_over(&self) -> bool {
        self.until < Instant::now()
    }
}

/// Draws it near the top, or else at the foot.
pub fn draw(canvas: &mut Canvas, notice: Option<&Notice>, is_at_foot: bool) {
    let width = ((canvas.size().x / GLYPH.x - 4).max(1) as usize).min(NOTICE_CHARACTERS);
    let lines = notice.into_iter().flat_map(|notice| notice.text.lines());
    let lines = Vec::from_iter(lines.flat_map(|line| wrap(line, width, WHITE)));
    if lines.is_empty() {
        return;
    }
    let size = canvas::panel_size(&lines);
    let corner = canvas.place(Anchor::BOTTOM, size);
    let corner = if is_at_foot { corner } else { corner.with_y(TOP_DOTS) };
    let plate = [corner - MARGIN_DOTS, size + 2 * MARGIN_DOTS].map(DVec2::from);
    canvas.plate(plate[0], plate[1], ROUNDING, DARK_SMOKE);
    for (row, (line, _)) in (0..).zip(&lines) {
        let mut at = corner + ivec2((size.x - text_width(line)) / 2, PADDING + row * GLYPH.y);
        for word in line.split(' ') {
            let is_key = word.starts_with(char::is_uppercase) && keys::action(word).is_some();
            canvas.text(at, word, if is_key { GOLD } else { WHITE });
            at.x += text_width(word) + GLYPH.x;
        }
    }
}
