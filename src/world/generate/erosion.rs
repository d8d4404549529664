//! Raises mountains in balance with the rivers that wear them down.
//!
//! Where uplift and erosion balance, ground is gentler the more land drains through it (the
//! stream-power law). So slopes give heights, heights give drainage, and drainage gives new slopes.
//! A few rounds on each of ever finer grids grow valleys that branch at every scale.

use glam::Vec2;

use crate::field::{bilinear, blur, place_of};
use crate::raster::{Edge, Raster};
use crate::{
    interpolate::mix,
    noise::{Noise, dice},
};

/// The side of each grid, a power of two, and how many times its slopes are revised.
const GRIDS: [(usize, usize); 5] = [(64, 8), (128, 5), (256, 4), (512, 2), (1024, 1)];

/// How the land wears.
pub struct Erosion {
    /// The fraction of the map that must drain through a stream to halve its slope.
    pub stream_area: f32,
    /// How much of its slope a hillside loses in the small gullies above the streams, from 0 to 1.
    pub gullying: f32,
    /// How much hard and soft rock vary the slope, from 0 to 1.
    pub cragginess: f32,
}

impl Erosion {
    /// The fraction of its steepness that ground keeps when `area`, a fraction of the map, drains
    /// by it.
    fn slope_kept(&self, area: f32) -> f32 {
        const GULLY_AREA: f32 = 4e-5;
        let gully = 1.0 - self.gullying * area / (area + GULLY_AREA);
        // The squared term levels the floors of the largest valleys, which the water then enters.
        let streams = area / self.stream_area;
        gully / (1.0 + streams + 0.3 * streams * streams)
    }
}

/// Heights from 0 to 1, on a grid that suits a map of `side` texels. `steepness` is the slope of
/// ground that no stream crosses; where it is 0 or less, the ground stays at 0 as an outlet.
pub fn erode(
    seed: u32,
    erosion: &Erosion,
    steepness: &Raster<f32>,
    side: usize,
    progress: impl Fn(f32),
) -> Raster<f32> {
    // The fraction of its full steepness that each cell keeps.
    let mut kept = Raster::from_fn(1, 1, |_, _| 1.0);
    let mut heights = kept.clone();
    let finest = side.next_power_of_two().clamp(128, 1024);
    for (cells, rounds) in GRIDS.into_iter().filter(|&(cells, _)| cells <= finest) {
        let size = [cells; 2];
        kept = Raster::tabulate(size, |x, y| bilinear(&kept, place_of(x, y, size), Edge::Wrap));
        let rock = Noise::new(seed, cells as u32 / 16);
        let full = Raster::tabulate(size, |x, y| {
            let place = place_of(x, y, size);
            let hardness = rock.fractal(place, 3, 0.9) + 0.8 * (dice(seed, x, y)[0] - 0.5);
            bilinear(steepness, place, Edge::Wrap) * (1.0 + erosion.cragginess * hardness).max(0.2)
        });
        let slopes =
            |kept: &Raster<f32>| Raster::tabulate(size, |x, y| full.row(y)[x] * kept.row(y)[x]);
        for _ in 0..rounds {
            let (heights, order) = climb(&slopes(&kept));
            let areas = drain(&heights, &order);

            kept = Raster::tabulate(size, |x, y| {
                let balanced = erosion.slope_kept(areas.row(y)[x] / (cells * cells) as f32);
                // Part steps keep streams from jumping about; large rivers cut down faster.
                let kept = kept.row(y)[x];
                mix(kept, balanced, if balanced < 0.15 { 0.85 } else { 0.5 })
            });
        }
        if cells == finest {
            heights = climb(&slopes(&kept)).0;
        }
        progress((cells * cells) as f32 / (finest * finest) as f32);
    }
    let heights = settle(&heights);
    let peak = heights.values.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
    heights.map(|height| height / peak)
}

/// The index of the cell `offset` from another, on a wrapping grid whose side is a power of two.
#[inline]
fn beside(index: usize, [east, south]: [isize; 2], side: usize) -> usize {
    let row = (index & !(side - 1)).wrapping_add_signed(south * side as isize) & (side * side - 1);
    row | index.wrapping_add_signed(east) & (side - 1)
}

