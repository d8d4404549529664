//! Whole flights, simulated.

use std::fs;

use clap::ValueEnum;
use voxelspace::{
    Biome, Camera, Edge, Frame, LoadOptions, Renderer, Settings, Shape, Source, Sun, Terrain,
    World, project,
};

use super::{
    Controls, Handling, Pilot, Trial,
    best_run::BestRunFile,
    chase,
    course::Course,
    craft::{Craft, HARD_FLOOR_UNITS, ground_under},
    opening_view,
};
use crate::{
    files::flight::try_mutations,
    flight::{Flight, Keyframe},
};

const FORWARD: Controls = Controls {
    forward: 1.0,
    rightward: 0.0,
    climb: 0.0,
    turn_right: 0.0,
    look_up: 0.0,
    roll_right: 0.0,
    boost: false,
    sun_right: 0.0,
    sun_up: 0.0,
};

fn plain() -> Terrain {
    Terrain::new((1024, 2), &[0; 2048], &[0; 2048], Edge::Wrap).unwrap()
}

/// Flies at `fps`, and returns the least height over the ground.
fn fly(pilot: &mut Pilot, terrain: &Terrain, controls: &Controls, seconds: u32, fps: u32) -> f64 {
    let frame = |_| {
        pilot.advance(1.0 / f64::from(fps), controls, terrain);
        let camera = pilot.camera(terrain);
        camera.z - terrain.height_at(camera.x, camera.y)
    };
    (0..seconds * fps).map(frame).fold(f64::INFINITY, f64::min)
}

#[test]
fn the_free_camera_moves_at_its_stated_speeds_and_stops_at_once() {
    let terrain = plain();
    let mut pilot = Pilot::new(&Camera::level(0.0, 0.0, 50.0, 90.0), &terrain);
    pilot.handling = Handling::Free;
    fly(&mut pilot, &terrain, &Controls { climb: 1.0, ..FORWARD }, 1, 60);
    let camera = pilot.camera(&terrain);
    assert!((camera.x - 120.0).abs() < 1.1 && (camera.z - 140.0).abs() < 1.0, "{camera:?}");
    fly(&mut pilot, &terrain, &Controls { turn_right: 1.0, ..Controls::default() }, 1, 60);
    let turned = pilot.camera(&terrain);
    assert!(
        ((turned.yaw_degrees - 90.0).to_radians() - 1.8).abs() < 0.03 && turned.x < 120.1,
        "{turned:?}"
    );
}

#[test]
fn the_helicopter_banks_dips_and_drifts_alike_at_any_frame_rate() {
    let terrain = plain();
    let [slow, fast] = [30, 240].map(|fps| {
        let mut pilot = Pilot::new(&Camera::level(0.0, 0.0, 50.0, 0.0), &terrain);
        fly(&mut pilot, &terrain, &Controls { turn_right: 1.0, ..FORWARD }, 2, fps);
        let turning = pilot.camera(&terrain);
        assert!(turning.roll_degrees > 10.0 && turning.pitch_degrees < -2.0, "{turning:?}");
        fly(&mut pilot, &terrain, &Controls::default(), 8, fps);
        let rested = pilot.camera(&terrain);
        assert!((rested.x - turning.x).hypot(rested.y - turning.y) > 20.0);
        assert_eq!((rested.pitch_degrees, rested.roll_degrees), (0.0, 0.0));
        rested
    });
    assert!((slow.x - fast.x).hypot(slow.y - fast.y) < 1.1, "{slow:?} against {fast:?}");
}

