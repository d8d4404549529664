//! The `detail` effect: reads the maps and textures that make up each pixel of ground.
//!
//! Two broad textures fray the borders between materials. Each pixel then reads the texture of its
//! own material at two finer sizes. No size is a multiple of another, so no repeat shows.

use super::{
    Map,
    lighting::{Lighting, normal},
    materials::{Borders, Palette},
};
use crate::{
    Filter, Settings, Terrain,
    fixed_point::Share,
    render::{
        light::Light,
        shade::tile::{Rows, Tile, any_exceeds, stretched},
        sky::Clouds,
        texture::{Atlas, GRAINS, Grain, TILE_ROWS, Texels, Tiling},
    },
    simd::*,
    terrain::Materials,
};

/// The width of one repeat of each texture, in world units.
const LUMPS_UNITS: f64 = 43.0;
const BROAD_UNITS: f64 = 97.0;
const GRAIN_UNITS: [f64; 2] = [14.3, 3.4];
/// A grain has faded out by the time a pixel covers this share of a repeat.
const FADED_REPEATS: f64 = 1.0 / 14.0;
/// Ground whose lean, squared, is more than this takes its textures from the side: about 43°.
const WALL: Share = q(0.155);
/// How far outside the border of rock the crags begin.
const CRAG_MARGIN: Share = q(0.16);

pub struct Detail<'a> {
    form: Map<'a>,
    materials: Option<&'a Materials>,
    atlas: Atlas<'static>,
    lumps: Tiling,
    broad: Tiling,
    /// Each with the footprint at which it has faded out.
    grains: [(Tiling, Share); 2],
    /// How much the textures show. The nearest filter holds them back, so that its blocks stand out.
    strength: Share,
    palette: Palette,
    lighting: Lighting,
}

/// What has been read for a tile.
struct Readings<S: Simd> {
    form: Texels<S>,
    cover: Texels<S>,
    lumps: Texels<S>,
    broad: Texels<S>,
    /// The footprints, as the slope of the ground stretches them.
    footprints: Rows<Shares<S>>,
    /// Where the ground is a wall, and where it faces east or west.
    faces: Rows<[S::mask16s; 2]>,
    /// How much of the broad texture shows as crags, and as tree tops.
    crags: Rows<Shares<S>>,
    canopy: Rows<Shares<S>>,
}

impl<'a> Detail<'a> {
    pub fn new(terrain: &'a Terrain, settings: &Settings, light: &Light) -> Self {
        let tiling = |units: f64, turn| {
            Tiling::new(&GRAINS, terrain.period(), units * terrain.grain_scale, turn)
        };
        let faded = |units: f64| octaves(units * terrain.grain_scale * FADED_REPEATS);
        Self {
            form: Map::new(&terrain.form, terrain, settings),
            materials: terrain.materials.as_ref(),
            atlas: Atlas::new(&GRAINS, settings.filter),
            lumps: tiling(LUMPS_UNITS, 31.0),
            broad: tiling(BROAD_UNITS, 0.0),
            grains: GRAIN_UNITS.map(|units| (tiling(units, 0.0), faded(units))),
            strength: if settings.filter == Filter::Nearest { q(0.2) } else { Share::MAX },
            palette: Palette::new(terrain.materials.as_ref()),
            lighting: Lighting::new(light),
        }
    }
}

