//! Lays out a world's one sortie: a pad in the open, and bases in the valleys. Lengths are in paces.

use glam::{DVec2, DVec3};
use voxelspace::Terrain;

use super::{
    floor::{Floor, PAD_RADIUS, nearest_copy},
    route::Route,
    sites::{Kind, Site},
};
use crate::compass::{bearing_degrees, heading};

/// For each base, in the order in which they are met.
const GUNS: [usize; 8] = [1, 1, 1, 2, 2, 2, 2, 3];
/// A small map has fewer bases: each needs a square this wide, or their guns would all fire at once.
const BASE_SIDE: f64 = 300.0;
/// The theatre is the middle of the map, and at most this wide.
const SIDE: f64 = 1300.0;
/// Places tried along each of its sides.
const PLACES: u32 = 56;
/// The bases and the pad keep this fraction of its side apart, if they can.
const SPACING_FRACTION: f64 = 0.31;
/// The hills that hide a base are about this far from it, and count up to this height.
const HILLS: f64 = 70.0;
const HIDING_HEIGHT: f64 = 35.0;
/// How far from its radar a gun may stand.
const GUN_DISTANCES: [f64; 3] = [22.0, 30.0, 38.0];
/// The pad's deck over the highest ground under it, and over the grass there.
const DECK: f64 = 0.5;

pub struct Theatre {
    /// The middle of the pad's deck.
    pub pad: DVec3,
    /// It faces along the way to the first base.
    pub start_yaw_degrees: f64,
    /// Base by base, each with its radar first.
    pub sites: Vec<Site>,
    /// From the pad round the bases and back, by the valleys, in world units.
    pub tour_units: f64,
}

struct Surveyor<'a> {
    floor: Floor<'a>,
}

impl Theatre {
    /// Nothing but the ground decides where things are.
    pub fn lay(terrain: &Terrain) -> Self {
        let surveyor = Surveyor { floor: Floor::new(terrain, None) };
        let extent = DVec2::from(terrain.extent());
        let size = extent.min(DVec2::splat(SIDE * surveyor.floor.pace));
        let places: Vec<_> = (0..PLACES * PLACES)
            .map(|index| DVec2::new((index % PLACES).into(), (index / PLACES).into()) + 0.5)
            .map(|cell| extent / 2.0 + (cell / f64::from(PLACES) - 0.5) * size * 0.92)
            .map(|at| (surveyor.foot(at), surveyor.firmness(at), surveyor.hiding(at)))
            .collect();
        let best = |worth: &dyn Fn(DVec3, f64, f64) -> f64| {
            let rated = places.iter().map(|&(at, firm, hidden)| (worth(at, firm, hidden), at));
            rated.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(DVec3::ZERO, |best| best.1)
        };
        let apart = |a: DVec3, b: DVec3| (nearest_copy(terrain, a, b) - b).truncate().length();

        // Under the hills and not on them, but with room to fly.
        let pad = best(&|_, firm, hidden| 2.0 * firm - 4.0 * (hidden - 0.3).abs());
        let base_side = BASE_SIDE * surveyor.floor.pace;
        let guns = &GUNS[..((size / base_side).element_product() as usize).clamp(1, GUNS.len())];
        let spacing = base_side.max(SPACING_FRACTION * size.element_product().sqrt());
        let mut taken = vec![pad];
        for _ in guns {
            let room =
                |at| taken.iter().map(|&other| apart(at, other) / spacing).fold(1.0, f64::min);
            taken.push(best(&|at, firm, hidden| firm + 4.0 * hidden + 24.0 * room(at)));
        }

        // Each base is the nearest to the one before, by the valleys.
        let plot = |from: DVec3, goals: &[DVec3]| {
            let goals = goals.iter().map(|&goal| nearest_copy(terrain, goal, from).truncate());
            Route::plot(surveyor.floor, from.truncate(), &Vec::from_iter(goals))
        };
        let mut bases = taken.split_off(1);
        let (mut sites, mut from, mut tour_units) = (Vec::new(), pad, 0.0);
        for (base, &guns) in guns.iter().enumerate() {
            let route = plot(from, &bases);
            let radar = route.goal().map_or(pad, |goal| surveyor.foot(goal));
            bases.sort_by(|&a, &b| apart(b, radar).total_cmp(&apart(a, radar)));
            bases.pop();
            tour_units += route.length_units();
            from = radar;
            sites.push(Site::new(Kind::Radar, base, radar));
            for _ in 0..guns {
                sites.push(Site::new(Kind::Gun, base, surveyor.place_for_gun(radar, &sites)));
            }
        }
        let under_deck = surveyor.ring(pad.truncate(), PAD_RADIUS).fold(pad.z, f64::max);
        let mut way_out = Route::default();
        way_out.follow(surveyor.floor, pad.truncate(), &[sites[0].foot.truncate()]);
        Self {
            pad: pad.with_z(under_deck + DECK * surveyor.floor.pace),
            start_yaw_degrees: way_out
                .next()
                .map_or(0.0, |it| bearing_degrees(it - pad.truncate())),
            sites,
            tour_units: tour_units + plot(from, &[pad]).length_units(),
        }
    }
}

impl Surveyor<'_> {
    fn foot(&self, at: DVec2) -> DVec3 {
        at.extend(self.floor.height(at))
    }

    fn around(&self, at: DVec2, radius: f64) -> impl Iterator<Item = DVec2> {
        (0..8).map(move |step| at + heading(45.0 * f64::from(step)) * (radius * self.floor.pace))
    }

    /// The heights round a point.
    fn ring(&self, at: DVec2, radius: f64) -> impl Iterator<Item = f64> {
        self.around(at, radius).map(|at| self.foot(at).z)
    }

    /// 0 for a level, dry clearing, and less for anything else.
    fn firmness(&self, at: DVec2) -> f64 {
        let height = self.foot(at).z;
        let unevenness = self.ring(at, PAD_RADIUS).map(|z| (z - height).abs()).fold(0.0, f64::max);
        let spots = self.around(at, 1.5 * PAD_RADIUS).chain([at]);
        let wet = spots.filter(|at| !self.floor.is_dry_land(*at)).count();
        let trees =
            self.floor.terrain.plants_around(at.x, at.y, 1.6 * PAD_RADIUS * self.floor.pace);
        -(unevenness / self.floor.pace).min(12.0) - 1.5 * wet as f64 - (trees as f64).min(4.0)
    }

    /// From 0 in the open to 1 with hills all round.
    fn hiding(&self, at: DVec2) -> f64 {
        let height = self.foot(at).z;
        let hides = |z: f64| ((z - height) / (HIDING_HEIGHT * self.floor.pace)).clamp(0.0, 1.0);
        self.ring(at, HILLS).map(hides).sum::<f64>() / 8.0
    }

    /// The firmest ground near a radar, and about as high, that no other site is near.
    fn place_for_gun(&self, radar: DVec3, others: &[Site]) -> DVec3 {
        let worth = |at: DVec3| {
            let room = others.iter().map(|site| site.foot.distance(at) / self.floor.pace);
            self.firmness(at.truncate()) - 0.2 * (at.z - radar.z).abs() / self.floor.pace
                + room.fold(GUN_DISTANCES[0], f64::min)
        };
        let places = GUN_DISTANCES.into_iter().flat_map(|far| self.around(radar.truncate(), far));
        places
            .map(|at| self.foot(at))
            .max_by(|&a, &b| worth(a).total_cmp(&worth(b)))
            .unwrap_or(radar)
    }
}
