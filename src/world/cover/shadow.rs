//! Soft cast shadows, in one sweep away from the sun.

use rayon::prelude::*;

use super::Relief;
use crate::Sun;
use crate::noise::{mix, ramp};
use crate::raster::{Edge, Raster};

/// How much steeper and shallower than its centre the rays from the sun's rim fall.
const SUN_SPREAD: f32 = 0.09;
/// The least depth of a shadow's soft edge, which hides the texel grid.
const PENUMBRA_TEXELS: f32 = 0.6;

/// The share of the sun that each texel sees, from 0 to 255.
pub fn sunlight(relief: &Relief, sun: Sun) -> Raster<u8> {
    let towards = sun.direction().as_vec3();
    if towards.x.abs() > towards.y.abs() {
        let turned = [towards.y, towards.x, towards.z];
        let light = sweep(&Relief { levels: &transpose(relief.levels), ..*relief }, turned);
        transpose(&light)
    } else {
        sweep(relief, towards.to_array())
    }
}

/// Carries the shadows' upper surface from row to row. The sun is nearer north or south than east
/// or west, so a ray drifts by at most one column in a row.
fn sweep(relief: &Relief, [east, south, up]: [f32; 3]) -> Raster<u8> {
    let Relief { levels, texels_per_level, edge, .. } = *relief;
    let (width, height) = (levels.width, levels.height);
    let run = south.abs().max(1e-6);
    let (drift, fall_texels) = (east.abs() / run, up / run);
    let falls_texels = [1.0 + SUN_SPREAD, 1.0 - SUN_SPREAD].map(|spread| fall_texels * spread);

    // Start far enough beyond the edge to catch every shadow that reaches into the map.
    let (lowest, highest) = relief.level_range();
    let longest_shadow = f32::from(highest - lowest) * texels_per_level / falls_texels[1];
    let run_up = (longest_shadow as usize).min(2 * width.max(height)) as isize + 1;

    // A mirrored map repeats after two widths, and its other half casts other shadows.
    let period = if edge == Edge::Wrap { width } else { 2 * width };
    let mut ground = vec![0.0; period];
    let mut ceilings = [(); 2].map(|()| vec![0.0; period]);
    let mut sunward = vec![0.0; period];
    let mut light = vec![0; width * height];
    for step in -run_up..height as isize {
        let y = edge.resolve(if south < 0.0 { step } else { height as isize - 1 - step }, height);
        let row = levels.row(y);
        for (ground, &level) in ground.iter_mut().zip(row.iter().chain(row.iter().rev())) {
            *ground = f32::from(level) * texels_per_level;
        }
        for (ceiling, fall) in ceilings.iter_mut().zip(falls_texels) {
            let shift = if east > 0.0 { 1 } else { period - 1 };
            sunward[..period - shift].copy_from_slice(&ceiling[shift..]);
            sunward[period - shift..].copy_from_slice(&ceiling[..shift]);
            for ((ceiling, &sunward), &ground) in ceiling.iter_mut().zip(&sunward).zip(&ground) {
                *ceiling = (mix(*ceiling, sunward, drift) - fall).max(ground);
            }
        }
        if step >= 0 {
            let [umbra, penumbra] = &ceilings;
            for (x, light) in light[y * width..][..width].iter_mut().enumerate() {
                let depth = penumbra[x] - ground[x];
                let soft_depth = penumbra[x] - umbra[x] + PENUMBRA_TEXELS;
                *light = (255.0 * ramp(soft_depth, 0.0, depth)) as u8;
            }
        }
    }
    Raster { width, height, values: light }
}

fn transpose<T: Copy + Default + Send + Sync>(source: &Raster<T>) -> Raster<T> {
    // Several columns at a time, to use the whole of each cache line that is read.
    const COLUMNS: usize = 16;
    let (width, height) = (source.height, source.width);
    let mut values = vec![T::default(); width * height];
    values.par_chunks_mut(width * COLUMNS).enumerate().for_each(|(band, rows)| {
        for x in 0..width {
            for (y, &value) in source.row(x)[band * COLUMNS..].iter().take(COLUMNS).enumerate() {
                rows[y * width + x] = value;
            }
        }
    });
    Raster { width, height, values }
}
