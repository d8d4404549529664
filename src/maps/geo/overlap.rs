//! How maps lie towards one another.

use glam::{DAffine2, DVec2, dvec2};

use super::Georeference;

/// Maps that are no more than this many texels apart adjoin.
const SEAM_TEXELS: f64 = 1.5;
/// A map that has this fraction of its ground under another lies over it, and is no neighbour.
const SAME_GROUND_FRACTION: f64 = 0.9;

impl Georeference {
    /// The whole texels of this grid between two corners, which may lie beyond the map.
    pub fn part(&self, least: DVec2, most: DVec2) -> Self {
        Self {
            size: (most - least).to_array().map(|side| side as usize),
            texel_to_point: self.texel_to_point * DAffine2::from_translation(least),
            ..self.clone()
        }
    }

    /// Whether either lies over the other.
    pub fn is_same_ground(&self, other: &Self) -> bool {
        [self.fraction_under(other), other.fraction_under(self)]
            .iter()
            .any(|it| *it > Some(SAME_GROUND_FRACTION))
    }

    /// The fraction of this map that a box round the other covers. `None` if they do not even adjoin.
    pub fn fraction_under(&self, other: &Self) -> Option<f64> {
        let own = |map: &Self, other: &Self| {
            let [least, most] = other.box_on(map)?;
            let common = most.min(map.far_corner()) - least.max(DVec2::ZERO);
            let fraction = (common.max(DVec2::ZERO) / map.far_corner()).element_product();
            (common.min_element() >= -SEAM_TEXELS).then_some(fraction)
        };
        // A projection makes nonsense of ground far outside it, so the smaller map is carried over.
        let area = |map: &Self| {
            map.cell_metres()
                .map_or(0.0, |[wide, tall]| wide * tall * map.far_corner().element_product())
        };
        let [area, other_area] = [area(self), area(other)];
        match other_area > 16.0 * area && area > 0.0 {
            true => own(other, self).map(|fraction| (fraction * other_area / area).min(1.0)),
            false => own(self, other),
        }
    }
}

/// For each map, the others that it adjoins or overlaps, in their order.
pub fn neighbours(maps: &[&Georeference]) -> Vec<Vec<usize>> {
    let mut near = vec![Vec::new(); maps.len()];
    // Maps in different systems meet in degrees, and those with none in their own coordinates.
    let in_degrees = |map: &Georeference| {
        let Some([west, south, east, north]) = map.bounds() else { return Vec::new() };
        let corners = [dvec2(west, south), dvec2(east, north)];
        let beyond = (west < -179.0).then(|| corners.map(|corner| corner + dvec2(360.0, 0.0)));
        [corners].into_iter().chain(beyond).collect()
    };
    let as_given = |map: &Georeference| {
        let corners = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE]
            .map(|fraction| map.texel_to_point.transform_point2(fraction * map.far_corner()));
        vec![[DVec2::min, DVec2::max].map(|pick| corners.into_iter().fold(corners[0], pick))]
    };
    for boxes_of in [in_degrees, as_given] {
        let mut boxes = Vec::new();
        for (index, map) in maps.iter().enumerate() {
            boxes.extend(boxes_of(map).into_iter().map(|[least, most]| {
                let seam = (most - least) * 2.0 * SEAM_TEXELS / map.far_corner().min_element();
                (least - seam, most + seam, index)
            }));
        }
        boxes.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
        for (at, &(least, most, index)) in boxes.iter().enumerate() {
            let in_line = boxes[at + 1..].iter().take_while(|other| other.0.x <= most.x);
            for other in in_line.filter(|other| other.0.y <= most.y && other.1.y >= least.y) {
                near[index].push(other.2);
                near[other.2].push(index);
            }
        }
    }
    for (index, others) in near.iter_mut().enumerate() {
        others.sort_unstable();
        others.dedup();
        others.retain(|&other| other != index && maps[index].fraction_under(maps[other]).is_some());
    }
    near
}

/// The indices of the maps, in groups that hang together. A map joins a group if it `suits` a
/// neighbour there and `repeats` none. Groups and their members keep the order of the maps.
pub fn adjoining(
    neighbours: &[Vec<usize>],
    suits: impl Fn(usize, usize) -> bool,
    repeats: impl Fn(usize, usize) -> bool,
) -> Vec<Vec<usize>> {
    let mut group_of = vec![None; neighbours.len()];
    let mut groups = Vec::new();
    for first in 0..neighbours.len() {
        if group_of[first].is_some() {
            continue;
        }
        group_of[first] = Some(first);
        let mut group = vec![first];
        let mut searched = 0;
        while let Some(&member) = group.get(searched) {
            for &other in &neighbours[member] {
                let is_repeated = |&it: &usize| group_of[it] == Some(first) && repeats(it, other);
                if group_of[other].is_none()
                    && suits(member, other)
                    && !neighbours[other].iter().any(is_repeated)
                {
                    group_of[other] = Some(first);
                    group.push(other);
                }
            }
            searched += 1;
        }
        group.sort_unstable();
        groups.push(group);
    }
    groups
}
