//! Tiles as they arrive: in subfolders, in archives, and placed by their names.

use std::{fs, io::Write};

use image::{ImageBuffer, Luma, RgbImage};
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

fn metres(x: u32, y: u32) -> f64 {
    let [x, y] = [x, y].map(f64::from);
    700.0 + 300.0 * (x * 0.031).sin() * (y * 0.023).cos() + 0.3 * y
}

fn place(sandbox: &Sandbox, name: &str) -> std::path::PathBuf {
    let path = sandbox.path(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    path
}

/// A tile of 120 m, so many tiles east and north.
fn grid([east, north]: [u32; 2], cell: u32) -> String {
    let (side, x, y) = (120 / cell, 500_000 + 120 * east, 5_000_000 + 120 * north);
    let values = (0..side * side).map(|at| format!("{:.1} ", metres(at % side + east, at / side)));
    format!("ncols {side}\nnrows {side}\nxllcorner {x}\nyllcorner {y}\ncellsize {cell}\n")
        + &String::from_iter(values)
}

fn write_grid(sandbox: &Sandbox, name: &str, at: [u32; 2], cell: u32) {
    fs::write(place(sandbox, name), grid(at, cell)).unwrap();
}

fn write_grey(sandbox: &Sandbox, name: &str, [left, top]: [u32; 2], side: u32) {
    let level = |x, y| Luma([(metres(left + x, top + y) * 50.0) as u16]);
    ImageBuffer::from_fn(side, side, level).save(place(sandbox, name)).unwrap();
}

fn write_zip(sandbox: &Sandbox, name: &str, files: &[(&str, Vec<u8>)]) {
    let mut zip = zip::ZipWriter::new(fs::File::create(place(sandbox, name)).unwrap());
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap();
}

/// The report on a map, or on a folder's first.
fn info(sandbox: &Sandbox, maps: &str) -> Value {
    let report = sandbox.json(&format!("info {maps}"));
    report.pointer("/maps/0").cloned().unwrap_or(report)
}

fn size(sandbox: &Sandbox, maps: &str) -> Value {
    let report = info(sandbox, maps);
    json!([report["width"], report["height"]])
}

fn render(sandbox: &Sandbox, maps: &str) -> Vec<u8> {
    sandbox.run(&format!("render {maps} --size 32x24 --effects none -o -"))
}

#[test]
fn tiles_join_from_subfolders_from_an_archive_and_across_cell_sizes() {
    let sandbox = Sandbox::new();
    write_grid(&sandbox, "m/a/t.asc", [0, 0], 10);
    write_grid(&sandbox, "m/b/c/t.asc", [1, 0], 20);
    let files = [
        ("p/1.asc", sandbox.read("m/a/t.asc")),
        ("p/2.asc", sandbox.read("m/b/c/t.asc")),
        ("p/1_hillshade.asc", sandbox.read("m/a/t.asc")),
        ("p/view.png", sandbox.read("c.png")),
    ];
    write_zip(&sandbox, "a.zip", &files);
    write_grid(&sandbox, "next.asc", [2, 0], 10);
    for maps in ["m", "a.zip", "m/a/t.asc m/b/c/t.asc"] {
        assert_eq!(size(&sandbox, maps), json!([24, 12]), "{maps}");
    }
    assert_eq!(size(&sandbox, "a.zip next.asc"), json!([36, 12]));
}

/// Writes the files to the folder `m`, and to `m.zip`.
fn with_folder_and_zip(files: &[(&str, Vec<u8>)]) -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, bytes) in files {
        fs::write(place(&sandbox, &format!("m/{name}")), bytes).unwrap();
    }
    write_zip(&sandbox, "m.zip", files);
    sandbox
}

#[test]
fn a_tile_joins_whatever_its_name() {
    let [west, east] = [0, 1].map(|east| grid([east, 0], 10).into_bytes());
    for [a, b] in [["Emden.asc", "Rodemark.asc"], ["w.asc", "e_dem.asc"], ["HS01.asc", "HT01.asc"]]
    {
        let shade = a.replace('.', "_hs.");
        let files = [(a, west.clone()), (b, east.clone()), (&shade, grid([0, 0], 5).into())];
        let sandbox = with_folder_and_zip(&files);
        for maps in ["m", "m.zip"] {
            assert_eq!(size(&sandbox, maps), json!([24, 12]), "{a} in {maps}");
        }
    }
    let sandbox = with_folder_and_zip(&[("Emden.asc", west), ("Rodemark.asc", east)]);
    assert_eq!(size(&sandbox, "m.zip --rules 2"), json!([12, 12]));
}

