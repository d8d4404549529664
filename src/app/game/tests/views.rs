//! The eye: behind the craft, and at a map's opening.

use voxelspace::{Frame, Renderer, Settings, project};

use super::*;
use crate::game::{chase, opening_view};

#[test]
fn the_chase_keeps_the_craft_in_view_and_the_eye_out_of_the_ground() {
    let terrain = mountain().world.terrain().clone();
    for pitch_degrees in [-90.0, -30.0, 0.0, 45.0, 90.0] {
        for yaw_degrees in [0.0, 90.0, 270.0] {
            let low = Camera::level(450.0, 1.0, 0.0, yaw_degrees);
            let craft =
                Craft::hovering(&Camera { pitch_degrees, ..low }, Floor::new(&terrain, None));
            let eye = chase::eye(&craft, &terrain, chase::USUAL_FOOT_SLOPE);
            assert!(eye.z > terrain.height_at(eye.x, eye.y) + 1.0, "{eye:?}");
            let seen = project(craft.position.into(), &eye, &Settings::classic(), (640, 480));
            let seen = seen.unwrap();
            assert!((seen.x - 320.0).abs() < 1.0 && (240.0..400.0).contains(&seen.y), "{eye:?}");
        }
    }
}

#[test]
fn a_cliff_behind_the_craft_brings_the_eye_closer_and_not_over_its_top() {
    let heights: Vec<_> =
        (0..2048).map(|index| if index % 1024 < 400 { 60_000 } else { 0 }).collect();
    let terrain = Terrain::new((1024, 2), &heights, &[0; 2048], Edge::Mirror).unwrap();
    let seen: Vec<_> = (4010..4100)
        .map(|tenths| {
            let craft = Craft::new(&Camera::level(f64::from(tenths) / 10.0, 1.0, 8.0, 90.0));
            let eye = chase::eye(&craft, &terrain, chase::USUAL_FOOT_SLOPE);
            assert!((terrain.height_at(eye.x, eye.y)..17.0).contains(&eye.z), "{eye:?}");
            chase::is_clear_of_craft(&eye, &craft, &terrain)
        })
        .collect();
    assert!(!seen[0] && seen[89]);
}

#[test]
fn an_opening_view_shows_land_and_sky_however_steep_the_world() {
    for height_scale in [0.2, 1.0, 20.0] {
        let source = Source::Seed { seed: 3, side: 256 };
        let mut options = LoadOptions::default();
        options.height_scale = height_scale;
        let world = World::load(&source, &options, &|_| ()).unwrap();
        let camera = opening_view(world.terrain(), &source);
        let mut frame = Frame::new(64, 48).unwrap().with_depths();
        let settings = Settings::classic();
        Renderer::default().render(world.terrain(), &camera, &settings, &mut frame).unwrap();
        let fraction = |range: std::ops::RangeInclusive<f32>| {
            frame.depths().unwrap().iter().filter(|&depth| range.contains(depth)).count() * 100
                / 3072
        };
        let sky_percent = fraction(f32::INFINITY..=f32::INFINITY);
        assert!((15..50).contains(&sky_percent), "{height_scale}: {sky_percent}% is sky");
        assert!(fraction(12.0..=1e3) > 20, "{height_scale}: all of the land is close by");
    }
}

#[test]
fn an_opening_view_faces_inwards_where_the_map_ends() {
    // The only mountain stands in a corner, half off the map.
    let level = |at: usize| 30_000_u16.saturating_sub(900 * (at % 128 + at / 128).min(60) as u16);
    let heights = Vec::from_iter((0..128 * 128).map(level));
    let terrain = Terrain::new((128, 128), &heights, &[0; 128 * 128], Edge::End).unwrap();
    let view = opening_view(&terrain, &Source::Seed { seed: 0, side: 128 });
    for reach in [0.0, 60.0] {
        let at = glam::dvec2(view.x, view.y) + crate::compass::heading(view.yaw_degrees) * reach;
        assert!(terrain.past_edge(at.x, at.y) < -5.0, "{view:?}");
    }
}
