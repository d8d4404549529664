//! Draws opaque facets, with one sample to a pixel or four.
//!
//! A pixel whose samples are all covered goes straight onto the canvas. One that is partly covered
//! is a *fringe*, and is sorted with the translucent primitives, since a tree may yet come behind it.

use glam::{Vec2, vec2};

use super::{
    canvas::{Area, Canvas, Fragments, SOLID, columns_from},
    facets::Facets,
    triangles::Facet,
};
use crate::{color, fixed_point::Q15, simd::*};

/// Where in a pixel its samples are.
pub const ONE_SAMPLE: &[Vec2] = &[vec2(0.5, 0.5)];
pub const FOUR_SAMPLES: &[Vec2] =
    &[vec2(0.125, 0.375), vec2(0.625, 0.125), vec2(0.875, 0.625), vec2(0.375, 0.875)];
const EMPTY: u32 = f32::INFINITY.to_bits();
const RED_AND_BLUE: u32 = 0xff_00_ff;
const GREEN: u32 = 0x00_ff_00;

/// One thread's samples, each laid out as a canvas's depths are.
#[derive(Default)]
pub struct Samples {
    colors: [Vec<u32>; 4],
    /// All are [`EMPTY`] between draws, so that only the meshes' own boxes cost anything.
    depths: [Vec<u32>; 4],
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
    /// Draws the meshes that cast shadows, or those that do not.
    #[inline(never)]
    pub(super) fn draw<S: Simd>(
        &mut self,
        simd: S,
        facets: &Facets,
        casters: bool,
        places: &[Vec2],
        canvas: &mut Canvas,
    ) {
        let rows = canvas.rows.clone();
        let meshes = facets.meshes.iter();
        let meshes =
            meshes.filter(|it| it.casts_shadow == casters && !it.area.rows_in(&rows).is_empty());
        vectorized!(simd, {
            for mesh in meshes.clone() {
                for layer in self.colors.iter_mut().chain(&mut self.depths) {
                    layer.resize(layer.len().max(canvas.depths.len()), EMPTY);
                }
                for facet in &facets.opaque[mesh.facets.clone()] {
                    self.fill(simd, facet, places, canvas);
                }
            }
            for mesh in meshes {
                self.resolve(simd, &mesh.area, places.len(), canvas);
            }
        })
    }

    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, facet: &Facet, places: &[Vec2], canvas: &Canvas) {
        let len = S::u32s::LEN;
        for row in facet.area.rows_in(&canvas.rows) {
            for column in facet.area.vectors::<S>() {
                let (columns, index) = (columns_from(simd, column), canvas.index([column, row]));
                for (sample, &within) in places.iter().enumerate() {
                    let coverage = facet.coverage::<S>(columns, row, within);
                    if !coverage.is_inside.any_true() {
                        continue;
                    }
                    let (depth, color) = facet.interpolate(&coverage);
                    let mut painted = S::u32s::splat(simd, 0);
                    for level in color {
                        let level = (level * 255.5).to_int::<S::i32s>().cast_unsigned();
                        painted = (painted << 8) | (level & 255);
                    }
                    let depths = &mut self.depths[sample][index..][..len];
                    let colors = &mut self.colors[sample][index..][..len];
                    let before = S::u32s::from_slice(simd, depths);
                    let shown = coverage.is_inside & depth.simd_lt(before.bitcast::<S::f32s>());
                    shown.select(depth.bitcast(), before).store_slice(depths);
                    shown.select(painted, S::u32s::from_slice(simd, colors)).store_slice(colors);
                }
            }
        }
    }

    /// Moves an area's samples onto the canvas and among the fringes.
    #[inline(always)]
    fn resolve<S: Simd>(&mut self, simd: S, area: &Area, count: usize, canvas: &mut Canvas) {
        let len = S::u32s::LEN;
        let zero = S::u32s::splat(simd, 0);
        for row in area.rows_in(&canvas.rows) {
            for column in area.vectors::<S>() {
                let index = canvas.index([column, row]);
                // The bits of positive floats sort as the floats do.
                let ground = S::u32s::from_slice(simd, &canvas.depths[index..][..len]);
                let [mut covered, mut red_and_blue, mut green, mut nearest] =
                    [zero, zero, zero, ground];
                for (depths, colors) in self.depths.iter_mut().zip(&self.colors).take(count) {
                    let depth = S::u32s::from_slice(simd, &depths[index..][..len]);
                    S::u32s::splat(simd, EMPTY).store_slice(&mut depths[index..][..len]);
                    let shown = depth.simd_lt(ground.min(EMPTY));
                    let color =
                        shown.select(S::u32s::from_slice(simd, &colors[index..][..len]), zero);
                    covered = shown.select(covered + 1, covered);
                    red_and_blue += color & RED_AND_BLUE;
                    green += color & GREEN;
                    nearest = nearest.min(depth);
                }
                let is_touched = covered.simd_ne(0);
                if !is_touched.any_true() {
                    continue;
                }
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
    }
}

impl Fringe {
    #[inline(never)]
    pub fn lay_under<S: Simd>(&self, simd: S, canvas: &mut Canvas) {
        let [column, row] = self.pixel.map(usize::from);
        if self.depth >= canvas.depths[canvas.index([column, row])] {
            return;
        }
        let len = S::u32s::LEN;
        let fraction = (self.color >> 24) as f32 / FOUR_SAMPLES.len() as f32;
        vectorized!(simd, {
            let lanes = Q15s::<S>(counting(simd).saturating_narrow(counting(simd) + len as i32));
            let is_mine = lanes.0.simd_eq((row % 2 * len + column % len) as i16);
            let fragments = Fragments {
                color: Triple::splat(simd, q3(color::rgb(self.color) / 256.0)),
                opacity: Q15::ZERO.lanes(simd).replace(is_mine, q(fraction)),
                fade: Q15::MAX.lanes(simd),
            };
            canvas.lay_under(
                [column / len * len, row & !1],
                fragments,
                f32::from_bits(self.depth),
                SOLID,
            );
        })
    }
}
