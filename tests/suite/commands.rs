//! The command line, as scripts use it.

use std::{io::Read, process::Stdio};

use crate::sandbox::Sandbox;

const SMALL: &str = "h.png c.png --size 64x48";

#[test]
fn every_bad_option_is_refused_by_name() {
    let sandbox = Sandbox::new();
    let options: [(&str, &[&str]); 21] = [
        ("--size", &["0x10", "8193x1", "640", "-1x5"]),
        ("--camera", &["1,2,3", "1,2,NaN,4", "1,2,inf,4", "a,b,c,d"]),
        ("--fov", &["0", "180", "NaN", "-90"]),
        ("--scale", &["0", "NaN", "-1"]),
        ("--horizon", &["NaN", "1e9"]),
        ("--distance", &["0", "16385", "NaN"]),
        ("--step", &["0", "-1", "NaN", "0.001 --step-growth 0"]),
        ("--step-growth", &["-0.1", "inf"]),
        ("--threads", &["0", "100000", "-1"]),
        ("--fraction-bits", &["0", "25"]),
        ("--height-scale", &["0", "NaN", "-1"]),
        ("--water-level", &["NaN", "1000"]),
        ("--sun", &["NaN,10", "90,-91", "90,91"]),
        ("--time", &["NaN"]),
        ("--supersample", &["0", "5", "-1", "3 --size 3840x2160"]),
        ("--demo", &["0", "-1", "NaN", "3601", "1 --flight f.csv"]),
        ("--fps", &["0"]),
        (
            "--object",
            &[
                "tank,1,2,3,1,0,0,0,9,9,9",
                "gate,1,2,3",
                "smoke,1,2,3,1,0,0,0,9,9,9,-1",
                "smoke,1,2,3,1,0,0,0,9,9,9,1,1",
                "gate,1,2,3,0,0,0,0,9,9,9",
                "gate,1e39,2,3,1,0,0,0,9,9,9",
                "gate,1,2,3,1,0,0,0,9,9,256",
            ],
        ),
        ("--effects", &["fog,glitter"]),
        ("--math", &["double"]),
        ("--depth", &["depth.jpg", "out.png"]),
    ];
    for (flag, values) in options {
        for value in values {
            sandbox.refuses(&format!("render h.png c.png -o out.png {flag} {value}"), flag);
        }
    }
    sandbox.refuses("generate --map-size 16385 -o world", "--map-size");
    sandbox.refuses("h.png c.png", "voxelspace render");
}

