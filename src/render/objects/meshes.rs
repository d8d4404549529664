//! Meshes of triangles, and the ways to build one. Each is one unit in size and faces north.

use std::{f32::consts::TAU, sync::LazyLock};

use glam::{Affine3A, Vec3, Vec3A, vec3};

#[derive(Clone, Copy, PartialEq)]
pub enum Paint {
    /// The object's colour, times a brightness.
    Main(f32),
    /// The object's colour, hardly shaded.
    Glow,
    Metal,
    /// Dark, and mirroring the sky.
    Glass,
    /// A light, as `0xRRGGBB`.
    Lamp(u32),
    /// A rotor's blur, which only dims what is behind it.
    Blur,
}

pub struct Triangle {
    pub corners: [Vec3; 3],
    pub normal: Vec3,
    pub paint: Paint,
}

#[derive(Default)]
pub struct Mesh {
    pub triangles: Vec<Triangle>,
}

pub const UPRIGHT: Affine3A = Affine3A::IDENTITY;
/// Turns a lathe's axis to point north.
pub const NORTHWARD: Affine3A = Affine3A::from_cols(Vec3A::X, Vec3A::Z, Vec3A::NEG_Y, Vec3A::ZERO);

pub static GATE: LazyLock<Mesh> = LazyLock::new(|| {
    let section = [(1.0, 0.0), (1.1, -0.1), (1.2, 0.0), (1.1, 0.1), (1.0, 0.0)];
    let mut mesh = Mesh::default();
    mesh.lathe(NORTHWARD, 32, &section, Paint::Glow);
    mesh
});

/// The level unit vector a share of the way round.
pub fn around(turns: f32) -> Vec3 {
    let (sin, cos) = libm::sincosf(turns * TAU);
    vec3(cos, sin, 0.0)
}

impl Mesh {
    /// Adds a profile of (radius, height) pairs, from the bottom up, spun about the placed z axis.
    pub fn lathe(&mut self, place: Affine3A, sides: usize, profile: &[(f32, f32)], paint: Paint) {
        let point = |(radius, height): (f32, f32), side: usize| {
            let out = around((side % sides) as f32 / sides as f32);
            place.transform_point3(out * radius + Vec3::Z * height)
        };
        for (&lower, &upper) in profile.iter().zip(&profile[1..]) {
            for side in 0..sides {
                let next = side + 1;
                self.quad(
                    [
                        point(lower, side),
                        point(lower, next),
                        point(upper, next),
                        point(upper, side),
                    ],
                    paint,
                );
            }
        }
    }

    /// Skins a row of rings, each of which is convex. `paint` goes by the first ring and corner.
    pub fn loft<const N: usize>(
        &mut self,
        rings: &[[Vec3; N]],
        paint: impl Fn(usize, usize) -> Paint,
    ) {
        for (ring, (from, to)) in rings.iter().zip(&rings[1..]).enumerate() {
            let inside = from.iter().chain(to).sum::<Vec3>() / (2 * N) as f32;
            for corner in 0..N {
                let next = (corner + 1) % N;
                let [a, b, c, d] = [from[corner], from[next], to[next], to[corner]];
                let faces_out = (c - a).cross(d - b).dot(a + c - 2.0 * inside) > 0.0;
                self.quad(if faces_out { [a, b, c, d] } else { [a, d, c, b] }, paint(ring, corner));
            }
        }
    }

    /// Adds a quad that shows from both sides.
    pub fn sheet(&mut self, [a, b, c, d]: [Vec3; 4], paint: Paint) {
        self.quad([a, b, c, d], paint);
        self.quad([a, d, c, b], paint);
    }

    /// A quad that narrows to a point gets only one triangle.
    fn quad(&mut self, [a, b, c, d]: [Vec3; 4], paint: Paint) {
        let Some(normal) = (c - a).cross(d - b).try_normalize() else { return };
        for corners @ [p, q, r] in [[a, b, c], [a, c, d]] {
            if (q - p).cross(r - p) != Vec3::ZERO {
                self.triangles.push(Triangle { corners, normal, paint });
            }
        }
    }
}
