//! Finds which of many level boxes may touch another, 64 at a time.

use glam::Vec2;

const SLABS: usize = 64;

/// The boxes' ground, cut into slabs along x and along y.
#[derive(Default)]
pub struct Slabs {
    least: Vec2,
    per_unit: Vec2,
    /// A bit for each box.
    words: Vec<[[Slab; SLABS]; 2]>,
}

#[derive(Clone, Copy, Default)]
struct Slab {
    /// The boxes that start in it or before it, and those that end in it or after it.
    started: u64,
    unended: u64,
}

impl Slabs {
    /// Each box comes with its number, and its least and greatest corners.
    pub fn fill(&mut self, boxes: impl Iterator<Item = (usize, [Vec2; 2])> + Clone) {
        let middles = boxes.clone().map(|(_, [least, most])| least.midpoint(most));
        let [least, most] = [Vec2::min, Vec2::max].map(|end| middles.clone().reduce(end));
        self.least = least.unwrap_or_default();
        self.per_unit = SLABS as f32 / (most.unwrap_or_default() - self.least + 1.0);
        self.words.clear();
        for (number, corners) in boxes {
            let [first, last] = corners.map(|corner| self.slabs_at(corner));
            if self.words.len() <= number / 64 {
                self.words.resize(number / 64 + 1, [[Slab::default(); SLABS]; 2]);
            }
            for (axis, slabs) in self.words[number / 64].iter_mut().enumerate() {
                slabs[first[axis]].started |= 1 << (number % 64);
                slabs[last[axis]].unended |= 1 << (number % 64);
            }
        }
        for slabs in self.words.as_flattened_mut() {
            for next in 1..SLABS {
                slabs[next].started |= slabs[next - 1].started;
                slabs[SLABS - 1 - next].unended |= slabs[SLABS - next].unended;
            }
        }
    }

    /// Calls `visit` with the rising numbers of those that may come within a radius of a point.
    #[inline]
    pub fn near(&self, point: Vec2, radius: f32, mut visit: impl FnMut(usize)) {
        if self.words.is_empty() {
            return;
        }
        let ([west, north], [east, south]) =
            (self.slabs_at(point - radius), self.slabs_at(point + radius));
        for (word, [x, y]) in self.words.iter().enumerate() {
            let mut bits = x[east].started & x[west].unended & y[south].started & y[north].unended;
            while bits != 0 {
                visit(64 * word + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
        }
    }

    #[inline]
    fn slabs_at(&self, point: Vec2) -> [usize; 2] {
        let slabs = (point - self.least) * self.per_unit;
        [(slabs.x as usize).min(SLABS - 1), (slabs.y as usize).min(SLABS - 1)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_box_that_touches_is_found_and_few_others() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut point = || Vec2::new(random.f32(), random.f32()) * 1000.0 - 300.0;
        let boxes = Vec::from_iter((0..1000).map(|_| point()).map(|at| [at - 20.0, at + 20.0]));
        let mut slabs = Slabs::default();
        slabs.fill(boxes.iter().copied().enumerate());
        for at in (0..200).map(|_| 1.1 * point()) {
            let mut found = Vec::new();
            slabs.near(at, 5.0, |number| found.push(number));
            for (number, &[least, most]) in boxes.iter().enumerate() {
                assert!(at.clamp(least, most).distance(at) > 5.0 || found.contains(&number));
            }
            assert!(found.len() < 20, "{} near {at}", found.len());
        }
    }
}
