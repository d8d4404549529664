//! The real window under Xvfb, driven with real key presses by xdotool.

use std::{
    io::{BufRead, BufReader},
    process::{Command, Stdio},
};

use image::RgbImage;

use crate::sandbox::{Process, Sandbox, wait_for};

/// The program, filling a 640×480 screen of its own.
pub struct Window<'a> {
    program: Process,
    _server: Process,
    sandbox: &'a Sandbox,
    display: String,
    id: String,
}

impl<'a> Window<'a> {
    pub fn open(sandbox: &'a Sandbox, arguments: &str) -> Self {
        Self::open_with(sandbox, arguments, |_| ())
    }

    pub fn open_with(
        sandbox: &'a Sandbox,
        arguments: &str,
        prepare: impl Fn(&mut Command),
    ) -> Self {
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-noreset", "-screen", "0", "640x480x24", "-fbdir"])
            .arg(sandbox.path(""));
        let mut server = Process(
            server
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .expect("./setup.sh installs Xvfb"),
        );
        let display = format!(
            ":{}",
            BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap()
        );
        let mut command = sandbox.command(arguments);
        prepare(command.env("DISPLAY", &display).stdout(Stdio::null()));
        let program = Process(command.spawn().unwrap());
        let mut window = Self { program, _server: server, sandbox, display, id: String::new() };
        window.id = wait_for("the window", || {
            Some(window.xdotool("search --onlyvisible --name voxelspace"))
                .filter(|id| !id.is_empty())
        });
        window.xdotool(&format!("windowfocus --sync {}", window.id));
        window
    }

    pub fn xdotool(&self, arguments: &str) -> String {
        let output = Command::new("xdotool")
            .args(arguments.split(' '))
            .env("DISPLAY", &self.display)
            .output();
        String::from_utf8(output.expect("./setup.sh installs xdotool").stdout)
            .unwrap()
            .trim()
            .to_owned()
    }

    /// Presses keys, and waits until the title holds `words`.
    #[track_caller]
    pub fn press(&self, keys: &str, words: &str) {
        self.xdotool(&format!("key {keys}"));
        self.wait_for_title(words);
    }

    #[track_caller]
    pub fn wait_for_title(&self, words: &str) {
        wait_for(words, || self.title().contains(words).then_some(()));
    }

    fn title(&self) -> String {
        self.xdotool(&format!("getwindowname {}", self.id))
    }

    /// Waits until the screen shows `expected` in the rows that no panel covers.
    #[track_caller]
    pub fn wait_for_screen(&self, what: &str, expected: impl Fn(u32, u32) -> Option<[u8; 3]>) {
        wait_for(what, || {
            // Xvfb keeps its screen at the end of this file, as blue, green, red and a spare byte.
            let file = self.sandbox.read("Xvfb_screen0");
            let pixels: &[[u8; 4]] = file[file.len() - 640 * 480 * 4..].as_chunks().0;
            let matches = |index: u32| {
                let [blue, green, red, _] = pixels[index as usize];
                expected(index % 640, index / 640).is_none_or(|rgb| rgb == [red, green, blue])
            };
            (640 * 120..640 * 420).all(matches).then_some(())
        });
    }

    /// Takes the screenshot with this number.
    fn screenshot_command(&self, number: u32) -> String {
        self.xdotool("key F12");
        let path = self.sandbox.path(&format!("voxelspace-{number:04}.txt"));
        wait_for("a screenshot", || std::fs::read_to_string(&path).ok().filter(|it| !it.is_empty()))
    }

    /// The scene file of a screenshot that has been taken.
    fn scene(&self, number: u32) -> String {
        String::from_utf8(self.sandbox.read(&format!("voxelspace-{number:04}.scene"))).unwrap()
    }

    /// Takes a screenshot, and checks that its command gives it again.
    fn screenshot(&self, number: u32) -> RgbImage {
        let command = self.screenshot_command(number);
        let name = format!("voxelspace-{number:04}");
        let picture =
            wait_for(&name, || image::open(self.sandbox.path(&format!("{name}.png"))).ok())
                .into_rgb8();
        self.sandbox.run(command.strip_prefix("voxelspace ").unwrap());
        assert!(self.sandbox.picture(&format!("{name}.again.png")) == picture, "{command}");
        picture
    }

