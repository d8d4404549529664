//! Models' shadows. Each caster has two: a shadow map from the key light, and straight below it a
//! soft patch for the sky that it hides, which is how a pilot judges height.

use std::ops::Range;

use glam::{DVec2, DVec3, Mat3, Vec3};

use super::{
    canvas::{Area, Canvas, columns_from},
    instance::Instance,
    lighting::Surroundings,
    shadow_map::{STRIDE, ShadowMap, span},
};
use crate::{fixed_point::Q15, interpolate::smoothstep, render::view::Lens, simd::*};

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

/// A frame's shadows.
#[derive(Default)]
pub struct Shadows {
    shadows: Vec<Shadow>,
    /// Of all their shadow maps.
    texels: Vec<u32>,
    places: Vec<Vec3>,
}

struct Shadow {
    area: Area,
    texels: Range<usize>,
    /// The caster's, from the eye.
    centre: Vec3,
    /// From there to radii across and down the shadow map, and towards the light.
    to_light: Mat3,
    /// How many radii towards the light its middle is, and how far from there it may reach.
    landing: f32,
    reach: f32,
    /// What full shadow takes from each colour, once the haze is left out.
    dimming: Vec3,
    haze: Vec3,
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

impl Shadows {
    pub fn clear(&mut self) {
        self.shadows.clear();
        self.texels.clear();
    }

    pub fn areas(&self) -> impl Iterator<Item = &Area> {
        self.shadows.iter().map(|shadow| &shadow.area)
    }

    /// Adds those of a caster's shadows that may be seen.
    pub fn cast(&mut self, around: &Surroundings, instance: &Instance) {
        let lens = &around.view.lens;
        if let Some(landing) = Landing::find(around, instance, around.light.towards_key, CAST_FADES)
        {
            let side = (2.0 * instance.pixels_at(lens, landing.offset)) as usize;
            let side = side.clamp(LEAST_SIDE, STRIDE).next_power_of_two();
            if let Some(shadow) = self.add(around, instance, &landing, instance.radius, side) {
                let sunlight = around.sunlight(instance.centre);
                shadow.dimming *=
                    around.dimming(landing.normal, [sunlight, 0.0], CAST_AO * sunlight);
                let (texels, to_light) = (shadow.texels.clone(), shadow.to_light);
                ShadowMap { texels: &mut self.texels[texels] }.trace(
                    instance,
                    to_light,
                    &mut self.places,
                );
            }
        }
        if let Some(landing) = Landing::find(around, instance, Vec3::Z, PATCH_FADES) {
            let radius = instance.radius * (1.0 + PATCH_SPREAD * landing.distance);
            if let Some(shadow) = self.add(around, instance, &landing, radius, LEAST_SIDE) {
                shadow.dimming *= around.dimming(landing.normal, [1.0; 2], PATCH_AO);
                let texels = shadow.texels.clone();
                ShadowMap { texels: &mut self.texels[texels] }
                    .fill(|at| smoothstep(1.0, 0.0, at.length()));
            }
        }
    }

    /// Adds a black shadow with an empty map, unless it is out of sight.
    fn add(
        &mut self,
        around: &Surroundings,
        instance: &Instance,
        landing: &Landing,
        radius: f32,
        side: usize,
    ) -> Option<&mut Shadow> {
        let lens = &around.view.lens;
        let sine = landing.normal.dot(landing.towards_light).max(LEAST_SINE);
        let [first, middle] =
            [landing.distance, landing.centre_distance].map(|it| it * instance.radius / radius);
        let last = middle + (1.0 / sine).max(middle - first).min(1.0 / LEAST_SINE);
        let (depth, reach) = (first.midpoint(last), FADING_ROOM * (last - first) / 2.0 + 1.0);
        let axis = landing.towards_light * radius;
        let area = area_of_rod(lens, instance.centre - axis * depth, axis * reach, radius)?;
        let (across, down) = landing.towards_light.any_orthonormal_pair();
        let first = self.texels.len();
        self.texels.resize(first + side * STRIDE, 0);
        self.shadows.push(Shadow {
            area,
            texels: first..self.texels.len(),
            centre: instance.centre,
            to_light: Mat3::from_cols(across, down, landing.towards_light).transpose() / radius,
            landing: -depth,
            reach,
            dimming: Vec3::splat(landing.strength),
            haze: around.lighting(landing.offset, 0.0).haze,
        });
        self.shadows.last_mut()
    }

    /// The fraction of its light that is left to a plant's crown, which is in an area of the screen.
    #[inline]
    pub fn left_at(&self, crown: Vec3, area: &Area) -> Vec3 {
        let near = self.shadows.iter().filter(|shadow| shadow.area.touches(area));
        near.fold(Vec3::ONE, |left, shadow| {
            let place = shadow.to_light * (crown - shadow.centre);
            let is_below = smoothstep(0.0, -1.0, place.z)
                * smoothstep(-2.0, -1.0, (place.z - shadow.landing) / shadow.reach);
            let fraction =
                CROWN_FRACTION * smoothstep(CROWN_REACH, 0.0, place.truncate().length()) * is_below;
            left * (1.0 - shadow.dimming * fraction)
        })
    }

