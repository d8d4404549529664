//! How far apart two frames are.

use std::{fmt, ops::AddAssign};

use fearless_simd::{Level, dispatch};
use glam::{IVec2, ivec2};

use crate::canvas::{Canvas, GLYPH, PADDING, WHITE};

/// For each class of error: the least error in it, its name and its colour in the difference map.
const ERROR_CLASSES: [(u8, &str, u32); 4] = [
    (1, "1", 0xff38_78ff),
    (2, "2-3", 0xff30_e0a0),
    (4, "4-15", 0xffff_e040),
    (16, "16+", 0xffff_4040),
];

/// Sums over the pixels of any number of frame pairs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Difference {
    pixels: u64,
    identical_pixels: u64,
    squared_error: u64,
    /// The largest difference in any channel, in levels of 255.
    pub max_error: u8,
}

impl Difference {
    pub fn between(a: &[u32], b: &[u32]) -> Self {
        dispatch!(Level::new(), _ => Self::sum(a, b))
    }

    #[inline(always)]
    fn sum(a: &[u32], b: &[u32]) -> Self {
        let mut total = Self::default();
        // Short enough for 32-bit sums, which the compiler vectorises.
        for (a, b) in a.chunks(1024).zip(b.chunks(1024)) {
            let mut identical = 0u32;
            let mut squared = 0u32;
            let mut largest = 0;
            for (&a, &b) in a.iter().zip(b) {
                let [blue, green, red] = channel_errors(a, b);
                identical += u32::from(a == b);
                squared += blue * blue + green * green + red * red;
                largest = largest.max(blue).max(green).max(red);
            }
            total += Self {
                pixels: a.len() as u64,
                identical_pixels: identical.into(),
                squared_error: squared.into(),
                max_error: largest as u8,
            };
        }
        total
    }

    pub fn identical_share(&self) -> f64 {
        self.identical_pixels as f64 / self.pixels as f64
    }

    pub fn mean_squared_error(&self) -> f64 {
        self.squared_error as f64 / (3 * self.pixels) as f64
    }

    /// Over red, green and blue. `None` if the frames are equal.
    pub fn psnr_decibels(&self) -> Option<f64> {
        (self.squared_error > 0).then(|| 10.0 * (255.0 * 255.0 / self.mean_squared_error()).log10())
    }

    /// The identical share, the largest error and the PSNR, in words.
    pub fn figures(&self) -> [String; 3] {
        // Rounded down, so that only equal frames show 100%.
        let hundredths = self.identical_pixels * 10_000 / self.pixels.max(1);
        let psnr = self.psnr_decibels().map_or("infinite".into(), |psnr| format!("{psnr:.1} dB"));
        [format!("{}.{:02}%", hundredths / 100, hundredths % 100), self.max_error.to_string(), psnr]
    }
}

impl AddAssign for Difference {
    fn add_assign(&mut self, other: Self) {
        self.pixels += other.pixels;
        self.identical_pixels += other.identical_pixels;
        self.squared_error += other.squared_error;
        self.max_error = self.max_error.max(other.max_error);
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [identical, max_error, psnr] = self.figures();
        write!(out, "identical {identical}  max error {max_error}  PSNR {psnr}")
    }
}

#[inline(always)]
fn channel_errors(a: u32, b: u32) -> [u32; 3] {
    let error = |shift: u32| (a >> shift & 255).abs_diff(b >> shift & 255);
    [error(0), error(8), error(16)]
}

/// Colours each differing pixel by its class of error, and dims the rest to grey.
pub fn draw_map(a: &[u32], b: &[u32], map: &mut [u32]) {
    dispatch!(Level::new(), _ => for ((&a, &b), pixel) in a.iter().zip(b).zip(map) {
        *pixel = map_color(a, b);
    });
}

#[inline(always)]
fn map_color(a: u32, b: u32) -> u32 {
    let [blue, green, red] = channel_errors(a, b);
    let error = blue.max(green).max(red);
    let grey = a >> 10 & 0x3f;
    let mut color = 0xff00_0000 | grey << 16 | grey << 8 | grey;
    for (least, _, class_color) in ERROR_CLASSES {
        color = if error >= u32::from(least) { class_color } else { color };
    }
    color
}

pub const LEGEND_SIZE: IVec2 = ivec2(32 * GLYPH.x, GLYPH.y + 2 * PADDING - 3);

pub fn draw_legend(canvas: &mut Canvas, corner: IVec2) {
    canvas.shade(corner, LEGEND_SIZE);
    let mut at = corner + PADDING;
    canvas.text(at, "error", WHITE);
    at.x += 7 * GLYPH.x;
    for (_, name, color) in ERROR_CLASSES {
        canvas.fill(at, ivec2(7, 7), color);
        canvas.text(at + ivec2(10, 0), name, WHITE);
        at.x += (name.len() as i32 + 3) * GLYPH.x;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_match_a_case_worked_out_on_paper() {
        // Errors of 3, 4 and 12 among 12 channels: the mean square is 169 / 12.
        let a = [0xff00_0000, 0xff10_2030, 0xffff_ffff, 0xff80_8080];
        let b = [0xff00_0000, 0xff13_1c30, 0xffff_fff3, 0xff80_8080];
        let difference = Difference::between(&a, &b);
        assert_eq!((difference.identical_share(), difference.max_error), (0.5, 12));
        assert!((difference.psnr_decibels().unwrap() - 36.6437).abs() < 1e-4);
    }

    #[test]
    fn black_against_white_is_zero_decibels_at_any_length() {
        let difference = Difference::between(&[0xff00_0000; 5000], &[0xffff_ffff; 5000]);
        assert_eq!((difference.psnr_decibels(), difference.max_error), (Some(0.0), 255));
    }

    #[test]
    fn only_equal_frames_are_called_identical() {
        let mut other = vec![0xff12_3456; 100_000];
        let frame = other.clone();
        assert_eq!(Difference::between(&frame, &other).figures(), ["100.00%", "0", "infinite"]);
        other[7] += 1;
        assert_eq!(Difference::between(&frame, &other).figures()[0], "99.99%");
    }

    #[test]
    fn the_map_shows_a_one_level_error_brightly() {
        let mut map = [0; 3];
        draw_map(&[0xff80_8080; 3], &[0xff80_8080, 0xff80_8180, 0xff00_8080], &mut map);
        assert_eq!(map, [0xff20_2020, ERROR_CLASSES[0].2, ERROR_CLASSES[3].2]);
    }
}
