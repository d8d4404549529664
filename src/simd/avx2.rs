//! The way from any vector to AVX2's own instructions, and back.

use std::arch::x86_64::__m256i;

use fearless_simd::{Avx2, prelude::*, u8x32};

/// The token, if vectors of type `V` are AVX2's registers. The compiler settles it.
#[inline(always)]
pub fn token<S: Simd, V: SimdBase<S>>(vector: V) -> Option<Avx2> {
    if V::ByteVector::LEN == 32 { vector.token().level().as_avx2() } else { None }
}

#[inline(always)]
pub fn raw<S: Simd, V: SimdBase<S>>(avx2: Avx2, vector: V) -> __m256i {
    u8x32::from_slice(avx2, vector.to_bytes().as_slice()).into()
}

#[inline(always)]
pub fn vector<S: Simd, V: SimdBase<S>>(simd: S, avx2: Avx2, raw: __m256i) -> V {
    V::from_bytes(V::ByteVector::from_slice(simd, u8x32::simd_from(avx2, raw).as_slice()))
}
