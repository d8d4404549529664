//! What a flight shows.

use clap::{Parser, ValueEnum};
use glam::DVec3;
use voxelspace::{Biome, Camera, Edge, Object, Settings, project};

use super::{Prop, particles::MOST_PARTICLES};
use crate::{
    cli::{self, Cli},
    commands, files,
    game::{
        Controls, Craft, Event, Kind, MissionKind, Projectile, Side, Struck, Viewer,
        tests::{Run, generated, ground},
    },
};

const FRAME_SECONDS: f64 = 1.0 / 30.0;

/// A run, and who watches it.
struct Watched(Run, Viewer);

impl Watched {
    fn over_a_plain(camera: &Camera, is_chased: bool) -> Self {
        Self(Run::free(camera, &ground((1024, 64), Edge::Wrap, |_| 0.0)), Viewer::new(is_chased))
    }

    fn chased(z: f64) -> Self {
        Self::over_a_plain(&Camera::level(500.0, 500.0, z, 0.0), true)
    }

    fn eye(&self) -> Camera {
        self.1.eye(&self.0.game, self.0.terrain())
    }

    fn objects(&self) -> Vec<Object> {
        self.1.objects(&self.0.game, self.0.terrain())
    }

    /// Returns the objects of each frame.
    fn fly(&mut self, controls: Controls, seconds: f64) -> Vec<Vec<Object>> {
        let frame = |_| {
            self.0.step(FRAME_SECONDS, &controls);
            self.1.advance(
                FRAME_SECONDS,
                &std::mem::take(&mut self.0.events),
                &self.0.game,
                self.0.terrain(),
            );
            self.objects()
        };
        (0..(seconds / FRAME_SECONDS) as u32).map(frame).collect()
    }
}

fn by_autopilot(kind: MissionKind) -> Watched {
    let mut run = Run::mission(kind, &generated(Biome::Alpine, 2, 256));
    run.game.simulation.switch_autopilot();
    Watched(run, Viewer::new(true))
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
    let [first, second] =
        [(); 2].map(|()| by_autopilot(MissionKind::Raid).fly(Controls::default(), 50.0));
    assert!(first == second);
    assert!(first.iter().all(|objects| objects.len() < MOST_PARTICLES + 200));
    for prop in [Prop::Pad, Prop::Dish, Prop::Gun, Prop::Ruin, Prop::Rocket, Prop::Fire] {
        assert!(first.iter().any(|objects| count(prop, objects) > 0), "{prop:?}");
    }
}

#[test]
fn a_blast_is_seen_over_the_craft_and_then_clears() {
    let mut watched = Watched::chased(25.0);
    let firing = watched.fly(Controls { fire: true, ..Controls::default() }, 3.0);
    let flash = firing.iter().flatten().find(|object| object.shape == Prop::Light.shape());
    let (eye, craft) = (watched.eye(), watched.0.game.simulation.craft.position);
    let blast = DVec3::from(flash.unwrap().position.map(f64::from)).with_z(0.0);
    assert!(row_of(blast, &eye) < row_of(craft, &eye) - 60.0);
    assert_eq!(watched.fly(Controls::default(), 6.0).pop().unwrap().len(), 1);
    assert!(watched.eye().pitch_degrees.abs() < 0.01);
}

#[test]
fn only_a_kill_has_a_fireball_and_leaves_smoke() {
    let (at, projectile) = (DVec3::new(500.0, 400.0, 0.0), Projectile::Rocket);
    let kill = Event::Destroyed { kind: Kind::Tank, side: Side::Enemy, at };
    let hits = [Struck::Ground, Struck::Entity].map(|on| Event::Impact { projectile, at, on });
    for event in hits.into_iter().chain([kill]) {
        let mut watched = Watched::chased(25.0);
        watched.0.events.push(event);
        let frames = watched.fly(Controls::default(), 10.0);
        assert!(count(Prop::Smoke, &frames[10]) > 0, "{event:?}");
        assert_eq!(count(Prop::Fire, &frames[10]) > 0, event == kill, "{event:?}");
        let is_smoking = |objects: &Vec<Object>| count(Prop::Smoke, objects) > 0;
        assert!(frames[60..].iter().all(|it| is_smoking(it) == (event == kill)), "{event:?}");
    }
}

