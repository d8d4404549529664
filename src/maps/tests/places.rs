//! Tiles and photographs go where their coordinates put them.

use glam::dvec2;

use super::*;

const SUMMIT: Position =
    Position { latitude_degrees: 46.94161, longitude_degrees: 7.69258, metres: 1500.0 };
const RED: [u8; 3] = [220, 20, 20];
const GREEN: [u8; 3] = [20, 160, 20];
const UTM: [[u16; 2]; 2] = [PROJECTED, [3072, 32632]];
const DEGREES: [[u16; 2]; 2] = [GEOGRAPHIC, [2048, 4326]];

/// The hill, so many metres east and north of its usual place.
fn tile(east: f64, north: f64) -> GeoTiff {
    GeoTiff::floats(&hill()).at([400_000.0 + east, 5_200_000.0 + north], 30.0, &UTM)
}

/// Green, and red round one texel.
fn spot(side: usize, [column, row]: [usize; 2]) -> Raster<[u8; 3]> {
    let is_red = |x: usize, y: usize| x.abs_diff(column).max(y.abs_diff(row)) <= 2;
    Raster::from_fn(side, side, |x, y| if is_red(x, y) { RED } else { GREEN })
}

fn photo(side: usize, summit: [usize; 2]) -> GeoTiff {
    GeoTiff::new(&spot(side, summit), 1, 3)
}

/// At the summit, and half-way across the map.
fn colors_under(photo: GeoTiff) -> [[u8; 3]; 2] {
    let world = load_tiffs(&[tile(0.0, 0.0), photo], &LoadOptions::default()).unwrap();
    let [x, y, _] = world.point_at(SUMMIT).unwrap();
    [1.0, 2.5].map(|factor| world.terrain().color_at(x * factor, y * factor, 0.0))
}

#[test]
fn a_position_and_a_point_give_one_another() {
    let options = LoadOptions { height_scale: 2.0, ..LoadOptions::default() };
    let world = load_tiffs(&[tile(0.0, 0.0)], &options).unwrap();
    let [x, y, z] = world.point_at(SUMMIT).unwrap();
    assert!(dvec2(x, y).abs_diff_eq(dvec2(16.5, 16.5), 0.03), "{x}, {y}");
    assert_near(z, world.terrain().height_at(16.5, 16.5));
    let outside = world.point_at(world.position_of([-x, y, z]).unwrap()).unwrap();
    assert_near(outside[0], -x);

    let options = LoadOptions { edge: Some(crate::Edge::Mirror), ..options };
    let world = load_tiffs(&[tile(0.0, 0.0)], &options).unwrap();
    let mirrored = world.position_of([-x, y, z]).unwrap();
    assert_near(1e4 * mirrored.longitude_degrees, 1e4 * SUMMIT.longitude_degrees);
    assert_near(mirrored.metres, SUMMIT.metres);
}

#[test]
fn tiles_join_in_any_order_and_unit() {
    let folder = Folder::new();
    let join = |tiles: &[GeoTiff]| {
        let source = Source::of_files(&folder.tiffs(tiles), &ReadOptions::default());
        read::read_heights(source.files().0, &ReadOptions::default(), &|_| ())
    };
    let twice = Raster::from_fn(128, 64, |x, y| hill().row(y)[x % 64]);
    assert!(join(&[tile(0.0, 0.0), tile(1920.0, 0.0)]).unwrap().heights == twice);
    assert!(join(&[tile(1920.0, 0.0), tile(0.0, 0.0)]).unwrap().heights == twice);

    let in_feet = tile(1890.0, -1890.0).with_item(0, "unittype", "ft");
    let corner_to_corner = join(&[tile(0.0, 0.0), in_feet]).unwrap();
    assert_eq!(corner_to_corner.heights.size(), [127; 2]);
    assert_eq!(corner_to_corner.nodata_cells(), 2 * 63 * 63);
    assert_near(corner_to_corner.heights.row(79)[79].into(), 457.2);

    let apart = join(&[tile(0.0, 0.0), tile(5000.0, 0.0)]).unwrap_err().to_string();
    assert!(apart.contains("1.tif: it neither adjoins nor overlaps"), "{apart}");
}

