//! The figures that both sets of instruments show.

use glam::{DVec2, DVec3};
use voxelspace::{Camera, Position, Settings, Terrain};

use super::{
    Alarms,
    pins::{Pin, pins},
};
use crate::{
    canvas,
    compass::{bearing_degrees, heading, short_way},
    game::{
        BOOST, CRUISE_SPEED, Craft, Entity, Floor, Footing, GameLoop, Sensor, Simulation, Status,
        Verb, pace,
    },
};

/// From the middle of the moving map to its top, in paces.
const MAP_REACH: f64 = 240.0;
/// The ends of the gauges, on a 1024² map. The first is for the free camera.
const FULL_SPEED_UNITS_PER_SECOND: f64 = 300.0;
const FULL_ALTITUDE_UNITS: f64 = 300.0;
/// In combat, the altitude gauge ends at so many paces.
const COMBAT_ALTITUDE: f64 = 48.0;
const GO_SECONDS: f64 = 0.7;

pub struct Reading<'a> {
    terrain: &'a Terrain,
    game: &'a GameLoop,
    pub(super) simulation: &'a Simulation,
    pub(super) status: Option<Status<'a>>,
    pub(super) craft: Craft,
    /// The craft's, wherever the eye is.
    pub(super) pose: Camera,
    pub(super) viewpoint: Viewpoint<'a>,
    pub(super) alarms: &'a Alarms,
    pub(super) caption: Caption,
}

/// What the frame on show was rendered with.
#[derive(Clone, Copy)]
pub struct Viewpoint<'a> {
    pub eye: &'a Camera,
    pub settings: &'a Settings,
    pub frame_size: (usize, usize),
    pub is_chased: bool,
}

/// What is not about the flight.
#[derive(Default)]
pub struct Caption {
    pub world_name: String,
    /// The eye's, over a real place.
    pub position: Option<Position>,
    /// The yaw of true north there.
    pub north_yaw_degrees: f64,
    pub mode: String,
    pub timing: String,
    /// The first is for the pause.
    pub lamps: [Lamp; 4],
    pub best_seconds: Option<f64>,
}

/// A lamp's word, and whether it is lit.
pub type Lamp = (&'static str, bool);

impl Viewpoint<'_> {
    /// Where a point of the world is, in fractions of the picture, if it is on the picture.
    pub(super) fn fractions_of(&self, point: DVec3) -> Option<DVec2> {
        let seen = voxelspace::project(point.into(), self.eye, self.settings, self.frame_size)?;
        let (width, height) = self.frame_size;
        let fractions = DVec2::new(seen.x / width as f64, seen.y / height as f64);
        (fractions.clamp(DVec2::ZERO, DVec2::ONE) == fractions).then_some(fractions)
    }
}

impl<'a> Reading<'a> {
    pub fn new(
        terrain: &'a Terrain,
        game: &'a GameLoop,
        viewpoint: Viewpoint<'a>,
        alarms: &'a Alarms,
        mut caption: Caption,
    ) -> Self {
        // The instruments have no other letters.
        caption.world_name = deunicode::deunicode(&caption.world_name);
        let (craft, pose, simulation) =
            (game.craft(terrain), game.camera(terrain), &game.simulation);
        Self {
            terrain,
            game,
            simulation,
            status: simulation.status(),
            craft,
            pose,
            viewpoint,
            alarms,
            caption,
        }
    }

