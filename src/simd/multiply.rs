//! Fixed-point multiplication of lanes, for vectors of any width.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use fearless_simd::{SimdIntWiden, prelude::*};

/// Returns early with one of the kernels below, where the vectors are AVX2's.
macro_rules! prefer_avx2 {
    ($kernel:ident($a:ident, $b:ident)) => {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = super::avx2::token($a) {
            let product = $kernel(avx2, super::avx2::raw(avx2, $a), super::avx2::raw(avx2, $b));
            return super::avx2::vector($a.token(), avx2, product);
        }
    };
}

/// The upper half of each 64-bit product.
#[inline(always)]
pub fn mul_high<S: Simd, V: SimdIntWiden<S, Element = i32>>(a: V, b: V) -> V {
    prefer_avx2!(mul_high_avx2(a, b));
    let (low, high) = a.widening_mul(b);
    (low >> 32).narrow(high >> 32)
}

/// The upper half of each 32-bit product.
#[inline(always)]
pub fn mul_high_unsigned<S: Simd>(a: S::u16s, b: S::u16s) -> S::u16s {
    prefer_avx2!(mul_high_unsigned_avx2(a, b));
    let (low, high) = a.widening_mul(b);
    (low >> 16).narrow(high >> 16)
}

/// `value · weight`, with the weight in 32768ths, rounded to nearest.
#[inline(always)]
pub fn mul_rounded<S: Simd, V>(value: V, weight: V) -> V
where
    V: SimdIntWiden<S, Element = i16, Widened: SimdInt<S, Element = i32>>,
{
    prefer_avx2!(mul_rounded_avx2(value, weight));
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
    fn mul_high_unsigned_avx2(_avx2: Avx2, a: __m256i, b: __m256i) -> __m256i {
        _mm256_mulhi_epu16(a, b)
    }
);

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn mul_rounded_avx2(_avx2: Avx2, value: __m256i, weight: __m256i) -> __m256i {
        _mm256_mulhrs_epi16(value, weight)
    }
);
