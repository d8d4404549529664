//! Where a map lies, and how large its cells and its heights are.

use ::tiff::tags::Tag;
use glam::dvec2;

use super::*;

const FOOT_METRES: f64 = 0.3048;

#[track_caller]
fn assert_summit_at(map: &Elevation, [latitude, longitude]: [f64; 2]) {
    let found = map.georeference.as_ref().unwrap().degrees_at(dvec2(16.5, 16.5)).unwrap();
    assert!(found.abs_diff_eq(dvec2(longitude, latitude), 2e-5), "{found}");
}

#[track_caller]
fn assert_lies_as_the_hill(map: &Elevation) {
    assert_cell_metres(map, [30.0; 2]);
    assert_summit_at(map, [46.94161, 7.69258]);
    assert_eq!((map.min, map.max, map.unit.metres), (500.0, 1500.0, 1.0));
}

fn read_tiff(tiff: GeoTiff) -> Elevation {
    read("a.tif", &tiff.file())
}

fn tiff_of_hill() -> GeoTiff {
    GeoTiff::floats(&hill())
}

#[test]
fn a_geotiff_lies_where_its_code_or_its_parameters_say() {
    assert_lies_as_the_hill(&read_tiff(tiff_of_hill()));
    assert_lies_as_the_hill(&read_tiff(tiff_of_hill().with(|tiff| {
        tiff.keys = vec![PROJECTED, [2048, 4326], [3072, 32767], [3075, 1], [3076, 9001]];
        tiff.double_keys = vec![(3080, 9.0), (3082, 500_000.0), (3092, 0.9996)];
    })));
    let of_centres = [PROJECTED, [1025, 2], [3072, 32632]];
    let tied = tiff_of_hill().at([400_015.0, 5_199_985.0], 30.0, &of_centres);
    assert_lies_as_the_hill(&read_tiff(tied));

    let unknown = read_tiff(tiff_of_hill().with(|tiff| tiff.keys[1][1] = 9));
    assert_cell_metres(&unknown, [30.0; 2]);
    assert_warned(&unknown, "system is not known");
}

#[test]
fn feet_are_known_by_the_codes_of_the_systems_alone() {
    let in_california = |vertical| {
        let keys = [PROJECTED, [3072, 2227], [4096, vertical]];
        read_tiff(tiff_of_hill().at([6e6, 2e6], 10.0, &keys))
    };
    assert_cell_metres(&in_california(6360), [3.048; 2]);
    assert_eq!([6360, 5703].map(|code| in_california(code).unit.metres), [FOOT_METRES, 1.0]);
}

#[test]
fn the_first_band_gives_the_unit_and_the_scale() {
    let in_unit = |unit| read_tiff(tiff_of_hill().with_item(0, "unittype", unit));
    for (unit, metres) in [("ft", FOOT_METRES), ("US survey foot", FOOT_METRES), ("cm", 0.01)] {
        assert_eq!(in_unit(unit).unit.metres, metres);
    }
    assert_warned(&in_unit("cubits"), "--height-scale");
    let bands = GeoTiff::new(&hill().map(|height| [height; 2]), 3, 2);
    assert_lies_as_the_hill(&read_tiff(bands.with_item(1, "scale", "9")));
}

#[test]
fn with_a_vertical_system_the_tie_point_scales_the_heights() {
    let tenths = GeoTiff::new(&hill().map(|height| (height * 10.0) as u16), 1, 1);
    let map = read_tiff(tenths.with(|tiff| {
        tiff.keys.push([4096, 5773]);
        tiff.scale_and_offset = [0.1, 100.0];
    }));
    assert_eq!([map.min, map.max], [600.0, 1600.0]);
}

#[test]
fn every_mercator_is_measured_on_the_ground() {
    let at_60_north = |keys: &[[u16; 2]]| tiff_of_hill().at([1e6, 8.4e6], 60.0, keys);
    let wkt = PRJ.replace("Transverse_Mercator", "Mercator_Auxiliary_Sphere");
    let as_esri = at_60_north(&[[1024, 32767], [2048, 4326]]).with(|tiff| {
        tiff.texts.push((Tag::GeoAsciiParamsTag, format!("ESRI PE String = {wkt}|")));
    });
    let spelled_out = at_60_north(&[PROJECTED, [2048, 4326], [3075, 7]]);
    for tiff in [as_esri, spelled_out, at_60_north(&[PROJECTED, [3072, 3395]])] {
        let cell = read_tiff(tiff).cell_metres().unwrap();
        assert!(cell.iter().all(|side| (side - 30.0).abs() < 0.3), "{cell:?}");
    }
}

