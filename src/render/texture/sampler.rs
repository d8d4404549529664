//! Reads a mipmap for a tile of pixels, each at its own place, page and mip.

#![deny(clippy::float_arithmetic, clippy::integer_division_remainder_used)]

use crate::{
    Filter,
    simd::*,
    terrain::{Layout, Mipmap, RIBBON_BITS, SOUTH},
};

/// A tile of pixels is this many rows of one vector each.
pub const TILE_ROWS: usize = 8;

/// For each row of a tile, the four bytes of its texels, from −½ to ½.
pub type Texels<S> = [[Shares<S>; 4]; TILE_ROWS];

/// Places along one axis, as 32-bit shares of a period.
#[derive(Clone, Copy)]
pub struct Phases<S: Simd> {
    pub high: S::u16s,
    pub low: S::u16s,
}

/// Where one row of a tile reads.
pub struct Spot<S: Simd> {
    pub place: [Phases<S>; 2],
    /// The logarithm of a pixel's width, in texels of the full size.
    pub footprint: Shares<S>,
    pub page: S::i16s,
}

/// A mipmap, with its first eight layouts as tables.
#[derive(Clone, Copy)]
pub struct Atlas<'a> {
    values: &'a [u32],
    filter: Filter,
    last_mip: i16,
    widths: Table,
    heights: Table,
    first_ribbons: Table,
    page_ribbons: Table,
}

/// One thread's memory for reading.
pub struct Sampler<S: Simd> {
    taps: [Taps<S>; TILE_ROWS],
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

    /// From shares that run from 0 to 1.
    #[inline(always)]
    pub fn of_shares(shares: Shares<S>) -> Self {
        Self::coarse((shares.0 << 1).cast_unsigned())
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
        let fraction = self.times(side);
        let carry = fraction.simd_lt(self.high * side).to_vector().cast_unsigned();
        (mul_high_unsigned::<S>(self.high, side) - carry + (fraction >> 15), fraction ^ 0x8000)
    }
}

impl<'a> Atlas<'a> {
    pub fn new(mipmap: &'a Mipmap<u32>, filter: Filter) -> Self {
        let last_mip = (mipmap.layouts.len() - 1).min(7);
        let table = |value: fn(Layout) -> usize| {
            Table::from_fn(|mip| value(mipmap.layouts[mip.min(last_mip)]) as i16)
        };
        Self {
            values: &mipmap.values,
            filter,
            last_mip: last_mip as i16,
            widths: table(|layout| layout.size()[0]),
            heights: table(|layout| layout.size()[1]),
            first_ribbons: table(Layout::ribbons_before),
            page_ribbons: table(Layout::ribbon_count),
        }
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
            taps: [Taps { indices: [S::u32s::splat(simd, 0); 2], east: zero, south: Shares(zero) };
                TILE_ROWS],
        }
    }

    /// Reads at the spot that each row's number gives, for up to a tile's rows.
    #[inline(always)]
    pub fn read(
        &mut self,
        atlas: &Atlas,
        texels: &mut [[Shares<S>; 4]],
        spot: impl Fn(usize) -> Spot<S>,
    ) {
        for row in 0..texels.len().min(TILE_ROWS) {
            self.aim(atlas, row, spot(row));
        }
        self.read_again(atlas.values, texels);
    }

    /// Reads another mipmap of the same layout at the same spots.
    #[inline(always)]
    pub fn read_again(&self, values: &[u32], texels: &mut [[Shares<S>; 4]]) {
        filter_texels::<S, SOUTH>(values, &self.taps[..texels.len()], texels);
    }

    #[inline(always)]
    fn aim(&mut self, atlas: &Atlas, row: usize, Spot { place, footprint, page }: Spot<S>) {
        let half_octave = OCTAVE >> 1u32;
        let mip = (footprint + half_octave).0 >> OCTAVE.to_bits().ilog2();
        let keys = Table::keys::<S>(mip.max(0).min(atlas.last_mip));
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
        self.taps[row] = Taps { indices, east, south: Shares((south >> 1).cast_signed()) };
    }
}
