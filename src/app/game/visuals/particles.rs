//! Smoke, fire, debris and flashes: things that are thrown once, and then follow from their age.

use std::collections::VecDeque;

use glam::DVec3;

use super::{
    Prop,
    colors::{self, Color},
    scene::Scene,
    smoothstep,
};
use crate::game::random::Random;

/// Beyond this many, the oldest makes way.
pub const MOST_PARTICLES: usize = 700;
/// A puff thins away between these radii over its distance, so that none hides the view or fills
/// many pixels.
const LOOMING_SLOPES: [f64; 2] = [0.22, 0.5];
/// In paces a second.
const WIND: DVec3 = DVec3::new(1.1, 0.5, 0.0);

/// A kind of particle. Lengths are in paces, and pairs are for its birth and its end.
#[derive(Clone, Copy)]
pub struct Kind {
    pub prop: Prop,
    pub seconds: f64,
    pub sizes: [f64; 2],
    pub colors: [Color; 2],
    pub strength: f64,
    /// The fraction of that which is left when it is seen from the cockpit.
    pub cockpit_fraction: f64,
    /// The fraction of its life after which it fades.
    pub fades_from: f64,
    /// It is thrown upwards at the one speed, and any way at up to the other.
    pub toss: f64,
    pub scatter: f64,
    /// The speed at which it rises in the end, and the time in which the air takes it there.
    pub rise: f64,
    pub drag_seconds: f64,
}

struct Particle {
    kind: Kind,
    born_seconds: f64,
    from: DVec3,
    /// In paces a second.
    velocity: DVec3,
    /// From −1 to 1. It varies its size, its life and its turning.
    luck: f64,
}

#[derive(Default)]
pub struct Particles {
    living: VecDeque<Particle>,
    pub random: Random,
    /// When the last step began and ended.
    step_seconds: [f64; 2],
}

impl Particles {
    pub fn advance(&mut self, seconds: f64) {
        let now = self.now() + seconds;
        self.step_seconds = [self.now(), now];
        self.living.retain(|particle| particle.fraction_lived(now) < 1.0);
    }

    pub fn now(&self) -> f64 {
        self.step_seconds[1]
    }

    /// How long ago each beat of a steady rhythm fell, within the last step.
    pub fn beats(&self, per_second: f64) -> impl Iterator<Item = f64> + use<> {
        let [first, last] = self.step_seconds.map(|seconds| (seconds * per_second) as u64);
        let now = self.now();
        (first + 1..=last).map(move |beat| now - beat as f64 / per_second)
    }

    pub fn burst(&mut self, count: usize, kind: Kind, at: DVec3) {
        (0..count).for_each(|_| self.throw(kind, at, DVec3::ZERO, 0.0));
    }

    /// So many a second, from something that moves at a velocity in paces a second.
    pub fn stream(&mut self, per_second: f64, kind: Kind, at: DVec3, velocity: DVec3) {
        self.beats(per_second).for_each(|ago| self.throw(kind, at, velocity, ago));
    }

    /// Less than no seconds ago is later.
    pub fn throw(&mut self, kind: Kind, from: DVec3, velocity: DVec3, seconds_ago: f64) {
        if self.living.len() == MOST_PARTICLES {
            self.living.pop_front();
        }
        let velocity = velocity + DVec3::Z * kind.toss + self.random.in_ball() * kind.scatter;
        let (born_seconds, luck) = (self.now() - seconds_ago, self.random.roll());
        self.living.push_back(Particle { kind, born_seconds, from, velocity, luck });
    }

    pub fn show(&self, scene: &mut Scene) {
        let born = self.living.iter().filter(|particle| particle.born_seconds <= self.now());
        born.for_each(|particle| particle.show(self.now(), scene));
    }
}

impl Particle {
    fn fraction_lived(&self, now: f64) -> f64 {
        (now - self.born_seconds) / (self.kind.seconds * (1.0 + 0.2 * self.luck))
    }

    fn show(&self, now: f64, scene: &mut Scene) {
        let Kind { prop, sizes, colors, drag_seconds, .. } = self.kind;
        let (age, lived) = (now - self.born_seconds, self.fraction_lived(now).min(1.0));
        let is_adrift = matches!(prop, Prop::Smoke | Prop::Mist | Prop::Fire);
        let drift = DVec3::Z * self.kind.rise + if is_adrift { WIND } else { DVec3::ZERO };
        let coasting = drag_seconds * (1.0 - libm::exp(-age / drag_seconds));
        let at = self.from + (drift * age + (self.velocity - drift) * coasting) * scene.pace;

        // It swells quickly, and then slowly.
        let grown = 1.0 - (1.0 - lived) * (1.0 - lived) * (1.0 - lived);
        let size = (sizes[0] + (sizes[1] - sizes[0]) * grown) * (1.0 + 0.2 * self.luck);
        // Fire keeps its heat until late.
        let faded = if prop == Prop::Fire { lived * lived } else { lived };
        let color = colors::mix(colors[0], colors[1], faded);
        let mut strength = self.kind.strength * smoothstep(1.0, self.kind.fades_from, lived);
        if scene.is_from_cockpit {
            strength *= self.kind.cockpit_fraction;
        }
        if is_adrift || prop == Prop::Glow {
            // Mist is low, and so hides less.
            let radius = if prop == Prop::Mist { 0.5 * size } else { size };
            strength *=
                smoothstep(LOOMING_SLOPES[1], LOOMING_SLOPES[0], radius / scene.paces_to(at));
        }
        let turn = self.luck * (4000.0 + 40.0 * age);
        match prop {
            Prop::Glow => scene.glow(at, size, (color, strength)),
            Prop::Shard => {
                let tumble = [turn, turn + 500.0 * age, 700.0 * age];
                scene.add(prop, at, size, tumble, (color, strength));
            }
            Prop::Smoke | Prop::Fire => {
                scene.add(prop, at, size, [0.0, 0.0, turn], (color, strength))
            }
            _ => scene.add(prop, at, size, [0.0; 3], (color, strength)),
        }
    }
}
