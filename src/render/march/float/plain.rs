//! The float march, one sample at a time. It defines the frame that the tuned one must match.
//!
//! `F` is `f32`, or the same number worked without a floating-point unit.

use glam::DVec2;

use super::{Float, FloatMarch, ROW_LIMIT, Step};
use crate::{
    render::march::{Packet, Slices},
    simd::LANES,
};

/// World units east and south.
pub type Point<F> = [F; 2];

impl FloatMarch<'_> {
    pub fn plain<F: Float>(&self, packet: &Packet, slices: &mut Slices) {
        let rays = packet.rays.map(ray::<F>);
        let colors = self.map(self.view.terrain.colors.grid(0));

        // Each column remembers its highest painted row. Rows count down from the top.
        let mut tops = packet.floors;

        // Front to back: whatever does not rise above `top` is behind ground already painted.
        for (stop_index, (stop, step)) in self.view.stops.iter().zip(self.steps).enumerate() {
            let heights = self.heights(stop.mip);
            for (column, top) in tops.iter_mut().enumerate() {
                // On the map: where this column's ray is, z units ahead.
                let point = self.onto_map(self.position(rays[column], step));

                // On the screen: where the ground at that point appears.
                let row = self.row(self.level(&heights, point), step);
                let row = packet.clip(row.whole_floor() + stop.sag_rows, column, stop_index);

                if row < *top {
                    // Rows row..top take the ground's colour.
                    slices.paint(stop_index, column, row, self.color(&colors, point));
                    *top = row;
                }
            }
        }
        slices.work.visited += (self.view.stops.len() * LANES) as u64;
    }

    #[inline(always)]
    pub(super) fn position<F: Float>(&self, [east, south]: Point<F>, step: &Step) -> Point<F> {
        let z = F::from(step.z);
        [F::from(self.eye.x) + east * z, F::from(self.eye.y) + south * z]
    }

    /// Perspective is a division by depth, or a multiplication by what stands for one.
    #[inline(always)]
    pub(super) fn row<F: Float>(&self, level: F, step: &Step) -> F {
        let drop = F::from(self.eye_level) - level;
        let below_horizon = match self.divides {
            true => drop / step.z.into() * self.scale.into(),
            false => drop * step.gain.into(),
        };
        let limit = F::from(ROW_LIMIT);
        (below_horizon + self.horizon.into()).at_least(-limit).at_most(limit)
    }
}

pub(super) fn ray<F: Float>(ray: DVec2) -> Point<F> {
    ray.as_vec2().to_array().map(F::from)
}
