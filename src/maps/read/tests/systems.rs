//! A map lies within 20 m of where GDAL puts it, or its system is called unknown.

use glam::{DVec2, dvec2};

use super::*;

const OWN: u16 = 32767;

fn geotiff(corner: [f64; 2], keys: &[[u16; 2]], doubles: &[(u16, f64)]) -> Elevation {
    let tiff = GeoTiff::floats(&hill()).at(corner, 10.0, &[&[PROJECTED], keys].concat());
    read("a.tif", &tiff.with(|tiff| tiff.double_keys = doubles.into()).file())
}

fn asc([x, y]: [f64; 2], prj: &str) -> Elevation {
    let grid =
        format!("ncols 2\nnrows 2\nxllcorner {x}\nyllcorner {}\ncellsize 10\n1 2\n3 4\n", y - 20.0);
    read_all(&[("a.asc", grid.into()), ("a.prj", prj.into())]).unwrap()
}

fn esri_prj(datum: &str, ellipsoid: &str) -> String {
    let prj = PRJ.replace("D_WGS_1984", datum);
    prj.replace("6378137.0,298.257223563", ellipsoid)
}

#[track_caller]
fn assert_corner_at(map: &Elevation, [latitude, longitude]: [f64; 2]) {
    let found = map.georeference.as_ref().unwrap().degrees_at(DVec2::ZERO).unwrap();
    assert!(found.abs_diff_eq(dvec2(longitude, latitude), 1e-4), "{found}");
    assert!(map.warnings.is_empty(), "{:?}", map.warnings);
}

#[track_caller]
fn assert_unknown(map: &Elevation) {
    assert_warned(map, "system is not known");
    assert!(!map.georeference.as_ref().unwrap().is_placed());
}

#[test]
fn the_key_of_a_datum_shifts_a_system_that_is_spelled_out() {
    let british = |datum| {
        let ellipsoid = [(2057, 6_377_563.396), (2059, 299.324_964_6)];
        let grid = [(3080, -2.0), (3081, 49.0), (3082, 4e5), (3083, -1e5), (3092, 0.999_601_271_7)];
        let keys = [[2048, OWN], [2050, datum], [3072, OWN], [3075, 1]];
        geotiff([305e3, 610e3], &keys, &[&ellipsoid[..], &grid].concat())
    };
    assert_corner_at(&british(6277), [55.37476, -3.50068]);
    assert_unknown(&british(OWN));
    let in_a_zone = [[2048, OWN], [2050, OWN], [3072, OWN], [3074, 16123]];
    assert_unknown(&geotiff([4e5, 74e5], &in_a_zone, &[(2057, 6_378_160.0), (2059, 298.25)]));
    assert_cell_metres(&british(OWN), [10.0; 2]);
}

#[test]
fn an_oblique_mercator_is_read_from_its_keys() {
    let centre = [(3082, 26e5), (3083, 12e5), (3088, 7.439_583_333), (3089, 46.952_405_556)];
    let doubles = [&centre[..], &[(3093, 1.0), (3094, 90.0), (3096, 90.0)]].concat();
    let swiss = geotiff([266e4, 1185e3], &[[2050, 6150], [3075, 9815]], &doubles);
    assert_corner_at(&swiss, [46.81345, 8.22480]);
}

#[test]
fn a_prj_is_shifted_by_the_name_of_its_datum() {
    let greek = esri_prj("D_GGRS_1987", "6378137.0,298.257222101").replace(",9.0]", ",24.0]");
    assert_corner_at(&asc([494e3, 424e4], &greek), [38.31067, 23.93308]);
    let arc_info = |datum| asc([4e5, 52e5], &format!("Projection UTM\nZone 10\nDatum {datum}\n"));
    assert_corner_at(&arc_info("NAD27"), [46.94773, -124.31530]);
    assert_unknown(&arc_info("OLD_HAWAIIAN"));
    assert_unknown(&asc([4e5, 52e4], &esri_prj("D_Minna", "6378249.145,293.465")));
}

#[test]
fn what_programs_disagree_on_is_unknown() {
    let in_grads = [[2048, 4807], [2054, 9105], [3075, 9]];
    assert_unknown(&geotiff([55e4, 219e4], &in_grads, &[(3081, 52.0), (3082, 6e5), (3083, 22e5)]));
    assert_unknown(&geotiff([1144e3, 544e3], &[[3072, 5513]], &[]));
    for code in [24047, 26706, 31282] {
        assert_unknown(&geotiff([5e5, 2e6], &[[3072, code]], &[]));
    }
    assert_unknown(&geotiff([1e6, 6654e3], &[[3072, 4087]], &[]));
}
