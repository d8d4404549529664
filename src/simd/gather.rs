//! Loading each lane from its own index. An index past the end reads the last value.

#![allow(unsafe_code)]

use fearless_simd::{i32x8, prelude::*, u32x8, u64x4};

/// `values[index]` for each lane.
#[inline(always)]
pub fn gather<S: Simd>(values: &[u32], indices: i32x8<S>) -> u32x8<S> {
    read_lanes::<S, u32, u32>(values, indices).simd_into(indices.simd)
}

/// `values[index]` in the low half of each lane and `values[index + 1]` in the high half.
#[inline(always)]
pub fn gather_pairs<S: Simd>(values: &[u16], indices: i32x8<S>) -> u32x8<S> {
    read_lanes::<S, u16, u32>(values, indices).simd_into(indices.simd)
}

/// `values[index]` and `values[index + 1]` for each lane.
#[inline(always)]
pub fn gather_neighbours<S: Simd>(values: &[u32], indices: i32x8<S>) -> (u32x8<S>, u32x8<S>) {
    let [a, b, c, d, e, f, g, h] = read_lanes::<S, u32, u64>(values, indices);
    let low: u64x4<S> = [a, b, c, d].simd_into(indices.simd);
    let high: u64x4<S> = [e, f, g, h].simd_into(indices.simd);
    low.bitcast::<u32x8<S>>().deinterleave(high.bitcast::<u32x8<S>>())
}

/// Reads a `Lane`, which may span several values, at each index.
#[inline(always)]
fn read_lanes<S: Simd, Value: bytemuck::Pod, Lane: bytemuck::Pod>(
    values: &[Value],
    indices: i32x8<S>,
) -> [Lane; 8] {
    const { assert!(cfg!(target_endian = "little")) };
    let span = const { size_of::<Lane>().div_ceil(size_of::<Value>()) };
    let last = values.len().checked_sub(span).expect("a table holds at least one lane");
    let indices = indices.bitcast::<u32x8<S>>().min(last as u32).to_array();
    let mut lanes = [Lane::zeroed(); 8];
    for (lane, index) in lanes.iter_mut().zip(indices) {
        // SAFETY: index ≤ len − span, so all bytes of the lane lie inside `values`, and any bytes
        // are a valid `Pod`.
        *lane = unsafe { values.as_ptr().add(index as usize).cast::<Lane>().read_unaligned() };
    }
    lanes
}
