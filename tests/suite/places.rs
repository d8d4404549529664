//! Real places, from the command line.

use std::fs;

use crate::sandbox::Sandbox;

/// Two tiles of 0.04° from 46° N, 7° E eastwards, in the folder `m`.
fn with_tiles() -> Sandbox {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("m")).unwrap();
    for (name, west) in [("a", 7.0), ("b", 7.04)] {
        let header = format!("ncols 4\nnrows 4\nxllcorner {west}\nyllcorner 46\ncellsize 0.01\n");
        let rows = "500 600 700 800\n510 900 990 810\n520 620 720 820\n530 630 730 830\n";
        sandbox.write(&format!("m/{name}.asc"), header + rows);
        sandbox.write(&format!("m/{name}.prj"), "EPSG:4326");
    }
    sandbox
}

#[test]
fn info_gives_the_bounds_of_tiles_in_a_folder_or_named_together() {
    let sandbox = with_tiles();
    let listed = &sandbox.json("info m")["maps"][0];
    assert_eq!(listed["heights"], serde_json::json!(["m/a.asc", "m/b.asc"]));
    for report in [listed, &sandbox.json("info m/b.asc m/a.asc")] {
        assert!(report["width"] == 8 && report["system"] == "EPSG:4326", "{report}");
        for (side, degrees) in [7.0, 46.0, 7.08, 46.04].into_iter().enumerate() {
            assert!((report["bounds"][side].as_f64().unwrap() - degrees).abs() < 1e-9, "{report}");
        }
    }
    assert!(sandbox.json("info h.png")["bounds"].is_null());
}

#[test]
fn at_is_a_camera_in_degrees_and_metres() {
    let sandbox = with_tiles();
    let report = sandbox.json("info m/a.asc m/b.asc");
    let x = report["world_size"][0].as_f64().unwrap() / 4.0;
    let z = 1500.0 / report["metres_per_world_unit"].as_f64().unwrap();
    let render = |pose: &str| sandbox.run(&format!("render m {pose} --size 32x24 -o -"));
    assert!(render("--at 46.01,7.02,1500,80,-9") == render(&format!("--camera {x},3,{z},80,-9,0")));

    sandbox.refuses("render m --at 7.02,46.01,1500 -o out.png", "latitude first");
    sandbox.refuses("render m --at 46.01,7.02 -o out.png", "LAT,LON,METRES");
    sandbox.refuses("render h.png --at 46,7,1500 -o out.png", "no known coordinate system");
}

#[test]
fn a_gpx_track_is_flown_where_it_is_on_the_map() {
    let sandbox = with_tiles();
    let track = |longitudes: &[f64]| {
        let point = |(index, longitude)| {
            let time = format!("<time>2020-01-01T10:00:0{index}Z</time>");
            format!("<trkpt lat='46.01' lon='{longitude}'><ele>5000</ele>{time}</trkpt>")
        };
        let points: String = longitudes.iter().enumerate().map(point).collect();
        sandbox.write("a.GPX", format!("<gpx><trk><trkseg>{points}</trkseg></trk></gpx>"));
    };
    track(&[6.0, 7.02, 7.03, 7.04, 8.0]);
    let output = sandbox.command("render m --flight a.GPX --size 32x24 --fps 2 -o out").output();
    assert!(String::from_utf8_lossy(&output.unwrap().stderr).contains("left out 2 of its points"));
    assert_eq!(fs::read_dir(sandbox.path("out")).unwrap().count(), 5);
    sandbox.run("render m --at 46.01,7.02,5000,90 --time 1 --size 32x24 -o at.png");
    assert!(sandbox.picture("out/frame-00001.png") == sandbox.picture("at.png"));

    let walk = String::from_utf8(sandbox.read("a.GPX")).unwrap();
    sandbox.write("long.gpx", walk.replace("01T10:00:04", "09T10:00:04"));
    sandbox.run("render m --flight long.gpx --size 32x24 --fps 2 -o out");
    sandbox.write(
        "long.gpx",
        walk.replace("01T10:00:03", "08T10:00:03").replace("01T10:00:04", "09T10:00:04"),
    );
    sandbox.refuses("render m --flight long.gpx -o a.gif", "--duration");
    sandbox.run("render m --flight long.gpx --duration 4 --size 32x24 --fps 2 -o out");
    assert_eq!(fs::read_dir(sandbox.path("out")).unwrap().count(), 9);

    for name in ["glide.IGC", "glide.txt"] {
        sandbox.write(name, "AXXX001\r\nHFDTE010520\r\nB1200004600600N00700600EA0150001540\r\n");
        sandbox.refuses(
            &format!("render m --flight {name} -o a.gif"),
            "IGC tracks are not read; convert it to GPX",
        );
    }
    sandbox.refuses("render h.png --flight a.GPX -o a.gif", "known coordinate system");
    track(&[8.0, 8.1]);
    sandbox.refuses("render m --flight a.GPX -o a.gif", "outside the map");
}

