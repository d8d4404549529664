//! Meshes of triangles, and the ways to build one.

use std::{collections::HashMap, f32::consts::TAU};

use glam::{Mat3, Vec2, Vec3, vec3};

use super::{Paint, Pose, Texture};
use crate::Error;

/// Triangles for a [`Model`](super::Model): simple parts, each put in its place and then joined.
///
/// x runs to the model's right, y to its back and z up, so it faces north at a yaw of 0. One unit
/// becomes the object's `size`. Triangles with no area, or with a corner that is not finite, are
/// left out.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Mesh {
    pub(super) triangles: Vec<Triangle>,
}

/// It shows from the side that the cross product of its edges points to.
#[derive(Clone, Debug)]
pub(super) struct Triangle {
    pub corners: [Vec3; 3],
    /// One for each corner.
    pub normals: [Vec3; 3],
    /// In fractions of the texture, from its top left.
    pub uvs: [Vec2; 3],
    pub paint: Paint,
    pub texture: Option<Texture>,
    pub turns_per_second: f32,
}

/// The level unit vector a fraction of the way round.
pub(super) fn around(turns: f32) -> Vec3 {
    let (sin, cos) = libm::sincosf(turns * TAU);
    vec3(cos, sin, 0.0)
}

impl Triangle {
    /// `None` if it has no area.
    fn flat(corners @ [a, b, c]: [Vec3; 3], paint: Paint) -> Option<Self> {
        let (normals, uvs) = ([(b - a).cross(c - a).try_normalize()?; 3], [Vec2::ZERO; 3]);
        Some(Self { corners, normals, uvs, paint, texture: None, turns_per_second: 0.0 })
    }
}

impl Mesh {
    /// A triangle, a quad or any other convex polygon. It shows from both sides.
    pub fn face(corners: &[[f32; 3]], paint: Paint) -> Self {
        let mut mesh = Self::default();
        for last in 2..corners.len() {
            let [a, b, c] = [0, last - 1, last].map(|corner| Vec3::from(corners[corner]));
            mesh.add_quad([a, b, c, c], paint);
            mesh.add_quad([a, c, b, b], paint);
        }
        mesh
    }

    /// The box between two opposite corners.
    pub fn cuboid(corner: [f32; 3], opposite: [f32; 3], paint: Paint) -> Self {
        let ends = [corner, opposite];
        let rings = [0, 1].map(|z| {
            [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(x, y)| [ends[x][0], ends[y][1], ends[z][2]])
        });
        let mut mesh = Self::loft(&rings, |_, _| paint);
        let inside = Vec3::from(corner).midpoint(opposite.into());
        for ring in rings {
            mesh.add_outward_quad(ring.map(Vec3::from), inside, paint);
        }
        mesh
    }

    /// A profile of `[radius, height]` pairs, from the bottom up, spun about the z axis in 3 to 256
    /// sides. A radius of 0 closes an end.
    pub fn lathe(sides: usize, profile: &[[f32; 2]], paint: Paint) -> Self {
        let sides = sides.clamp(3, 256);
        let point = |([radius, height], side): ([f32; 2], usize)| {
            around((side % sides) as f32 / sides as f32) * radius + Vec3::Z * height
        };
        let mut mesh = Self::default();
        for (&lower, &upper) in profile.iter().zip(profile.iter().skip(1)) {
            for (side, next) in (0..sides).zip(1..) {
                let quad = [(lower, side), (lower, next), (upper, next), (upper, side)];
                mesh.add_quad(quad.map(point), paint);
            }
        }
        mesh
    }

    /// A skin over a row of convex rings, open at its ends. `paint` gets the numbers of the ring
    /// and the corner at which each panel starts.
    pub fn loft<const N: usize>(
        rings: &[[[f32; 3]; N]],
        paint: impl Fn(usize, usize) -> Paint,
    ) -> Self {
        let mut mesh = Self::default();
        for (ring, (from, to)) in rings.iter().zip(rings.iter().skip(1)).enumerate() {
            let sum: Vec3 = from.iter().chain(to).copied().map(Vec3::from).sum();
            for corner in 0..N {
                let next = (corner + 1) % N;
                let quad = [from[corner], from[next], to[next], to[corner]].map(Vec3::from);
                mesh.add_outward_quad(quad, sum / (2 * N) as f32, paint(ring, corner));
            }
        }
        mesh
    }