    #[inline(never)]
    pub fn draw<S: Simd>(&self, simd: S, lens: &Lens, canvas: &mut Canvas) {
        vectorized!(simd, {
            for shadow in &self.shadows {
                if !shadow.area.rows_in(&canvas.rows).is_empty() {
                    shadow.draw(simd, lens, &self.texels[shadow.texels.clone()], canvas);
                }
            }
        })
    }
}

/// The part of the screen that a rod with round ends may touch. `half` runs from its middle to an end.
fn area_of_rod(lens: &Lens, middle: Vec3, half: Vec3, radius: f32) -> Option<Area> {
    let of_ball = |centre: Vec3, radius: f32| {
        let bounds = lens.bounds_of_ball(centre.as_dvec3(), radius.into());
        let [columns, rows] = bounds.map(|range| range.start as u16..range.end as u16);
        Area { columns, rows }
    };
    let whole = half.length() + radius;
    let area = if middle.dot(lens.forward.as_vec3()) > whole {
        of_ball(middle - half, radius).joined(of_ball(middle + half, radius))
    } else {
        of_ball(middle, whole)
    };
    (lens.may_see(middle.as_dvec3(), whole.into()) && area.touches(&area)).then_some(area)
}

impl Shadow {
    #[inline(always)]
    fn draw<S: Simd>(&self, simd: S, lens: &Lens, texels: &[u32], canvas: &mut Canvas) {
        // Each pixel's ray and the eye, in the light's axes.
        let ray = |x: f64, y: f64| self.to_light * lens.ray(DVec2::new(x, y) + 0.5).as_vec3();
        let per_column = self.to_light * (lens.right / lens.focal_pixels.x).as_vec3();
        let eye = self.to_light * -self.centre;
        let rows = self.area.rows_in(&canvas.rows);
        for row in (rows.start & !1..rows.end).step_by(2) {
            let first_rays = [ray(0.0, row as f64), ray(0.0, row as f64 + 1.0)];
            for column in self.area.vectors::<S>() {
                let x = columns_from(simd, column);
                let depths = canvas.depths_at(simd, [column, row]);
                let mut places = [depths; 3];
                let mut is_inside = [self.area.holds::<S>(x); 2];
                for half in 0..2 {
                    for axis in 0..3 {
                        let ray = x * per_column[axis] + first_rays[half][axis];
                        places[axis][half] = ray * depths[half] + eye[axis];
                    }
                    is_inside[half] &= places[0][half].abs().simd_lt(1.0)
                        & places[1][half].abs().simd_lt(1.0)
                        & (places[2][half] - self.landing).abs().simd_lt(self.reach);
                }
                let is_inside = is_inside[0].narrow(is_inside[1]);
                if is_inside.any_true() {
                    let stopped = self.stopped::<S>(texels, places, is_inside);
                    let colors = canvas.colors_at(simd, [column, row]);
                    let lost = (colors - q3(self.haze)) * q3(self.dimming) * stopped;
                    canvas.set_colors([column, row], colors - lost);
                }
            }
        }
    }

    /// The fraction of the light that does not reach places, which are in the light's axes.
    #[inline(always)]
    fn stopped<S: Simd>(
        &self,
        texels: &[u32],
        [across, down, [upper, lower]]: [[S::f32s; 2]; 3],
        is_inside: S::mask16s,
    ) -> Q15s<S> {
        // Texels, with seven fraction bits.
        let half_span = Uniform::new(span(texels.len() / STRIDE) / 512.0);
        let [mut x, mut y] = [Q15s::<S>::from_floats(across), Q15s::from_floats(down)];
        x = (x * half_span + half_span).replace(!is_inside, Q15::ZERO);
        y = (y * half_span + half_span).replace(!is_inside, Q15::ZERO);
        let indices = ((y.0 >> 7) * STRIDE as i16 + (x.0 >> 7)).cast_unsigned().widen();
        let taps = Taps { indices: indices.into(), east: x.0 & 127, south: Q15s((y.0 & 127) << 8) };
        let mut filtered = [[x; 4]];
        filter_texels::<S, STRIDE>(texels, &[taps], &[0], &mut filtered);
        let [[stopped, front, ..]] = filtered;

        let is_behind = front.exceeds(Q15s::from_floats([upper * 0.5, lower * 0.5]));
        let per_reach = self.reach.recip();
        let strayed = [(upper - self.landing) * per_reach, (lower - self.landing) * per_reach];
        let fade = Q15s::<S>::from_floats(strayed).squared(3).rest();
        ((stopped + q(0.5)) * fade).replace(!(is_inside & is_behind), Q15::ZERO)
    }
}
