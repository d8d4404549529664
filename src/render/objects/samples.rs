//! Draws opaque facets, with one sample to a pixel or four.
//!
//! A pixel whose samples are all covered goes straight onto the canvas. One that is partly covered
//! is a *fringe*, and is sorted with the translucent primitives, since a tree may yet come behind it.

use glam::{Vec2, vec2};

use super::{
    canvas::{Area, Canvas},
    facets::Facets,
    material::Shader,
    shadows::Shadows,
    triangles::Sample,
};
use crate::{color, simd::*};

/// How far a pixel's samples are from its centre.
pub const ONE_SAMPLE: &[Vec2] = &[Vec2::ZERO];
pub const FOUR_SAMPLES: &[Vec2] =
    &[vec2(-0.375, -0.125), vec2(0.125, -0.375), vec2(0.375, 0.125), vec2(-0.125, 0.375)];
const RED_AND_BLUE: u32 = 0xff_00_ff;
const GREEN: u32 = 0x00_ff_00;

/// One thread's samples. Each vector of a canvas's depths has four here, one for each sample.
#[derive(Default)]
pub struct Samples {
    colors: Vec<u32>,
    /// 1 / depth. All are 0 between bands, so that only the meshes' own areas cost anything.
    nearness: Vec<f32>,
    /// Those that have been drawn in.
    areas: Vec<Area>,
    pub(super) fringes: Vec<Fringe>,
}

/// They sort from near to far.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Fringe {
    /// The bits of world units.
    pub depth: u32,
    pixel: [u16; 2],
    /// The top byte is the quarters that are covered, and the rest is already times that.
    color: u32,
}

impl Samples {
    /// Draws the opaque facets of one mesh.
    #[inline(never)]
    pub(super) fn draw<S: Simd>(
        &mut self,
        simd: S,
        facets: &Facets,
        shadows: &Shadows,
        offsets: &[Vec2],
        canvas: &Canvas,
    ) {
        let len = self.colors.len().max(FOUR_SAMPLES.len() * canvas.depths.len());
        self.colors.resize(len, 0);
        self.nearness.resize(len, 0.0);
        self.areas
            .extend(facets.opaque.iter().map(|facet| facet.area.clone()).reduce(Area::joined));
        vectorized!(simd, {
            for facet in &facets.opaque {
                self.fill(simd, &facets.shader(facet, shadows), offsets, canvas);
            }
        })
    }

