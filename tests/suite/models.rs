//! Meshes, sprites and lamps of the caller's own, in scenes whose answers can be worked out.

use std::{collections::HashSet, sync::LazyLock};

use glam::DVec3;
use voxelspace::{
    Camera, LoadOptions, Mesh, Model, Object, Paint, Settings, Shape, Sun, Terrain, World,
};

use crate::shot::{Shot, flat, smooth_and};

const GREY: u32 = 0x80_80_80;
const CAMERA: Camera =
    Camera { x: 0.0, y: 40.0, z: 10.0, yaw_degrees: 0.0, pitch_degrees: 0.0, roll_degrees: 0.0 };
/// Ahead of the camera, on the horizon, and a little below that, before the ground.
const MIDDLE: [f64; 3] = [0.0, 0.0, 10.0];
const LOW: [f64; 3] = [0.0, 0.0, 8.0];

/// An upright square that faces the camera.
fn panel(paint: Paint) -> Model {
    let corners = [[-1.0, 0.0, -1.0], [1.0, 0.0, -1.0], [1.0, 0.0, 1.0], [-1.0, 0.0, 1.0]];
    Model::mesh(Mesh::face(&corners, paint))
}

fn square(paint: Paint) -> Model {
    Model::sprite((4, 4), &[[255; 4]; 16], paint).unwrap()
}

fn show(model: Model, color: [u8; 3]) -> Object {
    let shape = Shape::Model(Box::leak(model.into()));
    Object::new(shape, MIDDLE.map(|units| units as f32), 5.0, color)
}

/// Level, painted ground.
fn plain_under(azimuth_degrees: f64, elevation_degrees: f64) -> Terrain {
    let mut options = LoadOptions::default();
    options.sun = Some(Sun { azimuth_degrees, elevation_degrees });
    options.edge = Some(voxelspace::Edge::Wrap);
    World::from_heights((64, 64), &[0; 64 * 64], &options).unwrap().terrain().clone()
}

fn color_at(point: [f64; 3], terrain: &Terrain, objects: &[Object], settings: Settings) -> DVec3 {
    Shot::new(terrain, objects, CAMERA, settings).around(point, 3)
}

#[test]
fn what_glows_keeps_its_colour_at_night_in_every_look_and_the_rest_goes_dark() {
    let night = plain_under(0.0, -40.0);
    for make in [panel, square] {
        for settings in [smooth_and(|on| on.sky = true), Settings::classic()] {
            let [glowing, matte] = [1.0, 0.0].map(|glow| {
                let object = show(make(Paint::OBJECT.glowing(glow)), [240, 120, 40]);
                color_at(MIDDLE, &night, &[object], settings)
            });
            assert!(glowing.abs_diff_eq(DVec3::new(240.0, 120.0, 40.0), 4.0), "{glowing}");
            assert!(matte.x < 130.0, "{matte}");
        }
    }
}

#[test]
fn what_is_translucent_hides_its_share_and_nearer_veils_come_first() {
    let terrain = flat(GREY);
    for make in [panel, square] {
        let veil = |color, y| {
            let mut veil = show(make(Paint::OBJECT.glowing(1.0).translucent(0.5)), color);
            veil.position[1] = y;
            veil
        };
        let [red, blue] = [veil([255, 0, 0], 5.0), veil([0, 0, 255], 0.0)];
        for objects in [[red, blue], [blue, red]] {
            let color = color_at(LOW, &terrain, &objects, Settings::classic());
            assert!(color.abs_diff_eq(DVec3::new(160.0, 32.0, 96.0), 4.0), "{color}");
        }
    }
}

#[test]
fn an_opaque_model_gives_its_depth_and_the_ground_hides_its_foot() {
    let terrain = flat(GREY);
    for make in [panel, square] {
        let mut object = show(make(Paint::OBJECT.glowing(1.0)), [255, 0, 0]);
        object.position[2] = 0.0;
        let shot = Shot::new(&terrain, &[object], CAMERA, smooth_and(|_| ()));
        let [over, under] = [4.0, -3.0].map(|z| shot.index_of([0.0, 0.0, z]));
        assert!((shot.depth(over) - 40.0).abs() < 3.0 && shot.color(over).y < 4.0);
        assert!(shot.color(under).abs_diff_eq(DVec3::splat(128.0), 2.0));
    }
}

