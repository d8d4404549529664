//! Rockets and shells in flight, their bursts, and what burns afterwards. Lengths are in paces.

use glam::DVec3;

use super::{
    Prop,
    aircraft::loose_ground,
    colors::{self, AMBER, ASH, Color, EARTH, GREY, RED, SOOT, WHITE},
    kinds::*,
    particles::{Kind, Particles},
    scene::{Scene, along},
    smoothstep, wave,
};
use crate::{
    compass::heading,
    game::{self, Craft, Event, Floor, Projectile, Struck, field::Shot, weapons::Trajectory},
};

/// A trail has this many puffs for its first second, of which most are near the eye, and then ends.
const TRAIL_PUFFS: f64 = 64.0;
/// What a trail's puffs grow by in that second, since they are seen from ever farther.
const TRAIL_GROWTH: f64 = 1.6;
/// The enemy's rounds burst this near to the craft. Its own are spent farther off, and unseen.
const FLAK_RANGE: f64 = 45.0;
/// A kill feeds its column of smoke with so many puffs, so far apart.
const COLUMN_PUFFS: u8 = 20;
const COLUMN_PUFF_SECONDS: f64 = 0.45;
const PLAYERS_TRACER: Color = [255, 244, 170];
const ENEMYS_TRACER: Color = [255, 84, 40];
/// Of the craft's own blast, where a tank's is 1.
pub const CRASH_SIZE: f64 = 0.5;

/// Throws what an event throws.
pub fn answer(event: Event, craft: &Craft, floor: Floor, particles: &mut Particles) {
    let velocity = craft.velocity / floor.pace;
    match event {
        Event::Fire { is_players: true, from, projectile, .. } => {
            let size = if projectile == Projectile::Bullet { 0.5 } else { 1.0 };
            particles.throw(FLAME_OF_LAUNCH.times(size), from, velocity, 0.0)
        }
        Event::Fire { from, projectile, velocity, .. } => {
            let muzzle = from + velocity.normalize_or_zero() * (3.0 * floor.pace);
            let is_heavy = projectile != Projectile::Bullet;
            particles.burst(1, MUZZLE.times(if is_heavy { 2.2 } else { 1.0 }), muzzle);
            let smoke = Kind { seconds: 1.0, scatter: 9.0, ..MISSILE_TRAIL.times(0.45) };
            particles.burst(if is_heavy { 4 } else { 0 }, smoke, muzzle);
        }
        Event::Impact { at, on, projectile } => {
            let size = if projectile == Projectile::Bullet { 0.35 } else { 1.0 };
            hit(at, on, size, craft, floor, particles);
        }
        Event::Destroyed { at, kind: game::Kind::Person, .. } => {
            throw_up(at, 0.4, floor, particles)
        }
        Event::Destroyed { at, kind, .. } => {
            let size = match kind {
                game::Kind::Tent => return blast(at, 0.6, floor, particles),
                game::Kind::FuelTank | game::Kind::Bunker => 1.8,
                _ => 1.2,
            };
            blast(at, size, floor, particles);
            // What flew falls, and leaves no column where it was.
            let puffs = if kind == game::Kind::Helicopter { 0 } else { COLUMN_PUFFS };
            for seconds in (1..=puffs).map(|puff| COLUMN_PUFF_SECONDS * f64::from(puff)) {
                let column = Kind { strength: 1.0 - 0.03 * seconds, ..COLUMN.times(size.sqrt()) };
                particles.throw(column, at + DVec3::Z * (2.0 * floor.pace), DVec3::ZERO, -seconds);
            }
            if kind == game::Kind::FuelTank {
                let rolling =
                    Kind { seconds: 1.9, scatter: 12.0, rise: 9.0, ..FIREBALL.times(1.6) };
                particles.burst(7, rolling, at + DVec3::Z * (3.0 * floor.pace));
            }
        }
        Event::Crash(at) => blast(at, CRASH_SIZE, floor, particles),
        _ => {}
    }
}

