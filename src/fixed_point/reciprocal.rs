//! Reciprocals by table.

use fixed::types::{U2F62, U16F48};

/// Fraction bits of the table's entries.
pub const RECIPROCAL_BITS: u32 = 30;
/// `1 / n` for each `n`. Entry 0 repeats entry 1.
pub static RECIPROCALS: [u32; 2048] = include!(concat!(env!("OUT_DIR"), "/reciprocals.rs"));

/// The entry that starts a value's reciprocal: its eleven leading bits.
pub fn table_index(value: U16F48) -> usize {
    (value.to_bits() << value.leading_zeros() >> 53) as usize
}

/// `1 / value` to 40 significant bits or the last fraction bit, for values from 2⁻¹⁵ up.
pub fn reciprocal(value: U16F48) -> U16F48 {
    // value = mantissa · 2^(15 − zeros), with the mantissa in [1, 2).
    let zeros = value.leading_zeros();
    let mantissa = U2F62::from_bits(value.to_bits() << zeros >> 1);
    let mut inverse = U2F62::from_bits(u64::from(RECIPROCALS[table_index(value)]) << 42);
    // Each of Newton's steps doubles the table's ten good bits.
    for _ in 0..2 {
        inverse *= const { U2F62::lit("2") } - mantissa * inverse;
    }
    U16F48::from_bits(inverse.to_bits() >> (29 - zeros))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_division_at_every_depth() {
        let mut depth = 1.0 / 16.0;
        while depth < 16_384.0 {
            let inverse: f64 = reciprocal(U16F48::from_num(depth)).to_num();
            assert!((inverse * depth - 1.0).abs() < 1e-10, "1 / {depth} gave {inverse}");
            depth *= 1.003;
        }
    }

    #[test]
    fn powers_of_two_are_exact() {
        assert_eq!(reciprocal(U16F48::from_num(1024)), 1.0 / 1024.0);
        assert_eq!(reciprocal(U16F48::from_num(0.25)), 4);
    }
}
