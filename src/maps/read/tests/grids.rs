//! Measured and headerless grids: GeoTIFF, .asc, .hgt and raw.

use ::tiff::{encoder::TiffEncoder, tags::Tag};

use super::*;

/// 2×2, with its north-west corner at `northing`, and 9 as NoData.
fn geotiff(cell: [f64; 2], northing: f64, keys: &[[u16; 2]]) -> Elevation {
    let map = Raster { width: 2, height: 2, values: vec![1_u16, 2, 3, 9] };
    let tiff = GeoTiff::new(&map, 1, 1).with(|tiff| {
        (tiff.place, tiff.keys) = (Some([[10.0, northing], cell]), keys.into());
        tiff.texts.push((Tag::GdalNodata, "9".into()));
    });
    read("a.tif", &tiff.file())
}

#[test]
fn a_geotiff_gives_its_nodata_and_its_cell_in_any_unit() {
    let metres = geotiff([30.0, 20.0], 5e6, &[[1024, 1]]);
    assert_eq!((metres.max, metres.nodata_cells(), metres.is_real), (3.0, 1, true));
    assert_cell_metres(&metres, [30.0, 20.0]);
    assert_cell_metres(&geotiff([0.001; 2], 60.0, &[[1024, 2]]), [55.6, 111.2]);
    assert_cell_metres(&geotiff([10.0; 2], 8_399_738.0, &[[1024, 1], [3072, 3857]]), [5.0; 2]);
    assert!(is_unsized_metres(&geotiff([f64::NAN; 2], 0.0, &[])));

    let feet = geotiff([10.0; 2], 5e6, &[[1024, 1], [3076, 9003]]);
    assert_cell_metres(&feet, [3.048; 2]);
    assert_eq!((feet.max, feet.unit.metres), (3.0, 0.3048));
    assert_eq!(geotiff([10.0; 2], 5e6, &[[3076, 9003], [4099, 9001]]).unit.metres, 1.0);
}

#[test]
fn packed_samples_are_unpacked_by_their_scale_and_offset() {
    let items =
        r#"<Item sample="0" role="offset">-20</Item><Item sample="0" role="scale">0.5</Item>"#;
    let map = Raster { width: 2, height: 2, values: vec![0, 10, 100, 1000] };
    let file = files::tiff::<::tiff::encoder::colortype::Gray16>(&map, |tags| {
        tags.write_tag(Tag::Unknown(42112), items).unwrap()
    });
    let elevation = read("a.tif", &file);
    assert_eq!(
        (elevation.heights.values, elevation.min, elevation.max),
        (vec![-20.0, -15.0, 30.0, 480.0], -20.0, 480.0)
    );
}

#[test]
fn a_negative_pixel_height_is_north_up_all_the_same() {
    assert_eq!(geotiff([30.0, -30.0], 5e6, &[[1024, 1]]).heights.row(0), [1.0, 2.0]);
}

#[test]
fn tiles_are_cropped_and_missing_ones_are_zero() {
    let mut file = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut file).unwrap();
    let mut tags = encoder.image_directory().unwrap();
    let offset = tags.write_data(&(0..=255).collect::<Vec<u8>>()[..]).unwrap() as u32;
    for (tag, value) in [
        (Tag::ImageWidth, 20_u16),
        (Tag::ImageLength, 18),
        (Tag::TileWidth, 16),
        (Tag::TileLength, 16),
        (Tag::BitsPerSample, 8),
        (Tag::PhotometricInterpretation, 1),
    ] {
        tags.write_tag(tag, value).unwrap();
    }
    tags.write_tag(Tag::TileOffsets, &[offset, offset, 0, offset][..]).unwrap();
    tags.write_tag(Tag::TileByteCounts, &[256_u32, 256, 0, 256][..]).unwrap();
    tags.finish().unwrap();
    let map = read("a.tif", file.get_ref());
    assert_eq!(map.heights.row(1)[14..], [30.0, 31.0, 16.0, 17.0, 18.0, 19.0]);
    assert_eq!(
        (map.heights.row(17)[19], map.heights.row(17)[0], map.nodata_cells()),
        (19.0, 0.0, 0)
    );
}

