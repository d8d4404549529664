//! Edits give what building anew gives, and do to the ground what they say.

use fastrand::Rng;

use super::{plan::Water, *};
use crate::{
    Camera, Frame, Kernel, Renderer, Settings,
    color::unpack,
    rect::Rect,
    terrain::{
        Mipmap, Plant, PlantKind,
        texels::{self, MaterialTexel},
    },
    world::plan::UNCOVERED,
};

const ROAD: [u8; 3] = [150, 110, 80];

fn generated(biome: Biome, side: usize) -> World {
    let made = generate::generate(5, biome, side, &|_| ());
    let plan = Plan {
        water: Water::Level(made.water_level),
        country: biome.into(),
        has_plants: true,
        ..Plan::plain([side; 2], Edge::Wrap)
    };
    World::build(made.levels, plan, &|_| ())
}

/// Any size, edge, water and colours, with smooth heights or stepped ones.
fn any_world(random: &mut Rng) -> World {
    let size = [(); 2].map(|()| random.usize(2..130));
    let step = *random.choice(&[1, 257]).unwrap();
    let swell = |x: usize, y: usize| (x as f64 / 9.0).sin() * (y as f64 / 7.0).cos();
    let level = |x, y| ((22_000.0 + 25_000.0 * swell(x, y)) as u16).max(1028) / step * step;
    let levels = Raster::from_fn(size[0], size[1], level);
    let mut plan = Plan::plain(size, random.choice([Edge::Wrap, Edge::Mirror, Edge::End]).unwrap());
    // A shadow that goes right round a map keeps the rounding of the sweeps before it.
    let elevations: &[f64] = match plan.edge {
        Edge::Wrap if size[0].min(size[1]) < 60 => &[85.0],
        Edge::Wrap => &[-20.0, 26.0, 50.0],
        _ => &[-20.0, 2.0, 26.0, 80.0],
    };
    let elevation_degrees = *random.choice(elevations).unwrap();
    plan.sun = Sun { azimuth_degrees: 360.0 * random.f64(), elevation_degrees };
    plan.water = match random.u8(..3) {
        0 => Water::None,
        1 => Water::Level(1028),
        _ => Water::Bodies { is_wet: levels.map(|level| level == 1028).into(), main_level: 1028 },
    };
    plan.painted_side = (random.u8(..4) == 0).then_some(270.0);
    if random.bool() {
        let has_gaps = random.bool();
        let [width, height] = [(); 2].map(|()| random.usize(2..200));
        let color = |x, _| if has_gaps && x % 9 < 4 { UNCOVERED } else { random.u32(..1 << 24) };
        let texels = Raster::from_fn(width, height, color);
        plan.colors = Some(GivenColors { texels, painted_under: None, has_gaps }.into());
    }
    plan.has_plants = plan.colors.is_none();
    World::build(levels, plan, &|_| ())
}

fn edit_somehow(world: &mut World, random: &mut Rng) {
    let maps = if world.terrain.edge == Edge::End { 1.2 } else { 7.0 };
    let [x, y] = world.terrain.extent.map(|side| side * (0.5 + maps * (random.f64() - 0.5)));
    let reach = 0.5 + 25.0 * random.f64() * random.f64();
    let [kind, amount] = [f64::from(random.u8(..7)), 14.0 * random.f64() - 5.0];
    let outcome = world.edit([x - reach, y - reach / 2.0, x + reach, y + reach], |_, ground| {
        match kind {
            0.0 | 1.0 => ground.height += amount,
            2.0 => ground.height = amount,
            3.0 => ground.burn = amount / 9.0,
            5.0 => (ground.paint_cover, ground.is_bare) = (amount / 9.0, amount > 0.0),
            _ => {}
        };
    });
    if kind == 6.0 {
        world.paint_line(&[[x, y], [x + 9.0 * amount, y - reach]], reach / 3.0, ROAD).unwrap();
    }
    outcome.and_then(|()| if kind == 4.0 { world.crater([x, y], reach) } else { Ok(()) }).unwrap();
}

fn assert_same_maps(found: &Terrain, expected: &Terrain, case: &str) {
    let values = |map: &Option<Arc<Mipmap<u32>>>| map.as_ref().map(|map| map.values.clone());
    let sameness = [
        ("heights", found.heights.values == expected.heights.values),
        ("max heights", found.max_heights.values == expected.max_heights.values),
        ("normals", found.normals.values == expected.normals.values),
        ("plants", found.plants.groves == expected.plants.groves),
        ("materials", found.materials.values == expected.materials.values),
        ("treeless light", values(&found.treeless) == values(&expected.treeless)),
        ("colours", found.colors.values == expected.colors.values),
    ];
    sameness.into_iter().for_each(|(map, is_same)| assert!(is_same, "{map} differ: {case}"));
}

