//! The flags that choose a world.

use std::path::PathBuf;

use clap::Args;
use voxelspace::{Biome, ByteOrder, Edge, Encoding, LoadOptions, RawType, Rules, Source, Sun};

use crate::{
    crater::Crater,
    values,
    world_spec::{DEFAULT_SIDE, WorldSpec},
};

#[derive(Args, Clone)]
#[command(next_help_heading = "World")]
pub struct MapArgs {
    /// The height map: an image, GeoTIFF, .hgt, .asc, .bil, .xyz, EXR or raw file, zipped or not, or a folder of maps [default: built in]
    pub height: Option<PathBuf>,
    /// The colour map, and any more tiles [default: painted from the heights]
    #[arg(value_name = "COLOR")]
    pub others: Vec<PathBuf>,
    /// Generate a world
    #[arg(long, value_name = "N", conflicts_with = "height", allow_negative_numbers = true, value_parser = values::seed)]
    pub seed: Option<u64>,
    /// Texels along each side of a generated world [default: 1024]
    #[arg(
        long,
        value_name = "N",
        requires = "seed",
        conflicts_with = "height",
        allow_negative_numbers = true,
        value_parser = values::map_side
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
    /// Read the map by the defaults of voxelspace 0.1.0 (2), or by today's (3) [default: 3]
    #[arg(long, value_name = "VERSION", allow_negative_numbers = true, value_parser = values::rules)]
    pub rules: Option<Rules>,
}

impl MapArgs {
    pub fn names_a_world(&self) -> bool {
        self.height.is_some() || self.seed.is_some()
    }

    /// The world of these flags. What they leave open is as in `recorded`.
    pub fn over(&self, recorded: WorldSpec) -> WorldSpec {
        let mut spec = recorded;
        let [given, flown] = [self.height.as_ref(), spec.source.files().0.first()]
            .map(|file| file.and_then(|file| file.file_name()));
        if self.names_a_world() && given != flown {
            // How one map was read and flooded says nothing of another. The rules and the decisions
            // hold under any name, since a map that was renamed must be read as it was.
            let kept = (spec.options.sun, spec.options.read.rules, spec.options.decisions);
            spec = WorldSpec { has_villages: spec.has_villages, ..WorldSpec::default() };
            (spec.options.sun, spec.options.read.rules, spec.options.decisions) = kept;
        }
        spec.options = self.look.over(self.read.over(spec.options));
        spec.options.water_level = self.water_level.or(spec.options.water_level);
        if !self.craters.is_empty() {
            spec.craters = self.craters.clone();
        }
        let side = self.map_size.or(spec.generated().map(|it| it.1)).unwrap_or(DEFAULT_SIDE);
        if self.height.is_some() {
            let files = Vec::from_iter(self.height.iter().chain(&self.others).cloned());
            spec.source = Source::of_files(&files, &spec.options.read);
        } else if let Some(seed) = self.seed {
            spec.source = Source::Seed { seed, side };
        } else if spec.source == Source::BuiltIn
            && spec.options.biome.is_some_and(|biome| biome != Biome::Alpine)
        {
            // Another biome needs its own landforms, and not only its colours.
            spec.source = Source::Seed { seed: 1, side };
        }
        spec
    }
}

impl LookOfMap {
    pub fn over(&self, mut options: LoadOptions) -> LoadOptions {
        options.biome = self.biome.or(options.biome);
        options.sun = self.sun.or(options.sun);
        options
    }
}

impl ReadArgs {
    pub fn over(&self, mut options: LoadOptions) -> LoadOptions {
        options.height_scale = self.height_scale.unwrap_or(options.height_scale);
        options.edge = self.edge.or(options.edge);
        let read = &mut options.read;
        read.encoding = self.encoding.or(read.encoding);
        read.byte_order = self.byte_order.or(read.byte_order);
        read.raw_size = self.raw_size.or(read.raw_size);
        read.raw_type = self.raw_type.or(read.raw_type);
        read.rules = self.rules.unwrap_or(read.rules);
        options
    }
}
