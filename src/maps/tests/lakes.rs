//! A painted lake that lies on two heights, as Comanche's do.

use super::*;

const SIDE: u32 = 64;

fn from_middle(x: u32, y: u32) -> u32 {
    x.abs_diff(32).max(y.abs_diff(32))
}

fn height(x: u32, y: u32) -> u8 {
    if from_middle(x, y) <= 12 { (x / 2 + y / 3) % 2 } else { 4 * (from_middle(x, y) - 12) }
        .try_into()
        .unwrap()
}

fn lake(rules: Rules) -> World {
    let folder = Folder::new();
    let colors = folder.0.path().join("c.png");
    let color =
        |x, y| if from_middle(x, y) <= 12 { [60, 120, 156 + x as u8] } else { [90, 80, 40] };
    ImageBuffer::from_fn(SIDE, SIDE, |x, y| Rgb(color(x, y))).save(&colors).unwrap();
    let mut options = LoadOptions { height_scale: 16.0, ..LoadOptions::default() };
    options.read.rules = rules;
    load(folder.grey("d.png", SIDE, height), Some(colors), &options)
}

fn classic(world: &World) -> Vec<u32> {
    let (mut frame, camera) = (Frame::new(96, 64).unwrap(), Camera::level(32.0, 43.0, 4.0, 10.0));
    Renderer::default().render(world.terrain(), &camera, &Settings::classic(), &mut frame).unwrap();
    frame.pixels().to_vec()
}

#[test]
fn it_is_flat_water_that_cannot_be_dug() {
    let mut world = lake(Rules::Current);
    world.edit([24.0, 24.0, 40.0, 40.0], |_, ground| ground.height -= 3.0).unwrap();
    let terrain = world.terrain();
    assert_eq!(terrain.water_height(), Some(0.0));
    for [x, y] in (0..400).map(|at| [22 + at % 20, 22 + at / 20].map(|it| f64::from(it) + 0.5)) {
        assert!(terrain.height_at(x, y) == 0.0 && terrain.is_water_at(x, y), "{x}, {y}");
    }
}

#[test]
fn the_classic_look_and_version_2_keep_its_steps() {
    let mut worlds = [Rules::Current, Rules::Version2].map(lake);
    assert!(worlds[1].terrain().height_at(30.5, 30.5) > 0.9);
    assert!(classic(&worlds[0]) == classic(&worlds[1]));
    // A pit behind the camera, deep enough to spread the levels.
    for world in &mut worlds {
        world.edit([30.0, 50.0, 34.0, 54.0], |_, ground| ground.height = -9.0).unwrap();
    }
    assert!(classic(&worlds[0]) == classic(&worlds[1]));
}
