//! What the parts of the TIFF reader all need of its tags.

use std::{fs::File, io::BufReader};

use ::tiff::TiffError;

use crate::maps::read::problem::{Problem, damaged};

pub type Decoder<'a> = ::tiff::decoder::Decoder<&'a mut BufReader<File>>;

// Photometric interpretations.
pub const WHITE_IS_ZERO: u16 = 0;
pub const RGB: u16 = 2;
pub const PALETTE: u16 = 3;
pub const MASK: u16 = 4;
pub const YCBCR: u16 = 6;

/// The library's own words hold the names of its types.
pub fn bad_tags(error: TiffError) -> Problem {
    damaged(match error {
        TiffError::IoError(_) => "its tags run past its end",
        _ => "its tags are missing or contradict one another",
    })
}
