//! A transparent sheet of 320×200 tall pixels, with the panel's colours and a tiny font.

use glam::{DVec2, IVec2, dvec2, ivec2};
use voxelspace::PANEL_COLORS;

use crate::canvas::Canvas;

pub const SIZE: IVec2 = ivec2(320, 200);
/// A circle on the 4:3 screen is this many pixels wide and high.
pub const ROUND: DVec2 = dvec2(1.2, 1.0);

pub const BLACK: u32 = PANEL_COLORS[0];
pub const SOOT: u32 = PANEL_COLORS[1];
pub const SLATE: u32 = PANEL_COLORS[2];
pub const STEEL: u32 = PANEL_COLORS[3];
pub const ASH: u32 = PANEL_COLORS[4];
pub const SILVER: u32 = PANEL_COLORS[5];
pub const WHITE: u32 = PANEL_COLORS[6];
pub const DARK_GREEN: u32 = PANEL_COLORS[7];
pub const GREEN: u32 = PANEL_COLORS[8];
pub const AMBER: u32 = PANEL_COLORS[9];
pub const RED: u32 = PANEL_COLORS[10];
pub const BLUE: u32 = PANEL_COLORS[11];
pub const BROWN: u32 = PANEL_COLORS[12];
pub const OLIVE: u32 = PANEL_COLORS[13];
pub const LIGHT_OLIVE: u32 = PANEL_COLORS[14];
pub const CYAN: u32 = PANEL_COLORS[15];
const CLEAR: u32 = 0;

#[derive(Clone)]
pub struct Sheet(Vec<u32>);

/// `over` on a share of the pixels, in an ordered pattern, and `under` on the rest.
pub fn dither(at: IVec2, share: f64, under: u32, over: u32) -> u32 {
    let ranks = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    let rank = ranks[(at.y & 3) as usize][(at.x & 3) as usize];
    if f64::from(rank) + 0.5 < share * 16.0 { over } else { under }
}

impl Sheet {
    pub fn new() -> Self {
        Self(vec![CLEAR; SIZE.element_product() as usize])
    }

    pub fn set(&mut self, at: IVec2, color: u32) {
        if at.cmpge(IVec2::ZERO).all() && at.cmplt(SIZE).all() {
            self.0[(at.y * SIZE.x + at.x) as usize] = color;
        }
    }

    /// Gives each pixel of a box the colour, if any, that `color` has for its offset from the corner.
    pub fn paint(&mut self, corner: IVec2, size: IVec2, color: impl Fn(IVec2) -> Option<u32>) {
        for offset in (0..size.y).flat_map(|y| (0..size.x).map(move |x| ivec2(x, y))) {
            color(offset).into_iter().for_each(|color| self.set(corner + offset, color));
        }
    }

    pub fn fill(&mut self, corner: IVec2, size: IVec2, color: u32) {
        self.paint(corner, size, |_| Some(color));
    }

    /// A box with one colour along its top and left, and another along its foot and right.
    pub fn bevel(&mut self, corner: IVec2, size: IVec2, [top, face, foot]: [u32; 3]) {
        self.fill(corner, size, foot);
        self.fill(corner, size - 1, top);
        self.fill(corner + 1, size - 2, face);
    }

    /// `color` is given points of a disc whose radius is 1.
    pub fn disc(&mut self, centre: IVec2, radius_rows: f64, color: impl Fn(DVec2) -> u32) {
        let reach = (ROUND * radius_rows).as_ivec2();
        self.paint(centre - reach, 2 * reach + 1, |offset| {
            let point = (offset - reach).as_dvec2() / (ROUND * radius_rows);
            (point.length_squared() < 1.0).then(|| color(point))
        });
    }

    /// The part of a ray from `centre` that lies between two radii.
    pub fn spoke(
        &mut self,
        centre: IVec2,
        direction: DVec2,
        [from_rows, to_rows]: [f64; 2],
        color: u32,
    ) {
        let [from, to] = [from_rows, to_rows].map(|rows| (direction * ROUND * rows).round());
        let steps = (to - from).abs().max_element().max(1.0);
        for step in 0..=steps as i32 {
            self.set(centre + from.lerp(to, f64::from(step) / steps).round().as_ivec2(), color);
        }
    }

    /// A drawing with `#` for ink, `o` for black and anything else for nothing, centred on a pixel.
    pub fn stamp(&mut self, centre: IVec2, rows: &[&str], ink: u32) {
        let size = ivec2(rows[0].len() as i32, rows.len() as i32);
        self.paint(centre - size / 2, size, |at| {
            match rows[at.y as usize].as_bytes()[at.x as usize] {
                b'#' => Some(ink),
                b'o' => Some(BLACK),
                _ => None,
            }
        });
    }

    /// Letters of 3×5 squares, each square `size` pixels on a side.
    pub fn text(&mut self, corner: IVec2, text: &str, size: i32, color: u32) {
        for (index, character) in (0..).zip(text.chars()) {
            let rows = glyph(character);
            self.paint(corner + ivec2(4 * size * index, 0), ivec2(3, 5) * size, |at| {
                (rows >> (14 - 3 * (at.y / size) - at.x / size) & 1 == 1).then_some(color)
            });
        }
    }

    pub fn centred_text(&mut self, top: IVec2, text: &str, size: i32, color: u32) {
        let width = (4 * text.chars().count() as i32 - 1) * size;
        self.text(top - ivec2(width / 2, 0), text, size, color);
    }

    /// Stretches the sheet over the whole canvas.
    pub fn lay_over(&self, canvas: &mut Canvas) {
        let (pixels, size) = canvas.pixels();
        let columns: Vec<_> = (0..size.x).map(|x| (x * SIZE.x / size.x) as usize).collect();
        for (y, row) in (0..).zip(pixels.chunks_mut(size.x as usize)) {
            let source = &self.0[(y * SIZE.y / size.y * SIZE.x) as usize..];
            for (pixel, &column) in row.iter_mut().zip(&columns) {
                if source[column] != CLEAR {
                    *pixel = source[column];
                }
            }
        }
    }
}

/// Five rows from the top, one octal digit each.
fn glyph(character: char) -> u16 {
    const DIGITS: [u16; 10] =
        [0o75557, 0o26227, 0o71747, 0o71317, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717];
    const LETTERS: [u16; 26] = [
        0o25755, 0o65656, 0o34443, 0o65556, 0o74647, 0o74644, 0o34553, 0o55755, 0o72227, 0o11152,
        0o55655, 0o44447, 0o57755, 0o65555, 0o25552, 0o65644, 0o25563, 0o65655, 0o34216, 0o72222,
        0o55557, 0o55552, 0o55775, 0o55255, 0o55222, 0o71247,
    ];
    match character.to_ascii_uppercase() {
        digit @ '0'..='9' => DIGITS[digit as usize - '0' as usize],
        letter @ 'A'..='Z' => LETTERS[letter as usize - 'A' as usize],
        ' ' => 0,
        '.' => 0o00002,
        ',' => 0o00024,
        ':' => 0o02020,
        '-' => 0o00700,
        '+' => 0o02720,
        '_' => 0o00007,
        '/' => 0o11244,
        _ => 0o61202,
    }
}
