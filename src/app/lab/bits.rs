//! The parts of a number's bits, each with its name and its colour.

use voxelspace::Number;

use crate::canvas::{CYAN, GOLD, GREY, Ink, RED, WHITE};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Whole,
    Point,
    Fraction,
    /// Fraction bits that were taken away.
    Dropped,
    Sign,
    Exponent,
    Mantissa,
}

impl Part {
    pub fn name(self) -> &'static str {
        match self {
            Self::Whole => "whole",
            Self::Point => ".",
            Self::Fraction => "fraction",
            Self::Dropped => "dropped",
            Self::Sign => "sign",
            Self::Exponent => "exponent",
            Self::Mantissa => "mantissa",
        }
    }

    pub fn ink(self) -> Ink {
        match self {
            Self::Whole | Self::Sign => WHITE,
            Self::Point => RED,
            Self::Fraction => GOLD,
            Self::Dropped => GREY,
            Self::Exponent => 0xfff0_98f0,
            Self::Mantissa => CYAN,
        }
    }
}

/// From the highest bits down. A float has no point.
pub fn parts(number: &Number) -> Vec<(Part, String)> {
    if is_float(number) {
        return float_parts(number.value as f32).into();
    }
    let (whole, fraction) = number.bits.split_once('.').unwrap_or_default();
    let (kept, dropped) = fraction.split_at(fraction.len() - number.dropped_bits as usize);
    let parts = [
        (Part::Whole, whole),
        (Part::Point, "."),
        (Part::Fraction, kept),
        (Part::Dropped, dropped),
    ];
    parts.map(|(part, bits)| (part, bits.into())).into()
}

pub fn float_parts(value: f32) -> [(Part, String); 3] {
    let bits = format!("{:032b}", value.to_bits());
    [(Part::Sign, 0..1), (Part::Exponent, 1..9), (Part::Mantissa, 9..32)]
        .map(|(part, places)| (part, bits[places].into()))
}

pub fn is_float(number: &Number) -> bool {
    number.format == "f32"
}

/// The power of two that its last kept bit is worth.
pub fn step_exponent(number: &Number) -> i32 {
    if is_float(number) {
        let size = number.value.abs() as f32;
        return libm::ilogbf(size.next_up() - size);
    }
    let fraction = number.bits.split_once('.').unwrap_or_default().1;
    number.dropped_bits as i32 - fraction.len() as i32
}
