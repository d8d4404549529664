//! Finds the places for villages, and lays them out. Recordings depend on every figure here.

use glam::{DVec2, dvec2};
use voxelspace::{Biome, Terrain};

use super::{Building, Design, FIELD, Round, Style, Village, Villages, YARD_RADIUS, nearest_copy};
use crate::{
    compass::{bearing_degrees, heading},
    game::{
        floor::Floor,
        random::Random,
        route::{Reached, is_navigable, roads, waterways},
    },
};

/// A smaller map is too small for a village.
const LEAST_SIDE: f64 = 256.0;
/// The first village is sought round this point, which the built-in world's opening view shows.
const FIRST_PLACE: DVec2 = dvec2(435.0, 395.0);
/// On a 1024² map.
const VILLAGES: f64 = 6.0;
const LEAST_SPACING: f64 = 170.0;
/// What a road may cost, as a length of level road.
const DEAREST_ROAD: f64 = 1100.0;
/// From a village's centre.
const STREET_LENGTH: f64 = 30.0;
const FARTHEST_SHORE: u32 = 42;
/// From the middle of a street to that of a house.
const SETBACK: f64 = 3.6;
/// The most that the ground may fall under a house, and under a field.
const HOUSE_FALL: f64 = 2.0;
const FIELD_FALL: f64 = 4.5;
const FEWEST_HOUSES: usize = 5;

impl Villages {
    /// From ground that has no edits.
    pub fn plan(terrain: &Terrain, biome: Biome) -> Self {
        let floor = Floor { pace: 1.0, ..Floor::new(terrain, None) };
        let centres = sites(floor, Style::of(biome));
        let mut land = Self { biome, villages: Vec::new(), roads: Vec::new(), rounds: Vec::new() };
        for (number, &centre) in centres.iter().enumerate() {
            let earlier = centres[..number].iter().map(|&it| nearest_copy(terrain, it, centre));
            let nearest = earlier.min_by(|a, b| a.distance(centre).total_cmp(&b.distance(centre)));
            if let Some(road) = nearest.and_then(|to| road(floor, centre, to)) {
                land.rounds.push(Round::along(&road, 0.5, false));
                land.roads.push(road);
            }
        }
        centres.into_iter().for_each(|centre| land.settle(floor, centre));
        land
    }

    fn settle(&mut self, floor: Floor, centre: DVec2) {
        let mut village = Village { centre, buildings: vec![], fields: vec![], axis: DVec2::X };
        if let Some((shore, out)) = shore(floor, centre) {
            village.build(floor, Design::Pier, shore, out);
            village.axis = out.perp();
            self.roads.push(vec![centre, shore]);
            let mut search = waterways(floor, shore + out * 16.0);
            let end = search.by_ref().take_while(|it| it.cost < 260.0).last();
            let mut voyage = end.map(|end| evenly(&search.way_to(end))).unwrap_or_default();
            // The search can step over a sandbar.
            let is_shoal =
                |&at: &DVec2| floor.around(at, 3.0).chain([at]).any(|it| floor.is_dry_land(it));
            voyage.truncate(voyage.iter().position(is_shoal).unwrap_or(usize::MAX));
            self.rounds.extend((voyage.len() > 40).then(|| Round::along(&voyage, 2.0, true)));
        }
        let mut search = roads(floor, centre);
        let reached =
            Vec::from_iter(search.by_ref().take_while(|it| it.cost < 2.2 * STREET_LENGTH));
        for way in [village.axis, -village.axis] {
            let gain = |at: DVec2| {
                (at - centre).dot(way) - (at.distance(centre) - STREET_LENGTH).max(0.0) * 2.0
            };
            let end = reached.iter().max_by(|a, b| gain(a.at).total_cmp(&gain(b.at)));
            // A road that leaves that way is street enough.
            let is_apart = |end: &&Reached| {
                let mut others = self.roads.iter().flatten();
                others.all(|&it| nearest_copy(floor.terrain, it, centre).distance(end.at) > 14.0)
            };
            let street = end.filter(is_apart).map(|&end| search.way_to(end));
            self.roads.extend(street);
        }
        let points = self.roads.iter().flat_map(|road| {
            let points = evenly(road);
            Vec::from_iter(
                points.windows(2).map(|leg| (leg[0], (leg[1] - leg[0]).normalize_or_zero())),
            )
        });
        let mut streets = Vec::from_iter(
            (points.map(|(at, way)| (nearest_copy(floor.terrain, at, centre), way)))
                .filter(|(at, _)| at.distance(centre) < 2.0 * STREET_LENGTH),
        );
        streets.sort_by(|a, b| a.0.distance(centre).total_cmp(&b.0.distance(centre)));
        let style = Style::of(self.biome);
        let piers = village.buildings.len();
        // Where there is little level ground, people build on steeper, and farther out.
        for tolerance in [1.0, 1.5, 2.0] {
            if village.buildings.len() < piers + FEWEST_HOUSES {
                village.buildings.truncate(piers);
                village.line(floor, style, &streets, tolerance);
            }
        }
        if !style.crops.is_empty() {
            village.plough(floor, &streets);
        }
        self.villages.push(village);
    }
}

