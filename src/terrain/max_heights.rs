//! Coarse maps of the highest ground nearby, which let the march prove terrain hidden.

use super::Layout;
use crate::raster::{Edge, Raster};

/// Maps in which each cell holds the highest level within some radius of any point of the cell.
#[derive(Debug)]
pub struct MaxHeights {
    /// All the maps' grids, end to end, so that one batch of loads can span several.
    pub values: Vec<u16>,
    /// For each whole radius in world units, the finest grid that covers it. The last holds the
    /// map's peak everywhere, and covers any radius.
    layouts: Vec<Layout>,
    pub peak: u16,
}

impl MaxHeights {
    pub fn new(levels: &Raster<u16>, extent: [f64; 2], edge: Edge) -> Self {
        let mut max_heights = Self { values: Vec::new(), layouts: Vec::new(), peak: 0 };
        let mut cells = shrink(levels, 4);
        while cells.width.min(cells.height) > 2 {
            let cell_units = (extent[0] / cells.width as f64).min(extent[1] / cells.height as f64);
            let mut spread = cells.clone();
            for reach_cells in 1..=4 {
                spread = spread_one_cell(&spread, edge);
                max_heights.add(&spread, (f64::from(reach_cells) * cell_units) as usize, edge);
            }
            cells = shrink(&cells, 2);
        }
        let peak = cells.values.iter().copied().max().unwrap_or(0);
        max_heights.add(&Raster::from_fn(2, 2, |_, _| peak), max_heights.layouts.len(), edge);
        Self { peak, ..max_heights }
    }

    /// Keeps a map, unless a finer one covers its radius.
    fn add(&mut self, cells: &Raster<u16>, radius_units: usize, edge: Edge) {
        if radius_units >= self.layouts.len() {
            let layout = Layout::new(cells.size(), self.values.len());
            self.layouts.resize(radius_units + 1, layout);
            self.values.resize(layout.origin as usize + layout.len(), 0);
            layout.fill(&mut self.values[layout.origin as usize..], cells, edge);
        }
    }

    /// The finest grid whose value at a point bounds every texel that comes within `radius_units`
    /// of it on both axes.
    #[inline(always)]
    pub fn within(&self, radius_units: usize) -> Layout {
        self.layouts[radius_units.min(self.layouts.len() - 1)]
    }
}

/// A raster `factor` times coarser, whose cells hold the highest of the values that they overlap.
fn shrink(fine: &Raster<u16>, factor: usize) -> Raster<u16> {
    let (width, height) = (fine.width.div_ceil(factor), fine.height.div_ceil(factor));
    let overlapped = |cell: usize, cells: usize, side: usize| {
        cell * side / cells..((cell + 1) * side).div_ceil(cells)
    };
    let columns: Vec<_> = (0..width).map(|x| overlapped(x, width, fine.width)).collect();
    let mut values = Vec::with_capacity(width * height);
    for y in 0..height {
        let mut highest = vec![0; fine.width];
        for row in overlapped(y, height, fine.height) {
            highest.iter_mut().zip(fine.row(row)).for_each(|(a, &b)| *a = b.max(*a));
        }
        values.extend(columns.iter().flat_map(|columns| highest[columns.clone()].iter().max()));
    }
    Raster { width, height, values }
}

fn spread_one_cell(cells: &Raster<u16>, edge: Edge) -> Raster<u16> {
    let mut values = Vec::with_capacity(cells.values.len());
    for y in 0..cells.height as isize {
        let [north, middle, south] =
            [y - 1, y, y + 1].map(|y| cells.row(edge.resolve(y, cells.height)));
        let column = |x: usize| north[x].max(middle[x]).max(south[x]);
        let columns: Vec<u16> =
            (-1..=cells.width as isize).map(|x| column(edge.resolve(x, cells.width))).collect();
        values.extend(columns.windows(3).map(|three| three[0].max(three[1]).max(three[2])));
    }
    Raster { values, ..*cells }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spike_is_seen_from_everywhere_within_the_radius() {
        let mut random = fastrand::Rng::with_seed(1);
        for edge in [Edge::Wrap, Edge::Mirror].repeat(20) {
            let (width, height) = (random.usize(2..150), random.usize(2..150));
            let spike = (random.usize(..width), random.usize(..height));
            let levels = Raster::from_fn(width, height, |x, y| u16::from((x, y) == spike));
            let max_heights = MaxHeights::new(&levels, [width as f64, height as f64], edge);
            for _ in 0..200 {
                let radius = random.isize(0..40);
                let mut near = |at: usize, side: usize| {
                    let texel = edge.resolve(at as isize + random.isize(-radius..=radius), side);
                    (texel as f64 + random.f64()) / side as f64
                };
                let (x, y) = (near(spike.0, width), near(spike.1, height));
                let layout = max_heights.within(radius as usize);
                let cell = |share: f64, cells: i32| (share * f64::from(cells)) as i32;
                let index = layout.texel_index(cell(x, layout.width), cell(y, layout.height));
                assert_eq!(max_heights.values[index as usize], 1);
            }
        }
    }
}
