//! The sounds that begin and end, as a table of layers.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    Launch,
    Lock,
    Blast,
    /// A site or the craft is destroyed.
    Wreck,
    Fuel,
    /// The craft's own gun.
    Cannon,
    Shot,
    HeavyShot,
    Missile,
    Flak,
    /// A round strikes a target.
    Strike,
    Glance,
    Hit,
    Touch,
    Chime,
    MissedGate,
    Fanfare,
    Siren,
    RadarWarning,
    GunWarning,
    LockWarning,
    MissileWarning,
}

#[derive(Clone, Copy)]
pub enum Timbre {
    /// A sine, whose octave fades sooner than it does.
    Tone,
    Noise {
        sharpness: f32,
    },
}

/// It swells, and then dies away while its pitch slides.
#[derive(Clone, Copy)]
pub struct Layer {
    pub timbre: Timbre,
    /// At its start and at its end.
    pub hertz: [f32; 2],
    pub gain: f32,
    pub delay_seconds: f32,
    pub attack_seconds: f32,
    pub seconds: f32,
}

const fn tone(hertz: [f32; 2], gain: f32, seconds: f32) -> Layer {
    Layer { timbre: Timbre::Tone, hertz, gain, delay_seconds: 0.0, attack_seconds: 0.008, seconds }
}

const fn note(hertz: f32, gain: f32, seconds: f32) -> Layer {
    tone([hertz; 2], gain, seconds)
}

const fn noise(hertz: [f32; 2], gain: f32, seconds: f32) -> Layer {
    Layer { timbre: Timbre::Noise { sharpness: 0.7 }, ..tone(hertz, gain, seconds) }
}

impl Layer {
    const fn after(self, delay_seconds: f32) -> Self {
        Self { delay_seconds, ..self }
    }

    const fn swelling(self, attack_seconds: f32) -> Self {
        Self { attack_seconds, ..self }
    }

    const fn ringing(self, sharpness: f32) -> Self {
        Self { timbre: Timbre::Noise { sharpness }, ..self }
    }
}

// All notes are of C major, so that any two may sound together.
const C4: f32 = 261.63;
const G4: f32 = 392.0;
const C5: f32 = 523.25;
const D5: f32 = 587.33;
const E5: f32 = 659.26;
const F5: f32 = 698.46;
const G5: f32 = 783.99;
const A5: f32 = 880.0;
const C6: f32 = 1046.5;
const E6: f32 = 1318.51;

