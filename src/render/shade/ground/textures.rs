//! The textures on the ground: where each shows, reading it, and what they add up to.
//!
//! The *lumps* of soil, and the *broad* crags or tree tops, fray the borders between materials.
//! Each pixel then takes the *grain* of its own material, at three finer sizes. No size is a multiple
//! of another, so no repeat shows.
//!
//! Every texture has a weight for each pixel. A tile in which all are zero does not read it, so
//! what is skipped changes no pixel, whatever the tile's width.

use super::{
    borders::{Borders, Layers},
    looks::{LookTables, Looks},
    maps::MapSample,
    texel::Texel,
    tuning::*,
};
use crate::{
    Filter, Terrain,
    fixed_point::Q15,
    render::{
        shade::tile::{Footprint, PackedNormal, Rows, Tile, any_pixel},
        texture::{Atlas, GRAINS, Grain, Phases, Texels, Tiling},
    },
    simd::*,
};

pub struct Textures {
    pub atlas: Atlas<'static>,
    pub lumps: Fading,
    pub bends: Tiling,
    pub broad: Tiling,
    pub grains: [Fading; GRAIN_SIZES],
    pub looks: LookTables,
    /// 1, or 0 for a view that does without textures.
    shown: Uniform,
}

/// A texture that fades out before its repeats would show.
pub struct Fading {
    pub tiling: Tiling,
    /// The footprint at which it is gone.
    pub gone: Q15,
}

/// How textures show at a pixel.
#[derive(Clone, Copy)]
pub struct Visibility<S: Simd> {
    /// As the slope of the ground stretches it.
    pub footprint: Footprint<S>,
    /// The weight of any texture, and that of the lumps.
    weight: Q15s<S>,
    lumps: Q15s<S>,
}

/// The side from which a pixel takes its textures, and the weights of the broad ones there.
#[derive(Clone, Copy)]
pub struct Face<S: Simd> {
    is_wall: S::mask16s,
    /// Or west.
    faces_east: S::mask16s,
    crags: Q15s<S>,
    canopy: Q15s<S>,
}

/// What all the textures do to a pixel.
pub struct Finish<S: Simd> {
    /// What they add to its packed normal.
    pub bumps: PackedNormal<S>,
    /// What they add to its colour, as fractions of it.
    pub mottle: Triple<S>,
}

impl Textures {
    pub fn new(terrain: &Terrain, filter: Filter, is_shown: bool) -> Self {
        let scale = terrain.grain_scale();
        // Lumps stay many cells wide on coarse data, or a plain would show rows of them.
        let lumps_scale = scale / scale.min(1.0).sqrt();
        let tiling = |(units, turn_degrees): (f64, f64), scale: f64| {
            Tiling::new(&GRAINS, terrain.period(), units * scale, turn_degrees)
        };
        let fading = |(units, turn_degrees), scale, gone_repeats: f64| Fading {
            tiling: tiling((units, turn_degrees), scale),
            gone: octaves(units * scale * gone_repeats),
        };
        Self {
            atlas: Atlas::new(&GRAINS, filter),
            lumps: fading(LUMPS_TILING, lumps_scale, LUMPS_GONE_REPEATS),
            bends: tiling(BENDS_TILING, lumps_scale),
            broad: tiling((BROAD_UNITS, 0.0), scale),
            grains: std::array::from_fn(|size| {
                fading((GRAIN_UNITS[size], 0.0), scale, GRAIN_GONE_REPEATS[size])
            }),
            looks: LookTables::new(&Looks::of(terrain)),
            shown: Uniform::new(is_shown.into()),
        }
    }
}

/// The stages, for one row of a tile.
#[deny(clippy::float_arithmetic, clippy::integer_division_remainder_used)]
impl Textures {
    #[inline(always)]
    pub fn visibility<S: Simd>(
        &self,
        maps: &MapSample<S>,
        direction: Triple<S>,
        footprint: Footprint<S>,
    ) -> Visibility<S> {
        let facing = -maps.packed_normal.normal().dot(direction);
        let footprint =
            footprint.stretched(facing.max(footprint.linearstep(UNDERFOOT) * FACING_UNDERFOOT));
        let weight = maps.clarity.linearstep(TEXTURED) * self.shown;
        let nearness = footprint.fade(self.lumps.gone, LUMPS_FADE);
        Visibility {
            footprint,
            weight,
            lumps: maps.rock.linearstep(LUMPS_BY_ROCK).min(nearness) * weight,
        }
    }

