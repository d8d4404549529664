//! The real window's sound, as SDL's disk driver writes it.

use std::{fs, process::Command};

use crate::{
    sandbox::{Sandbox, wait_for},
    window::Window,
};

const HOVER: &str = "h.png c.png --look classic --size 64x48 --camera 10,20,45,30";
/// Of both ears, in a quarter of a second.
const LISTENING_SAMPLES: usize = 24_000;

fn onto_disk(command: &mut Command) {
    command.env("SDL_AUDIODRIVER", "disk").env("SDL_DISKAUDIOFILE", "sound.raw");
}

fn samples(sandbox: &Sandbox) -> Vec<i32> {
    let bytes = fs::read(sandbox.path("sound.raw")).unwrap_or_default();
    bytes.as_chunks().0.iter().map(|&pair| i16::from_ne_bytes(pair).into()).collect()
}

/// Waits for a new stretch of sound whose peak is as wanted.
#[track_caller]
fn listen(sandbox: &Sandbox, what: &str, is_wanted: impl Fn(i32) -> bool) {
    let before = samples(sandbox).len();
    wait_for(what, || {
        let samples = samples(sandbox);
        let latest = samples[before..].rchunks_exact(LISTENING_SAMPLES).next()?;
        is_wanted(latest.iter().map(|sample| sample.abs()).max()?).then_some(())
    });
}

#[test]
fn keys_and_a_pause_silence_it_and_nothing_clips_or_clicks() {
    let sandbox = Sandbox::new();
    let window = Window::open_with(&sandbox, &format!("{HOVER} --mute"), onto_disk);
    window.press("b", "nearest");
    assert!(!sandbox.path("sound.raw").exists(), "a muted window opens no device");
    for (key, is_heard) in [("F8", true), ("p", false), ("p", true), ("F8", false), ("F8", true)] {
        window.xdotool(&format!("key {key}"));
        listen(
            &sandbox,
            key,
            |peak| if is_heard { (2000..9000).contains(&peak) } else { peak == 0 },
        );
    }
    window.xdotool("keydown space");
    listen(&sandbox, "rockets", |peak| peak > 10_000);
    window.xdotool("keyup space");
    window.quit();

    let left = Vec::from_iter(samples(&sandbox).into_iter().step_by(2));
    assert!(left.iter().all(|sample| sample.abs() < 23_000));
    // A step shows three times as high in the fourth difference, and soft sound hardly at all.
    let treble =
        left.windows(5).map(|it| (it[0] - 4 * it[1] + 6 * it[2] - 4 * it[3] + it[4]).abs());
    let most_treble = treble.max().unwrap();
    assert!(most_treble < 500, "{most_treble}");
}

#[test]
fn the_volume_is_as_the_settings_say() {
    let sandbox = Sandbox::new();
    fs::create_dir_all(sandbox.path("config/voxelspace")).unwrap();
    sandbox.write("config/voxelspace/settings.txt", "volume = 30%");
    let _window = Window::open_with(&sandbox, HOVER, onto_disk);
    listen(&sandbox, "a quiet rotor", |peak| peak > 180);
    assert!(samples(&sandbox).iter().all(|sample| sample.abs() < 810));
}

#[cfg(target_os = "linux")]
#[test]
fn sound_comes_back_when_a_device_was_missing_or_is_lost() {
    // One cannot be opened, and the other fails at its first write.
    for broken in ["missing/sound.raw", "/dev/full"] {
        let sandbox = Sandbox::new();
        std::os::unix::fs::symlink(broken, sandbox.path("sound.raw")).unwrap();
        let window = Window::open_with(&sandbox, HOVER, onto_disk);
        window.press("b", "nearest");
        window.press("b", "bilinear");
        fs::remove_file(sandbox.path("sound.raw")).unwrap();
        listen(&sandbox, broken, |peak| peak > 2000);
    }
}

#[test]
fn without_a_device_it_flies_on_and_says_nothing() {
    let sandbox = Sandbox::new();
    // Left to itself, SDL would play on the speakers of a machine that has them.
    let has_no_card = fs::read_dir("/dev/snd").is_err();
    for driver in ["missing"].into_iter().chain(has_no_card.then_some("")) {
        let window = Window::open_with(&sandbox, HOVER, |command| {
            match driver {
                "" => command.env_remove("SDL_AUDIODRIVER"),
                _ => command.env("SDL_AUDIODRIVER", driver),
            };
            command.stderr(fs::File::create(sandbox.path("errors.txt")).unwrap());
        });
        window.press("b", "nearest");
        window.press("space F8 F8 b", "bilinear");
        window.quit();
        assert_eq!(String::from_utf8_lossy(&sandbox.read("errors.txt")), "");
    }
}
