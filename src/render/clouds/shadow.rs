//! The clouds' shadows: the map, read where the line from a point to the key light meets the layer.

use glam::{DVec2, DVec3, Vec2, Vec3};

use super::{Clouds, tuning::*};
use crate::{
    fixed_point::Q15,
    interpolate::{bilinear, smoothstep},
    render::{
        depth_buffer::DepthFormat,
        texture::{CLOUDS, Phases, Sampler, Spot, TILE_ROWS, Texels},
        view::Lens,
    },
    simd::*,
};

/// A shadow goes from nothing to whole over a density of 2 to the minus this power.
const PENUMBRA_BITS: u32 = 2;
/// A tile's column that spans no more is read only at its ends.
const SHORT_SPAN_LAYERS: f64 = 0.3;

impl Clouds {
    /// How far the cloud that shades a point moves on the map when the point moves, in repeats.
    fn shadow_shift(&self, offset: DVec3) -> DVec2 {
        (offset.truncate() - self.shadow_slant * offset.z) / (self.layer_units * MAP_LAYERS)
    }

    /// Where the cloud that shades the eye is on the map.
    fn shading_the_eye(&self) -> DVec2 {
        self.on_map + self.shadow_slant * (SHADOW_HEIGHT - f64::from(self.height)) / MAP_LAYERS
    }

    /// The fraction of the key light that they leave a point, which is given from the eye.
    /// [`CloudShadows`] does the same for each pixel of the ground.
    #[inline]
    pub fn sunlight(&self, offset: Vec3) -> f32 {
        let map = CLOUDS.grid(0);
        let place = (self.shading_the_eye() + self.shadow_shift(offset.as_dvec3())).fract_gl();
        let at = (place * f64::from(map.layout.width)).as_vec2() + 0.5;
        let density = |texel: u32| f32::from(texel.to_le_bytes()[2]) / 256.0 - 0.5;
        let quad = map.quad(at.x as usize, at.y as usize);
        let density = bilinear(quad, density, [at.x.fract(), at.y.fract()]) - self.threshold;
        let shade = smoothstep(0.0, 1.0, (density - SHADOW_FROM) * (1 << PENUMBRA_BITS) as f32);
        let height = self.height + offset.z / self.layer_units as f32;
        1.0 - self.shadow_depth * shade * smoothstep(0.8, SHADOW_HEIGHT as f32, height)
    }
}

/// [`Clouds::sunlight`], set up for one lens.
pub struct CloudShadows {
    clouds: Clouds,
    eye: [u16; 2],
    /// What a depth of 1 adds to those phases at the first pixel, and what a column and a row add
    /// to that.
    shifts: [Vec2; 3],
    /// The logarithm of the map's texels in a world unit.
    resolution: Q15,
    /// As a depth, and what a column's own height takes of it for each depth.
    short_span: f32,
    column_height: f32,
}

impl CloudShadows {
    /// `None` if the key light is too low to throw any.
    pub fn new(clouds: Clouds, lens: &Lens, format: DepthFormat) -> Option<Self> {
        let rays = lens.pixel_rays();
        (clouds.shadow_depth > 0.0).then(|| Self {
            clouds,
            eye: clouds
                .shading_the_eye()
                .fract_gl()
                .to_array()
                .map(|fraction| (fraction * 65_536.0) as u16),
            shifts: rays
                .map(|ray| (clouds.shadow_shift(ray) * 65_536.0 / format.per_unit).as_vec2()),
            resolution: octaves(
                f64::from(CLOUDS.layouts[0].width) / (clouds.layer_units * MAP_LAYERS),
            ),
            short_span: (SHORT_SPAN_LAYERS * clouds.layer_units * format.per_unit) as f32,
            column_height: (TILE_ROWS as f64 / lens.focal_pixels.y) as f32,
        })
    }

    /// The fraction of the key light that gets to each pixel of a tile. `footprints` gives the
    /// logarithm of a row's pixels' widths in world units.
    #[inline(always)]
    pub fn cast<S: Simd>(
        &self,
        (sampler, texels): (&mut Sampler<S>, &mut Texels<S>),
        corner: [usize; 2],
        depths: &[[S::i32s; 2]; TILE_ROWS],
        footprints: impl Fn(usize) -> Q15s<S>,
    ) -> [Q15s<S>; TILE_ROWS] {
        const LAST: usize = TILE_ROWS - 1;
        let is_short = self.is_short::<S>(depths);
        // The ends come first, and are all that is read if every column is short.
        let row_of = |number: usize| (number + LAST) % TILE_ROWS;
        sampler.read(
            &self.clouds.map,
            &mut texels[..if is_short.all_true() { 2 } else { TILE_ROWS }],
            #[inline(always)]
            |number| {
                let row = row_of(number);
                let place = self.place(depths[row], [corner[0], corner[1] + row]);
                let page = S::i16s::splat(is_short.token(), 0);
                Spot { place, footprint: footprints(row) + self.resolution, page }
            },
        );
        let [last, first] = [texels[0][2], texels[1][2]];
        let mut sunlight = [first; TILE_ROWS];
        for (number, texel) in texels.iter().enumerate() {
            let row = row_of(number);
            let density = texel[2].replace(is_short, first.mix(last, row as f32 / LAST as f32));
            let shade =
                (density - (self.clouds.threshold + SHADOW_FROM)).positive().doubled(PENUMBRA_BITS);
            sunlight[row] = (shade.eased() * self.clouds.shadow_depth).rest();
        }
        sunlight
    }

    #[inline(always)]
    fn is_short<S: Simd>(&self, depths: &[[S::i32s; 2]; TILE_ROWS]) -> S::mask16s {
        let mut halves = [depths[0][0].simd_eq(0); 2];
        for (half, is_short) in halves.iter_mut().enumerate() {
            let [mut least, mut most] = [depths[0][half]; 2];
            for row in &depths[1..] {
                [least, most] = [least.min(row[half]), most.max(row[half])];
            }
            let span = (most - least).to_float::<S::f32s>()
                + most.to_float::<S::f32s>() * self.column_height;
            *is_short = span.simd_lt(self.short_span);
        }
        halves[0].narrow(halves[1])
    }

    /// Where the clouds that shade a row of a tile are on the map.
    #[inline(always)]
    fn place<S: Simd>(&self, depths: [S::i32s; 2], [column, row]: [usize; 2]) -> [Phases<S>; 2] {
        /// Keeps the sky's depth within what converts alike on every CPU.
        const MOST_PHASE: f32 = 1e9;
        let simd = depths[0].token();
        let [first, per_column, per_row] = self.shifts;
        let start = first + per_row * row as i32 as f32;
        let mut phases = [depths; 2];
        for half in 0..2 {
            let columns: S::f32s =
                (counting(simd) + (column + half * S::i32s::LEN) as i32).to_float();
            for (axis, phases) in phases.iter_mut().enumerate() {
                let shift =
                    (columns * per_column[axis] + start[axis]) * depths[half].to_float::<S::f32s>();
                phases[half] = shift.max(-MOST_PHASE).min(MOST_PHASE).to_int();
            }
        }
        let [east, south] = phases;
        [
            Phases::coarse(east[0].narrow(east[1]).cast_unsigned() + self.eye[0]),
            Phases::coarse(south[0].narrow(south[1]).cast_unsigned() + self.eye[1]),
        ]
    }
}
