//! What a generated height map says about its world, in a text chunk of its PNG.

use crate::color::{RGB_MASK, Texel};
use crate::{Biome, Sun, raster::Raster};

/// Stored files hold these names.
const BIOMES: [(&str, Biome); Biome::ALL.len()] = [
    ("alpine", Biome::Alpine),
    ("canyon", Biome::Canyon),
    ("islands", Biome::Islands),
    ("desert", Biome::Desert),
    ("arctic", Biome::Arctic),
];

/// Written as `biome=alpine water=1028 azimuth=285 elevation=26 colors=12345 heights=678`, with the
/// [`fingerprint`] of the colour map that was made with it and the [`checksum`] of its own levels.
/// Unknown keys are passed over.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GeneratorNote {
    pub biome: Biome,
    pub sun: Sun,
    pub water_level: u16,
}

impl GeneratorNote {
    /// `None` also if `colors` is not the colour map that the text speaks of, which must then be
    /// kept as it is.
    pub fn parse(text: &str, colors: Option<&Raster<Texel>>) -> Option<Self> {
        let value = |key| value(text, key);
        if colors.is_some_and(|colors| value("colors") != Some(&fingerprint(colors).to_string())) {
            return None;
        }
        let degrees = |key| value(key)?.parse().ok().filter(|degrees: &f64| degrees.abs() <= 360.0);
        let biome = value("biome")?;
        Some(Self {
            biome: BIOMES.iter().find(|it| it.0.eq_ignore_ascii_case(biome))?.1,
            sun: Sun {
                azimuth_degrees: degrees("azimuth")?,
                elevation_degrees: degrees("elevation")?.clamp(-90.0, 90.0),
            },
            water_level: value("water")?.parse().ok()?,
        })
    }

    /// Whether these are the levels that the text speaks of. `None` if it does not say.
    pub fn matches_levels(text: &str, levels: &Raster<u16>) -> Option<bool> {
        Some(value(text, "heights")? == checksum(levels).to_string())
    }

    pub fn to_text(self, levels: &Raster<u16>, colors: &Raster<Texel>) -> String {
        let Self { biome, sun: Sun { azimuth_degrees, elevation_degrees }, water_level } = self;
        let (biome, _) = BIOMES.iter().find(|it| it.1 == biome).expect("each biome has a name");
        let (colors, heights) = (fingerprint(colors), checksum(levels));
        format!(
            "biome={biome} water={water_level} azimuth={azimuth_degrees} elevation={elevation_degrees} colors={colors} heights={heights}"
        )
    }
}

fn value<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    text.split_whitespace().find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='))
}

/// The CRC-32 of the levels as big-endian bytes.
fn checksum(levels: &Raster<u16>) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(levels.map(u16::to_be_bytes).values.as_flattened());
    crc.sum()
}

/// The low 32 bits of the sum of each texel's `0xRRGGBB` times an odd number: 1, 3, 5 and so on.
fn fingerprint(colors: &Raster<Texel>) -> u32 {
    let weighted =
        |(index, texel): (usize, &Texel)| (texel & RGB_MASK).wrapping_mul(2 * index as u32 + 1);
    colors.values.iter().enumerate().map(weighted).fold(0, u32::wrapping_add)
}
