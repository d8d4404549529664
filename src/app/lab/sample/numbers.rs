//! The numbers behind a sample, in both arithmetics side by side.

use glam::{IVec2, ivec2};
use voxelspace::{Error, Number, Settings, Working};

use crate::{
    canvas::{Canvas, GLYPH, GREY, INK, PADDING, RED, WHITE, text_width},
    lab::{
        Shot,
        bits::{self, Part},
        compare::{Axis, SIDE_COLORS, describe},
        panel::DIM,
    },
};

/// Characters for a step's name, and for each arithmetic with the gap after it.
const NAME_CHARACTERS: i32 = 23;
const SIDE_CHARACTERS: i32 = 40;
const WIDTH_DOTS: i32 = (NAME_CHARACTERS + 2 * SIDE_CHARACTERS) * GLYPH.x + 2 * PADDING;
/// The most that fit on a line, the point included.
const LINE_BITS: i32 = 37;
const GAP_DOTS: i32 = 3;
const NOTE: &str =
    "Each has its value, what its last bit is worth, its error against f64, and its bits.";

pub struct Numbers {
    sides: [Settings; 2],
    workings: [Working; 2],
    period: [f64; 2],
}

/// A name, and what each arithmetic has for it.
struct Step<'a> {
    name: String,
    meaning: &'static str,
    numbers: [Option<&'a Number>; 2],
    /// For a position, of which fixed point holds only the fraction.
    period: Option<f64>,
}

impl Numbers {
    pub fn of(shot: Shot, column: usize, index: usize) -> Result<Self, Error> {
        let sides = Axis::Math.sides(shot.settings);
        let [fixed, float] =
            sides.each_ref().map(|settings| Shot { settings, ..shot }.working(column, index));
        Ok(Self { sides, workings: [fixed?, float?], period: shot.terrain.period() })
    }

    fn steps(&self) -> Vec<Step<'_>> {
        let step = |name: &str, meaning, pick: fn(&Working) -> Option<&Number>| Step {
            name: name.into(),
            meaning,
            numbers: self.workings.each_ref().map(pick),
            period: None,
        };
        let position = |axis: usize, name: &str| Step {
            name: name.into(),
            meaning: "units from the origin",
            numbers: self.workings.each_ref().map(|working| Some(&working.position[axis])),
            period: Some(self.period[axis]),
        };
        let index = self.workings[0].table_entry.as_ref().map_or(0, |entry| entry.0);
        let mut steps = vec![
            step("depth", "units ahead", |it| Some(&it.depth)),
            step(&format!("table: 1/{index}"), "depth's top 11 bits", |it| {
                it.table_entry.as_ref().map(|entry| &entry.1)
            }),
            step("1/depth", "once for each depth", |it| it.reciprocal.as_ref()),
            step("gain", "rows per height level", |it| it.gain.as_ref()),
            position(0, "east"),
            position(1, "south"),
            step("height", "in levels, of 65536", |it| Some(&it.height)),
            step("row", "on the screen", |it| Some(&it.row)),
        ];
        steps.retain(|step| step.numbers.iter().any(Option::is_some));
        steps
    }

    pub fn size(&self) -> IVec2 {
        let steps_dots: i32 = self.steps().iter().map(Step::height_dots).sum();
        ivec2(WIDTH_DOTS, steps_dots + 3 * GLYPH.y + GAP_DOTS + PADDING)
    }

    pub fn draw(&self, canvas: &mut Canvas, corner: IVec2) {
        use Part::*;
        canvas.fill(corner, self.size(), INK);
        let mut at = corner + PADDING;
        let dropped = self.sides[0].fraction_bits.map(|_| Dropped);
        let legends = [
            Vec::from_iter([Whole, Point, Fraction].into_iter().chain(dropped)),
            vec![Sign, Exponent, Mantissa],
        ];
        for (side, legend) in legends.into_iter().enumerate() {
            let mode = describe(&self.sides[side]);
            let mut at = side_corner(at, side);
            canvas.text(at, mode.split(", ").next().unwrap_or_default(), SIDE_COLORS[side]);
            at.y += GLYPH.y;
            for part in legend {
                draw_part(canvas, at, part, part.name());
                at.x += text_width(part.name()) + GLYPH.x;
            }
        }
        at.y += 2 * GLYPH.y + GAP_DOTS;

        for step in self.steps() {
            canvas.fill(at - ivec2(0, GAP_DOTS), ivec2(WIDTH_DOTS - 2 * PADDING, 1), DIM);
            canvas.text(at, &step.name, WHITE);
            canvas.text(at + IVec2::Y * GLYPH, step.meaning, GREY);
            for (side, number) in step.numbers.into_iter().enumerate() {
                let corner = side_corner(at, side);
                match number {
                    Some(number) => draw_number(canvas, corner, number, step.period),
                    None => canvas.text(corner, "none: one division for each depth", GREY),
                }
            }
            at.y += step.height_dots();
        }
        canvas.text(at, NOTE, GREY);
    }
}

