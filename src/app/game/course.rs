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
/// In paces. A craft at its usual clearance goes through the middle.
const GATE_RADIUS: f64 = 10.0;
const GATE_HEIGHT: f64 = 10.0;
const GATE_SPACING: f64 = 130.0;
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
        let mut seconds = 0.0;
        let mut points = vec![craft.position.truncate()];
        for gate in 0..GATE_COUNT {
            for _ in 0..MOST_TICKS_PER_GATE {
                craft.fly(&autopilot::cruise(&craft, floor, seconds), floor);
                seconds += TICK_SECONDS;
                if craft.position.truncate().distance(points[gate]) > GATE_SPACING * floor.pace {
                    break;
                }
            }
            points.push(craft.position.truncate());
        }

        let mut gates = (0..points.len()).map(|index| {
            let [before, at, after] = [index.saturating_sub(1), index, (index + 1).min(GATE_COUNT)]
                .map(|index| points[index]);
            let z = floor.height(at) + GATE_HEIGHT * floor.pace;
            Gate { centre: at.extend(z), yaw_degrees: bearing_degrees(after - before) }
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
