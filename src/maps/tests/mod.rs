//! Worlds from files that the tests write.

mod lakes;
mod materials;
mod names;
mod places;
mod seas;

use std::{fs, path::PathBuf};

use image::{ImageBuffer, Luma, Rgb};
use tempfile::TempDir;

use super::{generator_note::GeneratorNote, parts::Parts, *};
use crate::{raster::Raster, *};
use read::tests::geotiff::*;

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join(name);
        fs::write(&path, bytes).unwrap();
        path
    }

    fn tiffs(&self, tiffs: &[GeoTiff]) -> Vec<PathBuf> {
        (0..).zip(tiffs).map(|(index, it)| self.write(&format!("{index}.tif"), it.file())).collect()
    }

    fn grey(&self, name: &str, side: u32, level: impl Fn(u32, u32) -> u8) -> PathBuf {
        let path = self.0.path().join(name);
        ImageBuffer::from_fn(side, side, |x, y| Luma([level(x, y)])).save(&path).unwrap();
        path
    }

    fn colors(&self, side: u32) -> PathBuf {
        let path = self.0.path().join("color.png");
        ImageBuffer::from_fn(side, side, |x, y| Rgb([(x * 3) as u8, (y * 3) as u8, 200]))
            .save(&path)
            .unwrap();
        path
    }
}

fn load(heights: PathBuf, colors: Option<PathBuf>, options: &LoadOptions) -> World {
    World::load(&Source::Files { heights, colors }, options, &|_| ()).unwrap()
}

/// As if the files were named together.
fn load_tiffs(tiffs: &[GeoTiff], options: &LoadOptions) -> Result<World, Error> {
    let folder = Folder::new();
    World::load(&Source::of_files(&folder.tiffs(tiffs), &options.read), options, &|_| ())
}

fn picture(world: &World) -> Vec<u32> {
    let (mut frame, camera) = (
        Frame::new(64, 48).unwrap(),
        Camera { pitch_degrees: -25.0, ..Camera::level(9.0, 50.0, 25.0, 40.0) },
    );
    Renderer::default().render(world.terrain(), &camera, &Settings::scenic(), &mut frame).unwrap();
    frame.pixels().to_vec()
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 0.01, "{found} is not {expected}");
}

#[test]
fn the_smaller_map_is_stretched_over_the_larger() {
    let folder = Folder::new();
    let heights = folder.grey("height.png", 16, |x, _| if x < 8 { 0 } else { 255 });
    let world = load(heights, Some(folder.colors(64)), &LoadOptions::default());
    let terrain = world.terrain();
    assert_eq!((terrain.extent(), terrain.period()), ([64.0; 2], [128.0; 2]));
    assert_near(terrain.height_at(48.0, 5.0), 64.0 * 255.0 / 1024.0);
    assert_near(terrain.height_at(32.0, 5.0), 32.0 * 255.0 / 1024.0);
    assert_eq!(terrain.color_at(10.5, 20.5, 0.0), [30, 60, 200]);
}

#[test]
fn other_sides_than_powers_of_two_end() {
    let folder = Folder::new();
    let world = load(
        folder.grey("height.png", 20, |x, y| (x * 9 + y) as u8),
        None,
        &LoadOptions::default(),
    );
    assert_eq!(world.terrain().edge(), crate::Edge::End);
    assert_near(world.terrain().height_at(-30.0, 22.5), world.terrain().height_range()[0]);
}

#[test]
fn metres_keep_their_proportions_and_their_sign() {
    let folder = Folder::new();
    let grid = folder.write(
        "a.asc",
        "ncols 2\nnrows 2\nxllcorner 5e5\nyllcorner 4e6\ncellsize 10\n-50 0\n100 300\n",
    );
    let options = LoadOptions { height_scale: 2.0, ..LoadOptions::default() };
    let world = load(grid.clone(), None, &options);
    assert_near(world.terrain().height_at(0.5, 0.5), -10.0);
    assert_near(world.terrain().height_at(1.5, 1.5), 60.0);

    let flooded =
        load(grid.clone(), None, &LoadOptions { water_level: Some(100.0), ..options.clone() });
    assert_near(flooded.terrain().water_height().unwrap(), 20.0);
    assert_near(flooded.terrain().height_at(0.5, 0.5), 20.0);
    let drowned = LoadOptions { water_level: Some(400.0), ..options };
    let refusal =
        World::load(&Source::Files { heights: grid, colors: None }, &drowned, &|_| ()).unwrap_err();
    assert!(refusal.to_string().starts_with("water-level: 400 would drown"), "{refusal}");
}

