//! Models: meshes and sprites in the form that the renderer reads.

use std::{collections::HashMap, f32::consts::TAU, fmt};

use glam::{Mat3, Vec2, Vec3};

use super::{Mesh, Paint, Texture, mesh::Triangle, simplify, texture::premultiplied};
use crate::{Edge, Error, limits, terrain::Mipmap};

/// A mesh or a sprite, ready to draw. Build it once, and show it with [`Shape::Model`](super::Shape::Model)
/// or [`Shape::Borrowed`](super::Shape::Borrowed).
///
/// A model is equal only to itself.
///
/// ```
/// use std::sync::LazyLock;
/// use voxelspace::{Mesh, Model, Object, Paint, Shape};
///
/// static CRATE: LazyLock<Model> = LazyLock::new(|| {
///     Model::mesh(Mesh::cuboid([-0.5, -0.5, 0.0], [0.5, 0.5, 1.0], Paint::OBJECT)).with_shadow()
/// });
/// let object = Object::new(Shape::Model(&CRATE), [40.0, 60.0, 12.0], 2.0, [160, 110, 60]);
/// ```
#[must_use]
pub struct Model {
    pub(crate) body: Body,
    /// The ball and the box that hold it, however its parts spin.
    pub(crate) centre: Vec3,
    pub(crate) half_sides: Vec3,
    pub(crate) radius: f32,
    pub(crate) casts_shadow: bool,
}

pub(crate) enum Body {
    Mesh(Levels),
    Sprite(Picture),
}

/// A mesh and its coarser copies, each with the size of the details that it lacks.
pub(crate) struct Levels(Vec<(f32, Vec<Part>)>);

/// Triangles of one motion and texture. They share their places and their vertices, so that
/// each is projected or lit once.
pub(crate) struct Part {
    pub vertices: Vec<Vertex>,
    pub places: Vec<Vec3>,
    pub faces: Vec<Face>,
    pub texture: Option<Texture>,
    turns_per_second: f32,
}

/// A triangle, as numbers in its part.
pub(crate) struct Face {
    pub places: [usize; 3],
    pub vertices: [usize; 3],
}

pub(crate) struct Vertex {
    pub place: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
    /// Times its texture's mean.
    pub paint: Paint,
    /// The first vertex that has the same normal and paint.
    pub alike: usize,
}

pub(crate) struct Picture {
    /// As [`premultiplied`] gives them.
    pub texels: Mipmap<u32>,
    /// In texels.
    pub size: Vec2,
    pub paint: Paint,
}

impl Model {
    /// A mesh, whose origin is at the object's position. Far off, it is drawn with fewer triangles.
    pub fn mesh(Mesh { mut triangles }: Mesh) -> Self {
        triangles.retain(|it| it.corners.iter().all(|corner| corner.is_finite()));
        triangles.sort_by(|a, b| a.turns_per_second.total_cmp(&b.turns_per_second));
        let parts = Part::list(&triangles);

        let places = || parts.iter().flat_map(Part::farthest_places);
        let [least, most] = [Vec3::min, Vec3::max].map(|end| places().reduce(end));
        let centre = least.unwrap_or_default().midpoint(most.unwrap_or_default());
        let half_sides = most.unwrap_or_default() - centre;
        let radius = parts.iter().map(|part| part.reach_from(centre)).fold(0.0, f32::max);
        let copies =
            simplify::copies(&triangles, radius).map(|(cell, copy)| (cell, Part::list(&copy)));
        let levels = Levels(std::iter::once((0.0, parts)).chain(copies).collect());
        Self { body: Body::Mesh(levels), centre, half_sides, radius, casts_shadow: false }
    }

    /// A picture that faces the eye, and fades where it meets the ground or comes too near.
    ///
    /// `rgba` has rows of red, green, blue and opacity, from the top down, with 2 to 1,024 texels to
    /// a side. The paint's colour multiplies them, and its gloss does nothing. The object's position
    /// is the picture's centre, its size half of the longer side, and its roll turns it.
    pub fn sprite(
        (width, height): (usize, usize),
        rgba: &[[u8; 4]],
        paint: Paint,
    ) -> Result<Self, Error> {
        limits::check("sprite", width, limits::SPRITE_SIDE)?;
        limits::check("sprite", height, limits::SPRITE_SIDE)?;
        let raster = premultiplied("sprite", (width, height), rgba)?;
        let size = Vec2::new(width as f32, height as f32);
        let picture = Picture { texels: Mipmap::new(raster, Edge::Mirror), size, paint };
        let radius = picture.half_sides().length();
        let (centre, half_sides) = (Vec3::ZERO, Vec3::splat(radius));
        Ok(Self { body: Body::Sprite(picture), centre, half_sides, radius, casts_shadow: false })
    }

