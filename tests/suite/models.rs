//! Meshes, sprites and lamps of the caller's own, in scenes whose answers can be worked out.

use std::{collections::HashSet, sync::LazyLock};

use glam::DVec3;
use voxelspace::{
    Camera, LoadOptions, Mesh, Model, Object, Paint, Pose, Settings, Shape, Sun, Terrain, Texture,
    World, project,
};

use crate::shot::{HEIGHT, Shot, WIDTH, flat, smooth_and};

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

fn color_at(
    point: [f64; 3],
    terrain: &Terrain,
    objects: &[Object<&Model>],
    settings: Settings,
) -> DVec3 {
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
    let block = (0..64).map(|n| shot.brightness(corner + n / 8 * WIDTH + n % 8));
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

fn cube() -> Model {
    Model::mesh(Mesh::cuboid([-1.0, -1.0, 0.0], [1.0, 1.0, 2.0], Paint::OBJECT)).with_shadow()
}

fn is_near(point: [f64; 3], other: [f64; 3]) -> bool {
    DVec3::from(point).abs_diff_eq(other.into(), 1e-4)
}

#[test]
fn a_cube_in_a_buildings_shadow_is_shaded_and_casts_no_second_one() {
    let (terrain, cube) = (plain_under(270.0, 30.0), cube());
    let at = |x, y, size| Object::new(Shape::Borrowed(&cube), [x, y, 0.0], size, [160; 3]);
    // The building's shadow runs east from x = 0 to 27.
    let [building, inside, outside] = [at(-8.0, 0.0, 8.0), at(8.0, 0.0, 1.5), at(8.0, 16.0, 1.5)];
    let camera = Camera::looking_at([10.0, 5.0, 45.0], [10.0, 5.0, 0.0]);
    let [alone, all] = [&[building][..], &[inside, building, outside]]
        .map(|objects| Shot::new(&terrain, objects, camera, smooth_and(|on| on.detail = true)));
    let light = |shot: &Shot, point| shot.around(point, 2).element_sum();
    let top = light(&all, [8.0, 0.0, 3.0]) / light(&all, [8.0, 16.0, 3.0]);
    let [second, own] =
        [0.0, 16.0].map(|y| light(&all, [12.5, y, 0.0]) / light(&alone, [12.5, y, 0.0]));
    assert!(top < 0.7 && own < 0.75 && second > 0.98, "{top}, {own}, {second}");
    // It does not shade itself.
    assert_eq!(light(&all, [-2.0, 0.0, 16.0]), light(&all, [8.0, 16.0, 3.0]));
}

#[test]
fn a_mesh_is_dark_in_the_terrains_shadow() {
    let mut options = LoadOptions::default();
    options.sun = Some(Sun { azimuth_degrees: 270.0, elevation_degrees: 20.0 });
    let ridge = |at: usize| if (90..100).contains(&(at % 256)) { 30_000 } else { 0 };
    let world =
        World::from_heights((256, 256), &Vec::from_iter((0..256 * 256).map(ridge)), &options)
            .unwrap();
    let cube = cube();
    let [shaded, sunlit] = [110.0, 80.0].map(|x| {
        let top = [x, 128.0, world.terrain().height_at(x, 128.0) + 3.0];
        let object = Object::posed(
            Shape::Borrowed(&cube),
            Pose::level([x, 128.0, top[2] - 3.0], 0.0),
            1.5,
            [160; 3],
        );
        let camera = Camera::looking_at([x, 140.0, top[2] + 20.0], top);
        Shot::new(world.terrain(), &[object], camera, smooth_and(|on| on.detail = true))
            .around(top, 2)
    });
    assert!(shaded.x < 0.7 * sunlit.x, "{shaded} and {sunlit}");
}

#[test]
fn an_indexed_mesh_shows_its_texture_the_right_way_round_and_its_holes() {
    // As an OBJ has it, with y up, facing +z.
    let positions = [[-1.0, -1.0, 0.0], [1.0, -1.0, 0.0], [1.0, 1.0, 0.0], [-1.0, 1.0, 0.0]];
    let uvs = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
    let quarters = [[250, 10, 10, 255], [10, 200, 10, 255], [30, 60, 220, 255], [0; 4]];
    let texels = Vec::from_iter((0..64).map(|at| quarters[at / 32 * 2 + at % 8 / 4]));
    let paint = Paint::own([255; 3]).glowing(1.0);
    let mesh = Mesh::indexed(&positions, &[], &uvs, &[0, 1, 2, 0, 2, 3], paint).unwrap();
    let model = Model::mesh(mesh.textured(&Texture::new((8, 8), &texels).unwrap()).stood_up());
    for strength in [1.0, 0.99] {
        let mut object = Object::new(Shape::Borrowed(&model), [0.0, 0.0, 6.0], 4.0, [0; 3]);
        object.strength = strength;
        let shot = Shot::new(&flat(GREY), &[object], CAMERA, smooth_and(|on| on.edges = true));
        for (quarter, [x, z]) in
            [[-2.0, 8.0], [2.0, 8.0], [-2.0, 4.0], [2.0, 4.0]].into_iter().enumerate()
        {
            let [red, green, blue, _] =
                if quarter < 3 { quarters[quarter] } else { [128; 4] }.map(f64::from);
            let color = shot.around([x, 0.0, z], 2);
            assert!(color.abs_diff_eq(DVec3::new(red, green, blue), 6.0), "{color} in {quarter}");
        }
    }
}

#[test]
fn bad_vertices_indices_and_textures_are_refused() {
    let three = [[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];
    let refusal =
        |positions: &[[f32; 3]], normals: &[[f32; 3]], uvs: &[[f32; 2]], indices: &[u32]| {
            Mesh::indexed(positions, normals, uvs, indices, Paint::OBJECT).unwrap_err().to_string()
        };
    assert!(refusal(&three, &[], &[], &[1, 2, 3]).contains("index 3"));
    assert!(refusal(&three, &[], &[], &[0, 1]).contains("2 indices"));
    assert!(refusal(&three, &three[1..], &[], &[0, 1, 2]).contains("2 normals"));
    assert!(refusal(&three, &[], &[[0.0; 2]; 4], &[0, 1, 2]).contains("4 uvs"));
    assert!(refusal(&[[f32::NAN; 3]; 3], &[], &[], &[0, 1, 2]).contains("NaN"));
    for size in [(4, 5), (0, 0), (usize::MAX, 2)] {
        assert!(Texture::new(size, &[[0; 4]; 16]).is_err());
    }
}

#[test]
fn a_turret_on_a_hull_on_a_slope_aims_where_it_is_told() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut any = |most: f64| (2.0 * random.f64() - 1.0) * most;
    for _ in 0..200 {
        let (normal, yaw) = (DVec3::new(any(1.0), any(1.0), 1.0).normalize(), any(179.0));
        let hull = Pose::on_slope([any(9.0), any(9.0), any(9.0)], yaw, normal.into());
        let mount = hull.point([0.0, 0.0, 1.0]);
        assert!(is_near(mount, (DVec3::from(hull.position) + normal).into()));
        let [east, south, _] = hull.forward();
        assert!((east.atan2(-south).to_degrees() - yaw).abs() < 1e-6);

        let target = [any(99.0), any(99.0), any(99.0)];
        let turret = Pose::looking_at([0.0, 0.0, 1.0], hull.own_point(target)).within(hull);
        assert!(is_near(
            turret.point([0.0, -DVec3::from(mount).distance(target.into()), 0.0]),
            target
        ));
        for camera in [turret.into(), Camera::looking_at(mount, target)] {
            let at = project(target, &camera, &Settings::scenic(), (WIDTH, HEIGHT)).unwrap();
            assert!((at.x - 320.0).hypot(at.y - 240.0) < 0.1, "{camera:?}");
        }
    }
    // Straight up, yaw and roll are one.
    let up = Pose { pitch_degrees: 90.0, ..Pose::level([0.0; 3], 30.0) };
    let rolled = Pose { roll_degrees: 50.0, ..Pose::default() };
    assert!(is_near(
        rolled.within(up).point([1.0, 2.0, 3.0]),
        up.point(rolled.point([1.0, 2.0, 3.0]))
    ));
}

#[test]
fn a_ray_meets_an_object_where_the_picture_shows_it() {
    let (terrain, mut settings) = (flat(GREY), smooth_and(|_| ()));
    settings.time_seconds = 1.0;
    let arm = Mesh::cuboid([0.0, -0.2, 1.0], [2.0, 0.2, 1.4], Paint::OBJECT).spinning(0.1);
    let model = Model::mesh(Mesh::cuboid([-1.0; 3], [1.0; 3], Paint::OBJECT).with(arm));
    let pose = Pose {
        position: [1.0, 20.0, 14.0],
        yaw_degrees: 30.0,
        pitch_degrees: 20.0,
        roll_degrees: -15.0,
    };
    let object = Object::posed(Shape::Borrowed(&model), pose, 3.0, [255; 3]);
    let shot = Shot::new(&terrain, &[object], CAMERA, settings);
    let eye = [CAMERA.x, CAMERA.y, CAMERA.z];
    let (mut hits, mut wrong) = (0, 0);
    for index in (0..WIDTH * HEIGHT / 2).step_by(7) {
        let pixel = [index % WIDTH, index / WIDTH].map(|it| it as f64 + 0.5);
        let aim = voxelspace::ray_through(pixel, &CAMERA, &settings, (WIDTH, HEIGHT)).unwrap();
        let depth = object.cast(eye, aim, 100.0, 1.0).map(|[_, y, _]| CAMERA.y - y);
        hits += usize::from(depth.is_some());
        wrong += usize::from((depth.unwrap_or(100.0) - shot.depth(index).min(100.0)).abs() > 0.01);
        assert_eq!(object.cast(eye, aim, 10.0, 1.0), None);
    }
    assert!(hits > 1000 && wrong < 3, "{wrong} of {hits}");

    let down = |shape| {
        Object::new(shape, [0.0; 3], 4.0, [0; 3]).cast([0.0, 0.0, 9.0], [0.0, 0.0, -2.0], 20.0, 0.0)
    };
    assert_eq!(down(Shape::Conifer), Some([0.0, 0.0, 4.0]));
    assert_eq!(
        [down(Shape::Gate).is_some(), down(Shape::Light { spread_degrees: 9 }).is_some()],
        [true, false]
    );
}

#[test]
fn each_of_many_lamps_lights_its_own_mesh() {
    let (night, cube) = (plain_under(0.0, -40.0), cube());
    let places =
        Vec::from_iter((0..144).map(|at| [at % 12, at / 12].map(|it| 8.0 * it as f32 - 44.0)));
    let mut objects = Vec::new();
    for (number, &[x, y]) in places.iter().enumerate() {
        let color = if number % 5 == 0 { [255, 0, 0] } else { [0, 0, 255] };
        objects.push(Object::new(Shape::Borrowed(&cube), [x, y, 0.0], 1.0, [160; 3]));
        objects.push(Object::new(Shape::Light { spread_degrees: 180 }, [x, y, 4.0], 6.0, color));
    }
    let camera = Camera::looking_at([0.0, 0.0, 90.0], [0.0; 3]);
    let shot =
        Shot::new(&night, &objects, camera, smooth_and(|on| (on.detail, on.sky) = (true, true)));
    for (number, &[x, y]) in places.iter().enumerate() {
        let color = shot.around([x.into(), y.into(), 2.0], 1);
        assert_eq!(color.x > color.z, number % 5 == 0, "{color} on {number}");
    }
}

/// How much of the sky some objects cover, in pixels, if they are white.
fn covered_pixels(objects: &[Object<&Model>]) -> f64 {
    let [with, without] = [objects, &[]]
        .map(|objects| Shot::new(&flat(GREY), objects, CAMERA, smooth_and(|on| on.edges = true)));
    let red = |shot: &Shot, index| shot.color(index).x;
    (0..WIDTH * HEIGHT / 2)
        .map(|at| (red(&with, at) - red(&without, at)).abs() / (255.0 - red(&without, at)))
        .sum()
}

#[test]
fn a_far_mesh_covers_as_much_as_its_size_says_however_thin_it_is() {
    let white = Paint::OBJECT.glowing(1.0);
    let circle = |radius: f32, middle: f32| {
        Vec::from_iter(
            (0..=24_u8)
                .map(|at| (f32::from(at) * 15.0).to_radians().sin_cos())
                .map(|(sin, cos)| [middle + radius * sin, -radius * cos]),
        )
    };
    let ball = Mesh::lathe(24, &circle(1.0, 0.0)[..13], white);
    let ring = Mesh::lathe(48, &circle(0.07, 1.0), white).turned(0.0, 90.0, 0.0);
    let mast = Mesh::lathe(8, &[[0.04, -1.0], [0.04, 1.0]], white).turned(0.0, 0.0, 30.0);
    for model in [ball, ring, mast].map(Model::mesh) {
        // As many as even out where the samples fall.
        let [near, far] = [(2.5, 1), (0.625, 16)].map(|(size, count): (f32, u8)| {
            let place = |at: u8| [2.03 * f32::from(at) - 15.0, 0.0, 15.0 + 0.11 * f32::from(at)];
            covered_pixels(&Vec::from_iter(
                (0..count)
                    .map(|at| Object::new(Shape::Borrowed(&model), place(at), size, [255; 3])),
            ))
        });
        assert!((far / near - 1.0).abs() < 0.2, "{far} for {near}");
    }
}

#[test]
fn a_tiny_mesh_close_by_looks_as_a_large_one_does_farther_off() {
    let [large, tiny] = [1.0, 0.01].map(|scale| {
        let place = [0.0, 40.0 - 4.0 * scale, 10.0 + scale];
        covered_pixels(&[Object::new(Shape::Helicopter, place, 1.2 * scale, [255; 3])])
    });
    assert!(large > 300.0 && (tiny / large - 1.0).abs() < 0.02, "{tiny} for {large}");
}

#[test]
fn a_small_far_caster_has_its_shadow_too() {
    let (terrain, cube) = (plain_under(270.0, 20.0), cube());
    let object = Object::new(Shape::Borrowed(&cube), [0.0; 3], 2.0, [160; 3]);
    for height in [30.0, 200.0] {
        let camera = Camera::looking_at([0.0, 0.0, height], [0.0; 3]);
        let [with, without] = [&[object][..], &[]]
            .map(|objects| Shot::new(&terrain, objects, camera, smooth_and(|on| on.detail = true)));
        let light = |x| with.around([x, 0.0, 0.0], 0).x / without.around([x, 0.0, 0.0], 0).x;
        assert!(light(5.0) < 0.75 && light(10.0) < 0.8 && light(16.0) > 0.98, "from {height}");
    }
}
