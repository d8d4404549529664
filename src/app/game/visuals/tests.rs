//! What a flight shows.

use clap::{Parser, ValueEnum};
use glam::DVec3;
use voxelspace::{
    Camera, Edge, Frame, LoadOptions, Object, Renderer, Settings, Source, Sun, Terrain, World,
    project,
};

use super::{Prop, particles::MOST_PARTICLES};
use crate::{
    cli::{self, Cli},
    commands, files,
    game::{Controls, Game, Journey, craft::Craft},
    world_spec::WorldSpec,
};

const FRAME_SECONDS: f64 = 1.0 / 30.0;

fn plain() -> Terrain {
    Terrain::new((1024, 1024), &vec![0; 1 << 20], &vec![0xc0_a0_70; 1 << 20], Edge::Wrap).unwrap()
}

fn chased(z: f64, terrain: &Terrain) -> Journey {
    let mut journey = Journey::new(&Camera::level(500.0, 500.0, z, 0.0), None, terrain);
    journey.wants_chase = true;
    journey
}

/// Returns the objects of each frame.
fn fly(
    journey: &mut Journey,
    controls: Controls,
    seconds: f64,
    terrain: &Terrain,
) -> Vec<Vec<Object>> {
    let frame = |_| {
        journey.advance(FRAME_SECONDS, &controls, terrain);
        journey.objects(terrain)
    };
    (0..(seconds / FRAME_SECONDS) as u32).map(frame).collect()
}

fn count(prop: Prop, objects: &[Object]) -> usize {
    objects.iter().filter(|object| object.shape == prop.shape()).count()
}

fn row_of(at: DVec3, eye: &Camera) -> f64 {
    project(at.into(), eye, &Settings::classic(), (640, 480)).unwrap().y
}

#[test]
fn each_prop_has_a_shape_of_its_own() {
    for &prop in Prop::value_variants() {
        assert_eq!(Prop::of(prop.shape()), Some(prop));
    }
}

#[test]
fn a_sortie_shows_the_same_bounded_objects_each_time() {
    let terrain = plain();
    let [first, second] = [(); 2].map(|()| {
        let mut journey = chased(10.0, &terrain);
        journey.pilot.start(Game::Sortie, &terrain, None, &Default::default());
        journey.switch_autopilot(&terrain);
        fly(&mut journey, Controls { fire: true, ..Controls::default() }, 30.0, &terrain)
    });
    assert!(first == second);
    assert!(first.iter().all(|objects| objects.len() < MOST_PARTICLES + 100));
    for prop in [Prop::Pad, Prop::Dish, Prop::Gun, Prop::Ruin, Prop::Rocket, Prop::Fire] {
        assert!(first.iter().any(|objects| count(prop, objects) > 0), "{prop:?}");
    }
}

#[test]
fn a_blast_is_seen_over_the_craft_and_then_clears() {
    let terrain = plain();
    let mut journey = chased(25.0, &terrain);
    let firing = fly(&mut journey, Controls { fire: true, ..Controls::default() }, 3.0, &terrain);
    let flash = firing.iter().flatten().find(|object| object.shape == Prop::Light.shape());
    let (eye, craft) = (journey.eye(&terrain), journey.craft(&terrain).position);
    let blast = DVec3::from(flash.unwrap().position.map(f64::from)).with_z(0.0);
    assert!(row_of(blast, &eye) < row_of(craft, &eye) - 60.0);
    assert_eq!(fly(&mut journey, Controls::default(), 6.0, &terrain).pop().unwrap().len(), 1);
    assert!(journey.eye(&terrain).pitch_degrees.abs() < 0.01);
}

