//! How far apart two frames are.

use std::{fmt, ops::AddAssign};

use glam::{IVec2, ivec2};

use crate::draw::{Canvas, GLYPH, PADDING, WHITE};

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
    /// The pixels are opaque, so their top bytes never differ.
    pub fn between(a: &[u32], b: &[u32]) -> Self {
        let mut total = Self::default();
        // Short enough for 32-bit sums, which the compiler vectorises.
        for (a, b) in a.chunks(1024).zip(b.chunks(1024)) {
            let [a_bytes, b_bytes]: [&[u8]; 2] = [a, b].map(bytemuck::cast_slice);
            let errors = || a_bytes.iter().zip(b_bytes).map(|(a, b)| a.abs_diff(*b));
            total += Self {
                pixels: a.len() as u64,
                identical_pixels: a
                    .iter()
                    .zip(b)
                    .map(|(a, b)| u32::from(a == b))
                    .sum::<u32>()
                    .into(),
                squared_error: errors()
                    .map(|error| u32::from(u16::from(error).pow(2)))
                    .sum::<u32>()
                    .into(),
                max_error: errors().fold(0, u8::max),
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

/// Colours each differing pixel by its class of error, and dims the rest to grey.
pub fn draw_map(a: &[u32], b: &[u32], map: &mut [u32]) {
    for ((&a, &b), pixel) in a.iter().zip(b).zip(map) {
        let error_at = |shift: u32| ((a >> shift & 255) as i32 - (b >> shift & 255) as i32).abs();
        // The classes start at powers of two, so or-ing the errors finds the largest one's class.
        let error = error_at(0) | error_at(8) | error_at(16);
        let grey = a >> 10 & 0x3f;
        let dimmed = 0xff00_0000 | grey << 16 | grey << 8 | grey;
        *pixel = ERROR_CLASSES
            .iter()
            .fold(dimmed, |color, class| if error >= i32::from(class.0) { class.2 } else { color });
    }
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
