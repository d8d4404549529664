//! Runs the craft at its fixed tick, whatever the frame rate, and says where it is in between.

use voxelspace::{Camera, Terrain};

use super::{
    Trial, autopilot,
    craft::{Controls, Craft, Handling, TICK_SECONDS, ground_under},
};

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
        pilot.park(camera, terrain);
        pilot
    }

    /// Stops in a pose, or above it if that is in the ground.
    pub fn go_to(&mut self, camera: &Camera, terrain: &Terrain) {
        self.craft = Craft::new(camera);
        self.craft.leave_ground(terrain);
        self.previous = self.craft;
    }

    /// Stops in a pose, to wait for a first flight.
    pub fn park(&mut self, camera: &Camera, terrain: &Terrain) {
        self.go_to(camera, terrain);
        self.craft.parked_share = 1.0;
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
            if self.trial.as_ref().is_some_and(Trial::is_counting_down) {
                // The craft is held on the line.
            } else if self.autopilot {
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

    /// The craft at this very moment.
    pub fn craft(&self, terrain: &Terrain) -> Craft {
        let mut craft = self.previous.towards(&self.craft, self.pending_seconds / TICK_SECONDS);
        // A spike can stand between two ticks.
        craft.position.z = craft.position.z.max(ground_under(terrain, craft.position.truncate()));
        craft
    }

    pub fn camera(&self, terrain: &Terrain) -> Camera {
        self.craft(terrain).camera()
    }

    pub fn units_per_second(&self) -> f64 {
        self.craft.velocity.length()
    }
}