#[test]
fn a_climb_eases_into_the_ceiling() {
    let climb = Controls { climb: 1.0, boost: true, ..Controls::default() };
    for (side, ceiling) in [(256, 300.0), (1024, 1200.0), (8192, 2000.0)] {
        let terrain =
            Terrain::new((side, 2), &vec![0; 2 * side], &vec![0; 2 * side], Edge::Wrap).unwrap();
        for handling in [Handling::Helicopter, Handling::Free] {
            let mut craft = Craft::new(&Camera::level(0.0, 0.0, 100.0, 0.0));
            for _ in 0..2400 {
                let before = craft.velocity.z;
                craft.tick(&climb, handling, &terrain);
                assert!(craft.position.z < ceiling + 0.01, "{side}: {craft:?}");
                assert!(craft.velocity.z > 0.95 * before - 0.01, "a jolt on {side}: {craft:?}");
            }
            assert!(craft.position.z > ceiling - 1.0, "{side}: {craft:?}");
        }
    }
}

fn spikes() -> Terrain {
    let mut random = fastrand::Rng::with_seed(3);
    let heights: Vec<u16> = (0..64 * 64).map(|_| random.u16(..)).collect();
    Terrain::new((64, 64), &heights, &[0; 64 * 64], Edge::Mirror).unwrap()
}

const DIVE: Controls = Controls { climb: -1.0, boost: true, ..FORWARD };

/// The craft itself is watched, since the pilot's camera has a floor of its own.
#[test]
fn nothing_dives_into_spiky_ground() {
    let terrain = spikes();
    let floor = HARD_FLOOR_UNITS * terrain.scale();
    for handling in [Handling::Helicopter, Handling::Free] {
        let mut craft = Craft::new(&Camera::level(5.0, 5.0, 20.0, 33.0));
        let tick = |_| {
            craft.tick(&DIVE, handling, &terrain);
            craft.position.z - ground_under(&terrain, craft.position.truncate())
        };
        let least = (0..2400).map(tick).fold(f64::INFINITY, f64::min);
        assert!((least - floor).abs() < 1e-9, "{handling:?} came within {least}, not {floor}");
    }
}

#[test]
fn the_camera_clears_a_spike_between_two_ticks() {
    let terrain = spikes();
    for handling in [Handling::Helicopter, Handling::Free] {
        let mut pilot = Pilot::new(&Camera::level(5.0, 5.0, -100.0, 33.0), &terrain);
        pilot.handling = handling;
        let least = fly(&mut pilot, &terrain, &DIVE, 20, 77);
        assert!(least >= 0.0, "{handling:?}: {least}");
    }
}

#[test]
fn the_autopilot_keeps_clear_for_ten_minutes_and_finishes_the_course_in_every_biome() {
    for &biome in Biome::value_variants() {
        let source = Source::Seed { seed: 5, side: 256 };
        let mut options = LoadOptions::default();
        options.biome = Some(biome);
        let world = World::load(&source, &options, &|_| ()).unwrap();
        let terrain = world.terrain();
        // Well clear of the floor that would catch it.
        let margin = 2.0 * HARD_FLOOR_UNITS * terrain.scale();
        let mut pilot = Pilot::new(&opening_view(terrain, &source), terrain);
        pilot.autopilot = true;
        let mut travelled = 0.0;
        let mut ground = 0.0;
        for _ in 0..600 {
            let clearance = fly(&mut pilot, terrain, &Controls::default(), 1, 30);
            assert!(clearance > margin, "{biome:?}: {clearance}");
            travelled += pilot.units_per_second() / terrain.scale();
            ground += terrain.height_at(pilot.camera(terrain).x, pilot.camera(terrain).y) / 600.0;
        }
        assert!(travelled > 600.0 * 40.0, "{biome:?} dawdled: {travelled}");
        let mean_ground = (0..256 * 256)
            .map(|n| terrain.height_at(f64::from(n % 256), f64::from(n / 256)))
            .sum::<f64>()
            / 65_536.0;
        assert!(
            ground < mean_ground,
            "{biome:?} shunned the valleys: {ground} against {mean_ground}"
        );

        let mut trial = Trial::new(terrain, None, &[]);
        pilot.go_to(&trial.start(), terrain);
        pilot.trial = Some(trial);
        assert!(fly(&mut pilot, terrain, &Controls::default(), 70, 30) > margin, "{biome:?}");
        let trial = pilot.trial.as_mut().unwrap();
        assert!(trial.best_seconds().is_some(), "{biome:?}: {:?}", trial.progress());
        let above = Craft::new(&Camera { z: 1e3, ..trial.start() });
        let objects = trial.objects(&above, terrain);
        assert!(objects.iter().any(|object| object.shape == Shape::Helicopter));
    }
}