#[deny(clippy::float_arithmetic, clippy::integer_division_remainder_used)]
impl Detail<'_> {
    /// With no materials, the tile already holds the colour map's colours.
    #[inline(always)]
    pub fn shade<S: Simd>(&self, tile: &mut Tile<S>, clouds: Option<&Clouds>) {
        let mut read = self.read_maps(tile);
        self.read_broad_textures(tile, &mut read);
        if let Some(clouds) = clouds {
            clouds.read_above(
                &mut tile.sampler,
                &mut tile.texels[0],
                #[inline(always)]
                |row| (tile.places[row], read.footprints[row]),
            );
            for (sunlight, &cloud) in tile.sunlight.iter_mut().zip(&tile.texels[0]) {
                *sunlight = *sunlight * clouds.shadow(cloud).rest();
            }
        }

        let mut borders = [Borders::none(tile.simd()); TILE_ROWS];
        let mut keys = [S::u8s::splat(tile.simd(), 0); TILE_ROWS];
        for row in 0..TILE_ROWS {
            let [_, ledge, crag, _] = read.broad[row];
            let crags = [ledge * read.crags[row], crag * read.crags[row]];
            let fray = read.lumps[row][2] * self.strength;
            borders[row] = Borders::new(read.cover[row], read.form[row][3], fray, crags);
            keys[row] = borders[row].material(self.materials.is_none().then_some(tile.colors[row]));
        }
        let grains = self.read_grains(tile, &read, &keys);

        for row in 0..TILE_ROWS {
            self.finish_row(tile, row, &read, &borders[row], grains[row], keys[row]);
        }
    }

    #[inline(always)]
    fn read_maps<S: Simd>(&self, tile: &mut Tile<S>) -> Readings<S> {
        self.form.read(tile);
        let form = tile.texels[0];
        let mut read = Readings {
            form,
            cover: form,
            lumps: form,
            broad: form,
            footprints: tile.footprints,
            faces: [[tile.is_sky[0]; 2]; TILE_ROWS],
            crags: tile.footprints,
            canopy: tile.footprints,
        };
        if let Some(materials) = self.materials {
            tile.sampler.read_again(&materials.cover.values, &mut read.cover);
            tile.sampler.read_again(&materials.sunlight.values, &mut tile.texels[0]);
        }
        for (row, [east, south, ..]) in form.into_iter().enumerate() {
            let lean = [east.doubled(1), south.doubled(1)];
            let steepness = lean[0] * lean[0] + lean[1] * lean[1];
            read.footprints[row] =
                stretched(tile.footprints[row], -normal(lean).dot(tile.directions[row]));
            read.faces[row] = [steepness.exceeds(WALL), east.abs().exceeds(south.abs())];
            if self.materials.is_none() {
                let none = q(-0.5).lanes(tile.simd());
                read.cover[row] = [steepness - WALL, none, none, Share::ZERO.lanes(tile.simd())];
            }
            let [rock, _, forest, _] = read.cover[row];
            let rockiness = (rock + CRAG_MARGIN).doubled(3);
            read.crags[row] = rockiness.positive() * self.strength;
            read.canopy[row] = forest.doubled(4).min(-rockiness).positive() * self.strength;
        }
        read
    }

    /// Also gives the sunlight its edge, while the tile still holds the sunlight map's texels.
    #[inline(always)]
    fn read_broad_textures<S: Simd>(&self, tile: &mut Tile<S>, read: &mut Readings<S>) {
        let page = S::i16s::splat(tile.simd(), Grain::Lumps as i16);
        tile.sampler.read(
            &self.atlas,
            &mut read.lumps,
            #[inline(always)]
            |row| self.lumps.on_top(tile.places[row], read.footprints[row], page),
        );
        if any_exceeds(&read.crags, Share::ZERO) || any_exceeds(&read.canopy, Share::ZERO) {
            let crag = S::i16s::splat(tile.simd(), Grain::Crag as i16);
            let canopy = S::i16s::splat(tile.simd(), Grain::Canopy as i16);
            tile.sampler.read(
                &self.atlas,
                &mut read.broad,
                #[inline(always)]
                |row| {
                    let page = read.crags[row].exceeds(Share::ZERO).select(crag, canopy);
                    self.broad.on_any_face(
                        tile.places[row],
                        read.faces[row],
                        read.footprints[row],
                        page,
                    )
                },
            );
        }
        for row in (0..TILE_ROWS).filter(|_| self.materials.is_some()) {
            let fray =
                (read.lumps[row][2] * self.strength).mix(read.broad[row][2], read.crags[row]);
            tile.sunlight[row] =
                self.lighting.sunlight(tile.texels[0][row][0], fray, tile.footprints[row]);
        }
    }

    /// The sum of both sizes of each pixel's own texture.
    #[inline(always)]
    fn read_grains<S: Simd>(
        &self,
        tile: &mut Tile<S>,
        read: &Readings<S>,
        keys: &Rows<S::u8s>,
    ) -> Texels<S> {
        let mut sums = [[Share::ZERO.lanes(tile.simd()); 4]; TILE_ROWS];
        for ((tiling, faded), grain) in self.grains.iter().zip(&self.palette.grains) {
            let mut shares = read.footprints;
            for share in &mut shares {
                *share = (-*share + *faded).positive().doubled(5) * self.strength;
            }
            if !any_exceeds(&shares, Share::ZERO) {
                break;
            }
            tile.sampler.read(
                &self.atlas,
                &mut tile.texels[0],
                #[inline(always)]
                |row| {
                    let page = grain.pages.at::<S>(keys[row]).0;
                    tiling.on_any_face(
                        tile.places[row],
                        read.faces[row],
                        read.footprints[row],
                        page,
                    )
                },
            );
            for (row, sum) in sums.iter_mut().enumerate() {
                let [across, down, brightness, tint] = tile.texels[0][row];
                let relief = grain.reliefs.at(keys[row]) * shares[row];
                let contrast = grain.contrasts.at(keys[row]) * shares[row];
                *sum = [
                    sum[0] + across * relief,
                    sum[1] + down * relief,
                    sum[2] + brightness * contrast,
                    sum[3] + tint * shares[row],
                ];
            }
        }
        sums
    }

    #[inline(always)]
    fn finish_row<S: Simd>(
        &self,
        tile: &mut Tile<S>,
        row: usize,
        read: &Readings<S>,
        borders: &Borders<S>,
        grain: [Shares<S>; 4],
        keys: S::u8s,
    ) {
        let [east, south, openness, _] = read.form[row];
        let lumps = read.lumps[row];
        let broad = read.broad[row];
        let shares = borders.shares(grain[2], read.footprints[row]);
        if self.materials.is_some() {
            let dryness = read.cover[row][3] + lumps[3] * self.strength * q(0.55);
            let beds = broad[3] * read.crags[row];
            tile.colors[row] = self.palette.color(&shares, dryness, tile.altitudes[row], beds);
            tile.wetness[row] = shares.water;
            tile.water_depths[row] = borders.water_depth();
        }
        // The bed shows through shallow water.
        let clarity = (tile.wetness[row] * tile.water_depths[row].doubled(2)).rest();
        let bare = shares.rock * shares.snow.rest();
        let broad_share =
            read.crags[row] * bare.max(q(0.3)) + read.canopy[row] * shares.snow.rest();
        let lumps_share = self.palette.lumpiness.at(keys) * self.strength;

        let across = grain[0] + broad[0] * broad_share * q(0.6);
        let down = grain[1] + broad[1] * broad_share * q(0.6);
        let lean = [east.doubled(1), south.doubled(1)];
        let [wall, faces_east] = read.faces[row];
        let bumps = [
            (-across).replace(wall, (lean[0] * down - across).replace(faces_east, lean[0] * down)),
            (-down).replace(wall, (lean[1] * down).replace(faces_east, lean[1] * down - across)),
        ];
        let bumped = [
            lean[0] + ((bumps[0] - lumps[0] * lumps_share) * clarity).doubled(1),
            lean[1] + ((bumps[1] - lumps[1] * lumps_share) * clarity).doubled(1),
        ];

        let brightness =
            (grain[2] + broad[2] * broad_share * q(0.6) + lumps[2] * lumps_share) * clarity;
        let tint = self.palette.tint(keys, grain[3] * clarity);
        let color = tile.colors[row] + tile.colors[row] * (tint + brightness);
        tile.colors[row] = if self.materials.is_some() {
            // Light scatters within water, so shadows on it are faint.
            let sunlight = tile.sunlight[row].max(clarity.rest() * q(0.45));
            self.lighting.light(color, normal(bumped), sunlight, openness)
        } else {
            self.lighting.relight(color, normal(lean), normal(bumped), tile.sunlight[row])
        };
    }
}
