//! The clouds over a rectangle of the screen: marched at the *nodes* of a coarse grid, and blended
//! for each pixel.
//!
//! A node keeps two covers: before the nearest pixel round it, and before the farthest. Each pixel
//! takes what lies between them by its own depth, so a ridge cuts a cloud as sharply as it does the sky.

use std::ops::Range;

use glam::{DVec2, Vec3};

use super::{
    Clouds,
    march::{BATCH, Bundle, Cover, Work},
};
use crate::{
    fixed_point::Share,
    render::{
        surface::{DepthFormat, EDGE_MASK, SKY_DEPTH},
        texture::TILE_ROWS,
        view::Lens,
    },
    simd::*,
};

/// Nodes are 2 pixels apart across a frame up to this wide, and down one up to this high; and
/// otherwise 4. Far clouds are flat, so rows count for more.
const SMALL_FRAME: [usize; 2] = [400, 800];
/// The most rows of nodes that a tile touches.
const NODE_ROWS: usize = TILE_ROWS / 2 + 1;

/// The clouds, set up for one lens.
pub struct CloudScreen {
    clouds: Clouds,
    /// The logarithms of the columns and the rows from node to node.
    cell_bits: [u32; 2],
    /// The first pixel's ray, and what a column and a row add to it.
    rays: [Vec3; 3],
    layers_per_depth: f32,
}

/// One thread's nodes, row after row. Each list has room for a vector to be read at its end.
#[derive(Default)]
pub struct CloudGrid {
    across: usize,
    /// Near and far.
    depths: [Vec<i32>; 2],
    ranks: [Vec<i16>; 2],
    covers: [[Vec<i16>; 3]; 2],
    /// The least and the greatest depths along one row of nodes.
    lines: [Vec<i32>; 2],
}

fn cell_bits(frame: &Lens) -> [u32; 2] {
    let span = frame.column_span as usize;
    let bits = |pixels: usize, axis: usize| if pixels <= SMALL_FRAME[axis] { 1 } else { 2 };
    [bits(frame.size[0] * span, 0) - span.ilog2(), bits(frame.size[1], 1)]
}

/// The angle between neighbouring nodes.
pub fn ray_gap(frame: &Lens) -> f64 {
    (DVec2::from(cell_bits(frame).map(|bits| f64::from(1 << bits))) / frame.focal_pixels)
        .max_element()
}

impl CloudScreen {
    /// `lens` is the frame's own, or the mirror's.
    pub fn new(clouds: Clouds, frame: &Lens, lens: &Lens, format: DepthFormat) -> Self {
        let first = lens.ray(DVec2::splat(0.5));
        let rays = [first, lens.right / lens.focal_pixels.x, -lens.up / lens.focal_pixels.y];
        Self {
            clouds,
            cell_bits: cell_bits(frame),
            rays: rays.map(|ray| ray.as_vec3()),
            layers_per_depth: (format.per_unit * clouds.layer_units).recip() as f32,
        }
    }

    /// Fills the grid for a rectangle of the surface, whose rows are `stride` apart in `depths`.
    /// Returns whether any of its rays meets the layer.
    #[inline(never)]
    pub fn march<S: Simd>(
        &self,
        simd: S,
        [corner, size]: [[usize; 2]; 2],
        depths: &[u32],
        stride: usize,
        grid: &mut CloudGrid,
    ) -> bool {
        let whole_tiles =
            [size[0].next_multiple_of(MOST_SHARES), size[1].next_multiple_of(TILE_ROWS)];
        let [across, down] = [0, 1].map(|axis| (whole_tiles[axis] >> self.cell_bits[axis]) + 1);
        grid.resize(across, down, whole_tiles[0]);
        if !self.looks_at_layer(corner, whole_tiles) {
            return false;
        }
        vectorized!(simd, {
            let cell_rows = 1 << self.cell_bits[1];
            for row in 0..down {
                let middle = row * cell_rows;
                let rows = middle.saturating_sub(cell_rows).min(size[1] - 1)
                    ..(middle + cell_rows).min(size[1]);
                grid.bound_depths(simd, row, self.cell_bits[0], depths, stride, size[0], rows);
            }
            self.march_nodes(simd, corner, across * down, grid)
        })
    }

