//! Shots in flight, and the harm that they do. Lengths are in paces.

use glam::DVec3;

use super::{Entity, Field, Id, Side, State, Tick};
use crate::{
    crater::{Crater, hundredths},
    game::{
        Event, Floor, Footing,
        craft::TICK_SECONDS,
        event::Struck,
        weapons::{Trajectory, Weapon},
    },
};

/// A shot hits the craft from this near.
const CRAFT_RADIUS: f64 = 2.2;
/// In paces a second, each second. It is strong, so that a lob clears the hills.
const GRAVITY: f64 = 45.0;
/// It leaves the time to get out from under it.
const SHORTEST_LOB_SECONDS: f64 = 2.8;
/// A rocket flies this slope above its target, and so clears a ridge that the lock only just does.
const LOFT: f64 = 0.08;
/// The steepest fall, over its way, of a shot that gets in under a roof.
pub const STEEPEST_UNDER_ROOF: f64 = 0.16;
/// A blast digs if it is no higher over the ground.
const DIGGING_HEIGHT: f64 = 3.0;
/// Whatever is hit answers at any range for this long, and so do its neighbours.
const PROVOKED_SECONDS: f64 = 10.0;
const NEIGHBOURHOOD: f64 = 45.0;
/// From one fuel tank to the next, and the hit points that each deals out.
const FUSE_SECONDS: f64 = 0.35;
const BURST_DAMAGE: f64 = 100.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    Point(DVec3),
    Entity(Id),
    Craft,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    pub weapon: &'static Weapon,
    /// `None` for the player.
    pub shooter: Option<Id>,
    /// Once it no longer steers, this is a point.
    pub aim: Aim,
    pub position: DVec3,
    /// In world units a second.
    pub velocity: DVec3,
    /// Since it was fired, and when it bursts by itself.
    pub seconds: f64,
    longest_seconds: f64,
    /// Its blast's range, with room for a craft to stop in.
    danger_units: f64,
}

impl Shot {
    /// Whether it is a lob that will burst on a craft at this point, or all but.
    pub fn falls_on(&self, at: DVec3) -> bool {
        self.weapon.trajectory == Trajectory::Arc
            && matches!(self.aim, Aim::Point(point) if point.distance(at) < self.danger_units)
    }
}

impl Field {
    /// Whether enough rockets are on their way to it.
    pub fn is_doomed(&self, entity: &Entity) -> bool {
        let coming = self.shots.iter().filter(|shot| shot.aim == Aim::Entity(entity.id));
        entity.is_target() && coming.map(|shot| shot.weapon.damage).sum::<f64>() >= entity.armour
    }

    pub fn shoot(
        &mut self,
        weapon: &'static Weapon,
        shooter: Option<Id>,
        from: DVec3,
        aim: Aim,
        tick: &mut Tick,
    ) {
        let pace = tick.floor.pace;
        let way = self.point_of(aim, tick) - from;
        let along =
            (way.normalize_or(DVec3::NEG_Z) + self.random.in_ball() * weapon.spread).normalize();
        // A craft at full speed must not overtake its own shots.
        let carried = if shooter.is_none() { tick.craft.velocity.dot(along).max(0.0) } else { 0.0 };
        let mut velocity = along * (weapon.speed * pace + carried);
        let mut seconds = way.length() / velocity.length();
        if weapon.trajectory == Trajectory::Arc {
            seconds = seconds.max(SHORTEST_LOB_SECONDS);
            velocity = way / seconds + DVec3::Z * (0.5 * GRAVITY * pace * seconds);
        }
        let longest_seconds = match (weapon.trajectory, shooter) {
            (Trajectory::Straight, Some(_)) => seconds + 0.05,
            (Trajectory::Straight, None) => Weapon::OVERSHOOT * weapon.range / weapon.speed,
            (Trajectory::Homing, _) => 4.0,
            (Trajectory::Arc, _) => seconds,
            (Trajectory::Guided, _) => 7.0,
        };
        self.shots.push(Shot {
            weapon,
            shooter,
            aim,
            position: from,
            velocity,
            seconds: 0.0,
            longest_seconds,
            danger_units: (weapon.blast_range + 2.0 * CRAFT_RADIUS) * pace,
        });
        let (projectile, is_players) = (weapon.projectile, shooter.is_none());
        tick.events.push(Event::Fire { projectile, from, velocity, is_players });
    }

    fn point_of(&self, aim: Aim, tick: &Tick) -> DVec3 {
        match aim {
            Aim::Point(point) => point,
            Aim::Entity(id) => self[id].head(tick.floor.pace),
            Aim::Craft => tick.craft.position,
        }
    }

    pub(super) fn fly_shots(&mut self, tick: &mut Tick) {
        let mut shots = std::mem::take(&mut self.shots);
        shots.retain_mut(|shot| {
            self.steer(shot, tick);
            let end = self.advance(shot, tick);
            end.inspect(|&(on, victim)| self.strike(shot, on, victim, tick)).is_none()
        });
        self.shots = shots;
    }

    fn steer(&self, shot: &mut Shot, tick: &Tick) {
        let is_steered = match (shot.weapon.trajectory, shot.aim) {
            (Trajectory::Homing, Aim::Entity(id)) => self[id].is_standing(),
            (Trajectory::Guided, Aim::Craft) => shot.shooter.is_some_and(|id| self[id].sees_craft),
            _ => false,
        };
        let aim = self.point_of(shot.aim, tick);
        let speed =
            shot.velocity.length() + shot.weapon.acceleration * tick.floor.pace * TICK_SECONDS;
        if shot.weapon.trajectory == Trajectory::Arc {
            shot.velocity.z -= GRAVITY * tick.floor.pace * TICK_SECONDS;
        } else if is_steered {
            let lofts = matches!(shot.aim, Aim::Entity(id) if !self[id].row().has_roof);
            let way =
                (aim - shot.position).normalize_or(DVec3::Z) + DVec3::Z * (LOFT * f64::from(lofts));
            shot.velocity = way.normalize_or(DVec3::Z) * speed;
        } else {
            shot.aim = Aim::Point(aim);
            shot.velocity = shot.velocity.normalize_or(DVec3::Z) * speed;
        }
    }