#[test]
fn a_given_pose_is_exact_until_the_pilot_moves_and_then_sways() {
    let terrain = plain();
    let pose = Camera { pitch_degrees: -12.0, ..Camera::level(5.0, 6.0, 3.0, 40.0) };
    let mut journey = Journey::new(&pose, None, &terrain);
    assert!(fly(&mut journey, Controls::default(), 3.0, &terrain).iter().all(Vec::is_empty));
    assert_eq!(journey.eye(&terrain), pose);

    fly(&mut journey, Controls { forward: 1.0, ..Controls::default() }, 0.2, &terrain);
    let hover = fly(&mut journey, Controls::default(), 5.0, &terrain).pop().unwrap();
    assert!(count(Prop::Mist, &hover) > 10, "it raises no dust");
    let sway_degrees = journey.eye(&terrain).roll_degrees - journey.camera(&terrain).roll_degrees;
    assert!((0.01..1.0).contains(&sway_degrees.abs()), "{sway_degrees}");
}

#[test]
fn a_craft_that_has_landed_is_seen_from_behind() {
    let terrain = plain();
    let mut journey = chased(10.0, &terrain);
    journey.pilot.put(Craft::landed([9.0, 9.0].into(), 0.0, journey.pilot.floor(&terrain)));
    assert_eq!(count(Prop::Helicopter, &journey.objects(&terrain)), 1);
    assert_eq!(journey.eye(&terrain).pitch_degrees, 0.0);
}

#[test]
fn a_wreck_falls_to_the_ground_and_is_seen_from_either_seat() {
    let terrain = plain();
    let mut journey = chased(40.0, &terrain);
    journey.wants_chase = false;
    journey.pilot.start(Game::Sortie, &terrain, None, &Default::default());
    let mut craft = Craft::new(&Camera::level(500.0, 500.0, 40.0, 0.0));
    craft.wreck();
    journey.pilot.put(craft);
    let objects = fly(&mut journey, Controls::default(), 4.0, &terrain).pop().unwrap();
    assert_eq!(count(Prop::Helicopter, &objects), 0);
    let wreck = objects.iter().find(|object| object.shape == Prop::Wreck.shape()).unwrap();
    let at = DVec3::from(wreck.position.map(f64::from));
    assert!(at.z < 1.0 && (240.0..400.0).contains(&row_of(at, &journey.eye(&terrain))));
}

#[test]
fn a_screenshots_command_gives_a_fight_by_night_to_the_pixel() {
    let (source, mut options) = (Source::Seed { seed: 2, side: 128 }, LoadOptions::default());
    options.sun = Some(Sun { azimuth_degrees: 0.0, elevation_degrees: -20.0 });
    let mut world = World::load(&source, &options, &|_| ()).unwrap();
    let mut journey = chased(0.0, world.terrain());
    journey.pilot.start(Game::Sortie, world.terrain(), None, &Default::default());
    journey.switch_autopilot(world.terrain());
    let mut craters = Vec::new();
    for _ in 0..120 {
        let firing = Controls { fire: true, ..Controls::default() };
        for event in journey.advance(FRAME_SECONDS, &firing, world.terrain()) {
            let crater = event.crater(world.terrain());
            craters.extend(crater.inspect(|crater| crater.dig(&mut world).unwrap()));
        }
    }
    let terrain = world.terrain();
    let (eye, objects) = (journey.eye(terrain), journey.objects(terrain));
    assert!(!craters.is_empty() && count(Prop::Smoke, &objects) > 0);
    let (settings, mut frame) = (terrain.suit(Settings::scenic()), Frame::new(160, 120).unwrap());
    Renderer::default().render_with(terrain, &objects, &eye, &settings, &mut frame).unwrap();
    let mut expected = Vec::new();
    files::write_png(&mut expected, &frame).unwrap();

    let folder = tempfile::tempdir().unwrap();
    let (spec, again) = (WorldSpec { source, options, craters }, folder.path().join("again.png"));
    let command = cli::render_command(&spec, &objects, &eye, &settings, frame.size(), &again);
    let words = shlex::split(str::from_utf8(&command).unwrap()).unwrap();
    commands::run(Cli::parse_from(words)).unwrap();
    assert!(std::fs::read(again).unwrap() == expected);
}
