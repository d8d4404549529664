//! Finds the objects in view, and places and lights each.

use std::ops::Range;

use glam::{DVec2, DVec3, Mat3, Vec3};

use super::{
    fog,
    meshes::{self, Mesh, Paint},
};
use crate::{Edge, Object, color, render::view::View};

/// The terrain's objects shrink away before they are this few pixels high, or this far off.
const SMALLEST_PIXELS: f64 = 2.5;
const FARTHEST_UNITS: f64 = 400.0;
/// The share of its range over which an object shrinks.
const SHRINKING_SHARE: f64 = 0.3;
/// Triangles that come nearer than this are left out.
pub(super) const NEAREST_DEPTH: f32 = 0.1;

/// An object in view.
pub struct Sprite {
    pub(super) mesh: &'static Mesh,
    /// From the mesh to (x · depth, y · depth, depth) on the screen.
    pub(super) to_screen: Mat3,
    pub(super) origin: Vec3,
    /// The direction of the sun, as the mesh sees it.
    sun: Vec3,
    color: Vec3,
    haze: u32,
    pub(super) columns: Range<usize>,
    pub(super) rows: Range<usize>,
    pub(super) nearest_depth: f32,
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
    let corner_cosine = libm::cos(view.lens.spread_radians());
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
            if squared < range * range
                && offset.dot(view.lens.forward) + 3.0 * size > squared.sqrt() * corner_cosine
            {
                let growth = (range - squared.sqrt()) / (range * SHRINKING_SHARE);
                add(object, offset, size * growth.min(1.0));
            }
        }
    }
}

impl Sprite {
    fn new(view: &View, sun: Vec3, object: &Object, offset: DVec3, size: f64) -> Option<Self> {
        let (lens, mesh) = (&view.lens, meshes::mesh(object.shape));
        let (sin, cos) = libm::sincosf(object.yaw_degrees.to_radians());
        let axes = [Vec3::new(cos, sin, 0.0), Vec3::new(-sin, cos, 0.0), Vec3::Z];
        let [x, y, z] = axes.map(|axis| lens.project(axis.as_dvec3() * size).as_vec3());
        let (to_screen, origin) = (Mat3::from_cols(x, y, z), lens.project(offset).as_vec3());

        let (mut least, mut most) = (Vec3::INFINITY, Vec3::NEG_INFINITY);
        for corner in 0..8 {
            let [x, y, z] = [0, 1, 2].map(|axis| mesh.bounds[corner >> axis & 1][axis]);
            let point = on_screen(to_screen * Vec3::new(x, y, z) + origin);
            (least, most) = (least.min(point), most.max(point));
        }
        // A box that reaches behind the eye can cover any part of the screen.
        let pixels = |axis: usize| {
            let pixel = |at: f32| ((at + 0.5) as usize).min(lens.size[axis]);
            if least.z > NEAREST_DEPTH {
                pixel(least[axis])..pixel(most[axis])
            } else {
                0..lens.size[axis]
            }
        };
        let (columns, rows) = (pixels(0), pixels(1));
        (most.z > NEAREST_DEPTH && !columns.is_empty() && !rows.is_empty()).then(|| Self {
            mesh,
            to_screen,
            origin,
            sun: axes.map(|axis| axis.dot(sun)).into(),
            color: object.color.map(f32::from).into(),
            haze: fog::haze(view.settings, offset.truncate().length() as f32),
            columns,
            rows,
            nearest_depth: least.z,
        })
    }

    pub(super) fn shade(&self, paint: Paint, normal: Vec3) -> u32 {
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

/// From (x · depth, y · depth, depth) to (x, y, depth).
#[inline(always)]
pub(super) fn on_screen(projected: Vec3) -> Vec3 {
    (projected.truncate() * projected.z.recip()).extend(projected.z)
}