#[test]
fn heights_come_first_by_their_depth_and_then_by_their_name() {
    let source = Sandbox::new();
    write_grey(&source, "deep.png", [0, 0], 12);
    source.picture("c.png").save(source.path("c.tga")).unwrap();
    let [deep, shallow, colors] = ["deep.png", "h.png", "c.tga"].map(|name| source.read(name));
    let survey = || ("valley.asc", grid([0, 0], 10).into_bytes());
    let world_file = b"1\n0\n0\n-1\n500000\n5000120\n".to_vec();
    for (files, named) in [
        (vec![("a_hillshading.asc", grid([0, 0], 5).into()), survey()], true),
        (vec![("hillshade_dem.asc", grid([0, 0], 5).into()), survey()], true),
        (vec![("demhs.png", shallow.clone()), survey(), ("demhs.pgw", world_file)], true),
        (vec![("water_masks.png", shallow.clone()), ("world.png", deep.clone())], true),
        (vec![("ao.png", shallow), ("terrain.png", deep.clone())], false),
        (vec![("texture.tga", colors), ("heightmap.png", deep)], false),
    ] {
        let sandbox = with_folder_and_zip(&files);
        let both = format!("m/{} m/{}", files[0].0, files[1].0);
        for maps in ["m", "m.zip"].into_iter().chain(named.then_some(&*both)) {
            assert_eq!(size(&sandbox, maps), json!([12, 12]), "{both}: {maps}");
        }
    }
}

#[test]
fn points_in_a_text_file_are_found_in_an_archive_and_in_a_folder() {
    let sandbox = Sandbox::new();
    let points = String::from_iter((0..30).map(|at| format!("{} {} 3{at}\n", at % 6, at / 6)));
    fs::write(place(&sandbox, "m/dom.txt"), &points).unwrap();
    sandbox.write("m/about.txt", "Surveyed in 2020");
    write_zip(&sandbox, "a.zip", &[("about.txt", "Surveyed".into()), ("dom.txt", points.into())]);
    assert_eq!([size(&sandbox, "m"), size(&sandbox, "a.zip")], [json!([6, 5]), json!([6, 5])]);
}

#[test]
fn an_exports_tiles_give_the_map_that_they_were_cut_from() {
    for (shared, is_northward) in [(0, false), (1, false), (0, true), (1, true)] {
        let sandbox = Sandbox::new();
        write_grey(&sandbox, "whole.png", [0, 0], 64 + shared);
        let mut names = String::new();
        for [x, y] in [[1, 1], [0, 0], [1, 0], [0, 1]] {
            let row = if is_northward { 1 - y } else { y };
            let name = match shared {
                0 => format!("m/Isle_X{x}_Y0{row}.png"),
                _ => format!("m/isle_y{row}_x{x}.png"),
            };
            write_grey(&sandbox, &name, [32 * x, 32 * y], 32 + shared);
            names += &format!("{name} ");
        }
        let whole = render(&sandbox, "whole.png");
        assert!(render(&sandbox, "m") == whole, "{shared} {is_northward}");
        assert!(render(&sandbox, &names) == whole, "{shared} {is_northward}");
    }
}

#[test]
fn an_exports_colour_tiles_lie_over_its_heights() {
    let sandbox = Sandbox::new();
    for (whole, kind) in [("h.png", "height"), ("c.png", "color")] {
        let whole = image::open(sandbox.path(whole)).unwrap();
        for x in 0..2 {
            let path = place(&sandbox, &format!("m/{kind}_x{x}_y0.png"));
            whole.crop_imm(64 * x, 0, 64, 128).save(path).unwrap();
        }
    }
    let named = "m/height_x0_y0.png m/height_x1_y0.png m/color_x0_y0.png m/color_x1_y0.png";
    let whole = render(&sandbox, "h.png c.png");
    assert!(render(&sandbox, "m") == whole && render(&sandbox, named) == whole);
}

