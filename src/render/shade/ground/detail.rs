//! The `detail` effect: reads the maps and textures that make up each pixel of ground.
//!
//! Two broad textures fray the borders between materials. Each pixel then reads the texture of its
//! own material at two finer sizes. No size is a multiple of another, so no repeat shows.
//!
//! Every texture has a weight for each pixel. A tile in which all are zero does not read it, so
//! what is skipped changes no pixel, whatever the tile's width.

use super::{
    Map,
    lighting::{Lighting, normal},
    materials::{Borders, Palette},
};
use crate::{
    Settings, Terrain,
    fixed_point::Share,
    render::{
        light::Light,
        shade::tile::{Rows, Tile, any_exceeds, stretched},
        sky::Clouds,
        texture::{Atlas, GRAINS, Grain, TILE_ROWS, Texels, Tiling},
    },
    simd::*,
    terrain::{
        CHARRED_SHARE, Mipmap,
        form::{DRIEST, SNOW_AND_FOREST_MARGIN},
    },
};

/// The width of one repeat of each texture, in world units.
const LUMPS_UNITS: f64 = 43.0;
const BENDS_UNITS: f64 = 203.0;
const BROAD_UNITS: f64 = 67.0;
const GRAIN_UNITS: [f64; 2] = [14.3, 3.4];
/// A grain has faded out by the time a pixel covers this share of a repeat.
const FADED_REPEATS: f64 = 1.0 / 24.0;
/// Ground whose lean, squared, is more than this takes its textures from the side: about 43°.
const WALL: Share = q(0.155);
/// How far outside the border of rock the crags begin, and how far inside it the lumps end.
const CRAG_MARGIN: Share = q(0.16);
/// The shore's value at which the bed no longer shows.
const MURKY: Share = q(-0.25);
/// Half of the margin, as texels are read at half their value.
const HALF_DRIEST: f32 = DRIEST / 2.0;
const GROWTH_MARGIN: Share = q(SNOW_AND_FOREST_MARGIN / 2.0);

pub struct Detail<'a> {
    form: Map<'a>,
    materials: Option<&'a Mipmap<u32>>,
    atlas: Atlas<'static>,
    lumps: Tiling,
    bends: Tiling,
    /// The footprint at which the lumps have faded out.
    lumps_faded: Share,
    broad: Tiling,
    /// Each with the footprint at which it has faded out.
    grains: [(Tiling, Share); 2],
    /// How much the textures show.
    strength: Share,
    palette: Palette,
    lighting: Lighting,
}

/// What has been read for a tile.
pub struct Readings<S: Simd> {
    form: Texels<S>,
    cover: Texels<S>,
    lumps: Texels<S>,
    broad: Texels<S>,
    /// The sum of both sizes of each pixel's own texture.
    grain: Texels<S>,
    /// The footprints, as the slope of the ground stretches them.
    footprints: Rows<Shares<S>>,
    /// Where the ground is a wall, and where it faces east or west.
    faces: Rows<[S::mask16s; 2]>,
    /// 1 on land, and 0 where the water hides its bed.
    clarity: Rows<Shares<S>>,
    /// The weights of the lumps, and of the broad texture as crags and as tree tops.
    lumpiness: Rows<Shares<S>>,
    crags: Rows<Shares<S>>,
    canopy: Rows<Shares<S>>,
    borders: Rows<Borders<S>>,
    /// Each pixel's material, for the palette's tables.
    keys: Rows<S::u8s>,
    /// The form's lean, and then that of the bumps.
    leans: Rows<[Shares<S>; 2]>,
}

impl<S: Simd> Readings<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let zero = Share::ZERO.lanes(simd);
        let texels = [[zero; 4]; TILE_ROWS];
        let rows = [zero; TILE_ROWS];
        Self {
            form: texels,
            cover: texels,
            lumps: texels,
            broad: texels,
            grain: texels,
            footprints: rows,
            faces: [[zero.exceeds(zero); 2]; TILE_ROWS],
            clarity: rows,
            lumpiness: rows,
            crags: rows,
            canopy: rows,
            borders: [Borders::none(simd); TILE_ROWS],
            keys: [zero.0.bitcast(); TILE_ROWS],
            leans: [[zero; 2]; TILE_ROWS],
        }
    }
}

