//! A model's shadow. Each caster has two: a shadow map from the key light, and straight below it a
//! soft patch for the sky that it hides, which is how a pilot judges height.

use std::{ops::Range, sync::LazyLock};

use glam::{Mat3, Vec2, Vec3};

use super::{
    canvas::{Area, Canvas, columns_from},
    instance::Instance,
    landing::{Kind, LEAST_SINE, Landing},
    lighting::Surroundings,
    shadow_map::{STRIDE, ShadowMap, span},
};
use crate::{fixed_point::Q15, interpolate::smoothstep, render::view::Lens, simd::*};

/// What a patch's radius gains for each unit that its caster rises.
const PATCH_SPREAD: f32 = 0.08;
/// The AO in the middle of a patch, and in a cast shadow, which hides the bright sky round
/// the sun too.
const PATCH_AO: f32 = -1.1;
const CAST_AO: f32 = -0.3;
/// The fewest texels to a side of a shadow map, and the fewest for each pixel of its radius.
const LEAST_SIDE: usize = 8;
const TEXELS_PER_PIXEL: f32 = 1.5;
/// The ground is searched for a shadow in strips of this many rows.
const STRIP_ROWS: usize = 8;
/// A shadow fades out at the ends of its length, which is this many times what level ground needs.
const FADING_ROOM: f32 = 1.25;
/// How much of a plant's crown a caster is taken to shade, and how many radii from the middle of
/// the shadow that has ended.
const CROWN_FRACTION: f32 = 0.6;
const CROWN_REACH: f32 = 1.5;

/// The map that all patches share.
static PATCH: LazyLock<[u32; 16 * STRIDE]> = LazyLock::new(|| {
    let mut texels = [0; 16 * STRIDE];
    ShadowMap { texels: &mut texels }.fill(|at| smoothstep(1.0, 0.0, at.length()));
    texels
});

#[derive(Clone, Copy)]
pub enum Receiver {
    Ground,
    Mesh,
}

pub struct Shadow {
    pub kind: Kind,
    /// Its caster's number among the caller's objects.
    pub object: usize,
    /// Where it may be on the ground.
    pub area: Area,
    depths: [f32; 2],
    /// Among its list's. A patch has none there.
    texels: Range<usize>,
    /// The caster's, from the eye.
    centre: Vec3,
    /// From there to radii across and down the shadow map, and towards the light.
    to_light: Mat3,
    /// One radius towards the light.
    axis: Vec3,
    /// In those axes: the first pixel's ray, what a column and a row add to it, and the eye.
    rays: [Vec3; 4],
    /// How many radii towards the light its middle is, and how far from there it may reach.
    landing: f32,
    reach: f32,
    strength: f32,
    /// What full shadow takes from each of the ground's colours, once the haze is left out.
    pub dimming: Vec3,
    haze: Vec3,
}

impl Shadow {
    /// It adds its map to `texels`. `None` if it is out of sight, or in the terrain's own shadow.
    /// `places` is memory to reuse.
    pub fn new(
        around: &Surroundings,
        instance: &Instance,
        landing: &Landing,
        texels: &mut Vec<u32>,
        places: &mut Vec<Vec3>,
    ) -> Option<Self> {
        let (lens, kind) = (&around.view.lens, landing.kind);
        let spread = if kind == Kind::Patch { PATCH_SPREAD } else { 0.0 };
        let radius = instance.radius * (1.0 + spread * landing.distance);
        let sine = landing.normal.dot(landing.towards_light).max(LEAST_SINE);
        let [first, middle] =
            [landing.distance, landing.centre_distance].map(|it| it * instance.radius / radius);
        let last = middle + (1.0 / sine).max(middle - first).min(1.0 / LEAST_SINE);
        let (depth, reach) = (first.midpoint(last), FADING_ROOM * (last - first) / 2.0 + 1.0);
        let axis = landing.towards_light * radius;
        // It may fall on a mesh anywhere on its way down.
        let half = axis * (depth + reach) / 2.0;
        area_of_rod(lens, instance.centre - half, half, radius)?;
        let area = area_of_rod(lens, instance.centre - axis * depth, axis * reach, radius);
        let (across, down) = landing.towards_light.any_orthonormal_pair();
        let to_light = Mat3::from_cols(across, down, landing.towards_light).transpose() / radius;
        let [ray, per_column, per_row] = lens.pixel_rays().map(|ray| ray.as_vec3());
        let first = texels.len();
        let dimming = if kind == Kind::Cast {
            let sunlight = Some(around.sunlight(instance.centre)).filter(|&it| it > 0.0)?;
            let side = ((TEXELS_PER_PIXEL * landing.pixels) as usize).clamp(LEAST_SIDE, STRIDE);
            texels.resize(first + side.next_power_of_two() * STRIDE, 0);
            let mut map = ShadowMap { texels: &mut texels[first..] };
            map.trace(around, instance, to_light, places);
            around.dimming(landing.normal, [sunlight, 0.0], CAST_AO * sunlight)
        } else {
            around.dimming(landing.normal, [1.0; 2], PATCH_AO)
        };
        let forward = lens.forward.as_vec3();
        // A map's corners are farther out than its radius.
        let half_depth = (axis.dot(forward) * reach).abs() + 1.5 * radius;
        Some(Self {
            kind,
            object: instance.object,
            area: area.unwrap_or_default(),
            depths: [-half_depth, half_depth]
                .map(|it| it + (instance.centre - axis * depth).dot(forward)),
            texels: first..texels.len(),
            centre: instance.centre,
            to_light,
            axis,
            rays: [ray, per_column, per_row, -instance.centre].map(|way| to_light * way),
            landing: -depth,
            reach,
            strength: landing.strength,
            dimming,
            haze: around.lighting(landing.offset, 0.0).haze,
        })
    }

