//! Every kind of particle, in a table to tune by eye. Lengths are in paces.

use super::{Prop, colors::*, particles::Kind};

pub const FIRELIGHT: Color = [255, 150, 60];
/// Fire is never pale, since a retro palette would take that for grass.
const BLAZE: Color = [255, 228, 120];
const EMBER: Color = [150, 36, 0];

const PUFF: Kind = Kind {
    prop: Prop::Smoke,
    seconds: 1.0,
    sizes: [1.0; 2],
    colors: [WHITE; 2],
    strength: 1.0,
    cockpit_fraction: 1.0,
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
    seconds: 0.45,
    sizes: [22.0; 2],
    colors: [[255, 176, 100], [255, 110, 40]],
    strength: 3.2,
    fades_from: 0.0,
    ..PUFF
};
pub const GLARE: Kind =
    Kind { prop: Prop::Glow, seconds: 0.16, sizes: [5.0, 8.0], colors: [WHITE, AMBER], ..PUFF };
pub const FIREBALL: Kind = Kind {
    prop: Prop::Fire,
    seconds: 0.8,
    sizes: [1.7, 3.0],
    colors: [BLAZE, EMBER],
    fades_from: 0.7,
    toss: 9.0,
    scatter: 22.0,
    rise: 4.0,
    drag_seconds: 0.14,
    ..PUFF
};
pub const PALL: Kind = Kind {
    seconds: 2.0,
    sizes: [1.2, 3.2],
    colors: [SOOT, GREY],
    toss: 9.0,
    scatter: 6.0,
    rise: 6.0,
    drag_seconds: 0.5,
    ..PUFF
};
/// What a burning piece leaves along its arc.
pub const STREAMER: Kind =
    Kind { seconds: 0.55, sizes: [1.3, 0.8], toss: 0.0, scatter: 0.0, rise: 1.0, ..FIREBALL };
pub const DEBRIS: Kind = Kind {
    prop: Prop::Shard,
    seconds: 1.7,
    sizes: [0.3; 2],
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
    Kind { seconds: 1.5, sizes: [1.5, 3.4], scatter: 3.0, fades_from: 0.4, ..THROWN };
pub const RIPPLE: Kind =
    Kind { prop: Prop::Ripple, seconds: 2.0, sizes: [1.0, 10.0], fades_from: 0.0, ..PUFF };

pub const SHOCK_WAVE: Kind = Kind { seconds: 0.45, sizes: [2.0, 15.0], fades_from: 0.3, ..RIPPLE };

/// Of what burns.
pub const FLAME: Kind = Kind {
    seconds: 0.8,
    sizes: [2.3, 1.0],
    toss: 1.0,
    scatter: 4.5,
    rise: 5.5,
    drag_seconds: 0.25,
    ..FIREBALL
};
pub const COLUMN: Kind = Kind {
    seconds: 10.0,
    sizes: [1.5, 7.0],
    colors: [SOOT, ASH],
    fades_from: 0.55,
    toss: 4.0,
    scatter: 1.0,
    rise: 6.5,
    drag_seconds: 1.5,
    ..PUFF
};
/// Of what smoulders. It is thin, since there may be a target behind it.
pub const WISP: Kind = Kind {
    seconds: 4.5,
    sizes: [0.8, 2.4],
    strength: 0.6,
    fades_from: 0.1,
    toss: 3.0,
    rise: 3.2,
    ..COLUMN
};
/// What survivors mark their place with.
pub const SIGNAL: Kind = Kind { sizes: [0.4, 2.0], colors: [GREEN, [190, 240, 190]], ..WISP };

pub const TRAIL: Kind = Kind {
    seconds: 0.8,
    sizes: [0.2, 0.55],
    colors: [WHITE, ASH],
    strength: 0.42,
    // From there it is seen end on, right over the target.
    cockpit_fraction: 0.25,
    fades_from: 0.0,
    scatter: 0.4,
    rise: 0.4,
    ..PUFF
};
pub const MISSILE_TRAIL: Kind = Kind {
    seconds: 2.0,
    sizes: [1.7, 3.2],
    strength: 0.9,
    cockpit_fraction: 1.0,
    fades_from: 0.3,
    ..TRAIL
};
/// These two keep up with the craft.
pub const FLAME_OF_LAUNCH: Kind =
    Kind { prop: Prop::Fire, seconds: 0.1, sizes: [0.14, 0.3], drag_seconds: 9.0, ..PUFF };
pub const FLAME_OF_HIT: Kind =
    Kind { seconds: 0.3, sizes: [0.25, 0.6], scatter: 1.8, ..FLAME_OF_LAUNCH };
pub const MUZZLE: Kind = Kind { seconds: 0.08, sizes: [1.2, 1.8], colors: [BLAZE, AMBER], ..GLARE };
pub const FLAK: Kind = Kind {
    seconds: 1.0,
    sizes: [0.4, 1.2],
    colors: [SOOT, GREY],
    scatter: 5.0,
    drag_seconds: 0.15,
    ..PUFF
};

pub const DUST: Kind = Kind {
    prop: Prop::Mist,
    seconds: 1.1,
    sizes: [1.1, 3.2],
    fades_from: 0.25,
    scatter: 0.6,
    rise: 0.6,
    drag_seconds: 0.6,
    ..PUFF
};
pub const FOAM: Kind = Kind { seconds: 1.6, sizes: [1.3, 2.6], strength: 0.8, rise: 0.0, ..DUST };
pub const ENGINE_SMOKE: Kind = Kind {
    seconds: 0.8,
    sizes: [0.1, 0.5],
    colors: [SOOT, ASH],
    strength: 0.9,
    fades_from: 0.1,
    scatter: 0.5,
    rise: 0.8,
    drag_seconds: 1.5,
    ..PUFF
};

impl Kind {
    pub fn colored(self, color: Color) -> Self {
        Self { colors: [color; 2], ..self }
    }

    /// Larger or smaller, in the same time.
    pub fn times(self, factor: f64) -> Self {
        let [toss, scatter, rise] = [self.toss, self.scatter, self.rise].map(|it| it * factor);
        Self { sizes: self.sizes.map(|size| size * factor), toss, scatter, rise, ..self }
    }
}
