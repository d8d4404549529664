//! Aims a packet of planes, and projects rows of the upright screen onto the real screen's lines.

use glam::{DVec2, DVec3};

use super::Block;
use crate::{
    fixed_point::{RECIPROCAL_BITS, RECIPROCALS},
    render::{
        march::Packet,
        view::{Lens, Upright, View},
    },
    simd::*,
};

/// The most slices that are projected together.
pub const BATCH: usize = 32;
/// Fraction bits of a position counted in lines.
pub const LINE_BITS: u32 = 8;
/// Rows of the upright screen for each pixel, where they are sparsest.
const ROWS_PER_PIXEL: f64 = 16.0;
/// A tiny frame's depths are read off these rows too, so it gets as many as this focal length.
const LEAST_FOCAL_PIXELS: f64 = 160.0;
/// The upright screen's row for straight down; straight up is its negative.
pub const VERTICAL_ROW: f64 = (1 << 29) as f64;
/// Planes reach past the screen by this fraction of it, so that a span that an edge cuts has both ends.
const MARGIN_FRACTION: f64 = 1.0 / 8.0;
/// The sine of the tilt by which the far limit has turned from the classic line into a circle.
const ROUND_AT_TILT: f64 = 0.17;

/// The bits that a projection's divisor is shifted to fill.
const SUM_BITS: u32 = 30;
/// From such a divisor to its leading bits, which index the table of reciprocals.
const INDEX_SHIFT: u32 = SUM_BITS - RECIPROCALS.len().ilog2();
/// Fraction bits of the quotient.
const FRACTION_BITS: u32 = 28;
/// Scales a reciprocal so that the upper half of its product with twice a dividend is a quotient.
const INVERSE_SHIFT: u32 = FRACTION_BITS + 32 - 1 - RECIPROCAL_BITS - INDEX_SHIFT;
/// The correction is small, so it does without this many bits of the quotient, and fits in 32.
const DROPPED_BITS: u32 = 16;

/// A screen fine enough for every pixel of the real one.
pub fn upright_screen(lens: &Lens) -> Upright {
    // Rows crowd together as rays steepen, so a steep view needs fewer and can look steeper.
    let flatness = libm::cos(lens.steepness_radians()[0]);
    let scale = ROWS_PER_PIXEL
        * lens.focal_pixels.max_element().max(LEAST_FOCAL_PIXELS)
        * flatness
        * flatness;
    Upright { scale: scale.max(1.0), horizon: 0.0 }
}

/// Eight planes, with the projection of each from rows to lines.
///
/// Between a plane's ceiling and its floor that projection is `a / (a + b)`, where `a` and `b` are
/// a row's distances from the two, each weighted by the depth at the other.
#[derive(Default)]
pub struct Planes {
    pub packet: Packet,
    /// Shifts that make the rows between ceiling and floor fill 31 bits.
    row_shifts: [i32; LANES],
    ceiling_weights: [i32; LANES],
    floor_weights: [i32; LANES],
    /// The most that any `a + b` must be shifted to fill [`SUM_BITS`].
    sum_shift: u32,
    ceiling_lines: [i32; LANES],
    /// From the ceiling's line to the floor's.
    line_spans: [i32; LANES],
    /// Depth along the camera's axis, for each unit of a stop's distance at row 0, in 2³⁰ths.
    pub(super) cosines: [i32; LANES],
}

impl Planes {
    #[inline(always)]
    pub fn new(view: &View, block: &Block) -> Self {
        let lens = &view.lens;
        let scale = view.upright.scale;
        let margin = lens.size[block.sector.axis] as f64 * MARGIN_FRACTION + 1.0;
        let end_lines = [block.lines.start as f64 - margin, block.lines.end as f64 + margin];
        let depth_per_row = -lens.forward.z / scale;
        let mut planes = Self::default();

        for lane in 0..LANES {
            let [start, per_line, inside] = block.sector.path(block.first_plane + lane);
            let ray = ground_ray(view, lens.ray(inside).truncate());
            planes.packet.rays[lane] = ray.map(|units| view.settings.coarsen(units));

            // Within the plane: x is depth and y rows down, so a direction's row is y / x.
            let per_depth = ray / ray.length_squared();
            let within = |to: DVec3| DVec2::new(to.truncate().dot(per_depth), -to.z * scale);
            let first = within(lens.ray(start));
            let change = within(lens.ray(start + per_line)) - first;
            let ceiling = row_of(first + change * end_lines[0]).unwrap_or(-VERTICAL_ROW);
            let floor = row_of(first + change * end_lines[1]).unwrap_or(VERTICAL_ROW);
            let rows = [ceiling, floor.max(ceiling + 1.0)];
            let lines = rows.map(|row| (row * first.x - first.y) / (change.y - row * change.x));

            let cosine = lens.forward.truncate().dot(ray);
            planes.cosines[lane] = (cosine * f64::from(1 << 30)) as i32;
            planes.set_ends(lane, rows, lines, rows.map(|row| cosine + row * depth_per_row));
        }
        planes
    }

