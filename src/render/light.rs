//! One description of a frame's light, which the sky, ground, water, haze and objects all read.

use glam::{Vec3, vec3};

use crate::{
    Settings, Sun, Terrain,
    color::rgb,
    noise::{mix, ramp},
    render::classic,
    terrain::Climate,
};

/// Colours are as the screen shows them, from 0 to 1. Lights are factors on such colours.
#[derive(Clone, Copy)]
pub struct Light {
    /// Towards whichever of the sun and the moon lights the ground.
    pub towards_key: Vec3,
    pub towards_sun: Vec3,
    pub towards_moon: Vec3,
    /// What the key light adds where it falls squarely.
    pub direct: Vec3,
    /// The light of the open sky.
    pub ambient: Vec3,
    /// What the hour does to colours that have daylight baked in.
    pub baked: Vec3,
    /// The sky: overhead, part way down, and at the horizon away from the sun and under it.
    pub zenith: Vec3,
    pub low_sky: Vec3,
    pub horizon: Vec3,
    pub sunward_horizon: Vec3,
    /// What the sky turns to round the key light, and how far it does.
    pub halo: Vec3,
    pub halo_share: f32,
    /// How much sooner than red each colour is lost in haze. It is by day that distance is blue.
    pub scattering: Vec3,
    pub cloud_lit: Vec3,
    pub cloud_shade: Vec3,
    /// From 0 by day to 1 when all the stars are out.
    pub night: f32,
}

/// What red, green and blue count for in a grey.
pub const GREY_WEIGHTS: Vec3 = vec3(0.35, 0.6, 0.15);

/// The light at one elevation of the sun.
struct Hour {
    elevation_degrees: f32,
    /// Zenith, low sky, horizon, sunward horizon, halo, and lit and shaded cloud.
    colors: [u32; 7],
    direct: Vec3,
    ambient: Vec3,
    baked: Vec3,
}

const HOURS: [Hour; 8] = [
    Hour {
        elevation_degrees: -16.0,
        colors: [0x060c20, 0x101e3c, 0x243658, 0x263a5c, 0x7c90b8, 0x52627e, 0x141e32],
        direct: vec3(0.27, 0.33, 0.4),
        ambient: vec3(0.19, 0.26, 0.42),
        baked: vec3(0.33, 0.41, 0.58),
    },
    Hour {
        elevation_degrees: -8.0,
        colors: [0x0c1636, 0x1c2a54, 0x343c64, 0x9a5844, 0x606c94, 0x4c4868, 0x1c2240],
        direct: vec3(0.12, 0.14, 0.17),
        ambient: vec3(0.26, 0.3, 0.48),
        baked: vec3(0.38, 0.43, 0.6),
    },
    Hour {
        elevation_degrees: Sun::MOONRISE_DEGREES as f32,
        colors: [0x1a2c5c, 0x464c80, 0x86688c, 0xf08444, 0xf08444, 0xe8786c, 0x443c64],
        direct: Vec3::ZERO,
        ambient: vec3(0.44, 0.41, 0.56),
        baked: vec3(0.55, 0.49, 0.64),
    },
    Hour {
        elevation_degrees: 0.5,
        colors: [0x264078, 0x6c6c9c, 0xb88c98, 0xffa048, 0xffb450, 0xff9c64, 0x68547c],
        direct: vec3(0.95, 0.34, 0.0),
        ambient: vec3(0.53, 0.48, 0.6),
        baked: vec3(0.88, 0.67, 0.64),
    },
    Hour {
        elevation_degrees: 5.0,
        colors: [0x2c5090, 0x7c88b0, 0xccaca4, 0xffbc68, 0xffd890, 0xffc490, 0x847494],
        direct: vec3(1.08, 0.58, 0.1),
        ambient: vec3(0.54, 0.52, 0.64),
        baked: vec3(1.0, 0.84, 0.72),
    },
    Hour {
        elevation_degrees: 12.0,
        colors: [0x2c5ca8, 0x709ccc, 0xc4c8d0, 0xfadcac, 0xfff0c8, 0xffe8cc, 0x949cb8],
        direct: vec3(0.9, 0.64, 0.25),
        ambient: vec3(0.5, 0.56, 0.7),
        baked: vec3(1.0, 0.96, 0.9),
    },
    Hour {
        elevation_degrees: 25.0,
        colors: [0x285cb4, 0x62a0dc, 0xb4d0e8, 0xdce4e8, 0xfffcf0, 0xfffcf4, 0xa0b0cc],
        direct: vec3(0.72, 0.57, 0.3),
        ambient: vec3(0.48, 0.56, 0.72),
        baked: Vec3::ONE,
    },
    Hour {
        elevation_degrees: 60.0,
        colors: [0x285cb8, 0x5c9ce0, 0xb4d2ec, 0xc4dcf0, 0xffffff, 0xffffff, 0xa8b8d0],
        direct: vec3(0.58, 0.47, 0.26),
        ambient: vec3(0.41, 0.49, 0.64),
        baked: Vec3::ONE,
    },
];

impl Light {
    pub fn new(terrain: &Terrain, settings: &Settings) -> Self {
        let light = Self::under(terrain.sun, terrain.climate());
        if settings.effects.sky { light } else { light.under_a_plain_sky() }
    }

