//! Eight-lane vectors, chosen at run time, and the operations that `fearless_simd` lacks.
//!
//! Every operation gives the same bits at every level.

mod channels;
mod gather;
mod multiply;
mod quads;

pub use channels::Channels;
pub use fearless_simd::{Level, f32x8, i32x8, prelude::*, u32x8};
pub use gather::{gather, gather_neighbours, gather_pairs};
pub use multiply::mul_high;
pub use quads::{Quads, mix};

/// Columns that are marched together.
pub const LANES: usize = 8;

/// Runs `$body` with `$simd` bound to the token of `$level`, compiled for that level.
///
/// Unlike `fearless_simd::dispatch!` it serves AVX-512 with AVX2, which eight lanes already fill.
macro_rules! with_simd {
    ($level:expr, $simd:ident => $body:expr) => {{
        let level: $crate::simd::Level = $level;
        #[cfg(target_arch = "x86_64")]
        let result = if let Some($simd) = level.as_avx2() {
            $crate::simd::with_simd!(@inline $simd, $body)
        } else if let Some($simd) = level.as_sse4_2() {
            $crate::simd::with_simd!(@inline $simd, $body)
        } else {
            let $simd = level.as_sse2().expect("SSE2 is part of x86-64");
            $crate::simd::with_simd!(@inline $simd, $body)
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = fearless_simd::dispatch!(level, $simd => $body);
        result
    }};
    (@inline $simd:ident, $body:expr) => {
        fearless_simd::Simd::vectorize($simd, #[inline(always)] || $body)
    };
}
pub(crate) use with_simd;

/// The levels that this CPU runs, best first, with their names.
pub fn levels() -> Vec<(&'static str, Level)> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let levels = [
        best.as_avx2().map(|token| ("AVX2", token.level())),
        best.as_sse4_2().map(|token| ("SSE4.2", token.level())),
        best.as_sse2().map(|token| ("SSE2", token.level())),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let levels = [Some((if cfg!(target_arch = "aarch64") { "NEON" } else { "portable" }, best))];
    levels.into_iter().flatten().collect()
}

/// 0, 1, … 7.
#[inline(always)]
pub fn lane_numbers<S: Simd>(simd: S) -> i32x8<S> {
    [0, 1, 2, 3, 4, 5, 6, 7].simd_into(simd)
}

/// The first eight values, or as many as there are followed by zeros.
#[inline(always)]
pub fn load<S: Simd>(simd: S, values: &[u32]) -> u32x8<S> {
    let lanes = values.first_chunk().copied().unwrap_or_else(|| {
        let mut lanes = [0; LANES];
        lanes[..values.len()].copy_from_slice(values);
        lanes
    });
    lanes.simd_into(simd)
}

/// Stores as many lanes as `values` has room for.
#[inline(always)]
pub fn store<S: Simd>(lanes: u32x8<S>, values: &mut [u32]) {
    match values.first_chunk_mut() {
        Some(all) => *all = lanes.to_array(),
        None => values.copy_from_slice(&lanes.to_array()[..values.len()]),
    }
}

/// Stores each lane at its own index.
#[inline(always)]
pub fn scatter<S: Simd>(values: &mut [u32], indices: i32x8<S>, lanes: [u32; LANES]) {
    for (index, lane) in indices.to_array().into_iter().zip(lanes) {
        values[index as u32 as usize] = lane;
    }
}
