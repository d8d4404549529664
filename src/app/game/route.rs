//! The cheapest ways over the ground, for roads, boats and the autopilot.

use std::{cmp::Reverse, collections::BinaryHeap};

use glam::{DVec2, IVec2, ivec2};

use super::floor::Floor;

/// The eight neighbours, and the knight's moves, with which a road can climb in bends.
#[rustfmt::skip]
const STEPS: [[i32; 2]; 16] = [
    [1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1],
    [2, 1], [1, 2], [-1, 2], [-2, 1], [-2, -1], [-1, -2], [1, -2], [2, -1],
];

/// The square that is searched, and what a slope costs. Lengths are in paces.
#[derive(Clone, Copy)]
pub struct Grid {
    pub cell: f64,
    /// From the start to each side.
    pub reach: f64,
    /// The slope that makes a way cost twice its length.
    pub doubling_slope: f64,
}

/// A place that the search has found the cheapest way to. Both figures are in paces.
#[derive(Clone, Copy, Debug)]
pub struct Reached {
    pub at: DVec2,
    pub cost: f64,
    pub length: f64,
    cell: IVec2,
}

#[derive(Clone, Copy)]
struct Node {
    /// Its height in paces, and its penalty.
    sample: Option<(f64, f64)>,
    cost: f64,
    length: f64,
    parent: IVec2,
    is_reached: bool,
}

/// Dijkstra's search, which yields places from the cheapest on. `penalty` adds to what a pace costs
/// at a place, and an infinite one bars it.
pub struct Search<'a, Penalty> {
    floor: Floor<'a>,
    from: DVec2,
    grid: Grid,
    half_side: i32,
    penalty: Penalty,
    /// A circle to search towards, with its radius in paces.
    goal: Option<(DVec2, f64)>,
    nodes: Vec<Node>,
    /// Costs are positive, so their bits sort as they do.
    open: BinaryHeap<Reverse<(u64, [i32; 2])>>,
}

impl<'a, Penalty: Fn(DVec2) -> f64> Search<'a, Penalty> {
    pub fn new(floor: Floor<'a>, from: DVec2, grid: Grid, penalty: Penalty) -> Self {
        let half_side = (grid.reach / grid.cell).ceil() as i32;
        let unseen = Node {
            sample: None,
            cost: f64::INFINITY,
            length: 0.0,
            parent: IVec2::ZERO,
            is_reached: false,
        };
        let mut nodes = vec![unseen; (2 * half_side + 1).pow(2) as usize];
        let middle = nodes.len() / 2;
        let sample = Some((floor.height(from) / floor.pace, 0.0));
        nodes[middle] = Node { sample, cost: 0.0, ..unseen };
        let open = BinaryHeap::from([Reverse((0, [0, 0]))]);
        Self { floor, from, grid, half_side, penalty, goal: None, nodes, open }
    }

    /// Makes it A*: each cost then includes the straight way on to within so many paces of a point.
    pub fn towards(self, point: DVec2, paces: f64) -> Self {
        Self { goal: Some((point, paces)), ..self }
    }

    fn paces_left(&self, cell: IVec2) -> f64 {
        self.goal.map_or(0.0, |(at, paces)| {
            (at.distance(self.point(cell)) / self.floor.pace - paces).max(0.0)
        })
    }

    /// From the start, with its corners cut.
    pub fn way_to(&self, end: Reached) -> Vec<DVec2> {
        let back =
            |&cell: &IVec2| (cell != IVec2::ZERO).then(|| self.nodes[self.index(cell)].parent);
        let mut way =
            Vec::from_iter(std::iter::successors(Some(end.cell), back).map(|it| self.point(it)));
        way.reverse();
        rounded(&way)
    }

    fn index(&self, cell: IVec2) -> usize {
        (cell + self.half_side).dot(ivec2(1, 2 * self.half_side + 1)) as usize
    }

    fn point(&self, cell: IVec2) -> DVec2 {
        self.from + cell.as_dvec2() * (self.grid.cell * self.floor.pace)
    }

    fn sample(&mut self, cell: IVec2) -> (f64, f64) {
        let (index, at, floor) = (self.index(cell), self.point(cell), self.floor);
        let sample = || (floor.height(at) / floor.pace, (self.penalty)(at));
        *self.nodes[index].sample.get_or_insert_with(sample)
    }
}

