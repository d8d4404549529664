//! Watches a game: from where it is seen, and all that is seen in it. It changes nothing.

use voxelspace::{Camera, Object, Settings, Terrain};

use super::{Event, GameLoop, chase, visuals::Visuals};
use crate::flight::Flight;

pub struct Viewer {
    /// Whether the helicopter is seen from behind, and not flown from inside.
    pub wants_chase: bool,
    /// The same, for whichever of today's look and the retro one is not on show.
    other_look_wants_chase: bool,
    /// How steeply below the eye's axis the picture ends.
    foot_slope: f64,
    /// The retro look's panel comes with a cockpit of its own.
    has_panel: bool,
    visuals: Visuals,
}

impl Viewer {
    pub fn new(wants_chase: bool) -> Self {
        let foot_slope = chase::USUAL_FOOT_SLOPE;
        Self {
            wants_chase,
            other_look_wants_chase: false,
            foot_slope,
            has_panel: false,
            visuals: Visuals::default(),
        }
    }

    pub fn is_chasing(&self, game: &GameLoop) -> bool {
        self.wants_chase && game.has_helicopter()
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
        self.has_panel = open_fraction < 1.0;
    }

    /// Clears the smoke and the wrecks, for a new flight. A race may have a ghost to show.
    pub fn restart(&mut self, ghost: Option<Flight>) {
        self.visuals = Visuals::default();
        self.visuals.ghost = ghost;
    }

    pub fn advance(&mut self, seconds: f64, events: &[Event], game: &GameLoop, terrain: &Terrain) {
        self.visuals.advance(seconds, events, game, terrain);
    }

    pub fn end_jolt(&mut self) {
        self.visuals.end_jolt();
    }

    /// The pose that the game is seen from.
    pub fn eye(&self, game: &GameLoop, terrain: &Terrain) -> Camera {
        if !self.is_chasing(game) && game.is_replay() {
            return game.camera(terrain);
        }
        self.visuals.eye(
            &game.craft(terrain),
            self.is_chasing(game).then_some(self.foot_slope),
            terrain,
        )
    }

    pub fn objects(&self, game: &GameLoop, terrain: &Terrain) -> Vec<Object> {
        let has_canopy = !self.has_panel && !self.wants_chase && !game.is_replay();
        self.visuals.objects(game, &self.eye(game, terrain), has_canopy, terrain)
    }
}