#[test]
fn any_edits_give_the_maps_of_a_whole_rebuild_and_can_be_undone() {
    for seed in 0..60 {
        let random = &mut Rng::with_seed(seed);
        let mut world = any_world(random);
        let first = world.clone();
        (0..random.u8(1..8)).for_each(|_| edit_somehow(&mut world, random));

        let land = world.land();
        let whole = Rect::whole(land.size());
        let first_levels = Raster::of_rect(whole, |texel| land.at(texel).first_level);
        let unedited = World::build(first_levels, world.plan.clone(), &|_| ());
        let mut rebuilt = World { edits: Arc::clone(&world.edits), ..unedited };
        rebuilt.follow(Difference { area: whole, is_reshaped: true });
        // Shadows start from nothing, where a sweep would build on the old ones.
        let mut rebuilt = rebuilt.with_shadows();
        rebuilt.follow(Difference { area: whole, is_reshaped: true });
        assert_same_maps(world.terrain(), rebuilt.terrain(), &format!("seed {seed}"));

        world.restore();
        assert_same_maps(world.terrain(), first.terrain(), &format!("seed {seed}, restored"));
    }
}

#[test]
fn skipping_never_hides_raised_ground() {
    let mut renderer = Renderer::with_threads(1).unwrap();
    for seed in 0..20 {
        let random = &mut Rng::with_seed(seed);
        let mut world = any_world(random);
        for _ in 0..6 {
            let [x, y] = [(); 2].map(|()| 200.0 * random.f64());
            let rise = 60.0 * random.f64();
            world.edit([x, y, x + 1.0, y + 1.0], |_, ground| ground.height += rise).unwrap();
        }
        let camera = Camera::level(0.0, 0.0, 35.0, 360.0 * random.f64());
        let [plain, skipping] = [Kernel::Plain, Kernel::Simd].map(|kernel| {
            let mut frame = Frame::new(64, 48).unwrap();
            let settings = Settings { kernel, ..Settings::classic() };
            renderer.render(world.terrain(), &camera, &settings, &mut frame).unwrap();
            frame
        });
        assert!(plain.pixels() == skipping.pixels(), "seed {seed}");
    }
}

fn plants(world: &World) -> impl Iterator<Item = &Plant> {
    world.terrain.plants.groves.values.iter().flat_map(|grove| &grove.plants)
}

#[test]
fn a_crater_is_a_burnt_bowl_with_a_rim_and_no_trees_even_across_the_edge() {
    let forest = generated(Biome::Alpine, 300);
    let high = |plant: &&Plant| plant.foot.z > 5.0;
    let at_the_edge = plants(&forest).filter(high).min_by(|a, b| a.foot.x.total_cmp(&b.foot.x));
    let [x, y, _] = at_the_edge.unwrap().foot.as_dvec3().to_array();
    let mut world = forest.clone();
    world.crater([x, y], 9.0).unwrap();

    let [before, after] = [&forest, &world].map(World::terrain);
    let rise = |east: f64| after.height_at(x + east, y) - before.height_at(x + east, y);
    assert!((rise(0.0) + 3.0).abs() < 0.1, "{}", rise(0.0));
    assert!([-9.5, 9.5].map(rise).iter().any(|&rim| rim > 0.4) && rise(-20.0) == 0.0);
    let brightness =
        |terrain: &Terrain| terrain.color_at(x, y, 1.0).map(u32::from).iter().sum::<u32>();
    assert!(brightness(after) < 200 && after.color_at(x, y, 1.0) != before.color_at(x, y, 1.0));
    let is_inside = |plant: &Plant| {
        let [east, south] = [f64::from(plant.foot.x) - x, f64::from(plant.foot.y) - y];
        libm::remainder(east, 300.0).hypot(libm::remainder(south, 300.0)) < 9.0
    };
    assert!(!plants(&world).any(is_inside) && plants(&world).count() > 100);
}

