//! What lies past a map's edge, and the planet's curve.

use glam::DVec3;
use voxelspace::{
    Camera, Edge, Frame, LoadOptions, Math, Object, Renderer, Settings, Shape, Sun, World,
    ground_at, project,
};

use crate::{
    sandbox::Sandbox,
    shot::{HEIGHT, Shot, WIDTH, flat, smooth_and},
};

const SIDE: usize = 128;
const CLASSIC_SKY: u32 = 0xff30_a0e0;
const SEA_HEIGHT: f64 = 2.0;

/// Sea in the west, and hills that rise to the east edge. No float has a part in its heights.
pub fn coast(edge: Edge) -> World {
    let swell = |at: usize, period: usize| (at % period) * (period - at % period);
    let level = |cell: usize| {
        let [x, y] = [cell % SIDE, cell / SIDE];
        (x.saturating_sub(30) * (100 + swell(x + y / 2, 37) / 3 + swell(y + 9, 53) / 4)) as u16
    };
    let mut options = LoadOptions::default();
    options.edge = Some(edge);
    options.water_level = Some(SEA_HEIGHT);
    World::from_heights((SIDE, SIDE), &Vec::from_iter((0..SIDE * SIDE).map(level)), &options)
        .unwrap()
}

fn looking_down(x: f64, y: f64, z: f64) -> Camera {
    Camera { pitch_degrees: -90.0, ..Camera::level(x, y, z, 0.0) }
}

/// The scenic look under a clear sky.
fn cloudless() -> Settings {
    let mut settings = Settings::scenic();
    settings.effects.sky = false;
    settings
}

#[test]
fn what_does_not_tile_ends_unless_it_is_read_as_the_release_read_it() {
    let sandbox = Sandbox::new();
    let ramp = |side| image::GrayImage::from_fn(side, side, |x, _| [3 * x as u8].into());
    for (side, flags, edge) in [
        (64, "", "end"),
        (60, "", "end"),
        (60, "--edge mirror", "mirror"),
        (60, "--rules 2", "mirror"),
        (64, "--rules 2", "wrap"),
    ] {
        ramp(side).save(sandbox.path("ramp.png")).unwrap();
        assert_eq!(sandbox.json(&format!("info ramp.png {flags}"))["edge"], edge);
    }
}

#[test]
fn the_sea_runs_on_and_the_land_sinks_with_no_wall() {
    let world = coast(Edge::End);
    let terrain = world.terrain();
    let sea = terrain.water_height().unwrap();
    assert!(terrain.is_water_at(-5000.0, 64.0) && !terrain.is_water_at(200.0, 64.0));
    assert_eq!([-1.0, -5000.0, 5000.0].map(|x| terrain.height_at(x, 64.0)), [sea; 3]);
    for y in [0.0, 40.0, 127.0] {
        let heights = Vec::from_iter((128..200).map(|x| terrain.height_at(x.into(), y)));
        assert!(heights[0] > sea + 3.0 && heights[71] == sea);
        assert!(heights.windows(2).all(|pair| (0.0..1.5).contains(&(pair[0] - pair[1]))));
        for (x, height) in (128..).zip(heights) {
            assert!(terrain.height_around(f64::from(x) + 3.0, y - 3.0, 3.0) >= height);
        }
    }

    for settings in [Settings::classic(), cloudless()] {
        let shot = Shot::new(terrain, &[], looking_down(64.0, 64.0, 250.0), settings);
        let [near, far, mist] = [3.0, -100.0, 220.0].map(|x| shot.around([x, 64.0, sea], 3));
        assert!(near.distance(far) < 20.0, "the sea is {near}, and then {far}");
        assert!(mist.distance(DVec3::new(48.0, 160.0, 224.0)) < 2.0, "{mist}");
    }
}

#[test]
fn the_picture_has_the_heights_that_the_terrain_gives_from_any_side() {
    let world = coast(Edge::End);
    let terrain = world.terrain();
    for math in [Math::Fixed, Math::Float] {
        for (x, y) in [(120.0, 64.0), (150.0, 20.0), (140.0, 140.0), (100.0, -10.0)] {
            let mut settings = smooth_and(|_| ());
            settings.math = math;
            let shot = Shot::new(terrain, &[], looking_down(x, y, 100.0), settings);
            for step in -8..=8 {
                let [x, y] = [x + 5.0 * f64::from(step), y + 3.0 * f64::from(step) + 2.0];
                let z = terrain.height_at(x, y);
                let error = shot.depth(shot.index_of([x, y, z])) - (100.0 - z);
                assert!(error.abs() < 0.6, "{error} at {x}, {y}");
            }
        }
    }
}

#[test]
fn the_map_itself_is_drawn_as_a_mirrored_one_is_and_nothing_rises_beyond_it() {
    let [ending, mirrored] = [Edge::End, Edge::Mirror].map(coast);
    let draw =
        |world: &World, camera| Shot::new(world.terrain(), &[], camera, Settings::classic()).frame;
    let inside = looking_down(70.0, 64.0, 45.0);
    assert!(draw(&ending, inside).pixels() == draw(&mirrored, inside).pixels());

    let westwards = Camera::level(20.0, 64.0, 4.0, 270.0);
    let is_sky =
        |frame: Frame| frame.pixels()[..WIDTH * HEIGHT / 2].iter().all(|&it| it == CLASSIC_SKY);
    assert!(is_sky(draw(&ending, westwards)) && !is_sky(draw(&mirrored, westwards)));
}

