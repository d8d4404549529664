//! The time trial, and its best runs.

use std::fs;

use voxelspace::{Shape, Sun};

use super::*;
use crate::{
    files::flight::try_mutations,
    flight::{Flight, Keyframe},
    game::{autopilot, best_run::BestRunFile, course::Course, opening_view, record::Finish},
};

#[test]
fn the_autopilot_keeps_clear_in_the_valleys_and_finishes_the_course_in_every_biome() {
    for biome in Biome::ALL {
        let world = generated(biome, 360);
        let terrain = world.terrain();
        let floor = Floor::new(terrain, None);
        let mut pilot =
            Pilot::new(&opening_view(terrain, &Source::Seed { seed: 5, side: 360 }), terrain);
        pilot.autopilot = true;
        let track = fly(&mut pilot, terrain, &Controls::default(), 300.0);
        assert!(track.iter().all(|craft| craft.height(floor) > floor.pace), "{biome:?}");
        let mean =
            |of: &dyn Fn(&Craft) -> f64| track.iter().map(of).sum::<f64>() / track.len() as f64;
        assert!(mean(&|craft| craft.velocity.length()) > 30.0 * floor.pace, "{biome:?} dawdled");
        let texels =
            (0..360 * 360).map(|n| terrain.height_at(f64::from(n % 360), f64::from(n / 360)));
        let ground = mean(&|craft| floor.height(craft.position.truncate()));
        assert!(ground < texels.sum::<f64>() / (360.0 * 360.0), "{biome:?} shunned the valleys");

        pilot.start(Game::Trial, terrain, None, &Default::default());
        fly(&mut pilot, terrain, &Controls::default(), 100.0);
        let trial = pilot.trial().unwrap();
        assert!(trial.result.is_some(), "{biome:?}: {:?}", trial.progress());
    }
}

/// By hand, though with the controls that the autopilot would choose.
fn race(pilot: &mut Pilot, terrain: &Terrain) -> Finish {
    for _ in 0..4000 {
        let trial = pilot.trial().unwrap();
        if let Some(finish) = trial.result {
            return finish;
        }
        let gate = trial.next_gate().unwrap();
        let controls = autopilot::race(&pilot.craft(terrain), pilot.floor(terrain), gate);
        pilot.advance(1.0 / 30.0, &controls, terrain);
    }
    panic!("it never finished")
}

#[test]
fn a_best_run_outlasts_its_trial_unless_it_is_damaged_or_the_autopilots() {
    let world = generated(Biome::Alpine, 128);
    let terrain = world.terrain();
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("data");
    let start = |terrain| {
        let mut pilot = hovering(0.0, 0.0, 0.0, terrain);
        pilot.start(Game::Trial, terrain, Some(&folder), &Default::default());
        pilot
    };

    let mut pilot = start(terrain);
    let line = pilot.craft(terrain).position;
    assert!(fly(&mut pilot, terrain, &forward(), 2.9).iter().all(|craft| craft.position == line));
    pilot.autopilot = true;
    fly(&mut pilot, terrain, &Controls::default(), 100.0);
    let flown_for_you = pilot.trial().unwrap().result.unwrap();
    assert!(!flown_for_you.is_best() && flown_for_you.medal.is_none() && !folder.exists());

    let first = race(&mut start(terrain), terrain);
    assert!(first.is_best());
    let relit = world.relit(Sun { azimuth_degrees: 9.0, ..Sun::default() }, 1.0, &|_| ()).unwrap();
    let again = start(relit.terrain());
    let trial = again.trial().unwrap();
    assert_eq!(trial.record.best_seconds(), Some(first.seconds));
    let above = Craft::new(&Camera::level(0.0, 0.0, 1e3, 0.0));
    let objects = trial.objects(&above, terrain);
    assert!(objects.iter().any(|object| object.shape != Shape::Gate), "no ghost");

    let file = fs::read_dir(&folder).unwrap().next().unwrap().unwrap().path();
    let whole = fs::read_to_string(&file).unwrap();
    let cut_short: String = whole.split_inclusive('\n').take(20).collect();
    for damaged in ["\0rubbish", &cut_short] {
        fs::write(&file, damaged).unwrap();
        let mut pilot = start(terrain);
        assert!(format!("{:#}", pilot.take_trouble().unwrap_err()).contains("best-"));
        assert_eq!(race(&mut pilot, terrain).best_before_seconds, None);
        assert_eq!(fs::read_to_string(&file).unwrap(), whole);
        assert_eq!(fs::read_to_string(file.with_extension("damaged")).unwrap(), damaged);
    }
}

#[test]
fn a_mutated_best_run_is_raced_or_refused() {
    let course = Course::lay(&mountain());
    let folder = tempfile::tempdir().unwrap();
    let file = BestRunFile::new(folder.path(), course.way(), &Default::default());
    let gates = course.gates[9..]
        .iter()
        .map(|gate| Camera::level(gate.centre.x, gate.centre.y, gate.centre.z, gate.yaw_degrees));
    let poses = (0..).zip([course.start].into_iter().chain(gates));
    let run = poses.map(|(seconds, camera)| Keyframe { seconds: f64::from(seconds), camera });
    file.keep(&Flight::new(run.collect()).unwrap()).unwrap();
    let path = fs::read_dir(folder.path()).unwrap().next().unwrap().unwrap().path();
    try_mutations(&path, || {
        let ghost = file.read()?.unwrap();
        for seconds in [1e-3, 0.5, 1.5, 2.5] {
            assert!(
                Keyframe { seconds, camera: ghost.camera_at(seconds) }.is_in_range(),
                "{ghost:?}"
            );
        }
        Ok(())
    });
}
