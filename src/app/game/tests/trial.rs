//! The time trial, and its best runs.

use std::fs;

use super::*;
use crate::{
    files::flight::try_mutations,
    flight::Keyframe,
    game::{BestRun, Outcome, opening_view, pace, steering},
};

#[test]
fn the_autopilot_keeps_clear_in_the_valleys_and_finishes_the_course_in_every_biome() {
    for biome in Biome::ALL {
        let world = generated(biome, 5, 360);
        let terrain = world.world.terrain();
        let floor = Floor::new(terrain, None);
        let mut run = Run::free(&opening_view(terrain, &world.spec.source), &world);
        run.game.simulation.switch_autopilot();
        let track = run.fly(&Controls::default(), 300.0);
        assert!(track.iter().all(|craft| craft.height(floor) > floor.pace), "{biome:?}");
        let mean =
            |of: &dyn Fn(&Craft) -> f64| track.iter().map(of).sum::<f64>() / track.len() as f64;
        assert!(mean(&|craft| craft.velocity.length()) > 30.0 * floor.pace, "{biome:?} dawdled");
        let texels =
            (0..360 * 360).map(|n| terrain.height_at(f64::from(n % 360), f64::from(n / 360)));
        let ground = mean(&|craft| floor.height(craft.position.truncate()));
        assert!(ground < texels.sum::<f64>() / (360.0 * 360.0), "{biome:?} shunned the valleys");

        let mut run = Run::mission(MissionKind::Trial, &world);
        run.game.simulation.switch_autopilot();
        run.fly(&Controls::default(), 100.0);
        assert!(run.events.contains(&Event::Won), "{biome:?}");
    }
}

/// Races by hand, though with the controls that the autopilot would choose.
fn race(run: &mut Run) {
    while let Some(gate) = run.game.simulation.status().and_then(|status| status.goal) {
        let controls = steering::race(&run.game.simulation.craft, run.floor(), gate.position);
        run.step(1.0 / 30.0, &controls);
        assert!(run.game.seconds() < 140.0, "it never finished");
    }
}

fn start(world: &LoadedWorld, folder: &std::path::Path) -> (Run, BestRun) {
    let run = Run::mission(MissionKind::Trial, world);
    let simulation = &run.game.simulation;
    let file =
        BestRun::of(simulation, simulation.sortie.as_ref().unwrap(), pace(run.terrain()), folder);
    (run, file)
}

fn keep(run: &Run, file: &BestRun) {
    file.keep(run.game.simulation.sortie.as_ref().unwrap(), &run.world).unwrap();
}

#[test]
fn a_best_run_outlasts_its_trial_unless_it_is_damaged_or_was_assisted() {
    let world = generated(Biome::Alpine, 5, 128);
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("data");
    let assists: [fn(&mut Run); 2] = [
        |run| {
            run.game.simulation.switch_autopilot();
            run.fly(&Controls::default(), 1.0);
        },
        // To the free camera and back, in a pause, would be a brake.
        |run| (0..2).for_each(|_| _ = run.game.switch_handling(run.world.world.terrain())),
    ];
    for assist in assists {
        let (mut run, file) = start(&world, &folder);
        let line = run.game.simulation.craft.position;
        assert!(run.fly(&forward(), 2.9).iter().all(|craft| craft.position == line));
        assist(&mut run);
        race(&mut run);
        keep(&run, &file);
        assert!(!folder.exists());
    }

    let (mut run, file) = start(&world, &folder);
    race(&mut run);
    keep(&run, &file);
    let sortie = run.game.simulation.sortie.as_ref().unwrap();
    assert!(matches!(sortie.outcome, Some(Outcome::Won(_))));
    let best = start(&world, &folder).1.read().unwrap().unwrap();
    assert!((best.duration_seconds() - sortie.seconds().unwrap()).abs() < 1e-3);

    let path = fs::read_dir(&folder).unwrap().next().unwrap().unwrap().path();
    let whole = fs::read_to_string(&path).unwrap();
    let cut_short: String = whole.split_inclusive('\n').take(20).collect();
    for damaged in ["\0rubbish", &cut_short] {
        fs::write(&path, damaged).unwrap();
        assert!(format!("{:#}", file.read().unwrap_err()).contains("best-"));
        keep(&run, &file);
        assert_eq!(fs::read_to_string(&path).unwrap(), whole);
        assert_eq!(fs::read_to_string(path.with_extension("damaged")).unwrap(), damaged);
    }

    let lines = Vec::from_iter(whole.split_inclusive('\n'));
    fs::write(&path, [&lines[..30], &lines[lines.len() - 2..]].concat().concat()).unwrap();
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

#[test]
fn a_missed_gate_is_reported() {
    let mut run = Run::mission(MissionKind::Trial, &plain());
    run.fly(&Controls { climb: 1.0, ..forward() }, 10.0);
    assert!(run.events.contains(&Event::MissedGate));
}

#[test]
fn a_released_best_run_is_still_found_as_its_worlds_ghost() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released");
    let (_, file) = start(&generated(Biome::Canyon, 3, 256), &folder);
    assert_eq!((100.0 * file.read().unwrap().unwrap().duration_seconds()).round(), 4461.0);
}