impl Village {
    fn build(&mut self, floor: Floor, design: Design, at: DVec2, facing: DVec2) {
        let foot = at.extend(floor.height(at));
        let highest = floor.around(at, 1.5).map(|it| floor.height(it)).fold(foot.z, f64::max);
        let water = floor.terrain.water_height().filter(|_| design == Design::Pier);
        self.buildings.push(Building {
            design,
            foot,
            floor: water.unwrap_or(highest.midpoint(foot.z)),
            yaw_degrees: bearing_degrees(facing),
            number: self.buildings.len(),
        });
    }

    /// Puts houses along points of streets, each with its direction. They thin out from the centre.
    fn line(&mut self, floor: Floor, style: &Style, streets: &[(DVec2, DVec2)], tolerance: f64) {
        let (mut random, mut design) = (Random(self.centre.element_sum() as u64), Design::Tower);
        for (point, side) in
            streets.iter().flat_map(|&(at, way)| [(at, way.perp()), (at, -way.perp())])
        {
            let at = point + side * (SETBACK + 1.5 * random.roll().abs());
            let farness = at.distance(self.centre) / (STREET_LENGTH * tolerance);
            let gap = YARD_RADIUS * (1.6 + 3.0 * farness * farness);
            if farness < 0.95
                && altitude(floor, at) >= style.freeboard
                && fall(floor, at, 2.4) < HOUSE_FALL * tolerance
                && streets.iter().all(|street| street.0.distance(at) > SETBACK - 0.4)
                && self.buildings.iter().all(|it| it.foot.truncate().distance(at) > gap)
            {
                self.build(floor, design, at, -side + side.perp() * 0.25 * random.roll());
                design = match farness + 0.6 * random.roll() {
                    ..0.35 => Design::House,
                    ..0.95 => Design::Cottage,
                    _ => Design::Farm,
                };
            }
        }
    }

    /// Lays fields in staggered rows, on what is left of the gentle ground.
    fn plough(&mut self, floor: Floor, streets: &[(DVec2, DVec2)]) {
        let plots = (-4..=4).flat_map(|row| (-3..=3).map(move |it| dvec2(it.into(), row.into())));
        let mut plots = Vec::from_iter(plots.map(|plot| {
            self.centre
                + self
                    .axis
                    .rotate((plot + DVec2::X * (0.37 * plot.y).fract()) * (2.0 * FIELD + 1.2))
        }));
        plots.retain(|&at| {
            at.distance(self.centre) < 48.0
                && fall(floor, at, FIELD.x) < FIELD_FALL
                && streets.iter().all(|street| street.0.distance(at) > FIELD.y)
                && self.buildings.iter().all(|it| it.foot.truncate().distance(at) > FIELD.x + 1.0)
        });
        plots.sort_by(|a, b| a.distance(self.centre).total_cmp(&b.distance(self.centre)));
        plots.truncate(7);
        self.fields = plots;
    }
}

/// Over the water, or else over the lowest ground, as on a 1024² map: beaches and floes grow with it.
fn altitude(floor: Floor, at: DVec2) -> f64 {
    let base = floor.terrain.water_height().unwrap_or(floor.terrain.height_range()[0]);
    (floor.height(at) - base) / floor.terrain.scale()
}

