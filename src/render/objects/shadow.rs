//! A helicopter's shadow: its outline as a light sees it, laid on whatever is beyond.

use std::ops::Range;

use glam::{DVec2, Vec2, Vec3};

use super::{Canvas, Surroundings, facets, helicopter};
use crate::{Object, color, noise::ramp};

/// Texels along each side of the outline.
const SIDE: usize = 64;
/// The shadow has faded away at this many times the object's size from it.
const LONGEST: f32 = 70.0;
/// Its light is half way from the key light to one that is behind the eye, and up this slope.
const SHOULDER_SLOPE: f32 = 0.4;
/// What it takes of the sky's light, so that it also shows in the shade.
const SKY_SHARE: f32 = 0.3;

pub struct Shadow {
    /// The share of the light that is stopped, in 255ths.
    outline: [[u8; SIDE]; SIDE],
    /// The object, from the eye.
    offset: Vec3,
    /// From there to texels across and down the outline, and to units towards the light.
    axes: [Vec3; 3],
    /// What full shadow takes from each colour.
    dimming: Vec3,
    columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Shadow {
    /// `None` if it falls on nothing within reach, or out of sight.
    pub fn new(
        around: &Surroundings,
        object: &Object,
        offset: Vec3,
        sunlight: f32,
    ) -> Option<Self> {
        let Surroundings { view, light, .. } = around;
        // The true light would mostly throw it out of sight, and it is how a pilot judges height.
        let over_the_shoulder = (-view.lens.heading.as_vec2()).extend(SHOULDER_SLOPE);
        let towards = (light.towards_key + over_the_shoulder).normalize();
        let along = |step: u32| offset - towards * (step as f32 * object.size / 2.0);
        let is_under_ground = |&step: &u32| {
            let at = view.eye + along(step).as_dvec3();
            at.z < view.terrain.height_at(at.x, at.y)
        };
        let steps = (0..2 * LONGEST as u32).find(is_under_ground)?;
        let reach = 1.5 * helicopter::RADIUS * object.size / towards.z.max(0.2);
        if !view.lens.may_see(along(steps).as_dvec3(), reach.into()) {
            return None;
        }
        let [columns, rows] = view.lens.bounds_of_ball(along(steps).as_dvec3(), reach.into());

        let (across, down) = towards.any_orthonormal_pair();
        let texels_per_unit = SIDE as f32 / (2.0 * helicopter::RADIUS * object.size);
        let left = light.ambient * (1.0 - SKY_SHARE) / light.on_face(Vec3::Z, sunlight);
        let mut shadow = Self {
            outline: [[0; SIDE]; SIDE],
            offset,
            axes: [across * texels_per_unit, down * texels_per_unit, towards],
            dimming: (1.0 - left) * ramp(2.0 * LONGEST, 0.5 * LONGEST, steps as f32),
            columns,
            rows,
        };
        for triangle in facets::triangles(object, view.settings.time_seconds) {
            let corners = triangle.corners.map(|corner| shadow.texel(corner));
            shadow.trace(corners, if triangle.paint.is_blur() { 90 } else { 255 });
        }
        Some(shadow)
    }

    fn texel(&self, from_object: Vec3) -> Vec2 {
        Vec2::new(from_object.dot(self.axes[0]), from_object.dot(self.axes[1])) + SIDE as f32 / 2.0
    }

    fn trace(&mut self, [a, b, c]: [Vec2; 3], stopped: u8) {
        let [least, most] = [a.min(b).min(c), a.max(b).max(c) + 1.0]
            .map(|corner| corner.as_uvec2().min([SIDE as u32; 2].into()));
        for (x, y) in (least.y..most.y).flat_map(|y| (least.x..most.x).map(move |x| (x, y))) {
            let point = Vec2::new(x as f32, y as f32);
            if [(a, b), (b, c), (c, a)]
                .iter()
                .all(|&(from, to)| (to - from).perp_dot(point - from) >= 0.0)
            {
                let texel = &mut self.outline[y as usize][x as usize];
                *texel = stopped.max(*texel);
            }
        }
    }

    pub fn draw(&self, around: &Surroundings, canvas: &mut Canvas) {
        let lens = &around.view.lens;
        let per_column = (lens.right / lens.focal_pixels.x).as_vec3();
        for row in self.rows.start.max(canvas.rows.start)..self.rows.end.min(canvas.rows.end) {
            let first_ray = lens.ray(DVec2::new(0.5, row as f64 + 0.5)).as_vec3();
            let row = row - canvas.rows.start;
            for column in self.columns.clone() {
                let depth = f32::from_bits(canvas.depths[row * canvas.stride + column]);
                let from_object =
                    (first_ray + per_column * column as i32 as f32) * depth - self.offset;
                let texel = self.texel(from_object);
                let is_inside = texel.cmpge(Vec2::ZERO).all()
                    && texel.cmplt(Vec2::splat(SIDE as f32 - 1.0)).all();
                if is_inside && from_object.dot(self.axes[2]) < 0.0 {
                    let pixel = &mut canvas.pixels[row * canvas.width + column];
                    let shaded = color::rgb(*pixel) * (1.0 - self.dimming * self.stopped_at(texel));
                    *pixel =
                        color::pack(shaded.to_array().map(|channel| channel as u8)) | color::OPAQUE;
                }
            }
        }
    }

    fn stopped_at(&self, texel: Vec2) -> f32 {
        let corner = texel.as_uvec2();
        let between = texel - corner.as_vec2();
        let [upper, lower] = [0, 1].map(|down| {
            let pair = &self.outline[corner.y as usize + down][corner.x as usize..];
            crate::noise::mix(pair[0].into(), pair[1].into(), between.x)
        });
        crate::noise::mix(upper, lower, between.y) / 255.0
    }
}
