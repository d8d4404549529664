//! Carries every texel of one map onto another, quickly.

use glam::{DVec2, dvec2};
use rayon::prelude::*;

use super::Georeference;
use crate::raster::Raster;

/// Projections are worked out this many texels apart, and are straight enough in between.
const KNOT_TEXELS: usize = 16;

pub type Placed<'a, Map> = (Map, &'a Georeference);

/// Fills the voids of a canvas, between two of its corners, from another map. `blend` gets four
/// values with their weights, the nearest first. Returns whether it filled any.
pub fn fill_from<T: Copy + Send + Sync>(
    (canvas, whole): Placed<&mut Raster<T>>,
    (map, place): Placed<&Raster<T>>,
    corners: [DVec2; 2],
    is_void: impl Fn(T) -> bool + Sync,
    blend: impl Fn([(T, f32); 4]) -> T + Sync,
) -> bool {
    let [least, most] = corners.map(|corner| corner.clamp(DVec2::ZERO, whole.far_corner()));
    let part = whole.part(least, most);
    let warp = Warp::new(&part, place);
    let value_at = |x, y| {
        let taps = warp.taps(x, y)?.map(|(index, weight)| (map.values[index], weight));
        let nearest = Some(taps[0].0).filter(|&value| !is_void(value))?;
        Some(blend(taps.map(|(it, weight)| (if is_void(it) { nearest } else { it }, weight))))
    };
    let fill_row = |(y, row): (usize, &mut [T])| {
        let row = row[least.x as usize..][..part.size[0]].iter_mut().enumerate();
        let voids = row.filter(|(_, slot)| is_void(**slot));
        voids.filter_map(|(x, slot)| value_at(x, y).map(|value| *slot = value)).count()
    };
    let rows = canvas.values.par_chunks_mut(canvas.width).skip(least.y as usize).take(part.size[1]);
    rows.enumerate().map(fill_row).sum::<usize>() > 0
}

struct Warp {
    /// NaN where the other map's system has no such place.
    knots: Raster<DVec2>,
    other_size: DVec2,
}

impl Warp {
    fn new(from: &Georeference, to: &Georeference) -> Self {
        let knots = Raster::tabulate(from.size.map(|side| side / KNOT_TEXELS + 2), |x, y| {
            let centre = dvec2(x as f64, y as f64) * KNOT_TEXELS as f64 + 0.5;
            from.texel_on(to, centre).unwrap_or(DVec2::NAN)
        });
        Self { knots, other_size: to.far_corner() }
    }

    /// The four texels of the other map round a texel's centre, as indices with weights, the
    /// heaviest first. `None` if it is off that map.
    #[inline]
    fn taps(&self, x: usize, y: usize) -> Option<[(usize, f32); 4]> {
        let fraction = |texel: usize| (texel % KNOT_TEXELS) as f64 / KNOT_TEXELS as f64;
        let along = |row: usize| {
            let knots = &self.knots.row(row)[x / KNOT_TEXELS..];
            knots[0].lerp(knots[1], fraction(x))
        };
        let at = along(y / KNOT_TEXELS).lerp(along(y / KNOT_TEXELS + 1), fraction(y));
        if !(at.cmpge(DVec2::ZERO) & at.cmplt(self.other_size)).all() {
            return None;
        }
        let axis = |at: f64, side: f64| {
            let under = at as usize;
            // In 256ths, so that grids which are in step but for rounding are copied exactly.
            let offset = ((at - under as f64) * 256.0 + 0.5) as i32 - 128;
            let beside =
                under.saturating_add_signed(offset.signum() as isize).min(side as usize - 1);
            let weight = offset.abs() as f32 / 256.0;
            [(under, 1.0 - weight), (beside, weight)]
        };
        let [columns, rows] = [axis(at.x, self.other_size.x), axis(at.y, self.other_size.y)];
        Some(std::array::from_fn(|tap| {
            let [(column, wide), (row, tall)] = [columns[tap % 2], rows[tap / 2]];
            (row * self.other_size.x as usize + column, wide * tall)
        }))
    }
}
