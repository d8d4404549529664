//! A list of what is in view. A frame has several, so that threads can share the making of them.

use std::ops::Range;

use glam::{DVec3, Vec3};

use super::{
    canvas::Area, facets::Facets, forest, instance::Instance, lighting::Surroundings,
    plants::PlantView, shadow::Shadows, sprites::Sprite, triangles::Facet, tufts,
};
use crate::{Camera, model::Body, terrain::Plant};

/// A model whose radius on the screen is fewer pixels is left out.
const SMALLEST_PIXELS: f32 = 0.3;

#[derive(Default)]
pub struct List {
    plants: Vec<PlantView>,
    sprites: Vec<Sprite>,
    pub facets: Facets,
    pub shadows: Shadows,
    /// One for each plant, then for each sprite, and then for each translucent facet.
    pub translucents: Vec<Entry>,
}

/// As little of a translucent primitive as it takes to sort it, and to skip it in another band.
pub struct Entry {
    /// The bits of world units.
    pub depth: u32,
    rows: Range<u16>,
}

pub enum Listed<'a> {
    Plant(&'a PlantView),
    Sprite(&'a Sprite),
    Facet(&'a Facet),
}

impl Entry {
    #[inline(always)]
    pub fn reaches(&self, rows: &Range<usize>) -> bool {
        usize::from(self.rows.start) < rows.end && rows.start < usize::from(self.rows.end)
    }
}

impl List {
    /// Lists the caller's objects, which stand round `camera`.
    pub fn of_objects(&mut self, around: &Surroundings, camera: &Camera) {
        self.clear();
        let eye = DVec3::new(camera.x, camera.y, camera.z);
        for (number, object) in around.objects.iter().enumerate() {
            let offset = around.view.lens.bent(Vec3::from(object.position).as_dvec3() - eye);
            self.place(around, number, offset.as_vec3());
        }
        self.enter_translucents();
    }

    /// Lists one of so many parts of the terrain's plants.
    pub fn of_forest(&mut self, around: &Surroundings, part: usize, parts: usize) {
        self.clear();
        if around.view.settings.effects.objects {
            forest::list(&mut self.plants, around.view, part, parts);
            tufts::list(&mut self.plants, around.view, part, parts);
        }
        self.enter_translucents();
    }

    fn clear(&mut self) {
        self.plants.clear();
        self.sprites.clear();
        self.facets.clear();
        self.shadows.clear();
        self.translucents.clear();
    }

    /// `offset` is its position, from the eye.
    fn place(&mut self, around: &Surroundings, number: usize, offset: Vec3) {
        let object = &around.objects[number];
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
        let Some(instance) = Instance::new(object, model, offset, settings.time_seconds) else {
            return;
        };
        if model.casts_shadow {
            self.shadows.cast(around, &instance);
        }
        if lens.may_see(instance.centre.as_dvec3(), instance.radius.into())
            && instance.pixels_at(lens, instance.centre) > SMALLEST_PIXELS
        {
            match &model.body {
                Body::Mesh(parts) => self.facets.place(around, &instance, parts),
                Body::Sprite(picture) => {
                    self.sprites.extend(Sprite::place(around, &instance, number, picture))
                }
            }
        }
    }

    fn enter_translucents(&mut self) {
        let cards =
            self.plants.iter().map(|it| &it.card).chain(self.sprites.iter().map(|it| &it.card));
        let facets = self.facets.translucent.iter().map(|facet| (facet.depth, &facet.area));
        let translucents = cards.map(|card| (card.depth, &card.area)).chain(facets);
        let entry =
            |(depth, area): (f32, &Area)| Entry { depth: depth.to_bits(), rows: area.rows.clone() };
        self.translucents.extend(translucents.map(entry));
    }

    /// What one of `translucents` stands for.
    #[inline(always)]
    pub fn translucent(&self, number: usize) -> Listed<'_> {
        if let Some(plant) = self.plants.get(number) {
            return Listed::Plant(plant);
        }
        let number = number - self.plants.len();
        match self.sprites.get(number) {
            Some(sprite) => Listed::Sprite(sprite),
            None => Listed::Facet(&self.facets.translucent[number - self.sprites.len()]),
        }
    }

    /// Whether any of it may be in these rows.
    pub fn reaches(&self, rows: &Range<usize>) -> bool {
        let mut areas =
            self.facets.meshes.iter().map(|mesh| &mesh.area).chain(self.shadows.areas());
        areas.any(|area| !area.rows_in(rows).is_empty())
            || self.translucents.iter().any(|entry| entry.reaches(rows))
    }
}