    fn looks_at_layer(&self, corner: [usize; 2], size: [usize; 2]) -> bool {
        let [first, per_column, per_row] = self.rays.map(|ray| ray.z);
        [[0, 0], [size[0], 0], [0, size[1]], size].into_iter().any(|[column, row]| {
            let rise = first
                + per_column * (corner[0] + column) as f32
                + per_row * (corner[1] + row) as f32;
            self.clouds.is_crossed([0.0, f32::MAX.copysign(rise)])
        })
    }

    /// Keeps a batch of bundles going: as one ends, the next takes its place.
    #[inline(always)]
    fn march_nodes<S: Simd>(
        &self,
        simd: S,
        corner: [usize; 2],
        count: usize,
        grid: &mut CloudGrid,
    ) -> bool {
        let work = &mut Work::new(simd);
        let mut bundles = [self.bundle(simd, corner, 0, grid); BATCH];
        let (mut firsts, mut going, mut has_stepped) = ([0; BATCH], 0, false);
        let mut waiting = (0..count).step_by(Shares::<S>::LEN);
        loop {
            while going < BATCH
                && let Some(first) = waiting.next()
            {
                bundles[going] = self.bundle(simd, corner, first, grid);
                firsts[going] = first;
                grid.keep(first, &bundles[going].covers);
                going += usize::from(!bundles[going].is_done());
            }
            if going == 0 {
                return has_stepped;
            }
            self.clouds.step(&mut bundles[..going], work);
            has_stepped = true;
            for index in (0..going).rev() {
                if bundles[index].is_done() {
                    grid.keep(firsts[index], &bundles[index].covers);
                    going -= 1;
                    (bundles[index], firsts[index]) = (bundles[going], firsts[going]);
                }
            }
        }
    }

    /// The rays of a vector of nodes. It notes the ranks of their depths.
    #[inline(always)]
    fn bundle<S: Simd>(
        &self,
        simd: S,
        corner: [usize; 2],
        first: usize,
        grid: &mut CloudGrid,
    ) -> Bundle<S> {
        let [start, per_column, per_row] = self.rays;
        let across = grid.across as f32;
        let mut rays = [[S::f32s::splat(simd, 0.0); 3]; 2];
        let mut stops = [[S::f32s::splat(simd, 0.0); 2]; 2];
        for (half, ray) in rays.iter_mut().enumerate() {
            let nodes: S::f32s = (counting(simd) + (first + half * S::i32s::LEN) as i32).to_float();
            let rows: S::f32s = ((nodes + 0.5) / across).to_int::<S::i32s>().to_float();
            let columns =
                (nodes - rows * across) * (1 << self.cell_bits[0]) as f32 + corner[0] as f32;
            let rows = rows * (1 << self.cell_bits[1]) as f32 + corner[1] as f32;
            for (axis, part) in ray.iter_mut().enumerate() {
                *part = columns * per_column[axis] + rows * per_row[axis] + start[axis];
            }
        }
        for stop in 0..2 {
            let (lower, upper) =
                grid.depths[stop][first..][..Shares::<S>::LEN].split_at(S::i32s::LEN);
            let depths = [S::i32s::from_slice(simd, lower), S::i32s::from_slice(simd, upper)];
            rank::<S>(depths).0.store_slice(&mut grid.ranks[stop][first..][..Shares::<S>::LEN]);
            for (stops, depths) in stops.iter_mut().zip(depths) {
                let layers = depths.to_float::<S::f32s>() * self.layers_per_depth;
                stops[stop] =
                    depths.simd_eq(SKY_DEPTH as i32).select(S::f32s::splat(simd, 1e9), layers);
            }
        }
        Bundle::new(&self.clouds, rays, stops)
    }

