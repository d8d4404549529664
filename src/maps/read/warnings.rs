//! Notices heights that cannot be right, and says which flag may be wrong.

use std::ops::RangeInclusive;

use super::{Length, voids};
use crate::{Encoding, maps::geo::System, raster::Raster};

/// A smaller map says too little about what is usual in it.
pub const LEAST_SIDE: usize = 12;
const MOST_SAMPLED_SIDE: usize = 256;
/// White noise has a roughness of 1, and the coarsest real maps about 0.5.
const NOISE: f64 = 0.75;
/// A surveyed sea is no further than this from 0.
pub const TIDE_METRES: f64 = 3.0;
const EARTH_METRES: RangeInclusive<f64> = -11_500.0..=9_000.0;
/// Olympus Mons is the highest summit of any planet.
const PLANET_METRES: RangeInclusive<f64> = -23_000.0..=23_000.0;
/// A spike stands clear of all its neighbours by this much, and by this many times both a cell's
/// side and their own relief.
const SPIKE_METRES: f64 = 1000.0;
const SPIKE_RATIO: f32 = 4.0;
/// With more than one in this many cells, they are no longer lone.
const CELLS_PER_SPIKE: usize = 128;

pub fn of_noise(heights: &Raster<f32>, is_headerless: bool) -> Option<String> {
    if heights.width.min(heights.height) < LEAST_SIDE {
        return None;
    }
    let [across, down] = roughness(heights, |height| height);
    if !is_headerless {
        return (across.min(down) > NOISE).then(|| {
            "its heights look like noise; if they are packed into colours, \
             use tiles that were never resized or compressed with loss"
                .into()
        });
    }
    let advice = if across > NOISE {
        "check --byte-order, --raw-type and --raw-size"
    } else if down > 0.3 && down > 4.0 * across {
        "its rows do not line up, so give its true width with --raw-size WxH"
    } else {
        return None;
    };
    Some(format!("its heights look like noise; {advice}"))
}

/// Rocks in an open sea are as unlike their neighbours as noise is.
pub fn is_open_sea(heights: &Raster<f32>, unit: Length) -> bool {
    let is_land = |height: &&f32| f64::from(height.abs()) * unit.metres > TIDE_METRES;
    10 * heights.values.iter().filter(is_land).count() < heights.values.len()
}

/// Whether colours that were unpacked so are a real place's heights, and no picture.
pub fn is_packed_terrain(heights: &Raster<f32>, encoding: Encoding) -> bool {
    // What one level of a picture's red would be, and the deepest ground.
    let (level_metres, floor_metres) = match encoding {
        Encoding::Terrarium => (256.0, *EARTH_METRES.start()),
        // Any picture without red unpacks to a deep sea bed.
        Encoding::TerrainRgb => (6553.6, -3400.0),
    };
    let [lowest, highest] = voids::range(&heights.values).map(f64::from);
    let rows = || heights.values.chunks(heights.width);
    let steps = || rows().flat_map(|row| row.windows(2)).map(|pair| (pair[0] - pair[1]).abs());
    // A picture's steps are tiny or whole levels, and the ground's are mostly in between.
    let count = |levels: std::ops::Range<f32>| {
        steps().filter(|step| levels.contains(&(step / level_metres))).count()
    };
    floor_metres <= lowest
        && lowest < highest
        && EARTH_METRES.contains(&highest)
        && count(0.875..f32::INFINITY) <= count(0.125..0.875)
        && of_noise(heights, false).is_none()
}

/// Along rows and down columns: how much neighbours differ, against any two cells. NaN if flat.
pub fn roughness(heights: &Raster<f32>, value: impl Fn(f32) -> f32) -> [f64; 2] {
    // An odd stride, so as not to fall in step with a pattern of bytes.
    let [columns, rows] =
        heights.size().map(|side| (1..side).step_by((side / MOST_SAMPLED_SIDE) | 1));
    let cells = rows.flat_map(|y| columns.clone().map(move |x| [(x, y), (x - 1, y), (x, y - 1)]));
    let cells: Vec<_> = cells
        .map(|cells| cells.map(|(x, y)| f64::from(value(heights.row(y)[x]))))
        .filter(|cells| cells.iter().all(|height| height.is_finite()))
        .collect();
    let mean = cells.iter().map(|cell| cell[0]).sum::<f64>() / cells.len() as f64;
    let squares =
        |gap: &dyn Fn(&[f64; 3]) -> f64| cells.iter().map(|cell| gap(cell).powi(2)).sum::<f64>();
    let any_two = 2.0 * squares(&|cell| cell[0] - mean);
    [1, 2].map(|neighbour| (squares(&|cell| cell[0] - cell[neighbour]) / any_two).sqrt())
}

pub fn of_range(
    metres: [f64; 2],
    system: Option<&System>,
    encoding: Option<Encoding>,
) -> Option<String> {
    let [lowest, highest] = metres;
    let possible =
        if system.is_none_or(System::is_on_earth) { EARTH_METRES } else { PLANET_METRES };
    let advice = match encoding {
        _ if lowest > highest || metres.iter().all(|metres| possible.contains(metres)) => {
            return None;
        }
        Some(_) => "leave out --encoding",
        None => {
            "if they are in another unit give --height-scale, and if some mark voids declare that NoData value"
        }
    };
    Some(format!(
        "its heights run from {lowest:.0} to {highest:.0} m, which no real ground does; {advice}"
    ))
}

/// Levels each lone spike or pit with its neighbours, and says so if there is any.
pub fn mend_spikes(
    heights: &mut Raster<f32>,
    unit: Length,
    cell_metres: Option<[f64; 2]>,
) -> Option<String> {
    let Raster { width, height, .. } = *heights;
    if width.min(height) < LEAST_SIDE {
        return None;
    }
    let cell_metres = cell_metres.map_or(0.0, |[wide, tall]| wide.max(tall));
    let least_leap = (SPIKE_METRES.max(f64::from(SPIKE_RATIO) * cell_metres) / unit.metres) as f32;
    let mended = |x: usize, y: usize| {
        let own = heights.row(y)[x];
        // Most cells are cleared by one look.
        if own.is_nan() || (own - heights.row(y)[x.abs_diff(1)]).abs() < least_leap {
            return None;
        }
        let near = |at: usize, side: usize| at.saturating_sub(1)..side.min(at + 2);
        let around = near(y, height).flat_map(|y| near(x, width).map(move |x| (x, y)));
        let around = around.filter(|&at| at != (x, y)).map(|(x, y)| heights.row(y)[x]);
        let around: Vec<_> = around.filter(|height| !height.is_nan()).collect();
        let [low, high] = voids::range(&around);
        let is_spike = around.len() >= 3
            && (own - high).max(low - own) > least_leap.max(SPIKE_RATIO * (high - low));
        is_spike.then(|| (x, y, around.iter().sum::<f32>() / around.len() as f32))
    };
    let most = width * height / CELLS_PER_SPIKE;
    let cells = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    let spikes: Vec<_> = cells.filter_map(|(x, y)| mended(x, y)).take(most + 1).collect();
    let &(x, y, _) = spikes.first().filter(|_| spikes.len() <= most)?;
    let first = voids::spike_warning(heights, [x, y]);
    spikes.iter().for_each(|&(x, y, level)| heights.values[y * width + x] = level);
    let others =
        if spikes.len() > 1 { format!(", and {} more", spikes.len() - 1) } else { String::new() };
    Some(first + &others)
}