#[test]
fn coordinates_sort_a_folder_into_maps() {
    let folder = Folder::new();
    let files =
        folder.tiffs(&[tile(0.0, 0.0), photo(64, [9, 9]), tile(9e3, 0.0), tile(1920.0, 0.0)]);
    let heights = vec![files[0].clone(), files[3].clone()];
    assert_eq!(
        Source::maps_among(&files, &ReadOptions::default()),
        [
            Source::Tiles { heights, colors: vec![files[1].clone()] },
            Source::Files { heights: files[2].clone(), colors: None }
        ]
    );
}

#[test]
fn a_photograph_lies_by_its_coordinates_in_any_system() {
    let wider = photo(128, [48, 48]).at([399_040.0, 5_200_960.0], 30.0, &UTM);
    let in_degrees = photo(100, [30, 20]).at([7.677_33, 46.951_86], 0.0005, &DEGREES);
    let negative_scale = photo(64, [16, 16])
        .with(|tiff| tiff.place = Some([[400_000.0, 5_200_000.0], [30.0, -30.0]]));
    for photo in [wider, in_degrees, negative_scale] {
        assert_eq!(colors_under(photo), [RED, GREEN]);
    }
}

#[test]
fn ground_outside_a_photograph_is_painted_and_one_of_another_place_is_refused() {
    let [summit, beyond] = colors_under(photo(32, [16, 16]));
    assert!(summit == RED && beyond != GREEN && beyond.iter().all(|&level| level > 10));
    let elsewhere = photo(64, [16, 16]).at([-70.0, -30.0], 0.001, &DEGREES);
    let refusal = load_tiffs(&[tile(0.0, 0.0), elsewhere], &LoadOptions::default()).unwrap_err();
    assert!(refusal.to_string().contains("1.tif: by its coordinates it does not overlap"));
}

#[test]
fn ground_outside_a_photograph_is_relit_as_it_would_load() {
    let load = |options| load_tiffs(&[tile(0.0, 0.0), photo(32, [16, 16])], &options).unwrap();
    let sun = Sun { azimuth_degrees: 100.0, elevation_degrees: 10.0 };
    let before = load(LoadOptions::default());
    let loaded = load(LoadOptions { sun: Some(sun), height_scale: 1.5, ..LoadOptions::default() });
    let relit = before.relit(sun, 1.5, &|_| ()).unwrap();
    assert!(relit.terrain().colors.values == loaded.terrain().colors.values);
    assert!(before.terrain().colors.values != loaded.terrain().colors.values);
    assert!(picture(&relit) == picture(&loaded));
}

#[test]
fn a_negative_scale_is_south_up_by_the_rules_of_version_2() {
    let map = [tile(0.0, 0.0).with(|tiff| tiff.place = Some([[4e5, 52e5], [30.0, -30.0]]))];
    let mut options = LoadOptions::default();
    let now = load_tiffs(&map, &options).unwrap().terrain().clone();
    options.read.rules = Rules::Version2;
    let then = load_tiffs(&map, &options).unwrap().terrain().clone();
    assert_eq!(then.height_at(16.5, then.extent[1] - 16.5), now.height_at(16.5, 16.5));
    assert!(then.height_at(16.5, 16.5) < now.height_at(16.5, 16.5));
}

#[test]
fn a_satellites_bands_become_visible_colours() {
    let counts = spot(64, [16, 16]).map(|rgb| rgb.map(|level| 300 + 8 * u16::from(level)));
    let [summit, beyond] = colors_under(GeoTiff::new(&counts, 1, 3));
    assert!(summit[0] > 180 && summit[1] < 90 && beyond[1] > 150, "{summit:?} {beyond:?}");

    let with_infrared = spot(64, [16, 16]).map(|[red, green, blue]| [red, green, blue, 0]);
    let predicted = GeoTiff::new(&with_infrared, 1, 4)
        .with(|tiff| (tiff.compression, tiff.is_predicted) = (DEFLATE, true));
    assert_eq!(colors_under(predicted), [RED, GREEN]);
}