    /// Lays the clouds over a tile, whose corner is given within the grid's rectangle. `haze` is the
    /// colour that they fade into.
    #[inline(always)]
    pub fn cover<S: Simd>(
        &self,
        grid: &CloudGrid,
        [column, row]: [usize; 2],
        depths: &[[S::i32s; 2]; TILE_ROWS],
        haze: &[Triple<S>; TILE_ROWS],
        colors: &mut [Triple<S>; TILE_ROWS],
    ) {
        let simd = depths[0][0].token();
        let [column_bits, row_bits] = self.cell_bits;
        let first = (row >> row_bits) * grid.across + (column >> column_bits);
        let patch = Patch::new(simd, first, grid.across, self.cell_bits);
        let opacities = patch.rows(&grid.covers[1][0]);
        let mut most = opacities[0];
        for opacity in opacities {
            most = most.max(opacity);
        }
        if !most.any_positive() {
            return;
        }
        let far = [opacities, patch.rows(&grid.covers[1][1]), patch.rows(&grid.covers[1][2])];
        let mut covers = [Triple([most; 3]); TILE_ROWS];
        for (row, cover) in covers.iter_mut().enumerate() {
            *cover = Triple([far[0][row], far[1][row], far[2][row]]);
        }
        if patch.differ(&grid.covers) {
            cut_by_depth(&patch, grid, depths, &mut covers);
        }
        let (shade, lighting) = (q3(self.clouds.shade), q3(self.clouds.lit - self.clouds.shade));
        for ((color, cover), &haze) in colors.iter_mut().zip(covers).zip(haze) {
            let Triple([opacity, clear, half_light]) = self.clouds.firmed(cover);
            let cloud =
                Triple([clear; 3]) * shade + (Triple([half_light; 3]) * lighting).doubled(1);
            *color = *color - *color * opacity + haze * (opacity - clear) + cloud;
        }
    }
}

/// Moves each pixel's far cover towards the near one, as far as its depth says.
#[inline(always)]
fn cut_by_depth<S: Simd>(
    patch: &Patch<S>,
    grid: &CloudGrid,
    depths: &[[S::i32s; 2]; TILE_ROWS],
    covers: &mut [Cover<S>; TILE_ROWS],
) {
    let [opacities, clears, lights] = &grid.covers[0];
    let near = [patch.rows(opacities), patch.rows(clears), patch.rows(lights)];
    let [nearest, farthest] = [patch.rows(&grid.ranks[0]), patch.rows(&grid.ranks[1])];
    for (row, cover) in covers.iter_mut().enumerate() {
        let short = (farthest[row] - rank::<S>(depths[row])).positive().to_floats();
        let span = (farthest[row] - nearest[row]).max(Share::DELTA).to_floats();
        let nearness = Shares::from_floats([short[0] / span[0], short[1] / span[1]]);
        *cover = cover.mix(Triple([near[0][row], near[1][row], near[2][row]]), nearness);
    }
}

/// About the logarithm of each depth, with the sky far beyond all ground.
#[inline(always)]
fn rank<S: Simd>(mut depths: [S::i32s; 2]) -> Shares<S> {
    for depths in &mut depths {
        let bits: S::i32s = depths.to_float::<S::f32s>().max(1.0).bitcast();
        let logarithm = (bits - 1_f32.to_bits() as i32) >> 14;
        *depths = depths
            .simd_eq(SKY_DEPTH as i32)
            .select(S::i32s::splat(bits.token(), i16::MAX.into()), logarithm);
    }
    Shares(depths[0].saturating_narrow(depths[1]))
}

impl CloudGrid {
    fn resize(&mut self, across: usize, down: usize, columns: usize) {
        self.across = across;
        let len = across * down + 2 * MOST_SHARES;
        self.depths.iter_mut().for_each(|list| list.resize(len, 0));
        self.ranks
            .iter_mut()
            .chain(self.covers.as_flattened_mut())
            .for_each(|list| list.resize(len, 0));
        self.lines.iter_mut().for_each(|line| line.resize(columns + 3 * MOST_SHARES, 0));
    }

