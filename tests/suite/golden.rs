//! Frames of the built-in world, exactly as every CPU must draw them.

use voxelspace::{Camera, Filter, Frame, LoadOptions, Math, Renderer, Settings, Source, World};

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

/// A frame that differs is left in `target/tmp`.
fn assert_golden(scenes: &[(&str, Camera, Settings)]) {
    let world = World::load(&Source::BuiltIn, &LoadOptions::default(), &|_| ()).unwrap();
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
