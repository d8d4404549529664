//! One division done by table, and how many of them a frame saves.

use glam::ivec2;
use voxelspace::{Perspective, Settings};

use crate::{
    canvas::{Align, GOLD, GREY, WHITE},
    lab::panel::{DIM, FULL_WIDTH_DOTS, LETTER, MARGIN_DOTS, Panel, grouped},
};

const HEIGHT_UNITS: f64 = 30.0;
const DEPTH_UNITS: i32 = 200;
const LINE_DOTS: i32 = 22;
const EXAMPLE_LEFT_DOTS: i32 = 236;
const COUNTS_ROW: i32 = 200;

pub fn draw(panel: &mut Panel, columns: usize, depths: usize, settings: &Settings) {
    let line = |left: i32, number: i32| ivec2(left, 16 + number * LINE_DOTS);
    panel.write(line(2 * MARGIN_DOTS, 0), "Filled once:", GOLD);
    panel.write(line(2 * MARGIN_DOTS, 1), "depth  1/depth", GREY);
    for (number, depth) in (2..).zip(DEPTH_UNITS - 2..=DEPTH_UNITS + 2) {
        let (at, is_example) = (line(2 * MARGIN_DOTS, number), depth == DEPTH_UNITS);
        let entry = format!("{depth:<7}{:.6}", 1.0 / f64::from(depth));
        panel.write(at, &entry, if is_example { GOLD } else { WHITE });
        if is_example {
            panel.outline(at - 6, ivec2(15 * LETTER.x + 10, LINE_DOTS), GOLD);
        }
    }

    let reciprocal = 1.0 / f64::from(DEPTH_UNITS);
    let size = HEIGHT_UNITS * reciprocal;
    let example = [
        (0, format!("A hill {HEIGHT_UNITS} high, at depth {DEPTH_UNITS}, looks"), WHITE),
        (2, format!("{HEIGHT_UNITS} / {DEPTH_UNITS}   = {size:.2}   a slow division"), WHITE),
        (4, format!("{HEIGHT_UNITS} x {reciprocal} = {size:.2}   a multiplication"), GOLD),
    ];
    for (number, text, ink) in example {
        panel.write(line(EXAMPLE_LEFT_DOTS, number), &text, ink);
    }

    panel.fill(
        ivec2(MARGIN_DOTS, COUNTS_ROW - 14),
        ivec2(FULL_WIDTH_DOTS - 2 * MARGIN_DOTS, 1),
        DIM,
    );
    let [samples, depths] = [columns * depths, depths].map(grouped);
    let frame = format!("One picture: {columns} columns x {depths} depths = {samples} samples");
    panel.write(ivec2(MARGIN_DOTS, COUNTS_ROW), &frame, WHITE);
    let ways = [
        (Perspective::Divide, "Without the table", format!("up to {samples} divisions"), WHITE),
        (
            Perspective::Table,
            "With the table",
            format!("multiplications, and {depths} look-ups"),
            GOLD,
        ),
    ];
    for (number, (perspective, way, cost, ink)) in (1..).zip(ways) {
        let at = ivec2(4 * MARGIN_DOTS, COUNTS_ROW + number * 40);
        panel.write(at, &format!("{way:<20}{cost}"), ink);
        if perspective == settings.perspective_in_use() {
            panel.note(ivec2(FULL_WIDTH_DOTS - MARGIN_DOTS, at.y + 2), Align::Right, "in use");
        }
    }
}