    /// Finds the least and the greatest depth in the cells on both sides of each node of a row.
    #[inline(always)]
    #[expect(clippy::too_many_arguments, reason = "a rectangle of the surface, and where it goes")]
    fn bound_depths<S: Simd>(
        &mut self,
        simd: S,
        node_row: usize,
        cell_bits: u32,
        depths: &[u32],
        stride: usize,
        width: usize,
        rows: Range<usize>,
    ) {
        let (len, cell) = (S::i32s::LEN, 1 << cell_bits);
        let [least, most] = &mut self.lines;
        for column in (0..width).step_by(len) {
            let mut bounds = [S::i32s::splat(simd, i32::MAX), S::i32s::splat(simd, 0)];
            for row in rows.clone() {
                let depths = S::u32s::from_slice(simd, &depths[row * stride + column..][..len]);
                let depths = (depths & !EDGE_MASK).cast_signed();
                bounds = [bounds[0].min(depths), bounds[1].max(depths)];
            }
            bounds[0].store_slice(&mut least[cell + column..][..len]);
            bounds[1].store_slice(&mut most[cell + column..][..len]);
        }
        for (stop, line) in [least, most].into_iter().enumerate() {
            // The cells beyond either side repeat its pixels.
            let (first, last) = (line[cell], line[cell + width - 1]);
            line[..cell].fill(first);
            line[cell + width..].fill(last);
            for bits in (0..cell_bits).rev() {
                for to in (0..(self.across + 1) << bits).step_by(len) {
                    let (first, second) = line[2 * to..][..2 * len].split_at(len);
                    let (even, odd) = S::i32s::from_slice(simd, first)
                        .deinterleave(S::i32s::from_slice(simd, second));
                    let bound = if stop == 0 { even.min(odd) } else { even.max(odd) };
                    bound.store_slice(&mut line[to..][..len]);
                }
            }
            let nodes = &mut self.depths[stop][node_row * self.across..];
            for node in (0..self.across).step_by(len) {
                let before = S::i32s::from_slice(simd, &line[node..][..len]);
                let after = S::i32s::from_slice(simd, &line[node + 1..][..len]);
                let bound = if stop == 0 { before.min(after) } else { before.max(after) };
                bound.store_slice(&mut nodes[node..][..len]);
            }
        }
    }

    #[inline(always)]
    fn keep<S: Simd>(&mut self, first: usize, covers: &[Cover<S>; 2]) {
        for (lists, cover) in self.covers.iter_mut().zip(covers) {
            for (list, sums) in lists.iter_mut().zip(cover.0) {
                sums.0.store_slice(&mut list[first..][..Shares::<S>::LEN]);
            }
        }
    }
}

/// The nodes round one tile.
struct Patch<S: Simd> {
    first: usize,
    across: usize,
    cell_bits: [u32; 2],
    /// How far each column is from one node to the next.
    eastward: Shares<S>,
}

impl<S: Simd> Patch<S> {
    #[inline(always)]
    fn new(simd: S, first: usize, across: usize, cell_bits: [u32; 2]) -> Self {
        let columns = S::i16s::block_splat([0, 1, 2, 3, 4, 5, 6, 7].simd_into(simd));
        Self {
            first,
            across,
            cell_bits,
            eastward: Shares((columns << (15 - cell_bits[0])) & i16::MAX),
        }
    }

    /// A vector of a list's nodes, from so many east and south of the patch's first.
    #[inline(always)]
    fn nodes(&self, list: &[i16], east: usize, south: usize) -> S::i16s {
        let first = self.first + south * self.across + east;
        S::i16s::from_slice(self.eastward.simd(), &list[first..][..Shares::<S>::LEN])
    }

    /// A list, blended for each pixel of the tile.
    #[inline(always)]
    fn rows(&self, list: &[i16]) -> [Shares<S>; TILE_ROWS] {
        let [column_bits, row_bits] = self.cell_bits;
        let mut lines = [self.eastward; NODE_ROWS];
        for (south, line) in lines[..=TILE_ROWS >> row_bits].iter_mut().enumerate() {
            let [mut west, mut east] = [self.nodes(list, 0, south), self.nodes(list, 1, south)];
            for _ in 0..column_bits {
                [west, east] = [west.zip_low(west), east.zip_low(east)];
            }
            *line = Shares(west).mix(Shares(east), self.eastward);
        }
        let mut rows = [self.eastward; TILE_ROWS];
        for (row, to) in rows.iter_mut().enumerate() {
            let southward = Share::from_bits((row << (15 - row_bits)) as i16 & i16::MAX);
            *to = lines[row >> row_bits].mix(lines[(row >> row_bits) + 1], southward);
        }
        rows
    }

    /// Whether the near and the far covers may differ in it.
    #[inline(always)]
    fn differ(&self, [near, far]: &[[Vec<i16>; 3]; 2]) -> bool {
        let mut differences = S::i16s::splat(self.eastward.simd(), 0);
        for (near, far) in near.iter().zip(far) {
            for south in 0..=TILE_ROWS >> self.cell_bits[1] {
                for east in 0..2 {
                    differences |= self.nodes(near, east, south) ^ self.nodes(far, east, south);
                }
            }
        }
        differences.simd_ne(0).any_true()
    }
}