impl Step<'_> {
    fn height_dots(&self) -> i32 {
        let lines = |number: &Number| number.bits.len().div_ceil(LINE_BITS as usize) as i32;
        let most_lines = self.numbers.into_iter().flatten().map(lines).max().unwrap_or(0);
        (1 + most_lines) * GLYPH.y + GAP_DOTS - 1
    }
}

fn side_corner(line_start: IVec2, side: usize) -> IVec2 {
    line_start + ivec2(NAME_CHARACTERS + side as i32 * SIDE_CHARACTERS, 0) * GLYPH
}

/// What the bits hold, to about as many digits as they have.
fn value_text(number: &Number, period: Option<f64>) -> String {
    match period.filter(|_| !bits::is_float(number)) {
        Some(period) => format!("{:.8} x {period:.0}", number.value / period),
        None => {
            let whole_digits = (number.value.abs().max(1.0).log10() as usize + 1).min(11);
            format!("{:.*}", 11 - whole_digits, number.value)
        }
    }
}

fn draw_number(canvas: &mut Canvas, corner: IVec2, number: &Number, period: Option<f64>) {
    let error = if number.error == 0.0 { "exact".into() } else { format!("{:+.1e}", number.error) };
    let step = format!("2^{}", bits::step_exponent(number));
    canvas.text(corner, &value_text(number, period), WHITE);
    canvas.text(corner + ivec2(20, 0) * GLYPH, &format!("{step:<7}{error:>10}"), GREY);

    let mut place = 0;
    for (part, bits) in bits::parts(number) {
        for bit in bits.chars() {
            let at = corner + ivec2(place % LINE_BITS, 1 + place / LINE_BITS) * GLYPH;
            draw_part(canvas, at, part, bit.encode_utf8(&mut [0; 4]));
            place += 1;
        }
        place += i32::from(bits::is_float(number));
    }
}

fn draw_part(canvas: &mut Canvas, at: IVec2, part: Part, text: &str) {
    match part {
        Part::Point => canvas.fill(at + ivec2(1, 4), IVec2::splat(3), part.ink()),
        Part::Dropped => {
            canvas.text(at, text, part.ink());
            canvas.fill(at + ivec2(-1, 3), ivec2(text_width(text), 1), RED);
        }
        _ => canvas.text(at, text, part.ink()),
    }
}

#[cfg(test)]
mod tests {
    use voxelspace::{Camera, Edge, Terrain};

    use super::*;

    #[test]
    fn bits_are_parted_as_their_format_is_and_a_position_shows_its_fraction() {
        let terrain = &Terrain::new((64, 64), &[0; 4096], &[0; 4096], Edge::Wrap).unwrap();
        let settings = &mut Settings::classic();
        (settings.step, settings.fraction_bits) = (4.75, Some(5));
        let camera = &Camera::level(16.0, 30.0, 10.0, 0.0);
        let numbers = Numbers::of(Shot { terrain, camera, settings, size: (1, 9) }, 0, 1).unwrap();
        let [fixed, float] = &numbers.workings;
        let shown =
            |number| Vec::from_iter(bits::parts(number).into_iter().map(|it| it.1)).join(" ");

        assert_eq!(shown(&fixed.depth), "0000000000000000000101 . 11000 00000");
        assert_eq!(shown(&float.depth), "0 10000001 01110000000000000000000");
        assert_eq!([&fixed.depth, &float.depth].map(bits::step_exponent), [-5, -21]);
        // A ray times a depth has ten fraction bits, after the six that count the map's units.
        assert_eq!(shown(&fixed.position[0]), " . 0100000000000000 0000000000000000");
        assert_eq!(value_text(&fixed.position[0], Some(64.0)), "0.25000000 x 64");
        assert_eq!(value_text(&float.position[0], Some(64.0)), "16.000000000");
    }
}
