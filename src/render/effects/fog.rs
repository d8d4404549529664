//! How much haze lies before a point.

use crate::{
    Settings, color,
    render::{fan::SKY_HAZE, march::Slice, view::View},
};

/// The share of the view distance past which haze thickens to hide the far limit.
const CURTAIN_FROM: f32 = 0.6;

/// The haze at a distance over the ground, from 0 to one less than [`SKY_HAZE`].
#[inline(always)]
pub fn haze(settings: &Settings, distance: f32) -> u32 {
    if !settings.effects.fog {
        return 0;
    }
    let share = (distance * (1.0 / settings.distance) as f32).min(1.0);
    let air = share * (0.45 + 0.3 * share);
    let past = ((share - CURTAIN_FROM) * (1.0 / (0.98 - CURTAIN_FROM))).clamp(0.0, 1.0);
    let clear = (1.0 - air) * (1.0 - past * past * (3.0 - 2.0 * past));
    ((1.0 - clear) * (SKY_HAZE - 1) as f32) as u32
}

/// Lists the haze at each of the view's depths.
pub fn list_hazes(hazes: &mut Vec<u8>, view: &View) {
    hazes.clear();
    hazes.extend(view.depths.iter().map(|depth| haze(view.settings, depth.z as f32) as u8));
}

/// Replaces the top byte of each sample's colour with its depth's haze.
#[inline(always)]
pub fn add_haze(hazes: &[u8], slices: &mut [Slice]) {
    for slice in slices {
        let haze = u32::from(hazes[slice.depth_index]) << 24;
        slice.colors = slice.colors.map(|texel| texel & color::RGB_MASK | haze);
    }
}
