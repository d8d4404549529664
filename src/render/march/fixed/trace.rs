//! One sample of the fixed-point march, with every number on the way.

use super::{DEPTH_BITS, FixedMarch, plain::quad, setup::fine_depth};
use crate::{
    color,
    fixed_point::{Height, RECIPROCAL_BITS, RECIPROCALS, reciprocal, table_index},
    render::march::{Number, Packet, Working},
};

impl FixedMarch<'_> {
    /// The packet's first column at one stop.
    pub fn trace(&self, packet: &Packet, stop_index: usize) -> Working {
        let stop = &self.view.stops[stop_index];
        let step = &self.steps[stop_index];
        let rays = self.rays(packet);
        let phases = [0, 1].map(|axis| self.phase(axis, &rays[axis], 0, step));
        let point = phases.map(|phase| self.onto_map(phase));
        let height = self.overflow(self.height(&self.heights(stop.mip), point));
        let (texels, fractions) = quad(self.view.terrain.colors.grid(0), point);

        let projection = self.projection;
        let gain_bits = 32 + projection.row_bits + projection.drop_shift - Height::FRAC_NBITS;
        let fine_depth = fine_depth(stop.z);
        let index = table_index(fine_depth);
        let multiplies = self.divider.is_none();
        let terrain = self.view.terrain;
        // Of the eye, a ray, a depth and its pixels per unit. A position has a product of two.
        let rounding = self.view.settings.fraction_bits.map(|bits| 1.0 / f64::from(1 << bits));
        let gain_rounding = rounding.map(|step| step * terrain.altitudes.units_per_level);
        Working {
            depth: match self.divider {
                None => {
                    Number::unsigned(step.whole_units << DEPTH_BITS | step.fraction, DEPTH_BITS)
                }
                Some(_) => Number::of(step.depth),
            }
            .rounded_to(rounding),
            table_entry: multiplies
                .then(|| (index, Number::unsigned(RECIPROCALS[index], RECIPROCAL_BITS))),
            reciprocal: multiplies.then(|| Number::of(reciprocal(fine_depth))),
            gain: multiplies
                .then(|| Number::signed(step.gain.0, gain_bits).rounded_to(gain_rounding)),
            position: [0, 1].map(|axis| {
                let period = terrain.period()[axis];
                let fraction = Number::of(phases[axis]);
                let fraction = fraction.rounded_to(rounding.map(|step| step * step / period));
                Number { value: fraction.value * period, ..fraction }
            }),
            height: match self.view.settings.whole_bits {
                None => Number::of(height),
                Some(bits) => Number::fixed(
                    'U',
                    height.to_bits().into(),
                    bits + Height::FRAC_NBITS,
                    Height::FRAC_NBITS,
                ),
            },
            row: Number::signed(self.fine_row(height, step).0, projection.row_bits),
            texels: texels.map(|pair| pair.map(color::unpack)),
            fractions: fractions.map(Number::of),
            color: color::unpack(self.color(point)),
        }
    }
}
