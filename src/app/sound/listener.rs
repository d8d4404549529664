//! Turns the state of a flight, and what happens in it, into what is heard from the craft.

use glam::DVec3;
use voxelspace::Terrain;

use super::{Heard, effects::Effect, voice::Cue};
use crate::{
    compass::heading,
    game::{Cause, Event, Footing, Journey, Threat, pace},
};

/// The wind grows no louder than at this speed.
const FULL_WIND_PACES_PER_SECOND: f64 = 120.0;
/// Anything much nearer than this is all around, and to neither side.
const SURROUNDING_PACES: f64 = 6.0;

pub struct Listener {
    pub is_muted: bool,
    /// Until they are taken.
    cues: Vec<Cue>,
}

impl Listener {
    pub fn new(is_muted: bool) -> Self {
        Self { is_muted, cues: Vec::new() }
    }

    /// Returns the new state, in words.
    pub fn switch_mute(&mut self) -> &'static str {
        self.is_muted ^= true;
        if self.is_muted { "Sound off" } else { "Sound on" }
    }

    pub fn notice(&mut self, event: Event, journey: &Journey, terrain: &Terrain) {
        let craft = journey.craft(terrain);
        let from = |at: DVec3, effect| {
            let way = (at - craft.position) / pace(terrain);
            let rightward = way.truncate().dot(heading(craft.yaw_degrees).perp());
            let side = rightward / (way.length() + SURROUNDING_PACES);
            Cue { effect, paces: way.length() as f32, side: side as f32 }
        };
        self.cues.push(match event {
            Event::Launch => Cue::on_board(Effect::Launch),
            Event::Lock => Cue::on_board(Effect::Lock),
            Event::Blast { at, cause: Cause::Rocket } => from(at, Effect::Blast),
            Event::Blast { at, cause: Cause::Site | Cause::Crash } => from(at, Effect::Wreck),
            Event::Shot(at) => from(at, Effect::Shot),
            Event::Flak(at) => from(at, Effect::Flak),
            Event::Hit(at) => from(at, Effect::Hit),
            Event::Touch => Cue::on_board(Effect::Touch),
            Event::Chime => Cue::on_board(Effect::Chime),
            Event::Fanfare => Cue::on_board(Effect::Fanfare),
        });
    }

    /// What is heard now, with the effects that it has noticed since the last call.
    pub fn take(&mut self, journey: &Journey, terrain: &Terrain, is_paused: bool) -> Heard {
        let craft = journey.craft(terrain);
        let has_rotor = journey.has_helicopter() && craft.footing != Footing::Wrecked;
        let paces_per_second = journey.units_per_second(terrain) / pace(terrain);
        let sortie = journey.pilot.sortie().filter(|sortie| sortie.outcome.is_none());
        Heard {
            is_audible: !self.is_muted && !is_paused,
            rotor_load: has_rotor.then_some(craft.load as f32),
            speed_fraction: (paces_per_second / FULL_WIND_PACES_PER_SECOND).min(1.0) as f32,
            warning: sortie.and_then(|sortie| sortie.threat()).map(|threat| match threat {
                Threat::Radar => Effect::RadarWarning,
                Threat::Gun => Effect::GunWarning,
            }),
            cues: std::mem::take(&mut self.cues),
        }
    }
}