const LAUNCH: &[Layer] = &[
    tone([230.0, 80.0], 0.13, 0.16),
    noise([1700.0, 380.0], 0.09, 0.9).swelling(0.03).ringing(1.3),
    noise([420.0, 200.0], 0.08, 0.5),
];
const LOCK: &[Layer] = &[note(C6, 0.09, 0.2), note(E6, 0.08, 0.4).after(0.08)];
const BLAST: &[Layer] = &[
    noise([1300.0, 350.0], 0.13, 0.25),
    tone([150.0, 45.0], 0.26, 0.45),
    noise([400.0, 110.0], 0.22, 1.5).swelling(0.02),
];
const WRECK: &[Layer] = &[
    noise([1100.0, 250.0], 0.16, 0.5),
    tone([120.0, 36.0], 0.26, 0.8),
    noise([360.0, 80.0], 0.28, 3.0).swelling(0.04),
    noise([620.0, 160.0], 0.17, 0.9).after(0.22),
    noise([1800.0, 700.0], 0.025, 1.8).after(0.3).swelling(0.2),
];
const FUEL: &[Layer] = &[
    tone([95.0, 30.0], 0.28, 1.2),
    noise([180.0, 520.0], 0.26, 1.6).swelling(0.18),
    noise([420.0, 90.0], 0.24, 3.0).after(0.1).swelling(0.3),
];
const CANNON: &[Layer] = &[noise([1300.0, 420.0], 0.15, 0.1), tone([190.0, 90.0], 0.17, 0.1)];
const HEAVY_SHOT: &[Layer] = &[noise([800.0, 130.0], 0.3, 0.9), tone([170.0, 48.0], 0.3, 0.4)];
const MISSILE: &[Layer] = &[
    tone([140.0, 50.0], 0.22, 0.35),
    noise([300.0, 1300.0], 0.24, 2.6).swelling(0.25).ringing(2.0),
    noise([260.0, 160.0], 0.18, 2.0).swelling(0.1),
];
const STRIKE: &[Layer] = &[noise([1700.0, 900.0], 0.1, 0.08), note(1187.0, 0.09, 0.14)];
const GLANCE: &[Layer] = &[note(733.0, 0.1, 0.3), tone([2100.0, 800.0], 0.08, 0.7).after(0.03)];
const SHOT: &[Layer] = &[noise([900.0, 260.0], 0.24, 0.22), tone([260.0, 110.0], 0.2, 0.13)];
const FLAK: &[Layer] = &[noise([700.0, 170.0], 0.16, 0.5), tone([170.0, 70.0], 0.12, 0.18)];
/// Its notes are of no key, as a struck plate's are.
const HIT: &[Layer] = &[
    noise([1500.0, 500.0], 0.17, 0.16),
    tone([190.0, 80.0], 0.22, 0.22),
    note(437.0, 0.08, 0.4),
    note(1013.0, 0.05, 0.3),
    note(1571.0, 0.025, 0.2),
];
const TOUCH: &[Layer] = &[
    tone([170.0, 75.0], 0.15, 0.2),
    noise([480.0, 220.0], 0.08, 0.3),
    tone([150.0, 75.0], 0.08, 0.16).after(0.11),
];
const CHIME: &[Layer] = &[note(G5, 0.11, 0.9), note(2.0 * D5, 0.03, 0.5)];
const MISSED_GATE: &[Layer] = &[note(G4, 0.12, 0.3), note(C4, 0.14, 0.6).after(0.16)];
const SIREN: &[Layer] = &[
    tone([C4, G5], 0.13, 2.4).swelling(0.6),
    tone([G4, G5], 0.13, 2.2).after(1.1).swelling(0.6),
    tone([G5, C4], 0.07, 1.4).after(1.9).swelling(0.3),
];
const FANFARE: &[Layer] = &[
    note(G4, 0.11, 0.5),
    note(C5, 0.11, 0.5).after(0.14),
    note(E5, 0.11, 0.5).after(0.28),
    note(G5, 0.11, 0.7).after(0.42),
    note(E5, 0.09, 0.4).after(0.7),
    note(C4, 0.07, 2.4).after(0.84).swelling(0.04),
    note(E5, 0.06, 2.4).after(0.84).swelling(0.04),
    note(G5, 0.07, 2.4).after(0.84),
    note(C6, 0.08, 2.4).after(0.84),
];
const RADAR_WARNING: &[Layer] = &[note(D5, 0.09, 0.5).swelling(0.02)];
const GUN_WARNING: &[Layer] = &[note(A5, 0.1, 0.22), note(F5, 0.1, 0.26).after(0.13)];
const LOCK_WARNING: &[Layer] = &[tone([C5, E6], 0.12, 0.4).swelling(0.08)];
const MISSILE_WARNING: &[Layer] = &[note(E6, 0.14, 0.09), note(C6, 0.14, 0.09).after(0.07)];

impl Effect {
    pub fn layers(self) -> &'static [Layer] {
        match self {
            Self::Launch => LAUNCH,
            Self::Lock => LOCK,
            Self::Blast => BLAST,
            Self::Wreck => WRECK,
            Self::Shot => SHOT,
            Self::Flak => FLAK,
            Self::Hit => HIT,
            Self::Touch => TOUCH,
            Self::Chime => CHIME,
            Self::Fanfare => FANFARE,
            Self::Fuel => FUEL,
            Self::Cannon => CANNON,
            Self::HeavyShot => HEAVY_SHOT,
            Self::Missile => MISSILE,
            Self::Strike => STRIKE,
            Self::Glance => GLANCE,
            Self::MissedGate => MISSED_GATE,
            Self::Siren => SIREN,
            Self::RadarWarning => RADAR_WARNING,
            Self::GunWarning => GUN_WARNING,
            Self::LockWarning => LOCK_WARNING,
            Self::MissileWarning => MISSILE_WARNING,
        }
    }

    /// It does not begin again any sooner. This is also the beat of a warning.
    pub fn rest_seconds(self) -> f32 {
        match self {
            Self::RadarWarning => 1.4,
            Self::GunWarning => 0.6,
            Self::LockWarning | Self::Lock | Self::Touch => 0.5,
            Self::MissileWarning => 0.19,
            Self::Siren => 4.0,
            _ => 0.03,
        }
    }

    /// Whether the hills answer it.
    pub fn echoes(self) -> bool {
        use Effect::*;
        matches!(self, Launch | Blast | Wreck | Fuel | Shot | HeavyShot | Missile | Flak | Siren)
    }

    /// Whether it is played a little higher or lower each time, as a signal or a tune is not.
    pub fn varies(self) -> bool {
        use Effect::*;
        self != Siren && self.echoes() || matches!(self, Cannon | Strike | Glance | Hit | Touch)
    }
}
