//! Stands trees and rocks where the cover map says that they belong.

use glam::Vec2;
use rayon::prelude::*;

use super::{Biome, MaterialMaps};
use crate::{
    Object, Shape, Terrain,
    color::rgb,
    noise::{dice, mix, ramp},
    terrain::{SNOW_AND_FOREST_MARGIN, Soil},
};

/// Each square of this side, in world units, holds at most one object.
const PLOT_UNITS: f64 = 3.1;
const TREE_CHANCE: f32 = 0.85;
/// The palette's chances of a lone plant are for plots of this many square units.
const LONER_PLOT_AREA: f64 = 25.0;
const ROCK_CHANCE: f32 = 0.012;

pub fn scatter(terrain: &Terrain, maps: &MaterialMaps, biome: Biome) -> Vec<Object> {
    let [columns, rows] = terrain.extent.map(|side| (side / PLOT_UNITS) as usize);
    let plots = (0..rows).into_par_iter().flat_map_iter(|row| {
        (0..columns).filter_map(move |column| plant(terrain, maps, biome, column, row))
    });
    plots.collect()
}

/// What stands on one plot, if anything.
fn plant(
    terrain: &Terrain,
    maps: &MaterialMaps,
    biome: Biome,
    column: usize,
    row: usize,
) -> Option<Object> {
    let palette = biome.palette();
    let [east, south, tone, turn] = dice(6, column, row);
    let [luck, kind, growth, _] = dice(7, column, row);
    let foot = Vec2::new(column as f32 + east, row as f32 + south).as_dvec2() * PLOT_UNITS;
    let [x, y] = [0, 1]
        .map(|axis| (foot[axis] / terrain.extent[axis] * maps.form.size()[axis] as f64) as usize);
    let index = y * maps.form.width + x;
    let signed = |texel: u32| texel.to_le_bytes().map(|byte| f32::from(byte) / 128.0 - 1.0);
    let [rock, snow_or_forest, dryness, _] = signed(maps.cover.values[index]);
    let [.., shore] = signed(maps.form.values[index]);
    // Ice on the water is ground too, but nothing lies on it.
    let least_shore = if biome.scenery().soil == Soil::Ice { 0.3 } else { 0.14 };
    if shore < least_shore || rock > 0.1 {
        return None;
    }

    let forest = -snow_or_forest - SNOW_AND_FOREST_MARGIN;
    let loner_chance = palette.loner_chance * (PLOT_UNITS * PLOT_UNITS / LONER_PLOT_AREA) as f32;
    let is_tree = luck < TREE_CHANCE * ramp(-0.16, 0.14, forest);
    let is_loner =
        1.0 - luck + (kind - 0.5) / 256.0 < loner_chance && snow_or_forest < 0.1 && rock < -0.1;
    let is_rock = kind < ROCK_CHANCE * ramp(-0.8, -0.1, rock);
    if !(is_tree || is_loner || is_rock) {
        return None;
    }
    let height = terrain.height_at(foot.x, foot.y);
    let shape = if is_tree {
        let [lowest, highest] = terrain.height_range();
        let high =
            ramp(0.0, 0.22 * palette.tree_line, ((height - lowest) / (highest - lowest)) as f32);
        palette.trees[usize::from(kind < mix(0.25, 0.97, high))]
    } else if is_loner {
        palette.loner
    } else {
        Shape::Rock
    };
    let (sizes_units, tints) = match shape {
        Shape::Conifer => ([3.6, 6.8], [0x34583a, 0x587438]),
        Shape::Broadleaf => ([3.2, 5.6], [0x386428, 0x708434]),
        Shape::Palm => ([3.6, 5.8], [0x3c7028, 0x70903a]),
        Shape::Cactus => ([1.8, 3.2], [0x4c7044, 0x6c8450]),
        _ => ([0.3, 1.1], [biome.scenery().strata[0], biome.scenery().scree]),
    };
    // Trees are smaller and paler where the forest thins out.
    let vigour = if is_tree { mix(0.7, 1.0, ramp(-0.15, 0.25, forest)) } else { 1.0 };
    let color = rgb(tints[0]).lerp(rgb(tints[1]), (tone * tone + 0.4 * dryness).clamp(0.0, 1.0));
    let size = mix(sizes_units[0], sizes_units[1], growth) * vigour;
    let color = color.to_array().map(|channel| channel as u8);
    let object = Object::new(shape, foot.extend(height).as_vec3().into(), size, color);
    Some(Object { yaw_degrees: 360.0 * turn, ..object })
}
