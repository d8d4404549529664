//! Files that released versions wrote, which are kept in `tests/released`, and the worlds of its seeds.

use std::fs;

use voxelspace::{Biome, LoadOptions, Source, Sun, World};

use crate::sandbox::{Sandbox, stored};

/// The pair is `generate --seed 7 --biome islands --map-size 64 --sun 100,40`.
#[test]
fn a_generated_pair_still_names_its_biome_sun_and_water() {
    let source = Source::Files { heights: stored("height.png"), colors: Some(stored("color.png")) };
    let world = World::load(&source, &LoadOptions::default(), &|_| ()).unwrap();
    assert_eq!(world.biome(), Some(Biome::Islands));
    assert_eq!(world.terrain().sun(), Sun { azimuth_degrees: 100.0, elevation_degrees: 40.0 });
    let water_level = world.terrain().water_height().unwrap() / (64.0 * 255.0 / 1024.0) * 65_535.0;
    assert_eq!(water_level.round(), 1028.0);
}

/// The flight is some rows of a recording, and the frame falls between two of them.
#[test]
fn a_recording_over_that_pair_still_gives_its_frames() {
    let sandbox = Sandbox::new();
    for name in ["height.png", "color.png", "flight.csv"] {
        fs::copy(stored(name), sandbox.path(name)).unwrap();
    }
    sandbox.run("render height.png color.png --flight flight.csv --look classic --size 96x72 --fps 3 -o out");
    assert_eq!(fs::read_dir(sandbox.path("out")).unwrap().count(), 6);
    let expected = image::open(stored("frame-00004.png")).unwrap().into_rgb8();
    assert!(sandbox.picture("out/frame-00004.png") == expected);
}

/// `ramp.png` does not tile, and is low in its 16 bits.
#[test]
fn a_recording_of_version_2_replays_over_the_ground_that_it_was_flown_over() {
    let sandbox = Sandbox::new();
    for name in ["ramp.png", "ramp-colors.png", "ramp.csv"] {
        fs::copy(stored(name), sandbox.path(name)).unwrap();
    }
    fs::copy(stored("ramp.png"), sandbox.path("renamed.png")).unwrap();
    let recording = fs::read_to_string(stored("ramp.csv")).unwrap();
    let expected = image::open(stored("ramp-00002.png")).unwrap().into_rgb8();
    for (lines, maps, is_as_flown) in [
        ("", "", true),
        ("", "renamed.png ramp-colors.png", true),
        ("# world: version 3\n# world: rules 2\n", "", true),
        ("# world: version 3\n# world: edge wrap\n", "", false),
        ("", "--rules 3", false),
    ] {
        sandbox.write("a.csv", recording.clone() + lines);
        sandbox.run(&format!(
            "render {maps} --flight a.csv --look classic --size 96x72 --fps 4 -o out"
        ));
        assert_eq!(
            sandbox.picture("out/frame-00002.png") == expected,
            is_as_flown,
            "{lines}{maps}"
        );
    }
    sandbox.write("a.csv", "# world: version 5\nrows of another kind");
    sandbox.refuses("render --flight a.csv -o a.gif", "version 5");
}

/// Its second frame has a crater, and its third another sun too.
#[test]
fn a_recording_of_version_3_still_gives_its_changes() {
    let sandbox = Sandbox::new();
    fs::copy(stored("changes.csv"), sandbox.path("a.csv")).unwrap();
    sandbox.run("render --flight a.csv --look classic --size 96x72 --fps 1 -o changes.png");
    for name in ["changes-00002.png", "changes-00003.png"] {
        assert!(sandbox.picture(name) == image::open(stored(name)).unwrap().into_rgb8(), "{name}");
    }
}

/// Both were flown over `--seed 3 --biome canyon --map-size 256`.
#[test]
fn the_best_runs_of_a_trial_and_of_the_first_sortie_still_replay() {
    let sandbox = Sandbox::new();
    for (game, hash, frames) in
        [("best", "c877f0109403211a", 45), ("sortie", "122b87345e050c63", 71)]
    {
        fs::copy(stored(&format!("{game}-{hash}.csv")), sandbox.path("a.csv")).unwrap();
        sandbox
            .run(&format!("render --flight a.csv --look classic --size 96x72 --fps 1 -o {game}"));
        assert_eq!(fs::read_dir(sandbox.path(game)).unwrap().count(), frames);
        let expected = image::open(stored(&format!("{game}-00040.png"))).unwrap().into_rgb8();
        assert!(sandbox.picture(&format!("{game}/frame-00040.png")) == expected, "{game}");
    }
}

/// Without its effects, which may improve.
#[test]
fn a_screenshots_command_still_gives_its_picture() {
    let sandbox = Sandbox::new();
    let command = fs::read_to_string(stored("screenshot.txt")).unwrap();
    sandbox.run(&format!("{} --effects none", command.strip_prefix("voxelspace ").unwrap()));
    let expected = image::open(stored("screenshot.png")).unwrap().into_rgb8();
    assert!(sandbox.picture("voxelspace-0001.again.png") == expected);
}

#[test]
fn a_grey_colour_map_of_version_2_does_not_become_a_tile() {
    let sandbox = Sandbox::new();
    for name in ["map1.png", "map2.png", "grey.png"] {
        sandbox.write(name, sandbox.read("h.png"));
    }
    let film = |colors: &str| {
        let lines = format!("# world: height map1.png\n# world: color {colors}\n");
        sandbox.write("a.csv", [sandbox.read("f.csv"), lines.into()].concat());
        sandbox.run("render --flight a.csv --look classic --size 32x24 --fps 1 -o -")
    };
    assert!(film("map2.png") == film("grey.png"));
}

#[test]
fn a_seed_still_gives_its_heights_in_every_biome() {
    let sandbox = Sandbox::new();
    for (biome, expected) in [
        ("alpine", 0xc711_fd01),
        ("canyon", 0x16ac_930d),
        ("islands", 0xa3c4_5b22),
        ("desert", 0x9abc_1c47),
        ("arctic", 0xc82c_33d8),
    ] {
        sandbox.run(&format!("generate --seed 7 --biome {biome} --map-size 96 -o ."));
        let heights = image::open(sandbox.path("height.png")).unwrap().into_luma16();
        let checksum = heights
            .iter()
            .fold(0_u32, |sum, &height| sum.wrapping_mul(31).wrapping_add(height.into()));
        assert_eq!(checksum, expected, "{biome}");
    }
}