    pub fn under(sun: Sun, climate: &Climate) -> Self {
        let elevation = sun.elevation_degrees as f32;
        let later = HOURS.partition_point(|hour| hour.elevation_degrees < elevation);
        let [from, to] = [1, 0].map(|back| &HOURS[later.clamp(1, HOURS.len() - 1) - back]);
        let share =
            (elevation - from.elevation_degrees) / (to.elevation_degrees - from.elevation_degrees);
        let blend = |from: Vec3, to: Vec3| from.lerp(to, share.clamp(0.0, 1.0));
        let [zenith, low_sky, horizon, sunward_horizon, halo, cloud_lit, cloud_shade] =
            std::array::from_fn(|index| {
                blend(rgb(from.colors[index]), rgb(to.colors[index])) / 256.0
            });

        let night = ramp(-3.0, -12.0, elevation);
        let [high_tint, low_tint] = [climate.zenith_tint, climate.horizon_tint]
            .map(|tint| Vec3::from(tint).lerp(Vec3::ONE, night));
        let mut light = Self {
            towards_key: sun.key_light().direction().as_vec3(),
            towards_sun: sun.direction().as_vec3(),
            towards_moon: sun.moon().direction().as_vec3(),
            direct: blend(from.direct, to.direct),
            ambient: blend(from.ambient, to.ambient) * Vec3::ONE.lerp(low_tint, 0.25),
            baked: blend(from.baked, to.baked),
            zenith: zenith * high_tint,
            low_sky: low_sky * high_tint.lerp(low_tint, 0.5),
            horizon: horizon * low_tint,
            sunward_horizon: sunward_horizon * Vec3::ONE.lerp(low_tint, 0.5),
            halo,
            halo_share: mix(0.9, 0.5, night)
                * ramp(0.0, 3.5, (elevation - Sun::MOONRISE_DEGREES as f32).abs()),
            scattering: vec3(0.0, 0.22, 0.6) * ramp(4.0, 20.0, elevation),
            cloud_lit,
            cloud_shade,
            night,
        };
        if climate.zenith_tint == [0.0; 3] {
            // With no air, the sun is white, the shade is dark, and distance has no colour.
            light.scattering = Vec3::ZERO;
            light.direct = Vec3::splat(1.35 * light.direct.dot(GREY_WEIGHTS));
            light.ambient = Vec3::splat(0.6 * light.ambient.dot(GREY_WEIGHTS));
        }
        light
    }

    fn under_a_plain_sky(self) -> Self {
        let plain = (rgb(classic::SKY) + 0.5) / 256.0;
        Self {
            zenith: plain,
            low_sky: plain,
            horizon: plain,
            sunward_horizon: plain,
            halo_share: 0.0,
            baked: Vec3::ONE,
            ..self
        }
    }

    /// How much colour the night drains from what it lights.
    pub fn greying(&self) -> f32 {
        0.55 * self.night
    }

    pub fn drained(&self, color: Vec3) -> Vec3 {
        color.lerp(Vec3::splat(color.dot(GREY_WEIGHTS)), self.greying())
    }

    /// The sky's colour well above the horizon, for when no direction is known.
    pub fn high_sky(&self) -> Vec3 {
        self.zenith.lerp(self.low_sky, 0.3)
    }

    /// The light on a face that sees a share of the key light. Shading does the same for each pixel.
    pub fn on_face(&self, normal: Vec3, sunlight: f32) -> Vec3 {
        let facing = normal.dot(self.towards_key).max(0.0) * sunlight;
        self.ambient * (0.8 + 0.2 * normal.z) + self.direct * facing * (1.5 - 0.5 * facing)
    }

    /// A colour as it shows on ground that sees a share of the key light, and `openness` more of
    /// the sky than a plain does. Highlights are squeezed on the way to white.
    #[inline]
    pub fn shine(&self, color: Vec3, normal: Vec3, sunlight: f32, openness: f32) -> Vec3 {
        const KNEE: f32 = 0.7;
        const WHITE: f32 = 1.3;
        let facing = normal.dot(self.towards_key);
        let direct = facing.max(0.0) * sunlight;
        let sky = 1.2 * (0.56 + 0.36 * normal.z + 0.27 * facing) * (1.0 + 0.5 * openness);
        let light = self.ambient * sky + self.direct * direct * (1.5 - 0.5 * direct);
        let lit = (color * light).min(Vec3::splat(WHITE));
        let excess = (lit - KNEE).max(Vec3::ZERO);
        lit - excess * excess / (2.0 * (WHITE - KNEE))
    }

    /// The clear sky in a direction, which is also the colour of the haze there.
    pub fn clear_sky(&self, direction: Vec3) -> Vec3 {
        let power = |value: f32, squarings| (0..squarings).fold(value, |value, _| value * value);
        let low = 1.0 - direction.z.max(0.0);
        let sunward = 0.5 + 0.5 * direction.dot(self.towards_sun);
        let keyward = 0.5 + 0.5 * direction.dot(self.towards_key);
        let horizon = self.horizon.lerp(self.sunward_horizon, power(sunward, 2));
        let band = power(low, 3) + (power(low, 2) - power(low, 3)) * power(sunward, 3);
        let sky = self.zenith.lerp(self.low_sky, power(low, 1)).lerp(horizon, band);
        sky.lerp(self.halo, self.halo_share * mix(power(keyward, 5), power(keyward, 8), 0.6))
    }
}
