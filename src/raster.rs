//! A rectangle of values, and how it continues past its edges.

use rayon::prelude::*;

/// How a map continues past its edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Edge {
    /// The opposite edge follows, as on a torus
    Wrap,
    /// The map's mirror image follows, so that any map is seamless
    Mirror,
}

impl Edge {
    /// The index inside `0..len` that `index` stands for.
    #[inline]
    pub(crate) fn resolve(self, index: isize, len: usize) -> usize {
        if (index as usize) < len {
            return index as usize;
        }
        match self {
            Edge::Wrap => index.rem_euclid(len as isize) as usize,
            Edge::Mirror => {
                let unfolded = index.rem_euclid(2 * len as isize) as usize;
                unfolded.min(2 * len - 1 - unfolded)
            }
        }
    }
}

/// Values in rows from north to south, each row from west to east.
#[derive(Clone, Debug, PartialEq)]
pub struct Raster<T> {
    pub width: usize,
    pub height: usize,
    pub values: Vec<T>,
}

impl<T: Copy> Raster<T> {
    pub fn from_fn(width: usize, height: usize, mut value: impl FnMut(usize, usize) -> T) -> Self {
        let mut values = Vec::with_capacity(width * height);
        for y in 0..height {
            values.extend((0..width).map(|x| value(x, y)));
        }
        Self { width, height, values }
    }

    /// [`from_fn`](Self::from_fn) on every core.
    pub fn tabulate(size: [usize; 2], value: impl Fn(usize, usize) -> T + Sync) -> Self
    where
        T: Default + Send,
    {
        let fill =
            |y, row: &mut [T]| row.iter_mut().enumerate().for_each(|(x, slot)| *slot = value(x, y));
        Self::fill_rows(size, |_| (), fill)
    }

    /// A raster filled row by row on every core. `progress` only ever rises, up to 1.
    pub fn fill_rows(
        [width, height]: [usize; 2],
        progress: impl Fn(f32),
        fill: impl Fn(usize, &mut [T]) + Sync,
    ) -> Self
    where
        T: Default + Send,
    {
        const BAND_ROWS: usize = 256;
        let mut values = vec![T::default(); width * height];
        for (top, band) in (0..).step_by(BAND_ROWS).zip(values.chunks_mut(width * BAND_ROWS)) {
            band.par_chunks_mut(width).enumerate().for_each(|(y, row)| fill(top + y, row));
            progress((top + BAND_ROWS).min(height) as f32 / height as f32);
        }
        Self { width, height, values }
    }

    pub fn map<U>(&self, convert: impl FnMut(T) -> U) -> Raster<U> {
        let values = self.values.iter().copied().map(convert).collect();
        Raster { width: self.width, height: self.height, values }
    }

    pub fn size(&self) -> [usize; 2] {
        [self.width, self.height]
    }

    pub fn row(&self, y: usize) -> &[T] {
        &self.values[y * self.width..][..self.width]
    }

    /// The value at any column and row, inside the raster or not.
    #[inline]
    pub fn at(&self, x: isize, y: isize, edge: Edge) -> T {
        self.values[edge.resolve(y, self.height) * self.width + edge.resolve(x, self.width)]
    }
}
