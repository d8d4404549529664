//! Meshes of triangles, and the ways to build one. Each is one unit in size and faces north.

use std::{collections::HashMap, f32::consts::TAU, sync::LazyLock};

use glam::{Affine3A, Vec3, Vec3A, vec3};

#[derive(Clone, Copy, PartialEq)]
pub enum Paint {
    /// The object's colour, under a gloss.
    Main,
    /// The pale second colour of a livery.
    Trim,
    /// The object's colour times a brightness, hardly shaded.
    Glow(f32),
    Metal,
    /// Dark, and mirroring the sky.
    Glass,
    /// A light, as `0xRRGGBB`.
    Lamp(u32),
    /// What a rotor's blades of this colour leave in the eye. It only veils what is behind it.
    Blur(u32),
}

pub struct Triangle {
    pub corners: [Vec3; 3],
    /// One for each corner.
    pub normals: [Vec3; 3],
    pub paint: Paint,
}

impl Paint {
    pub fn is_blur(self) -> bool {
        matches!(self, Self::Blur(_))
    }
}

#[derive(Default)]
pub struct Mesh {
    pub triangles: Vec<Triangle>,
}

pub const UPRIGHT: Affine3A = Affine3A::IDENTITY;
/// Turns a lathe's axis to point north.
pub const NORTHWARD: Affine3A = Affine3A::from_cols(Vec3A::X, Vec3A::Z, Vec3A::NEG_Y, Vec3A::ZERO);

/// Its dark bands show against snow and clouds.
pub static GATE: LazyLock<Mesh> = LazyLock::new(|| {
    let section = |step: usize| {
        let out = NORTHWARD.transform_vector3(around((step % 48) as f32 / 48.0));
        [out, out * 1.09 - Vec3::Y * 0.09, out * 1.18, out * 1.09 + Vec3::Y * 0.09]
    };
    let mut mesh = Mesh::default();
    mesh.loft(&std::array::from_fn::<_, 49, _>(section), |ring, _| {
        Paint::Glow(if ring % 4 == 0 { 0.25 } else { 1.0 })
    });
    mesh.smoothed(100.0)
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

    /// Rounds the light over every edge that bends by less than `crease_degrees`.
    pub fn smoothed(mut self, crease_degrees: f32) -> Self {
        let place = |corner: Vec3| (corner * 4096.0).round().as_ivec3();
        let mut faces = HashMap::<_, Vec<Vec3>>::new();
        for Triangle { corners, normals, .. } in &self.triangles {
            for (&corner, &normal) in corners.iter().zip(normals) {
                let meeting = faces.entry(place(corner)).or_default();
                if !meeting.contains(&normal) {
                    meeting.push(normal);
                }
            }
        }
        let least_cosine = libm::cosf(crease_degrees.to_radians());
        for Triangle { corners, normals, .. } in &mut self.triangles {
            for (&corner, normal) in corners.iter().zip(normals) {
                let meeting = faces[&place(corner)].iter();
                let alike = meeting.filter(|face| face.dot(*normal) > least_cosine);
                *normal = alike.sum::<Vec3>().normalize();
            }
        }
        self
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
                self.triangles.push(Triangle { corners, normals: [normal; 3], paint });
            }
        }
    }
}
