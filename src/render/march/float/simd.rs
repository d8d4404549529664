//! The f32 arithmetic in eight lanes. It does the plain kernel's operations in the same order.

use glam::Vec2;

use super::{FloatMarch, ROW_LIMIT, Step};
use crate::{
    render::march::{Packet, lanes::Lanes},
    simd::*,
    terrain::Layout,
};

/// `TILING` is [`FloatMarch::is_tiling`], which lets a mask do the wrapping.
pub struct FloatLanes<'a, S: Simd, const TILING: bool> {
    /// A copy, which stays in registers where a reference would be read again after each store.
    march: FloatMarch<'a>,
    rays: [f32x8<S>; 2],
}

impl FloatMarch<'_> {
    pub fn is_tiling(&self) -> bool {
        self.tiling
    }

    #[inline(always)]
    pub fn lanes<S: Simd, const TILING: bool>(
        &self,
        simd: S,
        packet: &Packet,
    ) -> FloatLanes<'_, S, TILING> {
        let east = f32x8::from_fn(simd, |lane| packet.rays[lane].x as f32);
        let south = f32x8::from_fn(simd, |lane| packet.rays[lane].y as f32);
        FloatLanes { march: *self, rays: [east, south] }
    }
}

impl<S: Simd, const TILING: bool> FloatLanes<'_, S, TILING> {
    #[inline(always)]
    fn onto_map(&self, axis: usize, step: &Step) -> f32x8<S> {
        let march = &self.march;
        let point = self.rays[axis] * step.z + march.eye[axis];
        if TILING {
            return point;
        }
        let along = point - (point * march.periods_per_unit[axis]).floor() * march.period[axis];
        let mirrored = f32x8::splat(self.simd(), march.mirror[axis]) - along;
        along.min(mirrored).max(0.0).min(march.far_corner[axis])
    }

    #[inline(always)]
    fn whole(texels: f32x8<S>, side: i32) -> i32x8<S> {
        if TILING { texels.floor().to_int::<i32x8<S>>() & (side - 1) } else { texels.to_int() }
    }
}

impl<S: Simd, const TILING: bool> Lanes<S> for FloatLanes<'_, S, TILING> {
    const IS_TILING: bool = TILING;
    type Step = Step;
    /// With the texels in a world unit.
    type Lookup = (Layout, Vec2);
    type Numbers = f32x8<S>;

    #[inline(always)]
    fn simd(&self) -> S {
        self.rays[0].simd
    }

    #[inline(always)]
    fn steps(&self) -> &[Step] {
        self.march.steps
    }

    #[inline(always)]
    fn lookup(&self, layout: Layout) -> Self::Lookup {
        (layout, Vec2::new(layout.width as f32, layout.height as f32) * self.march.maps_per_unit)
    }

    #[inline(always)]
    fn nearest(&self, (layout, texels_per_unit): Self::Lookup, step: &Step) -> i32x8<S> {
        let columns = Self::whole(self.onto_map(0, step) * texels_per_unit.x, layout.width);
        let rows = Self::whole(self.onto_map(1, step) * texels_per_unit.y, layout.height);
        layout.texel_index(columns, rows)
    }

    #[inline(always)]
    fn quad(
        &self,
        (layout, texels_per_unit): Self::Lookup,
        step: &Step,
    ) -> (i32x8<S>, [f32x8<S>; 2]) {
        let columns = self.onto_map(0, step) * texels_per_unit.x + 0.5;
        let rows = self.onto_map(1, step) * texels_per_unit.y + 0.5;
        let indices =
            layout.index(Self::whole(columns, layout.width), Self::whole(rows, layout.height));
        (indices, [fract(columns), fract(rows)])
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
    fn rows(&self, levels: f32x8<S>, step: &Step) -> i32x8<S> {
        let march = &self.march;
        let drops = f32x8::splat(self.simd(), march.eye_level) - levels;
        // A branch that always goes the same way spares compiling the kernel twice.
        let below_horizon =
            if march.divides { drops / step.z * march.scale } else { drops * step.gain };
        (below_horizon + march.horizon).floor().min(ROW_LIMIT).max(-ROW_LIMIT).to_int()
    }
}
