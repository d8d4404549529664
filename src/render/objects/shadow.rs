//! Models' shadows. Each caster has two: a shadow map from the key light, and straight below it a
//! soft patch for the sky that it hides, which is how a pilot judges height.

use std::ops::Range;

use glam::{DVec3, Mat3, Vec2, Vec3};

use super::{
    canvas::{Area, Canvas, columns_from},
    instance::Instance,
    lighting::Surroundings,
    shadow_map::{STRIDE, ShadowMap, span},
};
use crate::{
    fixed_point::Q15,
    interpolate::smoothstep,
    render::{slabs::Slabs, view::Lens},
    simd::*,
};

/// Each kind fades away between these distances from its caster, in the caster's radii.
const CAST_FADES: [f32; 2] = [20.0, 80.0];
const PATCH_FADES: [f32; 2] = [0.0, 24.0];
/// What a patch's radius gains for each unit that its caster rises.
const PATCH_SPREAD: f32 = 0.08;
/// The AO in the middle of a patch, and in a cast shadow, which hides the bright sky round
/// the sun too.
const PATCH_AO: f32 = -1.1;
const CAST_AO: f32 = -0.3;
/// The fewest texels to a side of a shadow map.
const LEAST_SIDE: usize = 16;
/// A shadow's radius on the screen must be this many pixels.
const SMALLEST_PIXELS: f32 = 1.0;
/// A light that grazes the ground is taken to meet it at this sine, which limits a shadow's length.
const LEAST_SINE: f32 = 0.12;
/// A shadow fades out at the ends of its length, which is this many times what level ground needs.
const FADING_ROOM: f32 = 1.25;
/// How much of a plant's crown a caster is taken to shade, and how many radii from the middle of
/// the shadow that has ended.
const CROWN_FRACTION: f32 = 0.6;
const CROWN_REACH: f32 = 1.5;
/// Threads share the casters out in this many lists.
const LISTS: usize = 4;

/// A frame's shadows. Each has a number: its list's, plus [`LISTS`] times its own there.
#[derive(Default)]
pub struct Shadows {
    pub lists: [ShadowList; LISTS],
    slabs: Slabs,
}

#[derive(Default)]
pub struct ShadowList {
    shadows: Vec<Shadow>,
    /// Of all their shadow maps.
    texels: Vec<u32>,
    places: Vec<Vec3>,
}

/// A shadow that may fall on a mesh, and where on the screen.
pub struct Falling {
    shadow: usize,
    pub area: Area,
}

struct Shadow {
    kind: Kind,
    /// Its caster's number among the caller's objects.
    object: usize,
    /// Where it may be on the ground.
    area: Area,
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
    dimming: Vec3,
    haze: Vec3,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Cast,
    Patch,
}

/// Where the line from a light past the lowest edge of a caster's ball meets the ground.
struct Landing {
    towards_light: Vec3,
    /// From the eye.
    offset: Vec3,
    /// From the caster, in its radii.
    distance: f32,
    /// The same for the line through its centre, which goes much farther down a slope.
    centre_distance: f32,
    normal: Vec3,
    /// The shadow's opacity.
    strength: f32,
}

impl Landing {
    fn find(
        around: &Surroundings,
        instance: &Instance,
        towards_light: Vec3,
        fades: [f32; 2],
    ) -> Option<Self> {
        let view = around.view;
        let fall = |from: Vec3| {
            let (from, way) =
                (view.eye + view.lens.unbent(from.as_dvec3()), -towards_light.as_dvec3());
            let point =
                view.terrain.cast(from.into(), way.into(), (fades[1] * instance.radius).into())?;
            Some((point, from.distance(point.into()) as f32 / instance.radius))
        };
        let downwards = (towards_light * towards_light.z - Vec3::Z).normalize_or_zero();
        let (point, distance) = fall(instance.centre + downwards * instance.radius)?;
        let offset = view.lens.bent(DVec3::from(point) - view.eye).as_vec3();
        (instance.pixels_at(&view.lens, offset) > SMALLEST_PIXELS).then(|| Self {
            towards_light,
            offset,
            distance,
            centre_distance: fall(instance.centre)
                .map_or(distance, |(_, centre)| centre.max(distance)),
            normal: DVec3::from(view.terrain.normal_at(point[0], point[1])).as_vec3(),
            strength: instance.opacity * smoothstep(fades[1], fades[0], distance),
        })
    }
}

impl ShadowList {
    /// Lists the shadows of one of [`LISTS`] parts of the caller's objects.
    pub fn of_objects(&mut self, around: &Surroundings, part: usize) {
        self.shadows.clear();
        self.texels.clear();
        for (number, object) in around.objects.iter().enumerate().skip(part).step_by(LISTS) {
            if object.shape.model().is_some_and(|model| model.casts_shadow)
                && let Some(instance) = Instance::new(around, number)
            {
                self.cast(around, &instance);
            }
        }
    }

