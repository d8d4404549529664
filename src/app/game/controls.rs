//! What the pilot asks for.

use glam::DVec2;

/// Each axis is from −1 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    pub forward: f64,
    pub rightward: f64,
    pub climb: f64,
    pub turn_right: f64,
    pub look_up: f64,
    /// Only the free camera rolls by hand.
    pub roll_right: f64,
    pub boost: bool,
    pub fire: bool,
    pub cannon: bool,
    /// The searchlight, which combat leaves to the pilot.
    pub lamp: bool,
    /// To the right and up, at once.
    pub mouse_degrees: DVec2,
    pub sun_right: f64,
    pub sun_up: f64,
}

impl Controls {
    /// Whether they move the craft, and do not only look around.
    pub fn steers(&self) -> bool {
        [self.forward, self.rightward, self.climb, self.turn_right] != [0.0; 4]
    }

    /// With what a passenger may still do: look about, and fire.
    pub fn with_view_of(self, by_hand: &Self) -> Self {
        let Self { look_up, mouse_degrees, lamp, .. } = *by_hand;
        Self { look_up, mouse_degrees, lamp, fire: self.fire || by_hand.fire, ..self }
    }

    pub fn moves_sun(&self) -> bool {
        [self.sun_right, self.sun_up] != [0.0; 2]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handling {
    /// With inertia and banking. It follows the ground, and can land or crash.
    Helicopter,
    /// Starts and stops at once.
    Free,
}
