//! Which plane each pixel of one row or column shows.

use std::ops::Range;

use crate::simd::LANES;

/// Fraction bits of a position counted in planes.
pub const PLANE_BITS: u32 = 16;
const ONE_PLANE: f64 = (1 << PLANE_BITS) as f64;

/// A sector's fraction of a row or a column.
#[derive(Clone, Default)]
pub struct Line {
    pub pixels: Range<usize>,
    /// The first pixel's plane, with a fraction.
    first_plane: u32,
    /// What each pixel adds to that: one plane or more.
    pub rate: u32,
    /// 2⁶⁴ / `rate`, rounded up, which divides any 32-bit number exactly.
    reciprocal: u64,
}

impl Line {
    pub fn new(pixels: Range<usize>) -> Self {
        Self { pixels, ..Self::default() }
    }

    pub fn set_planes(&mut self, first_plane: f64, planes_per_pixel: f64) {
        self.first_plane = (first_plane * ONE_PLANE) as u32;
        self.rate = (planes_per_pixel.max(1.0) * ONE_PLANE + 0.5) as u32;
        self.reciprocal = u64::MAX / u64::from(self.rate) + 1;
    }

    /// The same line, `pixels` farther along.
    #[inline(always)]
    pub fn moved(&self, pixels: usize) -> Self {
        Self { pixels: self.pixels.start + pixels..self.pixels.end + pixels, ..*self }
    }

    /// A pixel's plane, with a fraction.
    #[inline(always)]
    pub fn plane_at(&self, pixel: usize) -> u32 {
        self.rate.wrapping_mul((pixel - self.pixels.start) as u32).wrapping_add(self.first_plane)
    }

    /// How far a pixel's centre lies past its plane, in sixteenths of a pixel. It is 0 where that
    /// points off the line.
    #[inline(always)]
    pub fn sixteenths_past_plane(&self, pixel: usize) -> i8 {
        let past = i32::from(self.plane_at(pixel) as u16) - (1 << (PLANE_BITS - 1));
        let sixteenths =
            ((i64::from(past) * (self.reciprocal >> 32) as i64 + (1 << 27)) >> 28) as i8;
        let neighbour = pixel.wrapping_add_signed(sixteenths.signum().into());
        if self.pixels.contains(&neighbour) { sixteenths } else { 0 }
    }

    /// Whether its planes may miss its pixels' centres.
    pub fn is_askew(&self) -> bool {
        let centred =
            (self.rate, self.first_plane as u16) == (1 << PLANE_BITS, 1 << (PLANE_BITS - 1));
        !(self.pixels.is_empty() || centred)
    }

    /// The first pixel that shows the plane or a later one. It may be past the line's end.
    #[inline(always)]
    pub fn pixel_from(&self, plane: usize) -> usize {
        let planes = ((plane as u32) << PLANE_BITS).saturating_sub(self.first_plane);
        let rounded_up = u128::from(u64::from(planes) + u64::from(self.rate) - 1);
        self.pixels.start + ((rounded_up * u128::from(self.reciprocal)) >> 64) as usize
    }

    /// The packets that the line shows, if any.
    pub fn packets(&self) -> Option<Range<usize>> {
        let packet_at = |pixel| (self.plane_at(pixel) >> PLANE_BITS) as usize / LANES;
        (!self.pixels.is_empty())
            .then(|| packet_at(self.pixels.start)..packet_at(self.pixels.end - 1) + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pixels_and_planes_are_each_other_s_inverse() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let mut line = Line::new(random.usize(..100)..8192);
            line.set_planes(random.f64() * 100.0, 1.0 + random.f64().powi(8) * 500.0);
            let plane = random.usize(..16_384);
            let reaches = |&pixel: &usize| (line.plane_at(pixel) >> PLANE_BITS) as usize >= plane;
            assert_eq!((line.pixels.start..).find(reaches), Some(line.pixel_from(plane)));
        }
    }
}
