//! A model in its place.

use glam::{Mat3, Vec3};

use super::lighting::Surroundings;
use crate::{model::Part, render::view::Lens};

/// An object that shows a model. Places are given from the eye.
#[derive(Clone, Copy)]
pub struct Instance {
    /// Its number among the caller's.
    pub object: usize,
    pub origin: Vec3,
    pub size: f32,
    /// The ball that holds it.
    pub centre: Vec3,
    pub radius: f32,
    /// The object's strength, held to 1.
    pub opacity: f32,
    pub attitude: Mat3,
}

impl Instance {
    /// `None` if it shows no model, is left out, or has any number that is not finite.
    pub fn new(around: &Surroundings, number: usize) -> Option<Self> {
        let object = &around.objects[number];
        let (model, origin) = (object.shape.model()?, around.offset_of(object)?);
        let attitude = object.pose().axes().as_mat3();
        let (size, opacity) = (object.size, object.strength.min(1.0));
        let (centre, radius) = (origin + attitude * model.centre * size, model.radius * size);
        (centre.is_finite() && radius.is_finite() && radius > 0.0).then_some(Self {
            object: number,
            origin,
            size,
            centre,
            radius,
            opacity,
            attitude,
        })
    }

    /// From a part's axes to the world's.
    pub fn turn_of(&self, around: &Surroundings, part: &Part) -> Mat3 {
        self.attitude * part.turn_at(around.view.settings.time_seconds)
    }

    /// About the radius of its ball on the screen, if that were at some offset from the eye.
    pub fn pixels_at(&self, lens: &Lens, offset: Vec3) -> f32 {
        // What is far off to one side is no nearer for that.
        let depth = offset.dot(lens.forward.as_vec3()).max(offset.length() / 4.0).max(self.radius);
        self.radius / depth * lens.focal_pixels.max_element() as f32
    }
}
