//! Paints a colour map: the ground's cover and the water, lit by sun and sky.

use glam::{Vec2, Vec3};

use super::survey::{Spot, Surveyor};
use super::{Country, Relief, shadow};
use crate::Sun;
use crate::color::{Texel, pack, rgb};
use crate::noise::{mix, ramp};
use crate::raster::Raster;

// Light, in linear red, green and blue.
const HIGH_SUN: Vec3 = Vec3::new(0.98, 0.85, 0.6);
const LOW_SUN: Vec3 = Vec3::new(1.35, 0.72, 0.32);
const SKY: Vec3 = Vec3::new(0.24, 0.35, 0.58);
/// How much of the open ground's own colour is thrown back into the shadows.
const BOUNCE: Vec3 = Vec3::new(0.16, 0.09, 0.09);

/// Colours for every texel of `relief`. The top byte is 255 on water and 0 on land.
pub fn paint(
    relief: &Relief,
    country: Country,
    sun: Sun,
    progress: &(dyn Fn(f32) + Sync),
) -> Raster<Texel> {
    let painter = Painter::new(relief, country, sun.risen());
    let report = |done| progress(mix(0.25, 1.0, done));
    Raster::fill_rows(relief.size(), report, |y, texels| painter.paint_row(y, texels))
}

/// What the light falls on.
struct Surface {
    color: Vec3,
    gradient: Vec2,
}

struct Painter<'a> {
    surveyor: Surveyor<'a>,
    sunlight: Raster<u8>,
    towards_sun: Vec3,
    sun_color: Vec3,
    sky_color: Vec3,
}

impl<'a> Painter<'a> {
    fn new(relief: &'a Relief<'a>, country: Country, sun: Sun) -> Self {
        let sunlight = shadow::sunlight(relief, sun);

        // Like an eye, adapt to a low sun: level ground stays about as bright.
        let towards_sun = sun.direction().as_vec3();
        let exposure = 1.0 / (0.35 + 0.7 * towards_sun.z);
        Self {
            sunlight,
            towards_sun,
            sun_color: LOW_SUN.lerp(HIGH_SUN, ramp(0.0, 0.55, towards_sun.z)) * exposure,
            sky_color: SKY
                + BOUNCE * (rgb(country.palette.dry) / 255.0).map(|channel| channel * channel),
            surveyor: Surveyor::new(relief, country),
        }
    }

    /// Three short loops run much faster than one long one, as the CPU overlaps their texels.
    fn paint_row(&self, y: usize, texels: &mut [Texel]) {
        let spots = self.surveyor.spots(y);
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
    fn surface(&self, &Spot { ref site, grain, water, land_around, .. }: &Spot) -> Surface {
        let (mut color, mut gradient) = (Vec3::ZERO, Vec2::ZERO);
        if water < 1.0 {
            let (land, roughness) = self.surveyor.rules.land(site);
            color = land * (1.0 + 0.22 * roughness * grain.mottle - 0.06 * site.hollow);
            gradient = site.gradient + grain.bump * (0.36 * roughness * (1.0 + site.slope));
        }
        if water > 0.0 {
            color =
                color.lerp(self.surveyor.rules.water(site, land_around.x, land_around.y), water);
        }
        Surface { color, gradient: gradient * (1.0 - water) }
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
