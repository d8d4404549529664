//! How the craft flies, lands and crashes.

use super::*;
use crate::game::floor::ground_under;

fn last(track: Vec<Craft>) -> Craft {
    *track.last().unwrap()
}

#[test]
fn the_free_camera_moves_at_its_stated_speeds_and_stops_at_once() {
    let world = plain();
    let mut run = hovering(0.0, 50.0, 90.0, &world);
    run.game.simulation.handling = Handling::Free;
    let moved = last(run.fly(&Controls { climb: 1.0, ..forward() }, 1.0)).position;
    assert!((moved.x - 120.0).abs() < 2.1 && (moved.z - 140.0).abs() < 1.6, "{moved}");
    let turned = last(run.fly(&Controls { turn_right: 1.0, ..climbing(0.0) }, 1.0));
    assert!((turned.yaw_degrees - 193.0).abs() < 2.0 && turned.position.x < 120.1, "{turned:?}");
}

#[test]
fn the_helicopter_cruises_at_40_boosts_to_120_and_a_tap_moves_it_a_little() {
    let world = plain();
    for (boost, speed) in [(false, 40.0), (true, 120.0)] {
        let mut run = hovering(0.0, 20.0, 90.0, &world);
        let craft = last(run.fly(&Controls { boost, ..forward() }, 6.0));
        assert!((craft.velocity.x - speed).abs() < 0.1 && (craft.position.z - 20.0).abs() < 0.01);
    }
    let mut run = hovering(0.0, 20.0, 90.0, &world);
    run.fly(&Controls { turn_right: 1.0, climb: 1.0, ..forward() }, 0.1);
    let craft = last(run.fly(&Controls::default(), 6.0));
    let moved = [craft.position.x, craft.yaw_degrees - 90.0, craft.position.z - 20.0];
    assert!(moved.iter().all(|moved| (0.3..3.0).contains(moved)), "{moved:?}");
    assert_eq!((craft.dip_degrees, craft.roll_degrees), (0.0, 0.0));
}

#[test]
fn it_banks_and_drifts_alike_at_any_frame_rate() {
    let world = plain();
    let [slow, fast] = [30, 240].map(|fps| {
        let mut run = hovering(0.0, 50.0, 0.0, &world);
        let controls = Controls { turn_right: 1.0, ..forward() };
        (0..2 * fps).map(|_| run.step(1.0 / f64::from(fps), &controls)).last().unwrap()
    });
    assert!(slow.roll_degrees > 10.0 && slow.dip_degrees > 2.0, "{slow:?}");
    assert!(slow.position.distance(fast.position) < 1e-6, "{slow:?} against {fast:?}");
}

#[test]
fn it_climbs_before_a_ridge_pays_in_speed_and_comes_back_down_to_the_chosen_height() {
    let world = strip(|x| (100.0 - 1.4 * (x as f64 - 400.0).abs()).max(0.0));
    let floor = Floor::new(world.world.terrain(), None);
    let track = hovering(200.0, 10.0, 90.0, &world).fly(&forward(), 18.0);
    let at = |x: f64| track.iter().find(|craft| craft.position.x > x).unwrap();
    let lowest = track.iter().map(|craft| craft.height(floor)).fold(f64::MAX, f64::min);
    assert!(lowest > 2.0, "{lowest}");
    assert!(at(330.0).position.z > 14.0 && at(375.0).velocity.x < 32.0, "{:?}", at(375.0));
    assert!((at(700.0).position.z - 10.0).abs() < 1.0, "{:?}", at(700.0));
}

#[test]
fn a_climb_eases_into_the_ceiling() {
    for (side, ceiling) in [(1024, 1200.0), (8192, 2000.0)] {
        let world = ground((side, 2), Edge::Wrap, |_| 0.0);
        for handling in [Handling::Helicopter, Handling::Free] {
            let mut run = hovering(0.0, 100.0, 0.0, &world);
            run.game.simulation.handling = handling;
            let track = run.fly(&Controls { boost: true, ..climbing(1.0) }, 25.0);
            assert!(track.iter().all(|craft| craft.position.z < ceiling + 0.01), "{side}");
            assert!(last(track).position.z > ceiling - 1.0, "{side} {handling:?}");
        }
    }
}

