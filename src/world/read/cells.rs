//! Works out how much ground a cell covers, from a file's coordinates.

const EARTH_RADIUS_METRES: f64 = 6_371_008.8;
const WEB_MERCATOR_RADIUS_METRES: f64 = 6_378_137.0;
/// From a microscope's scan to a planet's overview. Any other size is a broken header.
const CELL_METRES: std::ops::RangeInclusive<f64> = 1e-9..=1e7;

/// The unit of a file's horizontal coordinates.
#[derive(Clone, Copy, PartialEq)]
pub enum Coordinates {
    Length {
        metres_per_unit: f64,
    },
    Degrees,
    WebMercator,
    /// Metres or degrees: the file does not say.
    Unlabelled,
}

/// Where a map lies, in its own coordinates.
#[derive(Clone, Copy)]
pub struct Georeference {
    pub coordinates: Coordinates,
    /// East-west and north-south.
    pub cell: [f64; 2],
    /// Easting and northing, or longitude and latitude, of the map's middle.
    pub centre: [f64; 2],
    pub south_first: bool,
    pub metres_per_height_unit: f64,
}

impl Georeference {
    /// For a map with its first row in the north and its heights in metres.
    pub fn new(coordinates: Coordinates, cell: [f64; 2], centre: [f64; 2]) -> Self {
        Self { coordinates, cell, centre, south_first: false, metres_per_height_unit: 1.0 }
    }

    pub fn cell_metres(&self, width: usize, height: usize, relief: f32) -> Option<[f64; 2]> {
        let degree_metres = EARTH_RADIUS_METRES.to_radians();
        let degrees = [degree_metres * libm::cos(self.centre[1].to_radians()), degree_metres];
        let metres_per_unit = match self.coordinates {
            Coordinates::Length { metres_per_unit } => [metres_per_unit; 2],
            Coordinates::Degrees => degrees,
            Coordinates::WebMercator => {
                [libm::cosh(self.centre[1] / WEB_MERCATOR_RADIUS_METRES).recip(); 2]
            }
            Coordinates::Unlabelled if self.looks_like_degrees(width, height, relief) => degrees,
            Coordinates::Unlabelled => [1.0; 2],
        };
        let cell = [0, 1].map(|axis| self.cell[axis] * metres_per_unit[axis]);
        cell.iter().all(|side| CELL_METRES.contains(side)).then_some(cell)
    }

    /// Whether the map fits on the globe and would be absurd in metres.
    fn looks_like_degrees(&self, width: usize, height: usize, relief: f32) -> bool {
        let Self { cell, centre, .. } = *self;
        let extent = [cell[0] * width as f64, cell[1] * height as f64];
        let fits = centre[0].abs() <= 360.0
            && extent[0] <= 362.0
            && centre[1].abs() + extent[1] / 2.0 <= 91.0;
        let is_taller_than_wide = f64::from(relief) > extent[0].max(extent[1]);
        // Small sites and models have fine cells too, but count from their own corner.
        let is_local = (0..2).all(|axis| (centre[axis] - extent[axis] / 2.0).abs() < cell[axis]);
        fits && (cell[1] < 0.01 || (cell[1] < 1.0 && is_taller_than_wide && !is_local))
    }
}
