//! Seeded properties over everything that is legal: no panic or overflow, and one frame whatever
//! the kernel, the SIMD instructions, the threads, or what the renderer drew before.
//!
//! The plain kernel skips nothing, so these also show that skipping never changes a pixel.

mod close_up;
mod references;

use std::sync::LazyLock;

use fastrand::Rng;
use glam::DVec2;

use crate::{
    Biome, Camera, Columns, Edge, Effects, Filter, Frame, Kernel, LoadOptions, Math, Mesh, Model,
    Object, Paint, Perspective, Renderer, Settings, Shape, Source, Sun, Terrain, Texture, World,
    raster::Raster,
    simd,
    terrain::{Altitudes, GROVE_UNITS, Plant, PlantKind, Plants},
    world::plan::{GivenColors, Plan, Water},
};

/// `VOXELSPACE_CASES` asks for a longer search.
fn cases() -> std::ops::Range<u64> {
    0..std::env::var("VOXELSPACE_CASES").map_or(300, |count| count.parse().unwrap())
}

fn pick<T: Copy, const N: usize>(random: &mut Rng, values: [T; N]) -> T {
    values[random.usize(..N)]
}

fn between(random: &mut Rng, least: f64, most: f64) -> f64 {
    least + random.f64() * (most - least)
}

/// Evenly over the orders of magnitude, and often at an end.
fn magnitude(random: &mut Rng, least: f64, most: f64) -> f64 {
    (least * (most / least).powf(between(random, -0.15, 1.15))).clamp(least, most)
}

fn terrain(random: &mut Rng, extreme: bool) -> Terrain {
    let side =
        |random: &mut Rng| if random.bool() { 2 << random.u32(..7) } else { random.usize(2..200) };
    let (width, height, kind) = (side(random), side(random), random.u8(..4));
    let levels = Raster::from_fn(width, height, |x, y| match kind {
        0 => random.u16(..),
        // Lone spikes are what an unsafe skip would miss.
        1 => pick(random, [1000, 65_535]) * u16::from(random.u8(..100) == 0),
        2 => (20_000.0 + 15_000.0 * ((x as f64 / 9.0).sin() * (y as f64 / 7.0).cos())) as u16,
        _ => (x * 300 + y * 20) as u16,
    });
    let (color_width, color_height) =
        if random.bool() { (width, height) } else { (side(random), side(random)) };
    let colors = Raster::from_fn(color_width, color_height, |_, _| random.u32(..1 << 24));
    let mut extent = [width.max(color_width) as f64, height.max(color_height) as f64];
    extent[0] *= pick(random, [1.0, 1.0, 0.7, 1.0 / 16.0]);
    let mut altitudes = Altitudes::unitless(extent);
    if extreme {
        extent = extent.map(|side| (side * pick(random, [1.0, 128.0])).min(16_384.0));
        altitudes = Altitudes {
            base: between(random, -1e4, 1e4),
            units_per_level: magnitude(random, 1e-9, 1e3),
        };
    }
    let edge = pick(random, [Edge::Wrap, Edge::Mirror, Edge::End]);
    let colors = GivenColors { texels: colors, painted_under: None, has_gaps: false };
    let lowest = levels.values.iter().copied().min().filter(|_| random.bool());
    let plan = Plan {
        extent,
        altitudes,
        water: lowest.map_or(Water::None, Water::Level),
        colors: Some(colors.into()),
        ..Plan::plain(levels.size(), edge)
    };
    let terrain = World::build(levels, plan, &|_| ()).terrain().clone();
    let mut plants = Plants::over(extent);
    for number in 0..4 {
        let foot = DVec2::new(between(random, 0.0, extent[0]), extent[1] * f64::from(number) / 4.0);
        let plant = Plant {
            kind: pick(random, [PlantKind::Conifer, PlantKind::Palm, PlantKind::Rock]),
            foot: foot.extend(terrain.height_at(foot.x, foot.y)).as_vec3(),
            height_units: 3.0,
            yaw_degrees: 0.0,
            color: [40, 120, 50],
            sunlight: 255,
        };
        plants.replant((foot / GROVE_UNITS).as_ivec2(), vec![plant]);
    }
    Terrain { plants: plants.into(), ..terrain }
}

