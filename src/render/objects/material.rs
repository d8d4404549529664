//! A facet's colour at each pixel: its corners' light, other models' shadows, and its texture.

use std::ops::Range;

use glam::{Vec2, Vec3};

use super::{
    canvas::{Canvas, Fragments, SOLID},
    shadows::{Falling, Shadows},
    triangles::{Facet, Sides, Weights},
};
use crate::{
    Filter, Texture,
    fixed_point::Q15,
    render::texture::{Atlas, Phases, Sampler, Spot},
    simd::*,
};

/// No texel is brighter than its texture's mean by more doublings.
const TEXEL_DOUBLINGS: u32 = 4;
/// A texture repeats this often at most, either way.
const MOST_REPEATS: f32 = 30_000.0;

/// What the facets of one part of one object share.
pub struct Material {
    pub texture: Option<Texture>,
    /// Among the band's.
    pub shadows: Range<usize>,
    pub haze: Vec3,
}

/// A facet, with all that it takes to colour it.
pub struct Shader<'a> {
    pub facet: &'a Facet,
    pub material: &'a Material,
    pub falling: &'a [Falling],
    pub shadows: &'a Shadows,
}

impl Shader<'_> {
    /// A block's colours, and where it has no holes.
    #[inline(always)]
    pub fn shade<S: Simd>(
        &self,
        simd: S,
        corner: [usize; 2],
        sides: &[Sides<S>; 2],
    ) -> (Triple<S>, S::mask16s) {
        let [a, b, c] = &self.facet.corners;
        let mut color = match a.lit == b.lit && a.lit == c.lit {
            true => Triple::splat(simd, q3(a.lit)),
            false => self.facet.weights::<S>(sides).color(a.lit, b.lit, c.lit),
        };
        if self.falling.iter().any(|falling| falling.area.touches_block::<S>(corner)) {
            color = self.shadowed(simd, corner, sides, color);
        }
        match &self.material.texture {
            Some(texture) => self.textured(simd, texture, sides, color),
            None => (color, Q15::MAX.lanes(simd).exceeds(Q15::ZERO)),
        }
    }

    #[inline(never)]
    fn shadowed<S: Simd>(
        &self,
        simd: S,
        corner: [usize; 2],
        sides: &[Sides<S>; 2],
        lit: Triple<S>,
    ) -> Triple<S> {
        let [a, b, c] = &self.facet.corners;
        vectorized!(simd, {
            let weights = self.facet.weights::<S>(sides);
            let (stopped, dimming) =
                self.shadows.on_mesh(simd, self.falling, corner, weights.depths);
            let color = lit.mix(weights.color(a.shaded, b.shaded, c.shaded), stopped);
            color - (color - q3(self.material.haze)) * dimming
        })
    }

    #[inline(never)]
    fn textured<S: Simd>(
        &self,
        simd: S,
        texture: &Texture,
        sides: &[Sides<S>; 2],
        lit: Triple<S>,
    ) -> (Triple<S>, S::mask16s) {
        let atlas = Atlas::new(&texture.texels, Filter::Bilinear);
        let per_mean =
            texture.mean.map(|mean| 255.0 / f32::from(mean) / (1 << TEXEL_DOUBLINGS) as f32);
        vectorized!(simd, {
            let weights = self.facet.weights::<S>(sides);
            let (place, footprint) = (self.phases(&weights), self.footprint(texture, &weights));
            let mut texels = [[footprint; 4]];
            let page = S::i16s::splat(simd, 0);
            Sampler::new(simd).read(
                &atlas,
                &mut texels,
                #[inline(always)]
                |_| Spot { place, footprint, page },
            );
            let [[red, green, blue, opacity]] = texels;
            let [upper, lower] = (opacity.positive() + q(0.5)).to_floats();
            let mut gains = [red, green, blue];
            for (gain, per_mean) in gains.iter_mut().zip(per_mean) {
                let [above, below] = (*gain + q(0.5)).to_floats();
                *gain = Q15s::from_floats([above * per_mean / upper, below * per_mean / lower]);
            }
            let haze = q3(self.material.haze);
            let color = ((lit - haze) * Triple(gains)).doubled(TEXEL_DOUBLINGS) + haze;
            (color, opacity.exceeds(q(-0.002)))
        })
    }

    #[inline(always)]
    fn phases<S: Simd>(&self, weights: &Weights<S>) -> [Phases<S>; 2] {
        let [a, b, c] = &self.facet.corners;
        let mut axes = [[weights.depths[0].bitcast::<S::u32s>(); 2]; 2];
        for (axis, halves) in axes.iter_mut().enumerate() {
            for (half, uv) in
                halves.iter_mut().zip(weights.blend(a.uv[axis], b.uv[axis], c.uv[axis]))
            {
                let uv = uv.max(-MOST_REPEATS).min(MOST_REPEATS);
                *half = (uv * 65_536.0).to_int::<S::i32s>().cast_unsigned() << 16;
            }
        }
        [Phases::split(axes[0]), Phases::split(axes[1])]
    }

    /// As [`Spot`] takes it. The texels in a pixel go by the cube of the depth.
    #[inline(always)]
    fn footprint<S: Simd>(&self, texture: &Texture, weights: &Weights<S>) -> Q15s<S> {
        let [a, b, c] = &self.facet.corners;
        let [width, height] = texture.texels.layouts[0].size();
        let texels = (b.uv - a.uv).perp_dot(c.uv - a.uv).abs() * (width * height) as f32;
        let factor = texels / self.facet.all_sides / (a.place.z * b.place.z * c.place.z);
        let mut logs = [weights.depths[0].bitcast::<S::i32s>(); 2];
        for (log, depth) in logs.iter_mut().zip(weights.depths) {
            // A float's bits are close to its logarithm. Half of that turns an area into a width.
            *log =
                ((depth * depth * depth * factor).abs().bitcast::<S::i32s>() - (127 << 23)) >> 14;
        }
        Q15s(logs[0].saturating_narrow(logs[1]))
    }

    /// Draws it as a translucent primitive, with one sample to a pixel.
    #[inline(never)]
    pub fn lay_under<S: Simd>(&self, simd: S, opacity: f32, canvas: &mut Canvas) {
        let facet = self.facet;
        let (middle, depth, fade) =
            (facet.sample(Vec2::ZERO), facet.depth(), Uniform::new(opacity));
        vectorized!(simd, {
            for corner in canvas.blocks::<S>(&facet.area) {
                let (sides, is_within) = facet.sides(simd, corner);
                let mut shown = [is_within; 2];
                for ((shown, sides), limit) in
                    shown.iter_mut().zip(&sides).zip(canvas.depths_at(simd, corner))
                {
                    *shown &= middle.is_inside::<S>(sides)
                        & (facet.nearness::<S>(sides) * limit).simd_gt(1.0);
                }
                let shown = shown[0].narrow(shown[1]);
                if shown.any_true() {
                    let (color, is_whole) = self.shade(simd, corner, &sides);
                    let opacity = Q15::ZERO.lanes(simd).replace(shown & is_whole, Q15::MAX);
                    let fragments = Fragments { color, opacity, fade: fade.lanes(simd) };
                    canvas.lay_under(corner, fragments, depth, SOLID);
                }
            }
        })
    }
}
