//! Rippling reflections.
//!
//! A ray that bounces off level water stays in its vertical plane. So what it meets is among that
//! plane's farther samples, turned upside down about the water line, or else it is the sky.

use glam::{DVec2, Vec2};

use super::{
    Sky,
    sky::{normalized, squared},
};
use crate::{
    color,
    render::{
        march::{Packet, Slice},
        view::View,
    },
    simd::*,
};

/// Each wave's crests for a world unit east and south, and for a second.
const WAVES: [(DVec2, f64); 4] = [
    (DVec2::new(0.043, 0.019), 0.21),
    (DVec2::new(-0.037, 0.081), 0.29),
    (DVec2::new(0.142, -0.066), 0.38),
    (DVec2::new(0.101, 0.223), 0.51),
];
/// How far one wave turns a steep reflected ray, as a slope.
const WAVE_SLOPE: f32 = 0.016;
/// The share of light that water mirrors when seen from straight above, and at a glance.
const MIRRORING: [f32; 2] = [0.1, 0.86];

/// A frame's water.
pub struct Water<'a> {
    /// The row of the water at depth 1.
    row_at_unit_depth: f32,
    slope_per_row: f32,
    waves: [Wave; 4],
    /// For each depth.
    hazes: &'a [u8],
}

struct Wave {
    crests_per_unit: Vec2,
    crests_at_eye: f32,
    /// The inverse of the longest step that can follow this wave.
    fineness: f32,
}

/// One thread's mirrored samples for each plane. Those that hang lowest are the farthest, and come first.
#[derive(Default)]
pub struct Mirrors([Vec<Mirrored>; LANES]);

#[derive(Clone, Copy)]
struct Mirrored {
    row: i32,
    /// With its haze in the top byte.
    color: u32,
}

impl<'a> Water<'a> {
    /// `None` if the frame has no water to reflect in.
    pub fn new(view: &View, hazes: &'a [u8]) -> Option<Self> {
        let drop = view.eye.z - view.terrain.water_height()?;
        let period = DVec2::from(view.terrain.period());
        let wave = |(crests_per_unit, crests_per_second): (DVec2, f64)| {
            // Whole crests in a period leave no seam where the world repeats.
            let crests_per_unit = (crests_per_unit * period).round() / period;
            let passed = crests_per_second * view.settings.time_seconds;
            Wave {
                crests_per_unit: crests_per_unit.as_vec2(),
                crests_at_eye: (crests_per_unit.dot(view.eye.truncate()) + passed).fract() as f32,
                fineness: 2.5 * crests_per_unit.length() as f32,
            }
        };
        (view.settings.effects.water && drop > 0.0).then(|| Self {
            row_at_unit_depth: (drop * view.upright.scale) as f32,
            slope_per_row: (1.0 / view.upright.scale) as f32,
            waves: WAVES.map(wave),
            hazes,
        })
    }

