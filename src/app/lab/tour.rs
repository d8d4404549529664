//! The guided tour: each lesson's view, settings and words, and the card that holds the words.

use glam::ivec2;
use voxelspace::{Filter, Kernel, Perspective, Settings};

use super::{
    Arithmetic,
    diagrams::Diagram,
    panel::{FULL_WIDTH_DOTS, LETTER, MARGIN_DOTS, Panel},
};
use crate::{
    canvas::{Align, Anchor, CYAN, Canvas, GOLD, PADDING, WHITE, wrap},
    keycaps,
};

/// Of words. The exercise follows them.
const CARD_LINES: i32 = 4;
const CARD_CHARACTERS: usize = ((FULL_WIDTH_DOTS - 2 * MARGIN_DOTS) / LETTER.x) as usize;
/// From the top of the picture to the foot of the card.
pub const CARD_DOTS: i32 = 47 + (CARD_LINES + 1) * LETTER.y;

#[derive(Clone, Copy, PartialEq)]
pub enum Scene {
    Column,
    Texels,
    Diagram(Diagram),
    /// Fixed point beside float.
    SideBySide,
}

pub struct Lesson {
    pub name: &'static str,
    title: &'static str,
    words: &'static str,
    /// Something to try. A word of one character is a key.
    exercise: &'static str,
    pub scene: Scene,
    /// What it changes in the settings that all lessons start from.
    change: fn(&mut Settings),
}

pub const LESSONS: [Lesson; 10] = [
    Lesson {
        name: "spans",
        title: "Columns and samples",
        words: "The picture is painted one column at a time. For each, we step across the map \
                and read the ground's height: these are its samples. Only those that the eye can \
                see are painted. Below is the marked column, seen from the side.",
        exercise: "Point at another column.",
        scene: Scene::Column,
        change: |_| {},
    },
    Lesson {
        name: "filter",
        title: "The filter",
        words: "The map is a grid of coloured squares, called texels. A sample, the red dot, \
                falls between four of them, and the filter says how much each one counts. Nearest \
                makes blocks, and bilinear makes smooth ground.",
        exercise: "Press B to switch the filter, or point at other ground.",
        scene: Scene::Texels,
        change: |_| {},
    },
    Lesson {
        name: "rulers",
        title: "Two ways to store a fraction",
        words: "Samples fall between whole numbers, so we need fractions. A computer rounds each \
                one to the nearest tick on a ruler. Both of these rulers have 64 ticks, which \
                takes 6 bits, but they spread them differently.",
        exercise: "Move the pointer to try other numbers.",
        scene: Scene::Diagram(Diagram::Rulers),
        change: |_| {},
    },
    Lesson {
        name: "fixed",
        title: "Fixed point is an integer",
        words: "A fixed-point number is a plain integer that counts ticks: here, quarters. The \
                point is not stored. We just agree that it is fixed in one place. So any \
                processor, or CPU, works with these fractions as fast as it does with whole \
                numbers.",
        exercise: "",
        scene: Scene::Diagram(Diagram::Fixed),
        change: |_| {},
    },
    Lesson {
        name: "float",
        title: "Float needs hardware",
        words: "A float stores digits (the mantissa) and a scale (the exponent). So even adding \
                takes several steps. A floating-point unit, or FPU, does them all in hardware. \
                Most PCs of 1992 had none, and did every step in software.",
        exercise: "",
        scene: Scene::Diagram(Diagram::Float),
        change: |_| {},
    },
    Lesson {
        name: "table",
        title: "A table in place of division",
        words: "Far things look small, so each sample's height is divided by its depth: its \
                distance ahead. Dividing is much slower than multiplying. But all columns use the \
                same depths, so we look up 1/depth once for each depth, and every sample \
                multiplies by it.",
        exercise: "Press J to go without the table, or 8 for one sample's numbers.",
        scene: Scene::Diagram(Diagram::Table),
        change: |_| {},
    },
    Lesson {
        name: "precision",
        title: "Too few fraction bits",
        words: "Fixed point has its price: you must choose the size of its ticks. With only 5 \
                fraction bits they are so coarse that neighbouring columns read the same ground, \
                and it tears into blocks.",
        exercise: "Press ] for more bits, until you cannot tell the sides apart.",
        scene: Scene::SideBySide,
        change: |settings| settings.fraction_bits = Some(5),
    },
    Lesson {
        name: "overflow",
        title: "Too few whole bits",
        words: "You must choose the ruler's length too. The map's heights count up to 65,535, \
                which takes 16 whole bits. With 14 they overflow: 16,383 + 1 gives 0. So higher \
                ground starts again at the bottom, and the peaks fall in.",
        exercise: "Press ; for fewer whole bits, and ' for more.",
        scene: Scene::SideBySide,
        change: |settings| settings.whole_bits = Some(14),
    },
    Lesson {
        name: "distance",
        title: "Where float fails",
        words: "Far from zero, float's ticks are far apart: 8 texels, at 67 million. The ground \
                turns to blocks. Fixed point's ticks stay even. It does overflow, but this map \
                repeats, so a position that wraps round lands on the same ground.",
        exercise: "Press / for other distances.",
        scene: Scene::SideBySide,
        change: |settings| settings.origin_distance = f64::from(1 << 26),
    },
    Lesson {
        name: "speed",
        title: "Why fixed point won",
        words: "These times were taken on this computer just now. With no FPU, float is many \
                times slower: that is why games of 1992 used fixed point. Today float is about \
                as fast, and fixed point's merit is its even ticks.",
        exercise: "After the tour, press \\ to fly with no FPU, and feel it.",
        scene: Scene::Diagram(Diagram::Speed(None)),
        change: |_| {},
    },
];

