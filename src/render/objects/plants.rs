//! Plants and boulders, drawn from pictures of them with normals.
//!
//! A plant is its side view, stood upright and turned to the eye. From above, its top view is laid
//! level through its crown as well.

use glam::{Vec2, Vec3};

use super::{
    canvas::{Canvas, Fragments},
    cards::{Blocks, Card},
    lighting::Surroundings,
    shadows::Shadows,
};
use crate::{
    fixed_point::Q15,
    interpolate::smoothstep,
    render::{
        texture::{
            Atlas,
            catalogue::{self, DARKEST_LEAF, ROOT_DEPTH, SIDE, Species},
        },
        view::Lens,
    },
    simd::*,
    terrain::{Plant, PlantKind},
};

const BARK: Vec3 = Vec3::new(0.58, 0.52, 0.44);
/// A page's brightness of 1 is this many times the object's colour.
const BRIGHTEST: f32 = 1.75;
/// The fraction of the key light that comes through leaves that are edge on to it.
const TRANSLUCENCY: f32 = 0.22;
/// The sines of the angles over which the top view fades in, and the side view out.
const TOP_FADES: [f32; 2] = [0.3, 0.62];
const SIDE_FADES: [f32; 2] = [0.97, 0.88];
/// A plant fades away between these depths of its picture, in its heights, so that flying through it
/// is no blur, and a wide crown does not hide a craft that the eye follows.
const NEAR_FADES: [f32; 2] = [0.3, 0.36];
/// Leaves are rough enough to hide it when the last of what is behind them is left undrawn.
const SOLID: Q15 = q(0.06);

/// One view of a plant.
pub struct PlantView {
    pub card: Card,
    page: u8,
    /// The directions across the page, up it, and out of it.
    axes: [Vec3; 3],
    /// From the eye.
    crown: Vec3,
    color: [u8; 3],
    /// In 255ths.
    sunlight: u8,
    opacity: f32,
}

/// A view's colours in fixed point. All but the haze are at half their value.
struct Colors {
    towards_key: [Uniform; 3],
    /// The fraction of the sky's light that a normal takes is its product with the first, plus the
    /// second.
    sky: ([Uniform; 3], Uniform),
    /// The open sky's light, and what the key light adds.
    lights: [[Uniform; 3]; 2],
    leaf: [Uniform; 3],
    bark: [Uniform; 3],
    haze: [Uniform; 3],
}

fn species(kind: PlantKind) -> Species {
    match kind {
        PlantKind::Conifer => catalogue::CONIFER,
        PlantKind::Broadleaf => catalogue::BROADLEAF,
        PlantKind::Palm => catalogue::PALM,
        PlantKind::Cactus => catalogue::CACTUS,
        PlantKind::Rock => catalogue::BOULDER,
        PlantKind::JungleTree => catalogue::JUNGLE_TREE,
        PlantKind::Fern => catalogue::FERN,
        PlantKind::Tuft => catalogue::TUFT,
    }
}

impl PlantView {
    /// Adds the views of a plant whose foot is given from the eye, unless it is out of sight.
    #[inline]
    pub fn place(views: &mut Vec<Self>, lens: &Lens, plant: &Plant, foot: Vec3, opacity: f32) {
        let (species, height) = (species(plant.kind), plant.height_units);
        let project = |offset: Vec3| lens.project(offset.as_dvec3()).as_vec3();
        let crown = foot + Vec3::Z * (species.crown_height * height);
        let middle = project(crown);
        let front = middle.z / height - 0.5 * species.radius;
        let opacity = opacity * smoothstep(NEAR_FADES[0], NEAR_FADES[1], front);
        if opacity.is_nan() || opacity <= 0.0 {
            return;
        }
        let on_screen = |point: Vec3| point.truncate() / point.z.max(0.5 * middle.z);
        let centre = on_screen(middle);
        // The bearing that it faces picks its variant, and whether that is mirrored.
        let bearing = plant.yaw_degrees as u8;
        let mut add = |page: usize, corner, sides, axes, nearer: f32, fraction: f32| {
            let depth = (middle.z - nearer * species.radius * height).max(0.5 * middle.z);
            if fraction > 0.0
                && let Some(card) = Card::new(lens, corner, sides, depth)
            {
                let Plant { color, sunlight, .. } = *plant;
                let page = (species.first_page + page) as u8;
                views.push(Self {
                    card,
                    page,
                    axes,
                    crown,
                    color,
                    sunlight,
                    opacity: opacity * fraction,
                });
            }
        };

        let steepness = crown.z.abs() / crown.length();
        let outwards = (-crown.truncate()).normalize_or(Vec2::Y).extend(0.0);
        let right = outwards.cross(Vec3::Z) * if bearing & 2 == 0 { 1.0 } else { -1.0 };
        let [root, top] = [-ROOT_DEPTH, 1.0]
            .map(|fraction| on_screen(project(foot + Vec3::Z * (fraction * height))));
        // True perspective would shear a picture that is close by, so it is only scaled and turned.
        let pixels = lens.focal_pixels.as_vec2() * (species.radius * height / middle.z);
        let turn = Vec2::new(right.dot(lens.right.as_vec3()), -right.dot(lens.up.as_vec3()))
            .normalize_or(Vec2::X);
        let half = turn * pixels;
        let fraction = smoothstep(SIDE_FADES[0], SIDE_FADES[1], steepness);
        add(
            usize::from(bearing & 1),
            root - half,
            [2.0 * half, top - root],
            [right, Vec3::Z, outwards],
            0.5,
            fraction,
        );

        if steepness > TOP_FADES[0] {
            let east = Vec2::new(f32::from(bearing % 13) - 6.5, f32::from(bearing % 7) - 3.0)
                .normalize()
                .extend(0.0);
            let south = Vec3::Z.cross(east);
            let away = turn.perp() * pixels * steepness.copysign(turn.perp().dot(top - root));
            let halves = [east, south].map(|way| half * way.dot(right) - away * way.dot(outwards));
            // A high crown hides its trunk, and a low one is hidden by the spire above it.
            let nearer = if species.crown_height > 0.3 { 0.6 } else { 0.4 };
            let fraction = smoothstep(TOP_FADES[0], TOP_FADES[1], steepness);
            add(
                2,
                centre - halves[0] - halves[1],
                halves.map(|half| 2.0 * half),
                [east, south, Vec3::Z],
                nearer,
                fraction,
            );
        }
    }

