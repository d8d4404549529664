//! The ground's shader for one pixel, in float. It is here to be read, and the tests hold the
//! vector shader to it. Each step has the same name in both.

use glam::{Vec2, Vec3, vec2};

use super::{
    looks::{Look, Looks, Material},
    tuning::*,
};
use crate::{
    Terrain,
    interpolate::mix,
    linearstep::LinearStep,
    render::{
        light::{Light, SCATTERED_IN_WATER},
        shade::tile::{GLANCING, PARABOLA, STRETCH},
        texture::Grain,
    },
    terrain::{
        Layers,
        texels::{BEACH_SHORE, MaterialTexel, NormalTexel, SCREE_REACH},
    },
};

/// Where a pixel is, and what the maps say there.
pub struct Pixel {
    /// From the eye.
    pub direction: Vec3,
    /// The logarithm of its width in world units, in 32nds.
    pub footprint: f32,
    pub altitude: f32,
    pub normals: NormalTexel,
    pub materials: MaterialTexel,
    /// The fractions of the key light that the ground and the clouds let by.
    pub sunlight: f32,
    pub through_clouds: f32,
    /// From a colour map of the user's own.
    pub own_color: Option<Vec3>,
    /// A wave through space, from −½ to ½.
    pub zigzag: f32,
}

/// The textures round a pixel.
pub trait Textures {
    fn read(&self, size: Size, page: Grain, side: Side, footprint: f32) -> Texel;
    /// The footprint at which a size has faded out.
    fn gone(&self, size: Size) -> f32;
}

#[derive(Clone, Copy)]
pub enum Size {
    Lumps,
    Broad,
    /// 0 is the coarsest.
    Grain(usize),
}

/// Where a texture is laid from.
#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Top,
    EastOrWest,
    NorthOrSouth,
}

#[derive(Clone, Copy, Default)]
pub struct Texel {
    /// Across and down.
    pub slope: Vec2,
    pub brightness: f32,
    pub tint: f32,
}

/// How far inside each material's border.
struct Borders {
    forest: f32,
    sand: f32,
    scree: f32,
    rock: f32,
    snow: f32,
    water: f32,
}

