//! A coarse grid over a rectangle of the screen: the depths round its *nodes*, what their rays
//! gathered, and how a tile's pixels blend that.

use glam::Vec2;

use super::march::Scattering;
use crate::{
    fixed_point::Q15,
    render::{
        depth_buffer::{EDGE_MASK, SKY_DEPTH},
        texture::TILE_ROWS,
        view::Lens,
    },
    simd::*,
};

/// The most drawn columns at which nodes are 2 and 4 of them apart. With more they are 8 apart.
const WIDTHS: [usize; 2] = [320, 1000];
/// The highest frame that has the most cells down a tile. A higher one has half as many.
const LOW_ROWS: usize = 400;
const MOST_CELLS_DOWN: usize = 4;

/// How close the nodes are.
#[derive(Clone, Copy, Default)]
pub struct Cells {
    /// The logarithm of the columns from one to the next.
    column_bits: u32,
    down_a_tile: usize,
}

impl Cells {
    pub fn of(frame: &Lens) -> Self {
        let [width, height] = frame.size;
        Self {
            column_bits: 1 + WIDTHS.iter().filter(|&&most| width > most).count() as u32,
            down_a_tile: MOST_CELLS_DOWN >> u32::from(height > LOW_ROWS),
        }
    }

    /// A cell's width and height.
    #[inline(always)]
    pub fn pixels(self) -> Vec2 {
        Vec2::new((1 << self.column_bits) as f32, TILE_ROWS as f32 / self.down_a_tile as f32)
    }
}

/// One thread's nodes, row after row. Each list has room for a vector to be read at its end.
#[derive(Default)]
pub struct CloudGrid {
    cells: Cells,
    /// In nodes.
    pub(super) size: [usize; 2],
    /// Each pair is for the nearest pixel round a node, and for the farthest.
    depths: [Vec<i32>; 2],
    ranks: [Vec<i16>; 2],
    scatterings: [[Vec<i16>; 3]; 2],
    /// The depths along one row of nodes, on their way from pixels to cells.
    lines: [Vec<i32>; 2],
}

/// About the logarithm of each depth, with the sky far beyond all ground.
#[inline(always)]
fn rank<S: Simd>(mut depths: [S::i32s; 2]) -> Q15s<S> {
    for depths in &mut depths {
        let bits: S::i32s = depths.to_float::<S::f32s>().max(1.0).bitcast();
        let logarithm = (bits - 1_f32.to_bits() as i32) >> 14;
        let sky = S::i32s::splat(bits.token(), i16::MAX.into());
        *depths = depths.simd_eq(SKY_DEPTH as i32).select(sky, logarithm);
    }
    Q15s(depths[0].saturating_narrow(depths[1]))
}

impl CloudGrid {
    /// Makes room for the whole tiles of a rectangle of so many pixels.
    pub(super) fn lay_out(&mut self, cells: Cells, [width, height]: [usize; 2]) {
        let columns = width.next_multiple_of(MOST_LANES);
        self.cells = cells;
        self.size = [
            (columns >> cells.column_bits) + 1,
            height.div_ceil(TILE_ROWS) * cells.down_a_tile + 1,
        ];
        let len = self.size[0] * self.size[1] + 2 * MOST_LANES;
        self.depths.iter_mut().for_each(|list| list.resize(len, 0));
        self.ranks
            .iter_mut()
            .chain(self.scatterings.as_flattened_mut())
            .for_each(|list| list.resize(len, 0));
        self.lines.iter_mut().for_each(|line| line.resize(columns + 3 * MOST_LANES, 0));
    }

