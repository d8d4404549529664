//! The caller's pictures, which face the eye and are lit and cut off as soft balls would be.

use std::sync::OnceLock;

use glam::{Vec2, Vec3};

use super::{
    canvas::{Canvas, Fragments, SOLID},
    cards::{Blocks, Card},
    instance::Instance,
    lighting::Surroundings,
};
use crate::{
    Filter, Paint,
    interpolate::smoothstep,
    model::{Body, Picture},
    render::texture::Atlas,
    simd::*,
};

/// A sprite fades in between these depths, in its radii.
const NEAR_FADES: [f32; 2] = [0.9, 2.0];
/// It fades into whatever is less than this many radii before or behind its centre.
const SOFTNESS: f32 = 0.5;
/// How much of the key light its centre gets, and how much more its sunward rim.
const CENTRE_EXPOSURE: f32 = 0.55;
const RIM_EXPOSURE: f32 = 0.6;

pub struct Sprite {
    pub card: Card,
    /// Its number among the caller's.
    object: usize,
    /// From the eye.
    centre: Vec3,
    /// Once a band has found that the ground does not hide it.
    colors: OnceLock<Colors>,
    /// The direction to the key light, across and down the picture, times [`RIM_EXPOSURE`].
    towards_key: [Uniform; 2],
    opacity: Uniform,
    /// What its fade gains for each unit from the card to what is behind it.
    fade_per_unit: f32,
}

struct Colors {
    /// Factors on the picture, in the shade and in the key light.
    tints: [[Uniform; 3]; 2],
    haze: [Uniform; 3],
}

impl Sprite {
    /// `None` if it is out of sight.
    pub fn place(around: &Surroundings, instance: &Instance, picture: &Picture) -> Option<Self> {
        let (lens, object, paint) =
            (&around.view.lens, &around.objects[instance.object], picture.paint);
        let middle = lens.project(instance.centre.as_dvec3()).as_vec3();
        let nearness = smoothstep(NEAR_FADES[0], NEAR_FADES[1], middle.z / object.size);
        let opacity = Some(instance.opacity * paint.opacity() * nearness).filter(|&it| it > 0.0)?;

        // It stays level when the camera rolls.
        let on_screen =
            |way: Vec3| Vec2::new(way.dot(lens.right.as_vec3()), -way.dot(lens.up.as_vec3()));
        let level = on_screen(lens.heading.perp().as_vec2().extend(0.0));
        let across = Vec2::from_angle(object.roll_degrees.to_radians()).rotate(level);
        let pixels = lens.focal_pixels.as_vec2() * (object.size / middle.z);
        let half = picture.half_sides();
        let halves = [across * half.x * pixels, across.perp() * half.y * pixels];
        let corner = middle.truncate() / middle.z - halves[0] - halves[1];
        let depth = middle.z - SOFTNESS * object.size;
        let card = Card::new(lens, corner, halves.map(|half| 2.0 * half), depth)?;

        let sunward = on_screen(around.light.towards_key) * RIM_EXPOSURE;
        Some(Self {
            card,
            object: instance.object,
            centre: instance.centre,
            colors: OnceLock::new(),
            towards_key: [across, across.perp()].map(|way| Uniform::new(way.dot(sunward))),
            opacity: Uniform::new(opacity),
            fade_per_unit: (2.0 * SOFTNESS * object.size).recip(),
        })
    }

    fn colors(&self, around: &Surroundings, paint: Paint) -> &Colors {
        self.colors.get_or_init(|| {
            let sunlight = if paint.glow() < 1.0 { around.sunlight(self.centre) } else { 0.0 };
            let lighting = around.lighting(self.centre, sunlight);
            let tints = lighting.ball(paint, around.objects[self.object].color).map(q3);
            Colors { tints, haze: q3(lighting.haze) }
        })
    }

    #[inline(never)]
    pub fn draw<S: Simd>(
        &self,
        simd: S,
        around: &Surroundings,
        blocks: &mut Blocks<S>,
        canvas: &mut Canvas,
    ) {
        let Body::Sprite(picture) = &around.model(self.object).body else { return };
        let atlas = &Atlas::new(&picture.texels, Filter::Bilinear);
        let footprint = self.card.footprint(picture.size);
        vectorized!(simd, {
            let mut corners = canvas.blocks::<S>(&self.card.area);
            while blocks.gather(&self.card, &mut corners, canvas) {
                let colors = self.colors(around, picture.paint);
                blocks.read(atlas, 0, footprint);
                for block in 0..blocks.count {
                    let Some(opacity) = blocks.opacity(block) else { continue };
                    let [red, green, blue, _] = blocks.texels[block];
                    let texel = Triple([red, green, blue]) + [q(0.5); 3];
                    let haze = Triple::splat(simd, colors.haze) * opacity;
                    let color = texel * self.tint(colors, blocks.places[block]) + haze;
                    let corner = blocks.corners[block];
                    let fade = self.softening(canvas.depths_at(simd, corner)) * self.opacity;
                    canvas.lay_under(
                        corner,
                        Fragments { color, opacity, fade },
                        self.card.depth,
                        SOLID,
                    );
                }
            }
        })
    }

    /// At fractions of the picture. It brightens towards the key light.
    #[inline(always)]
    fn tint<S: Simd>(&self, colors: &Colors, [across, down]: [Q15s<S>; 2]) -> Triple<S> {
        let sunward =
            (across - q(0.5)) * self.towards_key[0] + (down - q(0.5)) * self.towards_key[1];
        let exposure = (sunward.doubled(1) + q(CENTRE_EXPOSURE)).positive();
        Triple::splat(across.simd(), colors.tints[0]).mix(colors.tints[1], exposure)
    }

    /// How much of it lies before these depths.
    #[inline(always)]
    fn softening<S: Simd>(&self, [upper, lower]: [S::f32s; 2]) -> Q15s<S> {
        let (depth, per_unit) = (self.card.depth, self.fade_per_unit);
        Q15s::from_floats([(upper - depth) * per_unit, (lower - depth) * per_unit])
    }
}
