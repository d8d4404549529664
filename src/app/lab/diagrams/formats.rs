//! One number's bits and one sum, in fixed point and then in float.

use glam::{IVec2, ivec2};

use crate::{
    canvas::{Align, CYAN, GOLD, GREY, WHITE},
    lab::{
        bits::{self, Part},
        panel::{DIM, FULL_WIDTH_DOTS, LETTER, MARGIN_DOTS, Panel},
    },
};

/// The first is what the rulers stored. Both are exact in either format.
const TERMS: [f32; 2] = [5.75, 1.5];
const SUM: f32 = TERMS[0] + TERMS[1];
const MIDDLE_DOTS: i32 = FULL_WIDTH_DOTS / 2;
const BITS_ROW: i32 = 64;
const BIT_HEIGHT_DOTS: i32 = 28;
const SUM_ROW: i32 = 176;
const LINE_DOTS: i32 = 22;
const VERDICT_ROW: i32 = 312;

pub fn draw_fixed(panel: &mut Panel) {
    const BIT_DOTS: i32 = 56;
    const WORTHS: [&str; 6] = ["8", "4", "2", "1", "1/2", "1/4"];
    let quarters = |value: f32| (value * 4.0) as u32;
    let [number, _] = TERMS;
    let heading =
        format!("{number} is stored as the integer {}: that many quarters", quarters(number));
    panel.write(ivec2(MARGIN_DOTS, 16), &heading, GOLD);

    let bits = format!("{:06b}", quarters(number));
    let mut left = MIDDLE_DOTS - 3 * BIT_DOTS - 10;
    panel.align(ivec2(left - 8, BITS_ROW - 16), Align::Right, "worth", GREY);
    for (part, places) in [(Part::Whole, 0..4), (Part::Fraction, 4..6)] {
        let middle = draw_bits(panel, left, BIT_DOTS, part, &bits[places.clone()]);
        panel.align(middle, Align::Centre, &format!("{} bits", part.name()), part.ink());
        for worth in &WORTHS[places] {
            panel.align(ivec2(left + BIT_DOTS / 2, BITS_ROW - 16), Align::Centre, worth, GREY);
            left += BIT_DOTS;
        }
        if part == Part::Whole {
            panel.fill(ivec2(left + 6, BITS_ROW + 20), IVec2::splat(7), Part::Point.ink());
            left += 20;
        }
    }
    let ones = WORTHS.into_iter().zip(bits.chars()).filter(|it| it.1 == '1').map(|it| it.0);
    let reading = format!("{} = {number}", Vec::from_iter(ones).join(" + "));
    panel.align(ivec2(MIDDLE_DOTS, 132), Align::Centre, &reading, WHITE);

    begin_sum(panel, GOLD);
    for (line, (sign, value)) in (1..).zip([(' ', TERMS[0]), ('+', TERMS[1]), ('=', SUM)]) {
        let count = quarters(value);
        let text = format!("{sign} {value:<4}   is   {sign} {count:>2} quarters");
        panel.write(ivec2(4 * MARGIN_DOTS, SUM_ROW + 6 + line * LINE_DOTS), &text, WHITE);
    }
    panel.write(ivec2(MARGIN_DOTS, VERDICT_ROW), "One integer instruction, on any CPU.", GOLD);
}

pub fn draw_float(panel: &mut Panel) {
    const BIT_DOTS: i32 = 17;
    let split = |value: f32| {
        let scale = libm::scalbnf(1.0, libm::ilogbf(value));
        (value / scale, scale)
    };
    let [(mantissa, scale), (other_mantissa, other_scale)] = TERMS.map(split);
    let heading = format!("{} is stored as {mantissa} x {scale}, in the usual 32 bits", TERMS[0]);
    panel.write(ivec2(MARGIN_DOTS, 16), &heading, CYAN);

    let ones =
        (1..f32::MANTISSA_DIGITS).filter(|&place| mantissa.to_bits() << (8 + place) >> 31 == 1);
    let halvings = ones.map(|place| format!("1/{}", 1 << place));
    let meanings = [
        "+".into(),
        format!("x {scale}"),
        format!("1 + {} = {mantissa}", Vec::from_iter(halvings).join(" + ")),
    ];
    let mut left = MIDDLE_DOTS - 16 * BIT_DOTS - 10;
    for ((part, bits), meaning) in bits::float_parts(TERMS[0]).into_iter().zip(meanings) {
        let middle = draw_bits(panel, left, BIT_DOTS, part, &bits);
        panel.align(middle, Align::Centre, part.name(), part.ink());
        panel.align(middle + ivec2(0, LINE_DOTS), Align::Centre, &meaning, part.ink());
        left += bits.len() as i32 * BIT_DOTS + 14;
    }

    let stored = TERMS[0].to_bits() >> (f32::MANTISSA_DIGITS - 1);
    let doublings = format!("{stored} - 127 = {} doublings", libm::ilogbf(scale));
    panel.note(ivec2(MIDDLE_DOTS - 11 * BIT_DOTS + 4, BITS_ROW - 14), Align::Centre, &doublings);

    begin_sum(panel, CYAN);
    let matched = TERMS[1] / scale;
    let steps = [
        ("take both apart", format!("{mantissa} x {scale} + {other_mantissa} x {other_scale}")),
        ("match the exponents", format!("{mantissa} x {scale} + {matched} x {scale}")),
        ("add the mantissas", format!("{} x {scale}", mantissa + matched)),
        ("round, and put together", SUM.to_string()),
    ];
    for (line, (step, result)) in (1..).zip(steps) {
        let at = ivec2(4 * MARGIN_DOTS, SUM_ROW + 6 + line * LINE_DOTS);
        panel.write(at, &format!("{line}. {step}"), GREY);
        panel.write(at + ivec2(30 * LETTER.x, 0), &result, WHITE);
    }
    let verdict = "One instruction with an FPU. Dozens without one.";
    panel.write(ivec2(MARGIN_DOTS, VERDICT_ROW), verdict, CYAN);
}

/// A box for each bit. Returns the place for words under their middle.
fn draw_bits(panel: &mut Panel, left: i32, bit_dots: i32, part: Part, bits: &str) -> IVec2 {
    for (place, bit) in (0..).zip(bits.chars()) {
        let at = ivec2(left + place * bit_dots, BITS_ROW);
        panel.outline(at, ivec2(bit_dots + 1, BIT_HEIGHT_DOTS), part.ink());
        panel.align(at + ivec2(bit_dots / 2, 9), Align::Centre, &bit.to_string(), part.ink());
    }
    ivec2(left + bits.len() as i32 * bit_dots / 2, BITS_ROW + BIT_HEIGHT_DOTS + 8)
}

fn begin_sum(panel: &mut Panel, ink: u32) {
    panel.fill(ivec2(MARGIN_DOTS, SUM_ROW - 14), ivec2(FULL_WIDTH_DOTS - 2 * MARGIN_DOTS, 1), DIM);
    panel.write(ivec2(MARGIN_DOTS, SUM_ROW), &format!("To add {} to it:", TERMS[1]), ink);
}