/// The colour that the eye sees, before waves and haze.
pub fn shade(terrain: &Terrain, light: &Light, pixel: &Pixel, textures: &impl Textures) -> Vec3 {
    let Pixel { normals, materials, .. } = *pixel;
    let looks = Looks::of(terrain);
    let clarity = CLARITY.at(normals.shore);
    let shown = TEXTURED.at(clarity);

    // Sight: a pixel that meets the ground at a glance covers more of it.
    let facing = -normal(normals.packed_normal).dot(pixel.direction);
    let footprint =
        stretched(pixel.footprint, facing.max(FACING_UNDERFOOT * UNDERFOOT.at(pixel.footprint)));
    let fade = |size, step: LinearStep| step.at(footprint - textures.gone(size));
    let lumpiness = LUMPS_BY_ROCK.at(materials.rock).min(fade(Size::Lumps, LUMPS_FADE)) * shown;
    let lumps = textures.read(Size::Lumps, Grain::Lumps, Side::Top, footprint).times(lumpiness);

    // Face: crags stand on rock, and tree tops in the forest.
    let (side, off_seam) = face(normals.packed_normal, pixel.zigzag + lumps.brightness);
    let cragginess = CRAGS_BY_ROCK.at(materials.rock) * off_seam * shown;
    let woods = CANOPY_BY_FOREST.at(materials.forest()).min(CANOPY_BY_ROCK.at(materials.rock));
    let canopy = woods * off_seam * shown * looks.canopy;
    let page = if cragginess > 0.0 { looks.crag } else { Grain::Canopy };
    let broad = textures.read(Size::Broad, page, side, footprint);
    let crags = broad.times(cragginess);

    // Borders: those two fray them, which decides the material, and so the grain.
    let borders = Borders::new(normals, materials, lumps, crags);
    let look = looks.all()[borders.material(crags.tint) as usize];
    let mut grain = Texel::default();
    for (number, its) in look.grains.into_iter().enumerate() {
        let size = Size::Grain(number);
        let texel = textures.read(size, its.page, side, footprint);
        let texel = texel.times(fade(size, GRAIN_FADE) * shown);
        grain.slope += texel.slope * its.relief;
        grain.brightness += texel.brightness * its.contrast;
        grain.tint += texel.tint;
    }
    let sharpness = SHARPNESS.at(footprint).max(LEAST_SHARPNESS);
    let dryness = materials.dryness + lumps.tint;
    let over_upland_line = pixel.altitude - terrain.upland_line + UPLAND_BY_DRYNESS * dryness;
    let layers = Layers {
        dry: DRY.at(dryness),
        upland: MOST_UPLAND * UPLAND.at(over_upland_line),
        litter: looks.litter * LITTER_FADE.at(footprint - LITTER_PATCHINESS * lumps.tint),
        beds: crags.tint,
        ash: materials.charring(),
        ..borders.layers(grain, sharpness)
    };

    // Surface: the base colours are the biome's or the user's, and the textures mottle them.
    let (land, water) = match pixel.own_color {
        None => (
            terrain.scenery.land(&layers, pixel.altitude) / 256.0,
            terrain.scenery.water(borders.water) / 256.0 * light.entering_water(),
        ),
        Some(own) => (
            own.lerp(Vec3::from(MUD) * own.y, MUDDY.at(own.z - own.x) * BANK.at(materials.dryness)),
            own * UNREFLECTED,
        ),
    };
    let bare_rock = layers.rock * (1.0 - layers.snow);
    let broad = broad.times(cragginess * bare_rock.max(BURIED_CRAGS) + canopy);
    let grain = borders.calmed(grain, &layers);
    let (bumps, mottle) =
        finish(normals.packed_normal, side, &look, looks.tinting, [lumps, broad, grain]);
    let land = (land * (1.0 + mottle)).min(Vec3::ONE);
    let color = flood(land, water, borders.water, WATERLINE.at(borders.water * sharpness), clarity);

    // Light: a colour map holds that of its own slopes, and so is lit as a plain with bumps.
    let sunlight = sunlight(pixel, lumps.brightness + crags.brightness, clarity);
    let sunlight = (sunlight * pixel.through_clouds).max(SCATTERED_IN_WATER * (1.0 - clarity));
    match pixel.own_color {
        None => light.shine(color, normal(normals.packed_normal + bumps), sunlight, normals.ao),
        Some(_) => light.over_baked().shine(color, normal(BAKED_BUMPINESS * bumps), sunlight, 0.0),
    }
}

/// The vector's normal is found without dividing, and no bump tips it past the vertical.
fn normal(packed_normal: Vec2) -> Vec3 {
    let packed_normal = packed_normal.clamp(Vec2::NEG_ONE, Vec2::ONE);
    let square = packed_normal.length_squared().min(1.0);
    (2.0 * packed_normal).extend(1.0 - square)
        * (1.0 - square * (PARABOLA[0] - PARABOLA[1] * square))
}

fn stretched(footprint: f32, facing: f32) -> f32 {
    // The vector's logarithm runs straight from one power of two to the next.
    let (mantissa, exponent) = libm::frexpf(facing.max(GLANCING));
    footprint - STRETCH * (exponent as f32 + 2.0 * mantissa - 2.0) / 32.0
}

/// Also gives how much of the broad textures shows, which is least on a seam between two sides.
fn face(packed_normal: Vec2, ragged: f32) -> (Side, f32) {
    let past_foot = packed_normal.length_squared() + FOOT_RAGGEDNESS * ragged - WALL_PACKED_NORMAL;
    let past_corner = packed_normal.x.abs() - packed_normal.y.abs() + CORNER_RAGGEDNESS * ragged;
    let (side, from_seam) = if past_foot > 0.0 {
        let wall = if past_corner > 0.0 { Side::EastOrWest } else { Side::NorthOrSouth };
        (wall, past_foot.min(CORNER_DISTANCE * past_corner.abs()))
    } else {
        (Side::Top, -past_foot)
    };
    (side, mix(ON_SEAM, 1.0, OFF_SEAM.at(from_seam)))
}