fn camera(random: &mut Rng, terrain: &Terrain, extreme: bool) -> Camera {
    let [lowest, highest] = terrain.height_range();
    let z = between(random, lowest, 2.0 * highest - lowest + 5.0);
    let mut camera =
        Camera::level(between(random, -500.0, 500.0), between(random, -500.0, 500.0), z, 0.0);
    if random.bool() {
        [camera.x, camera.y] = terrain.extent.map(|side| side * between(random, -0.3, 1.3));
    }
    let angle = |random: &mut Rng, most: f64| {
        let any = between(random, -most, most);
        pick(random, [any, any, any, (any / 45.0).round() * 45.0, any * 1e-9])
    };
    camera.yaw_degrees = angle(random, 400.0);
    if random.u8(..3) > 0 {
        (camera.pitch_degrees, camera.roll_degrees) = (angle(random, 100.0), angle(random, 180.0));
    }
    for coordinate in [&mut camera.x, &mut camera.y, &mut camera.z] {
        if extreme && random.bool() {
            let farthest = pick(random, [1e5, 1e5, 1e300]);
            *coordinate += magnitude(random, 1.0, farthest) * pick(random, [-1.0, 1.0]);
        }
    }
    camera
}

fn settings(random: &mut Rng, extreme: bool) -> Settings {
    let mut settings = Settings {
        math: pick(random, [Math::Fixed, Math::Fixed, Math::Float]),
        filter: pick(random, [Filter::Nearest, Filter::Bilinear]),
        fov_degrees: between(random, 30.0, 130.0),
        distance: between(random, 20.0, 1500.0),
        step: between(random, 0.3, 2.0),
        step_growth: between(random, 0.005, 0.1),
        fraction_bits: (random.u8(..4) == 0).then(|| random.u32(1..=24)),
        time_seconds: between(random, -100.0, 1e6),
        retro: random.u8(..10) == 0,
        ..Settings::classic()
    };
    if random.bool() {
        let [smooth, mips, fog, sky, water, objects, detail, edges] =
            [(); 8].map(|()| random.bool());
        settings.effects = Effects { smooth, mips, fog, sky, water, objects, detail, edges };
    }
    settings.perspective =
        pick(random, [None, Some(Perspective::Table), Some(Perspective::Divide)]);
    settings.whole_bits = (random.u8(..5) == 0).then(|| random.u32(1..=16));
    if random.u8(..4) == 0 {
        settings.origin_distance = magnitude(random, 1e4, f64::from(1 << 26));
    }
    settings.columns = pick(random, [Columns::All, Columns::All, Columns::Half]);
    settings.planet_radius =
        (random.u8(..3) == 0).then(|| magnitude(random, if extreme { 1.0 } else { 300.0 }, 1e6));
    if extreme {
        settings.fov_degrees = pick(random, [1.0, 179.0, settings.fov_degrees]);
        settings.scale_pixels = random.bool().then(|| magnitude(random, 0.001, 1e6));
        settings.horizon_row =
            random.bool().then(|| magnitude(random, 0.1, 1e6) * pick(random, [-1.0, 1.0]));
        settings.distance = magnitude(random, 1.0, 16_384.0);
        settings.step = magnitude(random, 0.0001, 16_384.0);
        settings.step_growth = magnitude(random, 1e-5 * settings.distance, 16_384.0);
    }
    settings
}

fn sun(random: &mut Rng) -> Sun {
    let any = between(random, -90.0, 90.0);
    Sun {
        azimuth_degrees: between(random, -360.0, 360.0),
        // The light changes most near the horizon.
        elevation_degrees: pick(random, [any, any / 6.0, (any / 90.0).round() * 90.0]),
    }
}

