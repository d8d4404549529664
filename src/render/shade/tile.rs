//! A tile of pixels on its way through the stages.

use std::ops::{Add, Mul, Sub};

use crate::{
    fixed_point::Q15,
    linearstep::LinearStep,
    render::texture::{Phases, Sampler, TILE_ROWS, Texels},
    simd::*,
};

/// One value for each row of a tile.
pub type Rows<T> = [T; TILE_ROWS];

/// Each field has one meaning, and is filled by the stage that is named above it.
pub struct Tile<S: Simd> {
    // The depth buffer.
    pub depths: Rows<[S::i32s; 2]>,
    pub is_sky: Rows<S::mask16s>,

    // Rays.
    /// Unit vectors: east, south and up.
    pub directions: Rows<Triple<S>>,
    /// Half of the distance for each unit of depth.
    pub half_length: Q15s<S>,
    /// From 0 to 1, in a pattern that hides steps.
    pub dither: Rows<Q15s<S>>,
    /// In the world's period: east, south and up.
    pub places: Rows<[Phases<S>; 3]>,
    /// On the map, which a mirrored period crosses twice.
    pub map_places: Rows<[Phases<S>; 2]>,
    /// The square of the distance over the ground, as a fraction of twice the view's reach.
    pub ranges: Rows<Q15s<S>>,
    /// From 0 at the lowest ground to 1 at the highest.
    pub altitudes: Rows<Q15s<S>>,
    pub footprints: Rows<Footprint<S>>,

    // The mist.
    /// `None` unless the tile is near the edge of a map that ends.
    pub beyond: Option<Rows<Beyond<S>>>,

    // The sky.
    pub clear_sky: Rows<Triple<S>>,
    /// The fraction of the key light that the clouds leave the ground.
    pub through_clouds: Rows<Q15s<S>>,

    // The ground.
    pub surfaces: Rows<Surface<S>>,
    /// The fraction of the key light that gets by both the ground and the clouds.
    pub sunlight: Rows<Q15s<S>>,

    // The water.
    /// They mean nothing where it is dry.
    pub waves: Rows<PackedNormal<S>>,

    // The ground, and each later stage in turn.
    pub colors: Rows<Triple<S>>,

    // Any stage's own use.
    pub sampler: Sampler<S>,
    pub texels: [Texels<S>; 2],
}

impl<S: Simd> Tile<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let zero = Q15::ZERO.lanes(simd);
        let phases = Phases::coarse(zero.0.cast_unsigned());
        let level = PackedNormal { east: zero, south: zero };
        let color = Triple([zero; 3]);
        let surface = Surface {
            color,
            packed_normal: level,
            wetness: zero,
            water_depth: zero,
            sunlight: zero,
        };
        Self {
            depths: [[S::i32s::splat(simd, 0); 2]; TILE_ROWS],
            is_sky: [zero.exceeds(zero); TILE_ROWS],
            directions: [Triple([zero; 3]); TILE_ROWS],
            half_length: zero,
            dither: [zero; TILE_ROWS],
            places: [[phases; 3]; TILE_ROWS],
            map_places: [[phases; 2]; TILE_ROWS],
            ranges: [zero; TILE_ROWS],
            altitudes: [zero; TILE_ROWS],
            footprints: [Footprint(zero); TILE_ROWS],
            beyond: None,
            clear_sky: [Triple([zero; 3]); TILE_ROWS],
            through_clouds: [zero.rest(); TILE_ROWS],
            surfaces: [surface; TILE_ROWS],
            waves: [level; TILE_ROWS],
            sunlight: [zero; TILE_ROWS],
            colors: [Triple([zero; 3]); TILE_ROWS],
            sampler: Sampler::new(simd),
            texels: [[[zero; 4]; TILE_ROWS]; 2],
        }
    }

    #[inline(always)]
    pub fn simd(&self) -> S {
        self.half_length.simd()
    }
}

/// Whether a value is positive in any pixel of a tile: `any_pixel!(row in rows => value)`.
macro_rules! any_pixel {
    ($row:ident in $rows:expr => $value:expr) => {{
        let [$row, others @ ..] = $rows;
        let mut most = $value;
        for $row in others {
            most = most.max($value);
        }
        most.any_positive()
    }};
}
pub(super) use any_pixel;

