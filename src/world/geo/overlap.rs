//! How maps lie towards one another.

use glam::DVec2;

use super::Georeference;

/// Maps that are no more than this many texels apart adjoin.
const SEAM_TEXELS: f64 = 1.5;

impl Georeference {
    /// The share of this map that a box round the other covers. `None` if they do not even adjoin.
    pub fn share_under(&self, other: &Self) -> Option<f64> {
        let own = |map: &Self, cover: &Self| {
            let [least, most] = cover.box_on(map)?;
            let common = most.min(map.far_corner()) - least.max(DVec2::ZERO);
            let share = (common.max(DVec2::ZERO) / map.far_corner()).element_product();
            (common.min_element() >= -SEAM_TEXELS).then_some(share)
        };
        // A projection makes nonsense of ground far outside it, so the smaller map is carried over.
        let area = |map: &Self| {
            map.cell_metres()
                .map_or(0.0, |[wide, tall]| wide * tall * map.far_corner().element_product())
        };
        let [area, other_area] = [area(self), area(other)];
        match other_area > 16.0 * area && area > 0.0 {
            true => own(other, self).map(|share| (share * other_area / area).min(1.0)),
            false => own(self, other),
        }
    }
}

/// The indices of the maps, in groups that hang together. A map joins a group if it adjoins one
/// of its members and `suits` them all. Groups and their members keep the order of the maps.
pub fn adjoining(maps: &[Georeference], suits: impl Fn(usize, usize) -> bool) -> Vec<Vec<usize>> {
    let mut left: Vec<usize> = (0..maps.len()).collect();
    let mut groups = Vec::new();
    while !left.is_empty() {
        let mut group = vec![left.remove(0)];
        let mut searched = 0;
        while let Some(&member) = group.get(searched) {
            left.retain(|&other| {
                let joins = maps[member].share_under(&maps[other]).is_some()
                    && group.iter().all(|&member| suits(member, other));
                group.extend(joins.then_some(other));
                !joins
            });
            searched += 1;
        }
        group.sort_unstable();
        groups.push(group);
    }
    groups
}