impl Borders {
    fn new(normals: NormalTexel, materials: MaterialTexel, lumps: Texel, crags: Texel) -> Self {
        let fray = lumps.brightness;
        let push =
            |by: Fraying| by.lumps * fray + by.crags * crags.brightness + by.ledges * crags.slope.y;
        Self {
            forest: materials.forest() + FOREST_FRAYING * fray,
            sand: BEACH_SHORE - normals.shore + SAND_FRAYING * fray,
            scree: materials.rock + SCREE_REACH + SCREE_FRAYING * fray,
            rock: materials.rock + push(ROCK_FRAYING),
            snow: materials.snow() + push(SNOW_FRAYING) * SNOW_DUSTING.at(materials.snow()),
            water: WATER_FRAYING * fray - normals.shore,
        }
    }

    fn material(&self, beds: f32) -> Material {
        match *self {
            Self { snow, .. } if snow > 0.0 => Material::Snow,
            Self { rock, .. } if rock > 0.0 && beds > 0.0 => Material::Shale,
            Self { rock, .. } if rock > 0.0 => Material::Rock,
            Self { scree, .. } if scree > 0.0 => Material::Scree,
            Self { sand, .. } if sand > BARE_SAND => Material::Sand,
            Self { forest, .. } if forest > 0.0 => Material::Forest,
            _ => Material::Soil,
        }
    }

    fn layers(&self, grain: Texel, sharpness: f32) -> Layers {
        let fray = GRAIN_FRAYING * grain.brightness;
        let cut = |inside: f32| BORDER.at(inside * sharpness);
        Layers {
            forest: cut((self.forest + fray) * FOREST_SHARPNESS),
            sand: VERGE.at(self.sand + VERGE_FRAYING * grain.brightness),
            scree: cut(self.scree + fray),
            rock: cut(self.rock + fray),
            snow: cut(self.snow - fray),
            ..Layers::default()
        }
    }

    fn calmed(&self, grain: Texel, layers: &Layers) -> Texel {
        let is_grass = matches!(self.material(0.0), Material::Soil | Material::Forest);
        let sand = if is_grass { layers.sand.max(VERGE.at(self.sand)) } else { 0.0 };
        Texel { tint: grain.tint * (1.0 - sand), ..grain.times(1.0 - VERGE_SMOOTHING * sand) }
    }
}

/// What the textures add to the packed normal, and to the colour as fractions of it.
fn finish(
    packed_normal: Vec2,
    side: Side,
    look: &Look,
    tinting: f32,
    [lumps, broad, grain]: [Texel; 3],
) -> (Vec2, Vec3) {
    let lumps = lumps.times(look.lumpiness);
    let Vec2 { x: across, y: down } = grain.slope + BROAD_RELIEF * broad.slope;
    // On a wall, the slope upwards tips the packed normal out or in.
    let bumps = match side {
        Side::Top => -vec2(across, down),
        Side::EastOrWest => packed_normal * down - vec2(0.0, across),
        Side::NorthOrSouth => packed_normal * down - vec2(across, 0.0),
    };
    let brightness = grain.brightness + BROAD_CONTRAST * broad.brightness + lumps.brightness;
    (2.0 * (bumps - lumps.slope), Vec3::from(look.tint) * tinting * grain.tint + brightness)
}

/// Wets the land beside the water, and lets it show through the shallows.
fn flood(land: Vec3, water: Vec3, depth: f32, wetness: f32, clarity: f32) -> Vec3 {
    let bed = land * (1.0 - DAMP_DARKENING * DAMP.at(depth));
    bed.lerp(water.lerp(bed, CLEAREST * clarity * clarity), wetness)
}

/// Close by, the soft edge of a shadow on land is sharp and ragged.
fn sunlight(&Pixel { sunlight: soft, footprint, .. }: &Pixel, fray: f32, clarity: f32) -> f32 {
    let sharp = SHADOW_EDGE.at(soft + fray * PENUMBRA.at(soft * (1.0 - soft)));
    mix(soft, sharp, SHADOW_SHARPNESS.at(footprint) * clarity)
}

impl Texel {
    fn times(self, weight: f32) -> Self {
        let Self { slope, brightness, tint } = self;
        Self { slope: slope * weight, brightness: brightness * weight, tint: tint * weight }
    }
}
