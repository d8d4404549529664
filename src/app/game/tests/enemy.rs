//! What the enemy does, in scenes that can be worked out by hand.

use glam::{dvec2, dvec3};

use super::*;
use crate::{
    crater::Crater,
    game::{
        Kind::{self, *},
        Outcome, Sortie, Threat,
        field::{Entity, Field, Group, OnPath, Path, State},
    },
};

/// A ridge that is 20 high at x = 620.
fn ridge() -> LoadedWorld {
    ground((1024, 64), Edge::Wrap, |x| (20.0 - 2.0 * (x as f64 - 620.0).abs()).max(0.0))
}

/// A raid on these, each at its x, by a craft that hovers at x = 590 and faces them.
fn scene(world: &LoadedWorld, z: f64, kinds: &[(Kind, f64)]) -> Run {
    let mut run = hovering(590.0, z, 90.0, world);
    let mission = Orders::new(MissionKind::Raid, Difficulty::Normal)
        .plan(plain().world.terrain())
        .unwrap()
        .mission;
    let simulation = &mut run.game.simulation;
    simulation.craft.is_armoured = true;
    simulation.field = Field::default();
    simulation.field.skill = 1.0;
    for &(kind, x) in kinds {
        simulation.field.add(Entity::new(kind, dvec3(x, 1.0, 0.0), 0.0));
    }
    // So that the mission goes on.
    simulation.field.add(Entity::new(Tent, dvec3(0.0, 1.0, 0.0), 0.0)).group = Some(Group(1));
    let mut sortie = Sortie::new(mission, &simulation.craft, &mut simulation.field);
    sortie.start_clock();
    simulation.sortie = Some(sortie);
    run
}

fn damage(run: &Run) -> f64 {
    run.game.simulation.sortie.as_ref().unwrap().damage
}

fn threat(run: &Run) -> Option<Threat> {
    run.game.simulation.status()?.threat
}

fn first(run: &Run) -> Entity {
    run.game.simulation.field.entities()[0]
}

fn firing() -> Controls {
    Controls { fire: true, ..Controls::default() }
}

#[test]
fn no_gun_fires_or_is_locked_through_a_ridge_and_one_that_sees_gives_warning() {
    for (z, is_seen) in [(20.0, false), (40.0, true)] {
        let mut run = scene(&ridge(), z, &[(Gun, 700.0)]);
        run.fly(&Controls::default(), 1.5);
        let is_locked = run.game.simulation.armament.lock().is_some();
        assert_eq!((threat(&run).is_some(), is_locked, damage(&run)), (is_seen, is_seen, 0.0));
        run.fly(&Controls::default(), 3.0);
        assert_eq!(damage(&run) > 0.05, is_seen);
    }
}

#[test]
fn no_rhythm_dodges_a_gun_and_a_loss_names_it() {
    for beat_seconds in [0.2, 0.4, 0.7, 1.2] {
        let mut run = scene(&plain(), 9.0, &[(Gun, 700.0)]);
        for beat in 0..(60.0 / beat_seconds) as u32 {
            let rightward = if beat % 2 == 0 { 1.0 } else { -1.0 };
            run.fly(&Controls { rightward, ..Controls::default() }, beat_seconds);
        }
        let outcome = run.game.simulation.sortie.as_ref().unwrap().outcome;
        assert_eq!(outcome, Some(Outcome::ShotDown(Gun)), "{beat_seconds}: {}", damage(&run));
        run.fly(&Controls::default(), 2.0);
        assert!(run.game.simulation.craft.height(run.floor()) < 0.01, "the wreck hangs in the air");
    }
}

#[test]
fn a_missile_reaches_any_height_and_only_ground_stops_it() {
    for (z, sinks, is_hit) in [(900.0, false, true), (30.0, false, true), (30.0, true, false)] {
        let mut run = scene(&ridge(), z, &[(MissileSite, 820.0)]);
        run.fly(&Controls::default(), 2.7);
        assert_eq!(threat(&run), Some(Threat::Missile));
        run.fly(&climbing(-f64::from(sinks)), 6.0);
        assert_eq!(damage(&run) > 0.2, is_hit, "{z}");
    }
}

#[test]
fn a_mortar_shells_the_place_of_a_shot_over_a_ridge_with_warning_and_time_to_leave() {
    for (fires, rightward, is_hit) in [(false, 0.0, false), (true, 0.0, true), (true, 1.0, false)] {
        let mut run = scene(&ridge(), 9.0, &[(Mortar, 700.0)]);
        run.fly(&Controls { cannon: fires, ..Controls::default() }, 0.1);
        run.fly(&Controls::default(), 1.2);
        assert_eq!(threat(&run), fires.then_some(Threat::Shell));
        run.fly(&Controls { rightward, ..Controls::default() }, 2.5);
        assert_eq!(damage(&run), if is_hit { 0.14 } else { 0.0 }, "{fires} {rightward}");
    }
}

