//! The march in f32.
//!
//! The plain kernel does all its sums through [`Float`], and the lints below hold it to that: in
//! [`Soft`], it leaves the floating-point unit alone.

mod arithmetic;
#[deny(clippy::float_arithmetic)]
mod plain;
#[deny(clippy::float_arithmetic)]
mod sample;
mod simd;
mod trace;

use arithmetic::Float;
pub use arithmetic::Soft;
use glam::Vec2;

use super::world;
use crate::{Perspective, render::view::View};

/// The largest row that the march returns, up or down. It leaves an `i32` room for sums.
const ROW_LIMIT: f32 = (1 << 30) as f32;

/// One stop in f32.
#[derive(Clone, Copy)]
pub struct Step {
    z: f32,
    /// The scale times the depth's reciprocal, for a frame that multiplies.
    gain: f32,
}

/// A frame's numbers in f32. Heights are in levels of the height map.
#[derive(Clone, Copy)]
pub struct FloatMarch<'a> {
    view: &'a View<'a>,
    steps: &'a [Step],
    divides: bool,
    tiling: bool,
    eye: Vec2,
    eye_level: f32,
    /// Rows for each level of drop at depth 1.
    scale: f32,
    horizon: f32,
    period: Vec2,
    periods_per_unit: Vec2,
    maps_per_unit: Vec2,
    /// A coordinate's mirror image is this less the coordinate; infinite for a map that wraps.
    mirror: Vec2,
    /// The greatest coordinate inside the map.
    far_corner: Vec2,
}

impl<'a> FloatMarch<'a> {
    pub fn new(view: &'a View<'a>, steps: &'a mut Vec<Step>) -> Self {
        let terrain = view.terrain;
        let altitudes = terrain.altitudes;
        let [period, extent] =
            [terrain.period(), terrain.extent].map(|sides| glam::DVec2::from(sides).as_vec2());
        let scale = (view.upright.scale * altitudes.units_per_level) as f32;
        let divides = view.settings.perspective_in_use() == Perspective::Divide;
        steps.clear();
        steps.extend(view.stops.iter().map(|stop| {
            let z = stop.z as f32;
            Step { z, gain: if divides { 0.0 } else { z.recip() * scale } }
        }));
        Self {
            view,
            steps,
            divides,
            tiling: world::is_tiling(view),
            eye: (view.eye.truncate() + world::travel(view)).as_vec2(),
            eye_level: altitudes.level(view.eye.z) as f32,
            scale,
            horizon: view.upright.horizon as f32,
            period,
            periods_per_unit: period.recip(),
            maps_per_unit: extent.recip(),
            mirror: if period == extent { Vec2::INFINITY } else { period.map(f32::next_down) },
            far_corner: extent.map(f32::next_down),
        }
    }
}
