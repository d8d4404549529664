//! What the water reflects: a small, upright frame, seen from the eye's image under the water.
//!
//! A ray that bounces off level water stays in its vertical plane, and whatever it meets there the
//! eye can see too. So an ordinary march finds the land, and each sample hangs down from the
//! waterline at its own distance. The frame's rows run downwards from the horizon.

use std::ops::Range;

use glam::{DVec2, DVec3};

use super::Shading;
use crate::{
    Filter, color,
    render::{
        air::Air,
        clouds::CloudGrid,
        depth_buffer::{DepthFormat, SKY_DEPTH, VERTICAL_ROW},
        light::Light,
        march::{March, Packet, Slices},
        texture::{Atlas, TILE_ROWS},
        view::{Lens, View},
    },
    simd::*,
    terrain::{Layout, Mipmap, SOUTH},
};

/// Columns that one thread draws at a time.
const STRIP_COLUMNS: usize = MOST_LANES;
/// Its size, as fractions of the frame's. Waves blur it anyway.
const SIZE_FRACTIONS: [f64; 2] = [0.33, 0.25];
/// Water reflects little of what is farther to the side or steeper than this, for each unit ahead.
const WIDEST: f64 = 2.2;
const STEEPEST: f64 = 1.4;
/// Room for waves to bend rays past the screen's edge.
const MARGIN: f64 = 0.12;
/// Ripples that are too small to see draw each reflection out by this fraction of its depth under the
/// horizon.
const STREAK_FRACTION: f32 = 0.15;

/// The picture, with its border drawn as any other pixels are.
#[derive(Default)]
pub struct Reflection {
    picture: Mipmap<u32>,
    /// How far it reaches to either side, and how steeply, for each unit ahead.
    pub(super) reach: DVec2,
}

/// One thread's memory.
#[derive(Default)]
pub struct ReflectionScratch {
    depths: Vec<u32>,
    pixels: Vec<u32>,
    clouds: CloudGrid,
}

/// A reflection that is being drawn.
pub struct ReflectionPass<'a> {
    view: &'a View<'a>,
    lens: Lens,
    format: DepthFormat,
    /// From the eye down to the water.
    drop_units: f64,
    high_sky: u32,
    shading: Shading<'a>,
}

impl Reflection {
    /// Gives the pass that draws it and its strips, or `None` if no water can be seen.
    pub fn begin<'a>(
        &'a mut self,
        view: &'a View<'a>,
        light: &Light,
        air: Option<&Air>,
        format: DepthFormat,
    ) -> Option<(ReflectionPass<'a>, impl Iterator<Item = (usize, &'a mut [u32])>)> {
        let water_z = view
            .terrain
            .water_height()
            .filter(|&z| view.settings.effects.water && z < view.eye.z)?;
        self.reach = reach_of(&view.lens)?;
        let side = |axis: usize, multiple| {
            ((view.lens.size[axis] as f64 * SIZE_FRACTIONS[axis]) as usize + 1)
                .next_multiple_of(multiple)
        };
        let size = [side(0, STRIP_COLUMNS), side(1, TILE_ROWS)];
        let layout = Layout::new(size.map(|side| side - 2), 0);
        self.picture.values.resize(layout.len(), 0);
        self.picture.layouts.clear();
        self.picture.layouts.push(layout);

        let inner = DVec2::new(layout.width.into(), layout.height.into());
        let lens = Lens {
            heading: view.lens.heading,
            forward: view.lens.heading.extend(0.0),
            right: view.lens.heading.perp().extend(0.0),
            up: DVec3::NEG_Z,
            focal_pixels: inner / (self.reach * DVec2::new(2.0, 1.0)),
            centre: DVec2::new(size[0] as f64 / 2.0, 1.0),
            size,
            column_span: view.lens.column_span,
            curve: -view.lens.curve,
        };
        let eye = view.eye.with_z(2.0 * water_z - view.eye.z);
        let shading = Shading::seen_from(view, &lens, eye, light, air, format);
        let high_sky =
            color::pack((light.high_sky() * 256.0).to_array().map(|channel| channel as u8));
        let strips = self.picture.values.chunks_mut(STRIP_COLUMNS / LANES * layout.ribbon_len());
        Some((
            ReflectionPass {
                view,
                lens,
                format,
                drop_units: view.eye.z - water_z,
                high_sky,
                shading,
            },
            strips.enumerate(),
        ))
    }

    /// Gives each ribbon its copy of the next one's first column.
    pub fn finish(&mut self) -> &Self {
        let ribbon_len = self.picture.layouts[0].ribbon_len();
        for index in (ribbon_len..self.picture.values.len()).step_by(SOUTH) {
            self.picture.values[index - ribbon_len + SOUTH - 1] = self.picture.values[index];
        }
        self
    }

    pub(super) fn atlas(&self) -> Atlas<'_> {
        Atlas::new(&self.picture, Filter::Bilinear)
    }
}

