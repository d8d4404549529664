//! Things that stand on the terrain or fly over it, drawn over the shaded ground.
//!
//! The ground's shadows come first, and then opaque meshes. All the rest are translucent primitives: plants, sprites,
//! translucent facets and the fringes of meshes. Those go from near to far, each under the ones
//! before it, so a thick forest or thick smoke costs little more than its first layers.

mod canvas;
mod cards;
mod facets;
mod forest;
mod instance;
mod landing;
mod lighting;
mod list;
mod material;
mod occlusion;
mod plants;
mod samples;
mod shadow;
mod shadow_map;
mod shadows;
mod sprites;
mod triangles;
mod tufts;

use std::ops::Range;

pub use canvas::Canvas;
pub use lighting::Surroundings;

use crate::{
    render::texture::{Atlas, SPRITES},
    simd::*,
};
use cards::Blocks;
use facets::Facets;
use list::{List, Listed};
use occlusion::Occlusion;
use samples::{FOUR_SAMPLES, ONE_SAMPLE, Samples};
use shadows::{ShadowList, Shadows};

/// It does not follow the threads, since it decides the order of primitives that have one depth.
const FOREST_PARTS: usize = 7;
/// A translucent primitive sorts by a key: the bits of its depth, then its list, and then its
/// number there. A band's own facets count as a list after the last.
const NUMBER_BITS: u32 = 28;
const KEYS_AHEAD: usize = 4;

/// A frame's objects.
#[derive(Default)]
pub struct Objects {
    /// The caller's, and then the parts of the forest.
    lists: [List; 1 + FOREST_PARTS],
    shadows: Shadows,
}

/// A list that is still to be made.
pub enum Listing<'a> {
    Objects(&'a mut List),
    Forest(usize, &'a mut List),
    Shadows(usize, &'a mut ShadowList),
}

/// One thread's memory.
#[derive(Default)]
pub struct ObjectScratch {
    facets: Facets,
    samples: Samples,
    occlusion: Occlusion,
    /// Of a band's translucent primitives, nearest first.
    keys: Vec<u64>,
}

impl Listing<'_> {
    pub fn make(self, around: &Surroundings) {
        match self {
            Self::Objects(list) => list.of_objects(around),
            Self::Forest(part, list) => list.of_forest(around, part, FOREST_PARTS),
            Self::Shadows(part, list) => list.of_objects(around, part),
        }
    }
}

impl Objects {
    /// Each must be made, and then all [indexed](Self::index), before a frame is drawn.
    pub fn listings(&mut self) -> impl Iterator<Item = Listing<'_>> {
        let [objects, forest @ ..] = &mut self.lists;
        let shadows = self.shadows.lists.iter_mut().enumerate();
        let forest = forest.iter_mut().enumerate();
        std::iter::once(Listing::Objects(objects))
            .chain(shadows.map(|(part, list)| Listing::Shadows(part, list)))
            .chain(forest.map(|(part, list)| Listing::Forest(part, list)))
    }

    pub fn index(&mut self) {
        self.shadows.index();
    }

    /// Whether any may be in these rows.
    pub fn reach(&self, rows: &Range<usize>) -> bool {
        self.lists.iter().any(|list| list.reaches(rows)) || self.shadows.reach(rows)
    }

    #[inline(always)]
    pub fn draw<S: Simd>(
        &self,
        simd: S,
        around: &Surroundings,
        canvas: &mut Canvas,
        scratch: &mut ObjectScratch,
    ) {
        self.shadows.draw(simd, canvas);
        self.draw_meshes(simd, around, scratch, canvas);
        scratch.occlusion.survey(simd, canvas);
        self.sort_translucents(canvas, scratch);
        canvas.begin_translucents();
        self.draw_translucents(simd, around, scratch, canvas);
        canvas.end_translucents();
        scratch.facets.clear();
    }

    #[inline(never)]
    fn draw_meshes<S: Simd>(
        &self,
        simd: S,
        around: &Surroundings,
        ObjectScratch { facets, samples, .. }: &mut ObjectScratch,
        canvas: &mut Canvas,
    ) {
        let offsets = if around.view.settings.effects.edges { FOUR_SAMPLES } else { ONE_SAMPLE };
        vectorized!(simd, {
            for mesh in &self.lists[0].meshes {
                if mesh.area.rows_in(&canvas.rows).is_empty()
                    || canvas.hides(simd, &mesh.area, mesh.depth)
                {
                    continue;
                }
                facets.place(around, &self.shadows, mesh, &canvas.rows);
                samples.draw(simd, facets, &self.shadows, offsets, canvas);
            }
        });
        samples.resolve(simd, offsets.len(), canvas);
    }

    fn sort_translucents(&self, canvas: &Canvas, scratch: &mut ObjectScratch) {
        let key = |depth: u32, list: usize, number: u64| {
            u64::from(depth) << 32 | (list as u64) << NUMBER_BITS | number
        };
        let keys = &mut scratch.keys;
        keys.clear();
        for (list, List { translucents, .. }) in self.lists.iter().enumerate() {
            for (number, entry) in (0..).zip(translucents) {
                if entry.reaches(&canvas.rows)
                    && scratch.occlusion.may_show(canvas, &entry.area, entry.depth)
                {
                    keys.push(key(entry.depth, list, number));
                }
            }
        }
        let facets = (0..).zip(&scratch.facets.translucent);
        keys.extend(
            facets
                .map(|(number, (facet, _))| key(facet.depth().to_bits(), self.lists.len(), number)),
        );
        keys.sort_unstable();
    }

    #[inline(never)]
    fn draw_translucents<S: Simd>(
        &self,
        simd: S,
        around: &Surroundings,
        scratch: &ObjectScratch,
        canvas: &mut Canvas,
    ) {
        let atlas = &Atlas::new(&SPRITES, around.view.settings.filter);
        let shadows = &self.shadows;
        let mut fringes = scratch.samples.fringes.iter().peekable();
        vectorized!(simd, {
            let blocks = &mut Blocks::new(simd);
            for (index, &key) in scratch.keys.iter().enumerate() {
                let later =
                    scratch.keys.get(index + KEYS_AHEAD).map_or(0, |&it| it as u32 as usize);
                if let Some(list) = self.lists.get(later >> NUMBER_BITS) {
                    list.prefetch(simd, later % (1 << NUMBER_BITS));
                }
                let (depth, place) = ((key >> 32) as u32, key as u32 as usize);
                while let Some(fringe) = fringes.next_if(|fringe| fringe.depth < depth) {
                    fringe.lay_under(canvas);
                }
                let number = place % (1 << NUMBER_BITS);
                match self.lists.get(place >> NUMBER_BITS).map(|list| list.translucent(number)) {
                    Some(Listed::Plant(plant)) => {
                        plant.draw(blocks, atlas, around, shadows, canvas)
                    }
                    Some(Listed::Sprite(sprite)) => sprite.draw(simd, around, blocks, canvas),
                    None => {
                        let (facet, opacity) = &scratch.facets.translucent[number];
                        scratch.facets.shader(facet, shadows).lay_under(simd, *opacity, canvas);
                    }
                }
            }
        });
        fringes.for_each(|fringe| fringe.lay_under(canvas));
    }
}
