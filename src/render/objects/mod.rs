//! Things that stand on the terrain or fly over it, drawn over the shaded ground.
//!
//! Opaque meshes and shadows come first. All the rest are translucent primitives: plants, sprites,
//! translucent facets and the fringes of meshes. Those go from near to far, each under the ones
//! before it, so a thick forest or thick smoke costs little more than its first layers.

mod canvas;
mod cards;
mod facets;
mod forest;
mod instance;
mod lighting;
mod list;
mod plants;
mod samples;
mod shadow;
mod shadow_map;
mod sprites;
mod triangles;
mod tufts;

use std::ops::Range;

pub use canvas::Canvas;
pub use lighting::Surroundings;

use crate::{
    Camera,
    render::texture::{Atlas, SPRITES},
    simd::*,
};
use cards::Blocks;
use list::{List, Listed};
use samples::{FOUR_SAMPLES, ONE_SAMPLE, Samples};

/// It does not follow the threads, since it decides the order of primitives that have one depth.
const FOREST_PARTS: usize = 7;
/// A translucent primitive sorts by a key: the bits of its depth, then its list, and then its
/// number there.
const NUMBER_BITS: u32 = 29;

/// A frame's objects.
#[derive(Default)]
pub struct Objects {
    /// The caller's, and then the parts of the forest.
    lists: [List; 1 + FOREST_PARTS],
}

/// A list that is still to be made.
pub struct Listing<'a>(usize, &'a mut List);

/// One thread's memory.
#[derive(Default)]
pub struct ObjectScratch {
    samples: Samples,
    /// Of a band's translucent primitives, nearest first.
    keys: Vec<u64>,
}

impl Listing<'_> {
    /// The caller's objects stand round `camera`.
    pub fn make(self, around: &Surroundings, camera: &Camera) {
        match self {
            Self(0, list) => list.of_objects(around, camera),
            Self(number, list) => list.of_forest(around, number - 1, FOREST_PARTS),
        }
    }
}

impl Objects {
    /// Each must be made before a frame is drawn.
    pub fn listings(&mut self) -> impl Iterator<Item = Listing<'_>> {
        self.lists.iter_mut().enumerate().map(|(number, list)| Listing(number, list))
    }

    /// Whether any may be in these rows.
    pub fn reach(&self, rows: &Range<usize>) -> bool {
        self.lists.iter().any(|list| list.reaches(rows))
    }

    #[inline(always)]
    pub fn draw<S: Simd>(
        &self,
        simd: S,
        around: &Surroundings,
        canvas: &mut Canvas,
        scratch: &mut ObjectScratch,
    ) {
        let (List { facets, shadows, .. }, samples) = (&self.lists[0], &mut scratch.samples);
        let places = if around.view.settings.effects.edges { FOUR_SAMPLES } else { ONE_SAMPLE };
        samples.fringes.clear();
        // A shadow map is too coarse for a caster to shade itself, so casters come after all shadows.
        samples.draw(simd, facets, false, places, canvas);
        shadows.draw(simd, &around.view.lens, canvas);
        samples.draw(simd, facets, true, places, canvas);
        samples.fringes.sort_unstable();
        self.sort_translucents(&canvas.rows, &mut scratch.keys);
        canvas.begin_translucents();
        self.draw_translucents(simd, around, scratch, canvas);
        canvas.end_translucents();
    }

    fn sort_translucents(&self, rows: &Range<usize>, keys: &mut Vec<u64>) {
        keys.clear();
        for (list, List { translucents, .. }) in (0..).zip(&self.lists) {
            let within = (0..).zip(translucents).filter(|(_, entry)| entry.reaches(rows));
            keys.extend(within.map(|(number, entry)| {
                u64::from(entry.depth) << 32 | list << NUMBER_BITS | number
            }));
        }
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
        let shadows = &self.lists[0].shadows;
        let mut fringes = scratch.samples.fringes.iter().peekable();
        vectorized!(simd, {
            let blocks = &mut Blocks::new(simd);
            for &key in &scratch.keys {
                let (depth, place) = ((key >> 32) as u32, key as u32 as usize);
                while let Some(fringe) = fringes.next_if(|fringe| fringe.depth < depth) {
                    fringe.lay_under(simd, canvas);
                }
                match self.lists[place >> NUMBER_BITS].translucent(place % (1 << NUMBER_BITS)) {
                    Listed::Plant(plant) => plant.draw(blocks, atlas, around, shadows, canvas),
                    Listed::Sprite(sprite) => sprite.draw(simd, around, blocks, canvas),
                    Listed::Facet(facet) => facet.lay_under(simd, canvas),
                }
            }
        });
        fringes.for_each(|fringe| fringe.lay_under(simd, canvas));
    }
}
