//! A straight rise from 0 to 1, which shading works without dividing. `interpolate::smoothstep` is eased.

use crate::fixed_point::Q15;

/// It is 0 at `from` and 1 at `to`, and level beyond both. Either may be the larger.
#[derive(Clone, Copy)]
pub struct LinearStep {
    pub from: f32,
    pub to: f32,
    /// Its steepness is this factor, doubled so many times.
    pub factor: Q15,
    pub doublings: u32,
}

impl LinearStep {
    /// The ends are fractions, at most 1 apart.
    pub const fn new(from: f32, to: f32) -> Self {
        // A width that is a power of two but for rounding needs no factor.
        const ROUNDING: f32 = 1.0001;
        let (mut factor, mut doublings) = (1.0 / (to - from).abs(), 0);
        assert!(factor * ROUNDING >= 1.0 && factor < 16_384.0);
        while factor > ROUNDING {
            (factor, doublings) = (factor / 2.0, doublings + 1);
        }
        let factor = Q15::from_bits((factor * ROUNDING * 32_768.0) as i16);
        Self { from, to, factor, doublings }
    }

    #[inline]
    pub fn at(self, value: f32) -> f32 {
        ((value - self.from) / (self.to - self.from)).clamp(0.0, 1.0)
    }
}
