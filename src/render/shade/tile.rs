//! A tile of pixels on its way through the stages.

use crate::{
    fixed_point::Share,
    render::texture::{Phases, Sampler, TILE_ROWS, Texels},
    simd::*,
};

/// One value for each row of a tile.
pub type Rows<T> = [T; TILE_ROWS];

/// Each field has one meaning, and is filled by the stage that is named above it.
pub struct Tile<S: Simd> {
    // The surface.
    pub depths: Rows<[S::i32s; 2]>,
    pub is_sky: Rows<S::mask16s>,

    // Rays.
    /// Unit vectors: east, south and up.
    pub directions: Rows<Triple<S>>,
    /// Half of the distance for each unit of depth.
    pub half_length: Shares<S>,
    /// From 0 to 1, in a pattern that hides steps.
    pub dither: Rows<Shares<S>>,
    /// In the world's period: east, south and up.
    pub places: Rows<[Phases<S>; 3]>,
    /// On the map, which a mirrored period crosses twice.
    pub map_places: Rows<[Phases<S>; 2]>,
    /// The square of the distance over the ground, as a share of twice the view's reach.
    pub ranges: Rows<Shares<S>>,
    /// From 0 at the lowest ground to 1 at the highest.
    pub altitudes: Rows<Shares<S>>,
    /// The logarithm of a pixel's width in world units.
    pub footprints: Rows<Shares<S>>,

    // The sky.
    pub clear_sky: Rows<Triple<S>>,

    // The ground.
    /// The share of the pixel that is water.
    pub wetness: Rows<Shares<S>>,
    /// From 0 at the waterline to 1 in deep water.
    pub water_depths: Rows<Shares<S>>,
    /// The share of the key light that reaches the ground.
    pub sunlight: Rows<Shares<S>>,

    // The ground, and each later stage in turn.
    pub colors: Rows<Triple<S>>,

    // Any stage's own use.
    pub sampler: Sampler<S>,
    pub texels: [Texels<S>; 2],
}

impl<S: Simd> Tile<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let zero = Share::ZERO.lanes(simd);
        let phases = Phases::coarse(zero.0.cast_unsigned());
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
            footprints: [zero; TILE_ROWS],
            clear_sky: [Triple([zero; 3]); TILE_ROWS],
            wetness: [zero; TILE_ROWS],
            water_depths: [zero; TILE_ROWS],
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

/// Whether any pixel of a tile has more than `least`.
#[inline(always)]
pub fn any_exceeds<S: Simd>(rows: &Rows<Shares<S>>, least: Share) -> bool {
    let mut most = rows[0];
    for &row in &rows[1..] {
        most = most.max(row);
    }
    most.exceeds(least).any_true()
}

/// The footprint of a pixel on ground that its ray meets at an angle whose sine is `facing`.
///
/// Such a pixel is long and thin, and one mip must serve both ways: this is between the two.
#[inline(always)]
pub fn stretched<S: Simd>(footprint: Shares<S>, facing: Shares<S>) -> Shares<S> {
    footprint - facing.max(q(1.0 / 64.0)).log2() * q(0.62)
}
