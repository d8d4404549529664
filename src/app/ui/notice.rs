//! Words to the user: a notice, which shows for as long as it takes to read, and the tour's lesson.

use std::time::{Duration, Instant};

use glam::{IVec2, ivec2};

use super::{instruments::draw_plate, keys};
use crate::{
    canvas::{self, Anchor, CYAN, Canvas, GLYPH, GOLD, PADDING, WHITE},
    lab::tour::{LESSONS, Lesson},
};

const LEAST_TIME: Duration = Duration::from_secs(2);
const TIME_PER_CHARACTER: Duration = Duration::from_millis(40);
/// Clear of the panels along the top.
const TOP_DOTS: i32 = 72;
/// Round a notice, beyond a panel's own padding.
const MARGIN_DOTS: IVec2 = ivec2(4, 1);
/// Clear of the corner map.
const NOTICE_CHARACTERS: usize = 48;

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
    let width = if lesson.is_some() { width } else { width.min(NOTICE_CHARACTERS) };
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
    draw_plate(canvas, corner - MARGIN_DOTS, size + 2 * MARGIN_DOTS);
    for (row, (line, _)) in (0..).zip(&lines) {
        let width = line.chars().count() as i32 * GLYPH.x;
        let mut at = corner + ivec2((size.x - width) / 2, PADDING + row * GLYPH.y);
        for word in line.split(' ') {
            let is_key = word.starts_with(char::is_uppercase) && keys::action(word).is_some();
            canvas.text(at, word, if is_key { GOLD } else { WHITE });
            at.x += (word.chars().count() as i32 + 1) * GLYPH.x;
        }
    }
}

/// Breaks at spaces, or inside a word that is longer than a line.
pub fn wrap(text: &str, width: usize, color: u32) -> Vec<(String, u32)> {
    let mut rest = text.trim();
    let mut lines = Vec::new();
    while let Some((limit, _)) = rest.char_indices().nth(width) {
        let (line, others) = rest.split_at(rest[..limit].rfind(' ').unwrap_or(limit));
        lines.push((line.into(), color));
        rest = others.trim_start();
    }
    lines.push((rest.into(), color));
    lines
}
