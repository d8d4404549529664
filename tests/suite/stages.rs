//! Each stage of the scenic look, in a scene whose answer can be worked out by hand.

use glam::{DVec2, DVec3};
use voxelspace::{
    Camera, Edge, Filter, Frame, LoadOptions, Math, Object, Renderer, Settings, Shape, Source, Sun,
    Terrain, World, project,
};

use crate::{
    sandbox::Sandbox,
    shot::{HEIGHT, Shot, WIDTH, flat, smooth_and},
};

fn centre_of(index: usize) -> DVec2 {
    DVec2::new((index % WIDTH) as f64, (index / WIDTH) as f64) + 0.5
}

/// A plain of 512², with a tower 60 units high that reaches 12 units from (256, 256). In its own
/// colours, the tower is red and the plain is blue.
fn tower(has_colors: bool, water_level: Option<f64>) -> World {
    let sandbox = Sandbox::new();
    let off_centre = |x: u32, y: u32| (2 * x).abs_diff(511).max((2 * y).abs_diff(511)) / 2;
    // A low step keeps the tower's foot dry.
    let height = |x, y| match off_centre(x, y) {
        0..12 => 120,
        12 => 12,
        _ => 0,
    };
    let color = |x, y| if height(x, y) > 0 { [255, 0, 0] } else { [20, 40, 80] };
    let [heights, colors] = ["tower.png", "red.png"].map(|name| sandbox.path(name));
    image::GrayImage::from_fn(512, 512, |x, y| [height(x, y)].into()).save(&heights).unwrap();
    image::RgbImage::from_fn(512, 512, |x, y| color(x, y).into()).save(&colors).unwrap();
    let mut options = LoadOptions::default();
    options.water_level = water_level;
    let source = Source::Files { heights, colors: has_colors.then_some(colors) };
    World::load(&source, &options, &|_| ()).unwrap()
}

#[test]
fn the_surface_has_the_grounds_own_depth_along_each_span() {
    let terrain = flat(0);
    // A pixel takes the nearest plane of the fan, which in a steep bank passes beside its centre.
    let poses = [
        [0.0, 0.0, 0.0],
        [10.0, 0.0, 0.0],
        [-25.0, 15.0, 0.0],
        [-90.0, 0.0, 0.0],
        [10.0, -40.0, 0.3],
    ];
    for [pitch_degrees, roll_degrees, slack_pixels] in poses {
        let camera = Camera { pitch_degrees, roll_degrees, ..Camera::level(7.3, 9.1, 6.0, 33.0) };
        let (pitch_sine, pitch_cosine) = f64::to_radians(pitch_degrees).sin_cos();
        let (roll_sine, roll_cosine) = f64::to_radians(roll_degrees).sin_cos();
        let exact_depth = |index| {
            let off = (centre_of(index) - DVec2::new(320.0, 240.0)) / 320.0;
            6.0 / ((off.x * roll_sine + off.y * roll_cosine) * pitch_cosine - pitch_sine)
        };
        let near: Vec<_> = (0..WIDTH * HEIGHT)
            .filter(|&index| (0.0..100.0).contains(&exact_depth(index)))
            .collect();
        for math in [Math::Fixed, Math::Float] {
            for filter in [Filter::Nearest, Filter::Bilinear] {
                let mut settings = smooth_and(|_| ());
                settings.math = math;
                settings.filter = filter;
                let shot = Shot::new(&terrain, &[], camera, settings);
                let is_right = |&&index: &&usize| {
                    let exact = exact_depth(index);
                    let pixels_below_horizon = 6.0 * 320.0 / exact;
                    (shot.depth(index) / exact - 1.0).abs()
                        < 0.005 + slack_pixels / pixels_below_horizon
                };
                let share = near.iter().filter(is_right).count() as f64 / near.len() as f64;
                assert!(share >= 0.95, "{share} with {math:?} {filter:?} from {camera:?}");
            }
        }
    }
}

