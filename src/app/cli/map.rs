//! The flags that choose a world.

use std::path::PathBuf;

use clap::Args;
use voxelspace::{Biome, ByteOrder, Edge, Encoding, LoadOptions, RawType, Rules, Source, Sun};

use super::values;
use crate::crater::Crater;

pub const DEFAULT_SIDE: usize = 1024;

#[derive(Args, Clone)]
#[command(next_help_heading = "World")]
pub struct MapArgs {
    /// The height map: an image, GeoTIFF, .hgt, .asc, .bil, .xyz, EXR or raw file, zipped or not, or a folder of maps [default: built in]
    pub height: Option<PathBuf>,
    /// The colour map, and any more tiles [default: painted from the heights]
    #[arg(value_name = "COLOR")]
    pub others: Vec<PathBuf>,
    /// Generate a world
    #[arg(long, value_name = "N", conflicts_with = "height", allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// Texels along each side of a generated world [default: 1024]
    #[arg(
        long,
        value_name = "N",
        requires = "seed",
        conflicts_with = "height",
        allow_negative_numbers = true
    )]
    pub map_size: Option<usize>,
    /// Flood the map: to metres if its heights are in metres, otherwise to a world height; a level under all ground keeps it dry [default: a real map's own sea and lakes]
    #[arg(long, value_name = "HEIGHT", allow_hyphen_values = true)]
    pub water_level: Option<f64>,
    /// Dig a crater, in world units; give it once for each, in order
    #[arg(long = "crater", value_name = "X,Y,RADIUS", allow_hyphen_values = true, value_parser = values::crater)]
    pub craters: Vec<Crater>,
    #[command(flatten)]
    pub look: LookOfMap,
    #[command(flatten)]
    pub read: ReadArgs,
}

#[derive(Args, Clone, Copy)]
pub struct LookOfMap {
    /// The country to generate, and to paint [default: alpine]
    #[arg(long, value_enum)]
    pub biome: Option<Biome>,
    /// The sun's compass bearing, and its height from -90 (midnight) to 90, in degrees [default: 285,26]
    #[arg(long, value_name = "AZIMUTH[,ELEVATION]", allow_hyphen_values = true, value_parser = values::sun)]
    pub sun: Option<Sun>,
}

#[derive(Args, Clone)]
pub struct ReadArgs {
    /// Multiply the heights [default: 1]
    #[arg(long, value_name = "F", allow_hyphen_values = true)]
    pub height_scale: Option<f64>,
    /// What lies past the edges [default: wrap for power-of-two images whose edges meet, otherwise end]
    #[arg(long, value_enum)]
    pub edge: Option<Edge>,
    /// How heights are packed into the image's colours [default: as gives real heights]
    #[arg(long, value_enum)]
    pub encoding: Option<Encoding>,
    /// The size of a headerless file [default: square]
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    pub raw_size: Option<(usize, usize)>,
    /// The sample type of a headerless file
    #[arg(long, value_enum)]
    pub raw_type: Option<RawType>,
    /// The byte order of a headerless file [default: little, unless only big gives terrain]
    #[arg(long, value_enum)]
    pub byte_order: Option<ByteOrder>,
    /// Read the map by the defaults of this version of recordings; 2 is voxelspace 0.1.0 [default: 3]
    #[arg(long, value_name = "VERSION", value_parser = clap::value_parser!(u8).range(2..=3))]
    pub rules: Option<u8>,
}

impl MapArgs {
    pub fn source(&self) -> Source {
        let side = self.map_size.unwrap_or(DEFAULT_SIDE);
        match (&self.height, self.seed) {
            (Some(first), _) => {
                let files = Vec::from_iter([first].into_iter().chain(&self.others).cloned());
                Source::of_files(&files, &self.read.options().read)
            }
            (None, Some(seed)) => Source::Seed { seed, side },
            // Another biome needs its own landforms, and not only its colours.
            (None, None) if self.look.biome.is_some_and(|biome| biome != Biome::Alpine) => {
                Source::Seed { seed: 1, side }
            }
            (None, None) => Source::BuiltIn,
        }
    }

    pub fn options(&self) -> LoadOptions {
        let mut options = self.look.apply(self.read.options());
        options.water_level = self.water_level;
        options
    }
}

impl LookOfMap {
    pub fn apply(&self, mut options: LoadOptions) -> LoadOptions {
        options.biome = self.biome;
        options.sun = self.sun;
        options
    }
}

impl ReadArgs {
    pub fn options(&self) -> LoadOptions {
        let mut options = LoadOptions::default();
        options.height_scale = self.height_scale.unwrap_or(1.0);
        options.edge = self.edge;
        options.read.encoding = self.encoding;
        options.read.byte_order = self.byte_order;
        options.read.raw_size = self.raw_size;
        options.read.raw_type = self.raw_type;
        options.read.rules = if self.rules == Some(2) { Rules::Version2 } else { Rules::Current };
        options
    }
}