    /// SDL takes the signal as it takes the window's close button.
    pub fn quit(self) {
        self.program.signal(15);
        self.wait_for_end();
    }

    fn wait_for_end(mut self) {
        assert!(wait_for("the end", || self.program.0.try_wait().unwrap()).success());
    }
}

pub const STILL: &str = "h.png c.png --look classic --camera 10,20,45,30";

pub fn render(sandbox: &Sandbox, flags: &str) -> RgbImage {
    sandbox.run(&format!("render {STILL} {flags} -o expected.png"));
    sandbox.picture("expected.png")
}

/// The recording's whole rows.
fn recorded(sandbox: &Sandbox) -> Vec<Vec<f64>> {
    let text = String::from_utf8(sandbox.read("flight.csv")).unwrap();
    let rows = text
        .split_inclusive('\n')
        .skip(1)
        .filter(|line| line.ends_with('\n') && !line.starts_with('#'));
    rows.map(|line| line.trim().split(',').map(|number| number.parse().unwrap()).collect())
        .collect()
}

#[test]
fn each_switch_shows_the_frame_that_render_draws() {
    let sandbox = Sandbox::new();
    let window = Window::open(&sandbox, STILL);
    window.wait_for_title("voxelspace - fixed bilinear simd table classic");
    for (key, title, flags) in [
        ("b", "fixed nearest simd", "--filter nearest"),
        ("m", "float nearest simd", "--filter nearest --math float"),
        ("b", "float bilinear simd", "--math float"),
        ("k", "float bilinear plain", "--math float"),
        ("k m bracketleft bracketleft", "fixed 16-bit bilinear simd", "--fraction-bits 16"),
        ("bracketright bracketright j", "fixed bilinear simd divide", "--perspective divide"),
        ("semicolon", "15 whole bits", "--perspective divide --whole-bits 15"),
        (
            "apostrophe j m slash",
            "float bilinear simd table classic, 1048576",
            "--math float --perspective table --origin-distance 1048576",
        ),
    ] {
        window.press(key, title);
        let expected = render(&sandbox, flags);
        window.wait_for_screen(title, |x, y| Some(expected.get_pixel(x, y).0));
    }
    window.press("p l", "scenic");
    let first = window.screenshot(1);
    window.xdotool("key F2 F2");
    assert_eq!(
        (window.screenshot(2).dimensions(), sandbox.picture("voxelspace-0001.png") == first),
        ((320, 200), true)
    );
    window.quit();
}

#[test]
fn the_menu_follows_keys_and_the_mouse_and_its_last_item_quits() {
    let sandbox = Sandbox::new();
    let window = Window::open(&sandbox, &format!("{STILL} --size 160x120"));
    window.press("p", "menu: resume");
    window.press("Down s s", "menu: time trial");
    window.press("Return", "classic - trial - ");
    window.press("p Up Up Return", "trial - keys");
    window.press("Tab", "keys: all");
    window.press("Escape", "menu: keys");
    window.xdotool(&format!("mousemove --window {} 60 144", window.id));
    window.wait_for_title("menu: free flight");
    window.xdotool("click 1");
    wait_for("free flight", || (!window.title().contains("trial")).then_some(()));
    window.press("p Escape b p Up", "nearest simd table classic - menu: quit");
    window.xdotool("key Return");
    window.wait_for_end();
}

#[test]
fn a_tap_and_a_click_each_fire_a_rocket_and_a_sortie_lifts_off_and_lands() {
    let sandbox = Sandbox::new();
    image::GrayImage::from_pixel(512, 512, [60].into()).save(sandbox.path("plain.png")).unwrap();
    let flags = "--look classic --size 160x120 --edge wrap --camera 10,20,60,30";
    let window = Window::open(&sandbox, &format!("plain.png {flags}"));
    let mut numbers = 1..;
    let mut wait_for_craters = |count: usize| {
        wait_for(&format!("{count} craters"), || {
            let number = numbers.next().unwrap();
            window.screenshot_command(number);
            (window.scene(number).matches("crater").count() == count).then_some(())
        })
    };
    window.xdotool("key --delay 0 space");
    wait_for_craters(1);
    window.xdotool("key F7");
    wait_for_craters(0);
    // The first click only takes the mouse.
    window.xdotool("mousemove 320 240 click 1 click 1");
    wait_for_craters(1);

    window.press("F6", "sortie, landed");
    window.press("r", " left - ");
    window.xdotool("keydown f");
    window.wait_for_title("sortie, landed");
    window.xdotool("keyup f windowfocus 0");
    window.wait_for_title("sortie, landed - menu");
    window.quit();
}

