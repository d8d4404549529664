//! Where the people of a generated world live and travel. `visuals` shows it.
//!
//! Lengths are in world units, as the trees' are on a map of any size.

mod plan;
mod styles;
#[cfg(test)]
mod tests;

use glam::{DVec2, DVec3};
use voxelspace::{Biome, Error, Terrain, World};

use super::floor::period;
use crate::earthwork::Earthwork;
pub use styles::{Roof, Style};

const ROAD_WIDTH: f64 = 2.0;
/// A house and its yard lie within this distance of its middle.
const YARD_RADIUS: f64 = 3.2;
/// Half of a field's sides, along its furrows and across them.
const FIELD: DVec2 = DVec2::new(6.5, 4.5);
/// No house, field or pier is farther from its village's centre.
const VILLAGE_RADIUS: f64 = 60.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Villages {
    pub biome: Biome,
    pub villages: Vec<Village>,
    roads: Vec<Vec<DVec2>>,
    pub rounds: Vec<Round>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Village {
    pub centre: DVec2,
    pub buildings: Vec<Building>,
    /// Their middles.
    fields: Vec<DVec2>,
    /// The direction of the furrows.
    axis: DVec2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Design {
    Cottage,
    House,
    Farm,
    /// A church, a minaret or a lookout.
    Tower,
    Pier,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Building {
    pub design: Design,
    /// The ground at its middle, as it was built on.
    pub foot: DVec3,
    /// The height of its floor, which clears the slope.
    pub floor: f64,
    pub yaw_degrees: f64,
    /// It picks the colour, and the hour at which the lamps are lit.
    pub number: usize,
}

/// The closed way of one van or boat: out on the right, and back on the other side.
#[derive(Clone, Debug, PartialEq)]
pub struct Round {
    pub is_afloat: bool,
    /// One unit apart.
    points: Vec<DVec2>,
}

impl Round {
    fn along(way: &[DVec2], lane_offset: f64, is_afloat: bool) -> Self {
        let side = |way: Vec<DVec2>| {
            let kept_right = |leg: &[DVec2]| leg[1] + (leg[2] - leg[0]).perp() * lane_offset / 2.0;
            Vec::from_iter(way.windows(3).map(kept_right))
        };
        let out = plan::evenly(way);
        let back = out.iter().rev().copied().collect();
        let mut points = [side(out), side(back)].concat();
        points.push(points[0]);
        Self { is_afloat, points: plan::evenly(&points) }
    }

    /// Where it is after so many units.
    pub fn at(&self, units: f64) -> DVec2 {
        let (count, units) = (self.points.len(), units.rem_euclid(self.points.len() as f64));
        let [from, to] = [0, 1].map(|step| self.points[(units as usize + step) % count]);
        from.lerp(to, units.fract())
    }
}

/// The copy of a point that is nearest to another, in a world that repeats.
pub fn nearest_copy(terrain: &Terrain, point: DVec2, to: DVec2) -> DVec2 {
    period(terrain).map_or(point, |period| point + period * ((to - point) / period).round())
}

impl Villages {
    /// Paints the yards, the fields and the roads, and clears them of plants. No height changes.
    pub fn paint(&self, world: &mut World) -> Result<(), Error> {
        let style = Style::of(self.biome);
        for village in &self.villages {
            let [least, most] = [-1.0, 1.0].map(|side| village.centre + side * VILLAGE_RADIUS);
            world.edit([least.x, least.y, most.x, most.y], |point, ground| {
                let (inside, color) = village.paint_at(point.into(), style);
                if inside > -2.0 && !ground.is_water {
                    (ground.paint, ground.is_bare) = (color, true);
                    ground.paint_cover = (0.5 + inside / 2.0).clamp(0.0, 1.0);
                }
            })?;
        }
        self.roads.iter().try_for_each(|road| {
            let points = Vec::from_iter(road.iter().map(DVec2::to_array));
            world.paint_line(&points, ROAD_WIDTH, style.road)
        })
    }

    /// Leaves out all that would stand or drive on a mission's clearing, bank or road.
    pub fn make_way(&mut self, earthwork: &Earthwork, terrain: &Terrain) {
        let middle = DVec2::from(earthwork.points[earthwork.points.len() / 2]);
        let is_clear = |at| {
            earthwork.distance(nearest_copy(terrain, at, middle)) > earthwork.reach() + YARD_RADIUS
        };
        for village in &mut self.villages {
            village.buildings.retain(|building| is_clear(building.foot.truncate()));
        }
        self.rounds.retain(|round| round.points.iter().step_by(4).all(|&at| is_clear(at)));
    }
}

impl Village {
    /// How far a point is inside the nearest yard or field, and the colour of that.
    fn paint_at(&self, point: DVec2, style: &Style) -> (f64, [u8; 3]) {
        let yards = (self.buildings.iter())
            .map(|it| (0.8 * YARD_RADIUS - it.foot.truncate().distance(point), style.yard));
        let fields = self.fields.iter().enumerate().map(|(number, &middle)| {
            let own = (self.axis * DVec2::new(1.0, -1.0)).rotate(point - middle);
            let across = if number % 3 == 0 { own.x } else { own.y };
            let furrow = 0.76 + 0.56 * ((across / 3.0).rem_euclid(1.0) - 0.5).abs();
            let crop = style.crops[number % style.crops.len()];
            ((FIELD - own.abs()).min_element(), crop.map(|it| (f64::from(it) * furrow) as u8))
        });
        yards.chain(fields).max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((f64::MIN, style.yard))
    }
}
