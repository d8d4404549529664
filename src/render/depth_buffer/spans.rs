//! Fills a packet of planes with spans: of depth, or of the classic look's colour.
//!
//! As in the classic fill, a span is one marker at its foot, which a vector pass carries upwards.

#![deny(clippy::float_arithmetic, clippy::integer_division_remainder_used)]

use super::{
    Block, DepthGauge, EDGE_MASK, Layer, Planes,
    planes::{BATCH, LINE_BITS},
};
use crate::{
    Filter, color,
    fixed_point::{RECIPROCAL_BITS, RECIPROCALS},
    render::{march::Slice, view::View},
    simd::*,
};

const LINE: i32 = 1 << LINE_BITS;
const HALF_LINE: i32 = LINE >> 1;
/// The upright screen's rows are rounded down, by a 32nd of a line on average.
const ROW_ROUNDING: i32 = LINE >> 5;
/// A span's length is shifted by this much, up to three times, until it is in the table.
const LENGTH_STEP_BITS: i32 = 3;
/// A reciprocal of one line or more has this many bits to spare.
const RECIPROCAL_ROOM: u32 = LINE_BITS;
/// What is left to shift, after a product with such a reciprocal, to get a rise for each line.
const RISE_SHIFT: u32 = 32 + LINE_BITS - RECIPROCAL_BITS - RECIPROCAL_ROOM;

/// The ground between one slice's samples and those that were visible before them.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Span {
    /// The line under the span's lowest pixel.
    feet: [i32; LANES],
    /// Where the sample is, in lines from the block's first, with a fraction.
    heads: [i32; LANES],
    /// From there to the head of the span before.
    lengths: [i32; LANES],
    /// The sample's depth, and what each line upwards adds to it.
    depths: [i32; LANES],
    rises: [i32; LANES],
    /// All ones where the ground runs on from the span before without a break.
    joins: [i32; LANES],
}

/// The spans that have their feet on one line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Marker {
    /// At the foot. Zero where there is no span.
    values: [i32; LANES],
    rises: [i32; LANES],
}

/// One thread's memory for filling planes.
#[derive(Default)]
#[repr(align(64))]
pub struct Spans {
    words: [Words; BATCH],
    scratch: [[Words; BATCH]; 2],
    /// One for each slice, and then the sky's.
    spans: Vec<Span>,
    /// What each span stores at its foot.
    starts: Vec<Marker>,
    /// Marker `n` is for line `n − 1`, so that a full plane has somewhere to store.
    markers: Vec<Marker>,
}

impl Spans {
    #[inline(always)]
    pub fn fill<S: Simd>(
        &mut self,
        simd: S,
        view: &View,
        gauges: &[DepthGauge],
        planes: &Planes,
        slices: &[Slice],
        block: Block,
    ) {
        if self.spans.len() <= view.stops.len() {
            self.spans.resize(view.stops.len() + 1, Span::default());
            self.starts.resize(view.stops.len() + 1, Marker::default());
        }
        self.markers.resize(view.lens.size[0].max(view.lens.size[1]) + 1, Marker::default());
        self.place_on_lines(simd, view, planes, slices, &block);
        let sky_lines =
            i32x8::load_array(simd, self.spans[slices.len()].feet).reduce_min() as usize;
        // An edge may lie in the sky's lowest pixel.
        let sky_lines = sky_lines.saturating_sub(1);
        *block.skyline = block.lines.start + sky_lines;

        for (layer, lines) in Layer::ALL.into_iter().zip(block.layers) {
            if lines.is_empty() {
                continue;
            }
            if layer == Layer::Colors {
                for (start, slice) in self.starts.iter_mut().zip(slices) {
                    let values = slice.colors.map(|texel| (texel | color::OPAQUE) as i32);
                    *start = Marker { values, rises: [0; LANES] };
                }
            } else {
                self.measure(simd, view, gauges, planes, slices);
                self.start_depths(simd, view, slices.len());
            }
            self.starts[slices.len()] =
                Marker { values: [layer.sky() as i32; LANES], rises: [0; LANES] };
            mark(&mut self.markers, &self.spans[..=slices.len()], &self.starts);
            let kept_bits = if layer == Layer::Depths { !EDGE_MASK } else { u32::MAX };
            carry(
                simd,
                &mut self.markers[sky_lines + 1..=lines.len()],
                &mut lines[sky_lines..],
                kept_bits,
            );
            self.markers[sky_lines].values = [0; LANES];
            if view.settings.effects.edges {
                self.mark_edges(simd, slices.len(), lines);
            }
        }
    }