impl Lesson {
    /// Undoes whatever an earlier lesson or key did to the march, and makes its own change.
    pub fn set_up(&self, settings: &mut Settings) {
        Arithmetic::Fixed.apply(settings);
        settings.perspective = Some(Perspective::Table);
        settings.filter = Filter::Bilinear;
        settings.kernel = Kernel::Simd;
        settings.fraction_bits = None;
        settings.whole_bits = None;
        settings.origin_distance = 0.0;
        (self.change)(settings);
    }
}

pub fn draw_card(canvas: &mut Canvas, lesson_index: usize) {
    let (lesson, number) = (&LESSONS[lesson_index], lesson_index + 1);
    let size = ivec2(FULL_WIDTH_DOTS, CARD_DOTS - PADDING);
    let corner = canvas.place(Anchor::TOP, size);
    let mut panel = Panel::new(canvas, corner, size);
    let heading = format!("{number}/{}  {}", LESSONS.len(), lesson.title);
    panel.write(ivec2(MARGIN_DOTS, MARGIN_DOTS), &heading, GOLD);
    let keys = match number {
        1 => "O: next   Esc: leave",
        _ if number == LESSONS.len() => "Backspace: back   O: finish",
        _ => "Backspace: back   O: next   Esc: leave",
    };
    panel.note(
        ivec2(size.x - MARGIN_DOTS, MARGIN_DOTS + 2),
        Align::Right,
        &keycaps::sentence(keys),
    );
    for (row, (line, ink)) in (0..).zip(wrap(lesson.words, CARD_CHARACTERS, WHITE)) {
        panel.write(ivec2(MARGIN_DOTS, 35 + row * LETTER.y), &line, ink);
    }
    let mut at = ivec2(MARGIN_DOTS, 40 + CARD_LINES * LETTER.y);
    for word in lesson.exercise.split(' ') {
        let is_key = word.len() == 1;
        let word = if is_key { keycaps::label(word) } else { word.into() };
        let width = word.chars().count() as i32 * LETTER.x;
        if is_key {
            panel.outline(at - 4, ivec2(width - LETTER.x + 15, 18), GOLD);
        }
        panel.write(at, &word, if is_key { GOLD } else { CYAN });
        at.x += width + LETTER.x;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_lessons_words_fit_on_the_card() {
        for Lesson { name, words, exercise, .. } in LESSONS {
            assert!(wrap(words, CARD_CHARACTERS, WHITE).len() <= CARD_LINES as usize, "{name}");
            assert!(exercise.len() <= CARD_CHARACTERS, "{name}");
        }
    }
}
