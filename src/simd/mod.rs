//! Eight-lane vectors, chosen at run time, and the operations that `fearless_simd` lacks.
//!
//! Every operation gives the same bits at every level.

mod bilinear;
mod channels;
mod fetch;
mod multiply;
mod permute;
mod prefetch;

pub use bilinear::{bilinear, bilinear_colors, fraction, mix};
pub use channels::Channels;
pub use fearless_simd::{Level, f32x8, i32x8, prelude::*, u32x8};
pub use fetch::{
    Aligned, Quad, Words, color_corners, fetch, fetch_quads, from_words, level_corners, to_words,
};
pub use multiply::mul_high;
pub use permute::permute;
pub use prefetch::prefetch;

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
    match values.first_chunk() {
        Some(all) => u32x8::load_array_ref(simd, all),
        None => u32x8::load_array(simd, load_few(values)),
    }
}

/// Stores as many lanes as `values` has room for.
#[inline(always)]
pub fn store<S: Simd>(lanes: u32x8<S>, values: &mut [u32]) {
    match values.first_chunk_mut() {
        Some(all) => lanes.store_array(all),
        None => store_few(lanes.to_array(), values),
    }
}

/// Out of line, or the compiler would merge the common case into this one's `memcpy`.
#[cold]
#[inline(never)]
fn load_few(values: &[u32]) -> [u32; LANES] {
    std::array::from_fn(|lane| values.get(lane).copied().unwrap_or(0))
}

#[cold]
#[inline(never)]
fn store_few(lanes: [u32; LANES], values: &mut [u32]) {
    values.copy_from_slice(&lanes[..values.len()]);
}
