//! Runs the game at its fixed tick, whatever the frame rate, and says where the craft is in between.

use voxelspace::{Camera, Terrain};

use super::{
    Controls, Handling, Sortie, Trial, autopilot,
    craft::{Craft, Footing, TICK_SECONDS},
    event::{Cause, Event},
    floor::{Floor, ground_under},
    helicopter::{Contact, USUAL_CLEARANCE},
    rockets::Rockets,
    sites::Site,
};
use crate::compass::heading;

/// Outside a sortie, a wrecked craft is back after this long, and this many paces before the wreck.
const RESTART_SECONDS: f64 = 1.6;
const RESTART_DISTANCE: f64 = 40.0;
/// How long before a crash the pilot is warned.
const FORESEEN_SECONDS: f64 = 1.2;

/// What is being played, apart from free flight.
pub enum Contest {
    Trial(Trial),
    Sortie(Sortie),
}

pub struct Pilot {
    craft: Craft,
    /// The craft one tick earlier.
    previous: Craft,
    /// Time that has passed, but is less than a tick.
    pending_seconds: f64,
    flown_seconds: f64,
    wrecked_seconds: f64,
    pub handling: Handling,
    pub autopilot: bool,
    pub contest: Option<Contest>,
    pub rockets: Rockets,
    /// What has happened, until it is taken.
    pub events: Vec<Event>,
}

impl Pilot {
    pub fn new(camera: &Camera, terrain: &Terrain) -> Self {
        let craft =
            Craft { parked_fraction: 1.0, ..Craft::hovering(camera, Floor::new(terrain, None)) };
        Self {
            craft,
            previous: craft,
            pending_seconds: 0.0,
            flown_seconds: 0.0,
            wrecked_seconds: 0.0,
            handling: Handling::Helicopter,
            autopilot: false,
            contest: None,
            rockets: Rockets::default(),
            events: Vec::new(),
        }
    }

    pub fn trial(&self) -> Option<&Trial> {
        if let Some(Contest::Trial(trial)) = &self.contest { Some(trial) } else { None }
    }

    pub fn sortie(&self) -> Option<&Sortie> {
        if let Some(Contest::Sortie(sortie)) = &self.contest { Some(sortie) } else { None }
    }

    pub fn sites(&self) -> &[Site] {
        self.sortie().map_or(&[], |sortie| &sortie.defences.sites)
    }

    pub fn floor<'a>(&self, terrain: &'a Terrain) -> Floor<'a> {
        Floor::new(terrain, self.sortie().map(|sortie| sortie.pad))
    }

    /// Stops in a pose, or above it if that is in the ground.
    pub fn go_to(&mut self, camera: &Camera, terrain: &Terrain) {
        self.put(Craft::hovering(camera, self.floor(terrain)));
    }

    pub fn put(&mut self, craft: Craft) {
        (self.craft, self.previous) = (craft, craft);
        self.wrecked_seconds = 0.0;
    }

    /// Steering by hand takes over from the autopilot.
    pub fn advance(&mut self, seconds: f64, controls: &Controls, terrain: &Terrain) {
        self.autopilot &= !controls.steers();
        self.pending_seconds += seconds;
        while self.pending_seconds >= TICK_SECONDS {
            self.pending_seconds -= TICK_SECONDS;
            self.flown_seconds += TICK_SECONDS;
            self.previous = self.craft;
            self.tick(controls, self.floor(terrain));
        }
    }

    fn tick(&mut self, by_hand: &Controls, floor: Floor) {
        let controls = &if self.autopilot { self.autopilot(by_hand, floor) } else { *by_hand };
        let is_free = self.handling == Handling::Free && !self.autopilot;
        if self.trial().is_some_and(Trial::is_counting_down) {
            // The craft is held on the line.
        } else if is_free && self.craft.footing != Footing::Wrecked {
            self.craft.glide(controls, floor.terrain);
            self.craft.clearance = self.craft.height(floor);
        } else if self.craft.fly(controls, floor) == Some(Contact::Touch) {
            self.events.push(Event::Touch);
        }

        let is_assisted = self.autopilot || is_free;
        let sites: &mut [Site] = match &mut self.contest {
            Some(Contest::Sortie(sortie)) => {
                sortie.tick(&mut self.craft, is_assisted, floor, &mut self.events);
                &mut sortie.defences.sites
            }
            Some(Contest::Trial(trial)) => {
                trial.tick(&self.craft, is_assisted, &mut self.events);
                &mut []
            }
            None => &mut [],
        };
        self.rockets.tick(&self.craft, controls.fire, floor, sites, &mut self.events);
        if self.craft.footing == Footing::Wrecked {
            self.lie_wrecked(floor);
        }
    }

    fn autopilot(&self, by_hand: &Controls, floor: Floor) -> Controls {
        let steering = match (&self.contest, self.trial().and_then(Trial::next_gate)) {
            (Some(Contest::Sortie(sortie)), _) => {
                autopilot::raid(&self.craft, floor, sortie, &self.rockets)
            }
            (_, Some(gate)) => autopilot::race(&self.craft, floor, gate),
            _ => autopilot::cruise(&self.craft, floor, self.flown_seconds),
        };
        Controls { look_up: by_hand.look_up, fire: by_hand.fire || steering.fire, ..steering }
    }

    /// A sortie that is lost waits to be flown again.
    fn lie_wrecked(&mut self, floor: Floor) {
        if self.wrecked_seconds == 0.0 {
            self.events.push(Event::Blast { at: self.craft.position, cause: Cause::Crash });
        }
        self.wrecked_seconds += TICK_SECONDS;
        if self.wrecked_seconds > RESTART_SECONDS && self.sortie().is_none() {
            let Craft { position, yaw_degrees, .. } = self.craft;
            let at = position.truncate() - heading(yaw_degrees) * (RESTART_DISTANCE * floor.pace);
            let z = floor.height(at) + 1.5 * USUAL_CLEARANCE * floor.pace;
            self.put(Craft::hovering(&Camera::level(at.x, at.y, z, yaw_degrees), floor));
        }
    }

    /// Whether holding these controls would wreck the craft within a moment.
    pub fn would_crash(&self, controls: &Controls, terrain: &Terrain) -> bool {
        let (mut craft, floor) = (self.craft, self.floor(terrain));
        let mut ticks = 0..(FORESEEN_SECONDS / TICK_SECONDS) as u32;
        let is_at_risk = controls.boost && !self.autopilot && self.handling == Handling::Helicopter;
        is_at_risk && ticks.any(|_| craft.fly(controls, floor) == Some(Contact::Crash))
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
}
