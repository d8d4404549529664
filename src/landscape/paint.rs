//! Paints a colour map: the ground's cover and the water, lit by sun and sky.

use glam::{Vec2, Vec3};

use super::field::{bilinear, place_of, tabulate_reporting};
use super::ground::{Ground, rgb};
use super::noise::{Noise, dice, mix, ramp};
use super::survey::{Survey, survey};
use super::{Biome, Relief, shadow};
use crate::color::{Texel, pack};
use crate::raster::Raster;
use crate::sun::Sun;

// Light, in linear red, green and blue.
const HIGH_SUN: Vec3 = Vec3::new(1.06, 0.92, 0.68);
const LOW_SUN: Vec3 = Vec3::new(1.35, 0.72, 0.32);
const SKY: Vec3 = Vec3::new(0.23, 0.34, 0.56);
/// How much of the open ground's own colour is thrown back into the shadows.
const BOUNCE: Vec3 = Vec3::new(0.16, 0.09, 0.09);

/// Colours for every texel of `relief`. The top byte is 255 on water and 0 on land.
pub fn paint(
    relief: &Relief,
    biome: Biome,
    sun: Sun,
    progress: &(dyn Fn(f32) + Sync),
) -> Raster<Texel> {
    let painter = Painter::new(relief, biome, sun);
    tabulate_reporting(
        relief.size(),
        |done| progress(mix(0.25, 1.0, done)),
        |x, y| painter.texel(x, y),
    )
}

struct Painter<'a> {
    relief: &'a Relief<'a>,
    ground: Ground<'a>,
    sunlight: Raster<u8>,
    towards_sun: Vec3,
    sun_color: Vec3,
    sky_color: Vec3,
    survey: Raster<Survey>,
    fray: Noise,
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
            fray: Noise::spaced(4, 4.3, relief.size()),
            ground,
        }
    }

    #[inline]
    fn texel(&self, x: usize, y: usize) -> Texel {
        let Self { relief, ground, .. } = self;
        let place = place_of(x, y, relief.size());
        let level = relief.levels.row(y)[x];
        let Survey { near, far, patches } = bilinear(&self.survey, place, relief.edge);
        let depth_texels = |survey: Vec2| (survey.x - f32::from(level)) * ground.texels_per_level;
        let sunlight = f32::from(self.sunlight.row(y)[x]) / 255.0;

        let mut site = ground.site(x, y);
        site.hollow = (1.2 * site.hollow + 0.4 * depth_texels(near)).clamp(-1.0, 1.0);
        site.patches = patches;
        let [speckle, grain, bump_east, bump_south] = dice(5, x, y).map(|die| die - 0.5);
        site.fray = self.fray.at(place) + 0.7 * speckle;

        let water = self.water_share(x, y, near.y);
        let mut color = Vec3::ZERO;
        if water < 1.0 {
            let (albedo, roughness) = ground.surface(&site);
            let tilt = site.gradient
                + Vec2::new(bump_east, bump_south) * (0.35 * roughness * (1.0 + site.slope));
            let normal = (-tilt).extend(1.0) / (tilt.length_squared() + 1.0).sqrt();
            let openness = (1.0 - 0.3 * site.hollow - 0.018 * depth_texels(far)).clamp(0.55, 1.25);
            let mottle = 1.0 + roughness * (0.1 * grain + 0.13 * site.fray) - 0.06 * site.hollow;
            color = albedo * mottle * self.light(normal, sunlight, openness);
        }
        if water > 0.0 {
            let albedo = ground.water(&site, 1.0 - near.y, 1.0 - far.y);
            // Light scatters within water, so shadows on it are faint.
            let lit = albedo * self.light(Vec3::Z, mix(0.4, 1.0, sunlight), 1.1);
            color = color.lerp(lit * (1.0 + 0.015 * site.fray), water);
        }
        ((255.0 * water) as u32) << 24 | pack(color.to_array().map(roll_off))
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
    fn light(&self, normal: Vec3, sunlight: f32, openness: f32) -> Vec3 {
        let facing = normal.dot(self.towards_sun);
        // The sky is brightest overhead and around the sun, which gives shaded slopes their shape.
        let sky = self.sky_color * (0.62 + 0.34 * normal.z + 0.3 * facing);
        let light = self.sun_color * (facing.max(0.0) * sunlight) + sky * openness;
        Vec3::new(light.x.sqrt(), light.y.sqrt(), light.z.sqrt())
    }
}

/// Squeezes highlights into a byte, so that sunlit snow keeps its shape.
#[inline]
fn roll_off(channel: f32) -> u8 {
    const KNEE: f32 = 200.0;
    let excess = (channel - KNEE).max(0.0);
    (channel - excess * excess / (excess + 70.0)) as u8
}
