//! Things that stand on the terrain or float above it.

use super::{Model, gate::GATE, helicopter::HELICOPTER};
use crate::terrain::PlantKind;

/// What an [`Object`] looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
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
    /// A mesh or a sprite of the caller's own.
    Model(&'static Model),
    /// A lamp, which is not seen itself. The object's size is how far it reaches, and its yaw and
    /// pitch aim it.
    Light {
        /// From the middle of its beam to the edge. 180 shines every way.
        spread_degrees: u8,
    },
}

impl Shape {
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
    pub(crate) fn model(self) -> Option<&'static Model> {
        match self {
            Self::Gate => Some(&GATE),
            Self::Helicopter => Some(&HELICOPTER),
            Self::Model(model) => Some(model),
            _ => None,
        }
    }
}

/// A shape placed in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Object {
    /// What it looks like.
    pub shape: Shape,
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

impl Object {
    /// An object that faces north.
    pub fn new(shape: Shape, position: [f32; 3], size: f32, color: [u8; 3]) -> Self {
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
}
