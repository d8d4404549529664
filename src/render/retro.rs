//! The retro look: brings a finished frame into its terrain's palette, under a banded sky.

use glam::DVec2;

use super::view::View;
use crate::terrain::{HAZE_STEPS, SKY_BANDS};

/// The share of the view's distance at which the haze begins.
const HAZE_FROM: f32 = 0.25;
/// The slope of a ray at which the sky's last band begins. Bands widen on the way there.
const TOP_BAND_SLOPE: f64 = 0.6;

/// `depths` are the bits of world units.
pub fn finish(view: &View, pixels: &mut [u32], depths: &[u32]) {
    let palette = view.terrain.palette();
    let width = view.lens.size[0];
    let per_unit = (view.settings.distance as f32).recip();
    let rise_per_column = view.lens.right.z / view.lens.focal_pixels.x;
    for (row, (pixels, depths)) in pixels.chunks_mut(width).zip(depths.chunks(width)).enumerate() {
        let first_rise = view.lens.ray(DVec2::new(0.5, row as f64 + 0.5)).z;
        for (column, (pixel, &depth)) in pixels.iter_mut().zip(depths).enumerate() {
            let depth = f32::from_bits(depth);
            *pixel = if depth.is_finite() {
                let into_haze =
                    ((depth * per_unit - HAZE_FROM) / (1.0 - HAZE_FROM)).clamp(0.0, 1.0);
                palette.shade(*pixel, (into_haze * (HAZE_STEPS - 1) as f32 + 0.5) as usize)
            } else {
                let rise = (first_rise + rise_per_column * column as f64) / TOP_BAND_SLOPE;
                SKY_BANDS[(rise.clamp(0.0, 1.0).sqrt() * (SKY_BANDS.len() - 1) as f64) as usize]
            };
        }
    }
}
