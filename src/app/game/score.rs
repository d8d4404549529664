//! Points, and the multiplier for flying fast and low over new ground. Lengths are in paces.

use std::collections::BTreeSet;

use super::{Craft, Floor, craft::TICK_SECONDS};

/// Ground is new until the craft has been in its square.
const SQUARE: f64 = 20.0;
/// A square counts if the craft is no higher and no slower as it enters.
const SKIMMING_HEIGHT: f64 = 7.0;
const LEAST_SPEED: f64 = 28.0;
const SQUARES_PER_STEP: f64 = 7.0;
const MOST_MULTIPLIER: f64 = 5.0;
/// After this long without one, the multiplier loses a step in each of the other.
const GRACE_SECONDS: f64 = 8.0;
const EBB_SECONDS: f64 = 5.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Score {
    pub points: u32,
    /// The multiplier less one, with the fraction of the way to its next step.
    pub steps: f64,
    idle_seconds: f64,
    visited: BTreeSet<[i32; 2]>,
}

impl Score {
    pub fn multiplier(&self) -> u32 {
        1 + self.steps as u32
    }

    pub fn award(&mut self, points: u32) {
        self.points += points * self.multiplier();
    }

    pub fn tick(&mut self, craft: &Craft, floor: Floor) {
        let square = (craft.position.truncate() / (SQUARE * floor.pace)).floor().as_ivec2();
        let is_daring = craft.height(floor) < SKIMMING_HEIGHT * floor.pace
            && craft.velocity.length() > LEAST_SPEED * floor.pace;
        self.idle_seconds += TICK_SECONDS;
        if self.visited.insert(square.into()) && is_daring {
            self.idle_seconds = 0.0;
            self.steps = (self.steps + 1.0 / SQUARES_PER_STEP).min(MOST_MULTIPLIER - 0.01);
            self.award(1);
        } else if self.idle_seconds > GRACE_SECONDS {
            self.steps = (self.steps - TICK_SECONDS / EBB_SECONDS).max(0.0);
        }
    }
}
