//! A world, and what would load it again.

use voxelspace::{Effects, Error, LoadOptions, Progress, Source, Sun, World};

use crate::{
    change::Change,
    cli::{self, name},
    crater::Crater,
    files::{flight::Fact, maps},
};

/// On a 1024² map.
const FLAT_RELIEF_UNITS: f64 = 20.0;

/// What loads a world.
#[derive(Clone)]
pub struct Address {
    pub source: Source,
    pub options: LoadOptions,
    pub craters: Vec<Crater>,
}

impl Address {
    pub fn plain(source: Source) -> Self {
        Self::new(source, LoadOptions::default())
    }

    pub fn new(source: Source, options: LoadOptions) -> Self {
        Self { source, options, craters: Vec::new() }
    }

    pub fn load(self, progress: Progress) -> Result<Place, Error> {
        let Self { source, options, craters } = self;
        let mut world = World::load(&source, &options, progress)?;
        craters.iter().try_for_each(|crater| crater.dig(&mut world))?;
        Ok(Place { world, source, options, craters })
    }

    /// Whether both are the same ground, however it is lit and scaled.
    pub fn is(&self, other: &Self) -> bool {
        let [biome, other_biome] = [self, other].map(|it| it.options.biome.unwrap_or_default());
        self.source == other.source
            && (biome == other_biome || !matches!(self.source, Source::Seed { .. }))
    }

    pub fn name(&self) -> String {
        match &self.source {
            Source::Files { .. } | Source::Tiles { .. } => maps::name(&self.source),
            Source::Seed { seed, .. } => {
                let mut biome = name(self.options.biome.unwrap_or_default());
                biome[..1].make_ascii_uppercase();
                format!("{biome}, seed {seed}")
            }
            _ => "The built-in world".into(),
        }
    }
}

#[derive(Clone)]
pub struct Place {
    pub world: World,
    pub source: Source,
    pub options: LoadOptions,
    /// In the order of their digging.
    pub craters: Vec<Crater>,
}

impl Place {
    pub fn address(&self) -> Address {
        let craters = self.craters.clone();
        Address { source: self.source.clone(), options: self.options.clone(), craters }
    }

    pub fn name(&self) -> String {
        self.address().name()
    }

    /// A further line for a notice, where the land would disappoint.
    pub fn advice(&self) -> &'static str {
        let terrain = self.world.terrain();
        let [lowest, highest] = terrain.height_range();
        let is_flat = highest - lowest < FLAT_RELIEF_UNITS * terrain.scale();
        if is_flat { "\nThis land is low for its width: 6 makes it steeper" } else { "" }
    }

    /// What a recording must remember. It states the edge, whose default may change.
    pub fn facts(&self) -> Vec<Fact> {
        let mut options = self.options.clone();
        options.edge = Some(self.world.terrain().edge());
        cli::world_facts(&self.source, &options, &self.craters)
    }

    /// Changes the world, and its address with it.
    pub fn apply(&mut self, change: Change) -> Result<(), Error> {
        change.apply(&mut self.world)?;
        match change {
            Change::Crater(crater) => self.craters.push(crater),
            Change::Restore => self.craters.clear(),
            Change::Sun(sun) => self.options.sun = Some(sun),
        }
        Ok(())
    }

    /// Makes the changes, and waits for the light: with these effects, the world then looks as if
    /// loaded from its address. With none, it does so in every look.
    pub fn replay(&mut self, changes: Vec<Change>, effects: Effects) -> Result<(), Error> {
        let before = self.world.terrain().sun();
        changes.into_iter().try_for_each(|change| self.apply(change))?;
        let sun = self.world.terrain().sun();
        if sun != before && effects.detail {
            // Detail reads no painted colour map, and painting is the slow part.
            self.world = self.world.with_shadows();
        } else if sun != before {
            self.world = self.world.relit(sun, self.world.height_scale(), &|_| ())?;
        }
        Ok(())
    }

    /// A crater's depth goes by its radius alone, so each is dug again in the new ground.
    pub fn rescaled(mut self, height_scale: f64, progress: Progress) -> Result<Self, Error> {
        self.world.restore();
        self.world = self.world.relit(self.world.terrain().sun(), height_scale, progress)?;
        self.craters.iter().try_for_each(|crater| crater.dig(&mut self.world))?;
        self.options.height_scale = height_scale;
        Ok(self)
    }

    pub fn sun_in_words(&self) -> String {
        let Sun { azimuth_degrees, elevation_degrees } = self.world.terrain().sun();
        let side = if elevation_degrees < 0.0 { "down" } else { "up" };
        let baked = match self.world.biome() {
            Some(_) => "",
            None => " (this colour map's shadows are baked in)",
        };
        format!("Sun {azimuth_degrees:3.0}°, {:2.0}° {side}{baked}", elevation_degrees.abs())
    }

    /// The flags that told how to read the last file do not hold for the next.
    pub fn options_for_another(&self) -> LoadOptions {
        let mut options = LoadOptions::default();
        options.sun = self.options.sun;
        options.biome = self.options.biome;
        options
    }
}