#[test]
fn the_retro_look_stipples_a_veil_and_keeps_to_its_palette() {
    let veil = show(panel(Paint::OBJECT.glowing(1.0).translucent(0.5)), [255; 3]);
    let shot = Shot::new(&flat(0x20_20_20), &[veil], CAMERA, Settings::retro());
    let corner = shot.index_of(LOW);
    let block = (0..64).map(|n| shot.brightness(corner + n / 8 * crate::shot::WIDTH + n % 8));
    let (bright, dark): (Vec<_>, Vec<_>) = block.partition(|&level| level > 160.0);
    assert!(bright.len() == 32 && dark.iter().all(|&level| level < 80.0), "{bright:?} {dark:?}");
    assert!(HashSet::<&u32>::from_iter(shot.frame.pixels()).len() <= 256);
}

#[test]
fn a_shadow_falls_where_the_sun_puts_it() {
    static CUBE: LazyLock<Model> = LazyLock::new(|| {
        Model::mesh(Mesh::cuboid([-1.0; 3], [1.0; 3], Paint::OBJECT)).with_shadow()
    });
    let camera = Camera { pitch_degrees: -90.0, ..Camera::level(0.0, 0.0, 70.0, 0.0) };
    let cube = Object::new(Shape::Model(&CUBE), [0.0, 0.0, 20.0], 3.0, [200; 3]);
    for (azimuth_degrees, elevation_degrees) in [(90.0, 45.0), (200.0, 30.0)] {
        let terrain = plain_under(azimuth_degrees, elevation_degrees);
        let [with, without] = [&[cube][..], &[]]
            .map(|objects| Shot::new(&terrain, objects, camera, smooth_and(|on| on.detail = true)));
        let light = |side: f64| {
            let (east, north) = f64::to_radians(azimuth_degrees).sin_cos();
            let units = side * 20.0 / f64::to_radians(elevation_degrees).tan();
            let point = [east * units, -north * units, 0.0];
            with.around(point, 3).element_sum() / without.around(point, 3).element_sum()
        };
        assert!(light(-1.0) < 0.75 && light(1.0) > 0.99, "{} and {}", light(-1.0), light(1.0));
    }
}

#[test]
fn a_long_shadow_down_a_slope_starts_at_its_casters_foot() {
    let mut options = LoadOptions::default();
    options.sun = Some(Sun { azimuth_degrees: 270.0, elevation_degrees: 15.0 });
    // It falls by 11° for 60 units, and is then level.
    let heights: Vec<_> =
        (0..256 * 256).map(|at| 200 * (160 - (at % 256).clamp(100, 160)) as u16).collect();
    let world = World::from_heights((256, 256), &heights, &options).unwrap();
    let on_ground = |x: f64| [x, 128.0, world.terrain().height_at(x, 128.0)];
    let post = Model::mesh(Mesh::cuboid([-0.3, -0.3, 0.0], [0.3, 0.3, 1.0], Paint::OBJECT));
    let mut post = show(post.with_shadow(), [200; 3]);
    (post.position, post.size) = (on_ground(105.0).map(|units| units as f32), 8.0);
    let camera = Camera { pitch_degrees: -90.0, ..Camera::level(120.0, 128.0, 70.0, 0.0) };
    let [with, without] = [&[post][..], &[]].map(|objects| {
        Shot::new(world.terrain(), objects, camera, smooth_and(|on| on.detail = true))
    });
    for point in [112.0, 130.0, 150.0].map(on_ground) {
        let light = with.around(point, 2).element_sum() / without.around(point, 2).element_sum();
        assert!(light < 0.88, "{light} at {point:?}");
    }
}

