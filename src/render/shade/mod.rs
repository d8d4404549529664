//! From the depth buffer to pixels, a tile at a time.
//!
//! Each stage reads the depth buffer and the frame's light, and does one thing: `rays` places each
//! pixel in the world, `ground` colours and lights it, `water` adds waves and reflections,
//! `lamplight` the lamps, `mist` hides the edge of a map that ends, `haze` fades it, the sky fills
//! the rest, and the clouds go over both.

mod ground;
mod haze;
mod lamplight;
mod mist;
mod rays;
mod reflection;
mod tile;
mod water;

use glam::DVec3;
pub use reflection::{Reflection, ReflectionScratch};

use super::{
    air::Air,
    clouds::{CloudGrid, CloudScreen, CloudShadows, Clouds},
    depth_buffer::{DepthFormat, EDGE_MASK, SKY_DEPTH},
    lamps::Lamps,
    light::Light,
    sky::{Bodies, ClearSky},
    texture::TILE_ROWS,
    view::{Lens, View},
};
use crate::{fixed_point::Q15, simd::*};
use ground::{Ground, Work};
use haze::Haze;
use lamplight::Lamplight;
use mist::Mist;
use rays::Rays;
use tile::Tile;
use water::Water;

/// The stages, set up for one lens and frame.
pub struct Shading<'a> {
    width: usize,
    rays: Rays,
    ground: Ground<'a>,
    water: Option<Water<'a>>,
    lamplight: Option<Lamplight<'a>>,
    mist: Option<Mist<'a>>,
    haze: Option<Haze>,
    clear: ClearSky,
    clouds: Option<CloudScreen>,
    cloud_shadows: Option<CloudShadows>,
    bodies: Option<Bodies>,
    /// Only the sky's gradients need their steps hidden.
    dither_range: Q15,
}

impl<'a> Shading<'a> {
    /// `reflection` is what the water reflects, if there is any.
    pub fn new(
        view: &'a View,
        light: &Light,
        lamps: &'a Lamps,
        air: Option<&Air>,
        format: DepthFormat,
        reflection: Option<&'a Reflection>,
    ) -> Self {
        let has_lamps = view.settings.effects.detail && !lamps.is_empty();
        Self {
            ground: Ground::new(view.terrain, view.settings, light, true),
            lamplight: has_lamps.then(|| Lamplight::new(lamps, format)),
            water: reflection.map(|reflection| Water::new(view, light, reflection)),
            bodies: view
                .settings
                .effects
                .sky
                .then(|| Bodies::new(light, view.lens.detail_pixels().x)),
            ..Self::seen_from(view, &view.lens, view.eye, light, air, format)
        }
    }

    /// For another eye than the view's, without textures, water, lamps or the sun's disc.
    fn seen_from(
        view: &'a View,
        lens: &Lens,
        eye: DVec3,
        light: &Light,
        air: Option<&Air>,
        format: DepthFormat,
    ) -> Self {
        let View { terrain, settings, .. } = view;
        let clouds = Clouds::new(view, eye.z, light, air);
        Self {
            width: lens.size[0],
            rays: Rays::new(terrain, lens, eye, format, settings.distance),
            ground: Ground::new(terrain, settings, light, false),
            lamplight: None,
            water: None,
            mist: Mist::new(view, light),
            haze: air.map(|air| Haze::new(air, light, format)),
            clear: ClearSky::new(light),
            clouds: clouds.map(|clouds| CloudScreen::new(clouds, &view.lens, lens, format)),
            cloud_shadows: clouds
                .filter(|_| settings.effects.detail)
                .and_then(|clouds| CloudShadows::new(clouds, lens, format)),
            bodies: None,
            dither_range: if settings.effects.sky { q(1.0 / 256.0) } else { Q15::ZERO },
        }
    }

