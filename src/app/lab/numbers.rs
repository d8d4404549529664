//! The numbers behind the sample under the pointer, in both arithmetics side by side.

use glam::{DVec2, IVec2, ivec2};
use voxelspace::{Camera, Error, Filter, Number, Settings, Terrain, Working};

use super::compare::{Axis, SIDE_COLORS, describe};
use crate::canvas::{self, Anchor, Canvas, GLYPH, GREY, INK, PADDING, RED, WHITE};

const RULE: u32 = 0xff30_3844;
/// Characters for a step's name, and for each arithmetic with the gap after it.
const NAME_CHARACTERS: i32 = 9;
const SIDE_CHARACTERS: i32 = 40;
const PANEL_WIDTH_DOTS: i32 = (NAME_CHARACTERS + 2 * SIDE_CHARACTERS) * GLYPH.x + 2 * PADDING;
/// The most that fit on a line, the point included.
const LINE_BITS: usize = 34;
const STEP_GAP_DOTS: i32 = 3;
const TEXEL_DOTS: i32 = 64;
/// Until the pointer comes, as shares of the frame.
const FIRST_POINTER: DVec2 = DVec2::new(0.8, 0.7);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Page {
    /// From the depth to the row.
    Steps,
    /// The filter's four texels.
    Texels,
}

/// One sample of the frame on show, worked in fixed point and in float.
pub struct Probe {
    sides: [Settings; 2],
    workings: [Working; 2],
    /// The top and the foot of its span, in shares of the frame.
    span: [DVec2; 2],
}

/// A name, and what each arithmetic has for it.
struct Step<'a> {
    name: &'static str,
    unit: String,
    numbers: [Option<&'a Number>; 2],
}

impl Probe {
    /// The sample that paints the pixel or, in the sky, the skyline under it. `None` if its whole
    /// column is sky.
    pub fn at(
        pointer: Option<DVec2>,
        terrain: &Terrain,
        camera: &Camera,
        settings: &Settings,
        size: (usize, usize),
    ) -> Result<Option<Self>, Error> {
        let pixels = DVec2::new(size.0 as f64, size.1 as f64);
        let pixel = (pointer.unwrap_or(FIRST_POINTER) * pixels).min(pixels - 1.0);
        let column = pixel.x as usize;
        let samples = voxelspace::trace_column(terrain, camera, settings, size, column)?;
        let mut visible = samples.iter().enumerate().filter(|(_, sample)| !sample.rows.is_empty());
        let painter = visible.clone().find(|(_, sample)| sample.rows.contains(&(pixel.y as usize)));
        let Some((index, sample)) = painter.or_else(|| visible.next_back()) else {
            return Ok(None);
        };

        let sides = Axis::Math.sides(settings);
        let [fixed, float] =
            sides.map(|side| voxelspace::trace_sample(terrain, camera, &side, size, column, index));
        let span = [sample.rows.start, sample.rows.end]
            .map(|row| DVec2::new(column as f64 + 0.5, row as f64) / pixels);
        Ok(Some(Self { sides, workings: [fixed?, float?], span }))
    }

    /// Whether the panel keeps to the top, which it does unless the sample is there.
    pub fn is_panel_on_top(&self) -> bool {
        self.span[1].y > 0.5
    }

    pub fn draw(&self, canvas: &mut Canvas, page: Page) {
        let [top, foot] = self.span.map(|shares| canvas.dot_at(shares));
        let size = ivec2(1, (foot.y - top.y).max(1));
        for (margin, color) in [(4, INK), (3, WHITE), (2, INK)] {
            canvas.outline(top - margin, size + 2 * margin, color);
        }
        match page {
            Page::Steps => self.draw_steps(canvas),
            Page::Texels => self.draw_texels(canvas),
        }
    }

    /// Draws the box, the headings and the note. Returns the corner of the room between them.
    fn draw_panel(&self, canvas: &mut Canvas, body_dots: i32, note: &str) -> IVec2 {
        let size = ivec2(PANEL_WIDTH_DOTS, body_dots + 2 * GLYPH.y + STEP_GAP_DOTS + PADDING);
        let anchor = if self.is_panel_on_top() { Anchor::TOP } else { Anchor::BOTTOM };
        let corner = canvas.place(anchor, size);
        canvas.fill(corner, size, INK);
        for (side, settings) in self.sides.iter().enumerate() {
            let mode = describe(settings);
            let heading = mode.split(", ").next().unwrap_or_default();
            canvas.text(side_corner(corner + PADDING, side), heading, SIDE_COLORS[side]);
        }
        canvas.text(corner + ivec2(PADDING, size.y - GLYPH.y), note, GREY);
        corner + PADDING + ivec2(0, GLYPH.y + STEP_GAP_DOTS)
    }

