//! The shadows of trees and rocks, and the light on them.
//!
//! Shades are added up, so that no texel depends on the order of the plants round it.

use std::sync::Arc;

use glam::{DVec2, IVec2, Vec2, Vec3};

use super::{relief::Relief, shadow::Shadows};
use crate::{
    Edge, Sun, Terrain,
    interpolate::smoothstep,
    raster::Raster,
    rect::Rect,
    terrain::{Plant, PlantKind},
};

/// The fraction of the light that the thick of a crown stops.
const THICKNESS: f32 = 0.82;
/// A low sun's shadows end at this many times a plant's height.
const LONGEST: f32 = 2.5;
/// No shadow, with its crown's width, reaches farther from a plant's foot than this many heights.
const REACH: f32 = LONGEST + 0.9;

/// How much of the sky a plant hides from the texel at its foot, in the normal map's own steps, if it
/// is as wide as the texel.
const OCCLUSION: f32 = 95.0;
pub const OCCLUSION_REACH_TEXELS: i32 = 1;

/// No plant shades a texel that is farther from its foot, or takes its light from one.
pub fn reach_texels(terrain: &Terrain, relief: &Relief) -> i32 {
    let units = f64::from(REACH * terrain.plants.tallest_units);
    if units > 0.0 { (units / relief.texel_units.min_element()) as i32 + 3 } else { 0 }
}

/// The plants within so many texels of a rectangle, those across a wrapped edge moved beside it.
fn plants_round<'a>(
    terrain: &'a Terrain,
    relief: &Relief,
    rect: Rect,
) -> impl Iterator<Item = Plant> + use<'a> {
    let [north_west, south_east] = relief.corners(rect);
    let copies = Rect::of_texel(IVec2::ZERO).grown(i32::from(terrain.edge == Edge::Wrap));
    copies.texels().flat_map(move |copy| {
        let shift = copy.as_dvec2() * DVec2::from(terrain.extent);
        let groves = terrain.plants.groves_between(north_west - shift, south_east - shift);
        let moved =
            move |plant: &Plant| Plant { foot: plant.foot + shift.as_vec2().extend(0.0), ..*plant };
        groves.flat_map(|grove| &grove.plants).map(moved)
    })
}

fn index_in(rect: Rect, texel: IVec2) -> usize {
    let from_corner = (texel - rect.first).as_usizevec2();
    from_corner.y * rect.size()[0] + from_corner.x
}

/// Darkens a rectangle of the normal map at each plant's foot.
pub fn occlude(terrain: &Terrain, relief: &Relief, rect: Rect, normals: &mut Raster<u32>) {
    let texel_units = relief.texel_units.as_vec2();
    for plant in plants_round(terrain, relief, rect.grown(OCCLUSION_REACH_TEXELS)) {
        let foot = plant.foot.truncate() / texel_units - 0.5;
        let depth = OCCLUSION * (0.25 * plant.height_units / texel_units.x).min(1.0);
        let first = foot.floor().as_ivec2();
        for corner in (Rect { first, end: first + 2 }).within(rect).texels() {
            let texel = &mut normals.values[index_in(rect, corner)];
            let fraction = (1.0 - (corner.as_vec2() - foot).abs()).element_product().sqrt();
            let mut bytes = texel.to_le_bytes();
            bytes[2] = bytes[2].saturating_sub((depth * fraction) as u8);
            *texel = u32::from_le_bytes(bytes);
        }
    }
}

/// Gives the plants of every grove that touches a rectangle their fraction of the key light.
pub fn light_plants(terrain: &mut Terrain, relief: &Relief, shadows: &Shadows, rect: Rect) {
    let towards = shadows.sun.direction().as_vec3().truncate();
    let [north_west, south_east] = relief.corners(rect);
    for square in terrain.plants.squares_between(north_west, south_east).texels() {
        for plant in &mut Arc::make_mut(&mut terrain.plants).grove_mut(square).plants {
            // A crown sees the sun as the ground does on which its shadow falls.
            let light = |behind: f32| {
                let point = plant.foot.truncate() - towards * (behind * plant.height_units);
                let texel = (point / relief.texel_units.as_vec2()).floor().as_ivec2();
                u16::from(shadows.sunlight_at(texel))
            };
            plant.sunlight = ((light(-0.3) + light(0.2) + light(0.7)) / 3) as u8;
        }
    }
}

/// For each texel of a rectangle, the fraction of the sun that crowns stop, in 255ths.
pub fn shade(terrain: &Terrain, relief: &Relief, sun: Sun, rect: Rect) -> Raster<u8> {
    let [width, height] = rect.size();
    let mut shade = Raster { width, height, values: vec![0_u8; width * height] };
    let towards = sun.direction().as_vec3();
    let texel_units = relief.texel_units.as_vec2();
    let base = terrain.altitudes.base as f32;
    let units_per_level = terrain.altitudes.units_per_level as f32;
    for plant in plants_round(terrain, relief, rect.grown(reach_texels(terrain, relief))) {
        // Each crown is an ellipsoid: the height of its centre, and its radii across and up.
        let [height, across, up] = match plant.kind {
            PlantKind::Conifer => [0.42, 0.17, 0.42],
            PlantKind::Broadleaf => [0.6, 0.36, 0.32],
            PlantKind::JungleTree => [0.6, 0.42, 0.36],
            PlantKind::Palm => [0.8, 0.3, 0.14],
            PlantKind::Cactus => [0.5, 0.09, 0.45],
            _ => [0.3, 0.7, 0.55],
        }
        .map(|fraction| fraction * plant.height_units);
        let centre = plant.foot + Vec3::Z * height;
        // A shadow that is narrower than a texel is spread over one, and is fainter for it.
        let spread = across.max(0.6 * texel_units.x);
        let strength = 255.0 * THICKNESS * (across / spread).sqrt().sqrt();
        let inverse_radii = Vec3::new(spread, spread, up.max(0.4 * texel_units.x)).recip();
        let ray = (towards * inverse_radii).normalize();

        let tip = centre.truncate()
            - towards.truncate() * ((height + up) / towards.z).min(LONGEST * plant.height_units);
        let texel_at = |point: Vec2| (point / texel_units).floor().as_ivec2();
        let first = texel_at(centre.truncate().min(tip) - 1.2 * spread);
        let end = texel_at(centre.truncate().max(tip) + 1.2 * spread) + 1;
        for texel in (Rect { first, end }).within(rect).texels() {
            let level = relief.cells.row(texel.y as usize)[texel.x as usize].level;
            let ground = (texel.as_vec2() + 0.5) * texel_units;
            let way =
                (centre - ground.extend(base + f32::from(level) * units_per_level)) * inverse_radii;
            let along = way.dot(ray).max(0.0);
            let stopped = strength * smoothstep(1.7, 0.4, way.length_squared() - along * along);
            let sum = &mut shade.values[index_in(rect, texel)];
            *sum = sum.saturating_add(stopped as u8);
        }
    }
    shade
}
