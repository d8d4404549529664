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
    /// Refuses what [`dig`](Self::dig) would, before there is a world.
    pub fn checked(x: f64, y: f64, radius: f64) -> Result<Self, &'static str> {
        let is_legal = (0.5..=2048.0).contains(&radius) && x.abs() <= 1e9 && y.abs() <= 1e9;
        let crater = is_legal.then_some(Self { centre: [x, y], radius });
        crater.ok_or("give a radius from 0.5 to 2048, and X and Y within 1e9 of 0")
    }

    pub fn dig(self, world: &mut World) -> Result<(), Error> {
        world.crater(self.centre, self.radius)
    }
}

/// What files and commands spell out is rounded.
pub fn hundredths(units: f64) -> f64 {
    (units * 100.0).round() / 100.0
}

/// As `--crater` takes it.
impl fmt::Display for Crater {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{},{},{}", self.centre[0], self.centre[1], self.radius)
    }
}
