//! The Voxel Space algorithm, as plainly as it can be written.

use super::{FloatMarch, ROW_LIMIT, sample::floor};
use crate::{
    render::march::{Packet, Slices},
    simd::LANES,
};

impl FloatMarch<'_> {
    pub fn plain(&self, packet: &Packet, slices: &mut Slices) {
        // Each column remembers its highest painted row. Rows count down from the top.
        let mut tops = packet.floors;

        // Front to back: whatever does not rise above `top` is behind ground already painted.
        for (depth_index, depth) in self.view.depths.iter().enumerate() {
            let z = depth.z as f32;
            for (column, top) in tops.iter_mut().enumerate() {
                // On the map: where this column's ray is, z units ahead.
                let point = self.onto_map(self.eye + packet.rays[column].as_vec2() * z);

                // On the screen: perspective is a division by depth.
                let drop = self.eye_level - self.level(point, depth.height_mip);
                let row = (drop / z * self.scale + self.horizon).clamp(-ROW_LIMIT, ROW_LIMIT);
                let row = (floor(row) as i32).max(packet.ceilings[column]);

                if row < *top {
                    // Rows row..top take the ground's colour.
                    slices.paint(depth_index, column, row, self.color(point, depth.color_mip));
                    *top = row;
                }
            }
        }
        slices.work.visited += (self.view.depths.len() * LANES) as u64;
    }
}
