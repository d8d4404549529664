//! The guided tour and the switch of filters, in the real window.

use crate::{
    sandbox::{Sandbox, wait_for},
    window::{STILL, Window, render},
};

const GOLD: [u8; 3] = [0xff, 0xd0, 0x60];
const CYAN: [u8; 3] = [0x70, 0xd8, 0xff];

/// Each lesson's title, and the flags of its two sides if it has them.
const LESSONS: [(&str, Option<&str>); 10] = [
    ("fixed bilinear simd table classic - column - tour: spans", None),
    ("classic - texels - tour: filter", None),
    ("classic - diagram - tour: rulers", None),
    ("classic - diagram - tour: fixed", None),
    ("classic - diagram - tour: float", None),
    ("fixed bilinear simd table classic - diagram - tour: table", None),
    (
        "5-bit bilinear simd table classic - side by side - tour: precision",
        Some("--fraction-bits 5"),
    ),
    ("14 whole bits - side by side - tour: overflow", Some("--whole-bits 14")),
    ("from the origin - side by side - tour: distance", Some("--origin-distance 67108864")),
    ("classic - diagram - tour: speed", None),
];

#[test]
fn the_tour_goes_both_ways_and_gives_the_settings_back() {
    let sandbox = Sandbox::new();
    let window = Window::open(&sandbox, "h.png c.png --camera 10,20,45,30 --filter nearest");
    let visit = |key: &str, (title, flags): (&str, Option<&str>)| {
        window.press(key, title);
        let Some(flags) = flags else { return };
        let sides =
            ["fixed", "float"].map(|math| render(&sandbox, &format!("{flags} --math {math}")));
        assert!(sides[0] != sides[1]);
        window.wait_for_screen(title, |x, y| {
            (x.abs_diff(320) > 2 && y > 140)
                .then(|| sides[x as usize / 320].get_pixel(x % 320 + 160, y).0)
        });
    };
    window.press("p", "paused");
    LESSONS.into_iter().for_each(|lesson| visit("o", lesson));
    // The race ends in the background, and its bars come without a key.
    window.wait_for_screen("the three ratios", |x, y| match (x, y) {
        (82, 176 | 274 | 372) => Some(GOLD),
        (82, 194 | 292 | 390) => Some(CYAN),
        _ => None,
    });
    LESSONS.into_iter().rev().skip(1).for_each(|lesson| visit("BackSpace", lesson));

    // There is nothing before the first lesson, and no other world has begun to load.
    window.press("BackSpace Next Next Prior", "tour: filter - ");
    window.press("o o o o o o o o", "tour: speed - ");
    window.press("o", "fixed nearest simd table scenic - ");
    window.wait_for_title("paused - h");
}

#[test]
fn a_slide_is_what_the_screen_shows() {
    let sandbox = Sandbox::new();
    let window = Window::open(&sandbox, STILL);
    window.press("p o o", "tour: filter");
    window.xdotool("key F9");
    let slide =
        wait_for("the slide", || image::open(sandbox.path("slide-0001.png")).ok()).into_rgb8();
    window.wait_for_screen("the slide", |x, y| Some(slide.get_pixel(x, y).0));
    assert!((16..160).any(|x| slide.get_pixel(x, 16).0 == GOLD), "the card has no heading");
}

#[test]
fn b_briefly_shows_a_patch_of_both_filters_frames_magnified() {
    let sandbox = Sandbox::new();
    let frames = ["--filter nearest", ""].map(|flags| render(&sandbox, flags));
    let window = Window::open(&sandbox, STILL);
    window.xdotool("key b F9");
    let slide =
        wait_for("the slide", || image::open(sandbox.path("slide-0001.png")).ok()).into_rgb8();

    // The panel is at the top or at the foot, and holds 64x48 pixels of each, three times as large.
    let is_shown = |top: u32, (left, row): (u32, u32)| {
        let pixels = (0..48).flat_map(|y| (0..64).map(move |x| (x, y)));
        pixels.flat_map(|at| [(0, at), (1, at)]).all(|(side, (x, y))| {
            let shown = slide.get_pixel(124 + 200 * side + 3 * x, top + 3 * y);
            // The canvas keeps six bits of a picture's channels.
            shown.0 == frames[side as usize].get_pixel(left + x, row + y).0.map(|it| it & !3)
        })
    };
    let mut corners = (0..=480 - 48).flat_map(|y| (0..=640 - 64).map(move |x| (x, y)));
    assert!(corners.any(|corner| is_shown(110, corner) || is_shown(257, corner)));

    window.wait_for_screen("the patch to go", |x, y| {
        (100..540).contains(&x).then(|| frames[0].get_pixel(x, y).0)
    });
}

#[test]
fn one_can_fly_with_no_fpu_and_m_then_gives_the_plain_fixed_kernel() {
    let sandbox = Sandbox::new();
    let window = Window::open(&sandbox, &format!("{STILL} --distance 100"));
    window.press("backslash k", "soft bilinear plain table");
    let float = render(&sandbox, "--distance 100 --math float");
    window.wait_for_screen("float's frame", |x, y| Some(float.get_pixel(x, y).0));
    window.press("m", "fixed bilinear plain table");
    window.press("m", "float bilinear plain table");
}
