//! What a generated height map says about its world, in a text chunk of its PNG.

use std::fmt;

use clap::ValueEnum;

use crate::{Biome, Sun};

pub const KEYWORD: &str = "voxelspace";

/// Written as `biome=alpine water=1028 azimuth=285 elevation=26`. Unknown keys are passed over.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Legend {
    pub biome: Biome,
    pub sun: Sun,
    pub water_level: u16,
}

impl Legend {
    pub fn parse(text: &str) -> Option<Self> {
        let value = |key| {
            text.split_whitespace().find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='))
        };
        let degrees = |key| value(key)?.parse().ok().filter(|degrees: &f64| degrees.abs() <= 360.0);
        Some(Self {
            biome: Biome::from_str(value("biome")?, true).ok()?,
            sun: Sun {
                azimuth_degrees: degrees("azimuth")?,
                elevation_degrees: degrees("elevation")?.clamp(1.0, 90.0),
            },
            water_level: value("water")?.parse().ok()?,
        })
    }
}

impl fmt::Display for Legend {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let biome = self.biome.to_possible_value().ok_or(fmt::Error)?;
        let Sun { azimuth_degrees, elevation_degrees } = self.sun;
        write!(
            out,
            "biome={} water={} azimuth={azimuth_degrees} elevation={elevation_degrees}",
            biome.get_name(),
            self.water_level
        )
    }
}
