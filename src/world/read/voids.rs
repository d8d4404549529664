//! Finds the cells that hold no height, and fills them from their surroundings.

use std::ops::RangeInclusive;

use crate::raster::{Edge, Raster};

/// SRTM's void, which files made from it often fail to declare.
const SRTM_VOID: f32 = -32768.0;
/// Only a marker such as `-f32::MAX` is this large. Sums of smaller values stay finite.
const LARGEST_HEIGHT: f32 = 1e30;
/// Enough to blend a level's guess into the rim of a void.
const SMOOTHING_SWEEPS: usize = 4;

/// The range of the true heights, and the count of the rest.
pub struct Survey {
    pub min: f32,
    pub max: f32,
    pub nodata_cells: usize,
}

/// Replaces every kind of void with NaN.
pub fn mark(heights: &mut [f32], nodata: Option<f32>) -> Survey {
    let mut survey = Survey { min: f32::INFINITY, max: f32::NEG_INFINITY, nodata_cells: 0 };
    for height in heights {
        if height.abs() < LARGEST_HEIGHT && *height != SRTM_VOID && Some(*height) != nodata {
            survey.min = survey.min.min(*height);
            survey.max = survey.max.max(*height);
        } else {
            *height = f32::NAN;
            survey.nodata_cells += 1;
        }
    }
    survey
}

/// Stretches a smooth sheet over each run of NaNs. At least one height must be known.
///
/// A half-size copy is filled first and gives the first guess, so wide voids need no more sweeps
/// than narrow ones, and the time is linear in the cells.
pub fn fill(heights: &mut Raster<f32>, range: RangeInclusive<f32>) {
    let is_void = heights.map(f32::is_nan);
    if !is_void.values.contains(&true) {
        return;
    }
    let mut coarse = halve(heights);
    fill(&mut coarse, range.clone());

    let mut update = |value: &dyn Fn(&Raster<f32>, isize, isize) -> f32| {
        for y in 0..heights.height {
            for (x, _) in is_void.row(y).iter().enumerate().filter(|(_, void)| **void) {
                // Rounding could otherwise leave a mean just outside the range.
                heights.values[y * is_void.width + x] =
                    value(heights, x as isize, y as isize).clamp(*range.start(), *range.end());
            }
        }
    };
    update(&|_, x, y| coarse.at(x / 2, y / 2, Edge::Mirror));
    for _ in 0..SMOOTHING_SWEEPS {
        update(&|heights, x, y| {
            let at = |x, y| heights.at(x, y, Edge::Mirror);
            (at(x, y - 1) + at(x, y + 1) + at(x + 1, y) + at(x - 1, y)) / 4.0
        });
    }
}

/// The mean of the known heights in each 2×2 block, or NaN where there are none.
fn halve(heights: &Raster<f32>) -> Raster<f32> {
    Raster::from_fn(heights.width.div_ceil(2), heights.height.div_ceil(2), |x, y| {
        let (sum, count) = [(0, 0), (1, 0), (0, 1), (1, 1)]
            .map(|(dx, dy)| heights.at(2 * x as isize + dx, 2 * y as isize + dy, Edge::Mirror))
            .into_iter()
            .filter(|height| !height.is_nan())
            .fold((0.0, 0.0), |(sum, count), height| (sum + height, count + 1.0));
        sum / count
    })
}
