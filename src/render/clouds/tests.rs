//! The clouds in real frames, against single rays through them.

use glam::{DVec2, Vec3};

use super::Clouds;
use crate::{
    Camera, Edge, Effects, Frame, Object, Renderer, Settings, Shape, Sun, Terrain,
    color::rgb,
    render::{
        light::Light,
        view::{Lens, Upright, View},
    },
};

const SIZE: (usize, usize) = (320, 200);
const SKY: Settings = Settings {
    effects: Effects { smooth: true, sky: true, ..Effects::NONE },
    distance: 3000.0,
    ..Settings::scenic()
};

/// A map of 256² in one colour.
fn land(color: u32, level: impl Fn(usize, usize) -> u16) -> Terrain {
    let levels: Vec<_> = (0..1 << 16).map(|index| level(index % 256, index / 256)).collect();
    Terrain::new((256, 256), &levels, &[color; 1 << 16], Edge::Wrap).unwrap()
}

fn draw(
    terrain: &Terrain,
    objects: &[Object],
    camera: &Camera,
    settings: &Settings,
) -> Frame<'static> {
    let mut frame = Frame::new(SIZE.0, SIZE.1).unwrap().with_depths();
    Renderer::default().render_with(terrain, objects, camera, settings, &mut frame).unwrap();
    frame
}

fn clouds(terrain: &Terrain, camera: &Camera) -> Clouds {
    let (lens, mut stops) = (Lens::new(camera, &SKY, SIZE), Vec::new());
    let view = View::new(terrain, camera, &SKY, lens, Upright::of(&lens), &mut stops);
    Clouds::new(&view, camera.z, &Light::new(terrain, &SKY), None).unwrap()
}

/// Each pixel of the ground, and its offset from the eye.
fn ground(frame: &Frame, camera: &Camera) -> Vec<(usize, Vec3)> {
    let lens = Lens::new(camera, &SKY, SIZE);
    let ray =
        |index: usize| lens.ray(DVec2::new((index % SIZE.0) as f64, (index / SIZE.0) as f64) + 0.5);
    let depths = frame.depths().unwrap().iter().enumerate().filter(|(_, depth)| depth.is_finite());
    depths.map(|(index, &depth)| (index, ray(index).as_vec3() * depth)).collect()
}

fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let values: Vec<_> = values.collect();
    assert!(values.len() >= 50, "only {} to judge by", values.len());
    values.iter().sum::<f32>() / values.len() as f32
}

/// In levels of 256.
fn difference(one: &Frame, other: &Frame) -> f32 {
    mean(one.to_rgb().iter().zip(other.to_rgb()).map(|(a, b)| f32::from(a.abs_diff(b))))
}

/// A place in the thick of a cloud.
fn inside_a_cloud(terrain: &Terrain) -> Camera {
    let [base, top] = terrain.cloud_heights();
    let places = (0..400)
        .map(|step| Camera::level(f64::from(step) * 3.0, 0.0, base + 0.3 * (top - base), 0.0));
    let is_thick = |camera: &Camera| {
        [Vec3::X, -Vec3::X, Vec3::Y, -Vec3::Y]
            .map(|way| way * (top - base) as f32)
            .iter()
            .all(|&offset| clouds(terrain, camera).before(offset, Vec3::ZERO).opacity > 0.95)
    };
    places.into_iter().find(is_thick).expect("no thick cloud")
}

#[test]
fn the_layer_clears_plains_and_plateaus_and_brushes_peaks() {
    let plain = land(0, |_, _| 0);
    let plateau = land(0, |x, _| if x < 30 { 0 } else { 40_000 });
    for terrain in [plain, plateau] {
        assert!(terrain.cloud_heights()[0] > terrain.height_range()[1] + 20.0);
    }
    let peak = land(0, |x, y| {
        60_000_usize.saturating_sub(900 * (x.abs_diff(128) + y.abs_diff(128))) as u16
    });
    let fraction = peak.cloud_heights()[0] / peak.height_range()[1];
    assert!((0.75..0.9).contains(&fraction), "{fraction}");
}

/// Black ground shows nothing but the cloud before it.
#[test]
fn each_pixel_of_a_peak_takes_the_cloud_before_it_and_none_from_behind() {
    let terrain = land(0, |x, y| if x % 128 < 14 && y % 128 < 14 { 60_000 } else { 0 });
    let [base, top] = terrain.cloud_heights();
    let (mut errors, mut clouded) = (Vec::new(), 0);
    for (x, z) in [(20.0, 0.8 * base), (170.0, base + 3.0), (300.0, 0.9 * base), (420.0, top)] {
        let camera = Camera { roll_degrees: 10.0, ..Camera::level(x, 60.0, z, 340.0) };
        let (frame, clouds) = (draw(&terrain, &[], &camera, &SKY), clouds(&terrain, &camera));
        let is_sky = |index: usize| frame.depths().unwrap().get(index) == Some(&f32::INFINITY);
        for (index, offset) in ground(&frame, &camera) {
            let is_rim = is_sky(index + 1) || is_sky(index.wrapping_sub(1));
            if offset.length() < 300.0 && (is_rim || index % 23 == 0) {
                let expected = clouds.before(offset, Vec3::ZERO).color * 256.0;
                let error = (rgb(frame.pixels()[index]) - expected).abs().max_element();
                errors.push((is_rim && expected == Vec3::ZERO, error));
                clouded += usize::from(expected.z > 60.0);
            }
        }
    }
    let overall = mean(errors.iter().map(|error| error.1));
    let halo = mean(errors.iter().filter(|error| error.0).map(|error| error.1));
    assert!(clouded > 100 && overall < 4.0 && halo < 1.0, "{clouded}: {overall}, {halo}");
}