    /// Shades a rectangle whose corner is at a column and row that are multiples of a tile's.
    ///
    /// Rows of `depths` are `stride` apart, and it holds whole tiles. Rows of `pixels` are as wide
    /// as the lens, or as `stride` if that is less.
    #[inline(never)]
    pub fn shade<S: Simd>(
        &self,
        simd: S,
        corner: [usize; 2],
        depths: &[u32],
        stride: usize,
        pixels: &mut [u32],
        grid: &mut CloudGrid,
    ) {
        let width = self.width.min(stride);
        let area = [corner, [width, pixels.len() / width]];
        let clouds = self.clouds.as_ref().filter(|it| it.march(simd, area, depths, stride, grid));
        vectorized!(simd, {
            let tile = &mut Tile::new(simd);
            let work = &mut Work::new(simd);
            let strips =
                depths.chunks(TILE_ROWS * stride).zip(pixels.chunks_mut(TILE_ROWS * width));
            for (strip, (depths, pixels)) in strips.enumerate() {
                for column in (0..width).step_by(Q15s::<S>::LEN) {
                    let corner = [corner[0] + column, corner[1] + strip * TILE_ROWS];
                    let (has_ground, has_sky) = load_depths(tile, &depths[column..], stride);
                    self.rays.aim(tile, corner);
                    self.clear.fill(&tile.directions, &mut tile.clear_sky);
                    if has_ground {
                        self.shade_ground(tile, work, corner);
                    }
                    if has_sky {
                        vectorized!(simd, self.shade_sky(tile));
                    }
                    if let Some(clouds) = clouds {
                        let Tile { depths, clear_sky, colors, .. } = tile;
                        vectorized!(
                            simd,
                            clouds.composite(
                                grid,
                                [column, strip * TILE_ROWS],
                                depths,
                                clear_sky,
                                colors,
                            )
                        );
                    }
                    self.store(tile, pixels, column, width);
                }
            }
        })
    }

    #[inline(always)]
    fn shade_ground<S: Simd>(&self, tile: &mut Tile<S>, work: &mut Work<S>, corner: [usize; 2]) {
        let simd = tile.simd();
        vectorized!(simd, self.rays.locate(tile, corner));
        let layer = match &self.mist {
            Some(mist) => vectorized!(simd, mist.gather(tile, &self.rays, corner)),
            None => None,
        };
        if !matches!(&layer, Some(layer) if layer.is_opaque()) {
            if let Some(shadows) = &self.cloud_shadows {
                let reader = (&mut tile.sampler, &mut tile.texels[0]);
                tile.through_clouds = vectorized!(
                    simd,
                    shadows.cast(
                        reader,
                        corner,
                        &tile.depths,
                        #[inline(always)]
                        |row| tile.footprints[row].0,
                    )
                );
            }
            // Off the map the ground is blurred, but neither the clouds' shadows nor the waves are.
            let sharp =
                layer.as_ref().map(|it| std::mem::replace(&mut tile.footprints, it.footprints));
            vectorized!(simd, self.ground.shade(tile, work));
            if let Some(sharp) = sharp {
                tile.footprints = sharp;
            }
            if let Some(water) = &self.water {
                vectorized!(simd, water.apply(tile));
            }
            if let Some(lamplight) = &self.lamplight {
                vectorized!(simd, lamplight.apply(tile, corner));
            }
        }
        if let (Some(mist), Some(layer)) = (&self.mist, &layer) {
            vectorized!(simd, mist.composite(tile, layer));
        }
        if let Some(haze) = &self.haze {
            vectorized!(simd, haze.apply(tile));
        }
    }

    #[inline(always)]
    fn shade_sky<S: Simd>(&self, tile: &mut Tile<S>) {
        for row in 0..TILE_ROWS {
            let sky = match &self.bodies {
                Some(bodies) => bodies.shine(tile.directions[row], tile.clear_sky[row]),
                None => tile.clear_sky[row],
            };
            tile.colors[row] = tile.colors[row].replace(tile.is_sky[row], sky);
        }
    }

    #[inline(always)]
    fn store<S: Simd>(&self, tile: &Tile<S>, pixels: &mut [u32], column: usize, width: usize) {
        for (row, pixels) in pixels.chunks_mut(width).enumerate() {
            let halves =
                (tile.colors[row] + (tile.dither[row] - q(0.5)) * self.dither_range).to_pixels();
            for (half, pixels) in halves.into_iter().zip(pixels[column..].chunks_mut(S::u32s::LEN))
            {
                store(half, pixels);
            }
        }
    }
}

/// Returns whether the tile has any ground, and whether it has any sky.
#[inline(always)]
fn load_depths<S: Simd>(tile: &mut Tile<S>, depths: &[u32], stride: usize) -> (bool, bool) {
    let simd = tile.simd();
    let mut all_sky = S::mask16s::splat(simd, true);
    let mut any_sky = !all_sky;
    for row in 0..TILE_ROWS {
        let (first, second) = depths[row * stride..][..Q15s::<S>::LEN].split_at(S::u32s::LEN);
        let [first, second] = [
            S::u32s::from_slice(simd, first) & !EDGE_MASK,
            S::u32s::from_slice(simd, second) & !EDGE_MASK,
        ];
        tile.depths[row] = [first.cast_signed(), second.cast_signed()];
        tile.is_sky[row] = first.simd_eq(SKY_DEPTH).narrow(second.simd_eq(SKY_DEPTH));
        all_sky &= tile.is_sky[row];
        any_sky |= tile.is_sky[row];
    }
    (all_sky.any_false(), any_sky.any_true())
}
