//! Round and slanted shapes, with smooth edges at the picture's own resolution.

use std::f64::consts::SQRT_2;

use glam::{DVec2, IVec2, dvec2, ivec2};

use super::{Canvas, Ink, blend, blend_run, faded, mix, retro::ROUND};

impl Canvas<'_> {
    /// Paints a shape that reaches no further than `reach` from `centre`. Given an offset from
    /// there, `outside` is the distance from its edge, negative within. Neither that nor the ink
    /// changes along a row within `even_reach` of the middle.
    fn shape(
        &mut self,
        centre: DVec2,
        (reach, even_reach): (DVec2, f64),
        outside: impl Fn(DVec2) -> f64,
        ink: impl Fn(DVec2) -> Ink,
    ) {
        let (dot_pixels, is_retro) = (self.dot_pixels, self.is_retro);
        let centre = (centre + 0.5) * dot_pixels - 0.5;
        let pixels_per_dot = dot_pixels * if is_retro { ROUND } else { DVec2::ONE };
        let reach = reach * pixels_per_dot + 0.5;
        let from = (centre - reach).ceil().as_ivec2().max(IVec2::ZERO);
        let to = (centre + reach).floor().as_ivec2().min(self.size_pixels - 1);
        let pixel_dots = 1.0 / pixels_per_dot;
        for (row, first) in self.rows(from, to.max(from - 1) - from + 1) {
            let first = (from + first).as_dvec2() - centre;
            let offset = |x: usize| (first + dvec2((x as i32).into(), 0.0)) * pixel_dots;
            let mut x = 0;
            while x < row.len() {
                let (at, left) = (offset(x), row.len() - x);
                let outside_pixels = outside(at) * dot_pixels;
                let coverage =
                    if is_retro { f64::from(outside_pixels < 0.0) } else { 0.5 - outside_pixels };
                let count = if at.x.abs() < even_reach {
                    let count = (((even_reach - at.x) * pixels_per_dot.x) as usize).clamp(1, left);
                    if coverage > 0.0 {
                        blend_run(&mut row[x..][..count], faded(ink(at), coverage));
                    }
                    count
                } else if outside_pixels.abs() < 1.5 {
                    if coverage > 0.0 {
                        row[x] = blend(row[x], faded(ink(at), coverage));
                    }
                    1
                } else {
                    // The edge is no nearer than this, so the pixels until there are all in or all out.
                    let count = ((outside_pixels.abs() + 0.5) as usize).clamp(1, left);
                    if coverage > 0.0 {
                        for (pixel, x) in row[x..][..count].iter_mut().zip(x..) {
                            *pixel = blend(*pixel, ink(offset(x)));
                        }
                    }
                    count
                };
                x += count;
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
        self.shape(corner + size / 2.0, (half, half.x - rounding.max(1.0)), outside, |_| ink);
    }

    /// `ink` is given points of a disc whose radius is 1.
    pub fn disc(&mut self, centre: impl Into<DVec2>, radius: f64, ink: impl Fn(DVec2) -> Ink) {
        let outside = |offset: DVec2| offset.length() - radius;
        self.shape(centre.into(), (DVec2::splat(radius), 0.0), outside, |offset| {
            ink(offset / radius)
        });
    }

    /// As [`disc`](Self::disc), for an opaque ink that is dear: it is asked once a dot, and blended between.
    pub fn smooth_disc(&mut self, centre: DVec2, radius: f64, ink: impl Fn(DVec2) -> Ink) {
        if self.dot_pixels <= 1.0 {
            return self.disc(centre, radius, ink);
        }
        let reach = radius as i32 + 2;
        let side = 2 * reach + 1;
        let dots = (0..side).flat_map(|y| (0..side).map(move |x| ivec2(x, y) - reach));
        let ink_at = |dot: IVec2| {
            if dot.length_squared() < side * side / 4 { ink(dot.as_dvec2() / radius) } else { 0 }
        };
        let inks = Vec::from_iter(dots.map(ink_at));
        self.disc(centre, radius, |point| {
            let at = (point * (256.0 * radius)).as_ivec2() + 256 * reach;
            let (first, [east, south]) =
                ((at.y >> 8) * side + (at.x >> 8), (at & 255).as_uvec2().to_array());
            let across = |first: i32| mix(inks[first as usize], inks[first as usize + 1], east);
            mix(across(first), across(first + side), south)
        });
    }

    /// A square on its corner. The radius is to the middle of a side.
    pub fn diamond(&mut self, centre: DVec2, radius: f64, ink: Ink) {
        let outside = |offset: DVec2| offset.abs().element_sum() / SQRT_2 - radius;
        self.shape(centre, (DVec2::splat(SQRT_2 * radius), 0.0), outside, |_| ink);
    }

    pub fn ring(&mut self, centre: DVec2, radius: f64, width: f64, ink: Ink) {
        let outside = |offset: DVec2| (offset.length() - radius).abs() - width / 2.0;
        self.shape(centre, (DVec2::splat(radius + width), 0.0), outside, |_| ink);
    }

    /// A ring that stays as it is from one picture to the next, round a whole dot.
    pub fn rim(&mut self, centre: DVec2, radius: f64, width: f64, ink: Ink) {
        // An even number of dots is a whole number of pixels.
        let reach = DVec2::splat(2.0 * (0.5 * (radius + width)).ceil());
        self.stencil(
            ('○', [radius, width]),
            [centre - reach, 2.0 * reach + 1.0],
            ink,
            |cell, ink| cell.ring(reach, radius, width, ink),
        );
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
        self.shape(origin + middle, (most - middle + width / 2.0, 0.0), outside, |_| ink);
    }

    /// An arrowhead round `centre`, which points along the unit vector `ahead`.
    pub fn arrow(&mut self, centre: DVec2, ahead: DVec2, length: f64, ink: Ink) {
        let outside = |offset: DVec2| {
            let point = dvec2(offset.dot(ahead), offset.perp_dot(ahead).abs());
            let flank = (point - dvec2(length, 0.0)).dot(dvec2(0.38, 0.92));
            let notch = (point + dvec2(0.35 * length, 0.0)).dot(dvec2(-0.87, -0.5));
            flank.max(notch)
        };
        self.shape(centre, (DVec2::splat(1.2 * length), 0.0), outside, |_| ink);
    }
}
