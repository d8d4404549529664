//! Draws meshes among the terrain, hidden by its depth.

use std::ops::Range;

use glam::{DVec3, Mat3, Vec2, Vec3};

use super::{
    Canvas, Surroundings,
    meshes::{self, Mesh, Paint},
    placement::Glow,
};
use crate::{Object, color, simd::*};

/// Triangles are cut off at this depth.
const NEAREST_DEPTH: f32 = 0.05;

/// A mesh in view.
pub struct Instance {
    mesh: &'static Mesh,
    /// From the mesh to (x · depth, y · depth, depth) on the screen.
    to_screen: Mat3,
    origin: Vec3,
    /// The direction of the key light, as the mesh sees it.
    towards_key: Vec3,
    color: Vec3,
    glow: Glow,
}

impl Instance {
    /// `None` for a sprite, or an object that is out of sight.
    pub(super) fn new(
        around: &Surroundings,
        object: &Object,
        offset: DVec3,
        sunlight: f32,
    ) -> Option<Self> {
        let lens = &around.view.lens;
        let mesh = meshes::mesh(object.shape)?;
        let (sin, cos) = libm::sincosf(object.yaw_degrees.to_radians());
        let axes = [Vec3::new(cos, sin, 0.0), Vec3::new(-sin, cos, 0.0), Vec3::Z];
        let [x, y, z] = axes.map(|axis| lens.project((axis * object.size).as_dvec3()).as_vec3());
        lens.may_see(offset, (mesh.radius * object.size).into()).then(|| Self {
            mesh,
            to_screen: Mat3::from_cols(x, y, z),
            origin: lens.project(offset).as_vec3(),
            towards_key: axes.map(|axis| axis.dot(around.light.towards_key)).into(),
            color: Vec3::from(object.color.map(f32::from)) / 256.0,
            glow: around.glow(offset.as_vec3(), sunlight),
        })
    }

    fn shade(&self, paint: Paint, normal: Vec3) -> u32 {
        let facing = normal.dot(self.towards_key).max(0.0);
        let light = self.glow.ambient * (1.0 + 0.2 * normal.z) + self.glow.direct * facing;
        let lit = match paint {
            Paint::Main(brightness) => self.color * brightness * light,
            Paint::Glow => {
                self.color * (0.85 + 0.15 * (facing + normal.z)) * (1.0 - self.glow.haze)
            }
        };
        color::pack(((lit + self.glow.haze) * 256.0).to_array().map(|channel| channel as u8))
            | color::OPAQUE
    }
}

#[inline(always)]
pub fn draw<S: Simd>(simd: S, instances: &[Instance], canvas: &mut Canvas) {
    for instance in instances {
        for triangle in &instance.mesh.triangles {
            let corners =
                triangle.corners.map(|corner| instance.to_screen * corner + instance.origin);
            let (polygon, count) = clip(corners);
            for last in 2..count {
                let corners = [polygon[0], polygon[last - 1], polygon[last]];
                fill(simd, canvas, corners, instance.shade(triangle.paint, triangle.normal));
            }
        }
    }
}

/// The part of a triangle that is beyond the nearest depth, as up to four corners of
/// (x, y, 1 / depth), and how many there are.
fn clip(corners: [Vec3; 3]) -> ([Vec3; 4], usize) {
    let mut polygon = [Vec3::ZERO; 4];
    let mut count = 0;
    let mut keep = |corner: Vec3| {
        polygon[count] = corner.with_z(1.0) / corner.z;
        count += 1;
    };
    for (index, &from) in corners.iter().enumerate() {
        let to = corners[(index + 1) % 3];
        if from.z > NEAREST_DEPTH {
            keep(from);
        }
        if (from.z > NEAREST_DEPTH) != (to.z > NEAREST_DEPTH) {
            // From the same end for both of an edge's triangles, so that they meet exactly.
            let [near, far] = if from.z < to.z { [from, to] } else { [to, from] };
            keep(near.lerp(far, (NEAREST_DEPTH - near.z) / (far.z - near.z)));
        }
    }
    (polygon, count)
}

#[inline(always)]
fn fill<S: Simd>(simd: S, canvas: &mut Canvas, [a, b, c]: [Vec3; 3], color: u32) {
    let area = (b - a).truncate().perp_dot((c - a).truncate());
    // A negative area faces away.
    if area.is_nan() || area <= 0.0 {
        return;
    }
    let [least, most] = [a.min(b).min(c), a.max(b).max(c)];
    let within = |axis: usize, limits: &Range<usize>| {
        ((least[axis] + 0.5) as usize).max(limits.start)
            ..((most[axis] + 0.5) as usize).min(limits.end)
    };
    let columns = within(0, &(0..canvas.width));
    let nearness_per_share = Vec3::new(a.z, b.z, c.z) * area.recip();
    let [a, b, c] = [a.truncate(), b.truncate(), c.truncate()];
    for row in within(1, &canvas.rows) {
        let y = row as i32 as f32 + 0.5;
        let row = row - canvas.rows.start;
        let pixels = &mut canvas.pixels[row * canvas.width..][..columns.end];
        let depths = &mut canvas.depths[row * canvas.stride..][..columns.end];
        for column in columns.clone().step_by(S::u32s::LEN) {
            let x = (counting(simd) + column as i32).to_float::<S::f32s>() + 0.5;
            let shares = [side::<S>(b, c, x, y), side::<S>(c, a, x, y), side::<S>(a, b, x, y)];
            let inside = shares[0].simd_ge(0.0) & shares[1].simd_ge(0.0) & shares[2].simd_ge(0.0);
            if !inside.any_true() {
                continue;
            }
            let nearness = shares[0] * nearness_per_share.x
                + shares[1] * nearness_per_share.y
                + shares[2] * nearness_per_share.z;
            let depth = nearness.recip();
            let before: S::u32s = load(simd, &depths[column..]);
            let shown = inside & depth.simd_lt(before.bitcast::<S::f32s>());
            store(shown.select(depth.bitcast(), before), &mut depths[column..]);
            let behind = &mut canvas.behind[row * canvas.stride + column..];
            store(shown.select(S::u32s::splat(simd, 0), load(simd, behind)), behind);
            let color = shown.select(S::u32s::splat(simd, color), load(simd, &pixels[column..]));
            store(color, &mut pixels[column..]);
        }
    }
}

/// Twice the signed area between an edge and each point. Its neighbour gets exactly the opposite,
/// so no pixel falls between two triangles.
#[inline(always)]
fn side<S: Simd>(from: Vec2, to: Vec2, x: S::f32s, y: f32) -> S::f32s {
    (x - to.x) * (from.y - y) - (x - from.x) * (to.y - y)
}