    /// Returns what it ends on, if it does.
    fn advance(&self, shot: &mut Shot, tick: &Tick) -> Option<(Struck, Option<Id>)> {
        let Floor { terrain, pace, .. } = tick.floor;
        let (from, step) = (shot.position, shot.velocity * TICK_SECONDS);
        shot.position += step;
        shot.seconds += TICK_SECONDS;
        let passes = |point: DVec3, radius: f64| {
            let along = ((point - from).dot(step) / step.length_squared()).clamp(0.0, 1.0);
            point.distance(from + step * along) < radius * pace
        };
        if shot.shooter.is_none() {
            // One that homes is not stopped by what stands round its target.
            let is_meant = |it: &Entity| !matches!(shot.aim, Aim::Entity(id) if id != it.id);
            let mut targets = self.standing().filter(|it| it.armour > 0.0 && is_meant(it));
            if let Some(hit) = targets.find(|it| passes(it.head(pace), it.row().radius)) {
                let is_steep = -step.z > STEEPEST_UNDER_ROOF * step.truncate().length();
                let glances = hit.row().has_roof && (is_steep || shot.weapon.blast_range == 0.0);
                return Some(if glances {
                    (Struck::Roof, None)
                } else {
                    (Struck::Entity, Some(hit.id))
                });
            }
        } else if tick.craft.footing != Footing::Wrecked
            && passes(tick.craft.position, CRAFT_RADIUS)
        {
            return Some((Struck::Player, None));
        }
        if let Some(ground) = terrain.cast(from.into(), step.into(), step.length()) {
            shot.position = ground.into();
            return Some((Struck::Ground, None));
        }
        (shot.seconds > shot.longest_seconds).then_some((Struck::Air, None))
    }

    fn strike(&mut self, shot: &Shot, on: Struck, victim: Option<Id>, tick: &mut Tick) {
        let (at, &Weapon { projectile, damage, blast_range, crater_radius, .. }) =
            (shot.position, shot.weapon);
        let (floor, is_players) = (tick.floor, shot.shooter.is_none());
        let is_near = at.distance(tick.craft.position) < (blast_range + CRAFT_RADIUS) * floor.pace;
        let on = if is_near && blast_range > 0.0 && !is_players { Struck::Player } else { on };
        tick.events.push(Event::Impact { projectile, at, on });
        if on == Struck::Player {
            let kind = shot.shooter.map(|id| self[id].kind);
            return tick.wounds.push((damage * self.skill / 100.0, kind));
        }
        if on == Struck::Roof {
            return;
        }
        if victim.is_none_or(|id| !self[id].row().has_roof) {
            tick.dig(at, crater_radius);
        }
        for id in (0..self.entities.len()).map(Id) {
            let entity = &mut self[id];
            let paces = entity.head(floor.pace).distance(at) / floor.pace;
            let is_in_blast = paces < blast_range + entity.row().radius && blast_range > 0.0;
            if is_players && paces < NEIGHBOURHOOD {
                entity.provoked_seconds = PROVOKED_SECONDS;
            }
            let is_fair = is_players || entity.side == Side::Friend;
            if victim == Some(id) || is_in_blast && is_fair && !entity.row().has_roof {
                self.hurt(id, damage, tick);
            }
        }
    }

    fn hurt(&mut self, id: Id, damage: f64, tick: &mut Tick) {
        let entity = &mut self[id];
        if !entity.is_standing() || entity.armour <= 0.0 {
            return;
        }
        entity.armour -= damage;
        if entity.armour <= 0.0 && entity.row().burst_range > 0.0 {
            entity.fuse_seconds = FUSE_SECONDS;
        } else if entity.armour <= 0.0 {
            self.destroy(id, tick);
        }
    }

    pub(super) fn burn_fuse(&mut self, id: Id, tick: &mut Tick) {
        if self[id].fuse_seconds > 0.0 {
            self[id].fuse_seconds -= TICK_SECONDS;
            if self[id].fuse_seconds <= 0.0 {
                self.destroy(id, tick);
            }
        }
    }

    fn destroy(&mut self, id: Id, tick: &mut Tick) {
        self[id].state = State::Wrecked;
        let (entity, pace) = (self[id], tick.floor.pace);
        tick.events.push(Event::Destroyed {
            kind: entity.kind,
            side: entity.side,
            at: entity.position,
        });
        let range_units = entity.row().burst_range * pace;
        tick.dig(entity.position, 0.4 * entity.row().burst_range);
        for other in (0..self.entities.len()).map(Id) {
            if self[other].position.distance(entity.position) < range_units {
                self.hurt(other, BURST_DAMAGE, tick);
            }
        }
    }
}

impl Tick<'_> {
    /// A blast in the air or on water leaves no crater. The radius is in paces.
    pub fn dig(&mut self, at: DVec3, radius: f64) {
        let Floor { terrain, pace, .. } = self.floor;
        let is_low = at.z < terrain.height_at(at.x, at.y) + DIGGING_HEIGHT * pace;
        if radius > 0.0 && is_low && !terrain.is_water_at(at.x, at.y) {
            let radius = hundredths(radius * pace).max(0.5);
            self.craters.push(Crater { centre: [at.x, at.y].map(hundredths), radius });
        }
    }
}
