//! Rockets and shells in flight, their bursts, and what burns afterwards. Lengths are in paces.

use glam::DVec3;

use super::{
    Prop,
    colors::{AMBER, Color, EARTH, GREY, WHITE},
    kinds::*,
    particles::{Kind, Particles},
    scene::{Scene, along},
    wave,
};
use crate::{
    compass::heading,
    game::{Craft, Event, Floor, Projectile, Struck, field::Shot},
};

/// A trail has this many puffs for its first second, of which most are near the eye, and then ends.
const TRAIL_PUFFS: f64 = 64.0;
/// What a trail's puffs grow by in that second, since they are seen from ever farther.
const TRAIL_GROWTH: f64 = 1.6;
const AFTERGLOWS_PER_SECOND: f64 = 20.0;

/// A blast's size, how many pieces it throws, and their colour.
type Blast = (f64, usize, Color);
const ROCKET: Blast = (1.0, 6, EARTH);
const KILL: Blast = (1.7, 9, GREY);
pub const CRASH: Blast = (0.5, 8, GREY);

/// Throws what an event throws.
pub fn answer(event: Event, craft: &Craft, floor: Floor, particles: &mut Particles) {
    let velocity = craft.velocity / floor.pace;
    match event {
        Event::Fire { is_players: true, from, .. } => {
            particles.throw(FLAME_OF_LAUNCH, from, velocity, 0.0)
        }
        Event::Fire { from, .. } => particles.burst(1, MUZZLE.times(0.5), from),
        Event::Impact { at, on: Struck::Player, .. } => {
            let skin = craft.position + (at - craft.position).clamp_length_max(0.4 * floor.pace);
            for (count, kind) in [(3, FLAME_OF_HIT), (10, SPARK.times(0.16))] {
                (0..count).for_each(|_| particles.throw(kind, skin, velocity, 0.0));
            }
        }
        Event::Impact { at, on: Struck::Air, .. } => particles.burst(1, FLAK.times(0.5), at),
        Event::Impact { at, projectile: Projectile::Bullet, .. } => {
            particles.burst(2, SPARK.times(0.4), at)
        }
        Event::Impact { at, .. } => blast(at, ROCKET, floor, particles),
        Event::Destroyed { at, .. } => blast(at, KILL, floor, particles),
        Event::Crash(at) => blast(at, CRASH, floor, particles),
        _ => {}
    }
}

pub fn blast(
    at: DVec3,
    kind @ (size, pieces, debris): Blast,
    floor: Floor,
    particles: &mut Particles,
) {
    let surface = at.with_z(floor.height(at.truncate()));
    if floor.terrain.is_water_at(at.x, at.y) && at.z < surface.z + floor.pace {
        splash(surface, floor.pace, particles);
        if kind == ROCKET {
            return;
        }
    }
    let over = |height: f64| at + DVec3::Z * (height * size * floor.pace);
    particles.burst(1, FLASH.times(size.min(1.4)), over(5.0));
    particles.burst(1, GLARE.times(size), over(1.5));
    particles.burst(pieces, Kind { seconds: 0.45 + 0.4 * size, ..FIREBALL.times(size) }, over(1.0));
    for puff in 0..pieces * 2 / 3 {
        particles.throw(PALL.times(size), over(1.0), DVec3::ZERO, -0.2 - 0.06 * puff as f64);
    }
    if kind != ROCKET {
        (0..4).for_each(|_| fling_burning_piece(over(1.0), size * floor.pace, size, particles));
    }
    particles.burst(pieces, SPARK.times(size), over(0.5));
    particles.burst(pieces, DEBRIS.times(size), over(0.5));
    particles.burst(pieces / 2, Kind { colors: [debris; 2], ..DEBRIS.times(size) }, over(0.5));
}

