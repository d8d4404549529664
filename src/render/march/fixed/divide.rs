//! Perspective by integer division: what the reciprocal table saves.

use fixed::types::U14F18;

use crate::fixed_point::{FineRow, HeightDrop};

/// A frame's scale, ready to be divided by depths.
#[derive(Clone, Copy)]
pub struct Divider {
    /// The gain at depth 1, less `shift` bits.
    pub scale: i32,
    /// Zero unless that gain would not fit in 31 bits.
    pub shift: u32,
}

impl Divider {
    /// `drop · scale / depth`, rounded down.
    #[inline(always)]
    pub fn rows_below_horizon(self, drop: HeightDrop, depth: U14F18) -> FineRow {
        let scale = i64::from(self.scale);
        let depth = i64::from(depth.to_bits()) << (32 - U14F18::FRAC_NBITS) >> self.shift;
        // The least divisor saturates the quotient where the table saturates its gain.
        FineRow((i64::from(drop.0) * scale).div_euclid(depth.max(2 * scale + 1)) as i32)
    }
}
