//! What a tick reports, for the smoke, the sound and the files to answer.

use glam::DVec3;

use super::{Kind, Side, weapons::Projectile};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// The velocity is in world units a second.
    Fire {
        projectile: Projectile,
        from: DVec3,
        velocity: DVec3,
        is_players: bool,
    },
    Impact {
        projectile: Projectile,
        at: DVec3,
        on: Struck,
    },
    Destroyed {
        kind: Kind,
        side: Side,
        at: DVec3,
    },
    /// The player's craft is wrecked.
    Crash(DVec3),
    /// The sight has found a target.
    Lock,
    /// The enemy knows that the player has come, or sends more.
    Alarm,
    /// The skids meet the ground, or scrape along it.
    Touch,
    /// A count of the countdown, or a step towards an objective.
    Chime,
    MissedGate,
    Won,
}

/// What a shot ended on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Struck {
    /// Or water.
    Ground,
    /// Nothing: its time ran out.
    Air,
    Entity,
    /// It glanced off, and did no harm.
    Roof,
    Player,
}
