//! Finds the cells that hold no height, and fills them from their surroundings.

use std::ops::RangeInclusive;

use super::Length;
use crate::maps::region::{Region, Regions};
use crate::raster::{Edge, Raster};

/// SRTM's void, which files made from it often fail to declare.
const SRTM_VOID: f32 = -32768.0;
/// What files use for voids without saying so: runs of nines and the like, and the ends of types.
const USUAL_MARKERS: [f32; 17] = [
    -999.0, -999.9, -9999.0, -9999.9, -9999.99, -32767.0, -99999.0, -999_999.0, -8888.0, -1e10,
    -1e20, 9999.0, 99999.0, 999_999.0, 1e20, 32767.0, 65535.0,
];
const WIDE_MARKERS: [f32; 3] = [i32::MIN as f32, i32::MAX as f32, u32::MAX as f32];
/// Such a value is a void if no other comes within this fraction of it.
const MARKER_GAP: f32 = 0.05;
/// Only a marker such as `-f32::MAX` is this large. Sums of smaller values stay finite.
const LARGEST_HEIGHT: f32 = 1e30;
/// Any coast is lower than this here and there, and a little more for each metre of a cell's side.
const CLIFF_METRES: f64 = 50.0;
/// Fewer zeros may be a cove at the foot of a cliff.
const LEAST_COLLAR_CELLS: usize = 24;
/// Enough to blend a level's guess into the rim of a void.
const SMOOTHING_SWEEPS: usize = 4;

/// Replaces every kind of void with NaN. Only measurements have undeclared ones.
/// Returns a warning if just one cell holds such a marker, which is more likely a fault.
pub fn mark(heights: &mut Raster<f32>, nodata: Option<f32>, is_measured: bool) -> Option<String> {
    let mut markers = Vec::new();
    let [mut lowest, mut highest] = [f32::INFINITY, f32::NEG_INFINITY];
    for (cell, height) in heights.values.iter_mut().enumerate() {
        if !(height.abs() < LARGEST_HEIGHT && *height != SRTM_VOID && Some(*height) != nodata) {
            *height = f32::NAN;
        } else if is_measured && (USUAL_MARKERS.contains(height) || WIDE_MARKERS.contains(height)) {
            markers.push(cell as u32);
        } else {
            [lowest, highest] = [lowest.min(*height), highest.max(*height)];
        }
    }
    // A trench that is 9999 m deep has ground nearly as deep beside it.
    let stands_apart =
        |marker: f32| (lowest - marker).max(marker - highest) > MARKER_GAP * marker.abs();
    markers.retain(|&cell| stands_apart(heights.values[cell as usize]));
    let lone = markers.first().filter(|_| markers.len() == 1).map(|&cell| cell as usize);
    let warning =
        lone.map(|cell| spike_warning(heights, [cell % heights.width, cell / heights.width]));
    markers.iter().for_each(|&cell| heights.values[cell as usize] = f32::NAN);
    warning
}

/// Replaces with NaN the zeros that pad a clipped or rotated survey: they reach the edge, and meet
/// the ground in a cliff all round.
pub fn mark_collar(heights: &mut Raster<f32>, unit: Length, cell_metres: Option<[f64; 2]>) {
    if !heights.values.contains(&0.0) {
        return;
    }
    let cliff = (CLIFF_METRES + 0.1 * cell_metres.map_or(0.0, |it| it[0].max(it[1]))) / unit.metres;
    let height = |cell: &u32| heights.values[*cell as usize];
    let is_blank = |cell: usize| heights.values[cell] == 0.0 || heights.values[cell].is_nan();
    let is_cut = |blank: &Region| {
        20 * blank.rim.iter().filter(|cell| height(cell).abs() < cliff as f32).count()
            < blank.rim.len()
    };
    let blanks = Regions::at_edge(heights.size(), is_blank).into_iter().filter(is_cut);
    let zeros: Vec<_> = blanks.flat_map(|it| it.cells).filter(|cell| height(cell) == 0.0).collect();
    if zeros.len() >= LEAST_COLLAR_CELLS {
        zeros.into_iter().for_each(|cell| heights.values[cell as usize] = f32::NAN);
    }
}

/// The lowest and the highest, voids aside. The first is the greater if there are only voids.
pub fn range(heights: &[f32]) -> [f32; 2] {
    let widen = |[low, high]: [f32; 2], &height: &f32| [low.min(height), high.max(height)];
    heights.iter().fold([f32::INFINITY, f32::NEG_INFINITY], widen)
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

/// The warning for a cell that is about to be levelled.
pub fn spike_warning(heights: &Raster<f32>, [x, y]: [usize; 2]) -> String {
    format!("levelled a lone spike of {} at column {x}, row {y}", heights.row(y)[x])
}
