//! A caster as its light sees it: a small shadow map.

use glam::{Mat3, Vec2, Vec3};

use super::{instance::Instance, lighting::Surroundings};
use crate::model::{Body, Part};

/// Texels from one row to the next, and so the most to a side.
pub const STRIDE: usize = 64;

/// A square of texels that spans a caster's ball.
///
/// The lowest byte is the fraction of the light that is stopped. The next is where it is first
/// stopped, from the back of the ball to its front.
pub struct ShadowMap<'a> {
    pub texels: &'a mut [u32],
}

/// The texels from one side of the ball to the other. A filter may read one more.
pub fn span(rows: usize) -> f32 {
    (rows - 2) as f32
}

impl ShadowMap<'_> {
    /// `to_light` takes offsets from the caster's centre to radii across and down the outline, and
    /// towards the light. `places` is memory to reuse.
    pub fn trace(
        &mut self,
        around: &Surroundings,
        instance: &Instance,
        to_light: Mat3,
        places: &mut Vec<Vec3>,
    ) {
        let model = around.model(instance.object);
        match &model.body {
            Body::Sprite(picture) => self.fill(|at| picture.opacity_at(at * model.radius)),
            Body::Mesh(parts) => {
                parts
                    .iter()
                    .for_each(|part| self.trace_part(around, instance, part, to_light, places));
            }
        }
    }

    /// `stopped` gets points in radii from the centre.
    pub fn fill(&mut self, stopped: impl Fn(Vec2) -> f32) {
        let rows = self.texels.len() / STRIDE;
        for (y, row) in self.texels.chunks_mut(STRIDE).enumerate() {
            for (x, to) in row[..rows].iter_mut().enumerate() {
                *to = texel(stopped(Vec2::new(x as f32, y as f32) * (2.0 / span(rows)) - 1.0), 1.0);
            }
        }
    }

    fn trace_part(
        &mut self,
        around: &Surroundings,
        instance: &Instance,
        part: &Part,
        to_light: Mat3,
        places: &mut Vec<Vec3>,
    ) {
        let span = span(self.texels.len() / STRIDE);
        let turn = to_light * instance.turn_of(around, part) * instance.size;
        let origin = to_light * (instance.origin - instance.centre);
        let in_texels =
            |place: Vec3| (origin + turn * place + 1.0) * Vec3::new(span, span, 1.0) / 2.0;
        places.clear();
        places.extend(part.vertices.iter().map(|vertex| in_texels(vertex.place)));
        for triangle in &part.triangles {
            let stopped = part.vertices[triangle[0]].paint.opacity();
            self.trace_triangle(triangle.map(|index| places[index]), stopped, span);
        }
    }

    fn trace_triangle(&mut self, corners: [Vec3; 3], stopped: f32, span: f32) {
        let [a, b, c] = corners.map(Vec3::truncate);
        let area = (b - a).perp_dot(c - a);
        if area <= 0.0 {
            return;
        }
        let [first, end] = [a.min(b).min(c), a.max(b).max(c)]
            .map(|corner| (corner.min(Vec2::splat(span)) + 1.0).as_uvec2());
        let fronts = Vec3::from(corners.map(|corner| corner.z)) / area;
        for y in first.y..end.y {
            for x in first.x..end.x {
                let point = Vec2::new(x as f32, y as f32);
                let side = |from: Vec2, to: Vec2| (to - from).perp_dot(point - from);
                let sides = Vec3::new(side(b, c), side(c, a), side(a, b));
                if sides.cmpge(Vec3::ZERO).all() {
                    let old = &mut self.texels[y as usize * STRIDE + x as usize];
                    let new = texel(stopped, sides.dot(fronts));
                    *old = (*old & 0xff).max(new & 0xff) | (*old & 0xff00).max(new & 0xff00);
                }
            }
        }
    }
}

fn texel(stopped: f32, front: f32) -> u32 {
    u32::from_le_bytes([(255.0 * stopped) as u8, (255.0 * front) as u8, 0, 0])
}