impl<'a> Detail<'a> {
    pub fn new(terrain: &'a Terrain, settings: &Settings, light: &Light, strength: Share) -> Self {
        let tiling = |units: f64, turn| {
            Tiling::new(&GRAINS, terrain.period(), units * terrain.grain_scale(), turn)
        };
        let faded = |units: f64| octaves(units * terrain.grain_scale() * FADED_REPEATS);
        // Lumps stay many cells wide on coarse data, or a plain would show rows of them.
        let coarsening = terrain.grain_scale().min(1.0).sqrt().recip();
        Self {
            form: Map::new(&terrain.form, terrain, settings),
            materials: (!terrain.has_own_colors).then_some(&terrain.cover),
            atlas: Atlas::new(&GRAINS, settings.filter),
            lumps: tiling(LUMPS_UNITS * coarsening, 31.0),
            bends: tiling(BENDS_UNITS * coarsening, 53.0),
            lumps_faded: faded(LUMPS_UNITS * coarsening) + OCTAVE,
            broad: tiling(BROAD_UNITS, 0.0),
            grains: GRAIN_UNITS.map(|units| (tiling(units, 0.0), faded(units))),
            strength,
            palette: Palette::new(terrain, light),
            lighting: Lighting::new(light, terrain.scenery),
        }
    }
}

