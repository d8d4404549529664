//! A real place has its own water, and the cover of its altitude and latitude.

use super::*;
use crate::color::unpack;

fn world_of(tiff: GeoTiff, water_level: Option<f64>) -> World {
    load_tiffs(&[tiff], &LoadOptions { water_level, ..LoadOptions::default() }).unwrap()
}

fn waters_of(tiff: GeoTiff) -> (bool, usize) {
    let folder = Folder::new();
    let info = MapInfo::read(&folder.tiffs(&[tiff])[0], &LoadOptions::default()).unwrap();
    (info.has_sea, info.lakes)
}

fn fraction(world: &World, counts: impl Fn(u32) -> bool) -> f32 {
    let texels = world.terrain().colors.grid(0).to_raster().values;
    texels.iter().filter(|&&texel| counts(texel)).count() as f32 / texels.len() as f32
}

fn is_water(texel: u32) -> bool {
    texel >> 24 > 0
}

fn is_green(texel: u32) -> bool {
    let [red, green, blue] = unpack(texel).map(u16::from);
    green > red && green > blue + 8
}

/// The hill, as high as this above its foot.
fn hill_from(foot_metres: f32, relief_metres: f32) -> Raster<f32> {
    hill().map(|height| foot_metres + (height - 500.0) / 1000.0 * relief_metres)
}

fn at_latitude(heights: &Raster<f32>, degrees: f64) -> GeoTiff {
    GeoTiff::floats(heights).at([100.0, degrees], 0.0003, &[GEOGRAPHIC, [2048, 4326]])
}

#[test]
fn the_sea_is_water_as_zeroes_depths_or_voids_unless_it_is_kept_dry() {
    let coast = hill_from(-100.0, 200.0);
    let below = coast.values.iter().filter(|height| **height <= 0.0).count() as f32 / 4096.0;
    let as_voids = coast.map(|height| if height > 0.0 { height } else { f32::NAN });
    for heights in [&coast.map(|height| height.max(0.0)), &coast, &as_voids] {
        let world = world_of(GeoTiff::floats(heights), None);
        assert!((fraction(&world, is_water) - below).abs() < 0.02);
        assert_near(world.terrain().height_at(60.0, 60.0), 0.0);
    }
    let dry = world_of(GeoTiff::floats(&coast), Some(-1000.0));
    assert_eq!(fraction(&dry, is_water), 0.0);
    assert_near(dry.terrain().height_at(63.5, 63.5), -100.0 / 30.0);
}

#[test]
fn lakes_are_water_and_basins_terraces_and_the_end_of_a_survey_are_not() {
    let bowl = hill_from(700.0, -800.0);
    let waters = |heights: Raster<f32>| waters_of(GeoTiff::floats(&heights));
    assert_eq!(waters(bowl.map(|height| height.max(20.0))), (false, 1));
    assert_eq!(waters(bowl), (false, 0));
    let plain_under_a_cliff = Raster::from_fn(128, 64, |x, y| hill().row(y)[x % 64]);
    assert_eq!(waters(plain_under_a_cliff), (false, 0));
    assert_eq!(waters(hill_from(100.0, 6.0).map(f32::round)), (false, 0));
    assert_eq!(waters(hill().map(|it| if it > 900.0 { it } else { f32::NAN })), (false, 0));
}

#[test]
fn snow_and_trees_follow_altitude_and_latitude() {
    let green = |foot_metres, degrees| {
        fraction(&world_of(at_latitude(&hill_from(foot_metres, 88.0), degrees), None), is_green)
    };
    assert!(green(0.5, 3.0) > 0.99 && green(2500.0, 3.0) > 0.99);
    assert!(green(2500.0, 62.0) < 0.01);
}

#[test]
fn the_moon_and_the_sea_bed_are_bare_and_dry() {
    let moon = GeoTiff::floats(&hill_from(-500.0, 1000.0)).at([10.0, 5.0], 0.01, &[GEOGRAPHIC]);
    let moon = moon.with(|tiff| tiff.double_keys.push((2057, 1_737_400.0)));
    let is_alive = |texel| is_green(texel) || is_water(texel);
    assert_eq!(fraction(&world_of(moon, None), is_alive), 0.0);
    // A desert has a few oases.
    assert!(fraction(&world_of(GeoTiff::floats(&hill_from(-900.0, 300.0)), None), is_alive) < 0.01);
}
