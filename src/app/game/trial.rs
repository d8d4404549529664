//! The time trial: a countdown, a clock, a result, and a ghost of the best run.

use std::path::Path;

use anyhow::{Context, Result};
use glam::DVec3;
use voxelspace::{Camera, Object, Shape, Terrain};

use super::{
    best_run::BestRunFile,
    chase,
    course::Course,
    craft::{Craft, TICK_SECONDS},
};
use crate::{
    files::flight::Fact,
    flight::{Flight, Keyframe},
};

const NEXT_GATE_COLOR: [u8; 3] = [255, 176, 32];
const LATER_GATE_COLOR: [u8; 3] = [236, 240, 248];
const GHOST_COLOR: [u8; 3] = [120, 226, 255];
const GATES_SHOWN: usize = 4;
const TICKS_PER_GHOST_POSE: u32 = 12;
const COUNTDOWN_TICKS: u32 = 3 * 120;
const RESULT_TICKS: u32 = 8 * 120;
/// A run that takes longer is given up, so that its ghost cannot grow for ever.
const MOST_TICKS: u32 = 600 * 120;

pub struct Trial {
    course: Course,
    run: Option<Run>,
    /// While it is on show, with the ticks that it has left.
    result: Option<(Finish, u32)>,
    best: Option<Flight>,
    file: Option<BestRunFile>,
    /// What went wrong with the file, until it has been reported.
    trouble: Result<()>,
}

struct Run {
    countdown_ticks: u32,
    ticks: u32,
    gates_passed: usize,
    path: Vec<Keyframe>,
}

/// How far a run has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// Until the start; zero after it.
    pub countdown_seconds: f64,
    pub seconds: f64,
    pub gates_passed: usize,
    pub gate_count: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Finish {
    pub seconds: f64,
    pub best_before_seconds: Option<f64>,
}

impl Finish {
    pub fn is_best(&self) -> bool {
        self.best_before_seconds.is_none_or(|best| self.seconds < best)
    }
}

impl Trial {
    /// The terrain's own course, with the best run that `folder` keeps for it.
    pub fn new(terrain: &Terrain, folder: Option<&Path>, world: &[Fact]) -> Self {
        let course = Course::lay(terrain);
        let file = folder.map(|folder| BestRunFile::new(folder, &course, world));
        let mut best = None;
        let kept = file.as_ref().map_or(Ok(None), |file| file.read(&course));
        let trouble = kept
            .map(|run| best = run)
            .context("The best run is damaged, and your next finish takes its place");
        Self { course, run: None, result: None, best, file, trouble }
    }

    /// Starts the countdown, and gives the pose to start from.
    pub fn start(&mut self) -> Camera {
        let path = vec![Keyframe { seconds: 0.0, camera: self.course.start }];
        self.run = Some(Run { countdown_ticks: COUNTDOWN_TICKS, ticks: 0, gates_passed: 0, path });
        self.result = None;
        self.course.start
    }

    pub fn give_up(&mut self) {
        self.run = None;
    }

    /// Fails once for each time that the best run could not be read or kept.
    pub fn take_trouble(&mut self) -> Result<()> {
        std::mem::replace(&mut self.trouble, Ok(()))
    }

    pub(super) fn is_counting_down(&self) -> bool {
        self.run.as_ref().is_some_and(|run| run.countdown_ticks > 0)
    }

    pub(super) fn tick(&mut self, craft: &Craft) {
        self.result = self.result.and_then(|(finish, ticks)| Some((finish, ticks.checked_sub(1)?)));
        let Some(gate) = self.next_gate() else { return };
        let Some(run) = &mut self.run else { return };
        if run.countdown_ticks > 0 {
            run.countdown_ticks -= 1;
            return;
        }
        run.ticks += 1;
        run.gates_passed += usize::from(craft.position.distance(gate) < self.course.gate_radius);
        let seconds = f64::from(run.ticks) * TICK_SECONDS;
        let finished = run.gates_passed == self.course.gates.len();
        if finished || run.ticks % TICKS_PER_GHOST_POSE == 0 {
            run.path.push(Keyframe { seconds, camera: craft.camera() });
        }
        if finished {
            let path = std::mem::take(&mut run.path);
            self.finish(seconds, path);
        } else if run.ticks >= MOST_TICKS {
            self.give_up();
        }
    }

    fn finish(&mut self, seconds: f64, path: Vec<Keyframe>) {
        let finish = Finish { seconds, best_before_seconds: self.best_seconds() };
        self.run = None;
        self.result = Some((finish, RESULT_TICKS));
        if finish.is_best() {
            self.best = Flight::new(path);
            if let (Some(file), Some(best)) = (&self.file, &self.best) {
                self.trouble = file.keep(best, &self.course).context("The best run was not saved");
            }
        }
    }

    /// While a run is on, or is being counted down to.
    pub fn progress(&self) -> Option<Progress> {
        self.run.as_ref().map(|run| Progress {
            countdown_seconds: f64::from(run.countdown_ticks) * TICK_SECONDS,
            seconds: f64::from(run.ticks) * TICK_SECONDS,
            gates_passed: run.gates_passed,
            gate_count: self.course.gates.len(),
        })
    }

    /// For some seconds after a finish.
    pub fn result(&self) -> Option<Finish> {
        self.result.map(|(finish, _)| finish)
    }

    /// Returns whether a result was on show.
    pub fn dismiss_result(&mut self) -> bool {
        self.result.take().is_some()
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

    /// The next few gates, and the ghost unless it is in the way of `craft`.
    pub(super) fn objects(&self, craft: &Craft, terrain: &Terrain) -> Vec<Object> {
        let Some(progress) = self.progress() else { return Vec::new() };
        let radius = self.course.gate_radius;
        let colors = [NEXT_GATE_COLOR].into_iter().chain([LATER_GATE_COLOR; GATES_SHOWN - 1]);
        let gates = self.course.gates[progress.gates_passed..].iter().zip(colors);
        let gates = gates.map(|(gate, color)| {
            let mut ring =
                Object::new(Shape::Gate, gate.centre.as_vec3().into(), radius as f32, color);
            ring.yaw_degrees = gate.yaw_degrees as f32;
            ring
        });
        let ghost = self.best.as_ref().map(|best| Craft::new(&best.camera_at(progress.seconds)));
        let ghost = ghost.filter(|ghost| ghost.position.distance(craft.position) > radius / 2.0);
        let ghost = ghost.map(|ghost| {
            let mut body = chase::helicopter(&ghost, terrain);
            body.color = GHOST_COLOR;
            // At its true size it would be lost to sight within a second.
            body.size *= 2.0;
            body
        });
        gates.chain(ghost).collect()
    }
}
