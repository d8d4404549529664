//! What lies and grows where: turns bare heights into materials, plants, shadows and colours.
//!
//! Each stage works out any rectangle of its map from those of the stages before it: the `relief`,
//! its `attributes`, the `shadow`s, the plants that `scatter` stands, the `materials`, the
//! `plant_shadows`, and the colours to `paint`.

mod attributes;
mod classifier;
mod grain;
mod materials;
mod own_colors;
mod paint;
mod plant_shadows;
mod relief;
mod scatter;
mod shadow;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::{
    Progress,
    edit_layer::{Difference, EditLayer, Land},
    plan::Plan,
};
use crate::{
    Terrain,
    raster::Raster,
    rect::Rect,
    terrain::{Mipmap, Paint, Palettes, Plants, texels::MaterialTexel},
};
use attributes::{AttributeSampler, CoarseAttributes};
use classifier::Classifier;
use paint::Painter;
use relief::Relief;
use shadow::Shadows;

/// The maps that lie between a terrain's heights and those that it is drawn from.
#[derive(Clone, Debug)]
pub struct LandCover {
    relief: Arc<Relief>,
    classifier: Classifier,
    coarse: Arc<CoarseAttributes>,
    /// `None` if all the ground has colours of the user's own, whose shadows are baked in.
    shadows: Option<Arc<Shadows>>,
}

impl LandCover {
    /// Fits itself to a bare terrain, and gives that all its other maps.
    pub fn new(terrain: &mut Terrain, plan: &Plan, edits: &EditLayer, progress: Progress) -> Self {
        let relief = Relief::new(Land { terrain, water: &plan.water, edits }, plan.painted_side);
        let classifier = Classifier::new(&relief, plan);
        let is_painted = plan.own_colors().is_none_or(|colors| colors.has_gaps);
        let (coarse, shadows) = rayon::join(
            || CoarseAttributes::new(&relief).into(),
            || is_painted.then(|| Shadows::new(&relief, terrain.sun.key_light()).into()),
        );
        terrain.upland_line = classifier.upland_line();
        if plan.has_plants {
            terrain.plants = Plants::over(terrain.extent).into();
        }
        let whole = Rect::whole(relief.size());
        let mut land_cover = Self { relief: relief.into(), classifier, coarse, shadows };
        progress(0.2);
        land_cover.lay_materials(terrain, plan, whole);
        Arc::make_mut(&mut land_cover.coarse).remember_growth(terrain, &land_cover.relief);
        progress(0.6);
        land_cover.lay_sunlight(terrain, whole);
        progress(0.7);
        land_cover.paint(terrain, plan, edits, whole);
        terrain.palettes = Some(Palettes::new(terrain.colors.grid(0)).into());
        progress(1.0);
        land_cover
    }

    /// Takes in a change to an area of the heights.
    pub fn follow(
        &mut self,
        terrain: &mut Terrain,
        plan: &Plan,
        edits: &EditLayer,
        Difference { area, is_reshaped }: Difference,
    ) {
        for part in area.parts(edits.size, terrain.edge) {
            let patch = Raster::of_rect(part, |texel| {
                let state = edits.get(texel.as_usizevec2().into());
                state.filter(|state| state.paint != Paint::default()).map_or(0, |state| {
                    let baked = |colors| own_colors::light(colors, texel, edits.size, terrain.edge);
                    state.paint.pack(
                        plan.own_colors().map_or(1.0, baked),
                        f32::from(state.rounded_burn()) / 255.0,
                    )
                })
            });
            terrain.paste_paint(part, patch);
        }
        let margin = scatter::CLEARANCE_UNITS / self.relief.texel_units.min_element();
        let mut changed =
            area.grown(1).rescaled(edits.size, self.relief.size()).grown(margin.ceil() as i32);
        let mut shaded = Vec::new();
        if is_reshaped {
            let land = Land { terrain, water: &plan.water, edits };
            let reshaped = Arc::make_mut(&mut self.relief).follow(land, area);
            changed =
                changed.joined(Arc::make_mut(&mut self.coarse).follow(&self.relief, reshaped));
            if let Some(shadows) = &mut self.shadows {
                shaded = Arc::make_mut(shadows).follow(&self.relief, reshaped);
            }
        }
        let changed = self.lay_materials(terrain, plan, changed);
        shaded.retain(|&area| area.within(changed) != area);
        for area in shaded.into_iter().chain([changed]) {
            self.lay_sunlight(terrain, area);
            self.paint(terrain, plan, edits, area);
        }
    }

