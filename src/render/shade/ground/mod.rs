//! Colours and lights the ground: from the colour map, or with `detail` from its materials.
//!
//! Past the `new` of each part, which sets it up for a frame, all of it is integer.

mod detail;
mod lighting;
mod materials;

use super::tile::{Rows, Tile};
use crate::{
    Settings, Terrain,
    fixed_point::Share,
    render::{
        light::Light,
        sky::Clouds,
        texture::{Atlas, Phases, Sampler, Spot, TILE_ROWS, Texels},
    },
    simd::*,
    terrain::Mipmap,
};
use detail::Detail;
pub use detail::Readings;

pub struct Ground<'a> {
    /// `None` where materials stand in for it.
    colors: Option<Map<'a>>,
    baked_light: [Uniform; 3],
    detail: Option<Detail<'a>>,
}

/// A map that is stretched over the ground.
struct Map<'a> {
    atlas: Atlas<'a>,
    /// The logarithm of the texels in a world unit.
    density: Share,
}

impl<'a> Ground<'a> {
    pub fn new(
        terrain: &'a Terrain,
        settings: &Settings,
        light: &Light,
        texture_strength: Share,
    ) -> Self {
        let has_materials = settings.effects.detail && !terrain.has_own_colors;
        Self {
            colors: (!has_materials).then(|| Map::new(&terrain.colors, terrain, settings)),
            baked_light: q3(light.baked),
            detail: settings
                .effects
                .detail
                .then(|| Detail::new(terrain, settings, light, texture_strength)),
        }
    }

    #[inline(always)]
    #[deny(clippy::float_arithmetic, clippy::integer_division_remainder_used)]
    pub fn shade<S: Simd>(
        &self,
        tile: &mut Tile<S>,
        read: &mut Readings<S>,
        clouds: Option<&Clouds>,
    ) {
        if let Some(colors) = &self.colors {
            colors.read(&mut tile.sampler, &tile.map_places, &tile.footprints, &mut tile.texels[0]);
            for row in 0..TILE_ROWS {
                let [blue, green, red, water] = tile.texels[0][row];
                let color = Triple([red, green, blue]) + [const { q(0.5 + 0.5 / 256.0) }; 3];
                tile.colors[row] = color * self.baked_light;
                tile.wetness[row] = water + q(0.5);
                tile.water_depths[row] = Share::MAX.lanes(tile.simd());
                tile.sunlight[row] = Share::MAX.lanes(tile.simd());
            }
        }
        if let Some(detail) = &self.detail {
            detail.shade(tile, read, clouds);
        }
    }
}

impl<'a> Map<'a> {
    fn new(mipmap: &'a Mipmap<u32>, terrain: &Terrain, settings: &Settings) -> Self {
        Self {
            atlas: Atlas::new(mipmap, settings.filter).with_mips(settings.effects.mips),
            density: -octaves(terrain.texel_units(mipmap.layouts[0])),
        }
    }

    #[inline(always)]
    fn read<S: Simd>(
        &self,
        sampler: &mut Sampler<S>,
        places: &Rows<[Phases<S>; 2]>,
        footprints: &Rows<Shares<S>>,
        texels: &mut Texels<S>,
    ) {
        let page = S::i16s::splat(footprints[0].simd(), 0);
        sampler.read(
            &self.atlas,
            texels,
            #[inline(always)]
            |row| Spot { place: places[row], footprint: footprints[row] + self.density, page },
        );
    }
}
