//! Colours and lights the ground. `reference` is the same for one unpainted pixel, in float: read that first.
//!
//! Each stage is a function of one row of a tile. They take turns with the reads of the textures,
//! since what one texture shows decides how the next is read:
//!
//! | stage | gives | then reads |
//! | --- | --- | --- |
//! | maps | what the maps say | |
//! | visibility | how large a pixel is on the slope | the lumps |
//! | face | the side that textures are laid from | the crags or tree tops |
//! | borders | the pixel's material | that material's grain |
//! | surface | its colour and bumps, and the water over it | |
//! | light | what the eye sees | |
//!
//! Past the `new` of each part, which sets it up for a frame, all of it is integer. The numbers
//! that it is tuned by are in `tuning` and `looks`.

mod borders;
mod lighting;
mod looks;
mod maps;
mod paint;
mod palette;
#[cfg(test)]
mod reference;
#[cfg(test)]
mod tests;
mod texel;
mod textures;
mod tuning;

use super::tile::{PackedNormal, Rows, Surface, Tile, any_pixel};
use crate::{
    Edge, Settings, Terrain,
    fixed_point::Q15,
    render::{
        light::{Light, SCATTERED_IN_WATER},
        texture::{TILE_ROWS, Texels},
    },
    simd::*,
    terrain::PaintedParts,
};
use borders::Borders;
use lighting::Lighting;
use maps::{Map, MapSample, OPEN_SEA_MATERIALS, OPEN_SEA_NORMALS, Painted};
use paint::Paint;
use palette::Palette;
use texel::Texel;
use textures::{Face, Textures, Visibility};
use tuning::{BAKED_BUMPINESS, BANK, CLEAREST, DAMP, DAMP_DARKENING, GRAIN_SIZES, UNREFLECTED};

pub struct Ground<'a> {
    normals: Map<'a>,
    materials: &'a [u32],
    /// See [`Terrain::treeless`]. `None` while the plants are drawn.
    treeless: Option<&'a [u32]>,
    colors: Map<'a>,
    paint: Option<Map<'a>>,
    painted_parts: &'a PaintedParts,
    is_mirrored: bool,
    textures: Textures,
    /// The base colours. `None` if they are the colour map's, which has its light baked in.
    palette: Option<Palette>,
    lighting: Lighting,
    /// What the hour does to the colour map, where that is all there is: without `detail`.
    plain_light: Option<[Uniform; 3]>,
}

/// What is read for a tile, and what its stages return. Each field is written once.
pub struct Work<S: Simd> {
    normals: Texels<S>,
    materials: Texels<S>,
    colors: Texels<S>,
    paint: Texels<S>,
    map_samples: Rows<MapSample<S>>,
    visibilities: Rows<Visibility<S>>,
    lumps: Texels<S>,
    faces: Rows<Face<S>>,
    broad: Texels<S>,
    borders: Rows<Borders<S>>,
    grains: [Texels<S>; GRAIN_SIZES],
}

impl<S: Simd> Work<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let zero = Q15::ZERO.lanes(simd);
        let texels = [[zero; 4]; TILE_ROWS];
        Self {
            normals: texels,
            materials: texels,
            colors: texels,
            paint: texels,
            map_samples: [MapSample::new([zero; 4], [zero; 4]); TILE_ROWS],
            visibilities: [Visibility::blank(zero); TILE_ROWS],
            lumps: texels,
            faces: [Face::blank(zero); TILE_ROWS],
            broad: texels,
            borders: [Borders::blank(zero); TILE_ROWS],
            grains: [texels; GRAIN_SIZES],
        }
    }
}

impl<'a> Ground<'a> {
    pub fn new(
        terrain: &'a Terrain,
        settings: &Settings,
        light: &Light,
        is_textured: bool,
    ) -> Self {
        let (palette, lighting) = match terrain.has_own_colors {
            true => (None, Lighting::new(&light.over_baked())),
            false => (Some(Palette::new(terrain, light)), Lighting::new(light)),
        };
        Self {
            normals: Map::new(&terrain.normals, terrain, settings),
            materials: &terrain.materials.values,
            treeless: terrain
                .treeless
                .as_ref()
                .filter(|_| !settings.effects.objects)
                .map(|map| &*map.values),
            colors: Map::new(&terrain.colors, terrain, settings),
            paint: terrain.paint.as_ref().map(|paint| Map::new(paint, terrain, settings)),
            painted_parts: &terrain.painted_parts,
            is_mirrored: terrain.edge == Edge::Mirror,
            textures: Textures::new(terrain, settings.filter, is_textured),
            palette,
            lighting,
            plain_light: (!settings.effects.detail).then(|| q3(light.baked)),
        }
    }
}

