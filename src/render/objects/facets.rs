//! Places and lights a mesh's triangles, and cuts them off at the eye.

use glam::{Mat3, Vec3};

use super::{
    Surroundings, helicopter,
    meshes::{self, Paint, Triangle},
    placement::Glow,
};
use crate::{Object, Shape, color::rgb};

/// Triangles are cut off at this depth.
const NEAREST_DEPTH: f32 = 0.05;
const METAL: Vec3 = Vec3::new(0.2, 0.21, 0.22);
const TRIM: Vec3 = Vec3::new(0.92, 0.9, 0.84);
const GLASS: Vec3 = Vec3::new(0.04, 0.08, 0.11);

/// A triangle on the screen that faces the eye.
pub struct Facet {
    /// x, y and 1 / depth.
    pub corners: [Vec3; 3],
    /// At the corners, from 0 to 1.
    pub colors: [Vec3; 3],
    pub is_blur: bool,
}

/// An object's triangles at a moment, as offsets from its position. A sprite has none.
pub fn triangles(object: &Object, seconds: f64) -> impl Iterator<Item = Triangle> {
    let turn = Mat3::from_rotation_z(object.yaw_degrees.to_radians())
        * Mat3::from_rotation_x(-object.pitch_degrees.to_radians())
        * Mat3::from_rotation_y(object.roll_degrees.to_radians());
    let rotor_turns = (seconds * helicopter::ROTOR_TURNS_PER_SECOND).fract() as f32;
    let spin = Mat3::from_rotation_z(rotor_turns * std::f32::consts::TAU);
    let parts = match object.shape {
        Shape::Gate => [Some((&*meshes::GATE, turn)), None],
        Shape::Helicopter => {
            [Some((&*helicopter::BODY, turn)), Some((&*helicopter::ROTOR, turn * spin))]
        }
        _ => [None, None],
    };
    parts.into_iter().flatten().flat_map(move |(mesh, turn)| {
        mesh.triangles.iter().map(move |triangle| Triangle {
            corners: triangle.corners.map(|corner| turn * corner * object.size),
            normals: triangle.normals.map(|normal| turn * normal),
            paint: triangle.paint,
        })
    })
}

/// Adds the facets of an object that is given from the eye.
pub fn place(
    facets: &mut Vec<Facet>,
    around: &Surroundings,
    object: &Object,
    offset: Vec3,
    sunlight: f32,
) {
    let glow = around.glow(offset, sunlight);
    let color = around.light.drained(Vec3::from(object.color.map(f32::from)) / 256.0);
    for triangle in triangles(object, around.view.settings.time_seconds) {
        let corners @ [a, b, c] = triangle.corners.map(|corner| corner + offset);
        if (b - a).cross(c - a).dot(a) >= 0.0 {
            continue;
        }
        let (polygon, count) = clip([0, 1, 2].map(|corner| {
            let [place, normal] = [corners[corner], triangle.normals[corner]];
            let ray = place.normalize_or_zero();
            Corner {
                place: around.view.lens.project(place.as_dvec3()).as_vec3(),
                color: shade(around, &glow, color, triangle.paint, normal, ray),
            }
        }));
        facets.extend((2..count).map(|last| {
            let corners = [polygon[0], polygon[last - 1], polygon[last]];
            Facet {
                corners: corners.map(|corner| corner.place.with_z(1.0) / corner.place.z),
                colors: corners.map(|corner| corner.color),
                is_blur: triangle.paint.is_blur(),
            }
        }));
    }
}

fn shade(
    around: &Surroundings,
    glow: &Glow,
    main: Vec3,
    paint: Paint,
    normal: Vec3,
    ray: Vec3,
) -> Vec3 {
    let facing = normal.dot(around.light.towards_key).max(0.0);
    let light = glow.ambient * (0.9 + 0.4 * normal.z) + glow.direct * facing * (1.5 - 0.5 * facing);
    let bounced = ray.reflect(normal);
    let sunward = bounced.dot(around.light.towards_key).max(0.0);
    let glint = glow.direct.max_element() * (0..3).fold(sunward, |power, _| power * power);
    // A gloss mirrors more as the ray glances, and the ground is darker than the sky.
    let glossy = |color: Vec3, least: f32| {
        let glance = 1.0 - ray.dot(normal).abs();
        let mirrored = around.light.clear_sky(bounced) * (0.6 + 1.5 * bounced.z).clamp(0.2, 1.0);
        color.lerp(mirrored, least + 0.3 * glance * glance * glance)
    };
    let lit = match paint {
        Paint::Main => glossy(main * light, 0.04) + 0.55 * glint,
        Paint::Trim => glossy(TRIM * light, 0.04) + 0.2 * glint,
        Paint::Glass => glossy(GLASS, 0.3) + glint,
        Paint::Metal => METAL * light + 0.2 * glint,
        Paint::Glow(brightness) => {
            main * brightness * (0.76 + 0.24 * (facing + normal.z)) * (1.0 - glow.haze)
        }
        Paint::Lamp(color) => rgb(color) / 256.0,
        Paint::Blur(color) => rgb(color) / 256.0 * (glow.ambient + glow.direct * 0.7),
    };
    (lit + glow.haze).clamp(Vec3::ZERO, Vec3::ONE)
}

#[derive(Clone, Copy, Default)]
struct Corner {
    /// The screen's x and y times the depth, and the depth.
    place: Vec3,
    color: Vec3,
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
            let share = (NEAREST_DEPTH - near.place.z) / (far.place.z - near.place.z);
            keep(Corner {
                place: near.place.lerp(far.place, share).with_z(NEAREST_DEPTH),
                color: near.color.lerp(far.color, share),
            });
        }
    }
    (polygon, count)
}
