//! The pose from which a map is first seen.

use glam::DVec2;
use voxelspace::{Camera, Edge, Source, Terrain};

use crate::compass::heading;

/// Looks up the lake, at a snow peak and its reflection.
const BUILT_IN_VIEW: [f64; 4] = [354.0, 404.0, 24.0, 57.0];
/// Places tried along each side of the map, headings tried at each, and soundings along each heading.
const PLACES: u32 = 20;
const HEADINGS: usize = 16;
const SOUNDINGS: usize = 24;
/// Heights tried over each place, in fractions of the relief.
const CLEARANCE_FRACTIONS: [f64; 3] = [0.2, 0.4, 0.7];
/// How much each heading in the frame counts, from left to right.
const HEADING_WEIGHTS: [f64; 5] = [0.4, 1.0, 1.3, 1.0, 0.4];
/// Slopes from the eye: the foot of the frame, and the skyline above which the land is a wall.
const LOWEST_SLOPE: f64 = -0.75;
const WALL_SLOPE: f64 = 0.22;
/// Of a map's shorter side, along the edge where it ends.
const MISTY_FRACTION: f64 = 0.06;
/// The view tilts down until the skyline is this far above its middle.
const SKYLINE_DEGREES: f64 = 12.0;
/// Against 0.05 for a plain, and up to 3.5 for a mountain's flank.
const WATER_INTEREST: f64 = 0.5;
/// A view with less of the ground ahead of it dry shows only sea.
const LEAST_LAND_FRACTION: f64 = 0.15;

/// A pose with open ground ahead and high ground beyond it, lit from the side.
pub fn opening_view(terrain: &Terrain, source: &Source) -> Camera {
    let [x, y, z, yaw_degrees] = BUILT_IN_VIEW;
    // Made much steeper or flatter, it is another landscape.
    let is_as_built = (80.0..200.0).contains(&(relief(terrain) / terrain.scale()));
    if *source == Source::BuiltIn && is_as_built {
        let lowest = terrain.height_at(x, y) + 0.08 * relief(terrain);
        return Camera::level(x, y, z.max(lowest), yaw_degrees);
    }
    let sun = heading(terrain.sun().azimuth_degrees);
    // Light from the side shows the relief, and light from ahead leaves it all in shadow.
    let favour = |ahead: DVec2| 0.15 * ahead.perp_dot(sun).abs() - 0.4 * ahead.dot(sun).max(0.0);
    let view = best_view(terrain, favour);
    // Beside a map's low land, open water would win.
    let is_at_sea =
        !source.files().0.is_empty() && land_fraction(terrain, &view) < LEAST_LAND_FRACTION;
    if is_at_sea { search(terrain, 0.0, favour) } else { view }
}

/// Of the ground in the middle of the frame, out to twice the subject's range.
fn land_fraction(terrain: &Terrain, view: &Camera) -> f64 {
    let is_land = |index: &u32| {
        let direction = heading(view.yaw_degrees + 15.0 * (f64::from(index % 5) - 2.0));
        let range_units = subject_units(terrain) * f64::from(index / 5 + 1) / 4.0;
        let at = DVec2::new(view.x, view.y) + direction * range_units;
        !terrain.is_water_at(at.x, at.y)
    };
    (0..40).filter(is_land).count() as f64 / 40.0
}

/// How far off a view's subject is. Low hills are looked at from closer by.
fn subject_units(terrain: &Terrain) -> f64 {
    let side_units = 1024.0 * terrain.scale();
    (2.5 * relief(terrain)).clamp(0.05 * side_units, 0.4 * side_units)
}

/// The view that shows most of the land. `favour` adds a fraction to the appeal of a direction.
pub(super) fn best_view(terrain: &Terrain, favour: impl Fn(DVec2) -> f64) -> Camera {
    search(terrain, WATER_INTEREST, favour)
}