#[deny(clippy::float_arithmetic, clippy::integer_division_remainder_used)]
impl Detail<'_> {
    /// With no materials, the tile already holds the colour map's colours.
    #[inline(always)]
    pub fn shade<S: Simd>(
        &self,
        tile: &mut Tile<S>,
        read: &mut Readings<S>,
        clouds: Option<&Clouds>,
    ) {
        self.read_maps(tile, read);
        if any_exceeds(&read.clarity, Share::ZERO) {
            self.read_lumps(tile, read);
            self.read_broad_texture(tile, read);
            self.find_borders(tile, read);
            self.read_grains(tile, read);
            self.lay_materials(tile, read);
        } else {
            self.lay_deep_water(tile, read);
        }
        if let Some(clouds) = clouds {
            for (sunlight, &place) in tile.sunlight.iter_mut().zip(&tile.places) {
                *sunlight = *sunlight * clouds.sunlight(place);
            }
        }
        for (row, color) in tile.colors.iter_mut().enumerate() {
            let [east, south, openness, _] = read.form[row];
            let bumped = normal(read.leans[row]);
            *color = if self.materials.is_some() {
                // Light scatters within water, so shadows on it are faint.
                let sunlight = tile.sunlight[row].max(read.clarity[row].rest() * q(0.45));
                self.lighting.light(*color, bumped, sunlight, openness)
            } else {
                let smooth = normal([east.doubled(1), south.doubled(1)]);
                self.lighting.relight(*color, smooth, bumped, tile.sunlight[row])
            };
        }
    }

    #[inline(always)]
    fn read_maps<S: Simd>(&self, tile: &mut Tile<S>, read: &mut Readings<S>) {
        self.form.read(&mut tile.sampler, &tile.map_places, &tile.footprints, &mut read.form);
        if let Some(materials) = self.materials {
            tile.sampler.read_again(&materials.values, &mut read.cover);
        }
        for (row, &[east, south, _, shore]) in read.form.iter().enumerate() {
            read.leans[row] = [east.doubled(1), south.doubled(1)];
            read.clarity[row] = (shore - MURKY).positive().doubled(2);
            if self.materials.is_some() {
                tile.sunlight[row] = read.cover[row][3] + q(0.5);
            } else {
                let [east, south] = read.leans[row];
                let zero = Share::ZERO.lanes(tile.simd());
                // Where a colour map shows grass or water, only a sheer face is rock.
                let Triple([red, green, blue]) = tile.colors[row];
                let soft = (green.max(blue * q(0.7)) - red).positive().doubled(3) * q(0.4);
                let rock = east * east + south * south - WALL - q(0.07) - soft;
                read.cover[row] = [rock, zero, zero, zero];
            }
        }
    }

    #[inline(always)]
    fn read_lumps<S: Simd>(&self, tile: &mut Tile<S>, read: &mut Readings<S>) {
        for (row, &lean) in read.leans.iter().enumerate() {
            let facing = -normal(lean).dot(tile.directions[row]);
            read.footprints[row] = stretched(tile.footprints[row], facing);
            let soil = (-read.cover[row][0] + CRAG_MARGIN).positive().doubled(3);
            let nearness = (-read.footprints[row] + self.lumps_faded).positive().doubled(4);
            read.lumpiness[row] = soil.min(nearness) * read.clarity[row] * self.strength;
        }
        if any_exceeds(&read.lumpiness, Share::ZERO) {
            let page = S::i16s::splat(tile.simd(), Grain::Lumps as i16);
            tile.sampler.read(
                &self.atlas,
                &mut read.lumps,
                #[inline(always)]
                |row| {
                    self.lumps.bent_on_top(
                        &self.bends,
                        tile.places[row],
                        read.footprints[row],
                        page,
                    )
                },
            );
        }
    }

    /// Also chooses which way each pixel takes its textures from.
    #[inline(always)]
    fn read_broad_texture<S: Simd>(&self, tile: &mut Tile<S>, read: &mut Readings<S>) {
        for (row, &[east, south]) in read.leans.iter().enumerate() {
            // The seam between two projections is ragged, and large features fade towards it.
            let ragged = self.grains[0].0.zigzag(tile.places[row])
                + read.lumps[row][2] * read.lumpiness[row];
            let wall = east * east + south * south + ragged * q(0.05) - WALL;
            let faces_east = east.abs() - south.abs() + ragged * q(0.12);
            read.faces[row] = [wall.exceeds(Share::ZERO), faces_east.exceeds(Share::ZERO)];
            let off_seam = wall.abs().min((faces_east.abs() * q(0.4)).max(-wall)).doubled(5);

            let [rock, growth, ..] = read.cover[row];
            let strength = read.clarity[row] * self.strength * off_seam.mix(Share::MAX, q(0.25));
            let rockiness = (rock + CRAG_MARGIN).doubled(3);
            read.crags[row] = rockiness.positive() * strength;
            read.canopy[row] =
                (-growth - GROWTH_MARGIN).doubled(4).min(-rockiness).positive() * strength;
        }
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
    }

    /// Frays the borders of materials and of shadows, and so finds each pixel's material.
    #[inline(always)]
    fn find_borders<S: Simd>(&self, tile: &mut Tile<S>, read: &mut Readings<S>) {
        for row in 0..TILE_ROWS {
            let [rock, growth, ..] = read.cover[row];
            let [_, ledge, crag, _] = read.broad[row];
            let crags = [ledge * read.crags[row], crag * read.crags[row]];
            let fray = read.lumps[row][2] * read.lumpiness[row];
            let smooth = [rock, growth - GROWTH_MARGIN, -growth - GROWTH_MARGIN, read.form[row][3]];
            read.borders[row] = Borders::new(smooth, fray, crags);
            read.keys[row] =
                read.borders[row].material(self.materials.is_none().then_some(tile.colors[row]));
            if self.materials.is_some() {
                let sharp =
                    Lighting::sharpened(tile.sunlight[row], fray + crags[1], tile.footprints[row]);
                tile.sunlight[row] =
                    sharp.replace(!read.clarity[row].exceeds(Share::ZERO), tile.sunlight[row]);
            }
        }
    }

    #[inline(always)]
    fn read_grains<S: Simd>(&self, tile: &mut Tile<S>, read: &mut Readings<S>) {
        let zero = Share::ZERO.lanes(tile.simd());
        read.grain = [[zero; 4]; TILE_ROWS];
        for ((tiling, faded), tables) in self.grains.iter().zip(&self.palette.grains) {
            let mut weights = [zero; TILE_ROWS];
            for (row, weight) in weights.iter_mut().enumerate() {
                *weight = (-read.footprints[row] + *faded).positive().doubled(5)
                    * read.clarity[row]
                    * self.strength;
            }
            if !any_exceeds(&weights, Share::ZERO) {
                break;
            }
            tile.sampler.read(
                &self.atlas,
                &mut tile.texels[0],
                #[inline(always)]
                |row| {
                    let page = tables.pages.at::<S>(read.keys[row]).0;
                    tiling.on_any_face(
                        tile.places[row],
                        read.faces[row],
                        read.footprints[row],
                        page,
                    )
                },
            );
            for (row, sum) in read.grain.iter_mut().enumerate() {
                let [across, down, brightness, tint] = tile.texels[0][row];
                let relief = tables.reliefs.at(read.keys[row]) * weights[row];
                let contrast = tables.contrasts.at(read.keys[row]) * weights[row];
                *sum = [
                    sum[0] + across * relief,
                    sum[1] + down * relief,
                    sum[2] + brightness * contrast,
                    sum[3] + tint * weights[row],
                ];
            }
        }
    }

    /// Gives each pixel its colour before light, and adds the textures' bumps to its lean.
    #[inline(always)]
    fn lay_materials<S: Simd>(&self, tile: &mut Tile<S>, read: &mut Readings<S>) {
        for row in 0..TILE_ROWS {
            let [lumps, broad, grain] = [read.lumps[row], read.broad[row], read.grain[row]];
            let cover = read.borders[row].shares(grain[2], read.footprints[row]);
            let bare = cover.snow.rest();
            let broad_weight = read.crags[row] * (cover.rock * bare).max(q(0.3))
                + read.canopy[row] * self.palette.canopy;
            let lumps_weight = self.palette.lumpiness.at(read.keys[row]) * read.lumpiness[row];

            let across = grain[0] + broad[0] * broad_weight * q(0.8);
            let down = grain[1] + broad[1] * broad_weight * q(0.8);
            // On a wall, a bump's slope upwards tips the lean outwards or inwards.
            let [east, south] = read.leans[row];
            let [wall, faces_east] = read.faces[row];
            let [east_tip, south_tip] = [east * down, south * down];
            let bumps = [
                (-across).replace(wall, (east_tip - across).replace(faces_east, east_tip)),
                (-down).replace(wall, south_tip.replace(faces_east, south_tip - across)),
            ];
            read.leans[row] = [
                east + (bumps[0] - lumps[0] * lumps_weight).doubled(1),
                south + (bumps[1] - lumps[1] * lumps_weight).doubled(1),
            ];

            let mut color = tile.colors[row];
            if self.materials.is_some() {
                let dryness = read.cover[row][2] + lumps[3] * read.lumpiness[row] * q(0.55);
                color = self.palette.land(
                    &cover,
                    dryness,
                    tile.altitudes[row],
                    broad[3] * read.crags[row],
                    (-read.footprints[row].doubled(3) + lumps[3] * read.lumpiness[row]).positive(),
                );
                let charring =
                    (read.cover[row][2] - const { q(HALF_DRIEST) }).positive().doubled(2);
                color = color.mix(self.palette.ash, charring * q(CHARRED_SHARE));
            }
            let brightness = grain[2] + broad[2] * broad_weight * q(0.75) + lumps[2] * lumps_weight;
            color = color + color * (self.palette.tint(read.keys[row], grain[3]) + brightness);
            if self.materials.is_some() {
                let (wetness, depth) = read.borders[row].water(read.footprints[row]);
                color = self.palette.flood(color, wetness, depth, read.clarity[row]);
                tile.wetness[row] = wetness;
                tile.water_depths[row] = depth.positive().doubled(1);
            }
            tile.colors[row] = color;
        }
    }

    /// What [`lay_materials`](Self::lay_materials) comes to where no bed shows.
    #[inline(always)]
    fn lay_deep_water<S: Simd>(&self, tile: &mut Tile<S>, read: &Readings<S>) {
        for (row, &[.., shore]) in read.form.iter().enumerate() {
            tile.colors[row] = self.palette.water(-shore);
            tile.wetness[row] = Share::MAX.lanes(shore.simd());
            tile.water_depths[row] = (-shore).doubled(1);
        }
    }
}
