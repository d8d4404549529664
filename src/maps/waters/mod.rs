//! Finds the sea and the lakes in a map's heights.

mod search;
mod tides;

use super::read::Elevation;
use super::region::{Region, Regions, border};
use crate::{LoadOptions, Rules, raster::Raster};
use search::{WaterSearch, fraction};

/// Level ground that is smaller than either of these is a field.
const LEAST_CELLS: usize = 24;
const LEAST_SQUARE_METRES: f64 = 50_000.0;
/// What to assume of packed tiles, which do not say.
const USUAL_CELL_METRES: f64 = 30.0;
/// Black is a sea if it covers this fraction of an image, and of its border.
const ISLAND_SEA_FRACTIONS: [f32; 2] = [0.1, 0.5];
/// A tenth of an island's shore is below this fraction of its summit. The rim of a cut-out is not.
const ISLAND_SHORE_FRACTION: f32 = 0.25;

#[derive(Debug)]
pub struct Waters {
    pub is_wet: Raster<bool>,
    pub tidal_flats: Option<Raster<bool>>,
    pub has_sea: bool,
    pub lakes: usize,
    /// Of the largest body, in the file's own units.
    pub main_height: f32,
}

impl Waters {
    /// Also levels the sea. With a water level given, finds nothing and only sets to
    /// 0 the voids that are sea. A picture that has its own colours shows its own water.
    pub fn find(
        elevation: &mut Elevation,
        has_colors: bool,
        options: &LoadOptions,
    ) -> Option<Self> {
        let is_flooded = options.water_level.is_some();
        // A recording's ground and course depend on the water that its rules found.
        let is_current = options.read.rules == Rules::Current;
        let waters = if elevation.is_real {
            Self::of_place(elevation, is_flooded, is_current && !is_flooded)
        } else if is_current && !has_colors && elevation.note.is_none() {
            Self::round_island(&elevation.heights, [elevation.min, elevation.max])
        } else {
            None
        };
        waters.filter(|_| !is_flooded)
    }

    /// Games draw an island on black.
    fn round_island(heights: &Raster<f32>, [min, max]: [f32; 2]) -> Option<Self> {
        let is_black = |cell: usize| heights.values[cell] == 0.0;
        let [of_image, of_border] = ISLAND_SEA_FRACTIONS;
        let size = heights.size();
        if min != 0.0 || max == 0.0 || fraction(border(size), is_black) < of_border {
            return None;
        }
        let shore = Regions::at_edge(size, is_black).into_iter().flat_map(|sea| sea.rim);
        let is_low = |cell: u32| heights.values[cell as usize] < ISLAND_SHORE_FRACTION * max;
        (fraction(0..heights.values.len(), is_black) >= of_image && fraction(shore, is_low) >= 0.1)
            .then(|| {
                let is_wet = heights.map(|height| height == 0.0);
                Self { is_wet, tidal_flats: None, has_sea: true, lakes: 0, main_height: 0.0 }
            })
    }

    fn of_place(elevation: &mut Elevation, keeps_bed: bool, has_tides: bool) -> Option<Self> {
        let system = elevation.georeference.as_ref().and_then(|it| it.system());
        // A map of the sea bed alone would be nothing but a level sheet.
        let is_sunken = elevation.max <= 0.0 && elevation.min < 0.0;
        if is_sunken || system.is_some_and(|it| !it.is_on_earth()) {
            return None;
        }
        let [wide, tall] = elevation.cell_metres().unwrap_or([USUAL_CELL_METRES; 2]);
        let search = WaterSearch {
            elevation,
            cell_metres: wide.max(tall),
            // A small map may show only a corner of the water.
            least_cells: ((LEAST_SQUARE_METRES / (wide * tall)) as usize)
                .min(elevation.heights.values.len() / 20)
                .max(LEAST_CELLS),
        };
        let (voids, depths) = (search.sea_of_voids(), search.sea_of_depths());
        let mut flats = search.flats();
        let tides::Tide { sea: tidal, height: sea_height, warning } =
            if has_tides && depths.is_empty() { search.tide(&flats) } else { Default::default() };
        let mut is_wet = elevation.heights.map(|_| false);
        tidal.iter().flat_map(Region::indices).for_each(|cell| is_wet.values[cell] = true);
        flats.retain(|flat| !is_wet.values[flat.cells[0] as usize]);
        let (level_sea, lakes) = search.level_waters(flats);

        let seas = || voids.iter().chain(&depths).chain(&level_sea).chain(&tidal);
        let tidal_flats = has_tides.then(|| search.tidal_flats(seas())).flatten();
        elevation.warnings.extend(warning);
        let sea_cells: usize = seas().map(|sea| sea.cells.len()).sum();
        let largest_lake = lakes.iter().max_by_key(|lake| lake.cells.len());
        let main_height = match largest_lake.filter(|lake| lake.cells.len() > sea_cells) {
            Some(lake) => elevation.heights.values[lake.cells[0] as usize],
            None if sea_cells > 0 => sea_height,
            None => return None,
        };

        seas().chain(&lakes).flat_map(Region::indices).for_each(|cell| is_wet.values[cell] = true);
        let bed = depths.iter().filter(|_| !keeps_bed);
        let levelled = voids.iter().chain(bed).chain(&level_sea).chain(&tidal);
        levelled
            .flat_map(Region::indices)
            .for_each(|cell| elevation.heights.values[cell] = sea_height);
        elevation.min = elevation.heights.values.iter().copied().fold(elevation.max, f32::min);
        Some(Self { is_wet, tidal_flats, has_sea: sea_cells > 0, lakes: lakes.len(), main_height })
    }
}
