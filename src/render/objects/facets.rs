//! Places and lights meshes' triangles, and cuts them off at the eye.

use std::ops::Range;

use glam::Vec3;

use super::{canvas::Area, instance::Instance, lighting::Surroundings, triangles::Facet};
use crate::model::Part;

/// Triangles are cut off at this depth.
const NEAREST_DEPTH: f32 = 0.05;

/// The triangles of a frame's meshes that face the eye.
#[derive(Default)]
pub struct Facets {
    pub opaque: Vec<Facet>,
    pub translucent: Vec<Facet>,
    pub meshes: Vec<MeshInstance>,
    /// Of the part in hand.
    vertices: Vec<PlacedVertex>,
}

/// One object's opaque facets.
pub struct MeshInstance {
    pub facets: Range<usize>,
    pub area: Area,
    pub casts_shadow: bool,
}

struct PlacedVertex {
    /// From the eye.
    offset: Vec3,
    /// Once a triangle that faces the eye has needed it.
    corner: Option<Corner>,
}

#[derive(Clone, Copy, Default)]
struct Corner {
    /// The screen's x and y times the depth, and the depth.
    place: Vec3,
    color: Vec3,
}

impl Facets {
    pub fn clear(&mut self) {
        self.opaque.clear();
        self.translucent.clear();
        self.meshes.clear();
    }

    pub fn place(&mut self, around: &Surroundings, instance: &Instance, parts: &[Part]) {
        let (lens, object) = (&around.view.lens, instance.object);
        let lighting = around.lighting(instance.centre, around.sunlight(instance.centre));
        let first = self.opaque.len();
        for part in parts {
            let turn = instance.turn_of(part);
            self.vertices.clear();
            self.vertices.extend(part.vertices.iter().map(|vertex| PlacedVertex {
                offset: instance.origin + turn * vertex.place * object.size,
                corner: None,
            }));
            for triangle in &part.triangles {
                let [a, b, c] = triangle.map(|index| self.vertices[index].offset);
                if (b - a).cross(c - a).dot(a) >= 0.0 {
                    continue;
                }
                let (polygon, count) = clip(triangle.map(|index| {
                    let PlacedVertex { offset, corner } = &mut self.vertices[index];
                    *corner.get_or_insert_with(|| {
                        let vertex = &part.vertices[index];
                        let lit = lighting.face(
                            vertex.paint,
                            object.color,
                            turn * vertex.normal,
                            *offset,
                        );
                        Corner {
                            place: lens.project(offset.as_dvec3()).as_vec3(),
                            color: (lit + lighting.haze).clamp(Vec3::ZERO, Vec3::ONE),
                        }
                    })
                }));
                let opacity = instance.opacity * part.vertices[triangle[0]].paint.opacity();
                let facets = if opacity < 1.0 { &mut self.translucent } else { &mut self.opaque };
                facets.extend((2..count).filter_map(|last| {
                    let corners = [polygon[0], polygon[last - 1], polygon[last]];
                    Facet::new(
                        lens,
                        corners.map(|it| it.place),
                        corners.map(|it| it.color),
                        opacity,
                    )
                }));
            }
        }
        let area = self.opaque[first..].iter().map(|facet| facet.area.clone()).reduce(Area::joined);
        let (facets, casts_shadow) = (first..self.opaque.len(), instance.model.casts_shadow);
        self.meshes.extend(area.map(|area| MeshInstance { facets, area, casts_shadow }));
    }
}

/// The part of a triangle that is beyond the nearest depth, as up to four corners, and how many
/// there are.
fn clip(corners: [Corner; 3]) -> ([Corner; 4], usize) {
    let mut polygon = [Corner::default(); 4];
    let mut count = 0;
    let mut keep = |corner| {
        polygon[count] = corner;
        count += 1;
    };
    let is_beyond = |corner: Corner| corner.place.z > NEAREST_DEPTH;
    for (index, &from) in corners.iter().enumerate() {
        let to = corners[(index + 1) % 3];
        if is_beyond(from) {
            keep(from);
        }
        if is_beyond(from) != is_beyond(to) {
            // From the same end for both of an edge's triangles, so that they meet exactly.
            let [near, far] = if is_beyond(to) { [from, to] } else { [to, from] };
            let fraction = (NEAREST_DEPTH - near.place.z) / (far.place.z - near.place.z);
            keep(Corner {
                place: near.place.lerp(far.place, fraction).with_z(NEAREST_DEPTH),
                color: near.color.lerp(far.color, fraction),
            });
        }
    }
    (polygon, count)
}
