//! How to load a world.

use crate::{Biome, Decisions, Edge, Error, ReadOptions, Sun, limits};

/// How to load a world. `None` leaves the choice to the map.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LoadOptions {
    /// What a height file cannot say about itself.
    pub read: ReadOptions,
    /// How the map continues past its edges.
    pub edge: Option<Edge>,
    /// A factor on all heights, from 0.001 to 1000.
    pub height_scale: f64,
    /// What to generate, and how to paint.
    pub biome: Option<Biome>,
    /// The sun. A colour map is painted as if it were at least 1° up.
    pub sun: Option<Sun>,
    /// Floods the map: to metres if its heights are in metres, and else to a world height at scale 1.
    /// This takes the place of a real map's own sea and lakes.
    pub water_level: Option<f64>,
    /// What an earlier load of the same heights decided. For other heights it is passed over.
    pub decisions: Option<Decisions>,
}

impl Default for LoadOptions {
    fn default() -> Self {
        Self {
            read: ReadOptions::default(),
            edge: None,
            height_scale: 1.0,
            biome: None,
            sun: None,
            water_level: None,
            decisions: None,
        }
    }
}

impl LoadOptions {
    pub(crate) fn check(&self) -> Result<(), Error> {
        self.sun.unwrap_or_default().check()?;
        limits::check("height-scale", self.height_scale, limits::HEIGHT_SCALE)?;
        limits::check("water-level", self.water_level.unwrap_or(0.0), -1e9..=1e9)
    }
}