    /// Blends reflections into the slices' wet samples.
    #[inline(always)]
    pub fn reflect<S: Simd>(
        &self,
        simd: S,
        view: &View,
        sky: &Sky,
        packet: &Packet,
        slices: &mut [Slice],
        mirrors: &mut Mirrors,
    ) {
        let is_wet = |slice: &Slice| {
            slice.colors.iter().fold(0, |bits, texel| bits | texel) > color::RGB_MASK
        };
        let Some(first_wet) = slices.iter().position(is_wet) else { return };
        mirrors.0.iter_mut().for_each(Vec::clear);
        let east = f32x8::from_fn(simd, |lane| packet.rays[lane].x as f32);
        let south = f32x8::from_fn(simd, |lane| packet.rays[lane].y as f32);

        for index in (first_wet..slices.len()).rev() {
            let nearer_tops =
                index.checked_sub(1).map_or(packet.floors, |nearer| slices[nearer].tops);
            let slice = &mut slices[index];
            let z = view.depths[slice.depth_index].z as f32;
            let water_row = (self.row_at_unit_depth / z).min(1e8);
            mirrors.add(
                simd,
                slice,
                nearer_tops,
                water_row as i32,
                self.hazes[slice.depth_index].into(),
            );
            if !is_wet(slice) {
                continue;
            }
            let slope = water_row * self.slope_per_row;
            let step = z - view.depths[slice.depth_index.saturating_sub(1)].z as f32;
            let pixel_span = z / (slope * view.lens.focal_pixels.y as f32).max(1e-3);
            let ripple = self.ripple(east * z, south * z, step.max(pixel_span));
            let slopes = (ripple * (WAVE_SLOPE * (0.35 + 1.5 * slope)) + slope).max(0.0);

            let direction = normalized([east, south, slopes]);
            let rows = (slopes * view.upright.scale as f32).min(1e9).to_int();
            let mirrored = mirrors.look_up(rows, sky, direction);
            let glancing = squared(-direction[2] + 1.0, 2);
            let mirroring =
                glancing * (MIRRORING[1] - MIRRORING[0]) + MIRRORING[0] + ripple * 0.012;

            let colors: u32x8<S> = slice.colors.simd_into(simd);
            let wetness: f32x8<S> = (colors >> 24).bitcast::<i32x8<S>>().to_float();
            let weights = (mirroring * wetness * 128.0).to_int();
            slice.colors = Channels::unpack(colors).blend(mirrored, weights).pack().to_array();
        }
    }

    /// The waves' sum at offsets from the eye, without those too short for samples `spacing` apart.
    #[inline(always)]
    fn ripple<S: Simd>(&self, east: f32x8<S>, south: f32x8<S>, spacing: f32) -> f32x8<S> {
        let mut sum = f32x8::splat(east.simd, 0.0);
        for wave in &self.waves {
            let strength = (1.0 - spacing * wave.fineness).max(0.0);
            // Longer waves bend the shorter ones, which hides the pattern.
            let crests = east * wave.crests_per_unit.x
                + south * wave.crests_per_unit.y
                + (sum * 0.19 + wave.crests_at_eye);
            // Two parabolas make a fair sine.
            let phase = fraction(crests) - 0.5;
            sum += phase * (-phase.abs() + 0.5) * (16.0 * strength);
        }
        sum
    }
}

impl Mirrors {
    /// Adds a slice's visible land, which hides any farther land that hangs no lower.
    #[inline(always)]
    fn add<S: Simd>(
        &mut self,
        simd: S,
        slice: &Slice,
        nearer_tops: [i32; LANES],
        water_row: i32,
        haze: u32,
    ) {
        let (tops, texels) =
            (i32x8::load_array(simd, slice.tops), u32x8::load_array(simd, slice.colors));
        let rows = (-tops + 2 * water_row).to_array();
        let colors = (texels & color::RGB_MASK | haze << 24).to_array();
        let mut lanes = (tops.simd_lt(nearer_tops) & (texels >> 31).simd_eq(0)).to_bitmask();
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize % LANES;
            let (mirror, row) = (&mut self.0[lane], rows[lane]);
            while mirror.pop_if(|farther| farther.row <= row).is_some() {}
            mirror.push(Mirrored { row, color: colors[lane] });
            lanes &= lanes - 1;
        }
    }

    /// What reflected rays meet: the nearest land that hangs down to their rows, or the sky.
    #[inline(always)]
    fn look_up<S: Simd>(&self, rows: i32x8<S>, sky: &Sky, direction: [f32x8<S>; 3]) -> Channels<S> {
        let mut land = [u32::MAX; LANES];
        for ((color, mirror), row) in land.iter_mut().zip(&self.0).zip(rows.to_array()) {
            if mirror.first().is_some_and(|lowest| lowest.row >= row) {
                *color = mirror[mirror.partition_point(|sample| sample.row >= row) - 1].color;
            }
        }
        let land = u32x8::load_array(rows.simd, land);
        let open = land.simd_eq(u32::MAX);
        let colors = sky.colors(direction, open.any_true());
        let behind = open.select(colors.sky, colors.haze);
        Channels::unpack(land).blend(Channels::unpack(behind), ((land >> 24) << 7).bitcast())
    }
}
