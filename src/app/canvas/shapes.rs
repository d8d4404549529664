//! Round and slanted shapes, with smooth edges at the picture's own resolution.

use std::f64::consts::SQRT_2;

use glam::{DVec2, IVec2, dvec2};

use super::{Canvas, Ink, blend, faded, retro::ROUND};

impl Canvas<'_> {
    /// Paints a shape that reaches no further than `reach` from `centre`. Given an offset from
    /// there, `outside` is the distance from its edge, negative within.
    fn shape(
        &mut self,
        centre: DVec2,
        reach: DVec2,
        outside: impl Fn(DVec2) -> f64,
        ink: impl Fn(DVec2) -> Ink,
    ) {
        let centre = (centre + 0.5) * self.dot_pixels - 0.5;
        let pixels_per_dot = self.dot_pixels * if self.is_retro { ROUND } else { DVec2::ONE };
        let reach = reach * pixels_per_dot + 0.5;
        let from = (centre - reach).ceil().as_ivec2().max(IVec2::ZERO);
        let to = (centre + reach).floor().as_ivec2().min(self.size_pixels - 1);
        let pixel_dots = 1.0 / pixels_per_dot;
        for y in from.y..=to.y {
            let row = &mut self.pixels[(y * self.size_pixels.x) as usize..];
            let offset = |x: i32| (dvec2(x.into(), y.into()) - centre) * pixel_dots;
            let mut x = from.x;
            while x <= to.x {
                let outside_pixels = outside(offset(x)) * self.dot_pixels;
                // The edge is no nearer than this, so the pixels until there are all in or all out.
                let end = x + ((outside_pixels.abs() + 0.5) as i32).clamp(1, to.x + 1 - x);
                let coverage = match self.is_retro {
                    true => f64::from(outside_pixels < 0.0),
                    false => 0.5 - outside_pixels,
                };
                if coverage > 0.0 {
                    for (pixel, x) in row[x as usize..end as usize].iter_mut().zip(x..) {
                        *pixel = blend(*pixel, faded(ink(offset(x)), coverage));
                    }
                }
                x = end;
            }
        }
    }

    /// A box with round corners.
    pub fn plate(&mut self, corner: DVec2, size: DVec2, rounding: f64, ink: Ink) {
        let half = size / 2.0 + 0.5;
        let outside = |offset: DVec2| {
            let beyond = offset.abs() - half + rounding;
            (if beyond.min_element() > 0.0 { beyond.length() } else { beyond.max_element() })
                - rounding
        };
        self.shape(corner + size / 2.0, half, outside, |_| ink);
    }

    /// `ink` is given points of a disc whose radius is 1.
    pub fn disc(&mut self, centre: impl Into<DVec2>, radius: f64, ink: impl Fn(DVec2) -> Ink) {
        let outside = |offset: DVec2| offset.length() - radius;
        self.shape(centre.into(), DVec2::splat(radius), outside, |offset| ink(offset / radius));
    }

    /// A square on its corner. The radius is to the middle of a side.
    pub fn diamond(&mut self, centre: DVec2, radius: f64, ink: Ink) {
        let outside = |offset: DVec2| offset.abs().element_sum() / SQRT_2 - radius;
        self.shape(centre, DVec2::splat(SQRT_2 * radius), outside, |_| ink);
    }

    pub fn ring(&mut self, centre: DVec2, radius: f64, width: f64, ink: Ink) {
        let outside = |offset: DVec2| (offset.length() - radius).abs() - width / 2.0;
        self.shape(centre, DVec2::splat(radius + width), outside, |_| ink);
    }

    /// Lines with round ends, as one shape. Their ends are offsets from `origin`.
    pub fn lines(&mut self, origin: DVec2, lines: &[[DVec2; 2]], width: f64, ink: Ink) {
        let ends = || lines.iter().flatten().copied();
        let Some((least, most)) = ends().reduce(DVec2::min).zip(ends().reduce(DVec2::max)) else {
            return;
        };
        let middle = (least + most) / 2.0;
        let ways = lines.iter().map(|&[from, to]| {
            let way = to - from;
            (from - middle, way, way / (way.length_squared() + 1e-9))
        });
        let ways: Vec<_> = ways.collect();
        let outside = |offset: DVec2| {
            let squares = ways.iter().map(|&(from, way, fraction_per_dot)| {
                let point = offset - from;
                point.distance_squared(way * point.dot(fraction_per_dot).clamp(0.0, 1.0))
            });
            squares.fold(f64::INFINITY, f64::min).sqrt() - width / 2.0
        };
        self.shape(origin + middle, most - middle + width / 2.0, outside, |_| ink);
    }

    /// An arrowhead round `centre`, which points along the unit vector `ahead`.
    pub fn arrow(&mut self, centre: DVec2, ahead: DVec2, length: f64, ink: Ink) {
        let outside = |offset: DVec2| {
            let point = dvec2(offset.dot(ahead), offset.perp_dot(ahead).abs());
            let flank = (point - dvec2(length, 0.0)).dot(dvec2(0.38, 0.92));
            let notch = (point + dvec2(0.35 * length, 0.0)).dot(dvec2(-0.87, -0.5));
            flank.max(notch)
        };
        self.shape(centre, DVec2::splat(1.2 * length), outside, |_| ink);
    }
}