#[test]
fn a_degree_is_as_long_as_its_planet_makes_it() {
    let moon = tiff_of_hill().at([10.0, 0.32], 0.01, &[GEOGRAPHIC, [2048, 32767]]);
    let moon = moon.with(|tiff| tiff.double_keys = vec![(2057, 1_737_400.0), (2058, 1_737_400.0)]);
    assert_cell_metres(&read_tiff(moon), [303.2; 2]);
}

#[test]
fn the_files_beside_a_map_place_it() {
    let plain = GeoTiff::new(&hill().map(|height| height as u16), 1, 1);
    let tiff = ("a.tif", plain.with(|tiff| tiff.place = None).file());
    let world_file = ("a.tfw", WORLD_FILE.into());
    assert_cell_metres(&read_all(&[tiff.clone(), world_file.clone()]).unwrap(), [30.0; 2]);
    for prj in [PRJ, "EPSG:32632", "Projection UTM\r\nZone 32\r\nUnits METERS\r\n"] {
        let files = [tiff.clone(), world_file.clone(), ("a.PRJ", prj.into())];
        assert_lies_as_the_hill(&read_all(&files).unwrap());
    }
    let aux = format!(
        "<PAMDataset><!-- <SRS>old</SRS> --><SRS>{}</SRS>\
         <GeoTransform>4e5, 30, 0, 5.2e6, 0, -30</GeoTransform>\
         <PAMRasterBand band='2'><Scale>9</Scale></PAMRasterBand></PAMDataset>",
        PRJ.replace('"', "&#34;")
    );
    assert_lies_as_the_hill(&read_all(&[tiff.clone(), ("a.tif.aux.xml", aux.into())]).unwrap());

    let in_feet = format!(r#"{PRJ},VERTCS["NAVD_1988",UNIT["Foot_US",0.3048006096]]"#);
    let map = read_all(&[tiff.clone(), world_file, ("a.prj", in_feet.into())]).unwrap();
    assert_cell_metres(&map, [30.0; 2]);
    assert_eq!(map.unit.metres, FOOT_METRES);
    for cut in ["30 0 0", ""] {
        let refusal = read_all(&[tiff.clone(), ("a.tfw", cut.into())]).unwrap_err();
        assert!(refusal.contains("its .tfw file"), "{refusal}");
    }
}

#[test]
fn a_prj_lies_as_its_code_does() {
    let ogc_web_mercator = concat!(
        r#"PROJCS["Web",GEOGCS["WGS 84",DATUM["WGS_1984",SPHEROID["WGS 84",6378137,298.257]],"#,
        r#"UNIT["degree",0.0174532925199433]],PROJECTION["Mercator_1SP"],UNIT["metre",1],"#,
        r#"AUTHORITY["EPSG","3857"]]"#
    );
    let old_datum = PRJ.replace("D_WGS_1984", "D_European_1950");
    let old_datum = old_datum.replace("6378137.0,298.257223563", "6378388.0,297.0");
    let bounds = |prj: &str| {
        let map = read_all(&[("a.xyz", xyz(&hill()).into()), ("a.prj", prj.into())]).unwrap();
        glam::DVec4::from(map.georeference.unwrap().bounds().unwrap())
    };
    for (prj, code) in [(ogc_web_mercator, "EPSG:3857"), (&old_datum, "EPSG:23032")] {
        assert!(bounds(prj).abs_diff_eq(bounds(code), 1e-4), "{code}");
    }
}

#[test]
fn esri_and_xyz_grids_lie_as_the_geotiff_does() {
    assert_lies_as_the_hill(&read_all(&bil(&hill())).unwrap());
    assert_lies_as_the_hill(&read("a.zip", &zip(&bil(&hill()))));

    let prj = ("a.prj", PRJ.into());
    let header = "ncols 64\nnrows 64\nxllcorner 400000\nyllcorner 5198080\ncellsize 30\n\
                  NODATA_value -9999\nbyteorder LSBFIRST\n";
    let floats = hill().map(f32::to_le_bytes).values.concat();
    let lines = xyz(&hill());
    let backwards = Vec::from_iter(lines.lines().rev()).join("\r\n").replace(' ', ",");
    for files in [
        vec![("a.flt", floats), ("a.hdr", header.into()), prj.clone()],
        vec![("a.xyz", lines.into()), prj.clone()],
        vec![("a.csv", format!("X,Y,Z\r\n{backwards}").into()), prj],
    ] {
        let map = read_all(&files).unwrap();
        assert_lies_as_the_hill(&map);
        assert!(map.heights == hill());
    }
}