#[test]
fn water_shows_a_tower_as_far_under_it_as_the_tower_is_over_it() {
    let world = tower(true, Some(5.0));
    let level = Camera::level(230.0, 420.0, 15.0, 0.0);
    for camera in
        [level, Camera { pitch_degrees: -12.0, roll_degrees: 20.0, yaw_degrees: 25.0, ..level }]
    {
        let shot = Shot::new(world.terrain(), &[], camera, smooth_and(|on| on.water = true));
        let redness = |x: f64, z: f64| {
            let color = shot.around([x, 268.0, 2.0 * 5.0 - z], 5);
            color.x - color.z
        };
        // Beside the tower, and past its top.
        let sky = [redness(232.0, 30.0), redness(280.0, 30.0), redness(256.0, 80.0)];
        let tower = [redness(256.0, 20.0), redness(256.0, 30.0), redness(256.0, 45.0)];
        assert!(
            sky.iter().all(|sky| tower.iter().all(|tower| *tower > sky + 30.0)),
            "{tower:?} against {sky:?} from {camera:?}"
        );
    }
}

#[test]
fn water_mirrors_more_of_the_sky_from_lower_down() {
    let world = tower(true, Some(5.0));
    let blues = [100.0, 25.0, 6.0].map(|altitude: f64| {
        let pitch_degrees = -altitude.atan2(60.0).to_degrees();
        let camera = Camera { pitch_degrees, ..Camera::level(0.0, 60.0, 5.0 + altitude, 0.0) };
        let shot = Shot::new(world.terrain(), &[], camera, smooth_and(|on| on.water = true));
        shot.around([0.0, 0.0, 5.0], 10).z
    });
    assert!(blues[0] + 10.0 < blues[1] && blues[1] + 10.0 < blues[2], "{blues:?}");
}

/// Each pixel's brightness, for a camera that is over the clouds.
fn cloudless(world: &World, sun: Sun, camera: Camera) -> Vec<f64> {
    let world = world.under(sun).unwrap();
    let mut settings = smooth_and(|on| on.sky = true);
    settings.distance = 10.0;
    let shot = Shot::new(world.terrain(), &[], camera, settings);
    (0..WIDTH * HEIGHT).map(|index| shot.brightness(index)).collect()
}

#[test]
fn the_suns_disc_is_where_its_direction_projects() {
    let world = tower(true, None);
    let camera =
        Camera { pitch_degrees: 35.0, roll_degrees: 10.0, ..Camera::level(0.0, 0.0, 2e4, 100.0) };
    for (azimuth_degrees, elevation_degrees) in [(120.0, 30.0), (75.0, 55.0)] {
        let sky = cloudless(&world, Sun { azimuth_degrees, elevation_degrees }, camera);
        let brightest = sky.iter().copied().fold(0.0, f64::max);
        let disc: Vec<_> =
            (0..sky.len()).filter(|&index| sky[index] > brightest - 1.5).map(centre_of).collect();
        let found = disc.iter().sum::<DVec2>() / disc.len() as f64;

        let (east, north) = f64::to_radians(azimuth_degrees).sin_cos();
        let point = [east, -north, camera.z + f64::to_radians(elevation_degrees).tan()];
        let at = project(point, &camera, &Settings::scenic(), (WIDTH, HEIGHT)).unwrap();
        assert!(found.distance(DVec2::new(at.x, at.y)) < 3.0, "{found}, not {at:?}");
        assert!((30..3000).contains(&disc.len()), "a disc of {} pixels", disc.len());
    }
}

#[test]
fn stars_shine_only_at_night() {
    let world = tower(true, None);
    let camera = Camera { pitch_degrees: 60.0, ..Camera::level(0.0, 0.0, 2e4, 0.0) };
    let [noon, sunset, night] = [50.0, 1.0, -30.0].map(|elevation_degrees| {
        let sky = cloudless(&world, Sun { azimuth_degrees: 250.0, elevation_degrees }, camera);
        let is_star = |&index: &usize| {
            let gaps = [3, 3 * WIDTH, 2 * WIDTH - 2, 2 * WIDTH + 2];
            gaps.iter().all(|gap| sky[index] > sky[index - gap].max(sky[index + gap]) + 40.0)
        };
        (3 * WIDTH..(HEIGHT - 3) * WIDTH).filter(is_star).count()
    });
    assert!(noon == 0 && sunset == 0 && night > 50, "{noon}, {sunset} and {night}");
}