    pub(super) fn floor(&self) -> Floor<'a> {
        self.simulation.floor(self.terrain)
    }

    /// The status of a mission with an enemy.
    pub(super) fn combat(&self) -> Option<Status<'a>> {
        self.status.filter(|status| status.sortie.mission.combat.is_some())
    }

    pub(super) fn is_paused(&self) -> bool {
        self.caption.lamps[0].1
    }

    fn is_piloted(&self) -> bool {
        self.game.has_helicopter() && !self.game.is_replay()
    }

    /// Latitude, longitude and metres above sea level.
    pub(super) fn position_texts(&self) -> Option<[String; 3]> {
        let Position { latitude_degrees, longitude_degrees, metres } = self.caption.position?;
        let angle = |degrees: f64, sides: [char; 2]| {
            format!("{:.4}{}", degrees.abs(), sides[usize::from(degrees < 0.0)])
        };
        Some([
            angle(latitude_degrees, ['N', 'S']),
            angle(longitude_degrees, ['E', 'W']),
            format!("{metres:.0} M"),
        ])
    }

    /// Of the nose, from true north.
    pub(super) fn bearing_degrees(&self) -> f64 {
        self.pose.yaw_degrees - self.caption.north_yaw_degrees
    }

    pub(super) fn bearing_text(&self) -> String {
        format!("{:03}", self.bearing_degrees().round().rem_euclid(360.0) as u32)
    }

    /// The compass's marks within `reach_degrees` of the nose: the turn to each, and its bearing.
    pub(super) fn compass_marks(
        &self,
        every_degrees: usize,
        reach_degrees: f64,
    ) -> impl Iterator<Item = (f64, usize)> {
        let mark = |bearing| (short_way(bearing as f64 - self.bearing_degrees()), bearing);
        (0..360).step_by(every_degrees).map(mark).filter(move |mark| mark.0.abs() < reach_degrees)
    }

    /// Over the ground: the helicopter's skids, or else the eye.
    pub(super) fn altitude_units(&self) -> f64 {
        match self.is_piloted() {
            true => self.craft.height(self.floor()).max(0.0),
            false => self.pose.z - self.terrain.height_at(self.pose.x, self.pose.y),
        }
    }

    /// From 0 to 1, with more room for the low altitudes, where it matters.
    pub(super) fn altitude_fraction(&self) -> f64 {
        self.on_altitude_gauge(self.altitude_units())
    }

    fn on_altitude_gauge(&self, units: f64) -> f64 {
        let full_units = match self.combat() {
            Some(_) => COMBAT_ALTITUDE * pace(self.terrain),
            None => FULL_ALTITUDE_UNITS * self.terrain.scale(),
        };
        (units / full_units).clamp(0.0, 1.0).sqrt()
    }

    /// Where on that gauge the ground stops hiding the craft, if an enemy is in range.
    pub(super) fn cover_fraction(&self) -> Option<f64> {
        let paces =
            self.combat().and(self.simulation.cover_height(self.craft.position, self.terrain))?;
        Some(self.on_altitude_gauge(paces * pace(self.terrain))).filter(|&it| it < 1.0)
    }

    pub(super) fn units_per_second(&self) -> f64 {
        self.game.units_per_second()
    }

    pub(super) fn speed_fraction(&self) -> f64 {
        let full = match self.is_piloted() {
            true => BOOST * CRUISE_SPEED * pace(self.terrain),
            false => FULL_SPEED_UNITS_PER_SECOND * self.terrain.scale(),
        };
        (self.units_per_second() / full).min(1.0)
    }

    /// How far a point of the artificial horizon's ball is below its horizon, and how far along it.
    /// The ball's radius is 1, and 45° of pitch.
    pub(super) fn on_horizon(&self) -> impl Fn(DVec2) -> DVec2 {
        let roll = DVec2::from_angle(self.pose.roll_degrees.to_radians());
        let drop = DVec2::new(0.0, self.pose.pitch_degrees / 45.0);
        move |point| roll.rotate(point) - drop
    }

    /// The colour at a point of a moving map that is `radius_pixels` high above its middle. The nose
    /// is up, and the top is at y = −1.
    pub(super) fn map(&self, radius_pixels: f64) -> impl Fn(DVec2) -> u32 {
        let reach_units = MAP_REACH * pace(self.terrain);
        let right = heading(self.pose.yaw_degrees).perp() * reach_units;
        move |point| {
            let at = DVec2::new(self.pose.x, self.pose.y) + right.rotate(point);
            let pixel_units = reach_units / radius_pixels;
            if self.terrain.past_edge(at.x, at.y).abs() < 0.75 * pixel_units {
                return canvas::WHITE;
            }
            canvas::rgb(self.terrain.color_at(at.x, at.y, 1.5 * pixel_units))
        }
    }

    /// The pins as points of the moving map, and whether each is one to keep to its rim.
    pub(super) fn pins_on_map(&self) -> impl Iterator<Item = (DVec2, Pin, bool)> {
        let goal = self.goal().map(|goal| goal.0.id);
        pins(self.simulation).into_iter().map(move |(entity, pin)| {
            let is_kept = pin == Pin::Pad || goal == Some(entity.id) || entity.sees_craft;
            (self.on_map(entity.position), pin, is_kept)
        })
    }

    /// The ends of each searchlight's beam as points of the moving map, cut to its rim.
    pub(super) fn beams_on_map(&self) -> Vec<[DVec2; 2]> {
        let beam = |it: &Entity| {
            let Sensor::Beam(range) = it.row().sensor else { return None };
            let from = self.on_map(it.position);
            let way = heading(it.aim_degrees[0] - self.pose.yaw_degrees) * (range / MAP_REACH);
            let mut inside = (0..=16)
                .map(|step| from + way * f64::from(step) / 16.0)
                .filter(|it| it.length() < 0.95);
            Some([inside.clone().next()?, inside.next_back()?])
        };
        self.simulation.field.standing().filter_map(beam).collect()
    }

    fn on_map(&self, point: DVec3) -> DVec2 {
        let back = heading(90.0 - self.pose.yaw_degrees) / (MAP_REACH * pace(self.terrain));
        back.rotate((point - self.craft.position).truncate())
    }

    /// Where to fly next.
    pub(super) fn goal(&self) -> Option<(&'a Entity, Pin)> {
        self.status?.goal.map(|goal| (goal, Pin::of(goal, true)))
    }

    /// The turn to the right that faces a point, and the angle up to it.
    pub(super) fn degrees_to(&self, point: DVec3) -> DVec2 {
        let way = point - self.craft.position;
        DVec2::new(
            short_way(bearing_degrees(way.truncate()) - self.pose.yaw_degrees),
            way.z.atan2(way.truncate().length()).to_degrees(),
        )
    }

    /// How far the goal is, or what to do about a gate that is well above or below.
    pub(super) fn goal_text(&self) -> Option<String> {
        let at = self.goal()?.0.position;
        if self.combat().is_some() {
            return Some(format!("{:.0}", (at - self.craft.position).truncate().length()));
        }
        let up_degrees = self.degrees_to(at).y;
        (up_degrees.abs() > 8.0).then(|| if up_degrees > 0.0 { "CLIMB" } else { "SINK" }.into())
    }

    /// Where the next rocket would end. A race has no use for that, nor has a craft that waits
    /// for its first flight.
    pub(super) fn sight(&self) -> Option<DVec3> {
        let Simulation { sortie, field, armament, .. } = self.simulation;
        let is_wanted = self.is_piloted()
            && self.craft.footing != Footing::Wrecked
            && (sortie.is_none() || self.combat().is_some())
            && (self.craft.parked_fraction < 1.0 || !field.shots.is_empty());
        is_wanted.then(|| armament.sight(&self.craft, field, self.floor()))
    }

    /// A mission's time: what is left of it if that is short, and else what has passed.
    pub(super) fn time_text(&self, status: &Status) -> String {
        let seconds = status.sortie.seconds().unwrap_or(0.0);
        match status.sortie.seconds_left() {
            Some(left) if left <= 60.0 => format!("-{}", minutes(left.max(0.0))),
            Some(_) => minutes(seconds),
            None => format!("{seconds:.2}"),
        }
    }

    /// What is left of the objective, and then of what must be protected or else the time to beat.
    pub(super) fn tally_texts(&self, status: &Status) -> [String; 2] {
        let (Status { sortie, objective, tally: [left, all], .. }, label) =
            (status, status.objective.label);
        let first = match objective.verb {
            Verb::Land => "FLY HOME".into(),
            Verb::Reach { seconds, .. } if sortie.held_seconds > 0.0 && seconds > 0.0 => {
                format!("HOLD {:.1}", seconds - sortie.held_seconds)
            }
            Verb::Reach { .. } => format!("{label} {}/{all}", all - left),
            _ => format!("{label}: {left}"),
        };
        let (standards, seconds) = (&sortie.mission.standards, sortie.seconds().unwrap_or(0.0));
        let in_reach = standards.iter().rfind(|it| seconds <= it.seconds).unwrap_or(&standards[0]);
        let second = match (status.ward, sortie.mission.combat, self.caption.best_seconds) {
            (Some((label, [left, all])), ..) => format!("{label} {left}/{all}"),
            (_, Some(_), _) => sortie.mission.title.to_uppercase(),
            (.., Some(best)) => format!("BEST {best:.2}"),
            _ => format!("{:?} {:.2}", in_reach.medal, in_reach.seconds).to_uppercase(),
        };
        [first, second]
    }

    pub(super) fn countdown(&self) -> Option<String> {
        let sortie = self.status?.sortie;
        let is_early = sortie.mission.countdown_seconds.is_some() && sortie.seconds()? < GO_SECONDS;
        let count = sortie.countdown_seconds().ceil();
        is_early.then(|| if count > 0.0 { count.to_string() } else { "GO".into() })
    }
}

/// Such as 3:07. A second that has begun counts, so that a time never looks good enough for a medal
/// that it missed.
pub fn minutes(seconds: f64) -> String {
    let seconds = seconds.ceil() as u64;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// N, NE and so on, for a bearing that has such a name.
pub(super) fn compass_point(bearing_degrees: usize) -> Option<&'static str> {
    let points = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];
    bearing_degrees.is_multiple_of(45).then(|| points[bearing_degrees / 45 % 8])
}
