//! The way along the valleys to the nearest of some goals. Lengths are in paces.

use std::{cmp::Reverse, collections::BinaryHeap};

use glam::{DVec2, IVec2, ivec2};

use super::floor::Floor;

/// Cells along each side of the square that is searched, which is this many times the distance to
/// the nearest goal.
const SIDE: i32 = 91;
const SIDE_DISTANCES: f64 = 3.6;
/// Each unit of climb costs as much as this many of distance.
const CLIMB_COST: f64 = 12.0;
/// One steers for the first point that is farther off than this, and has strayed at twice that.
const REACH: f64 = 40.0;

#[derive(Default)]
pub struct Route {
    /// From the goal back to the next one.
    points: Vec<DVec2>,
    /// [`REACH`], unless its points are farther apart.
    reach_units: f64,
}

impl Route {
    /// To whichever goal takes the least flying and climbing.
    pub fn plot(floor: Floor, from: DVec2, goals: &[DVec2]) -> Self {
        let nearest_units = goals.iter().map(|goal| goal.distance(from)).fold(f64::MAX, f64::min);
        let cell_units = SIDE_DISTANCES * nearest_units.max(floor.pace) / f64::from(SIDE);
        let start = IVec2::splat(SIDE / 2);
        let point = |cell: IVec2| from + (cell - start).as_dvec2() * cell_units;
        let cell_of = |at: DVec2| ((at - from) / cell_units).round() + start.as_dvec2();
        let index = |cell: IVec2| (cell.y * SIDE + cell.x) as usize;
        let height = |at: DVec2| floor.height(at) + floor.beyond_border(at).length();
        let heights: Vec<_> =
            (0..SIDE * SIDE).map(|at| height(point(ivec2(at % SIDE, at / SIDE)))).collect();

        // Dijkstra's search. Costs are positive, so their bits sort as they do.
        let mut best = vec![(f64::MAX, start); heights.len()];
        best[index(start)].0 = 0.0;
        let mut open = BinaryHeap::from([Reverse((0, start.to_array()))]);
        while let Some(Reverse((cost_bits, cell))) = open.pop() {
            let cell = IVec2::from(cell);
            if cost_bits != best[index(cell)].0.to_bits() {
                // A cheaper way has been here already.
                continue;
            }
            if let Some(&goal) = goals.iter().find(|&&goal| cell_of(goal) == cell.as_dvec2()) {
                let back = |&cell: &IVec2| (cell != start).then(|| best[index(cell)].1);
                let cells = std::iter::successors(back(&cell), back);
                let points = [goal].into_iter().chain(cells.map(point)).collect();
                return Self { points, reach_units: (REACH * floor.pace).max(2.0 * cell_units) };
            }
            let around = (0..9).map(|step| cell + ivec2(step % 3 - 1, step / 3 - 1));
            for next in around.filter(|it| it.min_element() >= 0 && it.max_element() < SIDE) {
                let climb = (heights[index(next)] - heights[index(cell)]).max(0.0);
                let cost =
                    best[index(cell)].0 + point(cell).distance(point(next)) + CLIMB_COST * climb;
                if cost < best[index(next)].0 {
                    best[index(next)] = (cost, cell);
                    open.push(Reverse((cost.to_bits(), next.to_array())));
                }
            }
        }
        Self::default()
    }

    /// Drops what has been passed, and plots anew if the goal is gone or the craft has strayed.
    pub fn follow(&mut self, floor: Floor, at: DVec2, goals: &[DVec2]) {
        let is_kept = self.goal().is_some_and(|goal| goals.contains(&goal))
            && self.next().is_some_and(|next| next.distance(at) < 2.0 * self.reach_units);
        if !is_kept {
            *self = Self::plot(floor, at, goals);
        }
        if let Some(reached) =
            self.points.iter().position(|point| point.distance(at) < self.reach_units)
        {
            self.points.truncate(reached.max(1));
        }
    }

    pub fn goal(&self) -> Option<DVec2> {
        self.points.first().copied()
    }

    pub fn next(&self) -> Option<DVec2> {
        self.points.last().copied()
    }

    pub fn length_units(&self) -> f64 {
        self.points.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
    }
}

#[cfg(test)]
mod tests {
    use glam::dvec2;
    use voxelspace::{Edge, Terrain};

    use super::*;

    /// A wall runs from north to south at x = 512, and has a gap at y = 300.
    fn walled() -> Terrain {
        let level = |at: usize| {
            let is_wall = (at % 1024).abs_diff(512) < 20 && (at / 1024).abs_diff(300) > 30;
            u16::from(is_wall) * 30_000
        };
        let levels = Vec::from_iter((0..1 << 20).map(level));
        Terrain::new((1024, 1024), &levels, &vec![0; 1 << 20], Edge::End).unwrap()
    }

    #[test]
    fn it_goes_through_the_gap_in_a_wall_or_to_a_farther_goal_on_this_side() {
        let terrain = walled();
        let floor = Floor::new(&terrain, None);
        let [from, beyond, farther] =
            [dvec2(400.0, 500.0), dvec2(620.0, 500.0), dvec2(100.0, 500.0)];
        let route = Route::plot(floor, from, &[beyond]);
        assert!(route.points.iter().all(|&point| floor.height(point) < 1.0));
        assert!((420.0..480.0).contains(&route.length_units()), "{}", route.length_units());
        assert_eq!(Route::plot(floor, from, &[beyond, farther]).goal(), Some(farther));
    }
}
