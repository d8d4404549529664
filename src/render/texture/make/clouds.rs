//! The clouds' two textures: a map of where they stand, and a block of the billows that shape them.

use super::{
    Page,
    catalogue::{BILLOW_PAGES, BILLOW_SIDE, CLOUD_SIDE},
    pattern::Pattern,
};
use crate::{color::signed_bytes, noise::dice};

/// Swells of weather across the map, and their strengths. The last are single clouds.
const WEATHER: [(usize, f32); 3] = [(6, 0.25), (17, 0.3), (43, 0.8)];
/// Domes across the map, and their strengths.
const TURRETS: [(usize, f32); 3] = [(31, 0.35), (67, 0.35), (131, 0.14)];
/// Balls along a side of the block, and their strengths.
const BALLS: [(usize, f32); 4] = [(4, 1.0), (10, 0.85), (20, 0.6), (42, 0.42)];
/// Above this, a cloud's density levels off towards 1.
const KNEE: f32 = 0.6;

pub fn map() -> Page {
    let swells = WEATHER
        .iter()
        .zip(3..)
        .map(|(&(count, strength), seed)| Pattern::noise(CLOUD_SIDE, seed, [count; 2]) * strength);
    let domes = TURRETS.iter().zip(7..).map(|(&(count, strength), seed)| {
        let cells = Pattern::cells(CLOUD_SIDE, seed, [count; 2], 0.7);
        Pattern::of_cells(&cells, |cell| -cell.offset.length_squared()).standard() * strength
    });
    let sum = swells.chain(domes).reduce(|sum, layer| sum + layer).expect("there are layers");
    let density = (sum.standard() * 0.4).map(|density| {
        let excess = (density - KNEE).max(0.0);
        density - excess + excess / (1.0 + excess / (2.0 * (1.0 - KNEE)))
    });
    let smooth = density.blurred(2);
    let [east, south] =
        [(1, 0), (0, 1)].map(|(x, y)| (smooth.shifted(x, y) - smooth.shifted(-x, -y)) * 3.0);
    let around = density.blurred(4);
    let channels = [east, south, density, around];
    let texel = |index| signed_bytes(channels.each_ref().map(|of| of.values[index]));
    (0..CLOUD_SIDE * CLOUD_SIDE).map(texel).collect()
}

pub fn billows() -> Vec<Page> {
    const AREA: usize = BILLOW_SIDE * BILLOW_SIDE;
    let layers = BALLS.iter().zip(1..).map(|(&(count, strength), seed)| {
        Pattern { side: BILLOW_SIDE, values: gaps(seed, count) } * -strength
    });
    let swell = layers.reduce(|sum, layer| sum + layer).expect("there are layers").standard();
    let at = |index: usize, pages_up: usize| {
        swell.values[(index + pages_up * AREA) % (BILLOW_PAGES * AREA)]
    };
    let overhang = |index| at(index, 1) + at(index, 2) + at(index, 4) - 3.0 * at(index, 0);
    let texel = |index| {
        let [lower, upper] = [0.12 * overhang(index), 0.12 * overhang(index + AREA)];
        signed_bytes([at(index, 0) / 3.0, at(index, 1) / 3.0, lower, upper])
    };
    (0..BILLOW_PAGES).map(|page| (page * AREA..(page + 1) * AREA).map(texel).collect()).collect()
}

/// For each voxel, the square of its distance from the nearest of some strewn points, in their
/// spacings and up to 1. There are `count` of them along a side.
fn gaps(seed: u32, count: usize) -> Vec<f32> {
    let mut gaps = vec![1.0_f32; BILLOW_PAGES * BILLOW_SIDE * BILLOW_SIDE];
    let spacing = BILLOW_SIDE as f32 / count as f32;
    for number in 0..count.pow(3) * BILLOW_PAGES / BILLOW_SIDE {
        let (cell, dice) =
            ([1, count, count * count].map(|by| number / by % count), dice(seed, number, 0));
        // Along each axis: the voxels in reach, and their squared distances.
        let [columns, rows, pages] = [0, 1, 2].map(|axis| -> Vec<(usize, f32)> {
            let side = [BILLOW_SIDE, BILLOW_SIDE, BILLOW_PAGES][axis];
            let centre = (cell[axis] as f32 + dice[axis]) * spacing + side as f32;
            let square =
                |at: usize| (at as f32 - centre) * (at as f32 - centre) / (spacing * spacing);
            let reach = (centre - spacing) as usize + 1..=(centre + spacing) as usize;
            reach.map(|at| (at % side, square(at))).collect()
        });
        for &(page, up) in &pages {
            for &(row, south) in rows.iter().filter(|row| up + row.1 < 1.0) {
                let line = &mut gaps[(page * BILLOW_SIDE + row) * BILLOW_SIDE..];
                for &(column, east) in &columns {
                    line[column] = line[column].min(up + south + east);
                }
            }
        }
    }
    gaps
}
