//! Fixed-point frames of the built-in world, exactly as every CPU must draw them.

use voxelspace::{Camera, Filter, Frame, LoadOptions, Renderer, Settings, Source, World};

#[test]
fn fixed_frames_are_the_golden_ones() {
    let world = World::load(&Source::BuiltIn, &LoadOptions::default(), &|_| ()).unwrap();
    let level = Camera::level(332.0, 432.0, 30.0, 53.0);
    let banked =
        Camera { z: 70.0, yaw_degrees: 270.0, pitch_degrees: -8.0, roll_degrees: 40.0, ..level };
    let mut nearest = Settings::classic();
    nearest.filter = Filter::Nearest;
    let scenes = [
        ("nearest", level, nearest),
        ("bilinear", level, Settings::classic()),
        ("scenic", level, Settings::scenic()),
        ("banked", banked, Settings::scenic()),
    ];

    let mut failures = Vec::new();
    for (name, camera, settings) in scenes {
        let mut frame = Frame::new(160, 120).unwrap();
        Renderer::default().render(world.terrain(), &camera, &settings, &mut frame).unwrap();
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
