//! What the commands write: nothing lost, nothing left, and refused at once.

use std::{fs, io::Cursor};

use crate::sandbox::{Sandbox, stored};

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
        ("render --demo 1 -o a.avi", "a.avi"),
        ("render -o a.mp4", "a video needs"),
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
    sandbox.refuses("generate --sun 0,100 -o h.png/world", "h.png/world");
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
fn generate_keeps_heights_that_were_edited_under_their_text_chunk() {
    let sandbox = Sandbox::new();
    let generate = "generate --map-size 32 -o .";
    for name in ["height.png", "color.png"] {
        fs::copy(stored(name), sandbox.path(name)).unwrap();
    }
    for is_released in [true, false] {
        let original = sandbox.read("height.png");
        let mut reader = png::Decoder::new(Cursor::new(&original)).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut bytes).unwrap();
        bytes[99] ^= 1;
        let mut edited = Vec::new();
        let mut editor = png::Encoder::with_info(&mut edited, reader.info().clone()).unwrap();
        if !is_released {
            editor.set_compression(png::Compression::Fast);
        }
        editor.write_header().unwrap().write_image_data(&bytes).unwrap();
        assert!(edited.windows(6).any(|word| word == b"biome="));

        sandbox.write("height.png", &edited);
        sandbox.refuses(generate, "height.png");
        assert!(sandbox.read("height.png") == edited);
        sandbox.write("height.png", original);
        sandbox.run(generate);
    }
}