    /// Finds each span's feet, head and length.
    #[inline(always)]
    fn place_on_lines<S: Simd>(
        &mut self,
        simd: S,
        view: &View,
        planes: &Planes,
        slices: &[Slice],
        block: &Block,
    ) {
        let rounding = rounding(view);
        let first_line = ((block.lines.start as i32) << LINE_BITS) - ROW_ROUNDING;
        let mut bases = planes.floor_lines(simd) - first_line;
        let mut feet = i32x8::splat(simd, block.lines.len() as i32);
        let mut nearer_rows = i32x8::load_array(simd, planes.packet.floors);
        for (slices, spans) in slices.chunks(BATCH).zip(self.spans.chunks_mut(BATCH)) {
            let lines = &mut self.words[..slices.len()];
            lines.iter_mut().zip(slices).for_each(|(row, slice)| *row = bytemuck::cast(slice.tops));
            planes.project(simd, lines, &mut self.scratch);
            for ((span, slice), lines) in spans.iter_mut().zip(slices).zip(lines) {
                // Not even rounding may give a hidden sample a pixel.
                let hidden = nearer_rows.simd_eq(slice.tops);
                let heads = hidden.select(bases, (from_words(simd, lines) - first_line).min(bases));
                span.feet = feet.to_array();
                span.heads = heads.to_array();
                span.lengths = (bases - heads).to_array();
                feet = hidden.select(feet, ((heads + rounding) >> LINE_BITS).max(0).min(feet));
                bases = heads;
                nearer_rows = slice.tops.simd_into(simd);
            }
        }
        self.spans[slices.len()] =
            Span { feet: feet.to_array(), lengths: bases.to_array(), ..Span::default() };
    }

    /// Finds each span's depth, how it rises, and whether it joins the one before.
    #[inline(always)]
    fn measure<S: Simd>(
        &mut self,
        simd: S,
        view: &View,
        gauges: &[DepthGauge],
        planes: &Planes,
        slices: &[Slice],
    ) {
        let cosines = i32x8::load_array(simd, planes.cosines);
        let is_blocky = view.settings.filter == Filter::Nearest;
        let mut nearer_rows = i32x8::load_array(simd, planes.packet.floors);
        let mut nearer_depths = i32x8::splat(simd, 0);
        // The stop whose span would join on, or −1.
        let mut joining_stops = i32x8::splat(simd, -1);
        for (slices, spans) in slices.chunks(BATCH).zip(self.spans.chunks_mut(BATCH)) {
            let [inverses, shifts] = &mut self.scratch;
            for (index, (span, slice)) in spans.iter_mut().zip(slices).enumerate() {
                let gauge = &gauges[slice.stop_index];
                let nearer_fraction = i32x8::splat(simd, gauge.nearer_fraction);
                let rows = i32x8::load_array(simd, slice.tops);
                let depths = gauge.depths(cosines, rows);
                let mut joins = joining_stops.simd_eq(slice.stop_index as i32);
                if is_blocky {
                    // Only the level top of a block runs on. Its wall belongs to the farther sample.
                    joins &= (mul_high(nearer_rows << 1, nearer_fraction) - rows).abs().simd_le(2);
                }
                let bases = joins.select(nearer_depths, mul_high(depths, nearer_fraction) << 1);
                span.depths = depths.to_array();
                span.rises = (depths - bases).to_array();
                span.joins = joins.to_vector().to_array();
                joining_stops =
                    rows.simd_eq(nearer_rows).to_vector() | (slice.stop_index as i32 + 1);
                nearer_rows = rows;
                nearer_depths = depths;

                let lengths = i32x8::load_array(simd, span.lengths).max(LINE);
                let mut shift = i32x8::splat(simd, 0);
                for step in 0..3 {
                    let limit = (RECIPROCALS.len() as i32) << (step * LENGTH_STEP_BITS);
                    shift += lengths.simd_ge(limit).to_vector() & LENGTH_STEP_BITS;
                }
                inverses[index] = to_words((lengths >> shift).min(RECIPROCALS.len() as i32 - 1));
                shifts[index] = to_words(shift);
            }
            fetch(&RECIPROCALS, &mut inverses[..slices.len()]);
            for ((span, inverse), shift) in
                spans.iter_mut().zip(&inverses[..slices.len()]).zip(shifts)
            {
                let inverse = from_words(simd, inverse) << RECIPROCAL_ROOM;
                let rises = mul_high(i32x8::load_array(simd, span.rises), inverse) << RISE_SHIFT;
                span.rises = (rises >> from_words(simd, shift)).to_array();
            }
        }
    }

