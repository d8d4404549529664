//! Moving values between lanes.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use fearless_simd::{prelude::*, u32x8};

use super::{LANES, Words};

/// For each lane, the word that the low three bits of its index choose.
#[inline(always)]
pub fn permute<S: Simd>(words: &Words, indices: u32x8<S>) -> u32x8<S> {
    let simd = indices.simd;
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        let permuted = permute_avx2(avx2, bytemuck::cast(*words), indices.into());
        return bytemuck::cast::<_, Words>(permuted).simd_into(simd);
    }
    indices.to_array().map(|index| words[index as usize % LANES]).simd_into(simd)
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn permute_avx2(_avx2: Avx2, words: __m256i, indices: __m256i) -> __m256i {
        _mm256_permutevar8x32_epi32(words, indices)
    }
);
