//! Vectors, chosen at run time, and the operations that `fearless_simd` lacks.
//!
//! The march takes eight columns at a time. Everything that shades pixels is written for the CPU's
//! own width. Every operation gives the same bits with every instruction set.

mod bilinear;
mod channels;
mod fetch;
mod multiply;
mod permute;
mod prefetch;
mod q15;
mod texels;
mod triple;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use bilinear::{bilinear, bilinear_colors, fract};
pub use channels::Channels;
pub use fearless_simd::{Level as InstructionSet, f32x8, i32x8, prelude::*, u32x8};
pub use fetch::{
    Aligned, Quad, Words, color_corners, fetch, fetch_quads, from_words, level_corners, to_words,
};
pub use multiply::{mul_high, mul_high_unsigned};
pub use permute::permute;
pub use prefetch::prefetch;
pub use q15::{MOST_LANES, OCTAVE, Operand, Q15s, Rescale, Table, Uniform, octaves, q};
pub use texels::{Taps, filter_texels};
pub use triple::{Triple, q3};

/// Columns that are marched together.
pub const LANES: usize = 8;

/// Whether the build is for CPUs that all have these, as with `-C target-cpu=native`. Nothing is
/// then compiled for older ones.
#[cfg(target_arch = "x86_64")]
pub const HAS_AVX512: bool = matches!(InstructionSet::baseline(), InstructionSet::Avx512(_));
#[cfg(target_arch = "x86_64")]
pub const HAS_AVX2: bool =
    HAS_AVX512 || matches!(InstructionSet::baseline(), InstructionSet::Avx2(_));

/// Runs `$body` with `$simd` bound to the token of `$instructions`, and compiled for them.
///
/// It serves AVX-512 with AVX2, which holds eight lanes already. SSE2 is left out: it would take
/// as long to compile as all the others together.
macro_rules! with_simd {
    ($instructions:expr, $simd:ident => $body:expr) => {{
        let set: $crate::simd::InstructionSet = $instructions;
        #[cfg(target_arch = "x86_64")]
        let result = if let Some($simd) = set.as_avx2() {
            $crate::simd::vectorized!($simd, $body)
        } else if $crate::simd::HAS_AVX2 {
            unreachable!("the build is for AVX2")
        } else {
            let $simd = set.as_sse4_2().expect("older CPUs are refused");
            $crate::simd::vectorized!($simd, $body)
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = fearless_simd::dispatch!(set, $simd => $body);
        result
    }};
}
pub(crate) use with_simd;

/// As [`with_simd`], for code that is written for the CPU's own width.
macro_rules! with_widest_simd {
    ($instructions:expr, $simd:ident => $body:expr) => {{
        let set: $crate::simd::InstructionSet = $instructions;
        match set {
            #[cfg(target_arch = "x86_64")]
            $crate::simd::InstructionSet::Avx512($simd) => $crate::simd::vectorized!($simd, $body),
            #[cfg(target_arch = "x86_64")]
            _ if $crate::simd::HAS_AVX512 => unreachable!("the build is for AVX-512"),
            _ => $crate::simd::with_simd!(set, $simd => $body),
        }
    }};
}
pub(crate) use with_widest_simd;

/// Runs `$body` compiled for the token `$simd`. A function that is kept out of line needs it, since
/// it does not inherit its caller's instructions.
///
/// Each stage of a long shader needs it too. The compiler then simplifies the stage before it
/// inlines it, and its time, which goes by the square of a function's length, is halved.
macro_rules! vectorized {
    ($simd:ident, $body:expr) => {
        fearless_simd::Simd::vectorize(
            $simd,
            #[inline(always)]
            || $body,
        )
    };
}
pub(crate) use vectorized;

/// The instruction sets that this CPU runs and this build has, best first, with their names.
pub fn instruction_sets() -> impl Iterator<Item = (&'static str, InstructionSet)> + Clone {
    let best = InstructionSet::new();
    #[cfg(target_arch = "x86_64")]
    let sets = [
        best.as_avx512().map(|token| ("AVX-512", token.level())),
        best.as_avx2().filter(|_| !HAS_AVX512).map(|token| ("AVX2", token.level())),
        best.as_sse4_2().filter(|_| !HAS_AVX2).map(|token| ("SSE4.2", token.level())),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let sets = [Some((if cfg!(target_arch = "aarch64") { "NEON" } else { "portable" }, best))];
    sets.into_iter().flatten()
}

/// The first of [`instruction_sets`].
pub fn best_instructions() -> Result<InstructionSet, crate::Error> {
    instruction_sets().next().map(|set| set.1).ok_or(crate::Error::OldCpu)
}

/// 0, 1, … 7.
#[inline(always)]
pub fn lane_numbers<S: Simd>(simd: S) -> i32x8<S> {
    [0, 1, 2, 3, 4, 5, 6, 7].simd_into(simd)
}

/// 0, 1, 2 and so on, at the CPU's own width.
#[inline(always)]
pub fn counting<S: Simd>(simd: S) -> S::i32s {
    const NUMBERS: [i32; MOST_LANES / 2] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
    S::i32s::from_slice(simd, &NUMBERS[..S::i32s::LEN])
}

/// The first values, or as many as there are followed by zeros.
#[inline(always)]
pub fn load<S: Simd>(simd: S, values: &[u32]) -> S::u32s {
    match values.get(..S::u32s::LEN) {
        Some(all) => S::u32s::from_slice(simd, all),
        None => S::u32s::from_slice(simd, &load_few(values)[..S::u32s::LEN]),
    }
}

/// Stores as many lanes as `values` has room for.
#[inline(always)]
pub fn store<S: Simd, V: SimdBase<S, Element = u32>>(lanes: V, values: &mut [u32]) {
    match values.get_mut(..V::LEN) {
        Some(all) => lanes.store_slice(all),
        None => store_few(lanes.to_array(), values),
    }
}

/// Out of line, or the compiler would merge the common case into this one's `memcpy`.
#[cold]
#[inline(never)]
fn load_few(values: &[u32]) -> [u32; MOST_LANES / 2] {
    std::array::from_fn(|lane| values.get(lane).copied().unwrap_or(0))
}

#[cold]
#[inline(never)]
fn store_few(lanes: impl AsRef<[u32]>, values: &mut [u32]) {
    values.copy_from_slice(&lanes.as_ref()[..values.len()]);
}