/// The end of a shot, which has no fireball: only a kill has. A rocket's `size` is 1.
fn hit(at: DVec3, on: Struck, size: f64, craft: &Craft, floor: Floor, particles: &mut Particles) {
    let sparks = (12.0 * size) as usize;
    match on {
        Struck::Ground => throw_up(at, size, floor, particles),
        Struck::Air if size < 1.0 && at.distance(craft.position) > FLAK_RANGE * floor.pace => {}
        Struck::Air => {
            particles.burst(1, FLAK.times(0.5 + size), at);
            particles.burst(1, MUZZLE.times(size), at);
        }
        Struck::Entity | Struck::Roof => {
            // A roof turns all that strikes it upwards, with the dust of its concrete.
            let (toss, smoke) = if on == Struck::Roof { (34.0, ASH) } else { (8.0, SOOT) };
            particles.burst(1, Kind { colors: [WHITE; 2], ..GLARE.times(0.7 * size) }, at);
            particles.burst(sparks, Kind { toss, seconds: 0.6, ..SPARK }.times(size.sqrt()), at);
            particles.burst(
                sparks / 5,
                Kind { seconds: 0.8, ..PALL.times(0.7) }.colored(smoke),
                at,
            );
        }
        Struck::Player => {
            let skin = craft.position + (at - craft.position).clamp_length_max(0.4 * floor.pace);
            for (count, kind) in [(sparks / 4, FLAME_OF_HIT), (10, SPARK.times(0.16))] {
                (0..count)
                    .for_each(|_| particles.throw(kind, skin, craft.velocity / floor.pace, 0.0));
            }
        }
    }
}

/// A spout of dirt, snow or spray, which soon falls back.
fn throw_up(at: DVec3, size: f64, floor: Floor, particles: &mut Particles) {
    let is_wet = floor.terrain.is_water_at(at.x, at.y);
    let (dust @ [.., blue], _) = loose_ground(at.truncate(), floor);
    let dirt =
        colors::mix(colors::mix(EARTH, dust, 0.2), WHITE, smoothstep(215.0, 240.0, blue.into()));
    let (steps, spout) = ((9.0 * size) as usize, SPOUT.times(0.75 * size.sqrt()));
    let spout = Kind { seconds: 0.5 + 0.7 * size, ..spout };
    for step in 0..steps {
        particles.burst(1, Kind { toss: 7.0 + 2.6 * step as f64, ..spout }.colored(dirt), at);
    }
    if is_wet {
        particles.burst(1, RIPPLE.times(size), at + DVec3::Z * (0.1 * floor.pace));
    }
    if size == 1.0 {
        let skirt = Kind { toss: 7.0, scatter: 9.0, strength: 0.8, ..spout };
        particles.burst(6, skirt.colored(colors::mix(dirt, dust, 0.6)), at);
        particles.burst(if is_wet { 0 } else { 7 }, DEBRIS.colored(dirt), at);
        let flash = Kind { seconds: 0.2, ..FLASH.times(0.6) };
        particles.burst(1, flash, at + DVec3::Z * (4.0 * floor.pace));
    }
}

/// A flash, a shock wave, a fireball and flying parts.
pub fn blast(at: DVec3, size: f64, floor: Floor, particles: &mut Particles) {
    if floor.terrain.is_water_at(at.x, at.y) && at.z < floor.height(at.truncate()) + floor.pace {
        throw_up(at, 1.0, floor, particles);
    }
    let pieces = (5.0 + 3.0 * size) as usize;
    let over = |height: f64| at + DVec3::Z * (height * size * floor.pace);
    particles.burst(1, FLASH.times(size.min(1.4)), over(5.0));
    particles.burst(1, GLARE.times(size), over(1.5));
    particles.burst(1, SHOCK_WAVE.times(size), over(1.0));
    particles.burst(pieces, Kind { seconds: 0.45 + 0.4 * size, ..FIREBALL.times(size) }, over(1.0));
    for puff in 0..pieces / 2 {
        particles.throw(PALL.times(size), over(1.0), DVec3::ZERO, -0.2 - 0.06 * puff as f64);
    }
    (0..3).for_each(|_| fling_burning_piece(over(1.0), size * floor.pace, size, particles));
    particles.burst(pieces, SPARK.times(size), over(0.5));
    for color in [SOOT, GREY] {
        let part = Kind { sizes: [0.5; 2], ..DEBRIS }.times(size).colored(color);
        particles.burst(pieces * 2 / 3, part, over(0.5));
    }
}

/// `reach` is the blast's `size` in world units.
fn fling_burning_piece(from: DVec3, reach: f64, size: f64, particles: &mut Particles) {
    let way = (heading(180.0 * particles.random.roll()) * 13.0)
        .extend(16.0 + 4.0 * particles.random.roll());
    for step in 2..11 {
        let seconds = 0.055 * f64::from(step);
        let at = from + (way - DVec3::Z * (15.0 * seconds)) * (seconds * reach);
        particles.throw(STREAMER.times(0.7 * size * (1.0 - seconds)), at, DVec3::ZERO, -seconds);
    }
}

