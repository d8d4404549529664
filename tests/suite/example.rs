//! The programs in the docs.

#[path = "../../docs/algorithm.rs"]
#[expect(dead_code, reason = "its `main` runs as an example")]
mod algorithm;

#[path = "../../docs/game.rs"]
#[expect(dead_code, reason = "its `main` runs as an example")]
mod game;

use voxelspace::{Camera, Filter, Frame, LoadOptions, Renderer, Settings, Source, World};

#[test]
fn the_example_draws_the_classic_nearest_frame() {
    let asset =
        |name| image::open(format!("{}/assets/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let heights = asset("height.png").into_luma16();
    let colors = asset("color.png").into_rgb8();
    let world = World::load(&Source::BuiltIn, &LoadOptions::default(), &|_| ()).unwrap();
    let mut settings = Settings::classic();
    settings.filter = Filter::Nearest;

    for [x, y, z, yaw] in [[354.0, 404.0, 90.0, 57.0], [-3.3, 1020.6, 200.0, 222.0]] {
        let drawn = algorithm::draw(&heights, &colors, [x, y, z], yaw);
        let mut frame = Frame::new(drawn.width() as usize, drawn.height() as usize).unwrap();
        let camera = Camera::level(x, y, z, yaw);
        Renderer::default().render(world.terrain(), &camera, &settings, &mut frame).unwrap();
        let rgb = frame.to_rgb();
        let same = drawn.chunks(3).zip(rgb.chunks(3)).filter(|(a, b)| a == b).count();
        // The example works in f64, and rounding moves a span's end now and then.
        let share = same as f64 / frame.pixels().len() as f64;
        assert!(share > 0.998, "{share} at {camera:?}");
    }
}

#[test]
fn the_game_digs_where_its_ray_lands_and_shows_it() {
    let mut world = game::island().unwrap();
    let (mut renderer, model) = (Renderer::default(), game::lighthouse());
    let before = game::draw(&mut renderer, &world, &model, None).unwrap();
    let hit @ [x, y, z] = game::fire(&mut world).unwrap().expect("the shot meets the island");
    assert!(world.terrain().height_at(x, y) < z - 2.0 && !world.terrain().is_water_at(x, y));

    let [dug, burning] =
        [None, Some(hit)].map(|fire| game::draw(&mut renderer, &world, &model, fire).unwrap());
    let (width, height) = before.size();
    let middle = (height / 2 - 8..height / 2 + 8)
        .flat_map(|y| y * width + width / 2 - 8..y * width + width / 2 + 8);
    let mean = |frame: &Frame, shift: u32| {
        middle.clone().map(|at| frame.pixels()[at] >> shift & 255).sum::<u32>() / 256
    };
    let [greens, reds] =
        [[&before, &dug].map(|it| mean(it, 8)), [&dug, &burning].map(|it| mean(it, 16))];
    assert!(greens[1] < greens[0] && reds[1] > reds[0] + 40, "{greens:?} {reds:?}");
}
