//! How far apart two frames are.

use std::ops::AddAssign;

use fearless_simd::{Level, dispatch};

use crate::canvas::{GREY, WHITE};

/// The classic look's.
pub const SKY: u32 = 0xff30_a0e0;

/// Sums over the pixels of any number of frame pairs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Difference {
    pixels: u64,
    identical_pixels: u64,
    /// Those that show ground in either frame.
    ground_pixels: u64,
    identical_ground_pixels: u64,
    squared_error: u64,
    /// The largest difference in any channel, in levels of 255.
    pub max_error: u8,
}

impl Difference {
    /// The sky is where the depths are infinite or, with none, where the colour is [`SKY`].
    pub fn between(a: &[u32], b: &[u32], depths: Option<(&[f32], &[f32])>) -> Self {
        dispatch!(Level::new(), _ => {
            let mut total = Self::sum(a, b);
            let pixels = a.iter().zip(b);
            match depths {
                Some((a, b)) => {
                    let is_ground = a.iter().zip(b).map(|(a, b)| a.is_finite() | b.is_finite());
                    total.count_ground(pixels.zip(is_ground))
                }
                None => total.count_ground(pixels.map(|(a, b)| ((a, b), (*a != SKY) | (*b != SKY)))),
            }
            total
        })
    }

    #[inline(always)]
    fn count_ground<'a>(&mut self, pixels: impl Iterator<Item = ((&'a u32, &'a u32), bool)>) {
        let mut ground = 0u32;
        let mut identical = 0u32;
        for ((a, b), is_ground) in pixels {
            ground += u32::from(is_ground);
            identical += u32::from(is_ground & (a == b));
        }
        self.ground_pixels = ground.into();
        self.identical_ground_pixels = identical.into();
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
                ..Self::default()
            };
        }
        total
    }

    pub fn identical_fraction(&self) -> f64 {
        self.identical_pixels as f64 / self.pixels as f64
    }

    /// `None` if there is only sky.
    pub fn identical_ground_fraction(&self) -> Option<f64> {
        (self.ground_pixels > 0)
            .then(|| self.identical_ground_pixels as f64 / self.ground_pixels as f64)
    }

    pub fn mean_squared_error(&self) -> f64 {
        self.squared_error as f64 / (3 * self.pixels) as f64
    }

    /// Over red, green and blue. `None` if the frames are equal.
    pub fn psnr_decibels(&self) -> Option<f64> {
        (self.squared_error > 0).then(|| 10.0 * (255.0 * 255.0 / self.mean_squared_error()).log10())
    }

    /// In words: the identical fractions of the ground and of all, the largest error and the PSNR.
    pub fn figures(&self) -> [String; 4] {
        // Rounded down, so that only equal frames show 100%.
        let percent = |part: u64, all: u64| match (part * 10_000).checked_div(all) {
            Some(hundredths) => format!("{}.{:02}%", hundredths / 100, hundredths % 100),
            None => "none".into(),
        };
        [
            percent(self.identical_ground_pixels, self.ground_pixels),
            percent(self.identical_pixels, self.pixels),
            self.max_error.to_string(),
            self.psnr_decibels().map_or("infinite".into(), |psnr| format!("{psnr:.1} dB")),
        ]
    }

    /// The ground's figure, and then the whole frame's.
    pub fn lines(&self) -> [(String, u32); 2] {
        let [ground, identical, max_error, psnr] = self.figures();
        [
            (format!("identical ground {ground}"), WHITE),
            (format!("with sky {identical}  max error {max_error}  PSNR {psnr}"), GREY),
        ]
    }
}

impl AddAssign for Difference {
    fn add_assign(&mut self, other: Self) {
        self.pixels += other.pixels;
        self.identical_pixels += other.identical_pixels;
        self.ground_pixels += other.ground_pixels;
        self.identical_ground_pixels += other.identical_ground_pixels;
        self.squared_error += other.squared_error;
        self.max_error = self.max_error.max(other.max_error);
    }
}

#[inline(always)]
pub fn channel_errors(a: u32, b: u32) -> [u32; 3] {
    let error = |shift: u32| (a >> shift & 255).abs_diff(b >> shift & 255);
    [error(0), error(8), error(16)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_match_a_case_worked_out_on_paper() {
        // Errors of 3, 4 and 12 among 12 channels: the mean square is 169 / 12.
        let a = [0xff00_0000, 0xff10_2030, 0xffff_ffff, 0xff80_8080];
        let b = [0xff00_0000, 0xff13_1c30, 0xffff_fff3, 0xff80_8080];
        let difference = Difference::between(&a, &b, None);
        assert_eq!((difference.identical_fraction(), difference.max_error), (0.5, 12));
        assert!((difference.psnr_decibels().unwrap() - 36.6437).abs() < 1e-4);
    }

    #[test]
    fn only_sky_in_both_frames_is_left_out_of_the_ground() {
        let a = [SKY, SKY, 1, 2, 3];
        let b = [SKY, 9, 1, 2, 4];
        assert_eq!(Difference::between(&a, &b, None).identical_ground_fraction(), Some(0.5));
        let depths = [1.0, 1.0, 1.0, 1.0, f32::INFINITY];
        let by_depth = Difference::between(&a, &b, Some((&depths, &depths)));
        assert_eq!(by_depth.identical_ground_fraction(), Some(0.75));
        assert_eq!(Difference::between(&[SKY], &[SKY], None).identical_ground_fraction(), None);
    }

    #[test]
    fn black_against_white_is_zero_decibels_at_any_length() {
        let difference = Difference::between(&[0xff00_0000; 5000], &[0xffff_ffff; 5000], None);
        assert_eq!((difference.psnr_decibels(), difference.max_error), (Some(0.0), 255));
    }

    #[test]
    fn only_equal_frames_are_called_identical() {
        let mut other = vec![0xff12_3456; 100_000];
        let frame = other.clone();
        assert_eq!(
            Difference::between(&frame, &other, None).figures(),
            ["100.00%", "100.00%", "0", "infinite"]
        );
        other[7] += 1;
        assert_eq!(Difference::between(&frame, &other, None).figures()[0], "99.99%");
    }
}