#[test]
fn a_lake_runs_into_the_craters_that_meet_it_and_no_others() {
    // A lake in the west, behind a dyke; the land beyond is lower than the water.
    let levels = Raster::from_fn(128, 64, |x, _| [20_000, 22_000, 22_000, 10_000][x / 32]);
    let is_wet = levels.map(|level| level == 20_000).into();
    let water = Water::Bodies { is_wet, main_level: 20_000 };
    let mut world =
        World::build(levels, Plan { water, ..Plan::plain([128, 64], Edge::Mirror) }, &|_| ());
    world.crater([50.0, 32.0], 10.0).unwrap();
    assert!(!world.terrain().is_water_at(50.0, 32.0));
    world.crater([38.0, 32.0], 10.0).unwrap();
    let terrain = world.terrain();
    assert!(terrain.is_water_at(50.0, 32.0) && !terrain.is_water_at(110.0, 32.0));
    assert_eq!(Some(terrain.height_at(50.0, 32.0)), terrain.water_height());
    assert_eq!(terrain.normal_at(50.0, 32.0), [0.0, 0.0, 1.0]);
}

#[test]
fn edits_go_below_the_lowest_level_and_above_the_highest_and_bad_ones_change_nothing() {
    let floor = Raster::from_fn(64, 64, |_, _| 0);
    let mut world = World::build(floor, Plan::plain([64, 64], Edge::Wrap), &|_| ());
    world.crater([20.5, 20.5], 12.0).unwrap();
    world.edit([50.0, 50.0, 54.0, 54.0], |_, ground| ground.height = 100.0).unwrap();
    assert!(world.edit([0.0, 0.0, 64.0, 64.0], |[x, _], it| it.height = (60.0 - x).ln()).is_err());
    assert!(world.crater([f64::NAN, 0.0], 5.0).is_err() && world.crater([0.0; 2], 0.0).is_err());
    for (at, height) in [(20.5, -4.0), (52.0, 100.0), (60.0, 0.0)] {
        assert!((world.terrain().height_at(at, at) - height).abs() < 0.01, "{at}");
    }
}

#[test]
fn water_is_marked_and_plants_stand_on_dry_ground_on_any_number_of_threads() {
    let on_threads = |count| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap();
        pool.install(|| generated(Biome::Alpine, 260))
    };
    let [world, other] = [1, 3].map(on_threads);
    let terrain = world.terrain();
    assert_same_maps(terrain, other.terrain(), "threads");

    let colors = terrain.colors.grid(0).to_raster();
    for (&level, &texel) in terrain.heights.grid(0).to_raster().values.iter().zip(&colors.values) {
        assert_eq!(texel >> 24 > 0, Some(level) == terrain.water_level);
        assert!(unpack(texel).into_iter().map(u32::from).sum::<u32>() > 20);
    }
    assert!(plants(&world).count() > 100);
    for plant in plants(&world) {
        let [x, y, z] = plant.foot.as_dvec3().to_array();
        assert!(terrain.height_at(x, y) > terrain.water_height().unwrap());
        let is_rock = plant.kind == PlantKind::Rock;
        let deepest = if is_rock { f64::from(plant.height_units) / 2.0 } else { 0.01 };
        assert!((-0.01..deepest).contains(&(terrain.height_at(x, y) - z)));
    }
}

#[test]
fn edits_under_a_moving_sun_copy_no_map_and_end_as_if_made_under_the_last_sun() {
    let addresses = |it: &Terrain| (Arc::as_ptr(&it.heights), Arc::as_ptr(&it.max_heights));
    std::thread::scope(|scope| {
        for seed in 0..12 {
            scope.spawn(move || {
                let [mut world, mut expected] =
                    [(); 2].map(|()| any_world(&mut Rng::with_seed(seed)));
                let mut sun = world.terrain.sun;
                expected =
                    expected.relit(Sun { azimuth_degrees: 200.0, ..sun }, 1.0, &|_| ()).unwrap();
                for step in 1..=20 {
                    sun.azimuth_degrees = 10.0 * step as f64;
                    world.move_sun(sun).unwrap();
                    world.poll_light();
                    let Terrain { heights, colors, materials, plants, .. } = &world.terrain;
                    let owners = [
                        Arc::strong_count(heights),
                        Arc::strong_count(colors),
                        Arc::strong_count(materials),
                        Arc::strong_count(plants),
                    ];
                    assert_eq!(owners, [1; 4]);
                    for world in [&mut world, &mut expected] {
                        edit_somehow(world, &mut Rng::with_seed(100 * seed + step));
                        (step == 9).then(|| world.restore());
                    }
                    assert!(world.terrain.heights.values == expected.terrain.heights.values);
                    std::thread::sleep(std::time::Duration::from_millis(5));
                }
                let before = addresses(&world.terrain);
                while world.is_light_behind() {
                    world.poll_light();
                    std::thread::sleep(std::time::Duration::from_millis(5));
                }
                assert_eq!(addresses(&world.terrain), before);
                assert_same_maps(&world.terrain, &expected.terrain, &format!("seed {seed}"));
            });
        }
    });
}

