//! Light falls the right way, any map can be painted, and objects stand on dry ground.

use clap::ValueEnum;

use super::*;
use crate::Sun;
use crate::color::{Texel, unpack};
use crate::{LoadOptions, Source, World};

fn relief(levels: &Raster<u16>, edge: Edge) -> Relief<'_> {
    Relief { levels, texels_per_level: 1.0 / 257.0, edge, water_level: None, is_wet: None }
}

fn sun(azimuth_degrees: f64, elevation_degrees: f64) -> Sun {
    Sun { azimuth_degrees, elevation_degrees }
}

/// A plain of 64 × 48 texels with a tower, 7 texels wide and 16 tall.
fn tower_at(east: usize, south: usize) -> Raster<u16> {
    let inside = |x: usize, y: usize| x.abs_diff(east) <= 3 && y.abs_diff(south) <= 3;
    Raster::from_fn(64, 48, |x, y| if inside(x, y) { 16 * 257 } else { 0 })
}

fn brightness(texel: Texel) -> u32 {
    unpack(texel).into_iter().map(u32::from).sum()
}

#[test]
fn shadows_fall_away_from_the_sun() {
    let levels = tower_at(32, 24);
    for azimuth in (0..360).step_by(15) {
        let sun = sun(f64::from(azimuth), 45.0);
        let light = shadow::sunlight(&relief(&levels, Edge::Wrap), sun);
        let sunwards = |texels: f64| {
            let offset = (sun.direction().truncate().normalize() * texels).round();
            light.row((24.0 + offset.y) as usize)[(32.0 + offset.x) as usize]
        };
        assert_eq!([sunwards(9.0), sunwards(-9.0), sunwards(-23.0)], [255, 0, 255], "{azimuth}");
    }
}

#[test]
fn shadows_cross_the_edge_as_the_map_does() {
    let levels = tower_at(58, 4);
    for edge in [Edge::Wrap, Edge::Mirror] {
        // The same ground, drawn out for a map's length in every direction.
        let wide =
            Raster::from_fn(192, 144, |x, y| levels.at(x as isize - 64, y as isize - 48, edge));
        for azimuth in (10..360).step_by(40) {
            let sun = sun(f64::from(azimuth), 30.0);
            let light = shadow::sunlight(&relief(&levels, edge), sun);
            let wide_light = shadow::sunlight(&relief(&wide, edge), sun);
            let expected = Raster::from_fn(64, 48, |x, y| wide_light.row(y + 48)[x + 64]);
            assert!(light == expected, "{edge:?} at {azimuth}");
        }
    }
}

#[test]
fn shade_is_darker_but_never_black() {
    let levels = tower_at(32, 24);
    let paint = |azimuth| {
        paint(&relief(&levels, Edge::Wrap), Biome::Alpine.into(), sun(azimuth, 30.0), &|_| ())
    };
    let [lit, shaded] = [90.0, 270.0].map(|azimuth| brightness(paint(azimuth).row(24)[44]));
    assert!(lit / 2 < shaded && shaded < lit * 9 / 10, "{shaded} against {lit}");
}

#[test]
fn any_size_relief_and_sun_can_be_painted() {
    let mut random = fastrand::Rng::with_seed(1);
    for (width, height) in [(2, 2), (3, 2), (2, 301), (67, 19)] {
        for highest in [0, 3, u16::MAX] {
            let levels = Raster::from_fn(width, height, |_, _| random.u16(..=highest));
            let relief = Relief {
                levels: &levels,
                texels_per_level: random.choice([1e-7, 0.004, 10.0]).unwrap(),
                edge: random.choice([Edge::Wrap, Edge::Mirror]).unwrap(),
                water_level: random.choice([None, Some(1), Some(u16::MAX)]).unwrap(),
                is_wet: None,
            };
            let country = Country::from(*random.choice(Biome::value_variants()).unwrap());
            let sun = sun(360.0 * random.f64(), random.choice([1.0, 26.0, 90.0]).unwrap());
            let colors = paint(&relief, country, sun, &|_| ());
            assert_eq!((colors.width, colors.height), (width, height));
            assert!(colors.values.iter().all(|&texel| brightness(texel) > 30));
            assert_eq!(material_maps(&relief, country).cover.size(), [width, height]);
        }
    }
}

#[test]
fn eight_bit_steps_are_smoothed_and_finer_heights_are_not() {
    let stairs = Raster::from_fn(40, 4, |x, _| (x / 4) as u16 * 257);
    let smoothed = steps::smooth(&relief(&stairs, Edge::Mirror)).unwrap();
    assert!(smoothed.row(0)[4..36].windows(2).all(|pair| (40..90).contains(&(pair[1] - pair[0]))));
    let ramp = Raster::from_fn(300, 2, |x, _| x as u16);
    assert!(steps::smooth(&relief(&ramp, Edge::Mirror)).is_none());
}

#[test]
fn water_is_marked_and_objects_stand_on_dry_ground_on_any_number_of_threads() {
    let on_threads = |count| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap();
        let source = Source::Seed { seed: 5, side: 200 };
        pool.install(|| World::load(&source, &LoadOptions::default(), &|_| ()).unwrap().terrain)
    };
    let [terrain, other] = [1, 3].map(on_threads);
    assert!(terrain.plants.objects == other.plants.objects);
    assert!(terrain.colors.values == other.colors.values);

    let colors = terrain.colors.grid(0).to_raster();
    for (&level, &texel) in terrain.heights.grid(0).to_raster().values.iter().zip(&colors.values) {
        assert_eq!(texel >> 24 > 0, Some(level) == terrain.water_level);
    }
    assert!(terrain.plants.objects.len() > 100);
    for [x, y, z] in terrain.plants.objects.iter().map(|object| object.position.map(f64::from)) {
        assert!(z > terrain.water_height().unwrap());
        assert!((z - terrain.height_at(x, y)).abs() < 0.01);
    }
}
