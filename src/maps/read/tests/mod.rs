//! Tests of the readers, on files that they make.

mod files;
pub mod geotiff;
mod grids;
mod images;
mod mutations;
mod packing;
mod samples;
mod systems;
mod text;
mod units;
mod warnings;

use super::*;
use crate::{ByteOrder, Encoding, RawType, Rules, color::Texel, raster::Raster};
use files::*;
use geotiff::*;

fn read_with(name: &str, bytes: &[u8], options: &ReadOptions) -> Result<Elevation, String> {
    with_files(&[(name, bytes.into())], |path| read_heights(&[path.into()], options, &|_| ()))
}

fn read(name: &str, bytes: &[u8]) -> Elevation {
    read_with(name, bytes, &ReadOptions::default()).unwrap()
}

fn unpack(encoding: Encoding, name: &str, bytes: &[u8]) -> Elevation {
    read_with(name, bytes, &ReadOptions { encoding: Some(encoding), ..Default::default() }).unwrap()
}

/// The first file, with the others beside it.
fn read_all(files: &[(&str, Vec<u8>)]) -> Result<Elevation, String> {
    with_files(files, |path| read_heights(&[path.into()], &ReadOptions::default(), &|_| ()))
}

fn colors_of(name: &str, bytes: &[u8]) -> Result<Raster<Texel>, String> {
    with_files(&[(name, bytes.into())], |path| Ok(read_colors(path, &|_| ())?.texels))
}

fn with_files<T>(
    files: &[(&str, Vec<u8>)],
    read: impl Fn(&Path) -> Result<T, Error>,
) -> Result<T, String> {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    read(&folder.path().join(files[0].0)).map_err(|error| error.to_string())
}

#[track_caller]
fn assert_warned(map: &Elevation, expected: &str) {
    assert!(matches!(&map.warnings[..], [only] if only.contains(expected)), "{:?}", map.warnings);
}

#[track_caller]
fn assert_refused(name: &str, bytes: &[u8], expected: &str) {
    let message = read_with(name, bytes, &ReadOptions::default()).unwrap_err();
    assert!(message.contains(name) && message.contains(expected), "{message}");
}

#[track_caller]
fn assert_cell_metres(elevation: &Elevation, expected: [f64; 2]) {
    let cell = elevation.cell_metres().unwrap();
    assert!((0..2).all(|axis| (cell[axis] / expected[axis] - 1.0).abs() < 0.001), "{cell:?}");
}

fn is_unsized_metres(map: &Elevation) -> bool {
    map.full_range.is_none() && map.cell_metres().is_none()
}

/// Distinct values, so that a flip or a mirror shows.
fn terrain() -> Raster<u8> {
    let mut values: Vec<u8> = (0..25).map(|index| index * 10 + 3).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut values);
    Raster { width: 5, height: 5, values }
}

#[test]
fn one_terrain_reads_the_same_from_every_format() {
    let expected = terrain().map(f32::from);
    for (name, bytes) in headed_files(&terrain()).into_iter().chain(headerless_files(&terrain())) {
        assert_eq!(read(name, &bytes).heights, expected, "{name}");
    }
}

#[test]
fn a_header_outranks_the_name_and_the_first_row_is_north() {
    let map = Raster { width: 3, height: 2, values: vec![1, 2, 3, 4, 5, 6] };
    for (format, bytes) in headed_files(&map) {
        for name in ["map", "map.jpg", "map.RAW", "map.asc"] {
            assert_eq!(read(name, &bytes).heights, map.map(f32::from), "{format} as {name}");
        }
    }
}

#[test]
fn a_cut_off_file_is_refused_or_has_lost_nothing() {
    let mut files = headed_files(&terrain());
    files.push(("a.jpg", grey_image(&terrain(), ::image::ImageFormat::Jpeg)));
    for (name, bytes) in files {
        let whole = read(name, &bytes).heights;
        // Text cut inside its last number is still a valid file.
        let end = bytes.len() - if name == "a.asc" { 4 } else { 0 };
        for len in 0..end {
            if let Ok(cut) = read_with(name, &bytes[..len], &ReadOptions::default()) {
                assert_eq!(cut.heights, whole, "{name} cut to {len} bytes");
            }
        }
    }
}

#[test]
fn what_is_no_map_is_refused() {
    assert_refused("a.png", b"", "empty");
    assert_refused("a.png", b"<html>Not found</html>", "not recognised");
    let folder = tempfile::tempdir().unwrap();
    let message = |path: &Path| read_colors(path, &|_| ()).err().unwrap().to_string();
    assert!(message(folder.path()).contains("folder"));
    assert!(message(&folder.path().join("missing.png")).contains("missing.png: cannot open"));
}

#[test]
fn sizes_past_the_limits_and_lying_headers_are_refused() {
    assert_refused("a.pgm", b"P5 60000 60000 255\n\0\0", "60000x60000");
    assert_refused("a.pgm", b"P5 1 2 255\n\0\0", "2 to 16384");
    assert_refused("a.pgm", b"P5 16384 16384 255\n\0\0", "cut off");
    assert_refused("a.asc", b"ncols 16384\nnrows 16384\ncellsize 1\n1 2 3", "too short");
    let mut gif = grey_image(&terrain(), ::image::ImageFormat::Gif);
    gif[6..10].copy_from_slice([16384_u16.to_le_bytes(); 2].as_flattened());
    assert_refused("a.gif", &gif, "too short for 16384x16384");
}

#[test]
fn every_kind_of_void_is_filled_and_negative_heights_stay() {
    for void in [f32::NAN, f32::INFINITY, -f32::MAX, -32768.0] {
        let map = read("a.r32", [100.0, 200.0, void, 150.0].map(f32::to_le_bytes).as_flattened());
        assert_eq!((map.min, map.max, map.nodata_cells()), (100.0, 200.0, 1));
        assert!((100.0..=150.0).contains(&map.heights.values[2]));
    }
    let dead_sea = read("a.r32", [-430f32, 0.0, 1.0, 2.0].map(f32::to_le_bytes).as_flattened());
    assert_eq!((dead_sea.min, dead_sea.nodata_cells()), (-430.0, 0));
    assert_refused("a.r32", [f32::NAN.to_le_bytes(); 4].as_flattened(), "every cell is a void");
}

#[test]
fn a_wide_void_in_a_slope_is_filled_without_steps() {
    let slope = Raster::from_fn(201, 150, |x, y| (x + y) as f32);
    let mut filled = Raster::from_fn(201, 150, |x, y| {
        if (37..160).contains(&x) && (21..130).contains(&y) { f32::NAN } else { (x + y) as f32 }
    });
    voids::fill(&mut filled, 0.0..=349.0);
    for y in 0..150 {
        assert!(filled.row(y).windows(2).all(|pair| (pair[0] - pair[1]).abs() < 2.5));
        assert!(filled.row(y).iter().zip(slope.row(y)).all(|(a, b)| (a - b).abs() < 12.0));
    }
}
