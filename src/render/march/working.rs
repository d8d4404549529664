//! The numbers behind one sample, as an arithmetic holds them.

use fixed::traits::Fixed;

/// One number of the march.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Number {
    /// `f32`, or a name such as `I18F14`: signed, with 18 whole bits and 14 fraction bits.
    pub format: String,
    /// Its bits from the highest down, with a `.` at the point. An f32's sign and exponent come
    /// before the point, and the 1 that they imply is not written.
    pub bits: String,
    /// What it stands for.
    pub value: f64,
    /// The value less what f64 gives, with nothing coarsened.
    pub error: f64,
    /// How many of its lowest bits are finer than [`Settings::fraction_bits`](crate::Settings::fraction_bits)
    /// leaves it. They carry nothing of the true value.
    pub dropped_bits: u32,
}

/// The working of one sample.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Working {
    /// World units ahead.
    pub depth: Number,
    /// The index `n`, and the entry `1 / n`, from which a fixed-point reciprocal starts.
    pub table_entry: Option<(usize, Number)>,
    /// One over the depth. `None` where the march divides.
    pub reciprocal: Option<Number>,
    /// Rows for each level of drop at this depth. `None` where the march divides.
    pub gain: Option<Number>,
    /// World units east and south. In fixed point the bits are a fraction of the world's period.
    pub position: [Number; 2],
    /// In the height map's levels, of which there are 65,536.
    pub height: Number,
    /// The row, before it is rounded down and kept inside the frame.
    pub row: Number,
    /// The colour map's four texels round the point: the northern pair first, each from the west.
    pub texels: [[[u8; 3]; 2]; 2],
    /// How far east and south the point is, from the first of them to the last.
    pub fractions: [Number; 2],
    /// What the filter makes of them.
    pub color: [u8; 3],
}

impl Number {
    pub(super) fn float(value: f32) -> Self {
        let mut bits = format!("{:032b}", value.to_bits());
        bits.insert(33 - f32::MANTISSA_DIGITS as usize, '.');
        Self { format: "f32".into(), bits, value: value.into(), error: 0.0, dropped_bits: 0 }
    }

    pub(super) fn of<F: Fixed<Bits: Into<i128>>>(number: F) -> Self {
        let sign = if F::IS_SIGNED { 'I' } else { 'U' };
        Self::fixed(sign, number.to_bits().into(), F::INT_NBITS + F::FRAC_NBITS, F::FRAC_NBITS)
    }

    pub(super) fn signed(bits: i32, fraction_bits: u32) -> Self {
        Self::fixed('I', bits.into(), 32, fraction_bits)
    }

    pub(super) fn unsigned(bits: u32, fraction_bits: u32) -> Self {
        Self::fixed('U', bits.into(), 32, fraction_bits)
    }

    /// A point to the left of the word is reached with zeros.
    pub(super) fn fixed(sign: char, word: i128, word_bits: u32, fraction_bits: u32) -> Self {
        let digits = word_bits.max(fraction_bits) as usize;
        let mut bits = format!("{:0digits$b}", word & ((1 << word_bits) - 1));
        bits.insert(digits - fraction_bits as usize, '.');
        Self {
            format: format!("{sign}{}F{fraction_bits}", word_bits as i32 - fraction_bits as i32),
            bits,
            value: libm::scalbn(word as f64, -(fraction_bits as i32)),
            error: 0.0,
            dropped_bits: 0,
        }
    }

    /// For a fixed-point number that was rounded to a multiple of `step`, if there is one.
    pub(super) fn rounded_to(self, step: Option<f64>) -> Self {
        let fraction_bits = self.bits.split_once('.').map_or(0, |parts| parts.1.len() as i32);
        let finer_bits = |step| (fraction_bits + libm::ilogb(step)).clamp(0, fraction_bits) as u32;
        Self { dropped_bits: step.map_or(0, finer_bits), ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_point_is_marked_in_each_format() {
        let negative = Number::fixed('I', -6, 8, 2);
        assert_eq!(
            (&*negative.format, &*negative.bits, negative.value),
            ("I6F2", "111110.10", -1.5)
        );
        let small = Number::fixed('U', 3, 4, 6);
        assert_eq!((&*small.format, &*small.bits), ("U-2F6", ".000011"));
        assert_eq!(Number::float(-1.5).bits, "101111111.10000000000000000000000");
    }
}
