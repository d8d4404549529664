//! Things that stand on the terrain or fly over it, drawn over the shaded surface.
//!
//! Opaque meshes and shadows come first. All the rest are *veils*: plants, sprites, translucent
//! facets and the fringes of meshes. Those go from near to far, each under the ones before it, so a
//! thick forest or thick smoke costs little more than its first layers.

mod canvas;
mod cards;
mod facets;
mod forest;
mod lighting;
mod outline;
mod plants;
mod pose;
mod samples;
mod shadow;
mod sprites;
mod triangles;

use std::ops::Range;

use glam::{DVec3, Vec3};

pub use canvas::Canvas;
pub use lighting::Surroundings;
pub use samples::Samples;

use crate::{
    Camera, Filter, Object,
    model::Body,
    render::texture::{Atlas, SPRITES},
    simd::*,
    terrain::Plant,
};
use canvas::Area;
use cards::Blocks;
use facets::Facets;
use plants::PlantView;
use pose::Pose;
use samples::{FOUR_SAMPLES, Fringe, ONE_SAMPLE};
use shadow::Shadows;
use sprites::Sprite;

/// A model whose radius on the screen is fewer pixels is left out.
const SMALLEST_PIXELS: f32 = 0.3;

/// A frame's objects.
#[derive(Default)]
pub struct Objects {
    plants: Vec<PlantView>,
    sprites: Vec<Sprite>,
    facets: Facets,
    shadows: Shadows,
    /// The plants, the sprites and the translucent facets, nearest first.
    veils: Vec<Entry>,
}

/// As little of a veil as it takes to sort it, and to pass it over in another band.
struct Entry {
    /// The bits of its depth, above its number. Plants are counted first, then sprites, then facets.
    key: u64,
    rows: Range<u16>,
}

impl Entry {
    #[inline(always)]
    fn reaches(&self, rows: &Range<usize>) -> bool {
        usize::from(self.rows.start) < rows.end && rows.start < usize::from(self.rows.end)
    }
}

impl Objects {
    /// Lists what the view holds of the terrain's plants and of `objects`, which stand round `camera`.
    pub fn list(&mut self, around: &Surroundings, objects: &[Object], camera: &Camera) {
        self.plants.clear();
        self.sprites.clear();
        self.facets.clear();
        self.shadows.clear();
        let eye = DVec3::new(camera.x, camera.y, camera.z);
        for object in objects {
            self.place(around, object, (Vec3::from(object.position).as_dvec3() - eye).as_vec3());
        }
        if around.view.settings.effects.objects {
            forest::list(&mut self.plants, around.view);
        }

        let cards =
            self.plants.iter().map(|it| &it.card).chain(self.sprites.iter().map(|it| &it.card));
        let facets = self.facets.translucent.iter().map(|facet| (facet.depth, &facet.area));
        let veils = cards.map(|card| (card.depth, &card.area)).chain(facets);
        self.veils.clear();
        self.veils.extend(veils.zip(0..).map(|((depth, area), number)| Entry {
            key: u64::from(depth.to_bits()) << 32 | number,
            rows: area.rows.clone(),
        }));
        self.veils.sort_unstable_by_key(|entry| entry.key);
    }

    /// `offset` is its position, from the eye.
    fn place(&mut self, around: &Surroundings, object: &Object, offset: Vec3) {
        let (lens, settings) = (&around.view.lens, around.view.settings);
        let is_in_range = f64::from(offset.truncate().length()) < settings.distance;
        if !(is_in_range && offset.is_finite() && object.size > 0.0 && object.strength > 0.0) {
            return;
        }
        if let Some(kind) = object.shape.plant_kind() {
            let plant = Plant {
                kind,
                foot: object.position.into(),
                height_units: object.size,
                yaw_degrees: object.yaw_degrees,
                color: object.color,
                sunlight: (255.0 * around.sunlight(offset)) as u8,
            };
            PlantView::place(&mut self.plants, lens, &plant, offset, object.strength.min(1.0));
        }
        let Some(model) = object.shape.model() else { return };
        let Some(pose) = Pose::new(object, model, offset, settings.time_seconds) else { return };
        if model.casts_shadow {
            self.shadows.cast(around, &pose);
        }
        if lens.may_see(pose.centre.as_dvec3(), pose.radius.into())
            && pose.pixels_at(lens, pose.centre) > SMALLEST_PIXELS
        {
            match &model.body {
                Body::Mesh(parts) => self.facets.place(around, &pose, parts),
                Body::Sprite(picture) => self.sprites.extend(Sprite::place(around, &pose, picture)),
            }
        }
    }

    /// Of all that is not a veil.
    fn areas(&self) -> impl Iterator<Item = &Area> {
        self.facets.meshes.iter().map(|mesh| &mesh.area).chain(self.shadows.areas())
    }

    pub fn is_empty(&self) -> bool {
        self.veils.is_empty() && self.areas().next().is_none()
    }

    /// Whether any may be in these rows.
    pub fn reach(&self, rows: &Range<usize>) -> bool {
        self.areas().any(|area| !area.rows_in(rows).is_empty())
            || self.veils.iter().any(|entry| entry.reaches(rows))
    }

    #[inline(always)]
    pub fn draw<S: Simd>(
        &self,
        simd: S,
        around: &Surroundings,
        canvas: &mut Canvas,
        samples: &mut Samples,
    ) {
        let places = if around.view.settings.effects.edges { FOUR_SAMPLES } else { ONE_SAMPLE };
        samples.fringes.clear();
        // An outline is too coarse for a caster to shade itself, so casters come after all shadows.
        samples.draw(simd, &self.facets, false, places, canvas);
        self.shadows.draw(simd, &around.view.lens, canvas);
        samples.draw(simd, &self.facets, true, places, canvas);
        samples.fringes.sort_unstable();
        canvas.begin_veils();
        self.draw_veils(simd, around, &samples.fringes, canvas);
        canvas.end_veils();
    }

    #[inline(never)]
    fn draw_veils<S: Simd>(
        &self,
        simd: S,
        around: &Surroundings,
        fringes: &[Fringe],
        canvas: &mut Canvas,
    ) {
        let atlas = &Atlas::new(&SPRITES, Filter::Bilinear);
        let rows = canvas.rows.clone();
        let mut fringes = fringes.iter().peekable();
        vectorized!(simd, {
            let blocks = &mut Blocks::new(simd);
            for entry in self.veils.iter().filter(|entry| entry.reaches(&rows)) {
                let (depth, number) = ((entry.key >> 32) as u32, entry.key as u32 as usize);
                while let Some(fringe) = fringes.next_if(|fringe| fringe.depth < depth) {
                    fringe.lay_under(simd, canvas);
                }
                if let Some(plant) = self.plants.get(number) {
                    plant.draw(blocks, atlas, around, &self.shadows, canvas);
                } else if let Some(sprite) = self.sprites.get(number - self.plants.len()) {
                    sprite.draw(simd, blocks, canvas);
                } else {
                    let number = number - self.plants.len() - self.sprites.len();
                    self.facets.translucent[number].lay_under(simd, canvas);
                }
            }
        });
        fringes.for_each(|fringe| fringe.lay_under(simd, canvas));
    }
}
