//! How entities get about: along a path, through the air, or on foot. Lengths are in paces.

use glam::{DVec2, DVec3};

use super::{Entity, Field, Id, OnPath, State, Tick};
use crate::{
    compass::{bearing_degrees, heading, turned},
    crater::Crater,
    game::{Event, Floor, Footing, craft::TICK_SECONDS, kinds::Movement},
};

/// Between vehicles in a column.
const HEADWAY: f64 = 11.0;
const STEERING_DEGREES_PER_SECOND: f64 = 120.0;
/// A crater holds a column up this long, and three times as long if there is no way round it.
const DETOUR_SECONDS: f64 = 9.0;
/// A detour keeps this many of a crater's radii from its middle, on ground no steeper than this.
const DETOUR_RADII: f64 = 1.6;
const DETOUR_SLOPE: f64 = 0.8;

const FLYING_HEIGHT: f64 = 10.0;
const CLIMB_SPEED: f64 = 14.0;
const FLYING_DEGREES_PER_SECOND: f64 = 75.0;
/// A helicopter circles the craft at the one range, and where it last saw it at the other.
const ATTACK_RANGE: f64 = 65.0;
const SEARCH_RANGE: f64 = 45.0;
const FALL_SPEED: f64 = 22.0;

/// People run to a craft that has landed this near.
pub const BOARDING_RANGE: f64 = 24.0;

/// A road or a waterway.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path {
    pub points: Vec<DVec2>,
    /// In paces a second.
    speed_limit: f64,
    cuts: Vec<Cut>,
}

/// A crater that lies across a path.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Cut {
    centre: DVec2,
    radius_units: f64,
    waited_seconds: f64,
}

impl Path {
    pub fn new(points: Vec<DVec2>, speed_limit: f64) -> Self {
        Self { points, speed_limit, cuts: Vec::new() }
    }

    pub(super) fn cut(&mut self, crater: &Crater, floor: Floor) {
        let (centre, radius_units) = (DVec2::from(crater.centre), crater.radius);
        let is_new = self.cuts.iter().all(|cut| cut.centre.distance(centre) > 2.0 * radius_units);
        let is_across = self.points.iter().any(|point| point.distance(centre) < radius_units);
        if is_new && is_across && radius_units > 3.0 * floor.pace {
            self.cuts.push(Cut { centre, radius_units, waited_seconds: 0.0 });
        }
    }

    /// Whether a vehicle must wait before a point. In the end the path bends round the crater.
    fn holds_up(&mut self, point: usize, floor: Floor) -> bool {
        let is_ahead =
            |cut: &Cut| self.points[point].distance(cut.centre) < DETOUR_RADII * cut.radius_units;
        let Some(index) = self.cuts.iter().position(is_ahead) else { return false };
        self.cuts[index].waited_seconds += TICK_SECONDS;
        let cut = self.cuts[index];
        if cut.waited_seconds > DETOUR_SECONDS {
            let detour =
                [1.0, -1.0].into_iter().find_map(|side| self.round(cut, point, side, floor));
            if detour.is_some() || cut.waited_seconds > 3.0 * DETOUR_SECONDS {
                self.points = detour.unwrap_or(std::mem::take(&mut self.points));
                self.cuts.remove(index);
            }
        }
        true
    }

    /// Its points, with those from `first` on pushed to one side of a cut, if that side can be driven.
    fn round(&self, cut: Cut, first: usize, side: f64, floor: Floor) -> Option<Vec<DVec2>> {
        let radius = DETOUR_RADII * cut.radius_units;
        let mut points = self.points.clone();
        let inside =
            points[first..].iter().take_while(|it| it.distance(cut.centre) < radius).count();
        let along = (*points.get(first + inside)? - points[first]).normalize_or_zero();
        for point in &mut points[first..first + inside] {
            let ahead = (*point - cut.centre).dot(along);
            let aside = (radius * radius - ahead * ahead).max(0.0).sqrt();
            let moved = cut.centre + along * ahead + along.perp() * (side * aside);
            let rise = (floor.height(moved) - floor.height(cut.centre + along * radius)).abs();
            *point = (floor.is_dry_land(moved) && rise < DETOUR_SLOPE * radius).then_some(moved)?;
        }
        Some(points)
    }
}

impl Entity {
    fn steer(&mut self, way: DVec2, degrees_per_second: f64) {
        let most_degrees = degrees_per_second * TICK_SECONDS;
        self.yaw_degrees = turned(self.yaw_degrees, bearing_degrees(way), most_degrees);
    }
}

impl Field {
    /// Whether a vehicle has come to the end of its path.
    pub fn has_arrived(&self, entity: &Entity) -> bool {
        entity.on_path.is_some_and(|on| on.next >= self.paths[on.path].points.len())
    }

