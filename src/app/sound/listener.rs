//! Turns the state of a flight, and what happens in it, into what is heard from the craft.

use glam::DVec3;
use voxelspace::Terrain;

use super::{Heard, effects::Effect, voice::Cue};
use crate::{
    compass::heading,
    game::{Event, Footing, GameLoop, Projectile, Struck, Threat, pace},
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

    pub fn notice(&mut self, event: Event, game: &GameLoop, terrain: &Terrain) {
        let craft = game.craft(terrain);
        let from = |at: DVec3, effect| {
            let way = (at - craft.position) / pace(terrain);
            let rightward = way.truncate().dot(heading(craft.yaw_degrees).perp());
            let side = rightward / (way.length() + SURROUNDING_PACES);
            Cue { effect, paces: way.length() as f32, side: side as f32 }
        };
        self.cues.push(match event {
            Event::Fire {
                projectile: Projectile::Rocket | Projectile::Missile, from: at, ..
            } => from(at, Effect::Launch),
            Event::Fire { from: at, .. } => from(at, Effect::Shot),
            Event::Impact { at, on: Struck::Player, .. } => from(at, Effect::Hit),
            Event::Impact { at, projectile: Projectile::Bullet, .. } => from(at, Effect::Flak),
            Event::Impact { at, .. } => from(at, Effect::Blast),
            Event::Destroyed { at, .. } | Event::Crash(at) => from(at, Effect::Wreck),
            Event::Lock => Cue::on_board(Effect::Lock),
            Event::Alarm | Event::MissedGate => Cue::on_board(Effect::RadarWarning),
            Event::Touch => Cue::on_board(Effect::Touch),
            Event::Chime => Cue::on_board(Effect::Chime),
            Event::Won => Cue::on_board(Effect::Fanfare),
        });
    }

    /// What is heard now, with the effects that it has noticed since the last call.
    pub fn take(&mut self, game: &GameLoop, terrain: &Terrain, is_paused: bool) -> Heard {
        let craft = game.craft(terrain);
        let has_rotor = game.has_helicopter() && craft.footing != Footing::Wrecked;
        let paces_per_second = game.units_per_second() / pace(terrain);
        Heard {
            is_audible: !self.is_muted && !is_paused,
            rotor_load: has_rotor.then_some(craft.load as f32),
            speed_fraction: (paces_per_second / FULL_WIND_PACES_PER_SECOND).min(1.0) as f32,
            warning: game.simulation.status().and_then(|status| status.threat).map(|threat| {
                match threat {
                    Threat::Watched => Effect::RadarWarning,
                    Threat::Gun | Threat::Lock | Threat::Missile => Effect::GunWarning,
                }
            }),
            cues: std::mem::take(&mut self.cues),
        }
    }
}