/// `None` if no ray of the lens points downwards.
fn reach_of(lens: &Lens) -> Option<DVec2> {
    let size = DVec2::new(lens.size[0] as f64, lens.size[1] as f64);
    let widest = WIDEST.max(size.x / 2.0 / lens.focal_pixels.x);
    let corners = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE].map(|corner| {
        let ray = lens.ray(corner * size);
        let ahead = ray.truncate().dot(lens.heading).max(1e-6);
        DVec2::new(ray.truncate().perp_dot(lens.heading).abs(), -ray.z) / ahead
    });
    let reach = corners.into_iter().fold(DVec2::ZERO, DVec2::max).min(DVec2::new(widest, STEEPEST));
    (reach.y > 0.0).then(|| reach * (1.0 + MARGIN) + MARGIN / 8.0)
}

/// Blurs rows of a strip upwards. Sharp, they would be cut into flakes by the waves.
#[inline(always)]
fn streak<S: Simd>(simd: S, first_row: usize, pixels: &mut [u32]) {
    for column in (0..STRIP_COLUMNS).step_by(Q15s::<S>::LEN) {
        let mut below = None;
        for (row, pixels) in pixels.chunks_mut(STRIP_COLUMNS).enumerate().rev() {
            let (first, second) = pixels[column..].split_at_mut(S::u32s::LEN);
            let (own, _) = Triple::<S>::from_pixels([load(simd, first), load(simd, second)]);
            let rows = STREAK_FRACTION * (first_row + row) as f32;
            let color = own.mix(below.unwrap_or(own), [q(rows / (rows + 1.0)); 3]);
            let halves = (color + [0.5 / 256.0; 3]).to_pixels();
            store(halves[0], first);
            store(halves[1], second);
            below = Some(color);
        }
    }
}