    pub(super) fn travel(&mut self, id: Id, tick: &mut Tick) {
        let (floor, entity) = (tick.floor, self[id]);
        let ground = floor.height(entity.position.truncate());
        let velocity = match (entity.state, entity.row().movement) {
            (State::Active, Movement::Road(speed) | Movement::Water(speed)) => {
                let limit = entity.on_path.map_or(0.0, |on| self.paths[on.path].speed_limit);
                self.drive(id, floor).extend(0.0) * speed.min(limit)
            }
            (State::Active, Movement::Air(speed)) => self.fly(id, speed, tick),
            (State::Active, Movement::Foot(speed)) => self.run(id, tick).extend(0.0) * speed,
            (State::Wrecked, Movement::Air(_)) if entity.position.z > ground => {
                (entity.velocity / floor.pace * 0.99).with_z(-FALL_SPEED)
            }
            _ => DVec3::ZERO,
        };
        let entity = &mut self[id];
        entity.velocity = velocity * floor.pace;
        entity.position += entity.velocity * TICK_SECONDS;
        // All that stands on the ground sinks with the craters under it. A bunker has foundations.
        let row = entity.row();
        let is_aloft =
            matches!(row.movement, Movement::Air(_)) || row.height == 0.0 || row.has_roof;
        let ground = floor.height(entity.position.truncate());
        entity.position.z = if is_aloft { entity.position.z.max(ground) } else { ground };
    }

    /// The unit vector along its path, or zero if it must wait.
    fn drive(&mut self, id: Id, floor: Floor) -> DVec2 {
        let entity = self[id];
        let Some(OnPath { path, next }) = entity.on_path else { return DVec2::ZERO };
        let Some(&point) = self.paths[path].points.get(next) else { return DVec2::ZERO };
        let is_in_front = |other: &Entity| {
            other.on_path.is_some_and(|on| on.path == path && (on.next, id.0) > (next, other.id.0))
                && other.position.distance(entity.position) < HEADWAY * floor.pace
                && !other.is_besieging
        };
        if entity.is_besieging
            || self.standing().any(is_in_front)
            || self.paths[path].holds_up(next, floor)
        {
            return DVec2::ZERO;
        }
        let way = point - entity.position.truncate();
        if way.length() < 1.5 * floor.pace {
            self[id].on_path = Some(OnPath { path, next: next + 1 });
        }
        self[id].steer(way, STEERING_DEGREES_PER_SECOND);
        way.normalize_or_zero()
    }

    /// It makes for the craft, or for where that was last seen, and circles there.
    fn fly(&mut self, id: Id, speed: f64, tick: &Tick) -> DVec3 {
        let (floor, entity) = (tick.floor, self[id]);
        let over = entity.position.truncate();
        let way = (self.alarm.unwrap_or(over) - over) / floor.pace;
        let (face, wish) = match (entity.sees_craft, way.length()) {
            (true, ..ATTACK_RANGE) => {
                let back = way.normalize_or_zero() * (way.length() - 0.8 * ATTACK_RANGE);
                (way, (0.4 * speed * way.perp().normalize_or_zero() + back).clamp_length_max(speed))
            }
            (false, ..SEARCH_RANGE) => (way.perp(), heading(entity.yaw_degrees) * 0.6 * speed),
            _ => (way, heading(entity.yaw_degrees) * speed),
        };
        self[id].steer(face, FLYING_DEGREES_PER_SECOND);
        let ahead =
            [0.0, 0.4, 0.8, 1.3].map(|seconds| floor.height(over + wish * seconds * floor.pace));
        let highest = ahead.into_iter().fold(f64::MIN, f64::max);
        let shortfall = (highest - entity.position.z) / floor.pace + FLYING_HEIGHT;
        // It slows down for a slope that it could not climb in time.
        let wish = wish * (1.5 - shortfall / FLYING_HEIGHT).clamp(0.1, 1.0);
        // It climbs after a craft that is far above it.
        let above = (tick.craft.position.z - entity.position.z) / floor.pace - 0.5 * ATTACK_RANGE;
        let shortfall = if entity.sees_craft { shortfall.max(above) } else { shortfall };
        let wish = wish.extend((2.0 * shortfall).clamp(-CLIMB_SPEED, CLIMB_SPEED));
        (entity.velocity / floor.pace).lerp(wish, 2.0 * TICK_SECONDS)
    }

    /// The unit vector to a craft that has landed near by. Whoever gets there is on board.
    fn run(&mut self, id: Id, tick: &mut Tick) -> DVec2 {
        let way = (tick.craft.position - self[id].position).truncate() / tick.floor.pace;
        if tick.craft.footing != Footing::Landed || way.length() > BOARDING_RANGE {
            return DVec2::ZERO;
        }
        if way.length() < 1.0 {
            self[id].state = State::Done;
            tick.events.push(Event::Chime);
        }
        self[id].yaw_degrees = bearing_degrees(way);
        way.normalize_or_zero()
    }
}
