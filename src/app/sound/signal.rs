//! The parts that every sound is made of. Each gives one sample for each call.

use std::f32::consts::{PI, TAU};

use glam::Vec2;

pub const SAMPLES_PER_SECOND: u32 = 48_000;
pub const SAMPLE_SECONDS: f32 = 1.0 / SAMPLES_PER_SECOND as f32;
/// All noise is dulled above about 3 kHz, where hiss tires the ear.
const HISS_LAG_SECONDS: f32 = 0.000_06;

/// Left and right, with full scale at ±1.
pub type Stereo = Vec2;

/// Moves a value towards its goal, by about two thirds of the way in each `lag_seconds`.
pub fn ease(value: &mut f32, goal: f32, lag_seconds: f32) -> f32 {
    *value += (goal - *value) * (SAMPLE_SECONDS / lag_seconds);
    // Subnormal numbers are slow, and a fade would end among them.
    if value.abs() < 1e-20 {
        *value = 0.0;
    }
    *value
}

/// Rises from 0 to 1 with no corner, since a corner is heard as a click.
pub fn fade_in(fraction: f32) -> f32 {
    let fraction = fraction.clamp(0.0, 1.0);
    fraction * fraction * (3.0 - 2.0 * fraction)
}

/// A place in a cycle, from 0 to 1.
#[derive(Default)]
pub struct Phase(f32);

impl Phase {
    pub fn advance(&mut self, hertz: f32) -> f32 {
        self.0 += hertz * SAMPLE_SECONDS;
        if self.0 >= 1.0 {
            self.0 -= 1.0;
        }
        self.0
    }

    pub fn sine(&mut self, hertz: f32) -> f32 {
        (TAU * self.advance(hertz)).sin()
    }
}

/// Noise around a pitch. It is about as strong as a sine, whatever its pitch and sharpness.
pub struct Noise {
    random: u32,
    dulled: f32,
    filters: [BandPass; 2],
}

impl Noise {
    pub fn new(seed: u32) -> Self {
        Self {
            random: seed.wrapping_mul(0x9e37_79b9) | 1,
            dulled: 0.0,
            filters: Default::default(),
        }
    }

    /// `sharpness` is the filters' Q: 0.5 rumbles or rushes, and 10 whistles.
    pub fn next(&mut self, hertz: f32, sharpness: f32) -> f32 {
        // Marsaglia's xorshift.
        self.random ^= self.random << 13;
        self.random ^= self.random >> 17;
        self.random ^= self.random << 5;
        let white = self.random as i32 as f32 / i32::MAX as f32;
        let dulled = ease(&mut self.dulled, white, HISS_LAG_SECONDS);
        let half_step_radians = PI * hertz * SAMPLE_SECONDS;
        // White noise has a power of 1/3 and a sine of 1/2.
        let kept_fraction = half_step_radians / (2.0 * sharpness);
        let [first, second] = &mut self.filters;
        let band = first.pass(dulled * (1.5 / kept_fraction).sqrt(), half_step_radians, sharpness);
        second.pass(band, half_step_radians, sharpness)
    }
}

/// A state-variable filter with trapezoidal integrators, which is stable while its pitch slides.
#[derive(Default)]
struct BandPass {
    band: f32,
    low: f32,
}

impl BandPass {
    fn pass(&mut self, input: f32, half_step_radians: f32, sharpness: f32) -> f32 {
        let (step, damping) = (half_step_radians, sharpness.recip());
        let band = (self.band + step * (input - self.low)) / (1.0 + step * (step + damping));
        self.band = 2.0 * band - self.band;
        self.low += 2.0 * step * band;
        band * damping
    }
}
