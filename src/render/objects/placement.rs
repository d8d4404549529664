//! Finds the objects in view.

use std::ops::Range;

use glam::{DVec2, DVec3, Vec3};

use super::{
    Canvas,
    facets::{self, Facet},
    shadow::Shadow,
    sprites::{self, Sprite},
    triangles::{self, Samples},
};
use crate::{
    Camera, Edge, Object, Shape,
    render::{air::Air, light::Light, view::View},
    simd::Simd,
    terrain::GROVE_UNITS,
};

/// The terrain's objects have faded into the ground's own forest when they are this few pixels
/// high, or this far off.
const SMALLEST_PIXELS: f32 = 4.6;
const FARTHEST_UNITS: f64 = 600.0;
/// The share of its range over which an object fades.
const FADING_SHARE: f32 = 0.4;

/// What objects are seen in.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub view: &'a View<'a>,
    pub light: &'a Light,
    pub air: Option<&'a Air>,
}

/// What the haze and the light do to one object.
pub(super) struct Glow {
    /// The lights, less what the haze takes, and what the haze adds.
    pub direct: Vec3,
    pub ambient: Vec3,
    pub haze: Vec3,
}

/// A frame's objects.
#[derive(Default)]
pub struct Objects {
    sprites: Vec<Sprite>,
    /// Nearest first.
    order: Vec<Entry>,
    facets: Vec<Facet>,
    /// The columns and rows that they may touch.
    facet_bounds: [Range<usize>; 2],
    shadows: Vec<Shadow>,
}

/// As little of a sprite as it takes to sort it, and to pass it over in another band.
struct Entry {
    /// The bits of its depth, above its index.
    key: u64,
    rows: Range<u16>,
}

impl Entry {
    #[inline(always)]
    fn reaches(&self, rows: &Range<usize>) -> bool {
        overlap(&(self.rows.start.into()..self.rows.end.into()), rows)
    }
}

impl Surroundings<'_> {
    /// At a point that is given from the eye, and that a share of the key light reaches.
    pub(super) fn glow(&self, offset: Vec3, sunlight: f32) -> Glow {
        let clearness =
            self.air.map_or(Vec3::ONE, |air| air.clearness(offset, self.light.scattering));
        Glow {
            direct: self.light.direct * clearness * sunlight,
            ambient: self.light.ambient * clearness,
            haze: self.light.clear_sky(offset.normalize_or_zero()) * (1.0 - clearness),
        }
    }
}

impl Objects {
    /// Lists what the view holds of the terrain's objects and of `extras`, which stand round `camera`.
    pub fn list(&mut self, around: &Surroundings, extras: &[Object], camera: &Camera) {
        let view = around.view;
        self.sprites.clear();
        self.facets.clear();
        self.shadows.clear();
        for object in extras {
            let offset =
                Vec3::from(object.position).as_dvec3() - DVec3::new(camera.x, camera.y, camera.z);
            if offset.truncate().length() < view.settings.distance {
                let sunlight = view.terrain.sunlight_at(view.eye + offset);
                facets::place(&mut self.facets, around, object, offset.as_vec3(), sunlight);
                if object.shape == Shape::Helicopter {
                    self.shadows.extend(Shadow::new(around, object, offset.as_vec3(), sunlight));
                }
                Sprite::place(
                    &mut self.sprites,
                    &view.lens,
                    object,
                    offset.as_vec3(),
                    sunlight,
                    1.0,
                );
            }
        }
        self.facet_bounds = triangles::bounds(&self.facets, view.lens.size);
        if view.settings.effects.objects {
            self.list_plants(view);
        }
        self.order.clear();
        self.order.extend((0..).zip(&self.sprites).map(|(index, sprite)| Entry {
            key: u64::from(sprite.depth.to_bits()) << 32 | index,
            rows: sprite.rows.clone(),
        }));
        self.order.sort_unstable_by_key(|entry| entry.key);
    }

    fn list_plants(&mut self, view: &View) {
        let View { terrain, lens, eye, .. } = view;
        let extent = DVec2::from(terrain.extent);
        let range_per_size = lens.focal_pixels.y as f32 / SMALLEST_PIXELS;
        let range = view.settings.distance.min(FARTHEST_UNITS).min(4.0 * extent.min_element());
        let range = range.min(f64::from(terrain.plants.tallest_units * range_per_size));
        let [first, last] =
            [-range, range].map(|reach| ((eye.truncate() + reach) / extent).floor().as_ivec2());
        for copy in
            (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| glam::ivec2(x, y)))
        {
            // A mirrored copy of the map is measured back from its far corner.
            let flipped = (copy & i32::from(terrain.edge == Edge::Mirror)).as_dvec2();
            let sense = (1.0 - 2.0 * flipped).extend(1.0);
            let eye = ((eye.truncate() - (copy.as_dvec2() + flipped) * extent) * sense.truncate())
                .extend(eye.z);
            for grove in
                terrain.plants.groves_between(eye.truncate() - range, eye.truncate() + range)
            {
                let offset = (grove.centre.as_dvec3() - eye) * sense;
                let radius = GROVE_UNITS + f64::from(grove.half_height);
                if offset.length() > range + radius || !lens.may_see(offset, radius) {
                    continue;
                }
                for plant in &grove.plants {
                    let object = &Object {
                        yaw_degrees: plant.yaw_degrees,
                        ..Object::new(
                            plant.shape,
                            plant.foot.into(),
                            plant.height_units,
                            plant.color,
                        )
                    };
                    let sunlight = f32::from(plant.sunlight) / 255.0;
                    let offset = ((Vec3::from(object.position).as_dvec3() - eye) * sense).as_vec3();
                    let range = (range as f32).min(object.size * range_per_size);
                    let opacity = (range - offset.length()) / (range * FADING_SHARE);
                    if opacity > 0.0 {
                        Sprite::place(
                            &mut self.sprites,
                            lens,
                            object,
                            offset,
                            sunlight,
                            opacity.min(1.0),
                        );
                    }
                }
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.sprites.is_empty() && self.facets.is_empty() && self.shadows.is_empty()
    }

    /// Whether any may be in these rows.
    pub fn reach(&self, rows: &Range<usize>) -> bool {
        overlap(&self.facet_bounds[1], rows)
            || self.shadows.iter().any(|shadow| overlap(&shadow.rows, rows))
            || self.order.iter().any(|entry| entry.reaches(rows))
    }

    #[inline(always)]
    pub fn draw<S: Simd>(
        &self,
        simd: S,
        around: &Surroundings,
        canvas: &mut Canvas,
        samples: &mut Samples,
    ) {
        let rows = canvas.rows.clone();
        let in_band = self.order.iter().filter(|entry| entry.reaches(&rows));
        let nearest_first = in_band.map(|entry| &self.sprites[entry.key as u32 as usize]);
        sprites::draw(simd, around, nearest_first, canvas);
        self.shadows.iter().for_each(|shadow| shadow.draw(around, canvas));
        let [columns, rows] = &self.facet_bounds;
        if overlap(rows, &canvas.rows) && !columns.is_empty() {
            let samples = around.view.settings.effects.edges.then_some(samples);
            triangles::draw(simd, &self.facets, columns.clone(), canvas, samples);
        }
    }
}

#[inline(always)]
fn overlap(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start.max(b.start) < a.end.min(b.end)
}
