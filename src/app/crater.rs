//! A crater as a value, so that flags and recordings can dig it again.

use std::fmt;

use voxelspace::{Error, World};

/// In world units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crater {
    pub centre: [f64; 2],
    pub radius: f64,
}

impl Crater {
    pub fn dig(self, world: &mut World) -> Result<(), Error> {
        world.crater(self.centre, self.radius)
    }
}

/// As `--crater` takes it.
impl fmt::Display for Crater {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{},{},{}", self.centre[0], self.centre[1], self.radius)
    }
}
