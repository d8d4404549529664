//! What a terrain is like at a point.

use glam::{DVec3, dvec2, dvec3};

use super::{Layout, Outskirts, Terrain, outskirts, texels};
use crate::{
    Edge, color,
    interpolate::{bilinear, smoothstep},
};

impl Terrain {
    /// How far a point is past the edge of a map that ends. It is negative on the map, and infinitely
    /// so if the map has no end.
    pub fn past_edge(&self, x: f64, y: f64) -> f64 {
        match self.edge {
            Edge::End => outskirts::past_edge(self.extent.into(), dvec2(x, y)),
            _ => f64::NEG_INFINITY,
        }
    }

    /// How much the classic look's mist hides of a point, unless that is more than `slack_units`
    /// over the ground.
    pub(crate) fn mist_at(&self, point: DVec3, slack_units: f64) -> f32 {
        let DVec3 { x, y, z } = point;
        let outskirts = self.outskirts_at(x, y).filter(|_| z < self.height_at(x, y) + slack_units);
        outskirts.map_or(0.0, |it| it.mist_at(dvec2(x, y), self.past_edge(x, y)))
    }

    /// The outskirts, if a point is in them.
    fn outskirts_at(&self, x: f64, y: f64) -> Option<&Outskirts> {
        self.outskirts.as_deref().filter(|_| self.past_edge(x, y) > 0.0)
    }

    /// Whether there is water at a point. [`height_at`](Self::height_at) gives its surface.
    pub fn is_water_at(&self, x: f64, y: f64) -> bool {
        if let Some(outskirts) = self.outskirts_at(x, y) {
            return outskirts.is_sea_at(dvec2(x, y));
        }
        let texel = self.normals.values[self.nearest(self.normals.layouts[0], [x, y])];
        texels::NormalTexel::from(texels::unpack(texel)).shore < 0.0
    }

    /// How many trees and rocks of the map stand within a radius of a point on it.
    pub fn plants_around(&self, x: f64, y: f64, radius: f64) -> usize {
        let point = dvec2(x, y);
        let plants =
            self.plants.groves_between(point - radius, point + radius).flat_map(|it| &it.plants);
        plants.filter(|plant| plant.foot.truncate().as_dvec2().distance(point) < radius).count()
    }

    /// The unit vector that stands square on the ground at a point.
    pub fn normal_at(&self, x: f64, y: f64) -> [f64; 3] {
        let reach = self.texel_units(self.heights.layouts[0]) / 2.0;
        let fall = |east: f64, south: f64| {
            self.height_at(x - east, y - south) - self.height_at(x + east, y + south)
        };
        dvec3(fall(reach, 0.0), fall(0.0, reach), 2.0 * reach).normalize().into()
    }

    /// The height of the bilinear surface at any point. Past the edge of a map that ends, it sinks
    /// to the sea or the mist.
    pub fn height_at(&self, x: f64, y: f64) -> f64 {
        let [column, row] = self.texel(self.heights.layouts[0], [x, y]);
        let (column, row) = (column + 0.5, row + 0.5);
        let quad = self.heights.grid(0).quad(column as usize, row as usize);
        let level = bilinear(quad, f64::from, [column.fract(), row.fract()]);
        let sunk = self.outskirts_at(x, y).map(|it| it.sunk(level, self.past_edge(x, y)));
        self.altitudes.height(sunk.unwrap_or(level))
    }

    /// A height that no ground within `radius` of the point exceeds, with either filter.
    pub fn height_around(&self, x: f64, y: f64, radius: f64) -> f64 {
        let layout = self
            .max_heights
            .within((radius + self.texel_units(self.heights.layouts[0])).ceil() as usize);
        let level = f64::from(self.max_heights.values[self.nearest(layout, [x, y])]);
        let [past, reach] = [self.past_edge(x, y), std::f64::consts::SQRT_2 * radius];
        self.altitudes.height(match self.outskirts.as_deref().filter(|_| past + reach > 0.0) {
            Some(it) => it.sunk(level, (past - reach).max(0.0)).max(it.level.into()),
            None => level,
        })
    }

    /// The red, green and blue of the ground at a point, averaged over about `footprint` units.
    pub fn color_at(&self, x: f64, y: f64, footprint: f64) -> [u8; 3] {
        if let Some(outskirts) = self.outskirts_at(x, y) {
            return color::unpack(outskirts.color_at(dvec2(x, y)));
        }
        let coarser = self.colors.layouts[1..].iter();
        let grid = self
            .colors
            .grid(coarser.take_while(|&&mip| self.texel_units(mip) <= footprint).count());
        color::unpack(grid.values[self.nearest(grid.layout, [x, y])])
    }

    /// The fraction of the key light that reaches a point in the air, by a few looks towards it.
    pub(crate) fn sunlight_at(&self, point: DVec3) -> f32 {
        let towards = self.sun.key_light().direction() * self.scale();
        let clearance = |step: i32| {
            let distance = f64::from(step * step) / 2.0;
            let at = point + towards * distance;
            (at.z - self.height_at(at.x, at.y)) / (towards.length() * distance)
        };
        let least = (2..32).map(clearance).fold(f64::INFINITY, f64::min);
        if self.has_own_colors { 1.0 } else { smoothstep(-0.04, 0.04, least as f32) }
    }

    /// The index of the texel under any point.
    pub(super) fn nearest(&self, layout: Layout, point: [f64; 2]) -> usize {
        let [x, y] = self.texel(layout, point);
        layout.texel_index(x as i32, y as i32) as usize
    }

    /// Any point as texel coordinates inside the grid.
    pub(super) fn texel(&self, layout: Layout, point: [f64; 2]) -> [f64; 2] {
        let [east, south] = self.fractions(point);
        [east * f64::from(layout.width), south * f64::from(layout.height)]
    }

    /// Any point as fractions of the map's sides, from 0 to 1.
    #[inline]
    pub(crate) fn fractions(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        [self.fraction(x, self.extent[0]), self.fraction(y, self.extent[1])]
    }

    #[inline(always)]
    fn fraction(&self, at: f64, extent: f64) -> f64 {
        let period = if self.edge == Edge::Wrap { extent } else { 2.0 * extent };
        let along = match self.edge {
            // Most points need no remainder, which is slow.
            _ if at >= 0.0 && at < extent => at,
            Edge::End => at.clamp(0.0, extent),
            _ => at.rem_euclid(period),
        };
        (if along > extent { period - along } else { along }) / extent
    }
}
