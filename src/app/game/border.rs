//! Keeps the game within a map whose ground ends. Lengths are in paces.

use glam::DVec2;

use super::{craft::Craft, floor::Floor};
use crate::compass::{bearing_degrees, short_way};

/// It starts to turn back this long before it would cross the border.
const FORESIGHT_SECONDS: f64 = 0.6;
/// The turn is at its full rate when it is bound this far beyond.
const FULL_TURN: f64 = 24.0;
/// No craft gets farther beyond than this, whichever way it slides.
const FARTHEST: f64 = 80.0;
/// It lets go once the nose is this near to the way back.
const HOMEWARD_DEGREES: f64 = 75.0;

impl Craft {
    /// The stick's travel, from −1 to 1, that brings its nose round to the map. 0 where it may fly on.
    pub fn turn_back(&self, floor: Floor) -> f64 {
        let bound_for = (self.position + self.velocity * FORESIGHT_SECONDS).truncate();
        let beyond = floor.beyond_border(bound_for);
        let turn_degrees = short_way(bearing_degrees(-beyond) - self.yaw_degrees);
        let is_leaving = self.stick.x > 0.0 && turn_degrees.abs() > HOMEWARD_DEGREES;
        let urge = (beyond.length() / (FULL_TURN * floor.pace)).min(1.0);
        if is_leaving { urge.copysign(turn_degrees) } else { 0.0 }
    }

    /// A wished velocity, less what would take it too far out.
    pub(super) fn hold_back(&self, wish: DVec2, floor: Floor) -> DVec2 {
        let beyond = floor.beyond_border(self.position.truncate());
        let outwards = beyond.normalize_or_zero();
        let fraction = (beyond.length() / (FARTHEST * floor.pace)).min(1.0);
        wish - outwards * (wish.dot(outwards).max(0.0) * fraction)
    }
}
