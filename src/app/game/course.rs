//! Lays a map's one course of gates, so that it can be flown.

use glam::{DVec2, DVec3};
use voxelspace::{Camera, Terrain};

use super::{
    autopilot,
    craft::{Craft, Handling, TICK_SECONDS},
    opening::best_view,
};
use crate::{compass::bearing_degrees, flight::Flight};

const GATE_COUNT: usize = 12;
/// For a 1024² map.
const GATE_RADIUS_UNITS: f64 = 11.0;
const GATE_SPACING_UNITS: f64 = 150.0;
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
    /// The gates follow the autopilot's way, each high enough that the straight lines to its
    /// neighbours clear the ground. Nothing but the ground decides where they are.
    pub fn lay(terrain: &Terrain) -> Self {
        let from = &best_view(terrain, |_| 0.0);
        let scale = terrain.scale();
        let mut craft = Craft::new(from);
        let mut seconds = 0.0;
        craft.position.z = terrain.height_at(from.x, from.y);
        let mut points = vec![craft.position.truncate()];
        for gate in 0..GATE_COUNT {
            for _ in 0..MOST_TICKS_PER_GATE {
                craft.tick(
                    &autopilot::cruise(&craft, terrain, seconds),
                    Handling::Helicopter,
                    terrain,
                );
                seconds += TICK_SECONDS;
                if craft.position.truncate().distance(points[gate]) > GATE_SPACING_UNITS * scale {
                    break;
                }
            }
            points.push(craft.position.truncate());
        }

        let gate_radius = GATE_RADIUS_UNITS * scale;
        let leg_top = |from: DVec2, to: DVec2| {
            let along = (0..=50).map(|step| from.lerp(to, f64::from(step) / 50.0));
            along
                .map(|at| terrain.height_around(at.x, at.y, gate_radius / 2.0))
                .fold(f64::MIN, f64::max)
        };
        let mut gates = (0..points.len()).map(|index| {
            let [before, at, after] = [index.saturating_sub(1), index, (index + 1).min(GATE_COUNT)]
                .map(|index| points[index]);
            let z = leg_top(before, at).max(leg_top(at, after)) + 1.3 * gate_radius;
            Gate { centre: at.extend(z), yaw_degrees: bearing_degrees(after - before) }
        });
        let Gate { centre, yaw_degrees } = gates.next().expect("the start is a point too");
        Self {
            start: Camera::level(centre.x, centre.y, centre.z, yaw_degrees),
            gates: gates.collect(),
            gate_radius,
        }
    }

    /// Whether a flight begins at the start and ends in the last gate.
    pub fn is_flown_by(&self, run: &Flight) -> bool {
        let is_near = |seconds: f64, point: DVec3| {
            Craft::new(&run.camera_at(seconds)).position.distance(point) <= self.gate_radius
        };
        is_near(0.0, Craft::new(&self.start).position)
            && self.gates.last().is_some_and(|gate| is_near(run.duration_seconds(), gate.centre))
    }
}
