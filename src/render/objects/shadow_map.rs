//! A caster as its light sees it: a small shadow map.

use glam::{Mat3, Vec2, Vec3};

use super::{instance::Instance, lighting::Surroundings, triangles::columns_between};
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
            Body::Mesh(levels) => {
                for part in
                    levels.with_details(2.0 * model.radius / span(self.texels.len() / STRIDE))
                {
                    self.trace_part(around, instance, part, to_light, places);
                }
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
        places.extend(part.places.iter().map(|&place| in_texels(place)));
        for face in &part.faces {
            let stopped = part.vertices[face.vertices[0]].paint.opacity();
            self.trace_triangle(face.places.map(|index| places[index]), stopped, span);
        }
    }

    fn trace_triangle(&mut self, [a, b, c]: [Vec3; 3], stopped: f32, span: f32) {
        let normal = (b - a).cross(c - a);
        if normal.z <= 0.0 {
            return;
        }
        // The texels from one place to another, with a little more so that neighbours leave no gap.
        let between = |from: f32, to: f32| (from + 0.999) as u32..(to.min(span) + 1.001) as u32;
        let slope = -normal.truncate() / normal.z;
        let [least, most] = [a.min(b).min(c), a.max(b).max(c)];
        for y in between(least.y, most.y) {
            let [left, right] = columns_between([a, b, c].map(Vec3::truncate), y as f32, y as f32);
            let first_front = a.z + slope.y * (y as f32 - a.y) - slope.x * a.x;
            for x in between(left, right) {
                let new = texel(stopped, (first_front + slope.x * x as f32).min(most.z));
                let old = &mut self.texels[y as usize * STRIDE + x as usize];
                *old = (*old & 0xff).max(new & 0xff) | (*old & 0xff00).max(new & 0xff00);
            }
        }
    }
}

fn texel(stopped: f32, front: f32) -> u32 {
    u32::from_le_bytes([(255.0 * stopped) as u8, (255.0 * front) as u8, 0, 0])
}