fn of_heights(level: impl Fn(usize) -> u16, water: Water) -> World {
    let plan = Plan { water, has_plants: true, ..Plan::plain([256; 2], Edge::End) };
    World::build(Raster::from_fn(256, 256, |x, _| level(x)), plan, &|_| ())
}

#[test]
fn small_edits_add_up_and_plants_outlive_a_light_burn() {
    let mut world = of_heights(|_| 20_000, Water::None);
    let (height, count) = (world.terrain.height_at(9.0, 9.0), plants(&world).count());
    for _ in 0..600 {
        world.edit([8.0, 8.0, 10.0, 10.0], |_, ground| ground.height += 0.01 / 60.0).unwrap();
    }
    assert!((world.terrain.height_at(9.0, 9.0) - height - 0.1).abs() < 0.001);
    for (burn, fractions_left) in [(0.12, 0.3..=1.0), (0.21, 0.0..=0.0)] {
        world.edit([0.0, 0.0, 256.0, 256.0], |_, ground| ground.burn = burn).unwrap();
        assert!(fractions_left.contains(&(plants(&world).count() as f64 / count as f64)), "{burn}");
    }
}

#[test]
fn no_edit_brings_snow_or_trees() {
    let lake = of_heights(|x| 1000 + 300 * x.saturating_sub(128) as u16, Water::Level(1000));
    for mut world in
        [of_heights(|_| 20_000, Water::None), of_heights(|x| 20_000 + x as u16, Water::None), lake]
    {
        let trees = |world: &World| {
            plants(world)
                .filter(|it| it.kind != PlantKind::Rock && it.foot.x < 120.0)
                .map(|it| it.foot.truncate())
                .collect::<Vec<_>>()
        };
        let before = trees(&world);
        world.crater([60.0, 190.0], 20.0).unwrap();
        let mound = |[x, y]: [f64; 2]| (12.0 - 0.3 * (x - 60.0).hypot(y - 60.0)).max(0.0);
        world.edit([20.0, 20.0, 100.0, 100.0], |at, ground| ground.height += mound(at)).unwrap();
        assert!(
            trees(&world).iter().filter(|foot| !before.contains(foot)).count()
                <= before.len() / 100
        );
        let materials = |texel| {
            MaterialTexel::from(texels::unpack(world.terrain.materials.grid(0).texel(texel)))
        };
        assert!(Rect::whole([120, 256]).texels().all(|texel| materials(texel).snow() < 0.0));
    }
}

#[test]
fn a_line_is_as_wide_as_asked_clears_plants_skips_water_and_burns() {
    let mut world = generated(Biome::Alpine, 300);
    let first = world.clone();
    let high = |plant: &&Plant| plant.foot.z > 5.0 && plant.foot.truncate().min_element() > 40.0;
    let [x, y, _] = plants(&world).find(high).unwrap().foot.as_dvec3().to_array();
    world.paint_line(&[[x - 400.0, y - 300.0], [x, y], [x + 400.0, y + 300.0]], 3.0, ROAD).unwrap();
    let cover = |world: &World, aside: f64| {
        let paint = world.terrain.paint_at(glam::dvec2(x - 0.6 * aside, y + 0.8 * aside));
        paint.map_or(0.0, |(_, cover)| cover)
    };
    assert!([-1.4, 0.0, 1.4].iter().all(|&aside| cover(&world, aside) > 0.5));
    assert!([-1.6, 1.6].iter().all(|&aside| cover(&world, aside) < 0.5));
    assert_eq!(world.terrain.plants_around(x, y, 2.0), 0);
    assert!(world.terrain.color_at(x, y, 1.0) != first.terrain.color_at(x, y, 1.0));
    assert!(world.terrain.heights.values == first.terrain.heights.values);
    let mut states = Rect::whole([300; 2]).texels().map(|texel| world.land().at(texel));
    assert!(states.all(|state| !state.is_wet || state.paint.cover == 0));
    assert!(world.paint_line(&[[x, f64::NAN]], 3.0, ROAD).is_err());
    world.crater([x, y], 4.0).unwrap();
    assert_eq!(cover(&world, 0.0), 0.0);
}
