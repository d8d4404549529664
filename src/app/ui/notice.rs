//! Words to the user: a notice, which shows for as long as it takes to read, and the tour's lesson.

use std::time::{Duration, Instant};

use crate::{
    canvas::{self, Anchor, CYAN, Canvas, GLYPH, GOLD, WHITE},
    lab::tour::{LESSONS, Lesson},
};

const LEAST_TIME: Duration = Duration::from_secs(2);
const TIME_PER_CHARACTER: Duration = Duration::from_millis(40);
/// Clear of the panels along the top.
const TOP_DOTS: i32 = 68;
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
        lines.extend(wrap(&notice.text, width, if lesson.is_some() { CYAN } else { WHITE }));
    }
    if !lines.is_empty() {
        let corner = canvas.place(Anchor::BOTTOM, canvas::panel_size(&lines));
        canvas.panel_at(if is_at_foot { corner } else { corner.with_y(TOP_DOTS) }, &lines);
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
