//! Finds places on the ground, and builds bases, roads and the pad there. Lengths are in paces.

use glam::{DVec2, DVec3};
use voxelspace::{Sun, Terrain};

use super::{Combat, Mission, Objective, Orders, Plan, Standard, Verb};
use crate::{
    change::Change,
    compass::{bearing_degrees, heading},
    earthwork::{Earthwork, Grading},
    game::{
        Craft, Floor, Kind, Medal,
        field::{Entity, Field, Group, OnPath, Path, State, darkness},
        floor::{PAD_RADIUS, period},
        kinds::Sensor,
        random::Random,
        route::{self, Reached, Search},
        weapons::Weapon,
    },
};

/// A mission takes a square this wide in the middle of the map, and needs one of the lesser width.
const SIDE: f64 = 960.0;
const LEAST_SIDE: f64 = 400.0;
/// Places tried along each of its sides.
const PLACES: u32 = 30;
/// Cover counts if it is this far from a base, hides a craft that is this low, and takes no more
/// than this climb to fire over.
const COVER_RANGE: f64 = 100.0;
const COVER_HEIGHTS: [f64; 2] = [5.0, 26.0];
/// A base with cover on less than this fraction of its sides gets banks of earth.
const LEAST_COVER: f64 = 0.1;
/// So does each missile site in a land where the mean place has more view than this.
const OPEN_VIEW: f64 = 0.5;
const BANK_HEIGHT: f64 = 9.0;
/// From a base's middle to what stands round it.
const BASE_RADIUS: f64 = 11.0;
/// The pad's deck over its clearing.
const DECK: f64 = 0.3;
const ROAD_WIDTH: f64 = 3.0;
/// Between the vehicles of a column as it sets out.
const COLUMN_GAP: f64 = 12.0;
pub const BARE_EARTH: [u8; 3] = [134, 116, 88];
/// On dark ground, and on ground with more red than this: sand, red rock or snow.
const GRAVELS: [[u8; 3]; 2] = [[150, 138, 116], [84, 76, 70]];
const PALE_RED: usize = 130;

const COMBAT: Combat = Combat { rocket: &Weapon::ROCKET, rockets: 14, fuel_seconds: 360.0 };
/// The most time and the most damage, in pars.
const MEDALS: [(Medal, f64, f64); 3] = [
    (Medal::Bronze, f64::INFINITY, f64::INFINITY),
    (Medal::Silver, 1.4, 1.8),
    (Medal::Gold, 1.0, 1.0),
];

/// What the map lacks, to follow "this map, which".
pub type Lack = &'static str;

/// What the ground is like round a place. Each figure is from 0 to 1.
#[derive(Clone, Copy)]
pub struct Spot {
    pub at: DVec3,
    /// 1 for level, dry land.
    pub firmness: f64,
    /// The fraction of the ways to it that have cover from far out to within a rocket's range.
    pub cover: f64,
    /// The fraction of them on which it sees a low craft from beyond that range.
    pub view: f64,
}

impl Spot {
    /// Firm, with some cover for the attacker, and with a field of fire too.
    pub fn worth_as_base(&self) -> f64 {
        3.0 * self.firmness + 4.0 * self.cover.min(0.3) + 3.0 * self.view.min(0.5)
    }
}

pub struct Planner<'a> {
    pub floor: Floor<'a>,
    pub orders: Orders,
    pub field: Field,
    pub objectives: Vec<Objective>,
    pub combat: Combat,
    /// How far apart the mission's places should be.
    pub spacing: f64,
    /// Whether the land hides so little that two missile sites would leave no way through.
    pub is_open: bool,
    /// The most that gold allows.
    pub par_damage: f64,
    spots: Vec<Spot>,
    taken: Vec<DVec3>,
    changes: Vec<Change>,
    random: Random,
}

