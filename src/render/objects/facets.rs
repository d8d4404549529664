//! Places and lights a mesh's triangles, and cuts them off at the eye.

use glam::{Mat3, Vec3};

use super::{
    Surroundings, helicopter,
    meshes::{self, Paint, Triangle},
    placement::Glow,
};
use crate::{
    Object, Shape,
    color::{self, rgb},
};

/// Triangles are cut off at this depth.
const NEAREST_DEPTH: f32 = 0.05;
const METAL: Vec3 = Vec3::new(0.2, 0.21, 0.22);
const GLASS: Vec3 = Vec3::new(0.04, 0.08, 0.11);

/// A triangle on the screen that faces the eye.
pub struct Facet {
    /// x, y and 1 / depth.
    pub corners: [Vec3; 3],
    /// `None` for a blur.
    pub color: Option<u32>,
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
            normal: turn * triangle.normal,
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
        let corners = triangle.corners.map(|corner| corner + offset);
        let (polygon, count) =
            clip(corners.map(|corner| around.view.lens.project(corner.as_dvec3()).as_vec3()));
        for last in 2..count {
            let [a, b, c] = [polygon[0], polygon[last - 1], polygon[last]];
            // A negative area faces away.
            if (b - a).truncate().perp_dot((c - a).truncate()) > 0.0 {
                let ray = corners[0].normalize_or_zero();
                facets.push(Facet {
                    corners: [a, b, c],
                    color: shade(around, &glow, color, &triangle, ray),
                });
            }
        }
    }
}

fn shade(
    around: &Surroundings,
    glow: &Glow,
    main: Vec3,
    triangle: &Triangle,
    ray: Vec3,
) -> Option<u32> {
    let Triangle { normal, paint, .. } = *triangle;
    let facing = normal.dot(around.light.towards_key).max(0.0);
    let light = glow.ambient * (1.0 + 0.3 * normal.z) + glow.direct * facing * (1.5 - 0.5 * facing);
    let bounced = ray.reflect(normal);
    let glint = glow.direct * libm::powf(bounced.dot(around.light.towards_key).max(0.0), 10.0);
    let lit = match paint {
        Paint::Main(brightness) => main * brightness * light + 0.3 * glint,
        Paint::Glow => main * (0.85 + 0.15 * (facing + normal.z)) * (1.0 - glow.haze),
        Paint::Metal => METAL * light + 0.2 * glint,
        Paint::Glass => GLASS + 0.5 * around.light.clear_sky(bounced) + glint,
        Paint::Lamp(color) => rgb(color) / 256.0,
        Paint::Blur => return None,
    };
    Some(
        color::pack(((lit + glow.haze) * 256.0).to_array().map(|channel| channel as u8))
            | color::OPAQUE,
    )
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