#[test]
fn a_held_key_spends_no_rocket_on_what_is_doomed() {
    let mut run = scene(&plain(), 9.0, &[(Radar, 715.0)]);
    run.fly(&Controls::default(), 0.5);
    while first(&run).is_standing() {
        run.step(1.0 / 120.0, &firing());
    }
    assert_eq!(run.events.iter().filter(|it| matches!(it, Event::Fire { .. })).count(), 1);
}

#[test]
fn a_gun_that_only_just_sees_over_a_ridge_can_be_answered() {
    let mut run = scene(&ridge(), 26.6, &[(Gun, 700.0)]);
    run.fly(&Controls::default(), 2.0);
    assert!(first(&run).has_craft());
    run.fly(&firing(), 1.0);
    run.fly(&Controls::default(), 1.5);
    assert_eq!(first(&run).state, State::Wrecked);
}

#[test]
fn nothing_fires_on_a_pilot_who_has_won() {
    let mut run = scene(&plain(), 9.0, &[(Gun, 700.0)]);
    let Simulation { field, sortie, .. } = &mut run.game.simulation;
    sortie.as_mut().unwrap().mission.objectives.truncate(1);
    let tent = field.entities()[1].id;
    field[tent].state = State::Wrecked;
    run.fly(&Controls::default(), 5.0);
    assert_eq!(run.events.last(), Some(&Event::Lock));
    assert!(run.events.contains(&Event::Won));
}

#[test]
fn what_is_hit_answers_at_any_range() {
    let mut run = scene(&plain(), 9.0, &[(Gun, 900.0)]);
    run.fly(&Controls::default(), 3.0);
    assert_eq!(threat(&run), None);
    run.game.simulation.craft.look_degrees = 5.6;
    run.fly(&firing(), 0.1);
    run.fly(&Controls::default(), 4.0);
    assert_eq!(threat(&run), Some(Threat::Gun));
}

#[test]
fn the_dark_hides_a_craft_until_it_fires_or_lights_its_lamp() {
    let quiet = Controls::default();
    for (controls, is_seen) in [
        (quiet, false),
        (Controls { lamp: true, ..quiet }, true),
        (Controls { cannon: true, ..quiet }, true),
    ] {
        let mut run = scene(&plain(), 9.0, &[(Gun, 450.0)]);
        run.game.simulation.field.darkness = 1.0;
        run.fly(&controls, 1.0);
        assert_eq!(threat(&run).is_some(), is_seen, "{controls:?}");
    }
}

#[test]
fn an_alarm_sends_a_helicopter_to_where_the_craft_was_seen() {
    let mut run = scene(&plain(), 9.0, &[(Helicopter, 200.0), (Radar, 300.0)]);
    let id = first(&run).id;
    run.game.simulation.field[id].state = State::Parked;
    run.fly(&Controls::default(), 1.5);
    assert_eq!(first(&run).position.x, 200.0);
    run.fly(&Controls::default(), 16.0);
    assert!(run.events.contains(&Event::Alarm) && first(&run).sees_craft && damage(&run) > 0.0);
}

#[test]
fn fuel_goes_up_in_a_chain() {
    let mut run = scene(
        &plain(),
        9.0,
        &[(FuelTank, 680.0), (FuelTank, 688.0), (FuelTank, 696.0), (Truck, 704.0)],
    );
    run.fly(&Controls::default(), 0.5);
    run.fly(&firing(), 0.1);
    run.fly(&Controls::default(), 3.0);
    assert_eq!(run.events.iter().filter(|it| matches!(it, Event::Destroyed { .. })).count(), 4);
}

#[test]
fn a_crater_holds_a_vehicle_up_until_it_finds_a_way_round() {
    let mut run = scene(&ground((1024, 64), Edge::Wrap, |_| 50.0), 62.0, &[(Truck, 760.0)]);
    let (id, field) = (first(&run).id, &mut run.game.simulation.field);
    field.paths.push(Path::new(
        (0..50).map(|step| dvec2(760.0 - 3.0 * f64::from(step), 1.0)).collect(),
        9.0,
    ));
    field[id].on_path = Some(OnPath { path: 0, next: 1 });
    run.fly(&firing(), 0.1);
    run.fly(&Controls::default(), 14.0);
    assert_eq!(run.world.spec.craters, [Crater { centre: [660.0, 1.0], radius: 5.0 }]);
    assert!(
        first(&run).velocity.length() == 0.0 && (665.0..675.0).contains(&first(&run).position.x)
    );
    while first(&run).position.x > 640.0 {
        run.fly(&Controls::default(), 0.2);
        assert!(first(&run).position.z > 49.9 && run.game.seconds() < 30.0, "{:?}", first(&run));
    }
}

#[test]
fn what_fires_is_locked_before_what_lies_nearer_to_the_nose() {
    let mut run = scene(&plain(), 9.0, &[(Gun, 690.0), (Radar, 690.0)]);
    let [gun, radar] = [0, 1].map(|number| run.game.simulation.field.entities()[number].id);
    run.game.simulation.field[gun].position.y += 12.0;
    for (seconds, locked) in [(1.0, radar), (3.0, gun)] {
        run.fly(&Controls::default(), seconds);
        assert_eq!(run.game.simulation.armament.lock(), Some(locked));
    }
}
