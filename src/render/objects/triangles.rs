//! A triangle on the screen: what it covers, and its depth and colour there.

use glam::{Vec2, Vec3};

use super::canvas::{Area, Canvas, Fragments, SOLID, columns_from};
use crate::{fixed_point::Q15, render::view::Lens, simd::*};

/// A triangle on the screen that faces the eye.
pub struct Facet {
    /// Every pixel that it touches.
    pub area: Area,
    /// Of its middle.
    pub depth: f32,
    pub corners: [Vec2; 3],
    /// For the edge opposite each corner, the least [`side`] that is inside. Of two facets that
    /// share an edge, only one gets a point that is exactly on it.
    least_sides: [f32; 3],
    /// For each corner, 1 / depth for each unit of its side.
    nearness: [f32; 3],
    /// Red, green and blue at each corner, from 0 to 1.
    channels: [[f32; 3]; 3],
    opacity: f32,
}

/// A facet at a vector of points.
pub struct Coverage<S: Simd> {
    pub is_inside: S::mask32s,
    sides: [S::f32s; 3],
}

impl Facet {
    /// `places` are the screen's x and y times the depth, and the depth. `None` if it is off the
    /// screen, or has no area.
    pub fn new(lens: &Lens, places: [Vec3; 3], colors: [Vec3; 3], opacity: f32) -> Option<Self> {
        let corners @ [a, b, c] = places.map(|place| place.truncate() / place.z);
        let area = Area::between(lens, a.min(b).min(c) - 0.5, a.max(b).max(c) + 0.5)?;
        let all_sides = Some((b - a).perp_dot(c - a)).filter(|&it| it > 0.0 && it.is_finite())?;
        let least_side = |(from, to): (Vec2, Vec2)| {
            if from.to_array() < to.to_array() { 0.0 } else { f32::MIN_POSITIVE }
        };
        Some(Self {
            area,
            depth: (places[0].z + places[1].z + places[2].z) / 3.0,
            corners,
            least_sides: [(b, c), (c, a), (a, b)].map(least_side),
            nearness: places.map(|place| (place.z * all_sides).recip()),
            channels: [0, 1, 2].map(|channel| colors.map(|color| color[channel])),
            opacity,
        })
    }

    /// At one place within each of a vector of pixels.
    #[inline(always)]
    pub fn coverage<S: Simd>(&self, columns: S::f32s, row: usize, within: Vec2) -> Coverage<S> {
        let [a, b, c] = self.corners;
        let (x, y) = (columns + within.x, row as i32 as f32 + within.y);
        let sides = [side::<S>(b, c, x, y), side::<S>(c, a, x, y), side::<S>(a, b, x, y)];
        let is_inside = sides[0].simd_ge(self.least_sides[0])
            & sides[1].simd_ge(self.least_sides[1])
            & sides[2].simd_ge(self.least_sides[2])
            & self.area.holds::<S>(columns);
        Coverage { is_inside, sides }
    }

    /// The depth, and red, green and blue from 0 to 1.
    #[inline(always)]
    pub fn interpolate<S: Simd>(
        &self,
        Coverage { sides, .. }: &Coverage<S>,
    ) -> (S::f32s, [S::f32s; 3]) {
        let [a, b, c] =
            [sides[0] * self.nearness[0], sides[1] * self.nearness[1], sides[2] * self.nearness[2]];
        let depth = (a + b + c).recip();
        let mut color = [depth; 3];
        for (level, corners) in color.iter_mut().zip(&self.channels) {
            *level = (a * corners[0] + b * corners[1] + c * corners[2]) * depth;
        }
        (depth, color)
    }

    /// Draws it as a translucent primitive, with one sample to a pixel.
    #[inline(never)]
    pub fn lay_under<S: Simd>(&self, simd: S, canvas: &mut Canvas) {
        const MIDDLE: Vec2 = Vec2::splat(0.5);
        vectorized!(simd, {
            for corner @ [column, row] in canvas.blocks::<S>(&self.area) {
                let columns = columns_from(simd, column);
                let upper = self.coverage::<S>(columns, row, MIDDLE);
                let lower = self.coverage::<S>(columns, row + 1, MIDDLE);
                if !(upper.is_inside | lower.is_inside).any_true() {
                    continue;
                }
                let [(upper_depth, above), (lower_depth, below)] =
                    [self.interpolate(&upper), self.interpolate(&lower)];
                let limits = canvas.depths_at(simd, corner);
                let shown = (upper.is_inside & upper_depth.simd_lt(limits[0]))
                    .narrow(lower.is_inside & lower_depth.simd_lt(limits[1]));
                let color = Triple([
                    Q15s::from_floats([above[0], below[0]]),
                    Q15s::from_floats([above[1], below[1]]),
                    Q15s::from_floats([above[2], below[2]]),
                ]);
                let opacity = Q15::ZERO.lanes(simd).replace(shown, Q15::MAX);
                let fade = Uniform::new(self.opacity).lanes(simd);
                canvas.lay_under(corner, Fragments { color, opacity, fade }, self.depth, SOLID);
            }
        })
    }
}

/// Twice the signed area between an edge and each point. Its neighbour gets exactly the opposite,
/// so no pixel falls between two triangles.
#[inline(always)]
fn side<S: Simd>(from: Vec2, to: Vec2, x: S::f32s, y: f32) -> S::f32s {
    (x - to.x) * (from.y - y) - (x - from.x) * (to.y - y)
}
