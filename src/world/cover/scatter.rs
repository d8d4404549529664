//! Stands trees and rocks on a painted landscape.

use rayon::prelude::*;

use super::rules::Rules;
use super::{Biome, Relief};
use crate::color::rgb;
use crate::field::place_of;
use crate::noise::{dice, mix, ramp};
use crate::{Object, Shape};

/// Each square of this side holds at most one object.
const PLOT_TEXELS: usize = 5;
/// Plots grow on large maps so that there are no more than this many.
const MAX_PLOTS: usize = 1_200_000;
const MAX_OBJECTS: usize = 400_000;
const TREE_CHANCE: f32 = 0.9;
const ROCK_CHANCE: f32 = 0.012;

/// The trees and rocks for a relief. Positions are in texels.
pub fn scatter(relief: &Relief, biome: Biome) -> Vec<Object> {
    let rules = &Rules::new(relief, biome.palette());
    let [width, height] = relief.size();
    let plot_texels = PLOT_TEXELS.max((width * height / MAX_PLOTS).isqrt() + 1);
    let plots = (0..height / plot_texels).into_par_iter().flat_map_iter(|row| {
        (0..width / plot_texels).filter_map(move |column| {
            let [east, south, ..] = dice(6, column, row);
            let texel = |plot, share| plot * plot_texels + (share * plot_texels as f32) as usize;
            plant(relief, rules, texel(column, east), texel(row, south))
        })
    });
    let objects: Vec<Object> = plots.collect();
    let stride = objects.len().div_ceil(MAX_OBJECTS).max(1);
    objects.into_iter().step_by(stride).collect()
}

/// What stands on one texel, if anything.
fn plant(relief: &Relief, rules: &Rules, x: usize, y: usize) -> Option<Object> {
    let palette = rules.palette;
    let around = relief.around(x, y);
    let mut site = rules.site(x, y);
    let wet = around.as_flattened().iter().any(|&level| relief.is_water(level));
    if wet || site.slope > 1.0 {
        return None;
    }
    site.patches.x = rules.woods(place_of(x, y, relief.size()));

    let [luck, kind, growth, turn] = dice(7, x, y);
    let fertile = site.altitude > 0.6 * palette.beach_line && site.altitude < 0.8 * rules.snow_line;
    let shape = if luck < TREE_CHANCE * rules.forest(&site) {
        let high = ramp(0.0, 0.2 * palette.tree_line, site.altitude);
        palette.trees[usize::from(kind < mix(0.3, 1.0, high))]
    } else if luck > 1.0 - palette.loner_chance && fertile {
        palette.loner
    } else if kind < ROCK_CHANCE && site.slope > 0.25 {
        Shape::Rock
    } else {
        return None;
    };
    let (sizes_texels, tints) = match shape {
        Shape::Conifer => ([3.5, 6.0], [0x2a5832, 0x467238]),
        Shape::Broadleaf => ([3.0, 4.8], [0x3a7030, 0x6c8e3a]),
        Shape::Palm => ([3.8, 5.8], [0x358434, 0x68a038]),
        Shape::Cactus => ([2.0, 3.4], [0x4c7840, 0x6c8c4c]),
        _ => ([0.8, 2.0], [palette.strata[0], palette.scree]),
    };
    let color = rgb(tints[0]).lerp(rgb(tints[1]), turn);
    let foot_texels = f32::from(around[1][1]) * relief.texels_per_level;
    Some(Object {
        shape,
        position: [x as f32 + 0.5, y as f32 + 0.5, foot_texels],
        size: mix(sizes_texels[0], sizes_texels[1], growth),
        yaw_degrees: 360.0 * kind,
        color: color.to_array().map(|channel| channel as u8),
    })
}
