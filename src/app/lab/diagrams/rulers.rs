//! One number on two rulers, in formats so small that every tick can be drawn.

use glam::{IVec2, ivec2};

use crate::{
    canvas::{Align, CYAN, GOLD, GREY, Ink, WHITE},
    lab::panel::{FULL_WIDTH_DOTS, MARGIN_DOTS, Panel},
};

/// Six bits' worth.
const TICKS: u32 = 64;
const END: f64 = 16.0;
const FIRST_NUMBER: f64 = 5.8;
const UNIT_DOTS: f64 = 36.0;
const ZERO_DOTS: i32 = (FULL_WIDTH_DOTS - (END * UNIT_DOTS) as i32) / 2;
const RULER_ROWS: [i32; 2] = [104, 236];

/// Four whole bits, and two fraction bits.
fn fixed_tick(bits: u32) -> f64 {
    f64::from(bits) / 4.0
}

/// Three bits of exponent and three of mantissa. As in an f32, the least exponent implies no 1.
fn float_tick(bits: u32) -> f64 {
    let (exponent, mantissa) = (bits >> 3, bits & 7);
    f64::from(if exponent == 0 { mantissa } else { (8 + mantissa) << (exponent - 1) }) / 64.0
}

fn nearest(tick: fn(u32) -> f64, number: f64) -> f64 {
    let nearer = |a: f64, b: f64| if (b - number).abs() < (a - number).abs() { b } else { a };
    (0..TICKS).map(tick).fold(0.0, nearer)
}

fn across(number: f64) -> i32 {
    ZERO_DOTS + (number * UNIT_DOTS).round() as i32
}

pub fn draw(panel: &mut Panel, pointer_x: Option<i32>) {
    let pointed = |x: i32| (f64::from(x - ZERO_DOTS) / UNIT_DOTS * 100.0).round() / 100.0;
    let number = pointer_x.map_or(FIRST_NUMBER, pointed).clamp(0.0, END);
    let [upper, lower] = RULER_ROWS;
    panel.write(ivec2(MARGIN_DOTS, 16), "Fixed point: the ticks are evenly spaced", GOLD);
    draw_ruler(panel, upper, -1, fixed_tick, number, GOLD);
    panel.write(ivec2(MARGIN_DOTS, 312), "Float: the ticks spread out as numbers grow", CYAN);
    draw_ruler(panel, lower, 1, float_tick, number, CYAN);

    let middle = (upper + lower) / 2;
    for from in [upper + 2, middle + 14] {
        panel.fill(ivec2(across(number), from), ivec2(1, middle - upper - 16), WHITE);
    }
    panel.align(
        caption_at(number, middle - 5),
        Align::Centre,
        &format!("the number {number}"),
        WHITE,
    );
}

/// Its ticks and words point `outward`, −1 for up, and its figures the other way.
fn draw_ruler(
    panel: &mut Panel,
    row: i32,
    outward: i32,
    tick: fn(u32) -> f64,
    number: f64,
    ink: Ink,
) {
    let mut mark = |value: f64, size: IVec2| {
        panel.fill(ivec2(across(value) - size.x / 2, row + outward.min(0) * size.y), size, ink);
    };
    (0..TICKS).for_each(|bits| mark(tick(bits), ivec2(1, 14)));
    let stored = nearest(tick, number);
    mark(stored, ivec2(3, 34));
    panel.fill(ivec2(across(0.0), row), ivec2(across(END) - across(0.0), 1), ink);
    let words = caption_at(stored, row - 5 + outward * 46);
    panel.align(words, Align::Centre, &format!("stored as {stored}"), ink);
    for figure in [0.0, 1.0, 2.0, 4.0, 8.0, 12.0, END] {
        let at = ivec2(across(figure), row - 4 - outward * 14);
        panel.align(at, Align::Centre, &figure.to_string(), GREY);
    }
}

/// Over a number, but on the panel.
fn caption_at(number: f64, row: i32) -> IVec2 {
    ivec2(across(number.clamp(1.8, END - 1.8)), row)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn float_is_finer_near_zero_and_coarser_far_from_it() {
        let stored = |number| [fixed_tick, float_tick].map(|tick| nearest(tick, number));
        assert_eq!(
            [0.1, 2.6, 5.8, 12.3].map(stored),
            [[0.0, 0.09375], [2.5; 2], [5.75, 6.0], [12.25, 12.0]]
        );
        assert!((1..TICKS).all(|bits| (float_tick(bits - 1)..END).contains(&float_tick(bits))));
    }
}