    /// It casts a shadow from the sun or the moon, and darkens the ground straight below it.
    ///
    /// Shadows fall on the ground, on plants, and on every mesh but its own.
    pub fn with_shadow(self) -> Self {
        Self { casts_shadow: true, ..self }
    }
}

impl PartialEq for Model {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Model {}

impl fmt::Debug for Model {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Model({self:p})")
    }
}

impl Levels {
    /// The coarsest that has all details which are larger than this, in the mesh's units.
    pub fn with_details(&self, units: f32) -> &[Part] {
        &self.0[self.0[1..].partition_point(|&(lacking, _)| lacking <= units)].1
    }
}

impl Part {
    fn list(triangles: &[Triangle]) -> Vec<Self> {
        let together = |a: &Triangle, b: &Triangle| {
            a.turns_per_second == b.turns_per_second && a.texture == b.texture
        };
        triangles.chunk_by(together).map(Self::new).collect()
    }

    fn new(triangles: &[Triangle]) -> Self {
        let Triangle { turns_per_second, texture, .. } = triangles[0].clone();
        let mean = texture.as_ref().map_or([255; 3], |texture| texture.mean);
        let bits = |vector: Vec3| vector.to_array().map(f32::to_bits);
        let (mut places, mut place_numbers) = (Vec::new(), HashMap::new());
        let mut number_place = |place| {
            *place_numbers.entry(bits(place)).or_insert_with(|| {
                places.push(place);
                places.len() - 1
            })
        };
        let (mut vertices, mut vertex_numbers, mut firsts) =
            (Vec::new(), HashMap::new(), HashMap::new());
        let mut number_vertex = |of: &Triangle, at: usize| {
            let (place, normal, uv) = (of.corners[at], of.normals[at], of.uvs[at]);
            let key = ([place, normal, uv.extend(0.0)].map(bits), of.paint);
            *vertex_numbers.entry(key).or_insert_with(|| {
                let alike = *firsts.entry((bits(normal), of.paint)).or_insert(vertices.len());
                vertices.push(Vertex { place, normal, uv, paint: of.paint.times(mean), alike });
                vertices.len() - 1
            })
        };
        let face = |it: &Triangle| Face {
            places: it.corners.map(&mut number_place),
            vertices: [0, 1, 2].map(|at| number_vertex(it, at)),
        };
        let faces = triangles.iter().map(face).collect();
        Self { vertices, places, faces, texture, turns_per_second }
    }

    /// From its own axes to the model's.
    pub fn turn_at(&self, seconds: f64) -> Mat3 {
        if self.turns_per_second == 0.0 {
            return Mat3::IDENTITY;
        }
        Mat3::from_rotation_z((seconds * f64::from(self.turns_per_second)).fract() as f32 * TAU)
    }

    /// Places whose box holds it at every moment.
    fn farthest_places(&self) -> impl Iterator<Item = Vec3> {
        self.vertices.iter().flat_map(|&Vertex { place, .. }| {
            let swept = |sign: f32| Vec2::splat(sign * place.truncate().length()).extend(place.z);
            if self.turns_per_second == 0.0 { [place; 2] } else { [-1.0, 1.0].map(swept) }
        })
    }

    /// The farthest that any of it ever is from a point.
    fn reach_from(&self, point: Vec3) -> f32 {
        let away = -point.truncate().normalize_or(Vec2::X);
        let farthest = |&Vertex { place, .. }: &Vertex| {
            let swept = (away * place.truncate().length()).extend(place.z);
            point.distance(if self.turns_per_second == 0.0 { place } else { swept })
        };
        self.vertices.iter().map(farthest).fold(0.0, f32::max)
    }
}

impl Picture {
    /// For an object of size 1.
    pub fn half_sides(&self) -> Vec2 {
        self.size / self.size.max_element()
    }

    /// At a point that is measured from its centre, for an object of size 1.
    pub fn opacity_at(&self, point: Vec2) -> f32 {
        let texel = ((0.5 + 0.5 * point / self.half_sides()) * self.size).floor();
        if texel.cmplt(Vec2::ZERO).any() || texel.cmpge(self.size).any() {
            return 0.0;
        }
        (self.texels.grid(0).texel(texel.as_ivec2()) >> 24) as f32 / 255.0 * self.paint.opacity()
    }
}
