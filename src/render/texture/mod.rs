//! Textures, and how pixels read them and the maps. build.rs makes them, with the code in `make`.

pub mod catalogue;
mod sampler;
mod tiling;

use std::sync::LazyLock;

pub use catalogue::Grain;
#[cfg(test)]
pub use sampler::KEY_ROWS;
pub use sampler::{Atlas, Phases, Sampler, Spot, TILE_ROWS, Texels};
pub use tiling::Tiling;

use crate::{
    raster::{Edge, Raster},
    terrain::Mipmap,
};

macro_rules! made {
    ($file:literal, $side:expr) => {
        LazyLock::new(|| unpack(include_bytes!(concat!(env!("OUT_DIR"), $file)), $side))
    };
}

/// A page for each [`Grain`].
pub static GRAINS: LazyLock<Mipmap<u32>> = made!("/grains", catalogue::SIDE);
/// From the lowest byte up: the slopes of the clouds' density east and south, the density, and its
/// mean around.
pub static CLOUDS: LazyLock<Mipmap<u32>> = made!("/clouds", catalogue::CLOUD_SIDE);
/// From the lowest byte up: the swell here and a page higher, and at both how much more is overhead.
pub static BILLOWS: LazyLock<Mipmap<u32>> = made!("/billows", catalogue::BILLOW_SIDE);
/// The pages of each [`catalogue::Species`].
pub static SPRITES: LazyLock<Mipmap<u32>> = made!("/sprites", catalogue::SIDE);

/// Lays the textures out now, so that no frame has to wait for them.
pub fn prepare() {
    for texture in [&GRAINS, &CLOUDS, &BILLOWS, &SPRITES] {
        LazyLock::force(texture);
    }
}

fn unpack(bytes: &[u8], side: usize) -> Mipmap<u32> {
    let page = |texels: &[[u8; 4]]| Raster {
        width: side,
        height: side,
        values: texels.iter().copied().map(u32::from_le_bytes).collect(),
    };
    Mipmap::of_pages(bytes.as_chunks().0.chunks(side * side).map(page).collect(), Edge::Wrap)
}
