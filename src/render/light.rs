//! One description of a frame's light, which the sky, ground, water, haze and objects all read.

use glam::{Vec3, vec3};

use crate::{
    Settings, Sun, Terrain,
    color::{CLASSIC_SKY, rgb},
    interpolate::{mix, smoothstep},
    linearstep::LinearStep,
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
    /// What sunlit ground throws onto an upright face.
    pub bounce: Vec3,
    /// How fast highlights are squeezed on the way to white.
    pub highlight_bend: f32,
    /// What the hour does to colours that have daylight baked in.
    pub baked: Vec3,
    /// The sky: overhead, part way down, and at the horizon away from the sun and under it.
    pub zenith: Vec3,
    pub low_sky: Vec3,
    pub horizon: Vec3,
    pub sunward_horizon: Vec3,
    /// What the sky turns to round the key light, and how far it does.
    pub halo: Vec3,
    pub halo_fraction: f32,
    /// How much sooner than red each colour is lost in haze. It is by day that distance is blue.
    pub scattering: Vec3,
    pub cloud_lit: Vec3,
    pub cloud_shade: Vec3,
    /// From 0 by day to 1 when all the stars are out.
    pub night: f32,
}

/// What red, green and blue count for in a grey.
pub const GREY_WEIGHTS: Vec3 = vec3(0.35, 0.6, 0.15);
/// How much colour the darkest night drains.
const NIGHT_GREYING: f32 = 0.55;
/// Lifts glancing direct light, which stands for the screen's gamma.
pub const DIRECT_GAMMA: f32 = 0.5;
pub const SKY_WEIGHTS: SkyWeights = SkyWeights { any: 0.56, upward: 0.36, sunward: 0.27 };
/// The factor on the ambient light for a face that takes it all, and what an `ao` of 1 adds.
pub const SKY_GAIN: f32 = 1.2;
pub const AO_GAIN: f32 = 0.5;
/// By a colour's blue: the walls of a snowy gully give back this much of the sky that they hide.
pub const SNOWY: LinearStep = LinearStep::new(0.5, 1.0);
pub const SNOWY_RETURN: f32 = 0.8;
/// Light scatters within water, so it takes this fraction of the key light even in the shade.
pub const SCATTERED_IN_WATER: f32 = 0.45;
/// The brightness at which highlights begin to be squeezed, and that which becomes white.
pub const KNEE: f32 = 0.7;
pub const WHITE: f32 = 1.3;

/// The fraction of the sky's light that any face takes, and what facing up or the key light adds.
pub struct SkyWeights {
    pub any: f32,
    pub upward: f32,
    pub sunward: f32,
}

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
        colors: [0x060c20, 0x101e3c, 0x243658, 0x263a5c, 0x7c90b8, 0x687a9c, 0x18243c],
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
        colors: [0x2c5090, 0x7c88b0, 0xccaca4, 0xffbc68, 0xffd890, 0xffc490, 0x74688c],
        direct: vec3(1.08, 0.58, 0.1),
        ambient: vec3(0.54, 0.52, 0.64),
        baked: vec3(1.0, 0.84, 0.72),
    },
    Hour {
        elevation_degrees: 12.0,
        colors: [0x2c5ca8, 0x709ccc, 0xc4c8d0, 0xfadcac, 0xfff0c8, 0xffe8cc, 0x8490b0],
        direct: vec3(0.9, 0.64, 0.25),
        ambient: vec3(0.5, 0.56, 0.7),
        baked: vec3(1.0, 0.96, 0.9),
    },
    Hour {
        elevation_degrees: 25.0,
        colors: [0x285cb4, 0x62a0dc, 0xb4d0e8, 0xdce4e8, 0xfffcf0, 0xfffcf6, 0x8498be],
        direct: vec3(0.72, 0.57, 0.3),
        ambient: vec3(0.48, 0.56, 0.72),
        baked: Vec3::ONE,
    },
    Hour {
        elevation_degrees: 60.0,
        colors: [0x285cb8, 0x5c9ce0, 0xb4d2ec, 0xc4dcf0, 0xffffff, 0xffffff, 0x889ec4],
        direct: vec3(0.58, 0.47, 0.26),
        ambient: vec3(0.41, 0.49, 0.64),
        baked: Vec3::ONE,
    },
];

impl Light {
    pub fn new(terrain: &Terrain, settings: &Settings) -> Self {
        let light = Self::under(terrain.sun, terrain);
        if settings.effects.sky { light } else { light.under_a_plain_sky() }
    }

