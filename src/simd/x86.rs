//! The way from any vector to the instructions of AVX2 and AVX-512, and back.

use bytemuck::Pod;
use fearless_simd::{Avx2, Avx512, prelude::*};

/// The token, if vectors of type `V` are AVX2's registers. The compiler settles it.
#[inline(always)]
pub fn avx2<S: Simd, V: SimdBase<S>>(vector: V) -> Option<Avx2> {
    if V::ByteVector::LEN == 32 { vector.token().level().as_avx2() } else { None }
}

/// As [`avx2`].
#[inline(always)]
pub fn avx512<S: Simd, V: SimdBase<S>>(vector: V) -> Option<Avx512> {
    if V::ByteVector::LEN == 64 { vector.token().level().as_avx512() } else { None }
}

#[inline(always)]
pub fn raw<S: Simd, V: SimdBase<S>, R: Pod>(vector: V) -> R {
    bytemuck::pod_read_unaligned(vector.to_bytes().as_slice())
}

#[inline(always)]
pub fn vector<S: Simd, V: SimdBase<S>>(simd: S, raw: impl Pod) -> V {
    V::from_bytes(V::ByteVector::from_slice(simd, bytemuck::bytes_of(&raw)))
}