#[test]
fn web_tiles_have_their_place_and_scale_and_a_recording_finds_them_when_moved() {
    let sandbox = Sandbox::new();
    let mut recording = String::from_utf8(sandbox.read("f.csv")).unwrap();
    for [x, y] in [[0, 0], [0, 1], [1, 0], [1, 1]] {
        let tile = RgbImage::from_fn(256, 256, |column, row| {
            // One tile is all sea, which says little of its encoding.
            let metres = if x + y == 0 { 0.0 } else { metres(256 * x + column, 256 * y + row) };
            let [_, rgb @ ..] = (((metres + 32768.0) * 256.0) as u32).to_be_bytes();
            rgb.into()
        });
        let [x, y] = [2140 + x, 1400 + y];
        for name in [format!("a/12-{x}-{y}.png"), format!("b/12/{x}/{y}.png")] {
            tile.save(place(&sandbox, &name)).unwrap();
        }
        fs::copy(
            sandbox.path(&format!("a/12-{x}-{y}.png")),
            place(&sandbox, &format!("c/12/{x}/{y}.pngraw")),
        )
        .unwrap();
        tile.save(place(&sandbox, "b/11/1070/700.png")).unwrap();
        recording += &format!("# world: height /gone/b/12/{x}/{y}.png\n");
    }
    let named = "a/12-2141-1401.png a/12-2140-1400.png a/12-2140-1401.png a/12-2141-1400.png";
    for maps in ["a", "b", "c", named] {
        let report = info(&sandbox, maps);
        assert!(report["width"] == 512 && report["height"] == 512, "{report}");
        assert!(report["min"] == 0.0 && report["max"].as_f64().unwrap() < 1200.0, "{report}");
        assert!((report["cell_metres"][0].as_f64().unwrap() - 24.9).abs() < 0.05, "{report}");
        for (side, degrees) in [8.08594, 49.26780, 8.26172, 49.38237].into_iter().enumerate() {
            assert!((report["bounds"][side].as_f64().unwrap() - degrees).abs() < 1e-5, "{report}");
        }
    }
    sandbox.write("w.csv", recording + "# world: version 3\n");
    let film = |flight: &str| render(&sandbox, &format!("{flight} --fps 1"));
    assert!(film("--flight w.csv") == film("b --flight f.csv"));
}

#[test]
fn a_second_tile_or_a_flight_is_never_the_colours() {
    let sandbox = Sandbox::new();
    for name in ["part1.png", "part2.png", "south.png", "texture.png", "t_x0_y0.png", "t_x2_y0.png"]
    {
        write_grey(&sandbox, name, [0, 0], 16);
    }
    sandbox.refuses("render part1.png part2.png -o out.png", "no coordinates");
    sandbox.refuses("render part1.png south.png -o out.png", "no coordinates");
    render(&sandbox, "part1.png texture.png");
    render(&sandbox, "part1.png south.png --rules 2");
    sandbox.refuses("render t_x0_y0.png t_x2_y0.png -o out.png", "does not adjoin");
    sandbox.write("walk.gpx", "<?xml version=\"1.0\"?><gpx></gpx>");
    for maps in ["f.csv", "h.png f.csv", "walk.gpx"] {
        sandbox.refuses(&format!("render {maps} -o out.png"), "--flight");
    }
}

#[test]
fn heights_come_before_a_hillshade_and_a_photograph_is_no_cause_for_a_warning() {
    let sandbox = Sandbox::new();
    write_grid(&sandbox, "m/valley.asc", [0, 0], 10);
    for (name, from) in [("m/relief", "h.png"), ("photo", "c.png")] {
        sandbox.write(&format!("{name}.png"), sandbox.read(from));
        sandbox.write(&format!("{name}.pgw"), "1\n0\n0\n-1\n500000\n5000120\n");
    }
    for maps in ["m", "m/relief.png m/valley.asc"] {
        assert_eq!(size(&sandbox, maps), json!([12, 12]), "{maps}");
    }
    let output = sandbox.command("info m/valley.asc photo.png").output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn a_damaged_tile_is_named_and_no_ground_is_made_up_for_it() {
    for damaged in ["m/t3.asc", "m/north-east.asc"] {
        let sandbox = Sandbox::new();
        for tile in 0..3 {
            write_grid(&sandbox, &format!("m/t{tile}.asc"), [tile % 2, tile / 2], 10);
        }
        sandbox.write(damaged, "<html>Not found</html>");
        sandbox.refuses("render m -o out.png", damaged);
    }
}

#[test]
fn a_damaged_tile_that_leaves_no_hole_is_named_too() {
    for (damaged, is_refused) in [("SU22nw.asc", true), ("zeta.asc", false)] {
        let [west, east] = [0, 1].map(|east| grid([east, 0], 10).into_bytes());
        let files = [("SU12ne.asc", west), ("SU12nw.asc", east), (damaged, Vec::new())];
        let sandbox = with_folder_and_zip(&files);
        sandbox.refuses("render m.zip -o out.png", damaged);
        let output = sandbox.command("render m --size 8x8 -o out.png").output().unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains(damaged), "{output:?}");
        assert_eq!(output.status.success(), !is_refused, "{output:?}");
    }
}

