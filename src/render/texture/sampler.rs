//! Reads a mipmap for a tile of pixels, each at its own place, page and mip.

#![deny(clippy::float_arithmetic, clippy::integer_division_remainder_used)]

use crate::{
    Filter,
    simd::*,
    terrain::{Layout, Mipmap, RIBBON_BITS, SOUTH},
};

/// A tile of pixels is this many rows of one vector each.
pub const TILE_ROWS: usize = 8;

/// Where a picture is magnified, a column of a tile reads these rows, and blends the others.
pub const KEY_ROWS: [usize; 3] = [0, 4, 7];
const OTHER_ROWS: [usize; 5] = [1, 2, 3, 5, 6];
const ALL_ROWS: [usize; TILE_ROWS] = [0, 1, 2, 3, 4, 5, 6, 7];
/// It is magnified if it moves less than this from one key row to the next, in 65536ths of a texel.
const MAGNIFIED_MOVE: u32 = 3 << 14;

/// For each row of a tile, the four bytes of its texels, from −½ to ½.
pub type Texels<S> = [[Q15s<S>; 4]; TILE_ROWS];

/// Places along one axis, as 32-bit fractions of a period.
#[derive(Clone, Copy)]
pub struct Phases<S: Simd> {
    pub high: S::u16s,
    pub low: S::u16s,
}

/// Where one row of a tile reads.
pub struct Spot<S: Simd> {
    pub place: [Phases<S>; 2],
    /// The logarithm of a pixel's width, in texels of the full size.
    pub footprint: Q15s<S>,
    pub page: S::i16s,
}

/// A mipmap, with its first eight layouts as tables.
#[derive(Clone, Copy)]
pub struct Atlas<'a> {
    values: &'a [u32],
    filter: Filter,
    last_mip: i16,
    /// [`MAGNIFIED_MOVE`] as phases, across and down.
    magnified_moves: [i16; 2],
    widths: Table,
    heights: Table,
    first_ribbons: Table,
    page_ribbons: Table,
}

/// One thread's memory for reading.
pub struct Sampler<S: Simd> {
    taps: [Taps<S>; TILE_ROWS],
    /// The columns of the last tile that are blended from its key rows.
    is_magnified: S::mask16s,
}

impl<S: Simd> Phases<S> {
    #[inline(always)]
    pub fn split([first, second]: [S::u32s; 2]) -> Self {
        Self { high: (first >> 16).saturating_narrow(second >> 16), low: first.narrow(second) }
    }

    /// Sixteen bits are enough within a texture.
    #[inline(always)]
    pub fn coarse(high: S::u16s) -> Self {
        Self { high, low: S::u16s::splat(high.token(), 0) }
    }

    /// From fractions that run from 0 to 1.
    #[inline(always)]
    pub fn of_fractions(fractions: Q15s<S>) -> Self {
        Self::coarse((fractions.0 << 1).cast_unsigned())
    }

    /// The phases within something that repeats so many times in a period.
    #[inline(always)]
    pub fn times(self, repeats: S::u16s) -> S::u16s {
        self.high * repeats + mul_high_unsigned::<S>(self.low, repeats)
    }

    /// Takes `other` in the lanes of the mask.
    #[inline(always)]
    pub fn replace(self, mask: S::mask16s, other: Self) -> Self {
        Self { high: mask.select(other.high, self.high), low: mask.select(other.low, self.low) }
    }

    /// The column whose centre is at or before each place, border included, and 65536ths from there.
    #[inline(always)]
    fn column(self, side: S::u16s) -> (S::u16s, S::u16s) {
        let within = self.times(side);
        let carry = within.simd_lt(self.high * side).to_vector().cast_unsigned();
        (mul_high_unsigned::<S>(self.high, side) - carry + (within >> 15), within ^ 0x8000)
    }
}

impl<'a> Atlas<'a> {
    pub fn new(mipmap: &'a Mipmap<u32>, filter: Filter) -> Self {
        let last_mip = (mipmap.layouts.len() - 1).min(7);
        let table = |value: fn(Layout) -> usize| {
            Table::from_fn(|mip| value(mipmap.layouts[mip.min(last_mip)]) as i16)
        };
        // Blending would blur the steps of the nearest filter.
        let most_move = if filter == Filter::Nearest { 0 } else { MAGNIFIED_MOVE };
        let as_phase = |side: usize| (most_move >> side.max(2).next_power_of_two().ilog2()) as i16;
        Self {
            magnified_moves: mipmap.layouts[0].size().map(as_phase),
            values: &mipmap.values,
            filter,
            last_mip: last_mip as i16,
            widths: table(|layout| layout.size()[0]),
            heights: table(|layout| layout.size()[1]),
            first_ribbons: table(Layout::ribbons_before),
            page_ribbons: table(Layout::ribbon_count),
        }
    }

    /// The mip that is read for a [`Spot`]'s footprint.
    #[inline(always)]
    pub fn mip_at<S: Simd>(&self, footprint: Q15s<S>) -> S::i16s {
        let half_octave = OCTAVE >> 1u32;
        ((footprint + half_octave).0 >> OCTAVE.to_bits().ilog2()).max(0).min(self.last_mip)
    }

