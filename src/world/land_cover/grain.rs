//! A tile of texel-scale detail, which repeats across the map.

use std::sync::LazyLock;

use glam::{Vec2, Vec4};

use crate::field::place_of;
use crate::noise::{Noise, dice};
use crate::raster::{Edge, Raster};

/// Detail this fine shows neither its repeats nor a seam where the map cuts the tile short.
const TILE_TEXELS: usize = 256;

/// The detail at one texel. Each part runs from about −1 to 1.
#[derive(Clone, Copy, Default)]
pub struct Grain {
    /// Frays the borders between kinds of ground.
    pub fray: f32,
    /// Lightens and darkens rough ground.
    pub mottle: f32,
    /// The gradient of bumps too small for the height map.
    pub bump: Vec2,
}

/// At any texel of a map.
#[inline]
pub fn at(x: usize, y: usize) -> Grain {
    static TILE: LazyLock<Raster<Grain>> = LazyLock::new(tile);
    TILE.row(y % TILE_TEXELS)[x % TILE_TEXELS]
}

/// Made on one thread, since the pool's own may be waiting for it.
fn tile() -> Raster<Grain> {
    const SIZE: [usize; 2] = [TILE_TEXELS; 2];
    let (clumps, creases) = (Noise::spaced(4, 4.3, SIZE), Noise::spaced(5, 9.0, SIZE));
    let bumps = Raster::from_fn(TILE_TEXELS, TILE_TEXELS, |x, y| {
        creases.fractal(place_of(x, y, SIZE), 2, 0.7).abs()
    });
    Raster::from_fn(TILE_TEXELS, TILE_TEXELS, |x, y| {
        let speckle = Vec4::from(dice(5, x, y)) - 0.5;
        let fray = clumps.at(place_of(x, y, SIZE)) + 0.8 * speckle.x;
        let bump = |east, south| bumps.at(x as isize + east, y as isize + south, Edge::Wrap);
        let rise = Vec2::new(bump(1, 0) - bump(-1, 0), bump(0, 1) - bump(0, -1));
        Grain {
            fray,
            mottle: 0.4 * fray + 0.9 * speckle.y + 0.7 * (bump(0, 0) - 0.35),
            bump: 0.8 * rise + 0.8 * Vec2::new(speckle.z, speckle.w),
        }
    })
}