impl<'a> Planner<'a> {
    pub fn new(orders: Orders, terrain: &'a Terrain) -> Result<Self, Lack> {
        let (floor, extent) = (Floor::new(terrain, None), DVec2::from(terrain.extent()));
        let room = if period(terrain).is_some() { DVec2::MAX } else { 0.9 * extent / floor.pace };
        let size = room.min(DVec2::splat(SIDE));
        if size.element_product() < LEAST_SIDE * LEAST_SIDE || size.min_element() < LEAST_SIDE / 2.0
        {
            return Err("is too small");
        }
        let cell = |index: u32| {
            (DVec2::new((index % PLACES).into(), (index / PLACES).into()) + 0.5) / f64::from(PLACES)
        };
        let places = (0..PLACES * PLACES)
            .map(|index| extent / 2.0 + (cell(index) - 0.5) * size * floor.pace);
        let spots: Vec<_> = places.map(|at| survey(floor, at)).collect();
        // Each world and each kind has its own chances.
        let seed = spots.iter().map(|spot| (spot.at.z / floor.pace) as i64).sum::<i64>() as u64;
        let mut field = Field::default();
        (field.skill, field.darkness) = (orders.enemy_skill(), darkness(terrain.sun()));
        Ok(Self {
            floor,
            orders,
            field,
            objectives: Vec::new(),
            combat: COMBAT,
            spacing: 0.36 * size.element_product().sqrt(),
            is_open: spots.iter().map(|spot| spot.view).sum::<f64>()
                > OPEN_VIEW * spots.len() as f64,
            par_damage: 0.25,
            spots,
            taken: Vec::new(),
            changes: Vec::new(),
            random: Random(seed << 8 | orders.kind as u64),
        })
    }

    /// From 0 to 1.
    pub fn chance(&mut self) -> f64 {
        0.5 + 0.5 * self.random.roll()
    }

    pub fn foot(&self, at: DVec2) -> DVec3 {
        at.extend(self.floor.height(at))
    }

    /// So many paces from a place, at its height.
    pub fn beside(&self, at: DVec3, bearing_degrees: f64, paces: f64) -> DVec3 {
        at + (heading(bearing_degrees) * paces * self.floor.pace).extend(0.0)
    }

    /// The best place that is about `spacing` paces from the nearest that is taken, and takes it.
    pub fn choose(&mut self, spacing: f64, worth: impl Fn(&Self, &Spot) -> f64) -> Spot {
        let luck = Vec::from_iter((0..self.spots.len()).map(|_| 0.5 * self.chance()));
        let rate = |(spot, luck): (&Spot, f64)| {
            let nearest =
                self.taken.iter().map(|&other| self.floor.paces(spot.at, other) / spacing);
            let room = nearest.reduce(f64::min).unwrap_or(1.0);
            (
                worth(self, spot) + luck
                    - 12.0 * (1.0 - room).max(0.0)
                    - 3.0 * (room - 1.15).max(0.0),
                *spot,
            )
        };
        let best = self.spots.iter().zip(luck).map(rate).max_by(|a, b| a.0.total_cmp(&b.0));
        let spot = best.expect("there are always spots").1;
        self.taken.push(spot.at);
        spot
    }

    /// Nothing else is put near it.
    pub fn take(&mut self, at: DVec3) {
        self.taken.push(at);
    }

    /// The best place for a base that is about so many paces from a point, and off the roads. With
    /// `overlooks`, it should see that point.
    pub fn choose_near(&mut self, at: DVec3, paces: f64, overlooks: bool) -> Spot {
        let taken = std::mem::take(&mut self.taken);
        let spot = self.choose(1.0, |it, spot| {
            let miss = (it.floor.paces(spot.at, at) - paces).abs();
            if miss > paces {
                return -miss;
            }
            let roads =
                it.field.paths.iter().flat_map(|road| &road.points).map(|point| point.extend(0.0));
            let is_crowded = roads
                .chain(taken.iter().copied())
                .any(|other| it.floor.paces(other, spot.at) < 3.0 * BASE_RADIUS);
            let is_blind = overlooks
                && it.floor.hidden_height(spot.at + DVec3::Z * it.floor.pace, at.truncate()) > 1.0;
            spot.worth_as_base()
                - 0.08 * miss
                - 20.0 * f64::from(is_crowded)
                - 4.0 * f64::from(is_blind)
        });
        self.taken.extend(taken);
        spot
    }

    /// Adds an objective, and returns the group that it is about.
    pub fn objective(
        &mut self,
        verb: Verb,
        label: &'static str,
        order: &'static str,
        failure: &'static str,
    ) -> Group {
        let group = Group(self.objectives.len() + 1);
        self.objectives.push(Objective { verb, group, label, order, failure, most_seconds: None });
        group
    }

    pub fn put(&mut self, kind: Kind, at: DVec3, group: Option<Group>) -> &mut Entity {
        let yaw_degrees = 360.0 * self.chance();
        let mut entity = Entity::new(kind, at, yaw_degrees);
        entity.group = group;
        if kind == Kind::Helicopter {
            entity.state = State::Parked;
        }
        self.field.add(entity)
    }

