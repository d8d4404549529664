//! Draws a model that is made of dabs, from the side or from above, as a page of a sprite.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{
    Page,
    catalogue::{DARKEST_LEAF, ROOT_DEPTH, SIDE, Species},
};
use crate::color::signed_bytes;

/// Each texel is the mean of this many samples each way.
const OVERSAMPLING: usize = 2;
const SAMPLES: usize = SIDE * OVERSAMPLING;

/// A small disc that faces whoever looks at it. x is east, y towards the viewer and z up.
#[derive(Clone, Copy)]
pub struct Dab {
    pub centre: Vec3,
    pub radius: f32,
    pub normal: Vec3,
    /// Up to 1, and negative for bark.
    pub brightness: f32,
}

pub fn from_the_side(model: &[Dab], species: Species) -> Page {
    let corner = Vec2::new(-species.radius, -ROOT_DEPTH);
    draw(model, corner, Vec2::new(2.0 * species.radius, 1.0 + ROOT_DEPTH), Vec3::xzy)
}

pub fn from_above(model: &[Dab], species: Species) -> Page {
    draw(model, Vec2::splat(-species.radius), Vec2::splat(2.0 * species.radius), |point| point)
}

/// `turn` gives a point as across the page, up it, and towards the viewer.
fn draw(model: &[Dab], corner: Vec2, size: Vec2, turn: fn(Vec3) -> Vec3) -> Page {
    let per_unit = SAMPLES as f32 / size;
    let mut nearness = vec![f32::MIN; SAMPLES * SAMPLES];
    let mut samples = vec![[0.0, 0.0, 0.0, -1.0]; SAMPLES * SAMPLES];
    for dab in model {
        let centre = turn(dab.centre);
        let normal = turn(dab.normal.normalize_or(Vec3::Z));
        let brightness = match dab.brightness > 0.0 {
            true => dab.brightness.clamp(DARKEST_LEAF, 1.0) - DARKEST_LEAF,
            false => dab.brightness.max(-1.0),
        };
        let at = (centre.truncate() - corner) * per_unit;
        let radii = dab.radius * per_unit;
        // A margin stays clear, since the page wraps.
        let span = |axis: usize| {
            let end =
                |edge: f32| (edge as usize).clamp(2 * OVERSAMPLING, SAMPLES - 2 * OVERSAMPLING);
            end(at[axis] - radii[axis] + 0.5)..end(at[axis] + radii[axis] + 0.5)
        };
        for y in span(1) {
            for x in span(0) {
                let [across, up] =
                    [(x as f32 + 0.5 - at.x) / radii.x, (y as f32 + 0.5 - at.y) / radii.y];
                let index = y * SAMPLES + x;
                if across * across + up * up <= 1.0 && centre.z > nearness[index] {
                    nearness[index] = centre.z;
                    samples[index] = [normal.x, normal.y, brightness, 1.0];
                }
            }
        }
    }
    let texel = |index: usize| {
        let first = (index / SIDE * SAMPLES + index % SIDE) * OVERSAMPLING;
        let mut mean = [0.0; 4];
        for sample in
            (0..OVERSAMPLING).flat_map(|row| &samples[first + row * SAMPLES..][..OVERSAMPLING])
        {
            mean.iter_mut()
                .zip(sample)
                .for_each(|(sum, part)| *sum += part / OVERSAMPLING.pow(2) as f32);
        }
        signed_bytes(mean)
    };
    (0..SIDE * SIDE).map(texel).collect()
}