#[test]
fn the_mouse_steers_from_a_click_until_escape_and_is_lent_to_whatever_needs_it() {
    let sandbox = Sandbox::new();
    let window = Window::open(&sandbox, &format!("{STILL} --size 160x120 --record flight.csv"));
    let pose = || wait_for("a pose", || recorded(&sandbox).pop());
    let turn = |when| {
        let yaw = pose()[4];
        wait_for(when, || {
            window.xdotool("mousemove_relative 20 0");
            ((pose()[4] - yaw).abs() > 5.0).then_some(())
        });
    };
    window.xdotool("key n mousemove 320 240 click 1");
    turn("a click");
    window.press("Tab Tab b", "nearest");
    turn("the map");
    window.press("p p b", "bilinear");
    turn("a pause");
    window.xdotool(&format!("windowfocus 0 sleep 0.5 windowfocus --sync {}", window.id));
    turn("the focus");

    let before = pose();
    window.xdotool("keydown d");
    wait_for("a slide", || {
        ((pose()[1] - before[1]).hypot(pose()[2] - before[2]) > 3.0).then_some(())
    });
    window.xdotool("keyup d");
    window.press("Escape m", "float");
    window.xdotool("key Escape");
    window.wait_for_end();
}

#[test]
fn settings_outlast_a_restart_but_flags_and_the_picture_do_not() {
    let sandbox = Sandbox::new();
    let flags = format!("{STILL} --size 160x120");
    let window = Window::open(&sandbox, &format!("{flags} --difficulty hard --fullscreen"));
    window.press("b m p Up Up Up Return Left Left", "settings: volume 80%");
    window.press("Down Down Down Down Down", "settings: difficulty hard");
    window.press("Down Down", "settings: full screen on");
    window.xdotool(&format!("mousemove --window {} 400 62", window.id));
    window.wait_for_title("settings: forward W");
    window.xdotool("click 1");
    window.wait_for_title("settings: forward ?");
    window.press("b", "settings: forward B");
    window.quit();

    let path = "config/voxelspace/settings.txt";
    sandbox.write(path, [sandbox.read(path), b"dead zone = wide\n".into()].concat());
    let window = Window::open_with(&sandbox, &flags, |command| {
        command.stderr(std::fs::File::create(sandbox.path("errors.txt")).unwrap());
    });
    window.wait_for_title("fixed bilinear");
    window.press("w", "fixed nearest");
    window.press("p Up Up Up Return", "settings: volume 80%");
    window.press("Down Down Down Down Down", "settings: difficulty normal");
    window.press("Down Down", "settings: full screen off");
    let errors = String::from_utf8(sandbox.read("errors.txt")).unwrap();
    assert!(errors.contains("line 25: \"dead zone = wide\" is passed over"), "{errors}");
    assert_eq!(sandbox.warnings(&format!("render {flags} -o frame.png")), "");
}

#[test]
fn a_french_keyboard_is_labelled_as_it_is_printed() {
    let sandbox = Sandbox::new();
    let window = Window::open(&sandbox, &format!("{STILL} --size 160x120"));
    window.press("b", "nearest");
    let layout = Command::new("setxkbmap").args(["-display", &window.display, "fr"]).status();
    assert!(layout.expect("it comes with Xvfb").success());
    window.press("comma", "float");
    window.press("p Up Up Up Return s s s s s s s s s", "settings: forward Z");
    window.press("s s", "settings: turn left Q");
}

#[test]
fn a_resized_window_is_filled() {
    let sandbox = Sandbox::new();
    let window = Window::open(&sandbox, STILL);
    window.xdotool(&format!("windowsize --sync {} 600 200", window.id));
    let mut numbers = 1..;
    wait_for("the window's shape", || {
        window.screenshot_command(numbers.next().unwrap()).contains("600x200").then_some(())
    });
}

