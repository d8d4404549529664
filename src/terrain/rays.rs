//! Where a straight line meets the ground.

use glam::DVec3;

use super::Terrain;

/// A ray that has met nothing in this many world units never will. No view reaches as far.
const LONGEST_UNITS: f64 = 65_536.0;
/// Near the ground, a ray is tested this many times for each texel that it crosses.
const TESTS_PER_TEXEL: f64 = 3.0;
/// Halvings of the step in which it goes under the ground.
const REFINEMENTS: u32 = 16;
/// Ground this near to either end of a line of sight does not block it.
const SIGHT_SLACK_TEXELS: f64 = 1e-3;

impl Terrain {
    /// The first point of ground or water along a ray, no farther than `reach` units from its origin.
    /// `direction` may have any length. A ray that starts underground ends where it starts.
    /// Past the edge of a map that ends, there is nothing to meet.
    pub fn cast(&self, origin: [f64; 3], direction: [f64; 3], reach: f64) -> Option<[f64; 3]> {
        let origin = Some(DVec3::from(origin)).filter(|origin| origin.is_finite())?;
        let direction = DVec3::from(direction).try_normalize()?;
        let point = |distance: f64| origin + direction * distance;
        let is_under =
            |at: DVec3| at.z <= self.height_at(at.x, at.y) && self.past_edge(at.x, at.y) <= 0.0;
        let [_, peak] = self.height_bounds();
        // Nothing can be met above the highest ground.
        let start =
            if direction.z < 0.0 { ((peak - origin.z) / direction.z).max(0.0) } else { 0.0 };
        let end = reach.min(start + LONGEST_UNITS);
        let finest = self.texel_units(self.heights.layouts[0]) / TESTS_PER_TEXEL;

        if start > end || reach.is_nan() {
            return None;
        }
        if is_under(point(start)) {
            return Some(point(start).into());
        }
        // Steps double while the max-height maps prove them clear, and halve when they do not.
        let (mut clear, mut step) = (start, finest);
        while clear < end && (direction.z < 0.0 || point(clear).z <= peak) {
            let next = (clear + step).min(end);
            let [from, to] = [point(clear), point(next)];
            let middle = from.midpoint(to);
            let radius = (to - middle).truncate().abs().max_element();
            if from.z.min(to.z) > self.height_around(middle.x, middle.y, radius)
                || self.past_edge(middle.x, middle.y) > middle.distance(to)
            {
                step *= 2.0;
            } else if step > finest {
                step /= 2.0;
                continue;
            } else if is_under(to) {
                let halve = |[above, under]: [DVec3; 2], _| match above.midpoint(under) {
                    middle if is_under(middle) => [above, middle],
                    middle => [middle, under],
                };
                return Some((0..REFINEMENTS).fold([from, to], halve)[1].into());
            }
            // From very far off, a step may be lost in rounding.
            clear = Some(next).filter(|&next| next > clear)?;
        }
        None
    }

    /// Whether no ground lies between two points. Either may be on the ground, as a hit of
    /// [`cast`](Self::cast) is.
    pub fn has_line_of_sight(&self, from: [f64; 3], to: [f64; 3]) -> bool {
        let way = DVec3::from(to) - DVec3::from(from);
        let slack = SIGHT_SLACK_TEXELS * self.texel_units(self.heights.layouts[0]);
        let is_grounded = from[2] <= self.height_at(from[0], from[1]);
        let lead = if is_grounded { slack } else { 0.0 };
        let start = DVec3::from(from) + way.normalize_or_zero() * lead;
        self.cast(start.into(), way.into(), way.length() - lead - slack).is_none()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Edge;

    #[test]
    fn a_ray_ends_where_small_steps_first_go_under_the_ground() {
        let mut random = fastrand::Rng::with_seed(1);
        let swell = |index: usize| (index as f64 % 50.0 / 4.0).sin() * (index as f64 / 300.0).cos();
        let heights: Vec<_> =
            (0..50 * 40).map(|at| (30_000.0 * (1.0 + swell(at))) as u16).collect();
        for edge in [Edge::Wrap, Edge::Mirror] {
            let terrain = Terrain::new((50, 40), &heights, &[0; 50 * 40], edge).unwrap();
            let clearance = |at: DVec3| at.z - terrain.height_at(at.x, at.y);
            let (mut hits, mut seen_back) = (0, 0);
            for _ in 0..300 {
                let mut any = |most: f64| (2.0 * random.f64() - 1.0) * most;
                let origin = DVec3::new(any(100.0), any(100.0), 12.0 + any(10.0));
                let direction = DVec3::new(any(1.0), any(1.0), any(0.3) - 0.1).normalize();
                let hit = terrain.cast(origin.into(), direction.into(), 150.0).map(DVec3::from);
                let distance = hit.map_or(150.0, |hit| hit.distance(origin));
                // It may graze a ridge between two tests, but go through none.
                let steps = (0..(distance * 20.0) as u32).map(|step| f64::from(step) / 20.0);
                assert!(steps.map(|at| clearance(origin + direction * at)).all(|it| it > -0.5));
                assert!(hit.is_none_or(|hit| distance == 0.0 || clearance(hit).abs() < 1e-3));
                let far = origin + direction * 150.0;
                assert_eq!(terrain.has_line_of_sight(origin.into(), far.into()), hit.is_none());
                if let Some(hit) = hit.filter(|_| distance > 0.0) {
                    assert!(terrain.has_line_of_sight(origin.into(), hit.into()));
                    seen_back += usize::from(terrain.has_line_of_sight(hit.into(), origin.into()));
                }
                hits += usize::from(hit.is_some());
            }
            assert!(seen_back > 80, "{seen_back} of {hits}");
            assert!((100..280).contains(&hits), "{hits}");
            assert_eq!(terrain.cast([1.0, 2.0, 99.0], [0.0; 3], 1e9), None);
            assert_eq!(terrain.cast([1.0, 2.0, 99.0], [1.0, 0.0, 0.0], f64::INFINITY), None);
            let below = terrain.cast([1.0, 2.0, 1e6], [0.0, 0.0, -2.0], f64::INFINITY).unwrap();
            assert!((below[2] - terrain.height_at(1.0, 2.0)).abs() < 1e-3);
        }
    }
}
