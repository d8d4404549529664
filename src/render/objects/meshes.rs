//! The meshes: a few triangles each, one unit in size and facing north.

use std::{f32::consts::TAU, sync::LazyLock};

use glam::{Affine3A, Vec3, Vec3A, vec3};

use crate::Shape;

#[derive(Clone, Copy)]
pub enum Paint {
    /// The object's colour, times a brightness.
    Main(f32),
    /// The object's colour, hardly shaded.
    Glow,
}

pub struct Triangle {
    pub corners: [Vec3; 3],
    pub normal: Vec3,
    pub paint: Paint,
}

#[derive(Default)]
pub struct Mesh {
    pub triangles: Vec<Triangle>,
    /// No corner is farther than this from the origin.
    pub radius: f32,
}

/// `None` for a shape that is a sprite.
pub fn mesh(shape: Shape) -> Option<&'static Mesh> {
    static GATE: LazyLock<Mesh> = LazyLock::new(gate);
    static HELICOPTER: LazyLock<Mesh> = LazyLock::new(helicopter);
    match shape {
        Shape::Gate => Some(&GATE),
        Shape::Helicopter => Some(&HELICOPTER),
        _ => None,
    }
}

const UPRIGHT: Affine3A = Affine3A::IDENTITY;
/// Turns a lathe's axis to point north.
const NORTHWARD: Affine3A = Affine3A::from_cols(Vec3A::X, Vec3A::Z, Vec3A::NEG_Y, Vec3A::ZERO);

fn gate() -> Mesh {
    let section = [(1.0, 0.0), (1.1, -0.1), (1.2, 0.0), (1.1, 0.1), (1.0, 0.0)];
    Mesh::default().lathe(NORTHWARD, 24, &section, Paint::Glow)
}

fn helicopter() -> Mesh {
    let body = [(0.0, -1.1), (0.06, -0.35), (0.22, -0.1), (0.23, 0.25), (0.0, 0.6)];
    let fin = [vec3(0., 0.9, 0.), vec3(0., 1.05, 0.28), vec3(0., 1.15, 0.28), vec3(0., 1.1, 0.)];
    let mut mesh = Mesh::default()
        .lathe(NORTHWARD, 6, &body, Paint::Glow)
        .lathe(UPRIGHT, 3, &[(0.04, 0.15), (0.03, 0.34)], Paint::Main(0.5))
        .leaf(fin, Paint::Glow);
    for blade in [around(0.125), around(0.375)] {
        let (hub, side) = (Vec3::Z * 0.34, blade.cross(Vec3::Z) * 0.05);
        let corners = [blade + side, blade - side, -blade - side, -blade + side];
        mesh = mesh.leaf(corners.map(|corner| corner + hub), Paint::Main(0.6));
    }
    mesh
}

/// The level unit vector a share of the way round.
fn around(turns: f32) -> Vec3 {
    let (sin, cos) = libm::sincosf(turns * TAU);
    vec3(cos, sin, 0.0)
}

impl Mesh {
    /// Adds a profile of (radius, height) pairs, from the bottom up, spun about the placed z axis.
    fn lathe(
        mut self,
        place: Affine3A,
        sides: usize,
        profile: &[(f32, f32)],
        paint: Paint,
    ) -> Self {
        let point = |(radius, height): (f32, f32), side: usize| {
            place.transform_point3(
                around((side % sides) as f32 / sides as f32) * radius + Vec3::Z * height,
            )
        };
        for (&lower, &upper) in profile.iter().zip(&profile[1..]) {
            for side in 0..sides {
                self.add_quad(
                    [
                        point(lower, side),
                        point(lower, side + 1),
                        point(upper, side + 1),
                        point(upper, side),
                    ],
                    paint,
                );
            }
        }
        self
    }

    /// Adds a quad that shows from both sides.
    fn leaf(mut self, [a, b, c, d]: [Vec3; 4], paint: Paint) -> Self {
        self.add_quad([a, b, c, d], paint);
        self.add_quad([a, d, c, b], paint);
        self
    }

    /// A quad that narrows to a point gets only one triangle.
    fn add_quad(&mut self, [a, b, c, d]: [Vec3; 4], paint: Paint) {
        for [p, q, r] in [[a, b, c], [a, c, d]] {
            if let Some(normal) = (q - p).cross(r - p).try_normalize() {
                let corners = [p, q, r];
                self.radius = corners.map(Vec3::length).into_iter().fold(self.radius, f32::max);
                self.triangles.push(Triangle { corners, normal, paint });
            }
        }
    }
}
