//! A message that shows for as long as it takes to read.

use std::time::{Duration, Instant};

use glam::ivec2;

use crate::canvas::{self, Anchor, Canvas, GLYPH, WHITE};

const LEAST_TIME: Duration = Duration::from_secs(2);
const TIME_PER_CHARACTER: Duration = Duration::from_millis(40);
/// Clear of the panels along the top.
const TOP_DOTS: i32 = 64;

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

    pub fn draw(&self, canvas: &mut Canvas) {
        let lines = wrap(&self.text, (canvas.size().x / GLYPH.x - 4).max(1) as usize);
        let corner = canvas.place(Anchor::TOP, canvas::panel_size(&lines));
        canvas.panel_at(ivec2(corner.x, TOP_DOTS), &lines);
    }
}

/// Breaks at spaces, or inside a word that is longer than a line.
fn wrap(text: &str, width: usize) -> Vec<(&str, u32)> {
    let mut rest = text.trim();
    let mut lines = Vec::new();
    while let Some((limit, _)) = rest.char_indices().nth(width) {
        let (line, others) = rest.split_at(rest[..limit].rfind(' ').unwrap_or(limit));
        lines.push((line, WHITE));
        rest = others.trim_start();
    }
    lines.push((rest, WHITE));
    lines
}