    /// Finds the least and the greatest depth in the four cells round each node.
    #[inline(always)]
    pub(super) fn bound_depths<S: Simd>(
        &mut self,
        simd: S,
        [width, height]: [usize; 2],
        depths: &[u32],
        stride: usize,
    ) {
        let (len, cell) = (S::i32s::LEN, 1 << self.cells.column_bits);
        for node_row in 0..self.size[1] {
            let first_row =
                |node_row: usize| (node_row * TILE_ROWS).div_ceil(self.cells.down_a_tile);
            let rows = first_row(node_row.saturating_sub(1)).min(height - 1)
                ..first_row(node_row + 1).min(height);
            let [least, most] = &mut self.lines;
            for column in (0..width).step_by(len) {
                let mut bounds = [S::u32s::splat(simd, u32::MAX), S::u32s::splat(simd, 0)];
                for row in rows.clone() {
                    let depths = S::u32s::from_slice(simd, &depths[row * stride + column..][..len]);
                    bounds = [bounds[0].min(depths), bounds[1].max(depths)];
                }
                (bounds[0] & !EDGE_MASK)
                    .cast_signed()
                    .store_slice(&mut least[cell + column..][..len]);
                (bounds[1] & !EDGE_MASK)
                    .cast_signed()
                    .store_slice(&mut most[cell + column..][..len]);
            }
            self.bound_line::<S, 0>(simd, node_row, width);
            self.bound_line::<S, 1>(simd, node_row, width);
        }
    }

    /// Narrows a line's pixels to cells, and gives each node of a row the bound of two of those.
    #[inline(always)]
    fn bound_line<S: Simd, const STOP: usize>(&mut self, simd: S, node_row: usize, width: usize) {
        let (len, cell, across) = (S::i32s::LEN, 1 << self.cells.column_bits, self.size[0]);
        let line = &mut self.lines[STOP][..];
        // The cells beyond either side repeat its pixels.
        let (first, last) = (line[cell], line[cell + width - 1]);
        line[..cell].fill(first);
        line[cell + width..].fill(last);
        for bits in (0..self.cells.column_bits).rev() {
            for to in (0..(across + 1) << bits).step_by(len) {
                let (first, second) = line[2 * to..][..2 * len].split_at(len);
                let (even, odd) = S::i32s::from_slice(simd, first)
                    .deinterleave(S::i32s::from_slice(simd, second));
                let bound = if STOP == 0 { even.min(odd) } else { even.max(odd) };
                bound.store_slice(&mut line[to..][..len]);
            }
        }
        let nodes = &mut self.depths[STOP][node_row * across..];
        for node in (0..across).step_by(len) {
            let before = S::i32s::from_slice(simd, &line[node..][..len]);
            let after = S::i32s::from_slice(simd, &line[node + 1..][..len]);
            let bound = if STOP == 0 { before.min(after) } else { before.max(after) };
            bound.store_slice(&mut nodes[node..][..len]);
        }
    }

    /// The near and the far depths of a vector of nodes, which it notes as having no cloud yet.
    #[inline(always)]
    pub(super) fn begin<S: Simd>(&mut self, simd: S, first: usize) -> [[S::i32s; 2]; 2] {
        let mut depths = [[S::i32s::splat(simd, 0); 2]; 2];
        for (stop, depths) in depths.iter_mut().enumerate() {
            let (lower, upper) =
                self.depths[stop][first..][..Q15s::<S>::LEN].split_at(S::i32s::LEN);
            *depths = [S::i32s::from_slice(simd, lower), S::i32s::from_slice(simd, upper)];
            rank::<S>(*depths).0.store_slice(&mut self.ranks[stop][first..][..Q15s::<S>::LEN]);
        }
        self.keep(first, &[Triple([Q15::ZERO.lanes(simd); 3]); 2]);
        depths
    }

    #[inline(always)]
    pub(super) fn keep<S: Simd>(&mut self, first: usize, scatterings: &[Scattering<S>; 2]) {
        for (stop, Triple(scattering)) in scatterings.iter().enumerate() {
            for (part, sums) in scattering.iter().enumerate() {
                sums.0.store_slice(&mut self.scatterings[stop][part][first..][..Q15s::<S>::LEN]);
            }
        }
    }

