//! The materials that a colour map of the user's own shows.

use glam::{IVec2, Vec3};

use super::{
    attributes::Spot,
    classifier::{Attributes, Borders},
};
use crate::{
    Edge,
    color::{Texel, blueness, rgb},
    interpolate::{mix, smoothstep},
    rect::Rect,
    terrain::texels::{DRIEST, NormalTexel},
    world::plan::{GivenColors, UNCOVERED},
};

/// Ground whose packed normal, squared, is more than this is rock: about 51°.
const ROCK_PACKED_NORMAL: f32 = 0.225;
/// What green or blue adds to that, since there only a sheer face is rock.
const SOFTNESS: f32 = 0.4;
/// Red and blue that are both brighter than this are snow.
const SNOW_BRIGHTNESS: f32 = 0.75;
/// A difference between channels of one over this is a clear hue.
const HUE_GAIN: f32 = 8.0;
/// Between these fractions of land nearby, a bank runs from the waterline to past the top of a beach.
const BANK_LAND_FRACTIONS: [f32; 2] = [0.55, 0.95];
const INLAND: f32 = 1.8;
/// Between these fractions of land nearby, a bank is less and less muddy.
const MUD_LAND_FRACTIONS: [f32; 2] = [0.97, 0.85];
/// From black to this brightness, paint goes from the least light to all of it.
const SUNLIT_BRIGHTNESS: f32 = 105.0;
const LEAST_LIGHT: f32 = 0.3;

/// The light that is baked into the colours round a texel of a map of some size. Nothing tells
/// shade from dark ground, so it goes by their brightness.
pub fn light(colors: &GivenColors, texel: IVec2, size: [usize; 2], edge: Edge) -> f32 {
    let brightness = |texel| {
        let color = under(colors, edge.resolve_texel(texel, size), size);
        color.map_or(SUNLIT_BRIGHTNESS, |color| rgb(color).max_element())
    };
    let mean = Rect::of_texel(texel).grown(1).texels().map(brightness).sum::<f32>() / 9.0;
    mix(LEAST_LIGHT, 1.0, (mean / SUNLIT_BRIGHTNESS).min(1.0))
}

/// The colour under a texel of a map of some size, if a picture covers it.
#[inline]
pub fn under(colors: &GivenColors, texel: [usize; 2], size: [usize; 2]) -> Option<Texel> {
    Some(colors.texels.under(texel, size)).filter(|&color| color != UNCOVERED)
}

/// A colour map shows its own beaches, so its water gets only a narrow bank, however low the land.
#[inline]
pub fn with_narrow_bank(spot: &Spot) -> Spot {
    let inland =
        INLAND * smoothstep(BANK_LAND_FRACTIONS[0], BANK_LAND_FRACTIONS[1], spot.land_around.x);
    // The slope keeps the waterline from climbing a cliff.
    let slope = if spot.wetness > 0.0 { spot.attributes.slope } else { 0.0 };
    Spot { attributes: Attributes { inland, slope, ..spot.attributes }, ..*spot }
}

/// Its burns are in its colours already, so its dryness is free to tell how near the water is.
#[inline]
pub fn bankness(spot: &Spot) -> f32 {
    DRIEST * smoothstep(MUD_LAND_FRACTIONS[0], MUD_LAND_FRACTIONS[1], spot.land_around.x)
}

/// What is green counts as forest. What is blue and no lake, such as a waterfall or the shade on a
/// glacier, is as smooth as snow.
#[inline]
pub fn borders(color: Texel, normals: NormalTexel) -> Borders {
    let Vec3 { x: red, y: green, z: blue } = rgb(color) / 256.0;
    let blueness = blueness(color);
    let softness = SOFTNESS * (HUE_GAIN * ((green - red).max(blueness))).clamp(0.0, 1.0);
    Borders {
        rock: 2.0 * (normals.packed_normal.length_squared() - ROCK_PACKED_NORMAL - softness),
        snow: HUE_GAIN * (red.min(blue) - SNOW_BRIGHTNESS).max(blueness),
        forest: HUE_GAIN * (green - red.max(blue)),
        dryness: 0.0,
    }
}
