//! Finds a sea that was surveyed as it stood, a little off 0, and tells it from a polder.

use super::search::{COAST_METRES, WaterSearch, fraction};
use crate::maps::read::TIDE_METRES;
use crate::maps::region::{Region, Regions, beside, border};

/// A sheet further from 0 that is not exactly level is more often a polder than a sea.
const RIPPLED_TIDE_METRES: f64 = 1.5;
/// A sheet has this many cells for each on its rim. The foot of a slope has fewer.
const SHEET_CELLS_PER_RIM_CELL: usize = 3;
/// Nine tenths of a rippled sea are within this of its level.
const RIPPLE_METRES: f64 = 0.3;
/// A cell's distance from the level, against that from its neighbour. Pure noise has 0.7.
const SHAPELESS_RATIO: f64 = 1.2;
/// The fraction of the steps in a sea that run straight on, as the seams of tiles do.
const STRAIGHT_FRACTION: f32 = 0.85;

#[derive(Default)]
pub struct Tide {
    pub sea: Vec<Region>,
    /// In the file's own units, and 0 if there is no such sea.
    pub height: f32,
    /// A warning, if the heights cannot tell a sea from a polder.
    pub warning: Option<String>,
}

impl WaterSearch<'_> {
    pub(super) fn tide(&self, flats: &[Region]) -> Tide {
        let has_sea_at_0 = flats.iter().any(|flat| self.metres(flat.cells[0] as usize) == 0.0);
        let sea = self.level_tides(flats, has_sea_at_0);
        // At the lowest, so that no shore is left under the sea.
        match sea.iter().flat_map(Region::indices).map(|cell| self.height(cell)).reduce(f32::min) {
            Some(height) => Tide { sea, height, warning: None },
            // What lies below a sea, and apart from it, is behind a dyke.
            None if has_sea_at_0 => Tide::default(),
            None => self.rippled_tide(0.0).or_else(|| self.high_tide()).unwrap_or_default(),
        }
    }

    /// Each tile's sea is exactly level, at the tide of its own day.
    fn level_tides(&self, flats: &[Region], has_sea_at_0: bool) -> Vec<Region> {
        let is_tidal = |flat: &&Region| self.metres(flat.cells[0] as usize).abs() <= TIDE_METRES;
        let flats: Vec<_> = flats.iter().filter(is_tidal).collect();
        let mut levels = Vec::from_iter(flats.iter().map(|it| self.height(it.cells[0] as usize)));
        levels.sort_by(f32::total_cmp);
        levels.dedup();
        if levels.iter().all(|level| *level == 0.0) {
            return Vec::new();
        }
        // Below 0, also the coves that are too small to be flats.
        let mut is_sheet = self.elevation.heights.map(|it| it < 0.0 && levels.contains(&it)).values;
        flats.into_iter().flat_map(Region::indices).for_each(|cell| is_sheet[cell] = true);
        let belongs = |cell: usize| is_sheet[cell] && !self.is_void(cell);
        let is_rounded = levels.iter().all(|level| level.fract() == 0.0);
        let step_metres = self.step_metres().min(if is_rounded { 1.0 } else { 0.1 });

        let size = self.elevation.heights.size();
        let is_sea = |sheet: &Region| {
            let (mut rises, mut steps) = (Vec::new(), Vec::new());
            for cell in sheet.indices() {
                for next in beside(size, cell).filter(|&next| !self.is_void(next)) {
                    if !belongs(next) {
                        rises.push(self.metres(next) - self.metres(cell));
                    } else if self.height(next) > self.height(cell) {
                        steps.push([cell, next]);
                    }
                }
            }
            let is_tide = match steps.is_empty() {
                true => self.metres(sheet.cells[0] as usize) < 0.0 && !has_sea_at_0,
                false => {
                    fraction(steps.into_iter(), |step| self.runs_on(step)) >= STRAIGHT_FRACTION
                }
            };
            is_tide && self.are_banks(&rises, step_metres)
        };
        let mut regions = Regions::new(size);
        let mut sea_from = |start| regions.spread(start, belongs).filter(is_sea);
        let mut sea: Vec<_> = border(size).filter_map(&mut sea_from).collect();
        if sea.iter().all(|sheet| sheet.cells.len() < self.least_cells) {
            return Vec::new();
        }
        sea.extend((0..is_sheet.len()).filter_map(sea_from));
        sea
    }

    /// Whether the step between two cells is also there one row or column further along it.
    fn runs_on(&self, step: [usize; 2]) -> bool {
        let heights = &self.elevation.heights;
        let along = if step[0].abs_diff(step[1]) == 1 { heights.width } else { 1 };
        step.iter().all(|&cell| heights.values.get(cell + along) == Some(&self.height(cell)))
    }

    /// Above 0, only the lowest ground along the edge can be the sea.
    fn high_tide(&self) -> Option<Tide> {
        let edge = border(self.elevation.heights.size()).filter(|&cell| !self.is_void(cell));
        let trough_metres = quantile(edge.map(|cell| self.metres(cell)), 0.05)?;
        let is_tidal = (-RIPPLE_METRES..TIDE_METRES).contains(&trough_metres);
        is_tidal.then(|| self.rippled_tide(trough_metres + 2.0 * RIPPLE_METRES))?
    }

    /// A laser sees water as a sheet of noise. A polder has some shape, and no hills for a shore.
    fn rippled_tide(&self, ceiling_metres: f64) -> Option<Tide> {
        let is_below = |cell, metres| self.metres(cell) < metres && !self.is_void(cell);
        let sheets = self.large_at_edge(|cell| is_below(cell, ceiling_metres));
        let below = || sheets.iter().flat_map(Region::indices);
        let level = quantile(below().map(|cell| self.metres(cell)), 0.5)?;
        let offset = |cell| (self.metres(cell) - level).abs();
        let ripple = quantile(below().map(offset), 0.9)?;
        if level < -TIDE_METRES || ripple > RIPPLE_METRES {
            return None;
        }
        let pairs = || below().filter(|&cell| cell > 0 && is_below(cell - 1, ceiling_metres));
        let jitter: f64 =
            pairs().map(|cell| (self.metres(cell) - self.metres(cell - 1)).abs()).sum();
        let is_shapeless = pairs().map(offset).sum::<f64>() <= SHAPELESS_RATIO * jitter;
        // Low ground above 0 is usual, and worth a warning only if it looks like water.
        let is_broad = |it: &Region| it.cells.len() > SHEET_CELLS_PER_RIM_CELL * it.rim.len();
        if ceiling_metres > 0.0 && !(is_shapeless && ripple > 0.0 && sheets.iter().any(is_broad)) {
            return None;
        }

        // The crests of a sea that is just below 0 are above it.
        let waterline = (level + 2.5 * ripple).max(0.0);
        let ground = (0..self.elevation.heights.values.len()).filter(|&cell| !self.is_void(cell));
        let land = ground.map(|cell| self.metres(cell)).filter(|metres| *metres >= waterline);
        let has_hills = fraction(land, |metres| metres > COAST_METRES) > 0.25;
        if !(is_shapeless && has_hills && level.abs() <= RIPPLED_TIDE_METRES) {
            let warning = format!(
                "the level ground at {level:.1} m is kept dry, as a polder; \
                 if it is the sea, give --water-level {waterline:.1}"
            );
            return Some(Tide { warning: Some(warning), ..Tide::default() });
        }
        Some(Tide {
            sea: self.large_at_edge(|cell| is_below(cell, waterline)),
            height: (level / self.elevation.unit.metres) as f32,
            warning: Some(format!(
                "the level ground at {level:.1} m is taken as the sea; \
                 if it is a polder, give --water-level -1000"
            )),
        })
    }

    fn height(&self, cell: usize) -> f32 {
        self.elevation.heights.values[cell]
    }
}

/// The value that a fraction of the others lie below.
fn quantile(values: impl Iterator<Item = f64>, fraction: f64) -> Option<f64> {
    let mut values: Vec<_> = values.collect();
    let rank = (values.len().checked_sub(1)? as f64 * fraction) as usize;
    Some(*values.select_nth_unstable_by(rank, f64::total_cmp).1)
}
