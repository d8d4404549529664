//! How a height file's numbers become ground in the world.

use super::read::Elevation;
use crate::{Edge, Rules, raster::Raster, terrain::Altitudes};

const TOP_LEVEL: f64 = u16::MAX as f64;
/// Metres without a cell size get a relief of this fraction of the longer side.
const FITTED_RELIEF_FRACTION: f64 = 0.15;
/// Heights that span less than this fraction of their full range would be a plain, and are fitted too.
/// All the Earth's land, at a level to the metre, is within it in 16 bits. Past it, the fitted
/// relief tapers until it meets their own, so that none has under 0.06 of the longer side.
const PLAIN_FRACTION: f64 = 0.15;
/// Across the seam of a map that tiles, steps are up to 2.5 times the usual. Others have 13 or more.
const SEAM_STEP_RATIO: f64 = 4.0;
/// However close to a pole, a map is not squeezed to less than this fraction of its width.
const THINNEST_CELL: f64 = 1.0 / 16.0;

#[derive(Clone, Copy, Debug)]
pub struct Scaling {
    pub extent: [f64; 2],
    pub edge: Edge,
    /// At height scale 1.
    pub altitudes: Altitudes,
    /// The file's values at level 0 and at the top level.
    values: [f64; 2],
    /// At height scale 1.
    pub units_per_value: f64,
    /// For heights in metres.
    pub metres_per_world_unit: Option<f64>,
    /// Whether heights without a unit would have been a plain.
    pub is_relief_raised: bool,
}

impl Scaling {
    pub fn new(
        elevation: &Elevation,
        color_size: Option<[usize; 2]>,
        edge: Option<Edge>,
        rules: Rules,
    ) -> Self {
        let size = [elevation.heights.width, elevation.heights.height];
        let larger =
            color_size.filter(|colors| colors[0] * colors[1] > size[0] * size[1]).unwrap_or(size);
        let mut extent = larger.map(|texels| texels as f64);
        let side = extent[0].max(extent[1]);
        let (min, max) = (f64::from(elevation.min), f64::from(elevation.max));
        let mut values = [min, if max > min { max } else { min + min.abs().max(1.0) }];

        let mut is_relief_raised = false;
        let (units_per_value, metres_per_world_unit) = match elevation.full_range {
            Some(full) => {
                let full = f64::from(full);
                let own = Altitudes::unitless(extent).units_per_level * (TOP_LEVEL / full);
                let taper = (2.0 - (max - min) / (PLAIN_FRACTION * full)).min(1.0);
                let fitted = FITTED_RELIEF_FRACTION * taper * side / (max - min);
                // Bytes have too few levels to stretch, and generated heights are as they were meant.
                is_relief_raised = rules == Rules::Current
                    && (full > 255.0 || full == 1.0)
                    && elevation.note.is_none()
                    && max > min
                    && fitted > own;
                if is_relief_raised {
                    (fitted, None)
                } else {
                    if min >= 0.0 && max <= full {
                        values = [0.0, full];
                    }
                    (own, None)
                }
            }
            None => {
                let metres = match elevation.cell_metres() {
                    Some(cell) => {
                        // A unit is a texel's longer side, and the other axis shrinks to match.
                        let texel =
                            [0, 1].map(|axis| cell[axis] * (size[axis] as f64 / extent[axis]));
                        let longer = texel[0].max(texel[1]);
                        extent = [0, 1].map(|axis| extent[axis] * squeeze(texel[axis] / longer));
                        longer
                    }
                    None => {
                        (values[1] - values[0]) * elevation.unit.metres
                            / (FITTED_RELIEF_FRACTION * side)
                    }
                };
                (elevation.unit.metres / metres, Some(metres))
            }
        };

        let tiles = elevation.georeference.is_none()
            && larger.iter().chain(&size).all(|side| side.is_power_of_two())
            && (rules == Rules::Version2 || edges_meet(&elevation.heights));
        let untiled = if rules == Rules::Version2 { Edge::Mirror } else { Edge::End };
        Self {
            extent,
            edge: edge.unwrap_or(if tiles { Edge::Wrap } else { untiled }),
            altitudes: Altitudes {
                base: values[0] * units_per_value,
                units_per_level: (values[1] - values[0]) / TOP_LEVEL * units_per_value,
            },
            values,
            units_per_value,
            metres_per_world_unit,
            is_relief_raised,
        }
    }

    /// Takes the scale that an earlier load chose.
    pub fn rescale(&mut self, units_per_value: f64) {
        let (least, most) = crate::limits::HEIGHT_SCALE.into_inner();
        let factor = (units_per_value / self.units_per_value).max(least).min(most);
        self.units_per_value *= factor;
        self.altitudes = self.altitudes.scaled(factor);
        self.metres_per_world_unit = self.metres_per_world_unit.map(|metres| metres / factor);
    }

    /// The heights of level 0 and of the top level, if they have a unit.
    pub fn metres_range(&self) -> Option<[f64; 2]> {
        let metres = self.metres_per_world_unit?;
        Some([0.0, TOP_LEVEL].map(|level| self.altitudes.height(level) * metres))
    }

    pub fn level(&self, value: f32) -> u16 {
        let [low, high] = self.values;
        ((f64::from(value) - low) * (TOP_LEVEL / (high - low)) + 0.5) as u16
    }

    pub fn levels(&self, elevation: &Elevation) -> Raster<u16> {
        elevation.heights.map(|value| self.level(value))
    }
}

/// Whether the mean step across each seam is like that between neighbours in the same direction.
fn edges_meet(heights: &Raster<f32>) -> bool {
    let Raster { width, height, values } = heights;
    let steps = |a: &[f32], b: &[f32]| -> f64 {
        a.iter().zip(b).map(|(a, b)| f64::from((a - b).abs())).sum()
    };
    let rows = || values.chunks(*width);
    let across: f64 = rows().map(|row| steps(row, &row[1..])).sum();
    let east_seam: f64 = rows().map(|row| steps(row, &row[width - 1..])).sum();
    let down = steps(values, &values[*width..]);
    let south_seam = steps(heights.row(0), heights.row(height - 1));
    east_seam * (width - 1) as f64 <= SEAM_STEP_RATIO * across
        && south_seam * (height - 1) as f64 <= SEAM_STEP_RATIO * down
}

/// Cells within a thousandth of square are square, so that rounding in a header moves no texel.
fn squeeze(fraction: f64) -> f64 {
    if fraction > 0.999 { 1.0 } else { fraction.max(THINNEST_CELL) }
}
