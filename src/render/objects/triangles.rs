//! A triangle on the screen: what it covers, and how its corners blend there.

use std::ops::Range;

use glam::{Vec2, Vec3};

use super::canvas::{Area, columns_from};
use crate::{render::view::Lens, simd::*};

/// No sample is farther from its pixel's centre along either axis.
const SAMPLE_REACH: f32 = 0.375;

#[derive(Clone, Copy, Default)]
pub struct Corner {
    /// The screen's x and y times the depth, and the depth.
    pub place: Vec3,
    /// From 0 to 1: in the open, and in another model's shadow.
    pub lit: Vec3,
    pub shaded: Vec3,
    pub uv: Vec2,
}

/// A triangle on the screen that faces the eye.
pub struct Facet {
    /// Every pixel that it touches in its band.
    pub area: Area,
    pub corners: [Corner; 3],
    /// Its number among the band's.
    pub material: usize,
    /// The sum of a point's three [`side`]s, which is twice its area in pixels.
    pub all_sides: f32,
    screen: [Vec2; 3],
    /// 1 / depth, at each corner.
    nearness: [f32; 3],
    /// What the second and third sides add to the first corner's.
    nearness_per_side: [f32; 2],
}

/// The [`side`] of the edge opposite each corner, at the centres of a vector of pixels.
pub type Sides<S> = [<S as Simd>::f32s; 3];

/// A facet at one place within its pixels.
#[derive(Clone, Copy)]
pub struct Sample {
    /// At a pixel's centre, for this place to be inside.
    least_sides: [f32; 3],
    /// What it adds to the centre's.
    pub nearness: f32,
}

/// How much each corner counts in a block, and the depths there.
pub struct Weights<S: Simd> {
    corners: [[S::f32s; 3]; 2],
    pub depths: [S::f32s; 2],
}

impl Facet {
    /// `None` if it is not in these rows of the screen, or has no area.
    #[inline]
    pub fn new(
        lens: &Lens,
        rows: &Range<usize>,
        corners: [Corner; 3],
        material: usize,
    ) -> Option<Self> {
        let nearness = corners.each_ref().map(|corner| corner.place.z.recip());
        let screen @ [a, b, c] = [0, 1, 2].map(|at| corners[at].place.truncate() * nearness[at]);
        let (mut least, mut most) = (a.min(b).min(c), a.max(b).max(c));
        let [top, bottom] = [rows.start, rows.end].map(|row| row as i32 as f32);
        if most.y - least.y > bottom - top {
            // With a pixel to spare for rounding.
            let [left, right] = columns_between(screen, top - 1.0, bottom + 1.0);
            least = least.max(Vec2::new(left - 1.0, top));
            most = most.min(Vec2::new(right + 1.0, bottom));
        }
        let area = Area::between(lens, least - SAMPLE_REACH, most + SAMPLE_REACH)?;
        let all_sides = Some((b - a).perp_dot(c - a)).filter(|&it| it > 0.0 && it.is_normal())?;
        let nearness_per_side = [1, 2].map(|at| (nearness[at] - nearness[0]) / all_sides);
        Some(Self { area, corners, material, all_sides, screen, nearness, nearness_per_side })
    }

    /// Of its middle.
    pub fn depth(&self) -> f32 {
        self.corners.iter().map(|corner| corner.place.z).sum::<f32>() / 3.0
    }

    /// At an offset from each pixel's centre.
    #[inline(always)]
    pub fn sample(&self, offset: Vec2) -> Sample {
        let [a, b, c] = self.screen;
        let gain = |from: Vec2, to: Vec2| (to - from).perp_dot(offset);
        // Of two facets that share an edge, only one gets a point that is exactly on it.
        let least = |from: Vec2, to: Vec2| match (from.x, from.y) < (to.x, to.y) {
            true => -gain(from, to),
            false => (-gain(from, to)).next_up(),
        };
        let [per_b, per_c] = self.nearness_per_side;
        Sample {
            least_sides: [least(b, c), least(c, a), least(a, b)],
            nearness: gain(c, a) * per_b + gain(a, b) * per_c,
        }
    }

