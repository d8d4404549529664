//! The pose from which a map is first seen.

use glam::DVec2;
use voxelspace::{Camera, Source, Terrain};

use crate::{compass::heading, scale::map_scale};

/// Looks up the lake, at a snow peak and its reflection.
const BUILT_IN_VIEW: [f64; 4] = [354.0, 404.0, 24.0, 57.0];
/// From valley to peak on a mountainous 1024² map.
const TYPICAL_RELIEF_UNITS: f64 = 120.0;
/// Places tried along each side of the map, and headings tried at each.
const PLACES: u32 = 14;
const HEADINGS: u32 = 8;

/// A pose with open ground ahead and high ground beyond it.
pub fn opening_view(terrain: &Terrain, source: &Source) -> Camera {
    let [lowest, highest] = terrain.height_range();
    // Low hills are looked at from closer by.
    let scale = ((highest - lowest) / TYPICAL_RELIEF_UNITS)
        .clamp(map_scale(terrain) / 2.5, map_scale(terrain));
    let clearance = (0.16 * (highest - lowest)).max(14.0 * scale);
    let above = |at: DVec2| terrain.height_around(at.x, at.y, 4.0 * scale) + clearance;
    if *source == Source::BuiltIn {
        let [x, y, z, yaw] = BUILT_IN_VIEW;
        return Camera::level(x, y, z.max(terrain.height_at(x, y) + clearance / 2.0), yaw);
    }

    let place = |index: u32| {
        let cell = DVec2::new((index % PLACES).into(), (index / PLACES).into());
        (cell + 0.5) / f64::from(PLACES) * DVec2::from(terrain.extent())
    };
    let poses = (0..PLACES * PLACES).map(place).flat_map(|at| {
        (0..HEADINGS).map(move |turn| {
            Camera::level(at.x, at.y, above(at), f64::from(turn * 360 / HEADINGS + 20))
        })
    });
    let scored = poses.map(|camera| (appeal(terrain, &camera, scale), camera));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map_or_else(Camera::default, |(_, camera)| camera)
}

/// Favours a skyline that is high, far and on the map itself, over a foreground that stays low.
fn appeal(terrain: &Terrain, camera: &Camera, scale: f64) -> f64 {
    let eye = DVec2::new(camera.x, camera.y);
    let extent = DVec2::from(terrain.extent());
    let [lowest, highest] = terrain.height_range();
    let mut appeal = 0.0;
    let underfoot = terrain.height_at(eye.x, eye.y);
    for turn in [-30.0, -15.0, 0.0, 15.0, 30.0] {
        let direction = heading(camera.yaw_degrees + turn);
        let mut skyline = -0.4_f64;
        for step in 1..=16 {
            let distance = f64::from(step) * 32.0 * scale;
            let share = f64::from(step) / 16.0;
            let at = eye + direction * distance;
            let height = terrain.height_at(at.x, at.y);
            let slope = (height - camera.z) / distance;
            if slope > skyline {
                // Ground that towers close by is a wall, not a view.
                let worth = if step <= 4 && slope > 0.0 {
                    -2.0
                } else {
                    share.min(0.5)
                        * (1.0 + 2.5 * (height - underfoot) / (highest - lowest).max(1e-9)).max(0.5)
                };
                let on_map = at.clamp(DVec2::ZERO, extent) == at;
                let water = terrain.water_height().is_some_and(|water| height <= water + 1e-6);
                appeal += (slope - skyline) * if on_map { worth } else { worth.min(0.0) };
                appeal += if water && step <= 5 { 0.025 } else { 0.0 };
                skyline = slope;
            }
        }
    }
    // Light from the side shows the relief, and light from ahead leaves it all in shadow.
    let ahead = heading(camera.yaw_degrees);
    let sun = heading(terrain.sun().azimuth_degrees);
    appeal + appeal.abs() * (0.15 * ahead.perp_dot(sun).abs() - 0.5 * ahead.dot(sun).max(0.0))
}
