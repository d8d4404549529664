//! What the tuned march needs from an arithmetic, and the batched sampling built on it.

#![deny(clippy::float_arithmetic, clippy::integer_division_remainder_used)]

use crate::{
    Filter,
    simd::*,
    terrain::{Grid, Layout, SOUTH},
};

/// The most stops that are sampled together.
pub const BATCH: usize = 16;

/// A packet's arithmetic. Each method is the eight-lane form of the plain kernel's.
pub trait Lanes<S: Simd> {
    /// Whether it is compiled for [`is_tiling`](super::world::is_tiling) alone.
    const IS_TILING: bool;
    /// One stop, in this arithmetic.
    type Step;
    /// What it takes to find a texel in one grid.
    type Lookup: Copy;
    /// A number for each lane: a fraction of the way between two texels, or a level with a fraction.
    type Numbers: Copy;

    fn simd(&self) -> S;
    fn steps(&self) -> &[Self::Step];
    fn lookup(&self, layout: Layout) -> Self::Lookup;
    /// The indices of the texels under a stop's points.
    fn nearest(&self, lookup: Self::Lookup, step: &Self::Step) -> i32x8<S>;
    /// The indices of the north-west texels round them, and the fractions east and south from there.
    fn quad(&self, lookup: Self::Lookup, step: &Self::Step) -> (i32x8<S>, [Self::Numbers; 2]);
    fn whole_levels(&self, levels: i32x8<S>) -> Self::Numbers;
    fn bilinear_levels(&self, corners: [i32x8<S>; 4], between: [Self::Numbers; 2])
    -> Self::Numbers;
    fn bilinear_colors(&self, corners: [u32x8<S>; 4], between: [Self::Numbers; 2]) -> u32x8<S>;
    fn blend_levels(&self, from: Self::Numbers, to: Self::Numbers, in_256ths: u8) -> Self::Numbers;
    /// What is left of a sample's levels in a format that is too short. It is never more, so a
    /// bound on the levels still holds.
    #[inline(always)]
    fn overflow(&self, levels: Self::Numbers) -> Self::Numbers {
        levels
    }
    /// A higher level never gets a greater row, and one level's rows are monotonic in depth.
    fn rows(&self, levels: Self::Numbers, step: &Self::Step) -> i32x8<S>;
}

/// Samples a grid at up to [`BATCH`] stops.
pub struct Sampler<'a, S: Simd, L: Lanes<S>> {
    lanes: &'a L,
    filter: Filter,
    between: [[L::Numbers; 2]; BATCH],
    loads: &'a mut Loads,
}

/// A sampler's memory.
#[derive(Default)]
#[repr(align(64))]
pub struct Loads {
    words: [Words; BATCH],
    level_quads: [Quad<u16>; BATCH],
    color_quads: [Quad<u32>; BATCH],
}

impl<'a, S: Simd, L: Lanes<S>> Sampler<'a, S, L> {
    #[inline(always)]
    pub fn new(lanes: &'a L, filter: Filter, loads: &'a mut Loads) -> Self {
        Self {
            lanes,
            filter,
            between: [[lanes.whole_levels(i32x8::splat(lanes.simd(), 0)); 2]; BATCH],
            loads,
        }
    }

    /// Calls `visit` with the number in the batch, the step and the levels of each stop in turn.
    #[inline(always)]
    pub fn levels(
        &mut self,
        grid: Grid<u16>,
        steps: &[L::Step],
        mut visit: impl FnMut(usize, &L::Step, L::Numbers),
    ) {
        let lanes = self.lanes;
        let simd = lanes.simd();
        self.locate(grid.layout, steps.iter());
        let words = &mut self.loads.words[..steps.len()];
        let quads = &mut self.loads.level_quads[..steps.len()];
        if self.filter == Filter::Nearest {
            fetch(grid.values, words);
            for (number, (words, step)) in words.iter().zip(steps).enumerate() {
                visit(number, step, lanes.whole_levels(from_words(simd, words)));
            }
        } else {
            fetch_quads::<SOUTH, _>(grid.values, words, quads);
            for (number, ((quad, &between), step)) in
                quads.iter().zip(&self.between).zip(steps).enumerate()
            {
                visit(number, step, lanes.bilinear_levels(level_corners(simd, quad), between));
            }
        }
    }

    #[inline(always)]
    pub fn colors(
        &mut self,
        grid: Grid<u32>,
        stop_indices: impl ExactSizeIterator<Item = usize>,
    ) -> &[Words] {
        let count = stop_indices.len();
        let steps = self.lanes.steps();
        self.locate(grid.layout, stop_indices.map(|index| &steps[index]));
        let words = &mut self.loads.words[..count];
        let quads = &mut self.loads.color_quads;
        if self.filter == Filter::Nearest {
            fetch(grid.values, words);
        } else {
            fetch_quads::<SOUTH, _>(grid.values, words, quads);
            for ((colors, quad), &between) in words.iter_mut().zip(quads).zip(&self.between) {
                *colors = self
                    .lanes
                    .bilinear_colors(color_corners(self.lanes.simd(), quad), between)
                    .to_array();
            }
        }
        words
    }

    #[inline(always)]
    fn locate<'s>(&mut self, layout: Layout, steps: impl Iterator<Item = &'s L::Step>)
    where
        L::Step: 's,
    {
        let lookup = self.lanes.lookup(layout);
        let slots = self.loads.words.iter_mut().zip(steps);
        if self.filter == Filter::Nearest {
            for (words, step) in slots {
                *words = to_words(self.lanes.nearest(lookup, step));
            }
        } else {
            for ((words, step), between) in slots.zip(&mut self.between) {
                let (indices, fractions) = self.lanes.quad(lookup, step);
                *words = to_words(indices);
                *between = fractions;
            }
        }
    }
}
