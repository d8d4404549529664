//! The few parts that all hardware is made of. x is to the right, y to the back and z up.
//!
//! All of their paint takes the object's colour, so that one model serves whole and burnt out.

use glam::Vec3;
use voxelspace::{Mesh, Paint};

use super::{colors::Color, scene::along};

/// So much of a part's colour shows in a shaded valley, and at night.
const GLOW: f32 = 0.16;
/// Neighbouring panels have faded by different amounts.
const WEAR: [f32; 7] = [1.0, 0.86, 0.95, 0.78, 0.98, 0.9, 0.82];

pub fn paint(color: Color, panel: usize) -> Paint {
    let wear = WEAR[panel % WEAR.len()];
    Paint::tinted(color.map(|level| (f32::from(level) * wear) as u8)).glowing(GLOW)
}

pub fn block(color: Color, corner: [f32; 3], opposite: [f32; 3]) -> Mesh {
    Mesh::cuboid(corner, opposite, paint(color, 0))
}

/// A cab, a hull or a roof. Each section has its y, its foot's half width and height, and its top's.
pub fn body(color: Color, sections: &[[f32; 5]]) -> Mesh {
    let ring = |&[y, foot, low, top, high]: &[f32; 5]| {
        [[-foot, y, low], [foot, y, low], [top, y, high], [-top, y, high]]
    };
    let rings = Vec::from_iter(sections.iter().map(ring));
    let ends = [0, rings.len() - 1].map(|end| Mesh::face(&rings[end], paint(color, 5)));
    Mesh::loft(&rings, |ring, side| paint(color, 3 * ring + side)).with(Mesh::from_iter(ends))
}

/// A profile of radii and heights, spun about the z axis.
pub fn round(color: Color, sides: usize, profile: &[[f32; 2]]) -> Mesh {
    let band = |(number, ends)| Mesh::lathe(sides, ends, paint(color, 2 * number));
    Mesh::from_iter(profile.windows(2).enumerate().map(band)).smoothed(50.0)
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
