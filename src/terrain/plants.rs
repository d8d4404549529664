//! The trees and rocks that stand on a terrain, gathered into groves so that few need be looked at.

use std::{ops::Range, sync::Arc};

use glam::{DVec2, Vec3};

use crate::Object;

/// The side of the square that a grove stands on, in world units.
pub const GROVE_UNITS: f64 = 24.0;

/// Clones share the objects.
#[derive(Clone, Debug, Default)]
pub struct Plants {
    /// Grove by grove.
    pub objects: Arc<[Object]>,
    /// For each object, the share of the key light that reaches it, in 255ths.
    pub sunlight: Arc<[u8]>,
    /// In rows from north to south. Squares with nothing on them have none.
    groves: Arc<[Grove]>,
    pub tallest: f32,
}

#[derive(Debug)]
pub struct Grove {
    /// Its row and column.
    square: [i32; 2],
    pub centre: Vec3,
    pub half_height: f32,
    objects: Range<usize>,
}

fn square_at(point: DVec2) -> [i32; 2] {
    let square = (point / GROVE_UNITS).floor().as_ivec2();
    [square.y, square.x]
}

impl Plants {
    /// All are in full light.
    pub fn new(mut objects: Vec<Object>) -> Self {
        let square_of =
            |object: &Object| square_at(Vec3::from(object.position).truncate().as_dvec2());
        objects.sort_by_cached_key(square_of);
        let mut groves: Vec<Grove> = Vec::new();
        for grove in objects.chunk_by(|a, b| square_of(a) == square_of(b)) {
            let lowest = grove.iter().map(|object| object.position[2]).fold(f32::MAX, f32::min);
            let highest = grove
                .iter()
                .map(|object| object.position[2] + object.size)
                .fold(f32::MIN, f32::max);
            let square = square_of(&grove[0]);
            let first = groves.last().map_or(0, |grove| grove.objects.end);
            let middle = (DVec2::new(square[1].into(), square[0].into()) + 0.5) * GROVE_UNITS;
            groves.push(Grove {
                square,
                centre: middle.as_vec2().extend((lowest + highest) / 2.0),
                half_height: (highest - lowest) / 2.0,
                objects: first..first + grove.len(),
            });
        }
        Self {
            sunlight: vec![u8::MAX; objects.len()].into(),
            tallest: objects.iter().map(|object| object.size).fold(0.0, f32::max),
            objects: objects.into(),
            groves: groves.into(),
        }
    }

    /// The groves that come within `range` of a point on both axes.
    pub fn groves_within(&self, point: DVec2, range: f64) -> impl Iterator<Item = &Grove> {
        let [[north, west], [south, east]] = [point - range, point + range].map(square_at);
        let before = |square| self.groves.partition_point(|grove| grove.square < square);
        (north.max(0)..=south)
            .flat_map(move |row| &self.groves[before([row, west])..before([row, east + 1])])
    }

    /// A grove's objects, each with its share of the key light.
    pub fn of(&self, grove: &Grove) -> impl Iterator<Item = (&Object, f32)> {
        let sunlight =
            self.sunlight[grove.objects.clone()].iter().map(|&share| f32::from(share) / 255.0);
        self.objects[grove.objects.clone()].iter().zip(sunlight)
    }
}