    /// A helicopter that comes from afar when the latest objective begins.
    pub fn send_helicopter(&mut self, towards: DVec3, bearing_degrees: f64) -> &mut Entity {
        let at = self.foot(self.beside(towards, bearing_degrees, 380.0).truncate());
        let due = State::Due(self.objectives.len() - 1);
        let at = at + DVec3::Z * (12.0 * self.floor.pace);
        let entity = self.put(Kind::Helicopter, at, None);
        entity.state = due;
        entity
    }

    pub fn lay(&mut self, points: &[DVec2], width: f64, color: [u8; 3], grading: Option<Grading>) {
        let grading =
            grading.map(|it| Grading { slope_width: it.slope_width * self.floor.pace, ..it });
        let earthwork = Earthwork::new(points, width * self.floor.pace, color, grading);
        self.changes.push(Change::Earthwork(earthwork));
    }

    /// Levels a disc, which in water makes an island. Returns its middle.
    pub fn clear(&mut self, at: DVec3, radius: f64) -> DVec3 {
        let is_wet = self.floor.around(at.truncate(), radius).any(|it| !self.floor.is_dry_land(it));
        let height = at.z + if is_wet { self.floor.pace } else { 0.0 };
        let grading = Grading { height, slope_width: 0.7 * radius, cuts: true };
        // Trodden, and no true circle.
        let ground = self.floor.terrain.color_at(at.x, at.y, radius * self.floor.pace);
        let color = [0, 1, 2].map(|part| BARE_EARTH[part] / 5 * 3 + ground[part] / 5 * 2);
        let turn_degrees = 360.0 * self.chance();
        let lobes = [0.0, 130.0, 220.0]
            .map(|it| self.beside(at, turn_degrees + it, 0.4 * radius).truncate());
        let points = lobes.map(|lobe| [lobe, at.truncate()]);
        self.lay(points.as_flattened(), 1.7 * radius, color, Some(grading));
        at.with_z(height)
    }

    /// A clearing with tents, and these round its middle. Fuel stands close enough to go up in a chain.
    pub fn base(&mut self, spot: Spot, kinds: &[Kind], group: Option<Group>) -> DVec3 {
        let (middle, turn_degrees) =
            (self.clear(spot.at, 1.45 * BASE_RADIUS), 360.0 * self.chance());
        let (fuel, others): (Vec<Kind>, Vec<_>) =
            kinds.iter().partition(|&&kind| kind == Kind::FuelTank);
        let step_degrees = 360.0 / others.len() as f64;
        for (number, kind) in (0..).zip(others) {
            let bearing_degrees = turn_degrees + step_degrees * f64::from(number);
            self.put(kind, self.beside(middle, bearing_degrees, BASE_RADIUS), group);
            if number < 2 && fuel.is_empty() {
                let at = self.beside(
                    middle,
                    bearing_degrees + 0.5 * step_degrees.min(180.0),
                    0.4 * BASE_RADIUS,
                );
                self.put(Kind::Tent, at, None).yaw_degrees = turn_degrees;
            }
        }
        for (number, kind) in (0..).zip(fuel) {
            self.put(
                kind,
                self.beside(middle, turn_degrees + 120.0 * f64::from(number), 3.2),
                group,
            );
        }
        if spot.cover < LEAST_COVER || self.is_open && kinds.contains(&Kind::MissileSite) {
            self.heap_banks(middle, turn_degrees);
        }
        middle
    }

    /// Gives an attacker something to hide behind, where the land does not.
    fn heap_banks(&mut self, base: DVec3, turn_degrees: f64) {
        for bearing_degrees in [0.0, 120.0, 240.0].map(|it| it + turn_degrees) {
            let ends = [-13.0, 0.0, 13.0]
                .map(|it| self.beside(base, bearing_degrees + it, 0.8 * COVER_RANGE).truncate());
            let roads = self.field.paths.iter().flat_map(|road| road.points.iter().copied());
            let mut others = roads.chain(self.taken.iter().map(|at| at.truncate()));
            if others.all(|other| other.distance(ends[1]) > 42.0 * self.floor.pace) {
                let height = self.floor.height(ends[1]).max(base.z) + BANK_HEIGHT * self.floor.pace;
                self.lay(
                    &ends,
                    3.0,
                    BARE_EARTH,
                    Some(Grading { height, slope_width: 11.0, cuts: false }),
                );
            }
        }
    }

