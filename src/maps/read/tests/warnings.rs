//! Voids, and heights that cannot be right.

use ::tiff::tags::Tag;

use super::*;

/// The hill, with its first eight rows changed.
fn with_strip(value: f32) -> Raster<f32> {
    let mut map = hill();
    map.values[..512].fill(value);
    map
}

#[track_caller]
fn assert_strip_is_void(tiff: GeoTiff) {
    let map = read("a.tif", &tiff.file());
    assert_eq!((map.nodata_cells(), map.min, map.max), (512, 500.0, 1500.0));
}

#[test]
fn a_mask_or_alpha_hides_any_value() {
    let mask = [vec![0; 512 / 8], vec![255; (4096 - 512) / 8]].concat();
    assert_strip_is_void(GeoTiff::floats(&with_strip(0.0)).with(|tiff| tiff.mask = Some(mask)));
    let pairs = with_strip(7.0).map(|height| [height as u16, if height == 7.0 { 0 } else { 255 }]);
    let alpha = (Tag::ExtraSamples, 2);
    assert_strip_is_void(GeoTiff::new(&pairs, 1, 2).with(|tiff| tiff.numbers.push(alpha)));
}

#[test]
fn the_usual_nodata_values_are_voids_unless_the_ground_comes_near_them() {
    for marker in [-9999.0, -99999.0, -32767.0, 32767.0, 65535.0, -999.0, u32::MAX as f32] {
        assert_strip_is_void(GeoTiff::floats(&with_strip(marker)));
    }
    let trench = with_strip(501.0).map(|height| height - 10_500.0);
    assert_eq!(read("a.tif", &GeoTiff::floats(&trench).file()).nodata_cells(), 0);
}

#[test]
fn a_lone_spike_is_levelled_with_a_warning() {
    // The second is also a usual NoData value.
    for (green, metres) in [(0, 32512), (255, 32767)] {
        let mut tile = terrarium(&hill());
        tile.put_pixel(40, 30, [255, green, 0].into());
        let map = unpack(Encoding::Terrarium, "a.png", &image(tile, ::image::ImageFormat::Png));
        assert_eq!(map.max, 1500.0);
        assert_warned(&map, &format!("spike of {metres} at column 40, row 30"));
    }
}

#[test]
fn noise_and_absurd_heights_name_the_flag() {
    let bytes =
        |order: fn(u16) -> [u8; 2]| hill().map(|height| order(height as u16)).values.concat();
    assert_eq!(read("a.r16", &bytes(u16::to_le_bytes)).warnings, [""; 0]);
    let too_wide = ReadOptions { raw_size: Some((32, 128)), ..Default::default() };
    assert_warned(&read_with("a.r16", &bytes(u16::to_le_bytes), &too_wide).unwrap(), "--raw-size");

    let png = |tile| image(tile, ::image::ImageFormat::Png);
    let [terrarium, terrain_rgb] = [terrarium(&hill()), terrain_rgb(&hill())].map(png);
    assert_warned(&unpack(Encoding::TerrainRgb, "a.png", &terrarium), "leave out --encoding");
    assert_warned(&unpack(Encoding::Terrarium, "a.png", &terrain_rgb), "leave out --encoding");
}

#[test]
fn text_that_is_cut_inside_its_last_number_is_refused() {
    let grid = |last| format!("ncols 2\nnrows 2\ncellsize 1\n510 520\n530 {last}");
    assert_refused("a.asc", grid("-999").as_bytes(), "cut off");
    assert_refused("a.asc", grid("54").as_bytes(), "cut off");
    assert_eq!(read("a.asc", grid("540").as_bytes()).max, 540.0);
    assert_eq!(read("a.asc", grid("54\n").as_bytes()).min, 54.0);
}

#[test]
fn points_that_make_no_grid_are_refused() {
    assert_refused("a.xyz", b"0 0 1\n1 0 2\n2 0 2\n3.5 0 2\n0 1 3\n1 1 4\n", "regular grid");
    assert_refused("a.xyz", b"0 0 1\n1 0 2\n0 1 3\n0 0 4\n", "lines 1 and 4");
    assert_refused("a.xyz", b"0 0 1\n1 0\n0 1 3\n", "line 2 has 2 values");
    assert_refused("a.xyz", b"1,00.0;2,000.0;5\n", "line 1: \"1,00.0\" is not a number");
    assert_eq!(read("a.xyz", b"0 0 1\n1 0 2\n0 1 3\n").nodata_cells(), 1);
}

#[test]
fn the_encoding_that_gives_terrain_is_used() {
    for tile in [terrarium(&hill()), terrain_rgb(&hill())] {
        let map = read("a.png", &image(tile, ::image::ImageFormat::Png));
        assert_eq!([map.min, map.max], [500.0, 1500.0]);
    }
    let sand = ::image::RgbImage::from_fn(64, 64, |x, y| [120 + x as u8 / 4, 90, y as u8].into());
    assert_refused("a.png", &image(sand, ::image::ImageFormat::Png), "colourful");
}

#[test]
fn a_low_ramp_ends_and_is_fitted_except_by_the_rules_of_version_2() {
    let ramp = Raster::from_fn(256, 256, |x, _| (400 + 5 * x as u16).to_le_bytes());
    let map = read("a.r16", &ramp.values.concat());
    for (rules, edge, relief) in
        [(Rules::Current, crate::Edge::End, 38.4), (Rules::Version2, crate::Edge::Wrap, 1.24)]
    {
        let scaling = crate::maps::scaling::Scaling::new(&map, None, None, rules);
        let [low, high] =
            [map.min, map.max].map(|it| scaling.altitudes.height(scaling.level(it).into()));
        assert!(scaling.edge == edge && (high - low - relief).abs() < 0.01, "{scaling:?}");
    }
}
