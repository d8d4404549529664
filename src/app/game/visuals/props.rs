//! The catalogue of all that the game shows, by the names that `--object` takes.

use std::sync::OnceLock;

use clap::ValueEnum;
use voxelspace::{Model, Shape};

use super::{meshes, sprites};

const SEARCHLIGHT_DEGREES: u8 = 21;

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Prop {
    Helicopter,
    Gate,
    Pad,
    Beacon,
    Tower,
    Dish,
    Bunker,
    Gun,
    Ruin,
    Wreck,
    Rocket,
    Tracer,
    Shard,
    Ripple,
    Smoke,
    Mist,
    Fire,
    Glow,
    Light,
    Searchlight,
}

impl Prop {
    pub fn shape(self) -> Shape {
        const COUNT: usize = Prop::Searchlight as usize + 1;
        static MODELS: [OnceLock<Model>; COUNT] = [const { OnceLock::new() }; COUNT];
        let build = match self {
            Self::Helicopter => return Shape::Helicopter,
            Self::Gate => return Shape::Gate,
            Self::Light => return Shape::Light { spread_degrees: 180 },
            Self::Searchlight => return Shape::Light { spread_degrees: SEARCHLIGHT_DEGREES },
            Self::Pad => meshes::pad,
            Self::Beacon => meshes::beacon,
            Self::Tower => meshes::tower,
            Self::Dish => meshes::dish,
            Self::Bunker => meshes::bunker,
            Self::Gun => meshes::gun,
            Self::Ruin => meshes::ruin,
            Self::Wreck => meshes::wreck,
            Self::Rocket => meshes::rocket,
            Self::Tracer => meshes::tracer,
            Self::Shard => meshes::shard,
            Self::Ripple => meshes::ripple,
            Self::Smoke => sprites::smoke,
            Self::Mist => sprites::mist,
            Self::Fire => sprites::fire,
            Self::Glow => sprites::glow,
        };
        Shape::Model(MODELS[self as usize].get_or_init(build))
    }

    pub fn of(shape: Shape) -> Option<Self> {
        Self::value_variants().iter().copied().find(|prop| prop.shape() == shape)
    }
}
