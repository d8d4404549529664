//! Finds the terrain's own plants that are in view.

use glam::{DVec2, IVec2};

use super::plants::PlantView;
use crate::{
    Edge,
    render::view::View,
    terrain::{GROVE_UNITS, Plant},
};

/// The plants have faded into the ground's own forest when they are this few pixels
/// high, or this far off.
const SMALLEST_PIXELS: f32 = 4.6;
const FARTHEST_UNITS: f64 = 600.0;
/// The fraction of its range over which a plant fades.
const FADING_FRACTION: f32 = 0.4;

/// Lists one of so many parts of them.
pub fn list(views: &mut Vec<PlantView>, view: &View, part: usize, parts: usize) {
    let View { terrain, lens, eye, .. } = view;
    let extent = DVec2::from(terrain.extent);
    let range_per_size = lens.focal_pixels.y as f32 / SMALLEST_PIXELS;
    let range = view.settings.distance.min(FARTHEST_UNITS).min(4.0 * extent.min_element());
    let range = range.min(f64::from(terrain.plants.tallest_units * range_per_size));
    let [first, last] =
        [-range, range].map(|reach| ((eye.truncate() + reach) / extent).floor().as_ivec2());
    let [first, last] = if terrain.edge == Edge::End { [IVec2::ZERO; 2] } else { [first, last] };
    for copy in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| glam::ivec2(x, y)))
    {
        // A mirrored copy of the map is measured back from its far corner.
        let flipped = (copy & i32::from(terrain.edge == Edge::Mirror)).as_dvec2();
        let sense = (1.0 - 2.0 * flipped).extend(1.0);
        let eye = ((eye.truncate() - (copy.as_dvec2() + flipped) * extent) * sense.truncate())
            .extend(eye.z);
        let groves = terrain.plants.groves_between(eye.truncate() - range, eye.truncate() + range);
        for grove in groves.skip(part).step_by(parts) {
            let offset = lens.bent((grove.centre.as_dvec3() - eye) * sense);
            let radius = GROVE_UNITS + f64::from(grove.half_height);
            if offset.length() > range + radius || !lens.may_see(offset, radius) {
                continue;
            }
            for plant in &grove.plants {
                let foot = lens.bent((plant.foot.as_dvec3() - eye) * sense).as_vec3();
                let range = (range as f32).min(plant.height_units * range_per_size);
                let opacity = (range - foot.length()) / (range * FADING_FRACTION);
                if opacity > 0.0 {
                    let sunlight = if flipped == DVec2::ZERO { plant.sunlight } else { u8::MAX };
                    let plant = &Plant { sunlight, ..*plant };
                    PlantView::place(views, lens, plant, foot, opacity.min(1.0));
                }
            }
        }
    }
}
