//! The time trial: a countdown, a clock, a result, and a ghost of the best run.

use glam::DVec3;
use voxelspace::{Object, Shape, Terrain};

use super::{
    chase,
    course::Course,
    craft::{Craft, TICK_SECONDS, TICKS_PER_SECOND},
    event::Event,
    helicopter::CRUISE_SPEED,
    record::{Finish, Medal, Record, Run},
};

const NEXT_GATE_COLOR: [u8; 3] = [255, 176, 32];
const LATER_GATE_COLOR: [u8; 3] = [236, 240, 248];
const GHOST_COLOR: [u8; 3] = [120, 226, 255];
const GATES_SHOWN: usize = 4;
const COUNTDOWN_TICKS: u32 = 3 * TICKS_PER_SECOND;
/// The mean speed that each medal takes, against that of a cruise.
const MEDAL_CRUISES: [(Medal, f64); 3] =
    [(Medal::Bronze, 0.7), (Medal::Silver, 1.2), (Medal::Gold, 1.7)];

pub struct Trial {
    course: Course,
    countdown_ticks: u32,
    gates_passed: usize,
    run: Run,
    /// The most seconds for each.
    pub medals: [(Medal, f64); 3],
    pub record: Record,
    pub result: Option<Finish>,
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

impl Trial {
    pub fn new(course: Course, record: Record, pace: f64) -> Self {
        let length: f64 = course.way().points.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
        let cruise_seconds = length / (CRUISE_SPEED * pace);
        Self {
            run: Run::new(&Craft::new(&course.start)),
            course,
            countdown_ticks: COUNTDOWN_TICKS,
            gates_passed: 0,
            medals: MEDAL_CRUISES
                .map(|(medal, cruises)| (medal, (cruise_seconds / cruises).ceil())),
            record,
            result: None,
        }
    }

    pub(super) fn is_counting_down(&self) -> bool {
        self.countdown_ticks > 0
    }

    pub(super) fn tick(&mut self, craft: &Craft, is_assisted: bool, events: &mut Vec<Event>) {
        let Some(gate) = self.next_gate() else { return };
        if self.is_counting_down() {
            self.countdown_ticks -= 1;
            let is_count = self.countdown_ticks.is_multiple_of(TICKS_PER_SECOND);
            return events.extend(is_count.then_some(Event::Chime));
        }
        self.run.tick(craft, is_assisted);
        if craft.position.distance(gate) >= self.course.gate_radius {
            return;
        }
        self.gates_passed += 1;
        if self.next_gate().is_none() {
            let medal = self.medal_in_time().map(|it| it.0);
            self.result = Some(self.record.finish(&mut self.run, craft, medal));
        }
        events.push(if self.result.is_some() { Event::Fanfare } else { Event::Chime });
    }

    /// Until the finish.
    pub fn progress(&self) -> Option<Progress> {
        self.result.is_none().then(|| Progress {
            countdown_seconds: f64::from(self.countdown_ticks) * TICK_SECONDS,
            seconds: self.run.seconds(),
            gates_passed: self.gates_passed,
            gate_count: self.course.gates.len(),
        })
    }

    /// The best one that there is still time for, or else the least, with its seconds.
    pub fn medal_in_reach(&self) -> (Medal, f64) {
        self.medal_in_time().unwrap_or(self.medals[0])
    }

    fn medal_in_time(&self) -> Option<(Medal, f64)> {
        self.medals.into_iter().rfind(|it| self.run.seconds() <= it.1)
    }

    /// The centres of the gates still to pass.
    pub fn gates_ahead(&self) -> impl Iterator<Item = DVec3> {
        self.course.gates[self.gates_passed..].iter().map(|gate| gate.centre)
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
        let ghost =
            self.record.best.as_ref().map(|best| Craft::new(&best.camera_at(progress.seconds)));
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