#[test]
fn no_tree_ray_or_edit_reaches_past_the_edge() {
    let mut world = coast(Edge::End);
    let terrain = world.terrain().clone();
    let down = |x| terrain.cast([x, 64.0, 99.0], [0.0, 0.0, -1.0], 200.0);
    assert!(down(127.0).is_some() && down(129.0).is_none() && down(-1.0).is_none());
    let from_outside = terrain.cast([-900.0, 64.0, 5.0], [1.0, 0.0, 0.0], 2000.0).unwrap();
    assert!((40.0..128.0).contains(&from_outside[0]), "{from_outside:?}");

    assert!(terrain.plants_around(64.0, 64.0, 64.0) > 0);
    let [with, without] = [true, false].map(|objects| {
        let mut settings = Settings::scenic();
        settings.effects.objects = objects;
        Shot::new(&terrain, &[], Camera::level(150.0, 64.0, 25.0, 90.0), settings).frame
    });
    assert!(with.pixels() == without.pixels());

    let row =
        |world: &World| Vec::from_iter((0..128).map(|x| world.terrain().height_at(x.into(), 64.0)));
    let before = row(&world);
    world.crater([170.0, 64.0], 9.0).unwrap();
    assert_eq!(row(&world), before);
    world.crater([129.0, 64.0], 9.0).unwrap();
    assert!(row(&world)[127] < before[127] - 2.0 && row(&world)[..100] == before[..100]);
    let [inside, outside] = [127.9, 128.1].map(|x| world.terrain().height_at(x, 64.0));
    assert!((inside - outside).abs() < 0.3);
}

/// A wall runs from north-west to south-east, so a mirrored shadow would fall towards the sun.
#[test]
fn shadows_fall_away_from_the_sun_and_mirrored_copies_have_none() {
    let level = |cell: usize| if (cell % SIDE).abs_diff(cell / SIDE) < 2 { 30_000 } else { 0 };
    let heights = Vec::from_iter((0..SIDE * SIDE).map(level));
    for (azimuth_degrees, sunward) in [(90.0, DVec3::X), (0.0, DVec3::NEG_Y)] {
        let mut options = LoadOptions::default();
        options.edge = Some(Edge::Mirror);
        options.sun = Some(Sun { azimuth_degrees, elevation_degrees: 25.0 });
        let world = World::from_heights((SIDE, SIDE), &heights, &options).unwrap();
        let red = |at: DVec3| {
            let settings = smooth_and(|effects| effects.detail = true);
            Shot::new(world.terrain(), &[], looking_down(at.x, at.y, 90.0), settings)
                .around(at.into(), 6)
                .x
        };
        let [lit, shaded] = [9.0, -9.0].map(|way| DVec3::new(64.0, 64.0, 0.0) + sunward * way);
        let images =
            [[-1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]].map(|[x, y]| shaded * DVec3::new(x, y, 1.0));
        for at in images.into_iter().chain([lit]) {
            assert!(red(at) > 1.15 * red(shaded), "{} against {} at {at}", red(at), red(shaded));
        }
    }
}

#[test]
fn trees_take_their_shadows_with_them() {
    let world = coast(Edge::End);
    let [with, without] = [true, false].map(|objects| {
        let mut settings = smooth_and(|effects| effects.detail = true);
        settings.effects.objects = objects;
        // From so high up, the trees themselves are too small to be drawn.
        Shot::new(world.terrain(), &[], looking_down(64.0, 64.0, 700.0), settings)
    });
    let gains =
        Vec::from_iter((0..WIDTH * HEIGHT).map(|at| without.brightness(at) - with.brightness(at)));
    assert!(gains.iter().all(|&gain| gain > -2.0));
    assert!(gains.iter().filter(|&&gain| gain > 5.0).count() > 10);
}

#[test]
fn ground_objects_and_rays_agree_on_a_curved_planet() {
    const RADIUS: f64 = 4000.0;
    let terrain = flat(0x00_80_00);
    let camera =
        Camera { pitch_degrees: -5.0, roll_degrees: 10.0, ..Camera::level(0.0, 0.0, 45.0, 90.0) };
    for math in [Math::Fixed, Math::Float] {
        let mut settings = smooth_and(|_| ());
        settings.math = math;
        settings.planet_radius = Some(RADIUS);
        let shot = Shot::new(&terrain, &[], camera, settings);
        for point in [[100.0, 40.0, 0.0], [250.0, -150.0, 0.0], [330.0, 0.0, 0.0]] {
            let seen = project(point, &camera, &settings, (WIDTH, HEIGHT)).unwrap();
            assert!(
                (shot.depth(shot.index_of(point)) / seen.depth - 1.0).abs() < 0.03,
                "{point:?}"
            );
            let met = ground_at(&terrain, [seen.x, seen.y], &camera, &settings, (WIDTH, HEIGHT));
            assert!(DVec3::from(met.unwrap()).distance(point.into()) < 0.5, "{met:?}");
        }

        // The horizon is 600 units off, and as far again beyond it hides what is under 45 high.
        let is_sky = |z| shot.depth(shot.index_of([1200.0, 0.0, z])).is_infinite();
        assert!(is_sky(52.0) && !is_sky(38.0));
        for (z, is_seen) in [(80.0, true), (15.0, false)] {
            let gate = [Object::new(Shape::Gate, [1200.0, 0.0, z], 20.0, [255, 0, 0])];
            let with_gate = Shot::new(&terrain, &gate, camera, settings);
            assert_eq!(with_gate.frame.pixels() != shot.frame.pixels(), is_seen);
        }
    }

    let mut classic = Settings::classic();
    let mut frames = [(); 2].map(|()| Frame::new(64, 48).unwrap());
    for (frame, radius) in frames.iter_mut().zip([None, Some(RADIUS)]) {
        classic.planet_radius = radius;
        Renderer::default().render(&terrain, &camera, &classic, frame).unwrap();
    }
    assert!(frames[0].pixels() == frames[1].pixels());
}
