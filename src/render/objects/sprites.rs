//! Plants and boulders, drawn from pictures of them with normals.
//!
//! A plant is its side view, stood upright and turned to the eye. From above, its top view is laid
//! level through its crown as well. Sprites go from near to far, each under those before it, so a
//! thick forest costs little more than its first rows.

use std::ops::Range;

use glam::{Mat2, Vec2, Vec3};

use super::{Canvas, Surroundings};
use crate::{
    Filter, Object, Shape,
    fixed_point::Share,
    noise::ramp,
    render::{
        texture::{
            Atlas, Phases, SPRITES, Sampler, Spot, TILE_ROWS, Texels,
            catalogue::{self, ROOT_DEPTH, SIDE, Species},
        },
        view::Lens,
    },
    simd::*,
};

const BARK: Vec3 = Vec3::new(0.58, 0.52, 0.44);
/// A page's brightness of 1 is this many times the object's colour.
const BRIGHTEST: f32 = 1.75;
/// The sines of the angles over which the top view fades in, and the side view out.
const TOP_FADES: [f32; 2] = [0.3, 0.62];
const SIDE_FADES: [f32; 2] = [0.97, 0.88];
/// A plant fades away between these depths, in its heights, so that flying through it is no blur.
const NEAR_FADES: [f32; 2] = [0.3, 0.36];
/// A pixel takes a sprite's depth once less than this of what is behind it shows.
const SOLID: Share = q(0.06);

/// One view of a plant.
pub struct Sprite {
    pub(super) depth: f32,
    columns: Range<u16>,
    pub(super) rows: Range<u16>,
    page: u8,
    /// From the screen, measured from `corner`, to shares of the page.
    to_page: Mat2,
    corner: Vec2,
    /// The directions across the page, up it, and out of it.
    axes: [Vec3; 3],
    offset: Vec3,
    color: [u8; 3],
    sunlight: f32,
    opacity: f32,
}

/// A sprite's colours in fixed point. The lit ones are at half their value.
struct Paint {
    towards_key: [Uniform; 3],
    upwards: [Uniform; 3],
    /// In the open sky's light, and what the key light adds.
    leaf: [[Uniform; 3]; 2],
    bark: [[Uniform; 3]; 2],
    haze: [Uniform; 3],
    opacity: Uniform,
    footprint: Share,
}

/// Blocks of two rows that wait to be painted together.
struct Blocks<S: Simd> {
    count: usize,
    corners: [[usize; 2]; TILE_ROWS],
    places: [[Shares<S>; 2]; TILE_ROWS],
    shown: [S::mask16s; TILE_ROWS],
    sampler: Sampler<S>,
    texels: Texels<S>,
}

fn species(shape: Shape) -> Option<Species> {
    match shape {
        Shape::Conifer => Some(catalogue::CONIFER),
        Shape::Broadleaf => Some(catalogue::BROADLEAF),
        Shape::Palm => Some(catalogue::PALM),
        Shape::Cactus => Some(catalogue::CACTUS),
        Shape::Rock => Some(catalogue::BOULDER),
        _ => None,
    }
}