/// From the highest ground of a disc to its lowest. It is infinite if any of it is wet.
fn fall(floor: Floor, at: DVec2, radius: f64) -> f64 {
    let points = floor.around(at, radius).chain([at]);
    if !points.clone().all(|it| floor.is_dry_land(it)) {
        return f64::INFINITY;
    }
    let heights = points.map(|it| floor.height(it));
    let [low, high] =
        heights.fold([f64::MAX, f64::MIN], |[low, high], it| [low.min(it), high.max(it)]);
    high - low
}

/// People like room on gentle ground, low down, by the water, and a short way from their neighbours.
fn sites(floor: Floor, style: &Style) -> Vec<DVec2> {
    const STEPS: u32 = 86;
    let terrain = floor.terrain;
    let side = terrain.extent()[0];
    let is_firm = |at| floor.is_dry_land(at) && altitude(floor, at) >= style.freeboard;
    let appeal = |at: DVec2| {
        let rings = |radii: [f64; 3]| radii.into_iter().flat_map(move |it| floor.around(at, it));
        let room =
            rings([7.0, 14.0, 22.0]).filter(|&it| is_firm(it) && floor.normal(it).z > 0.93).count();
        let water =
            if rings([16.0, 25.0, 34.0]).all(|it| floor.is_dry_land(it)) { 1.0 } else { 12.0 };
        if room < 4 {
            0.0
        } else {
            water * (room * room) as f64 / (1.0 + altitude(floor, at) / 30.0)
        }
    };
    let places = (0..STEPS * STEPS).map(|it| dvec2((it % STEPS).into(), (it / STEPS).into()));
    let places = places.map(|cell| cell * side / f64::from(STEPS));
    let mut places = Vec::from_iter(
        (places.filter(|&at| side >= LEAST_SIDE && terrain.past_edge(at.x, at.y) < -80.0))
            .filter(|&at| is_firm(at) && fall(floor, at, 5.0) < 5.0)
            .map(|at| (at, appeal(at)))
            .filter(|place| place.1 > 0.0),
    );
    let mut centres = Vec::new();
    let distance = |from: DVec2, to: DVec2| nearest_copy(terrain, from, to).distance(to);
    for _ in 0..(VILLAGES * terrain.scale().min(2.0)) as usize {
        let worth = |&(at, appeal): &(DVec2, f64)| {
            let farness = centres.iter().map(|&it| distance(it, at) / 400.0).reduce(f64::min);
            appeal / (1.0 + farness.unwrap_or(distance(FIRST_PLACE, at) / 60.0).powi(2))
        };
        let Some(&(best, _)) = places.iter().max_by(|a, b| worth(a).total_cmp(&worth(b))) else {
            break;
        };
        places.retain(|place| distance(place.0, best) > LEAST_SPACING);
        centres.push(best);
    }
    centres
}

fn road(floor: Floor, from: DVec2, to: DVec2) -> Option<Vec<DVec2>> {
    let mut search = roads(floor, from).towards(to, 0.0);
    let end = search
        .by_ref()
        .take_while(|it| it.cost < DEAREST_ROAD)
        .find(|it| it.at.distance(to) < 4.5)?;
    Some([search.way_to(end), vec![to]].concat())
}

/// The nearest low bank with open water before it, and the way out.
fn shore(floor: Floor, centre: DVec2) -> Option<(DVec2, DVec2)> {
    let water = floor.terrain.water_height()?;
    let bank = |step: u32| {
        let out = heading(15.0 * f64::from(step));
        let wet =
            (0..FARTHEST_SHORE).map(f64::from).find(|&it| !floor.is_dry_land(centre + out * it))?;
        let at = centre + out * (wet - 1.5);
        let is_open = [9.0, 18.0].iter().all(|&it| is_navigable(floor, at + out * it));
        (floor.height(at) < water + 1.0 && is_open).then_some((at, out))
    };
    (0..24).filter_map(bank).min_by(|a, b| a.0.distance(centre).total_cmp(&b.0.distance(centre)))
}

/// Points along a way, one unit apart.
pub fn evenly(way: &[DVec2]) -> Vec<DVec2> {
    let (mut points, mut ahead) = (Vec::new(), 0.0);
    for leg in way.windows(2) {
        let length = leg[0].distance(leg[1]);
        while ahead < length {
            points.push(leg[0].lerp(leg[1], ahead / length));
            ahead += 1.0;
        }
        ahead -= length;
    }
    points
}
