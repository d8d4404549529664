//! Runs the craft at its fixed tick, whatever the frame rate, and says where it is in between.

use voxelspace::{Camera, Terrain};

use super::{
    Trial, autopilot,
    craft::{Controls, Craft, Handling, TICK_SECONDS, ground_under},
};
use crate::flight::Keyframe;

pub struct Pilot {
    craft: Craft,
    /// The craft one tick earlier.
    previous: Craft,
    /// Time that has passed, but is less than a tick.
    pending_seconds: f64,
    flown_seconds: f64,
    pub handling: Handling,
    pub autopilot: bool,
    pub trial: Option<Trial>,
}

impl Pilot {
    pub fn new(camera: &Camera, terrain: &Terrain) -> Self {
        let craft = Craft::new(camera);
        let mut pilot = Self {
            craft,
            previous: craft,
            pending_seconds: 0.0,
            flown_seconds: 0.0,
            handling: Handling::Helicopter,
            autopilot: false,
            trial: None,
        };
        pilot.go_to(camera, terrain);
        pilot
    }

    /// Stops in a pose, or above it if that is in the ground.
    pub fn go_to(&mut self, camera: &Camera, terrain: &Terrain) {
        self.craft = Craft::new(camera);
        self.craft.leave_ground(terrain);
        self.previous = self.craft;
    }

    /// Steering by hand takes over from the autopilot.
    pub fn advance(&mut self, seconds: f64, controls: &Controls, terrain: &Terrain) {
        self.autopilot &= !controls.steers();
        self.pending_seconds += seconds;
        while self.pending_seconds >= TICK_SECONDS {
            self.pending_seconds -= TICK_SECONDS;
            self.flown_seconds += TICK_SECONDS;
            self.previous = self.craft;
            if self.autopilot {
                let steering = match self.trial.as_ref().and_then(Trial::next_gate) {
                    Some(gate) => autopilot::race(&self.craft, terrain, gate),
                    None => autopilot::cruise(&self.craft, terrain, self.flown_seconds),
                };
                self.craft.tick(
                    &Controls { look_up: controls.look_up, ..steering },
                    Handling::Helicopter,
                    terrain,
                );
            } else {
                self.craft.tick(controls, self.handling, terrain);
            }
            self.trial.iter_mut().for_each(|trial| trial.tick(&self.craft));
        }
    }

    /// Turns the view at once, as a mouse does.
    pub fn look(&mut self, right_degrees: f64, up_degrees: f64) {
        self.craft.look(right_degrees, up_degrees);
        self.previous.look(right_degrees, up_degrees);
    }

    pub fn camera(&self, terrain: &Terrain) -> Camera {
        let [from, to] = [self.previous, self.craft]
            .map(|craft| Keyframe { seconds: 0.0, camera: craft.camera() }.numbers());
        let share = self.pending_seconds / TICK_SECONDS;
        let between = std::array::from_fn(|axis| from[axis] + (to[axis] - from[axis]) * share);
        let camera = Keyframe::from_numbers(between).camera;
        // A spike can stand between two ticks.
        Camera { z: camera.z.max(ground_under(terrain, (camera.x, camera.y).into())), ..camera }
    }

    pub fn units_per_second(&self) -> f64 {
        self.craft.velocity.length()
    }
}
