//! The f32 arithmetic in eight lanes. It does the plain kernel's operations in the same order.

use super::{FloatMarch, ROW_LIMIT};
use crate::{
    render::march::{Packet, tuned::Lanes},
    simd::*,
    terrain::Grid,
};

pub struct FloatLanes<'a, S: Simd> {
    march: &'a FloatMarch<'a>,
    rays: [f32x8<S>; 2],
}

impl FloatMarch<'_> {
    #[inline(always)]
    pub fn lanes<S: Simd>(&self, simd: S, packet: &Packet) -> FloatLanes<'_, S> {
        let east = f32x8::from_fn(simd, |lane| packet.rays[lane].x as f32);
        let south = f32x8::from_fn(simd, |lane| packet.rays[lane].y as f32);
        FloatLanes { march: self, rays: [east, south] }
    }
}

impl<S: Simd> FloatLanes<'_, S> {
    #[inline(always)]
    fn onto_map(&self, axis: usize, z: f32) -> f32x8<S> {
        let march = self.march;
        let point = self.rays[axis] * z + march.eye[axis];
        let along = point - (point * march.periods_per_unit[axis]).floor() * march.period[axis];
        let mirrored = f32x8::splat(self.simd(), march.mirror[axis]) - along;
        along.min(mirrored).max(0.0).min(march.far_corner[axis])
    }

    #[inline(always)]
    fn quads<T: Copy>(&self, grid: &Grid<T>, [x, y]: [f32x8<S>; 2]) -> Quads<S> {
        let texels_per_unit = self.march.texels_per_unit(grid);
        Quads::new(grid.stride(), x * texels_per_unit.x + 0.5, y * texels_per_unit.y + 0.5)
    }
}

impl<S: Simd> Lanes<S> for FloatLanes<'_, S> {
    type Points = [f32x8<S>; 2];
    type Levels = f32x8<S>;

    #[inline(always)]
    fn simd(&self) -> S {
        self.rays[0].simd
    }

    #[inline(always)]
    fn points(&self, depth_index: usize) -> Self::Points {
        let z = self.march.view.depths[depth_index].z as f32;
        [self.onto_map(0, z), self.onto_map(1, z)]
    }

    #[inline(always)]
    fn whole_levels(&self, levels: i32x8<S>) -> f32x8<S> {
        levels.to_float()
    }

    #[inline(always)]
    fn nearest_indices<T: Copy>(&self, grid: &Grid<T>, [x, y]: Self::Points) -> i32x8<S> {
        let (texels_per_unit, stride) = (self.march.texels_per_unit(grid), grid.stride() as i32);
        let columns: i32x8<S> = (x * texels_per_unit.x).to_int();
        let rows: i32x8<S> = (y * texels_per_unit.y).to_int();
        rows * stride + columns + (stride + 1)
    }

    #[inline(always)]
    fn bilinear_levels(&self, grid: &Grid<u16>, points: Self::Points) -> f32x8<S> {
        self.quads(grid, points).blend_levels(&grid.bordered)
    }

    #[inline(always)]
    fn bilinear_colors(&self, grid: &Grid<u32>, points: Self::Points) -> u32x8<S> {
        self.quads(grid, points).blend_colors(&grid.bordered)
    }

    #[inline(always)]
    fn blend_levels(&self, from: f32x8<S>, to: f32x8<S>, in_256ths: u8) -> f32x8<S> {
        from + (to - from) * (f32::from(in_256ths) / 256.0)
    }

    #[inline(always)]
    fn rows(&self, levels: f32x8<S>, depth_index: usize) -> i32x8<S> {
        let (march, z) = (self.march, self.march.view.depths[depth_index].z as f32);
        let drops = f32x8::splat(self.simd(), march.eye_level) - levels;
        (drops / z * march.scale + march.horizon).floor().min(ROW_LIMIT).max(-ROW_LIMIT).to_int()
    }
}