    #[inline(always)]
    fn set_ends(&mut self, lane: usize, rows: [f64; 2], lines: [f64; 2], depths: [f64; 2]) {
        let [ceiling, floor] = rows.map(|row| row as i32);
        self.packet.ceilings[lane] = ceiling;
        self.packet.floors[lane] = floor;
        self.row_shifts[lane] = (floor - ceiling).leading_zeros() as i32 - 1;

        let full = f64::from(i32::MAX) / depths[0].max(depths[1]);
        let weights = depths.map(|depth| ((depth * full) as i32).max(1));
        [self.ceiling_weights[lane], self.floor_weights[lane]] = weights;
        self.sum_shift = self.sum_shift.max(weights[0].min(weights[1]).leading_zeros() + 1);

        let lines = lines.map(|line| (line.clamp(-2e4, 2e4) * f64::from(1 << LINE_BITS)) as i32);
        self.ceiling_lines[lane] = lines[0];
        self.line_spans[lane] = lines[1] - lines[0];
    }

    /// Replaces up to [`BATCH`] rows with where they fall among the lines, in [`LINE_BITS`]
    /// fraction bits.
    #[inline(always)]
    #[deny(clippy::float_arithmetic, clippy::integer_division_remainder_used)]
    pub fn project<S: Simd>(&self, simd: S, rows: &mut [Words], scratch: &mut [[Words; BATCH]; 2]) {
        let lanes = |values: [i32; LANES]| i32x8::load_array(simd, values);
        let ceilings = lanes(self.packet.ceilings);
        let floors = lanes(self.packet.floors);
        let shifts = lanes(self.row_shifts);
        let [sums, inverses] = scratch;
        for ((words, sum_words), index) in
            rows.iter_mut().zip(sums.iter_mut()).zip(inverses.iter_mut())
        {
            let rows = from_words(simd, words).max(ceilings);
            let mut part = mul_high((rows - ceilings) << shifts, lanes(self.floor_weights));
            let mut sum = part + mul_high((floors - rows) << shifts, lanes(self.ceiling_weights));
            for shift in [16, 8, 4, 2, 1] {
                if shift <= self.sum_shift {
                    let shifts = sum.simd_lt(1 << (SUM_BITS - shift)).to_vector() & shift as i32;
                    part <<= shifts;
                    sum <<= shifts;
                }
            }
            *words = to_words(part << 1);
            *sum_words = to_words(sum << 1);
            *index = to_words(sum >> INDEX_SHIFT);
        }
        fetch(&RECIPROCALS, &mut inverses[..rows.len()]);
        for ((words, sum), inverse) in rows.iter_mut().zip(sums).zip(inverses) {
            // The table gives ten bits of part / sum, and one correction gives twenty.
            let inverse = from_words(simd, inverse) << INVERSE_SHIFT;
            let fraction = mul_high(from_words(simd, words), inverse);
            let excess = mul_high(from_words(simd, sum), inverse) - (1 << FRACTION_BITS);
            let fraction = fraction
                - (((fraction >> DROPPED_BITS) * excess) >> (FRACTION_BITS - DROPPED_BITS));
            *words = to_words(
                lanes(self.ceiling_lines)
                    + mul_high(fraction, lanes(self.line_spans) << (32 - FRACTION_BITS)),
            );
        }
    }

    /// The lines of the floors.
    #[inline(always)]
    pub fn floor_lines<S: Simd>(&self, simd: S) -> i32x8<S> {
        i32x8::load_array(simd, self.ceiling_lines) + i32x8::load_array(simd, self.line_spans)
    }
}

/// A plane's direction over the ground, as long as one unit of a stop's distance.
///
/// Classic depth is measured straight ahead. Fog and the planet's curve need it measured from the
/// eye, as does a camera that can look behind itself, so tilting turns the one into the other
/// without a jump.
#[inline(always)]
fn ground_ray(view: &View, towards: DVec2) -> DVec2 {
    let lens = &view.lens;
    let direction = towards.normalize_or(lens.heading);
    if view.settings.effects.fog || lens.curve > 0.0 || lens.up.z <= 0.0 {
        return direction;
    }
    let flatness = (1.0 - lens.up.truncate().length() / ROUND_AT_TILT).max(0.0);
    let edge_cosine = lens.focal_pixels.x / DVec2::new(lens.centre.x, lens.focal_pixels.x).length();
    let stretch = 1.0 / direction.dot(lens.heading).max(edge_cosine);
    direction * (1.0 + (stretch - 1.0) * flatness)
}

/// The row of a direction within a plane, unless it is past the vertical.
#[inline(always)]
fn row_of(direction: DVec2) -> Option<f64> {
    (direction.x > 0.0)
        .then(|| (direction.y / direction.x).floor().clamp(-VERTICAL_ROW, VERTICAL_ROW))
}
