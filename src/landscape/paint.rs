//! Paints a colour map: the ground's cover and the water, lit by sun and sky.

use glam::{Vec2, Vec3};

use super::field::{bicubic, bilinear_row, place_of};
use super::grain::{self, Grain, TILE_TEXELS};
use super::ground::{Ground, Site, rgb};
use super::noise::{mix, ramp};
use super::survey::{Survey, survey};
use super::{Biome, Relief, shadow, steps};
use crate::color::{Texel, pack};
use crate::raster::Raster;
use crate::sun::Sun;

// Light, in linear red, green and blue.
const HIGH_SUN: Vec3 = Vec3::new(0.98, 0.85, 0.6);
const LOW_SUN: Vec3 = Vec3::new(1.35, 0.72, 0.32);
const SKY: Vec3 = Vec3::new(0.24, 0.35, 0.58);
/// How much of the open ground's own colour is thrown back into the shadows.
const BOUNCE: Vec3 = Vec3::new(0.16, 0.09, 0.09);

/// Colours for every texel of `relief`. The top byte is 255 on water and 0 on land.
pub fn paint(
    relief: &Relief,
    biome: Biome,
    sun: Sun,
    progress: &(dyn Fn(f32) + Sync),
) -> Raster<Texel> {
    let smoothed = steps::smooth(relief);
    let relief = &Relief { levels: smoothed.as_ref().unwrap_or(relief.levels), ..*relief };
    let painter = Painter::new(relief, biome, sun);
    let report = |done| progress(mix(0.25, 1.0, done));
    Raster::fill_rows(relief.size(), report, |y, texels| painter.paint_row(y, texels))
}

/// [`paint`] on another number of texels, which get a smooth surface through the relief's levels.
pub fn paint_resized(
    relief: &Relief,
    size: [usize; 2],
    texels_per_level: f32,
    biome: Biome,
    sun: Sun,
    progress: &(dyn Fn(f32) + Sync),
) -> Raster<Texel> {
    let coarse = steps::smooth(relief).as_ref().unwrap_or(relief.levels).map(f32::from);
    let levels = Raster::tabulate(size, |x, y| {
        (bicubic(&coarse, place_of(x, y, size), relief.edge) + 0.5) as u16
    });
    paint(&Relief { levels: &levels, texels_per_level, ..*relief }, biome, sun, progress)
}

/// All that is known about one texel before it is coloured.
struct Spot {
    site: Site,
    grain: Grain,
    /// The share of the texel that is water.
    water: f32,
    /// The shares of land near and far.
    land_around: Vec2,
    /// How much sky it sees; 1 on a plain.
    openness: f32,
}

/// What the light falls on.
struct Surface {
    color: Vec3,
    gradient: Vec2,
}

struct Painter<'a> {
    relief: &'a Relief<'a>,
    ground: Ground<'a>,
    sunlight: Raster<u8>,
    towards_sun: Vec3,
    sun_color: Vec3,
    sky_color: Vec3,
    survey: Raster<Survey>,
    grain: Raster<Grain>,
}

impl<'a> Painter<'a> {
    fn new(relief: &'a Relief<'a>, biome: Biome, sun: Sun) -> Self {
        let ground = Ground::new(relief, biome.palette());
        let sunlight = shadow::sunlight(relief, sun);

        // Like an eye, adapt to a low sun: level ground stays about as bright.
        let towards_sun = sun.direction().as_vec3();
        let exposure = 1.0 / (0.35 + 0.7 * towards_sun.z);
        Self {
            relief,
            sunlight,
            towards_sun,
            sun_color: LOW_SUN.lerp(HIGH_SUN, ramp(0.0, 0.55, towards_sun.z)) * exposure,
            sky_color: SKY
                + BOUNCE * (rgb(ground.palette.dry) / 255.0).map(|channel| channel * channel),
            survey: survey(relief, &ground),
            grain: grain::tile(),
            ground,
        }
    }

