//! The sounds that go on: the rotor, the wind and the enemy's motors.
//!
//! Small speakers give nothing under about 150 Hz, so the beat of the blades is carried by noise
//! above that. Pairs of numbers are for no load and full load, or for no speed and full speed.

use std::f32::consts::TAU;

use super::{
    signal::{Noise, Phase, Stereo, ease, fade_in},
    voice::Place,
};

const BLADES_PER_SECOND: [f32; 2] = [8.5, 15.5];
/// No two blades are quite alike, which keeps the beat from sounding like a loop.
const BLADE_GAINS: [f32; 4] = [1.0, 0.8, 0.93, 0.76];
/// The fraction of a blade's time in which its slap swells.
const SLAP_ATTACK_FRACTION: f32 = 0.1;
const SLAP_HERTZ: [f32; 2] = [230.0, 430.0];
const SLAP_GAIN: [f32; 2] = [0.06, 0.125];
/// The thump under each slap: the cycles of its lowest tone for each blade, and its harmonics.
const THUMP_CYCLES: f32 = 7.0;
const THUMP_HARMONICS: [(f32, f32); 3] = [(1.0, 1.0), (2.0, 0.7), (3.0, 0.35)];
const THUMP_GAIN: [f32; 2] = [0.045, 0.1];
const WASH_HERTZ: [f32; 2] = [260.0, 420.0];
const WASH_GAIN: [f32; 2] = [0.008, 0.018];
/// A narrow noise, since a steady sine soon tires the ear.
const TURBINE_HERTZ: [f32; 2] = [760.0, 1250.0];
const TURBINE_GAIN: [f32; 2] = [0.003, 0.004];
const TURBINE_SHARPNESS: f32 = 40.0;
const LOAD_LAG_SECONDS: f32 = 0.3;
const PRESENCE_LAG_SECONDS: f32 = 0.15;

const WIND_HERTZ: [f32; 2] = [300.0, 800.0];
const WIND_GAIN: f32 = 0.03;
const WIND_LAG_SECONDS: f32 = 0.25;
/// Slow waves that share no period, and the fraction of the wind that each adds or takes.
const GUST_HERTZ: [f32; 2] = [0.13, 0.31];
const GUST_FRACTION: f32 = 0.1;

/// A motor is not heard from this far.
const MOTOR_PACES: f32 = 300.0;

fn between([least, most]: [f32; 2], fraction: f32) -> f32 {
    least + (most - least) * fraction
}

pub struct Rotor {
    load: f32,
    presence: f32,
    turn: Phase,
    slap: Noise,
    wash: [Noise; 2],
    turbine: Noise,
}

impl Rotor {
    pub fn new() -> Self {
        Self {
            load: 0.0,
            presence: 0.0,
            turn: Phase::default(),
            slap: Noise::new(1),
            wash: [2, 3].map(Noise::new),
            turbine: Noise::new(4),
        }
    }

    /// With no load to follow, it runs down and fades.
    pub fn next(&mut self, load: Option<f32>) -> Stereo {
        let presence = ease(&mut self.presence, load.is_some().into(), PRESENCE_LAG_SECONDS);
        let load = ease(&mut self.load, load.unwrap_or(0.0), LOAD_LAG_SECONDS);
        // It gains most of its speed before it lifts, and then mostly grows louder.
        let spin = load * (2.0 - load);
        let blades = BLADE_GAINS.len() as f32;
        let blade = blades * self.turn.advance(between(BLADES_PER_SECOND, spin) / blades);
        let passed = blade.fract();
        let beat = BLADE_GAINS[blade as usize]
            * fade_in(passed / SLAP_ATTACK_FRACTION)
            * (1.0 - passed).powi(3);

        let slap = self.slap.next(between(SLAP_HERTZ, load) * (0.7 + 0.6 * beat), 0.9);
        let harmonic =
            |(order, gain): (f32, f32)| gain * (TAU * THUMP_CYCLES * order * passed).sin();
        let thump: f32 = THUMP_HARMONICS.into_iter().map(harmonic).sum();
        let turbine = self.turbine.next(between(TURBINE_HERTZ, spin), TURBINE_SHARPNESS);
        let wash = self.wash.each_mut().map(|wash| wash.next(between(WASH_HERTZ, load), 0.6));
        let middle = beat * (slap * between(SLAP_GAIN, load) + thump * between(THUMP_GAIN, load))
            + turbine * between(TURBINE_GAIN, load);
        (Stereo::from(wash) * between(WASH_GAIN, load) + middle) * presence
    }
}

pub struct Wind {
    speed_fraction: f32,
    gusts: [Phase; 2],
    rush: [Noise; 2],
}

impl Wind {
    pub fn new() -> Self {
        Self { speed_fraction: 0.0, gusts: Default::default(), rush: [5, 6].map(Noise::new) }
    }

    pub fn next(&mut self, speed_fraction: f32) -> Stereo {
        let speed_fraction = ease(&mut self.speed_fraction, speed_fraction, WIND_LAG_SECONDS);
        let [slow, quick] = [0, 1].map(|wave| self.gusts[wave].sine(GUST_HERTZ[wave]));
        let blows =
            (1.0 + GUST_FRACTION * Stereo::new(slow + quick, slow - quick)) * speed_fraction;
        let rush = [0, 1].map(|ear| self.rush[ear].next(between(WIND_HERTZ, blows[ear]), 0.8));
        Stereo::from(rush) * blows * WIND_GAIN
    }
}

/// Another's rotor or engine: noise that throbs.
pub struct Motor {
    beats_per_second: f32,
    hertz: f32,
    gain: f32,
    gains: Stereo,
    beat: Phase,
    noise: Noise,
}

impl Motor {
    /// It beats faster than the craft's own ever does, and so is told from that.
    pub fn rotor() -> Self {
        Self::new(19.0, 560.0, 0.16)
    }

    pub fn engine() -> Self {
        Self::new(43.0, 190.0, 0.11)
    }

    fn new(beats_per_second: f32, hertz: f32, gain: f32) -> Self {
        let (beat, noise) = (Phase::default(), Noise::new(hertz as u32));
        Self { beats_per_second, hertz, gain, gains: Stereo::ZERO, beat, noise }
    }

    pub fn next(&mut self, place: Option<Place>) -> Stereo {
        let goal =
            place.map_or(Stereo::ZERO, |it| it.gains() * fade_in(1.0 - it.paces / MOTOR_PACES));
        let gains = [0, 1].map(|ear| ease(&mut self.gains[ear], goal[ear], PRESENCE_LAG_SECONDS));
        let passed = self.beat.advance(self.beats_per_second);
        let beat = fade_in(passed / SLAP_ATTACK_FRACTION) * (1.0 - passed).powi(2);
        Stereo::from(gains) * (self.gain * beat * self.noise.next(self.hertz, 1.5))
    }
}