/// A small generated world of each biome, and two painted height maps.
fn worlds(random: &mut Rng) -> Vec<World> {
    let load = |source, options| World::load(&source, &options, &|_| ()).unwrap();
    let mut worlds = Vec::new();
    for (biome, side) in Biome::ALL.into_iter().zip([64, 37, 128, 2, 50]) {
        let options = LoadOptions { biome: Some(biome), ..LoadOptions::default() };
        worlds.push(load(Source::Seed { seed: random.u64(..), side }, options));
    }
    for (width, height, water_level) in [(600, 23, Some(60.0)), (3, 900, None)] {
        let noise: Vec<_> = (0..width * height).map(|_| 257 * random.u16(..256)).collect();
        let options = LoadOptions { water_level, ..LoadOptions::default() };
        worlds.push(World::from_heights((width, height), &noise, &options).unwrap());
    }
    worlds.iter_mut().for_each(|world| world.crater([9.0, 9.0], 6.0).unwrap());
    worlds
}

/// A few of every kind, close to the camera.
fn objects(random: &mut Rng, camera: &Camera) -> Vec<Object> {
    static MODELS: LazyLock<[Model; 3]> = LazyLock::new(|| {
        let glass = Paint::OBJECT.glossy(1.0).translucent(0.4);
        let texels =
            [[255, 90, 0, 255], [0; 4], [9, 200, 90, 120], [255; 4], [0, 0, 0, 255], [40; 4]];
        let sprite = Model::sprite((3, 2), &texels, Paint::OBJECT.glowing(0.3)).unwrap();
        let corners = [[-1.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 1.0]];
        let uvs = [[-2.0, 0.0], [3.0, 0.5], [0.0, 9.0]];
        let sail =
            Mesh::indexed(&corners, &corners, &uvs, &[0, 1, 2, 2, 1, 0], Paint::OBJECT).unwrap();
        let sail = sail.textured(&Texture::new((3, 2), &texels).unwrap());
        [
            Model::mesh(Mesh::cuboid([-1.0; 3], [1.0; 3], glass).spinning(0.3)),
            sprite,
            Model::mesh(sail),
        ]
        .map(Model::with_shadow)
    });
    let object = |random: &mut Rng| {
        let size = magnitude(random, 0.01, 100.0);
        let reach = pick(random, [4.0, 4.0 * size]);
        let position =
            [camera.x, camera.y, camera.z].map(|at| (at + between(random, -reach, reach)) as f32);
        let [glass, sprite, sail] = MODELS.each_ref().map(Shape::Model);
        let lamp = Shape::Light { spread_degrees: random.u8(..) };
        let shape =
            pick(random, [Shape::Helicopter, Shape::Gate, Shape::Palm, glass, sprite, sail, lamp]);
        let [yaw_degrees, pitch_degrees, roll_degrees] = [(); 3].map(|()| 360.0 * random.f32());
        let strength = pick(random, [1.0, 1.0, 0.4, 20.0]);
        let upright = Object::new(shape, position, size as f32, [200, 60, 40]);
        Object { yaw_degrees, pitch_degrees, roll_degrees, strength, ..upright }
    };
    (0..8).map(|_| object(random)).collect()
}

fn renderers() -> [Renderer; 3] {
    [1, 2, 5].map(|threads| Renderer::with_threads(threads).unwrap())
}

#[test]
fn every_path_gives_the_plain_kernels_frame() {
    let mut reused = renderers();
    for seed in cases() {
        let random = &mut Rng::with_seed(seed);
        let extreme = seed % 2 == 1;
        let terrain = Terrain { sun: sun(random), ..terrain(random, extreme) };
        let camera = camera(random, &terrain, extreme);
        let settings = settings(random, extreme);
        assert_one_frame(seed, random, &mut reused, &terrain, &camera, settings);
    }
}

