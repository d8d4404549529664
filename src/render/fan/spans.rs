//! Fills a packet of planes with spans, flat or shaded from one sample's colour to the next.
//!
//! As in the classic fill, a span is one marker at its foot, which a vector pass carries upwards.

use super::{Block, Planes, planes::LINE_BITS};
use crate::{
    Filter,
    numeric::RECIPROCALS,
    render::{march::Slice, view::View},
    simd::*,
};

/// The top byte of a plane's pixel is its haze. This much marks the sky.
pub const SKY_HAZE: u32 = 255;
const SKY: u32 = SKY_HAZE << 24;
const FULL_WEIGHT: i32 = i16::MAX as i32;
const HALF_LINE: i32 = 1 << (LINE_BITS - 1);

/// The spans that have their feet on one line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Marker {
    /// The weight of `to` at the foot, above what each line adds to it. Zero where there is no span.
    ramps: [u32; LANES],
    from: [u32; LANES],
    to: [u32; LANES],
    depths: [u32; LANES],
}

/// One thread's markers. Marker `n` is for line `n − 1`, so that a full plane has somewhere to store.
#[derive(Default)]
pub struct SpanMarkers(Vec<Marker>);

impl SpanMarkers {
    /// The slices' colours carry their haze.
    #[inline(always)]
    pub fn fill<S: Simd>(
        &mut self,
        simd: S,
        view: &View,
        planes: &Planes,
        slices: &[Slice],
        block: Block,
    ) {
        self.0.resize(view.lens.size[0].max(view.lens.size[1]) + 1, Marker::default());
        let markers = &mut self.0[..=block.lines.len()];
        let sky_lines = mark(simd, view, planes, slices, &block, markers);
        if !block.depths.is_empty() {
            carry_depths(simd, markers, block.depths);
        }
        block.colors[..sky_lines].fill([SKY; LANES]);
        carry_colors(simd, &mut markers[sky_lines + 1..], &mut block.colors[sky_lines..]);
        markers[sky_lines].ramps = [0; LANES];
    }
}

/// Returns how many lines at the top hold only sky.
#[inline(always)]
fn mark<S: Simd>(
    simd: S,
    view: &View,
    planes: &Planes,
    slices: &[Slice],
    block: &Block,
    markers: &mut [Marker],
) -> usize {
    let smooth = view.settings.effects.smooth;
    let shaded = smooth && view.settings.filter == Filter::Bilinear;
    // A smooth span takes the pixels whose centres it covers, and a classic one all that it touches.
    // The upright screen's rows are rounded down, by a 32nd of a line on average.
    let rounding = if smooth { HALF_LINE } else { 0 } + (1 << (LINE_BITS - 5));
    let first_line = (block.lines.start as i32) << LINE_BITS;

    let mut rows: i32x8<S> = planes.packet.floors.simd_into(simd);
    let mut bases = planes.lines(rows) - first_line;
    let mut feet = i32x8::splat(simd, block.lines.len() as i32);
    let (mut nearer_colors, mut nearer_rose) = (u32x8::splat(simd, 0), rows.simd_ne(rows));
    let mut next_depth_index = 0;
    let mut marker = Marker { ramps: [1; LANES], ..Marker::default() };

    for slice in slices {
        let tops: i32x8<S> = slice.tops.simd_into(simd);
        let heads = (planes.lines(tops) - first_line).min(bases);
        (marker.from, marker.to) = (slice.colors, slice.colors);
        if shaded {
            // Ground that comes out from behind a ridge has no nearer colour to start from.
            let colors = slice.colors.simd_into(simd);
            if slice.depth_index == next_depth_index {
                marker.from = nearer_rose.select(nearer_colors, colors).to_array();
            }
            marker.ramps = ramps(bases, heads, feet).to_array();
            (nearer_colors, nearer_rose) = (colors, tops.simd_lt(rows));
        }
        if !block.depths.is_empty() {
            let z = view.depths[slice.depth_index].z as f32;
            marker.depths = planes.view_depths(tops, z).bitcast::<u32x8<S>>().to_array();
        }
        place(markers, feet, &marker, !block.depths.is_empty());
        feet = ((heads + rounding) >> LINE_BITS).max(0).min(feet);
        (rows, bases, next_depth_index) = (tops, heads, slice.depth_index + 1);
    }
    let depths = [f32::INFINITY.to_bits(); LANES];
    place(
        markers,
        feet,
        &Marker { ramps: [1; LANES], from: [SKY; LANES], to: [SKY; LANES], depths },
        true,
    );
    feet.reduce_min() as usize
}

/// The ramps of spans that reach from `bases` up to `heads`, and whose lowest pixels end at `feet`.
#[inline(always)]
#[deny(clippy::float_arithmetic, clippy::integer_division_remainder_used)]
fn ramps<S: Simd>(bases: i32x8<S>, heads: i32x8<S>, feet: i32x8<S>) -> u32x8<S> {
    // The table is read in eighths of a line or, past its end, in eights of lines.
    let eighths = (bases - heads) >> (LINE_BITS - 3);
    let coarser = eighths.simd_ge(RECIPROCALS.len() as i32).to_vector() & 6;
    let inverse: i32x8<S> = gather(&RECIPROCALS, eighths >> coarser).bitcast();
    let per_line = (inverse >> (coarser + 12)).min(FULL_WEIGHT);
    let to_centre = bases - (feet << LINE_BITS) + HALF_LINE;
    let at_foot = ((to_centre * per_line) >> LINE_BITS).max(0).min(FULL_WEIGHT);
    ((at_foot << 16) | per_line).bitcast()
}

#[inline(always)]
fn place<S: Simd>(markers: &mut [Marker], feet: i32x8<S>, spans: &Marker, with_depths: bool) {
    for (lane, foot) in feet.to_array().into_iter().enumerate() {
        let marker = &mut markers[foot as u32 as usize];
        marker.ramps[lane] = spans.ramps[lane];
        marker.from[lane] = spans.from[lane];
        marker.to[lane] = spans.to[lane];
        if with_depths {
            marker.depths[lane] = spans.depths[lane];
        }
    }
}

/// Fills the lines from the bottom up, and clears their markers.
#[inline(always)]
fn carry_colors<S: Simd>(simd: S, markers: &mut [Marker], lines: &mut [[u32; LANES]]) {
    let [mut ramps, mut from, mut to] = [u32x8::splat(simd, 0); 3];
    for (marker, line) in markers.iter_mut().zip(lines).rev() {
        let marked = u32x8::load_array(simd, std::mem::take(&mut marker.ramps));
        let unmarked = marked.simd_eq(0);
        let risen = (ramps + (ramps << 16)).bitcast::<fearless_simd::u16x16<S>>();
        ramps = unmarked.select(risen.min(FULL_WEIGHT as u16).bitcast(), marked);
        from = unmarked.select(from, marker.from.simd_into(simd));
        to = unmarked.select(to, marker.to.simd_into(simd));
        let weights = (ramps >> 16).bitcast();
        *line = Channels::unpack(from).blend(Channels::unpack(to), weights).pack().to_array();
    }
}

#[inline(always)]
fn carry_depths<S: Simd>(simd: S, markers: &[Marker], lines: &mut [[u32; LANES]]) {
    let mut depths = u32x8::splat(simd, 0);
    for (marker, line) in markers[1..].iter().zip(lines).rev() {
        let unmarked = u32x8::load_array(simd, marker.ramps).simd_eq(0);
        depths = unmarked.select(depths, marker.depths.simd_into(simd));
        *line = depths.to_array();
    }
}