#[test]
fn many_tiles_join_and_too_many_are_refused() {
    let sandbox = Sandbox::new();
    for tile in 0..900 {
        write_grid(&sandbox, &format!("m/{tile}.asc"), [tile % 30, tile / 30], 60);
    }
    assert_eq!(size(&sandbox, "m"), json!([60, 60]));
    sandbox.refuses(&format!("info {}", "h.png ".repeat(10_001)), "limit of 10000");
}

#[test]
fn colours_are_found_in_a_folder_of_their_own_and_under_a_bare_name() {
    for [heights, colors] in [
        ["height/isle_D.png", "color/isle_C.png"],
        ["heightmaps/isle.png", "textures/isle.png"],
        ["isleheight.png", "isle.png"],
        ["Isle_DEM.png", "isle.png"],
    ] {
        let sandbox = Sandbox::new();
        for (name, from) in [(heights, "h.png"), (colors, "c.png")] {
            fs::copy(sandbox.path(from), place(&sandbox, &format!("m/{name}"))).unwrap();
        }
        assert_eq!(sandbox.json("info m")["maps"].as_array().unwrap().len(), 1, "{colors}");
        assert!(render(&sandbox, "m") == render(&sandbox, "h.png c.png"), "{colors}");
    }
}

#[test]
fn a_version_or_a_date_in_a_name_is_no_place() {
    let sandbox = Sandbox::new();
    let floats = (0..64 * 64).flat_map(|at| (metres(at % 64, at / 64) as f32).to_le_bytes());
    let floats = Vec::from_iter(floats);
    sandbox.write("isle.r32", &floats);
    for name in ["isle_v2_0_1", "isle_2_0_1", "isle_2_0_2", "isle-12-3-2024", "25-3-1", "12_4_2024"]
    {
        fs::write(place(&sandbox, &format!("m/{name}.r32")), &floats).unwrap();
        assert_eq!(info(&sandbox, &format!("m/{name}.r32")), info(&sandbox, "isle.r32"), "{name}");
    }
    assert_eq!(sandbox.json("info m")["maps"].as_array().unwrap().len(), 6);
}

/// A Terrarium tile of 256 texels and a buffer, so many tiles east and south.
fn write_web_tile(sandbox: &Sandbox, name: &str, [east, south]: [u32; 2], buffer: u32) {
    let tile = RgbImage::from_fn(256 + 2 * buffer, 256 + 2 * buffer, |x, y| {
        let metres = metres(256 * east + x + 8 - buffer, 256 * south + y + 8 - buffer);
        let [_, rgb @ ..] = (((metres + 32768.0) * 256.0) as u32).to_be_bytes();
        rgb.into()
    });
    tile.save(place(sandbox, name)).unwrap();
}

#[test]
fn the_buffer_round_a_web_tile_is_cropped() {
    let sandbox = Sandbox::new();
    let reports = [0, 1, 2].map(|buffer| {
        for [x, y] in [[0, 0], [0, 1], [1, 0], [1, 1]] {
            write_web_tile(&sandbox, &format!("12/{}/{}.png", 2134 + x, 1449 + y), [x, y], buffer);
        }
        assert_eq!(size(&sandbox, "12"), json!([512, 512]));
        ["12", "12/2134/1449.png"].map(|maps| info(&sandbox, maps))
    });
    assert!(reports.iter().all(|it| *it == reports[0]), "{reports:?}");
}

#[test]
fn the_numbering_of_a_single_row_of_web_tiles_is_said() {
    let sandbox = Sandbox::new();
    let warning =
        || String::from_utf8(sandbox.command("info 12").output().unwrap().stderr).unwrap();
    for x in 0..2 {
        write_web_tile(&sandbox, &format!("12/{}/2646.png", 2134 + x), [x, 0], 0);
    }
    let said = warning();
    assert!(said.contains("from the north") && said.contains("row 2646 to 1449"), "{said}");
    write_web_tile(&sandbox, "12/2134/2645.png", [0, 1], 0);
    write_web_tile(&sandbox, "12/2135/2645.png", [1, 1], 0);
    assert_eq!(warning(), "");
    assert!(info(&sandbox, "12")["bounds"][1].as_f64().unwrap() > 46.0);
}
