//! The look of 1992: a transparent sheet of 320×200 tall pixels, its colours and its tiny font.

use glam::{DVec2, IVec2, dvec2, ivec2};
use voxelspace::PANEL_COLORS;

use super::{Canvas, Ink};

pub const SIZE: IVec2 = ivec2(320, 200);
/// A circle on the 4:3 screen is this many pixels wide and high.
pub const ROUND: DVec2 = dvec2(1.2, 1.0);

pub const BLACK: Ink = PANEL_COLORS[0];
pub const SOOT: Ink = PANEL_COLORS[1];
pub const SLATE: Ink = PANEL_COLORS[2];
pub const STEEL: Ink = PANEL_COLORS[3];
pub const ASH: Ink = PANEL_COLORS[4];
pub const SILVER: Ink = PANEL_COLORS[5];
pub const WHITE: Ink = PANEL_COLORS[6];
pub const DARK_GREEN: Ink = PANEL_COLORS[7];
pub const GREEN: Ink = PANEL_COLORS[8];
pub const AMBER: Ink = PANEL_COLORS[9];
pub const RED: Ink = PANEL_COLORS[10];
pub const BLUE: Ink = PANEL_COLORS[11];
pub const BROWN: Ink = PANEL_COLORS[12];
pub const OLIVE: Ink = PANEL_COLORS[13];
pub const LIGHT_OLIVE: Ink = PANEL_COLORS[14];
pub const CYAN: Ink = PANEL_COLORS[15];

pub struct Sheet(Vec<u32>);

/// `over` on a fraction of the pixels, in an ordered pattern, and `under` on the rest.
pub fn dither(at: IVec2, fraction: f64, under: Ink, over: Ink) -> Ink {
    let ranks = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    let rank = ranks[(at.y & 3) as usize][(at.x & 3) as usize];
    if f64::from(rank) + 0.5 < fraction * 16.0 { over } else { under }
}

impl Sheet {
    pub fn new() -> Self {
        Self(vec![0; SIZE.element_product() as usize])
    }

    pub fn canvas(&mut self) -> Canvas<'_> {
        Canvas { is_retro: true, ..Canvas::over(&mut self.0, SIZE, 1.0) }
    }

    pub fn cover_with(&mut self, upper: &Self) {
        for (pixel, &upper) in self.0.iter_mut().zip(&upper.0) {
            *pixel = if upper == 0 { *pixel } else { upper };
        }
    }

    /// Stretches the sheet over the whole canvas.
    pub fn lay_over(&self, canvas: &mut Canvas) {
        let size = canvas.size_pixels;
        let columns = Vec::from_iter((0..size.x).map(|x| x * SIZE.x / size.x));
        let rows = Vec::from_iter((0..size.y).map(|y| y * SIZE.y / size.y * SIZE.x));
        canvas.paint_pixels(IVec2::ZERO, size, |at| {
            Some(self.0[(rows[at.y as usize] + columns[at.x as usize]) as usize])
        });
    }
}

impl Canvas<'_> {
    /// A box with one colour along its top and left, and another along its foot and right.
    pub fn bevel(&mut self, corner: IVec2, size: IVec2, [top, face, foot]: [Ink; 3]) {
        self.fill(corner, size, foot);
        self.fill(corner, size - 1, top);
        self.fill(corner + 1, size - 2, face);
    }

    /// The part of a ray from `centre` that lies between two radii.
    pub fn spoke(&mut self, centre: IVec2, direction: DVec2, radii_rows: [f64; 2], ink: Ink) {
        let [from, to] = radii_rows.map(|rows| (direction * ROUND * rows).round().as_ivec2());
        self.line(centre + from, centre + to, ink);
    }

    /// A drawing with `#` for ink, `o` for black and anything else for nothing, centred on a pixel.
    pub fn stamp(&mut self, centre: IVec2, rows: &[&str], ink: Ink) {
        let size = ivec2(rows[0].len() as i32, rows.len() as i32);
        self.paint(centre - size / 2, size, |at| {
            match rows[at.y as usize].as_bytes()[at.x as usize] {
                b'#' => Some(ink),
                b'o' => Some(BLACK),
                _ => None,
            }
        });
    }

    /// Of 3×5 squares, each `size` pixels on a side.
    pub(super) fn tiny_letter(&mut self, corner: IVec2, character: char, size: i32, ink: Ink) {
        let rows = glyph(character);
        self.paint(corner, ivec2(3, 5) * size, |at| {
            (rows >> (14 - 3 * (at.y / size) - at.x / size) & 1 == 1).then_some(ink)
        });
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
        '.' => 0o00002,
        ',' => 0o00024,
        ':' => 0o02020,
        '-' => 0o00700,
        '+' => 0o02720,
        '_' => 0o00007,
        '/' => 0o11244,
        '%' => 0o51245,
        '=' => 0o07070,
        ';' => 0o02024,
        '!' => 0o22202,
        '\'' | '`' | '"' => 0o22000,
        '°' => 0o75700,
        '(' | '[' => 0o64446,
        ')' | ']' => 0o31113,
        _ => 0o61202,
    }
}
