//! One frame's objects, as they are gathered. Sizes are in paces, and places in world units.

use glam::DVec3;
use voxelspace::{Camera, Object, Pose, Terrain};

use super::{Prop, colors::Color};
use crate::{
    compass::angles_degrees,
    game::{field::darkness, pace},
};

/// A glow's least radius over its distance: nearly two pixels of a retro frame.
const LEAST_GLOW_SLOPE: f64 = 0.011;

pub struct Scene {
    pub objects: Vec<Object>,
    pub pace: f64,
    pub seconds: f64,
    /// From 0 by day to 1 at night.
    pub darkness: f64,
    pub is_from_cockpit: bool,
    eye: DVec3,
}

impl Scene {
    pub fn new(eye: &Camera, seconds: f64, terrain: &Terrain) -> Self {
        Self {
            objects: Vec::new(),
            pace: pace(terrain),
            seconds,
            darkness: darkness(terrain.sun()),
            is_from_cockpit: false,
            eye: DVec3::new(eye.x, eye.y, eye.z),
        }
    }

    pub fn paces_to(&self, at: DVec3) -> f64 {
        self.eye.distance(at) / self.pace
    }

    /// So many paces over a place.
    pub fn over(&self, at: DVec3, height: f64) -> DVec3 {
        at + DVec3::Z * (height * self.pace)
    }

    /// Whether a lamp that flashes once in each period, for a fraction of it, is on.
    pub fn flashes(&self, period_seconds: f64, fraction: f64) -> bool {
        (self.seconds / period_seconds).rem_euclid(1.0) < fraction
    }

    /// The angles are its yaw, pitch and roll, in degrees. What has no strength is left out.
    pub fn add(&mut self, prop: Prop, at: DVec3, size: f64, angles: [f64; 3], tint: (Color, f64)) {
        let (color, strength) = tint;
        if strength > 0.01 {
            // Rounded, since a screenshot's command spells them out.
            let round = |number: f64| ((number * 1e3).round() / 1e3) as f32;
            let size = round(size * self.pace).max(1e-3);
            let mut object = Object::new(prop.shape(), at.as_vec3().into(), size, color);
            [object.yaw_degrees, object.pitch_degrees, object.roll_degrees] =
                angles.map(|degrees| round(degrees % 360.0));
            object.strength = round(strength);
            self.objects.push(object);
        }
    }

    pub fn put(&mut self, prop: Prop, pose: Pose, size: f64, tint: (Color, f64)) {
        let angles = [pose.yaw_degrees, pose.pitch_degrees, pose.roll_degrees];
        self.add(prop, pose.position.into(), size, angles, tint);
    }

    /// A lamp as it is seen, which no distance makes too small.
    pub fn glow(&mut self, at: DVec3, radius: f64, tint: (Color, f64)) {
        let radius = radius.max(LEAST_GLOW_SLOPE * self.paces_to(at));
        self.add(Prop::Glow, at, radius, [0.0; 3], tint);
    }

    /// A lamp's light, which would be lost by day.
    pub fn night_light(&mut self, at: DVec3, reach: f64, (color, strength): (Color, f64)) {
        self.add(Prop::Light, at, reach, [0.0; 3], (color, strength * self.darkness));
    }
}

/// The angles that point a model along a direction.
pub fn along(way: DVec3) -> [f64; 3] {
    let [yaw_degrees, pitch_degrees] = angles_degrees(way);
    [yaw_degrees, pitch_degrees, 0.0]
}