/// `reach` is the blast's `size` in world units.
fn fling_burning_piece(from: DVec3, reach: f64, size: f64, particles: &mut Particles) {
    let way = (heading(180.0 * particles.random.roll()) * 13.0)
        .extend(16.0 + 4.0 * particles.random.roll());
    for step in 2..11 {
        let seconds = 0.055 * f64::from(step);
        let at = from + (way - DVec3::Z * (15.0 * seconds)) * (seconds * reach);
        particles.throw(STREAMER.times(size * (1.0 - seconds)), at, DVec3::ZERO, -seconds);
    }
}

fn splash(at: DVec3, pace: f64, particles: &mut Particles) {
    for step in 0..10 {
        particles.burst(1, Kind { toss: 8.0 + 2.6 * f64::from(step), ..SPOUT }, at);
    }
    particles.burst(8, Kind { toss: 12.0, scatter: 10.0, ..SPOUT.times(0.6) }, at);
    particles.burst(1, Kind { seconds: 0.2, ..FLASH.times(0.7) }, at + DVec3::Z * (4.0 * pace));
    for size in [0.55, 1.0] {
        particles.burst(1, RIPPLE.times(size), at + DVec3::Z * (0.1 * pace));
    }
}

/// Lays the trails of the last step, which took so many seconds.
pub fn lay_trails(shots: &[Shot], seconds: f64, particles: &mut Particles) {
    for rocket in shots.iter().filter(|shot| has_motor(shot)) {
        let puffs_at = |seconds: f64| (seconds.clamp(0.0, 1.0).sqrt() * TRAIL_PUFFS) as u32;
        for puff in puffs_at(rocket.seconds - seconds)..puffs_at(rocket.seconds) {
            let flown_seconds = (f64::from(puff + 1) / TRAIL_PUFFS).powi(2);
            let ago = rocket.seconds - flown_seconds;
            let kind = TRAIL.times(1.0 + TRAIL_GROWTH * flown_seconds);
            particles.throw(kind, rocket.position - rocket.velocity * ago, DVec3::ZERO, ago);
        }
    }
    for shell in shots.iter().filter(|shot| !has_motor(shot)) {
        for ago in particles.beats(AFTERGLOWS_PER_SECOND) {
            particles.throw(AFTERGLOW, shell.position - shell.velocity * ago, DVec3::ZERO, ago);
        }
    }
}

pub fn show_shots(shots: &[Shot], scene: &mut Scene) {
    for rocket in shots.iter().filter(|shot| has_motor(shot)) {
        let (at, angles) = (rocket.position, along(rocket.velocity));
        let radius = 0.3 + 0.018 * scene.paces_to(at).min(120.0);
        scene.add(Prop::Rocket, at, 0.6, angles, (WHITE, 1.0));
        scene.add(Prop::Fire, at, radius, [0.0, 0.0, 3000.0 * rocket.seconds], (WHITE, 1.0));
        scene.night_light(at, 16.0, (FIRELIGHT, 2.0));
    }
    for shell in shots.iter().filter(|shot| !has_motor(shot)) {
        let length = 7.0 + 0.16 * scene.paces_to(shell.position);
        scene.add(Prop::Tracer, shell.position, length, along(shell.velocity), (AMBER, 1.0));
        scene.glow(shell.position, 0.1 * length, (WHITE, 1.0));
    }
}

fn has_motor(shot: &Shot) -> bool {
    matches!(shot.weapon.projectile, Projectile::Rocket | Projectile::Missile)
}

/// Feeds a fire and its column of smoke. A site's has a size of 1.
pub fn burn(at: DVec3, size: f64, particles: &mut Particles) {
    particles.stream(7.0, FLAME.times(size), at, DVec3::ZERO);
    particles.stream(2.2, COLUMN.times(size), at, DVec3::ZERO);
}

pub fn show_firelight(at: DVec3, scene: &mut Scene) {
    let flicker = wave(scene.seconds + at.x, 0.31) + wave(scene.seconds + at.y, 0.13);
    scene.night_light(scene.over(at, 5.0), 18.0, (FIRELIGHT, 2.0 + 0.25 * flicker));
}
