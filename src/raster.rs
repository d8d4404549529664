//! A rectangle of values, and how it continues past its edges.

use glam::IVec2;
use rayon::prelude::*;

use crate::{Error, limits, rect::Rect};

/// Less than twice this is done on the caller's thread, which then waits for no busy pool.
const LEAST_SHARED_TEXELS: usize = 16_384;

/// How a map continues past its edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "app", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Edge {
    /// The opposite edge follows, as on a torus
    Wrap,
    /// The map's mirror image follows, so that any map is seamless
    Mirror,
    /// The ground stops: the sea runs on, and land sinks into mist
    End,
}

impl Edge {
    /// The index inside `0..len` that `index` stands for. Filters that reach past the edge of a map
    /// that ends read its mirror image, so its ground is that of a mirrored one.
    #[inline]
    pub(crate) fn resolve(self, index: isize, len: usize) -> usize {
        if (index as usize) < len {
            return index as usize;
        }
        match self {
            Edge::Wrap => index.rem_euclid(len as isize) as usize,
            Edge::Mirror | Edge::End => {
                let unfolded = index.rem_euclid(2 * len as isize) as usize;
                unfolded.min(2 * len - 1 - unfolded)
            }
        }
    }

    /// The column and row inside a map that any texel stands for.
    #[inline]
    pub(crate) fn resolve_texel(self, texel: IVec2, [width, height]: [usize; 2]) -> [usize; 2] {
        [self.resolve(texel.x as isize, width), self.resolve(texel.y as isize, height)]
    }
}

/// Values in rows from north to south, each row from west to east.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Raster<T> {
    pub width: usize,
    pub height: usize,
    pub values: Vec<T>,
}

impl<T> Raster<T> {
    pub fn size(&self) -> [usize; 2] {
        [self.width, self.height]
    }
}

impl<T: Copy> Raster<T> {
    /// A copy of a caller's map.
    pub fn of_rows((width, height): (usize, usize), values: &[T]) -> Result<Self, Error> {
        limits::check("map-size", width, limits::MAP_SIDE)?;
        limits::check("map-size", height, limits::MAP_SIDE)?;
        if values.len() != width * height {
            let problem = format!("{width}x{height} texels do not fit {} values", values.len());
            return Err(Error::Setting { name: "map-size", problem });
        }
        Ok(Self { width, height, values: values.to_vec() })
    }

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

    /// The values of a rectangle's texels, as a raster of its size.
    pub fn of_rect(rect: Rect, value: impl Fn(IVec2) -> T + Sync) -> Self
    where
        T: Default + Send,
    {
        Self::tabulate(rect.size(), |x, y| value(rect.first + IVec2::new(x as i32, y as i32)))
    }

    /// Replaces a rectangle inside it. A raster that is still empty takes the patch as its whole.
    pub fn paste(&mut self, rect: Rect, patch: Self) {
        if self.values.len() <= patch.values.len() {
            return *self = patch;
        }
        for (y, values) in rect.rows().zip(patch.values.chunks(patch.width)) {
            self.values[y * self.width..][rect.columns()].copy_from_slice(values);
        }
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
            let rows = band.par_chunks_mut(width).with_min_len(LEAST_SHARED_TEXELS.div_ceil(width));
            rows.enumerate().for_each(|(y, row)| fill(top + y, row));
            progress((top + BAND_ROWS).min(height) as f32 / height as f32);
        }
        Self { width, height, values }
    }

    pub fn map<U>(&self, convert: impl FnMut(T) -> U) -> Raster<U> {
        let values = self.values.iter().copied().map(convert).collect();
        Raster { width: self.width, height: self.height, values }
    }

    pub fn row(&self, y: usize) -> &[T] {
        &self.values[y * self.width..][..self.width]
    }

    /// The value under the centre of a texel of another map over the same ground.
    #[inline]
    pub fn under(&self, [x, y]: [usize; 2], size: [usize; 2]) -> T {
        if size == self.size() {
            return self.row(y)[x];
        }
        self.row((2 * y + 1) * self.height / (2 * size[1]))
            [(2 * x + 1) * self.width / (2 * size[0])]
    }

    /// A value and its eight neighbours, in rows.
    #[inline(always)]
    pub fn around(&self, x: usize, y: usize, edge: Edge) -> [[T; 3]; 3] {
        let Self { width, height, .. } = *self;
        if x == 0 || y == 0 || x + 1 == width || y + 1 == height {
            let at = |east, south| self.at(x as isize + east, y as isize + south, edge);
            return [-1, 0, 1].map(|south| [-1, 0, 1].map(|east| at(east, south)));
        }
        let inside = &self.values[(y - 1) * width + x - 1..];
        let row = |first: usize| [inside[first], inside[first + 1], inside[first + 2]];
        [row(0), row(width), row(2 * width)]
    }

    /// The value at any column and row, inside the raster or not.
    #[inline]
    pub fn at(&self, x: isize, y: isize, edge: Edge) -> T {
        self.values[edge.resolve(y, self.height) * self.width + edge.resolve(x, self.width)]
    }
}
