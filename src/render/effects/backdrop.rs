//! Puts the sky behind a band of rows, and the haze before it.
//!
//! The sky changes slowly, so it is worked out on a lattice and blended in between.

use fearless_simd::{i16x16, u8x32, u16x16, u32x4};
use glam::{DVec2, Vec2};

use super::{Sky, sky::normalized, sun_disc::SunDisc};
use crate::{
    color,
    render::{fan::SKY_HAZE, lens::Lens},
    simd::*,
};

/// One thread's rows of the lattice, above and below the pixels in hand.
#[derive(Default)]
pub struct Backdrop {
    above: LatticeRow,
    below: LatticeRow,
}

#[derive(Default)]
struct LatticeRow {
    haze: Vec<u32>,
    sky: Vec<u32>,
}

impl Backdrop {
    /// The `drawn` pixels carry their haze. `first_row` is a multiple of 8.
    #[inline(always)]
    pub fn finish<S: Simd>(
        &mut self,
        simd: S,
        lens: &Lens,
        sky: &Sky,
        first_row: usize,
        drawn: &[u32],
        finished: &mut [u32],
    ) {
        let width = lens.size[0];
        let cell_bits = match width {
            ..=400 => 1,
            401..=1280 => 2,
            _ => 3,
        };
        let sun = SunDisc::new(lens, sky);
        self.below.compute(simd, lens, sky, first_row, cell_bits);
        let strips = drawn.chunks(width << cell_bits).zip(finished.chunks_mut(width << cell_bits));
        for (number, (drawn, finished)) in strips.enumerate() {
            let top_row = first_row + (number << cell_bits);
            std::mem::swap(&mut self.above, &mut self.below);
            self.below.compute(simd, lens, sky, top_row + (1 << cell_bits), cell_bits);
            let row_count = drawn.len() / width;
            for column in (0..width).step_by(LANES) {
                let corner = Vec2::new(column as i32 as f32, top_row as i32 as f32);
                let sun = sun.measured_from(corner);
                let tile = Tile {
                    drawn: &drawn[column..],
                    finished: &mut finished[column..],
                    width,
                    columns: width - column,
                    row_count,
                    column,
                    cell_bits,
                    sun,
                };
                match tile.ground_and_sky(simd) {
                    (true, false) => self.finish_tile::<S, true, false>(simd, tile),
                    (false, true) if !sun.touches_tile() => {
                        self.finish_tile::<S, false, true>(simd, tile)
                    }
                    _ => self.finish_tile::<S, true, true>(simd, tile),
                }
            }
        }
    }

    /// Only a tile with both `GROUND` and `SKY` shows the sun.
    #[inline(always)]
    fn finish_tile<S: Simd, const GROUND: bool, const SKY: bool>(&self, simd: S, tile: Tile) {
        let across = Across::new(simd, tile.column, tile.cell_bits);
        let haze = [across.blend(&self.above.haze), across.blend(&self.below.haze)];
        let sky = [across.blend(&self.above.sky), across.blend(&self.below.sky)];
        let mut down = i16x16::splat(simd, 0);
        for row in 0..tile.row_count {
            let ground = load(simd, &tile.drawn[row * tile.width..][..tile.columns]);
            let hazed = Channels::unpack(ground)
                .blend_halves(haze[0].blend_halves(haze[1], down), haze_weights(ground));
            let mut sky = sky[0].blend_halves(sky[1], down);
            let finished = match (GROUND, SKY) {
                (true, false) => hazed.pack(),
                (false, true) => sky.pack(),
                _ => {
                    if tile.sun.touches_tile() {
                        sky = tile.sun.shine(simd, sky, row);
                    }
                    (ground >> 24).simd_eq(SKY_HAZE).select(sky.pack(), hazed.pack())
                }
            };
            store(finished | color::OPAQUE, &mut tile.finished[row * tile.width..][..tile.columns]);
            down += 1 << (15 - tile.cell_bits);
        }
    }
}

