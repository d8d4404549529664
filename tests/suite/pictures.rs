//! Pictures and films for posting: supersampled, resized by a later flag, and flown by the autopilot.

use crate::sandbox::Sandbox;

const VIEW: &str = "render h.png c.png --camera 10,20,45,30";

#[test]
fn a_retro_film_is_320_by_200_and_has_256_colours_in_all() {
    let sandbox = Sandbox::new();
    let mut colors = std::collections::HashSet::new();
    for times in [1, 2] {
        sandbox.run(&format!(
            "render h.png c.png --look retro --flight f.csv --fps 3 --supersample {times} -o {times}.png"
        ));
        for number in 1..=4 {
            let frame = sandbox.picture(&format!("{times}-{number:05}.png"));
            assert_eq!(frame.dimensions(), (320, 200));
            colors.extend(frame.pixels().copied());
        }
    }
    assert!((64..=256).contains(&colors.len()), "{} colours", colors.len());
}

#[test]
fn a_supersampled_frame_is_the_mean_of_a_larger_one_and_has_the_plain_depths() {
    let sandbox = Sandbox::new();
    let small = format!("{VIEW} --size 21x10 --scale 8 --horizon 3");
    sandbox.run(&format!("{small} -o plain.png --depth plain.pfm"));
    sandbox.run(&format!("{small} --supersample 3 -o fine.png --depth fine.pfm"));
    sandbox.run(&format!("{VIEW} --size 63x30 --scale 24 --horizon 9 -o large.png"));
    let large = sandbox.picture("large.png");
    let mean = image::RgbImage::from_fn(21, 10, |x, y| {
        let sample =
            |n: u32, channel: usize| large.get_pixel(3 * x + n % 3, 3 * y + n / 3)[channel];
        let sum = |channel| (0..9).map(|n| f64::from(sample(n, channel))).sum::<f64>();
        [0, 1, 2].map(|channel| (sum(channel) / 9.0).round() as u8).into()
    });
    assert!(sandbox.picture("fine.png") == mean && sandbox.picture("plain.png") != mean);
    assert!(sandbox.read("fine.pfm") == sandbox.read("plain.pfm"));
}

#[test]
fn a_later_flag_overrides_an_earlier_one() {
    let sandbox = Sandbox::new();
    let later = "--size 24x16 --effects sky --camera 5,5,50,0 --math float -o -";
    let both =
        sandbox.run(&format!("{VIEW} --size 8x8 --effects fog --math fixed -o a.png {later}"));
    assert!(both == sandbox.run(&format!("render h.png c.png {later}")));
    assert!(!sandbox.path("a.png").exists());
}

#[test]
fn the_demo_is_filmed_for_its_seconds_and_moves() {
    let sandbox = Sandbox::new();
    let files = sandbox.file_count();
    sandbox.run(&format!("{VIEW} --look classic --size 32x24 --demo 1.5 --fps 2 -o f.png"));
    assert_eq!(sandbox.file_count() - files, 4);
    let frames = [1, 2, 3, 4].map(|number| sandbox.picture(&format!("f-{number:05}.png")));
    assert!(frames.windows(2).all(|pair| pair[0] != pair[1]));
}