/// Black takes no light, so all that shows of either is the haze.
#[test]
fn an_object_is_as_hazy_as_the_ground_beside_it() {
    let terrain = flat(0);
    let camera = Camera::level(0.0, 0.0, 120.0, 0.0);
    let hazes = [300.0, 900.0, 2000.0].map(|north: f32| {
        let rock = Object::new(Shape::Rock, [0.0, -north, 0.0], north / 30.0, [0; 3]);
        let [with, without] = [&[rock][..], &[]]
            .map(|objects| Shot::new(&terrain, objects, camera, smooth_and(|on| on.fog = true)));
        let on_rock = with.index_of([0.0, -north, rock.size / 3.0].map(f64::from));
        assert!(with.depth(on_rock) < without.depth(on_rock), "no rock at {north}");
        let ground = without.around([0.0, (-north).into(), 0.0], 0);
        let rock = with.color(on_rock);
        assert!(rock.abs_diff_eq(ground, 8.0), "{rock} on {ground} at {north}");
        rock.z
    });
    assert!(hazes[0] + 15.0 < hazes[1] && hazes[1] + 15.0 < hazes[2], "{hazes:?}");
}

#[test]
fn detail_adds_grain_to_a_users_colours_and_keeps_their_mean() {
    for color in [0x50_78_30, 0xc8_a0_70] {
        let terrain = flat(color);
        let camera = Camera { pitch_degrees: -60.0, ..Camera::level(0.0, 0.0, 40.0, 20.0) };
        let settings = smooth_and(|on| [on.detail, on.mips] = [true; 2]);
        let shot = Shot::new(&terrain, &[], camera, settings);
        let colors = || (0..WIDTH * HEIGHT).map(|index| shot.color(index));
        let mean = colors().sum::<DVec3>() / (WIDTH * HEIGHT) as f64;
        let grain =
            colors().map(|color| color.distance(mean)).sum::<f64>() / (WIDTH * HEIGHT) as f64;
        let own = DVec3::from([16, 8, 0].map(|shift| f64::from(color >> shift & 255)));
        assert!((mean / own).abs_diff_eq(DVec3::ONE, 0.04), "{mean}, not {own}");
        assert!(grain > 2.0, "{grain} on {own}");
    }
}

/// Under a sun 40° up, the tower's shadow ends 60 / tan 40° = 72 units past its wall.
#[test]
fn a_live_shadow_falls_away_from_the_sun_as_far_as_its_height_says() {
    // Or the black round the tower would be a sea.
    let world = tower(false, Some(-1000.0));
    let camera = Camera { pitch_degrees: -90.0, ..Camera::level(256.0, 256.0, 200.0, 0.0) };
    for azimuth_degrees in [0.0, 90.0, 200.0, 270.0] {
        let [sunward, opposite] = [0.0, -180.0].map(|turn| {
            let sun = Sun { azimuth_degrees: azimuth_degrees + turn, elevation_degrees: 40.0 };
            let world = world.under(sun).unwrap().with_shadows();
            Shot::new(world.terrain(), &[], camera, smooth_and(|on| on.detail = true))
        });
        // The same ground under the opposite sun is the measure, whatever it is made of.
        let light = |units: f64| {
            let (east, north) = f64::to_radians(azimuth_degrees).sin_cos();
            let point = [256.0 - east * units, 256.0 + north * units, 0.0];
            sunward.around(point, 5).element_sum() / opposite.around(point, 5).element_sum()
        };
        let lights = [35.0, 68.0, 104.0].map(light);
        assert!(
            lights[0] < 0.8 && lights[1] < 0.8 && (lights[2] - 1.0).abs() < 0.1,
            "{lights:?} with the sun at {azimuth_degrees}"
        );
    }
}

#[test]
fn nothing_projects_from_a_camera_with_an_angle_that_is_no_number() {
    let level = Camera::level(0.0, 0.0, 0.0, 0.0);
    let ahead = |camera| project([0.0, -5.0, 0.0], &camera, &Settings::scenic(), (WIDTH, HEIGHT));
    assert_eq!(ahead(level).map(|at| [at.x, at.y, at.depth]), Some([320.0, 240.0, 5.0]));
    assert_eq!(ahead(Camera { yaw_degrees: f64::NAN, ..level }), None);
    assert_eq!(ahead(Camera { pitch_degrees: f64::NAN, ..level }), None);
    assert_eq!(ahead(Camera { roll_degrees: f64::NAN, ..level }), None);
}

