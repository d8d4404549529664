//! The places that a mission marks on the maps and in the picture.

use glam::DVec2;

use crate::{
    canvas::{Align, Canvas, Tone},
    game::{Entity, Kind, Side, Simulation, Threat},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pin {
    /// What an objective is about, or what only watches.
    Target,
    /// A gate after the next.
    Later,
    Gun,
    Missile,
    Friend,
    Pad,
}

/// The later ones are drawn over the earlier.
pub fn pins(simulation: &Simulation) -> Vec<(&Entity, Pin)> {
    let goal = simulation.status().and_then(|status| status.goal).map(|goal| goal.id);
    let standing = simulation.field.standing().filter(|it| it.side != Side::Scenery);
    let mut pins = Vec::from_iter(standing.map(|it| (it, Pin::of(it, Some(it.id) == goal))));
    pins.sort_by_key(|it| (Some(it.0.id) == goal, it.1 as u8));
    pins
}

impl Pin {
    pub fn of(entity: &Entity, is_goal: bool) -> Self {
        match (entity.kind, entity.menace()) {
            (Kind::Pad, _) => Self::Pad,
            (Kind::Gate | Kind::Mast, _) => {
                if is_goal {
                    Self::Target
                } else {
                    Self::Later
                }
            }
            _ if entity.side == Side::Friend => Self::Friend,
            (_, Threat::Watched) => Self::Target,
            (_, Threat::Gun) => Self::Gun,
            _ => Self::Missile,
        }
    }

    pub fn tone(self) -> Tone {
        match self {
            Pin::Target => Tone::Accent,
            Pin::Later => Tone::Plain,
            Pin::Gun | Pin::Missile => Tone::Danger,
            Pin::Friend | Pin::Pad => Tone::Friendly,
        }
    }

    /// Of the way to it. Red is kept for what is a danger now.
    pub fn goal_tone(self) -> Tone {
        if self.tone() == Tone::Friendly { Tone::Friendly } else { Tone::Accent }
    }

    /// Shapes tell them apart as well as colours: a gun is a diamond, a missile site an arrowhead, and
    /// the pad has its letter.
    pub fn draw(self, canvas: &mut Canvas, at: DVec2) {
        let (at, [ink, dark]) = (at.round(), [self.tone(), Tone::Dark].map(|it| canvas.ink(it)));
        let radius = match self {
            Pin::Pad => canvas.either(5.4, 3.6),
            _ => canvas.either(2.6, 1.5),
        };
        for (radius, ink) in [(radius + 1.1, dark), (radius, ink)] {
            match self {
                Pin::Gun => canvas.diamond(at, radius, ink),
                Pin::Missile => canvas.arrow(at, DVec2::NEG_Y, 2.0 * radius, ink),
                _ => canvas.disc(at, radius, |_| ink),
            }
        }
        if self == Pin::Pad {
            canvas.label(at - DVec2::Y * canvas.either(3.0, 2.0), Align::Centre, "H", 1.0, dark);
        }
    }
}