#[test]
fn it_lands_on_level_ground_takes_off_again_and_only_skims_slopes_and_water() {
    let world = mountain();
    let mut run = hovering(100.0, 60.0, 90.0, &world);
    let landed = last(run.fly(&climbing(-1.0), 8.0));
    assert_eq!((landed.footing, &run.events[..]), (Footing::Landed, &[Event::Touch][..]));
    let flying = last(run.fly(&forward(), 4.0));
    assert!(flying.footing == Footing::Airborne && flying.position.z > 7.0, "{flying:?}");

    let mut options = LoadOptions::default();
    options.water_level = Some(5.0);
    let sea = LoadedWorld::new(
        plain().spec,
        World::from_heights((1024, 2), &[0; 2048], &options).unwrap(),
    );
    for world in [&world, &sea] {
        let craft = last(hovering(450.0, 99.0, 0.0, world).fly(&climbing(-1.0), 9.0));
        let height = craft.height(Floor::new(world.world.terrain(), None));
        assert!(craft.footing == Footing::Airborne && (0.5..2.0).contains(&height), "{craft:?}");
    }
}

fn cliff() -> LoadedWorld {
    strip(|x| if x < 500 { 0.0 } else { 200.0 })
}

#[test]
fn holding_forward_never_crashes_or_sticks() {
    let mut random = fastrand::Rng::with_seed(3);
    let needles: Vec<_> = (0..1024).map(|_| 250.0 * random.f64().powi(9)).collect();
    for world in [cliff(), mountain(), strip(|x| needles[x])] {
        for climb in [0.0, -1.0] {
            let controls = Controls { climb, ..forward() };
            let track = hovering(380.0, 9.0, 90.0, &world).fly(&controls, 90.0);
            let is_safe = |craft: &Craft| {
                craft.footing == Footing::Airborne
                    && craft.position.z
                        >= ground_under(world.world.terrain(), craft.position.truncate())
            };
            assert!(track.iter().all(is_safe) && last(track).position.x > 600.0, "{climb}");
        }
    }
}

#[test]
fn a_dive_or_a_cliff_at_full_speed_crashes_and_the_craft_is_soon_back() {
    let world = cliff();
    for controls in [forward(), climbing(-1.0)] {
        let mut run = hovering(100.0, 40.0, 90.0, &world);
        let track = run.fly(&Controls { boost: true, ..controls }, 8.0);
        let crash = track.iter().position(|craft| craft.footing == Footing::Wrecked).unwrap();
        let back = &track[crash + 55];
        assert!(back.footing == Footing::Airborne && back.position.x < track[crash].position.x);
        assert!(run.events.iter().any(|event| matches!(event, Event::Crash(_))));
    }
}

#[test]
fn where_the_ground_ends_the_craft_is_turned_back_and_cannot_slide_away() {
    let world = ground((1024, 1024), Edge::End, |_| 0.0);
    let floor = Floor::new(world.world.terrain(), None);
    let sliding = Controls { rightward: 1.0, boost: true, ..Controls::default() };
    for controls in [forward(), Controls { boost: true, ..forward() }, sliding] {
        let mut run = Run::free(&Camera::level(900.0, 900.0, 20.0, 80.0), &world);
        let track = run.fly(&controls, 12.0);
        let beyond = |craft: &Craft| floor.beyond_border(craft.position.truncate()).length();
        assert!(track.iter().all(|craft| beyond(craft) < 110.0), "{controls:?}");
        let has_returned = track.windows(2).any(|it| beyond(&it[0]) > 0.0 && beyond(&it[1]) == 0.0);
        assert!(controls == sliding || has_returned, "{controls:?}");
    }
}

#[test]
fn with_armour_a_dive_flares_a_brush_costs_some_and_only_a_hard_crash_wrecks() {
    let world = plain();
    let floor = Floor::new(world.world.terrain(), None);
    let at =
        |z| Craft { is_armoured: true, ..Craft::hovering(&Camera::level(0.0, 1.0, z, 0.0), floor) };
    let dive = Controls { climb: -1.0, boost: true, ..forward() };
    for z in [12.0, 20.0, 40.0] {
        let mut craft = at(z);
        assert_eq!((0..1200).find_map(|_| craft.fly(&dive, floor)), None, "{z}");
    }
    for (sink, is_wrecked) in [(25.0, false), (150.0, true)] {
        let mut craft = at(12.0);
        craft.position.z -= craft.height(floor) - 0.1;
        craft.velocity.z = -sink * floor.pace;
        let contact = (0..10).find_map(|_| craft.fly(&dive, floor)).unwrap();
        assert!(contact.is_harmful(), "{sink}");
        assert_eq!(craft.footing == Footing::Wrecked, is_wrecked, "{contact:?}");
    }
}
