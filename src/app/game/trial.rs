//! The time trial: a course, a clock, and a ghost of the best run.

use glam::DVec3;
use voxelspace::{Camera, Object, Shape, Terrain};

use super::{
    course::Course,
    craft::{Craft, TICK_SECONDS},
};
use crate::flight::{Flight, Keyframe};

const NEXT_GATE_COLOR: [u8; 3] = [255, 176, 32];
const LATER_GATE_COLOR: [u8; 3] = [236, 240, 248];
const GHOST_COLOR: [u8; 3] = [120, 226, 255];
const GATES_SHOWN: usize = 4;
const TICKS_PER_GHOST_POSE: u32 = 12;
/// A run that takes longer is given up, so that its ghost cannot grow for ever.
const MOST_TICKS: u32 = 600 * 120;

pub struct Trial {
    course: Course,
    run: Option<Run>,
    /// The time of the latest finished run.
    pub last_seconds: Option<f64>,
    best: Option<Flight>,
}

#[derive(Default)]
struct Run {
    ticks: u32,
    gates_passed: usize,
    path: Vec<Keyframe>,
}

impl Trial {
    pub fn new(terrain: &Terrain, from: &Camera) -> Self {
        Self { course: Course::lay(terrain, from), run: None, last_seconds: None, best: None }
    }

    /// Starts the clock, and gives the pose to start from.
    pub fn start(&mut self) -> Camera {
        let path = vec![Keyframe { seconds: 0.0, camera: self.course.start }];
        self.run = Some(Run { path, ..Run::default() });
        self.last_seconds = None;
        self.course.start
    }

    pub fn give_up(&mut self) {
        self.run = None;
    }

    pub(super) fn tick(&mut self, craft: &Craft) {
        let Some(gate) = self.next_gate() else { return };
        let Some(run) = &mut self.run else { return };
        run.ticks += 1;
        run.gates_passed += usize::from(craft.position.distance(gate) < self.course.gate_radius);
        let seconds = f64::from(run.ticks) * TICK_SECONDS;
        let finished = run.gates_passed == self.course.gates.len();
        if finished || run.ticks % TICKS_PER_GHOST_POSE == 0 {
            run.path.push(Keyframe { seconds, camera: craft.camera() });
        }
        if finished {
            let path = std::mem::take(&mut run.path);
            if self.best_seconds().is_none_or(|best| seconds < best) {
                self.best = Flight::new(path);
            }
            self.run = None;
            self.last_seconds = Some(seconds);
        } else if run.ticks >= MOST_TICKS {
            self.give_up();
        }
    }

    /// While a run is on: its seconds, the gates passed and the gates in all.
    pub fn progress(&self) -> Option<(f64, usize, usize)> {
        let run = self.run.as_ref()?;
        Some((f64::from(run.ticks) * TICK_SECONDS, run.gates_passed, self.course.gates.len()))
    }

    pub fn best_seconds(&self) -> Option<f64> {
        self.best.as_ref().map(Flight::duration_seconds)
    }

    /// The centres of the gates still to pass.
    pub fn gates_ahead(&self) -> impl Iterator<Item = DVec3> {
        let passed = self.run.as_ref().map_or(usize::MAX, |run| run.gates_passed);
        self.course.gates.iter().skip(passed).map(|gate| gate.centre)
    }

    pub fn next_gate(&self) -> Option<DVec3> {
        self.gates_ahead().next()
    }

    /// The next few gates, and the ghost unless it is in the way of `camera`.
    pub fn objects(&self, camera: &Camera) -> Vec<Object> {
        let Some((seconds, passed, _)) = self.progress() else { return Vec::new() };
        let object = |shape, centre: DVec3, yaw_degrees: f64, size: f64, color| {
            let mut object = Object::new(shape, centre.as_vec3().into(), size as f32, color);
            object.yaw_degrees = yaw_degrees as f32;
            object
        };
        let radius = self.course.gate_radius;
        let colors = [NEXT_GATE_COLOR].into_iter().chain([LATER_GATE_COLOR; GATES_SHOWN - 1]);
        let gates = self.course.gates[passed..].iter().zip(colors);
        let gates = gates
            .map(|(gate, color)| object(Shape::Gate, gate.centre, gate.yaw_degrees, radius, color));
        let ghost = self.best.as_ref().map(|best| Craft::new(&best.camera_at(seconds)));
        let ghost = ghost
            .filter(|ghost| ghost.position.distance(Craft::new(camera).position) > radius / 2.0);
        let ghost = ghost.map(|ghost| {
            object(Shape::Helicopter, ghost.position, ghost.yaw_degrees, radius / 3.0, GHOST_COLOR)
        });
        gates.chain(ghost).collect()
    }
}