/// Smooth hills in one colour, so that only their skyline has any contrast.
fn plain_hills() -> Terrain {
    let level = |index: usize| {
        let [x, y] =
            [index % 256, index / 256].map(|texel| texel as f64 / 256.0 * std::f64::consts::TAU);
        (30_000.0 + 28_000.0 * (3.0 * x).sin() * (2.0 * y).cos()) as u16
    };
    let levels: Vec<_> = (0..256 * 256).map(level).collect();
    Terrain::new((256, 256), &levels, &[0x40_30_20; 256 * 256], Edge::Wrap).unwrap()
}

#[test]
fn edges_bring_the_skyline_four_decibels_closer_to_a_supersampled_one() {
    let terrain = plain_hills();
    for roll_degrees in [0.0, 20.0, 100.0] {
        let camera = Camera { roll_degrees, ..Camera::level(64.0, 250.0, 20.0, 20.0) };
        let blues = |edges: bool, times: usize| {
            let mut settings = Settings::classic();
            settings.effects.smooth = true;
            settings.effects.edges = edges;
            let mut frame = Frame::new(640 * times, 480 * times).unwrap();
            Renderer::default().render(&terrain, &camera, &settings, &mut frame).unwrap();
            let mut blues = vec![0.0; 640 * 480];
            for (index, pixel) in frame.pixels().iter().enumerate() {
                let [x, y] = [index % (640 * times) / times, index / (640 * times) / times];
                blues[y * 640 + x] += f64::from(pixel & 255) / (times * times) as f64;
            }
            blues
        };
        let exact = blues(false, 4);
        let [jagged, soft] = [false, true].map(|edges| {
            blues(edges, 1).iter().zip(&exact).map(|(a, b)| (a - b).powi(2)).sum::<f64>()
        });
        let decibels = 10.0 * (jagged / soft).log10();
        assert!(decibels > 4.0, "{decibels} dB at a roll of {roll_degrees}");
    }
}

#[test]
fn a_mesh_that_reaches_behind_the_eye_is_cut_and_not_dropped() {
    // The eye is just inside the ring's lowest point, so its inner face runs past both sides.
    let gate = Object::new(Shape::Gate, [64.0, 64.0, 300.0], 100.0, [255, 0, 0]);
    let camera = Camera { pitch_degrees: -60.0, ..Camera::level(64.0, 67.0, 201.0, 0.0) };
    let mut frame = Frame::new(64, 48).unwrap();
    Renderer::default()
        .render_with(&plain_hills(), &[gate], &camera, &Settings::classic(), &mut frame)
        .unwrap();
    assert!(frame.pixels()[64 * 24..].iter().all(|pixel| pixel & 0xffff == 0));
}

#[test]
fn a_forest_does_not_pop_in_a_slow_flight() {
    let world = World::load(&Source::BuiltIn, &LoadOptions::default(), &|_| ()).unwrap();
    let mut renderer = Renderer::default();
    // How much the trees change a frame, as the eye comes down on them from beyond their range.
    let mut presence = |z: f64| {
        let camera = Camera { pitch_degrees: -90.0, ..Camera::level(440.0, 410.0, z, 0.0) };
        let [with, without] = [true, false].map(|objects| {
            let mut settings = Settings::scenic();
            // With `detail`, their shadows would come and go with them, at any range.
            (settings.effects.objects, settings.effects.detail) = (objects, false);
            let mut frame = Frame::new(160, 120).unwrap();
            renderer.render(world.terrain(), &camera, &settings, &mut frame).unwrap();
            frame.to_rgb()
        });
        with.iter().zip(without).map(|(&a, b)| f64::from(a.abs_diff(b))).sum::<f64>()
    };
    let steps: Vec<_> = (20..=80).rev().map(|step| presence(f64::from(step) * 2.0)).collect();
    let largest_jump = steps.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f64::max);
    assert!(steps[0] == 0.0 && largest_jump < steps[60] / 8.0, "{steps:?}");
}
