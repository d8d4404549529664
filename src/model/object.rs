//! Things that stand on the terrain or float above it.

use super::{Model, Pose, gate::GATE, helicopter::HELICOPTER};
use crate::terrain::PlantKind;

/// What an [`Object`] looks like.
///
/// A plain `Shape` lasts for ever, and a `Shape<&Model>` may borrow its model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape<M = &'static Model> {
    /// A pointed evergreen.
    Conifer,
    /// A tree with a round crown.
    Broadleaf,
    /// A palm tree.
    Palm,
    /// A cactus with two arms.
    Cactus,
    /// A boulder.
    Rock,
    /// An upright ring to fly through.
    Gate,
    /// A helicopter, whose rotor turns with the time, and which casts a shadow.
    Helicopter,
    /// A mesh or a sprite of the caller's own, which is never freed.
    Model(&'static Model),
    /// The same, for a model that may be dropped once the frame is drawn.
    Borrowed(M),
    /// A lamp, which is not seen itself. The object's size is how far it reaches, and its yaw and
    /// pitch aim it.
    Light {
        /// From the middle of its beam to the edge. 180 shines every way.
        spread_degrees: u8,
    },
}

impl<'a> Shape<&'a Model> {
    pub(crate) fn plant_kind(self) -> Option<PlantKind> {
        match self {
            Self::Conifer => Some(PlantKind::Conifer),
            Self::Broadleaf => Some(PlantKind::Broadleaf),
            Self::Palm => Some(PlantKind::Palm),
            Self::Cactus => Some(PlantKind::Cactus),
            Self::Rock => Some(PlantKind::Rock),
            _ => None,
        }
    }

    /// `None` for a plant, a boulder or a light.
    pub(crate) fn model(self) -> Option<&'a Model> {
        match self {
            Self::Gate => Some(&GATE),
            Self::Helicopter => Some(&HELICOPTER),
            Self::Model(model) => Some(model),
            Self::Borrowed(model) => Some(model),
            _ => None,
        }
    }
}

/// A shape placed in the world.
///
/// A plain `Object` lasts for ever, and an `Object<&Model>` may have a [`Shape::Borrowed`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Object<M = &'static Model> {
    /// What it looks like.
    pub shape: Shape<M>,
    /// Where a plant's foot is, a mesh's origin, or the centre of anything else, in world units.
    pub position: [f32; 3],
    /// A plant's height, a mesh's unit, or the radius of anything else, in world units.
    pub size: f32,
    /// The compass bearing that it faces.
    pub yaw_degrees: f32,
    /// Positive lifts the nose of a gate, a helicopter or a mesh.
    pub pitch_degrees: f32,
    /// Positive lowers its right side.
    pub roll_degrees: f32,
    /// Its main colour, as red, green and blue.
    pub color: [u8; 3],
    /// A factor on its opacity, from 0 to 1. For a light, its brightness, where 1 is about the sun's.
    pub strength: f32,
}

impl<'a> Object<&'a Model> {
    /// An object that faces north.
    pub fn new(shape: Shape<&'a Model>, position: [f32; 3], size: f32, color: [u8; 3]) -> Self {
        Self {
            shape,
            position,
            size,
            yaw_degrees: 0.0,
            pitch_degrees: 0.0,
            roll_degrees: 0.0,
            color,
            strength: 1.0,
        }
    }

    /// An object in a pose.
    pub fn posed(shape: Shape<&'a Model>, pose: Pose, size: f32, color: [u8; 3]) -> Self {
        Self {
            yaw_degrees: pose.yaw_degrees as f32,
            pitch_degrees: pose.pitch_degrees as f32,
            roll_degrees: pose.roll_degrees as f32,
            ..Self::new(shape, pose.position.map(|units| units as f32), size, color)
        }
    }

    /// Its position and attitude.
    pub fn pose(&self) -> Pose {
        Pose {
            position: self.position.map(f64::from),
            yaw_degrees: self.yaw_degrees.into(),
            pitch_degrees: self.pitch_degrees.into(),
            roll_degrees: self.roll_degrees.into(),
        }
    }
}