    fn steps(&self) -> Vec<Step<'_>> {
        let step = |name, unit: &str, pick: fn(&Working) -> Option<&Number>| Step {
            name,
            unit: unit.into(),
            numbers: self.workings.each_ref().map(pick),
        };
        let entry = self.workings[0].table_entry.as_ref().map(|(index, _)| format!("1/{index}"));
        let mut steps = vec![
            step("depth", "units", |working| Some(&working.depth)),
            step("table", &entry.unwrap_or_default(), |working| {
                working.table_entry.as_ref().map(|entry| &entry.1)
            }),
            step("1/depth", "", |working| working.reciprocal.as_ref()),
            step("gain", "", |working| working.gain.as_ref()),
            step("east", "units", |working| Some(&working.position[0])),
            step("south", "units", |working| Some(&working.position[1])),
            step("height", "levels", |working| Some(&working.height)),
            step("row", "", |working| Some(&working.row)),
        ];
        steps.retain(|step| step.numbers.iter().any(Option::is_some));
        steps
    }

    fn draw_steps(&self, canvas: &mut Canvas) {
        let steps = self.steps();
        let note = "format, value, error against f64; bits. Fixed positions are shares of the map.";
        let mut at = self.draw_panel(canvas, steps.iter().map(Step::height_dots).sum(), note);
        for step in steps {
            canvas.fill(
                at - ivec2(0, STEP_GAP_DOTS),
                ivec2(PANEL_WIDTH_DOTS - 2 * PADDING, 1),
                RULE,
            );
            canvas.text(at, step.name, WHITE);
            canvas.text(at + IVec2::Y * GLYPH, &step.unit, GREY);
            for (side, number) in step.numbers.into_iter().enumerate() {
                let corner = side_corner(at, side);
                match number {
                    Some(number) => draw_number(canvas, corner, number, SIDE_COLORS[side]),
                    None => canvas.text(corner, absence(&self.workings[side]), GREY),
                }
            }
            at.y += step.height_dots();
        }
    }

    fn draw_texels(&self, canvas: &mut Canvas) {
        let share_dots = 2 * GLYPH.y + STEP_GAP_DOTS;
        let texels_dots = 2 * TEXEL_DOTS + 2 * PADDING;
        let note = "The dot is the sample. A texel's weight is the area opposite it.";
        let at = self.draw_panel(canvas, texels_dots + 2 * share_dots, note);
        canvas.text(at, "texels,", WHITE);
        canvas.text(at + IVec2::Y * GLYPH, "weights", WHITE);
        for (side, working) in self.workings.iter().enumerate() {
            draw_blend(canvas, side_corner(at, side), working, self.sides[side].filter);
        }
        for (axis, name) in ["east", "south"].into_iter().enumerate() {
            let at = at + ivec2(0, texels_dots + axis as i32 * share_dots);
            canvas.text(at, name, WHITE);
            canvas.text(at + IVec2::Y * GLYPH, "share", GREY);
            for (side, working) in self.workings.iter().enumerate() {
                draw_number(
                    canvas,
                    side_corner(at, side),
                    &working.shares[axis],
                    SIDE_COLORS[side],
                );
            }
        }
    }
}

impl Step<'_> {
    fn height_dots(&self) -> i32 {
        let most_lines = self.numbers.into_iter().flatten().map(bit_lines).max().unwrap_or(0);
        (1 + most_lines as i32) * GLYPH.y + STEP_GAP_DOTS - 1
    }
}

fn bit_lines(number: &Number) -> usize {
    number.bits.len().div_ceil(LINE_BITS)
}

fn side_corner(line_start: IVec2, side: usize) -> IVec2 {
    line_start + ivec2(NAME_CHARACTERS + side as i32 * SIDE_CHARACTERS, 0) * GLYPH
}

/// Why an arithmetic has no number for a step.
fn absence(working: &Working) -> &'static str {
    match working.reciprocal {
        Some(_) => "none: one division for each depth",
        None => "none: it divides for each sample",
    }
}

fn draw_number(canvas: &mut Canvas, corner: IVec2, number: &Number, color: u32) {
    let whole_digits = (number.value.abs().max(1.0).log10() as usize + 1).min(12);
    let error = if number.error == 0.0 { "exact".into() } else { format!("{:+.1e}", number.error) };
    canvas.text(corner, &number.format, GREY);
    canvas.text(
        corner + ivec2(8, 0) * GLYPH,
        &format!("{:.*}", 12 - whole_digits, number.value),
        WHITE,
    );
    canvas.text(corner + ivec2(24, 0) * GLYPH, &format!("{error:>9}"), GREY);

    let point = number.bits.find('.').unwrap_or_default();
    let line_bits = number.bits.len().div_ceil(bit_lines(number));
    for (index, bit) in number.bits.char_indices() {
        let at = corner + ivec2((index % line_bits) as i32, (1 + index / line_bits) as i32) * GLYPH;
        if index == point {
            canvas.fill(at + ivec2(1, 4), IVec2::splat(3), RED);
        } else {
            canvas.text(
                at,
                bit.encode_utf8(&mut [0; 4]),
                if index < point { WHITE } else { color },
            );
        }
    }
}