/// Eight columns of the rows between two rows of the lattice.
struct Tile<'a> {
    /// From the tile's corner on.
    drawn: &'a [u32],
    finished: &'a mut [u32],
    width: usize,
    /// To the frame's right edge.
    columns: usize,
    row_count: usize,
    column: usize,
    cell_bits: u32,
    /// Measured from the corner.
    sun: SunDisc,
}

impl Tile<'_> {
    /// Whether it may have any of each.
    #[inline(always)]
    fn ground_and_sky<S: Simd>(&self, simd: S) -> (bool, bool) {
        let (mut least, mut most) = (u32x8::splat(simd, u32::MAX), u32x8::splat(simd, 0));
        for row in 0..self.row_count {
            let pixels = load(simd, &self.drawn[row * self.width..][..self.columns]);
            (least, most) = (least.min(pixels), most.max(pixels));
        }
        ((least >> 24).simd_eq(SKY_HAZE).any_false(), (most >> 24).simd_eq(SKY_HAZE).any_true())
    }
}

/// The top bytes as 32768ths, in both halves of each lane.
#[inline(always)]
fn haze_weights<S: Simd>(pixels: u32x8<S>) -> i16x16<S> {
    let top_bytes = (lane_numbers(pixels.simd) & 3) * 0x0404_0404 + 0x0303_0303;
    (pixels.swizzle_dyn_within_blocks(top_bytes.bitcast::<u8x32<S>>()).bitcast::<u16x16<S>>() >> 1)
        .bitcast()
}

impl LatticeRow {
    #[inline(always)]
    fn compute<S: Simd>(&mut self, simd: S, lens: &Lens, sky: &Sky, row: usize, cell_bits: u32) {
        // `Across` loads eight nodes from one past a tile's first.
        let node_count = ((lens.size[0] >> cell_bits) + 1 + LANES).next_multiple_of(LANES);
        self.haze.resize(node_count, 0);
        self.sky.resize(node_count, 0);
        let first = lens.ray(DVec2::new(0.5, row as f64 + 0.5)).as_vec3();
        let per_node = (lens.right * f64::from(1 << cell_bits) / lens.focal_pixels.x).as_vec3();
        for node in (0..node_count).step_by(LANES) {
            let nodes: f32x8<S> = (lane_numbers(simd) + node as i32).to_float();
            let colors = sky.colors(
                normalized([
                    nodes * per_node.x + first.x,
                    nodes * per_node.y + first.y,
                    nodes * per_node.z + first.z,
                ]),
                true,
            );
            store(colors.haze, &mut self.haze[node..]);
            store(colors.sky, &mut self.sky[node..]);
        }
    }
}

/// Blends a row of the lattice across eight columns.
struct Across<S: Simd> {
    first_node: usize,
    /// For each column, the four bytes of the node on its left, counted from `first_node`.
    node_bytes: u8x32<S>,
    weights: i32x8<S>,
}

impl<S: Simd> Across<S> {
    #[inline(always)]
    fn new(simd: S, column: usize, cell_bits: u32) -> Self {
        let columns = lane_numbers(simd);
        Self {
            first_node: column >> cell_bits,
            node_bytes: ((columns >> cell_bits) * 0x0404_0404 + 0x0302_0100).bitcast(),
            weights: (columns << (15 - cell_bits)) & 0x7fff,
        }
    }

    #[inline(always)]
    fn blend(&self, nodes: &[u32]) -> Channels<S> {
        let nodes = &nodes[self.first_node..];
        self.spread(nodes).blend(self.spread(&nodes[1..]), self.weights)
    }

    #[inline(always)]
    fn spread(&self, nodes: &[u32]) -> Channels<S> {
        let four = u32x4::from_slice(self.weights.simd, &nodes[..4]);
        Channels::unpack(u32x8::block_splat(four).swizzle_dyn_within_blocks(self.node_bytes))
    }
}