impl Sprite {
    /// Adds the views of an object that is given from the eye, unless it is a mesh or out of sight.
    #[inline]
    pub fn place(
        sprites: &mut Vec<Self>,
        lens: &Lens,
        object: &Object,
        foot: Vec3,
        sunlight: f32,
        opacity: f32,
    ) {
        let Some(species) = species(object.shape) else { return };
        let project = |offset: Vec3| lens.project(offset.as_dvec3()).as_vec3();
        let crown = foot + Vec3::Z * (species.crown_height * object.size);
        let middle = project(crown);
        let opacity = opacity * ramp(NEAR_FADES[0], NEAR_FADES[1], middle.z / object.size);
        if opacity.is_nan() || opacity <= 0.0 {
            return;
        }
        let on_screen = |point: Vec3| point.truncate() / point.z.max(0.5 * middle.z);
        let centre = on_screen(middle);
        // The bearing that it faces picks its variant, and whether that is mirrored.
        let bearing = object.yaw_degrees as u8;
        let mut add =
            |page: usize, corner: Vec2, sides: [Vec2; 2], axes, nearer: f32, share: f32| {
                let least = corner + sides[0].min(Vec2::ZERO) + sides[1].min(Vec2::ZERO);
                let most = corner + sides[0].max(Vec2::ZERO) + sides[1].max(Vec2::ZERO);
                let pixel = |at: f32, axis: usize| ((at + 0.5) as u16).min(lens.size[axis] as u16);
                let [columns, rows] =
                    [0, 1].map(|axis| pixel(least[axis], axis)..pixel(most[axis], axis));
                if share > 0.0
                    && !columns.is_empty()
                    && !rows.is_empty()
                    && sides[0].perp_dot(sides[1]).abs() > 0.1
                {
                    sprites.push(Self {
                        depth: (middle.z - nearer * species.radius * object.size)
                            .max(0.5 * middle.z),
                        columns,
                        rows,
                        page: (species.first_page + page) as u8,
                        to_page: Mat2::from_cols(sides[0], sides[1]).inverse(),
                        corner,
                        axes,
                        offset: crown,
                        color: object.color,
                        sunlight,
                        opacity: opacity * share,
                    });
                }
            };

        let steepness = crown.z.abs() / crown.length();
        let outwards = (-crown.truncate()).normalize_or(Vec2::Y).extend(0.0);
        let right = outwards.cross(Vec3::Z) * if bearing & 2 == 0 { 1.0 } else { -1.0 };
        let [root, top] = [-ROOT_DEPTH, 1.0]
            .map(|height| on_screen(project(foot + Vec3::Z * (height * object.size))));
        // True perspective would shear a picture that is close by, so it is only scaled and turned.
        let pixels = lens.focal_pixels.as_vec2() * (species.radius * object.size / middle.z);
        let turn = Vec2::new(right.dot(lens.right.as_vec3()), -right.dot(lens.up.as_vec3()))
            .normalize_or(Vec2::X);
        let half = turn * pixels;
        let share = ramp(SIDE_FADES[0], SIDE_FADES[1], steepness);
        add(
            usize::from(bearing & 1),
            root - half,
            [2.0 * half, top - root],
            [right, Vec3::Z, outwards],
            0.5,
            share,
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
            let share = ramp(TOP_FADES[0], TOP_FADES[1], steepness);
            add(
                2,
                centre - halves[0] - halves[1],
                halves.map(|half| 2.0 * half),
                [east, south, Vec3::Z],
                nearer,
                share,
            );
        }
    }

    #[inline(always)]
    fn paint(&self, around: &Surroundings) -> Paint {
        let glow = around.glow(self.offset, self.sunlight);
        let lit = |color: Vec3| [q3(color * glow.ambient * 0.6), q3(color * glow.direct * 0.5)];
        let within = |way: Vec3| {
            q3(Vec3::new(self.axes[0].dot(way), self.axes[1].dot(way), self.axes[2].dot(way)))
        };
        let leaf = Vec3::from(self.color.map(f32::from)) / 256.0;
        let per_pixel = self.to_page.transpose();
        let widest = per_pixel.x_axis.length_squared().max(per_pixel.y_axis.length_squared());
        // A float's bits are close to its logarithm. Half of that undoes the square.
        let footprint =
            ((widest * (0.5 * (SIDE * SIDE) as f32)).to_bits() as i32 - (127 << 23)) >> 14;
        Paint {
            towards_key: within(around.light.towards_key),
            upwards: within(Vec3::Z),
            leaf: lit(around.light.drained(leaf) * BRIGHTEST),
            bark: lit(around.light.drained(BARK)),
            haze: q3(glow.haze),
            opacity: Uniform::new(self.opacity),
            footprint: Share::from_bits(footprint.clamp(0, i16::MAX.into()) as i16),
        }
    }
}

