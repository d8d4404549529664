//! The figures that both sets of instruments show.

use glam::{DVec2, DVec3};
use voxelspace::{Camera, Position, Terrain};

use crate::{
    canvas,
    compass::{bearing_degrees, heading, short_way},
    game::{Journey, Progress, Trial},
};

/// From the middle of the moving map to its top, on a 1024² map.
const MAP_REACH_UNITS: f64 = 240.0;
/// The ends of the gauges, on a 1024² map.
const FULL_SPEED_UNITS_PER_SECOND: f64 = 300.0;
const FULL_ALTITUDE_UNITS: f64 = 300.0;
const GO_SECONDS: f64 = 0.7;

pub struct Reading<'a> {
    terrain: &'a Terrain,
    pub(super) journey: &'a Journey,
    /// The craft's, wherever the eye is.
    pub(super) pose: Camera,
    /// In ASCII, since the instruments have no other letters.
    pub(super) world_name: String,
    position: Option<Position>,
    pub(super) mode: &'a str,
    pub(super) timing: &'a str,
}

/// Large words in the middle of the picture.
pub(super) struct Banner {
    pub headline: String,
    /// A result has a title over the headline, and lines under it.
    pub title: Option<&'static str>,
    pub lines: Vec<String>,
}

/// A lamp's word, and whether it is lit.
pub(super) type Lamp = (&'static str, bool);

impl<'a> Reading<'a> {
    pub fn new(
        terrain: &'a Terrain,
        journey: &'a Journey,
        world_name: &str,
        position: Option<Position>,
        mode: &'a str,
        timing: &'a str,
    ) -> Self {
        let world_name = deunicode::deunicode(world_name);
        Self { terrain, journey, pose: journey.camera(terrain), world_name, position, mode, timing }
    }

    /// Latitude, longitude and metres above sea level.
    pub(super) fn position_texts(&self) -> Option<[String; 3]> {
        let Position { latitude_degrees, longitude_degrees, metres } = self.position?;
        let angle = |degrees: f64, sides: [char; 2]| {
            format!("{:.4}{}", degrees.abs(), sides[usize::from(degrees < 0.0)])
        };
        Some([
            angle(latitude_degrees, ['N', 'S']),
            angle(longitude_degrees, ['E', 'W']),
            format!("{metres:.0} M"),
        ])
    }

    pub(super) fn bearing_text(&self) -> String {
        format!("{:03}", self.pose.yaw_degrees.round().rem_euclid(360.0) as u32)
    }

    /// The compass's marks within `reach_degrees` of the nose: the turn to each, and its bearing.
    pub(super) fn compass_marks(
        &self,
        every_degrees: usize,
        reach_degrees: f64,
    ) -> impl Iterator<Item = (f64, usize)> {
        let mark = |bearing| (short_way(bearing as f64 - self.pose.yaw_degrees), bearing);
        (0..360).step_by(every_degrees).map(mark).filter(move |mark| mark.0.abs() < reach_degrees)
    }

    /// Over the ground.
    pub(super) fn altitude_units(&self) -> f64 {
        self.pose.z - self.terrain.height_at(self.pose.x, self.pose.y)
    }

    /// From 0 to 1, with more room for the low altitudes, where it matters.
    pub(super) fn altitude_share(&self) -> f64 {
        (self.altitude_units() / (FULL_ALTITUDE_UNITS * self.terrain.scale()))
            .clamp(0.0, 1.0)
            .sqrt()
    }

    pub(super) fn is_low(&self) -> bool {
        self.altitude_share() < 0.18
    }

    pub(super) fn units_per_second(&self) -> f64 {
        self.journey.units_per_second(self.terrain)
    }

    pub(super) fn speed_share(&self) -> f64 {
        let full = FULL_SPEED_UNITS_PER_SECOND * self.terrain.scale();
        (self.journey.units_per_second(self.terrain) / full).min(1.0)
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
        let reach_units = MAP_REACH_UNITS * self.terrain.scale();
        let right = heading(self.pose.yaw_degrees).perp() * reach_units;
        move |point| {
            let at = DVec2::new(self.pose.x, self.pose.y) + right.rotate(point);
            canvas::rgb(self.terrain.color_at(at.x, at.y, 1.5 * reach_units / radius_pixels))
        }
    }

    /// The gates ahead as points of the moving map, the next one first.
    pub(super) fn gates_on_map(&self) -> impl Iterator<Item = DVec2> {
        let back = heading(90.0 - self.pose.yaw_degrees) / (MAP_REACH_UNITS * self.terrain.scale());
        let gates = self.journey.pilot.trial().into_iter().flat_map(Trial::gates_ahead);
        gates.map(move |gate| back.rotate(gate.truncate() - DVec2::new(self.pose.x, self.pose.y)))
    }

    /// The turn to the right that faces the next gate, and the angle up to it.
    pub(super) fn degrees_to_gate(&self) -> Option<DVec2> {
        let way = self.journey.pilot.trial()?.next_gate()?
            - DVec3::new(self.pose.x, self.pose.y, self.pose.z);
        Some(DVec2::new(
            short_way(bearing_degrees(way.truncate()) - self.pose.yaw_degrees),
            way.z.atan2(way.truncate().length()).to_degrees(),
        ))
    }

    /// Words for a next gate that is well above or below.
    pub(super) fn gate_advice(&self) -> Option<&'static str> {
        let up_degrees = self.degrees_to_gate()?.y;
        (up_degrees.abs() > 8.0).then_some(if up_degrees > 0.0 { "CLIMB" } else { "SINK" })
    }

    pub(super) fn progress(&self) -> Option<Progress> {
        self.journey.pilot.trial()?.progress()
    }

    pub(super) fn best_text(&self) -> Option<String> {
        Some(format!("BEST {:.2}", self.journey.pilot.trial()?.record.best_seconds()?))
    }

    pub(super) fn lamps(&self) -> [Lamp; 4] {
        [
            ("PAUSE", self.journey.is_paused()),
            ("REC", self.journey.recording.is_on()),
            ("REPLAY", self.journey.is_replay()),
            ("AUTO", self.journey.is_on_autopilot()),
        ]
    }

    /// The trial's countdown or its result.
    pub(super) fn banner(&self) -> Option<Banner> {
        if let Some(run) = self.progress().filter(|run| run.seconds < GO_SECONDS) {
            let count = run.countdown_seconds.ceil();
            let headline = if count > 0.0 { count.to_string() } else { "GO".into() };
            return Some(Banner { headline, title: None, lines: Vec::new() });
        }
        let finish = self.journey.pilot.trial()?.result?;
        let against = match finish.best_before_seconds {
            Some(best) => format!("{:+.2} ON YOUR BEST OF {best:.2}", finish.seconds - best),
            None => "YOUR GHOST WILL RACE YOU".into(),
        };
        Some(Banner {
            headline: format!("{:.2}", finish.seconds),
            title: Some(if finish.is_best() { "NEW BEST TIME" } else { "FINISHED" }),
            lines: vec![against, "T RACES AGAIN".into()],
        })
    }
}

/// N, NE and so on, for a bearing that has such a name.
pub(super) fn compass_point(bearing_degrees: usize) -> Option<&'static str> {
    let points = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];
    bearing_degrees.is_multiple_of(45).then(|| points[bearing_degrees / 45 % 8])
}