/// Lays the trails of the last step, which took so many seconds.
pub fn lay_trails(shots: &[Shot], seconds: f64, pace: f64, particles: &mut Particles) {
    for shot in shots {
        let mut lay = |kind, ago| {
            particles.throw(kind, shot.position - shot.velocity * ago, DVec3::ZERO, ago)
        };
        // How long ago it passed each of a row of marks, so many paces apart.
        let marks = |paces: f64| {
            let per_second = shot.velocity.length() / (paces * pace);
            let [first, last] =
                [shot.seconds - seconds, shot.seconds].map(|it| (it * per_second) as u32);
            (first + 1..=last).map(move |mark| shot.seconds - f64::from(mark) / per_second)
        };
        match shot.weapon.projectile {
            Projectile::Bullet => {}
            Projectile::Shell => marks(2.0).for_each(|ago| lay(TRAIL.times(3.0), ago)),
            Projectile::Missile => marks(2.4).for_each(|ago| lay(MISSILE_TRAIL, ago)),
            Projectile::Rocket => {
                let puffs_at = |seconds: f64| (seconds.clamp(0.0, 1.0).sqrt() * TRAIL_PUFFS) as u32;
                for puff in puffs_at(shot.seconds - seconds)..puffs_at(shot.seconds) {
                    let flown_seconds = (f64::from(puff + 1) / TRAIL_PUFFS).powi(2);
                    lay(
                        TRAIL.times(1.0 + TRAIL_GROWTH * flown_seconds),
                        shot.seconds - flown_seconds,
                    );
                }
            }
        }
    }
}

/// From the eye, in paces.
const GRAZING_RANGE: f64 = 2.5;

pub fn show_shots(shots: &[Shot], scene: &mut Scene) {
    for shot in shots {
        let (at, angles) = (shot.position, along(shot.velocity));
        let paces = scene.paces_to(at);
        // A streak grows with its distance, and reaches no farther back than its gun.
        let flown = shot.seconds * shot.velocity.length() / scene.pace;
        let mut streak = |factor: f64, color| {
            let length = (factor * (5.0 + 0.14 * paces)).min(flown);
            // One that grazes the eye would be a bar across the picture.
            let back = -shot.velocity.normalize_or_zero() * (length * scene.pace / 4.0);
            if (0..=4).any(|quarter| scene.paces_to(at + back * f64::from(quarter)) < GRAZING_RANGE)
            {
                return;
            }
            scene.add(Prop::Tracer, at, length, angles, (color, 1.0));
            scene.glow(at, 0.07 * length, (colors::mix(color, PLAYERS_TRACER, 0.5), 1.0));
        };
        match shot.weapon.projectile {
            Projectile::Bullet if shot.shooter.is_none() => streak(0.5, PLAYERS_TRACER),
            Projectile::Bullet => streak(1.0, ENEMYS_TRACER),
            Projectile::Shell if shot.weapon.trajectory == Trajectory::Straight => {
                streak(1.8, AMBER)
            }
            Projectile::Shell => {
                scene.add(Prop::Shard, at, 0.6 + 0.006 * paces, [0.0; 3], (SOOT, 1.0));
                scene.glow(at, 0.5, (AMBER, scene.darkness));
            }
            Projectile::Rocket => show_motor(shot, Prop::Rocket, 1.0, scene),
            Projectile::Missile => {
                show_motor(shot, Prop::Missile, 1.7, scene);
                scene.glow(at, 2.5 + 0.03 * paces, (RED, 0.75 + 0.25 * wave(shot.seconds, 0.15)));
                scene.glow(at, 1.2 + 0.014 * paces, (WHITE, 1.0));
            }
        }
    }
}

fn show_motor(shot: &Shot, body: Prop, size: f64, scene: &mut Scene) {
    let at = shot.position;
    let radius = size * (0.2 + 0.012 * scene.paces_to(at).min(160.0));
    scene.add(body, at, size * size, along(shot.velocity), (WHITE, 1.0));
    scene.add(Prop::Fire, at, radius, [0.0, 0.0, 3000.0 * shot.seconds], (WHITE, 1.0));
    scene.night_light(at, 16.0, (FIRELIGHT, 2.0));
}

/// Feeds a fire and its column of smoke. A site's has a size of 1.
pub fn burn(at: DVec3, size: f64, particles: &mut Particles) {
    particles.stream(7.0, FLAME.times(size), at, DVec3::ZERO);
    particles.stream(2.2, Kind { seconds: 6.0, ..COLUMN.times(size) }, at, DVec3::ZERO);
}

pub fn show_firelight(at: DVec3, scene: &mut Scene) {
    let flicker = wave(scene.seconds + at.x, 0.31) + wave(scene.seconds + at.y, 0.13);
    scene.night_light(scene.over(at, 5.0), 18.0, (FIRELIGHT, 1.3 + 0.2 * flicker));
}