/// A plain, and from x = 400 a slope of 55° up to a plateau.
fn mountain() -> Terrain {
    let height = |index: usize| ((index % 1024).saturating_sub(400) * 367).min(60_000) as u16;
    let heights: Vec<_> = (0..2048).map(height).collect();
    Terrain::new((1024, 2), &heights, &[0; 2048], Edge::Mirror).unwrap()
}

#[test]
fn the_helicopter_climbs_before_a_slope_and_pays_in_speed() {
    let terrain = mountain();
    let mut craft = Craft::new(&Camera::level(0.0, 1.0, 10.0, 90.0));
    let mut track = Vec::new();
    while craft.position.x < 600.0 {
        craft.tick(&FORWARD, Handling::Helicopter, &terrain);
        let clearance = craft.position.z - ground_under(&terrain, craft.position.truncate());
        assert!(
            clearance > 2.0 * HARD_FLOOR_UNITS && craft.velocity.length() < 120.01,
            "{craft:?}"
        );
        track.push(craft);
        assert!(track.len() < 2400, "it is stuck: {craft:?}");
    }
    let at = |x: f64| track.iter().find(|craft| craft.position.x > x).unwrap();
    assert!(at(400.0).position.z > 30.0, "{:?}", at(400.0));
    assert!(at(480.0).velocity.length() < 90.0, "{:?}", at(480.0));
}

#[test]
fn the_chase_keeps_the_craft_in_view_and_the_eye_out_of_the_ground() {
    let terrain = mountain();
    for pitch_degrees in [-90.0, -30.0, 0.0, 45.0, 90.0] {
        for yaw_degrees in [0.0, 90.0, 270.0] {
            let low = Camera::level(450.0, 1.0, 0.0, yaw_degrees);
            let mut craft = Craft::new(&Camera { pitch_degrees, ..low });
            craft.leave_ground(&terrain);
            let eye = chase::eye(&craft, &terrain, chase::USUAL_FOOT_SLOPE);
            assert!(eye.z > terrain.height_at(eye.x, eye.y) + 1.0, "{eye:?}");
            let seen = project(craft.position.into(), &eye, &Settings::classic(), (640, 480));
            let seen = seen.unwrap();
            assert!((seen.x - 320.0).abs() < 1.0 && (240.0..400.0).contains(&seen.y), "{eye:?}");
        }
    }
}

#[test]
fn a_cliff_behind_the_craft_brings_the_eye_closer_and_not_over_its_top() {
    let heights: Vec<_> =
        (0..2048).map(|index| if index % 1024 < 400 { 60_000 } else { 0 }).collect();
    let terrain = Terrain::new((1024, 2), &heights, &[0; 2048], Edge::Mirror).unwrap();
    let seen: Vec<_> = (4010..4100)
        .map(|tenths| {
            let craft = Craft::new(&Camera::level(f64::from(tenths) / 10.0, 1.0, 8.0, 90.0));
            let eye = chase::eye(&craft, &terrain, chase::USUAL_FOOT_SLOPE);
            assert!((terrain.height_at(eye.x, eye.y)..17.0).contains(&eye.z), "{eye:?}");
            chase::is_clear_of_craft(&eye, &craft, &terrain)
        })
        .collect();
    assert!(!seen[0] && seen[89]);
}

