//! Byte orders, signs, bands and depths that a file leaves to be found.

use ::tiff::tags::Tag;

use super::*;

fn version_2() -> ReadOptions {
    ReadOptions { rules: Rules::Version2, ..Default::default() }
}

fn whole_hill() -> Raster<f32> {
    hill().map(f32::round)
}

fn bare(map: &Raster<f32>, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    map.map(|height| order(height as i32 as u16)).values.concat()
}

#[test]
fn the_byte_order_and_sign_that_give_terrain_are_used_and_named() {
    let mut pit = whole_hill();
    pit.values[4000] = -3.0;
    for (map, sign) in [
        (whole_hill(), ""),
        (whole_hill().map(|height| height * 40.0), ""),
        (whole_hill().map(|height| height - 800.0), " signed"),
        (pit, " signed"),
    ] {
        for (order, name) in
            [(u16::to_le_bytes as fn(_) -> _, ""), (u16::to_be_bytes, ", big-endian")]
        {
            let read = read("a.raw", &bare(&map, order));
            assert_eq!(read.format, format!("raw, 16-bit{sign}{name}"));
            assert!(read.heights == map && read.warnings.is_empty(), "{}", read.format);
        }
    }
    for map in [hill(), whole_hill()] {
        for order in [f32::to_le_bytes, f32::to_be_bytes] {
            assert!(read("a.r32", &map.map(order).values.concat()).heights == map);
        }
    }
    let mut holed = whole_hill();
    holed.values[700..710].fill(-32768.0);
    assert_eq!(read("a.r16", &bare(&holed, u16::to_be_bytes)).nodata_cells(), 10);
    let tile = Raster::from_fn(121, 121, |x, y| (200 + 7 * x + y) as f32);
    assert!(read("N46E007.hgt", &bare(&tile, u16::to_le_bytes)).heights == tile);
}

#[test]
fn samples_that_are_terrain_as_they_stand_are_left_so() {
    let widened = hill().map(|height| (height / 8.0).round() * 256.0);
    let drawing = hill().map(|height| if height > 1000.0 { 65535.0 } else { 0.0 });
    let mut spiked = hill().map(|height| (height / 10.0).round());
    spiked.values[2000] = 30_000.0;
    for map in [widened, drawing, spiked] {
        assert!(read("a.r16", &bare(&map, u16::to_le_bytes)).heights == map);
    }
}

#[test]
fn a_flag_and_the_rules_of_version_2_outrank_the_terrain() {
    let big = bare(&whole_hill(), u16::to_be_bytes);
    let little = ReadOptions { byte_order: Some(ByteOrder::Little), ..Default::default() };
    for options in [little, version_2()] {
        let map = read_with("a.r16", &big, &options).unwrap();
        assert!(map.heights == whole_hill().map(|height| (height as u16).swap_bytes().into()));
        assert_warned(&map, "--byte-order");
    }
    let coast = bare(&whole_hill().map(|height| height - 800.0), u16::to_le_bytes);
    let unsigned = ReadOptions { raw_type: Some(RawType::U16), ..Default::default() };
    for options in [unsigned, version_2()] {
        assert_eq!(read_with("a.r16", &coast, &options).unwrap().max, 65535.0);
    }
    assert_warned(&read_with("a.r16", &coast, &version_2()).unwrap(), "--raw-type i16");
}

#[test]
fn all_tiles_of_a_map_get_one_byte_order_and_sign() {
    // The first is a level sea bed, which shows neither.
    let tiles = [hill().map(|_| -300.0), whole_hill().map(|height| height - 800.0)];
    let names = ["a_x0_y0.r16", "a_x1_y0.r16"];
    let files = [0, 1].map(|at| (names[at], bare(&tiles[at], u16::to_be_bytes)));
    let map = with_files(&files, |path| {
        read_heights(&names.map(|name| path.with_file_name(name)), &Default::default(), &|_| ())
    });
    let map = map.unwrap();
    assert_eq!([map.heights.values[0], map.min, map.max], [-300.0, -300.0, 700.0]);
    assert_eq!(map.format, "raw, 16-bit signed, big-endian, 2 tiles");
}

