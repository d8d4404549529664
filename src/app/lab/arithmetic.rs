//! The three ways to work the march, as `--math` names them.

use voxelspace::{Kernel, Math, Settings};

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Arithmetic {
    /// Integers, with a table for sines
    Fixed,
    /// f32
    Float,
    /// f32 by integer instructions, as with no floating-point unit; always in the plain kernel
    Soft,
}

impl Arithmetic {
    pub fn of(settings: &Settings) -> Self {
        match settings.math {
            Math::Fixed => Self::Fixed,
            Math::Float if settings.soft_float => Self::Soft,
            Math::Float => Self::Float,
        }
    }

    /// Soft float takes the plain kernel with it, so whatever follows it is a fair comparison.
    pub fn apply(self, settings: &mut Settings) {
        settings.math = if self == Self::Fixed { Math::Fixed } else { Math::Float };
        settings.soft_float = self == Self::Soft;
        if settings.soft_float {
            settings.kernel = Kernel::Plain;
        }
    }
}
