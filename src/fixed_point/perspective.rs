//! Perspective with no division.

use std::ops::Mul;

use super::{FineRow, Gain, Height, HeightDrop, Row};

/// One frame's projection from heights to rows.
#[derive(Clone, Copy)]
pub struct Projection {
    /// How far below the eye height 0 lies.
    pub eye: HeightDrop,
    /// Zero unless the eye is so far above or below the terrain that drops would overflow.
    pub drop_shift: u32,
    pub row_bits: u32,
    pub horizon: FineRow,
}

/// `row = drop / depth · scale + horizon`. A [`Gain`] stands for `scale / depth`.
impl Projection {
    #[inline]
    pub fn drop_to(&self, height: Height) -> HeightDrop {
        HeightDrop(self.eye.0 - (height.to_bits() >> self.drop_shift))
    }

    #[inline]
    pub fn fine_row(&self, below_horizon: FineRow) -> FineRow {
        FineRow(below_horizon.0 + self.horizon.0)
    }

    #[inline]
    pub fn whole_row(&self, row: FineRow) -> Row {
        Row(row.0 >> self.row_bits)
    }
}

impl Mul<Gain> for HeightDrop {
    type Output = FineRow;

    #[inline]
    fn mul(self, gain: Gain) -> FineRow {
        FineRow(((i64::from(self.0) * i64::from(gain.0)) >> 32) as i32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drop_of_thirty_at_depth_forty_is_240_rows_down_at_scale_320() {
        let projection = Projection {
            eye: HeightDrop(Height::from_num(50).to_bits()),
            drop_shift: 0,
            row_bits: 8,
            horizon: FineRow(100 << 8),
        };
        let gain = Gain((320 / 40) << (32 + 8 - Height::FRAC_NBITS));
        let row = projection.fine_row(projection.drop_to(Height::from_num(20)) * gain);
        assert_eq!(projection.whole_row(row), Row(340));
    }
}