/// What a pixel off the map shows in place of the border's own texels.
#[derive(Clone, Copy)]
pub struct Beyond<S: Simd> {
    /// From 0 on the map to 1 on the open sea, which runs on under the mist too.
    pub ao: Q15s<S>,
    /// As a texel of the colour map.
    pub sea: [Q15s<S>; 4],
}

impl<S: Simd> Beyond<S> {
    /// A texel of some map on its way to the one that the open sea has there.
    #[inline(always)]
    pub fn open(&self, [a, b, c, d]: [Q15s<S>; 4], sea: [impl Operand<S>; 4]) -> [Q15s<S>; 4] {
        let fraction = self.ao;
        [
            a.mix(sea[0], fraction),
            b.mix(sea[1], fraction),
            c.mix(sea[2], fraction),
            d.mix(sea[3], fraction),
        ]
    }
}

/// The ground at a pixel, before light.
#[derive(Clone, Copy)]
pub struct Surface<S: Simd> {
    pub color: Triple<S>,
    /// With its bumps.
    pub packed_normal: PackedNormal<S>,
    /// The fraction of the pixel that is water.
    pub wetness: Q15s<S>,
    /// From 0 at the waterline to 1 in deep water.
    pub water_depth: Q15s<S>,
    /// The fraction of the key light that no other ground hides.
    pub sunlight: Q15s<S>,
}

/// `1 − a·x + b·x²` is within 1.5% of `1 / (1 + x)`.
pub const PARABOLA: [f32; 2] = [0.85, 0.35];

/// A normal as two numbers, to which bumps can be added. See [`crate::terrain::texels::NormalTexel`].
#[derive(Clone, Copy)]
pub struct PackedNormal<S: Simd> {
    pub east: Q15s<S>,
    pub south: Q15s<S>,
}

impl<S: Simd> PackedNormal<S> {
    #[inline(always)]
    pub fn squared(self) -> Q15s<S> {
        // The square of −1 would overflow.
        let [east, south] = [self.east.max(-Q15::MAX), self.south.max(-Q15::MAX)];
        east * east + south * south
    }

    #[inline(always)]
    pub fn normal(self) -> Triple<S> {
        let square = self.squared();
        let inverse = (square * (-(square * PARABOLA[1]) + PARABOLA[0])).rest();
        let Self { east, south } = self * inverse;
        Triple([east + east, south + south, square.rest() * inverse])
    }
}

impl<S: Simd> Add for PackedNormal<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { east: self.east + other.east, south: self.south + other.south }
    }
}

impl<S: Simd> Sub for PackedNormal<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { east: self.east - other.east, south: self.south - other.south }
    }
}

impl<S: Simd, T: Operand<S>> Mul<T> for PackedNormal<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: T) -> Self {
        Self { east: self.east * factor, south: self.south * factor }
    }
}

/// The logarithm of a pixel's width in world units, in [`OCTAVE`]s.
#[derive(Clone, Copy)]
pub struct Footprint<S: Simd>(pub Q15s<S>);

/// No ray is taken to meet the ground at an angle whose sine is less.
pub const GLANCING: f32 = 1.0 / 64.0;
/// A glancing pixel is long and thin, and one mip must serve both ways: 0 is its width, 1 its length.
pub const STRETCH: f32 = 0.62;

/// A linearstep over footprints.
pub const fn linearstep_in_octaves(from: f32, to: f32) -> LinearStep {
    let octave = OCTAVE.to_bits() as f32 / 32_768.0;
    LinearStep::new(from * octave, to * octave)
}

impl<S: Simd> Footprint<S> {
    /// On ground that the ray meets at an angle whose sine is `facing`.
    #[inline(always)]
    pub fn stretched(self, facing: Q15s<S>) -> Self {
        Self(self.0 - facing.max(GLANCING).log2() * STRETCH)
    }

    #[inline(always)]
    pub fn linearstep(self, step: LinearStep) -> Q15s<S> {
        self.0.linearstep(step)
    }

    /// A linearstep that is measured from the footprint at which something is gone.
    #[inline(always)]
    pub fn fade(self, gone: Q15, step: LinearStep) -> Q15s<S> {
        (self.0 - gone).linearstep(step)
    }
}