    /// The seam between two sides is ragged, and large features fade towards it.
    #[inline(always)]
    pub fn face<S: Simd>(
        &self,
        maps: &MapSample<S>,
        visibility: &Visibility<S>,
        place: [Phases<S>; 3],
        lumps: Texel<S>,
    ) -> Face<S> {
        let [coarse, ..] = &self.grains;
        let ragged = coarse.tiling.zigzag(place) + lumps.brightness;
        let past_foot =
            maps.packed_normal.squared() + ragged * FOOT_RAGGEDNESS - WALL_PACKED_NORMAL;
        let past_corner = maps.packed_normal.east.abs() - maps.packed_normal.south.abs()
            + ragged * CORNER_RAGGEDNESS;
        let from_seam = past_foot.abs().min((past_corner.abs() * CORNER_DISTANCE).max(-past_foot));
        let weight = visibility.weight * from_seam.linearstep(OFF_SEAM).mix(Q15::MAX, ON_SEAM);
        let woods =
            maps.forest().linearstep(CANOPY_BY_FOREST).min(maps.rock.linearstep(CANOPY_BY_ROCK));
        Face {
            is_wall: past_foot.exceeds(Q15::ZERO),
            faces_east: past_corner.exceeds(Q15::ZERO),
            crags: maps.rock.linearstep(CRAGS_BY_ROCK) * weight,
            canopy: woods * weight * self.looks.canopy,
        }
    }

    /// The sum of those sizes of a row's grain that were read.
    #[inline(always)]
    pub fn grain<S: Simd>(
        &self,
        sizes: &[Texels<S>],
        row: usize,
        visibility: &Visibility<S>,
        material: S::u8s,
    ) -> Texel<S> {
        let mut sum = Texel::new([Q15::ZERO.lanes(material.token()); 4]);
        for ((texels, size), look) in sizes.iter().zip(&self.grains).zip(&self.looks.grains) {
            let (texel, weight) = (Texel::new(texels[row]), visibility.grain(size));
            let relief = look.relief.at(material) * weight;
            sum = Texel {
                across: sum.across + texel.across * relief,
                down: sum.down + texel.down * relief,
                brightness: sum.brightness
                    + texel.brightness * (look.contrast.at(material) * weight),
                tint: sum.tint + texel.tint * weight,
            };
        }
        sum
    }

    #[inline(always)]
    pub fn finish<S: Simd>(
        &self,
        maps: &MapSample<S>,
        face: &Face<S>,
        layers: &Layers<S>,
        material: S::u8s,
        [lumps, broad, grain]: [Texel<S>; 3],
    ) -> Finish<S> {
        let bare_rock = layers.rock * layers.snow.rest();
        let broad = broad.times(face.crags * bare_rock.max(BURIED_CRAGS) + face.canopy);
        let lumps = lumps.times(self.looks.lumpiness.at(material));
        let across = grain.across + broad.across * BROAD_RELIEF;
        let down = grain.down + broad.down * BROAD_RELIEF;
        let bumps = face.bumps(maps.packed_normal, across, down)
            - PackedNormal { east: lumps.across, south: lumps.down };
        let [red, green, blue] = &self.looks.tint;
        let tint = Triple([red.at(material), green.at(material), blue.at(material)]) * grain.tint;
        let brightness = grain.brightness + broad.brightness * BROAD_CONTRAST + lumps.brightness;
        // A texture's slopes span half of what a packed normal does.
        Finish { bumps: bumps + bumps, mottle: tint + brightness }
    }
}

/// The reads, for a whole tile.
#[deny(clippy::float_arithmetic, clippy::integer_division_remainder_used)]
impl Textures {
    #[inline(always)]
    pub fn read_lumps<S: Simd>(
        &self,
        tile: &mut Tile<S>,
        visibilities: &Rows<Visibility<S>>,
        texels: &mut Texels<S>,
    ) {
        if !any_pixel!(visibility in visibilities => visibility.lumps) {
            return;
        }
        let page = S::i16s::splat(tile.simd(), Grain::Lumps as i16);
        let Self { lumps: Fading { tiling, .. }, bends, .. } = self;
        tile.sampler.read_tile(
            &self.atlas,
            texels,
            #[inline(always)]
            |row| tiling.bent_on_top(bends, tile.places[row], visibilities[row].footprint.0, page),
        );
    }

