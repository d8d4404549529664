//! Fills a packet of planes with spans, flat or shaded from one sample's colour to the next.
//!
//! As in the classic fill, a span is one marker at its foot, which a vector pass carries upwards.

use super::{
    Block, Planes,
    planes::{BATCH, LINE_BITS},
};
use crate::{
    Filter,
    numeric::RECIPROCALS,
    render::{march::Slice, view::View},
    simd::*,
};

/// The top byte of a plane's pixel is its haze. This much marks the sky.
pub const SKY_HAZE: u32 = 255;
pub(super) const SKY: u32 = SKY_HAZE << 24;
pub(super) const SKY_DEPTH: u32 = f32::INFINITY.to_bits();
/// Any ramp will do for a span of one colour, but zero marks no span.
const FLAT: u32 = 1;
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

/// One thread's markers, and the memory in which a batch of spans becomes markers.
#[derive(Default)]
#[repr(align(64))]
pub struct SpanMarkers {
    spans: [Marker; BATCH],
    feet: [Words; BATCH],
    heads: [Words; BATCH],
    scratch: [[Words; BATCH]; 2],
    /// Marker `n` is for line `n − 1`, so that a full plane has somewhere to store.
    markers: Vec<Marker>,
}

/// Where the latest span of each plane ended.
struct Front<S: Simd> {
    /// In lines from the block's first, with a fraction.
    bases: i32x8<S>,
    /// The line under the lowest pixel that is still to paint.
    feet: i32x8<S>,
    rows: i32x8<S>,
    colors: u32x8<S>,
    /// The depth whose span would join on without a break, or −1.
    joining_depths: i32x8<S>,
}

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
        self.markers.resize(view.lens.size[0].max(view.lens.size[1]) + 1, Marker::default());
        let (first_line, with_depths) =
            ((block.lines.start as i32) << LINE_BITS, !block.depths.is_empty());
        let mut front = Front {
            bases: planes.floor_lines(simd) - first_line,
            feet: i32x8::splat(simd, block.lines.len() as i32),
            rows: planes.packet.floors.simd_into(simd),
            colors: u32x8::splat(simd, 0),
            joining_depths: i32x8::splat(simd, -1),
        };
        for slices in slices.chunks(BATCH) {
            self.shape_spans(view, planes, slices, first_line, &mut front);
            for (span, slice) in self.spans.iter_mut().zip(slices).filter(|_| with_depths) {
                let z = view.depths[slice.depth_index].z as f32;
                span.depths = to_words(planes.view_depths(slice.tops.simd_into(simd), z).bitcast());
            }
            place(&mut self.markers, &self.feet[..slices.len()], &self.spans, with_depths);
        }
        let depths = [SKY_DEPTH; LANES];
        let sky = Marker { ramps: [FLAT; LANES], from: [SKY; LANES], to: [SKY; LANES], depths };
        place(&mut self.markers, &[to_words(front.feet)], &[sky], with_depths);

        let (markers, sky_lines) =
            (&mut self.markers[..=block.lines.len()], front.feet.reduce_min() as usize);
        let depths = block.depths.get_mut(sky_lines..).unwrap_or_default();
        carry_depths(simd, &markers[sky_lines + 1..], depths);
        carry_colors(simd, &mut markers[sky_lines + 1..], &mut block.colors[sky_lines..]);
        markers[sky_lines].ramps = [0; LANES];
        *block.skyline = block.lines.start + sky_lines;
    }

    /// Works out the feet, colours and ramps of a batch of slices.
    #[inline(always)]
    #[deny(clippy::float_arithmetic, clippy::integer_division_remainder_used)]
    fn shape_spans<S: Simd>(
        &mut self,
        view: &View,
        planes: &Planes,
        slices: &[Slice],
        first_line: i32,
        front: &mut Front<S>,
    ) {
        let (simd, count, smooth) = (front.rows.simd, slices.len(), view.settings.effects.smooth);
        // A smooth span takes the pixels whose centres it covers, and a classic one all that it touches.
        // The upright screen's rows are rounded down, by a 32nd of a line on average.
        let rounding = if smooth { HALF_LINE } else { 0 } + (1 << (LINE_BITS - 5));
        self.heads
            .iter_mut()
            .zip(slices)
            .for_each(|(head, slice)| *head = bytemuck::cast(slice.tops));
        planes.project(simd, &mut self.heads[..count], &mut self.scratch);

        let [shifts, inverses] = &mut self.scratch;
        let mut nearer_rows = front.rows;
        for (index, slice) in slices.iter().enumerate() {
            // A hidden sample's colour means nothing, so not even rounding may give it a pixel.
            let hidden = nearer_rows.simd_eq(slice.tops);
            nearer_rows = slice.tops.simd_into(simd);
            let heads = hidden.select(
                front.bases,
                (from_words(simd, &self.heads[index]) - first_line).min(front.bases),
            );
            // The table is read in eighths of a line or, past its end, in eights of lines.
            let eighths = (front.bases - heads) >> (LINE_BITS - 3);
            let coarser = eighths.simd_ge(RECIPROCALS.len() as i32).to_vector() & 6;
            inverses[index] = to_words((eighths >> coarser).min(RECIPROCALS.len() as i32 - 1));
            shifts[index] = to_words(coarser + 12);
            // From the span's base to the centre of its lowest pixel.
            self.heads[index] = to_words(front.bases - (front.feet << LINE_BITS) + HALF_LINE);
            self.feet[index] = to_words(front.feet);
            (front.bases, front.feet) = (
                heads,
                hidden.select(front.feet, ((heads + rounding) >> LINE_BITS).max(0).min(front.feet)),
            );
        }
        if !(smooth && view.settings.filter == Filter::Bilinear) {
            for (span, slice) in self.spans.iter_mut().zip(slices) {
                (span.ramps, span.from, span.to) = ([FLAT; LANES], slice.colors, slice.colors);
            }
            front.rows = nearer_rows;
            return;
        }

        fetch(&RECIPROCALS, &mut inverses[..count]);
        for (index, (span, slice)) in self.spans.iter_mut().zip(slices).enumerate() {
            let per_line = (from_words(simd, &inverses[index]) >> from_words(simd, &shifts[index]))
                .max(1)
                .min(FULL_WEIGHT);
            let at_foot = ((from_words(simd, &self.heads[index]) * per_line) >> LINE_BITS)
                .max(0)
                .min(FULL_WEIGHT);
            span.ramps = to_words((at_foot << 16) | per_line);

            // Ground that comes out from behind a ridge has no nearer colour to start from.
            let (rows, colors) =
                (i32x8::load_array(simd, slice.tops), u32x8::load_array(simd, slice.colors));
            let depths = i32x8::splat(simd, slice.depth_index as i32);
            span.from =
                front.joining_depths.simd_eq(depths).select(front.colors, colors).to_array();
            span.to = slice.colors;
            front.joining_depths = (depths + 1) | rows.simd_eq(front.rows).to_vector();
            (front.rows, front.colors) = (rows, colors);
        }
    }
}

