//! A list of what is in view. A frame has several, so that threads can share the making of them.

use std::ops::Range;

use glam::Vec3;

use super::{
    canvas::Area, cards::Card, facets::MeshInstance, forest, instance::Instance,
    lighting::Surroundings, plants::PlantView, sprites::Sprite, tufts,
};
use crate::{Model, Object, model::Body, simd::*, terrain::Plant};

/// A model whose radius on the screen is fewer pixels is left out.
const SMALLEST_PIXELS: f32 = 0.3;

/// Each has its own cache lines, since threads add to neighbours at once.
#[derive(Default)]
#[repr(align(128))]
pub struct List {
    plants: Vec<PlantView>,
    sprites: Vec<Sprite>,
    pub meshes: Vec<MeshInstance>,
    /// One for each plant, and then for each sprite.
    pub translucents: Vec<Entry>,
}

/// As little of a translucent primitive as it takes to sort it, and to skip it where it is hidden.
pub struct Entry {
    /// The bits of world units.
    pub depth: u32,
    pub area: Area,
}

pub enum Listed<'a> {
    Plant(&'a PlantView),
    Sprite(&'a Sprite),
}

impl Entry {
    #[inline(always)]
    pub fn reaches(&self, rows: &Range<usize>) -> bool {
        !self.area.rows_in(rows).is_empty()
    }
}

impl List {
    /// Lists the caller's objects.
    pub fn of_objects(&mut self, around: &Surroundings) {
        self.clear();
        for (number, object) in around.objects.iter().enumerate() {
            self.place_plant(around, object);
            self.place_model(around, number);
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
        self.meshes.clear();
        self.translucents.clear();
    }

    fn place_plant(&mut self, around: &Surroundings, object: &Object<&Model>) {
        let Some(kind) = object.shape.plant_kind() else { return };
        let Some(offset) = around.offset_of(object) else { return };
        let plant = Plant {
            kind,
            foot: Vec3::from(object.position),
            height_units: object.size,
            yaw_degrees: object.yaw_degrees,
            color: object.color,
            sunlight: (255.0 * around.sunlight(offset)) as u8,
        };
        PlantView::place(
            &mut self.plants,
            &around.view.lens,
            &plant,
            offset,
            object.strength.min(1.0),
        );
    }

    fn place_model(&mut self, around: &Surroundings, number: usize) {
        let Some(instance) = Instance::new(around, number) else { return };
        let (lens, model) = (&around.view.lens, around.model(number));
        if lens.may_see(instance.centre.as_dvec3(), instance.radius.into())
            && instance.pixels_at(lens, instance.centre) > SMALLEST_PIXELS
        {
            match &model.body {
                Body::Mesh(_) => self.meshes.extend(MeshInstance::new(lens, instance, model)),
                Body::Sprite(picture) => {
                    self.sprites.extend(Sprite::place(around, &instance, picture))
                }
            }
        }
    }

    fn enter_translucents(&mut self) {
        let cards =
            self.plants.iter().map(|it| &it.card).chain(self.sprites.iter().map(|it| &it.card));
        let entry = |card: &Card| Entry { depth: card.depth.to_bits(), area: card.area.clone() };
        self.translucents.extend(cards.map(entry));
    }

    /// What one of `translucents` stands for.
    #[inline(always)]
    pub fn translucent(&self, number: usize) -> Listed<'_> {
        match self.plants.get(number) {
            Some(plant) => Listed::Plant(plant),
            None => Listed::Sprite(&self.sprites[number - self.plants.len()]),
        }
    }

    /// Starts to load one, since a band takes them in no order.
    #[inline(always)]
    pub fn prefetch<S: Simd>(&self, simd: S, number: usize) {
        prefetch(simd, &self.plants, number);
        prefetch(simd, &self.plants, number + 1);
    }

    /// Whether any of it may be in these rows.
    pub fn reaches(&self, rows: &Range<usize>) -> bool {
        self.meshes.iter().any(|mesh| !mesh.area.rows_in(rows).is_empty())
            || self.translucents.iter().any(|entry| entry.reaches(rows))
    }
}
