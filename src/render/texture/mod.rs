//! Textures that repeat: how they are made, and how a tile of pixels reads them and the maps.

mod pages;
mod pattern;
mod sampler;
mod tiling;

pub use pages::{CLOUDS, GRAINS, Grain};
pub use sampler::{Atlas, Phases, Sampler, Spot, TILE_ROWS, Texels};
pub use tiling::Tiling;

/// Makes the textures now, so that no frame has to wait for them.
pub fn prepare() {
    pages::prepare();
}