#[test]
fn a_trial_counts_down_and_its_best_run_outlasts_it_unless_damaged() {
    let load = |azimuth_degrees| {
        let mut options = LoadOptions::default();
        options.sun = Some(Sun { azimuth_degrees, elevation_degrees: 30.0 });
        World::load(&Source::Seed { seed: 5, side: 128 }, &options, &|_| ()).unwrap()
    };
    let world = load(10.0);
    let terrain = world.terrain();
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("data");
    let race = |mut trial: Trial| {
        let start = trial.start();
        let mut pilot = Pilot::new(&start, terrain);
        pilot.trial = Some(trial);
        fly(&mut pilot, terrain, &FORWARD, 2, 30);
        assert_eq!(pilot.camera(terrain), start, "a false start");
        pilot.autopilot = true;
        let finish = (0..100).find_map(|_| {
            fly(&mut pilot, terrain, &Controls::default(), 1, 30);
            pilot.trial.as_ref().unwrap().result()
        });
        pilot.trial.unwrap().take_trouble().unwrap();
        finish.unwrap()
    };
    let first = race(Trial::new(terrain, Some(&folder), &[]));
    assert!(first.is_best());
    let in_other_light = Trial::new(load(200.0).terrain(), Some(&folder), &[]);
    assert_eq!(in_other_light.best_seconds(), Some(first.seconds));

    let file = fs::read_dir(&folder).unwrap().next().unwrap().unwrap().path();
    let whole = fs::read_to_string(&file).unwrap();
    let cut_short: String = whole.split_inclusive('\n').take(20).collect();
    for damaged in ["\0rubbish", &cut_short] {
        fs::write(&file, damaged).unwrap();
        let mut trial = Trial::new(terrain, Some(&folder), &[]);
        assert!(format!("{:#}", trial.take_trouble().unwrap_err()).contains("best-"));
        assert_eq!(race(trial).best_before_seconds, None);
        assert_eq!(fs::read_to_string(&file).unwrap(), whole);
        assert_eq!(fs::read_to_string(file.with_extension("damaged")).unwrap(), damaged);
    }
}

#[test]
fn an_opening_view_shows_land_and_sky_however_steep_the_world() {
    for height_scale in [0.2, 1.0, 20.0] {
        let source = Source::Seed { seed: 3, side: 256 };
        let mut options = LoadOptions::default();
        options.height_scale = height_scale;
        let world = World::load(&source, &options, &|_| ()).unwrap();
        let camera = opening_view(world.terrain(), &source);
        let mut frame = Frame::new(64, 48).unwrap().with_depths();
        let settings = Settings::classic();
        Renderer::default().render(world.terrain(), &camera, &settings, &mut frame).unwrap();
        let share = |range: std::ops::RangeInclusive<f32>| {
            frame.depths().unwrap().iter().filter(|&depth| range.contains(depth)).count() * 100
                / 3072
        };
        let sky_percent = share(f32::INFINITY..=f32::INFINITY);
        assert!((15..50).contains(&sky_percent), "{height_scale}: {sky_percent}% is sky");
        assert!(share(12.0..=1e3) > 20, "{height_scale}: all of the land is close by");
    }
}

#[test]
fn a_mutated_best_run_is_raced_or_refused() {
    let course = Course::lay(&mountain());
    let folder = tempfile::tempdir().unwrap();
    let file = BestRunFile::new(folder.path(), &course, &[]);
    let gates = course.gates[9..]
        .iter()
        .map(|gate| Camera::level(gate.centre.x, gate.centre.y, gate.centre.z, gate.yaw_degrees));
    let poses = (0..).zip([course.start].into_iter().chain(gates));
    let run = poses.map(|(seconds, camera)| Keyframe { seconds: f64::from(seconds), camera });
    file.keep(&Flight::new(run.collect()).unwrap(), &course).unwrap();
    let path = fs::read_dir(folder.path()).unwrap().next().unwrap().unwrap().path();
    try_mutations(&path, || {
        let ghost = file.read(&course)?.unwrap();
        for seconds in [1e-3, 0.5, 1.5, 2.5] {
            assert!(
                Keyframe { seconds, camera: ghost.camera_at(seconds) }.is_in_range(),
                "{ghost:?}"
            );
        }
        Ok(())
    });
}
