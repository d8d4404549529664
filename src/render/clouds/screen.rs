//! The clouds over a rectangle of the screen: marched at the nodes of a coarse grid, and blended for
//! each pixel.
//!
//! A node keeps the scattering twice: before the nearest pixel round it, and before the farthest.
//! Each pixel takes what lies between them by its own depth, so a ridge cuts a cloud as sharply as
//! it does the sky.

use glam::Vec3;

use super::{
    Clouds,
    grid::{Cells, CloudGrid},
    march::{BATCH, Bundle, Work},
};
use crate::{
    render::{
        depth_buffer::{DepthFormat, SKY_DEPTH},
        texture::TILE_ROWS,
        view::Lens,
    },
    simd::*,
};

/// The clouds, set up for one lens.
pub struct CloudScreen {
    clouds: Clouds,
    cells: Cells,
    /// See [`Lens::pixel_rays`].
    rays: [Vec3; 3],
    layers_per_depth: f32,
}

impl CloudScreen {
    /// `lens` is the frame's own, or the reflection's.
    pub fn new(clouds: Clouds, frame: &Lens, lens: &Lens, format: DepthFormat) -> Self {
        Self {
            clouds,
            cells: Cells::of(frame),
            rays: lens.pixel_rays().map(|ray| ray.as_vec3()),
            layers_per_depth: (format.per_unit * clouds.layer_units).recip() as f32,
        }
    }

    /// Fills the grid for a rectangle of the depth buffer, whose rows are `stride` apart in `depths`.
    /// Returns whether any of its rays meets the layer.
    #[inline(never)]
    pub fn march<S: Simd>(
        &self,
        simd: S,
        [corner, size]: [[usize; 2]; 2],
        depths: &[u32],
        stride: usize,
        grid: &mut CloudGrid,
    ) -> bool {
        grid.lay_out(self.cells, size);
        let Some(least_depth) = self.least_depth(corner, grid) else { return false };
        vectorized!(simd, {
            grid.bound_depths(simd, size, depths, stride);
            self.march_nodes(simd, corner, least_depth, grid)
        })
    }

    /// A depth before which no node's ray meets the layer. `None` if they all point away from it.
    fn least_depth(&self, corner: [usize; 2], grid: &CloudGrid) -> Option<i32> {
        let gap = self.clouds.height.clamp(0.0, 1.0) - self.clouds.height;
        if gap == 0.0 {
            return Some(0);
        }
        let [first, per_column, per_row] = self.rays.map(|ray| ray.z * gap.signum());
        let [width, height] = [0, 1].map(|axis| grid.size[axis] as f32 * self.cells.pixels()[axis]);
        let at_corner = first + per_column * corner[0] as f32 + per_row * corner[1] as f32;
        let steepest = at_corner + (per_column * width).max(0.0) + (per_row * height).max(0.0);
        (steepest > 0.0).then(|| {
            ((0.99 * gap.abs() / steepest / self.layers_per_depth) as i32).min(SKY_DEPTH as i32)
        })
    }

    /// Keeps a batch of bundles going: as one ends, the next takes its place.
    #[inline(always)]
    fn march_nodes<S: Simd>(
        &self,
        simd: S,
        corner: [usize; 2],
        least_depth: i32,
        grid: &mut CloudGrid,
    ) -> bool {
        let work = &mut Work::new(simd);
        let mut bundles = [self.bundle(corner, 0, grid.size[0], grid.begin(simd, 0)); BATCH];
        let (mut firsts, mut going, mut has_stepped) = ([0; BATCH], 0, false);
        let mut waiting = (0..grid.size[0] * grid.size[1]).step_by(Q15s::<S>::LEN);
        loop {
            while going < BATCH
                && let Some(first) = waiting.next()
            {
                let depths @ [_, far] = grid.begin(simd, first);
                if far[0].max(far[1]).simd_ge(least_depth).any_true() {
                    bundles[going] = self.bundle(corner, first, grid.size[0], depths);
                    firsts[going] = first;
                    going += usize::from(!bundles[going].is_done());
                }
            }
            if going == 0 {
                return has_stepped;
            }
            self.clouds.step(&mut bundles[..going], work);
            has_stepped = true;
            for index in (0..going).rev() {
                if bundles[index].is_done() {
                    grid.keep(firsts[index], &bundles[index].scatterings);
                    going -= 1;
                    bundles.copy_within(going..=going, index);
                    firsts[index] = firsts[going];
                }
            }
        }
    }

    /// The rays of a vector of nodes, which stop at their near and their far depths.
    #[inline(always)]
    fn bundle<S: Simd>(
        &self,
        corner: [usize; 2],
        first: usize,
        across: usize,
        depths: [[S::i32s; 2]; 2],
    ) -> Bundle<S> {
        let simd = depths[0][0].token();
        let [start, per_column, per_row] = self.rays;
        let (cell, across) = (self.cells.pixels(), across as f32);
        let endless = S::f32s::splat(simd, 1e9);
        let (mut rays, mut stops) = ([[endless; 3]; 2], [[endless; 2]; 2]);
        for half in 0..2 {
            let nodes: S::f32s = (counting(simd) + (first + half * S::i32s::LEN) as i32).to_float();
            let rows: S::f32s = ((nodes + 0.5) / across).to_int::<S::i32s>().to_float();
            let columns = (nodes - rows * across) * cell.x + corner[0] as f32;
            let rows = rows * cell.y + corner[1] as f32;
            for (axis, part) in rays[half].iter_mut().enumerate() {
                *part = columns * per_column[axis] + rows * per_row[axis] + start[axis];
            }
            for (stop, depths) in depths.iter().enumerate() {
                let layers = depths[half].to_float::<S::f32s>() * self.layers_per_depth;
                stops[half][stop] = depths[half].simd_eq(SKY_DEPTH as i32).select(endless, layers);
            }
        }
        Bundle::new(&self.clouds, rays, stops)
    }

    /// Lays the clouds over a tile, whose corner is given within the grid's rectangle. `haze` is the
    /// colour that they fade into.
    #[inline(always)]
    pub fn composite<S: Simd>(
        &self,
        grid: &CloudGrid,
        corner: [usize; 2],
        depths: &[[S::i32s; 2]; TILE_ROWS],
        haze: &[Triple<S>; TILE_ROWS],
        colors: &mut [Triple<S>; TILE_ROWS],
    ) {
        let Some(scatterings) = grid.scatterings::<S>(corner, depths) else { return };
        let (shade, lighting) = (q3(self.clouds.shade), q3(self.clouds.lit - self.clouds.shade));
        for (row, color) in colors.iter_mut().enumerate() {
            let Triple([opacity, clear, half_light]) = self.clouds.sharpened(scatterings[row]);
            let cloud =
                Triple([clear; 3]) * shade + (Triple([half_light; 3]) * lighting).doubled(1);
            *color = *color - *color * opacity + haze[row] * (opacity - clear) + cloud;
        }
    }
}