    /// In both rows of a block, and which of its columns are in the facet's area.
    #[inline(always)]
    pub fn sides<S: Simd>(
        &self,
        simd: S,
        [column, row]: [usize; 2],
    ) -> ([Sides<S>; 2], S::mask32s) {
        let [a, b, c] = self.screen;
        let columns = columns_from(simd, column);
        let (x, y) = (columns + 0.5, row as i32 as f32 + 0.5);
        let upper = [side::<S>(b, c, x, y), side::<S>(c, a, x, y), side::<S>(a, b, x, y)];
        let y = y + 1.0;
        let lower = [side::<S>(b, c, x, y), side::<S>(c, a, x, y), side::<S>(a, b, x, y)];
        ([upper, lower], self.area.holds::<S>(columns))
    }

    /// 1 / depth, which unlike the depth is linear on the screen.
    #[inline(always)]
    pub fn nearness<S: Simd>(&self, sides: &Sides<S>) -> S::f32s {
        let [per_b, per_c] = self.nearness_per_side;
        sides[1] * per_b + sides[2] * per_c + self.nearness[0]
    }

    /// A pixel whose centre is outside it is taken to be on its edge.
    #[inline(always)]
    pub fn weights<S: Simd>(&self, sides: &[Sides<S>; 2]) -> Weights<S> {
        let mut weights = Weights::<S> { corners: *sides, depths: [sides[0][0]; 2] };
        let least = 1e-6 * self.all_sides;
        for (corners, depths) in weights.corners.iter_mut().zip(&mut weights.depths) {
            let [a, b, c] = [corners[0].max(least), corners[1].max(least), corners[2].max(least)];
            let near = [a * self.nearness[0], b * self.nearness[1], c * self.nearness[2]];
            let whole = (near[0] + near[1] + near[2]).recip();
            *corners = [near[0] * whole, near[1] * whole, near[2] * whole];
            *depths = (a + b + c) * whole;
        }
        weights
    }
}

impl Sample {
    pub const OUTSIDE: Self = Self { least_sides: [f32::NAN; 3], nearness: 0.0 };

    #[inline(always)]
    pub fn is_inside<S: Simd>(&self, sides: &Sides<S>) -> S::mask32s {
        sides[0].simd_ge(self.least_sides[0])
            & sides[1].simd_ge(self.least_sides[1])
            & sides[2].simd_ge(self.least_sides[2])
    }
}

impl<S: Simd> Weights<S> {
    /// Of a number at each corner.
    #[inline(always)]
    pub fn blend(&self, a: f32, b: f32, c: f32) -> [S::f32s; 2] {
        let [upper, lower] = &self.corners;
        [upper[0] * a + upper[1] * b + upper[2] * c, lower[0] * a + lower[1] * b + lower[2] * c]
    }

    #[inline(always)]
    pub fn color(&self, a: Vec3, b: Vec3, c: Vec3) -> Triple<S> {
        Triple([
            Q15s::from_floats(self.blend(a.x, b.x, c.x)),
            Q15s::from_floats(self.blend(a.y, b.y, c.y)),
            Q15s::from_floats(self.blend(a.z, b.z, c.z)),
        ])
    }
}

/// A triangle that runs clockwise on the screen is within these columns from one row to another.
#[inline]
pub fn columns_between([a, b, c]: [Vec2; 3], top: f32, bottom: f32) -> [f32; 2] {
    let (mut left, mut right) = (a.x.min(b.x).min(c.x), a.x.max(b.x).max(c.x));
    for (from, to) in [(a, b), (b, c), (c, a)] {
        let slope = (to.x - from.x) / (to.y - from.y);
        let [upper, lower] = [top, bottom].map(|y| from.x + slope * (y - from.y));
        if to.y < from.y {
            left = left.max(upper.min(lower));
        } else if to.y > from.y {
            right = right.min(upper.max(lower));
        }
    }
    [left, right]
}

/// Twice the signed area between an edge and each point. Its neighbour gets exactly the opposite,
/// so no pixel falls between two triangles.
#[inline(always)]
fn side<S: Simd>(from: Vec2, to: Vec2, x: S::f32s, y: f32) -> S::f32s {
    (x - to.x) * (from.y - y) - (x - from.x) * (to.y - y)
}
