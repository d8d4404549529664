//! The most hidden way to an entity, or to a place from which to fire at it. Lengths are in paces.

use glam::{DVec2, DVec3};

use super::paces;
use crate::{
    compass::{bearing_degrees, heading, short_way},
    game::{
        Craft, Floor, Simulation, Threat,
        armament::can_lock,
        field::{BEAM_DEGREES, BEAM_DEGREES_PER_SECOND, Entity, Id},
        kinds::Sensor,
        route::{Grid, Reached, Search},
    },
};

const GRID: Grid = Grid { cell: 12.0, reach: 900.0, doubling_slope: 0.5 };
/// It travels this high, at about this speed.
pub const CLEARANCE: f64 = 2.5;
const SPEED: f64 = 34.0;
/// The ground must hide this much to be cover: for a hover, and for flight, which rises for slopes.
const COVER_HEIGHTS: [f64; 2] = [4.5, 9.0];
/// What a pace costs in the sight of one gun. A missile site counts as two.
const EXPOSURE_PENALTY: f64 = 5.0;
/// It fires from between these ranges, and from the first of these heights that gives a lock.
const NEAREST_RANGE: f64 = 45.0;
pub const FIRING_RANGE: f64 = 118.0;
const FIRING_HEIGHTS: [f64; 7] = [2.5, 6.0, 9.0, 13.0, 18.0, 25.0, 34.0];
/// What a firing place costs: for each gun that sees it even low down, for each that sees it as it
/// fires, and for each pace that it must rise.
const PLACE_COSTS: DVec3 = DVec3::new(260.0, 50.0, 7.0);
/// It boosts only with this much easy way ahead.
const BOOSTING_RUN: f64 = 90.0;
/// It steers for the point of its way that is this far off.
const LOOK_AHEAD: f64 = 16.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Leg {
    pub to: Id,
    /// Where that was.
    place: DVec3,
    /// From the end back to the next point.
    way: Vec<DVec2>,
    /// To fire from, and for how long that has given no lock.
    pub height: f64,
    pub idle_seconds: f64,
}

impl Leg {
    /// A firing place keeps away from one that is `spent`.
    pub fn plot(
        goal: &Entity,
        spent: Option<DVec2>,
        is_reckless: bool,
        simulation: &Simulation,
        floor: Floor,
    ) -> Self {
        let (craft, field) = (&simulation.craft, &simulation.field);
        // The eye of each that could harm it, its range in world units, and how many guns it counts as.
        let eye = |it: &Entity| {
            let weight = match it.menace() {
                Threat::Watched => f64::from(matches!(it.row().sensor, Sensor::Beam(_))),
                Threat::Gun => 1.0,
                _ => 2.0,
            };
            let range_units = (field.sight_range(it, craft) + 10.0) * floor.pace;
            (weight > 0.0 && !is_reckless).then(|| (it.head(floor.pace), range_units, weight))
        };
        let eyes = Vec::from_iter(field.standing().filter_map(eye));
        // Each counts for nothing where the ground hides a height, and in full a margin under that.
        let exposure = |at: DVec2, height: f64, margin: f64| {
            let in_range = eyes.iter().filter(|it| it.0.truncate().distance(at) < it.1);
            in_range
                .map(|it| {
                    it.2 * ((height - floor.hidden_height(it.0, at)) / margin).clamp(0.0, 1.0)
                })
                .sum::<f64>()
        };
        // What moves is met where it will be: a vehicle, that far along its path.
        let lead_seconds = (paces(goal.position, craft, floor) - FIRING_RANGE).max(0.0) / SPEED;
        let ahead = goal.on_path.map_or(&[][..], |on| &field.paths[on.path].points[on.next..]);
        let is_reached = |at: &&DVec2| {
            at.distance(goal.position.truncate()) < goal.velocity.length() * lead_seconds
        };
        let aim =
            ahead.iter().take_while(is_reached).last().map_or(goal.position.truncate(), |at| *at);
        let (place, mut met) = (goal.position, *goal);
        if !ahead.is_empty() {
            met.position = aim.extend(floor.height(aim));
        }
        let goal = &met;
        let reach = if goal.is_target() { FIRING_RANGE } else { GRID.cell };
        let firing_place = |at: DVec2| {
            let range = at.distance(aim) / floor.pace;
            if !goal.is_target() {
                return (range < reach).then_some((0.0, CLEARANCE));
            }
            let is_fit = (NEAREST_RANGE..reach).contains(&range)
                && spent.is_none_or(|it| it.distance(at) > 25.0 * floor.pace);
            let gives_lock = |height: &f64| {
                let from = at.extend(floor.height(at) + height * floor.pace);
                from.distance(goal.position) < (reach + 8.0) * floor.pace
                    && can_lock(goal, from, floor)
            };
            let height = FIRING_HEIGHTS.into_iter().filter(|_| is_fit).find(gives_lock)?;
            let is_near = |it: &&(DVec3, f64, f64)| {
                it.0.truncate().distance(at) < 1.5 * NEAREST_RANGE * floor.pace
            };
            let neighbours = 0.5 * eyes.iter().filter(is_near).count() as f64;
            let counts = DVec3::new(
                exposure(at, COVER_HEIGHTS[0], 1.0) + neighbours,
                exposure(at, height + 1.0, 1.0),
                height,
            );
            Some((counts.dot(PLACE_COSTS), height))
        };
        let penalty = |at: DVec2| {
            EXPOSURE_PENALTY * exposure(at, COVER_HEIGHTS[1], 6.0)
                + floor.beyond_border(at).length()
        };
        let mut search =
            Search::new(floor, craft.position.truncate(), GRID, penalty).towards(aim, reach);
        let mut best: Option<(f64, Reached, f64)> = None;
        while let Some(reached) =
            search.next().filter(|it| best.is_none_or(|best| it.cost < best.0))
        {
            let found = firing_place(reached.at)
                .map(|(cost, height)| (reached.cost + cost, reached, height));
            best = found.filter(|it| best.is_none_or(|best| it.0 < best.0)).or(best);
        }
        let (mut way, height) = best.map_or((vec![aim], FIRING_HEIGHTS[3]), |(_, end, height)| {
            (search.way_to(end), height)
        });
        way.reverse();
        if !goal.is_target() {
            way[0] = aim;
        }
        Self { to: goal.id, place, way, height, idle_seconds: 0.0 }
    }

