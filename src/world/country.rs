//! What a map is painted as: a biome, or a real place with the climate of its latitude.

use super::tables::{self, Table};
use crate::{Biome, interpolate::mix};

/// At each latitude north: about where the trees end, and where the snow lasts, in metres.
const LINES: [(f32, [f32; 2]); 8] = [
    (0.0, [3900.0, 4800.0]),
    (28.0, [3900.0, 5200.0]),
    (38.0, [3100.0, 3700.0]),
    (45.0, [2100.0, 2900.0]),
    (52.0, [1500.0, 2300.0]),
    (60.0, [950.0, 1600.0]),
    (68.0, [450.0, 1100.0]),
    (75.0, [30.0, 500.0]),
];
/// The south is as cold as this many times its latitude in the north.
const SOUTHERN_FACTOR: f32 = 1.18;
const TROPICS_DEGREES: f32 = 25.0;
/// Higher tropical ground is painted as mountains, and not as jungle.
const HIGHEST_JUNGLE_METRES: f32 = 3300.0;
/// For a map that is in metres but does not say where it is.
const USUAL_LATITUDE_DEGREES: f32 = 42.0;
/// A map that is all below sea level, and reaches lower than this, is sand.
const LOWEST_POLDER_METRES: f64 = -15.0;
const MARS_RADIUS_METRES: std::ops::Range<f64> = 3.36e6..3.41e6;

#[derive(Clone, Copy, Debug)]
pub struct Country {
    /// For another planet, the nearest that there is.
    pub biome: Biome,
    pub(super) table: &'static Table,
    /// Without them, the table's lines are fitted to the map's own range.
    pub(super) zones: Option<Zones>,
}

/// All in metres. The lines are measured from the sea level.
#[derive(Clone, Copy, Debug)]
pub(super) struct Zones {
    pub sea_level: f32,
    pub tree_line: f32,
    pub snow_line: f32,
}

impl From<Biome> for Country {
    fn from(biome: Biome) -> Self {
        Self { biome, table: biome.table(), zones: None }
    }
}

#[cfg_attr(not(feature = "maps"), allow(dead_code, reason = "only files hold real places"))]
impl Country {
    /// `range_metres` holds the lowest height and the highest.
    pub fn of_planet(radius_metres: f64, range_metres: [f64; 2]) -> Self {
        let is_mars = MARS_RADIUS_METRES.contains(&radius_metres);
        // There is no sea level to count from, and the upper half is highland.
        let [lowest, highest] = range_metres.map(|metres| metres as f32);
        let zones =
            Zones { sea_level: lowest, tree_line: (highest - lowest) / 2.0, snow_line: f32::MAX };
        let table = if is_mars { &tables::MARS } else { &tables::MOON };
        Self { biome: Biome::Desert, table, zones: Some(zones) }
    }

    /// `range_metres` holds the lowest height and the highest.
    pub fn on_earth(latitude_degrees: Option<f64>, range_metres: [f64; 2]) -> Self {
        if range_metres[1] <= 0.0 && range_metres[0] < LOWEST_POLDER_METRES {
            return Biome::Desert.into();
        }
        // Rounded, since a projection's last bits may differ between machines.
        let latitude =
            latitude_degrees.map_or(USUAL_LATITUDE_DEGREES, |at| (at * 4.0).round() as f32 / 4.0);
        let northing = latitude.max(-latitude * SOUTHERN_FACTOR);
        let Some(pair) = LINES.windows(2).find(|pair| northing <= pair[1].0) else {
            return Biome::Arctic.into();
        };
        let fraction = (northing - pair[0].0) / (pair[1].0 - pair[0].0);
        let [tree_line, snow_line] =
            [0, 1].map(|line| mix(pair[0].1[line], pair[1].1[line], fraction));
        let is_low = (range_metres[1] as f32) < HIGHEST_JUNGLE_METRES;
        let is_jungle = latitude.abs() < TROPICS_DEGREES && is_low;
        let biome = if is_jungle { Biome::Islands } else { Biome::Alpine };
        Self { zones: Some(Zones { sea_level: 0.0, tree_line, snow_line }), ..biome.into() }
    }
}