#[test]
fn a_map_that_looks_wrong_loads_with_a_warning() {
    let sandbox = Sandbox::new();
    let slope = (0..64 * 64_u16).flat_map(|cell| (cell % 64 * 21 + cell / 64 * 17).to_be_bytes());
    sandbox.write("a.r16", Vec::from_iter(slope));
    for command in ["info a.r16 --json", "render a.r16 c.png --size 8x8 -o out.png"] {
        let output = sandbox.command(&format!("{command} --byte-order little")).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && message.starts_with("warning: a.r16: "), "{message}");
        assert!(message.contains("--byte-order"), "{message}");
    }
}

/// A cone on a plain at 0 m, in `m.asc`. Its place, height and radius are in metres.
fn with_cone(system: &str, corner: [f64; 2], cell: f64, cone: [f64; 4]) -> Sandbox {
    const CELLS: u32 = 240;
    let [east, north, height, radius] = cone;
    let [west, south] = corner;
    let mut text = format!(
        "ncols {CELLS}\nnrows {CELLS}\nxllcorner {west}\nyllcorner {south}\ncellsize {cell}\n"
    );
    for index in 0..CELLS * CELLS {
        let [x, y] =
            [index % CELLS, CELLS - 1 - index / CELLS].map(|at| (f64::from(at) + 0.5) * cell);
        let share = 1.0 - (west + x - east).hypot(south + y - north) / radius;
        text += &format!("{:.0} ", height * share.max(0.0));
    }
    let sandbox = Sandbox::new();
    sandbox.write("m.asc", text);
    sandbox.write("m.prj", system);
    sandbox
}

/// The first and the last column of the highest row that is not sky, and that row.
fn summit(sandbox: &Sandbox, flags: &str) -> [u32; 3] {
    sandbox.run(&format!("render m.asc {flags} -o out.png"));
    let picture = sandbox.picture("out.png");
    let sky = picture.get_pixel(0, 0);
    let mut ground = picture.enumerate_pixels().filter(|(.., pixel)| *pixel != sky);
    let (first, row, _) = ground.next().unwrap();
    [first, ground.take_while(|it| it.1 == row).last().map_or(first, |it| it.0), row]
}

/// In Portugal, Europe's own grid is turned by 12°. The cone is at 40.34° N, 7.6° W.
#[test]
fn at_takes_its_yaw_from_true_north() {
    let sandbox = with_cone(
        "EPSG:3035",
        [2_826_400.0, 2_079_400.0],
        50.0,
        [2_833_318.0, 2_089_775.0, 900.0, 1500.0],
    );
    let [first, last, _] = summit(&sandbox, "--at 40.3,-7.6,600,0,0 --look classic");
    assert!((first + last).abs_diff(640) <= 6, "columns {first} to {last}");
}

/// From 20 m up, the curve hides 469 m of what is 100 km off.
#[test]
fn the_earths_curve_hides_the_foot_of_a_far_mountain_in_the_scenic_look() {
    let sandbox = with_cone(
        "EPSG:32631",
        [440_250.0, 4_340_250.0],
        500.0,
        [500_000.0, 4_450_000.0, 1000.0, 20_000.0],
    );
    let view = "--at 39.29939,3,20 --fov 5";
    let rows_per_metre = 320.0 / 2.5_f64.to_radians().tan() / 100_000.0;
    let dip_rows = 100_000.0 * rows_per_metre * (2.0 * 20.0 * 0.87 / 6_371_000.0_f64).sqrt();
    let shown = |flags: &str, horizon: f64| {
        (horizon - f64::from(summit(&sandbox, &format!("{view} {flags}"))[2])) / rows_per_metre
    };
    let curved = shown("--effects smooth", 240.0 + dip_rows);
    let flat = shown("--look classic", 240.0 + 20.0 * rows_per_metre);
    assert!((curved - 531.0).abs() < 35.0 && flat > 930.0, "{curved} and {flat}");
}

#[test]
fn the_opening_view_of_a_low_island_shows_it() {
    let sandbox = with_cone("EPSG:32631", [5e5, 44e5], 50.0, [506e3, 4406e3, 150.0, 2500.0]);
    sandbox.run("render m.asc --size 64x48 -o out.png");
    let land =
        sandbox.picture("out.png").pixels().filter(|it| it[1] > it[2].saturating_add(15)).count();
    assert!(land > 64 * 48 / 10, "{land} pixels of land");
}
