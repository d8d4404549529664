//! Turns the view during a pause, and leaves the flight as it is.

use voxelspace::Camera;

use crate::game::Controls;

/// Slower than in flight, for framing a picture.
const DEGREES_PER_SECOND: f64 = 45.0;

/// What is added to the paused camera's angles.
#[derive(Default)]
pub struct Aim {
    right_degrees: f64,
    up_degrees: f64,
    roll_degrees: f64,
    /// Keys that were down when the pause began would spoil the view that it caught.
    awaits_release: bool,
}

pub fn is_aiming(controls: &Controls) -> bool {
    [controls.turn_right, controls.look_up, controls.roll_right] != [0.0; 3]
}

impl Aim {
    /// No aim, for a flight under these controls.
    pub fn in_flight(controls: &Controls) -> Self {
        Self { awaits_release: is_aiming(controls), ..Self::default() }
    }

    /// Returns whether the view is being aimed.
    pub fn advance(&mut self, seconds: f64, controls: &Controls, camera: &Camera) -> bool {
        self.awaits_release &= is_aiming(controls);
        if self.awaits_release {
            return false;
        }
        let degrees = DEGREES_PER_SECOND * seconds;
        self.turn(controls.turn_right * degrees, controls.look_up * degrees, camera);
        self.roll_degrees += controls.roll_right * degrees;
        is_aiming(controls)
    }

    /// `camera` is the view on show, which stops at straight up and straight down.
    pub fn turn(&mut self, right_degrees: f64, up_degrees: f64, camera: &Camera) {
        let pitch_degrees = camera.pitch_degrees.clamp(-90.0, 90.0);
        self.right_degrees += right_degrees;
        self.up_degrees += up_degrees.clamp(-90.0 - pitch_degrees, 90.0 - pitch_degrees);
    }

    pub fn apply(&self, camera: &mut Camera) {
        camera.yaw_degrees += self.right_degrees;
        camera.pitch_degrees += self.up_degrees;
        camera.roll_degrees += self.roll_degrees;
    }
}
