//! A hint that memory will soon be read.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use fearless_simd::prelude::*;

/// Starts to load `values[index]`, where the CPU takes such hints. Any index is harmless.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub fn prefetch<S: Simd, T>(simd: S, values: &[T], index: usize) {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        prefetch_avx2(avx2, values.as_ptr().wrapping_add(index).cast());
    }
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn prefetch_avx2(_avx2: Avx2, address: *const i8) {
        _mm_prefetch::<_MM_HINT_T0>(address)
    }
);
