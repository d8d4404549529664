//! The materials that a colour map of the user's own shows.

use glam::Vec3;

use super::rules::Borders;
use crate::{
    color::{Texel, rgb},
    terrain::form::Form,
    world::plan::{GivenColors, UNCOVERED},
};

/// Ground whose lean, squared, is more than this is rock: about 51°.
const ROCK_LEAN: f32 = 0.225;
/// What green or blue adds to that, since there only a sheer face is rock.
const SOFTNESS: f32 = 0.4;
/// Red and blue that are both brighter than this are snow.
const SNOW_BRIGHTNESS: f32 = 0.75;
/// A difference between channels of one over this is a clear hue.
const HUE_GAIN: f32 = 8.0;

/// The colour under a texel of a map of some size, if a picture covers it.
#[inline]
pub fn under(colors: &GivenColors, texel: [usize; 2], size: [usize; 2]) -> Option<Texel> {
    Some(colors.texels.under(texel, size)).filter(|&color| color != UNCOVERED)
}

/// What is green counts as forest.
#[inline]
pub fn borders(color: Texel, form: Form) -> Borders {
    let Vec3 { x: red, y: green, z: blue } = rgb(color) / 256.0;
    let softness = SOFTNESS * (HUE_GAIN * (green.max(0.7 * blue) - red)).clamp(0.0, 1.0);
    Borders {
        rock: 2.0 * (form.lean.length_squared() - ROCK_LEAN - softness),
        snow: HUE_GAIN * (red.min(blue) - SNOW_BRIGHTNESS),
        forest: HUE_GAIN * (green - red.max(blue)),
        dryness: 0.0,
    }
}