#[test]
fn a_cloud_hides_an_object_behind_it_and_not_one_before_it() {
    let terrain = land(0, |_, _| 0);
    let camera = inside_a_cloud(&terrain);
    let empty = draw(&terrain, &[], &camera, &SKY);
    let [near, far] = [1.0, 40.0].map(|north: f32| {
        let position = [camera.x as f32, -north, camera.z as f32];
        let gate = Object::new(Shape::Gate, position, north / 2.0, [255, 0, 0]);
        difference(&draw(&terrain, &[gate], &camera, &SKY), &empty)
    });
    assert!(near > 2.0 && far < near / 6.0, "{near} and {far}");
}

#[test]
fn shadows_lie_where_a_cloud_hides_the_sun() {
    let terrain = land(0x80_80_80, |_, _| 0);
    let detailed = |sky| Settings { effects: Effects { detail: true, sky, ..SKY.effects }, ..SKY };
    for (azimuth_degrees, elevation_degrees) in [(60.0, 70.0), (250.0, 35.0)] {
        let terrain =
            Terrain { sun: Sun { azimuth_degrees, elevation_degrees }, ..terrain.clone() };
        let camera = Camera { pitch_degrees: -20.0, ..Camera::level(900.0, -300.0, 20.0, 30.0) };
        let [with, without] = [true, false].map(|sky| draw(&terrain, &[], &camera, &detailed(sky)));
        let from_eye = clouds(&terrain, &camera);
        // For points of the ground: how bright it is, how bright an object there, and what hides
        // the sun.
        let near =
            ground(&with, &camera).into_iter().filter(|it| (50.0..300.0).contains(&it.1.length()));
        let points: Vec<_> = (near.step_by(19))
            .map(|(index, offset)| {
                let [x, y] = [camera.x + f64::from(offset.x), camera.y + f64::from(offset.y)];
                let there = clouds(&terrain, &Camera::level(x, y, 0.0, 0.0));
                let brightness = rgb(with.pixels()[index]).y / rgb(without.pixels()[index]).y;
                [
                    brightness,
                    from_eye.sunlight(offset),
                    there.before(there.towards_key * 500.0, Vec3::ZERO).opacity,
                ]
            })
            .collect();
        for measure in 0..2 {
            let under = |opacities: std::ops::Range<f32>| {
                mean(points.iter().filter(|it| opacities.contains(&it[2])).map(|it| it[measure]))
            };
            let [sunlit, shaded] = [under(0.0..0.02), under(0.95..2.0)];
            assert!(sunlit > 0.96 && shaded < 0.88, "{sunlit} and {shaded} at {elevation_degrees}");
        }
    }
}

#[test]
fn a_climb_through_a_cloud_changes_no_frame_much_more_than_its_neighbours() {
    let terrain = land(0x30_50_20, |_, _| 0);
    let (inside, [base, top]) = (inside_a_cloud(&terrain), terrain.cloud_heights());
    let at = |step: i32| Camera { z: base + (top - base) * f64::from(step) / 40.0, ..inside };
    let frames: Vec<_> = (-4..=44).map(|step| draw(&terrain, &[], &at(step), &SKY)).collect();
    let changes: Vec<_> = frames.windows(2).map(|pair| difference(&pair[0], &pair[1])).collect();
    assert!(changes.windows(3).all(|run| run[1] < 0.75 * (run[0] + run[2]) + 0.5), "{changes:?}");
    let darkest = |frame: &Frame| frame.to_rgb().into_iter().min().unwrap();
    assert!(darkest(&frames[16]) > 100 && darkest(&frames[0]) < 60 && darkest(&frames[48]) < 60);
}

#[test]
fn clouds_do_not_repeat_with_the_ground_and_leave_a_view_straight_down_clear() {
    let terrain = land(0, |_, _| 0);
    let from = |x, z, pitch_degrees| {
        draw(&terrain, &[], &Camera { pitch_degrees, ..Camera::level(x, 0.0, z, 0.0) }, &SKY)
    };
    assert!(difference(&from(0.0, 300.0, -50.0), &from(256.0, 300.0, -50.0)) > 20.0);
    let brightest = |pitch| from(0.0, 300.0, pitch).to_rgb().into_iter().max().unwrap();
    assert!(brightest(-55.0) > 220 && brightest(-90.0) < 80);
}
