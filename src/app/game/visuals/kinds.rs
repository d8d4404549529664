//! Every kind of particle, in a table to tune by eye. Lengths are in paces.

use super::{Prop, colors::*, particles::Kind};

pub const FIRELIGHT: Color = [255, 150, 60];
const EMBER: Color = [150, 60, 40];

const PUFF: Kind = Kind {
    prop: Prop::Smoke,
    seconds: 1.0,
    sizes: [1.0; 2],
    colors: [WHITE; 2],
    strength: 1.0,
    fades_from: 0.3,
    toss: 0.0,
    scatter: 0.0,
    rise: 0.0,
    drag_seconds: 0.3,
};
/// What falls.
const THROWN: Kind = Kind { rise: -40.0, drag_seconds: 1.3, fades_from: 0.7, ..PUFF };

pub const FLASH: Kind = Kind {
    prop: Prop::Light,
    seconds: 0.5,
    sizes: [26.0; 2],
    colors: [[255, 214, 150], FIRELIGHT],
    strength: 4.0,
    fades_from: 0.0,
    ..PUFF
};
pub const GLARE: Kind =
    Kind { prop: Prop::Glow, seconds: 0.16, sizes: [5.0, 9.0], colors: [WHITE, AMBER], ..PUFF };
pub const FIREBALL: Kind = Kind {
    prop: Prop::Fire,
    seconds: 0.8,
    sizes: [1.4, 3.8],
    colors: [WHITE, EMBER],
    fades_from: 0.55,
    toss: 7.0,
    scatter: 15.0,
    rise: 4.0,
    drag_seconds: 0.16,
    ..PUFF
};
pub const PALL: Kind = Kind {
    seconds: 3.2,
    sizes: [0.8, 4.6],
    colors: [IRON, GREY],
    strength: 0.85,
    toss: 4.0,
    scatter: 6.0,
    rise: 2.6,
    drag_seconds: 0.5,
    ..PUFF
};
pub const DEBRIS: Kind = Kind {
    prop: Prop::Shard,
    seconds: 1.7,
    sizes: [0.4; 2],
    colors: [SOOT; 2],
    fades_from: 0.99,
    toss: 18.0,
    scatter: 15.0,
    ..THROWN
};
pub const SPARK: Kind = Kind {
    prop: Prop::Glow,
    seconds: 0.9,
    sizes: [0.35, 0.15],
    colors: [[255, 240, 160], RED],
    toss: 14.0,
    scatter: 24.0,
    ..THROWN
};
pub const SPOUT: Kind =
    Kind { seconds: 1.5, sizes: [0.9, 2.4], scatter: 2.5, fades_from: 0.4, ..THROWN };
pub const RIPPLE: Kind =
    Kind { prop: Prop::Ripple, seconds: 2.0, sizes: [1.0, 10.0], fades_from: 0.0, ..PUFF };

/// Of what burns.
pub const FLAME: Kind = Kind {
    seconds: 0.8,
    sizes: [1.9, 0.9],
    toss: 1.0,
    scatter: 4.5,
    rise: 5.5,
    drag_seconds: 0.25,
    ..FIREBALL
};
pub const COLUMN: Kind = Kind {
    seconds: 6.0,
    sizes: [1.6, 5.2],
    colors: [SOOT, GREY],
    strength: 0.9,
    fades_from: 0.4,
    toss: 7.0,
    scatter: 1.2,
    rise: 4.5,
    drag_seconds: 1.5,
    ..PUFF
};

pub const TRAIL: Kind = Kind {
    seconds: 1.1,
    sizes: [0.14, 0.5],
    colors: [WHITE, ASH],
    strength: 0.7,
    fades_from: 0.1,
    scatter: 0.5,
    rise: 0.4,
    ..PUFF
};
/// These two keep up with the craft.
pub const FLAME_OF_LAUNCH: Kind =
    Kind { prop: Prop::Fire, seconds: 0.14, sizes: [0.2, 0.42], drag_seconds: 9.0, ..PUFF };
pub const FLAME_OF_HIT: Kind =
    Kind { seconds: 0.3, sizes: [0.25, 0.6], scatter: 1.8, ..FLAME_OF_LAUNCH };
pub const MUZZLE: Kind = Kind { seconds: 0.2, sizes: [2.0, 3.6], ..GLARE };
/// What a shell leaves in the eye, which points back at its gun.
pub const AFTERGLOW: Kind =
    Kind { seconds: 0.4, sizes: [0.16, 0.08], colors: [AMBER, RED], fades_from: 0.0, ..GLARE };
pub const FLAK: Kind = Kind {
    seconds: 1.3,
    sizes: [0.3, 0.95],
    colors: [SOOT, SLATE],
    scatter: 3.0,
    drag_seconds: 0.15,
    ..PUFF
};

pub const DUST: Kind = Kind {
    seconds: 0.9,
    sizes: [0.25, 1.0],
    fades_from: 0.15,
    scatter: 0.8,
    rise: 0.7,
    drag_seconds: 0.5,
    ..PUFF
};
pub const ENGINE_SMOKE: Kind = Kind {
    seconds: 0.8,
    sizes: [0.1, 0.5],
    colors: [SOOT, GREY],
    strength: 0.75,
    fades_from: 0.1,
    scatter: 0.5,
    rise: 0.8,
    drag_seconds: 1.5,
    ..PUFF
};

impl Kind {
    /// Larger or smaller, in the same time.
    pub fn times(self, factor: f64) -> Self {
        let [toss, scatter, rise] = [self.toss, self.scatter, self.rise].map(|it| it * factor);
        Self { sizes: self.sizes.map(|size| size * factor), toss, scatter, rise, ..self }
    }
}