#[test]
fn an_asc_reads_the_same_however_it_is_spelled() {
    for text in [
        "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 0.5\n1.5 2 3\n-9999 1.25 2",
        "\u{feff}NROWS\t2\r\nNCOLS\t3\r\n\r\nDX 0,5\r\nDY 0,5\r\n1,5 2 3 nan\r\n1,250\r\n2\r\n",
        "ncols 3\rnrows 2\rxllcenter 5e5\rcellsize .5\rNODATA_value 0\r 15e-1 +2 3 0 1.25 2\n\n",
    ] {
        let map = read("a.txt", text.as_bytes());
        assert_eq!(map.heights.row(0), [1.5, 2.0, 3.0]);
        assert_eq!((map.min, map.nodata_cells()), (1.25, 1));
        assert_cell_metres(&map, [0.5; 2]);
    }
    let degrees = "ncols 2\nnrows 2\nxllcenter 8\nyllcenter 60\ncellsize 0.001\n1 2\n3 4";
    assert_cell_metres(&read("a.asc", degrees.as_bytes()), [55.6, 111.2]);
}

#[test]
fn a_doubtful_asc_is_refused_with_its_line() {
    for (heights, expected) in [
        ("1 2 3", "3 in all"),
        ("1 2\n3 4\n5", "line 6 goes past"),
        ("1 2 3\n4", "line 4 has 3"),
        ("1 2\n3 four", "line 5: \"four\""),
        ("1, 2\n3, 4", "line 4: \"1,\""),
        ("1,234 900\n3 4", "line 4: \"1,234\" could hold"),
        ("1.234 2\n1,5 4", "line 4: \"1.234\" could hold"),
        ("1,5 2\n1.25 4", "line 5: \"1.25\" is not"),
    ] {
        let text = format!("ncols 2\nnrows 2\ncellsize 1\n{heights}");
        assert_refused("a.asc", text.as_bytes(), expected);
    }
    assert_refused("a.asc", b"ncols 2\nnrows 2\ncellsize 0\n1 2 3 4", "cell size");
    assert_refused("a.asc", b"1 2\n3 4", "no ncols");
}

#[test]
fn an_hgt_takes_its_latitude_from_its_name() {
    let tile = vec![1; 2 * 1201 * 1201];
    assert_cell_metres(&read("n59e010.SRTMGL3.hgt", &tile), [47.03, 92.66]);
    assert_cell_metres(&read("S60W070.hgt", &tile), [47.03, 92.66]);
    assert_cell_metres(&read("download", &tile), [92.66; 2]);
    assert_refused("N59E010.hgt", &tile[..5000], "not the length of an SRTM tile");
    assert_refused("N59E010.hgt", &tile[..1], "not the length of an SRTM tile");
}

#[test]
fn raw_is_square_and_little_endian_unless_flags_say_otherwise() {
    let bytes = [0xfe, 0, 0xff, 0, 0, 1, 1, 1];
    assert_eq!(read("a.raw", &bytes).heights.values, [254.0, 255.0, 256.0, 257.0]);
    let mut options = ReadOptions { raw_size: Some((4, 2)), ..Default::default() };
    assert_eq!(read_with("a.bin", &bytes, &options).unwrap().heights.row(1), [0.0, 1.0, 1.0, 1.0]);
    options.raw_size = Some((usize::MAX, 2));
    assert!(read_with("a.bin", &bytes, &options).is_err());
    options.raw_size = None;
    (options.raw_type, options.byte_order) = (Some(RawType::I16), Some(ByteOrder::Big));
    assert_eq!(read_with("a", &bytes, &options).unwrap().heights.values, [-512., -256., 1., 257.]);

    assert_refused("a.raw", &[9; 16], "4x4 8-bit or 2x2 32-bit float?");
    assert_refused("a.r16", &[9; 12], "--raw-size");
}

#[test]
fn raw_heights_may_begin_like_a_header() {
    for start in [b"BMBM", b"\xff\xd8\xff\xd8", b"\x0a\x05\x01\x08"] {
        assert_eq!(read("a.r16", &start.repeat(50)).format, "raw, 16-bit");
    }
}
