//! The three timed ratios, and what each means.

use glam::ivec2;

use crate::{
    canvas::{Align, CYAN, GOLD, GREY, WHITE},
    lab::{
        panel::{LETTER, MARGIN_DOTS, Panel},
        timing::Ratios,
    },
};

const GROUP_DOTS: i32 = 98;
const BAR_LEFT_DOTS: i32 = 2 * MARGIN_DOTS + 6 * LETTER.x;
const LONGEST_BAR_DOTS: f64 = 370.0;
const MACHINES: [(&str, &str); 3] = [
    (
        "With no FPU, like most PCs of 1992",
        "Each float operation takes dozens of integer instructions.",
    ),
    ("With an FPU", "Each float operation takes one instruction, like an integer's."),
    (
        "With an FPU, and eight sums at once (SIMD), like PCs today",
        "One instruction does eight operations, in fixed or in float.",
    ),
];
const METHOD: [&str; 2] = [
    "Each pair of bars has its own scale, on which fixed point takes 1. Timed: pictures from this spot,",
    "on one core, the best of many. For no FPU, this CPU works its floats with integer instructions.",
];

pub fn draw(panel: &mut Panel, ratios: Option<Ratios>) {
    for (group, (machine, meaning)) in MACHINES.into_iter().enumerate() {
        let top = 14 + group as i32 * GROUP_DOTS;
        panel.write(ivec2(MARGIN_DOTS, top), machine, WHITE);
        panel.write(ivec2(2 * MARGIN_DOTS, top + 62), meaning, GREY);
        let Some(Ratios(ratios)) = ratios else {
            panel.write(ivec2(2 * MARGIN_DOTS, top + 31), "Timing...", GOLD);
            continue;
        };
        let unit_dots = LONGEST_BAR_DOTS / ratios.into_iter().fold(1.0, f64::max);
        for (row, name, times, ink) in
            [(22, "fixed", 1.0, GOLD), (40, "float", ratios[group], CYAN)]
        {
            let length = ((times * unit_dots) as i32).max(1);
            panel.write(ivec2(2 * MARGIN_DOTS, top + row), name, ink);
            panel.fill(ivec2(BAR_LEFT_DOTS, top + row - 2), ivec2(length, 14), ink);
            if ink == CYAN {
                let words = format!("{times:.1} times as long");
                panel.write(ivec2(BAR_LEFT_DOTS + length + 8, top + row), &words, ink);
            }
        }
    }
    let caveat = (env!("OPT_LEVEL") != "3")
        .then_some("This is a debug build. A release build gives truer ratios.");
    for (line, text) in (0..).zip(METHOD.into_iter().chain(caveat)) {
        panel.note(ivec2(MARGIN_DOTS, 303 + line * 11), Align::Left, text);
    }
}
