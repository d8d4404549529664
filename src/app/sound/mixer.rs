//! Adds the rotor, the wind and the effects up into samples that neither clip nor click.

use super::{
    drone::{Motor, Rotor, Wind},
    effects::Effect,
    signal::{SAMPLE_SECONDS, Stereo, ease, fade_in},
    voice::{Cue, Place, Voice},
};

/// An effect that would need more is left out, since cutting another short would click.
const MOST_VOICES: usize = 64;
/// No sample is larger, as a fraction of full scale. A loud sum is bent softly towards it.
const CEILING: f32 = 0.7;
/// The hills' answer to a bang: its delay in each ear, its strength, and how it is dulled.
const ECHO_SECONDS: [f32; 2] = [0.19, 0.27];
const ECHO_GAIN: f32 = 0.22;
const ECHO_LAG_SECONDS: f32 = 0.0002;

/// What there is to hear at one moment. The default is silence.
#[derive(Clone, Debug, Default)]
pub struct Heard {
    /// False when muted or paused.
    pub is_audible: bool,
    /// From 0 to 1, unless there is no rotor.
    pub(super) rotor_load: Option<f32>,
    /// From 0 to 1.
    pub(super) speed_fraction: f32,
    /// The nearest of each that is under way.
    pub(super) enemy_rotor: Option<Place>,
    pub(super) enemy_engine: Option<Place>,
    /// It repeats for as long as it is here.
    pub(super) warning: Option<Effect>,
    /// The effects that have begun since the last time.
    pub(super) cues: Vec<Cue>,
}

pub struct Mixer {
    heard: Heard,
    /// How far it has faded in, from 0 to 1.
    fade_fraction: f32,
    rotor: Rotor,
    wind: Wind,
    enemy_rotor: Motor,
    enemy_engine: Motor,
    voices: Vec<Voice>,
    voices_begun: u32,
    /// The effects that have just begun, and the seconds until each may again.
    resting: Vec<(Effect, f32)>,
    echoes: [Echo; 2],
}

impl Mixer {
    /// How long it takes to fall silent, or to come back.
    pub const FADE_SECONDS: f32 = 0.05;

    pub fn new() -> Self {
        Self {
            heard: Heard::default(),
            fade_fraction: 0.0,
            rotor: Rotor::new(),
            wind: Wind::new(),
            enemy_rotor: Motor::rotor(),
            enemy_engine: Motor::engine(),
            voices: Vec::with_capacity(MOST_VOICES),
            voices_begun: 0,
            resting: Vec::new(),
            echoes: ECHO_SECONDS.map(Echo::new),
        }
    }

    pub fn hear(&mut self, mut heard: Heard) {
        if heard.is_audible && self.fade_fraction == 0.0 {
            // What was cut off by the silence is over by now.
            self.voices.clear();
            self.echoes.iter_mut().for_each(Echo::clear);
        }
        if heard.is_audible {
            heard.cues.drain(..).for_each(|cue| self.begin(cue));
        }
        self.heard = heard;
    }

    fn begin(&mut self, cue: Cue) {
        let layers = cue.effect.layers();
        let is_resting = self.resting.iter().any(|(effect, _)| *effect == cue.effect);
        if is_resting || self.voices.len() + layers.len() > MOST_VOICES {
            return;
        }
        self.resting.push((cue.effect, cue.effect.rest_seconds()));
        for &layer in layers {
            self.voices_begun = self.voices_begun.wrapping_add(1);
            self.voices.push(Voice::new(layer, cue, self.voices_begun));
        }
    }

    /// Writes the next samples, left and right in turn.
    pub fn fill(&mut self, samples: &mut [i16]) {
        if !self.heard.is_audible && self.fade_fraction == 0.0 {
            return samples.fill(0);
        }
        if let Some(warning) = self.heard.warning {
            self.begin(Cue::on_board(warning));
        }
        let pairs = samples.as_chunks_mut().0;
        for pair in pairs.iter_mut() {
            *pair =
                (self.next() * f32::from(i16::MAX)).to_array().map(|level| level.round() as i16);
        }
        self.voices.retain(|voice| !voice.is_over());
        self.resting.retain_mut(|(_, seconds)| {
            *seconds -= pairs.len() as f32 * SAMPLE_SECONDS;
            *seconds > 0.0
        });
    }

    fn next(&mut self) -> Stereo {
        let [mut dry, mut echoing] = [Stereo::ZERO; 2];
        for voice in &mut self.voices {
            *(if voice.echoes { &mut echoing } else { &mut dry }) += voice.next();
        }
        echoing += ECHO_GAIN * Stereo::from(self.echoes.each_ref().map(Echo::arriving));
        // Each ear's echo goes on to the other.
        self.echoes[0].send(echoing.y);
        self.echoes[1].send(echoing.x);
        let sum = dry
            + echoing
            + self.rotor.next(self.heard.rotor_load)
            + self.enemy_rotor.next(self.heard.enemy_rotor)
            + self.enemy_engine.next(self.heard.enemy_engine)
            + self.wind.next(self.heard.speed_fraction);

        let step = SAMPLE_SECONDS / Self::FADE_SECONDS;
        let step = if self.heard.is_audible { step } else { -step };
        self.fade_fraction = (self.fade_fraction + step).clamp(0.0, 1.0);
        sum.map(|level| level / (1.0 + (level / CEILING).powi(2)).sqrt())
            * fade_in(self.fade_fraction)
    }
}

struct Echo {
    line: Vec<f32>,
    oldest: usize,
    dulled: f32,
}

impl Echo {
    fn new(seconds: f32) -> Self {
        Self { line: vec![0.0; (seconds / SAMPLE_SECONDS) as usize], oldest: 0, dulled: 0.0 }
    }

    fn clear(&mut self) {
        self.line.fill(0.0);
        self.dulled = 0.0;
    }

    fn arriving(&self) -> f32 {
        self.line[self.oldest]
    }

    fn send(&mut self, level: f32) {
        self.line[self.oldest] = ease(&mut self.dulled, level, ECHO_LAG_SECONDS);
        self.oldest = (self.oldest + 1) % self.line.len();
    }
}
