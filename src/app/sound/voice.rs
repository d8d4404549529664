//! One layer of an effect as it plays, from where it happened.

use std::f32::consts::TAU;

use super::{
    effects::{Effect, Layer, Timbre},
    signal::{Noise, Phase, SAMPLE_SECONDS, Stereo, fade_in},
};

/// This far off, a sound has half of its amplitude; and this far off, its noise is an octave lower.
const HALF_GAIN_PACES: f32 = 170.0;
const HALF_PITCH_PACES: f32 = 500.0;
/// Faster than in air, so that a bang still belongs to its flash.
const PACES_PER_SECOND: f32 = 900.0;
const LONGEST_TRAVEL_SECONDS: f32 = 1.0;
/// Of the power of a sound to one side, the fraction that the nearer ear gets.
const NEARER_EAR_FRACTION: f32 = 0.92;
/// The most by which an effect that varies is out of tune.
const DETUNING_FRACTION: f32 = 0.08;
const OCTAVE_GAIN: f32 = 0.35;

/// Where a sound is for the listener. The default is on board.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Place {
    pub paces: f32,
    /// From −1 on the left to 1 on the right.
    pub side: f32,
}

impl Place {
    /// What each ear gets of a sound there.
    pub fn gains(self) -> Stereo {
        let lean = self.side * (2.0 * NEARER_EAR_FRACTION - 1.0);
        Stereo::new((1.0 - lean).sqrt(), (1.0 + lean).sqrt()) / (1.0 + self.paces / HALF_GAIN_PACES)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    pub effect: Effect,
    pub place: Place,
}

impl Cue {
    pub fn on_board(effect: Effect) -> Self {
        Self { effect, place: Place::default() }
    }
}

pub struct Voice {
    pub echoes: bool,
    layer: Layer,
    gains: Stereo,
    /// Negative while it is still to come.
    age_samples: i32,
    phase: Phase,
    noise: Noise,
}

impl Voice {
    /// No two voices should have the same `serial` number.
    pub fn new(mut layer: Layer, Cue { effect, place }: Cue, serial: u32) -> Self {
        let scatter = f32::from((serial as u8).wrapping_mul(157) as i8) / 128.0;
        let mut pitch = if effect.varies() { 1.0 + DETUNING_FRACTION * scatter } else { 1.0 };
        if let Timbre::Noise { .. } = layer.timbre {
            pitch /= 1.0 + (place.paces / HALF_PITCH_PACES).min(2.0);
        }
        layer.hertz = layer.hertz.map(|hertz| hertz * pitch);
        let travel_seconds = (place.paces / PACES_PER_SECOND).min(LONGEST_TRAVEL_SECONDS);
        Self {
            echoes: effect.echoes(),
            layer,
            gains: place.gains() * layer.gain,
            age_samples: -((layer.delay_seconds + travel_seconds) / SAMPLE_SECONDS) as i32,
            phase: Phase::default(),
            noise: Noise::new(serial),
        }
    }

    fn age_seconds(&self) -> f32 {
        self.age_samples as f32 * SAMPLE_SECONDS
    }

    pub fn is_over(&self) -> bool {
        self.age_seconds() >= self.layer.seconds
    }

    pub fn next(&mut self) -> Stereo {
        self.age_samples += 1;
        if self.age_samples <= 0 || self.is_over() {
            return Stereo::ZERO;
        }
        let Layer { timbre, hertz: [first, last], attack_seconds, seconds, .. } = self.layer;
        let left = 1.0 - self.age_seconds() / seconds;
        let decay = left * left * left;
        let hertz = last + (first - last) * decay;
        let wave = match timbre {
            Timbre::Tone => {
                let (sine, cosine) = (TAU * self.phase.advance(hertz)).sin_cos();
                sine + OCTAVE_GAIN * decay * 2.0 * sine * cosine
            }
            Timbre::Noise { sharpness } => self.noise.next(hertz, sharpness),
        };
        self.gains * (wave * decay * fade_in(self.age_seconds() / attack_seconds))
    }
}
