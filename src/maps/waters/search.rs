//! What a real place's heights show of seas and lakes.

use std::ops::RangeInclusive;

use crate::maps::read::Elevation;
use crate::maps::region::{Region, Regions};
use crate::raster::Raster;

/// A quarter of a coast is lower than this, and a little more for each metre of a cell's side.
pub const COAST_METRES: f64 = 10.0;
/// Drained land lies a few metres down, and a sea bed is on average deeper than this.
const SHALLOWEST_SEA_METRES: f64 = 5.0;
/// The fraction of a lake's rim that is above it. The rest is its outlet, its dam, or noise.
const BANKED_FRACTION: f32 = 0.85;
/// Most of a bank is steeper than this rise over run.
const BANK_SLOPE: f64 = 0.005;
/// The large basins that are dry below sea level, by longitude and latitude.
const DRY_BASINS: [[RangeInclusive<f64>; 2]; 8] = [
    [-117.6..=-116.2, 35.6..=37.0], // Death Valley
    [-116.5..=-115.0, 32.2..=34.0], // Salton Trough
    [35.2..=36.0, 30.4..=33.1],     // Jordan Rift
    [25.0..=31.0, 28.8..=30.6],     // Qattara and Faiyum
    [39.8..=40.9, 13.0..=14.6],     // Danakil
    [44.0..=58.0, 36.0..=49.0],     // Caspian
    [88.0..=90.5, 42.2..=43.2],     // Turfan
    [136.0..=139.0, -30.0..=-27.0], // Lake Eyre
];

/// NaN if there are no items.
pub fn fraction<T>(items: impl Iterator<Item = T>, counts: impl Fn(T) -> bool) -> f32 {
    let counter = |(counted, all), item| (counted + usize::from(counts(item)), all + 1_usize);
    let (counted, all) = items.fold((0, 0), counter);
    counted as f32 / all as f32
}

pub struct WaterSearch<'a> {
    pub elevation: &'a Elevation,
    pub cell_metres: f64,
    pub least_cells: usize,
}