#[test]
fn a_degree_of_longitude_is_half_as_long_at_sixty_north() {
    let folder = Folder::new();
    let grid = folder.write(
        "a.asc",
        "ncols 2\nnrows 2\nxllcorner 10\nyllcorner 60\ncellsize 0.001\n0 0\n0 111\n",
    );
    let info = MapInfo::read(&grid, &LoadOptions::default()).unwrap();
    assert_near(info.extent[0] / info.extent[1], 0.5);
    assert_near(info.height_range[1], 1.0);
}

#[test]
fn one_terrain_in_any_format_gives_one_frame() {
    let folder = Folder::new();
    let level = |x: u32, y: u32| (x * 7 + y * y) as u8;
    let levels = || (0..32 * 32).map(move |index| u16::from(level(index % 32, index / 32)) * 257);
    let files = [
        folder.grey("a.png", 32, level),
        folder.grey("a.bmp", 32, level),
        folder.grey("a.tga", 32, level),
        folder.write(
            "a.pgm",
            b"P5 32 32 65535\n"
                .iter()
                .copied()
                .chain(levels().flat_map(u16::to_be_bytes))
                .collect::<Vec<_>>(),
        ),
        folder.write("a.r16", levels().flat_map(u16::to_le_bytes).collect::<Vec<_>>()),
        folder.write(
            "a.r32",
            levels()
                .flat_map(|level| (f32::from(level) / 65_535.0).to_le_bytes())
                .collect::<Vec<_>>(),
        ),
    ];
    let pictures =
        files.map(|file| picture(&load(file, Some(folder.colors(32)), &LoadOptions::default())));
    assert!(pictures.iter().all(|picture| *picture == pictures[0]));
}

#[test]
fn a_generated_world_comes_back_from_its_files_and_relights_as_it_loads() {
    let folder = Folder::new();
    let (source, options) = (
        Source::Seed { seed: 4, side: 100 },
        LoadOptions { biome: Some(Biome::Islands), ..LoadOptions::default() },
    );
    let world = World::load(&source, &options, &|_| ()).unwrap();
    let (mut heights, mut colors) = (Vec::new(), Vec::new());
    world.write_height_png(&mut heights).and(world.write_color_png(&mut colors)).unwrap();
    let (heights, colors) =
        (folder.write("height.png", heights), folder.write("color.png", colors));
    assert!(
        picture(&load(heights.clone(), Some(colors), &LoadOptions::default())) == picture(&world)
    );

    let foreign = load(
        heights,
        Some(folder.colors(100)),
        &LoadOptions { height_scale: 2.0, ..LoadOptions::default() },
    );
    assert_eq!((foreign.biome(), foreign.terrain().color_at(0.5, 0.5, 0.0)), (None, [0, 0, 200]));

    let sun = Sun { azimuth_degrees: 100.0, elevation_degrees: 10.0 };
    let loaded = World::load(
        &source,
        &LoadOptions { sun: Some(sun), height_scale: 1.5, ..options },
        &|_| (),
    )
    .unwrap();
    assert!(picture(&world.relit(sun, 1.5, &|_| ()).unwrap()) == picture(&loaded));
    assert!(picture(&loaded) != picture(&world));
}

#[test]
fn the_first_note_format_is_still_read() {
    let colors = Raster { width: 2, height: 2, values: vec![1, 10, 100, 1000] };
    let text = "biome=canyon water=1028 azimuth=285 elevation=26 colors=7531 later=1";
    let note = GeneratorNote::parse(text, Some(&colors)).unwrap();
    assert_eq!(
        note,
        GeneratorNote { biome: Biome::Canyon, sun: Sun::default(), water_level: 1028 }
    );
}

/// Its classic colours are stored, and so do not follow the painter.
#[test]
fn the_built_in_world_is_the_generators() {
    let [built_in, generated] =
        [Source::BuiltIn, Source::Seed { seed: 11, side: 1024 }].map(|source| {
            World::load(&source, &LoadOptions::default(), &|_| ()).unwrap().terrain().clone()
        });
    assert!(built_in.heights.values == generated.heights.values);
    assert!(built_in.normals.values == generated.normals.values);
    assert!(built_in.materials.values == generated.materials.values && !built_in.has_own_colors);
}
