//! Rockets, sites and whole sorties.

use glam::dvec3;

use super::*;
use crate::crater::Crater;
use crate::game::{
    Outcome,
    pilot::Contest,
    sites::{Defences, Kind, Site},
};

/// Lets the autopilot fly a sortie, and digs its craters.
fn raid(mut world: World) -> Pilot {
    let mut pilot = hovering(0.0, 0.0, 0.0, world.terrain());
    pilot.start(Game::Sortie, world.terrain(), None, &Default::default());
    pilot.autopilot = true;
    for _ in 0..600 * 30 {
        pilot.advance(1.0 / 30.0, &Controls::default(), world.terrain());
        for event in std::mem::take(&mut pilot.events) {
            event.crater(world.terrain()).into_iter().for_each(|it| it.dig(&mut world).unwrap());
        }
        if !pilot.is_competing() {
            break;
        }
    }
    pilot
}

#[test]
fn the_autopilot_wins_in_every_biome_on_a_plain_and_at_sea_but_sets_no_best() {
    let level = |water_level| {
        let mut options = LoadOptions::default();
        options.water_level = water_level;
        World::from_heights((360, 360), &[9000; 360 * 360], &options).unwrap()
    };
    let worlds = Biome::ALL.map(|biome| generated(biome, 360));
    for (number, world) in worlds.into_iter().chain([None, Some(20.0)].map(level)).enumerate() {
        let pilot = raid(world);
        let sortie = pilot.sortie().unwrap();
        let case = format!("{number}: {:?}, {} left", sortie.outcome, sortie.standing().count());
        let Some(Outcome::Won(finish)) = sortie.outcome else { panic!("{case}") };
        assert!((90.0..300.0).contains(&finish.seconds) && !finish.is_best(), "{case}");
    }
}

/// Flies east at a base, and stops to fire at whatever is locked. Returns the damage.
fn damage_of_an_approach(terrain: &Terrain, z: f64) -> f64 {
    let mut pilot = hovering(0.0, 0.0, 0.0, terrain);
    pilot.start(Game::Sortie, terrain, None, &Default::default());
    let Some(Contest::Sortie(sortie)) = &mut pilot.contest else { unreachable!() };
    let site = |(kind, x)| Site::new(kind, 0, dvec3(x, 1.0, 0.0));
    sortie.defences = Defences::new(
        [(Kind::Radar, 730.0), (Kind::Gun, 700.0), (Kind::Gun, 715.0)].map(site).into(),
    );
    pilot.go_to(&Camera::level(100.0, 1.0, z, 90.0), terrain);
    while pilot.is_competing() && pilot.sortie().unwrap().standing().next().is_some() {
        let fire = pilot.rockets.lock.is_some();
        let forward = f64::from(!fire);
        pilot.advance(1.0 / 30.0, &Controls { fire, forward, ..Controls::default() }, terrain);
        assert!(pilot.craft(terrain).position.x < 900.0, "it overshot");
    }
    pilot.sortie().unwrap().damage
}

#[test]
fn a_straight_high_approach_takes_far_more_damage_than_a_low_one() {
    // Sites' copies would be all round a strip that is two units wide, so only x matters.
    let terrain = strip(|x| (22.0 - 0.5 * (x as f64 - 590.0).abs()).max(0.0));
    let [low, high] = [8.0, 90.0].map(|z| damage_of_an_approach(&terrain, z));
    assert!(high > 0.5 && high > 3.0 * low, "{high} against {low}");
}

#[test]
fn no_site_fires_or_is_locked_through_a_ridge() {
    let terrain = strip(|x| (30.0 - 3.0 * (x as f64 - 650.0).abs()).max(0.0));
    let mut pilot = hovering(0.0, 0.0, 0.0, &terrain);
    pilot.start(Game::Sortie, &terrain, None, &Default::default());
    let Some(Contest::Sortie(sortie)) = &mut pilot.contest else { unreachable!() };
    sortie.defences = Defences::new(vec![Site::new(Kind::Gun, 0, dvec3(700.0, 1.0, 0.0))]);
    for (z, is_seen) in [(30.0, false), (80.0, true)] {
        pilot.go_to(&Camera::level(610.0, 1.0, z, 90.0), &terrain);
        fly(&mut pilot, &terrain, &Controls::default(), 4.0);
        let was_shot_at = pilot.events.iter().any(|event| matches!(event, Event::Shot(_)));
        let is_warned = pilot.sortie().unwrap().threat().is_some();
        assert_eq!([was_shot_at, is_warned, pilot.rockets.lock.is_some()], [is_seen; 3]);
    }
}

#[test]
fn in_free_flight_a_rocket_leaves_a_crater_where_the_sight_lay() {
    let terrain = plain();
    let mut pilot = hovering(100.0, 12.0, 90.0, &terrain);
    let sight = pilot.rockets.sight(&pilot.craft(&terrain), pilot.floor(&terrain), &[]);
    fly(&mut pilot, &terrain, &Controls { fire: true, ..Controls::default() }, 0.1);
    fly(&mut pilot, &terrain, &Controls::default(), 1.0);
    let craters: Vec<_> = pilot.events.iter().filter_map(|event| event.crater(&terrain)).collect();
    assert_eq!(craters, [Crater { centre: [170.0, 1.0], radius: 5.0 }]);
    assert!(sight.distance(dvec3(170.0, 1.0, 0.0)) < 0.01);
}
