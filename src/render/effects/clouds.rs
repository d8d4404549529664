//! The clouds' texture.

use std::sync::LazyLock;

use crate::{
    raster::{Edge, Raster},
    terrain::Grid,
};

pub const SIDE: usize = 512;
const COARSEST_CELLS: usize = 8;
/// Each octave's strength as a share of the one before.
const ROUGHNESS: f32 = 0.58;

/// Seamless fractal noise about 32768. Clouds are where it is high.
pub static DENSITY: LazyLock<Grid<u16>> = LazyLock::new(|| {
    let mut noise = Raster::from_fn(COARSEST_CELLS, COARSEST_CELLS, |x, y| scatter(x, y, 0));
    let mut strength = 1.0;
    while noise.width < SIDE {
        noise = double(&double(&noise));
        strength *= ROUGHNESS;
        let side = noise.width;
        for (index, value) in noise.values.iter_mut().enumerate() {
            *value += strength * scatter(index % side, index / side, side);
        }
    }
    Grid::new(&noise.map(|value| (32_768.0 + 20_000.0 * value) as u16), Edge::Wrap)
});

/// Stretches the rows smoothly to twice their length and turns them into columns.
fn double(noise: &Raster<f32>) -> Raster<f32> {
    Raster::from_fn(noise.height, noise.width * 2, |row, along| {
        let nearest = along / 2;
        let other =
            (nearest + if along % 2 == 0 { noise.width - 1 } else { 1 }) & (noise.width - 1);
        0.75 * noise.row(row)[nearest] + 0.25 * noise.row(row)[other]
    })
}

/// A repeatable value from −1 to 1.
fn scatter(x: usize, y: usize, octave: usize) -> f32 {
    let mut bits = (x as u64) << 40 | (y as u64) << 20 | (octave as u64 + 3);
    for _ in 0..2 {
        bits = (bits ^ bits >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }
    (bits >> 32) as i32 as f32 / i32::MAX as f32
}
