//! From heights to a living terrain, which can be lit anew and edited.
//!
//! Every map that a terrain has is a function of a rectangle of its heights, and of a few things
//! that are fitted to the whole once. So building a world is the edit of its whole rectangle.

mod biome;
pub(crate) mod country;
mod crater;
mod edit;
mod edit_layer;
pub(crate) mod generate;
mod land_cover;
pub(crate) mod origin;
pub(crate) mod plan;
mod relighter;
mod stroke;
mod tables;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use biome::Biome;
pub use edit::Ground;
pub use origin::Position;

use crate::{
    Edge, Error, Sun, Terrain, color::RGB_MASK, limits, raster::Raster, terrain::Outskirts,
};
use edit_layer::{Difference, EditLayer, Land};
use land_cover::LandCover;
use origin::Origin;
use plan::{GivenColors, Plan};
use relighter::Relighter;

/// Told, during long work, the fraction of it that is done.
pub type Progress<'a> = &'a (dyn Fn(f32) + Sync);

/// A terrain, and what it takes to light it again and to edit it. Clones share the maps.
#[derive(Clone, Debug)]
pub struct World {
    terrain: Terrain,
    pub(crate) plan: Plan,
    edits: Arc<EditLayer>,
    land_cover: LandCover,
    pub(crate) origin: Arc<Origin>,
    /// The levels and the plan from before an edit first spread the levels, which rounds them.
    unspread: Option<Arc<(Raster<u16>, Plan)>>,
    /// The sun of its shadows, if they have been cast again since it was painted.
    recast_under: Option<Sun>,
    relighter: Relighter,
}

impl World {
    pub(crate) fn build(levels: Raster<u16>, plan: Plan, progress: Progress) -> Self {
        let edits = EditLayer::none(levels.size());
        let altitudes = plan.altitudes.scaled(plan.height_scale);
        let scenery = &plan.country.table.scenery;
        let mut terrain = Terrain {
            water_level: plan.water.main_level(),
            sun: plan.sun,
            metres_per_unit: plan.metres_per_unit,
            planet_radius: plan.planet_radius,
            has_own_colors: plan.own_colors().is_some(),
            ..Terrain::bare(levels, plan.extent, altitudes, plan.edge, scenery)
        };
        plan.ripples.iter().for_each(|ripples| terrain.add_ripples(ripples));
        let land_cover = LandCover::new(&mut terrain, &plan, &edits, progress);
        terrain.outskirts = Outskirts::round(&terrain).map(Arc::new);
        Self {
            terrain,
            plan,
            edits: edits.into(),
            land_cover,
            origin: Arc::default(),
            unspread: None,
            recast_under: None,
            relighter: Relighter::default(),
        }
    }

    /// Built anew from its first heights, and then edited as it was.
    fn rebuilt(&self, plan: Plan, relevel: impl Fn(u16) -> u16 + Sync, progress: Progress) -> Self {
        let levels = self.edits.first_levels(&self.terrain.heights).map(&relevel);
        let mut edits = EditLayer::clone(&self.edits);
        for state in edits.iter_mut() {
            [state.first_level, state.level] = [state.first_level, state.level].map(&relevel);
        }
        let mut world = Self {
            origin: Arc::clone(&self.origin),
            unspread: self.unspread.clone(),
            ..Self::build(levels, plan, progress)
        };
        world.take_edits(edits.into());
        world
    }

    fn land(&self) -> Land<'_> {
        Land { terrain: &self.terrain, water: &self.plan.water, edits: &self.edits }
    }

    /// Puts other edits in place of its own, at the cost of those that differ.
    fn take_edits(&mut self, edits: Arc<EditLayer>) {
        let differences = self.land().differences(&edits);
        for &Difference { area, .. } in differences.iter().filter(|it| it.is_reshaped) {
            let first_levels = Raster::of_rect(area, |texel| self.land().at(texel).first_level);
            self.terrain.paste_levels(area, first_levels);
        }
        self.edits = edits;
        differences.into_iter().for_each(|difference| self.follow(difference));
    }

    /// Brings every map up to date with the edits in an area of the heights.
    fn follow(&mut self, difference @ Difference { area, is_reshaped }: Difference) {
        for part in area.parts(self.land().size(), self.terrain.edge).filter(|_| is_reshaped) {
            let levels = Raster::of_rect(part, |texel| self.land().at(texel).level);
            self.terrain.paste_levels(part, levels);
        }
        self.land_cover.follow(&mut self.terrain, &self.plan, &self.edits, difference);
    }

    /// The same ground under another sun and height scale: what loading it with them would give.
    /// Edits stay, and grow with the heights.
    pub fn relit(&self, sun: Sun, height_scale: f64, progress: Progress) -> Result<Self, Error> {
        sun.check().and(limits::check("height-scale", height_scale, limits::HEIGHT_SCALE))?;
        Ok(self.rebuilt(Plan { sun, height_scale, ..self.plan.clone() }, |level| level, progress))
    }

    /// The same world under another sun, at no cost. Its sky and its `detail` light follow, but
    /// cast shadows wait for [`with_shadows`](Self::with_shadows), and a painted colour map for
    /// [`relit`](Self::relit).
    pub fn under(&self, sun: Sun) -> Result<Self, Error> {
        sun.check()?;
        Ok(Self { terrain: Terrain { sun, ..self.terrain.clone() }, ..self.clone() })
    }

    /// With the shadows that its sun casts. This is many times quicker than [`relit`](Self::relit).
    #[must_use]
    pub fn with_shadows(&self) -> Self {
        let mut world = self.clone();
        world.cast_shadows();
        world
    }

    fn cast_shadows(&mut self) {
        self.land_cover.cast_shadows(&mut self.terrain);
        self.recast_under = Some(self.terrain.sun);
    }

    /// The terrain, to render and to ask about.
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// The biome that it was painted in. `None` if its colours and their light came from a file.
    pub fn biome(&self) -> Option<Biome> {
        self.plan.own_colors().is_none().then_some(self.plan.country.biome)
    }

    /// The factor on its heights.
    pub fn height_scale(&self) -> f64 {
        self.plan.height_scale
    }
}

impl Terrain {
    /// A terrain from rows of heights and of `0xRRGGBB` colours, the first row to the north.
    ///
    /// A texel is one world unit wide, and 65535 is 255/1024 of the longer side high.
    /// [`World::from_heights`] needs no colours, and gives ground that can be edited.
    pub fn new(
        size: (usize, usize),
        heights: &[u16],
        colors: &[u32],
        edge: Edge,
    ) -> Result<Self, Error> {
        let levels = Raster::of_rows(size, heights)?;
        let texels = Raster::of_rows(size, colors)?.map(|texel| texel & RGB_MASK);
        let colors = GivenColors { texels, painted_under: None, has_gaps: false };
        let plan = Plan { colors: Some(colors.into()), ..Plan::plain(levels.size(), edge) };
        Ok(World::build(levels, plan, &|_| ()).terrain)
    }
}
