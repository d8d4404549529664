//! What the library's plain calls promise.

use std::path::Path;

use voxelspace::{
    Camera, Edge, Error, Frame, LoadOptions, MapInfo, Renderer, Settings, Terrain, Work, project,
    ray_through,
};

/// Green, and at height 0 everywhere.
fn plain() -> Terrain {
    Terrain::new((4, 2), &[0; 8], &[0x00_80_00; 8], Edge::Mirror).unwrap()
}

#[test]
fn a_terrain_answers_about_its_ground() {
    let terrain = plain();
    let pairs = [terrain.extent(), terrain.period(), terrain.height_range()];
    assert_eq!(pairs, [[4.0, 2.0], [8.0, 4.0], [0.0, 0.0]]);
    assert_eq!((terrain.water_height(), terrain.is_water_at(1.0, 1.0)), (None, false));
    assert_eq!((terrain.height_at(1.0, 1.0), terrain.height_around(1.0, 1.0, 2.0)), (0.0, 0.0));
    assert_eq!(terrain.normal_at(1.0, 1.0), [0.0, 0.0, 1.0]);
    assert_eq!(terrain.color_at(1.0, 1.0, 1.0), [0, 128, 0]);
}

#[test]
fn owned_and_borrowed_frames_get_the_same_pixels() {
    let (camera, settings) = (Camera::level(0.0, 0.0, 10.0, 0.0), Settings::classic());
    let mut renderer = Renderer::with_threads(2).unwrap();
    let mut owned = Frame::new(8, 6).unwrap().with_depths();
    let work = renderer.render(&plain(), &camera, &settings, &mut owned).unwrap();
    let Work { samples, visited, visible, .. } = work;
    assert!([1, visible, visited, samples].is_sorted(), "{work:?}");
    assert_eq!(owned.depths().unwrap()[0], f32::INFINITY);
    assert_eq!(owned.to_rgb()[..3], [48, 160, 224]);

    let mut buffer = [0; 8 * 6];
    let mut borrowed = Frame::over(&mut buffer, 8, 6).unwrap();
    renderer.render(&plain(), &camera, &settings, &mut borrowed).unwrap();
    assert_eq!(buffer, owned.pixels());
}

#[test]
fn the_ground_under_a_pixel_projects_onto_that_pixel() {
    let level = Camera::level(3.0, -7.0, 10.0, 50.0);
    let camera = Camera { pitch_degrees: -20.0, roll_degrees: 15.0, ..level };
    let (settings, size) = (Settings::scenic(), (320, 200));
    let ray = ray_through([40.0, 170.0], &camera, &settings, size).unwrap();
    let ground = plain().cast([camera.x, camera.y, camera.z], ray, 100.0).unwrap();
    let at = project(ground, &camera, &settings, size).unwrap();
    assert!((at.x - 40.0).hypot(at.y - 170.0) < 0.1 && ground[2].abs() < 1e-3, "{at:?}");
}

#[test]
fn errors_name_their_file_or_setting() {
    let setting = Frame::new(0, 1).unwrap_err();
    assert!(matches!(setting, Error::Setting { .. }) && setting.to_string().starts_with("size: "));
    let file = MapInfo::read(Path::new("missing.png"), &LoadOptions::default()).unwrap_err();
    assert!(matches!(file, Error::File { .. }) && file.to_string().starts_with("missing.png: "));
}