impl WaterSearch<'_> {
    /// Voids that reach the edge from a low coast. Others are where a survey stopped.
    pub fn sea_of_voids(&self) -> Vec<Region> {
        let coast_metres = COAST_METRES + 0.1 * self.cell_metres.min(500.0);
        let has_coast = |void: &Region| {
            let is_low = |&&cell: &&u32| self.metres(cell as usize).abs() < coast_metres;
            4 * void.rim.iter().filter(is_low).count() >= void.rim.len()
        };
        let mut voids = self.large_at_edge(|cell| self.is_void(cell));
        voids.retain(has_coast);
        voids
    }

    /// Ground below 0 that reaches the edge. A basin that high ground closes in stays dry.
    pub fn sea_of_depths(&self) -> Vec<Region> {
        let is_sea = |basin: &Region| {
            let mean_metres = basin.indices().map(|cell| self.metres(cell)).sum::<f64>()
                / basin.cells.len() as f64;
            mean_metres < -SHALLOWEST_SEA_METRES && !self.is_dry_basin(basin)
        };
        let mut basins = self.large_at_edge(|cell| self.metres(cell) < 0.0 && !self.is_void(cell));
        basins.retain(is_sea);
        // Its waterline, and the inlets that the waterline cuts off.
        let heights = &self.elevation.heights;
        let mut regions = Regions::new(heights.size());
        let is_under = |cell: usize| heights.values[cell] <= 0.0 && !self.is_void(cell);
        basins
            .iter()
            .filter_map(|basin| regions.spread(basin.cells[0] as usize, is_under))
            .collect()
    }

    /// Ground a little below 0 that no dyke parts from the sea, and the cells round it.
    pub fn tidal_flats<'a>(&self, seas: impl Iterator<Item = &'a Region>) -> Option<Raster<bool>> {
        let is_under = |cell| (-SHALLOWEST_SEA_METRES..0.0).contains(&self.metres(cell));
        let mut regions = Regions::new(self.elevation.heights.size());
        let flats =
            seas.flat_map(|sea| &sea.rim).filter_map(|&it| regions.spread(it as usize, is_under));
        let mut is_flat = None;
        for cell in flats.flat_map(|flat| flat.cells.into_iter().chain(flat.rim)) {
            is_flat.get_or_insert_with(|| self.elevation.heights.map(|_| false)).values
                [cell as usize] = true;
        }
        is_flat
    }

    fn is_dry_basin(&self, basin: &Region) -> bool {
        let Elevation { heights, georeference, .. } = self.elevation;
        let deepest =
            basin.indices().min_by(|&a, &b| heights.values[a].total_cmp(&heights.values[b]));
        let texel = deepest
            .map(|cell| glam::dvec2((cell % heights.width) as f64, (cell / heights.width) as f64));
        let degrees =
            georeference.as_ref().zip(texel).and_then(|(place, texel)| place.degrees_at(texel));
        degrees.is_some_and(|at| {
            DRY_BASINS.iter().any(|[east, north]| east.contains(&at.x) && north.contains(&at.y))
        })
    }

    /// Large stretches of exactly level ground.
    pub fn flats(&self) -> Vec<Region> {
        let Raster { width, height, values } = &self.elevation.heights;
        let mut regions = Regions::new([*width, *height]);
        let mut flats = Vec::new();
        for start in (1..height - 1)
            .step_by(2)
            .flat_map(|y| (1..width - 1).step_by(2).map(move |x| y * width + x))
        {
            let is_level = |cell: usize| values[cell] == values[start] && !self.is_void(cell);
            if [start - width, start, start + width]
                .iter()
                .all(|&row| (row - 1..=row + 1).all(is_level))
            {
                flats.extend(
                    regions
                        .spread(start, is_level)
                        .filter(|flat| flat.cells.len() >= self.least_cells),
                );
            }
        }
        flats
    }

    /// Surveys level their water: the sea at exactly 0, and each lake at one height.
    pub fn level_waters(&self, flats: Vec<Region>) -> (Vec<Region>, Vec<Region>) {
        let level = |flat: &Region| self.metres(flat.cells[0] as usize);
        let (sea, mut lakes): (Vec<_>, Vec<_>) =
            flats.into_iter().partition(|flat| level(flat) == 0.0);
        let step_metres = self.step_metres();
        lakes.retain(|flat| {
            let rim =
                flat.rim.iter().map(|&cell| cell as usize).filter(|&cell| !self.is_void(cell));
            let rises: Vec<_> = rim.map(|cell| self.metres(cell) - level(flat)).collect();
            self.are_banks(&rises, step_metres)
        });
        (sea, lakes)
    }

    /// Rounding levels gentle ground too, but into terraces that are only one step apart.
    pub fn are_banks(&self, rises: &[f64], step_metres: f64) -> bool {
        let banks = || rises.iter().filter(|rise| **rise > 0.0);
        let count = banks().count();
        let steep = banks().filter(|rise| **rise > BANK_SLOPE * self.cell_metres.min(100.0));
        count as f32 > BANKED_FRACTION * rises.len() as f32
            && 2 * steep.count() > count
            && banks().sum::<f64>() > 1.5 * step_metres * count as f64
    }

    /// What the heights are rounded to: the least difference between neighbours, unless that is a cliff.
    pub fn step_metres(&self) -> f64 {
        let steps = (1..self.elevation.heights.values.len()).step_by(7);
        let steps = steps.filter(|&cell| !self.is_void(cell) && !self.is_void(cell - 1));
        let steps = steps.map(|cell| (self.metres(cell) - self.metres(cell - 1)).abs());
        steps
            .filter(|step| *step > 0.0)
            .fold(f64::INFINITY, f64::min)
            .min((self.cell_metres / 4.0).max(1.0))
    }

    pub fn large_at_edge(&self, belongs: impl Fn(usize) -> bool) -> Vec<Region> {
        let mut regions = Regions::at_edge(self.elevation.heights.size(), belongs);
        regions.retain(|region| region.cells.len() >= self.least_cells);
        regions
    }

    pub fn metres(&self, cell: usize) -> f64 {
        f64::from(self.elevation.heights.values[cell]) * self.elevation.unit.metres
    }

    pub fn is_void(&self, cell: usize) -> bool {
        self.elevation.voids.get(cell) == Some(&true)
    }
}
