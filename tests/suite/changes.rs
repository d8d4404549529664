//! A recording's craters, restorings and moves of the sun, as `render` replays them.

use crate::sandbox::Sandbox;

const VIEW: &str = "--size 64x48";
const STILL: &str = "--seed 2 --map-size 64 --camera 32,60,40,0,-40,0";
/// Out of order, as sorting in a spreadsheet may leave them.
const CHANGES: [(f64, &str); 5] = [
    (0.9, "restore"),
    (0.9, "crater 40 25 5"),
    (0.3, "crater 28 30 7"),
    (0.45, "sun 200 8"),
    (1.5, "crater 32 32 20"),
];

/// A second of hovering, from `first` on, by a clock that starts at `zero`.
fn recording(zero: f64, first: f64) -> String {
    let world = ["version 3", "seed 2", "map-size 64", "sun 100,30", "crater 20,20,6"];
    let world = world.map(|fact| format!("# world: {fact}\n")).concat();
    let changes = CHANGES.map(|(at, what)| format!("# change: {} {what}\n", zero + at)).concat();
    let rows = [first, 1.0].map(|at| format!("{},32,60,40,0,-40,0\n", zero + at)).concat();
    format!("t,x,y,z,yaw,pitch,roll\n{world}{rows}{changes}")
}

/// The flags that load the world of a tenth of that second.
fn world_at(tenths: u32) -> &'static str {
    match tenths {
        0..3 => "--sun 100,30 --crater 20,20,6",
        3..5 => "--sun 100,30 --crater 20,20,6 --crater 28,30,7",
        5..9 => "--sun 200,8 --crater 20,20,6 --crater 28,30,7",
        _ => "--sun 200,8 --crater 40,25,5",
    }
}

#[test]
fn each_frame_is_what_the_flags_of_its_moment_give_at_any_rate_and_from_any_start() {
    for (look, zero, first_tenths, fps) in [
        ("scenic", 0.0, 0, 10),
        ("classic", 1.7e9, 0, 10),
        ("classic", -7.0, 0, 1),
        ("scenic", 0.0, 6, 5),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("trip.csv", recording(zero, f64::from(first_tenths) / 10.0));
        sandbox.run(&format!("render --flight trip.csv {VIEW} --look {look} --fps {fps} -o f.png"));
        for (number, tenths) in (1..).zip((first_tenths..=10).step_by(10 / fps)) {
            let (world, time) = (world_at(tenths), f64::from(tenths) / 10.0);
            sandbox.run(&format!(
                "render {STILL} {VIEW} --look {look} {world} --time {time} -o s.png"
            ));
            let frame = sandbox.picture(&format!("f-{number:05}.png"));
            assert!(frame == sandbox.picture("s.png"), "{look} from {zero} at {fps}: {time}");
        }
    }
}

#[test]
fn a_duration_retimes_the_changes_with_the_poses() {
    let sandbox = Sandbox::new();
    sandbox.write("trip.csv", recording(1.7e9, 0.0).replace("1700000001,32", "1700000001,40"));
    let film = |flags| {
        let video =
            sandbox.run(&format!("render --flight trip.csv {VIEW} --look classic {flags} -o -"));
        video[video.iter().position(|&byte| byte == b'\n').unwrap()..].to_vec()
    };
    let own = film("--fps 4");
    assert!(film("--duration 4 --fps 1") == own && film("--duration 0.5 --fps 8") == own);
    for flags in ["--duration 1", "--duration 1 --demo 1", "--flight trip.csv --duration 0"] {
        sandbox.refuses(&format!("render {flags} -o a.gif"), "--duration");
    }
}

#[test]
fn the_flag_holds_the_sun() {
    let sandbox = Sandbox::new();
    sandbox.write("trip.csv", recording(0.0, 0.0));
    sandbox.run(&format!("render --flight trip.csv {VIEW} --sun 10,50 --fps 1 -o f.png"));
    sandbox.run(&format!("render {STILL} {VIEW} --sun 10,50 --crater 40,25,5 --time 1 -o s.png"));
    assert!(sandbox.picture("f-00002.png") == sandbox.picture("s.png"));
}

#[test]
fn a_bad_line_is_refused_and_one_that_is_cut_short_or_in_an_older_file_is_left_out() {
    let sandbox = Sandbox::new();
    let (whole, film) =
        (recording(0.0, 0.0), format!("render --flight trip.csv {VIEW} --fps 1 -o"));
    sandbox.write("trip.csv", format!("{whole}# change: 1 carter 1 2 3"));
    sandbox.refuses(&format!("{film} f.png"), "trip.csv: line 14: \"carter\" is no change");

    let older = whole.replace("# world: version 3", "# change: flown again, lower");
    for (text, warning, world) in [
        (format!("{whole}1.1,32,6"), "cut short: line 14", world_at(10)),
        (older, "add the line `# world: version 3`", world_at(0)),
    ] {
        sandbox.write("trip.csv", text);
        let output = sandbox.command(&format!("{film} f.png")).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && message.contains(warning), "{message}");
        sandbox.run(&format!("render {STILL} {VIEW} {world} --time 1 -o s.png"));
        assert!(sandbox.picture("f-00002.png") == sandbox.picture("s.png"), "{warning}");
    }
}
