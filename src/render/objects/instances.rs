//! Finds the objects in view, and places and lights each.

use std::ops::Range;

use glam::{DVec2, DVec3, Mat3, Vec3};

use super::meshes::{self, Mesh, Paint};
use crate::{
    Camera, Edge, Object, color,
    render::{air::Air, light::Light, view::View},
};

/// The terrain's objects shrink away before they are this few pixels high, or this far off.
const SMALLEST_PIXELS: f64 = 2.5;
const FARTHEST_UNITS: f64 = 400.0;
/// The share of its range over which an object shrinks.
const SHRINKING_SHARE: f64 = 0.3;
/// Triangles that come nearer than this are left out.
pub(super) const NEAREST_DEPTH: f32 = 0.1;

/// What objects are seen in.
pub struct Surroundings<'a> {
    pub view: &'a View<'a>,
    pub light: &'a Light,
    pub air: Option<&'a Air>,
}

/// An object in view.
pub struct Instance {
    pub(super) mesh: &'static Mesh,
    /// From the mesh to (x · depth, y · depth, depth) on the screen.
    pub(super) to_screen: Mat3,
    pub(super) origin: Vec3,
    /// The direction of the key light, as the mesh sees it, and as long as the share that reaches it.
    key: Vec3,
    color: Vec3,
    /// The lights, less what the haze takes, and what the haze adds.
    direct: Vec3,
    ambient: Vec3,
    haze: Vec3,
    pub(super) columns: Range<usize>,
    pub(super) rows: Range<usize>,
    pub(super) nearest_depth: f32,
}

/// Lists what the view holds of the terrain's objects and of `extras`, which are placed as `camera` is.
pub fn list_instances(
    instances: &mut Vec<Instance>,
    around: &Surroundings,
    extras: &[Object],
    camera: &Camera,
) {
    let view = around.view;
    let eye = DVec3::new(camera.x, camera.y, camera.z);
    instances.clear();
    let mut add = |object: &Object, offset, size| {
        instances.extend(Instance::new(around, object, offset, size))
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

impl Instance {
    fn new(
        &Surroundings { view, light, air }: &Surroundings,
        object: &Object,
        offset: DVec3,
        size: f64,
    ) -> Option<Self> {
        let lens = &view.lens;
        let mesh = meshes::mesh(object.shape);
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
        let clearness = air.map_or(Vec3::ONE, |air| air.clearness(offset));
        let sunlight = view.terrain.sunlight_at(view.eye + offset);
        (most.z > NEAREST_DEPTH && !columns.is_empty() && !rows.is_empty()).then(|| Self {
            mesh,
            to_screen,
            origin,
            key: axes.map(|axis| axis.dot(light.towards_key) * sunlight).into(),
            color: object.color.map(f32::from).into(),
            direct: light.direct * clearness,
            ambient: light.ambient * clearness,
            haze: light.clear_sky(offset.normalize_or_zero().as_vec3()) * (1.0 - clearness) * 256.0,
            columns,
            rows,
            nearest_depth: least.z,
        })
    }

    pub(super) fn shade(&self, paint: Paint, normal: Vec3) -> u32 {
        let facing = normal.dot(self.key).max(0.0);
        let light = self.ambient * (1.0 + 0.2 * normal.z) + self.direct * facing;
        let lit = match paint {
            Paint::Main(brightness) => self.color * brightness * light,
            Paint::Bark => Vec3::new(84.0, 64.0, 46.0) * light,
            Paint::Glow => self.color * (0.85 + 0.15 * (facing + normal.z)),
        };
        color::pack((lit + self.haze).to_array().map(|channel| channel as u8)) | color::OPAQUE
    }
}

/// From (x · depth, y · depth, depth) to (x, y, depth).
#[inline(always)]
pub(super) fn on_screen(projected: Vec3) -> Vec3 {
    (projected.truncate() * projected.z.recip()).extend(projected.z)
}