    /// The cloud before each pixel of the tile at a column and row. `None` if there is none.
    #[inline(always)]
    pub(super) fn scatterings<S: Simd>(
        &self,
        corner: [usize; 2],
        depths: &[[S::i32s; 2]; TILE_ROWS],
    ) -> Option<[Scattering<S>; TILE_ROWS]> {
        let patch = Patch::new(depths[0][0].token(), self, corner);
        let opacities = patch.rows(&self.scatterings[1][0]);
        let mut most = opacities[0];
        for opacity in opacities {
            most = most.max(opacity);
        }
        if !most.any_positive() {
            return None;
        }
        let far =
            [opacities, patch.rows(&self.scatterings[1][1]), patch.rows(&self.scatterings[1][2])];
        let mut scatterings = [Triple([most; 3]); TILE_ROWS];
        for (row, scattering) in scatterings.iter_mut().enumerate() {
            *scattering = Triple([far[0][row], far[1][row], far[2][row]]);
        }
        if patch.differ(&self.scatterings) {
            let [opacities, clears, lights] = &self.scatterings[0];
            let near = [patch.rows(opacities), patch.rows(clears), patch.rows(lights)];
            let [nearest, farthest] = [patch.rows(&self.ranks[0]), patch.rows(&self.ranks[1])];
            for (row, scattering) in scatterings.iter_mut().enumerate() {
                let short = (farthest[row] - rank::<S>(depths[row])).positive().to_floats();
                let span = (farthest[row] - nearest[row]).max(Q15::DELTA).to_floats();
                let nearness = Q15s::from_floats([short[0] / span[0], short[1] / span[1]]);
                *scattering =
                    scattering.mix(Triple([near[0][row], near[1][row], near[2][row]]), nearness);
            }
        }
        Some(scatterings)
    }
}

/// The nodes round one tile.
struct Patch<S: Simd> {
    first: usize,
    across: usize,
    cells: Cells,
    /// How far each column is from one node to the next.
    eastward: Q15s<S>,
}

impl<S: Simd> Patch<S> {
    #[inline(always)]
    fn new(simd: S, grid: &CloudGrid, [column, row]: [usize; 2]) -> Self {
        let (cells, across) = (grid.cells, grid.size[0]);
        let first = row / TILE_ROWS * cells.down_a_tile * across + (column >> cells.column_bits);
        let columns = S::i16s::block_splat([0, 1, 2, 3, 4, 5, 6, 7].simd_into(simd));
        Self {
            first,
            across,
            cells,
            eastward: Q15s((columns << (15 - cells.column_bits)) & i16::MAX),
        }
    }

    /// A vector of a list's nodes, from so many east and south of the patch's first.
    #[inline(always)]
    fn nodes(&self, list: &[i16], east: usize, south: usize) -> S::i16s {
        let first = self.first + south * self.across + east;
        S::i16s::from_slice(self.eastward.simd(), &list[first..][..Q15s::<S>::LEN])
    }

    /// A list, blended for each pixel of the tile.
    #[inline(always)]
    fn rows(&self, list: &[i16]) -> [Q15s<S>; TILE_ROWS] {
        let mut lines = [self.eastward; MOST_CELLS_DOWN + 1];
        for (south, line) in lines[..=self.cells.down_a_tile].iter_mut().enumerate() {
            let [mut west, mut east] = [self.nodes(list, 0, south), self.nodes(list, 1, south)];
            for _ in 0..self.cells.column_bits {
                [west, east] = [west.zip_low(west), east.zip_low(east)];
            }
            *line = Q15s(west).mix(Q15s(east), self.eastward);
        }
        let mut rows = [self.eastward; TILE_ROWS];
        for (row, to) in rows.iter_mut().enumerate() {
            let eighths = row * self.cells.down_a_tile;
            let southward = Q15::from_bits((eighths % TILE_ROWS * 32_768 / TILE_ROWS) as i16);
            *to = lines[eighths / TILE_ROWS].mix(lines[eighths / TILE_ROWS + 1], southward);
        }
        rows
    }

    /// Whether the near and the far scattering may differ in it.
    #[inline(always)]
    fn differ(&self, [near, far]: &[[Vec<i16>; 3]; 2]) -> bool {
        let mut differences = S::i16s::splat(self.eastward.simd(), 0);
        for (part, near) in near.iter().enumerate() {
            for south in 0..=self.cells.down_a_tile {
                differences |= self.nodes(near, 0, south) ^ self.nodes(&far[part], 0, south);
            }
        }
        differences.simd_ne(0).any_true()
    }
}