impl<Penalty: Fn(DVec2) -> f64> Iterator for Search<'_, Penalty> {
    type Item = Reached;

    fn next(&mut self) -> Option<Reached> {
        let (cell, Node { cost, length, .. }) = loop {
            let cell = IVec2::from(self.open.pop()?.0.1);
            let index = self.index(cell);
            // Or else a cheaper way has been here already.
            if !std::mem::replace(&mut self.nodes[index].is_reached, true) {
                break (cell, self.nodes[index]);
            }
        };
        let (height, _) = self.sample(cell);
        for step in STEPS.map(IVec2::from) {
            let next = cell + step;
            if next.abs().max_element() > self.half_side
                || self.nodes[self.index(next)].cost <= cost
            {
                continue;
            }
            // A knight's move passes over a cell.
            let (next_height, penalty) = self.sample(next);
            let (between, passed) = self.sample(cell + step / 2);
            let paces = step.as_dvec2().length() * self.grid.cell;
            let slope = ((next_height - between).abs() + (between - height).abs()) / paces;
            let steepness = slope / self.grid.doubling_slope;
            let cost = cost + paces * (1.0 + steepness * steepness + penalty.midpoint(passed));
            let index = self.index(next);
            if cost < self.nodes[index].cost {
                self.nodes[index] =
                    Node { cost, length: length + paces, parent: cell, ..self.nodes[index] };
                self.open
                    .push(Reverse(((cost + self.paces_left(next)).to_bits(), next.to_array())));
            }
        }
        Some(Reached { at: self.point(cell), cost: cost + self.paces_left(cell), length, cell })
    }
}

/// Chaikin's corner cutting, which keeps both ends.
fn rounded(points: &[DVec2]) -> Vec<DVec2> {
    let cuts = points.windows(2).flat_map(|leg| [0.25, 0.75].map(|it| leg[0].lerp(leg[1], it)));
    points.first().copied().into_iter().chain(cuts).chain(points.last().copied()).collect()
}

const ROAD: Grid = Grid { cell: 6.0, reach: 560.0, doubling_slope: 0.13 };
/// What a road pays for running along a slope of 45°.
const SIDE_SLOPE_PENALTY: f64 = 6.0;
/// A boat keeps this many paces off the shore.
const BERTH: f64 = 5.0;

/// Searches dry land, by gentle slopes.
pub fn roads(floor: Floor<'_>, from: DVec2) -> Search<'_, impl Fn(DVec2) -> f64> {
    let penalty = move |at: DVec2| {
        let up = floor.normal(at).z;
        let is_dry = floor.around(at, 3.0).step_by(2).all(|it| floor.is_dry_land(it));
        if is_dry { SIDE_SLOPE_PENALTY * (1.0 / (up * up) - 1.0) } else { f64::INFINITY }
    };
    Search::new(floor, from, ROAD, penalty)
}

/// Searches open water.
pub fn waterways(floor: Floor<'_>, from: DVec2) -> Search<'_, impl Fn(DVec2) -> f64> {
    let penalty = move |at| if is_navigable(floor, at) { 0.0 } else { f64::INFINITY };
    Search::new(floor, from, Grid { cell: 8.0, ..ROAD }, penalty)
}

pub fn is_navigable(floor: Floor, at: DVec2) -> bool {
    let is_wet = |at: DVec2| floor.terrain.is_water_at(at.x, at.y);
    floor.beyond_border(at) == DVec2::ZERO && is_wet(at) && floor.around(at, BERTH).all(is_wet)
}

#[cfg(test)]
mod tests {
    use glam::dvec2;
    use voxelspace::{Edge, Terrain};

    use super::*;

    #[test]
    fn a_road_goes_through_the_gap_in_a_wall() {
        // The wall runs from north to south at x = 512, and has a gap at y = 300.
        let level = |at: usize| {
            let is_wall = (at % 1024).abs_diff(512) < 20 && (at / 1024).abs_diff(300) > 30;
            u16::from(is_wall) * 30_000
        };
        let levels = Vec::from_iter((0..1 << 20).map(level));
        let terrain = Terrain::new((1024, 1024), &levels, &vec![0; 1 << 20], Edge::End).unwrap();
        let floor = Floor::new(&terrain, None);
        let mut search = roads(floor, dvec2(400.0, 500.0));
        let end = search.find(|it| it.at.distance(dvec2(620.0, 500.0)) < 5.0).unwrap();
        assert!(search.way_to(end).iter().all(|&point| floor.height(point) < 1.0));
        assert!((420.0..480.0).contains(&end.length), "{end:?}");
    }
}
