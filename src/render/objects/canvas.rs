//! The band of the frame that objects are drawn on, a *block* of two rows at a time.

use std::ops::Range;

use glam::{Vec2, Vec3};

use crate::{color, fixed_point::Q15, render::view::Lens, simd::*};

/// A pixel is solid, and takes a fragment's depth, once less than this of what is behind it shows.
pub const SOLID: Q15 = q(0.012);
/// What takes its place when translucency is stippled, in 256ths, for each of four by four pixels.
const STIPPLE: [[u8; 4]; 4] =
    [[8, 136, 40, 168], [200, 72, 232, 104], [56, 184, 24, 152], [248, 120, 216, 88]];

/// Rows of the frame, and the depths there.
pub struct Canvas<'a> {
    pub width: usize,
    pub rows: Range<usize>,
    pub pixels: &'a mut [u32],
    /// From one row of `depths` and `behind` to the next. It leaves room for whole vectors.
    pub stride: usize,
    /// The bits of world units.
    pub depths: &'a mut [u32],
    /// The pixels before any translucent primitive. The top byte is how much of each still shows.
    /// Until those begin, it is the shadows' to use.
    pub behind: &'a mut [u32],
    /// Whether each pixel must show a primitive or what is behind it, as a palette needs.
    pub is_stippled: bool,
}

/// A rectangle of the screen.
#[derive(Clone, Default)]
pub struct Area {
    pub columns: Range<u16>,
    pub rows: Range<u16>,
}

/// A block of something that light may pass through.
pub struct Fragments<S: Simd> {
    /// Already times the opacity.
    pub color: Triple<S>,
    pub opacity: Q15s<S>,
    /// A factor on both.
    pub fade: Q15s<S>,
}

impl Area {
    /// The pixels whose centres lie between two corners. `None` if the screen has none.
    #[inline]
    pub fn between(lens: &Lens, least: Vec2, most: Vec2) -> Option<Self> {
        let pixel = |at: f32, axis: usize| ((at + 0.5) as u16).min(lens.size[axis] as u16);
        let [columns, rows] = [0, 1].map(|axis| pixel(least[axis], axis)..pixel(most[axis], axis));
        (!columns.is_empty() && !rows.is_empty()).then_some(Self { columns, rows })
    }

    /// The pixels that a ball, which is given from the eye, may touch.
    pub fn of_ball(lens: &Lens, centre: Vec3, radius: f32) -> Self {
        let bounds = lens.bounds_of_ball(centre.as_dvec3(), radius.into());
        let [columns, rows] = bounds.map(|range| range.start as u16..range.end as u16);
        Self { columns, rows }
    }

    pub fn joined(self, other: Self) -> Self {
        let join = |a: Range<u16>, b: Range<u16>| a.start.min(b.start)..a.end.max(b.end);
        Self { columns: join(self.columns, other.columns), rows: join(self.rows, other.rows) }
    }

    #[inline(always)]
    pub fn touches(&self, other: &Self) -> bool {
        let overlap = |a: &Range<u16>, b: &Range<u16>| a.start < b.end && b.start < a.end;
        overlap(&self.columns, &other.columns) && overlap(&self.rows, &other.rows)
    }

    #[inline(always)]
    pub fn touches_block<S: Simd>(&self, [column, row]: [usize; 2]) -> bool {
        let columns = column as u16..(column + S::u32s::LEN) as u16;
        self.touches(&Self { columns, rows: row as u16..row as u16 + 2 })
    }

    /// Its rows that are among some others.
    #[inline(always)]
    pub fn rows_in(&self, rows: &Range<usize>) -> Range<usize> {
        rows.start.max(self.rows.start.into())..rows.end.min(self.rows.end.into())
    }

    /// The first column of each vector that it touches. Vectors keep to one grid.
    #[inline(always)]
    pub fn vectors<S: Simd>(&self) -> std::iter::StepBy<Range<usize>> {
        let len = S::u32s::LEN;
        (usize::from(self.columns.start) / len * len..self.columns.end.into()).step_by(len)
    }

