//! Colours and lights the ground. `twin` is the same for one pixel, in float: read that first.
//!
//! Each stage is a function of one row of a tile. They take turns with the reads of the textures,
//! since what one texture shows decides how the next is read:
//!
//! | stage | gives | then reads |
//! | --- | --- | --- |
//! | site | what the maps say | |
//! | sight | how large a pixel is on the slope | the lumps |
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
mod palette;
#[cfg(test)]
mod tests;
mod textures;
mod tuning;
#[cfg(test)]
mod twin;

use super::tile::{Lean, Rows, Surface, Tile, any_pixel};
use crate::{
    Edge, Settings, Terrain,
    fixed_point::Share,
    render::{
        light::{Light, SCATTERED_IN_WATER},
        texture::{TILE_ROWS, Texels},
    },
    simd::*,
};
use borders::Borders;
use lighting::Lighting;
use maps::{Map, OPEN_SEA_COVER, OPEN_SEA_FORM, Painted, Site};
use palette::Palette;
use textures::{Face, Sight, Texel, Textures};
use tuning::{BAKED_BUMPINESS, BANK, CLEAREST, DAMP, DAMP_DARKENING, GRAIN_SIZES, UNREFLECTED};

pub struct Ground<'a> {
    form: Map<'a>,
    cover: &'a [u32],
    /// See [`Terrain::treeless`]. `None` while the plants are drawn.
    treeless: Option<&'a [u32]>,
    colors: Map<'a>,
    is_mirrored: bool,
    copies_sunlight: Option<&'a [u32]>,
    textures: Textures,
    /// The base colours. `None` if they are the colour map's, which has its light baked in.
    palette: Option<Palette>,
    lighting: Lighting,
    /// What the hour does to the colour map, where that is all there is: without `detail`.
    plain_light: Option<[Uniform; 3]>,
}

/// What is read for a tile, and what its stages return. Each field is written once.
pub struct Work<S: Simd> {
    form: Texels<S>,
    cover: Texels<S>,
    colors: Texels<S>,
    sites: Rows<Site<S>>,
    sights: Rows<Sight<S>>,
    lumps: Texels<S>,
    faces: Rows<Face<S>>,
    broad: Texels<S>,
    borders: Rows<Borders<S>>,
    grains: [Texels<S>; GRAIN_SIZES],
}

