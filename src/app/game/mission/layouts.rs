//! The six missions. Lengths are in paces.

use glam::DVec3;

use super::{
    Plan, Verb,
    planner::{BARE_EARTH, Lack, Planner, Spot},
};
use crate::{
    compass::bearing_degrees,
    earthwork::Grading,
    game::{Kind::*, field::State, route, weapons::Weapon},
};

fn as_base(_: &Planner, spot: &Spot) -> f64 {
    spot.worth_as_base()
}

/// For missiles: as far a view as can be had, with some cover still.
fn as_battery(_: &Planner, spot: &Spot) -> f64 {
    spot.worth_as_base() + 1.5 * spot.view
}

fn come_home(planner: &mut Planner) {
    planner.objective(
        Verb::Land,
        "HOME",
        "Fly home, and land on the pad",
        "You did not get away in time",
    );
}

/// So many places, each the next to the one before.
fn tour(planner: &mut Planner, count: usize, spacing: f64) -> Vec<Spot> {
    let mut spots: Vec<Spot> = Vec::new();
    for _ in 0..count {
        let far = |it: &Planner, spot: &Spot| {
            spots.last().map_or(0.0, |last| it.floor.paces(last.at, spot.at) / spacing)
        };
        let spot = planner.choose(spacing, |it, spot| as_base(it, spot) - far(it, spot));
        spots.push(spot);
    }
    spots
}

pub fn raid(mut planner: Planner) -> Result<Plan, Lack> {
    let bases = planner.objective(Verb::Destroy, "TARGETS", "Destroy the three bases", "");
    // A campaign begins with it, and its first base then has one gun, to learn on.
    let is_first = planner.orders.stage.is_some();
    let outpost: &[_] = if is_first { &[Radar, Gun] } else { &[Radar, Gun, Gun] };
    let spacing = planner.spacing;
    let battery = planner.choose(spacing, as_battery);
    planner.base(battery, &[MissileSite, Gun, Radar, Gun, Mortar], Some(bases));
    let depot = planner.choose(spacing, as_base);
    let last =
        if planner.chance() < 0.5 || is_first || planner.is_open { Tank } else { MissileSite };
    planner.base(
        depot,
        &[FuelTank, FuelTank, FuelTank, Gun, Helicopter, FlakTruck, last],
        Some(bases),
    );
    let first = planner.choose(spacing, as_base);
    planner.base(first, outpost, Some(bases));
    come_home(&mut planner);
    let pad = planner.safe_spot(first.at, 210.0);
    // One comes between the craft and home.
    planner.send_helicopter(battery.at, bearing_degrees((pad - battery.at).truncate()));
    let briefing = [
        "Destroy a radar post, a missile battery and a fuel depot.",
        "Close in behind a ridge. Rise, fire, and sink again.",
    ];
    planner.finish([pad, first.at], "Raid", briefing, 130.0)
}

pub fn convoy(mut planner: Planner) -> Result<Plan, Lack> {
    let (points, is_water) = planner.long_way(2.4 * planner.spacing)?;
    let [start, middle, end] =
        [0, 1, 2].map(|half| planner.foot(points[(points.len() - 1) * half / 2]));
    // They come from each end in turn, so that no one can wait where they set out.
    let back = Vec::from_iter(points.iter().rev().copied());
    let roads = [planner.path(back, is_water, 110.0), planner.unpainted_path(points, 110.0)];
    let columns: [&[_]; 4] = [
        &[Truck, Truck, Truck],
        &[Truck, Truck, FlakTruck, MortarCarrier],
        &[FlakTruck, Truck, Truck, Tank],
        &[FlakTruck, Truck, Truck, Truck, FlakTruck, MortarCarrier],
    ];
    let orders = [
        "Stop the first column",
        "The second comes from the other end",
        "The third has an escort of armour",
        "Stop the last column",
    ];
    for ((kinds, order), road) in columns.into_iter().zip(orders).zip(roads.into_iter().cycle()) {
        let group = planner.objective(Verb::Stop, "VEHICLES", order, "The convoy got through");
        planner.column(road, kinds, Some(group));
    }
    planner.send_helicopter(middle, bearing_degrees((end - middle).truncate()));
    for (at, kinds) in [(start, &[MissileSite, Gun, Gun][..]), (end, &[Gun, Mortar, Gun])] {
        let spot = planner.choose_near(at, 45.0, false);
        planner.base(spot, kinds, None);
    }
    let pad = planner.safe_spot(middle, 150.0);
    let briefing = match is_water {
        true => [
            "Four flotillas will come, from each end in turn. Let no boat through.",
            "Guards see the red water: catch the boats outside it.",
        ],
        false => [
            "Four columns will come, from each end in turn. Let none through.",
            "Guards see the red ground. Craters in the road buy time.",
        ],
    };
    planner.finish([pad, end], "Convoy", briefing, 140.0)
}

