//! Bilinear blending in f32, eight points at once.

use fearless_simd::{f32x8, i32x8, prelude::*, u32x8};

use crate::interpolate::mix;

/// What a number has over its floor.
#[inline(always)]
pub fn fract<S: Simd>(value: f32x8<S>) -> f32x8<S> {
    value - value.floor()
}

#[inline(always)]
pub fn bilinear<S: Simd>([a, b, c, d]: [i32x8<S>; 4], [east, south]: [f32x8<S>; 2]) -> f32x8<S> {
    mix(mix(a.to_float(), b.to_float(), east), mix(c.to_float(), d.to_float(), east), south)
}

/// Red, green and blue. The top byte is left zero.
#[inline(always)]
pub fn bilinear_colors<S: Simd>([a, b, c, d]: [u32x8<S>; 4], between: [f32x8<S>; 2]) -> u32x8<S> {
    let mut colors = i32x8::splat(a.simd, 0);
    for bits in [0, 8, 16] {
        let channel =
            bilinear([byte(a, bits), byte(b, bits), byte(c, bits), byte(d, bits)], between);
        colors |= (channel + 0.5).to_int::<i32x8<S>>() << bits;
    }
    colors.bitcast()
}

#[inline(always)]
fn byte<S: Simd>(colors: u32x8<S>, bits: u32) -> i32x8<S> {
    ((colors >> bits) & 255).bitcast()
}
