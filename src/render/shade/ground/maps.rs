//! Reads the terrain's maps: all that is known of a pixel before any texture.

use glam::{IVec2, ivec2};

use super::tuning::{CLARITY, MUD, MUDDY};
use crate::{
    Settings, Terrain,
    fixed_point::Q15,
    rect::Rect,
    render::{
        shade::tile::{PackedNormal, Tile},
        texture::{Atlas, Phases, Spot, Texels},
    },
    simd::*,
    terrain::{Mipmap, texels::SNOW_AND_FOREST_MARGIN},
};

/// The texels of level, deep and sunlit water, as the sampler gives them.
pub const OPEN_SEA_NORMALS: [f32; 4] = [0.0, 0.0, 0.0, -0.49];
pub const OPEN_SEA_MATERIALS: [f32; 4] = [-0.49, 0.0, 0.0, 0.49];

/// A map that is stretched over the ground.
pub struct Map<'a> {
    atlas: Atlas<'a>,
    /// The logarithm of the texels in a world unit.
    density: Q15,
    /// How far from its place a read at the full size may reach, in 65536ths of the map. Each mip
    /// doubles that.
    reach: IVec2,
}

/// Both of the [`texels`](crate::terrain::texels) at a pixel, with the same names and ranges.
#[derive(Clone, Copy)]
pub struct MapSample<S: Simd> {
    pub packed_normal: PackedNormal<S>,
    pub ao: Q15s<S>,
    pub shore: Q15s<S>,
    pub rock: Q15s<S>,
    growth: Q15s<S>,
    pub dryness: Q15s<S>,
    pub sunlight: Q15s<S>,
    /// 1 on land, and 0 where the water hides its bed.
    pub clarity: Q15s<S>,
}

/// A texel of the colour map.
pub struct Painted<S: Simd> {
    pub color: Triple<S>,
    pub wetness: Q15s<S>,
}

impl<'a> Map<'a> {
    pub fn new(mipmap: &'a Mipmap<u32>, terrain: &Terrain, settings: &Settings) -> Self {
        Self {
            atlas: Atlas::new(mipmap, settings.filter).with_mips(settings.effects.mips),
            density: -octaves(terrain.texel_units(mipmap.layouts[0])),
            reach: (3 << 16) / Rect::whole(mipmap.layouts[0].size()).end + 1,
        }
    }

    /// The corners of a box that holds all that a tile would read, in 65536ths of the map.
    #[inline(always)]
    pub fn bounds<S: Simd>(&self, tile: &Tile<S>) -> [IVec2; 2] {
        let [east, south] = tile.map_places[0];
        let (mut least, mut most) = ([east.high, south.high], [east.high, south.high]);
        let mut widest = tile.footprints[0].0;
        for (place, footprint) in tile.map_places.iter().zip(&tile.footprints).skip(1) {
            for axis in 0..2 {
                least[axis] = least[axis].min(place[axis].high);
                most[axis] = most[axis].max(place[axis].high);
            }
            widest = widest.max(footprint.0);
        }
        let reach = self.reach << self.atlas.mip_at(widest + self.density).reduce_max();
        [
            ivec2(least[0].reduce_min().into(), least[1].reduce_min().into()) - reach,
            ivec2(most[0].reduce_max().into(), most[1].reduce_max().into()) + reach,
        ]
    }

    #[inline(always)]
    pub fn read<S: Simd>(&self, tile: &mut Tile<S>, texels: &mut Texels<S>) {
        let page = S::i16s::splat(tile.simd(), 0);
        tile.sampler.read_tile(
            &self.atlas,
            texels,
            #[inline(always)]
            |row| Spot {
                place: tile.map_places[row],
                footprint: tile.footprints[row].0 + self.density,
                page,
            },
        );
    }
}

/// The sampler gives a byte as −½ to ½. These take it to the range that a map means by it.
#[inline(always)]
fn signed<S: Simd>(byte: Q15s<S>) -> Q15s<S> {
    byte + byte
}

#[inline(always)]
fn unsigned<S: Simd>(byte: Q15s<S>) -> Q15s<S> {
    byte + 0.5
}

impl<S: Simd> MapSample<S> {
    #[inline(always)]
    pub fn new(normals: [Q15s<S>; 4], materials: [Q15s<S>; 4]) -> Self {
        let [east, south, ao, shore] = normals;
        let [rock, growth, dryness, sunlight] = materials;
        Self {
            packed_normal: PackedNormal { east: signed(east), south: signed(south) },
            ao: signed(ao),
            shore: signed(shore),
            rock: signed(rock),
            growth: signed(growth),
            dryness: signed(dryness),
            sunlight: unsigned(sunlight),
            clarity: signed(shore).linearstep(CLARITY),
        }
    }

    /// In a mirror image of the map, slopes face the other way, and the map's shadows would fall
    /// towards the sun, so it has none.
    #[inline(always)]
    pub fn mirrored(self, [x, y, _]: [Phases<S>; 3]) -> Self {
        let PackedNormal { east, south } = self.packed_normal;
        let flips_east = x.high.cast_signed().simd_lt(0);
        let flips_south = y.high.cast_signed().simd_lt(0);
        Self {
            packed_normal: PackedNormal {
                east: east.replace(flips_east, -east),
                south: south.replace(flips_south, -south),
            },
            sunlight: self.sunlight.replace(flips_east | flips_south, Q15::MAX.lanes(east.simd())),
            ..self
        }
    }

    /// How far inside the forest's border.
    #[inline(always)]
    pub fn forest(&self) -> Q15s<S> {
        -self.growth - SNOW_AND_FOREST_MARGIN
    }

    /// How far inside the snow's border.
    #[inline(always)]
    pub fn snow(&self) -> Q15s<S> {
        self.growth - SNOW_AND_FOREST_MARGIN
    }
}

impl<S: Simd> Painted<S> {
    #[inline(always)]
    pub fn new([blue, green, red, water]: [Q15s<S>; 4]) -> Self {
        /// A byte stands for the middle of its step.
        const HALF_STEP: [f32; 3] = [0.5 / 256.0; 3];
        let color = Triple([unsigned(red), unsigned(green), unsigned(blue)]) + HALF_STEP;
        Self { color, wetness: unsigned(water) }
    }

    /// As the colour of land, of which a fraction is a bank or a bed.
    #[inline(always)]
    pub fn land(&self, bank: Q15s<S>) -> Triple<S> {
        let Triple([red, green, blue]) = self.color;
        self.color.mix(Triple([green; 3]) * MUD, (blue - red).linearstep(MUDDY) * bank)
    }
}