/// A second link is the other name that every file system offers.
#[test]
fn an_input_is_known_under_another_name() {
    let sandbox = Sandbox::new();
    fs::hard_link(sandbox.path("h.png"), sandbox.path("other.png")).unwrap();
    sandbox.refuses(&format!("{SMALL} -o other.png"), "also an input");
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
        os::unix::{
            ffi::OsStrExt,
            fs::{PermissionsExt, symlink},
            process::ExitStatusExt,
        },
        process::Command,
    };

    use super::*;
    use crate::sandbox::{PROGRAM, Process, wait_for};

    /// The program, in place of a shell that has run `setup`.
    fn after(setup: &str, sandbox: &Sandbox, arguments: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{setup}; exec \"$0\" {arguments}"), PROGRAM]);
        shell.current_dir(sandbox.path("")).env("SDL_VIDEODRIVER", "dummy");
        shell
    }

    /// The program, with a script for ffmpeg in which `$out` is the last argument.
    fn with_ffmpeg(script: &str, sandbox: &Sandbox, arguments: &str) -> Command {
        sandbox.write("script", format!("#!/bin/sh\nfor out; do :; done\n{script}\n"));
        fs::set_permissions(sandbox.path("script"), PermissionsExt::from_mode(0o755)).unwrap();
        // A copy, since a file that a sibling test's child still holds open cannot be run.
        after("cp script ffmpeg; PATH=$PWD:$PATH", sandbox, arguments)
    }

    #[test]
    fn an_mp4_goes_through_ffmpeg_with_even_sides_and_its_matrix_named() {
        let sandbox = Sandbox::new();
        for (size, header, matrix) in
            [("15x11", "W16 H12", "smpte170m"), ("1279x3", "W1280 H4", "bt709")]
        {
            let arguments = format!("{SMALL} --size {size} --flight f.csv --fps 2 -o a.mp4");
            let script = "{ echo \"$@\"; cat; } > \"$out\"";
            assert!(with_ffmpeg(script, &sandbox, &arguments).status().unwrap().success());
            let given = String::from_utf8_lossy(&sandbox.read("a.mp4")).into_owned();
            assert!(given.contains(&format!("-colorspace {matrix}")) && given.contains(header));
            assert_eq!(given.matches("FRAME\n").count(), 3);
        }
    }

    #[test]
    fn a_missing_or_failing_ffmpeg_is_an_error_that_keeps_the_older_video() {
        let sandbox = Sandbox::new();
        for name in ["a.mp4", "script", "ffmpeg"] {
            sandbox.write(name, "precious");
        }
        fs::set_permissions(sandbox.path("ffmpeg"), PermissionsExt::from_mode(0o755)).unwrap();
        let before = names(&sandbox, "");
        let fails = |mut command: Command, named: &str| {
            let output = command.output().unwrap();
            let message = String::from_utf8_lossy(&output.stderr);
            assert!(output.status.code() == Some(1) && message.contains(named), "{message}");
            assert_eq!(
                (&names(&sandbox, ""), sandbox.read("a.mp4")),
                (&before, b"precious".into())
            );
        };
        fails(
            after("PATH=/nowhere", &sandbox, "render gone.png --demo 1 -o a.mp4"),
            "needs ffmpeg",
        );
        let film = format!("{SMALL} --size 160x120 --flight f.csv -o a.mp4");
        fails(with_ffmpeg("cat > \"$out\"; echo no room >&2; exit 1", &sandbox, &film), "no room");
        fails(with_ffmpeg("exit 0", &sandbox, &film), "ffmpeg");
        fails(with_ffmpeg("cat > /dev/null", &sandbox, &film), "ffmpeg wrote nothing");
    }

    #[test]
    fn an_ffmpeg_without_x264_is_given_a_quality_and_draws_a_warning() {
        let sandbox = Sandbox::new();
        let film = format!("{SMALL} --flight f.csv --fps 1 -o a.mp4");
        for (codec, warns) in [("avc1", false), ("mp4v", true)] {
            let script = format!("cat > /dev/null; echo {codec} \"$@\" > \"$out\"");
            let output = with_ffmpeg(&script, &sandbox, &film).output().unwrap();
            assert_eq!(String::from_utf8_lossy(&output.stderr).contains("lacks libx264"), warns);
            let given = String::from_utf8(sandbox.read("a.mp4")).unwrap();
            assert!(given.contains("-q:v 3") && !given.contains("/.voxelspace"), "{given}");
        }
    }

    #[test]
    fn too_little_memory_is_refused_with_the_need_and_leaves_nothing() {
        let sandbox = Sandbox::new();
        let before = names(&sandbox, "");
        for (arguments, need) in [
            ("render --seed 1 --map-size 16384 -o a.png", "5702 MB"),
            ("generate --map-size 16384 -o world", "5702 MB"),
            ("render --size 8192x8192 -o a.png", "1880 MB"),
            ("render --size 2048x2048 --supersample 4 --demo 1 -o a.gif", "1880 MB"),
        ] {
            let output = after("ulimit -v 500000", &sandbox, arguments).output().unwrap();
            let message = String::from_utf8_lossy(&output.stderr);
            assert!(output.status.code() == Some(1) && message.contains(need), "{message}");
            assert_eq!(names(&sandbox, ""), before);
        }
        let small = "render --size 64x48 --threads 4 -o a.png";
        assert!(after("ulimit -v 500000", &sandbox, small).status().unwrap().success());
    }

    #[cfg(feature = "window")]
    #[test]
    fn a_recording_names_its_map_from_home_and_knows_its_ground() {
        let sandbox = Sandbox::new();
        fs::create_dir(sandbox.path("ann")).unwrap();
        fs::rename(sandbox.path("h.png"), sandbox.path("ann/h.png")).unwrap();
        let run = |arguments: &str| after("export HOME=$PWD/ann", &sandbox, arguments);
        let program = Process(run("ann/h.png --size 16x12 --record a.csv").spawn().unwrap());
        let text = || fs::read_to_string(sandbox.path("a.csv")).ok();
        wait_for("a row", || text().filter(|text| text.contains("\n0")));
        drop(program);
        let text = text().unwrap();
        assert!(text.contains("# world: height ~/h.png\n") && !text.contains("ann"), "{text}");
        let warns = || {
            let output = run("render --flight a.csv --size 16x12 --fps 1 -o -").output().unwrap();
            assert!(output.status.success());
            String::from_utf8_lossy(&output.stderr).contains("recorded over other ground")
        };
        assert!(!warns());
        fs::rename(sandbox.path("ann/h.png"), sandbox.path("h.png")).unwrap();
        assert!(!warns());
        image::open(sandbox.path("h.png")).unwrap().fliph().save(sandbox.path("h.png")).unwrap();
        assert!(warns());
    }

    /// A limit on the size of files stands in for a full disk.
    #[cfg(feature = "window")]
    #[test]
    fn a_recording_that_is_cut_short_fails_and_keeps_its_rows_or_nothing() {
        let sandbox = Sandbox::new();
        for (blocks, has_rows) in [(0, false), (2, true)] {
            let setup = format!("trap '' XFSZ; ulimit -f {blocks}");
            let mut command =
                after(&setup, &sandbox, "h.png c.png --size 16x12 --demo --record a.csv");
            let mut program =
                Process(command.stderr(std::process::Stdio::piped()).spawn().unwrap());
            let mut lines =
                std::io::BufRead::lines(std::io::BufReader::new(program.0.stderr.take().unwrap()));
            assert!(lines.any(|line| line.unwrap().starts_with("error: a.csv: ")));
            if has_rows {
                program.signal(15);
                sandbox.run("render --flight a.csv --size 16x12 -o -");
            }
            assert_eq!(program.0.wait().unwrap().code(), Some(1));
            assert_eq!(sandbox.path("a.csv").exists(), has_rows);
        }
    }

    #[test]
    fn a_signal_that_was_ignored_stays_ignored() {
        let sandbox = Sandbox::new();
        sandbox.write("long.csv", "t,x,y,z,yaw\n0,1,2,60,4\n30000,9,2,60,4\n");
        let before = names(&sandbox, "");
        let arguments = format!("{SMALL} --flight long.csv -o a.gif");
        let mut program = Process(after("trap '' HUP INT", &sandbox, &arguments).spawn().unwrap());
        wait_for("a temporary file", || (sandbox.file_count() > before.len()).then_some(()));
        for signal in [1, 2, 15] {
            program.signal(signal);
        }
        assert_eq!(program.0.wait().unwrap().signal(), Some(15));
        assert_eq!(names(&sandbox, ""), before);
    }

    #[test]
    fn a_signal_leaves_the_older_video_and_nothing_else() {
        let sandbox = Sandbox::new();
        sandbox.write("long.csv", "t,x,y,z,yaw\n0,1,2,60,4\n30000,9,2,60,4\n");
        for (signal, output, older) in [
            (1, "a.y4m", "a.y4m"),
            (2, "a.y4m", "a.y4m"),
            (15, "a.gif", "a.gif"),
            (15, ".", "frame-00001.png"),
        ] {
            // Tests that run under `nohup`, or in the background, pass on what they ignore.
            let probe = Command::new("sh").args(["-c", &format!("kill -{signal} $$")]).status();
            if probe.unwrap().success() {
                continue;
            }
            sandbox.write(older, "precious");
            let before = names(&sandbox, "");
            let arguments = format!("{SMALL} --flight long.csv -o {output}");
            let mut program = Process(sandbox.command(&arguments).spawn().unwrap());
            wait_for("a temporary file", || (sandbox.file_count() > before.len()).then_some(()));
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
