//! The sun's disc, the moon and the stars.

use glam::Vec3;

use crate::{fixed_point::Q15, interpolate::smoothstep, render::light::Light, simd::*};

/// Angles near a disc are magnified by 2 to this power, which leaves its radius at a fraction of 1.
const MAGNIFIED_BITS: u32 = 3;
const SUN_RADIUS: f32 = 0.17;
const MOON_RADIUS: f32 = 0.22;
/// The moon's dark plains: where they are, east and up, and how large, in its radii.
const MARIA: [[f32; 3]; 4] =
    [[-0.3, 0.35, 0.5], [0.3, 0.25, 0.36], [0.45, -0.2, 0.28], [-0.45, -0.25, 0.34]];
/// Space is cut into cubes of 2 to the minus this power, each of which may hold a star.
const STAR_CELL_BITS: u32 = 5;
const STAR_RADIUS_PIXELS: f64 = 1.25;

pub struct Bodies {
    towards_sun: [Uniform; 3],
    sun_color: [Uniform; 3],
    towards_moon: [Uniform; 3],
    /// The moon's right and up, each a quarter long at its rim.
    moon_axes: [[Uniform; 3]; 2],
    night: Q15,
    /// Turns an offset within a cube into sixteenths of a star's radius.
    star_scale: Q15,
}

impl Bodies {
    pub fn new(light: &Light, focal_pixels: f64) -> Self {
        let right = light.towards_moon.cross(Vec3::Z).normalize();
        let low_sun =
            Vec3::new(1.0, 0.93, 0.66).lerp(Vec3::ONE, smoothstep(0.0, 0.12, light.towards_sun.z));
        // Stars grow with the frame, but more slowly.
        let pixels_per_radian = (focal_pixels * 320.0).sqrt().max(320.0);
        let cube_pixels = pixels_per_radian / f64::from(1 << STAR_CELL_BITS);
        Self {
            towards_sun: q3(light.towards_sun),
            sun_color: q3(low_sun),
            towards_moon: q3(light.towards_moon),
            moon_axes: [right, right.cross(light.towards_moon)]
                .map(|axis| q3(axis * (0.125 / MOON_RADIUS))),
            night: q(light.night),
            star_scale: q((cube_pixels / STAR_RADIUS_PIXELS / 32.0) as f32),
        }
    }

    /// Adds them to the clear sky.
    #[inline(always)]
    pub fn shine<S: Simd>(&self, direction: Triple<S>, mut sky: Triple<S>) -> Triple<S> {
        let risen = direction.0[2].positive().doubled(7);
        let from_sun = (direction - self.towards_sun).doubled(MAGNIFIED_BITS);
        let off_sun = from_sun.dot(from_sun);
        if off_sun.exceeds(q(0.99)).any_false() {
            let disc = (-off_sun + q(SUN_RADIUS * SUN_RADIUS)).positive().doubled(7);
            let bloom = (off_sun + q(0.01)).rest().squared(3) * q(0.6);
            sky = sky.mix(self.sun_color, disc.max(bloom) * risen);
        }
        if self.night > Q15::ZERO {
            let stars = self.stars(direction) * direction.0[2].positive().doubled(3) * self.night;
            sky = self.moon(direction, sky + stars);
        }
        sky
    }

    #[inline(always)]
    fn moon<S: Simd>(&self, direction: Triple<S>, sky: Triple<S>) -> Triple<S> {
        let offset = (direction - self.towards_moon).doubled(MAGNIFIED_BITS);
        let disc = (-offset.dot(offset) + q(MOON_RADIUS * MOON_RADIUS)).positive().doubled(7);
        if !disc.exceeds(Q15::ZERO).any_true() {
            return sky;
        }
        let right = offset.dot(self.moon_axes[0]).doubled(2);
        let up = offset.dot(self.moon_axes[1]).doubled(2);
        let mut dark = Q15::ZERO.lanes(up.simd());
        for [east, north, radius] in MARIA {
            let off = (right - q(east / 2.0)).squared(1) + (up - q(north / 2.0)).squared(1);
            dark = dark + (-off + q(radius * radius / 4.0)).positive().doubled(5);
        }
        let bright = Triple::splat(up.simd(), q3(Vec3::new(0.95, 0.96, 0.93)));
        sky.mix(bright.mix(q3(Vec3::new(0.7, 0.74, 0.8)), dark), disc * self.night)
    }

    #[inline(always)]
    fn stars<S: Simd>(&self, direction: Triple<S>) -> Q15s<S> {
        let cube_bits = 15 - STAR_CELL_BITS;
        let Triple([east, south, up]) = direction;
        let mut hash = (east.0 >> cube_bits) * 0x2f6b
            + (south.0 >> cube_bits) * 0x5a37
            + (up.0 >> cube_bits) * 0x1c8d;
        hash = (hash ^ (hash >> 7)) * 0x6d25;
        hash = (hash ^ (hash >> 9)) * 0x3b49;
        let mut offset = direction;
        for (axis, part) in offset.0.iter_mut().enumerate() {
            let within = (part.0 & ((1 << cube_bits) - 1)) << STAR_CELL_BITS;
            *part = Q15s(within - (((hash >> (3 * axis as u32)) & 7) * 0x0c00 + 0x1600));
        }
        let across = (offset - direction * offset.dot(direction)) * [self.star_scale; 3];
        let across = across.doubled(5);
        // Most cubes' stars are too faint to see.
        let brightness = Q15s::<S>(hash & i16::MAX).squared(4);
        across.dot(across).rest().squared(1) * brightness
    }
}
