//! Turns the state of a flight, and what happens in it, into what is heard from the craft.

use glam::DVec3;
use voxelspace::Terrain;

use super::{
    Heard,
    effects::Effect,
    voice::{Cue, Place},
};
use crate::{
    compass::heading,
    game::{
        Craft, Entity, Event, Footing, GameLoop, Kind, Movement, Projectile, Struck, Threat, pace,
    },
};

/// The wind grows no louder than at this speed.
const FULL_WIND_PACES_PER_SECOND: f64 = 120.0;
/// Anything much nearer than this is all around, and to neither side.
const SURROUNDING_PACES: f64 = 6.0;
/// A round that ends any farther off is not heard.
const FLAK_PACES: f32 = 45.0;

pub struct Listener {
    pub is_muted: bool,
    /// Until they are taken.
    cues: Vec<Cue>,
}

impl Listener {
    pub fn new(is_muted: bool) -> Self {
        Self { is_muted, cues: Vec::new() }
    }

    pub fn notice(&mut self, event: Event, game: &GameLoop, terrain: &Terrain) {
        use Projectile::*;
        let craft = game.craft(terrain);
        let from = |at, effect| Cue { effect, place: place_of(at, &craft, terrain) };
        self.cues.push(match event {
            Event::Fire { projectile, from: at, is_players, .. } => match projectile {
                Bullet => from(at, if is_players { Effect::Cannon } else { Effect::Shot }),
                Shell => from(at, Effect::HeavyShot),
                Rocket => from(at, Effect::Launch),
                Missile => from(at, Effect::Missile),
            },
            Event::Impact { at, on, projectile } => match (on, projectile) {
                (Struck::Player, _) => from(at, Effect::Hit),
                (Struck::Roof, _) => from(at, Effect::Glance),
                (Struck::Entity, Bullet) => from(at, Effect::Strike),
                (_, Bullet) if place_of(at, &craft, terrain).paces > FLAK_PACES => return,
                (_, Bullet) => from(at, Effect::Flak),
                _ => from(at, Effect::Blast),
            },
            Event::Destroyed { kind: Kind::Person, .. } => return,
            Event::Destroyed { at, kind: Kind::FuelTank, .. } => from(at, Effect::Fuel),
            Event::Destroyed { at, .. } | Event::Crash(at) => from(at, Effect::Wreck),
            Event::Lock => Cue::on_board(Effect::Lock),
            Event::Alarm => Cue::on_board(Effect::Siren),
            Event::MissedGate => Cue::on_board(Effect::MissedGate),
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
        let nearest = |flies: bool| {
            let is_running = |it: &&Entity| match it.row().movement {
                Movement::Air(_) => flies,
                Movement::Road(_) | Movement::Water(_) => !flies,
                _ => false,
            };
            let moving = game.simulation.field.standing().filter(|it| it.velocity != DVec3::ZERO);
            let places = moving.filter(is_running).map(|it| place_of(it.position, &craft, terrain));
            places.min_by(|a, b| a.paces.total_cmp(&b.paces))
        };
        Heard {
            enemy_rotor: nearest(true),
            enemy_engine: nearest(false),
            is_audible: !self.is_muted && !is_paused,
            rotor_load: has_rotor.then_some(craft.load as f32),
            speed_fraction: (paces_per_second / FULL_WIND_PACES_PER_SECOND).min(1.0) as f32,
            warning: game.simulation.status().and_then(|status| status.threat).map(|threat| {
                match threat {
                    Threat::Watched => Effect::RadarWarning,
                    Threat::Gun => Effect::GunWarning,
                    Threat::Shell | Threat::Lock => Effect::LockWarning,
                    Threat::Missile => Effect::MissileWarning,
                }
            }),
            cues: std::mem::take(&mut self.cues),
        }
    }
}

fn place_of(at: DVec3, craft: &Craft, terrain: &Terrain) -> Place {
    let way = (at - craft.position) / pace(terrain);
    let rightward = way.truncate().dot(heading(craft.yaw_degrees).perp());
    let side = rightward / (way.length() + SURROUNDING_PACES);
    Place { paces: way.length() as f32, side: side as f32 }
}
