//! What both arithmetics need to know about the way the world repeats.

use glam::DVec2;

use crate::{Edge, render::view::View};

/// Whether the world is flat, the maps wrap, and all their sides are powers of two. A shift or a mask
/// then finds a texel.
pub fn is_tiling(View { terrain, lens, .. }: &View) -> bool {
    let sizes = [terrain.heights.layouts[0].size(), terrain.colors.layouts[0].size()];
    terrain.edge == Edge::Wrap
        && lens.curve == 0.0
        && sizes.as_flattened().iter().all(|side| side.is_power_of_two())
}

/// What the march adds to the eye to be as far from the origin as was asked: whole periods.
pub fn travel(view: &View) -> DVec2 {
    let period = DVec2::from(view.terrain.period());
    (view.settings.origin_distance / period).ceil() * period
}
