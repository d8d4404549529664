//! Worlds that the command line finds for itself: in a folder, and in a recording.

use std::fs;

use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn a_folder_is_listed_in_pairs_and_its_first_map_that_loads_is_drawn() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("m")).unwrap();
    sandbox.refuses("render m -o out.png", "no height map");
    for (name, from) in [("D6", "h"), ("C8", "c"), ("D11", "h"), ("C12W", "c"), ("z", "h")] {
        sandbox.write(&format!("m/{name}.png"), sandbox.read(&format!("{from}.png")));
    }
    sandbox.write("m/broken.png", "no picture");
    let report = sandbox.json("info m");
    let maps = report["maps"].as_array().unwrap().iter();
    assert_eq!(
        maps.map(|map| json!([map["heights"], map["colors"], map["width"]])).collect::<Vec<_>>(),
        [
            json!([["m/D6.png"], "m/C8.png", 128]),
            json!([["m/D11.png"], "m/C12W.png", 128]),
            json!([["m/z.png"], null, 128])
        ]
    );
    let render = |maps| sandbox.run(&format!("render {maps} --size 32x24 -o -"));
    assert!(render("m") == render("h.png c.png"));
    sandbox.refuses("render m c.png -o out.png", "leave the colour map out");
    sandbox.refuses("render m -o m/z.png", "also an input");
}

#[test]
fn a_flight_brings_its_world_and_flags_win() {
    let sandbox = Sandbox::new();
    let poses = String::from_utf8(sandbox.read("f.csv")).unwrap();
    let note = |lines: &[&str]| {
        let lines: String = lines.iter().map(|line| format!("# world: {line}\n")).collect();
        sandbox.write("w.csv", format!("{poses}{lines}"));
    };
    let film = |flags: &str| sandbox.run(&format!("render {flags} --size 32x24 --fps 1 -o -"));
    note(&["version 3", "height /moved/h.png", "sun 90,10", "height-scale 0.5", "weather fair"]);
    for (given, meant) in [
        ("", "h.png --sun 90,10 --height-scale 0.5"),
        ("h.png c.png --sun 0,50 --height-scale 1", "h.png c.png --sun 0,50"),
        ("--seed 2 --map-size 32", "--seed 2 --map-size 32 --sun 90,10"),
    ] {
        let replayed = film(&format!("{given} --flight w.csv"));
        assert!(replayed == film(&format!("{meant} --flight f.csv")), "{given}");
    }
    assert!(
        sandbox.warnings("render --flight w.csv --size 8x6 --fps 1 -o -").contains("\"weather\"")
    );
    note(&["height gone.png"]);
    sandbox.refuses("render --flight w.csv -o out.gif", "gone.png");
    for (lines, named) in [
        (&["seed many"][..], "w.csv: seed is \"many\"; give a whole number"),
        (&["seed"], "seed is \"\""),
        (&["seed 1", "height h.png"], "both a height and a seed"),
        (&["map-size 32"], "no seed"),
        (&["version next"], "its version is"),
        (&["seed 1", "seed 2"], "two values of seed"),
        (&["color c.png"], "no height"),
    ] {
        note(lines);
        sandbox.refuses("render --flight w.csv -o out.gif", named);
    }
}

/// The checksums are part of the format.
#[test]
fn what_a_recording_decided_holds_for_its_own_heights_alone() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("trips")).unwrap();
    let island = |x: u32, y: u32| {
        [200_u32.saturating_sub(10 * (x.abs_diff(32) + y.abs_diff(32))) as u8].into()
    };
    image::GrayImage::from_fn(64, 64, island).save(sandbox.path("isle.png")).unwrap();
    let view = "--size 32x24 --fps 1 -o -";
    let poses = "t,x,y,z,yaw,pitch\n0,32,70,30,0,-30\n";
    sandbox.write("bare.csv", poses);
    let unit = 64.0 / 1024.0 * 2.0;
    for (checksum, lines, flags) in [
        ("3fda8ddd761d3be6", "water any".into(), ""),
        ("3fda8ddd761d3be6", "water none".into(), "--water-level -1000"),
        ("3fda8ddd761d3be6", format!("height-unit {unit}"), "--height-scale 2"),
        ("1", "water none".into(), ""),
    ] {
        let lines = ["version 4", "height ../isle.png", &format!("checksum {checksum}"), &lines];
        sandbox.write("trips/a.csv", format!("{poses}# world: {}", lines.join("\n# world: ")));
        let replay = format!("render --flight trips/a.csv {view}");
        assert_eq!(sandbox.warnings(&replay).contains("other ground"), checksum == "1");
        let meant = sandbox.run(&format!("render isle.png --flight bare.csv {flags} {view}"));
        assert!(sandbox.run(&replay) == meant, "{lines:?}");
    }
}

#[test]
fn craters_are_dug_by_flags_and_by_recordings() {
    let sandbox = Sandbox::new();
    let poses = "t,x,y,z,yaw,pitch\n0,64,84,60,0,-60\n";
    sandbox.write("bare.csv", poses);
    let world = ["version 3", "height h.png", "crater 64,64,9", "crater -58,64,14"];
    sandbox.write("dug.csv", format!("{poses}# world: {}\n", world.join("\n# world: ")));
    let film = |flags: &str| sandbox.run(&format!("render h.png {flags} --size 32x24 -o -"));
    let dug = film("--flight bare.csv --crater 64,64,9 --crater -58,64,14");
    assert!(dug != film("--flight bare.csv") && dug != film("--flight bare.csv --crater 64,64,9"));
    assert!(dug == film("--flight dug.csv"));
    for bad in ["1,2", "1,2,3,4", "1,2,0", "1,2,3000", "1,nan,3", "2e9,0,3"] {
        sandbox.refuses(&format!("render missing.png --crater {bad} -o out.png"), "--crater");
    }

    let edit = &sandbox.json("bench h.png --look classic --size 8x6 --camera 0,0,50,0")["edit"];
    assert_eq!((&edit["craters"], &edit["radius"]), (&json!(33), &json!(10.0)));
    let [median, worst] = ["median_ms", "worst_ms"].map(|key| edit[key].as_f64().unwrap());
    assert!(0.0 < median && median <= worst, "{edit}");
}