#[test]
fn every_bad_file_is_refused_by_name_and_nothing_is_lost() {
    let sandbox = Sandbox::new();
    sandbox.write("empty.png", "");
    sandbox.write("cut.png", &sandbox.read("h.png")[..200]);
    sandbox.write("huge.pgm", "P5 20000 20000 255\n");
    sandbox.write("bad.csv", "t,x,y,z,yaw,pitch,roll\n0,1,2,3,4,5,6\n1,1,oops,3,4,5,6\n");
    sandbox.write("old.png", "precious");
    for file in ["missing.png", "empty.png", "cut.png", "huge.pgm"] {
        sandbox.refuses(&format!("render {file} -o old.png"), file);
        sandbox.refuses(&format!("render h.png {file} -o old.png"), file);
    }
    sandbox.refuses("render c.png h.png -o old.png", "height map first");
    sandbox.refuses("render h.png --flight bad.csv -o out.gif", "bad.csv: line 3");
    sandbox.refuses("render h.png c.png -o ./c.png", "also an input");
    sandbox.refuses("render h.png c.png -o out.jpg", "out.jpg");
    sandbox.refuses("render h.png c.png -o nowhere/out.png", "nowhere/out.png");
    assert_eq!(sandbox.read("old.png"), b"precious");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported_and_the_older_file_stays() {
    let sandbox = Sandbox::new();
    sandbox.refuses(&format!("render {SMALL} -o /dev/full"), "No space left");
    sandbox.write("old.y4m", "precious");
    let limited =
        format!("trap '' XFSZ; ulimit -f 8; exec \"$0\" render {SMALL} --flight f.csv -o old.y4m");
    let mut shell = std::process::Command::new("sh");
    let output = shell
        .args(["-c", &limited, crate::sandbox::PROGRAM])
        .current_dir(sandbox.path(""))
        .output()
        .unwrap();
    assert_eq!(
        (output.status.code(), sandbox.read("old.y4m"), sandbox.file_count()),
        (Some(1), b"precious".to_vec(), 4)
    );
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("render h.png c.png --flight f.csv -o -");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn a_camera_a_whole_map_away_sees_the_same_at_any_size() {
    let sandbox = Sandbox::new();
    // The clouds have a period of their own.
    let cloudless = "--effects smooth,mips,fog,water,objects,detail,edges";
    let float = format!("{cloudless} --math float");
    for (flags, size) in [("--look classic", (637, 479)), (&float, (33, 17)), (cloudless, (1, 1))] {
        let [far, near] = ["-5.5,-3000.25,40,0", "122.5,71.75,40,0"].map(|camera| {
            sandbox.run(&format!(
                "render h.png c.png {flags} --size {}x{} --camera {camera} -o out.png",
                size.0, size.1
            ));
            sandbox.picture("out.png")
        });
        assert!(far == near && far.dimensions() == size, "{flags}");
    }
}

#[test]
fn depths_are_saved_as_floats_or_quarter_units() {
    let sandbox = Sandbox::new();
    sandbox.write("flat.pgm", b"P5 2 2 255\n\0\0\0\0");
    for file in ["d.pfm", "d.png"] {
        sandbox.run(&format!("render flat.pgm --camera 1,1,10,0,-90,0 --size 3x3 --distance 100 -o out.png --depth {file}"));
    }
    let floats = sandbox.read("d.pfm");
    let depths = floats
        .strip_prefix(b"Pf\n3 3\n-1.0\n")
        .unwrap()
        .as_chunks()
        .0
        .iter()
        .map(|&bytes| f32::from_le_bytes(bytes));
    assert_eq!(depths.map(f32::round).collect::<Vec<_>>(), [10.0; 9]);
    assert_eq!(image::open(sandbox.path("d.png")).unwrap().into_luma16().into_raw(), [40; 9]);
}

#[test]
fn videos_have_their_frames_and_are_the_same_on_every_run() {
    let sandbox = Sandbox::new();
    let video = format!("render {SMALL} --flight f.csv --fps 4");
    for output in ["a.y4m", "a.gif", "b.gif", "frames"] {
        sandbox.run(&format!("{video} -o {output}"));
    }
    let y4m = sandbox.read("a.y4m");
    let header = b"YUV4MPEG2 W64 H48 F4:1 Ip A1:1 C420jpeg XCOLORRANGE=LIMITED\n";
    assert_eq!(y4m.strip_prefix(header).unwrap().len(), 5 * ("FRAME\n".len() + 64 * 48 * 3 / 2));
    assert!(
        sandbox.run(&format!("{video} --threads 1 -o -")) == y4m
            && sandbox.read("a.gif") == sandbox.read("b.gif")
    );
    let gif = sandbox.read("a.gif");
    let delays: Vec<_> = gif::Decoder::new(&gif[..])
        .unwrap()
        .into_iter()
        .map(|frame| frame.unwrap().delay)
        .collect();
    assert_eq!(delays, [25; 5]);

    // Halfway from 350° to 10° is north.
    sandbox.run(&format!("render {SMALL} --camera 20,15,47.5,0,-5,2.5 --time 0.5 -o middle.png"));
    assert!(sandbox.picture("frames/frame-00003.png") == sandbox.picture("middle.png"));
}

#[test]
fn compare_counts_the_frames_that_render_writes() {
    let sandbox = Sandbox::new();
    let view = format!("{SMALL} --look classic --camera 10,20,45,30");
    let [a, b] = ["nearest", "bilinear"].map(|filter| {
        sandbox.run(&format!("render {view} --filter {filter} -o out.png"));
        sandbox.picture("out.png")
    });
    let errors = || a.iter().zip(b.iter()).map(|(a, b)| a.abs_diff(*b));
    let identical = a.pixels().zip(b.pixels()).filter(|(a, b)| a == b).count() as f64 / 3072.0;
    let psnr = 10.0
        * (255.0 * 255.0 * 9216.0 / errors().map(|error| f64::from(error).powi(2)).sum::<f64>())
            .log10();

    let report = sandbox.json(&format!("compare {view} --between filter -o sheet.png"));
    assert_eq!(report["max_error"], errors().max().unwrap());
    assert!(
        (report["identical"].as_f64().unwrap() - identical).abs()
            + (report["psnr"].as_f64().unwrap() - psnr).abs()
            < 1e-9
    );
    assert_eq!(sandbox.picture("sheet.png").get_pixel(5, 60), a.get_pixel(5, 40));

    let ground = || a.pixels().zip(b.pixels()).filter(|(a, b)| [a.0, b.0] != [[48, 160, 224]; 2]);
    let ground_identical =
        ground().filter(|(a, b)| a == b).count() as f64 / ground().count() as f64;
    assert!(ground_identical < identical);
    assert!((report["ground_identical"].as_f64().unwrap() - ground_identical).abs() < 1e-9);
}

#[test]
fn a_wide_sheet_is_stacked_and_one_too_large_is_refused_before_any_map_is_read() {
    let sandbox = Sandbox::new();
    sandbox.run("compare h.png c.png --look classic --size 3840x16 -o sheet.png");
    assert_eq!(sandbox.picture("sheet.png").width(), 3840);
    let refusal =
        sandbox.command("compare missing.png --size 4000x4000 -o large.png").output().unwrap();
    assert!(String::from_utf8(refusal.stderr).unwrap().contains("do not fit on a sheet"));
}

#[test]
fn each_arithmetic_fails_in_its_own_way() {
    let sandbox = Sandbox::new();
    let render = |flags: &str| {
        sandbox
            .run(&format!("render {SMALL} --look classic --camera 10,20,45,30 {flags} -o out.png"));
        sandbox.picture("out.png")
    };
    for (math, harmless, harmful) in [
        ("fixed", "--origin-distance 67108864", "--whole-bits 15"),
        ("float", "--whole-bits 15", "--origin-distance 67108864"),
    ] {
        let [usual, unharmed, harmed] =
            ["", harmless, harmful].map(|flags| render(&format!("--math {math} {flags}")));
        let changed = |other: &image::RgbImage| {
            usual.pixels().zip(other.pixels()).filter(|(a, b)| a != b).count()
        };
        assert!(changed(&unharmed) == 0 && changed(&harmed) > 500, "{math}");
    }
}

#[test]
fn bench_gives_the_ratio_of_each_pair_of_modes() {
    let sandbox = Sandbox::new();
    let flags = format!("bench {SMALL} --flight f.csv --all --kernel simd --filter nearest");
    let report = sandbox.json(&flags);
    let ms = |index: usize| report["modes"][index]["mean_ms"].as_f64().unwrap();
    let ratios = report["ratios"].as_array().unwrap();
    assert_eq!(ratios.len(), 4);
    for (ratio, (a, b)) in ratios.iter().zip([(0, 2), (1, 3), (0, 1), (2, 3)]) {
        assert!((ratio["b_over_a"].as_f64().unwrap() - ms(b) / ms(a)).abs() < 1e-9, "{report}");
    }
    let table = String::from_utf8(sandbox.command(&flags).output().unwrap().stdout).unwrap();
    assert!(table.contains("float / fixed") && table.contains("divide / table"), "{table}");
}

#[test]
fn math_changes_the_number_type_alone_and_soft_float_meets_plain_fixed_point() {
    let sandbox = Sandbox::new();
    let sides = |report: &serde_json::Value| format!("{} {}", report["a"], report["b"]);
    let compare = |flags| sandbox.json(&format!("compare {SMALL} --look classic {flags}"));
    let [float, soft] = ["", "--math soft"].map(compare);
    assert_eq!(sides(&float), r#""fixed bilinear simd table" "float bilinear simd table""#);
    assert_eq!(sides(&soft), r#""fixed bilinear plain table" "soft bilinear plain table""#);
    assert_eq!((&soft["identical"], &soft["psnr"]), (&float["identical"], &float["psnr"]));
    sandbox.refuses("compare --math soft --between kernel", "only the plain kernel");

    let flags = "--flight f.csv --all --filter bilinear --perspective table";
    let report = sandbox.json(&format!("bench {SMALL} {flags}"));
    let ratios = report["ratios"].as_array().unwrap().iter().map(sides);
    assert_eq!(Vec::from_iter(ratios.filter(|sides| sides.contains("soft"))), [sides(&soft)]);
}

#[test]
fn kernels_are_equal_and_six_bits_are_clearly_worse() {
    let sandbox = Sandbox::new();
    let equal = sandbox.json(&format!("compare {SMALL} --flight f.csv --between kernel"));
    assert!(
        equal["identical"] == 1.0
            && equal["max_error"] == 0
            && equal["psnr"].is_null()
            && equal["frames"] == 2,
        "{equal}"
    );

    let sweep = sandbox
        .json("compare h.png c.png --size 320x240 --look classic --camera 10,20,45,30 --sweep");
    let psnr = |bits: Option<u32>| {
        let rows = sweep["sweep"].as_array().unwrap();
        rows.iter().find(|row| row["fraction_bits"] == serde_json::json!(bits)).unwrap()["psnr"]
            .as_f64()
            .unwrap()
    };
    assert!(
        psnr(None) > 50.0
            && psnr(None) > psnr(Some(10))
            && psnr(Some(10)) > psnr(Some(6))
            && psnr(Some(6)) < 35.0,
        "{sweep}"
    );
}

#[test]
fn bench_times_the_modes_that_are_asked_for() {
    let sandbox = Sandbox::new();
    let modes = |flags: &str| {
        let report = sandbox.json(&format!("bench {SMALL} --flight f.csv {flags}"));
        assert!(
            report["frames"] == 2 && report["simd"].is_string() && report["cpu"].is_string(),
            "{report}"
        );
        let name = |mode: &serde_json::Value| {
            assert!(
                ["mean_ms", "median_ms", "p99_ms"].iter().all(|key| mode[key].is_f64()),
                "{mode}"
            );
            ["math", "filter", "kernel", "perspective"]
                .map(|key| mode[key].as_str().unwrap())
                .join(" ")
        };
        report["modes"].as_array().unwrap().iter().map(name).collect::<Vec<_>>()
    };
    assert_eq!(
        modes(""),
        [
            "fixed nearest simd table",
            "fixed bilinear simd table",
            "float nearest simd table",
            "float bilinear simd table"
        ]
    );
    assert_eq!(
        modes("--math soft --filter nearest"),
        ["soft nearest plain table", "fixed nearest plain table"]
    );
    assert_eq!(
        modes("--all --views --math float --filter nearest"),
        [
            "float nearest simd table",
            "float nearest simd divide",
            "float nearest plain table",
            "float nearest plain divide"
        ]
    );
}

#[test]
fn bench_times_whole_pictures_of_a_sortie_with_no_display() {
    let report = Sandbox::new()
        .json("bench h.png c.png --window --size 400x300 --look classic --distance 20");
    assert_eq!((&report["frames"], &report["columns"]), (&900.into(), &"all".into()));
    let [median, slowest] = ["median_ms", "p99_ms"].map(|key| report[key].as_f64().unwrap());
    assert!(0.0 < median && median <= slowest, "{report}");
}

#[test]
fn info_reports_a_file_in_its_own_units() {
    let sandbox = Sandbox::new();
    sandbox.write("a.asc", "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 30\nNODATA_value -9999\n13.7 -9999 5\n-2 8 9\n");
    let info = sandbox.json("info a.asc");
    assert_eq!(
        ["width", "height", "min", "max", "nodata_cells"].map(|key| info[key].as_f64().unwrap()),
        [3.0, 2.0, -2.0, 13.7, 1.0]
    );
}

#[test]
fn generated_files_show_what_their_seed_shows() {
    let sandbox = Sandbox::new();
    sandbox.run("generate --seed 7 --biome desert --map-size 96 -o world");
    sandbox.run("render world/height.png world/color.png -o files.png");
    sandbox.run("render --seed 7 --biome desert --map-size 96 -o seed.png");
    assert!(sandbox.picture("files.png") == sandbox.picture("seed.png"));
}

#[test]
fn completions_and_the_manual_know_the_flags() {
    let sandbox = Sandbox::new();
    for arguments in
        ["completions bash", "completions zsh", "completions fish", "man", "man render", "--help"]
    {
        assert!(
            String::from_utf8(sandbox.run(arguments)).unwrap().contains("camera"),
            "{arguments}"
        );
    }
}
