//! What the enemy sees, and when it fires. Lengths are in paces.

use glam::DVec3;
use voxelspace::Sun;

use super::{Aim, Entity, Field, Id, Side, State, Tick};
use crate::{
    compass::{angles_degrees, heading, short_way, turned},
    game::{
        Craft, Event, Floor, Footing, Kind,
        craft::TICK_SECONDS,
        kinds::{Movement, Sensor},
        weapons::{Trajectory, Weapon},
    },
};

/// Each looks for the craft once in this many ticks.
const TICKS_PER_LOOK: u32 = 10;
/// Nothing is in sight from farther off.
const FARTHEST_SIGHT: f64 = 520.0;
/// The fraction of their range that eyes keep at night.
const NIGHT_SIGHT: f64 = 0.22;
/// Night falls between these elevations of the sun.
const DUSK_DEGREES: [f64; 2] = [3.0, -4.0];
/// From the middle of a searchlight's beam to its edge.
pub const BEAM_DEGREES: f64 = 9.0;
/// How long a radar and a searchlight must have the craft to raise the alarm.
const RADAR_SECONDS: f64 = 2.0;
const BEAM_SECONDS: f64 = 0.25;
/// Alertness ebbs in this time, so a pilot who rises again too soon is fired on sooner.
const CALMING_SECONDS: f64 = 2.5;
const RADAR_DEGREES_PER_SECOND: f64 = 110.0;
pub const BEAM_DEGREES_PER_SECOND: f64 = 30.0;
const TURRET_DEGREES_PER_SECOND: f64 = 160.0;
/// A weapon fires only within this turn of its target.
const FIRING_DEGREES: f64 = 20.0;

/// From 0 by day to 1 at night.
pub fn darkness(sun: Sun) -> f64 {
    let [day, night] = DUSK_DEGREES;
    ((day - sun.elevation_degrees) / (day - night)).clamp(0.0, 1.0)
}

impl Field {
    /// How far an entity would see the craft now, in paces. A searchlight must also point at it.
    pub fn sight_range(&self, entity: &Entity, craft: &Craft) -> f64 {
        let is_lit = self.lit_seconds > 0.0 || craft.is_lamp_on;
        match entity.row().sensor {
            _ if entity.state != State::Active => 0.0,
            Sensor::Blind | Sensor::Ears(_) => 0.0,
            Sensor::Eyes(_) if entity.provoked_seconds > 0.0 => FARTHEST_SIGHT,
            Sensor::Eyes(range) if !is_lit => range * (1.0 - (1.0 - NIGHT_SIGHT) * self.darkness),
            Sensor::Eyes(range) | Sensor::Radar(range) | Sensor::Beam(range) => range,
        }
    }

    /// The nearest house that an entity is near enough to shell.
    fn besieged_by(&self, entity: &Entity, floor: Floor) -> Option<&Entity> {
        // On a short road it still has some way to come.
        entity.on_path.filter(|on| 2 * on.next > self.paths[on.path].points.len())?;
        let range_units = entity.row().siege_range * floor.pace;
        let units = |house: &&Entity| house.position.distance(entity.position);
        let houses = self.standing().filter(|it| it.kind == Kind::House && units(it) < range_units);
        houses.min_by(|a, b| units(a).total_cmp(&units(b)))
    }

    /// Parked helicopters take off, and hunt there.
    pub fn raise_alarm(&mut self, tick: &mut Tick) {
        if self.alarm.replace(tick.craft.position.truncate()).is_none() {
            tick.events.push(Event::Alarm);
        }
        let parked = self.entities.iter_mut().filter(|it| it.state == State::Parked);
        parked.for_each(|entity| entity.state = State::Active);
    }