#[test]
fn a_lamp_lights_meshes_sprites_and_plants_within_its_reach_and_its_beam() {
    let night = plain_under(0.0, -40.0);
    let tree = Object::new(Shape::Broadleaf, [0.0; 3], 15.0, [120; 3]);
    let lamp = |spread_degrees, y, yaw_degrees| {
        let shape = Shape::Light { spread_degrees };
        let mut lamp = Object::new(shape, [0.0, y, 10.0], 60.0, [255, 0, 0]);
        [lamp.yaw_degrees, lamp.strength] = [yaw_degrees, 2.0];
        lamp
    };
    for object in
        [show(panel(Paint::OBJECT), [120; 3]), show(square(Paint::OBJECT), [120; 3]), tree]
    {
        let settings = smooth_and(|on| on.detail = true);
        let dark = color_at(MIDDLE, &night, &[object], settings);
        let gain = |lamp| color_at(MIDDLE, &night, &[object, lamp], settings) - dark;
        for gain in [lamp(180, 15.0, 0.0), lamp(50, 15.0, 0.0)].map(gain) {
            assert!(gain.x > 30.0 && gain.y.abs() < 1.0, "{gain} on {object:?}");
        }
        for gain in [lamp(180, 65.0, 0.0), lamp(50, 15.0, 180.0)].map(gain) {
            assert!(gain.x.abs() < 1.0, "{gain} on {object:?}");
        }
    }
}

#[test]
fn a_level_face_is_lit_as_the_ground_is() {
    let terrain = flat(GREY);
    let camera = Camera { pitch_degrees: -90.0, ..Camera::level(0.0, 0.0, 40.0, 0.0) };
    let mut tile = show(panel(Paint::OBJECT), [128; 3]);
    (tile.position, tile.size, tile.pitch_degrees) = ([10.0, 0.0, 0.1], 1.5, 90.0);
    let lamp = Object::new(Shape::Light { spread_degrees: 180 }, [0.0, 0.0, 9.0], 30.0, [255; 3]);
    let [dark, lit] = [&[tile][..], &[tile, lamp]]
        .map(|objects| Shot::new(&terrain, objects, camera, smooth_and(|on| on.detail = true)));
    // Of the way from its colour to white.
    let share = |degrees: u32| {
        let (y, x) = f64::from(degrees).to_radians().sin_cos();
        let [before, after] = [&dark, &lit].map(|shot| shot.around([10.0 * x, 10.0 * y, 0.0], 8).y);
        (after - before) / (256.0 - before)
    };
    // The ground's bumps and grain even out round the lamp.
    let ground = (1..12).map(|step| share(30 * step)).sum::<f64>() / 11.0;
    assert!(ground > 0.1 && (share(0) / ground - 1.0).abs() < 0.15, "{}, {ground}", share(0));
}

#[test]
fn a_bad_sprite_is_refused_and_an_object_with_no_place_is_left_out() {
    assert!(Model::sprite((4, 4), &[[0; 4]; 15], Paint::OBJECT).is_err());
    assert!(Model::sprite((1, 4), &[[0; 4]; 4], Paint::OBJECT).is_err());
    let terrain = flat(GREY);
    let empty = Shot::new(&terrain, &[], CAMERA, Settings::scenic());
    let mut objects = vec![show(Model::mesh(Mesh::default()).with_shadow(), [0; 3])];
    let shapes = [panel, square].map(|make| show(make(Paint::OBJECT).with_shadow(), [0; 3]).shape);
    for shape in shapes.into_iter().chain([Shape::Palm, Shape::Light { spread_degrees: 180 }]) {
        for bad in [f32::NAN, f32::INFINITY] {
            objects.push(Object::new(shape, [bad, 0.0, 10.0], 5.0, [255; 3]));
            objects.push(Object::new(shape, [0.0, 0.0, 10.0], -bad, [255; 3]));
        }
    }
    let shot = Shot::new(&terrain, &objects, CAMERA, Settings::scenic());
    assert!(shot.frame.pixels() == empty.frame.pixels());
}