    /// Without its mips, unless `mips` is set.
    pub fn with_mips(self, mips: bool) -> Self {
        Self { last_mip: if mips { self.last_mip } else { 0 }, ..self }
    }
}

impl<S: Simd> Sampler<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let zero = S::i16s::splat(simd, 0);
        Self {
            taps: [Taps { indices: [S::u32s::splat(simd, 0); 2], east: zero, south: Q15s(zero) };
                TILE_ROWS],
            is_magnified: zero.simd_gt(zero),
        }
    }

    /// Reads at the spot that each row's number gives, for up to a tile's rows.
    #[inline(always)]
    pub fn read(
        &mut self,
        atlas: &Atlas,
        texels: &mut [[Q15s<S>; 4]],
        spot: impl Fn(usize) -> Spot<S>,
    ) {
        for row in 0..texels.len().min(TILE_ROWS) {
            self.aim(atlas, row, spot(row));
        }
        filter_texels::<S, SOUTH>(atlas.values, &self.taps, &ALL_ROWS[..texels.len()], texels);
    }

    /// As [`read`](Self::read), for spots that move smoothly down a tile. Each column decides for
    /// itself whether it is magnified, so no pixel depends on the tile's width.
    #[inline(always)]
    pub fn read_tile(
        &mut self,
        atlas: &Atlas,
        texels: &mut Texels<S>,
        spot: impl Fn(usize) -> Spot<S>,
    ) {
        let mut keys = [[self.taps[0].east; 3]; KEY_ROWS.len()];
        for (key, row) in keys.iter_mut().zip(KEY_ROWS) {
            let spot @ Spot { place: [across, down], page, .. } = spot(row);
            *key = [across.high.cast_signed(), down.high.cast_signed(), page];
            self.aim(atlas, row, spot);
        }
        let [first, middle, last] = keys;
        self.is_magnified = first[2].simd_eq(middle[2]) & middle[2].simd_eq(last[2]);
        for (axis, most) in atlas.magnified_moves.into_iter().enumerate() {
            let upper = Q15s::<S>(middle[axis] - first[axis]).abs();
            self.is_magnified &= upper.max(Q15s(last[axis] - middle[axis]).abs()).0.simd_lt(most);
        }
        if !self.is_magnified.all_true() {
            for row in OTHER_ROWS {
                self.aim(atlas, row, spot(row));
            }
        }
        self.read_again(atlas.values, texels);
    }

    /// Reads another mipmap of the same layout at the last tile's spots.
    #[inline(always)]
    pub fn read_again(&self, values: &[u32], texels: &mut Texels<S>) {
        let rows: &[usize] = if self.is_magnified.all_true() { &KEY_ROWS } else { &ALL_ROWS };
        filter_texels::<S, SOUTH>(values, &self.taps, rows, texels);
        if self.is_magnified.any_true() {
            self.blend_rows::<{ KEY_ROWS[0] }, { KEY_ROWS[1] }>(texels);
            self.blend_rows::<{ KEY_ROWS[1] }, { KEY_ROWS[2] }>(texels);
        }
    }

    /// Fills the magnified columns between two rows.
    #[inline(always)]
    #[allow(clippy::float_arithmetic, reason = "the compiler works it out")]
    fn blend_rows<const FROM: usize, const TO: usize>(&self, texels: &mut Texels<S>) {
        for byte in 0..4 {
            let mut value = texels[FROM][byte];
            let change = (texels[TO][byte] - value) * const { 1.0 / (TO - FROM) as f32 };
            for texel in &mut texels[FROM + 1..TO] {
                value = value + change;
                texel[byte] = texel[byte].replace(self.is_magnified, value);
            }
        }
    }

    #[inline(always)]
    fn aim(&mut self, atlas: &Atlas, row: usize, Spot { place, footprint, page }: Spot<S>) {
        let keys = Table::keys::<S>(atlas.mip_at(footprint));
        let height = atlas.heights.at::<S>(keys).0.cast_unsigned();
        let (column, mut east) = place[0].column(atlas.widths.at::<S>(keys).0.cast_unsigned());
        let (line, mut south) = place[1].column(height);
        if atlas.filter == Filter::Nearest {
            east = (east.cast_signed() >> 15).cast_unsigned();
            south = (south.cast_signed() >> 15).cast_unsigned();
        }
        let east = (((east >> 8) + 1) >> 1).cast_signed();

        let first_ribbon =
            atlas.first_ribbons.at::<S>(keys).0 + page * atlas.page_ribbons.at::<S>(keys).0;
        let ribbon = (column >> RIBBON_BITS) + first_ribbon.cast_unsigned();
        let ribbon_rows = ribbon.widening_mul(height + 2);
        let lines = line.widen();
        let within = (column & ((1 << RIBBON_BITS) - 1)).widen();
        let indices = [
            (ribbon_rows.0 + lines.0) * SOUTH as u32 + within.0,
            (ribbon_rows.1 + lines.1) * SOUTH as u32 + within.1,
        ];
        self.taps[row] = Taps { indices, east, south: Q15s((south >> 1).cast_signed()) };
    }
}