    /// Adds those of a caster's shadows that may be seen.
    fn cast(&mut self, around: &Surroundings, instance: &Instance) {
        let lens = &around.view.lens;
        if let Some(landing) = Landing::find(around, instance, around.light.towards_key, CAST_FADES)
        {
            let side = (2.0 * instance.pixels_at(lens, landing.offset)) as usize;
            let side = side.clamp(LEAST_SIDE, STRIDE).next_power_of_two();
            if let Some(shadow) = self.add(around, instance, &landing, Kind::Cast, side) {
                let sunlight = around.sunlight(instance.centre);
                shadow.dimming =
                    around.dimming(landing.normal, [sunlight, 0.0], CAST_AO * sunlight);
                let (texels, to_light) = (shadow.texels.clone(), shadow.to_light);
                let mut map = ShadowMap { texels: &mut self.texels[texels] };
                map.trace(around, instance, to_light, &mut self.places);
            }
        }
        if let Some(landing) = Landing::find(around, instance, Vec3::Z, PATCH_FADES)
            && let Some(shadow) = self.add(around, instance, &landing, Kind::Patch, LEAST_SIDE)
        {
            shadow.dimming = around.dimming(landing.normal, [1.0; 2], PATCH_AO);
            let texels = shadow.texels.clone();
            ShadowMap { texels: &mut self.texels[texels] }
                .fill(|at| smoothstep(1.0, 0.0, at.length()));
        }
    }

    /// Adds a black shadow with an empty map, unless it is out of sight.
    fn add(
        &mut self,
        around: &Surroundings,
        instance: &Instance,
        landing: &Landing,
        kind: Kind,
        side: usize,
    ) -> Option<&mut Shadow> {
        let lens = &around.view.lens;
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
        let first = self.texels.len();
        self.texels.resize(first + side * STRIDE, 0);
        self.shadows.push(Shadow {
            kind,
            object: instance.object,
            area: area.unwrap_or_default(),
            texels: first..self.texels.len(),
            centre: instance.centre,
            to_light,
            axis,
            rays: [ray, per_column, per_row, -instance.centre].map(|way| to_light * way),
            landing: -depth,
            reach,
            strength: landing.strength,
            dimming: Vec3::ONE,
            haze: around.lighting(landing.offset, 0.0).haze,
        });
        self.shadows.last_mut()
    }
}

impl Shadows {
    /// Takes in its lists, once all are made.
    pub fn index(&mut self) {
        self.slabs.fill(self.lists.iter().enumerate().flat_map(
            |(list, ShadowList { shadows, .. })| {
                (list..).step_by(LISTS).zip(shadows.iter().map(Shadow::level_box))
            },
        ));
    }

    #[inline(always)]
    fn get(&self, number: usize) -> (&Shadow, &[u32]) {
        let list = &self.lists[number % LISTS];
        let shadow = &list.shadows[number / LISTS];
        (shadow, &list.texels[shadow.texels.clone()])
    }

    /// Whether any may be on the ground in these rows.
    pub fn reach(&self, rows: &Range<usize>) -> bool {
        let mut shadows = self.lists.iter().flat_map(|list| &list.shadows);
        shadows.any(|shadow| !shadow.area.rows_in(rows).is_empty())
    }

    /// Adds those that may fall on a mesh in these rows.
    ///
    /// A map is too coarse for a caster to shade itself. Nor does a caster take a patch, which is too
    /// wide to tell a turret on a hull from the ground under it.
    pub fn gather(
        &self,
        around: &Surroundings,
        mesh: &Instance,
        rows: &Range<usize>,
        falling: &mut Vec<Falling>,
    ) {
        let takes_patches = !around.model(mesh.object).casts_shadow;
        self.slabs.near(mesh.centre.truncate(), mesh.radius, |number| {
            let (shadow, _) = self.get(number);
            let (place, radius) =
                (shadow.to_light * (mesh.centre - shadow.centre), shadow.axis.length());
            let reach = mesh.radius / radius;
            let (top, bottom) =
                ((place.z + reach).min(1.0), (place.z - reach).max(shadow.landing - shadow.reach));
            if shadow.object != mesh.object
                && (shadow.kind == Kind::Cast || takes_patches)
                && place.truncate().length() < 1.0 + reach
                && bottom < top
            {
                let (middle, half) =
                    (shadow.axis * top.midpoint(bottom), shadow.axis * (top - bottom) / 2.0);
                let area = area_of_rod(&around.view.lens, shadow.centre + middle, half, radius);
                let area = area.filter(|area| !area.rows_in(rows).is_empty());
                falling.extend(area.map(|area| Falling { shadow: number, area }));
            }
        });
    }

