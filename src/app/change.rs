//! What can happen to a world in the course of a flight.

use voxelspace::{Error, Sun, World};

use crate::crater::Crater;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    Crater(Crater),
    /// Fills every crater, those of the flags too.
    Restore,
    Sun(Sun),
}

impl Change {
    /// The shadows and the colour map do not yet follow a sun that moves.
    pub fn apply(self, world: &mut World) -> Result<(), Error> {
        match self {
            Self::Crater(crater) => crater.dig(world)?,
            Self::Restore => world.restore(),
            Self::Sun(sun) => world.move_sun(sun)?,
        }
        Ok(())
    }
}
