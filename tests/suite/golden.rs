//! Frames of the built-in world and of each kind of edge, exactly as every CPU must draw them.

use voxelspace::{
    Camera, Edge, Filter, Frame, LoadOptions, Math, Renderer, Settings, Source, World,
};

use crate::border::coast;

const LEVEL: Camera = Camera {
    x: 332.0,
    y: 432.0,
    z: 30.0,
    yaw_degrees: 53.0,
    pitch_degrees: 0.0,
    roll_degrees: 0.0,
};
const BANKED: Camera =
    Camera { z: 70.0, yaw_degrees: 270.0, pitch_degrees: -8.0, roll_degrees: 40.0, ..LEVEL };
/// The point below the eye is on the screen, so that all four sectors of the fan show.
const STEEP: Camera = Camera { z: 150.0, pitch_degrees: -70.0, roll_degrees: -25.0, ..LEVEL };

fn assert_golden(scenes: &[(&str, Camera, Settings)]) {
    let world = World::load(&Source::BuiltIn, &LoadOptions::default(), &|_| ()).unwrap();
    assert_golden_in(&world, scenes);
}

/// A frame that differs is left in `target/tmp`.
fn assert_golden_in(world: &World, scenes: &[(&str, Camera, Settings)]) {
    let mut failures = Vec::new();
    for (name, camera, settings) in scenes {
        let mut frame = Frame::new(160, 120).unwrap();
        Renderer::default().render(world.terrain(), camera, settings, &mut frame).unwrap();
        let drawn = image::RgbImage::from_raw(160, 120, frame.to_rgb()).unwrap();
        let golden = format!("{}/tests/golden/{name}.png", env!("CARGO_MANIFEST_DIR"));
        if !image::open(&golden).is_ok_and(|golden| golden.into_rgb8() == drawn) {
            let kept = format!("{}/{name}.png", env!("CARGO_TARGET_TMPDIR"));
            drawn.save(&kept).unwrap();
            failures.push(format!("{kept} is not {golden}"));
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

fn classic(math: Math, filter: Filter) -> Settings {
    let mut settings = Settings::classic();
    settings.math = math;
    settings.filter = filter;
    settings
}

#[test]
fn level_classic_frames_are_those_of_the_first_release() {
    assert_golden(&[
        ("nearest", LEVEL, classic(Math::Fixed, Filter::Nearest)),
        ("bilinear", LEVEL, classic(Math::Fixed, Filter::Bilinear)),
        ("float-nearest", LEVEL, classic(Math::Float, Filter::Nearest)),
        ("float-bilinear", LEVEL, classic(Math::Float, Filter::Bilinear)),
    ]);
}

#[test]
fn tilted_classic_frames_are_those_of_the_first_release() {
    assert_golden(&[
        ("tilted-nearest", BANKED, classic(Math::Fixed, Filter::Nearest)),
        ("steep-bilinear", STEEP, classic(Math::Fixed, Filter::Bilinear)),
    ]);
}

#[test]
fn a_tilted_float_frame_is_the_golden_one() {
    assert_golden(&[("float-tilted-bilinear", BANKED, classic(Math::Float, Filter::Bilinear))]);
}

#[test]
fn scenic_frames_are_the_golden_ones() {
    assert_golden(&[("scenic", LEVEL, Settings::scenic()), ("banked", BANKED, Settings::scenic())]);
}

/// From beyond the north-west corner, with the sea and the hills both running off the map.
fn assert_golden_edge(edge: Edge, [classic, scenic]: [&str; 2]) {
    let camera = Camera { pitch_degrees: -25.0, ..Camera::level(30.0, -25.0, 55.0, 145.0) };
    let scenes = [(classic, camera, Settings::classic()), (scenic, camera, Settings::scenic())];
    assert_golden_in(&coast(edge), &scenes);
}

#[test]
fn a_map_that_ends_gives_the_golden_frames() {
    assert_golden_edge(Edge::End, ["end-classic", "end-scenic"]);
}

#[test]
fn a_mirrored_map_gives_the_golden_frames() {
    assert_golden_edge(Edge::Mirror, ["mirror-classic", "mirror-scenic"]);
}

#[test]
fn a_wrapped_map_gives_the_golden_frames() {
    assert_golden_edge(Edge::Wrap, ["wrap-classic", "wrap-scenic"]);
}
