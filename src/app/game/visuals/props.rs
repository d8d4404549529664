//! The model of each prop.

use std::sync::OnceLock;

use clap::ValueEnum;
use voxelspace::{Model, Shape};

use super::{Prop, hardware, meshes, sprites};
use crate::game::field::BEAM_DEGREES;

const SEARCHLIGHT_DEGREES: u8 = 21;

impl Prop {
    pub fn shape(self) -> Shape {
        const COUNT: usize = Prop::Searchlight as usize + 1;
        static MODELS: [OnceLock<Model>; COUNT] = [const { OnceLock::new() }; COUNT];
        let build = match self {
            Self::Helicopter => return Shape::Helicopter,
            Self::Gate => return Shape::Gate,
            Self::Light => return Shape::Light { spread_degrees: 180 },
            Self::Searchlight => return Shape::Light { spread_degrees: SEARCHLIGHT_DEGREES },
            Self::Spotlight => return Shape::Light { spread_degrees: BEAM_DEGREES as u8 + 2 },
            Self::Pad => meshes::pad,
            Self::Beacon => meshes::beacon,
            Self::Beam => meshes::beam,
            Self::Wake => meshes::wake,
            Self::House => return super::villages::house(),
            Self::Wreck => meshes::wreck,
            Self::Rocket => meshes::rocket,
            Self::Tracer => meshes::tracer,
            Self::Shard => meshes::shard,
            Self::Ripple => meshes::ripple,
            Self::Smoke => sprites::smoke,
            Self::Mist => sprites::mist,
            Self::Fire => sprites::fire,
            Self::Glow => sprites::glow,
            _ => return Shape::Model(MODELS[self as usize].get_or_init(|| hardware::model(self))),
        };
        Shape::Model(MODELS[self as usize].get_or_init(build))
    }

    pub fn of(shape: Shape) -> Option<Self> {
        Self::value_variants().iter().copied().find(|prop| prop.shape() == shape)
    }
}
