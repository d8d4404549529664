//! Lays a map's one course of gates, so that it can be flown.

use glam::DVec3;
use voxelspace::{Camera, Terrain};

use super::{
    autopilot,
    best_run::Way,
    craft::{Craft, TICK_SECONDS},
    floor::Floor,
    opening::best_view,
};
use crate::compass::bearing_degrees;

const GATE_COUNT: usize = 12;
/// It flies this many more, so that it has a choice of starts.
const SPARE_LEGS: usize = 6;
/// In paces. A craft at its usual clearance goes through the middle.
const GATE_RADIUS: f64 = 10.0;
const GATE_HEIGHT: f64 = 10.0;
const GATE_SPACING: f64 = 130.0;
/// Past this, a gate comes early where the one before would lose sight of it.
const LEAST_GATE_SPACING: f64 = 65.0;
/// On ground so steep that the autopilot hardly advances, a gate comes after this long anyway.
const MOST_TICKS_PER_GATE: u32 = 2400;

pub struct Gate {
    pub centre: DVec3,
    pub yaw_degrees: f64,
}

pub struct Course {
    pub start: Camera,
    pub gates: Vec<Gate>,
    pub gate_radius: f64,
}

impl Course {
    /// The gates follow the autopilot's way. Nothing but the ground decides where they are.
    pub fn lay(terrain: &Terrain) -> Self {
        let floor = Floor::new(terrain, None);
        let from = best_view(terrain, |_| 0.0);
        let mut craft = Craft::hovering(&Camera { z: f64::MIN, ..from }, floor);
        let centre = |craft: &Craft| {
            craft
                .position
                .with_z(floor.height(craft.position.truncate()) + GATE_HEIGHT * floor.pace)
        };
        let mut seconds = 0.0;
        // The first leg only brings the craft down into a valley, and is no part of the course.
        let flown: [_; GATE_COUNT + 1 + SPARE_LEGS] = std::array::from_fn(|_| {
            let before = centre(&craft);
            for _ in 0..MOST_TICKS_PER_GATE {
                craft.fly(&autopilot::cruise(&craft, floor, seconds), floor);
                seconds += TICK_SECONDS;
                let here = centre(&craft);
                let paces = (here - before).truncate().length() / floor.pace;
                let is_hidden = || !terrain.has_line_of_sight(before.into(), here.into());
                if paces > GATE_SPACING || paces > LEAST_GATE_SPACING && is_hidden() {
                    break;
                }
            }
            centre(&craft)
        });
        let points = (flown.windows(GATE_COUNT + 1))
            .min_by(|a, b| awkwardness(a).total_cmp(&awkwardness(b)))
            .expect("more is flown than is needed");

        let mut gates = (0..points.len()).map(|index| {
            // It faces the way in more than the way out, so that it is never met edge on.
            let leg = |to: usize| (points[to] - points[to - 1]).normalize_or_zero();
            let way = 2.0 * leg(index.max(1)) + leg((index + 1).min(GATE_COUNT));
            Gate { centre: points[index], yaw_degrees: bearing_degrees(way.truncate()) }
        });
        let Gate { centre, yaw_degrees } = gates.next().expect("the start is a point too");
        Self {
            start: Camera::level(centre.x, centre.y, centre.z, yaw_degrees),
            gates: gates.collect(),
            gate_radius: GATE_RADIUS * floor.pace,
        }
    }

    /// From the start through each gate.
    pub fn way(&self) -> Way {
        let start = Craft::new(&self.start).position;
        let points = [start].into_iter().chain(self.gates.iter().map(|gate| gate.centre)).collect();
        Way { name: "best", points, radius: self.gate_radius, period: None }
    }
}

/// How sharply a way turns. Early turns count for more, since a newcomer meets them first.
fn awkwardness(points: &[DVec3]) -> f64 {
    let turn = |it: &[DVec3]| {
        1.0 - (it[1] - it[0]).normalize_or_zero().dot((it[2] - it[1]).normalize_or_zero())
    };
    (1..).zip(points.windows(3)).map(|(number, it)| turn(it) / f64::from(number)).sum()
}
