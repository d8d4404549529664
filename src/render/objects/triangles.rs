//! Draws facets among the terrain, hidden by its depth.

use std::ops::Range;

use glam::{Vec2, vec2};

use super::{Canvas, facets::Facet};
use crate::{color::OPAQUE, simd::*};

const MIDDLE: Vec2 = Vec2::splat(0.5);
/// Where in a pixel the four samples of an anti-aliased facet are.
const SAMPLES: [Vec2; 4] =
    [vec2(0.125, 0.375), vec2(0.625, 0.125), vec2(0.875, 0.625), vec2(0.375, 0.875)];

/// One thread's memory for the samples that are not the canvas's own.
#[derive(Default)]
pub struct Samples {
    pixels: [Vec<u32>; 3],
    depths: Vec<u32>,
}

/// Rows of pixels and depths, which are laid out as a canvas's are.
struct Target<'a> {
    pixels: &'a mut [u32],
    depths: &'a mut [u32],
    strides: [usize; 2],
    rows: Range<usize>,
}

/// The columns and rows that facets may touch.
pub fn bounds(facets: &[Facet], size: [usize; 2]) -> [Range<usize>; 2] {
    let corners = || facets.iter().flat_map(|facet| facet.corners).map(|corner| corner.truncate());
    let [least, most] =
        [corners().fold(Vec2::MAX, Vec2::min), corners().fold(Vec2::MIN, Vec2::max)];
    [0, 1].map(|axis| {
        (least[axis] as usize).min(size[axis])..((most[axis] + 1.0) as usize).min(size[axis])
    })
}

/// `samples` is there if edges are to be anti-aliased, within `columns`.
#[inline(never)]
pub fn draw<S: Simd>(
    simd: S,
    facets: &[Facet],
    columns: Range<usize>,
    canvas: &mut Canvas,
    samples: Option<&mut Samples>,
) {
    let strides = [canvas.width, canvas.stride];
    let rows = canvas.rows.clone();
    let fill = |blurs: bool, at: Vec2, pixels: &mut [u32], depths: &mut [u32]| {
        let mut target = Target { pixels, depths, strides, rows: rows.clone() };
        vectorized!(simd, {
            for facet in facets.iter().filter(|facet| facet.is_blur == blurs) {
                target.fill(simd, facet, at);
            }
        })
    };
    let Some(Samples { pixels: others, depths }) = samples else {
        fill(false, MIDDLE, canvas.pixels, canvas.depths);
        return fill(true, MIDDLE, canvas.pixels, canvas.depths);
    };
    let copy = |to: &mut Vec<u32>, from: &[u32], stride: usize| {
        to.resize(to.len().max(from.len()), 0);
        for (to, from) in to.chunks_mut(stride).zip(from.chunks(stride)) {
            to[columns.clone()].copy_from_slice(&from[columns.clone()]);
        }
    };
    for (pixels, at) in others.iter_mut().zip(SAMPLES) {
        copy(pixels, canvas.pixels, canvas.width);
        copy(depths, canvas.depths, canvas.stride);
        fill(false, at, pixels, depths);
    }
    fill(false, SAMPLES[3], canvas.pixels, canvas.depths);

    let mean = |a: u32, b: u32| (a & b) + ((a ^ b) >> 1 & 0x7f7f_7f7f);
    for (row, pixels) in canvas.pixels.chunks_mut(canvas.width).enumerate() {
        let [a, b, c] =
            others.each_ref().map(|pixels| &pixels[row * canvas.width..][columns.clone()]);
        for (((pixel, &a), &b), &c) in pixels[columns.clone()].iter_mut().zip(a).zip(b).zip(c) {
            *pixel = mean(mean(*pixel, a), mean(b, c));
        }
    }
    // Blurs veil all the rest, and are too faint for their edges to show.
    fill(true, MIDDLE, canvas.pixels, canvas.depths);
}

impl Target<'_> {
    /// `at` is the place within each pixel that stands for it.
    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, facet: &Facet, at: Vec2) {
        let &Facet { corners: [a, b, c], colors, is_blur } = facet;
        let [least, most] = [a.min(b).min(c), a.max(b).max(c)];
        let within = |axis: usize, limits: &Range<usize>| {
            let pixel = |edge: f32| (edge + 1.0 - at[axis]) as u32 as usize;
            pixel(least[axis]).max(limits.start)..pixel(most[axis]).min(limits.end)
        };
        let [columns, rows] = [within(0, &(0..self.strides[0])), within(1, &self.rows)];
        let area = (b - a).truncate().perp_dot((c - a).truncate());
        if rows.is_empty() || area <= 0.0 {
            return;
        }
        let nearness_per_share = [a.z / area, b.z / area, c.z / area];
        let [a, b, c] = [a.truncate(), b.truncate(), c.truncate()];
        let channels = [0, 1, 2].map(|channel| colors.map(|color| color[channel]));
        for row in rows {
            let y = row as i32 as f32 + at.y;
            let row = row - self.rows.start;
            let pixels = &mut self.pixels[row * self.strides[0]..][..self.strides[0]];
            let depths = &mut self.depths[row * self.strides[1]..];
            for column in columns.clone().step_by(S::u32s::LEN) {
                let numbers = counting(simd) + column as i32;
                let x = numbers.to_float::<S::f32s>() + at.x;
                let shares = [side::<S>(b, c, x, y), side::<S>(c, a, x, y), side::<S>(a, b, x, y)];
                let inside = shares[0].min(shares[1]).min(shares[2]).simd_ge(0.0)
                    & numbers.simd_lt(columns.end as i32);
                if !inside.any_true() {
                    continue;
                }
                let weights = [
                    shares[0] * nearness_per_share[0],
                    shares[1] * nearness_per_share[1],
                    shares[2] * nearness_per_share[2],
                ];
                let depth = (weights[0] + weights[1] + weights[2]).recip();
                let before: S::u32s = load(simd, &depths[column..]);
                let shown = inside & depth.simd_lt(before.bitcast::<S::f32s>());
                let behind: S::u32s = load(simd, &pixels[column..]);
                let mut painted = S::u32s::splat(simd, 0);
                for corners in channels {
                    let sum =
                        weights[0] * corners[0] + weights[1] * corners[1] + weights[2] * corners[2];
                    let level = (sum * depth * 255.5).to_int::<S::i32s>().cast_unsigned();
                    painted = (painted << 8) | (level & 255);
                }
                if is_blur {
                    // It takes the place of an eighth of the light.
                    painted = behind - ((behind >> 3) & 0x1f_1f1f) + ((painted >> 3) & 0x1f_1f1f);
                } else {
                    store(shown.select(depth.bitcast(), before), &mut depths[column..]);
                }
                store(shown.select(painted | OPAQUE, behind), &mut pixels[column..]);
            }
        }
    }
}

/// Twice the signed area between an edge and each point. Its neighbour gets exactly the opposite,
/// so no pixel falls between two triangles.
#[inline(always)]
fn side<S: Simd>(from: Vec2, to: Vec2, x: S::f32s, y: f32) -> S::f32s {
    (x - to.x) * (from.y - y) - (x - from.x) * (to.y - y)
}
