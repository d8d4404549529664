//! Fixed-point multiplication of lanes.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use fearless_simd::{i16x16, i32x8, prelude::*};

/// The upper half of each 64-bit product.
#[inline(always)]
pub fn mul_high<S: Simd>(a: i32x8<S>, b: i32x8<S>) -> i32x8<S> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = a.simd.level().as_avx2() {
        return bytemuck::cast::<_, [i32; 8]>(mul_high_avx2(avx2, a.into(), b.into()))
            .simd_into(a.simd);
    }
    let (low, high) = a.widening_mul(b);
    (low >> 32).narrow(high >> 32)
}

/// `value · weight`, with the weight in 32768ths, rounded to nearest.
#[inline(always)]
pub fn mul_rounded<S: Simd>(value: i16x16<S>, weight: i16x16<S>) -> i16x16<S> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = value.simd.level().as_avx2() {
        return bytemuck::cast::<_, [i16; 16]>(mul_rounded_avx2(avx2, value.into(), weight.into()))
            .simd_into(value.simd);
    }
    let (low, high) = value.widening_mul(weight);
    ((low + (1 << 14)) >> 15).narrow((high + (1 << 14)) >> 15)
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn mul_high_avx2(_avx2: Avx2, a: __m256i, b: __m256i) -> __m256i {
        const ODD_LANES: i32 = 0b11_11_01_01;
        let even = _mm256_mul_epi32(a, b);
        let odd = _mm256_mul_epi32(
            _mm256_shuffle_epi32::<ODD_LANES>(a),
            _mm256_shuffle_epi32::<ODD_LANES>(b),
        );
        _mm256_blend_epi32::<0b1010_1010>(_mm256_shuffle_epi32::<ODD_LANES>(even), odd)
    }
);

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn mul_rounded_avx2(_avx2: Avx2, value: __m256i, weight: __m256i) -> __m256i {
        _mm256_mulhrs_epi16(value, weight)
    }
);
