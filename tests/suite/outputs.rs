//! What the commands write: nothing lost, nothing left, and refused at once.

use std::fs;

use crate::sandbox::Sandbox;

const SMALL: &str = "render h.png c.png --look classic --size 16x12";

fn names(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(sandbox.path(folder)).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().to_string_lossy().into_owned()).collect();
    names.sort();
    names
}

/// Each world would be refused in its turn, so the message shows which came first.
#[test]
fn a_bad_output_is_refused_before_the_world_is_built() {
    let sandbox = Sandbox::new();
    sandbox.write("broken.png", "no picture");
    sandbox.write("long.csv", "t,x,y,z,yaw\n0,1,2,3,4\n1e9,1,2,3,4\n");
    for (arguments, named) in [
        ("render -o nowhere/a.png", "nowhere/a.png"),
        ("render -o v1.2/", "this is a folder"),
        ("render -o ./broken.png", "also an input"),
        ("render -o a.png --depth a.jpg", "a.jpg"),
        ("render -o a.png --depth ./a.png", "also another output"),
        ("render -o a.png --depth nowhere/d.pfm", "nowhere/d.pfm"),
        (&format!("render -o {}.png", "a".repeat(300)), "cannot write"),
        ("render --demo 1 -o a.mp4", "a.mp4"),
        ("render --demo 1 -o a.gif --fps 60", "--fps"),
        ("render --demo 1 -o nowhere/a.png", "nowhere/a-00001.png"),
        ("render --demo 1 -o h.png/frames", "h.png/frames"),
        ("render --demo 1 -o new/frames", "broken.png"),
        ("render --flight long.csv -o a.y4m", "in seconds"),
        ("compare -o nowhere/a.png", "nowhere/a.png"),
        ("play --record nowhere/a.csv", "nowhere/a.csv"),
        ("play --record f.csv", "f.csv"),
    ] {
        sandbox.refuses(&format!("{arguments} broken.png"), named);
    }
    sandbox.refuses("generate --map-size 1 -o h.png/world", "h.png/world");
}

#[test]
fn frames_replace_an_older_video_whole_or_not_at_all() {
    let sandbox = Sandbox::new();
    for (output, last) in [("v1.2/", "v1.2/frame-00004.png"), ("f%02d.png", "f04.png")] {
        for fps in [2, 3, 3] {
            sandbox.run(&format!("{SMALL} --flight f.csv --fps {fps} -o {output}"));
        }
        sandbox.refuses(&format!("{SMALL} --flight f.csv --fps 2 -o {output}"), last);
    }
    sandbox.refuses("render f03.png --flight f.csv --fps 3 -o f%02d.png", "also an input");
}

#[test]
fn generate_replaces_only_what_it_made() {
    let sandbox = Sandbox::new();
    let generate = |seed| format!("generate --seed {seed} --map-size 32 -o .");
    for (name, own) in [("height.png", "h.png"), ("color.png", "c.png")] {
        sandbox.write(name, sandbox.read(own));
        sandbox.refuses(&generate(1), name);
        fs::remove_file(sandbox.path(name)).unwrap();
    }
    sandbox.run(&generate(1));
    sandbox.run(&generate(2));
    let mut painted = sandbox.picture("color.png");
    painted[(3, 3)][0] ^= 1;
    painted.save(sandbox.path("color.png")).unwrap();
    sandbox.refuses(&generate(3), "color.png");
    assert!(sandbox.picture("color.png") == painted);
}

#[test]
fn any_legal_time_can_be_filmed() {
    let sandbox = Sandbox::new();
    sandbox.write("late.csv", "t,x,y,z,yaw\n1700000000000,1,2,60,4\n1700000000001,9,2,60,4\n");
    for flags in ["--flight late.csv", "--flight f.csv --time 1e12"] {
        let video = sandbox.run(&format!("render h.png --size 16x12 --fps 2 {flags} -o -"));
        assert_eq!(video.windows(6).filter(|bytes| bytes == b"FRAME\n").count(), 3);
        assert_eq!(sandbox.json(&format!("compare h.png --size 16x12 {flags}"))["frames"], 2);
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::{
        ffi::OsStr,
        os::unix::{ffi::OsStrExt, fs::symlink, process::ExitStatusExt},
    };

    use super::*;
    use crate::sandbox::{Process, wait_for};

    #[test]
    fn a_signal_leaves_the_older_video_and_nothing_else() {
        let sandbox = Sandbox::new();
        sandbox.write("long.csv", "t,x,y,z,yaw\n0,1,2,60,4\n30000,9,2,60,4\n");
        for (signal, output, older) in
            [(2, "a.y4m", "a.y4m"), (15, "a.gif", "a.gif"), (15, ".", "frame-00001.png")]
        {
            sandbox.write(older, "precious");
            let before = names(&sandbox, "");
            let arguments = format!("{SMALL} --flight long.csv -o {output}");
            let mut program = Process(sandbox.command(&arguments).spawn().unwrap());
            wait_for("a draft", || (sandbox.file_count() > before.len()).then_some(()));
            program.signal(signal);
            assert_eq!(program.0.wait().unwrap().signal(), Some(signal));
            assert_eq!((names(&sandbox, ""), sandbox.read(older)), (before, b"precious".into()));
        }
    }

    #[test]
    fn a_link_is_followed_even_to_a_file_that_is_not_there_yet() {
        let sandbox = Sandbox::new();
        fs::create_dir(sandbox.path("links")).unwrap();
        symlink("../real.png", sandbox.path("links/a.png")).unwrap();
        symlink("circle.png", sandbox.path("circle.png")).unwrap();
        sandbox.refuses(&format!("{SMALL} -o links/a.png --depth real.png"), "another output");
        sandbox.refuses(&format!("{SMALL} -o circle.png"), "circle");
        sandbox.run(&format!("{SMALL} -o links/a.png"));
        assert!(sandbox.path("links/a.png").is_symlink());
        assert_eq!(sandbox.picture("real.png").width(), 16);
    }

    #[test]
    fn devices_take_a_video_and_an_endless_flight_is_refused() {
        let sandbox = Sandbox::new();
        let film = |output| sandbox.run(&format!("{SMALL} --flight f.csv -o {output}"));
        assert!(film("/dev/null").is_empty() && film("/dev/stdout") == film("-"));
        sandbox.refuses(&format!("{SMALL} --flight /dev/zero -o a.gif"), "256 MB at most");
    }

    #[test]
    fn frames_keep_a_name_that_is_not_utf8() {
        let sandbox = Sandbox::new();
        let mut command = sandbox.command(&format!("{SMALL} --flight f.csv --fps 1 -o"));
        assert!(command.arg(OsStr::from_bytes(b"\xff.png")).status().unwrap().success());
        assert!(sandbox.path("").join(OsStr::from_bytes(b"\xff-00002.png")).exists());
    }
}
