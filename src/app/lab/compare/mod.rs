//! Two renders of one pose: how they differ, in figures and in pictures.

mod difference;
mod error_map;
mod pair;
mod sheet;
mod tour_labels;
mod views;

pub use difference::{Difference, SKY, channel_errors};
pub use pair::{Axis, Pair, describe};
pub use sheet::{check_sheet, sheet};
pub use views::{Comparison, Layout, SIDE_COLORS};

/// Full precision, then ever fewer fraction bits.
pub const PRECISIONS: [Option<u32>; 14] = [
    None,
    Some(20),
    Some(16),
    Some(14),
    Some(12),
    Some(10),
    Some(9),
    Some(8),
    Some(7),
    Some(6),
    Some(5),
    Some(4),
    Some(3),
    Some(2),
];
