//! Finds at a glance what the ground and the meshes hide in a band, which is most of a forest.

use super::canvas::{Area, Canvas};
use crate::{render::texture::TILE_ROWS, simd::*};

const CELL_COLUMNS: usize = MOST_LANES / 2;

/// The greatest depth in each cell of a band. A cell is [`TILE_ROWS`] high.
#[derive(Default)]
pub struct Occlusion {
    /// The bits of world units.
    depths: Vec<u32>,
}

impl Occlusion {
    #[inline(always)]
    pub fn survey<S: Simd>(&mut self, simd: S, canvas: &Canvas) {
        self.depths.clear();
        for strip in canvas.depths.chunks(TILE_ROWS * canvas.stride) {
            for column in (0..canvas.stride).step_by(CELL_COLUMNS) {
                let mut farthest = S::u32s::splat(simd, 0);
                for row in 0..TILE_ROWS {
                    let depths = &strip[row * canvas.stride + column..][..CELL_COLUMNS];
                    for depths in depths.chunks_exact(S::u32s::LEN) {
                        farthest = farthest.max(S::u32s::from_slice(simd, depths));
                    }
                }
                self.depths.push(farthest.reduce_max());
            }
        }
    }

    /// Whether something at the bits of a depth may show in an area that reaches into the band.
    #[inline]
    pub fn may_show(&self, canvas: &Canvas, area: &Area, depth: u32) -> bool {
        let rows = area.rows_in(&canvas.rows);
        let [top, foot] = [rows.start, rows.end - 1].map(|it| (it - canvas.rows.start) / TILE_ROWS);
        let [left, right] =
            [area.columns.start, area.columns.end - 1].map(|it| usize::from(it) / CELL_COLUMNS);
        (top..foot + 1).any(|strip| {
            let cells = &self.depths[strip * (canvas.stride / CELL_COLUMNS)..];
            cells[left..right + 1].iter().any(|&farthest| farthest > depth)
        })
    }
}
