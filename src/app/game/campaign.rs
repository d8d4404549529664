//! A campaign: the six missions from one seed, over the five biomes and the hours of the day.

use voxelspace::{Biome, LoadOptions, Source, Sun};

use super::{Difficulty, MissionKind, Orders};
use crate::world_spec::{DEFAULT_SIDE, WorldSpec};

/// Each with its sun's azimuth and elevation, and a factor on the enemy's skill.
const STAGES: [(MissionKind, Biome, [f64; 2], f64); Stage::COUNT] = [
    (MissionKind::Raid, Biome::Alpine, [120.0, 34.0], 0.5),
    (MissionKind::Convoy, Biome::Desert, [200.0, 48.0], 0.65),
    (MissionKind::Rescue, Biome::Arctic, [250.0, 16.0], 0.75),
    (MissionKind::Night, Biome::Islands, [300.0, -24.0], 0.85),
    (MissionKind::Defence, Biome::Alpine, [85.0, 12.0], 0.9),
    (MissionKind::Breach, Biome::Canyon, [275.0, 13.0], 1.0),
];

/// One mission of one campaign.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stage {
    pub seed: u64,
    /// From 0.
    pub number: usize,
}

impl Stage {
    pub const COUNT: usize = 6;

    pub fn all(seed: u64) -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(move |number| Self { seed, number })
    }

    pub fn kind(self) -> MissionKind {
        STAGES[self.number].0
    }

    pub(super) fn enemy_skill(self) -> f64 {
        STAGES[self.number].3
    }

    pub fn is_last(self) -> bool {
        self.number + 1 == Self::COUNT
    }

    /// After the last comes the first of the next seed.
    pub fn next(self) -> Self {
        Self {
            seed: self.seed.wrapping_add(self.is_last().into()),
            number: (self.number + 1) % Self::COUNT,
        }
    }

    pub fn orders(self, difficulty: Difficulty) -> Orders {
        Orders { kind: self.kind(), difficulty, stage: Some(self) }
    }

    pub fn world(self) -> WorldSpec {
        let (_, biome, [azimuth_degrees, elevation_degrees], _) = STAGES[self.number];
        let mut options = LoadOptions::default();
        (options.biome, options.sun) =
            (Some(biome), Some(Sun { azimuth_degrees, elevation_degrees }));
        let seed = self.seed.wrapping_mul(10).wrapping_add(self.number as u64);
        WorldSpec::new(Source::Seed { seed, side: DEFAULT_SIDE }, options)
    }
}
