//! Half of the columns, against all of them.

use voxelspace::{
    Camera, Columns, Frame, LoadOptions, Math, Renderer, Settings, Source, Terrain, World,
};

use crate::sandbox::Sandbox;

fn built_in() -> Terrain {
    World::load(&Source::BuiltIn, &LoadOptions::default(), &|_| ()).unwrap().terrain().clone()
}

fn all_and_half(
    terrain: &Terrain,
    camera: Camera,
    mut settings: Settings,
    (width, height): (usize, usize),
) -> [Frame<'static>; 2] {
    [Columns::All, Columns::Half].map(|columns| {
        settings.columns = columns;
        let mut frame = Frame::new(width, height).unwrap().with_depths();
        Renderer::default().render(terrain, &camera, &settings, &mut frame).unwrap();
        frame
    })
}

#[test]
fn even_columns_are_the_whole_frames_and_odd_ones_lie_between_them_at_any_width() {
    let terrain = built_in();
    let mut settings = Settings::classic();
    settings.math = Math::Float;
    for width in [1, 2, 3, 16, 17, 18, 19, 201, 202] {
        let [all, half] =
            all_and_half(&terrain, Camera::level(354.0, 404.0, 90.0, 57.0), settings, (width, 50));
        let (pixels, depths) = (half.pixels(), half.depths().unwrap());
        let (even, odd): (Vec<_>, Vec<_>) = (0..width * 50).partition(|at| at % width % 2 == 0);
        let is_same = |&&at: &&usize| {
            (pixels[at], depths[at]) == (all.pixels()[at], all.depths().unwrap()[at])
        };
        assert!(even.iter().filter(is_same).count() * 100 >= even.len() * 99, "width {width}");
        for at in odd {
            let beside = [at - 1, if (at + 1) % width == 0 { at - 1 } else { at + 1 }];
            let [left, right] = beside.map(|at| pixels[at].to_le_bytes().map(u16::from));
            let mean = std::array::from_fn(|byte| (left[byte] + right[byte]).div_ceil(2) as u8);
            assert_eq!(pixels[at].to_le_bytes(), mean, "pixel {at} of width {width}");
            let [left, right] = beside.map(|at| depths[at]);
            let nearer = left.min(right);
            assert!((nearer..=left.max(right).min(1.07 * nearer)).contains(&depths[at]));
        }
    }
}

#[test]
fn a_large_scenic_frame_keeps_34_decibels_level_or_banked() {
    let terrain = built_in();
    let level = Camera::level(354.0, 404.0, 60.0, 57.0);
    for camera in [level, Camera { pitch_degrees: -12.0, roll_degrees: 30.0, ..level }] {
        let [all, half] = all_and_half(&terrain, camera, Settings::scenic(), (1920, 1080))
            .map(|frame| frame.to_rgb());
        let squares: u64 = all.iter().zip(half).map(|(a, b)| u64::from(a.abs_diff(b)).pow(2)).sum();
        let decibels = 10.0 * (255.0 * 255.0 * all.len() as f64 / squares as f64).log10();
        assert!((34.0..50.0).contains(&decibels), "{decibels} dB from {camera:?}");
    }
}

#[test]
fn the_flag_reaches_render_and_bench() {
    let sandbox = Sandbox::new();
    let scene = "h.png c.png --size 33x24 --look classic --camera 10,20,45,30";
    let [usual, all, half] = ["", "--columns all", "--columns half"]
        .map(|flag| sandbox.run(&format!("render {scene} {flag} -o -")));
    assert!(usual == all && all != half);
    let report =
        sandbox.json(&format!("bench {scene} --math fixed --filter nearest --columns half"));
    assert_eq!(report["columns"], "half");
    assert!(report["edit"]["median_ms"].as_f64().is_some_and(|ms| ms > 0.0));
}
