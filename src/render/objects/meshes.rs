//! The objects' shapes: a few triangles each, one unit in size and facing north.

use std::{f32::consts::TAU, sync::LazyLock};

use glam::{Affine3A, Vec3, Vec3A, vec3};

use crate::Shape;

/// No mesh has more vertices.
pub const MAX_VERTICES: usize = 96;

#[derive(Clone, Copy)]
pub enum Paint {
    /// The object's colour, times a brightness.
    Main(f32),
    Bark,
    /// The object's colour, hardly shaded.
    Glow,
}

pub struct Triangle {
    pub corners: [usize; 3],
    pub normal: Vec3,
    pub paint: Paint,
}

#[derive(Default)]
pub struct Mesh {
    pub vertices: Vec<Vec3>,
    pub triangles: Vec<Triangle>,
    /// The least and the greatest corner of a box that holds the mesh and its origin.
    pub bounds: [Vec3; 2],
}

pub fn mesh(shape: Shape) -> &'static Mesh {
    static MESHES: LazyLock<[Mesh; 7]> =
        LazyLock::new(|| [conifer(), broadleaf(), palm(), cactus(), rock(), gate(), helicopter()]);
    &MESHES[shape as usize]
}

const UPRIGHT: Affine3A = Affine3A::IDENTITY;
/// Turns a lathe's axis to point north.
const NORTHWARD: Affine3A = Affine3A::from_cols(Vec3A::X, Vec3A::Z, Vec3A::NEG_Y, Vec3A::ZERO);

fn conifer() -> Mesh {
    Mesh::default()
        .lathe(UPRIGHT, 3, &[(0.045, -0.25), (0.04, 0.16)], Paint::Bark)
        .lathe(UPRIGHT, 6, &[(0.27, 0.12), (0.0, 0.62)], Paint::Main(0.9))
        .lathe(UPRIGHT, 5, &[(0.2, 0.38), (0.0, 0.82)], Paint::Main(1.0))
        .lathe(UPRIGHT, 4, &[(0.13, 0.64), (0.0, 1.0)], Paint::Main(1.15))
}

fn broadleaf() -> Mesh {
    let crown = [(0.0, 0.24), (0.35, 0.42), (0.31, 0.8), (0.0, 1.0)];
    Mesh::default().lathe(UPRIGHT, 3, &[(0.06, -0.25), (0.04, 0.36)], Paint::Bark).lathe(
        UPRIGHT,
        6,
        &crown,
        Paint::Main(1.0),
    )
}

fn palm() -> Mesh {
    let mut leaning = UPRIGHT;
    leaning.matrix3.z_axis.x = 0.14;
    let mut mesh = Mesh::default().lathe(leaning, 3, &[(0.045, -0.25), (0.025, 0.9)], Paint::Bark);
    for frond in 0..7 {
        let (out, crown) = (around(frond as f32 / 7.0), vec3(0.126, 0.0, 0.88));
        let (middle, side) = (crown + out * 0.24 + Vec3::Z * 0.09, out.cross(Vec3::Z) * 0.085);
        let tip = crown + out * 0.5 - Vec3::Z * 0.14;
        mesh = mesh.leaf([crown, middle + side, tip, middle - side], Paint::Main(1.0));
    }
    mesh
}

fn cactus() -> Mesh {
    let stem =
        |radius, from, to: f32| [(0.0, from), (radius, from), (radius, to - 0.06), (0.0, to)];
    let beside = |east| Affine3A::from_translation(Vec3::X * east);
    let crosswise = Affine3A::from_cols(Vec3A::Y, Vec3A::Z, Vec3A::X, Vec3A::Z * 0.42);
    Mesh::default()
        .lathe(UPRIGHT, 5, &stem(0.085, -0.25, 1.0), Paint::Main(1.0))
        .lathe(crosswise, 4, &[(0.05, -0.22), (0.05, 0.22)], Paint::Main(0.9))
        .lathe(beside(0.22), 4, &stem(0.06, 0.37, 0.8), Paint::Main(1.0))
        .lathe(beside(-0.22), 4, &stem(0.06, 0.37, 0.66), Paint::Main(1.0))
}

fn rock() -> Mesh {
    let lopsided =
        Affine3A::from_cols_array(&[1.1, 0., 0.18, 0., 0.8, -0.1, 0.2, 0.1, 1., 0., 0., 0.]);
    let profile = [(0.6, -0.4), (0.72, 0.25), (0.4, 0.75), (0.0, 0.9)];
    Mesh::default().lathe(lopsided, 5, &profile, Paint::Main(1.0))
}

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
                let corners = [p, q, r].map(|corner| self.vertex(corner));
                self.triangles.push(Triangle { corners, normal, paint });
            }
        }
    }

    /// The index of a vertex, which is added if it is new.
    fn vertex(&mut self, point: Vec3) -> usize {
        self.bounds = [self.bounds[0].min(point), self.bounds[1].max(point)];
        self.vertices.iter().position(|&vertex| vertex == point).unwrap_or_else(|| {
            self.vertices.push(point);
            self.vertices.len() - 1
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_mesh_fits_the_room_for_its_vertices() {
        use Shape::*;
        for mesh in [Conifer, Broadleaf, Palm, Cactus, Rock, Gate, Helicopter].map(mesh) {
            assert!(mesh.vertices.len() <= MAX_VERTICES);
        }
    }
}
