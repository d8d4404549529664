//! Chance that is the same in every run.

use glam::DVec3;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Random(pub u64);

impl Random {
    /// From −1 to 1.
    pub fn roll(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ self.0 >> 31).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        f64::from((bits >> 32) as i32) / -f64::from(i32::MIN)
    }

    pub fn in_ball(&mut self) -> DVec3 {
        DVec3::new(self.roll(), self.roll(), self.roll()).clamp_length_max(1.0)
    }
}