/// The heights, in cells, that have the given slopes, by fast marching up from the outlets; and the
/// cells in the order reached, so that each has a way down among those before it.
fn climb(slopes: &Raster<f32>) -> (Raster<f32>, Vec<u32>) {
    /// Buckets of nearly equal height stand in for a heap, at a fraction of its cost.
    const BUCKETS_PER_CELL: f32 = 24.0;
    let side = slopes.width;
    let mut heights = slopes.map(|slope| if slope > 0.0 { f32::INFINITY } else { 0.0 });
    let mut reached = vec![false; side * side];
    let mut order = Vec::with_capacity(side * side);
    let outlets = (0..).zip(&slopes.values).filter(|&(_, &slope)| slope <= 0.0);
    let mut buckets: Vec<Vec<u32>> = vec![outlets.map(|(index, _)| index).collect()];
    let mut current = 0;
    let mut next = 0;
    while current < buckets.len() {
        let Some(&index) = buckets[current].get(next) else {
            buckets[current] = Vec::new();
            (current, next) = (current + 1, 0);
            continue;
        };
        next += 1;
        if std::mem::replace(&mut reached[index as usize], true) {
            continue;
        }
        order.push(index);
        for offset in [[-1, 0], [1, 0], [0, -1], [0, 1]] {
            let cell = beside(index as usize, offset, side);
            if reached[cell] || slopes.values[cell] <= 0.0 {
                continue;
            }
            let at = |offset| heights.values[beside(cell, offset, side)];
            let feet = Vec2::new(at([-1, 0]).min(at([1, 0])), at([0, -1]).min(at([0, 1])));
            let height = rest_on(feet, slopes.values[cell]);
            if height < heights.values[cell] {
                heights.values[cell] = height;
                let bucket = ((height * BUCKETS_PER_CELL) as usize).max(current);
                buckets.resize_with(buckets.len().max(bucket + 1), Vec::new);
                buckets[bucket].push(cell as u32);
            }
        }
    }
    (heights, order)
}

/// The height of a plane of the given slope through the lowest neighbour along each axis.
#[inline]
fn rest_on(feet: Vec2, slope: f32) -> f32 {
    let gap = (feet.x - feet.y).abs();
    if gap < slope {
        0.5 * (feet.x + feet.y + (2.0 * slope * slope - gap * gap).sqrt())
    } else {
        feet.min_element() + slope
    }
}

/// How many cells drain through each. Water splits among lower neighbours, strongly favouring the
/// steepest: sending it all one way would draw streams along the grid.
fn drain(heights: &Raster<f32>, order: &[u32]) -> Raster<f32> {
    const OFFSETS: [[isize; 2]; 8] =
        [[-1, 0], [1, 0], [0, -1], [0, 1], [-1, -1], [1, -1], [-1, 1], [1, 1]];
    let mut areas = heights.map(|_| 1.0);
    for index in order.iter().rev().map(|&index| index as usize) {
        let height = heights.values[index];
        if height == 0.0 {
            continue;
        }
        let cells = OFFSETS.map(|offset| beside(index, offset, heights.width));
        let pulls: [f32; 8] = std::array::from_fn(|way| {
            let drop = (height - heights.values[cells[way]]).max(0.0);
            let slope_squared = drop * drop * if way < 4 { 1.0 } else { 0.5 };
            slope_squared * slope_squared
        });
        let area_per_pull = areas.values[index] / (pulls.iter().sum::<f32>() + 1e-24);
        for (cell, pull) in cells.into_iter().zip(pulls) {
            areas.values[cell] += area_per_pull * pull;
        }
    }
    areas
}

/// Lets debris fill the creases of gullies, and leaves the ridges sharp.
fn settle(heights: &Raster<f32>) -> Raster<f32> {
    let smooth = blur(heights, Edge::Wrap);
    Raster::tabulate([heights.width, heights.height], |x, y| {
        let sharp = heights.row(y)[x];
        let smooth = smooth.row(y)[x];
        mix(sharp, smooth, if smooth > sharp { 1.0 } else { 0.3 })
    })
}