    /// Which of these whole numbers are its columns. No pixel may depend on a vector's width.
    #[inline(always)]
    pub fn holds<S: Simd>(&self, columns: S::f32s) -> S::mask32s {
        columns.simd_ge(f32::from(self.columns.start))
            & columns.simd_lt(f32::from(self.columns.end))
    }
}

/// A vector's columns.
#[inline(always)]
pub fn columns_from<S: Simd>(simd: S, first: usize) -> S::f32s {
    counting(simd).to_float::<S::f32s>() + first as i32 as f32
}

impl Canvas<'_> {
    /// The first column and row of each block that an area touches.
    #[inline(always)]
    pub fn blocks<S: Simd>(&self, area: &Area) -> impl Iterator<Item = [usize; 2]> + use<S> {
        let Range { start, end } = area.rows_in(&self.rows);
        let first = if start < end { start & !1 } else { end };
        area.vectors::<S>().flat_map(move |x| (first..end).step_by(2).map(move |y| [x, y]))
    }

    /// Where a pixel is in `depths` and `behind`.
    #[inline(always)]
    pub fn index(&self, [column, row]: [usize; 2]) -> usize {
        (row - self.rows.start) * self.stride + column
    }

    /// Where the rest of a row is in `pixels`. The frame may end inside a block.
    #[inline(always)]
    pub fn rest_of_row(&self, [column, row]: [usize; 2]) -> Range<usize> {
        let (first, end) = ((row - self.rows.start) * self.width, self.pixels.len());
        (first + column).min(end)..(first + self.width).min(end)
    }

    #[inline(always)]
    pub fn depths_at<S: Simd>(&self, simd: S, corner: [usize; 2]) -> [S::f32s; 2] {
        let depths = &self.depths[self.index(corner)..];
        [
            S::u32s::from_slice(simd, &depths[..S::u32s::LEN]).bitcast(),
            S::u32s::from_slice(simd, &depths[self.stride..][..S::u32s::LEN]).bitcast(),
        ]
    }

    /// Whether all that it has of an area is nearer than a depth.
    #[inline(always)]
    pub fn hides<S: Simd>(&self, simd: S, area: &Area, depth: f32) -> bool {
        for corner in self.blocks::<S>(area) {
            let [upper, lower] = self.depths_at(simd, corner);
            let is_within = area.holds::<S>(columns_from(simd, corner[0]));
            if (upper.max(lower).simd_gt(depth) & is_within).any_true() {
                return false;
            }
        }
        true
    }

    #[inline(always)]
    pub fn colors_at<S: Simd>(&self, simd: S, [column, row]: [usize; 2]) -> Triple<S> {
        let upper = load(simd, &self.pixels[self.rest_of_row([column, row])]);
        let lower = load(simd, &self.pixels[self.rest_of_row([column, row + 1])]);
        Triple::from_pixels([upper, lower]).0
    }

    #[inline(always)]
    pub fn set_colors<S: Simd>(&mut self, [column, row]: [usize; 2], colors: Triple<S>) {
        let [upper, lower] = (colors + [q(0.5 / 256.0); 3]).to_pixels();
        let rooms = (self.rest_of_row([column, row]), self.rest_of_row([column, row + 1]));
        store(upper, &mut self.pixels[rooms.0]);
        store(lower, &mut self.pixels[rooms.1]);
    }

    /// Takes what has been drawn so far as what is behind all translucent primitives.
    pub fn begin_translucents(&mut self) {
        for (to, from) in self.behind.chunks_mut(self.stride).zip(self.pixels.chunks(self.width)) {
            to[..self.width].copy_from_slice(from);
        }
    }

    /// Puts fragments between a block's earlier ones and what is behind them.
    #[inline(always)]
    pub fn lay_under<S: Simd>(
        &mut self,
        corner: [usize; 2],
        fragments: Fragments<S>,
        depth: f32,
        solid: Q15,
    ) {
        let Fragments { color, opacity, fade } = fragments;
        let simd = opacity.simd();
        let len = S::u32s::LEN;
        let [upper, lower] = [self.index(corner), self.index(corner) + self.stride];
        let behind = [
            S::u32s::from_slice(simd, &self.behind[upper..][..len]),
            S::u32s::from_slice(simd, &self.behind[lower..][..len]),
        ];
        let (ground, shows) = Triple::from_pixels(behind);

        let is_touched = opacity.exceeds(Q15::ZERO);
        let weight = (shows * fade).replace(!is_touched, Q15::ZERO);
        self.set_colors(corner, self.colors_at(simd, corner) + (color - ground * opacity) * weight);
        let shows = (shows - weight * opacity + q(0.5 / 256.0)).positive();
        let top_bytes = (shows.0 >> 7).cast_unsigned().widen();
        let rgb = color::RGB_MASK;
        ((behind[0] & rgb) | (top_bytes.0 << 24)).store_slice(&mut self.behind[upper..][..len]);
        ((behind[1] & rgb) | (top_bytes.1 << 24)).store_slice(&mut self.behind[lower..][..len]);

        let solid = if self.is_stippled { stipple(simd, corner[1]) } else { solid.lanes(simd) };
        let is_solid = is_touched & !shows.exceeds(solid);
        if is_solid.any_true() {
            let is_solid = is_solid.widen();
            for (index, is_solid) in [(upper, is_solid.0), (lower, is_solid.1)] {
                let depths = &mut self.depths[index..][..len];
                let before = S::u32s::from_slice(simd, depths);
                is_solid.select(before.min(depth.to_bits()), before).store_slice(depths);
            }
        }
    }

    /// As [`lay_under`](Self::lay_under), for one pixel, unless that is nearer than the bits of a depth.
    /// The colour's top byte is its opacity in quarters, and the rest is already times that.
    pub fn lay_pixel_under(&mut self, pixel @ [column, row]: [usize; 2], color: u32, depth: u32) {
        let (index, room) = (self.index(pixel), self.rest_of_row(pixel));
        if room.is_empty() || depth >= self.depths[index] {
            return;
        }
        let [blue, green, red, shows] = self.behind[index].to_le_bytes();
        let (own, mut sum) = (color.to_le_bytes(), self.pixels[room.start].to_le_bytes());
        let (quarters, weight) = (i32::from(own[3]), i32::from(shows));
        for (at, ground) in [blue, green, red].into_iter().enumerate() {
            let gain = 4 * i32::from(own[at]) - quarters * i32::from(ground);
            sum[at] = (i32::from(sum[at]) + ((gain * weight + 512) >> 10)).clamp(0, 255) as u8;
        }
        self.pixels[room.start] = u32::from_le_bytes(sum);
        let shows = ((weight * (4 - quarters) + 2) >> 2) as u8;
        self.behind[index] = u32::from_le_bytes([blue, green, red, shows]);
        let solid = if self.is_stippled {
            STIPPLE[row % 4][column % 4]
        } else {
            (SOLID.to_bits() >> 7) as u8
        };
        if shows <= solid {
            self.depths[index] = depth;
        }
    }

    /// Under stippling, leaves solid pixels with only their colour, and the rest with none of it.
    pub fn end_translucents(&mut self) {
        if !self.is_stippled {
            return;
        }
        let lines = self.pixels.chunks_mut(self.width).zip(self.behind.chunks(self.stride));
        for (row, (pixels, behind)) in self.rows.clone().zip(lines) {
            for (column, (pixel, &behind)) in pixels.iter_mut().zip(behind).enumerate() {
                let shows = (behind >> 24) as u8;
                let shown = if shows > STIPPLE[row % 4][column % 4] {
                    behind
                } else {
                    let shows = f32::from(shows) / 255.0;
                    let translucents =
                        (color::rgb(*pixel) - color::rgb(behind) * shows) / (1.0 - shows);
                    color::pack(translucents.to_array().map(|level| level as u8))
                };
                *pixel = shown | color::OPAQUE;
            }
        }
    }
}

/// For a block in a row, the greatest fractions that round down to [`STIPPLE`].
#[inline(always)]
fn stipple<S: Simd>(simd: S, row: usize) -> Q15s<S> {
    let [upper, lower] = [row, row + 1].map(|row| STIPPLE[row % 4].map(i32::from));
    let upper = S::i32s::block_splat(upper.simd_into(simd));
    let lower = S::i32s::block_splat(lower.simd_into(simd));
    Q15s((upper.saturating_narrow(lower) << 7) | 127)
}
