//! What can happen to a world in the course of a flight.

use voxelspace::{Error, Sun, World};

use crate::{crater::Crater, earthwork::Earthwork};

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Crater(Crater),
    Earthwork(Earthwork),
    /// Undoes every crater and earthwork, those of the flags too.
    Restore,
    Sun(Sun),
}

impl Change {
    /// The shadows and the colour map do not yet follow a sun that moves.
    pub fn apply(&self, world: &mut World) -> Result<(), Error> {
        match self {
            Self::Crater(crater) => crater.dig(world)?,
            Self::Earthwork(earthwork) => earthwork.lay(world)?,
            Self::Restore => world.restore(),
            Self::Sun(sun) => world.move_sun(*sun)?,
        }
        Ok(())
    }
}