    /// Triangles from vertices, as a loader gives them: each three of `indices` are one.
    ///
    /// `normals` and `uvs` have one for each position, or are empty. Without normals, faces are flat.
    /// As in an OBJ file, `uvs` are fractions of a [texture](Self::textured) from its bottom left, and
    /// the triangle `a`, `b`, `c` shows from the side that `(b − a) × (c − a)` points to.
    pub fn indexed(
        positions: &[[f32; 3]],
        normals: &[[f32; 3]],
        uvs: &[[f32; 2]],
        indices: &[u32],
        paint: Paint,
    ) -> Result<Self, Error> {
        let refuse = |problem| Err(Error::Setting { name: "mesh", problem });
        let count = positions.len();
        for (name, len) in [("normals", normals.len()), ("uvs", uvs.len())] {
            if len != 0 && len != count {
                return refuse(format!(
                    "{len} {name} for {count} positions; give one each, or none"
                ));
            }
        }
        let (triples, []) = indices.as_chunks::<3>() else {
            return refuse(format!("{} indices; give three for each triangle", indices.len()));
        };
        if let Some(index) = indices.iter().find(|&&index| index as usize >= count) {
            return refuse(format!("index {index} is past the {count} positions; count from 0"));
        }
        let numbers = [positions.as_flattened(), normals.as_flattened(), uvs.as_flattened()];
        if let Some(bad) = numbers.into_iter().flatten().find(|number| !number.is_finite()) {
            return refuse(format!("a vertex has {bad}; give finite numbers"));
        }
        let triangle = |triple: &[u32; 3]| {
            let triple = triple.map(|index| index as usize);
            let flat = Triangle::flat(triple.map(|at| positions[at].into()), paint)?;
            let normal = |at: usize| Vec3::from(*normals.get(at)?).try_normalize();
            let uv = |at: usize| uvs.get(at).map_or(Vec2::ZERO, |&[u, v]| Vec2::new(u, 1.0 - v));
            let normals = triple.map(|at| normal(at).unwrap_or(flat.normals[0]));
            Some(Triangle { normals, uvs: triple.map(uv), ..flat })
        };
        Ok(Self { triangles: triples.iter().filter_map(triangle).collect() })
    }

    /// A picture multiplies the paint of an [`indexed`](Self::indexed) mesh, by its `uvs`.
    pub fn textured(mut self, texture: &Texture) -> Self {
        self.triangles.iter_mut().for_each(|triangle| triangle.texture = Some(texture.clone()));
        self
    }

    /// Stood upright and not mirrored, if it was made with y up, as OBJ files are. What faced along
    /// −z then faces forwards.
    pub fn stood_up(self) -> Self {
        self.transformed(Mat3::from_cols(Vec3::X, Vec3::Z, Vec3::Y))
    }

    /// With another part. An iterator of parts can be collected, too.
    pub fn with(mut self, part: Self) -> Self {
        self.triangles.extend(part.triangles);
        self
    }

    /// Moved by an offset.
    pub fn moved(mut self, offset: [f32; 3]) -> Self {
        let corners = self.triangles.iter_mut().flat_map(|triangle| &mut triangle.corners);
        corners.for_each(|corner| *corner += Vec3::from(offset));
        self
    }

    /// Turned about the origin, as an [`Object`](super::Object) is.
    pub fn turned(self, yaw_degrees: f32, pitch_degrees: f32, roll_degrees: f32) -> Self {
        let [yaw_degrees, pitch_degrees, roll_degrees] =
            [yaw_degrees, pitch_degrees, roll_degrees].map(f64::from);
        let pose = Pose { position: [0.0; 3], yaw_degrees, pitch_degrees, roll_degrees };
        self.transformed(pose.axes().as_mat3())
    }

    /// Stretched along each axis by a factor other than 0. A negative one mirrors it.
    pub fn scaled(self, factors: [f32; 3]) -> Self {
        self.transformed(Mat3::from_diagonal(factors.into()))
    }

    /// It turns about the finished model's z axis as the settings' time passes, clockwise from above.
    pub fn spinning(mut self, turns_per_second: f32) -> Self {
        self.triangles.iter_mut().for_each(|triangle| triangle.turns_per_second = turns_per_second);
        self
    }

    /// With the light rounded over every edge that bends by less than `crease_degrees`.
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
                *normal = alike.sum::<Vec3>().normalize_or(*normal);
            }
        }
        self
    }

    fn transformed(mut self, matrix: Mat3) -> Self {
        let for_normals = matrix.inverse().transpose();
        for Triangle { corners, normals, uvs, .. } in &mut self.triangles {
            *corners = corners.map(|corner| matrix * corner);
            *normals = normals.map(|normal| (for_normals * normal).normalize_or(normal));
            if matrix.determinant() < 0.0 {
                corners.reverse();
                normals.reverse();
                uvs.reverse();
            }
        }
        self
    }

    fn add_outward_quad(&mut self, [a, b, c, d]: [Vec3; 4], inside: Vec3, paint: Paint) {
        let faces_out = (c - a).cross(d - b).dot(a + c - 2.0 * inside) > 0.0;
        self.add_quad(if faces_out { [a, b, c, d] } else { [a, d, c, b] }, paint);
    }

    /// A quad that narrows to a point gets only one triangle.
    fn add_quad(&mut self, [a, b, c, d]: [Vec3; 4], paint: Paint) {
        let Some(normal) = (c - a).cross(d - b).try_normalize() else { return };
        let halves = [[a, b, c], [a, c, d]].into_iter().filter_map(|it| Triangle::flat(it, paint));
        self.triangles.extend(halves.map(|half| Triangle { normals: [normal; 3], ..half }));
    }
}

impl FromIterator<Self> for Mesh {
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        parts.into_iter().fold(Self::default(), Self::with)
    }
}