    #[inline(always)]
    fn colors(&self, around: &Surroundings, shadows: &Shadows) -> Colors {
        let lighting = around.lighting(self.crown, f32::from(self.sunlight) / 255.0);
        let unshaded = shadows.left_at(self.crown, &self.card.area);
        let half = |color: Vec3| q3(around.light.drained(color) * 0.5);
        let within = |way: Vec3| {
            q3(Vec3::new(self.axes[0].dot(way), self.axes[1].dot(way), self.axes[2].dot(way)))
        };
        let upright = around.upright_fraction;
        Colors {
            towards_key: within(around.light.towards_key),
            sky: (within(Vec3::Z * (1.0 - upright)), Uniform::new(upright)),
            lights: lighting.factors().map(|light| q3(light * unshaded * 0.5)),
            leaf: half(Vec3::from(self.color.map(f32::from)) * (BRIGHTEST / 256.0)),
            bark: half(BARK),
            haze: q3(lighting.haze),
        }
    }

    #[inline(always)]
    pub fn draw<S: Simd>(
        &self,
        blocks: &mut Blocks<S>,
        atlas: &Atlas,
        around: &Surroundings,
        shadows: &Shadows,
        canvas: &mut Canvas,
    ) {
        let mut corners = canvas.blocks::<S>(&self.card.area);
        // Most of a forest is hidden, and needs no light.
        if !blocks.gather(&self.card, &mut corners, canvas) {
            return;
        }
        let colors = self.colors(around, shadows);
        let footprint = self.card.footprint(Vec2::splat(SIDE as f32));
        let fade = Uniform::new(self.opacity);
        loop {
            blocks.read(atlas, self.page, footprint);
            for block in 0..blocks.count {
                let Some(opacity) = blocks.opacity(block) else { continue };
                let color = colors.of(blocks.texels[block], opacity);
                let fragments = Fragments { color, opacity, fade: fade.lanes(opacity.simd()) };
                canvas.lay_under(blocks.corners[block], fragments, self.card.depth, SOLID);
            }
            if !blocks.gather(&self.card, &mut corners, canvas) {
                return;
            }
        }
    }
}

impl Colors {
    /// A texel's colour, times its opacity.
    #[inline(always)]
    fn of<S: Simd>(&self, texel: [Q15s<S>; 4], opacity: Q15s<S>) -> Triple<S> {
        let simd = opacity.simd();
        let [across, up, brightness, _] = texel;
        let [across, up] = [across.max(q(-0.499)).doubled(1), up.max(q(-0.499)).doubled(1)];
        let normal = Triple([across, up, ((across * across + up * up) * q(0.7)).rest()]);
        let facing =
            (normal.dot(self.towards_key) * const { 1.0 - TRANSLUCENCY } + TRANSLUCENCY).positive();
        let sky = normal.dot(self.sky.0) + self.sky.1;
        let [open_sky, key] = self.lights;
        let light = Triple::splat(simd, open_sky) * sky + Triple::splat(simd, key) * facing;
        let leaf = (brightness + opacity * const { DARKEST_LEAF / 2.0 }).positive();
        let color = Triple::splat(simd, self.leaf) * leaf
            + Triple::splat(simd, self.bark) * (-brightness).positive();
        (color.doubled(1) * light).doubled(2) + Triple::splat(simd, self.haze) * opacity
    }
}
