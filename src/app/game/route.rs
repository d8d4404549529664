//! The way between two points that keeps to low ground.

use std::{cmp::Reverse, collections::BinaryHeap};

use glam::{DVec2, IVec2, ivec2};
use voxelspace::Terrain;

/// Cells along each side of the square that is searched, which is this many times the distance.
const SIDE: i32 = 61;
const SIDE_DISTANCES: f64 = 2.0;
/// Each unit of climb costs as much as this many of distance.
const CLIMB_COST: f64 = 4.0;

/// Points from `to` back to near `from`, so that the next one is the last.
pub fn route(terrain: &Terrain, from: DVec2, to: DVec2) -> Vec<DVec2> {
    let cell_units = SIDE_DISTANCES * from.distance(to).max(1.0) / f64::from(SIDE);
    let corner = from.midpoint(to) - cell_units * f64::from(SIDE / 2);
    let point = |cell: IVec2| corner + cell.as_dvec2() * cell_units;
    let height = |cell: IVec2| terrain.height_around(point(cell).x, point(cell).y, 0.0);
    let index = |cell: IVec2| (cell.y * SIDE + cell.x) as usize;
    let [start, end] = [from, to].map(|at| ((at - corner) / cell_units).round().as_ivec2());

    // Dijkstra's search. Costs are positive, so their bits sort as they do.
    let mut came_from = vec![None; (SIDE * SIDE) as usize];
    let mut open = BinaryHeap::from([Reverse((0, start.to_array(), start.to_array()))]);
    while let Some(Reverse((cost, cell, before))) = open.pop() {
        let cell = IVec2::from(cell);
        if came_from[index(cell)].is_some() {
            continue;
        }
        came_from[index(cell)] = Some(IVec2::from(before));
        if cell == end {
            break;
        }
        for next in (0..9).map(|step| cell + ivec2(step % 3 - 1, step / 3 - 1)) {
            let is_inside = next.cmpge(IVec2::ZERO).all() && next.cmplt(IVec2::splat(SIDE)).all();
            if is_inside && came_from[index(next)].is_none() {
                let climb = (height(next) - height(cell)).max(0.0);
                let cost =
                    f64::from_bits(cost) + point(cell).distance(point(next)) + CLIMB_COST * climb;
                open.push(Reverse((cost.to_bits(), next.to_array(), cell.to_array())));
            }
        }
    }
    let back = |&cell: &IVec2| came_from[index(cell)].filter(|&before| before != cell);
    [to].into_iter().chain(std::iter::successors(back(&end), back).map(point)).collect()
}