    pub fn under(sun: Sun, terrain: &Terrain) -> Self {
        let climate = terrain.climate();
        let elevation = sun.elevation_degrees as f32;
        let later = HOURS.partition_point(|hour| hour.elevation_degrees < elevation);
        let [from, to] = [1, 0].map(|back| &HOURS[later.clamp(1, HOURS.len() - 1) - back]);
        let fraction =
            (elevation - from.elevation_degrees) / (to.elevation_degrees - from.elevation_degrees);
        let blend = |from: Vec3, to: Vec3| from.lerp(to, fraction.clamp(0.0, 1.0));
        let [zenith, low_sky, horizon, sunward_horizon, halo, cloud_lit, cloud_shade] =
            std::array::from_fn(|index| {
                blend(rgb(from.colors[index]), rgb(to.colors[index])) / 256.0
            });

        let night = smoothstep(-3.0, -12.0, elevation);
        let [high_tint, low_tint] = [climate.zenith_tint, climate.horizon_tint]
            .map(|tint| Vec3::from(tint).lerp(Vec3::ONE, night));
        let mut light = Self {
            towards_key: sun.key_light().direction().as_vec3(),
            towards_sun: sun.direction().as_vec3(),
            towards_moon: sun.moon().direction().as_vec3(),
            direct: blend(from.direct, to.direct),
            ambient: blend(from.ambient, to.ambient) * Vec3::ONE.lerp(low_tint, 0.25),
            bounce: Vec3::ZERO,
            highlight_bend: 0.5 / (WHITE - KNEE),
            baked: blend(from.baked, to.baked),
            zenith: zenith * high_tint,
            low_sky: low_sky * high_tint.lerp(low_tint, 0.5),
            horizon: horizon * low_tint,
            sunward_horizon: sunward_horizon * Vec3::ONE.lerp(low_tint, 0.5),
            halo,
            halo_fraction: mix(0.9, 0.5, night)
                * smoothstep(0.0, 3.5, (elevation - Sun::MOONRISE_DEGREES as f32).abs()),
            scattering: vec3(0.0, 0.22, 0.6) * smoothstep(4.0, 20.0, elevation),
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
        let height = light.towards_key.z.max(0.0);
        let ground = rgb(terrain.scenery.dry) / 256.0;
        light.bounce = ground * light.direct * lifted(height) * height.min(0.5);
        light
    }

    fn under_a_plain_sky(self) -> Self {
        let plain = (rgb(CLASSIC_SKY) + 0.5) / 256.0;
        Self {
            zenith: plain,
            low_sky: plain,
            horizon: plain,
            sunward_horizon: plain,
            halo_fraction: 0.0,
            baked: Vec3::ONE,
            ..self
        }
    }

    /// The light for a colour map that has daylight baked in. It gives a sunlit plain its own colour
    /// in the hour's tint, which bumps and clouds make lighter or darker in the same hue.
    pub fn over_baked(&self) -> Self {
        let on_plain = self.falling(Vec3::Z, 1.0, 0.0).dot(GREY_WEIGHTS);
        let tinted = |light: Vec3| self.baked * light.dot(GREY_WEIGHTS) / on_plain;
        Self {
            direct: tinted(self.direct),
            ambient: tinted(self.ambient),
            bounce: tinted(self.bounce),
            highlight_bend: 0.0,
            night: 0.0,
            ..*self
        }
    }

    /// A factor on the colour of water, into which little of a low sun gets.
    pub fn entering_water(&self) -> f32 {
        mix(0.6, 1.0, smoothstep(0.0, 0.4, self.towards_sun.z))
    }

    /// How much colour the night drains from what it lights.
    pub fn greying(&self) -> f32 {
        NIGHT_GREYING * self.night
    }

    pub fn drained(&self, color: Vec3) -> Vec3 {
        color.lerp(Vec3::splat(color.dot(GREY_WEIGHTS).min(1.0)), self.greying())
    }

    /// The sky's colour well above the horizon, for when no direction is known.
    pub fn high_sky(&self) -> Vec3 {
        self.zenith.lerp(self.low_sky, 0.3)
    }

    /// A colour as it shows on a face that sees a fraction of the key light, and `ao` more of the
    /// sky than a plain does. This is the one model of light: `shade/ground/lighting.rs` does it in
    /// vectors.
    #[inline]
    pub fn shine(&self, color: Vec3, normal: Vec3, sunlight: f32, ao: f32) -> Vec3 {
        let color = self.drained(color);
        let ao = ao.max(ao * (1.0 - SNOWY_RETURN * SNOWY.at(color.z)));
        self.squeezed(color * self.falling(normal, sunlight, ao))
    }

    /// All the light that falls on a face: from the sky, from the ground, and direct.
    #[inline]
    fn falling(&self, normal: Vec3, sunlight: f32, ao: f32) -> Vec3 {
        let facing = normal.dot(self.towards_key);
        let sky = SKY_WEIGHTS.any + SKY_WEIGHTS.upward * normal.z + SKY_WEIGHTS.sunward * facing;
        let around =
            self.ambient * SKY_GAIN * sky.min(1.0) + self.bounce * (1.0 - normal.z).min(1.0);
        around * (1.0 + AO_GAIN * ao) + self.direct * lifted(facing.max(0.0) * sunlight)
    }

    #[inline]
    fn squeezed(&self, lit: Vec3) -> Vec3 {
        let lit = lit.min(Vec3::splat(WHITE));
        let excess = (lit - KNEE).max(Vec3::ZERO);
        (lit - excess * excess * self.highlight_bend).min(Vec3::ONE)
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
        sky.lerp(self.halo, self.halo_fraction * mix(power(keyward, 5), power(keyward, 8), 0.6))
    }
}

#[inline]
fn lifted(direct: f32) -> f32 {
    direct + DIRECT_GAMMA * direct * (1.0 - direct)
}
