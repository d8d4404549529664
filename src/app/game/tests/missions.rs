//! Whole missions, by the autopilot and by pilots who should not get far.

use glam::dvec2;
use voxelspace::{Frame, Renderer, Settings};

use super::*;
use crate::game::{Medal, Outcome, Sortie, steering::turn_to};

const KINDS: [MissionKind; 6] = {
    use MissionKind::*;
    [Raid, Convoy, Rescue, Night, Defence, Breach]
};
/// Small, so that they are soon made. A pace is smaller there, and a mission takes as long.
const SIDE: usize = 384;

pub type Pilot = fn(&mut Run) -> Controls;

pub fn finish(mut run: Run, pilot: Pilot) -> Sortie {
    while run.game.simulation.is_competing() {
        let controls = pilot(&mut run);
        run.step(1.0 / 30.0, &controls);
    }
    run.game.simulation.sortie.unwrap()
}

pub fn autopilot(run: &mut Run) -> Controls {
    run.game.simulation.autopilot.get_or_insert_default();
    Controls::default()
}

pub fn without_cover(run: &mut Run) -> Controls {
    run.game.simulation.autopilot.get_or_insert_default().is_reckless = true;
    Controls::default()
}

/// Follows the arrow, stops at a lock, slides to and fro, and lands or hovers where it is told to.
/// It fires only at a lock, and so does better than one that holds the key.
pub fn script(run: &mut Run) -> Controls {
    let simulation = &run.game.simulation;
    let goal = simulation.status().and_then(|status| status.goal).unwrap();
    let way = (goal.position - simulation.craft.position).truncate() / run.floor().pace;
    let (turn_degrees, is_locked) =
        (turn_to(&simulation.craft, way), simulation.armament.lock().is_some());
    let is_rearming =
        simulation.craft.is_on_pad(run.floor()) && simulation.armament.rockets_left < Some(14);
    if is_rearming || way.length() < 10.0 && !goal.is_target() {
        return climbing(-1.0);
    }
    let stops = is_locked && simulation.armament.rockets_left > Some(0);
    Controls {
        forward: f64::from(!stops && turn_degrees.abs() < 40.0) * (way.length() / 35.0).min(1.0),
        rightward: f64::from(stops) * if run.game.seconds() % 1.4 < 0.7 { 1.0 } else { -1.0 },
        turn_right: f64::from(!stops) * (turn_degrees / 20.0).clamp(-1.0, 1.0),
        fire: is_locked,
        ..Controls::default()
    }
}

pub fn script_that_holds_fire(run: &mut Run) -> Controls {
    Controls { fire: true, ..script(run) }
}

/// Stays over the pad, faces its goal, and fires.
pub fn camper(run: &mut Run) -> Controls {
    let climb = f64::from(run.game.simulation.craft.clearance < 12.0 * run.floor().pace);
    let controls = script(run);
    if controls.climb < 0.0 {
        controls
    } else {
        Controls { forward: 0.0, rightward: 0.0, climb, ..controls }
    }
}

pub fn high_flier(run: &mut Run) -> Controls {
    let (controls, clearance) =
        (script(run), run.game.simulation.craft.clearance / run.floor().pace);
    if controls.climb == 0.0 {
        Controls { climb: f64::from(clearance < 70.0), ..controls }
    } else {
        controls
    }
}

fn is_won(sortie: &Sortie) -> bool {
    matches!(sortie.outcome, Some(Outcome::Won(_)))
}

#[test]
fn the_autopilot_wins_every_kind_in_every_biome_and_cover_spares_it_most_of_the_damage() {
    let mut damages = [0.0; 2];
    for biome in Biome::ALL {
        let world = generated(biome, 5, SIDE);
        for kind in KINDS {
            let sortie = finish(Run::mission(kind, &world), autopilot);
            assert!(is_won(&sortie), "{biome:?} {kind:?}: {:?}", sortie.outcome);
            if kind == MissionKind::Raid {
                damages[0] += sortie.damage;
                damages[1] += finish(Run::mission(kind, &world), without_cover).damage;
            }
        }
    }
    assert!(damages[1] > 2.5 * damages[0], "{damages:?}");
}

