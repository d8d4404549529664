//! The few parts that all hardware is made of. x is to the right, y to the back and z up.
//!
//! All of their paint takes the object's colour, so that one model serves whole and burnt out.

use std::sync::LazyLock;

use glam::Vec3;
use voxelspace::{Mesh, Paint, Texture};

use super::{colors::Color, scene::along, sprites};
use crate::compass::heading;

/// So much of a part's colour shows in a shaded valley, and at night.
const GLOW: f32 = 0.25;
/// Neighbouring panels have faded by different amounts.
const WEAR: [f32; 7] = [1.0, 0.9, 0.96, 0.84, 0.98, 0.92, 0.87];
static GRIME: LazyLock<Texture> = LazyLock::new(sprites::grime);
/// After which the grime repeats.
const GRIME_PACES: f32 = 3.0;

/// Weathered sheet, which shows from the side that its corners run anticlockwise on.
fn panel(color: Color, number: usize, corners: [[f32; 3]; 4]) -> Mesh {
    let worn = color.map(|level| (f32::from(level) * WEAR[number % WEAR.len()]) as u8);
    let [a, b, c, d] = corners.map(Vec3::from);
    let normal = (c - a).cross(d - b);
    let axes = [[1, 2], [0, 2], [0, 1]][normal.abs().max_position()];
    let uvs = corners.map(|corner| axes.map(|axis| 0.5 + corner[axis] / GRIME_PACES));
    let paint = Paint::tinted(worn).glowing(GLOW);
    Mesh::indexed(&corners, &[normal.into(); 4], &uvs, &[0, 1, 2, 0, 2, 3], paint)
        .expect("each corner has its normal and its place in the grime")
        .textured(&GRIME)
}

/// The panels from one ring of corners to the next.
fn band(color: Color, number: impl Fn(usize) -> usize, from: &[[f32; 3]], to: &[[f32; 3]]) -> Mesh {
    let side = |at: usize| {
        let next = (at + 1) % from.len();
        panel(color, number(at), [from[at], to[at], to[next], from[next]])
    };
    (0..from.len()).map(side).collect()
}

/// A cab, a hull or a roof, from the front back. Each section has its y, its foot's half width and
/// height, and its top's.
pub fn body(color: Color, sections: &[[f32; 5]]) -> Mesh {
    let ring = |&[y, foot, low, top, high]: &[f32; 5]| {
        [[-foot, y, low], [foot, y, low], [top, y, high], [-top, y, high]]
    };
    let rings = Vec::from_iter(sections.iter().map(ring));
    let [a, b, c, d] = rings[rings.len() - 1];
    (1..rings.len())
        .map(|at| band(color, |side| 3 * at + side, &rings[at - 1], &rings[at]))
        .chain([panel(color, 5, rings[0]), panel(color, 5, [d, c, b, a])])
        .collect()
}

/// The box from its least corner to its greatest.
pub fn block(color: Color, [left, front, low]: [f32; 3], [right, back, high]: [f32; 3]) -> Mesh {
    let half = 0.5 * (right - left);
    body(color, &[front, back].map(|y| [y, half, low, half, high])).moved([left + half, 0.0, 0.0])
}

/// A profile of radii and heights, from the bottom up, spun about the z axis.
pub fn round(color: Color, sides: u8, profile: &[[f32; 2]]) -> Mesh {
    let ring = |[radius, z]: [f32; 2]| {
        let way = |side| heading(90.0 - 360.0 * f64::from(side) / f64::from(sides)).as_vec2();
        Vec::from_iter((0..sides).map(|side| (way(side) * radius).extend(z).into()))
    };
    let band = |at| band(color, |_| 2 * at, &ring(profile[at]), &ring(profile[at + 1]));
    Mesh::from_iter((0..profile.len() - 1).map(band)).smoothed(if sides > 6 { 46.0 } else { 0.0 })
}

/// A strut, a barrel, a wheel or a drum. A thin one is square, and has no ends.
pub fn rod(color: Color, radius: f32, from: [f32; 3], to: [f32; 3]) -> Mesh {
    let way = Vec3::from(to) - Vec3::from(from);
    let profile = [[0.0, 0.0], [radius, 0.0], [radius, way.length()], [0.0, way.length()]];
    let upright =
        if radius < 0.1 { round(color, 4, &profile[1..3]) } else { round(color, 8, &profile) };
    let [yaw_degrees, pitch_degrees, _] = along(way.as_dvec3()).map(|it| it as f32);
    upright.turned(yaw_degrees, pitch_degrees - 90.0, 0.0).moved(from)
}

/// With its mirror image on the other side.
pub fn pair(part: Mesh) -> Mesh {
    part.clone().scaled([-1.0, 1.0, 1.0]).with(part)
}

/// So many of it, each a step from the last.
pub fn row(count: u8, step: [f32; 3], part: Mesh) -> Mesh {
    (0..count).map(|number| part.clone().moved(step.map(|it| it * f32::from(number)))).collect()
}

/// So many of it, each turned about the z axis from the last.
pub fn ring(count: u8, step_degrees: f32, part: Mesh) -> Mesh {
    (0..count).map(|it| part.clone().turned(step_degrees * f32::from(it), 0.0, 0.0)).collect()
}