    /// Follows each span's depth from its head down to the centre of its lowest pixel.
    #[inline(always)]
    fn start_depths<S: Simd>(&mut self, simd: S, view: &View, count: usize) {
        let is_smooth = view.settings.effects.smooth;
        let is_blocky = view.settings.filter == Filter::Nearest;
        for (start, pair) in self.starts.iter_mut().zip(self.spans[..=count].windows(2)) {
            let [span, next] = [&pair[0], &pair[1]];
            if !is_smooth {
                *start = Marker { values: span.depths, rises: [0; LANES] };
                continue;
            }
            // Ground that comes out from behind a ridge has no nearer sample to start from. It
            // slopes as the next span does, but no farther back than the stop before.
            let own = i32x8::load_array(simd, span.rises);
            let next_joins = i32x8::load_array(simd, next.joins).simd_lt(0);
            let emerging = next_joins.select(own.min(next.rises), own);
            let emerging = if is_blocky { i32x8::splat(simd, 0) } else { emerging };
            let rises = i32x8::load_array(simd, span.joins).simd_lt(0).select(own, emerging);

            let down = (i32x8::load_array(simd, span.feet) << LINE_BITS)
                - HALF_LINE
                - i32x8::load_array(simd, span.heads);
            let part_line = mul_high(rises, (down & (LINE - 1)) << (31 - LINE_BITS)) << 1;
            let values =
                i32x8::load_array(simd, span.depths) - rises * (down >> LINE_BITS) - part_line;
            *start = Marker { values: values.max(1).to_array(), rises: rises.to_array() };
        }
    }

    /// Notes, in the pixel where a span starts after a break, how far into it that is.
    #[inline(always)]
    fn mark_edges<S: Simd>(&self, simd: S, count: usize, lines: &mut [Aligned]) {
        for span in &self.spans[..=count] {
            let lengths = i32x8::load_array(simd, span.lengths);
            let mut lanes =
                (i32x8::load_array(simd, span.joins).simd_eq(0) & lengths.simd_gt(0)).to_bitmask();
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize & (LANES - 1);
                let base = span.heads[lane] + span.lengths[lane];
                if let Some(line) = lines.get_mut((base >> LINE_BITS) as usize) {
                    // From the pixel's top edge if the nearer span has it, and otherwise from its
                    // bottom.
                    let into = ((base + HALF_LINE) & (LINE - 1)) - HALF_LINE;
                    let sixteenths = ((into + (LINE >> 5)) >> (LINE_BITS - 4)).min(7);
                    line.0[lane] = line.0[lane] & !EDGE_MASK | sixteenths as u32 & EDGE_MASK;
                }
                lanes &= lanes - 1;
            }
        }
    }
}

/// A smooth or anti-aliased span takes the pixels whose centres it covers, and a classic one all
/// that it touches.
#[inline(always)]
fn rounding(view: &View) -> i32 {
    if view.settings.effects.smooth || view.settings.effects.edges { HALF_LINE } else { 0 }
}

/// Stores each lane of each start in the marker of its span's foot.
#[inline(never)]
fn mark(markers: &mut [Marker], spans: &[Span], starts: &[Marker]) {
    for (span, start) in spans.iter().zip(starts) {
        for (lane, &foot) in span.feet.iter().enumerate() {
            let marker = &mut markers[foot as usize];
            marker.values[lane] = start.values[lane];
            marker.rises[lane] = start.rises[lane];
        }
    }
}

/// Fills the lines from the bottom up, and clears their markers.
#[inline(always)]
fn carry<S: Simd>(simd: S, markers: &mut [Marker], lines: &mut [Aligned], kept_bits: u32) {
    let [mut values, mut rises] = [i32x8::splat(simd, 0); 2];
    for (marker, line) in markers.iter_mut().zip(lines).rev() {
        let marked = i32x8::load_array(simd, std::mem::take(&mut marker.values));
        let unmarked = marked.simd_eq(0);
        values = unmarked.select(values + rises, marked);
        rises = unmarked.select(rises, marker.rises.simd_into(simd));
        line.0 = to_words(values & kept_bits as i32);
    }
}