#[test]
fn a_script_a_camper_and_a_high_flier_mostly_lose_and_never_get_past_bronze() {
    let worlds =
        [Biome::Alpine, Biome::Canyon, Biome::Islands].map(|biome| generated(biome, 8, SIDE));
    let pilots: [(_, Pilot); 4] = [
        ("script", script),
        ("held fire", script_that_holds_fire),
        ("camper", camper),
        ("high flier", high_flier),
    ];
    for (name, pilot) in pilots {
        let mut wins = 0;
        for (number, kind) in KINDS.into_iter().chain(KINDS).enumerate() {
            let sortie = finish(Run::mission(kind, &worlds[(number + number / 6) % 3]), pilot);
            wins += usize::from(is_won(&sortie));
            assert!(
                !matches!(sortie.outcome, Some(Outcome::Won(medal)) if medal > Some(Medal::Bronze)),
                "{name} {kind:?}"
            );
        }
        assert!(wins <= 4, "{name} won {wins} of 12");
    }
}

#[test]
fn the_same_controls_give_one_state_at_any_frame_rate_and_with_any_threads() {
    let world = generated(Biome::Canyon, 3, SIDE);
    let end = |fps: u32, threads: usize| {
        let mut run = Run::mission(MissionKind::Convoy, &world);
        let (mut renderer, mut frame) =
            (Renderer::with_threads(threads).unwrap(), Frame::new(16, 12).unwrap());
        // By hand for a while, with the mouse too, and then by autopilot.
        for second in 0..50 {
            let turn_right = f64::from(second % 3) - 1.0;
            let by_hand = Controls { turn_right, fire: true, cannon: second % 2 == 0, ..forward() };
            run.game.look(7.0, -1.0);
            let controls = if second < 5 { by_hand } else { autopilot(&mut run) };
            (0..fps).for_each(|_| _ = run.step(1.0 / f64::from(fps), &controls));
            renderer
                .render(
                    run.terrain(),
                    &run.game.camera(run.terrain()),
                    &Settings::scenic(),
                    &mut frame,
                )
                .unwrap();
        }
        let points =
            run.world.spec.craters.iter().map(|crater| dvec2(crater.centre[0], crater.centre[1]));
        let heights = Vec::from_iter(points.map(|at| run.floor().height(at).to_bits()));
        assert!(heights.len() > 5);
        (run.game.simulation, run.events, heights)
    };
    let in_pool = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let ends = [(24, 1), (30, 2), (61, 3), (144, 1)]
        .map(|(fps, threads)| in_pool(threads).install(|| end(fps, threads)));
    assert!(ends.iter().all(|end| *end == ends[0]));
}

#[test]
fn a_mission_adapts_to_a_plain_and_to_the_sea_and_a_tiny_map_is_refused_by_name() {
    let level = |side: usize, water_level| {
        let mut options = LoadOptions::default();
        options.water_level = water_level;
        let world = World::from_heights((side, side), &vec![9000; side * side], &options);
        LoadedWorld::new(plain().spec, world.unwrap())
    };
    for (water_level, kind) in [(None, MissionKind::Raid), (Some(20.0), MissionKind::Convoy)] {
        let sortie = finish(Run::mission(kind, &level(SIDE, water_level)), autopilot);
        assert!(is_won(&sortie), "{kind:?}: {:?}", sortie.outcome);
    }
    let mut tiny = ground((42, 42), Edge::End, |x| x as f64);
    let refusal =
        Simulation::start(Orders::new(MissionKind::Raid, Difficulty::Easy), &mut tiny).unwrap_err();
    assert_eq!(refusal.to_string(), "the raid mission does not fit this map, which is too small");
}

#[test]
fn nothing_moves_and_no_shot_is_free_before_the_clock_starts() {
    let mut run = Run::mission(MissionKind::Convoy, &generated(Biome::Desert, 1, SIDE));
    let before = run.game.simulation.field.entities().to_vec();
    run.fly(&Controls::default(), 5.0);
    assert!(run.game.simulation.field.entities() == before);
    run.fly(&Controls { fire: true, ..Controls::default() }, 0.1);
    assert!(run.game.simulation.status().unwrap().sortie.seconds().is_some());
}
