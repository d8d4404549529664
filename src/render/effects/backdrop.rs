//! Puts the sky behind a band of rows, and the haze before it.
//!
//! The sky changes slowly, so it is worked out on a lattice and blended in between.

use glam::{DVec2, Vec2};

use super::{Sky, sky::normalized};
use crate::{
    color,
    render::{fan::SKY_HAZE, lens::Lens},
    simd::*,
};

/// The sun's radius, and the width of its soft rim, as shares of the focal length.
const SUN_RADIUS: f32 = 0.03;
const SUN_RIM: f32 = 0.016;
const SUN_COLOR: u32 = color::pack([255, 254, 246]);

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
    /// Turns pixels that carry their haze into finished ones. `first_row` is a multiple of 8.
    #[inline(always)]
    pub fn finish<S: Simd>(
        &mut self,
        simd: S,
        lens: &Lens,
        sky: &Sky,
        first_row: usize,
        band: &mut [u32],
    ) {
        let width = lens.size[0];
        let cell_bits = match width {
            ..=400 => 1,
            401..=1280 => 2,
            _ => 3,
        };
        let sun = sun_on_screen(lens, sky);
        self.below.compute(simd, lens, sky, first_row, cell_bits);
        for (number, rows) in band.chunks_mut(width << cell_bits).enumerate() {
            let top_row = first_row + (number << cell_bits);
            std::mem::swap(&mut self.above, &mut self.below);
            self.below.compute(simd, lens, sky, top_row + (1 << cell_bits), cell_bits);
            for column in (0..width).step_by(LANES) {
                let corner = Vec2::new(column as i32 as f32, top_row as i32 as f32);
                let sun = sun
                    .map(|sun| Sun { centre: sun.centre - corner, ..sun })
                    .filter(Sun::touches_tile);
                self.finish_tile(simd, rows, width, column, cell_bits, sun);
            }
        }
    }

    /// Finishes eight columns of the rows between two rows of the lattice.
    #[inline(always)]
    fn finish_tile<S: Simd>(
        &self,
        simd: S,
        rows: &mut [u32],
        width: usize,
        column: usize,
        cell_bits: u32,
        sun: Option<Sun>,
    ) {
        let across = Across::new(simd, column, cell_bits);
        let haze = [across.blend(&self.above.haze), across.blend(&self.below.haze)];
        let sky = [across.blend(&self.above.sky), across.blend(&self.below.sky)];
        for (row, pixels) in rows.chunks_exact_mut(width).enumerate() {
            let pixels = &mut pixels[column..];
            let ground = load(simd, pixels);
            let amounts: i32x8<S> = (ground >> 24).bitcast();
            let open = amounts.simd_eq(SKY_HAZE as i32);
            let down = i32x8::splat(simd, (row as i32) << (15 - cell_bits));

            let mut finished = ground;
            if open.any_false() {
                let weights = (amounts << 7) | (amounts >> 1);
                finished =
                    Channels::unpack(ground).blend(haze[0].blend(haze[1], down), weights).pack();
            }
            if open.any_true() {
                let mut sky = sky[0].blend(sky[1], down);
                if let Some(sun) = sun {
                    sky = sun.shine(simd, sky, row);
                }
                finished = open.select(sky.pack(), finished);
            }
            store(finished | color::OPAQUE, pixels);
        }
    }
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
    node_bytes: fearless_simd::u8x32<S>,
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
        let four = fearless_simd::u32x4::from_slice(self.weights.simd, &nodes[..4]);
        Channels::unpack(u32x8::block_splat(four).swizzle_dyn_within_blocks(self.node_bytes))
    }
}

/// The sun's disc, which is too sharp for the lattice. Its measures are in pixels.
#[derive(Clone, Copy)]
struct Sun {
    centre: Vec2,
    radius: f32,
    rim: f32,
}

fn sun_on_screen(lens: &Lens, sky: &Sky) -> Option<Sun> {
    let projected = lens.project(sky.sun()?.as_dvec3()).as_vec3();
    let focal = lens.focal_pixels.x as f32;
    (projected.z > 0.01).then(|| Sun {
        centre: projected.truncate() / projected.z - 0.5,
        radius: SUN_RADIUS * focal,
        rim: SUN_RIM * focal,
    })
}

impl Sun {
    #[inline(always)]
    fn touches_tile(&self) -> bool {
        self.centre.abs().max_element() < self.radius + LANES as f32
    }

    #[inline(always)]
    fn shine<S: Simd>(self, simd: S, sky: Channels<S>, row: usize) -> Channels<S> {
        let across = lane_numbers(simd).to_float::<f32x8<S>>() - self.centre.x;
        let down = row as f32 - self.centre.y;
        let inside = -(across * across + down * down).sqrt() + self.radius;
        let cover = (inside / self.rim).max(0.0).min(1.0);
        sky.blend(
            Channels::unpack(u32x8::splat(simd, SUN_COLOR)),
            (cover * cover * 32_767.0).to_int(),
        )
    }
}
