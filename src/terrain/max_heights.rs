//! Coarse maps of the highest ground nearby, which let the march prove terrain hidden.

use glam::IVec2;

use super::{Grid, Layout};
use crate::{
    raster::{Edge, Raster},
    rect::Rect,
};

/// Texels to a cell of the finest tier, and cells to a cell of each later one.
const FIRST_FACTOR: usize = 4;
const LATER_FACTOR: usize = 2;
/// A tier has a grid for each reach up to this many of its cells.
const MOST_REACH_CELLS: usize = 4;

/// Maps in which each cell holds the highest level within some radius of any point of the cell.
#[derive(Clone, Debug, Default)]
pub struct MaxHeights {
    /// All the maps' grids, end to end, so that one batch of loads can span several.
    pub values: Vec<u16>,
    /// For each whole radius in world units, the finest grid that covers it. The last holds the
    /// map's peak everywhere, and covers any radius.
    layouts: Vec<Layout>,
    tiers: Vec<Tier>,
    pub peak: u16,
}

/// The grids of one size.
#[derive(Clone, Debug)]
struct Tier {
    size: [usize; 2],
    /// The highest level inside each cell.
    cells: Raster<u16>,
    /// For a reach of one cell, two, and so on. `None` where a finer grid covers that radius.
    grids: [Option<Layout>; MOST_REACH_CELLS],
}

impl MaxHeights {
    pub fn new(heights: Grid<u16>, extent: [f64; 2], edge: Edge) -> Self {
        let mut maps = Self::default();
        let mut size = heights.layout.size().map(|side| side.div_ceil(FIRST_FACTOR));
        loop {
            let is_last = size[0].min(size[1]) <= 2;
            let cell_units = (extent[0] / size[0] as f64).min(extent[1] / size[1] as f64);
            let grids = std::array::from_fn(|index| {
                let radius_units = ((index + 1) as f64 * cell_units) as usize;
                let is_needed = !is_last && radius_units >= maps.layouts.len();
                is_needed.then(|| maps.add_grid(size, radius_units))
            });
            maps.tiers.push(Tier { size, cells: Raster::default(), grids });
            if is_last {
                break;
            }
            size = size.map(|side| side.div_ceil(LATER_FACTOR));
        }
        maps.add_grid([2, 2], maps.layouts.len());
        maps.follow(heights, Rect::whole(heights.layout.size()), edge);
        maps
    }

    fn add_grid(&mut self, size: [usize; 2], radius_units: usize) -> Layout {
        let layout = Layout::new(size, self.values.len());
        self.layouts.resize(radius_units + 1, layout);
        self.values.resize(layout.origin as usize + layout.len(), 0);
        layout
    }

    /// Takes in a change to a rectangle inside the heights.
    pub fn follow(&mut self, heights: Grid<u16>, mut rect: Rect, edge: Edge) {
        let mut finer: Option<&Raster<u16>> = None;
        for tier in &mut self.tiers {
            let finer_size = finer.map_or(heights.layout.size(), Raster::size);
            rect = rect.rescaled(finer_size, tier.size);
            let level = |at: IVec2| match finer {
                Some(cells) => cells.row(at.y as usize)[at.x as usize],
                None => heights.texel(at),
            };
            let highest = |cell| {
                let overlapped = Rect::of_texel(cell).rescaled(tier.size, finer_size);
                overlapped.texels().map(level).fold(0, u16::max)
            };
            tier.cells.paste(rect, Raster::of_rect(rect, highest));
            for part in rect.grown(MOST_REACH_CELLS as i32).parts(tier.size, edge) {
                tier.spread(&mut self.values, part, edge);
            }
            finer = Some(&tier.cells);
        }
        self.peak = finer.into_iter().flat_map(|cells| &cells.values).copied().fold(0, u16::max);
        let everywhere = self.within(usize::MAX);
        self.values[everywhere.origin as usize..].fill(self.peak);
    }

    /// The finest grid whose value at a point bounds every texel that comes within `radius_units`
    /// of it on both axes.
    #[inline(always)]
    pub fn within(&self, radius_units: usize) -> Layout {
        self.layouts[radius_units.min(self.layouts.len() - 1)]
    }
}

impl Tier {
    /// Works out a rectangle of each of its grids.
    fn spread(&self, values: &mut [u16], rect: Rect, edge: Edge) {
        let mut margin = MOST_REACH_CELLS as i32;
        let cell = |at: IVec2| self.cells.at(at.x as isize, at.y as isize, edge);
        let mut spread = Raster::of_rect(rect.grown(margin), cell);
        for grid in self.grids {
            spread = spread_one_cell(&spread);
            margin -= 1;
            if let Some(grid) = grid {
                let inside = Rect::whole(spread.size()).grown(-margin);
                let patch = Raster::of_rect(inside, |at| spread.row(at.y as usize)[at.x as usize]);
                grid.paste(values, rect, &patch, edge);
            }
        }
    }
}

/// The highest of each three by three cells, which leaves out the outermost ones.
fn spread_one_cell(cells: &Raster<u16>) -> Raster<u16> {
    let [width, height] = cells.size().map(|side| side - 2);
    let mut values = Vec::with_capacity(width * height);
    for y in 0..height {
        let [north, middle, south] = [y, y + 1, y + 2].map(|y| cells.row(y));
        let columns: Vec<_> =
            (0..cells.width).map(|x| north[x].max(middle[x]).max(south[x])).collect();
        values.extend(columns.windows(3).map(|three| three[0].max(three[1]).max(three[2])));
    }
    Raster { width, height, values }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::terrain::Mipmap;

    #[test]
    fn a_spike_is_seen_from_everywhere_within_the_radius() {
        let mut random = fastrand::Rng::with_seed(1);
        for edge in [Edge::Wrap, Edge::Mirror].repeat(20) {
            let (width, height) = (random.usize(2..150), random.usize(2..150));
            let spike = (random.usize(..width), random.usize(..height));
            let levels = Raster::from_fn(width, height, |x, y| u16::from((x, y) == spike));
            let heights = Mipmap::new(levels, edge);
            let max_heights = MaxHeights::new(heights.grid(0), [width as f64, height as f64], edge);
            for _ in 0..200 {
                let radius = random.isize(0..40);
                let mut near = |at: usize, side: usize| {
                    let texel = edge.resolve(at as isize + random.isize(-radius..=radius), side);
                    (texel as f64 + random.f64()) / side as f64
                };
                let (x, y) = (near(spike.0, width), near(spike.1, height));
                let layout = max_heights.within(radius as usize);
                let cell = |fraction: f64, cells: i32| (fraction * f64::from(cells)) as i32;
                let index = layout.texel_index(cell(x, layout.width), cell(y, layout.height));
                assert_eq!(max_heights.values[index as usize], 1);
            }
        }
    }
}
