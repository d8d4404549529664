//! Interpolation in float. A seed's heights and the float march's frames depend on how these round.

use std::ops::{Add, Mul, Sub};

/// A float of any width, or a vector of them.
pub trait Real: Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> {}
impl<F: Copy + Add<Output = F> + Sub<Output = F> + Mul<Output = F>> Real for F {}

#[inline(always)]
pub fn mix<F: Real>(from: F, to: F, fraction: F) -> F {
    from + (to - from) * fraction
}

/// Mixes the values of two rows of two texels, a fraction of the way east and south.
#[inline(always)]
pub fn bilinear<T, F: Real>(
    [[a, b], [c, d]]: [[T; 2]; 2],
    value: impl Fn(T) -> F,
    [east, south]: [F; 2],
) -> F {
    mix(mix(value(a), value(b), east), mix(value(c), value(d), east), south)
}

/// Eases from 0 where `value` is `from` to 1 where it is `to`. Either may be the larger.
#[inline]
pub fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) * (to - from).recip()).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// How far `value` lies above the whole number below it.
#[inline]
pub fn fract(value: f32) -> f32 {
    let rest = value - value as i32 as f32;
    if rest < 0.0 { rest + 1.0 } else { rest }
}