    /// The colours and the nearness in one row of a block.
    #[inline(always)]
    fn row<S: Simd>(
        &mut self,
        canvas: &Canvas,
        [column, row]: [usize; 2],
    ) -> (&mut [u32], &mut [f32]) {
        let (first, len) =
            (canvas.index([column, row]) * FOUR_SAMPLES.len(), FOUR_SAMPLES.len() * S::u32s::LEN);
        (&mut self.colors[first..][..len], &mut self.nearness[first..][..len])
    }

    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, shader: &Shader, offsets: &[Vec2], canvas: &Canvas) {
        let (facet, len) = (shader.facet, S::u32s::LEN);
        // With one sample, the others cover nothing.
        let mut samples = [Sample::OUTSIDE; FOUR_SAMPLES.len()];
        samples
            .iter_mut()
            .zip(offsets)
            .for_each(|(sample, &offset)| *sample = facet.sample(offset));
        for corner @ [column, row] in canvas.blocks::<S>(&facet.area) {
            let (sides, is_within) = facet.sides(simd, corner);
            let mut inside = [[is_within; FOUR_SAMPLES.len()]; 2];
            let mut any = [is_within & !is_within; 2];
            for half in 0..2 {
                for (is_inside, sample) in inside[half].iter_mut().zip(&samples) {
                    *is_inside &= sample.is_inside::<S>(&sides[half]);
                    any[half] |= *is_inside;
                }
            }
            if !(any[0] | any[1]).any_true() {
                continue;
            }
            let (color, is_whole) = shader.shade(simd, corner, &sides);
            let (painted, is_whole): (_, [S::mask32s; 2]) =
                (color.to_pixels(), is_whole.widen().into());
            for half in 0..2 {
                if !any[half].any_true() {
                    continue;
                }
                let middle = facet.nearness::<S>(&sides[half]);
                let (colors, nearness) = self.row::<S>(canvas, [column, row + half]);
                for (number, sample) in samples.iter().enumerate() {
                    let (colors, nearness) =
                        (&mut colors[number * len..][..len], &mut nearness[number * len..][..len]);
                    let (before, own) =
                        (S::f32s::from_slice(simd, nearness), middle + sample.nearness);
                    let shown = inside[half][number] & is_whole[half] & own.simd_gt(before);
                    shown.select(own, before).store_slice(nearness);
                    shown
                        .select(painted[half], S::u32s::from_slice(simd, colors))
                        .store_slice(colors);
                }
            }
        }
    }

    /// Moves so many samples of each pixel onto the canvas, or among the fringes.
    #[inline(never)]
    pub(super) fn resolve<S: Simd>(&mut self, simd: S, count: usize, canvas: &mut Canvas) {
        self.fringes.clear();
        vectorized!(simd, {
            while let Some(area) = self.areas.pop() {
                for [column, row] in canvas.blocks::<S>(&area) {
                    for row in row..row + 2 {
                        self.resolve_row(simd, [column, row], count, canvas);
                    }
                }
            }
        });
        self.fringes.sort_unstable();
    }

    #[inline(always)]
    fn resolve_row<S: Simd>(
        &mut self,
        simd: S,
        [column, row]: [usize; 2],
        count: usize,
        canvas: &mut Canvas,
    ) {
        let (len, index) = (S::u32s::LEN, canvas.index([column, row]));
        let zero = S::u32s::splat(simd, 0);
        let ground = S::u32s::from_slice(simd, &canvas.depths[index..][..len]);
        let farthest = ground.bitcast::<S::f32s>().recip();
        let ([mut covered, mut red_and_blue, mut green], mut nearest) = ([zero; 3], farthest);
        let (colors, nearness) = self.row::<S>(canvas, [column, row]);
        for (colors, nearness) in colors.chunks_exact(len).zip(nearness.chunks_exact_mut(len)) {
            let own = S::f32s::from_slice(simd, nearness);
            S::f32s::splat(simd, 0.0).store_slice(nearness);
            let shown = own.simd_gt(farthest);
            let color = shown.select(S::u32s::from_slice(simd, colors), zero);
            covered = shown.select(covered + 1, covered);
            red_and_blue += color & RED_AND_BLUE;
            green += color & GREEN;
            nearest = nearest.max(own);
        }
        let is_touched = covered.simd_ne(0);
        if !is_touched.any_true() {
            return;
        }
        let nearest: S::u32s = nearest.recip().bitcast();
        let shift = count.ilog2();
        let color = ((red_and_blue >> shift) & RED_AND_BLUE) | ((green >> shift) & GREEN);
        let is_whole = covered.simd_eq(count as u32);
        is_whole.select(nearest, ground).store_slice(&mut canvas.depths[index..][..len]);
        let room = canvas.rest_of_row([column, row]);
        let pixels = &mut canvas.pixels[room];
        store(is_whole.select(color | color::OPAQUE, load(simd, pixels)), pixels);

        let color = color | (covered << 24);
        let mut lanes = (is_touched & !is_whole).to_bitmask();
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize;
            self.fringes.push(Fringe {
                depth: nearest.as_slice()[lane],
                pixel: [(column + lane) as u16, row as u16],
                color: color.as_slice()[lane],
            });
            lanes &= lanes - 1;
        }
    }
}

impl Fringe {
    pub fn lay_under(&self, canvas: &mut Canvas) {
        canvas.lay_pixel_under(self.pixel.map(usize::from), self.color, self.depth);
    }
}
