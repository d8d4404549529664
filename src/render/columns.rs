//! Half of the columns: a frame is drawn through a lens with pixels twice as wide, and widened here.

use super::pool::Pool;
use crate::simd::*;

/// Rows that one thread widens at a time.
const BAND_ROWS: usize = 16;
/// Neighbours whose depths differ by more than this factor show two things, and nothing is between them.
const BREAK_RATIO: f32 = 1.125;

/// The even columns of a frame.
#[derive(Default)]
pub struct HalfFrame {
    pixels: Vec<u32>,
    depths: Vec<u32>,
}

impl HalfFrame {
    /// Its pixels and its depths, which are empty unless they are wanted.
    pub fn layers_mut(&mut self, [width, height]: [usize; 2], has_depths: bool) -> [&mut [u32]; 2] {
        self.pixels.resize(width * height, 0);
        self.depths.resize(if has_depths { width * height } else { 0 }, 0);
        [&mut self.pixels, &mut self.depths]
    }

    /// Fills the layers of a frame of this width. `depths` may be empty.
    pub fn widen<Scratch: Default + Send>(
        &self,
        pool: &mut Pool<Scratch>,
        instructions: InstructionSet,
        width: usize,
        [pixels, depths]: [&mut [u32]; 2],
    ) {
        let half_width = width.div_ceil(2);
        let layers = [(&self.pixels, pixels, false), (&self.depths, depths, true)];
        let bands = layers.into_iter().flat_map(|(from, to, is_depths)| {
            let bands = from.chunks(BAND_ROWS * half_width).zip(to.chunks_mut(BAND_ROWS * width));
            bands.map(move |(from, to)| (from, to, is_depths))
        });
        pool.for_each(bands, |_, (from, to, is_depths)| {
            for (from, to) in from.chunks(half_width).zip(to.chunks_mut(width)) {
                if is_depths {
                    widen_row(from, to, depth_between);
                } else {
                    with_simd!(instructions, simd => widen_colors(simd, from, to));
                }
            }
        });
    }
}

/// A last column with no neighbour to its right repeats the one to its left.
#[inline(always)]
fn widen_row(from: &[u32], to: &mut [u32], between: impl Fn(u32, u32) -> u32) {
    for (column, pixel) in to.iter_mut().enumerate() {
        let left = from[column / 2];
        *pixel = between(left, from.get(column.div_ceil(2)).copied().unwrap_or(left));
    }
}

/// The mean of each byte, rounded up: of two pixels, or of two vectors of them.
macro_rules! mean {
    ($left:expr, $right:expr) => {
        ($left | $right) - ((($left ^ $right) & 0xfefe_fefe_u32) >> 1_u32)
    };
}

#[inline(always)]
fn widen_colors<S: Simd>(simd: S, from: &[u32], to: &mut [u32]) {
    let done = (from.len() - 1) / LANES * LANES;
    for (from, to) in from.windows(LANES + 1).step_by(LANES).zip(to.chunks_exact_mut(2 * LANES)) {
        let left = u32x8::from_slice(simd, &from[..LANES]);
        let right = u32x8::from_slice(simd, &from[1..]);
        let (first, second) = left.interleave(mean!(left, right));
        first.store_slice(&mut to[..LANES]);
        second.store_slice(&mut to[LANES..]);
    }
    widen_row(&from[done..], &mut to[2 * done..], |left, right| mean!(left, right));
}

/// Of the bits of world units.
#[inline(always)]
fn depth_between(left: u32, right: u32) -> u32 {
    let [near, far] = [left.min(right), left.max(right)].map(f32::from_bits);
    if far < near * BREAK_RATIO { 0.5 * (near + far) } else { near }.to_bits()
}
