//! Loads from a different index for each lane.
//!
//! A gather in the middle of vector code stalls everything behind a cache miss. So callers work in
//! three short loops over a batch: all the indices, then these loads, then all the arithmetic. The
//! loads are plain scalar code, with many in flight at once, and they hide their own bounds checks.
//! They are kept out of line, so that the compiler cannot fold the loops back into one.

use fearless_simd::{i32x8, prelude::*, u32x8};

use super::LANES;

/// Eight lanes in memory.
pub type Words = [u32; LANES];

/// [`Words`] that never straddle two cache lines.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(32))]
pub struct Aligned(pub Words);

/// For each lane, two by two values of a table: the northern pair, then the southern.
pub type Quad<T> = [[[T; 2]; LANES]; 2];

/// Replaces each index with the value at it.
#[inline(never)]
pub fn fetch<T: Copy + Into<u32>>(values: &[T], indices: &mut [Words]) {
    for words in indices {
        words.iter_mut().for_each(|index| *index = values[*index as usize].into());
    }
}

/// Loads the quads whose north-west values are at the indices, with their southern pairs `SOUTH` on.
#[inline(never)]
pub fn fetch_quads<const SOUTH: usize, T: Copy>(
    values: &[T],
    indices: &[Words],
    quads: &mut [Quad<T>],
) {
    for (indices, [north, south]) in indices.iter().zip(quads) {
        for lane in 0..LANES {
            let index = indices[lane] as usize;
            let values = &values[index..index + SOUTH + 2];
            north[lane].copy_from_slice(&values[..2]);
            south[lane].copy_from_slice(&values[SOUTH..]);
        }
    }
}

/// The north-west, north-east, south-west and south-east levels.
#[inline(always)]
pub fn level_corners<S: Simd>(simd: S, quad: &Quad<u16>) -> [i32x8<S>; 4] {
    let [north, south]: [Words; 2] = bytemuck::cast(*quad);
    let (north, south) = (u32x8::load_array(simd, north), u32x8::load_array(simd, south));
    const { assert!(cfg!(target_endian = "little")) };
    [
        (north & 0xffff).bitcast(),
        (north >> 16).bitcast(),
        (south & 0xffff).bitcast(),
        (south >> 16).bitcast(),
    ]
}

/// As [`level_corners`], for colours.
#[inline(always)]
pub fn color_corners<S: Simd>(simd: S, quad: &Quad<u32>) -> [u32x8<S>; 4] {
    let [a, b, c, d]: [Words; 4] = bytemuck::cast(*quad);
    let (north_west, north_east) = u32x8::load_array(simd, a).deinterleave(b);
    let (south_west, south_east) = u32x8::load_array(simd, c).deinterleave(d);
    [north_west, north_east, south_west, south_east]
}

#[inline(always)]
pub fn to_words<S: Simd>(lanes: i32x8<S>) -> Words {
    lanes.bitcast::<u32x8<S>>().to_array()
}

#[inline(always)]
pub fn from_words<S: Simd>(simd: S, words: &Words) -> i32x8<S> {
    u32x8::load_array_ref(simd, words).bitcast()
}