#[test]
fn one_key_shows_1992_and_then_today_again() {
    let sandbox = Sandbox::new();
    let window = Window::open(&sandbox, STILL);
    window.press("F3", "fixed nearest simd table retro");
    let retro = window.screenshot(1);
    assert_eq!(retro.dimensions(), (320, 200));
    window.wait_for_screen("the frame at 4:3, over the artificial horizon", |x, y| match (x, y) {
        (100..540, 200..300) => Some(retro.get_pixel(x / 2, y * 200 / 480).0),
        (300, 405) => Some([0x38, 0x80, 0xd0]),
        _ => None,
    });
    window.press("F3", "fixed bilinear simd table classic");
    let today = render(&sandbox, "");
    window.wait_for_screen("today", |x, y| Some(today.get_pixel(x, y).0));
    window.quit();
}

#[test]
fn the_sun_moves_in_a_pause_and_with_time_and_a_screenshot_catches_up() {
    let sandbox = Sandbox::new();
    let window = Window::open(&sandbox, "--seed 3 --map-size 128 --size 160x120 --sun 280,30");
    window.press("p", "paused");
    window.xdotool("keydown 3");
    let mut numbers = 1..;
    let mut sun = || -> Vec<f64> {
        let number = numbers.next().unwrap();
        window.screenshot(number);
        let scene = window.scene(number);
        let sun = scene.lines().find_map(|line| line.strip_prefix("# world: sun ")).unwrap();
        sun.split(',').map(|degrees| degrees.parse().unwrap()).collect()
    };
    wait_for("the sun to sink", || (sun()[1] < 25.0).then_some(()));
    // The classic look shows whether the colour map has caught up too.
    window.xdotool("keyup 3 key l p 7");
    wait_for("the sun to move on", || (sun()[0] > 281.0).then_some(()));
}

#[test]
fn the_comparison_views_show_both_sides() {
    let sandbox = Sandbox::new();
    let [a, b] = ["--filter nearest", ""].map(|flags| render(&sandbox, flags));
    let window = Window::open(&sandbox, STILL);
    let side = |of_a: bool, x, y| if of_a { a.get_pixel(x, y).0 } else { b.get_pixel(x, y).0 };

    window.press("c y v", "split");
    window.wait_for_screen("the split", |x, y| (x.abs_diff(320) > 16).then(|| side(x < 320, x, y)));
    window.xdotool("mousemove 320 200 mousedown 1 mousemove 100 200 mouseup 1");
    window.wait_for_screen("the dragged split", |x, y| {
        (x.abs_diff(100) > 16).then(|| side(x < 100, x, y))
    });
    window.press("y c", "side by side");
    window.wait_for_screen("the magnifier", |x, y| {
        [(52, 265), (147, 265)].contains(&(x, y)).then(|| side(x < 100, 260, 200))
    });
    window.xdotool("key y");
    window.wait_for_screen("side by side", |x, y| {
        (x.abs_diff(320) > 2).then(|| side(x < 320, x % 320 + 160, y))
    });
    window.press("c", "difference");
    window.wait_for_screen("the difference", |x, y| {
        let error = (0..3)
            .map(|channel| side(true, x, y)[channel].abs_diff(side(false, x, y)[channel]))
            .max();
        (error == Some(1)).then_some([0x38, 0x78, 0xff])
    });
    window.press("i", "column");
    window
        .wait_for_screen("the column", |x, y| (x == 100 && y < 300).then_some([0xf4, 0xf4, 0xf0]));
    window.press("i", "sweep");
    window.press("Escape", "classic - ");
    window.quit();
}