#[test]
fn a_given_pose_is_exact_until_the_pilot_moves_and_then_sways() {
    let pose = Camera { pitch_degrees: -12.0, ..Camera::level(5.0, 6.0, 3.0, 40.0) };
    let mut watched = Watched::over_a_plain(&pose, false);
    assert!(watched.fly(Controls::default(), 3.0).iter().all(Vec::is_empty));
    assert_eq!(watched.eye(), pose);

    watched.fly(Controls { forward: 1.0, ..Controls::default() }, 0.2);
    let hover = watched.fly(Controls::default(), 5.0).pop().unwrap();
    assert!(count(Prop::Mist, &hover) > 10, "it raises no dust");
    assert_eq!(count(Prop::Canopy, &hover), 1);
    let sway_degrees =
        watched.eye().roll_degrees - watched.0.game.camera(watched.0.terrain()).roll_degrees;
    assert!((0.01..1.0).contains(&sway_degrees.abs()), "{sway_degrees}");
}

#[test]
fn a_craft_that_has_landed_is_seen_from_behind() {
    let mut watched = Watched::chased(10.0);
    let floor = watched.0.game.simulation.floor(watched.0.world.world.terrain());
    watched.0.game.simulation.put(Craft::landed([9.0, 9.0].into(), 0.0, floor));
    assert_eq!(count(Prop::Helicopter, &watched.objects()), 1);
    assert_eq!(watched.eye().pitch_degrees, 0.0);
}

#[test]
fn a_wreck_falls_to_the_ground_and_is_seen_from_either_seat() {
    let mut watched = Watched::chased(40.0);
    watched.1.wants_chase = false;
    let mut craft = Craft::new(&Camera::level(500.0, 500.0, 40.0, 0.0));
    craft.is_armoured = true;
    craft.wreck();
    watched.0.game.simulation.put(craft);
    let objects = watched.fly(Controls::default(), 4.0).pop().unwrap();
    assert_eq!(count(Prop::Helicopter, &objects), 0);
    let wreck = objects.iter().find(|object| object.shape == Prop::Wreck.shape()).unwrap();
    let at = DVec3::from(wreck.position.map(f64::from));
    assert!(at.z < 1.0 && (240.0..400.0).contains(&row_of(at, &watched.eye())));
}

#[test]
fn a_screenshots_command_gives_a_fight_by_night_to_the_pixel() {
    let mut watched = by_autopilot(MissionKind::Night);
    watched.fly(Controls { fire: true, ..Controls::default() }, 4.0);
    watched.0.world.show_villages(true).unwrap();
    watched.0.world.world.finish_light();
    let (terrain, spec) = (watched.0.terrain(), &watched.0.world.spec);
    let (eye, objects) = (watched.eye(), watched.objects());
    assert!(!spec.craters.is_empty() && count(Prop::Smoke, &objects) > 0);
    let (settings, mut frame) =
        (terrain.suit(Settings::scenic()), voxelspace::Frame::new(160, 120).unwrap());
    let all = watched.0.world.with_villages(&objects, &eye, 0.0);
    voxelspace::Renderer::default()
        .render_with(terrain, &all, &eye, &settings, &mut frame)
        .unwrap();
    let mut expected = Vec::new();
    files::write_png(&mut expected, &frame).unwrap();

    let folder = tempfile::tempdir().unwrap();
    let again = folder.path().join("again.png");
    let scene = folder.path().join("fight.scene");
    let text =
        files::flight::scene::text(spec, objects.iter().filter_map(cli::object_text), &scene);
    std::fs::write(&scene, text).unwrap();
    let command = cli::render_command(&scene, true, &eye, &settings, frame.size(), &again);
    assert!(command.len() < 1000 && !command.contains('\''), "{command}");
    let words = shlex::split(&command).unwrap();
    commands::run(Cli::parse_from(words)).unwrap();
    assert!(std::fs::read(again).unwrap() == expected);
}
