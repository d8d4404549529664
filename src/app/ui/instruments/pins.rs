//! The places that a game marks on the maps and in the picture.

use glam::{DVec2, DVec3};

use crate::{
    canvas::{Align, Canvas, Tone},
    game::{Journey, Kind, Trial},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pin {
    NextGate,
    LaterGate,
    Site(Kind),
    Pad,
}

/// The later ones are drawn over the earlier.
pub fn pins(journey: &Journey) -> Vec<(DVec3, Pin)> {
    let gates = journey.pilot.trial().into_iter().flat_map(Trial::gates_ahead);
    let kinds = [Pin::NextGate].into_iter().chain(std::iter::repeat(Pin::LaterGate));
    let mut pins: Vec<_> = gates.zip(kinds).collect();
    if let Some(sortie) = journey.pilot.sortie() {
        pins.extend(sortie.standing().map(|site| (site.foot, Pin::Site(site.kind))));
        pins.push((sortie.pad, Pin::Pad));
    }
    pins.reverse();
    pins
}

impl Pin {
    pub fn tone(self) -> Tone {
        match self {
            Pin::NextGate | Pin::Site(Kind::Radar) => Tone::Accent,
            Pin::LaterGate => Tone::Plain,
            Pin::Site(Kind::Gun) => Tone::Danger,
            Pin::Pad => Tone::Friendly,
        }
    }

    /// Of the way to it. Red is kept for what is a danger now.
    pub fn goal_tone(self) -> Tone {
        if self == Pin::Pad { Tone::Friendly } else { Tone::Accent }
    }

    /// Shapes tell them apart as well as colours: a gun is a diamond, and the pad has its letter.
    pub fn draw(self, canvas: &mut Canvas, at: DVec2) {
        let (at, [ink, dark]) = (at.round(), [self.tone(), Tone::Dark].map(|it| canvas.ink(it)));
        let radius = match self {
            Pin::Pad => canvas.either(5.4, 3.6),
            _ => canvas.either(2.6, 1.5),
        };
        for (radius, ink) in [(radius + 1.1, dark), (radius, ink)] {
            match self {
                Pin::Site(Kind::Gun) => canvas.diamond(at, radius, ink),
                _ => canvas.disc(at, radius, |_| ink),
            }
        }
        if self == Pin::Pad {
            canvas.label(at - DVec2::Y * canvas.either(3.0, 2.0), Align::Centre, "H", 1.0, dark);
        }
    }
}