impl<S: Simd> Work<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let zero = Share::ZERO.lanes(simd);
        let texels = [[zero; 4]; TILE_ROWS];
        Self {
            form: texels,
            cover: texels,
            colors: texels,
            sites: [Site::new([zero; 4], [zero; 4]); TILE_ROWS],
            sights: [Sight::blank(zero); TILE_ROWS],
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
            form: Map::new(&terrain.form, terrain, settings),
            cover: &terrain.cover.values,
            treeless: terrain
                .treeless
                .as_ref()
                .filter(|_| !settings.effects.objects)
                .map(|map| &*map.values),
            colors: Map::new(&terrain.colors, terrain, settings),
            is_mirrored: terrain.edge == Edge::Mirror,
            copies_sunlight: terrain.copies_sunlight.as_ref().map(|map| &*map.values),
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
        if self.plain_light.is_some() || self.palette.is_none() {
            self.colors.read(tile, &mut work.colors);
            for (texel, beyond) in work.colors.iter_mut().zip(tile.beyond.iter().flatten()) {
                *texel = beyond.open(*texel, beyond.sea);
            }
        }
        if let Some(light) = self.plain_light {
            return lay_color_map(tile, &work.colors, light);
        }
        self.find_sites(tile, work);
        if any_pixel!(site in &work.sites => site.clarity) {
            self.lay_land(tile, work);
        } else {
            self.lay_deep_water(tile, work);
        }
        for (row, site) in work.sites.iter().enumerate() {
            let surface = &tile.surfaces[row];
            tile.sunlight[row] = surface.sunlight * tile.through_clouds[row];
            tile.colors[row] = self.light(site, surface, tile.sunlight[row]);
        }
    }

    #[inline(always)]
    fn find_sites<S: Simd>(&self, tile: &mut Tile<S>, work: &mut Work<S>) {
        self.form.read(tile, &mut work.form);
        tile.sampler.read_again(self.cover, &mut work.cover);
        if let Some(treeless) = self.treeless {
            tile.sampler.read_again(treeless, &mut tile.texels[0]);
            for (row, [_, _, openness, sunlight]) in tile.texels[0].into_iter().enumerate() {
                (work.form[row][2], work.cover[row][3]) = (openness, sunlight);
            }
        }
        for (row, beyond) in tile.beyond.iter().flatten().enumerate() {
            work.form[row] = beyond.open(work.form[row], OPEN_SEA_FORM);
            work.cover[row] = beyond.open(work.cover[row], OPEN_SEA_COVER);
        }
        for row in 0..TILE_ROWS {
            work.sites[row] = Site::new(work.form[row], work.cover[row]);
        }
        if self.is_mirrored {
            match self.copies_sunlight {
                Some(sunlight) => tile.sampler.read_again(sunlight, &mut tile.texels[0]),
                None => tile.texels[0] = [[0.5.lanes(tile.simd()); 4]; TILE_ROWS],
            }
            for (row, site) in work.sites.iter_mut().enumerate() {
                *site = site.mirrored(tile.places[row], tile.texels[0][row]);
            }
        }
    }

    #[inline(always)]
    fn lay_land<S: Simd>(&self, tile: &mut Tile<S>, work: &mut Work<S>) {
        let Work { colors, sites, sights, lumps, faces, broad, borders, grains, .. } = work;
        let textures = &self.textures;
        for (row, site) in sites.iter().enumerate() {
            sights[row] = textures.sight(site, tile.directions[row], tile.footprints[row]);
        }
        textures.read_lumps(tile, sights, lumps);
        for (row, (site, sight)) in sites.iter().zip(&*sights).enumerate() {
            faces[row] = textures.face(site, sight, tile.places[row], sight.lumps(lumps[row]));
        }
        textures.read_broad(tile, sights, faces, broad);
        for (row, site) in sites.iter().enumerate() {
            let (lumps, crags) = (sights[row].lumps(lumps[row]), faces[row].crags(broad[row]));
            borders[row] = Borders::new(site, lumps, crags);
        }
        let grains = textures.read_grains(tile, sights, faces, borders, grains);

        for row in 0..TILE_ROWS {
            let (site, sight, face, borders) =
                (&sites[row], &sights[row], &faces[row], &borders[row]);
            let (lumps, crags) = (sight.lumps(lumps[row]), face.crags(broad[row]));
            let grain = textures.grain(grains, row, sight, borders.material);
            let layers = borders.layers(grain, sight.footprint);
            let land = match &self.palette {
                Some(palette) => {
                    let (altitude, litter) = (tile.altitudes[row], textures.looks.litter);
                    let shades =
                        palette.shades(site, altitude, sight.footprint, [lumps, crags], litter);
                    palette.land(&layers, &shades)
                }
                None => Painted::new(colors[row]).land(site.dryness.ramp(BANK)),
            };
            let all = [lumps, Texel::new(broad[row]), borders.calmed(grain, &layers)];
            let finish = textures.finish(site, face, &layers, borders.material, all);
            let land = land + land * finish.mottle;
            tile.surfaces[row] = Surface {
                color: self.flood(site, land, layers.water, borders.water, colors[row]),
                lean: site.lean + finish.bumps,
                wetness: layers.water,
                water_depth: borders.water.positive(),
                sunlight: borders::sunlight(site, lumps, crags, tile.footprints[row]),
            };
        }
    }

    /// What [`lay_land`](Self::lay_land) comes to where no bed shows.
    #[inline(always)]
    fn lay_deep_water<S: Simd>(&self, tile: &mut Tile<S>, work: &Work<S>) {
        for (row, site) in work.sites.iter().enumerate() {
            tile.surfaces[row] = Surface {
                color: self.water(-site.shore, work.colors[row]),
                lean: site.lean,
                wetness: Share::MAX.lanes(tile.simd()),
                water_depth: -site.shore,
                sunlight: site.sunlight,
            };
        }
    }

    #[inline(always)]
    fn water<S: Simd>(&self, depth: Shares<S>, painted: [Shares<S>; 4]) -> Triple<S> {
        match &self.palette {
            Some(palette) => palette.water(depth),
            None => Painted::new(painted).color * [UNREFLECTED; 3],
        }
    }

    /// Wets the land beside the water, and lets it show through the shallows.
    #[inline(always)]
    fn flood<S: Simd>(
        &self,
        site: &Site<S>,
        land: Triple<S>,
        wetness: Shares<S>,
        depth: Shares<S>,
        painted: [Shares<S>; 4],
    ) -> Triple<S> {
        let damp = depth.ramp(DAMP);
        let is_wet = damp.max(wetness).exceeds(Share::ZERO);
        if !is_wet.any_true() {
            return land;
        }
        let bed = land * (damp * DAMP_DARKENING).rest();
        let shown = (site.clarity * site.clarity * CLEAREST).mix(Share::MAX, wetness.rest());
        land.replace(is_wet, self.water(depth.positive(), painted).mix(bed, shown))
    }

    #[inline(always)]
    fn light<S: Simd>(
        &self,
        site: &Site<S>,
        surface: &Surface<S>,
        sunlight: Shares<S>,
    ) -> Triple<S> {
        let sunlight = sunlight.max(site.clarity.rest() * SCATTERED_IN_WATER);
        // A colour map holds the light of its own slopes, and so is lit as a plain with bumps.
        let (lean, openness) = match self.palette {
            Some(_) => (surface.lean, site.openness),
            None => {
                ((surface.lean - site.lean) * BAKED_BUMPINESS, Share::ZERO.lanes(sunlight.simd()))
            }
        };
        self.lighting.shine(surface.color, lean.normal(), sunlight, openness)
    }
}

/// The ground without `detail`.
#[inline(always)]
fn lay_color_map<S: Simd>(tile: &mut Tile<S>, texels: &Texels<S>, light: [Uniform; 3]) {
    let [zero, full] = [Share::ZERO.lanes(tile.simd()), Share::MAX.lanes(tile.simd())];
    for (row, &texel) in texels.iter().enumerate() {
        let Painted { color, wetness } = Painted::new(texel);
        let lean = Lean { east: zero, south: zero };
        tile.surfaces[row] = Surface { color, lean, wetness, water_depth: full, sunlight: full };
        tile.sunlight[row] = full;
        tile.colors[row] = color * light;
    }
}
