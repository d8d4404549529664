//! The form map: the shape of the ground, as light needs it.

use glam::Vec2;

use super::{Grid, Terrain};
use crate::{color::signed_bytes, raster::Raster};

/// A larger map is lit at half its size, which keeps it under 20 bytes a texel.
const MOST_LIT_TEXELS: i32 = 2048 * 2048;

/// A texel of the form map. Its bytes hold, from the lowest up:
///
/// - The lean, east and south: a normal's level part over one more than its upward part. Adding a
///   bump to a lean gives another true normal, with no square root.
/// - How much more sky it sees than a plain does.
/// - The shore: zero at the waterline, −1 in deep water and 1 far from any beach.
#[inline]
pub fn form_texel(gradient: Vec2, openness: f32, shore: f32) -> u32 {
    let lean = -gradient / (1.0 + (1.0 + gradient.length_squared()).sqrt());
    signed_bytes([lean.x, lean.y, openness, shore])
}

/// The heights that the maps for lighting are made from.
pub fn halved_if_large(terrain: &Terrain) -> Grid<'_, u16> {
    let mips = &terrain.heights.layouts;
    let is_large = mips[0].width * mips[0].height > MOST_LIT_TEXELS;
    terrain.heights.grid(usize::from(is_large && mips.len() > 1))
}

/// The form of ground whose colour map already shows its shade and its water.
pub fn of_heights(terrain: &Terrain) -> Raster<u32> {
    let heights = halved_if_large(terrain);
    let units_per_level = terrain.altitudes.units_per_level;
    let slope_per_level = (units_per_level / terrain.texel_units(heights.layout)) as f32;
    Raster::tabulate(heights.layout.size(), |x, y| {
        let [[nw, n], [w, _]] = heights.quad(x, y).map(|pair| pair.map(f32::from));
        let [[_, e], [s, se]] = heights.quad(x + 1, y + 1).map(|pair| pair.map(f32::from));
        let [ne, sw] = [heights.at(x + 2, y), heights.at(x, y + 2)].map(f32::from);
        let rise = Vec2::new(ne + e + se - nw - w - sw, sw + s + se - nw - n - ne);
        form_texel(rise * (slope_per_level / 6.0), 0.0, 1.0)
    })
}
