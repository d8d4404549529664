//! From a pixel and its depth to its direction and its place in the world.

use glam::{DVec2, DVec3, Vec2, Vec3};

use super::tile::{Footprint, Rows, Tile};
use crate::{
    Edge, Terrain,
    fixed_point::{Phase, Q15},
    render::{
        depth_buffer::DepthFormat,
        texture::{Phases, TILE_ROWS},
        view::Lens,
    },
    simd::*,
};

/// Bayer's pattern, in sixteenths.
const DITHER: [[i16; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

/// A lens's rays, set up for one frame.
pub struct Rays {
    /// The first pixel's ray, and what a column and a row add to it.
    rays: [Vec3; 3],
    axes: [Axis; 3],
    is_mirrored: bool,
    /// Their level parts, in world units for each step of a depth.
    level_rays: [Vec2; 3],
    /// [`Lens::curve`], in offsets upwards.
    curve: f32,
    /// From an offset east or south to a fraction of twice the view's reach.
    ranges: [Rescale; 2],
    /// The eye's height over the lowest ground, as an offset.
    eye_offset: i32,
    /// From an offset upwards to a fraction of twice the terrain's height.
    altitude: Rescale,
    /// The logarithm of a pixel's width at a depth of 2³⁰.
    footprint: Q15,
}

/// The rays' parts along one axis. The upper half of a part times a depth is an *offset*.
struct Axis {
    first: i32,
    per_column: i32,
    per_row: i32,
    /// From an offset to a phase.
    shift: u32,
    eye: Phase,
    units_per_offset: f64,
}

impl Rays {
    pub fn new(
        terrain: &Terrain,
        lens: &Lens,
        eye: DVec3,
        format: DepthFormat,
        reach_units: f64,
    ) -> Self {
        let first = lens.ray(DVec2::splat(0.5));
        let per_column = lens.right / lens.focal_pixels.x;
        let per_row = -lens.up / lens.focal_pixels.y;
        let [width, height] = lens.size.map(|side| side as f64);
        let longest = first.abs() + per_column.abs() * width + per_row.abs() * height;
        let [east, south] = terrain.period();
        let axes = [0, 1, 2].map(|axis| {
            let period = [east, south, east][axis];
            // Parts get all the bits that they have room for, unless that would shift offsets right.
            let whole_shift = 64 - libm::ilogb(format.per_unit);
            let bits = (29 - libm::ilogb(longest[axis].max(1e-9) / period)).min(whole_shift);
            let part = |ray: DVec3| libm::scalbn(ray[axis] / period, bits).round() as i32;
            Axis {
                first: part(first),
                per_column: part(per_column),
                per_row: part(per_row),
                shift: (whole_shift - bits).min(31) as u32,
                eye: Phase::wrapping_from_num((eye[axis] / period).fract()),
                units_per_offset: libm::scalbn(period, whole_shift - bits - 32),
            }
        });
        let [lowest, highest] = terrain.height_range();
        Self {
            rays: [first, per_column, per_row].map(|ray| ray.as_vec3()),
            is_mirrored: terrain.edge != Edge::Wrap,
            level_rays: [first, per_column, per_row]
                .map(|ray| (ray.truncate() / format.per_unit).as_vec2()),
            curve: (lens.curve / axes[2].units_per_offset) as f32,
            ranges: [0, 1]
                .map(|axis| Rescale::new(axes[axis].units_per_offset / (2.0 * reach_units))),
            eye_offset: ((eye.z - lowest) / axes[2].units_per_offset) as i32,
            altitude: Rescale::new(axes[2].units_per_offset / (2.0 * (highest - lowest).max(1e-9))),
            footprint: octaves(
                f64::from(1 << 30) / format.per_unit / lens.detail_pixels().min_element(),
            ),
            axes,
        }
    }

    /// Fills the directions and the dither. Each column is set up at its two ends, in float.
    #[inline(always)]
    pub fn aim<S: Simd>(&self, tile: &mut Tile<S>, [column, row]: [usize; 2]) {
        let simd = tile.simd();
        let (mut direction, half_length) = self.unit_rays(simd, column, row);
        let change = (self.unit_rays(simd, column, row + TILE_ROWS).0 - direction)
            * [q(1.0 / TILE_ROWS as f32); 3];
        tile.half_length = half_length;
        for (number, (to, dither)) in tile.directions.iter_mut().zip(&mut tile.dither).enumerate() {
            *to = direction;
            direction = direction + change;
            let pattern = [DITHER[number % 4]; 2];
            let pattern: [i16; 8] = bytemuck::cast(pattern);
            *dither = Q15s(S::i16s::block_splat(pattern.simd_into(simd)) << 11);
        }
    }

    #[inline(always)]
    fn unit_rays<S: Simd>(&self, simd: S, column: usize, row: usize) -> (Triple<S>, Q15s<S>) {
        let [first, per_column, per_row] = self.rays;
        let start = first + per_row * row as i32 as f32;
        let mut parts = [[S::f32s::splat(simd, 0.0); 2]; 4];
        for (half, columns) in columns(simd, column).into_iter().enumerate() {
            let columns: S::f32s = columns.to_float();
            let east = columns * per_column.x + start.x;
            let south = columns * per_column.y + start.y;
            let up = columns * per_column.z + start.z;
            let length = (east * east + south * south + up * up).sqrt();
            let inverse = length.recip();
            for (part, value) in
                parts.iter_mut().zip([east * inverse, south * inverse, up * inverse, length * 0.5])
            {
                part[half] = value;
            }
        }
        let [east, south, up, half_length] = parts;
        let direction = [Q15s::from_floats(east), Q15s::from_floats(south), Q15s::from_floats(up)];
        (Triple(direction), Q15s::from_floats(half_length))
    }

    /// Fills the places, and what follows from them.
    #[inline(always)]
    #[deny(clippy::float_arithmetic, clippy::integer_division_remainder_used)]
    pub fn locate<S: Simd>(&self, tile: &mut Tile<S>, [column, row]: [usize; 2]) {
        let simd = tile.simd();
        let columns = columns(simd, column);
        let mut offsets = [[columns; TILE_ROWS]; 3];
        for (number, (axis, offsets)) in self.axes.iter().zip(&mut offsets).enumerate() {
            let start = axis.first.wrapping_add(axis.per_row.wrapping_mul(row as i32));
            let mut parts =
                [columns[0] * axis.per_column + start, columns[1] * axis.per_column + start];
            for ((offsets, depths), place) in
                offsets.iter_mut().zip(&tile.depths).zip(&mut tile.places)
            {
                *offsets = [mul_high(depths[0], parts[0]), mul_high(depths[1], parts[1])];
                place[number] = Phases::split([
                    (offsets[0] << axis.shift).cast_unsigned() + axis.eye.to_bits(),
                    (offsets[1] << axis.shift).cast_unsigned() + axis.eye.to_bits(),
                ]);
                parts = [parts[0] + axis.per_row, parts[1] + axis.per_row];
            }
        }
        if self.curve != 0.0 {
            self.unbend(tile, [column, row], &mut offsets[2]);
        }
        for (row, &[east, south, _]) in tile.places.iter().enumerate() {
            tile.map_places[row] =
                if self.is_mirrored { [fold(east), fold(south)] } else { [east, south] };
            let east = self.ranges[0].apply::<S>(offsets[0][row]);
            let south = self.ranges[1].apply::<S>(offsets[1][row]);
            tile.ranges[row] = east * east + south * south;
            let [first, second] = offsets[2][row];
            let altitude =
                self.altitude.apply::<S>([first + self.eye_offset, second + self.eye_offset]);
            tile.altitudes[row] = altitude.positive().doubled(1);
            // Pixels change from one mip to the next at different distances, which hides the line.
            let spread = (tile.dither[row] - q(0.5)) * (OCTAVE >> 1u32);
            tile.footprints[row] =
                Footprint(log2_of_depths(tile.depths[row]) + self.footprint + spread);
        }
    }
}

impl Rays {
    /// How far east and south of the eye each half of a tile's row is, in world units.
    #[inline(always)]
    pub fn ways<S: Simd>(
        &self,
        tile: &Tile<S>,
        corner: [usize; 2],
        row: usize,
    ) -> [[S::f32s; 2]; 2] {
        let [first, per_column, per_row] = self.level_rays;
        let start = first + per_row * (corner[1] + row) as i32 as f32;
        let mut ways = [[S::f32s::splat(tile.simd(), 0.0); 2]; 2];
        for (half, columns) in columns(tile.simd(), corner[0]).into_iter().enumerate() {
            let (columns, depths): (S::f32s, S::f32s) =
                (columns.to_float(), tile.depths[row][half].to_float());
            ways[0][half] = (columns * per_column.x + start.x) * depths;
            ways[1][half] = (columns * per_column.y + start.y) * depths;
        }
        ways
    }

    /// Gives offsets upwards back what the planet's curve took, so that far snow keeps its line.
    #[inline(always)]
    fn unbend<S: Simd>(&self, tile: &Tile<S>, corner: [usize; 2], rises: &mut Rows<[S::i32s; 2]>) {
        const MOST: f32 = (1 << 29) as f32;
        for (row, rises) in rises.iter_mut().enumerate() {
            let [east, south] = self.ways(tile, corner, row);
            for (half, rise) in rises.iter_mut().enumerate() {
                let sag = (east[half] * east[half] + south[half] * south[half]) * self.curve;
                *rise += sag.min(MOST).max(-MOST).to_int::<S::i32s>();
            }
        }
    }
}

#[inline(always)]
fn columns<S: Simd>(simd: S, first: usize) -> [S::i32s; 2] {
    let half = counting(simd) + first as i32;
    [half, half + S::i32s::LEN as i32]
}

/// A mirrored period crosses the map and comes back.
#[inline(always)]
fn fold<S: Simd>(Phases { high, low }: Phases<S>) -> Phases<S> {
    let returning = (high.cast_signed() >> 15).cast_unsigned();
    Phases { high: ((high << 1) | (low >> 15)) ^ returning, low: (low << 1) ^ returning }
}

/// The logarithm of each depth as a fraction of 2³⁰.
#[inline(always)]
fn log2_of_depths<S: Simd>([first, second]: [S::i32s; 2]) -> Q15s<S> {
    const NEAR_BITS: u32 = 9;
    let far = Q15s::<S>((first >> 15).saturating_narrow(second >> 15));
    let near = Q15s((first >> (15 - NEAR_BITS)).saturating_narrow(second >> (15 - NEAR_BITS)));
    let is_far = near.exceeds(q(0.99));
    let correction = (OCTAVE * NEAR_BITS as i16).lanes(far.simd()).replace(is_far, Q15::ZERO);
    near.replace(is_far, far).log2() - correction
}
