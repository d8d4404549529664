//! The fixed-point arithmetic in eight lanes, bit for bit the plain kernel's.

use super::{FixedMarch, Step, TEXEL_BITS};
use crate::{
    fixed_point::{Height, HeightDrop, Phase, Projection},
    render::march::{Packet, lanes::Lanes},
    simd::*,
    terrain::Layout,
};

/// `TILING` is [`FixedMarch::is_tiling`], which spares the loops a fold and a multiplication.
/// `ALTERED` is [`FixedMarch::is_altered`]. That kernel tests for tiling as it goes, so that it need
/// be compiled only once.
pub struct FixedLanes<'a, S: Simd, const TILING: bool, const ALTERED: bool> {
    /// A copy, which stays in registers where a reference would be read again after each store.
    march: FixedMarch<'a>,
    per_unit: [u32x8<S>; 2],
    per_fraction: [u32x8<S>; 2],
}

impl FixedMarch<'_> {
    pub fn is_tiling(&self) -> bool {
        self.tiling
    }

    /// Whether it divides or overflows, which the two fast kernels cannot.
    pub fn is_altered(&self) -> bool {
        self.divider.is_some() || self.height_mask.is_some()
    }

    #[inline(always)]
    pub fn lanes<S: Simd, const TILING: bool, const ALTERED: bool>(
        &self,
        simd: S,
        packet: &Packet,
    ) -> FixedLanes<'_, S, TILING, ALTERED> {
        let [east, south] = self.rays(packet);
        let lanes = |phases: [Phase; LANES]| u32x8::load_array(simd, bytemuck::cast(phases));
        FixedLanes {
            march: *self,
            per_unit: [lanes(east.per_unit), lanes(south.per_unit)],
            per_fraction: [lanes(east.per_fraction), lanes(south.per_fraction)],
        }
    }
}

impl<S: Simd, const TILING: bool, const ALTERED: bool> FixedLanes<'_, S, TILING, ALTERED> {
    #[inline(always)]
    fn onto_map(&self, axis: usize, step: &Step) -> u32x8<S> {
        let phases = self.per_unit[axis] * step.whole_units
            + self.per_fraction[axis] * step.fraction
            + self.march.eye[axis].to_bits();
        if TILING || !self.march.mirrored {
            return phases;
        }
        (phases << 1) ^ (phases.bitcast::<i32x8<S>>() >> 31).bitcast::<u32x8<S>>()
    }

    /// Texel coordinates with `bits` fraction bits.
    #[inline(always)]
    fn texels(&self, layout: Layout, step: &Step, bits: u32) -> [i32x8<S>; 2] {
        let [x, y] = [self.onto_map(0, step), self.onto_map(1, step)];
        if TILING || ALTERED && self.march.tiling {
            let [x_bits, y_bits] = layout.side_bits;
            return [(x >> (32 - bits - x_bits)).bitcast(), (y >> (32 - bits - y_bits)).bitcast()];
        }
        let width = i32x8::splat(x.simd, layout.width << (bits + 1));
        let height = i32x8::splat(x.simd, layout.height << (bits + 1));
        [mul_high((x >> 1).bitcast(), width), mul_high((y >> 1).bitcast(), height)]
    }
}

impl<S: Simd, const TILING: bool, const ALTERED: bool> Lanes<S>
    for FixedLanes<'_, S, TILING, ALTERED>
{
    const IS_TILING: bool = TILING;
    type Step = Step;
    type Lookup = Layout;
    type Numbers = i32x8<S>;

    #[inline(always)]
    fn simd(&self) -> S {
        self.per_unit[0].simd
    }

    #[inline(always)]
    fn steps(&self) -> &[Step] {
        self.march.steps
    }

    #[inline(always)]
    fn lookup(&self, layout: Layout) -> Layout {
        layout
    }

    #[inline(always)]
    fn nearest(&self, layout: Layout, step: &Step) -> i32x8<S> {
        let [columns, rows] = self.texels(layout, step, 0);
        layout.texel_index(columns, rows)
    }

    #[inline(always)]
    fn quad(&self, layout: Layout, step: &Step) -> (i32x8<S>, [i32x8<S>; 2]) {
        let half = 1 << (TEXEL_BITS - 1);
        let fraction = (1 << TEXEL_BITS) - 1;
        let [x, y] = self.texels(layout, step, TEXEL_BITS);
        let [x, y] = [x + half, y + half];
        (layout.index(x >> TEXEL_BITS, y >> TEXEL_BITS), [x & fraction, y & fraction])
    }

    #[inline(always)]
    fn whole_levels(&self, levels: i32x8<S>) -> i32x8<S> {
        levels << Height::FRAC_NBITS
    }

    #[inline(always)]
    fn bilinear_levels(
        &self,
        [a, b, c, d]: [i32x8<S>; 4],
        [east, south]: [i32x8<S>; 2],
    ) -> i32x8<S> {
        let upper = self.whole_levels(a) + (b - a) * (east >> (TEXEL_BITS - 14));
        let lower = self.whole_levels(c) + (d - c) * (east >> (TEXEL_BITS - 14));
        upper + ((lower - upper) >> 12) * (south >> (TEXEL_BITS - 12))
    }

    #[inline(always)]
    fn bilinear_colors(&self, corners: [u32x8<S>; 4], [east, south]: [i32x8<S>; 2]) -> u32x8<S> {
        Channels::bilinear(corners, east, south)
    }

    #[inline(always)]
    fn blend_levels(&self, from: i32x8<S>, to: i32x8<S>, in_256ths: u8) -> i32x8<S> {
        from + ((to - from) >> 8) * i32::from(in_256ths)
    }

    #[inline(always)]
    fn overflow(&self, levels: i32x8<S>) -> i32x8<S> {
        match self.march.height_mask {
            Some(mask) if ALTERED => levels.max(0) & mask,
            _ => levels,
        }
    }

    #[inline(always)]
    fn rows(&self, levels: i32x8<S>, step: &Step) -> i32x8<S> {
        let Projection { eye, drop_shift, row_bits, horizon } = self.march.projection;
        let drops = i32x8::splat(self.simd(), eye.0) - (levels >> drop_shift);
        let below_horizon = match self.march.divider {
            // No vector instruction divides integers, so each lane takes its turn.
            Some(divider) if ALTERED => {
                let mut lanes = drops.to_array();
                for lane in &mut lanes {
                    *lane = divider.rows_below_horizon(HeightDrop(*lane), step.depth).0;
                }
                i32x8::load_array(self.simd(), lanes)
            }
            _ => mul_high(drops, i32x8::splat(self.simd(), step.gain.0)),
        };
        (below_horizon + horizon.0) >> row_bits
    }
}
