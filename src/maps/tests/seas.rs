//! The sea is told from polders, collars and plains.

use super::*;

const SIDE: usize = 96;

fn survey(metres: impl Fn(usize, usize) -> f32) -> GeoTiff {
    GeoTiff::floats(&Raster::from_fn(SIDE, SIDE, metres))
}

fn parts_of(heights: PathBuf, colors: Option<PathBuf>, rules: Rules) -> Parts {
    let mut options = LoadOptions::default();
    options.read.rules = rules;
    Parts::read(Source::Files { heights, colors }.files(), &options, &|_| ()).unwrap()
}

fn surveyed(tiff: &GeoTiff, rules: Rules) -> Parts {
    parts_of(Folder::new().write("map.tif", tiff.file()), None, rules)
}

/// From −1 to 1.
fn noise(x: usize, y: usize) -> f32 {
    let mixed = ((y * SIDE + x) as u32).wrapping_mul(0x9e37_79b9);
    ((mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 16) as f32 / 32768.0 - 1.0
}

/// Cells inland of a winding shore.
fn inland(x: usize, y: usize) -> f32 {
    x as f32 - 60.5 - 9.0 * (y as f32 / 7.0).sin()
}

fn coast(sea: impl Fn(usize, usize) -> f32) -> GeoTiff {
    survey(|x, y| if inland(x, y) < 0.0 { sea(x, y) } else { 2.0 + 2.0 * inland(x, y) })
}

#[track_caller]
fn assert_sea(parts: &Parts, is_sea: impl Fn(usize, usize) -> bool) {
    let waters = parts.waters.as_ref().unwrap();
    let is_wet = &waters.is_wet;
    assert!(waters.has_sea && waters.lakes == 0 && *is_wet == Raster::from_fn(SIDE, SIDE, is_sea));
    let level = parts.scaling.level(waters.main_height);
    assert!(parts.levels.values.iter().zip(&is_wet.values).all(|(own, wet)| !wet || *own == level));
}

#[test]
fn tiles_of_different_tides_have_one_sea() {
    for tides in [[-0.9, -0.2, -0.7, -0.8], [-2.1, 0.0, 0.6, -1.0], [0.4, 1.1, 0.4, 0.9]] {
        let tiles = coast(|x, y| tides[x / 48 + 2 * (y / 48)]);
        let parts = surveyed(&tiles, Rules::Current);
        assert_sea(&parts, |x, y| inland(x, y) < 0.0);
        assert!(parts.warnings.is_empty());
        let recorded = surveyed(&tiles, Rules::Version2).levels;
        assert_ne!(recorded.row(0)[0], recorded.row(0)[50]);
    }
}

#[test]
fn a_skerry_has_a_sea_and_is_no_noise() {
    let is_sea = |x, y| ![(20, 30), (21, 30), (70, 55)].contains(&(x, y));
    for [sea, rock] in [[-0.7, 6.0], [-1.0, 30.0], [-0.3, 0.8]] {
        let parts = surveyed(&survey(|x, y| if is_sea(x, y) { sea } else { rock }), Rules::Current);
        assert_sea(&parts, is_sea);
        assert_eq!(parts.warnings, [""; 0]);
    }
}

#[test]
fn a_rippled_sheet_under_hills_is_the_sea_with_a_warning() {
    for level in [-0.6, -1.3, -0.1, 0.1, 0.4, 1.2] {
        let parts = surveyed(&coast(|x, y| level + 0.15 * noise(x, y)), Rules::Current);
        assert_sea(&parts, |x, y| inland(x, y) < 0.0);
        assert!(parts.warnings[0].contains("if it is a polder"));
    }
}

#[test]
fn low_land_above_0_stays_dry() {
    let meadow = coast(|x, y| 0.4 + 0.01 * x as f32 + 0.03 * noise(x, y));
    let slope = survey(|x, y| 0.5 + 0.4 * x as f32 + 0.05 * noise(x, y));
    for parts in [meadow, slope].map(|tiff| surveyed(&tiff, Rules::Current)) {
        assert!(parts.waters.is_none() && parts.warnings.is_empty(), "{:?}", parts.warnings);
    }
    let even = |x, y| 0.8 + 0.1 * noise(x, y);
    let plain = surveyed(&survey(|x, y| if x == 70 { 4.0 } else { even(x, y) }), Rules::Current);
    assert!(plain.waters.is_none() && plain.warnings[0].contains("kept dry"));
    assert!(surveyed(&coast(even), Rules::Version2).waters.is_none());
}

#[test]
fn polders_stay_dry() {
    let swell = |x: usize, y: usize| (x as f32 / 23.0).sin() * (y as f32 / 19.0).cos();
    let shaped = |x, y| -1.4 + 0.8 * swell(x, y) + 0.05 * noise(x, y);
    let terraced = |x, y| (-2.0 + 1.4 * swell(x, y)).round();
    let even = |x, y| -0.8 + 0.1 * noise(x, y);
    for fields in [&shaped as &dyn Fn(usize, usize) -> f32, &terraced, &even] {
        let dyked = |beyond: &dyn Fn(usize, usize) -> f32| {
            let metres = |x, y| match x {
                ..70 => fields(x, y),
                70..73 => 5.0,
                _ => beyond(x, y),
            };
            surveyed(&survey(metres), Rules::Current)
        };
        assert!(!dyked(fields).waters.is_some_and(|waters| waters.has_sea));
        let by_the_sea = dyked(&|_, _| 0.0);
        assert!(!by_the_sea.waters.unwrap().is_wet.row(9)[..70].contains(&true));
    }
    assert!(surveyed(&coast(shaped), Rules::Current).waters.is_none());
    let unsure = surveyed(&survey(|x, y| if x == 70 { 4.0 } else { even(x, y) }), Rules::Current);
    assert!(unsure.warnings[0].contains("kept dry, as a polder"));
}

#[test]
fn a_collar_of_zeros_is_void_and_a_sea_under_cliffs_is_not() {
    let is_collar = |x: usize, y: usize| x.abs_diff(48) + y.abs_diff(48) > 60;
    let collar = (0..SIDE * SIDE).filter(|cell| is_collar(cell % SIDE, cell / SIDE)).count();
    let voids_and_sea = |foot_metres: f32, rules| {
        let tiff =
            survey(|x, y| if is_collar(x, y) { 0.0 } else { foot_metres + (x + y) as f32 / 4.0 });
        let mut options = LoadOptions::default();
        options.read.rules = rules;
        let info = MapInfo::read(&Folder::new().tiffs(&[tiff])[0], &options).unwrap();
        (info.nodata_cells, info.has_sea)
    };
    assert_eq!(voids_and_sea(2700.0, Rules::Current), (collar, false));
    assert_eq!(voids_and_sea(60.0, Rules::Current), (collar, false));
    assert_eq!(voids_and_sea(1.0, Rules::Current), (0, true));
    assert_eq!(voids_and_sea(2700.0, Rules::Version2), (0, true));
}

#[test]
fn black_round_an_island_is_the_sea_unless_it_has_its_own_colours() {
    let folder = Folder::new();
    let cone = |x: u32, y: u32| (120.0 - 3.0 * (x as f32 - 60.0).hypot(y as f32 - 48.0)) as u8;
    let island = folder.grey("island.png", SIDE as u32, cone);
    let parts = parts_of(island.clone(), None, Rules::Current);
    assert_sea(&parts, |x, y| cone(x as u32, y as u32) == 0);
    assert!(parts_of(island, Some(folder.colors(96)), Rules::Current).waters.is_none());

    let cut_out = folder.grey("cut.png", 96, |x, y| if cone(x, y) > 0 { 100 + x as u8 } else { 0 });
    let crater = folder.grey("crater.png", 96, |x, y| 60_u8.saturating_sub(cone(x, y)));
    for dry in [cut_out, crater] {
        assert!(parts_of(dry, None, Rules::Current).waters.is_none());
    }
}

#[test]
fn ground_below_0_is_sand_unless_a_dyke_parts_it_from_the_sea_and_the_sea_runs_on() {
    for (dyke_metres, is_sand) in [(-0.8, true), (3.0, false)] {
        let tiff = survey(|x, y| match y {
            ..30 => f32::NAN,
            30..33 => dyke_metres + 0.2 * (x as f32 / 9.0).sin(),
            _ => (y as f32 - 80.0) / 40.0 + 0.2 * (x as f32 / 9.0).sin(),
        });
        let world = load_tiffs(&[tiff], &LoadOptions::default()).unwrap();
        let terrain = world.terrain();
        let is_bare = |x: &u32| {
            let texel = terrain.normals.grid(0).texel(glam::ivec2(10 * *x as i32, 550));
            let shore = terrain::texels::NormalTexel::from(terrain::texels::unpack(texel)).shore;
            (0.0..terrain::texels::BEACH_SHORE).contains(&shore)
        };
        assert_eq!((5..90).filter(is_bare).count(), if is_sand { 85 } else { 0 });
        assert!(terrain.is_water_at(48.0, -30.0) && !terrain.is_water_at(48.0, 55.0));
    }
}