    /// The straightest way of about so many paces that a search finds, unless it is under half as long.
    /// `favour` adds paces to what an end is worth.
    pub fn way<Penalty: Fn(DVec2) -> f64>(
        &self,
        mut search: Search<Penalty>,
        paces: f64,
        favour: impl Fn(DVec2) -> f64,
    ) -> Option<(f64, Vec<DVec2>)> {
        let start = search.next()?.at;
        let worth = |end: &Reached| {
            let straight = end.at.distance(start) / self.floor.pace;
            0.5 * straight - (end.length - paces).abs() - 0.05 * end.cost + favour(end.at)
        };
        let ends = search.by_ref().take_while(|end| end.cost < 6.0 * paces);
        let end = ends
            .max_by(|a, b| worth(a).total_cmp(&worth(b)))
            .filter(|end| end.length > 0.45 * paces)?;
        Some((worth(&end), search.way_to(end)))
    }

    /// The best way of about so many paces from any of some firm places, by road or else by water.
    pub fn long_way(&self, paces: f64) -> Result<(Vec<DVec2>, bool), Lack> {
        let starts = |is_fit: &dyn Fn(&Spot) -> bool| {
            let fit = Vec::from_iter(
                self.spots.iter().filter(|spot| is_fit(spot)).map(|it| it.at.truncate()),
            );
            (0..3).filter_map(move |third| fit.get(fit.len() * (2 * third + 1) / 6).copied())
        };
        let better = |a: &(f64, _), b: &(f64, _)| a.0.total_cmp(&b.0);
        let roads = starts(&|spot| spot.firmness > 0.6)
            .filter_map(|from| self.way(route::roads(self.floor, from), paces, |_| 0.0));
        let road = roads.max_by(better).map(|way| (way.1, false));
        let by_water = || {
            let starts = starts(&|spot| route::is_navigable(self.floor, spot.at.truncate()));
            let ways = starts
                .filter_map(|from| self.way(route::waterways(self.floor, from), paces, |_| 0.0));
            ways.max_by(better).map(|way| (way.1, true))
        };
        road.or_else(by_water).ok_or("has no room for a road, and no open water")
    }

    /// Returns its number. On a short one, vehicles are slower, and take no less than so many seconds.
    pub fn path(&mut self, points: Vec<DVec2>, is_water: bool, least_seconds: f64) -> usize {
        if !is_water {
            let red = |at: &DVec2| usize::from(self.floor.terrain.color_at(at.x, at.y, 8.0)[0]);
            let is_pale = points.iter().map(red).sum::<usize>() > PALE_RED * points.len();
            self.lay(&points, ROAD_WIDTH, GRAVELS[usize::from(is_pale)], None);
        }
        self.unpainted_path(points, least_seconds)
    }

    pub fn unpainted_path(&mut self, points: Vec<DVec2>, least_seconds: f64) -> usize {
        let paces =
            points.windows(2).map(|leg| leg[0].distance(leg[1])).sum::<f64>() / self.floor.pace;
        self.field.paths.push(Path::new(points, paces / least_seconds));
        self.field.paths.len() - 1
    }

    /// Vehicles, the leader first, that set out when the latest objective begins. On water all are boats.
    pub fn column(&mut self, path: usize, kinds: &[Kind], group: Option<Group>) {
        let (points, number) = (self.field.paths[path].points.clone(), self.objectives.len() - 1);
        let is_afloat = !self.floor.is_dry_land(points[points.len() / 2]);
        let mut next = 1;
        for &kind in kinds.iter().rev() {
            let (at, way) = (self.foot(points[next - 1]), points[next] - points[next - 1]);
            let afloat =
                if matches!(kind.row().sensor, Sensor::Eyes(_)) { Kind::Boat } else { Kind::Barge };
            let entity = self.put(if is_afloat { afloat } else { kind }, at, group);
            (entity.state, entity.on_path) = (State::Due(number), Some(OnPath { path, next }));
            entity.yaw_degrees = bearing_degrees(way);
            entity.aim_degrees[0] = entity.yaw_degrees;
            let gap_units = COLUMN_GAP * self.floor.pace;
            let behind = points[next..]
                .iter()
                .take_while(|it| it.distance(at.truncate()) < gap_units)
                .count();
            next = (next + behind + 1).min(points.len() - 1);
        }
    }

    pub fn nightfall(&mut self) {
        if self.field.darkness < 1.0 {
            self.changes
                .push(Change::Sun(Sun { elevation_degrees: -24.0, ..self.floor.terrain.sun() }));
            self.field.darkness = 1.0;
        }
    }

