//! Passes time to the simulation in whole ticks, whatever the frame rate, or else to a replay.

use glam::{DVec2, DVec3};
use voxelspace::{Camera, Error, Terrain};

use super::{
    Controls, Craft, Event, Handling, LoadedWorld, Projectile, Simulation, Struck,
    craft::TICK_SECONDS,
    floor::{ceiling, ground_under},
};
use crate::{change::Change, flight::Flight};

/// After a stall, the flight goes on from where it was instead of leaping.
pub const LONGEST_FRAME_SECONDS: f64 = 0.05;

pub struct GameLoop {
    pub simulation: Simulation,
    /// Flies instead of the simulation.
    replay: Option<Flight>,
    seconds: f64,
    /// Time that has passed but is less than a tick, and what the mouse has asked for in it.
    pending_seconds: f64,
    pending_degrees: DVec2,
}

impl GameLoop {
    pub fn new(simulation: Simulation, replay: Option<Flight>) -> Self {
        let seconds = replay.as_ref().map_or(0.0, Flight::start_seconds);
        Self { simulation, replay, seconds, pending_seconds: 0.0, pending_degrees: DVec2::ZERO }
    }

    /// The clock, which stands still in a pause.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    pub fn is_replay(&self) -> bool {
        self.replay.is_some()
    }

    pub fn has_replay_ended(&self) -> bool {
        self.replay.as_ref().is_some_and(|flight| self.seconds >= flight.end_seconds())
    }

    /// The free camera has no craft.
    pub fn has_helicopter(&self) -> bool {
        self.simulation.handling == Handling::Helicopter
    }

    /// Steering takes over from a replay. Returns what has happened.
    pub fn advance(
        &mut self,
        seconds: f64,
        controls: &Controls,
        world: &mut LoadedWorld,
    ) -> Result<Vec<Event>, Error> {
        let seconds = seconds.min(LONGEST_FRAME_SECONDS);
        self.seconds += seconds;
        if controls.steers() {
            self.leave_replay(world.world.terrain());
        }
        if let Some(flight) = &mut self.replay {
            self.seconds = self.seconds.min(flight.end_seconds());
            let mut blasts = Vec::new();
            for change in flight.take_changes(self.seconds - flight.start_seconds()) {
                if let Change::Crater(crater) = &change {
                    let [x, y] = crater.centre;
                    let at = DVec3::new(x, y, world.world.terrain().height_at(x, y));
                    blasts.push(Event::Impact {
                        projectile: Projectile::Rocket,
                        at,
                        on: Struck::Ground,
                    });
                }
                world.apply(change)?;
            }
            return Ok(blasts);
        }
        self.pending_seconds += seconds;
        // The margin keeps a frame of a whole number of ticks from losing one to rounding.
        while self.pending_seconds > TICK_SECONDS - 1e-9 {
            self.pending_seconds -= TICK_SECONDS;
            let mouse_degrees = std::mem::take(&mut self.pending_degrees);
            self.simulation.tick(&Controls { mouse_degrees, ..*controls }, world)?;
        }
        Ok(std::mem::take(&mut self.simulation.events))
    }

    /// A mouse's turn is seen at once, and flown in the next tick.
    pub fn look(&mut self, right_degrees: f64, up_degrees: f64) {
        if !self.is_replay() {
            self.pending_degrees += DVec2::new(right_degrees, up_degrees);
        }
    }

    /// The craft at this very moment, between two ticks.
    pub fn craft(&self, terrain: &Terrain) -> Craft {
        if self.is_replay() {
            return Craft::new(&self.camera(terrain));
        }
        let Simulation { previous, craft, .. } = &self.simulation;
        let mut craft = previous.towards(craft, self.pending_seconds.max(0.0) / TICK_SECONDS);
        craft.look(self.pending_degrees.x, self.pending_degrees.y);
        // A spike can stand between two ticks.
        craft.position.z = craft.position.z.max(ground_under(terrain, craft.position.truncate()));
        craft
    }

    /// The craft's own pose.
    pub fn camera(&self, terrain: &Terrain) -> Camera {
        match &self.replay {
            Some(flight) => flight.camera_at(self.seconds - flight.start_seconds()),
            None => self.craft(terrain).camera(),
        }
    }

    pub fn units_per_second(&self) -> f64 {
        match &self.replay {
            Some(flight) => flight.units_per_second(self.seconds - flight.start_seconds()),
            None => self.simulation.craft.velocity.length(),
        }
    }

    /// Goes on with another simulation, on the same clock.
    pub fn run(&mut self, simulation: Simulation) {
        *self = Self { seconds: self.seconds, ..Self::new(simulation, None) };
    }

    /// Goes to a point of the map at the same altitude.
    pub fn jump(&mut self, to: DVec2, terrain: &Terrain) {
        let (from, scale) = (self.camera(terrain), terrain.scale());
        let altitude = (from.z - terrain.height_at(from.x, from.y)).max(20.0 * scale);
        let z = (terrain.height_around(to.x, to.y, 8.0 * scale) + altitude).min(ceiling(terrain));
        self.simulation.give_up();
        self.go_to(&Camera { x: to.x, y: to.y, z, ..from }, terrain);
    }

    /// Returns the new handling.
    pub fn switch_handling(&mut self, terrain: &Terrain) -> Handling {
        self.simulation.handling =
            if self.has_helicopter() { Handling::Free } else { Handling::Helicopter };
        // A bank that was caught in mid-turn would otherwise stay.
        self.go_to(&Camera { roll_degrees: 0.0, ..self.camera(terrain) }, terrain);
        self.simulation.handling
    }

    pub fn leave_replay(&mut self, terrain: &Terrain) {
        if self.is_replay() {
            self.go_to(&self.camera(terrain), terrain);
        }
    }

    fn go_to(&mut self, camera: &Camera, terrain: &Terrain) {
        (self.replay, self.pending_degrees) = (None, DVec2::ZERO);
        self.simulation.go_to(camera, terrain);
    }
}
