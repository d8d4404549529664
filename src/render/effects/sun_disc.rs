//! The sun's disc, which is too sharp for the sky's lattice.

use glam::Vec2;

use super::Sky;
use crate::{color, render::lens::Lens, simd::*};

/// The radius, and the width of the soft rim, as shares of the focal length.
const RADIUS: f32 = 0.03;
const RIM: f32 = 0.016;
const COLOR: u32 = color::pack([255, 254, 246]);

/// The sun on the screen. Its measures are in pixels.
#[derive(Clone, Copy)]
pub struct SunDisc {
    centre: Vec2,
    radius: f32,
    rim: f32,
}

impl SunDisc {
    /// A sun that cannot be seen is put far off the screen. The compiler would work on the stray
    /// bits of a `None`, and those make slow subnormal floats.
    pub fn new(lens: &Lens, sky: &Sky) -> Self {
        let projected = sky.sun().map(|sun| lens.project(sun.as_dvec3()).as_vec3());
        let centre = match projected {
            Some(projected) if projected.z > 0.01 => projected.truncate() / projected.z - 0.5,
            _ => Vec2::splat(1e15),
        };
        let focal = lens.focal_pixels.x as f32;
        Self { centre, radius: RADIUS * focal, rim: RIM * focal }
    }

    /// The same disc, for the tile with this corner.
    #[inline(always)]
    pub fn measured_from(self, corner: Vec2) -> Self {
        Self { centre: self.centre - corner, ..self }
    }

    #[inline(always)]
    pub fn touches_tile(&self) -> bool {
        self.centre.abs().max_element() < self.radius + LANES as f32
    }

    /// Lays the disc over one row of the tile.
    #[inline(always)]
    pub fn shine<S: Simd>(self, simd: S, sky: Channels<S>, row: usize) -> Channels<S> {
        let across = lane_numbers(simd).to_float::<f32x8<S>>() - self.centre.x;
        let down = row as f32 - self.centre.y;
        let inside = -(across * across + down * down).sqrt() + self.radius;
        let cover = (inside / self.rim).max(0.0).min(1.0);
        sky.blend(Channels::unpack(u32x8::splat(simd, COLOR)), (cover * cover * 32_767.0).to_int())
    }
}
