//! Turns a map so that its first row is north, or the top of the picture, and its first column west.

use ::image::metadata::Orientation;
use glam::{DAffine2, DVec2};

use crate::raster::Raster;

/// Rows and columns are swapped first.
#[derive(Clone, Copy, Default)]
pub struct Turn {
    swaps: bool,
    reverses_columns: bool,
    reverses_rows: bool,
}

impl Turn {
    pub fn of(orientation: Option<Orientation>) -> Self {
        let code = orientation.map_or(1, Orientation::to_exif);
        Self {
            swaps: code >= 5,
            reverses_columns: matches!(code, 2 | 3 | 6 | 7),
            reverses_rows: matches!(code, 3 | 4 | 7 | 8),
        }
    }

    pub fn apply<T: Copy>(self, mut map: Raster<T>) -> Raster<T> {
        if self.swaps {
            map = Raster::from_fn(map.height, map.width, |x, y| map.row(x)[y]);
        }
        if self.reverses_rows {
            map.values.reverse();
        }
        if self.reverses_rows != self.reverses_columns {
            map.values.chunks_exact_mut(map.width).for_each(<[T]>::reverse);
        }
        map
    }
}

/// The turn that puts north up for a file of this size, and its size and coordinates afterwards.
pub fn upright(stored: DAffine2, [width, height]: [usize; 2]) -> (Turn, [usize; 2], DAffine2) {
    let swaps = stored.x_axis.y.abs() > stored.x_axis.x.abs();
    let (size, across, down) = match swaps {
        true => ([height, width], stored.y_axis, stored.x_axis),
        false => ([width, height], stored.x_axis, stored.y_axis),
    };
    let turn = Turn { swaps, reverses_columns: across.x < 0.0, reverses_rows: down.y > 0.0 };
    let mut origin = stored.translation;
    let mut orient = |step: DVec2, texels: usize, reverses: bool| {
        origin += if reverses { step * texels as f64 } else { DVec2::ZERO };
        if reverses { -step } else { step }
    };
    let across = orient(across, size[0], turn.reverses_columns);
    let down = orient(down, size[1], turn.reverses_rows);
    (turn, size, DAffine2::from_cols(across, down, origin))
}

/// For a map whose first row is north: from a cell's sides and the map's north-western corner.
pub fn north_up(cell: DVec2, corner: DVec2) -> DAffine2 {
    DAffine2::from_cols(DVec2::X * cell.x, DVec2::NEG_Y * cell.y, corner)
}
