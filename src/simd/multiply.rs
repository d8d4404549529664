//! Fixed-point multiplication of lanes, for vectors of any width.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use fearless_simd::{SimdIntWiden, prelude::*};

/// Returns early with one of the kernels below, where the vectors are AVX2's or AVX-512's.
macro_rules! prefer {
    ($narrow:ident | $wide:ident, $a:ident, $b:ident) => {
        #[cfg(target_arch = "x86_64")]
        {
            use super::x86::{avx2, avx512, raw, vector};
            if let Some(token) = avx2($a) {
                return vector($a.token(), $narrow(token, raw($a), raw($b)));
            }
            if let Some(token) = avx512($a) {
                return vector($a.token(), $wide(token, raw($a), raw($b)));
            }
        }
    };
}

/// The upper half of each 64-bit product.
#[inline(always)]
pub fn mul_high<S: Simd, V: SimdIntWiden<S, Element = i32>>(a: V, b: V) -> V {
    prefer!(mul_high_avx2 | mul_high_avx512, a, b);
    let (low, high) = a.widening_mul(b);
    (low >> 32).narrow(high >> 32)
}

/// The upper half of each 32-bit product.
#[inline(always)]
pub fn mul_high_unsigned<S: Simd>(a: S::u16s, b: S::u16s) -> S::u16s {
    prefer!(mul_high_unsigned_avx2 | mul_high_unsigned_avx512, a, b);
    let (low, high) = a.widening_mul(b);
    (low >> 16).narrow(high >> 16)
}

/// `value · weight`, with the weight in 32768ths, rounded to nearest.
#[inline(always)]
pub fn mul_rounded<S: Simd, V>(value: V, weight: V) -> V
where
    V: SimdIntWiden<S, Element = i16, Widened: SimdInt<S, Element = i32>>,
{
    prefer!(mul_rounded_avx2 | mul_rounded_avx512, value, weight);
    let (low, high) = value.widening_mul(weight);
    ((low + (1 << 14)) >> 15).narrow((high + (1 << 14)) >> 15)
}

/// Declares functions of two registers, each compiled for its token.
macro_rules! kernels {
    ($($name:ident: $token:ident, $register:ident, |$a:ident, $b:ident| $body:expr;)+) => {$(
        #[cfg(target_arch = "x86_64")]
        fearless_simd::kernel!(
            #[inline(always)]
            fn $name(_token: $token, $a: $register, $b: $register) -> $register {
                $body
            }
        );
    )+};
}

kernels! {
    mul_high_avx2: Avx2, __m256i, |a, b| {
        let odd = |lanes| _mm256_shuffle_epi32::<_MM_PERM_DDBB>(lanes);
        let even = odd(_mm256_mul_epi32(a, b));
        _mm256_blend_epi32::<0xaa>(even, _mm256_mul_epi32(odd(a), odd(b)))
    };
    mul_high_avx512: Avx512, __m512i, |a, b| {
        let odd = |lanes| _mm512_shuffle_epi32::<_MM_PERM_DDBB>(lanes);
        let even = odd(_mm512_mul_epi32(a, b));
        _mm512_mask_blend_epi32(0xaaaa, even, _mm512_mul_epi32(odd(a), odd(b)))
    };
    mul_high_unsigned_avx2: Avx2, __m256i, |a, b| _mm256_mulhi_epu16(a, b);
    mul_high_unsigned_avx512: Avx512, __m512i, |a, b| _mm512_mulhi_epu16(a, b);
    mul_rounded_avx2: Avx2, __m256i, |a, b| _mm256_mulhrs_epi16(a, b);
    mul_rounded_avx512: Avx512, __m512i, |a, b| _mm512_mulhrs_epi16(a, b);
}
