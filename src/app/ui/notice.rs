//! Words to the user: a notice, which shows for as long as it takes to read, and the tour's lesson.

use std::time::{Duration, Instant};

use glam::{DVec2, IVec2, ivec2};

use super::{
    instruments::{DARK_SMOKE, ROUNDING},
    keys,
};
use crate::{
    canvas::{self, Anchor, CYAN, Canvas, GLYPH, GOLD, PADDING, WHITE, text_width, wrap},
    lab::tour::{LESSONS, Lesson},
};

const LEAST_TIME: Duration = Duration::from_secs(2);
const TIME_PER_CHARACTER: Duration = Duration::from_millis(40);
/// Clear of the panels along the top.
const TOP_DOTS: i32 = 72;
/// Round a notice, beyond a panel's own padding.
const MARGIN_DOTS: IVec2 = ivec2(4, 1);
/// Clear of the corner map.
const NOTICE_CHARACTERS: usize = 64;
const LESSON_CHARACTERS: usize = 80;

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

/// Draws a lesson with its number, and a notice, in one box: near the top, or else at the foot.
pub fn draw(
    canvas: &mut Canvas,
    lesson: Option<(usize, &Lesson)>,
    notice: Option<&Notice>,
    is_at_foot: bool,
) {
    let width = (canvas.size().x / GLYPH.x - 4).max(1) as usize;
    let width = width.min(if lesson.is_some() { LESSON_CHARACTERS } else { NOTICE_CHARACTERS });
    let mut lines = Vec::new();
    if let Some((number, lesson)) = lesson {
        let next = if number < LESSONS.len() { "O goes on" } else { "O ends the tour" };
        let heading = format!("Tour {number}/{}: {}", LESSONS.len(), lesson.name);
        let gap = width.saturating_sub(heading.len());
        lines.push((format!("{heading}{next:>gap$}"), GOLD));
        lines.extend(wrap(lesson.words, width, WHITE));
    }
    if let Some(notice) = notice {
        lines.extend(notice.text.lines().flat_map(|line| wrap(line, width, CYAN)));
    }
    if lines.is_empty() {
        return;
    }
    let size = canvas::panel_size(&lines);
    let corner = canvas.place(Anchor::BOTTOM, size);
    let corner = if is_at_foot { corner } else { corner.with_y(TOP_DOTS) };
    if lesson.is_some() {
        return canvas.panel_at(corner, &lines);
    }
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