#[deny(clippy::float_arithmetic, clippy::integer_division_remainder_used)]
impl Ground<'_> {
    /// Fills the tile's surfaces, its sunlight and its colours.
    #[inline(always)]
    pub fn shade<S: Simd>(&self, tile: &mut Tile<S>, work: &mut Work<S>) {
        let simd = tile.simd();
        if self.plain_light.is_some() || self.palette.is_none() {
            vectorized!(simd, self.colors.read(tile, &mut work.colors));
            for (texel, beyond) in work.colors.iter_mut().zip(tile.beyond.iter().flatten()) {
                *texel = beyond.open(*texel, beyond.sea);
            }
        }
        if let Some(light) = self.plain_light {
            return lay_color_map(tile, &work.colors, light);
        }
        vectorized!(simd, self.sample_maps(tile, work));
        if any_pixel!(maps in &work.map_samples => maps.clarity) {
            vectorized!(simd, self.lay_land(tile, work));
        } else {
            self.lay_deep_water(tile, work);
        }
        for (row, maps) in work.map_samples.iter().enumerate() {
            let surface = &tile.surfaces[row];
            tile.sunlight[row] = surface.sunlight * tile.through_clouds[row];
            tile.colors[row] = self.light(maps, surface, tile.sunlight[row]);
        }
    }

    #[inline(always)]
    fn sample_maps<S: Simd>(&self, tile: &mut Tile<S>, work: &mut Work<S>) {
        self.normals.read(tile, &mut work.normals);
        tile.sampler.read_again(self.materials, &mut work.materials);
        if let Some(treeless) = self.treeless {
            tile.sampler.read_again(treeless, &mut tile.texels[0]);
            for (row, [_, _, ao, sunlight]) in tile.texels[0].into_iter().enumerate() {
                (work.normals[row][2], work.materials[row][3]) = (ao, sunlight);
            }
        }
        for (row, beyond) in tile.beyond.iter().flatten().enumerate() {
            work.normals[row] = beyond.open(work.normals[row], OPEN_SEA_NORMALS);
            work.materials[row] = beyond.open(work.materials[row], OPEN_SEA_MATERIALS);
        }
        for row in 0..TILE_ROWS {
            work.map_samples[row] = MapSample::new(work.normals[row], work.materials[row]);
        }
        if self.is_mirrored {
            for (row, maps) in work.map_samples.iter_mut().enumerate() {
                *maps = maps.mirrored(tile.places[row]);
            }
        }
    }

    #[inline(always)]
    fn lay_land<S: Simd>(&self, tile: &mut Tile<S>, work: &mut Work<S>) {
        let Work {
            colors,
            paint,
            map_samples,
            visibilities,
            lumps,
            faces,
            broad,
            borders,
            grains,
            ..
        } = work;
        let (simd, textures) = (tile.simd(), &self.textures);
        for (row, maps) in map_samples.iter().enumerate() {
            visibilities[row] =
                textures.visibility(maps, tile.directions[row], tile.footprints[row]);
        }
        vectorized!(simd, textures.read_lumps(tile, visibilities, lumps));
        for (row, (maps, visibility)) in map_samples.iter().zip(&*visibilities).enumerate() {
            faces[row] =
                textures.face(maps, visibility, tile.places[row], visibility.lumps(lumps[row]));
        }
        vectorized!(simd, textures.read_broad(tile, visibilities, faces, broad));
        for (row, maps) in map_samples.iter().enumerate() {
            let (lumps, crags) =
                (visibilities[row].lumps(lumps[row]), faces[row].crags(broad[row]));
            borders[row] = Borders::new(maps, lumps, crags);
        }
        let is_painted = self.paint.is_some() && vectorized!(simd, self.read_paint(tile, paint));
        for row in (0..TILE_ROWS).filter(|_| is_painted) {
            let lumps = visibilities[row].lumps(lumps[row]);
            borders[row] =
                borders[row].painted(Paint(paint[row]).inside(lumps, Q15::ZERO.lanes(simd)));
        }
        let sizes = vectorized!(
            simd,
            textures.read_grains(tile, visibilities, faces, borders, grains).len()
        );
        let grains = &grains[..sizes];

        for row in 0..TILE_ROWS {
            let (maps, visibility, face, borders) =
                (&map_samples[row], &visibilities[row], &faces[row], &borders[row]);
            let (lumps, crags) = (visibility.lumps(lumps[row]), face.crags(broad[row]));
            let grain = textures.grain(grains, row, visibility, borders.material);
            let layers = borders.layers(grain, visibility.footprint);
            let land = match &self.palette {
                Some(palette) => {
                    let (altitude, litter) = (tile.altitudes[row], textures.looks.litter);
                    let shades = palette.shades(
                        maps,
                        altitude,
                        visibility.footprint,
                        [lumps, crags],
                        litter,
                    );
                    palette.land(&layers, &shades)
                }
                None => Painted::new(colors[row]).land(maps.dryness.linearstep(BANK)),
            };
            let (mut land, mut face) = (land, *face);
            if is_painted {
                let paint = Paint(paint[row]);
                let cover = paint.cover(lumps, grain, visibility.footprint);
                (land, face) = (land.mix(paint.color(land), cover), face.painted(cover));
            }
            let all = [lumps, Texel::new(broad[row]), borders.calmed(grain, &layers)];
            let finish = textures.finish(maps, &face, &layers, borders.material, all);
            let land = land + land * finish.mottle;
            tile.surfaces[row] = Surface {
                color: self.flood(maps, land, layers.water, borders.water, colors[row]),
                packed_normal: maps.packed_normal + finish.bumps,
                wetness: layers.water,
                water_depth: borders.water.positive(),
                sunlight: borders::sunlight(maps, lumps, crags, tile.footprints[row]),
            };
        }
    }

    /// Returns whether the tile has any.
    #[inline(always)]
    fn read_paint<S: Simd>(&self, tile: &mut Tile<S>, texels: &mut Texels<S>) -> bool {
        let Some(paint) = &self.paint else { return false };
        let [least, most] = paint.bounds(tile);
        if !self.painted_parts.any_between(least, most) {
            return false;
        }
        paint.read(tile, texels);
        for (texel, beyond) in texels.iter_mut().zip(tile.beyond.iter().flatten()) {
            *texel = beyond.open(*texel, [-0.5; 4]);
        }
        any_pixel!(texel in &*texels => Paint(*texel).soft_cover())
    }

    /// What [`lay_land`](Self::lay_land) comes to where no bed shows.
    #[inline(always)]
    fn lay_deep_water<S: Simd>(&self, tile: &mut Tile<S>, work: &Work<S>) {
        for (row, maps) in work.map_samples.iter().enumerate() {
            tile.surfaces[row] = Surface {
                color: self.water(-maps.shore, work.colors[row]),
                packed_normal: maps.packed_normal,
                wetness: Q15::MAX.lanes(tile.simd()),
                water_depth: -maps.shore,
                sunlight: maps.sunlight,
            };
        }
    }

    #[inline(always)]
    fn water<S: Simd>(&self, depth: Q15s<S>, painted: [Q15s<S>; 4]) -> Triple<S> {
        match &self.palette {
            Some(palette) => palette.water(depth),
            None => Painted::new(painted).color * [UNREFLECTED; 3],
        }
    }

    /// Wets the land beside the water, and lets it show through the shallows.
    #[inline(always)]
    fn flood<S: Simd>(
        &self,
        maps: &MapSample<S>,
        land: Triple<S>,
        wetness: Q15s<S>,
        depth: Q15s<S>,
        painted: [Q15s<S>; 4],
    ) -> Triple<S> {
        let damp = depth.linearstep(DAMP);
        let is_wet = damp.max(wetness).exceeds(Q15::ZERO);
        if !is_wet.any_true() {
            return land;
        }
        let bed = land * (damp * DAMP_DARKENING).rest();
        let shown = (maps.clarity * maps.clarity * CLEAREST).mix(Q15::MAX, wetness.rest());
        land.replace(is_wet, self.water(depth.positive(), painted).mix(bed, shown))
    }

    #[inline(always)]
    fn light<S: Simd>(
        &self,
        maps: &MapSample<S>,
        surface: &Surface<S>,
        sunlight: Q15s<S>,
    ) -> Triple<S> {
        let sunlight = sunlight.max(maps.clarity.rest() * SCATTERED_IN_WATER);
        // A colour map holds the light of its own slopes, and so is lit as a plain with bumps.
        let (packed_normal, ao) = match self.palette {
            Some(_) => (surface.packed_normal, maps.ao),
            None => (
                (surface.packed_normal - maps.packed_normal) * BAKED_BUMPINESS,
                Q15::ZERO.lanes(sunlight.simd()),
            ),
        };
        self.lighting.shine(surface.color, packed_normal.normal(), sunlight, ao)
    }
}

/// The ground without `detail`.
#[inline(always)]
fn lay_color_map<S: Simd>(tile: &mut Tile<S>, texels: &Texels<S>, light: [Uniform; 3]) {
    let [zero, full] = [Q15::ZERO.lanes(tile.simd()), Q15::MAX.lanes(tile.simd())];
    for (row, &texel) in texels.iter().enumerate() {
        let Painted { color, wetness } = Painted::new(texel);
        let packed_normal = PackedNormal { east: zero, south: zero };
        tile.surfaces[row] =
            Surface { color, packed_normal, wetness, water_depth: full, sunlight: full };
        tile.sunlight[row] = full;
        tile.colors[row] = color * light;
    }
}
