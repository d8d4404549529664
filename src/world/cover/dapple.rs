//! The shadows of trees and rocks.

use glam::{Vec2, Vec3};

use crate::{Object, Shape, Terrain, noise::ramp, raster::Raster};

/// The share of the light that the thick of a crown stops.
const THICKNESS: f32 = 0.88;
/// A low sun's shadows end at this many times an object's height.
const LONGEST: f32 = 2.5;

/// How much of the sky an object hides from the texel at its foot, in the form map's own steps, if
/// it is as wide as the texel.
const OCCLUSION: f32 = 95.0;

/// Darkens the form map at each object's foot.
pub fn occlude(terrain: &Terrain, objects: &[Object], form: &mut Raster<u32>) {
    let texels_per_unit = form.width as f32 / terrain.extent[0] as f32;
    for object in objects {
        let foot = Vec3::from(object.position).truncate() * texels_per_unit - 0.5;
        let depth = OCCLUSION * (0.25 * object.size * texels_per_unit).min(1.0);
        for corner in [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|corner| foot.floor() + corner)
        {
            let row = terrain.edge.resolve(corner.y as isize, form.height);
            let texel = &mut form.values
                [row * form.width + terrain.edge.resolve(corner.x as isize, form.width)];
            let share = (1.0 - (corner - foot).abs()).element_product().sqrt();
            let mut bytes = texel.to_le_bytes();
            bytes[2] = bytes[2].saturating_sub((depth * share) as u8);
            *texel = u32::from_le_bytes(bytes);
        }
    }
}

/// The share of the key light that reaches each object, from the terrain's own shadows.
pub fn light_on_objects(terrain: &Terrain, sunlight: &Raster<u8>) -> Vec<u8> {
    let towards = terrain.sun.key_light().direction().as_vec3().truncate();
    let texels_per_unit = sunlight.width as f32 / terrain.extent[0] as f32;
    let light = |object: &Object| {
        // A crown sees the sun as the ground does on which its shadow falls.
        let at = |behind: f32| {
            let texel = (Vec3::from(object.position).truncate() - towards * (behind * object.size))
                * texels_per_unit;
            u16::from(sunlight.at(texel.x as isize, texel.y as isize, terrain.edge))
        };
        ((at(-0.3) + at(0.2) + at(0.7)) / 3) as u8
    };
    terrain.plants.objects.iter().map(light).collect()
}

/// Darkens each texel from which the key light is seen through a crown.
pub fn dapple(terrain: &Terrain, relief: &Raster<u16>, sunlight: &mut Raster<u8>) {
    let towards = terrain.sun.key_light().direction().as_vec3();
    let texel_units = terrain.extent[0] as f32 / relief.width as f32;
    let base = terrain.altitudes.base as f32;
    let units_per_level = terrain.altitudes.units_per_level as f32;
    for object in terrain.plants.objects.iter() {
        // Each crown is an ellipsoid: the height of its centre, and its radii across and up.
        let [height, across, up] = match object.shape {
            Shape::Conifer => [0.42, 0.17, 0.42],
            Shape::Broadleaf => [0.6, 0.36, 0.32],
            Shape::Palm => [0.8, 0.3, 0.14],
            Shape::Cactus => [0.5, 0.09, 0.45],
            _ => [0.3, 0.7, 0.55],
        }
        .map(|share| share * object.size);
        let centre = Vec3::from(object.position) + Vec3::Z * height;
        // A shadow that is narrower than a texel is spread over one, and is fainter for it.
        let spread = across.max(0.6 * texel_units);
        let strength = THICKNESS * (across / spread).sqrt().sqrt();
        let inverse_radii = Vec3::new(spread, spread, up.max(0.4 * texel_units)).recip();
        let ray = (towards * inverse_radii).normalize();

        let tip = centre.truncate()
            - towards.truncate() * ((height + up) / towards.z).min(LONGEST * object.size);
        let reach = Vec2::splat(1.2 * spread);
        let first = ((centre.truncate().min(tip) - reach) / texel_units).floor().as_ivec2();
        let last = ((centre.truncate().max(tip) + reach) / texel_units).floor().as_ivec2();
        for y in first.y..=last.y {
            let row = terrain.edge.resolve(y as isize, relief.height) * relief.width;
            for x in first.x..=last.x {
                let index = row + terrain.edge.resolve(x as isize, relief.width);
                let ground = (Vec2::new(x as f32, y as f32) + 0.5) * texel_units;
                let way = (centre
                    - ground.extend(base + f32::from(relief.values[index]) * units_per_level))
                    * inverse_radii;
                let along = way.dot(ray).max(0.0);
                let shade = strength * ramp(1.7, 0.4, way.length_squared() - along * along);
                sunlight.values[index] = (f32::from(sunlight.values[index]) * (1.0 - shade)) as u8;
            }
        }
    }
}
