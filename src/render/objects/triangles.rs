//! Draws objects' triangles among the terrain, hidden by its depth.

use std::ops::Range;

use glam::{Vec2, Vec3};

use super::{
    instances::{Instance, NEAREST_DEPTH, on_screen},
    meshes::MAX_VERTICES,
};
use crate::simd::*;

/// Rows of the frame.
struct Band<'a> {
    width: usize,
    /// From one row of depths to the next.
    stride: usize,
    rows: Range<usize>,
    pixels: &'a mut [u32],
    /// As bits.
    depths: &'a mut [u32],
}

#[inline(always)]
pub fn draw_instances<S: Simd>(
    simd: S,
    instances: &[Instance],
    [width, stride]: [usize; 2],
    first_row: usize,
    pixels: &mut [u32],
    depths: &mut [u32],
) {
    let mut band =
        Band { width, stride, rows: first_row..first_row + pixels.len() / width, pixels, depths };
    let mut corners = [Vec3::ZERO; MAX_VERTICES];
    for instance in instances {
        let rows = instance.rows.start.max(band.rows.start)..instance.rows.end.min(band.rows.end);
        if !band.could_show(simd, instance, rows.clone()) {
            continue;
        }
        for (corner, &vertex) in corners.iter_mut().zip(&instance.mesh.vertices) {
            *corner = on_screen(instance.to_screen * vertex + instance.origin);
        }
        for triangle in &instance.mesh.triangles {
            let [a, b, c] = triangle.corners;
            let (a, b, c) = (corners[a], corners[b], corners[c]);
            let (least, most) = (a.min(b).min(c), a.max(b).max(c));
            let area = (b - a).truncate().perp_dot((c - a).truncate());
            let pixel = |at: f32| (at + 0.5) as u32 as usize;
            let rows = pixel(least.y).max(rows.start)..pixel(most.y).min(rows.end);
            // A negative area faces away.
            if (area > 0.0) & (least.z > NEAREST_DEPTH) & !rows.is_empty() {
                let columns = pixel(least.x)..pixel(most.x).min(width);
                band.fill(
                    simd,
                    [a, b, c],
                    area,
                    columns,
                    rows,
                    instance.shade(triangle.paint, triangle.normal),
                );
            }
        }
    }
}

impl Band<'_> {
    /// Whether anything in the instance's rectangle is farther off than the instance.
    #[inline(always)]
    fn could_show<S: Simd>(&self, simd: S, instance: &Instance, rows: Range<usize>) -> bool {
        for row in rows {
            let depths = &self.depths[(row - self.rows.start) * self.stride..];
            for column in instance.columns.clone().step_by(LANES) {
                if load(simd, &depths[column..])
                    .bitcast::<f32x8<S>>()
                    .simd_gt(instance.nearest_depth)
                    .any_true()
                {
                    return true;
                }
            }
        }
        false
    }

    /// Corners are (x, y, depth).
    #[inline(always)]
    fn fill<S: Simd>(
        &mut self,
        simd: S,
        [a, b, c]: [Vec3; 3],
        area: f32,
        columns: Range<usize>,
        rows: Range<usize>,
        color: u32,
    ) {
        let depths_per_share = Vec3::new(a.z, b.z, c.z) * area.recip();
        for column in columns.step_by(LANES) {
            let numbers = lane_numbers(simd) + column as i32;
            let (x, in_row) =
                (numbers.to_float::<f32x8<S>>() + 0.5, numbers.simd_lt(self.width as i32));
            for row in rows.clone() {
                let y = row as i32 as f32 + 0.5;
                let [a, b, c] = [a.truncate(), b.truncate(), c.truncate()];
                let shares = [side(b, c, x, y), side(c, a, x, y), side(a, b, x, y)];
                let depth = shares[0] * depths_per_share.x
                    + shares[1] * depths_per_share.y
                    + shares[2] * depths_per_share.z;

                let pixels = &mut self.pixels[(row - self.rows.start) * self.width + column..];
                let depths = &mut self.depths[(row - self.rows.start) * self.stride + column..];
                let before = load(simd, depths);
                let inside =
                    shares[0].simd_ge(0.0) & shares[1].simd_ge(0.0) & shares[2].simd_ge(0.0);
                let shown = inside & in_row & depth.simd_lt(before.bitcast::<f32x8<S>>());
                store(shown.select(depth.bitcast(), before), depths);
                store(shown.select(u32x8::splat(simd, color), load(simd, pixels)), pixels);
            }
        }
    }
}

/// Twice the signed area between an edge and each point. Its neighbour gets exactly the opposite,
/// so no pixel falls between two triangles.
#[inline(always)]
fn side<S: Simd>(from: Vec2, to: Vec2, x: f32x8<S>, y: f32) -> f32x8<S> {
    (x - to.x) * (from.y - y) - (x - from.x) * (to.y - y)
}
