//! Smooths the steps of 8-bit heights, which low sunlight would pick out as contour lines.

use super::Relief;
use crate::raster::Raster;

const PASSES: usize = 3;

/// The levels with their steps smoothed, or `None` if they are too many to show steps.
/// No level moves by more than half a step, so cliffs and shores stay where they are.
pub fn smooth(relief: &Relief) -> Option<Raster<u16>> {
    let half_step = step_levels(relief.levels)? / 2;
    let pass = |levels: &Raster<u16>| {
        let blurred = Relief { levels, ..*relief };
        Raster::tabulate(relief.size(), |x, y| {
            let sum = |[a, b, c]: [u16; 3]| u32::from(a) + u32::from(b) + u32::from(c);
            let [north, middle, south] = blurred.around(x, y);
            let mean = ((sum(north) + sum(middle) + sum(south)) / 9) as u16;
            let level = relief.levels.row(y)[x];
            let moved =
                mean.clamp(level.saturating_sub(half_step), level.saturating_add(half_step));
            if relief.is_drowned(level) || relief.is_drowned(moved) { level } else { moved }
        })
    };
    Some((1..PASSES).fold(pass(relief.levels), |levels, _| pass(&levels)))
}

/// The least gap between two levels in use, if no more than 256 are.
fn step_levels(levels: &Raster<u16>) -> Option<u16> {
    let mut seen = vec![false; 1 << 16];
    let first_sight = |&level: &u16| !std::mem::replace(&mut seen[usize::from(level)], true);
    let mut used: Vec<u16> = levels.values.iter().copied().filter(first_sight).take(257).collect();
    used.sort_unstable();
    used.windows(2).map(|pair| pair[1] - pair[0]).min().filter(|_| used.len() <= 256)
}
