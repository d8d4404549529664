//! Bilinear filtering of texels that hold four bytes, for as many pixels as the CPU takes at once.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use fearless_simd::prelude::*;

use super::{MOST_LANES, Q15s, prefetch, vectorized};

/// Shuffles stay within blocks of this many lanes, which are as large as a quad of texels.
const BLOCK: usize = 8;

/// Where each lane reads.
#[derive(Clone, Copy)]
pub struct Taps<S: Simd> {
    /// Of the north-west texels: the first half of the lanes, and the second.
    pub indices: [S::u32s; 2],
    /// From there, in 128ths from 0 to 128.
    pub east: S::i16s,
    pub south: Q15s<S>,
}

/// For some rows of taps, blends quads whose southern pairs are `SOUTH` values after their northern.
///
/// The bytes come out from the lowest up, as (byte − 128) / 256.
#[inline(never)]
pub fn filter_texels<S: Simd, const SOUTH: usize>(
    values: &[u32],
    taps: &[Taps<S>],
    rows: &[usize],
    texels: &mut [[Q15s<S>; 4]],
) {
    let Some(simd) = taps.first().map(|taps| taps.south.simd()) else { return };
    // Hidden from the compiler, which would otherwise double the shuffles that use it.
    let by_pair = std::hint::black_box([0, 4, 1, 5, 2, 6, 3, 7, 8, 12, 9, 13, 10, 14, 11, 15]);
    vectorized!(simd, {
        // A row's own loads are too far apart in the code for their misses to overlap. This spares a frame 7%.
        for indices in rows.iter().flat_map(|&row| &taps[row].indices) {
            for &index in indices.as_slice() {
                prefetch(simd, values, index as usize + SOUTH / 2);
            }
        }
        for &row in rows {
            let taps = &taps[row];
            let quads = load_quads::<S, SOUTH>(values, &taps.indices);
            let [a, b, c, d, e, f, g, h] = blend_pairs::<S>(quads, taps.east, by_pair);
            texels[row] = [
                a.mix(e, taps.south),
                b.mix(f, taps.south),
                c.mix(g, taps.south),
                d.mix(h, taps.south),
            ];
        }
    })
}

/// For each lane of a block, a vector with that lane's quad from every block.
///
/// Plain loads are quicker than a gather.
#[inline(always)]
fn load_quads<S: Simd, const SOUTH: usize>(
    values: &[u32],
    indices: &[S::u32s; 2],
) -> [S::u16s; BLOCK] {
    // No index is greater, but saying so spares each load a branch, and a frame 1.5%.
    let last = values.len().checked_sub(SOUTH + 2).expect("a map has a quad");
    // Written out, since the compiler turns a loop into gathers, and a frame takes half as long again.
    macro_rules! vectors {
        ($($lane:literal)*) => {[$({
            let mut quads = [[0_u64; 2]; MOST_LANES / BLOCK];
            for (block, quad) in quads[..Q15s::<S>::LEN / BLOCK].iter_mut().enumerate() {
                let lane = block * BLOCK + $lane;
                let index = indices[lane / S::u32s::LEN].as_slice()[lane % S::u32s::LEN] as usize;
                let index = index.min(last);
                let values = &values[index..index + SOUTH + 2];
                let pair = |at: usize| {
                    bytemuck::pod_read_unaligned(bytemuck::cast_slice(&values[at..][..2]))
                };
                *quad = [pair(0), pair(SOUTH)];
            }
            S::u16s::from_slice(indices[0].token(), &bytemuck::cast_slice(&quads)[..S::u16s::LEN])
        }),*]};
    }
    vectors!(0 1 2 3 4 5 6 7)
}

/// The four bytes of the northern pairs, and then those of the southern.
///
/// `by_pair` is the order that puts each byte of a quad beside its eastern neighbour.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
fn blend_pairs<S: Simd>(
    mut parts: [S::u16s; BLOCK],
    east: S::i16s,
    by_pair: [u8; 16],
) -> [Q15s<S>; 8] {
    let mut blends = [Q15s(east); 8];
    #[cfg(target_arch = "x86_64")]
    {
        use super::x86::{avx2, avx512, raw, vector};
        macro_rules! prefer {
            ($token:ident, $kernel:ident) => {
                if let Some(token) = $token(east) {
                    // The western texel's in the low byte, and the eastern's in the high.
                    let weights = raw((east << 8) - east + 128);
                    let mut rows = [weights; BLOCK];
                    rows.iter_mut().zip(parts).for_each(|(row, part)| *row = raw(part));
                    let rows = $kernel(token, rows, weights, bytemuck::cast(by_pair));
                    for (blend, row) in blends.iter_mut().zip(rows) {
                        blend.0 = vector(east.token(), row);
                    }
                    return blends;
                }
            };
        }
        prefer!(avx2, blend_avx2);
        prefer!(avx512, blend_avx512);
    }
    // Three rounds of deinterleaving leave one half of one corner's texels in each vector.
    assert_eq!(Q15s::<S>::LEN, BLOCK);
    for _ in 0..3 {
        let mixed = parts;
        for pair in 0..4 {
            (parts[pair], parts[pair + 4]) = mixed[2 * pair].deinterleave(mixed[2 * pair + 1]);
        }
    }
    let east = east.cast_unsigned();
    let west = S::u16s::splat(east.token(), 128) - east;
    for (blends, first) in blends.chunks_exact_mut(2).zip([0, 1, 4, 5]) {
        let [from, to] = [parts[first], parts[first + 2]];
        blends[0].0 = ((from & 255) * west + (to & 255) * east).cast_signed() - (128 << 7);
        blends[1].0 = ((from >> 8) * west + (to >> 8) * east).cast_signed() - (128 << 7);
    }
    blends
}

/// Declares [`blend_pairs`] for one width of x86's registers, from that width's instructions.
macro_rules! blend_kernel {
    ($name:ident, $token:ident, $register:ident, $spread:ident, $splat:ident, $shuffle:ident,
     $xor:ident, $lows:ident, $highs:ident, $multiply:ident) => {
        #[cfg(target_arch = "x86_64")]
        fearless_simd::kernel!(
            #[inline(always)]
            fn $name(
                _token: $token,
                quads: [$register; BLOCK],
                weights: $register,
                by_pair: __m128i,
            ) -> [$register; 8] {
                let mut rows = quads;
                for row in &mut rows {
                    *row = $xor($shuffle(*row, $spread(by_pair)), $splat(-128));
                }
                // Three rounds of interleaving transpose the eight by eight pairs.
                for _ in 0..3 {
                    let mixed = rows;
                    for row in 0..4 {
                        rows[2 * row] = $lows(mixed[row], mixed[row + 4]);
                        rows[2 * row + 1] = $highs(mixed[row], mixed[row + 4]);
                    }
                }
                for row in &mut rows {
                    *row = $multiply(weights, *row);
                }
                rows
            }
        );
    };
}
blend_kernel! {
    blend_avx2, Avx2, __m256i, _mm256_broadcastsi128_si256, _mm256_set1_epi8, _mm256_shuffle_epi8,
    _mm256_xor_si256, _mm256_unpacklo_epi16, _mm256_unpackhi_epi16, _mm256_maddubs_epi16
}
blend_kernel! {
    blend_avx512, Avx512, __m512i, _mm512_broadcast_i32x4, _mm512_set1_epi8, _mm512_shuffle_epi8,
    _mm512_xor_si512, _mm512_unpacklo_epi16, _mm512_unpackhi_epi16, _mm512_maddubs_epi16
}