    /// In a block of a mesh: the fraction of the key light that is stopped, and what patches take
    /// from each colour.
    #[inline(always)]
    pub fn on_mesh<S: Simd>(
        &self,
        simd: S,
        falling: &[Falling],
        corner: [usize; 2],
        depths: [S::f32s; 2],
    ) -> (Q15s<S>, Triple<S>) {
        let (mut most, mut dimming) = (Q15::ZERO.lanes(simd), [Q15::ZERO.lanes(simd); 3]);
        for Falling { shadow, area } in
            falling.iter().filter(|it| it.area.touches_block::<S>(corner))
        {
            let (shadow, texels) = self.get(*shadow);
            match shadow.stopped(simd, texels, area, corner, depths, Receiver::Mesh) {
                Some(stopped) if shadow.kind == Kind::Cast => most = most.max(stopped),
                Some(stopped) => {
                    for (most, own) in dimming.iter_mut().zip(q3(shadow.dimming)) {
                        *most = most.max(stopped * own);
                    }
                }
                None => (),
            }
        }
        (most, Triple(dimming))
    }

    /// The fraction of its light that is left to a plant's crown, which is in an area of the screen.
    #[inline]
    pub fn left_at(&self, crown: Vec3, area: &Area) -> Vec3 {
        let mut lost = [Vec3::ZERO; 2];
        self.slabs.near(crown.truncate(), 0.0, |number| {
            let (shadow, _) = self.get(number);
            if shadow.area.touches(area) {
                let place = shadow.to_light * (crown - shadow.centre);
                let is_below = smoothstep(0.0, -1.0, place.z)
                    * smoothstep(-2.0, -1.0, (place.z - shadow.landing) / shadow.reach);
                let fraction =
                    CROWN_FRACTION * smoothstep(CROWN_REACH, 0.0, place.truncate().length());
                let lost = &mut lost[shadow.kind as usize];
                *lost = lost.max(shadow.dimming * (shadow.strength * fraction * is_below));
            }
        });
        (1.0 - lost[0]) * (1.0 - lost[1])
    }

    /// Darkens the ground.
    #[inline(never)]
    pub fn draw<S: Simd>(&self, simd: S, canvas: &mut Canvas) {
        if !self.reach(&canvas.rows) {
            return;
        }
        canvas.behind.fill(0);
        vectorized!(simd, {
            for list in &self.lists {
                for shadow in &list.shadows {
                    if !shadow.area.rows_in(&canvas.rows).is_empty() {
                        shadow.draw(simd, &list.texels[shadow.texels.clone()], canvas);
                    }
                }
            }
        })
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

#[derive(Clone, Copy)]
enum Receiver {
    Ground,
    Mesh,
}

impl Shadow {
    /// Holds all that it may darken.
    fn level_box(&self) -> [Vec2; 2] {
        let [top, bottom] = [0.0, self.landing - 2.0 * self.reach]
            .map(|radii| (self.centre + self.axis * radii).truncate());
        let margin = CROWN_REACH * self.axis.length();
        [top.min(bottom) - margin, top.max(bottom) + margin]
    }

    #[inline(always)]
    fn draw<S: Simd>(&self, simd: S, texels: &[u32], canvas: &mut Canvas) {
        let (haze, dimming) = (q3(self.haze), q3(self.dimming));
        for corner @ [column, row] in canvas.blocks::<S>(&self.area) {
            let depths = canvas.depths_at(simd, corner);
            let Some(stopped) =
                self.stopped(simd, texels, &self.area, corner, depths, Receiver::Ground)
            else {
                continue;
            };
            // Light is stopped only once. Each row of a block has room for what one kind has stopped.
            let index = canvas.index([column, row + self.kind as usize]);
            let room = &mut canvas.behind[index..][..S::u32s::LEN];
            let before = Q15s::<S>(S::u32s::from_slice(simd, room).bitcast());
            before.max(stopped).0.bitcast::<S::u32s>().store_slice(room);
            // What is left of the colour is the less for that, so more of it must go.
            let more = Triple::splat(simd, dimming) * (stopped - before).positive();
            let more = more + more * dimming * before;
            let colors = canvas.colors_at(simd, corner);
            canvas.set_colors(corner, colors - (colors - haze) * more);
        }
    }

    /// The fraction of the light that does not reach a block's depths, within an area. `None` if all
    /// of it does.
    #[inline(always)]
    fn stopped<S: Simd>(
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
