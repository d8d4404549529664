//! Bilinear filtering of texels that hold four bytes, for as many pixels as the CPU takes at once.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use fearless_simd::prelude::*;

use super::{MOST_SHARES, Shares, vectorized};

/// Where each lane reads.
#[derive(Clone, Copy)]
pub struct Taps<S: Simd> {
    /// Of the north-west texels: the first half of the lanes, and the second.
    pub indices: [S::u32s; 2],
    /// From there, in 128ths from 0 to 128.
    pub east: S::i16s,
    pub south: Shares<S>,
}

/// For each lane: the north-west, north-east, south-west and south-east texel.
type Quads = [[u32; 4]; MOST_SHARES];
/// A tile of pixels is this many rows of one vector each.
pub const TILE_ROWS: usize = 8;

/// Blends quads whose southern pairs are `SOUTH` values after their northern ones.
///
/// The bytes come out from the lowest up, as (byte − 128) / 256.
#[inline(never)]
pub fn filter_texels<S: Simd, const SOUTH: usize>(
    values: &[u32],
    taps: &[Taps<S>],
    room: &mut TexelRoom,
    texels: &mut [[Shares<S>; 4]],
) {
    let Some(simd) = taps.first().map(|taps| taps.south.simd()) else { return };
    // Hidden from the compiler, which would otherwise double the shuffles that use it.
    let by_pair = std::hint::black_box([0, 4, 1, 5, 2, 6, 3, 7, 8, 12, 9, 13, 10, 14, 11, 15]);
    vectorized!(simd, {
        // Plain loads, apart from the arithmetic, so that many are in flight at once.
        for (Taps { indices, .. }, quads) in taps.iter().zip(&mut room.0) {
            for (half, quads) in indices.iter().zip(quads.chunks_exact_mut(S::u32s::LEN)) {
                for (&index, quad) in half.as_slice().iter().zip(quads) {
                    let values = &values[index as usize..index as usize + SOUTH + 2];
                    *quad = [values[0], values[1], values[SOUTH], values[SOUTH + 1]];
                }
            }
        }
        for ((taps, quads), texels) in taps.iter().zip(&room.0).zip(texels) {
            let [a, b, c, d, e, f, g, h] = blend_pairs::<S>(quads, taps.east, by_pair);
            *texels = [
                a.mix(e, taps.south),
                b.mix(f, taps.south),
                c.mix(g, taps.south),
                d.mix(h, taps.south),
            ];
        }
    })
}

/// Memory for [`filter_texels`].
#[repr(align(64))]
pub struct TexelRoom([Quads; TILE_ROWS]);

impl Default for TexelRoom {
    fn default() -> Self {
        Self([[[0; 4]; MOST_SHARES]; TILE_ROWS])
    }
}

/// The four bytes of the northern pairs, and then those of the southern.
///
/// `by_pair` is the order that puts each byte of a quad beside its eastern neighbour.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
fn blend_pairs<S: Simd>(quads: &Quads, east: S::i16s, by_pair: [u8; 16]) -> [Shares<S>; 8] {
    let simd = east.token();
    let mut blends = [Shares(east); 8];
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = super::avx2::token(east) {
        let east = super::avx2::raw(avx2, east);
        for (blend, raw) in
            blends.iter_mut().zip(blend_pairs_avx2(avx2, quads, east, bytemuck::cast(by_pair)))
        {
            blend.0 = super::avx2::vector(simd, avx2, raw);
        }
        return blends;
    }
    // Three rounds of deinterleaving leave one half of one corner's texels in each vector.
    let halves: &[u16] = bytemuck::cast_slice(quads);
    let mut parts = [east.cast_unsigned(); 8];
    for (part, halves) in parts.iter_mut().zip(halves.chunks_exact(S::u16s::LEN)) {
        *part = S::u16s::from_slice(simd, halves);
    }
    for _ in 0..3 {
        let mixed = parts;
        for pair in 0..4 {
            (parts[pair], parts[pair + 4]) = mixed[2 * pair].deinterleave(mixed[2 * pair + 1]);
        }
    }
    let east = east.cast_unsigned();
    let west = S::u16s::splat(simd, 128) - east;
    for (blends, first) in blends.chunks_exact_mut(2).zip([0, 1, 4, 5]) {
        let [from, to] = [parts[first], parts[first + 2]];
        blends[0].0 = ((from & 255) * west + (to & 255) * east).cast_signed() - (128 << 7);
        blends[1].0 = ((from >> 8) * west + (to >> 8) * east).cast_signed() - (128 << 7);
    }
    blends
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn blend_pairs_avx2(
        _avx2: Avx2,
        quads: &Quads,
        east: __m256i,
        by_pair: __m128i,
    ) -> [__m256i; 8] {
        let by_pair = _mm256_set_m128i(by_pair, by_pair);
        let mut rows = [east; 8];
        for (lane, row) in rows.iter_mut().enumerate() {
            let both =
                _mm256_set_m128i(bytemuck::cast(quads[lane + 8]), bytemuck::cast(quads[lane]));
            *row = _mm256_xor_si256(_mm256_shuffle_epi8(both, by_pair), _mm256_set1_epi8(-128));
        }
        // Three rounds of interleaving transpose the eight by eight pairs.
        for _ in 0..3 {
            let mixed = rows;
            for row in 0..4 {
                rows[2 * row] = _mm256_unpacklo_epi16(mixed[row], mixed[row + 4]);
                rows[2 * row + 1] = _mm256_unpackhi_epi16(mixed[row], mixed[row + 4]);
            }
        }
        let west = _mm256_sub_epi16(_mm256_set1_epi16(128), east);
        let weights = _mm256_or_si256(west, _mm256_slli_epi16::<8>(east));
        for row in &mut rows {
            *row = _mm256_maddubs_epi16(weights, *row);
        }
        rows
    }
);
