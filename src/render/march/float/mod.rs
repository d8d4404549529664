//! The march in f32, with a real division for each sample.

mod plain;
mod sample;
mod simd;

use glam::Vec2;

use crate::render::view::View;

/// The largest row that the march returns, up or down. It leaves an `i32` room for sums.
const ROW_LIMIT: f32 = (1 << 30) as f32;

/// A frame's numbers in f32. Heights are in levels of the height map.
#[derive(Clone, Copy)]
pub struct FloatMarch<'a> {
    view: &'a View<'a>,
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
    pub fn new(view: &'a View<'a>) -> Self {
        let terrain = view.terrain;
        let altitudes = terrain.altitudes;
        let [period, extent] =
            [terrain.period(), terrain.extent].map(|sides| glam::DVec2::from(sides).as_vec2());
        Self {
            view,
            eye: view.eye.truncate().as_vec2(),
            eye_level: altitudes.level(view.eye.z) as f32,
            scale: (view.upright.scale * altitudes.units_per_level) as f32,
            horizon: view.upright.horizon as f32,
            period,
            periods_per_unit: period.recip(),
            maps_per_unit: extent.recip(),
            mirror: if period == extent { Vec2::INFINITY } else { period.map(f32::next_down) },
            far_corner: extent.map(f32::next_down),
        }
    }
}