    pub(super) fn watch(&mut self, id: Id, tick: &mut Tick) {
        if (self.ticks + id.0 as u32).is_multiple_of(TICKS_PER_LOOK) {
            self.look(id, tick);
        }
        let (skill, holds_fire) = (self.skill, self.holds_fire);
        let entity = &mut self[id];
        entity.provoked_seconds -= TICK_SECONDS;
        if holds_fire || entity.state != State::Active || entity.side != Side::Enemy {
            (entity.sees_craft, entity.alertness) = (false, 0.0);
            return;
        }
        entity.reload_seconds -= TICK_SECONDS;
        let (row, head) = (entity.row(), entity.head(tick.floor.pace));
        let seconds = match (row.weapon, row.sensor) {
            _ if !entity.sees_craft => -CALMING_SECONDS,
            (Some(weapon), _) => weapon.aim_seconds / skill.sqrt(),
            (None, Sensor::Beam(_)) => BEAM_SECONDS,
            (None, _) => RADAR_SECONDS,
        };
        entity.alertness = (entity.alertness + TICK_SECONDS / seconds).clamp(0.0, 1.0);
        match row.sensor {
            Sensor::Radar(_) => entity.aim_degrees[0] += RADAR_DEGREES_PER_SECOND * TICK_SECONDS,
            _ if entity.sees_craft => entity.turn_turret(tick.craft.position - head),
            Sensor::Beam(range) if entity.alertness == 0.0 => {
                // It plays over the ground, so that it is seen where a craft would be caught.
                let yaw_degrees = entity.aim_degrees[0] + BEAM_DEGREES_PER_SECOND * TICK_SECONDS;
                let way = heading(yaw_degrees) * (0.7 * range * tick.floor.pace);
                let rise =
                    tick.floor.height(head.truncate() + way) + 8.0 * tick.floor.pace - head.z;
                let pitch_degrees = angles_degrees(way.extend(rise))[1].min(6.0);
                entity.aim_degrees =
                    [yaw_degrees, 0.98 * entity.aim_degrees[1] + 0.02 * pitch_degrees];
            }
            _ => {}
        }
        let (entity, at) = (self[id], tick.craft.position);
        let hears = matches!(row.sensor, Sensor::Ears(range)
            if self.lit_seconds > 0.0 && tick.floor.paces(head, at) < range);
        match row.weapon {
            Some(weapon) if hears => self.lob(id, weapon, at, tick),
            Some(weapon) if entity.has_craft() => self.fire_at_craft(id, weapon, tick),
            None if entity.has_craft() => {
                self.lit_seconds = self.lit_seconds.max(0.5);
                self.raise_alarm(tick);
            }
            _ if !entity.sees_craft && entity.is_besieging => {
                if let Some(&house) = self.besieged_by(&entity, tick.floor) {
                    self.lob(id, &Weapon::MORTAR, house.position, tick);
                }
            }
            _ => {}
        }
    }

    fn look(&mut self, id: Id, tick: &Tick) {
        let (Tick { floor, craft, .. }, entity) = (tick, self[id]);
        let head = entity.head(floor.pace);
        let paces = floor.paces(head, craft.position);
        let is_in_sight = entity.is_standing()
            && craft.footing != Footing::Wrecked
            && paces < FARTHEST_SIGHT
            && floor.terrain.has_line_of_sight(head.into(), craft.position.into());
        let turn_degrees =
            short_way(angles_degrees(craft.position - head)[0] - entity.aim_degrees[0]);
        let is_facing =
            !matches!(entity.row().sensor, Sensor::Beam(_)) || turn_degrees.abs() < BEAM_DEGREES;
        let sees_craft = is_in_sight && is_facing && paces < self.sight_range(&entity, craft);
        self[id].is_besieging = self.besieged_by(&entity, *floor).is_some();
        (self[id].is_in_sight, self[id].sees_craft) = (is_in_sight, sees_craft);
        // A helicopter is sent where the craft is seen, but only one that is hunting already.
        if sees_craft && (self.alarm.is_some() || matches!(entity.row().movement, Movement::Air(_)))
        {
            self.alarm = Some(craft.position.truncate());
        }
    }

    fn fire_at_craft(&mut self, id: Id, weapon: &'static Weapon, tick: &mut Tick) {
        let (entity, craft) = (self[id], tick.craft);
        let head = entity.head(tick.floor.pace);
        let yaw_degrees =
            if entity.row().turret.is_some() { entity.aim_degrees[0] } else { entity.yaw_degrees };
        let turn_degrees = short_way(angles_degrees(craft.position - head)[0] - yaw_degrees);
        if entity.reload_seconds > 0.0 || turn_degrees.abs() > FIRING_DEGREES {
            return;
        }
        // A burst brackets all from where the craft is to where it is bound. So no rhythm dodges it,
        // and only speed across its line thins it out.
        let lead = if weapon.rounds > 1 { 0.6 + 0.55 * self.random.roll() } else { 1.0 };
        let seconds = head.distance(craft.position) / (weapon.speed * tick.floor.pace);
        let aim = match weapon.trajectory {
            Trajectory::Straight => Aim::Point(craft.position + craft.velocity * (lead * seconds)),
            _ => Aim::Craft,
        };
        self.shoot(weapon, Some(id), head, aim, tick);
        self[id].reload(weapon);
    }

    fn lob(&mut self, id: Id, weapon: &'static Weapon, at: DVec3, tick: &mut Tick) {
        let head = self[id].head(tick.floor.pace);
        let way = at - head;
        self[id].turn_turret(way.with_z(0.6 * way.length()));
        if self[id].reload_seconds <= 0.0 {
            self.shoot(weapon, Some(id), head, Aim::Point(at), tick);
            self[id].reload_seconds = weapon.reload_seconds / self.skill;
        }
    }
}

impl Entity {
    fn turn_turret(&mut self, way: DVec3) {
        for (degrees, wanted) in self.aim_degrees.iter_mut().zip(angles_degrees(way)) {
            *degrees = turned(*degrees, wanted, TURRET_DEGREES_PER_SECOND * TICK_SECONDS);
        }
    }

    fn reload(&mut self, weapon: &Weapon) {
        self.rounds_fired += 1;
        let ends_burst = self.rounds_fired.is_multiple_of(weapon.rounds);
        self.reload_seconds = if ends_burst { weapon.reload_seconds } else { weapon.round_seconds };
    }
}
