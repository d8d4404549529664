//! The time trial: a map's one course of gates, laid so that it can be flown. Lengths are in paces.

use glam::DVec3;
use voxelspace::{Camera, Terrain};

use super::{Mission, Objective, Orders, Plan, Standard, Verb};
use crate::{
    compass::bearing_degrees,
    game::{
        Craft, Floor, Kind, Medal,
        craft::TICK_SECONDS,
        field::{Entity, Field, Group},
        helicopter::CRUISE_SPEED,
        opening::best_view,
        steering,
    },
};

const GATE_COUNT: usize = 12;
/// It flies this many more, so that it has a choice of starts.
const SPARE_LEGS: usize = 6;
/// A craft at its usual clearance goes through the middle.
const GATE_HEIGHT: f64 = 10.0;
const GATE_SPACING: f64 = 130.0;
/// Past this, a gate comes early where the one before would lose sight of it.
const LEAST_GATE_SPACING: f64 = 65.0;
/// On ground so steep that the autopilot hardly advances, a gate comes after this long anyway.
const MOST_TICKS_PER_GATE: u32 = 2400;
/// The mean speed that each medal takes, against that of a cruise.
const MEDAL_CRUISES: [(Medal, f64); 3] =
    [(Medal::Bronze, 0.7), (Medal::Silver, 1.2), (Medal::Gold, 1.7)];

pub fn plan(orders: Orders, terrain: &Terrain) -> Plan {
    let floor = Floor::new(terrain, None);
    let points = course(floor);
    // Each faces the way in more than the way out, so that it is never met edge on.
    let yaw_degrees = |index: usize| {
        let leg = |to: usize| (points[to] - points[to - 1]).normalize_or_zero();
        bearing_degrees((2.0 * leg(index.max(1)) + leg((index + 1).min(GATE_COUNT))).truncate())
    };
    let (mut field, gates) = (Field::default(), Group(0));
    for (index, &centre) in points.iter().enumerate().skip(1) {
        field.add(Entity::new(Kind::Gate, centre, yaw_degrees(index))).group = Some(gates);
    }
    let length_units: f64 = points.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
    let cruise_seconds = length_units / (CRUISE_SPEED * floor.pace);
    let standard = |(medal, cruises)| Standard {
        medal,
        seconds: f64::ceil(cruise_seconds / cruises),
        damage: f64::INFINITY,
    };
    let verb = Verb::Reach { range: Kind::Gate.row().radius, seconds: 0.0 };
    let mission = Mission {
        orders,
        title: "Trial",
        briefing: ["", ""],
        objectives: vec![Objective {
            verb,
            group: gates,
            label: "GATES",
            order: "",
            failure: "",
            most_seconds: None,
        }],
        standards: MEDAL_CRUISES.map(standard),
        countdown_seconds: Some(3.0),
        combat: None,
    };
    let start = Camera::level(points[0].x, points[0].y, points[0].z, yaw_degrees(0));
    Plan { mission, field, craft: Craft::hovering(&start, floor), changes: Vec::new() }
}

/// The start and the gates, along the autopilot's way. Best runs are found by these very points.
fn course(floor: Floor) -> Vec<DVec3> {
    let from = best_view(floor.terrain, |_| 0.0);
    let mut craft = Craft::hovering(&Camera { z: f64::MIN, ..from }, floor);
    let centre = |craft: &Craft| {
        craft.position.with_z(floor.height(craft.position.truncate()) + GATE_HEIGHT * floor.pace)
    };
    let mut seconds = 0.0;
    // The first leg only brings the craft down into a valley, and is no part of the course.
    let flown: [_; GATE_COUNT + 1 + SPARE_LEGS] = std::array::from_fn(|_| {
        let before = centre(&craft);
        for _ in 0..MOST_TICKS_PER_GATE {
            craft.fly(&steering::cruise(&craft, floor, seconds), floor);
            seconds += TICK_SECONDS;
            let here = centre(&craft);
            let paces = (here - before).truncate().length() / floor.pace;
            let is_hidden = || !floor.terrain.has_line_of_sight(before.into(), here.into());
            if paces > GATE_SPACING || paces > LEAST_GATE_SPACING && is_hidden() {
                break;
            }
        }
        centre(&craft)
    });
    let best =
        flown.windows(GATE_COUNT + 1).min_by(|a, b| awkwardness(a).total_cmp(&awkwardness(b)));
    best.expect("more is flown than is needed").into()
}

/// How sharply a way turns. Early turns count for more, since a newcomer meets them first.
fn awkwardness(points: &[DVec3]) -> f64 {
    let turn = |it: &[DVec3]| {
        1.0 - (it[1] - it[0]).normalize_or_zero().dot((it[2] - it[1]).normalize_or_zero())
    };
    (1..).zip(points.windows(3)).map(|(number, it)| turn(it) / f64::from(number)).sum()
}
