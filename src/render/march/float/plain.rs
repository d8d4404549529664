//! The float march, one sample at a time. It defines the frame that the tuned one must match.

use super::{FloatMarch, ROW_LIMIT, Step, sample::floor};
use crate::{
    render::march::{Packet, Slices},
    simd::LANES,
};

impl FloatMarch<'_> {
    pub fn plain(&self, packet: &Packet, slices: &mut Slices) {
        // Each column remembers its highest painted row. Rows count down from the top.
        let mut tops = packet.floors;

        // Front to back: whatever does not rise above `top` is behind ground already painted.
        for (stop_index, (stop, step)) in self.view.stops.iter().zip(self.steps).enumerate() {
            for (column, top) in tops.iter_mut().enumerate() {
                // On the map: where this column's ray is, z units ahead.
                let point = self.onto_map(self.eye + packet.rays[column].as_vec2() * step.z);

                // On the screen: where the ground at that point appears.
                let row = self.row(self.level(point, stop.mip), step);
                let row = (floor(row) as i32).max(packet.ceilings[column]);

                if row < *top {
                    // Rows row..top take the ground's colour.
                    slices.paint(stop_index, column, row, self.color(point));
                    *top = row;
                }
            }
        }
        slices.work.visited += (self.view.stops.len() * LANES) as u64;
    }

    /// Perspective is a division by depth, or a multiplication by what stands for one.
    #[inline]
    pub(super) fn row(&self, level: f32, step: &Step) -> f32 {
        let drop = self.eye_level - level;
        let below_horizon =
            if self.divides { drop / step.z * self.scale } else { drop * step.gain };
        (below_horizon + self.horizon).clamp(-ROW_LIMIT, ROW_LIMIT)
    }
}