    /// Three short loops run much faster than one long one, as the CPU overlaps their texels.
    fn paint_row(&self, y: usize, texels: &mut [Texel]) {
        let surveys = bilinear_row(&self.survey, y, self.relief.size(), self.relief.edge);
        let spots: Vec<_> =
            surveys.enumerate().map(|(x, survey)| self.spot(x, y, survey)).collect();
        let surfaces: Vec<_> = spots.iter().map(|spot| self.surface(spot)).collect();
        for (((texel, spot), surface), &sunlight) in
            texels.iter_mut().zip(&spots).zip(&surfaces).zip(self.sunlight.row(y))
        {
            // Light scatters within water, so shadows on it are faint.
            let sunlight = mix(0.45 * spot.water, 1.0, f32::from(sunlight) / 255.0);
            let color = surface.color * self.light(surface.gradient, sunlight, spot.openness);
            let rgb = pack([roll_off(color.x), roll_off(color.y), roll_off(color.z)]);
            *texel = u32::from((255.0 * spot.water) as u8) << 24 | rgb;
        }
    }

    #[inline]
    fn spot(&self, x: usize, y: usize, Survey { near, far, patches }: Survey) -> Spot {
        let level = f32::from(self.relief.levels.row(y)[x]);
        let depth_texels = |survey: Vec2| (survey.x - level) * self.ground.texels_per_level;
        let grain = self.grain.row(y % TILE_TEXELS)[x % TILE_TEXELS];
        let site = self.ground.site(x, y);
        let hollow = (1.2 * site.hollow + 0.4 * depth_texels(near)).clamp(-1.0, 1.0);
        let water = self.water_share(x, y, near.y);
        let openness = (1.0 - 0.3 * hollow - 0.014 * depth_texels(far)).clamp(0.6, 1.2);
        Spot {
            site: Site { hollow, patches, fray: grain.fray, ..site },
            grain,
            water,
            land_around: 1.0 - Vec2::new(near.y, far.y),
            openness: mix(openness, 1.0, water),
        }
    }

    #[inline]
    fn surface(&self, &Spot { ref site, grain, water, land_around, .. }: &Spot) -> Surface {
        let (mut color, mut gradient) = (Vec3::ZERO, Vec2::ZERO);
        if water < 1.0 {
            let (land, roughness) = self.ground.land(site);
            color = land * (1.0 + 0.22 * roughness * grain.mottle - 0.06 * site.hollow);
            gradient = site.gradient + grain.bump * (0.36 * roughness * (1.0 + site.slope));
        }
        if water > 0.0 {
            color = color.lerp(self.ground.water(site, land_around.x, land_around.y), water);
        }
        Surface { color, gradient: gradient * (1.0 - water) }
    }

    /// 1 on open water and 0 on land. The water's edge is partly land, which smooths the shore.
    #[inline]
    fn water_share(&self, x: usize, y: usize, share_nearby: f32) -> f32 {
        let relief = self.relief;
        if share_nearby == 0.0 || !relief.is_water(relief.levels.row(y)[x]) {
            return 0.0;
        }
        let around = relief.around(x, y);
        let wet = around.as_flattened().iter().filter(|&&level| relief.is_water(level)).count();
        (wet as f32 / 9.0).max(0.4)
    }

    /// What daylight multiplies a colour by. The square root stands for the display's gamma.
    #[inline]
    fn light(&self, gradient: Vec2, sunlight: f32, openness: f32) -> Vec3 {
        let normal = (-gradient).extend(1.0) * (gradient.length_squared() + 1.0).sqrt().recip();
        let facing = normal.dot(self.towards_sun);
        // The sky is brightest overhead and around the sun, which gives shaded slopes their shape.
        let sky = self.sky_color * (0.84 + 0.24 * normal.z + 0.3 * facing.min(0.3));
        let light = self.sun_color * (facing.max(0.0) * sunlight) + sky * openness;
        Vec3::new(light.x.sqrt(), light.y.sqrt(), light.z.sqrt())
    }
}

/// Squeezes highlights into a byte, so that sunlit snow keeps its shape.
#[inline]
fn roll_off(channel: f32) -> u8 {
    const KNEE: f32 = 190.0;
    let excess = (channel - KNEE).max(0.0);
    (channel - excess * excess / (excess + 105.0)) as u8
}
