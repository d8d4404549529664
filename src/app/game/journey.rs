//! The flight under way: its clock, who flies it, and from where it is seen.

use anyhow::Result;
use glam::DVec2;
use voxelspace::{Camera, Object, Settings, Terrain};

use super::{
    Controls, Event, Game, Handling, Pilot, chase, craft::Craft, floor::ceiling,
    recording::Recording, visuals::Visuals,
};
use crate::{
    change::Change,
    files,
    flight::{Flight, Keyframe},
    world_spec::WorldSpec,
};

/// After a stall, the flight goes on from where it was instead of leaping.
pub const LONGEST_FRAME_SECONDS: f64 = 0.05;

pub struct Journey {
    pub pilot: Pilot,
    /// Flies instead of the pilot.
    replay: Option<Flight>,
    pub recording: Recording,
    /// What the flight has done to the world, until it is taken.
    changes: Vec<Change>,
    /// The clock. It stands still in a pause.
    seconds: f64,
    paused: bool,
    /// Whether the helicopter is seen from behind, and not flown from inside.
    pub wants_chase: bool,
    /// The same, for whichever of today's look and the retro one is not on show.
    other_look_wants_chase: bool,
    /// How steeply below the eye's axis the picture ends.
    foot_slope: f64,
    visuals: Visuals,
}

impl Journey {
    pub fn new(camera: &Camera, replay: Option<Flight>, terrain: &Terrain) -> Self {
        Self {
            pilot: Pilot::new(camera, terrain),
            seconds: replay.as_ref().map_or(0.0, Flight::start_seconds),
            replay,
            recording: Recording::default(),
            changes: Vec::new(),
            paused: false,
            wants_chase: false,
            other_look_wants_chase: false,
            foot_slope: chase::USUAL_FOOT_SLOPE,
            visuals: Visuals::default(),
        }
    }

    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    pub fn is_replay(&self) -> bool {
        self.replay.is_some()
    }

    pub fn is_on_autopilot(&self) -> bool {
        self.pilot.autopilot
    }

    pub fn handling(&self) -> Handling {
        self.pilot.handling
    }

    /// The free camera has no craft to follow.
    pub fn has_helicopter(&self) -> bool {
        self.pilot.handling == Handling::Helicopter
    }

    pub fn is_chased(&self) -> bool {
        self.wants_chase && self.has_helicopter()
    }

    pub fn swap_seats(&mut self) {
        std::mem::swap(&mut self.wants_chase, &mut self.other_look_wants_chase);
    }

    /// Keeps the craft within a frame, of whose height only a fraction at the top may show.
    pub fn fit_chase(&mut self, settings: &Settings, size: (usize, usize), open_fraction: f64) {
        let [width, rows] = <[usize; 2]>::from(size).map(|side| side as f64);
        let square = width / 2.0 / (settings.fov_degrees / 2.0).to_radians().tan();
        let room_rows = rows * open_fraction - settings.horizon_row.unwrap_or(rows / 2.0);
        self.foot_slope = room_rows / settings.scale_pixels.unwrap_or(square);
    }

    /// The pose that the flight is seen from.
    pub fn eye(&self, terrain: &Terrain) -> Camera {
        if !self.is_chased() && self.is_replay() {
            return self.camera(terrain);
        }
        self.visuals.eye(&self.craft(terrain), self.is_chased().then_some(self.foot_slope), terrain)
    }

    /// All that is seen in the world.
    pub fn objects(&self, terrain: &Terrain) -> Vec<Object> {
        let craft = self.craft(terrain);
        let flown = (&self.pilot, self.has_helicopter().then_some(&craft));
        let mut objects = self.visuals.objects(flown, &self.eye(terrain), terrain);
        objects.extend(self.pilot.trial().iter().flat_map(|trial| trial.objects(&craft, terrain)));
        objects
    }

    pub fn craft(&self, terrain: &Terrain) -> Craft {
        match self.replay {
            Some(_) => Craft::new(&self.camera(terrain)),
            None => self.pilot.craft(terrain),
        }
    }

    /// The craft's own pose.
    pub fn camera(&self, terrain: &Terrain) -> Camera {
        match &self.replay {
            Some(flight) => flight.camera_at(self.seconds - flight.start_seconds()),
            None => self.pilot.craft(terrain).camera(),
        }
    }

    pub fn units_per_second(&self, terrain: &Terrain) -> f64 {
        match &self.replay {
            Some(flight) => flight.units_per_second(self.seconds - flight.start_seconds()),
            None => self.pilot.craft(terrain).velocity.length(),
        }
    }