    #[inline(always)]
    pub fn read_broad<S: Simd>(
        &self,
        tile: &mut Tile<S>,
        visibilities: &Rows<Visibility<S>>,
        faces: &Rows<Face<S>>,
        texels: &mut Texels<S>,
    ) {
        if !any_pixel!(face in faces => face.crags.max(face.canopy)) {
            return;
        }
        let crag = S::i16s::splat(tile.simd(), self.looks.crag as i16);
        let canopy = S::i16s::splat(tile.simd(), Grain::Canopy as i16);
        tile.sampler.read_tile(
            &self.atlas,
            texels,
            #[inline(always)]
            |row| {
                let (face, footprint) = (&faces[row], visibilities[row].footprint);
                let page = face.crags.exceeds(Q15::ZERO).select(crag, canopy);
                self.broad.on_any_face(tile.places[row], face.side(), footprint.0, page)
            },
        );
    }

    /// Returns the sizes that show anywhere in the tile.
    #[inline(always)]
    pub fn read_grains<'a, S: Simd>(
        &self,
        tile: &mut Tile<S>,
        visibilities: &Rows<Visibility<S>>,
        faces: &Rows<Face<S>>,
        borders: &Rows<Borders<S>>,
        texels: &'a mut [Texels<S>; GRAIN_SIZES],
    ) -> &'a [Texels<S>] {
        for (number, (size, look)) in self.grains.iter().zip(&self.looks.grains).enumerate() {
            if !any_pixel!(visibility in visibilities => visibility.grain(size)) {
                return &texels[..number];
            }
            tile.sampler.read_tile(
                &self.atlas,
                &mut texels[number],
                #[inline(always)]
                |row| {
                    let page = look.page.at::<S>(borders[row].material).0;
                    let footprint = visibilities[row].footprint;
                    size.tiling.on_any_face(tile.places[row], faces[row].side(), footprint.0, page)
                },
            );
        }
        texels
    }
}

impl<S: Simd> Visibility<S> {
    #[inline(always)]
    pub fn blank(zero: Q15s<S>) -> Self {
        Self { footprint: Footprint(zero), weight: zero, lumps: zero }
    }

    /// As much of a texel of the lumps as shows.
    #[inline(always)]
    pub fn lumps(&self, texel: [Q15s<S>; 4]) -> Texel<S> {
        Texel::new(texel).times(self.lumps)
    }

    /// The weight of one size of grain.
    #[inline(always)]
    fn grain(&self, size: &Fading) -> Q15s<S> {
        self.footprint.fade(size.gone, GRAIN_FADE) * self.weight
    }
}

impl<S: Simd> Face<S> {
    #[inline(always)]
    pub fn blank(zero: Q15s<S>) -> Self {
        let nowhere = zero.exceeds(zero);
        Self { is_wall: nowhere, faces_east: nowhere, crags: zero, canopy: zero }
    }

    /// As much of a texel of the broad texture as shows as crags.
    #[inline(always)]
    pub fn crags(&self, texel: [Q15s<S>; 4]) -> Texel<S> {
        Texel::new(texel).times(self.crags)
    }

    /// Paint hides the crags and the tree tops.
    #[inline(always)]
    pub fn painted(self, cover: Q15s<S>) -> Self {
        Self {
            crags: self.crags - self.crags * cover,
            canopy: self.canopy - self.canopy * cover,
            ..self
        }
    }

    #[inline(always)]
    fn side(&self) -> [S::mask16s; 2] {
        [self.is_wall, self.faces_east]
    }

    /// What a texture's slopes add to a packed normal. On a wall, the slope upwards tips it out or in.
    #[inline(always)]
    fn bumps(
        &self,
        packed_normal: PackedNormal<S>,
        across: Q15s<S>,
        down: Q15s<S>,
    ) -> PackedNormal<S> {
        let tip = packed_normal * down;
        let on_wall = PackedNormal {
            east: (tip.east - across).replace(self.faces_east, tip.east),
            south: tip.south.replace(self.faces_east, tip.south - across),
        };
        PackedNormal {
            east: (-across).replace(self.is_wall, on_wall.east),
            south: (-down).replace(self.is_wall, on_wall.south),
        }
    }
}
