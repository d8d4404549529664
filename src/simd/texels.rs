//! Bilinear filtering of texels that hold four bytes, for as many pixels as the CPU takes at once.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use fearless_simd::prelude::*;

use super::Shares;

/// Blends each lane's northern and southern pair of texels. `east` is in 128ths, from 0 to 128.
///
/// The bytes come out from the lowest up, as (byte − 128) / 256.
#[inline(always)]
pub fn filter_texels<S: Simd>(
    north: &[[u32; 2]],
    south: &[[u32; 2]],
    east: S::i16s,
    southward: Shares<S>,
) -> [Shares<S>; 4] {
    let [a, b, c, d] = blend_pairs::<S>(north, east);
    let [e, f, g, h] = blend_pairs::<S>(south, east);
    [a.mix(e, southward), b.mix(f, southward), c.mix(g, southward), d.mix(h, southward)]
}

#[inline(always)]
fn blend_pairs<S: Simd>(pairs: &[[u32; 2]], east: S::i16s) -> [Shares<S>; 4] {
    let simd = east.token();
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = super::avx2::token(east) {
        use super::avx2::{raw, vector};
        let pairs = pairs.first_chunk().expect("there is a pair for each lane");
        let [a, b, c, d] = blend_pairs_avx2(avx2, pairs, raw(avx2, east));
        return [
            Shares(vector(simd, avx2, a)),
            Shares(vector(simd, avx2, b)),
            Shares(vector(simd, avx2, c)),
            Shares(vector(simd, avx2, d)),
        ];
    }
    let halves: &[u16] = bytemuck::cast_slice(pairs);
    let mut quarters = [S::u16s::splat(simd, 0); 4];
    for (quarter, halves) in quarters.iter_mut().zip(halves.chunks_exact(S::u16s::LEN)) {
        *quarter = S::u16s::from_slice(simd, halves);
    }
    let (first_lower, first_upper) = quarters[0].deinterleave(quarters[1]);
    let (second_lower, second_upper) = quarters[2].deinterleave(quarters[3]);
    let [a, b] = blend_halves::<S>(first_lower.deinterleave(second_lower), east);
    let [c, d] = blend_halves::<S>(first_upper.deinterleave(second_upper), east);
    [a, b, c, d]
}

/// Blends the two bytes that are in one half of each texel.
#[inline(always)]
fn blend_halves<S: Simd>((from, to): (S::u16s, S::u16s), east: S::i16s) -> [Shares<S>; 2] {
    let east = east.cast_unsigned();
    let west = S::u16s::splat(east.token(), 128) - east;
    let lower = (from & 255) * west + (to & 255) * east;
    let upper = (from >> 8) * west + (to >> 8) * east;
    [Shares(lower.cast_signed() - (128 << 7)), Shares(upper.cast_signed() - (128 << 7))]
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn blend_pairs_avx2(_avx2: Avx2, pairs: &[[u32; 2]; 16], east: __m256i) -> [__m256i; 4] {
        let blocks: [__m128i; 8] = bytemuck::cast(*pairs);
        // Within a block of two pairs, each word comes to hold one byte of all four texels.
        let by_byte = _mm_setr_epi8(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
        let by_byte = _mm256_set_m128i(by_byte, by_byte);
        let a = _mm256_shuffle_epi8(_mm256_set_m128i(blocks[4], blocks[0]), by_byte);
        let b = _mm256_shuffle_epi8(_mm256_set_m128i(blocks[5], blocks[1]), by_byte);
        let c = _mm256_shuffle_epi8(_mm256_set_m128i(blocks[6], blocks[2]), by_byte);
        let d = _mm256_shuffle_epi8(_mm256_set_m128i(blocks[7], blocks[3]), by_byte);
        let lower = [_mm256_unpacklo_epi32(a, b), _mm256_unpacklo_epi32(c, d)];
        let upper = [_mm256_unpackhi_epi32(a, b), _mm256_unpackhi_epi32(c, d)];
        let mut bytes = [
            _mm256_unpacklo_epi64(lower[0], lower[1]),
            _mm256_unpackhi_epi64(lower[0], lower[1]),
            _mm256_unpacklo_epi64(upper[0], upper[1]),
            _mm256_unpackhi_epi64(upper[0], upper[1]),
        ];
        let west = _mm256_sub_epi16(_mm256_set1_epi16(128), east);
        let weights = _mm256_or_si256(west, _mm256_slli_epi16::<8>(east));
        for byte in &mut bytes {
            *byte = _mm256_maddubs_epi16(weights, _mm256_xor_si256(*byte, _mm256_set1_epi8(-128)));
        }
        bytes
    }
);