#[test]
fn soft_float_gives_floats_frame() {
    let mut renderer = Renderer::with_threads(1).unwrap();
    for seed in cases() {
        let random = &mut Rng::with_seed(seed);
        let extreme = seed % 2 == 1;
        let terrain = terrain(random, extreme);
        let camera = camera(random, &terrain, extreme);
        let float = Settings {
            math: Math::Float,
            kernel: Kernel::Plain,
            filter: [Filter::Nearest, Filter::Bilinear][seed as usize / 2 % 2],
            perspective: Some([Perspective::Table, Perspective::Divide][seed as usize / 4 % 2]),
            ..settings(random, extreme)
        };
        let soft = Settings { soft_float: true, kernel: Kernel::Simd, ..float };
        let [float_result, soft_result] = [float, soft].map(|settings| {
            let mut frame = Frame::new(24, 60).unwrap().with_depths();
            let work = renderer.render(&terrain, &camera, &settings, &mut frame).unwrap();
            (work, frame.pixels().to_vec(), frame.depths().unwrap().to_vec())
        });
        assert!(soft_result == float_result, "seed {seed}, {camera:?}, {soft:?}");
    }
}

#[test]
fn every_path_gives_the_same_materials_at_every_hour() {
    let mut reused = renderers();
    let worlds = worlds(&mut Rng::with_seed(0));
    for seed in cases() {
        let random = &mut Rng::with_seed(seed);
        let extreme = seed % 4 == 3;
        let world = worlds[random.usize(..worlds.len())].under(sun(random)).unwrap().with_shadows();
        let camera = camera(random, world.terrain(), extreme);
        let mut settings = settings(random, extreme);
        settings.effects =
            pick(random, [Effects::ALL, Effects { detail: true, ..settings.effects }]);
        assert_one_frame(seed, random, &mut reused, world.terrain(), &camera, settings);
    }
}

fn assert_one_frame(
    seed: u64,
    random: &mut Rng,
    reused: &mut [Renderer],
    terrain: &Terrain,
    camera: &Camera,
    settings: Settings,
) {
    let (width, height) = match random.u8(..40) {
        0 => (1, 1),
        1 => (8192, 1),
        2 => (2, 8192),
        _ => (random.usize(1..90), random.usize(1..70)),
    };
    let case =
        format!("seed {seed}, {width}x{height}, {:?}, {camera:?}, {settings:?}", terrain.sun);
    let objects = if random.u8(..3) == 0 { objects(random, camera) } else { Vec::new() };
    let render = |renderer: &mut Renderer, kernel, mut frame: Frame<'static>| {
        let settings = Settings { kernel, ..settings };
        let attempt = || renderer.render_with(terrain, &objects, camera, &settings, &mut frame);
        let work = std::panic::catch_unwind(std::panic::AssertUnwindSafe(attempt)).expect(&case);
        (frame, work.unwrap().visible)
    };
    let blank = || Frame::new(width, height).unwrap();

    let (plain, visible) =
        render(&mut Renderer::with_threads(1).unwrap(), Kernel::Plain, blank().with_depths());
    assert!(plain.pixels().iter().all(|pixel| pixel >> 24 == 255), "a gap in {case}");
    for (renderer, instructions) in
        reused.iter_mut().zip(simd::instruction_sets().cycle().skip(seed as usize % 3))
    {
        renderer.simd = Some(instructions);
        let frame = if random.bool() { blank().with_depths() } else { blank() };
        let (tuned, tuned_visible) = render(renderer, Kernel::Simd, frame);
        assert!(
            tuned.pixels() == plain.pixels() && tuned_visible == visible,
            "{} differs in {case}",
            instructions.0
        );
        assert!(
            tuned.depths().is_none() || tuned.depths() == plain.depths(),
            "depths differ in {case}"
        );
    }
}
