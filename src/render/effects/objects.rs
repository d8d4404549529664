//! Draws objects among the terrain, hidden by its depth and hazed as it is.

use std::ops::Range;

use glam::{DVec2, DVec3, Mat3, Vec2, Vec3};

use super::{
    fog,
    meshes::{self, MAX_VERTICES, Mesh, Paint},
};
use crate::{Edge, Object, color, render::view::View};

/// The terrain's objects shrink away before they are this few pixels high, or this far off.
const SMALLEST_PIXELS: f64 = 2.5;
const FARTHEST_UNITS: f64 = 560.0;
/// The share of its range over which an object shrinks.
const SHRINKING_SHARE: f64 = 0.3;
/// Triangles that come nearer than this are left out.
const NEAREST_DEPTH: f32 = 0.1;

/// An object in view.
pub struct Sprite {
    mesh: &'static Mesh,
    /// From the mesh to (x · depth, y · depth, depth) on the screen.
    to_screen: Mat3,
    origin: Vec3,
    /// The direction of the sun, as the mesh sees it.
    sun: Vec3,
    color: Vec3,
    haze: u32,
    columns: Range<usize>,
    rows: Range<usize>,
    nearest_depth: f32,
}

/// Lists what the view holds of the terrain's objects and of `extras`, which are placed as `eye` is.
pub fn list_sprites(sprites: &mut Vec<Sprite>, view: &View, extras: &[Object], eye: DVec3) {
    let sun = view.terrain.sun.direction().as_vec3();
    let mut add = |object: &Object, offset, size| {
        sprites.extend(Sprite::new(view, sun, object, offset, size))
    };
    for object in extras {
        let offset = Vec3::from(object.position).as_dvec3() - eye;
        if offset.truncate().length() < view.settings.distance {
            add(object, offset, object.size.into());
        }
    }
    if !view.settings.effects.objects || view.terrain.objects.is_empty() {
        return;
    }
    let extent = DVec2::from(view.terrain.extent);
    let range = view.settings.distance.min(FARTHEST_UNITS).min(4.0 * extent.min_element());
    let range_per_size = view.lens.focal_pixels.y / SMALLEST_PIXELS;
    let [first, last] =
        [-range, range].map(|reach| ((view.eye.truncate() + reach) / extent).floor().as_ivec2());
    for tile in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| glam::ivec2(x, y)))
    {
        // A mirrored copy of the map is measured back from its far corner.
        let flipped = (tile & i32::from(view.terrain.edge == Edge::Mirror)).as_dvec2();
        let sense = 1.0 - 2.0 * flipped;
        let eye_on_map = (view.eye.truncate() - (tile.as_dvec2() + flipped) * extent) * sense;
        let objects = &view.terrain.objects;
        let north_of = |y: f64| objects.partition_point(|object| f64::from(object.position[1]) < y);
        for object in &objects[north_of(eye_on_map.y - range)..north_of(eye_on_map.y + range)] {
            let position = Vec3::from(object.position).as_dvec3();
            let offset =
                ((position.truncate() - eye_on_map) * sense).extend(position.z - view.eye.z);
            let (size, squared) = (f64::from(object.size), offset.length_squared());
            let range = range.min(size * range_per_size);
            if squared < range * range && offset.dot(view.lens.forward) > -size {
                let growth = (range - squared.sqrt()) / (range * SHRINKING_SHARE);
                add(object, offset, size * growth.min(1.0));
            }
        }
    }
}

impl Sprite {
    fn new(view: &View, sun: Vec3, object: &Object, offset: DVec3, size: f64) -> Option<Self> {
        let (lens, radius) = (&view.lens, size * f64::from(meshes::RADIUS));
        let origin = lens.project(offset);
        if origin.z + radius < f64::from(NEAREST_DEPTH) {
            return None;
        }
        // The bounding sphere lies inside a box whose faces are square to the camera's axes.
        let depths =
            [origin.z - radius, origin.z + radius].map(|z| 1.0 / z.max(f64::from(NEAREST_DEPTH)));
        let [columns, rows] = [0, 1].map(|axis| {
            let sideways = origin[axis] - lens.centre[axis] * origin.z;
            let reach = radius * lens.focal_pixels[axis];
            let least = ((sideways - reach) * depths[0]).min((sideways - reach) * depths[1]);
            let most = ((sideways + reach) * depths[0]).max((sideways + reach) * depths[1]);
            let pixel = |at: f64| ((lens.centre[axis] + at + 0.5) as usize).min(lens.size[axis]);
            pixel(least)..pixel(most)
        });
        if columns.is_empty() || rows.is_empty() {
            return None;
        }
        let (sin, cos) = libm::sincosf(object.yaw_degrees.to_radians());
        let axes = [Vec3::new(cos, sin, 0.0), Vec3::new(-sin, cos, 0.0), Vec3::Z];
        let [x, y, z] = axes.map(|axis| lens.project(axis.as_dvec3() * size).as_vec3());
        Some(Self {
            mesh: meshes::mesh(object.shape),
            to_screen: Mat3::from_cols(x, y, z),
            origin: origin.as_vec3(),
            sun: axes.map(|axis| axis.dot(sun)).into(),
            color: object.color.map(f32::from).into(),
            haze: fog::haze(view.settings, offset.truncate().length() as f32),
            columns,
            rows,
            nearest_depth: (origin.z - radius) as f32,
        })
    }

