//! A card: a few centred lines over the flight, with the names of keys picked out.

use glam::{DVec2, dvec2};

use crate::{
    canvas::{Align, Canvas, Tone},
    game::Medal,
    keycaps,
};

pub enum Row {
    /// With their size.
    Words(String, f64, Tone),
    /// A time, in large figures, beside the medal that it won.
    Score(String, Option<Medal>),
    Rule,
}

pub fn heading(words: impl Into<String>, tone: Tone) -> Row {
    Row::Words(words.into(), 2.0, tone)
}

pub fn line(words: impl Into<String>, tone: Tone) -> Row {
    Row::Words(words.into(), 1.0, tone)
}

pub fn tone_of(medal: Medal) -> Tone {
    match medal {
        Medal::Bronze => Tone::Bronze,
        Medal::Silver => Tone::Quiet,
        Medal::Gold => Tone::Accent,
    }
}

/// Round the rows, and between them.
fn spacing(canvas: &Canvas) -> (DVec2, f64) {
    canvas.either((dvec2(14.0, 9.0), 7.0), (dvec2(7.0, 5.0), 3.0))
}

pub fn size(canvas: &Canvas, rows: &[Row]) -> DVec2 {
    let (margin, gap) = spacing(canvas);
    let stack = |all: DVec2, row: DVec2| dvec2(all.x.max(row.x), all.y + gap + row.y);
    rows.iter().map(|row| row.size(canvas)).reduce(stack).unwrap_or_default() + 2.0 * margin
}

/// Draws the card in the middle of the picture's width. Returns the row of its foot.
pub fn draw(canvas: &mut Canvas, top: f64, rows: &[Row]) -> f64 {
    let ((margin, gap), size) = (spacing(canvas), size(canvas, rows));
    let (middle, width) = (f64::from(canvas.size().x / 2), size.x - 2.0 * margin.x);
    canvas.backing(dvec2(middle - size.x / 2.0, top).round(), size);
    let mut down = top + margin.y;
    for row in rows {
        let size = row.size(canvas);
        let at = dvec2(middle - size.x / 2.0, down).round();
        match row {
            Row::Words(words, size, tone) => phrase(canvas, at, words, *size, *tone),
            Row::Score(time, medal) => draw_score(canvas, at, time, *medal),
            Row::Rule => {
                let [from, size] = [at - dvec2(width / 2.0, 0.0), dvec2(width, 1.0)];
                canvas.fill(from.as_ivec2(), size.as_ivec2(), canvas.ink(Tone::Faint));
            }
        }
        down += size.y + gap;
    }
    top + size.y
}

/// Words from a top left corner. Those that name keys stand out.
pub fn phrase(canvas: &mut Canvas, mut at: DVec2, words: &str, size: f64, tone: Tone) {
    for (word, is_key) in keycaps::words(words) {
        let ink = canvas.ink(if is_key { Tone::Accent } else { tone });
        canvas.label(at, Align::Left, &word, size, ink);
        at.x += canvas.advance(&word, size);
    }
}

const SCORE_SIZE: f64 = 4.0;
/// The room that a medal takes, in the figures' heights.
const MEDAL_ROOM: f64 = 2.0;

impl Row {
    fn size(&self, canvas: &Canvas) -> DVec2 {
        match self {
            Row::Words(words, size, _) => canvas.label_size(&keycaps::sentence(words), *size),
            Row::Score(time, medal) => {
                let figures = canvas.label_size(time, SCORE_SIZE);
                figures + dvec2(medal.map_or(0.0, |_| MEDAL_ROOM), 0.5) * figures.y
            }
            Row::Rule => DVec2::Y,
        }
    }
}

fn draw_score(canvas: &mut Canvas, corner: DVec2, time: &str, medal: Option<Medal>) {
    let height = canvas.label_size(time, SCORE_SIZE).y;
    let figures = corner + dvec2(medal.map_or(0.0, |_| MEDAL_ROOM), 0.25) * height;
    canvas.label(figures, Align::Left, time, SCORE_SIZE, canvas.ink(Tone::Plain));
    if let Some(medal) = medal {
        draw_medal(canvas, (corner + 0.72 * height).round(), 0.68 * height, medal);
    }
}

pub fn draw_medal(canvas: &mut Canvas, centre: DVec2, radius: f64, medal: Medal) {
    let [metal, dark] = [tone_of(medal), Tone::Dark].map(|tone| canvas.ink(tone));
    canvas.disc(centre, radius, |_| metal);
    canvas.ring(centre, 0.82 * radius, 1.0, dark);
    let point = |index: i32| crate::compass::heading(144.0 * f64::from(index)) * 0.6 * radius;
    let star = [0, 1, 2, 3, 4].map(|index| [point(index), point(index + 1)]);
    canvas.lines(centre, &star, 0.12 * radius, dark);
    canvas.disc(centre, 0.32 * radius, |_| dark);
}
