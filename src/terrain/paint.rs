//! Paint on the ground, such as a road's, and where no plants may grow.

use glam::{DVec2, Vec3, Vec4};

use super::{Mipmap, Terrain};
use crate::{
    color::{self, rgb},
    interpolate::{bilinear, smoothstep},
    raster::Raster,
    rect::Rect,
};

/// The bit of a texel of [`Terrain::paint`] that is set where nothing grows. Blue does not miss it.
const BARE: u32 = 1;
/// Between these burns, paint flakes off and leaves the burnt ground.
const FLAKING_BURNS: [f32; 2] = [0.35, 0.95];

/// What one texel of the heights has been given.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Paint {
    pub color: [u8; 3],
    /// In 255ths. The paint's edge lies where this, blended between texels, is a half.
    pub cover: u8,
    pub is_bare: bool,
}

impl Paint {
    /// As a texel of [`Terrain::paint`], under some light, and after a burn from 0 to 1.
    pub fn pack(self, light: f32, burn: f32) -> u32 {
        let cover = f32::from(self.cover) * smoothstep(FLAKING_BURNS[1], FLAKING_BURNS[0], burn);
        let color = (rgb(color::pack(self.color)) * light).min(Vec3::splat(255.0));
        let color = color.lerp(rgb(super::ASH), smoothstep(0.0, FLAKING_BURNS[1], burn));
        let [red, green, blue] = (color * cover / 255.0).round().to_array().map(|it| it as u8);
        u32::from_le_bytes([blue, green, red, cover.round() as u8]) & !BARE
            | u32::from(self.is_bare)
    }
}

impl Terrain {
    /// Replaces a rectangle inside the paint map, which is made when there is first any paint.
    pub(crate) fn paste_paint(&mut self, rect: Rect, patch: Raster<u32>) {
        if self.paint.is_none() && patch.values.iter().any(|&texel| texel != 0) {
            self.paint = Some(self.heights.blank().into());
        }
        if let Some(paint) = &mut self.paint {
            Mipmap::paste(paint, rect, patch, self.edge);
        }
    }

    /// The paint's red, green and blue at a point, from 0 to 255, and its cover, if it has any.
    pub(crate) fn paint_at(&self, point: DVec2) -> Option<(Vec3, f32)> {
        let paint = self.paint.as_ref()?.grid(0);
        let [column, row] = self.texel(paint.layout, point.into()).map(|texel| texel + 0.5);
        let quad = paint.quad(column as usize, row as usize);
        (quad != [[0; 2]; 2]).then_some(())?;
        let blend = |shift: u32| {
            bilinear(quad, |it| f64::from((it >> shift) as u8), [column.fract(), row.fract()])
                as f32
        };
        let blended = Vec4::from([16, 8, 0, 24].map(blend));
        let cover = blended.w / 255.0;
        (cover > 0.0).then(|| (blended.truncate() / cover, cover))
    }

    /// Whether an edit has said that nothing grows at a point.
    pub(crate) fn is_bare_at(&self, point: DVec2) -> bool {
        let texel = |it: &Mipmap<u32>| it.values[self.nearest(it.layouts[0], point.into())];
        self.paint.as_deref().is_some_and(|paint| texel(paint) & BARE != 0)
    }
}