pub fn rescue(mut planner: Planner) -> Result<Plan, Lack> {
    let spacing = 1.25 * planner.spacing;
    let sites = tour(&mut planner, 3, spacing);
    let guards: [&[_]; 3] = [&[Gun, Radar], &[Gun, Gun], &[Gun, MissileSite]];
    let orders =
        ["Land beside the first crew", "Land beside the second crew", "Land beside the last crew"];
    for ((site, guards), order) in sites.iter().zip(guards).zip(orders) {
        let crew = planner.objective(Verb::Carry, "CREW", order, "One of the crew was killed");
        let middle = planner.clear(site.at, 15.0);
        planner.put(Helicopter, planner.beside(middle, 0.0, 9.0), None).state = State::Wrecked;
        // They hide until it is their turn.
        let due = State::Due(planner.objectives.len() - 1);
        for number in 0..4 {
            let at = planner.beside(middle, 25.0 + 16.0 * f64::from(number), 8.0);
            planner.put(Person, at, Some(crew)).state = due;
        }
        let post = planner.choose_near(middle, 95.0, true);
        planner.base(post, guards, None);
        // A patrol is on its way, and stops short of them.
        if let Some((_, mut points)) =
            planner.way(route::roads(planner.floor, middle.truncate()), 330.0, |_| 0.0)
        {
            points.retain(|point| planner.floor.paces(point.extend(0.0), middle) > 40.0);
            points.reverse();
            let road = planner.path(points, false, 32.0);
            // Where missiles close the high ground, flak would close the rest.
            let patrol: &[_] =
                if guards.contains(&MissileSite) { &[Tank] } else { &[Tank, FlakTruck] };
            planner.column(road, patrol, None);
        }
    }
    come_home(&mut planner);
    let pad = planner.safe_spot(sites[0].at, 300.0);
    planner.send_helicopter(sites[2].at, bearing_degrees((pad - sites[2].at).truncate()));
    let briefing = [
        "Three crews are down. Land beside each, and bring them home.",
        "Guns overlook the wrecks, and patrols are on their way.",
    ];
    planner.finish([pad, sites[0].at], "Rescue", briefing, 145.0)
}

pub fn night(mut planner: Planner) -> Result<Plan, Lack> {
    planner.nightfall();
    planner.par_damage = 0.1;
    let listen = Verb::Reach { range: 22.0, seconds: 4.0 };
    let masts = planner.objective(listen, "MASTS", "Hover by each mast to tap it", "");
    let spacing = 0.9 * planner.spacing;
    let posts = tour(&mut planner, 5, spacing);
    for (number, post) in posts.iter().enumerate() {
        let foot = planner.clear(post.at, 6.0);
        planner.put(Mast, foot, Some(masts));
        // They stand too far off to see the mast in the dark.
        let guard = planner.choose_near(foot, 85.0, true);
        let kinds: &[_] = match number {
            0 | 1 => &[Searchlight, Gun, Gun],
            2 => &[Searchlight, Gun, Helicopter, Gun],
            _ => &[Searchlight, Gun, Gun, Gun],
        };
        planner.base(Spot { cover: 1.0, ..guard }, kinds, None);
    }
    come_home(&mut planner);
    let pad = planner.safe_spot(posts[0].at, 260.0);
    let briefing = [
        "Tap five masts in any order, and come home. You need not fire a shot.",
        "Guns are blind until a beam, your lamp or your fire shows you.",
    ];
    planner.finish([pad, posts[0].at], "Night", briefing, 130.0)
}

