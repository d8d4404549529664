//! What happens in a flight, for the ground, the smoke and the sound to answer.

use glam::DVec3;
use voxelspace::Terrain;

use super::floor::pace;
use crate::crater::Crater;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// A rocket leaves the craft.
    Launch,
    /// The sight has found a site.
    Lock,
    Blast {
        at: DVec3,
        cause: Cause,
    },
    /// A gun fires, from here.
    Shot(DVec3),
    /// A shell bursts in the air, and has missed.
    Flak(DVec3),
    /// A shell hits the craft, here.
    Hit(DVec3),
    /// The skids meet the ground, or scrape along it.
    Touch,
    /// A count of the countdown, or a gate that is passed.
    Chime,
    /// A sortie is won, or a race is finished.
    Fanfare,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    Rocket,
    /// A site is destroyed.
    Site,
    /// The craft is.
    Crash,
}

impl Cause {
    fn crater_paces(self) -> f64 {
        match self {
            Self::Rocket => 5.0,
            Self::Site => 7.5,
            Self::Crash => 6.0,
        }
    }
}

impl Event {
    pub fn blast_that_leaves(Crater { centre: [x, y], radius }: Crater, terrain: &Terrain) -> Self {
        let is_large = radius > Cause::Rocket.crater_paces() * pace(terrain) * 1.1;
        let cause = if is_large { Cause::Site } else { Cause::Rocket };
        Self::Blast { at: DVec3::new(x, y, terrain.height_at(x, y)), cause }
    }

    /// The crater that it leaves. A blast in the air or on water leaves none.
    pub fn crater(self, terrain: &Terrain) -> Option<Crater> {
        let Self::Blast { at, cause } = self else { return None };
        let is_low = at.z < terrain.height_at(at.x, at.y) + pace(terrain);
        // Rounded, since files and commands spell them out.
        let round = |units: f64| (units * 100.0).round() / 100.0;
        (is_low && !terrain.is_water_at(at.x, at.y)).then(|| Crater {
            centre: [at.x, at.y].map(round),
            radius: round(cause.crater_paces() * pace(terrain)),
        })
    }
}