    /// From its list's texels.
    #[inline(always)]
    pub fn map<'a>(&self, texels: &'a [u32]) -> &'a [u32] {
        match self.kind {
            Kind::Cast => &texels[self.texels.clone()],
            Kind::Patch => &*PATCH,
        }
    }

    /// Where on the screen it may fall on a mesh.
    pub fn area_on(&self, lens: &Lens, mesh: &Instance) -> Option<Area> {
        let (place, radius) = (self.to_light * (mesh.centre - self.centre), self.axis.length());
        let reach = mesh.radius / radius;
        let (top, bottom) =
            ((place.z + reach).min(1.0), (place.z - reach).max(self.landing - self.reach));
        if top <= bottom || place.truncate().length() >= 1.0 + reach {
            return None;
        }
        let middle = self.centre + self.axis * top.midpoint(bottom);
        area_of_rod(lens, middle, self.axis * (top - bottom) / 2.0, radius)
    }

    /// The fraction of its light that a plant's crown loses.
    pub fn on_crown(&self, crown: Vec3) -> Vec3 {
        let place = self.to_light * (crown - self.centre);
        let is_below = smoothstep(0.0, -1.0, place.z)
            * smoothstep(-2.0, -1.0, (place.z - self.landing) / self.reach);
        let fraction = CROWN_FRACTION * smoothstep(CROWN_REACH, 0.0, place.truncate().length());
        self.dimming * (self.strength * fraction * is_below)
    }

    /// Holds all that it may darken.
    pub fn level_box(&self) -> [Vec2; 2] {
        let [top, bottom] = [0.0, self.landing - 2.0 * self.reach]
            .map(|radii| (self.centre + self.axis * radii).truncate());
        let margin = CROWN_REACH * self.axis.length();
        [top.min(bottom) - margin, top.max(bottom) + margin]
    }

    #[inline(always)]
    pub fn draw<S: Simd>(&self, simd: S, texels: &[u32], canvas: &mut Canvas) {
        let rows = self.area.rows_in(&canvas.rows);
        for first in (rows.start & !1..rows.end).step_by(STRIP_ROWS) {
            let strip = first..rows.end.next_multiple_of(2).min(first + STRIP_ROWS);
            for column in self.area.vectors::<S>() {
                if self.may_touch(simd, canvas, column, strip.clone()) {
                    for row in strip.clone().step_by(2) {
                        self.darken(simd, texels, [column, row], canvas);
                    }
                }
            }
        }
    }

    /// Whether any ground in a vector's strip may be in its light's way. Most of its area has none.
    #[inline(always)]
    fn may_touch<S: Simd>(
        &self,
        simd: S,
        canvas: &Canvas,
        column: usize,
        rows: Range<usize>,
    ) -> bool {
        let [mut near, mut far] = [S::f32s::splat(simd, f32::MAX), S::f32s::splat(simd, 0.0)];
        for row in rows.clone().step_by(2) {
            let [upper, lower] = canvas.depths_at(simd, [column, row]);
            (near, far) = (near.min(upper.min(lower)), far.max(upper.max(lower)));
        }
        (near, far) = (near.max(self.depths[0]), far.min(self.depths[1]));
        let mut may_touch = near.simd_le(far);
        let [first, per_column, per_row, eye] = self.rays;
        let half_rows = rows.len() as i32 as f32 / 2.0;
        let (x, middle) = (
            columns_from(simd, column),
            first + per_row * (rows.start as i32 as f32 + half_rows - 0.5),
        );
        for axis in 0..2 {
            let ray = x * per_column[axis] + middle[axis];
            let slack = (ray * (far - near) * 0.5).abs() + far * (per_row[axis] * half_rows).abs();
            may_touch &= (ray * (near + far) * 0.5 + eye[axis]).abs().simd_lt(slack + 1.01);
        }
        may_touch.any_true()
    }

    #[inline(always)]
    fn darken<S: Simd>(
        &self,
        simd: S,
        texels: &[u32],
        corner @ [column, row]: [usize; 2],
        canvas: &mut Canvas,
    ) {
        let depths = canvas.depths_at(simd, corner);
        let Some(stopped) =
            self.stopped(simd, texels, &self.area, corner, depths, Receiver::Ground)
        else {
            return;
        };
        // Light is stopped only once. Each row of a block has room for what one kind has stopped.
        let index = canvas.index([column, row + self.kind as usize]);
        let room = &mut canvas.behind[index..][..S::u32s::LEN];
        let before = Q15s::<S>(S::u32s::from_slice(simd, room).bitcast());
        before.max(stopped).0.bitcast::<S::u32s>().store_slice(room);
        // What is left of the colour is the less for that, so more of it must go.
        let dimming = Triple::splat(simd, q3(self.dimming));
        let more = dimming * (stopped - before).positive();
        let colors = canvas.colors_at(simd, corner);
        canvas.set_colors(
            corner,
            colors - (colors - q3(self.haze)) * (more + more * dimming * before),
        );
    }

    /// The fraction of the light that does not reach a block's depths, within an area. `None` if all
    /// of it does.
    #[inline(always)]
    pub fn stopped<S: Simd>(
        &self,
        simd: S,
        texels: &[u32],
        area: &Area,
        [column, row]: [usize; 2],
        depths: [S::f32s; 2],
        receiver: Receiver,
    ) -> Option<Q15s<S>> {
        let span = span(texels.len() / STRIDE);
        // The ground is only near the landing. A mesh may be anywhere above that, and may touch the
        // caster, so it counts as a texel nearer to the light.
        let (highest, bias) = match receiver {
            Receiver::Ground => (f32::MAX, 0.0),
            Receiver::Mesh => (0.0, 2.0 / span),
        };
        let [first, per_column, per_row, eye] = self.rays;
        let (x, per_reach) = (columns_from(simd, column), self.reach.recip());
        let [mut across, mut down, mut towards, mut strayed] = [depths; 4];
        let mut is_inside = [area.holds::<S>(x); 2];
        for half in 0..2 {
            let ray = first + per_row * (row + half) as i32 as f32;
            across[half] = (x * per_column.x + ray.x) * depths[half] + eye.x;
            down[half] = (x * per_column.y + ray.y) * depths[half] + eye.y;
            let height = (x * per_column.z + ray.z) * depths[half] + eye.z;
            towards[half] = (height + bias) * 0.5;
            strayed[half] = ((height - self.landing) * per_reach).min(highest);
            is_inside[half] &= across[half].abs().simd_lt(1.0)
                & down[half].abs().simd_lt(1.0)
                & strayed[half].abs().simd_lt(1.0);
        }
        let is_inside = is_inside[0].narrow(is_inside[1]);
        if !is_inside.any_true() {
            return None;
        }
        // Texels, with seven fraction bits.
        let half_span = Uniform::new(span / 512.0);
        let [mut x, mut y] = [Q15s::<S>::from_floats(across), Q15s::from_floats(down)];
        x = (x * half_span + half_span).replace(!is_inside, Q15::ZERO);
        y = (y * half_span + half_span).replace(!is_inside, Q15::ZERO);
        let indices = ((y.0 >> 7) * STRIDE as i16 + (x.0 >> 7)).cast_unsigned().widen();
        let taps = Taps { indices: indices.into(), east: x.0 & 127, south: Q15s((y.0 & 127) << 8) };
        let mut filtered = [[x; 4]];
        filter_texels::<S, STRIDE>(texels, &[taps], &[0], &mut filtered);
        let [[stopped, front, ..]] = filtered;

        let is_behind = front.exceeds(Q15s::from_floats(towards));
        let fade = Q15s::<S>::from_floats(strayed).squared(3).rest() * Uniform::new(self.strength);
        Some(((stopped + q(0.5)) * fade).replace(!(is_inside & is_behind), Q15::ZERO))
    }
}

/// The part of the screen that a rod with round ends may touch. `half` runs from its middle to an end.
fn area_of_rod(lens: &Lens, middle: Vec3, half: Vec3, radius: f32) -> Option<Area> {
    let whole = half.length() + radius;
    if !lens.may_see(middle.as_dvec3(), whole.into()) {
        return None;
    }
    let area = if middle.dot(lens.forward.as_vec3()) > whole {
        Area::of_ball(lens, middle - half, radius).joined(Area::of_ball(
            lens,
            middle + half,
            radius,
        ))
    } else {
        Area::of_ball(lens, middle, whole)
    };
    area.touches(&area).then_some(area)
}
