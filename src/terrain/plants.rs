//! The trees and rocks that stand on a terrain, gathered into groves so that few need be looked at.

use glam::{DVec2, IVec2, Vec2, Vec3};

use crate::{raster::Raster, rect::Rect};

/// The side of the square that a grove stands on, in world units.
pub const GROVE_UNITS: f64 = 24.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlantKind {
    Conifer,
    Broadleaf,
    Palm,
    Cactus,
    Rock,
    JungleTree,
    Fern,
    Tuft,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plant {
    pub kind: PlantKind,
    pub foot: Vec3,
    pub height_units: f32,
    /// It picks the variant too.
    pub yaw_degrees: f32,
    pub color: [u8; 3],
    /// The fraction of the key light that reaches it, in 255ths.
    pub sunlight: u8,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Grove {
    pub centre: Vec3,
    pub half_height: f32,
    pub plants: Vec<Plant>,
}

/// A grove for each square of the map, or none at all.
#[derive(Clone, Debug, Default)]
pub struct Plants {
    pub groves: Raster<Grove>,
    /// No plant is taller.
    pub tallest_units: f32,
}

impl Plant {
    /// Sinks a rock into a slope, over which its downhill side would hover.
    pub fn bedded(self, packed_normal: Vec2) -> Self {
        const HEIGHTS_PER_PACKED_NORMAL: f32 = 1.1;
        const MOST_HEIGHTS: f32 = 0.35;
        let heights = (HEIGHTS_PER_PACKED_NORMAL * packed_normal.length()).min(MOST_HEIGHTS);
        let depth = if self.kind == PlantKind::Rock { heights * self.height_units } else { 0.0 };
        Self { foot: self.foot - Vec3::Z * depth, ..self }
    }
}

impl Grove {
    pub fn new(square: IVec2, plants: Vec<Plant>) -> Self {
        let lowest = plants.iter().map(|plant| plant.foot.z).reduce(f32::min).unwrap_or(0.0);
        let highest = plants.iter().map(|it| it.foot.z + it.height_units).fold(lowest, f32::max);
        let middle = (square.as_dvec2() + 0.5) * GROVE_UNITS;
        Self {
            centre: middle.as_vec2().extend((lowest + highest) / 2.0),
            half_height: (highest - lowest) / 2.0,
            plants,
        }
    }
}

impl Plants {
    /// Empty groves over a map of this extent.
    pub fn over(extent: [f64; 2]) -> Self {
        let [width, height] = extent.map(|side| (side / GROVE_UNITS).ceil() as usize);
        let values = vec![Grove::default(); width * height];
        Self { groves: Raster { width, height, values }, tallest_units: 0.0 }
    }

    pub fn is_empty(&self) -> bool {
        self.tallest_units == 0.0
    }

    /// The squares of the map that lie between two corners, which are in world units.
    pub fn squares_between(&self, north_west: DVec2, south_east: DVec2) -> Rect {
        let square = |point: DVec2| (point / GROVE_UNITS).floor().as_ivec2();
        let squares = Rect { first: square(north_west), end: square(south_east) + 1 };
        squares.within(Rect::whole(self.groves.size()))
    }

    pub fn groves_between(
        &self,
        north_west: DVec2,
        south_east: DVec2,
    ) -> impl Iterator<Item = &Grove> {
        let squares = self.squares_between(north_west, south_east).texels();
        let groves = squares.map(|square| &self.groves.values[self.index(square)]);
        groves.filter(|grove| !grove.plants.is_empty())
    }

    pub fn grove_mut(&mut self, square: IVec2) -> &mut Grove {
        let index = self.index(square);
        &mut self.groves.values[index]
    }

    pub fn replant(&mut self, square: IVec2, plants: Vec<Plant>) {
        let heights = plants.iter().map(|plant| plant.height_units);
        self.tallest_units = heights.fold(self.tallest_units, f32::max);
        *self.grove_mut(square) = Grove::new(square, plants);
    }

    fn index(&self, square: IVec2) -> usize {
        square.y as usize * self.groves.width + square.x as usize
    }
}
