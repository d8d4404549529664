//! What lies and grows where: turns bare heights into materials, plants, shadows and colours.
//!
//! Each stage works out any rectangle of its map from those of the stages before it: the `relief`,
//! its `survey`, the `shadow`s, the plants that `scatter` stands, the `materials`, the sunlight
//! that the plants `dapple`, and the colours to `paint`.

mod copies;
mod dapple;
mod grain;
mod materials;
mod own_colors;
mod paint;
mod relief;
mod rules;
mod scatter;
mod shadow;
mod survey;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::{
    Progress,
    plan::Plan,
    scars::{Land, Scars},
};
use crate::{
    Terrain,
    raster::Raster,
    rect::Rect,
    terrain::{Mipmap, Palettes, Plants, form::Cover},
};
use copies::Copies;
use paint::Painter;
use relief::Relief;
use rules::Rules;
use shadow::Shadows;
use survey::{Survey, Surveyor};

/// The maps that lie between a terrain's heights and those that it is drawn from.
#[derive(Clone, Debug)]
pub struct Dressing {
    relief: Arc<Relief>,
    rules: Rules,
    survey: Arc<Survey>,
    /// `None` if all the ground has colours of the user's own, whose shadows are baked in.
    shadows: Option<Arc<Shadows>>,
    copies: Option<Arc<Copies>>,
}

impl Dressing {
    /// Fits itself to a bare terrain, and gives that all its other maps.
    pub fn new(terrain: &mut Terrain, plan: &Plan, scars: &Scars, progress: Progress) -> Self {
        let relief = Relief::new(Land { terrain, water: &plan.water, scars }, plan.painted_side);
        let rules = Rules::new(&relief, plan);
        let is_painted = plan.own_colors().is_none_or(|colors| colors.has_gaps);
        let (survey, shadows) = rayon::join(
            || Survey::new(&relief).into(),
            || is_painted.then(|| Shadows::new(&relief, terrain.sun.key_light()).into()),
        );
        terrain.upland_line = rules.upland_line();
        if plan.has_plants {
            terrain.plants = Plants::over(terrain.extent).into();
        }
        let whole = Rect::whole(relief.size());
        let copies = Copies::cast(terrain, &relief).map(Arc::new);
        let dressing = Self { relief: relief.into(), rules, survey, shadows, copies };
        progress(0.2);
        dressing.lay_materials(terrain, plan, whole);
        progress(0.6);
        dressing.lay_sunlight(terrain, whole);
        progress(0.7);
        dressing.paint(terrain, plan, scars, whole);
        terrain.palettes = Some(Palettes::new(terrain.colors.grid(0)).into());
        progress(1.0);
        dressing
    }

    /// Takes in a change to an area of the heights.
    pub fn follow(&mut self, terrain: &mut Terrain, plan: &Plan, scars: &Scars, area: Rect) {
        let land = Land { terrain, water: &plan.water, scars };
        let reshaped = Arc::make_mut(&mut self.relief).follow(land, area);
        let changed = Arc::make_mut(&mut self.survey).follow(&self.relief, reshaped);
        if let Some(copies) = &mut self.copies {
            Arc::make_mut(copies).follow(terrain, &self.relief, reshaped);
        }
        let shadows = self.shadows.as_mut().map(Arc::make_mut);
        let mut shaded = shadows.map_or(Vec::new(), |it| it.follow(&self.relief, reshaped));
        let changed = self.lay_materials(terrain, plan, changed);
        shaded.retain(|&area| area.within(changed) != area);
        for area in shaded.into_iter().chain([changed]) {
            self.lay_sunlight(terrain, area);
            self.paint(terrain, plan, scars, area);
        }
    }

    /// Casts them all again, from the terrain's sun.
    pub fn cast_shadows(&mut self, terrain: &mut Terrain) {
        self.copies = Copies::cast(terrain, &self.relief).map(Arc::new);
        if let Some(shadows) = &mut self.shadows {
            *shadows = Shadows::new(&self.relief, terrain.sun.key_light()).into();
            self.lay_sunlight(terrain, Rect::whole(self.relief.size()));
        }
    }

    /// The plants, the form and the cover, in full light. Returns the area that has changed.
    fn lay_materials(&self, terrain: &mut Terrain, plan: &Plan, area: Rect) -> Rect {
        let surveyor = Surveyor { relief: &self.relief, rules: &self.rules, survey: &self.survey };
        if plan.has_plants {
            self.relief.parts(area).for_each(|part| scatter::replant(terrain, surveyor, part));
        }
        let area = area.grown(dapple::OCCLUSION_REACH_TEXELS);
        for part in self.relief.parts(area) {
            let [mut form, cover] = materials::maps(surveyor, plan.own_colors(), part);
            if plan.has_plants {
                let sunny = form.map(|texel| Cover::relit(texel, u8::MAX));
                Mipmap::paste(terrain.treeless.get_or_insert_default(), part, sunny, terrain.edge);
            }
            dapple::occlude(terrain, &self.relief, part, &mut form);
            Mipmap::paste(&mut terrain.form, part, form, terrain.edge);
            Mipmap::paste(&mut terrain.cover, part, cover, terrain.edge);
        }
        area
    }

    /// The light on the plants and in the cover map, wherever a change in an area shows.
    fn lay_sunlight(&self, terrain: &mut Terrain, area: Rect) {
        let Some(shadows) = self.shadows.as_deref().filter(|_| !terrain.has_own_colors) else {
            return;
        };
        let area = area.grown(dapple::reach_texels(terrain, &self.relief));
        for part in self.relief.parts(area) {
            dapple::light_plants(terrain, &self.relief, shadows, part);
            let shade = dapple::shade(terrain, &self.relief, shadows.sun, part);
            let cover = terrain.cover.grid(0);
            let patch = Raster::of_rect(part, |texel| {
                let from_corner = (texel - part.first).as_usizevec2();
                let through = u8::MAX - shade.row(from_corner.y)[from_corner.x];
                let sunlight = u32::from(shadows.sunlight_at(texel)) * u32::from(through) / 255;
                Cover::relit(cover.texel(texel), sunlight as u8)
            });
            Mipmap::paste(&mut terrain.cover, part, patch, terrain.edge);
            if let Some(treeless) = &mut terrain.treeless {
                let relit = |at| Cover::relit(treeless.grid(0).texel(at), shadows.sunlight_at(at));
                let patch = Raster::of_rect(part, relit);
                Mipmap::paste(treeless, part, patch, terrain.edge);
            }
        }
    }

    fn paint(&self, terrain: &mut Terrain, plan: &Plan, scars: &Scars, area: Rect) {
        let size = paint::size(terrain, plan, &self.relief);
        let area = area.grown(1).rescaled(self.relief.size(), size);
        for part in area.parts(size, terrain.edge) {
            let land = Land { terrain, water: &plan.water, scars };
            let painter = Painter::new(land, plan, self, size);
            let patch = Raster::of_rect(part, |texel| painter.color(texel));
            Mipmap::paste(&mut terrain.colors, part, patch, terrain.edge);
        }
    }
}
