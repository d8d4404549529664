//! Places and lights the triangles that a mesh has in a band, and cuts them off at the eye.
//!
//! Each band does this for itself, since only a band knows what its ground hides.

use std::{ops::Range, sync::OnceLock};

use glam::{Mat3, Vec3};

use super::{
    canvas::Area,
    instance::Instance,
    landing::Kind,
    lighting::{Lighting, Surroundings},
    material::{Material, Shader},
    shadows::{Falling, Shadows},
    triangles::{Corner, Facet},
};
use crate::{
    Model,
    model::{Body, Part},
    render::{lamps::NearLamps, view::Lens},
};

/// Triangles are cut off at this depth, or at this fraction of their mesh's radius if that is less.
const NEAREST_DEPTH: f32 = 0.05;
const NEAREST_RADII: f32 = 0.05;
/// A mesh may lack details of up to this many pixels.
const DETAIL_PIXELS: f32 = 1.0;
/// Under this radius, gloss looks the same all over a face.
const SMALL_PIXELS: f32 = 24.0;

/// A mesh that may be on the screen.
pub struct MeshInstance {
    instance: Instance,
    pub area: Area,
    /// None of it is nearer.
    pub depth: f32,
    /// Once a band has needed it.
    sunlight: OnceLock<f32>,
}

/// The triangles of a band's meshes that face the eye.
#[derive(Default)]
pub struct Facets {
    /// Of the mesh in hand.
    pub opaque: Vec<Facet>,
    /// Each with its opacity.
    pub translucent: Vec<(Facet, f32)>,
    materials: Vec<Material>,
    falling: Vec<Falling>,
    lamps: NearLamps,
    /// Of the part in hand.
    places: Vec<Place>,
    /// Lit and shaded, once a triangle that faces the eye has needed them.
    colors: Vec<Option<[Vec3; 2]>>,
}

#[derive(Clone, Copy)]
struct Place {
    /// As a [`Corner`]'s.
    projected: Vec3,
    /// A bit for each side of the band that it is beyond.
    outcode: u8,
}

impl MeshInstance {
    /// `None` if it is off the screen.
    pub fn new(lens: &Lens, instance: Instance, model: &Model) -> Option<Self> {
        let centre = lens.project(instance.centre.as_dvec3()).as_vec3();
        let half_sides = Mat3::from_diagonal(model.half_sides * instance.size);
        let Mat3 { x_axis: x, y_axis: y, z_axis: z } =
            projection(lens) * instance.attitude * half_sides;
        let depth = centre.z - (x.z.abs() + y.z.abs() + z.z.abs());
        let area = if depth > 0.0 {
            let (mut least, mut most) = (Vec3::INFINITY, Vec3::NEG_INFINITY);
            for way in [x + y + z, x + y - z, x - y + z, x - y - z] {
                for corner in [centre + way, centre - way] {
                    (least, most) = (least.min(corner / corner.z), most.max(corner / corner.z));
                }
            }
            Area::between(lens, least.truncate() - 0.5, most.truncate() + 0.5)?
        } else {
            Area::of_ball(lens, instance.centre, instance.radius)
        };
        Some(Self { instance, area, depth, sunlight: OnceLock::new() })
    }
}

/// [`Lens::project`], as a matrix.
fn projection(lens: &Lens) -> Mat3 {
    let across = lens.right * lens.focal_pixels.x + lens.forward * lens.centre.x;
    let down = lens.forward * lens.centre.y - lens.up * lens.focal_pixels.y;
    Mat3::from_cols(across.as_vec3(), down.as_vec3(), lens.forward.as_vec3()).transpose()
}

impl Facets {
    /// It lets go of the textures, so that a model is freed with its owner.
    pub fn clear(&mut self) {
        self.translucent.clear();
        self.materials.clear();
        self.falling.clear();
    }