fn search(terrain: &Terrain, water_interest: f64, favour: impl Fn(DVec2) -> f64) -> Camera {
    let (side_units, subject_units) = (1024.0 * terrain.scale(), subject_units(terrain));
    let ranges: [f64; SOUNDINGS] = std::array::from_fn(|index| {
        subject_units * libm::exp2(6.0 * index as f64 / SOUNDINGS as f64 - 4.0)
    });
    let bearing = |index: usize| (index * 360) as f64 / HEADINGS as f64 + 10.0;

    // Among needles, only the top quarter has room for a view.
    let lowest_eye_z =
        terrain.height_range()[1] - (0.35 * subject_units).max(relief(terrain) / 4.0);

    let highest_eye_z = terrain.cloud_heights()[0] - 0.02 * side_units;

    let mut best = (f64::NEG_INFINITY, Camera::default());
    for index in 0..PLACES * PLACES {
        let cell = DVec2::new((index % PLACES).into(), (index / PLACES).into());
        let at = (cell + 0.5) / f64::from(PLACES) * DVec2::from(terrain.extent());
        let profiles: [_; HEADINGS] = std::array::from_fn(|index| {
            let direction = heading(bearing(index));
            ranges.map(|range| {
                Sounding::take(terrain, at, direction, range, subject_units, water_interest)
            })
        });
        let ground = terrain.height_around(at.x, at.y, 0.02 * subject_units);
        for fraction in CLEARANCE_FRACTIONS {
            let z = ground + (fraction * relief(terrain).min(subject_units)).max(0.01 * side_units);
            let z = z.max(lowest_eye_z);
            let sights = profiles.each_ref().map(|profile| Sight::along(profile, z));
            for middle in 0..HEADINGS {
                let in_frame = |column: usize| &sights[(middle + HEADINGS + column - 2) % HEADINGS];
                let weighted = HEADING_WEIGHTS.iter().enumerate();
                let appeal: f64 = weighted.map(|(at, weight)| weight * in_frame(at).appeal).sum();
                let appeal = appeal + appeal.abs() * favour(heading(bearing(middle)));
                // Any view from under the clouds is better than one from among them.
                let appeal = appeal - (z - highest_eye_z).max(0.0) / terrain.scale();
                if appeal > best.0 && faces_inwards(terrain, at, heading(bearing(middle))) {
                    let skyline = (1..=3).map(|at| in_frame(at).skyline_slope).fold(0.0, f64::max);
                    let pitch_degrees = libm::atan(skyline).to_degrees() - SKYLINE_DEGREES;
                    // A level view is the fastest to draw, so a slight tilt is not worth having.
                    let pitch_degrees =
                        if pitch_degrees < -5.0 { pitch_degrees.round() } else { 0.0 };
                    let level = Camera::level(at.x, at.y, z, bearing(middle));
                    best = (appeal, Camera { pitch_degrees, ..level });
                }
            }
        }
    }
    best.1
}

/// On a map that ends, a view starts clear of the mist, and has half of the map's breadth ahead.
fn faces_inwards(terrain: &Terrain, eye: DVec2, ahead: DVec2) -> bool {
    let extent = DVec2::from(terrain.extent());
    let is_inside =
        |at: DVec2| terrain.past_edge(at.x, at.y) < -MISTY_FRACTION * extent.min_element();
    terrain.edge() != Edge::End || is_inside(eye) && is_inside(eye + ahead * extent / 2.0)
}

fn relief(terrain: &Terrain) -> f64 {
    let [lowest, highest] = terrain.height_range();
    highest - lowest
}

/// The ground at one range from the eye.
struct Sounding {
    range_units: f64,
    height: f64,
    /// Of each fraction of the frame that it fills.
    worth: f64,
    is_close: bool,
}

impl Sounding {
    fn take(
        terrain: &Terrain,
        eye: DVec2,
        direction: DVec2,
        range_units: f64,
        subject_units: f64,
        water_interest: f64,
    ) -> Self {
        let at = eye + direction * range_units;
        let height = terrain.height_at(at.x, at.y);
        let farness = range_units / subject_units;
        let height_fraction = (height - terrain.height_range()[0]) / relief(terrain).max(1e-9);
        let is_on_map = at.clamp(DVec2::ZERO, terrain.extent().into()) == at;
        let is_water = terrain.water_height().is_some_and(|water| height <= water + 1e-6);
        // Flanks show the land's form, and a plateau does not.
        let before = at - direction * 0.1 * range_units;
        let grade = (height - terrain.height_at(before.x, before.y)) / (0.1 * range_units);
        let steepness = (grade * subject_units / relief(terrain).max(1e-9)).clamp(0.0, 2.5);
        let interest =
            if is_water { water_interest } else { 0.05 + steepness * (0.4 + height_fraction) };
        let off_map_fraction = if terrain.edge() == Edge::End { 0.0 } else { 0.4 };
        let worth = (farness * farness).min(1.0)
            * interest
            * if is_on_map { 1.0 } else { off_map_fraction };
        Self { range_units, height, worth, is_close: farness < 0.5 }
    }
}

/// What one column of the frame shows.
struct Sight {
    appeal: f64,
    skyline_slope: f64,
}

impl Sight {
    /// Favours a frame that is filled by high ground some way off, with room to fly before it.
    fn along(profile: &[Sounding], eye_z: f64) -> Self {
        let mut appeal = 0.0;
        let mut skyline_slope = LOWEST_SLOPE;
        for sounding in profile {
            let slope = (sounding.height - eye_z) / sounding.range_units;
            if slope > skyline_slope {
                let wall_slope = if sounding.is_close { -0.1 } else { WALL_SLOPE };
                let wall = (slope - skyline_slope.max(wall_slope)).max(0.0);
                // What stands against the sky counts double.
                let towering = (slope.min(wall_slope) - skyline_slope.max(0.0)).max(0.0);
                appeal += (slope - skyline_slope - wall + towering) * sounding.worth - 3.0 * wall;
                skyline_slope = slope;
            }
        }
        Self { appeal, skyline_slope }
    }
}