    /// A firm place for the pad, about so many paces from a point, that no enemy sees or is near.
    pub fn safe_spot(&mut self, near: DVec3, paces: f64) -> DVec3 {
        let taken = std::mem::take(&mut self.taken);
        let spot = self.choose(1.0, |it, spot| {
            let danger = |entity: &Entity| {
                let range = match entity.row().sensor {
                    Sensor::Eyes(range) | Sensor::Radar(range) | Sensor::Beam(range) => range,
                    Sensor::Blind | Sensor::Ears(_) => 0.0,
                };
                let apart = it.floor.paces(entity.position, spot.at);
                let hidden = it.floor.hidden_height(entity.head(it.floor.pace), spot.at.truncate());
                let is_seen = apart < range + 30.0 && hidden < 14.0;
                9.0 * f64::from(is_seen) + 0.08 * (200.0 - apart).max(0.0)
            };
            let roads = it.field.paths.iter().flat_map(|road| &road.points);
            let to_road = roads
                .map(|point| it.floor.paces(point.extend(0.0), spot.at))
                .fold(f64::MAX, f64::min);
            4.0 * spot.firmness
                - 0.025 * (it.floor.paces(near, spot.at) - paces).abs()
                - 0.06 * (130.0 - to_road).max(0.0)
                - it.field.standing().map(danger).fold(0.0, f64::max)
        });
        self.taken.extend(taken);
        spot.at
    }

    /// Builds the pad, from which the craft faces a point. Gold takes `par_seconds`.
    pub fn finish(
        mut self,
        [pad, facing]: [DVec3; 2],
        title: &'static str,
        briefing: [&'static str; 2],
        par_seconds: f64,
    ) -> Result<Plan, Lack> {
        let pad = self.clear(pad, 1.6 * PAD_RADIUS) + DVec3::Z * (DECK * self.floor.pace);
        let landing = self.objectives.iter().find(|objective| objective.verb == Verb::Land);
        self.put(Kind::Pad, pad, landing.map(|objective| objective.group)).yaw_degrees = 0.0;
        let standard = |(medal, pars, damage): (_, f64, _)| Standard {
            medal,
            seconds: (pars * par_seconds / 5.0).round() * 5.0,
            damage: damage * self.par_damage,
        };
        let mission = Mission {
            orders: self.orders,
            title,
            briefing,
            objectives: self.objectives,
            standards: MEDALS.map(standard),
            countdown_seconds: None,
            combat: Some(self.combat),
        };
        let floor = Floor { pad: Some(pad), ..self.floor };
        // It faces the goal as nearly as it can without facing a wall.
        let direct_degrees = bearing_degrees((facing - pad).truncate());
        let cost = |turn_degrees: &f64| {
            let way = heading(direct_degrees + turn_degrees) * floor.pace;
            let slopes = [25.0, 45.0, 70.0, 110.0]
                .map(|it| (floor.height(pad.truncate() + way * it) - pad.z) / (it * floor.pace));
            slopes.into_iter().fold(0.1, f64::max) + turn_degrees.abs() / 300.0
        };
        let turn_degrees =
            (-6..6).map(|step| 30.0 * f64::from(step)).min_by(|a, b| cost(a).total_cmp(&cost(b)));
        let craft =
            Craft::landed(pad.truncate(), direct_degrees + turn_degrees.unwrap_or(0.0), floor);
        Ok(Plan { mission, field: self.field, craft, changes: self.changes })
    }
}

fn survey(floor: Floor, at: DVec2) -> Spot {
    let foot = at.extend(floor.height(at));
    let rises = floor
        .around(at, 1.5 * BASE_RADIUS)
        .map(|it| (floor.height(it) - foot.z).abs() / floor.pace);
    let wet = floor
        .around(at, 1.5 * BASE_RADIUS)
        .chain([at])
        .filter(|&it| !floor.is_dry_land(it))
        .count();
    let eye = foot + DVec3::Z * (Kind::Gun.row().height * floor.pace);
    let hidden = |way: DVec2, ranges: f64| floor.hidden_height(eye, at.lerp(way, ranges));
    let fraction = |is_meant: &dyn Fn(DVec2) -> bool| {
        let on_map =
            floor.around(at, COVER_RANGE).filter(|&it| floor.beyond_border(it) == DVec2::ZERO);
        on_map.filter(|&it| is_meant(it)).count() as f64 / 8.0
    };
    let [least, most] = COVER_HEIGHTS;
    Spot {
        at: foot,
        firmness: 1.0 - rises.sum::<f64>() / 50.0 - 0.25 * wet as f64,
        cover: fraction(&|way| {
            (least..most).contains(&hidden(way, 1.0))
                && hidden(way, 1.8) > least
                && hidden(way, 2.8) > least
        }),
        view: fraction(&|way| hidden(way, 1.7) < 8.0),
    }
}