#[test]
fn version_2_keeps_a_negative_scale_and_a_lone_tile_unplaced() {
    let tiff = GeoTiff::floats(&hill()).with(|tiff| tiff.place.as_mut().unwrap()[1][1] = -30.0);
    assert!(read("a.tif", &tiff.file()).heights == hill());
    assert_eq!(read_with("a.tif", &tiff.file(), &version_2()).unwrap().heights.row(47)[16], 1500.0);

    let tile = image(terrarium(&hill()), ::image::ImageFormat::Png);
    assert!(read("12-2140-1400.png", &tile).georeference.is_some());
    let map = read_with("12-2140-1400.png", &tile, &version_2()).unwrap();
    assert!(is_unsized_metres(&map));
}

#[test]
fn of_several_grey_bands_the_first_is_the_height() {
    let bands = whole_hill().map(|height| [height as u16, 3, 12]);
    let grey = (Tag::PhotometricInterpretation, 1);
    let tiff = GeoTiff::new(&bands, 1, 3).with(|tiff| tiff.numbers.push(grey));
    assert!(read("a.tif", &tiff.file()).heights == whole_hill());
}

#[test]
fn a_palettes_nodata_is_an_index() {
    let tiff = GeoTiff::new(&Raster::from_fn(2, 2, |x, _| x as u8), 1, 1).with(|tiff| {
        tiff.numbers.push((Tag::PhotometricInterpretation, 3));
        tiff.texts.push((Tag::GdalNodata, "0".into()));
        // Magenta, and then black.
        tiff.palette = (0..768).map(|at| if at % 512 == 0 { 65535 } else { 0 }).collect();
    });
    let colors = colors_of("a.tif", &tiff.file()).unwrap();
    assert_eq!([colors.values[0] & UNCOVERED, colors.values[1]], [UNCOVERED, 0]);
}

#[test]
fn a_latin_1_byte_or_an_odd_nodata_spoils_no_height() {
    let tiff = GeoTiff::floats(&whole_hill().map(|height| height * 2.0));
    let tiff = tiff.with_item(0, "description", "g?ographique").with_item(0, "scale", "0.5");
    let mut file = tiff.with(|tiff| tiff.texts.push((Tag::GdalNodata, "1.#QNAN".into()))).file();
    let at = file.windows(4).position(|bytes| bytes == b"?ogr").unwrap();
    file[at] = 0xe9;
    assert!(read("a.tif", &file).heights == whole_hill());
}

#[test]
fn reversed_bits_are_turned_back() {
    let reversed = whole_hill().map(|height| (height as u16).to_ne_bytes().map(u8::reverse_bits));
    let tiff = GeoTiff::new(&reversed, 1, 1).with(|tiff| tiff.numbers.push((Tag::FillOrder, 2)));
    assert!(read("a.tif", &tiff.file()).heights == whole_hill());
}

#[test]
fn samples_of_4_and_12_bits_keep_their_values() {
    for (bits, pair, expected) in
        [(4, &[0x4d_u8][..], [4.0, 13.0]), (12, &[0x1f, 0xd5, 0xdc], [509.0, 1500.0])]
    {
        // One tile, whose bytes are more than it needs.
        let bytes = Vec::from_iter(pair.iter().copied().cycle().take(512));
        let values = bytes.as_chunks::<2>().0.into();
        let tiff = GeoTiff::new(&Raster { width: 16, height: 16, values }, 1, 1)
            .with(|tiff| tiff.numbers.push((Tag::BitsPerSample, bits)));
        assert_eq!(read("a.tif", &tiff.file()).heights.values, expected.repeat(128));
        let plain = read("a.tif", &tiff.with(|tiff| tiff.place = None).file());
        assert_eq!(plain.full_range, Some(f32::from((1_u16 << bits) - 1)));
    }
}

#[test]
fn a_radiance_picture_is_refused_by_name() {
    assert_refused("a.hdr", b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 2\n", "Radiance");
}

#[test]
fn relief_neither_jumps_nor_falls_to_a_plains() {
    let mut map = read("a.r16", &bare(&whole_hill(), u16::to_le_bytes));
    let reliefs = Vec::from_iter((1..=100).map(|percent| {
        (map.min, map.max) = (0.0, 655.35 * percent as f32);
        let scaling = crate::maps::scaling::Scaling::new(&map, None, None, Rules::Current);
        assert_eq!(scaling.is_relief_raised, percent <= 24, "{percent}");
        scaling.altitudes.height(scaling.level(map.max).into()) / 64.0
    }));
    assert!(reliefs.iter().all(|&fraction| fraction > 0.059), "{reliefs:?}");
    assert!(reliefs.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.011), "{reliefs:?}");
}
