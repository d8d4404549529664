//! Coarser copies of a mesh, for when it is far off: all corners in a cell of a grid become one.

use std::collections::HashMap;

use glam::{Mat3, Vec3};

use super::mesh::Triangle;

/// The finest cell is the mesh's radius, halved this many times.
const MOST_HALVINGS: u32 = 7;
/// A copy must have no more than this fraction of the last one's triangles,
const MOST_TRIANGLES: f32 = 0.75;
/// and keep this much of the mesh's area, or something thin, such as a ring, would break up.
const LEAST_AREA: f32 = 0.75;
/// A triangle that is this many cells long is never lost, since it may be a mast or a blade.
const LONG_CELLS: f32 = 3.0;
/// How hard each corner pulls its cell's towards itself, against towards its plane.
const PULL: f32 = 0.02;

/// The sum of the squared distances from some corners' planes, as the equations for its least. That
/// keeps edges sharp, and round things from shrinking as their mean would.
struct Quadric {
    matrix: Mat3,
    target: Vec3,
}

/// Each copy that is worth having, with the side of its cells, from the finest on.
pub fn copies(triangles: &[Triangle], radius: f32) -> impl Iterator<Item = (f32, Vec<Triangle>)> {
    let (least_area, mut count) = (LEAST_AREA * area(triangles), triangles.len());
    (1..=MOST_HALVINGS).rev().filter_map(move |halvings| {
        let cell = radius / (1 << halvings) as f32;
        let copy = clustered(triangles, cell);
        let is_fewer = (copy.len() as f32) < MOST_TRIANGLES * count as f32;
        (is_fewer && area(&copy) > least_area).then(|| {
            count = copy.len();
            (cell, copy)
        })
    })
}

fn area(triangles: &[Triangle]) -> f32 {
    triangles
        .iter()
        .map(|Triangle { corners: [a, b, c], .. }| (b - a).cross(c - a).length() / 2.0)
        .sum()
}

fn clustered(triangles: &[Triangle], cell: f32) -> Vec<Triangle> {
    let cells = |it: &Triangle| {
        it.corners.map(|corner| ((corner / cell).round().as_ivec3(), it.turns_per_second.to_bits()))
    };
    let mut quadrics = HashMap::new();
    for triangle in triangles {
        for (at, key) in cells(triangle).into_iter().enumerate() {
            let normal = triangle.normals[at];
            let own = Mat3::from_cols(normal * normal.x, normal * normal.y, normal * normal.z)
                + Mat3::IDENTITY * PULL;
            let sum =
                quadrics.entry(key).or_insert(Quadric { matrix: Mat3::ZERO, target: Vec3::ZERO });
            sum.matrix += own;
            sum.target += own * triangle.corners[at];
        }
    }
    let moved = |triangle: &Triangle| {
        let keys @ [first, second, third] = cells(triangle);
        if first != second && second != third && third != first {
            let corners = keys.map(|key| &quadrics[&key]).map(|it| it.matrix.inverse() * it.target);
            return Some(Triangle { corners, ..triangle.clone() });
        }
        let [a, b, c] = triangle.corners;
        (a.distance(b).max(a.distance(c)) > LONG_CELLS * cell).then(|| triangle.clone())
    };
    triangles.iter().filter_map(moved).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Mesh, Paint, model::mesh::around};

    #[test]
    fn a_ball_loses_most_of_its_triangles_and_a_long_mast_none() {
        let profile =
            Vec::from_iter((0..=32).map(|at| around(at as f32 / 64.0)).map(|at| [at.y, -at.x]));
        let mast = Mesh::lathe(4, &[[0.01, 1.0], [0.01, 5.0]], Paint::own([9; 3]));
        let Mesh { triangles } = Mesh::lathe(64, &profile, Paint::OBJECT).with(mast);
        let (cell, coarsest) = copies(&triangles, 2.0).last().unwrap();
        let (ball, mast): (Vec<_>, Vec<_>) =
            coarsest.iter().partition(|it| it.paint == Paint::OBJECT);
        assert!(
            ball.len() < triangles.len() / 20 && mast.len() == 8,
            "{}, {}",
            ball.len(),
            mast.len()
        );
        assert!(
            ball.iter().flat_map(|it| it.corners).all(|at| (at.length() - 1.0).abs() < cell / 2.0)
        );
    }
}
