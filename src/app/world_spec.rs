//! The one description of a world, which flags, recordings and screenshots' commands all spell.

use std::path::PathBuf;

use voxelspace::{LoadOptions, Rules, Source};

use crate::{
    change::Change,
    crater::Crater,
    earthwork::Earthwork,
    values::{self, name, named},
};

/// Of a generated world, in texels.
pub const DEFAULT_SIDE: usize = 1024;

/// All that it takes to load a world.
#[derive(Clone, Debug)]
pub struct WorldSpec {
    pub source: Source,
    pub options: LoadOptions,
    /// Whether a generated world has villages, in the looks that show them.
    pub has_villages: bool,
    /// In the order of their laying, and before any crater.
    pub earthworks: Vec<Earthwork>,
    /// In the order of their digging.
    pub craters: Vec<Crater>,
}

impl Default for WorldSpec {
    fn default() -> Self {
        Self::new(Source::BuiltIn, LoadOptions::default())
    }
}

impl WorldSpec {
    pub fn new(source: Source, options: LoadOptions) -> Self {
        Self { source, options, has_villages: true, earthworks: Vec::new(), craters: Vec::new() }
    }

    /// All that has been done to its ground, in order.
    pub fn edits(&self) -> impl Iterator<Item = Change> {
        let earthworks = self.earthworks.iter().cloned().map(Change::Earthwork);
        earthworks.chain(self.craters.iter().copied().map(Change::Crater))
    }

    /// Whether both are the same ground, however it is lit and scaled.
    pub fn is_same_ground(&self, other: &Self) -> bool {
        let [biome, other_biome] = [self, other].map(|it| it.options.biome.unwrap_or_default());
        self.source == other.source
            && (biome == other_biome || !matches!(self.source, Source::Seed { .. }))
    }

    /// The seed and the side of a generated world.
    pub fn generated(&self) -> Option<(u64, usize)> {
        if let Source::Seed { seed, side } = self.source { Some((seed, side)) } else { None }
    }

    /// Whether it has villages to show. A user's map has none.
    pub fn is_inhabited(&self) -> bool {
        self.has_villages && self.source.files().0.is_empty()
    }

    /// Names a map whose files are already told apart.
    pub fn set_files(&mut self, mut heights: Vec<PathBuf>, mut colors: Vec<PathBuf>) {
        self.source = match (heights.len(), colors.len()) {
            (0, _) => return,
            (1, 0 | 1) => Source::Files { heights: heights.remove(0), colors: colors.pop() },
            _ => Source::Tiles { heights, colors },
        };
    }

    /// All but its files, each by its flag's name. Defaults are left out.
    pub fn flags(&self) -> Vec<(&'static str, String)> {
        let LoadOptions { read, edge, height_scale, biome, sun, water_level, .. } = &self.options;
        let flags = [
            ("seed", self.generated().map(|(seed, _)| seed.to_string())),
            ("map-size", self.generated().map(|(_, side)| side.to_string())),
            ("biome", biome.map(name)),
            ("sun", sun.map(|sun| format!("{},{}", sun.azimuth_degrees, sun.elevation_degrees))),
            ("water-level", water_level.map(|level| level.to_string())),
            ("height-scale", (*height_scale != 1.0).then(|| height_scale.to_string())),
            ("edge", edge.map(name)),
            ("encoding", read.encoding.map(name)),
            ("raw-size", read.raw_size.map(|(width, height)| format!("{width}x{height}"))),
            ("raw-type", read.raw_type.map(name)),
            ("byte-order", read.byte_order.map(name)),
            ("rules", (read.rules == Rules::Version2).then(|| "2".into())),
        ];
        let earthworks = self.earthworks.iter().map(|it| ("earthwork", it.to_string()));
        let craters = earthworks.chain(self.craters.iter().map(|it| ("crater", it.to_string())));
        flags.into_iter().filter_map(|(name, value)| Some((name, value?))).chain(craters).collect()
    }

    /// Takes one of its [`flags`](Self::flags) back. Returns whether there is one of that name.
    pub fn set_flag(&mut self, name: &str, text: &str) -> Result<bool, String> {
        let (seed, side) = self.generated().unwrap_or((1, DEFAULT_SIDE));
        let options = &mut self.options;
        match name {
            "seed" => self.source = Source::Seed { seed: values::seed(text)?, side },
            "map-size" => self.source = Source::Seed { seed, side: values::map_side(text)? },
            "biome" => options.biome = Some(named(text)?),
            "sun" => options.sun = Some(values::sun(text)?),
            "water-level" => options.water_level = Some(values::number(text)?),
            "height-scale" => options.height_scale = values::number(text)?,
            "edge" => options.edge = Some(named(text)?),
            "encoding" => options.read.encoding = Some(named(text)?),
            "raw-size" => options.read.raw_size = Some(values::size(text)?),
            "raw-type" => options.read.raw_type = Some(named(text)?),
            "byte-order" => options.read.byte_order = Some(named(text)?),
            "rules" => options.read.rules = values::rules(text)?,
            "crater" => self.craters.push(values::crater(text)?),
            "earthwork" => self.earthworks.push(values::earthwork(text)?),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Describes the world as it is after a change.
    pub fn note(&mut self, change: Change) {
        match change {
            Change::Crater(crater) => self.craters.push(crater),
            Change::Earthwork(earthwork) => self.earthworks.push(earthwork),
            Change::Restore => (self.earthworks, self.craters) = Default::default(),
            Change::Sun(sun) => self.options.sun = Some(sun),
        }
    }

    /// The fewest changes that lead to a later state of the same world.
    pub fn changes_to(&self, later: &Self) -> Vec<Change> {
        let is_continued =
            later.craters.starts_with(&self.craters) && later.earthworks == self.earthworks;
        let kept = if is_continued { self.earthworks.len() + self.craters.len() } else { 0 };
        let sun = later.options.sun.filter(|&sun| Some(sun) != self.options.sun).map(Change::Sun);
        let restore = (!is_continued).then_some(Change::Restore);
        let earthworks = later.earthworks.iter().skip(kept).cloned().map(Change::Earthwork);
        let craters = later.craters.iter().skip(kept.saturating_sub(later.earthworks.len()));
        sun.into_iter()
            .chain(restore)
            .chain(earthworks)
            .chain(craters.copied().map(Change::Crater))
            .collect()
    }
}