    /// Whether it is for this goal, which has not moved far, and the craft has not strayed from it.
    pub fn leads_to(&self, goal: &Entity, craft: &Craft, floor: Floor) -> bool {
        let drift = self.place.distance(goal.position) / floor.pace;
        let strayed = self.way[self.way.len() - 1].distance(craft.position.truncate()) / floor.pace;
        self.to == goal.id
            && drift < 0.2 * paces(goal.position, craft, floor) + 8.0
            && (strayed < 4.0 * LOOK_AHEAD || self.is_at_end())
    }

    pub fn end(&self) -> DVec2 {
        self.way[0]
    }

    pub fn is_at_end(&self) -> bool {
        self.way.len() == 1
    }

    /// Drops what has been passed. Returns the point to make for, which is far enough off for full speed.
    pub fn follow(&mut self, craft: &Craft, floor: Floor) -> DVec2 {
        let (over, reach_units) = (craft.position.truncate(), LOOK_AHEAD * floor.pace);
        if let Some(reached) = self.way.iter().position(|point| point.distance(over) < reach_units)
        {
            self.way.truncate(reached.max(1));
        }
        let way = self.way[self.way.len() - 1] - over;
        over + way.normalize_or_zero() * (2.0 * reach_units).min(self.end().distance(over))
    }

    /// Each point from the next on, with the seconds until the craft would be there.
    pub fn ahead(&self, craft: &Craft, floor: Floor) -> impl Iterator<Item = (DVec2, f64)> {
        let speed_units = SPEED * floor.pace;
        self.way.iter().rev().scan((craft.position.truncate(), 0.0), move |last, &point| {
            *last = (point, last.1 + last.0.distance(point) / speed_units);
            Some(*last)
        })
    }

    /// Whether the way runs straight on over gentle ground for long enough to boost, and then to slow down.
    pub fn is_clear_ahead(&self, craft: &Craft, floor: Floor) -> bool {
        let (over, nose) = (craft.position.truncate(), heading(craft.yaw_degrees));
        let run = Vec::from_iter(
            self.ahead(craft, floor).take_while(|it| it.1 * SPEED < BOOSTING_RUN).map(|it| it.0),
        );
        let is_easy = |point: &DVec2| {
            let (way, rise) = (*point - over, floor.height(*point) - floor.height(over));
            way.perp_dot(nose).abs() < 0.2 * way.dot(nose) + 4.0 * floor.pace
                && rise.abs() < 0.12 * way.length() + floor.pace
        };
        run.len() < self.way.len() && run.iter().all(is_easy)
    }

    /// Whether the craft is safe where it is, and a searchlight would catch it if it went on now.
    pub fn must_wait_for_beam(&self, simulation: &Simulation, floor: Floor) -> bool {
        let craft = &simulation.craft;
        simulation.field.standing().any(|light| {
            let Sensor::Beam(range) = light.row().sensor else { return false };
            let head = light.head(floor.pace);
            let is_open = |at: DVec2| {
                head.truncate().distance(at) < (range + 5.0) * floor.pace
                    && floor.hidden_height(head, at) < COVER_HEIGHTS[1]
            };
            let is_caught = |(at, seconds): (DVec2, f64)| {
                let beam_degrees = light.aim_degrees[0] + BEAM_DEGREES_PER_SECOND * seconds;
                short_way(bearing_degrees(at - head.truncate()) - beam_degrees).abs()
                    < 3.0 * BEAM_DEGREES
                    && is_open(at)
            };
            let way = Vec::from_iter(self.ahead(craft, floor).take_while(|it| it.1 < 6.0));
            // It stays at the end for a while, and then must get away.
            let stay = way.last().filter(|it| it.0 == self.end()).into_iter();
            let stay = stay.flat_map(|&(at, seconds)| {
                (1..=5).map(move |more| (at, seconds + f64::from(more)))
            });
            way.iter().take_while(|it| it.1 < 1.2).any(|it| is_open(it.0))
                && !is_open(craft.position.truncate())
                && way.iter().copied().chain(stay).any(is_caught)
        })
    }
}