    /// See [`Terrain::unshare`].
    pub fn unshare(&mut self) {
        Arc::make_mut(&mut self.relief);
        Arc::make_mut(&mut self.coarse);
        self.shadows.as_mut().map(Arc::make_mut);
    }

    /// Casts them all again, from the terrain's sun.
    pub fn cast_shadows(&mut self, terrain: &mut Terrain) {
        if let Some(shadows) = &mut self.shadows {
            *shadows = Shadows::new(&self.relief, terrain.sun.key_light()).into();
            self.lay_sunlight(terrain, Rect::whole(self.relief.size()));
        }
    }

    /// The plants, the normals and the materials, in full light. Returns the area that has changed.
    fn lay_materials(&self, terrain: &mut Terrain, plan: &Plan, area: Rect) -> Rect {
        let sampler = AttributeSampler {
            relief: &self.relief,
            classifier: &self.classifier,
            coarse: &self.coarse,
        };
        if plan.has_plants {
            self.relief.parts(area).for_each(|part| scatter::replant(terrain, sampler, part));
        }
        let area = area.grown(plant_shadows::OCCLUSION_REACH_TEXELS);
        for part in self.relief.parts(area) {
            let [mut normals, materials] = materials::maps(sampler, plan.own_colors(), part);
            if plan.has_plants {
                let sunny = normals.map(|texel| MaterialTexel::relit(texel, u8::MAX));
                Mipmap::paste(terrain.treeless.get_or_insert_default(), part, sunny, terrain.edge);
            }
            plant_shadows::occlude(terrain, &self.relief, part, &mut normals);
            Mipmap::paste(&mut terrain.normals, part, normals, terrain.edge);
            Mipmap::paste(&mut terrain.materials, part, materials, terrain.edge);
        }
        area
    }

    /// The light on the plants and in the material map, wherever a change in an area shows.
    fn lay_sunlight(&self, terrain: &mut Terrain, area: Rect) {
        let Some(shadows) = self.shadows.as_deref().filter(|_| !terrain.has_own_colors) else {
            return;
        };
        let area = area.grown(plant_shadows::reach_texels(terrain, &self.relief));
        for part in self.relief.parts(area) {
            plant_shadows::light_plants(terrain, &self.relief, shadows, part);
            let shade = plant_shadows::shade(terrain, &self.relief, shadows.sun, part);
            let materials = terrain.materials.grid(0);
            let patch = Raster::of_rect(part, |texel| {
                let from_corner = (texel - part.first).as_usizevec2();
                let through = u8::MAX - shade.row(from_corner.y)[from_corner.x];
                let sunlight = u32::from(shadows.sunlight_at(texel)) * u32::from(through) / 255;
                MaterialTexel::relit(materials.texel(texel), sunlight as u8)
            });
            Mipmap::paste(&mut terrain.materials, part, patch, terrain.edge);
            if let Some(treeless) = &mut terrain.treeless {
                let relit =
                    |at| MaterialTexel::relit(treeless.grid(0).texel(at), shadows.sunlight_at(at));
                let patch = Raster::of_rect(part, relit);
                Mipmap::paste(treeless, part, patch, terrain.edge);
            }
        }
    }

    fn paint(&self, terrain: &mut Terrain, plan: &Plan, edits: &EditLayer, area: Rect) {
        let size = paint::size(terrain, plan, &self.relief);
        let area = area.grown(1).rescaled(self.relief.size(), size);
        for part in area.parts(size, terrain.edge) {
            let land = Land { terrain, water: &plan.water, edits };
            let painter = Painter::new(land, plan, self, size);
            let patch = Raster::of_rect(part, |texel| painter.color(texel));
            Mipmap::paste(&mut terrain.colors, part, patch, terrain.edge);
        }
    }
}
