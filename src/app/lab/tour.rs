//! The guided tour: each lesson's view, settings and words, and the card that holds the words.

use glam::ivec2;
use voxelspace::{Filter, Kernel, Perspective, Settings};

use super::{
    Arithmetic,
    boards::Board,
    slate::{FULL_WIDTH_DOTS, LETTER, MARGIN_DOTS, Slate},
};
use crate::canvas::{Align, Anchor, Canvas, GOLD, PADDING, WHITE, wrap};

const CARD_LINES: i32 = 5;
const CARD_CHARACTERS: usize = ((FULL_WIDTH_DOTS - 2 * MARGIN_DOTS) / LETTER.x) as usize;
/// From the top of the picture to the foot of the card.
pub const CARD_DOTS: i32 = 47 + CARD_LINES * LETTER.y;

#[derive(Clone, Copy, PartialEq)]
pub enum Scene {
    Column,
    Texels,
    Board(Board),
    /// Fixed point beside float.
    SideBySide,
}

pub struct Lesson {
    pub name: &'static str,
    title: &'static str,
    words: &'static str,
    pub scene: Scene,
    /// What it changes in the settings that all lessons start from.
    change: fn(&mut Settings),
}

pub const LESSONS: [Lesson; 10] = [
    Lesson {
        name: "spans",
        title: "Columns and samples",
        words: "The picture is painted one column at a time. Each column walks away from the eye \
                and reads the ground's height again and again: these are its samples. One that \
                rises above all nearer ones paints a span of pixels, and the rest are hidden. \
                Below is the white column from the side. Point at another.",
        scene: Scene::Column,
        change: |_| {},
    },
    Lesson {
        name: "filter",
        title: "The filter",
        words: "The map is a grid of coloured squares, called texels. A sample, the red dot, falls \
                between four of them, and the filter says how much each counts. Nearest makes \
                blocks, and bilinear makes smooth ground. Press B to switch, or point at other \
                ground.",
        scene: Scene::Texels,
        change: |_| {},
    },
    Lesson {
        name: "rulers",
        title: "Two ways to store a fraction",
        words: "Samples fall between whole numbers, so we need fractions. A computer stores one as \
                the nearest tick on a ruler. These two rulers have 64 ticks each, all that 6 bits \
                can name, but spread them differently. Move the pointer to try other numbers.",
        scene: Scene::Board(Board::Rulers),
        change: |_| {},
    },
    Lesson {
        name: "fixed",
        title: "Fixed point is an integer",
        words: "A fixed-point number is a plain integer that counts ticks: here, quarters. The \
                point is not stored. It is agreed to stay in one place, which gives the name. So \
                the CPU can work with fractions as fast as it works with whole numbers.",
        scene: Scene::Board(Board::Fixed),
        change: |_| {},
    },
    Lesson {
        name: "float",
        title: "Float needs hardware",
        words: "A float stores its digits, the mantissa, and how far to move the point, the \
                exponent. So even adding takes several steps. A floating-point unit, or FPU, does \
                them all in hardware. Most PCs of 1992 had none, and did every step in software.",
        scene: Scene::Board(Board::Float),
        change: |_| {},
    },
    Lesson {
        name: "table",
        title: "A table in place of division",
        words: "Far things look small, so each sample's height is divided by its depth: its \
                distance ahead. Dividing is much slower than multiplying. But all columns use the \
                same depths, so we look up 1/depth once for each depth, and every sample \
                multiplies by it.",
        scene: Scene::Board(Board::Table),
        change: |_| {},
    },
    Lesson {
        name: "precision",
        title: "Too few fraction bits",
        words: "Fixed point has a price: you must choose the size of its ticks. With 5 fraction \
                bits they are so coarse that neighbouring columns look the same way, and the \
                ground tears into blocks. Press ] for more bits, until you cannot tell the sides \
                apart.",
        scene: Scene::SideBySide,
        change: |settings| settings.fraction_bits = Some(5),
    },
    Lesson {
        name: "overflow",
        title: "Too few whole bits",
        words: "You must choose the ruler's length too. A height needs 16 whole bits. With 14 it \
                overflows: a quarter of the way up it wraps round to zero, and the peaks fall in. \
                The key ; takes a bit away, and ' gives one back.",
        scene: Scene::SideBySide,
        change: |settings| settings.whole_bits = Some(14),
    },
    Lesson {
        name: "distance",
        title: "Where float fails",
        words: "Float's ticks spread out. 67 million texels from zero they are 8 texels apart, and \
                the ground turns to blocks. Fixed point's stay even, and its position wraps round \
                just as the map repeats, unharmed. Press / for other distances.",
        scene: Scene::SideBySide,
        change: |settings| settings.origin_distance = f64::from(1 << 26),
    },
    Lesson {
        name: "speed",
        title: "Why fixed point won",
        words: "Here is how long the same picture takes in each, timed on this computer just now. \
                With no FPU, float is many times slower: that is why games of 1992 used fixed \
                point. Hardware has since closed most of the gap. After the tour, press \\ to fly \
                with no FPU.",
        scene: Scene::Board(Board::Speed(None)),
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
    let mut slate = Slate::new(canvas, corner, size);
    let heading = format!("{number}/{}  {}", LESSONS.len(), lesson.title);
    slate.write(ivec2(MARGIN_DOTS, MARGIN_DOTS), &heading, GOLD);
    let keys = match number {
        1 => "O next   Esc leave",
        _ if number == LESSONS.len() => "Backspace back   O finish",
        _ => "Backspace back   O next   Esc leave",
    };
    slate.note(ivec2(size.x - MARGIN_DOTS, MARGIN_DOTS + 2), Align::Right, keys);
    for (row, (line, ink)) in (0..).zip(wrap(lesson.words, CARD_CHARACTERS, WHITE)) {
        slate.write(ivec2(MARGIN_DOTS, 37 + row * LETTER.y), &line, ink);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_lessons_words_fit_on_the_card() {
        for Lesson { name, words, .. } in LESSONS {
            assert!(wrap(words, CARD_CHARACTERS, WHITE).len() <= CARD_LINES as usize, "{name}");
        }
    }
}
