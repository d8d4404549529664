//! What a height file cannot say about itself.

/// How to read a height map. The defaults suit any file with a header.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// How heights are packed into an image's red, green and blue. By default, in the way that
    /// gives real heights, if there is one.
    pub encoding: Option<Encoding>,
    /// Columns and rows of a headerless file. Square by default.
    pub raw_size: Option<(usize, usize)>,
    /// The samples of a headerless file. By default its extension or length tells their size,
    /// and 16 bits are unsigned unless only signed ones give terrain.
    pub raw_type: Option<RawType>,
    /// The byte order of a headerless file. Little-endian by default, unless only the other
    /// gives terrain.
    pub byte_order: Option<ByteOrder>,
    /// The defaults for what neither the file nor these options say.
    pub rules: Rules,
}

/// Which defaults make ground of a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rules {
    /// The rules by which recordings of version 2 read their maps.
    Version2,
    /// Today's rules.
    #[default]
    Current,
}

/// A way of packing metres into red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "app", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Encoding {
    /// Mapbox and MapTiler tiles, in steps of 0.1 m
    TerrainRgb,
    /// Mapzen and AWS tiles, in steps of 1/256 m
    Terrarium,
}

/// The type of a headerless file's samples.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "app", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum RawType {
    /// 8-bit unsigned
    U8,
    /// 16-bit unsigned
    U16,
    /// 16-bit signed
    I16,
    /// 32-bit float
    F32,
}

/// The order of the bytes in a sample.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "app", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum ByteOrder {
    /// Low byte first, called "Windows" or "PC" by some exporters
    Little,
    /// High byte first, called "Mac" by some exporters
    Big,
}

#[cfg(feature = "maps")]
impl ByteOrder {
    pub(crate) const NATIVE: Self =
        if cfg!(target_endian = "big") { Self::Big } else { Self::Little };
}
