//! Packs patterns into a page of grain, as the catalogue lays one out.

use super::{Page, catalogue::SIDE, pattern::Pattern};
use crate::color::signed_bytes;

/// Each channel's deviation, as a fraction of its range on either side of zero.
const DEVIATION: f32 = 1.0 / 3.0;

pub fn page(heights: &Pattern, brightness: Pattern, tint: Pattern) -> Page {
    page_of_slopes(slopes(heights), brightness, tint)
}

/// Across and down.
pub fn slopes(heights: &Pattern) -> [Pattern; 2] {
    [heights.shifted(1, 0) - heights.shifted(-1, 0), heights.shifted(0, 1) - heights.shifted(0, -1)]
}

pub fn page_of_slopes([across, down]: [Pattern; 2], brightness: Pattern, tint: Pattern) -> Page {
    let squares = across.values.iter().chain(&down.values).step_by(7).map(|rise| rise * rise);
    let per_rise = (squares.clone().count() as f32 / squares.sum::<f32>()).sqrt();
    let channels = [across * per_rise, down * per_rise, brightness.standard(), tint.standard()];
    let texel = |index| signed_bytes(channels.each_ref().map(|of| of.values[index] * DEVIATION));
    (0..channels[0].values.len()).map(texel).collect()
}

pub fn fractal(seed: u32, swells: usize, gain: f32) -> Pattern {
    Pattern::fractal(SIDE, seed, [swells; 2], gain)
}
