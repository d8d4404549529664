//! Sine and cosine by table.

use fixed::types::I2F30;

use super::Turns;

/// The first quarter turn in 4096 steps, as bits of `I2F30`.
static SINES: [i32; 4098] = include!(concat!(env!("OUT_DIR"), "/sines.rs"));

const QUARTER: Turns = Turns::lit("0.25");
const HALF: Turns = Turns::lit("0.5");
/// The bits of an angle that lie between two table entries.
const BETWEEN_BITS: u32 = 18;

/// The sine and cosine, within 3e-8, and exact at right angles.
pub fn sin_cos(angle: Turns) -> (I2F30, I2F30) {
    (sin(angle), sin(angle.wrapping_add(QUARTER)))
}

fn sin(angle: Turns) -> I2F30 {
    if angle >= HALF {
        return -sin(angle - HALF);
    }
    let bits = angle.min(HALF - angle).to_bits();
    let index = (bits >> BETWEEN_BITS) as usize;
    let between = i64::from(bits & ((1 << BETWEEN_BITS) - 1));
    let rise = i64::from(SINES[index + 1] - SINES[index]);
    I2F30::from_bits(SINES[index] + ((rise * between) >> BETWEEN_BITS) as i32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_library_all_the_way_round() {
        for bits in (0..u32::MAX).step_by(65_521) {
            let angle = Turns::from_bits(bits);
            let (sin, cos) = sin_cos(angle);
            let radians = angle.to_num::<f64>() * std::f64::consts::TAU;
            assert!((sin.to_num::<f64>() - radians.sin()).abs() < 3e-8, "sine of {angle}");
            assert!((cos.to_num::<f64>() - radians.cos()).abs() < 3e-8, "cosine of {angle}");
        }
    }

    #[test]
    fn right_angles_are_exact() {
        assert_eq!(sin_cos(QUARTER), (I2F30::ONE, I2F30::ZERO));
        assert_eq!(sin_cos(HALF), (I2F30::ZERO, I2F30::NEG_ONE));
    }
}
