//! Text, whose characters all have one width so that tables line up, and panels of it.

use glam::{DVec2, IVec2, ivec2};

use super::{Anchor, Canvas, Ink, PADDING, SHADE, typeface};

/// A character's width, and the height of a line of text, in dots.
pub const GLYPH: IVec2 = ivec2(6, 11);
/// A character's cell, in squares of its grid. There is one spare above it and to its left.
const CELL: IVec2 = ivec2(7, 11);

/// Where a text's given point is along it.
#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// In dots, with the gap after the last character.
pub fn text_width(text: &str) -> i32 {
    text.chars().count() as i32 * GLYPH.x
}

pub fn panel_size<T: AsRef<str>>(lines: &[(T, Ink)]) -> IVec2 {
    let widest = lines.iter().map(|(text, _)| text_width(text.as_ref())).max().unwrap_or(0);
    ivec2(widest - 1, lines.len() as i32 * GLYPH.y - 3) + 2 * PADDING
}

/// Leaves out the middle, since the names in a folder often differ only at their ends.
pub fn shorten(text: &str, most_characters: usize) -> String {
    let characters: Vec<char> = typeface::spell(text).chars().collect();
    if characters.len() <= most_characters {
        return characters.iter().collect();
    }
    let tail = most_characters / 3;
    let head = &characters[..(most_characters - tail).saturating_sub(2)];
    head.iter().chain(&['.'; 2]).chain(&characters[characters.len() - tail..]).collect()
}

/// Breaks at spaces, or inside a word that is longer than a line.
pub fn wrap(text: &str, width: usize, ink: Ink) -> Vec<(String, Ink)> {
    let text = typeface::spell(text);
    let mut rest = text.trim();
    let mut lines = Vec::new();
    while let Some((limit, _)) = rest.char_indices().nth(width) {
        let (line, others) = rest.split_at(rest[..limit].rfind(' ').unwrap_or(limit));
        lines.push((line.into(), ink));
        rest = others.trim_start();
    }
    lines.push((rest.into(), ink));
    lines
}

impl Canvas<'_> {
    pub fn text(&mut self, corner: impl Into<DVec2>, text: &str, ink: Ink) {
        self.label(corner, Align::Left, text, 1.0, ink);
    }

    /// From one character to the next, the gap in that, and a capital's height, in dots.
    fn metrics(&self, size: f64) -> [f64; 3] {
        self.either(
            [6.0, 2.0, 6.0].map(|it| it * size),
            [4.0, 1.0, 5.0].map(|it| it * size.floor()),
        )
    }

    /// From a label's start to that of one which follows it.
    pub fn advance(&self, text: &str, size: f64) -> f64 {
        text.chars().count() as f64 * self.metrics(size)[0]
    }

    /// The box round a label's capitals.
    pub fn label_size(&self, text: &str, size: f64) -> DVec2 {
        let [_, gap, height] = self.metrics(size);
        // Today's strokes lie along the box's edges, and not within them.
        DVec2::new(self.advance(text, size) - gap, height) + self.either(1.0, 0.0)
    }

    /// `at` is on the top of the capitals. In 1992, only whole sizes differ.
    pub fn label(&mut self, at: impl Into<DVec2>, align: Align, text: &str, size: f64, ink: Ink) {
        let [advance, gap, _] = self.metrics(size);
        let width = self.advance(text, size) - gap;
        let before = match align {
            Align::Left => 0.0,
            Align::Centre => (width / 2.0).floor(),
            Align::Right => width,
        };
        let first = at.into() - DVec2::X * before;
        for (index, character) in (0..).zip(text.chars()).filter(|it| it.1 != ' ') {
            let corner = (first + DVec2::X * f64::from(index) * advance).round();
            match self.is_retro {
                true => self.tiny_letter(corner.as_ivec2(), character, size as i32, ink),
                false => self.letter(corner, character, size, ink),
            }
        }
    }

    fn letter(&mut self, corner: DVec2, character: char, size: f64, ink: Ink) {
        let margin = DVec2::splat(size.ceil());
        let cell = [corner - margin, CELL.as_dvec2() * margin];
        self.stencil((character, [size, 0.0]), cell, ink, |cell, ink| {
            let strokes = typeface::strokes(character);
            let strokes = Vec::from_iter(strokes.map(|ends| ends.map(|end| (end * size).round())));
            cell.lines(margin, &strokes, 0.35 + 0.75 * size, ink);
        });
    }

    /// Coloured lines of text on a dark box.
    pub fn panel_at<T: AsRef<str>>(&mut self, corner: IVec2, lines: &[(T, Ink)]) {
        self.fill(corner, panel_size(lines), SHADE);
        for (index, (text, ink)) in (0..).zip(lines) {
            self.text(corner + PADDING + ivec2(0, index * GLYPH.y), text.as_ref(), *ink);
        }
    }

    /// With no lines, there is no box either.
    pub fn panel<T: AsRef<str>>(&mut self, anchor: Anchor, lines: &[(T, Ink)]) {
        if !lines.is_empty() {
            self.panel_at(self.place(anchor, panel_size(lines)), lines);
        }
    }
}
