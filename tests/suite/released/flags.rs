//! Every command and flag, with each of its named values and each form of the others.

use crate::sandbox::Sandbox;

/// Each is a flag and its values, of which one is given at a time.
const READ: &[&str] = &[
    "--height-scale 2.5",
    "--edge wrap mirror",
    "--encoding terrain-rgb terrarium",
    "--raw-size 4x2",
    "--raw-type u8 u16 i16 f32",
    "--byte-order little big",
];
const PAINT: &[&str] = &["--biome alpine canyon islands desert arctic", "--sun 90 -90,45 90,-90"];
const SEED: &[&str] = &["--seed 7", "--map-size 16"];
const VIEW: &[&str] = &[
    "--water-level 0.1",
    "--camera -1,2,50,4 1,2,50,4,-5 1,2,50,4,-5,6",
    "--flight f.csv",
    "--size 4x3 4X3 4×3",
    "--math fixed float",
    "--filter nearest bilinear",
    "--kernel simd plain",
    "--threads 3",
    "--look classic scenic",
    "--effects smooth mips fog sky water objects detail none '' smooth,fog",
    "--fov 60",
    "--scale 120",
    "--horizon -20.5",
    "--distance 300",
    "--step 0.5",
    "--step-growth 0.01",
    "--fraction-bits 1 24",
    "--time -2.5",
];

/// Each flag with each of its values, or alone if it takes none.
fn uses(groups: &[&[&str]]) -> Vec<String> {
    let each = |line: &&str| match line.split_once(' ') {
        Some((flag, values)) => values.split(' ').map(|value| format!("{flag} {value}")).collect(),
        None => vec![line.to_string()],
    };
    groups.concat().iter().flat_map(each).collect()
}

#[test]
fn every_command_still_takes_its_flags() {
    let sandbox = Sandbox::new();
    let scene = [READ, PAINT, SEED, VIEW].concat();
    let output = &["-o out", "--output out"];
    let play = &["--demo", "--record out.csv"];
    let commands: [(&str, &[&[&str]]); 7] = [
        ("", &[&scene, play, &["-h", "-V", "--version"]]),
        ("play", &[&scene, play]),
        ("render", &[&scene, output, &["--depth d.pfm", "--fps 1 1000"]]),
        ("bench", &[&scene, &["--json", "--all", "--textbook", "--views"]]),
        ("compare", &[&scene, output, &["--json", "--sweep", "--between math filter kernel"]]),
        ("info", &[READ, &["--json"]]),
        ("generate", &[PAINT, SEED, output]),
    ];
    // All that comes before `--help` is parsed, and nothing is run.
    sandbox.refuses("play --math double --help", "double");
    for (command, groups) in commands {
        for flag in uses(groups) {
            sandbox.run(&format!("{command} {flag} --help"));
        }
    }
    for command in uses(&[&["keys", "man", "completions bash elvish fish powershell zsh"]]) {
        assert!(!sandbox.run(&command).is_empty(), "{command}");
    }
}

#[test]
fn every_value_of_a_view_still_renders() {
    let sandbox = Sandbox::new();
    sandbox.write("small.pgm", b"P5 2 2 255\n\0\x40\x80\xff");
    for flag in uses(&[PAINT, VIEW]) {
        let size = if flag.starts_with("--size") { "" } else { "--size 4x3" };
        let written = sandbox.run(&format!("render small.pgm {size} {flag} -o -"));
        let signature: &[u8] = if flag.starts_with("--flight") { b"YUV4MPEG2" } else { b"\x89PNG" };
        assert!(written.starts_with(signature), "{flag}");
    }
}
