//! Turns a frame's numbers into fixed point, once for each frame, stop or column.

use fixed::types::{U14F18, U16F48, U32F32};

use super::{DEPTH_BITS, Divider, FixedMarch, Rays, Step};
use crate::{
    Edge, Perspective,
    fixed_point::{FineRow, Gain, Height, HeightDrop, Phase, Projection, reciprocal},
    render::{
        march::{Packet, world},
        view::View,
    },
};

const TWO_TO_32: f64 = (1u64 << 32) as f64;
/// Where a period is no power of two, whole coordinates have no exact phase. This nudge keeps them
/// in the texel that they start.
const NUDGE_UNITS: f64 = 1.0 / 2048.0;

impl<'a> FixedMarch<'a> {
    pub fn new(view: &'a View<'a>, steps: &'a mut Vec<Step>) -> Self {
        let View { terrain, settings, .. } = view;
        let one_level = f64::from(Height::ONE.to_bits());

        // A drop is the eye's level less a level from 0 to 2¹⁶, and must fit in 31 bits.
        let eye_level = terrain.altitudes.level(settings.coarsen(view.eye.z)) * one_level;
        let deepest_drop = (eye_level - 32_768.0 * one_level).abs() + 32_770.0 * one_level;
        let drop_shift = (libm::ilogb(deepest_drop) - 30).max(0);
        let drop_units = libm::scalbn(terrain.altitudes.units_per_level / one_level, drop_shift);

        // Rows get as many fraction bits as leave the nearest gain inside 31 bits, and the horizon in 30.
        let nearest = view.stops.first().map_or(1.0, |stop| stop.z);
        let rows_per_drop = view.upright.scale * drop_units;
        let row_bits = (-2 - libm::ilogb(rows_per_drop / nearest))
            .clamp(0, 28 - libm::ilogb(view.upright.horizon.abs().max(16.0)));

        let focal = view.lens.focal_pixels.y;
        list_steps(steps, view, libm::scalbn(rows_per_drop / focal, 32 + row_bits));
        let divides = settings.perspective_in_use() == Perspective::Divide;

        Self {
            view,
            steps,
            eye: [0, 1].map(|axis| {
                let period = terrain.period()[axis];
                let exact = period == f64::from((period as u32).next_power_of_two());
                let nudge = if exact { 0.0 } else { NUDGE_UNITS };
                let units = settings.coarsen(view.eye[axis]) + nudge + world::travel(view)[axis];
                // A phase has no whole bits, so whole periods fall off its top.
                phase((units / period).fract())
            }),
            mirrored: terrain.edge != Edge::Wrap,
            tiling: world::is_tiling(view),
            divider: divides.then(|| divider(libm::scalbn(rows_per_drop, 32 + row_bits))),
            height_mask: settings.whole_bits.map(|bits| (1 << (bits + Height::FRAC_NBITS)) - 1),
            projection: Projection {
                eye: HeightDrop(libm::scalbn(eye_level, -drop_shift).round() as i32),
                drop_shift: drop_shift.min(31) as u32,
                row_bits: row_bits as u32,
                horizon: FineRow(libm::scalbn(view.upright.horizon, row_bits).floor() as i32),
            },
        }
    }

    /// The packet's rays, east and then south.
    #[inline(always)]
    pub(super) fn rays(&self, packet: &Packet) -> [Rays; 2] {
        let mut rays = [Rays::default(); 2];
        for (axis, period) in self.view.terrain.period().into_iter().enumerate() {
            let periods_per_unit = 1.0 / period;
            for (column, units) in packet.rays.iter().enumerate() {
                let periods = units[axis] * periods_per_unit;
                rays[axis].per_unit[column] = phase(periods);
                rays[axis].per_fraction[column] = phase(periods / f64::from(1 << DEPTH_BITS));
            }
        }
        rays
    }
}

fn divider(gain_at_depth_one: f64) -> Divider {
    let shift = (libm::ilogb(gain_at_depth_one) - 30).max(0);
    Divider { scale: libm::scalbn(gain_at_depth_one, -shift) as i32, shift: shift.min(63) as u32 }
}

/// A depth as its reciprocal is taken.
pub(super) fn fine_depth(z: f64) -> U16F48 {
    U16F48::from_bits((z * TWO_TO_32 * 65_536.0) as u64)
}

/// `gain_per_pixel` is the gain of a depth at which one unit of height covers one pixel.
fn list_steps(steps: &mut Vec<Step>, view: &View, gain_per_pixel: f64) {
    let focal = U32F32::from_num(view.lens.focal_pixels.y);
    let gain_per_pixel = (gain_per_pixel * TWO_TO_32) as u128;
    let last_bit = view.settings.fraction_bits.map_or(1, |bits| 1 << (32 - bits));
    let mut nearer_gain = i32::MAX as u128;
    let divides = view.settings.perspective_in_use() == Perspective::Divide;
    let mut gain_at = |z: f64| {
        let pixels_per_unit = U32F32::from_num(reciprocal(fine_depth(z)).wide_mul(focal)).to_bits();
        let coarsened = (pixels_per_unit + last_bit / 2) & !(last_bit - 1);
        // The minimum saturates the gain, and keeps it from rising with depth, as skipping needs.
        nearer_gain = nearer_gain.min(u128::from(coarsened).saturating_mul(gain_per_pixel) >> 64);
        Gain(nearer_gain as i32)
    };

    steps.clear();
    steps.extend(view.stops.iter().map(|stop| {
        let rounded = |bits: u32| (stop.z * f64::from(1 << bits) + 0.5) as u32;
        let fractions = rounded(DEPTH_BITS);
        Step {
            whole_units: fractions >> DEPTH_BITS,
            fraction: fractions & ((1 << DEPTH_BITS) - 1),
            gain: if divides { Gain(0) } else { gain_at(stop.z) },
            depth: U14F18::from_bits(rounded(U14F18::FRAC_NBITS)),
        }
    }));
}

/// The nearest phase to a number of periods, up to half a million either way.
#[inline(always)]
fn phase(periods: f64) -> Phase {
    // In a sum of this size an f64's last bit is worth 2⁻³², so its low bits are the phase.
    const CARRIER: f64 = (3 << 19) as f64;
    Phase::from_bits((periods + CARRIER).to_bits() as u32)
}
