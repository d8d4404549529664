//! A world in play: its ground, its villages, and the spec that follows their changes.

use voxelspace::{Camera, Effects, Error, Object, Progress, Source, World};

use super::villages::Villages;
use crate::{change::Change, world_spec::WorldSpec};

impl WorldSpec {
    pub fn load(self, progress: Progress) -> Result<LoadedWorld, Error> {
        let mut world = World::load(&self.source, &self.options, progress)?;
        self.edits().try_for_each(|edit| edit.apply(&mut world))?;
        Ok(LoadedWorld::new(self, world))
    }
}

/// A world, and what would load it again.
#[derive(Clone)]
pub struct LoadedWorld {
    pub spec: WorldSpec,
    pub world: World,
    /// Those that are on show.
    villages: Option<Villages>,
}

impl LoadedWorld {
    pub fn new(spec: WorldSpec, world: World) -> Self {
        Self { spec, world, villages: None }
    }

    pub fn shows_villages(&self) -> bool {
        self.villages.is_some()
    }

    /// Lays the villages under all edits, or takes them away. No height changes.
    pub fn show_villages(&mut self, are_wanted: bool) -> Result<(), Error> {
        let shows = are_wanted && self.spec.is_inhabited();
        if shows == self.shows_villages() {
            return Ok(());
        }
        let edits = Vec::from_iter(self.spec.edits());
        self.villages = None;
        self.apply(Change::Restore)?;
        if shows {
            self.settle()?;
        }
        edits.into_iter().try_for_each(|edit| self.apply(edit))
    }

    fn settle(&mut self) -> Result<(), Error> {
        let villages = Villages::plan(self.world.terrain(), self.world.biome().unwrap_or_default());
        self.villages.insert(villages).paint(&mut self.world)
    }

    /// Some objects, and then those of the villages at a moment.
    pub fn with_villages(&self, objects: &[Object], eye: &Camera, seconds: f64) -> Vec<Object> {
        let own =
            self.villages.iter().flat_map(|it| it.objects(eye, seconds, self.world.terrain()));
        objects.iter().copied().chain(own).collect()
    }

    /// The spec to store. It states what was guessed, since the guesses may change.
    pub fn pinned_spec(&self) -> WorldSpec {
        let mut spec = self.spec.clone();
        spec.options.edge = Some(self.world.terrain().edge());
        spec.options.decisions = self.world.decisions().filter(|_| spec.source != Source::BuiltIn);
        spec
    }

    /// Changes the world, and its spec with it.
    pub fn apply(&mut self, change: Change) -> Result<(), Error> {
        change.apply(&mut self.world)?;
        match (&change, &mut self.villages) {
            (Change::Restore, Some(_)) => self.settle()?,
            (Change::Earthwork(it), Some(villages)) => villages.make_way(it, self.world.terrain()),
            _ => {}
        }
        self.spec.note(change);
        Ok(())
    }

    /// Makes the changes, and waits for the light: with these effects, the world then looks as if
    /// loaded from its spec. With none, it does so in every look.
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
        let had_villages = self.villages.take().is_some();
        self.world.restore();
        self.world = self.world.relit(self.world.terrain().sun(), height_scale, progress)?;
        self.spec.edits().try_for_each(|edit| edit.apply(&mut self.world))?;
        self.show_villages(had_villages)?;
        self.spec.options.height_scale = height_scale;
        Ok(self)
    }
}