    #[inline(always)]
    pub fn shader<'a>(&'a self, facet: &'a Facet, shadows: &'a Shadows) -> Shader<'a> {
        let material = &self.materials[facet.material];
        let falling = &self.falling[material.shadows.clone()];
        let is_sunlit = facet.corners.iter().any(|corner| corner.lit != corner.shaded);
        let darkens =
            |it: &Falling| (is_sunlit || it.kind == Kind::Patch) && it.area.touches(&facet.area);
        let falling = if falling.iter().any(darkens) { falling } else { &[] };
        Shader { facet, material, falling, shadows }
    }

    /// Replaces `opaque`, and adds to `translucent`.
    pub fn place(
        &mut self,
        around: &Surroundings,
        shadows: &Shadows,
        mesh: &MeshInstance,
        rows: &Range<usize>,
    ) {
        self.opaque.clear();
        let instance = &mesh.instance;
        let Body::Mesh(levels) = &around.model(instance.object).body else { return };
        let sunlight = *mesh.sunlight.get_or_init(|| around.sunlight(instance.centre));
        let lighting = around.lighting(instance.centre, sunlight);
        around.lamps.gather(instance.centre, instance.radius, &mut self.lamps);
        let first = self.falling.len();
        shadows.gather(around, instance, rows, &mut self.falling);
        let pixel_units = mesh.depth / around.view.lens.focal_pixels.max_element() as f32;
        for part in levels.with_details(DETAIL_PIXELS * pixel_units / instance.size) {
            let (texture, shadows) = (part.texture.clone(), first..self.falling.len());
            self.materials.push(Material { texture, shadows, haze: lighting.haze });
            self.place_part(around, instance, &lighting, part, rows);
        }
    }

    fn place_part(
        &mut self,
        around: &Surroundings,
        instance: &Instance,
        lighting: &Lighting,
        part: &Part,
        rows: &Range<usize>,
    ) {
        let (lens, turn) = (&around.view.lens, instance.turn_of(around, part));
        let to_screen = projection(lens) * turn * instance.size;
        let origin = lens.project(instance.origin.as_dvec3()).as_vec3();
        let nearest = NEAREST_DEPTH.min(NEAREST_RADII * instance.radius);
        let [top, bottom, right] = [rows.start, rows.end, lens.size[0]].map(|pixels| pixels as f32);
        self.places.clear();
        self.places.extend(part.places.iter().map(|&place| {
            let projected @ Vec3 { x, y, z } = origin + to_screen * place;
            let outcode = u8::from(z <= nearest)
                | u8::from(y < top * z) << 1
                | u8::from(y > bottom * z) << 2
                | u8::from(x < 0.0) << 3
                | u8::from(x > right * z) << 4;
            Place { projected, outcode }
        }));
        self.colors.clear();
        self.colors.resize(part.vertices.len(), None);

        let material = self.materials.len() - 1;
        let is_shadowed = !self.materials[material].shadows.is_empty();
        let tint = around.objects[instance.object].color;
        let is_small = instance.pixels_at(lens, instance.centre) < SMALL_PIXELS;
        for face in &part.faces {
            let [first, second, third] = face.places;
            let [a, b, c] = [self.places[first], self.places[second], self.places[third]];
            let (outcode, any_outcode) =
                (a.outcode & b.outcode & c.outcode, a.outcode | b.outcode | c.outcode);
            let places @ [a, b, c] = [a.projected, b.projected, c.projected];
            if outcode != 0 || (b - a).cross(c - a).dot(a) <= 0.0 {
                continue;
            }
            let paint = part.vertices[face.vertices[0]].paint;
            // Only lamps and gloss tell one place on a mesh from another.
            let is_even = self.lamps.is_empty() && (is_small || paint.gloss() == 0.0);
            let corners = [0, 1, 2].map(|at| {
                let own = &part.vertices[face.vertices[at]];
                let index = if is_even { own.alike } else { face.vertices[at] };
                let [lit, shaded] = *self.colors[index].get_or_insert_with(|| {
                    let vertex = &part.vertices[index];
                    let normal = turn * vertex.normal;
                    let offset = instance.origin + turn * vertex.place * instance.size;
                    let lamplight = self.lamps.at(offset, normal);
                    let under = |it: &Lighting| it.face(paint, tint, normal, offset, lamplight);
                    let lit = under(lighting);
                    [lit, if is_shadowed { under(&lighting.shaded()) } else { lit }]
                });
                Corner { place: places[at], lit, shaded, uv: own.uv }
            });
            let opacity = instance.opacity * paint.opacity();
            let mut add = |corners| match Facet::new(lens, rows, corners, material) {
                Some(facet) if opacity < 1.0 => self.translucent.push((facet, opacity)),
                facet => self.opaque.extend(facet),
            };
            if any_outcode & 1 == 0 {
                add(corners);
            } else {
                let (polygon, count) = clip(corners, nearest);
                (2..count).for_each(|last| add([polygon[0], polygon[last - 1], polygon[last]]));
            }
        }
    }
}

/// The part of a triangle that is beyond a depth, as up to four corners, and how many there are.
fn clip(corners: [Corner; 3], depth: f32) -> ([Corner; 4], usize) {
    let mut polygon = [Corner::default(); 4];
    let mut count = 0;
    let mut keep = |corner| {
        polygon[count] = corner;
        count += 1;
    };
    let is_beyond = |corner: Corner| corner.place.z > depth;
    for (index, &from) in corners.iter().enumerate() {
        let to = corners[(index + 1) % 3];
        if is_beyond(from) {
            keep(from);
        }
        if is_beyond(from) != is_beyond(to) {
            // From the same end for both of an edge's triangles, so that they meet exactly.
            let [near, far] = if is_beyond(to) { [from, to] } else { [to, from] };
            let fraction = (depth - near.place.z) / (far.place.z - near.place.z);
            keep(Corner {
                place: near.place.lerp(far.place, fraction).with_z(depth),
                lit: near.lit.lerp(far.lit, fraction),
                shaded: near.shaded.lerp(far.shaded, fraction),
                uv: near.uv.lerp(far.uv, fraction),
            });
        }
    }
    (polygon, count)
}