/// Stores each lane of each span in the marker of its foot.
#[inline(never)]
fn place(markers: &mut [Marker], feet: &[Words], spans: &[Marker], with_depths: bool) {
    for (feet, span) in feet.iter().zip(spans) {
        for (lane, &foot) in feet.iter().enumerate() {
            let marker = &mut markers[foot as usize];
            marker.ramps[lane] = span.ramps[lane];
            marker.from[lane] = span.from[lane];
            marker.to[lane] = span.to[lane];
            if with_depths {
                marker.depths[lane] = span.depths[lane];
            }
        }
    }
}

/// Fills the lines from the bottom up, and clears their markers.
#[inline(always)]
fn carry_colors<S: Simd>(simd: S, markers: &mut [Marker], lines: &mut [Aligned]) {
    let [mut ramps, mut from, mut to] = [u32x8::splat(simd, 0); 3];
    for (marker, line) in markers.iter_mut().zip(lines).rev() {
        let marked = u32x8::load_array(simd, std::mem::take(&mut marker.ramps));
        let unmarked = marked.simd_eq(0);
        let risen = (ramps + (ramps << 16)).bitcast::<fearless_simd::u16x16<S>>();
        ramps = unmarked.select(risen.min(FULL_WEIGHT as u16).bitcast(), marked);
        from = unmarked.select(from, marker.from.simd_into(simd));
        to = unmarked.select(to, marker.to.simd_into(simd));
        let weights = (ramps >> 16).bitcast();
        line.0 = Channels::unpack(from).blend(Channels::unpack(to), weights).pack().to_array();
    }
}

#[inline(always)]
fn carry_depths<S: Simd>(simd: S, markers: &[Marker], lines: &mut [Aligned]) {
    let mut depths = u32x8::splat(simd, 0);
    for (marker, line) in markers.iter().zip(lines).rev() {
        let unmarked = u32x8::load_array(simd, marker.ramps).simd_eq(0);
        depths = unmarked.select(depths, marker.depths.simd_into(simd));
        line.0 = depths.to_array();
    }
}