#[inline(never)]
pub fn draw<'a, S: Simd>(
    simd: S,
    around: &Surroundings,
    sprites: impl Iterator<Item = &'a Sprite>,
    canvas: &mut Canvas,
) {
    let atlas = &Atlas::new(&SPRITES, Filter::Bilinear);
    vectorized!(simd, {
        let zero = Share::ZERO.lanes(simd);
        let mut blocks = Blocks {
            count: 0,
            corners: [[0; 2]; TILE_ROWS],
            places: [[zero; 2]; TILE_ROWS],
            shown: [zero.exceeds(zero); TILE_ROWS],
            sampler: Sampler::new(simd),
            texels: [[zero; 4]; TILE_ROWS],
        };
        let lanes: S::f32s = counting(simd).to_float();
        let width = S::u32s::LEN;
        for sprite in sprites {
            let rows = usize::from(sprite.rows.start).max(canvas.rows.start)
                ..usize::from(sprite.rows.end).min(canvas.rows.end);
            let mut paint = None;
            // Blocks keep to one grid, so that no pixel depends on their width.
            let columns =
                usize::from(sprite.columns.start) / width * width..sprite.columns.end.into();
            let mut corners = columns
                .step_by(width)
                .flat_map(|x| (rows.start & !1..rows.end).step_by(2).map(move |y| [x, y]));
            loop {
                blocks.count = 0;
                for corner in corners.by_ref() {
                    blocks.offer(sprite, canvas, corner, lanes);
                    if blocks.count == TILE_ROWS {
                        break;
                    }
                }
                if blocks.count == 0 {
                    break;
                }
                if paint.is_none() {
                    paint = Some(sprite.paint(around));
                }
                if let Some(paint) = &paint {
                    blocks.paint(atlas, sprite, paint, canvas);
                }
            }
        }
    })
}

impl<S: Simd> Blocks<S> {
    /// Takes a block if any of it is inside the sprite, and not hidden.
    #[inline(always)]
    fn offer(
        &mut self,
        sprite: &Sprite,
        canvas: &Canvas,
        [column, row]: [usize; 2],
        lanes: S::f32s,
    ) {
        let simd = lanes.token();
        let first = (row - canvas.rows.start) * canvas.stride + column;
        let upper: S::f32s =
            S::u32s::from_slice(simd, &canvas.depths[first..][..S::u32s::LEN]).bitcast();
        let lower: S::f32s =
            S::u32s::from_slice(simd, &canvas.depths[first + canvas.stride..][..S::u32s::LEN])
                .bitcast();
        let mut shown = upper.simd_gt(sprite.depth).narrow(lower.simd_gt(sprite.depth));
        if !shown.any_true() {
            return;
        }
        let x = lanes + column as i32 as f32;
        let inside =
            x.simd_ge(f32::from(sprite.columns.start)) & x.simd_lt(f32::from(sprite.columns.end));
        shown &= inside.narrow(inside);
        let x = x + (0.5 - sprite.corner.x);
        let y = row as i32 as f32 + 0.5 - sprite.corner.y;
        for (axis, place) in self.places[self.count].iter_mut().enumerate() {
            let per_row = sprite.to_page.y_axis[axis];
            let upper = x * sprite.to_page.x_axis[axis] + y * per_row;
            *place = Shares::from_floats([upper, upper + per_row]);
            shown &= place.exceeds(Share::ZERO) & place.rest().exceeds(Share::ZERO);
        }
        self.corners[self.count] = [column, row];
        self.shown[self.count] = shown;
        self.count += usize::from(shown.any_true());
    }

