//! The f32 arithmetic in eight lanes. It does the plain kernel's operations in the same order.

use glam::Vec2;

use super::{FloatMarch, ROW_LIMIT};
use crate::{
    render::{
        march::{Packet, lanes::Lanes},
        view::Stop,
    },
    simd::*,
    terrain::Layout,
};

pub struct FloatLanes<'a, S: Simd> {
    /// Copies, which stay in registers where a reference would be read again after each store.
    march: FloatMarch<'a>,
    stops: &'a [Stop],
    rays: [f32x8<S>; 2],
}

impl FloatMarch<'_> {
    #[inline(always)]
    pub fn lanes<S: Simd>(&self, simd: S, packet: &Packet) -> FloatLanes<'_, S> {
        let east = f32x8::from_fn(simd, |lane| packet.rays[lane].x as f32);
        let south = f32x8::from_fn(simd, |lane| packet.rays[lane].y as f32);
        FloatLanes { march: *self, stops: self.view.stops, rays: [east, south] }
    }
}

impl<S: Simd> FloatLanes<'_, S> {
    #[inline(always)]
    fn onto_map(&self, axis: usize, stop: &Stop) -> f32x8<S> {
        let march = &self.march;
        let z = stop.z as f32;
        let point = self.rays[axis] * z + march.eye[axis];
        let along = point - (point * march.periods_per_unit[axis]).floor() * march.period[axis];
        let mirrored = f32x8::splat(self.simd(), march.mirror[axis]) - along;
        along.min(mirrored).max(0.0).min(march.far_corner[axis])
    }
}

impl<S: Simd> Lanes<S> for FloatLanes<'_, S> {
    type Step = Stop;
    /// With the texels in a world unit.
    type Lookup = (Layout, Vec2);
    type Numbers = f32x8<S>;

    #[inline(always)]
    fn simd(&self) -> S {
        self.rays[0].simd
    }

    #[inline(always)]
    fn steps(&self) -> &[Stop] {
        self.stops
    }

    #[inline(always)]
    fn lookup(&self, layout: Layout) -> Self::Lookup {
        (layout, self.march.texels_per_unit(layout))
    }

    #[inline(always)]
    fn nearest(&self, (layout, texels_per_unit): Self::Lookup, stop: &Stop) -> i32x8<S> {
        let columns: i32x8<S> = (self.onto_map(0, stop) * texels_per_unit.x).to_int();
        let rows: i32x8<S> = (self.onto_map(1, stop) * texels_per_unit.y).to_int();
        layout.texel_index(columns, rows)
    }

    #[inline(always)]
    fn quad(
        &self,
        (layout, texels_per_unit): Self::Lookup,
        stop: &Stop,
    ) -> (i32x8<S>, [f32x8<S>; 2]) {
        let columns = self.onto_map(0, stop) * texels_per_unit.x + 0.5;
        let rows = self.onto_map(1, stop) * texels_per_unit.y + 0.5;
        (layout.index(columns.to_int(), rows.to_int()), [fraction(columns), fraction(rows)])
    }

    #[inline(always)]
    fn whole_levels(&self, levels: i32x8<S>) -> f32x8<S> {
        levels.to_float()
    }

    #[inline(always)]
    fn bilinear_levels(&self, corners: [i32x8<S>; 4], between: [f32x8<S>; 2]) -> f32x8<S> {
        bilinear(corners, between)
    }

    #[inline(always)]
    fn bilinear_colors(&self, corners: [u32x8<S>; 4], between: [f32x8<S>; 2]) -> u32x8<S> {
        bilinear_colors(corners, between)
    }

    #[inline(always)]
    fn blend_levels(&self, from: f32x8<S>, to: f32x8<S>, in_256ths: u8) -> f32x8<S> {
        from + (to - from) * (f32::from(in_256ths) / 256.0)
    }

    #[inline(always)]
    fn rows(&self, levels: f32x8<S>, stop: &Stop) -> i32x8<S> {
        let march = &self.march;
        let z = stop.z as f32;
        let drops = f32x8::splat(self.simd(), march.eye_level) - levels;
        (drops / z * march.scale + march.horizon).floor().min(ROW_LIMIT).max(-ROW_LIMIT).to_int()
    }
}