    fn shade(&self, paint: Paint, normal: Vec3) -> u32 {
        let sunlight = normal.dot(self.sun).max(0.0);
        let light =
            Vec3::new(0.6, 0.66, 0.76) + Vec3::new(0.8, 0.7, 0.5) * sunlight + 0.12 * normal.z;
        let lit = match paint {
            Paint::Main(brightness) => self.color * brightness * light,
            // As bright as the leaves, which carry the ground's shadow.
            Paint::Bark => Vec3::new(1.15, 0.85, 0.6) * (self.color.element_sum() / 3.0) * light,
            Paint::Glow => self.color * (0.85 + 0.15 * (sunlight + normal.z)),
        };
        color::pack(lit.to_array().map(|channel| channel as u8)) | self.haze << 24
    }
}

/// Rows of the frame whose pixels still carry their haze.
struct Band<'a> {
    width: usize,
    rows: Range<usize>,
    pixels: &'a mut [u32],
    depths: &'a mut [f32],
}

pub fn draw_sprites(
    sprites: &[Sprite],
    width: usize,
    first_row: usize,
    pixels: &mut [u32],
    depths: &mut [f32],
) {
    let mut band =
        Band { width, rows: first_row..first_row + pixels.len() / width, pixels, depths };
    let mut corners = [Vec3::ZERO; MAX_VERTICES];
    for sprite in sprites {
        if !band.could_show(sprite) {
            continue;
        }
        for (corner, &vertex) in corners.iter_mut().zip(&sprite.mesh.vertices) {
            let projected = sprite.to_screen * vertex + sprite.origin;
            *corner = (projected.truncate() / projected.z).extend(projected.z);
        }
        for triangle in &sprite.mesh.triangles {
            let shade = || sprite.shade(triangle.paint, triangle.normal);
            band.fill(triangle.corners.map(|corner| corners[corner]), shade);
        }
    }
}

impl Band<'_> {
    fn could_show(&self, sprite: &Sprite) -> bool {
        (sprite.rows.start.max(self.rows.start)..sprite.rows.end.min(self.rows.end)).any(|row| {
            let depths =
                &self.depths[(row - self.rows.start) * self.width..][sprite.columns.clone()];
            depths.iter().any(|&depth| depth > sprite.nearest_depth)
        })
    }

    /// Fills a triangle of (x, y, depth) corners, if it faces the eye.
    fn fill(&mut self, corners: [Vec3; 3], shade: impl Fn() -> u32) {
        let depths = Vec3::from(corners.map(|corner| corner.z));
        let [a, b, c] = corners.map(Vec3::truncate);
        let area = (b - a).perp_dot(c - a);
        if !(area > 0.0 && depths.min_element() > NEAREST_DEPTH) {
            return;
        }
        let [first, end] = [a.min(b).min(c), a.max(b).max(c)].map(|bound| (bound + 0.5).as_uvec2());
        let mut color = None;
        for row in (first.y as usize).max(self.rows.start)..(end.y as usize).min(self.rows.end) {
            for column in first.x as usize..(end.x as usize).min(self.width) {
                let centre = Vec2::new(column as i32 as f32, row as i32 as f32) + 0.5;
                let [a, b, c] = [a - centre, b - centre, c - centre];
                let shares = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
                let index = (row - self.rows.start) * self.width + column;
                if shares.min_element() >= 0.0 && shares.dot(depths) < self.depths[index] * area {
                    self.depths[index] = shares.dot(depths) / area;
                    self.pixels[index] = *color.get_or_insert_with(&shade);
                }
            }
        }
    }
}