/// Each texel's part in the sample, in the order of [`Working::texels`].
fn weights(shares: DVec2, filter: Filter) -> [[f64; 2]; 2] {
    let shares = if filter == Filter::Nearest { shares.round() } else { shares };
    [1.0 - shares.y, shares.y].map(|row| [1.0 - shares.x, shares.x].map(|column| row * column))
}

fn draw_blend(canvas: &mut Canvas, corner: IVec2, working: &Working, filter: Filter) {
    let shares = DVec2::from(working.shares.each_ref().map(|share| share.value));
    let weights = weights(shares, filter);
    let hex = |rgb: [u8; 3]| format!("#{:06x}", canvas::rgb(rgb) & 0xff_ffff);
    for (row, column) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        let at = corner + ivec2(column as i32, row as i32) * TEXEL_DOTS;
        let texel = working.texels[row][column];
        canvas.fill(at, IVec2::splat(TEXEL_DOTS - 1), canvas::rgb(texel));
        // The words keep to the outer edge, clear of the square in which the sample moves.
        let lines = [(hex(texel), GREY), (format!("{:6.2}%", 100.0 * weights[row][column]), WHITE)];
        canvas.panel_at(
            at + ivec2(0, row as i32 * (TEXEL_DOTS - 1 - canvas::panel_size(&lines).y)),
            &lines,
        );
    }
    let first_centre = corner + TEXEL_DOTS / 2;
    let sample = first_centre + (shares * f64::from(TEXEL_DOTS)).as_ivec2();
    canvas.outline(first_centre, IVec2::splat(TEXEL_DOTS + 1), WHITE);
    canvas.fill(ivec2(first_centre.x, sample.y), ivec2(TEXEL_DOTS, 1), WHITE);
    canvas.fill(ivec2(sample.x, first_centre.y), ivec2(1, TEXEL_DOTS), WHITE);
    canvas.fill(sample - 3, IVec2::splat(7), INK);
    canvas.fill(sample - 2, IVec2::splat(5), RED);

    let blend = corner + ivec2(2 * TEXEL_DOTS + 5 * GLYPH.x, TEXEL_DOTS / 2);
    canvas.text(blend + ivec2(-3 * GLYPH.x, TEXEL_DOTS / 2 - 4), "=", WHITE);
    canvas.fill(blend, IVec2::splat(TEXEL_DOTS), canvas::rgb(working.color));
    canvas.text(blend + ivec2(PADDING, TEXEL_DOTS + PADDING), &hex(working.color), WHITE);
}

#[cfg(test)]
mod tests {
    use voxelspace::{Edge, Frame, Renderer};

    use super::*;

    #[test]
    fn the_weights_shown_blend_the_texels_shown_into_the_pixel_under_the_pointer() {
        let mut random = fastrand::Rng::with_seed(2);
        let levels: Vec<_> = (0..1024).map(|_| random.u16(..)).collect();
        let colors: Vec<_> = (0..1024).map(|_| random.u32(..)).collect();
        let terrain = Terrain::new((32, 32), &levels, &colors, Edge::Wrap).unwrap();
        let camera = Camera::level(3.3, 4.4, 20.0, 31.0);
        for filter in [Filter::Nearest, Filter::Bilinear] {
            let mut settings = Settings::classic();
            settings.filter = filter;
            for (side, settings) in Axis::Math.sides(&settings).iter().enumerate() {
                let mut frame = Frame::new(40, 30).unwrap();
                Renderer::default().render(&terrain, &camera, settings, &mut frame).unwrap();
                for _ in 0..30 {
                    let (x, y) = (random.usize(..40), random.usize(20..30));
                    let pointer = (DVec2::new(x as f64, y as f64) + 0.5) / DVec2::new(40.0, 30.0);
                    let probe = Probe::at(Some(pointer), &terrain, &camera, settings, (40, 30));
                    let working = &probe.unwrap().unwrap().workings[side];
                    assert_eq!(canvas::rgb(working.color), frame.pixels()[y * 40 + x]);

                    let shares = DVec2::from(working.shares.each_ref().map(|share| share.value));
                    let weights = weights(shares, filter);
                    for (channel, &level) in working.color.iter().enumerate() {
                        let parts =
                            working.texels.as_flattened().iter().zip(weights.as_flattened());
                        let blend: f64 =
                            parts.map(|(rgb, weight)| f64::from(rgb[channel]) * weight).sum();
                        assert!((blend - f64::from(level)).abs() < 0.53, "{working:?}");
                    }
                }
            }
        }
    }
}
