//! What a world knows of where it came from: its files' warnings, and its place on the globe.

use std::fmt::Debug;

use glam::{DVec2, DVec3, dvec2};

use super::World;
use crate::{Decisions, Edge};

/// A point over a georeferenced map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position {
    /// North of the equator.
    pub latitude_degrees: f64,
    /// East of Greenwich.
    pub longitude_degrees: f64,
    /// Above sea level.
    pub metres: f64,
}

/// The way between fractions of a map's sides, and longitude and latitude.
pub trait Globe: Debug + Send + Sync {
    fn degrees_of(&self, fractions: DVec2) -> Option<DVec2>;
    fn fractions_of(&self, degrees: DVec2) -> Option<DVec2>;
    fn bounds_degrees(&self) -> Option<[f64; 4]>;
}

#[derive(Debug, Default)]
pub struct Origin {
    /// Whether the generator made its heights.
    #[cfg_attr(not(feature = "maps"), allow(dead_code, reason = "only files say so"))]
    pub is_generated: bool,
    pub warnings: Vec<String>,
    pub decisions: Option<Decisions>,
    pub globe: Option<Box<dyn Globe>>,
}

impl World {
    /// What looks wrong in its files, each with the likely remedy.
    pub fn warnings(&self) -> &[String] {
        &self.origin.warnings
    }

    /// What was guessed about its map, if it was read from one.
    pub fn decisions(&self) -> Option<Decisions> {
        self.origin.decisions
    }

    /// Where a point of the world is, or the point on the map that it repeats. `None` unless the
    /// map has a known coordinate system.
    pub fn position_of(&self, [x, y, z]: [f64; 3]) -> Option<Position> {
        let fractions = match self.terrain.edge {
            Edge::End => dvec2(x, y) / DVec2::from(self.terrain.extent),
            _ => self.terrain.fractions([x, y]).into(),
        };
        let degrees = self.origin.globe.as_ref()?.degrees_of(fractions)?;
        let metres = z / self.height_scale() * self.terrain.metres_per_unit?;
        Some(Position { latitude_degrees: degrees.y, longitude_degrees: degrees.x, metres })
    }

    /// The point of the world at a position, which may be off the map. `None` unless the map has a
    /// known coordinate system that reaches there.
    pub fn point_at(&self, position: Position) -> Option<[f64; 3]> {
        let degrees = dvec2(position.longitude_degrees, position.latitude_degrees);
        let fractions = self.origin.globe.as_ref()?.fractions_of(degrees)?;
        let z = position.metres / self.terrain.metres_per_unit? * self.height_scale();
        Some((fractions * DVec2::from(self.terrain.extent)).extend(z).into())
    }

    /// The yaw that faces true north from a point. A map's grid may be turned against the meridians.
    /// It is 0 unless the map has a known coordinate system.
    pub fn north_yaw_degrees(&self, x: f64, y: f64) -> f64 {
        const STEP_DEGREES: f64 = 1e-4;
        let way = || {
            let here = self.position_of([x, y, 0.0])?;
            let [south, north] = [-STEP_DEGREES, STEP_DEGREES].map(|step| {
                let latitude_degrees = (here.latitude_degrees + step).clamp(-90.0, 90.0);
                self.point_at(Position { latitude_degrees, ..here })
            });
            Some(DVec3::from(north?) - DVec3::from(south?))
        };
        // Rounded, since a projection's last bits may differ between machines.
        way().map_or(0.0, |way| (libm::atan2(way.x, -way.y).to_degrees() * 1e3).round() / 1e3)
    }

    /// West, south, east and north, in degrees. Across the antimeridian, one lies beyond ±180.
    pub fn bounds(&self) -> Option<[f64; 4]> {
        self.origin.globe.as_ref()?.bounds_degrees()
    }
}
