//! A map at its full size and at every halving.

use std::sync::Arc;

use glam::IVec2;
use rayon::prelude::*;

use super::{Grid, Layout};
use crate::{
    color,
    raster::{Edge, Raster},
    rect::Rect,
};

/// A value that can be halved into a mip.
pub trait Blend: Copy + Default + Send + Sync {
    /// Moves towards `to` by `weight` in 32768ths.
    fn blend(self, to: Self, weight: u16) -> Self;
}

/// A level of a height map.
impl Blend for u16 {
    #[inline]
    fn blend(self, to: Self, weight: u16) -> Self {
        color::blend_values(self.into(), to.into(), weight) as u16
    }
}

/// Four bytes, each on its own.
impl Blend for u32 {
    #[inline]
    fn blend(self, to: Self, weight: u16) -> Self {
        // Two bytes at a time, with room between them for their products with 256ths.
        const EVEN_BYTES: u32 = 0x00ff_00ff;
        let weight = u32::from(weight >> 7);
        let pair = |shift: u32| {
            let [from, to] = [self, to].map(|bytes| bytes >> shift & EVEN_BYTES);
            (from * (256 - weight) + to * weight + 0x0080_0080) >> 8 & EVEN_BYTES
        };
        pair(0) | pair(8) << 8
    }
}

/// One or more pages of one size, and their halvings down to a side of two. Each mip is stretched
/// over the same ground.
///
/// All are in one array, so that each lane of a vector can read its own page and mip. The coarsest
/// come first, which keeps the count of ribbons before any mip within 16 bits.
#[derive(Clone, Debug, Default)]
pub struct Mipmap<T> {
    pub values: Vec<T>,
    /// Of the first page, from the full size down. Further pages follow it directly.
    pub layouts: Vec<Layout>,
}

impl<T: Blend> Mipmap<T> {
    pub fn new(raster: Raster<T>, edge: Edge) -> Self {
        Self::of_pages(vec![raster], edge)
    }

    pub fn of_pages(mut pages: Vec<Raster<T>>, edge: Edge) -> Self {
        let halved = |&[width, height]: &[usize; 2]| {
            (width.min(height) > 2).then(|| [width.div_ceil(2), height.div_ceil(2)])
        };
        let sizes: Vec<_> = std::iter::successors(Some(pages[0].size()), halved).collect();
        let mut layouts = Vec::new();
        let mut len = 0;
        for &size in sizes.iter().rev() {
            let layout = Layout::new(size, len);
            len = layout.origin as usize + pages.len() * layout.len();
            layouts.insert(0, layout);
        }

        let mut values = vec![T::default(); len];
        for layout in &layouts {
            let rooms = values[layout.origin as usize..].par_chunks_mut(layout.len());
            pages.par_iter_mut().zip(rooms).for_each(|(page, room)| {
                if page.size() != layout.size() {
                    *page = halve(page);
                }
                layout.fill(room, page, edge);
            });
        }
        Self { values, layouts }
    }

    /// Replaces a rectangle inside the full size, and what the halvings have of it. Maps that are
    /// shared are copied first, unless the patch is the whole map.
    pub fn paste(this: &mut Arc<Self>, mut rect: Rect, patch: Raster<T>, edge: Edge) {
        if this.layouts.first().is_none_or(|full| full.size() == patch.size()) {
            return *this = Self::new(patch, edge).into();
        }
        let Self { values, layouts } = Arc::make_mut(this);
        layouts[0].paste(values, rect, &patch, edge);
        for (&fine, &coarse) in layouts.iter().zip(&layouts[1..]) {
            rect = rect.rescaled(fine.size(), coarse.size()).grown(1);
            rect = rect.within(Rect::whole(coarse.size()));
            let finer = Grid { values, layout: fine };
            let patch = Raster::of_rect(rect, |IVec2 { x, y }| {
                let (column, east) = centre(x as usize, fine.size()[0]);
                let (row, south) = centre(y as usize, fine.size()[1]);
                let [upper, lower] = finer.quad(column + 1, row + 1).map(|[a, b]| a.blend(b, east));
                upper.blend(lower, south)
            });
            coarse.paste(values, rect, &patch, edge);
        }
    }

    /// A map of the same size that is all zeros, and so takes no memory until it is written to.
    pub fn blank(&self) -> Mipmap<u32> {
        Mipmap { values: vec![0; self.values.len()], layouts: self.layouts.clone() }
    }

    /// A mip of the first page. Mip 0 is the full size.
    #[inline(always)]
    pub fn grid(&self, mip: usize) -> Grid<'_, T> {
        Grid { values: &self.values, layout: self.layouts[mip] }
    }
}

fn halve<T: Blend>(raster: &Raster<T>) -> Raster<T> {
    let centres = |side: usize| Vec::from_iter((0..side.div_ceil(2)).map(|at| centre(at, side)));
    let [columns, rows] = raster.size().map(centres);
    Raster::fill_rows(
        [columns.len(), rows.len()],
        |_| (),
        |y, halved| {
            let (row, south) = rows[y];
            let [upper, lower] = [raster.row(row), raster.row(row + 1)];
            let blend = |column: usize, east| {
                let across = |row: &[T]| row[column].blend(row[column + 1], east);
                across(upper).blend(across(lower), south)
            };
            if raster.width.is_multiple_of(2) {
                // The same, in a form that the compiler vectorises.
                const HALF: u16 = 1 << 14;
                let pairs = upper.as_chunks().0.iter().zip(lower.as_chunks().0);
                for (to, (&[a, b], &[c, d])) in halved.iter_mut().zip(pairs) {
                    *to = a.blend(b, HALF).blend(c.blend(d, HALF), south);
                }
            } else {
                halved
                    .iter_mut()
                    .zip(&columns)
                    .for_each(|(to, &(column, east))| *to = blend(column, east));
            }
        },
    )
}

/// For a texel of the halved side, the finer texel before its centre,
/// and the 32768ths from there to the centre: a half, unless the side is odd.
fn centre(index: usize, side: usize) -> (usize, u16) {
    let at = (index as f64 + 0.5) * side as f64 / side.div_ceil(2) as f64 - 0.5;
    (at as usize, (at.fract() * 32768.0) as u16)
}
