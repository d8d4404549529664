//! Paint on the ground, such as a road's, and where no plants may grow.

use glam::{DVec2, IVec2, Vec3, Vec4};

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

/// A bit for each of 64 by 64 parts of the map, which is set once any of that has been painted.
#[derive(Clone, Debug)]
pub struct PaintedParts([u64; 64]);

impl PaintedParts {
    pub const NONE: Self = Self([0; 64]);

    /// Whether any lies between two corners, which are in 65536ths of the map and may be off it.
    #[inline]
    pub fn any_between(&self, least: IVec2, most: IVec2) -> bool {
        let first = least >> 10_i32;
        let counts = ((most >> 10_i32) - first + 1).min(IVec2::splat(64));
        let columns = (u64::MAX >> (64 - counts.x)).rotate_left(first.x as u32);
        (first.y..first.y + counts.y).any(|row| self.0[row as usize % 64] & columns != 0)
    }
}

impl Terrain {
    /// Replaces a rectangle inside the paint map, which is made when there is first any paint.
    pub(crate) fn paste_paint(&mut self, rect: Rect, patch: Raster<u32>) {
        let size = Rect::whole(self.heights.layouts[0].size()).end;
        for (texel, _) in rect.texels().zip(&patch.values).filter(|it| *it.1 != 0) {
            let part = 64 * texel / size;
            self.painted_parts.0[part.y as usize] |= 1 << part.x;
            self.paint.get_or_insert_with(|| self.heights.blank().into());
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Camera, Edge, Frame, LoadOptions, Renderer, Settings, World};

    #[test]
    fn passing_over_unpainted_parts_changes_no_pixel() {
        let (mut random, mut renderer) = (fastrand::Rng::with_seed(2), Renderer::default());
        for (size, edge) in
            [((256, 256), Edge::Wrap), ((201, 333), Edge::Mirror), ((90, 45), Edge::End)]
        {
            let options = LoadOptions { edge: Some(edge), ..LoadOptions::default() };
            let levels = Vec::from_iter((0..size.0 * size.1).map(|_| 9000 + random.u16(..500)));
            let mut world = World::from_heights(size, &levels, &options).unwrap();
            let [x, y] = [0.0, 40.0 * random.f64()];
            world.paint_line(&[[x, y], [x + 9.0, y + 3.0]], 2.0, [255, 0, 255]).unwrap();
            let all = Terrain { painted_parts: PaintedParts([!0; 64]), ..world.terrain().clone() };
            for _ in 0..20 {
                let (yaw_degrees, range) = (360.0 * random.f64(), 200.0 * random.f64().powi(3));
                let (east, north) = yaw_degrees.to_radians().sin_cos();
                let z = all.height_range()[1] + 1.0 + 0.3 * range;
                let camera = Camera::level(x - east * range, y + north * range, z, yaw_degrees);
                let [skipped, whole] = [world.terrain(), &all].map(|terrain| {
                    let mut frame = Frame::new(160, 96).unwrap();
                    renderer.render(terrain, &camera, &Settings::scenic(), &mut frame).unwrap();
                    frame.to_rgb()
                });
                assert!(skipped == whole, "{edge:?} {camera:?}");
            }
        }
    }
}
