//! Compression, archives, and formats that are only known by name.

use ::image::ImageFormat;

use super::*;

#[test]
fn tiles_that_overhang_the_map_unpack_from_every_compression() {
    let ramp = Raster::from_fn(300, 256, |x, y| ((x * x / 7 + y * 3) % 240) as u8);
    for compression in [LZW, DEFLATE, ZSTD, PACK_BITS] {
        let tiff = GeoTiff::new(&ramp, 1, 1).with(|tiff| {
            (tiff.compression, tiff.tile_side) = (compression, 256);
            tiff.is_predicted = compression == DEFLATE;
        });
        assert!(read("a.tif", &tiff.file()).heights == ramp.map(f32::from), "{compression}");
    }
}

#[test]
fn webp_holds_packed_heights() {
    let map =
        unpack(Encoding::TerrainRgb, "a.webp", &image(terrain_rgb(&hill()), ImageFormat::WebP));
    assert_eq!([map.min, map.max], [500.0, 1500.0]);
}

#[test]
fn a_packed_tile_keeps_its_name_and_a_header_outranks_the_length_of_one() {
    let slope = Raster::from_fn(1201, 1201, |x, _| 500.0 + x.min(1000) as f32);
    let files = bil(&slope);
    assert_cell_metres(&read_all(&files).unwrap(), [30.0; 2]);
    let tile = &files[0].1;
    let archive = zip(&[("readme.txt", "SRTM".into()), ("N46E007.hgt", tile.clone())]);
    for map in [read("download.zip", &archive), read("N46E007.hgt.gz", &gzip(tile))] {
        assert!(map.heights == slope);
        assert_eq!(map.georeference.unwrap().bounds().unwrap().map(f64::round), [7., 46., 8., 47.]);
    }
}

#[test]
fn an_archive_must_hold_a_map_within_the_limit() {
    let tiff = GeoTiff::floats(&hill()).file();
    let beside = |name| zip(&[(name, tiff.clone()), ("x_dem.tif", tiff.clone())]);
    assert_eq!(read("a.zip", &beside("x_num.tif")).max, 1500.0);
    assert_warned(&read("a.zip", &beside("y_dem.tif")), "y_dem.tif: it adds no ground");
    assert_refused("a.zip", &zip(&[("a.pdf", vec![1])]), "no map");
    assert_refused("a.gz", &gzip(&tiff)[..200], "cut off");

    let mut huge = zip(&[("a.tif", tiff)]);
    let entry = huge.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    huge[entry + 24..][..4].copy_from_slice(&(3_u32 << 30).to_le_bytes());
    assert_refused("a.zip", &huge, "limit of 1 GiB");
}

#[test]
fn other_formats_are_refused_by_name_with_the_command_that_converts_them() {
    let lerc = GeoTiff::floats(&hill()).with(|tiff| tiff.compression = 34887).file();
    for (name, bytes, format) in [
        ("a.tif", &lerc[..], "LERC"),
        ("a.nc", b"CDF\x01\0\0\0\0", "netCDF"),
        ("a", b"UHL10070000E", "DTED"),
        ("a.dem", b"  MOUNT WASHINGTON  ", "USGS DEM"),
        ("a.jp2", b"\0\0\0\x0cjP  \r\n", "JPEG 2000"),
    ] {
        assert_refused(name, bytes, format);
        assert_refused(name, bytes, "gdal_translate");
    }
    assert_refused("a.zip", &zip(&[("b.tif", lerc)]), "/vsizip/");
}
