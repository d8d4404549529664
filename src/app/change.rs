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
            Self::Sun(sun) => *world = world.under(sun)?,
        }
        Ok(())
    }
}

/// All of a world that a [`Change`] can alter.
#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    pub sun: Sun,
    /// In the order of their digging.
    pub craters: Vec<Crater>,
}

impl Condition {
    /// The fewest changes that lead to a later one.
    pub fn changes_to(&self, later: &Self) -> Vec<Change> {
        let added = later.craters.strip_prefix(&self.craters[..]);
        let sun = (later.sun != self.sun).then_some(Change::Sun(later.sun));
        let restore = added.is_none().then_some(Change::Restore);
        let craters = added.unwrap_or(&later.craters).iter().copied().map(Change::Crater);
        sun.into_iter().chain(restore).chain(craters).collect()
    }
}