    /// Steering takes over from a replay, and a replay that ends pauses.
    /// Returns what has happened.
    pub fn advance(&mut self, seconds: f64, controls: &Controls, terrain: &Terrain) -> Vec<Event> {
        let seconds = seconds.min(LONGEST_FRAME_SECONDS);
        self.seconds += seconds;
        if controls.steers() {
            self.leave_replay(terrain);
        }
        match &self.replay {
            Some(flight) if self.seconds >= flight.end_seconds() => {
                self.seconds = flight.end_seconds();
                self.paused = true;
            }
            Some(_) => {}
            None => self.pilot.advance(seconds, controls, terrain),
        }
        self.note_changes(terrain);
        let events = std::mem::take(&mut self.pilot.events);
        let craft = (self.has_helicopter() && !self.is_replay()).then(|| self.craft(terrain));
        self.visuals.advance(seconds, &events, (&self.pilot, craft.as_ref()), terrain);
        events
    }

    /// In a flight, blasts leave craters. In a replay, craters come with blasts.
    fn note_changes(&mut self, terrain: &Terrain) {
        let events = &mut self.pilot.events;
        let Some(flight) = &mut self.replay else {
            let craters = events.iter().filter_map(|event| event.crater(terrain));
            return self.changes.extend(craters.map(Change::Crater));
        };
        for change in flight.take_changes(self.seconds - flight.start_seconds()) {
            if let Change::Crater(crater) = change {
                events.push(Event::blast_that_leaves(crater, terrain));
            }
            self.changes.push(change);
        }
    }

    /// What is to be done to the world after [`advance`](Self::advance), in order.
    pub fn take_changes(&mut self) -> Vec<Change> {
        std::mem::take(&mut self.changes)
    }

    /// Turns the view at once, as a mouse does.
    pub fn look(&mut self, right_degrees: f64, up_degrees: f64) {
        if !self.paused {
            self.pilot.look(right_degrees, up_degrees);
        }
    }

    /// Starts afresh over other ground, which the old course does not fit.
    pub fn restart(&mut self, camera: &Camera, terrain: &Terrain) {
        let Pilot { handling, autopilot, .. } = self.pilot;
        self.replay = None;
        self.pilot = Pilot::new(camera, terrain);
        self.visuals = Visuals::default();
        (self.pilot.handling, self.pilot.autopilot) = (handling, autopilot);
    }

    /// Goes to a point of the map at the same altitude, and gives up any run.
    pub fn jump(&mut self, to: DVec2, terrain: &Terrain) {
        let from = self.camera(terrain);
        let scale = terrain.scale();
        let altitude = (from.z - terrain.height_at(from.x, from.y)).max(20.0 * scale);
        let z = (terrain.height_around(to.x, to.y, 8.0 * scale) + altitude).min(ceiling(terrain));
        self.pilot.give_up();
        self.go_to(&Camera { x: to.x, y: to.y, z, ..from }, terrain);
    }

    pub fn switch_pause(&mut self, terrain: &Terrain) {
        if self.replay.as_ref().is_some_and(|flight| self.seconds >= flight.end_seconds()) {
            self.leave_replay(terrain);
        }
        self.paused ^= true;
    }

    pub fn switch_autopilot(&mut self, terrain: &Terrain) {
        self.leave_replay(terrain);
        self.pilot.autopilot ^= true;
    }

    /// Returns the new handling.
    pub fn switch_handling(&mut self, terrain: &Terrain) -> Handling {
        self.pilot.handling = match self.pilot.handling {
            Handling::Helicopter => Handling::Free,
            Handling::Free => Handling::Helicopter,
        };
        // A bank that was caught in mid-turn would otherwise stay.
        self.go_to(&Camera { roll_degrees: 0.0, ..self.camera(terrain) }, terrain);
        self.pilot.handling
    }

    /// Starts a game, or starts it again, on ground that has no craters.
    pub fn start(&mut self, game: Game, terrain: &Terrain, world: &WorldSpec) {
        (self.replay, self.paused) = (None, false);
        self.visuals = Visuals::default();
        self.pilot.start(game, terrain, files::data_folder().as_deref(), world);
    }

    /// Adds this moment to the recording, if there is one.
    pub fn record(&mut self, terrain: &Terrain, world: &WorldSpec) -> Result<()> {
        if !self.recording.is_on() {
            return Ok(());
        }
        let keyframe = Keyframe { seconds: self.seconds, camera: self.eye(terrain) };
        self.recording.push(keyframe, world)
    }

    fn leave_replay(&mut self, terrain: &Terrain) {
        if self.is_replay() {
            self.go_to(&self.camera(terrain), terrain);
        }
    }

    fn go_to(&mut self, camera: &Camera, terrain: &Terrain) {
        self.replay = None;
        self.pilot.go_to(camera, terrain);
    }
}