#[test]
fn a_recording_survives_a_kill_and_replays_as_the_same_frames() {
    let sandbox = Sandbox::new();
    let scene = "h.png c.png --size 160x120";
    let mut window =
        Window::open(&sandbox, &format!("{scene} --camera 10,20,45,30 --record flight.csv"));
    window.xdotool("keydown w keydown d");
    wait_for("a banked turn", || {
        recorded(&sandbox).pop().filter(|pose| pose[4] > 90.0 && pose[6] > 5.0)
    });
    window.press("p", "paused");
    window.screenshot(1);
    // A replay shows the land that was seen, and nothing of the craft.
    let flown_scene = window.scene(1);
    let land = flown_scene.lines().filter(|line| !line.starts_with("object canopy"));
    sandbox.write("voxelspace-0001.scene", Vec::from_iter(land).join("\n"));
    let command = String::from_utf8(sandbox.read("voxelspace-0001.txt")).unwrap();
    std::fs::remove_file(sandbox.path("voxelspace-0001.again.png")).unwrap();
    sandbox.run(command.strip_prefix("voxelspace ").unwrap());
    let flown = sandbox.picture("voxelspace-0001.again.png");
    window.program.0.kill().unwrap();
    drop(window);

    let window = Window::open(&sandbox, &format!("{scene} --flight flight.csv"));
    window.wait_for_title("paused");
    assert!(window.screenshot(2) == flown);
    window.quit();
}

#[test]
fn the_shelf_goes_to_a_folders_maps_and_back() {
    let sandbox = Sandbox::new();
    sandbox.write("other.png", sandbox.read("h.png"));
    let window = Window::open(&sandbox, ". --look classic --size 160x120");
    window.wait_for_title("fps - h");
    window.press("g", "fps - other");
    window.press("Prior", "fps - h");
    window.press("Return", "worlds");
    window.press("Right Return", "fps - other");
    window.quit();
}

#[test]
fn the_shelf_goes_to_any_seed_and_follows_a_click() {
    let sandbox = Sandbox::new();
    let window = Window::open(&sandbox, "--seed 1 --map-size 64 --look classic");
    window.press("Return", "worlds");
    window.press("4 2 Return", "fps - Alpine, seed 42");
    window.press("Return", "worlds");
    window.xdotool("mousemove 520 100 click 1");
    window.wait_for_title("fps - Canyon, seed 42");
    window.quit();
}

#[test]
fn escape_closes_one_thing_at_a_time_and_chords_do_nothing() {
    let sandbox = Sandbox::new();
    let window = Window::open(&sandbox, STILL);
    window.press("ctrl+b super+b ctrl+Escape ctrl+m m", "float bilinear");
    window.press("c Tab F1", "split - keys");
    window.press("Escape Escape Return", "split - worlds");
    window.press("Escape Escape b", "float nearest simd table classic - ");
    let expected = render(&sandbox, "--math float --filter nearest");
    window.xdotool("key h");
    window.wait_for_screen("the bare frame", |x, y| Some(expected.get_pixel(x, y).0));
    window.quit();
}

#[test]
fn a_recording_replays_with_no_flags_and_another_world_starts_another_file() {
    let sandbox = Sandbox::new();
    let world = "--seed 5 --map-size 64 --biome canyon --sun 100,15 --height-scale 2";
    let pose = "--camera 10,20,30,30";
    let window = Window::open(&sandbox, &format!("{world} {pose} --record flight.csv"));
    window.press("p", "paused");
    let flown = window.screenshot(1);
    window.press("g", "Islands, seed 5");
    window.quit();

    let window = Window::open(&sandbox, "--flight flight.csv");
    window.wait_for_title("paused - Canyon, seed 5");
    assert!(window.screenshot(2) == flown);
    window.quit();
    Window::open(&sandbox, "--flight flight-0001.csv").wait_for_title("Islands, seed 5");
}

#[test]
fn a_photo_is_finished_after_quitting_and_its_command_gives_it_again() {
    let sandbox = Sandbox::new();
    let window =
        Window::open(&sandbox, &format!("{STILL} --size 640x20 --horizon 5 --distance 60"));
    window.press("F10 b", "nearest");
    window.quit();
    let photo = sandbox.picture("voxelspace-0001.png");
    let command = String::from_utf8(sandbox.read("voxelspace-0001.txt")).unwrap();
    assert!(command.contains("--supersample 2") && command.contains("--horizon 30"), "{command}");
    sandbox.run(command.strip_prefix("voxelspace ").unwrap());
    assert!(
        photo.dimensions() == (3840, 120) && sandbox.picture("voxelspace-0001.again.png") == photo
    );
}

