//! What changes slowly across a map, worked out on a coarse grid.

use std::ops::{Add, Mul};

use glam::{Vec2, Vec3};

use super::Relief;
use super::field::{bilinear, blur, place_of, shrink};
use super::ground::Ground;
use crate::raster::Raster;

/// Texels to a cell of the near grid, and near cells to a cell of the far one.
const STEP: usize = 4;

/// The surroundings of a place.
#[derive(Clone, Copy, Default)]
pub struct Survey {
    /// The mean level and the share of water within about 5 texels.
    pub near: Vec2,
    /// The same within about 30.
    pub far: Vec2,
    /// See [`Ground::patches`].
    pub patches: Vec3,
}

pub fn survey(relief: &Relief, ground: &Ground) -> Raster<Survey> {
    let edge = relief.edge;
    let near = shrink(relief.size(), STEP, |x, y| {
        let level = relief.levels.row(y)[x];
        Vec2::new(f32::from(level), f32::from(relief.is_water(level)))
    });
    let near = blur(&near, edge);
    let size = [near.width, near.height];
    let far = shrink(size, STEP, |x, y| near.row(y)[x]);
    let far = blur(&blur(&far, edge), edge);
    Raster::tabulate(size, |x, y| {
        let place = place_of(x, y, size);
        let patches = ground.patches(place);
        Survey { near: near.row(y)[x], far: bilinear(&far, place, edge), patches }
    })
}

impl Add for Survey {
    type Output = Self;

    #[inline]
    fn add(self, Self { near, far, patches }: Self) -> Self {
        Self { near: self.near + near, far: self.far + far, patches: self.patches + patches }
    }
}

impl Mul<f32> for Survey {
    type Output = Self;

    #[inline]
    fn mul(self, weight: f32) -> Self {
        Self { near: self.near * weight, far: self.far * weight, patches: self.patches * weight }
    }
}
