//! Depths: along the camera's axis, in fixed point.

use crate::{render::view::View, simd::*};

/// The lowest bits of a pixel of the depth buffer, which hold its edge and not its depth.
const EDGE_BITS: u32 = 4;
pub const EDGE_MASK: u32 = (1 << EDGE_BITS) - 1;
/// The depth of a pixel that shows sky.
pub const SKY_DEPTH: u32 = i32::MAX as u32 & !EDGE_MASK;
/// No ground is deeper than 2 to this power.
const DEPTH_BITS: i32 = 30;
/// The products that make a depth come out this many bits short.
const LOST_BITS: u32 = 2;

/// How much of a pixel belongs to its neighbour: the one above it in its plane if positive, and the
/// one below if negative.
pub fn edge_sixteenths(pixel: u32) -> i32 {
    (pixel << (32 - EDGE_BITS)) as i32 >> (32 - EDGE_BITS)
}

/// Where one frame's depths have their point: as far left as its deepest ground allows.
#[derive(Clone, Copy)]
pub struct DepthFormat {
    /// The depth that stands for one world unit.
    pub per_unit: f64,
}

impl DepthFormat {
    pub fn of(view: &View) -> Self {
        let [lowest, highest] = view.terrain.height_bounds();
        let sag = view.lens.curve * view.settings.distance * view.settings.distance;
        let deepest_drop = (view.eye.z - lowest + sag).max(highest - view.eye.z);
        let deepest = view.settings.distance + deepest_drop * view.lens.forward.z.abs();
        Self { per_unit: libm::scalbn(1.0, DEPTH_BITS - 1 - libm::ilogb(deepest)) }
    }

    /// Replaces depths with the bits of [`in_units`](Self::in_units).
    #[inline(always)]
    pub fn to_units(self, depths: &mut [u32]) {
        depths.iter_mut().for_each(|depth| *depth = self.in_units(*depth).to_bits());
    }

    /// Infinite for sky.
    #[inline(always)]
    pub fn in_units(self, depth: u32) -> f32 {
        let units = (depth & !EDGE_MASK) as i32 as f32 * self.per_unit.recip() as f32;
        if depth >= SKY_DEPTH { f32::INFINITY } else { units }
    }
}

/// What it takes to find the depth of a sample at one stop.
#[derive(Clone, Copy)]
pub struct DepthGauge {
    /// The stop's own distance, as a depth.
    ahead: i32,
    /// What each row of the upright screen adds, in 2³⁰ths, once it is shifted by `row_shift`.
    per_row: i32,
    row_shift: u32,
    /// The distance of the stop before, in 2³¹sts of this one's.
    pub nearer_fraction: i32,
}

impl DepthGauge {
    /// Lists one for each of the view's stops.
    pub fn list(gauges: &mut Vec<Self>, view: &View, format: DepthFormat) {
        let mut nearer_z = 0.0;
        gauges.clear();
        gauges.extend(view.stops.iter().map(|stop| {
            let ahead = stop.z * format.per_unit;
            let per_row = -view.lens.forward.z * ahead / view.upright.scale;
            let row_shift = libm::ilogb(per_row).clamp(0, 31);
            let nearer_fraction = std::mem::replace(&mut nearer_z, stop.z) / stop.z;
            Self {
                ahead: ahead as i32,
                per_row: libm::scalbn(per_row, DEPTH_BITS - row_shift) as i32,
                row_shift: row_shift as u32,
                nearer_fraction: libm::scalbn(nearer_fraction, 31) as i32,
            }
        }));
    }

    /// `cosines` are depths for each unit of distance along each plane's horizon, in 2³⁰ths.
    #[inline(always)]
    #[deny(clippy::float_arithmetic, clippy::integer_division_remainder_used)]
    pub fn depths<S: Simd>(&self, cosines: i32x8<S>, rows: i32x8<S>) -> i32x8<S> {
        let ahead = mul_high(cosines, i32x8::splat(rows.simd, self.ahead));
        let below = mul_high(rows << self.row_shift, i32x8::splat(rows.simd, self.per_row));
        (ahead + below).max(1).min(1 << (DEPTH_BITS as u32 - LOST_BITS)) << LOST_BITS
    }
}