    #[inline(always)]
    fn paint(&mut self, atlas: &Atlas, sprite: &Sprite, paint: &Paint, canvas: &mut Canvas) {
        let simd = self.shown[0].token();
        self.sampler.read(
            atlas,
            &mut self.texels[..self.count],
            #[inline(always)]
            |block| {
                let [across, up] = self.places[block];
                Spot {
                    place: [Phases::of_shares(across), Phases::of_shares(up)],
                    footprint: paint.footprint.lanes(simd),
                    page: S::i16s::splat(simd, sprite.page.into()),
                }
            },
        );
        for (block, &[across, up, brightness, opacity]) in
            self.texels[..self.count].iter().enumerate()
        {
            let opacity = Share::ZERO.lanes(simd).replace(self.shown[block], opacity + q(0.5));
            if !opacity.exceeds(Share::ZERO).any_true() {
                continue;
            }
            let [across, up] = [across.max(q(-0.499)).doubled(1), up.max(q(-0.499)).doubled(1)];
            let normal = Triple([across, up, ((across * across + up * up) * q(0.7)).rest()]);
            // Some light comes through the leaves.
            let facing = (normal.dot(paint.towards_key) * q(0.78) + q(0.22)).positive();
            let sky = normal.dot(paint.upwards) * q(0.2) + q(0.8);
            let leaf = (Triple::splat(simd, paint.leaf[0]) * sky
                + Triple::splat(simd, paint.leaf[1]) * facing)
                * brightness.positive();
            let bark = (Triple::splat(simd, paint.bark[0]) * sky
                + Triple::splat(simd, paint.bark[1]) * facing)
                * (-brightness).positive();
            let color = (leaf + bark).doubled(2) + Triple::splat(simd, paint.haze) * opacity;
            self.lay_under(canvas, block, color, opacity, paint.opacity, sprite.depth);
        }
    }

    /// Puts a colour that is already weighted by its opacity between a pixel's earlier sprites and
    /// what is behind them.
    #[inline(always)]
    fn lay_under(
        &self,
        canvas: &mut Canvas,
        block: usize,
        color: Triple<S>,
        opacity: Shares<S>,
        fade: Uniform,
        depth: f32,
    ) {
        let simd = opacity.simd();
        let len = S::u32s::LEN;
        let [column, row] = self.corners[block];
        let row = row - canvas.rows.start;
        let padded = [row * canvas.stride + column, (row + 1) * canvas.stride + column];
        // The frame may end inside a block.
        let end = canvas.pixels.len();
        let [upper, lower] = [row, row + 1]
            .map(|row| (row * canvas.width + column).min(end)..((row + 1) * canvas.width).min(end));
        let before: [S::u32s; 2] =
            [load(simd, &canvas.pixels[upper.clone()]), load(simd, &canvas.pixels[lower.clone()])];
        let behind: [S::u32s; 2] =
            [load(simd, &canvas.behind[padded[0]..]), load(simd, &canvas.behind[padded[1]..])];
        let (pixels, _) = Triple::from_pixels(before);
        let (ground, shows) = Triple::from_pixels(behind);

        let is_touched = opacity.exceeds(Share::ZERO);
        let weight = (shows * fade).replace(!is_touched, Share::ZERO);
        let pixels =
            (pixels + (color - ground * opacity) * weight + [q(0.5 / 256.0); 3]).to_pixels();
        let shows = (shows - weight * opacity + q(0.5 / 256.0)).positive();
        let is_solid = (is_touched & !shows.exceeds(SOLID)).widen();
        let top_bytes = (shows.0 >> 7).cast_unsigned().widen();
        for (half, (range, is_solid, top_byte)) in
            [(upper, is_solid.0, top_bytes.0), (lower, is_solid.1, top_bytes.1)]
                .into_iter()
                .enumerate()
        {
            store(pixels[half], &mut canvas.pixels[range]);
            store(
                (behind[half] & crate::color::RGB_MASK) | (top_byte << 24),
                &mut canvas.behind[padded[half]..],
            );
            let depths = &mut canvas.depths[padded[half]..][..len];
            is_solid
                .select(S::u32s::splat(simd, depth.to_bits()), S::u32s::from_slice(simd, depths))
                .store_slice(depths);
        }
    }
}
