//! A model in its place.

use glam::{Mat3, Vec3};

use crate::{Model, Object, model::Part, render::view::Lens};

/// An object that shows a model. Places are given from the eye.
pub struct Instance<'a> {
    pub object: &'a Object<&'a Model>,
    pub model: &'a Model,
    pub origin: Vec3,
    /// The ball that holds it.
    pub centre: Vec3,
    pub radius: f32,
    /// The object's strength, held to 1.
    pub opacity: f32,
    attitude: Mat3,
    seconds: f64,
}

impl<'a> Instance<'a> {
    /// `None` if it has no size or strength, or any number that is not finite.
    pub fn new(
        object: &'a Object<&'a Model>,
        model: &'a Model,
        origin: Vec3,
        seconds: f64,
    ) -> Option<Self> {
        let attitude = object.pose().axes().as_mat3();
        let centre = origin + attitude * model.centre * object.size;
        let radius = model.radius * object.size;
        let opacity = object.strength.min(1.0);
        (centre.is_finite() && radius.is_finite() && radius > 0.0 && object.strength > 0.0)
            .then_some(Self { object, model, origin, centre, radius, opacity, attitude, seconds })
    }

    /// From a part's axes to the world's.
    pub fn turn_of(&self, part: &Part) -> Mat3 {
        self.attitude * part.turn_at(self.seconds)
    }

    /// About the radius of its ball on the screen, if that were at some offset from the eye.
    pub fn pixels_at(&self, lens: &Lens, offset: Vec3) -> f32 {
        let depth = offset.dot(lens.forward.as_vec3()).max(self.radius);
        self.radius / depth * lens.focal_pixels.max_element() as f32
    }
}