pub fn defence(mut planner: Planner) -> Result<Plan, Lack> {
    let (spacing, floor) = (planner.spacing, planner.floor);
    let (points, is_water) = planner.long_way(3.0 * spacing)?;
    // The village is halfway along, so that they come from both ends.
    let half = points.len() / 2;
    let (centre, along) =
        (planner.foot(points[half]), bearing_degrees(points[half + 1] - points[half]));
    let ways = [points[..=half].to_vec(), points[half..].iter().rev().copied().collect()];
    let far_ends = [0, 1].map(|way| planner.foot(ways[way][0]));
    let houses = planner.objective(Verb::Protect, "HOUSES", "", "The village was destroyed");
    let centre = planner.clear(centre, 17.0);
    planner.take(centre);
    for (turn_degrees, paces) in
        [(35.0, 12.0), (90.0, 7.5), (145.0, 12.0), (-40.0, 11.0), (-100.0, 7.5), (-150.0, 13.0)]
    {
        planner
            .put(House, planner.beside(centre, along + turn_degrees, paces), Some(houses))
            .yaw_degrees = along;
    }
    let roads = ways.map(|points| planner.path(points, is_water, 55.0));
    // Open ground has no cover from missiles, nor from more flak.
    let carrier = if planner.is_open { Artillery } else { MissileCarrier };
    let waves: [(_, [&[_]; 2]); 4] = [
        ("Stop the first wave", [&[Tank, Tank, Artillery], &[]]),
        ("The second wave comes from the other side", [&[], &[FlakTruck, Artillery, Artillery]]),
        ("The third wave is better guarded", [&[Tank, Artillery, carrier], &[]]),
        ("The last wave comes from both sides", [&[FlakTruck, Artillery], &[Artillery, carrier]]),
    ];
    for (number, (order, columns)) in waves.into_iter().enumerate() {
        let wave = planner.objective(Verb::Destroy, "ATTACKERS", order, "");
        for (road, kinds) in roads.into_iter().zip(columns) {
            planner.column(road, kinds, Some(wave));
        }
        if number == 3 {
            planner.send_helicopter(centre, along + 90.0).group = Some(wave);
        }
    }
    // Each way has a guard, unless that would be near enough to fire on the village.
    for end in far_ends {
        let kinds: &[_] = match planner.floor.paces(end, centre) {
            ..290.0 => continue,
            ..440.0 => &[Gun, Mortar],
            _ => &[MissileSite, Gun],
        };
        let spot = planner.choose_near(end, 50.0, false);
        planner.base(spot, kinds, None);
    }
    let firm =
        |at: &DVec3| floor.normal(at.truncate()).z - (at.z - centre.z).abs() / (40.0 * floor.pace);
    let beside = [70.0, 110.0, -70.0, -110.0]
        .map(|turn| planner.foot(planner.beside(centre, along + turn, 42.0).truncate()));
    let pad = beside.into_iter().max_by(|a, b| firm(a).total_cmp(&firm(b))).unwrap_or(centre);
    let briefing = [
        "Four waves are coming for the village. Keep it standing.",
        "Their artillery stops far out: go and meet it.",
    ];
    planner.finish([pad, far_ends[0]], "Defence", briefing, 135.0)
}

pub fn breach(mut planner: Planner) -> Result<Plan, Lack> {
    const WALL_RADIUS: f64 = 30.0;
    const WALL_HEIGHT: f64 = 12.0;
    (planner.combat.rocket, planner.combat.rockets) = (&Weapon::HEAVY_ROCKET, 18);
    let spacing = planner.spacing;
    let fort = planner
        .choose(spacing, |_, spot| 4.0 * spot.firmness + 4.0 * spot.view + spot.cover.min(0.2));
    let middle = planner.clear(fort.at, WALL_RADIUS - 2.0);
    let ring = Vec::from_iter(
        (0..=24).map(|step| planner.beside(middle, 15.0 * f64::from(step), WALL_RADIUS).truncate()),
    );
    let height = middle.z + WALL_HEIGHT * planner.floor.pace;
    planner.lay(&ring, 2.5, BARE_EARTH, Some(Grading { height, slope_width: 8.0, cuts: false }));

    let radar_post = planner.objective(
        Verb::Destroy,
        "RADAR POST",
        "First blind them: destroy the radar post",
        "",
    );
    let bunker =
        planner.objective(Verb::Destroy, "BUNKER", "Blast through the wall to the bunker", "");
    planner.put(Bunker, middle, Some(bunker));
    let turn_degrees = 360.0 * planner.chance();
    for (kind, round) in [(Gun, 0.0), (Gun, 120.0), (Mortar, 180.0), (Gun, 240.0)] {
        planner.put(kind, planner.beside(middle, turn_degrees + round, 15.0), None);
    }
    let codes = Verb::Reach { range: 13.0, seconds: 2.5 };
    let mast = planner.objective(codes, "CODES", "Fly in, and hover by the mast", "");
    planner.put(Mast, planner.beside(middle, turn_degrees + 60.0, 7.0), Some(mast));
    come_home(&mut planner);
    planner.objectives.last_mut().into_iter().for_each(|home| home.most_seconds = Some(60.0));

    let posts = [(&[MissileSite, Gun, Gun], None), (&[Gun, Radar, Gun], Some(radar_post))];
    let [_, first] = posts.map(|(kinds, group)| {
        let spot = planner.choose(0.6 * spacing, |it, spot| {
            as_battery(it, spot) - 0.02 * it.floor.paces(spot.at, middle)
        });
        planner.base(spot, kinds, group);
        spot.at
    });
    let pad = planner.safe_spot(middle, 300.0);
    for turn_degrees in [-35.0, 35.0] {
        planner.send_helicopter(middle, bearing_degrees((pad - middle).truncate()) + turn_degrees);
    }
    let briefing = [
        "Knock out the radar post and the bunker, take the codes, and get away.",
        "Only a level rocket gets under the bunker's roof: dig a gap in its wall.",
    ];
    planner.finish([pad, first], "Breach", briefing, 115.0)
}