impl ReflectionPass<'_> {
    #[inline(always)]
    pub fn draw_strip<S: Simd>(
        &self,
        simd: S,
        march: &March,
        slices: &mut Slices,
        scratch: &mut ReflectionScratch,
        (number, ribbons): (usize, &mut [u32]),
    ) {
        let first_column = number * STRIP_COLUMNS;
        let len = STRIP_COLUMNS * self.lens.size[1];
        scratch.pixels.resize(len, 0);
        scratch.depths.clear();
        scratch.depths.resize(len, SKY_DEPTH);
        let mut wet_rows = self.lens.size[1]..0;
        for column in (0..STRIP_COLUMNS).step_by(LANES) {
            let packet = self.packet(first_column + column);
            march.run(&packet, slices);
            let rows = self.hang_land(simd, &packet, slices, &mut scratch.depths[column..]);
            wet_rows = wet_rows.start.min(rows.start)..wet_rows.end.max(rows.end);
        }
        // Only the rows that some water shows are worth shading, and those that waves bend rays to.
        let mut rows = 0..1;
        scratch.pixels[..STRIP_COLUMNS].fill(self.high_sky);
        if !wet_rows.is_empty() {
            let first_row = wet_rows.start.saturating_sub(TILE_ROWS / 2) / TILE_ROWS * TILE_ROWS;
            let end_row = (wet_rows.end * 9 / 8 + TILE_ROWS / 2).next_multiple_of(TILE_ROWS);
            rows = first_row..end_row.min(self.lens.size[1]);
            let shaded = rows.start * STRIP_COLUMNS..rows.end * STRIP_COLUMNS;
            let pixels = &mut scratch.pixels[shaded.clone()];
            self.shading.shade(
                simd,
                [first_column, first_row],
                &scratch.depths[shaded],
                STRIP_COLUMNS,
                pixels,
                &mut scratch.clouds,
            );
            streak(simd, first_row, pixels);
        }
        for (ribbon, values) in ribbons.chunks_mut(SOUTH * self.lens.size[1]).enumerate() {
            for (row, values) in values.chunks_mut(SOUTH).enumerate() {
                // A ray that is bent farther still takes the nearest row that was shaded.
                let first = row.clamp(rows.start, rows.end - 1) * STRIP_COLUMNS + ribbon * LANES;
                values[..LANES].copy_from_slice(&scratch.pixels[first..][..LANES]);
            }
        }
    }

    /// Each ray is a unit long, so that the reflection's far limit is round, as the haze is.
    fn packet(&self, first_column: usize) -> Packet {
        let ray = |lane| {
            self.lens
                .ray(DVec2::new((first_column + lane) as f64 + 0.5, 0.0))
                .truncate()
                .normalize()
        };
        let steepest = self.lens.size[1] as f64 / self.lens.focal_pixels.y;
        Packet {
            rays: std::array::from_fn(ray),
            floors: [(steepest * self.view.upright.scale) as i32; LANES],
            ceilings: [-VERTICAL_ROW as i32; LANES],
            ..Packet::default()
        }
    }

    /// Paints depths from far to near, each from its waterline down to its sample's image.
    /// Returns the rows that hold water.
    #[inline(always)]
    fn hang_land<S: Simd>(
        &self,
        simd: S,
        packet: &Packet,
        slices: &Slices,
        depths: &mut [u32],
    ) -> Range<usize> {
        let cosines = f32x8::from_fn(simd, |lane| packet.rays[lane].dot(self.lens.heading) as f32);
        let rows_per_slope = f32x8::splat(simd, self.lens.focal_pixels.y as f32) / cosines;
        let slope_per_row = self.view.upright.scale.recip() as f32;
        let last_row = self.lens.size[1] as f32;
        let slices = slices.as_slice();
        let [mut first_wet, mut last_wet] = [i32::MAX, 0];
        for (index, slice) in slices.iter().enumerate().rev() {
            let z = self.view.stops[slice.stop_index].z;
            let tops = i32x8::load_array(simd, slice.tops);
            let nearer_tops =
                index.checked_sub(1).map_or(packet.floors, |nearer| slices[nearer].tops);
            let water_slope = (self.drop_units / z + self.view.lens.curve * z) as f32;
            let image_slopes =
                -(tops.to_float::<f32x8<S>>() + 1.0) * slope_per_row + 2.0 * water_slope;
            // Land starts a row early, so that waves never show sky between it and its image.
            let firsts: i32x8<S> = (rows_per_slope * water_slope - 0.5).min(last_row).to_int();
            let ends: i32x8<S> =
                (rows_per_slope * image_slopes + 1.5).max(0.0).min(last_row).to_int();
            let is_land = tops.simd_lt(nearer_tops)
                & (rows_per_slope * (image_slopes - water_slope)).simd_gt(0.1);
            if (tops.simd_lt(nearer_tops) & !is_land).any_true() {
                // A sample's span reaches down to the nearer one.
                let feet = i32x8::load_array(simd, nearer_tops).to_float::<f32x8<S>>()
                    * slope_per_row
                    * rows_per_slope;
                first_wet = first_wet.min(firsts.reduce_min().max(0));
                last_wet = last_wet.max(feet.min(last_row).reduce_max() as i32);
            }
            if !is_land.any_true() {
                continue;
            }
            let ends = ends & is_land.to_vector();
            let depth: u32x8<S> =
                (cosines * (z * self.format.per_unit) as f32).to_int::<i32x8<S>>().bitcast();
            for row in firsts.reduce_min().max(0)..ends.reduce_max() {
                let depths = &mut depths[row as usize * STRIP_COLUMNS..][..LANES];
                let covered = firsts.simd_le(row) & ends.simd_gt(row);
                covered.select(depth, u32x8::from_slice(simd, depths)).store_slice(depths);
            }
        }
        first_wet as usize..last_wet as usize + 1
    }
}
