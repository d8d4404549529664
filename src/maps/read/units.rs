//! The units of length that files name.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Length {
    pub metres: f64,
    /// In the plural.
    pub name: &'static str,
}

pub const METRE: Length = Length { metres: 1.0, name: "metres" };
/// The US survey foot and the others differ by less than ten parts in a million.
pub const FOOT: Length = Length { metres: 0.3048, name: "feet" };

/// Each unit, with its EPSG codes and its spellings in the singular.
const UNITS: [(Length, &[u16], &[&str]); 10] = [
    (METRE, &[9001], &["m", "metre", "meter", "masl", "amsl"]),
    (FOOT, &[9002, 9003, 9005, 9041, 9095], &["ft", "foot", "feet", "ftus", "usft"]),
    (Length { metres: 1000.0, name: "kilometres" }, &[9036], &["km", "kilometre", "kilometer"]),
    (Length { metres: 0.1, name: "decimetres" }, &[], &["dm", "decimetre", "decimeter"]),
    (Length { metres: 0.01, name: "centimetres" }, &[1033], &["cm", "centimetre", "centimeter"]),
    (Length { metres: 0.001, name: "millimetres" }, &[1025], &["mm", "millimetre", "millimeter"]),
    (Length { metres: 0.0254, name: "inches" }, &[], &["in", "inch", "inches"]),
    (Length { metres: 0.9144, name: "yards" }, &[9096], &["yd", "yard"]),
    (Length { metres: 1.8288, name: "fathoms" }, &[9014], &["fath", "fathom"]),
    (Length { metres: 1609.344, name: "miles" }, &[9093, 9035], &["mi", "mile"]),
];

impl Length {
    pub fn from_epsg(code: u16) -> Option<Self> {
        UNITS.iter().find(|unit| unit.1.contains(&code)).map(|unit| unit.0)
    }

    /// From words such as "ft", "Meters" or "US survey foot".
    pub fn from_name(text: &str) -> Option<Self> {
        let text = text.to_lowercase().replace(" in ", " ");
        text.split(|letter: char| !letter.is_alphabetic()).find_map(|word| {
            let is_spelled = |names: &[&str]| {
                names.contains(&word) || names.contains(&word.trim_end_matches('s'))
            };
            UNITS.iter().find(|unit| is_spelled(unit.2)).map(|unit| unit.0)
        })
    }

    pub fn from_metres(metres: f64) -> Option<Self> {
        UNITS.iter().map(|unit| unit.0).find(|unit| (unit.metres / metres - 1.0).abs() < 1e-4)
    }
}
