//! Stands trees and rocks where the material map says that they belong.

use std::sync::Arc;

use glam::{DVec2, IVec2, Vec2};
use rayon::prelude::*;

use super::{attributes::AttributeSampler, materials};
use crate::{
    Terrain,
    color::rgb,
    interpolate::{mix, smoothstep},
    noise::dice,
    rect::Rect,
    terrain::{GROVE_UNITS, Plant, PlantKind, Soil, texels::MaterialTexel},
};

/// Each square of this side, in world units, holds at most one object.
const PLOT_UNITS: f64 = 3.1;
const TREE_CHANCE: f32 = 0.85;
/// A table's chances of a lone plant are for plots of this many square units.
const LONER_PLOT_AREA: f64 = 25.0;
const ROCK_CHANCE: f32 = 0.012;
/// How far inside a wood's border its ferns begin, and are thickest. They spread over grass, but
/// not over dry ground.
const THICKETS: [f32; 2] = [-0.6, -0.1];
const OASIS_THICKETS: [f32; 2] = [-0.1, 0.1];
/// What is left of a fern's colour under the trees, whose shadows fall only on the ground.
const UNDERSTOREY: f32 = 0.72;
/// From this fraction of the way up the map, or lower under a low tree line, grow the trees of high
/// ground.
const HIGH_GROUND: f32 = 0.11;
/// Nothing stands on ground that is burnt more than this.
const MOST_BURN: f32 = 0.2;
/// Nor this near to bare ground, which its crown would hide.
pub const CLEARANCE_UNITS: f64 = 1.5;
/// Fewer groves than twice this are planted on the caller's thread.
const LEAST_SHARED_GROVES: usize = 32;

/// Plants anew, in full light, every grove that touches a rectangle of the relief.
pub fn replant(terrain: &mut Terrain, sampler: AttributeSampler, rect: Rect) {
    let [north_west, south_east] = sampler.relief.corners(rect);
    let squares: Vec<_> = terrain.plants.squares_between(north_west, south_east).texels().collect();
    let groves: Vec<_> = (squares.par_iter().with_min_len(LEAST_SHARED_GROVES))
        .map(|&square| grove(terrain, sampler, square))
        .collect();
    let plants = Arc::make_mut(&mut terrain.plants);
    squares.into_iter().zip(groves).for_each(|(square, grove)| plants.replant(square, grove));
}

fn grove(terrain: &Terrain, sampler: AttributeSampler, square: IVec2) -> Vec<Plant> {
    let plot_at = |square: IVec2| (square.as_dvec2() * GROVE_UNITS / PLOT_UNITS).as_ivec2();
    let on_map = Rect::whole(terrain.extent.map(|side| (side / PLOT_UNITS) as usize));
    let plots = Rect { first: plot_at(square), end: plot_at(square + 1) + 1 }.within(on_map);
    let plant = |plot: IVec2| {
        let [east, south, ..] = dice(6, plot.x as usize, plot.y as usize);
        let foot = (plot.as_vec2() + Vec2::new(east, south)).as_dvec2() * PLOT_UNITS;
        ((foot / GROVE_UNITS).as_ivec2() == square).then(|| plant(terrain, sampler, plot, foot))?
    };
    plots.texels().filter_map(plant).collect()
}

/// What stands on one plot, if anything.
fn plant(terrain: &Terrain, sampler: AttributeSampler, plot: IVec2, foot: DVec2) -> Option<Plant> {
    let (tuning, scenery) = (&sampler.classifier.tuning, terrain.scenery);
    let [.., tone, turn] = dice(6, plot.x as usize, plot.y as usize);
    let [luck, kind, growth, _] = dice(7, plot.x as usize, plot.y as usize);
    let texel = (foot / sampler.relief.texel_units).as_usizevec2();
    let spot = sampler.spot(texel.x, texel.y);
    let materials @ MaterialTexel { rock, growth: snow_or_forest, dryness } =
        materials::materials(sampler.classifier.borders(&spot.attributes), &spot);
    // Ice on the water is ground too, but nothing lies on it.
    let least_shore = if scenery.soil == Soil::Ice { 0.3 } else { 0.14 };
    let normals = materials::normals(sampler.classifier, &spot);
    let is_wet = normals.shore < least_shore || spot.wetness > 0.5;
    if is_wet || spot.is_new_land || rock > 0.1 || spot.burn > MOST_BURN {
        return None;
    }

    let forest = materials.forest();
    let loner_chance = tuning.loner_chance * (PLOT_UNITS * PLOT_UNITS / LONER_PLOT_AREA) as f32;
    let is_tree = luck < TREE_CHANCE * smoothstep(-0.16, 0.14, forest);
    let is_loner =
        1.0 - luck + (kind - 0.5) / 256.0 < loner_chance && snow_or_forest < 0.1 && rock < -0.1;
    let is_rock = kind < ROCK_CHANCE * smoothstep(-0.8, -0.1, rock);
    let [none, all] = if scenery.soil == Soil::Grass { THICKETS } else { OASIS_THICKETS };
    let is_thicket = tone < tuning.thicket_chance * smoothstep(none, all, forest);
    if !(is_tree || is_loner || is_rock || is_thicket) {
        return None;
    }
    let mut around = Rect::of_texel(IVec2::ZERO).grown(1).texels();
    if around
        .any(|way| terrain.is_bare_at(foot + way.as_dvec2().normalize_or_zero() * CLEARANCE_UNITS))
    {
        return None;
    }
    let height = terrain.height_at(foot.x, foot.y);
    let kind = if is_tree {
        let [lowest, highest] = terrain.height_range();
        let high = smoothstep(
            0.0,
            (0.22 * tuning.tree_line).min(HIGH_GROUND),
            ((height - lowest) / (highest - lowest)) as f32,
        );
        tuning.trees[usize::from(kind < mix(0.25, 0.97, high))]
    } else if is_loner {
        tuning.loner
    } else if is_rock {
        PlantKind::Rock
    } else {
        PlantKind::Fern
    };
    let (sizes_units, tints) = match kind {
        PlantKind::Conifer => ([3.6, 6.8], [0x34583a, 0x587438]),
        PlantKind::Broadleaf => ([3.2, 5.6], [0x386428, 0x708434]),
        PlantKind::Palm => ([3.6, 5.8], [0x3c7028, 0x70903a]),
        PlantKind::JungleTree => ([4.0, 6.8], [0x285c2c, 0x5c8830]),
        PlantKind::Fern => ([1.0, 2.2], [0x306c28, 0x609030]),
        PlantKind::Cactus => ([1.8, 3.2], [0x4c7044, 0x6c8450]),
        _ => ([0.3, 1.1], [scenery.strata[0], scenery.scree]),
    };
    // Trees are smaller and paler where the forest thins out.
    let vigour = if is_tree { mix(0.7, 1.0, smoothstep(-0.15, 0.25, forest)) } else { 1.0 };
    let color = rgb(tints[0]).lerp(rgb(tints[1]), (tone * tone + 0.4 * dryness).clamp(0.0, 1.0));
    let size = mix(sizes_units[0], sizes_units[1], growth) * vigour;
    let under_trees = if kind == PlantKind::Fern { smoothstep(-0.16, 0.14, forest) } else { 0.0 };
    let color =
        (color * mix(1.0, UNDERSTOREY, under_trees)).to_array().map(|channel| channel as u8);
    let plant = Plant {
        kind,
        foot: foot.extend(height).as_vec3(),
        height_units: size,
        yaw_degrees: 360.0 * turn,
        color,
        sunlight: u8::MAX,
    };
    Some(plant.bedded(normals.packed_normal))
}