#[test]
fn a_screenshot_shows_the_helicopter_and_the_gates_as_the_screen_does() {
    let sandbox = Sandbox::new();
    let window = Window::open(&sandbox, "h.png c.png --look classic");
    window.press("t", "trial");
    window.press("h p", "paused");
    let shot = window.screenshot(1);
    window.wait_for_screen("the screenshot", |x, y| Some(shot.get_pixel(x, y).0));
    let scene = window.scene(1);
    assert!(scene.contains("helicopter,") && scene.contains("gate,"), "{scene}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_screenshots_command_names_a_map_whose_name_is_not_utf8() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};

    let sandbox = Sandbox::new();
    let maps = sandbox.path("maps");
    std::fs::create_dir(&maps).unwrap();
    std::fs::copy(sandbox.path("h.png"), maps.join(OsStr::from_bytes(b"it's \xff.png"))).unwrap();
    let window = Window::open(&sandbox, "maps --look classic --size 64x48");
    window.press("F12 b", "nearest");
    let script = r#"voxelspace() { "$0" "$@"; }; . ./voxelspace-0001.txt"#;
    let mut shell = Command::new("sh");
    shell.args(["-c", script, crate::sandbox::PROGRAM]).current_dir(sandbox.path(""));
    assert!(shell.status().unwrap().success());
    assert!(sandbox.picture("voxelspace-0001.again.png") == sandbox.picture("voxelspace-0001.png"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_ends_a_first_load_that_would_never_end() {
    let sandbox = Sandbox::new();
    assert!(Command::new("mkfifo").arg(sandbox.path("pipe.csv")).status().unwrap().success());
    for signal in [2, 15] {
        let mut command = sandbox.command("h.png --flight pipe.csv");
        let mut program = Process(command.env("SDL_VIDEODRIVER", "dummy").spawn().unwrap());
        wait_for("SDL to catch the signal", || {
            let caught = u64::from_str_radix(&program.status("SigCgt")?, 16).ok()?;
            (caught >> (signal - 1) & 1 == 1).then_some(())
        });
        program.signal(signal);
        assert!(wait_for("the end", || program.0.try_wait().unwrap()).success());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_window_that_was_huge_gives_its_memory_back() {
    let sandbox = Sandbox::new();
    let window = Window::open(&sandbox, &format!("{STILL} --effects fog --distance 60"));
    window.press("p F2 b", "nearest");
    let megabytes = || {
        let resident = window.program.status("VmRSS").unwrap();
        resident.trim_end_matches(" kB").parse::<u32>().unwrap() >> 10
    };
    let before = megabytes();
    window.xdotool(&format!("windowsize --sync {} 4000 3000", window.id));
    window.press("b", "bilinear");
    wait_for("it to grow", || (megabytes() > before + 150).then_some(()));
    window.xdotool(&format!("windowsize --sync {} 640 480", window.id));
    wait_for("it to shrink", || (megabytes() < before + 40).then_some(()));
}

#[test]
fn a_screenshot_and_a_recording_keep_the_ground_of_an_older_replay() {
    let sandbox = Sandbox::new();
    for name in ["ramp.png", "ramp-colors.png", "ramp.csv"] {
        std::fs::copy(crate::sandbox::stored(name), sandbox.path(name)).unwrap();
    }
    let window = Window::open(&sandbox, "--flight ramp.csv --look classic --record flight.csv");
    window.wait_for_title("paused");
    window.screenshot(1);
    window.quit();
    let recording = String::from_utf8(sandbox.read("flight.csv")).unwrap();
    for fact in ["version 4", "height ramp.png", "edge wrap", "rules 2"] {
        assert!(recording.contains(&format!("# world: {fact}\n")), "{recording}");
    }
}

#[test]
fn losing_focus_releases_held_keys() {
    let sandbox = Sandbox::new();
    let window = Window::open(&sandbox, &format!("{STILL} --size 160x120 --record flight.csv"));
    window.xdotool("key n keydown r");
    wait_for("a climb", || recorded(&sandbox).pop().filter(|pose| pose[3] > 47.0));
    // Window 0 is none at all.
    window.xdotool("windowfocus 0");
    wait_for("the climb to end", || {
        let poses = recorded(&sandbox);
        poses.last_chunk::<10>().filter(|last| last[0][3] == last[9][3]).map(drop)
    });
}
