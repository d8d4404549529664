//! Smooth-edged, translucent shapes and lettering, at the picture's own resolution.

use glam::{DVec2, IVec2, dvec2};

use super::lettering::{self, ADVANCE, LETTER};
use crate::canvas::{self, Canvas};

/// A colour whose top byte is its opacity.
pub type Ink = u32;

/// Where a text's given point is along it.
#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// Measures in dots, as the canvas does. A whole number is the middle of a pixel.
pub struct Pen<'a> {
    pixels: &'a mut [u32],
    size_pixels: IVec2,
    pub dot_pixels: f64,
}

pub fn faded(ink: Ink, share: f64) -> Ink {
    ((f64::from(ink >> 24) * share.clamp(0.0, 1.0)) as u32) << 24 | ink & 0xff_ffff
}

/// Of text whose grid has squares of `size` dots.
pub fn text_width(text: &str, size: f64) -> f64 {
    ((text.chars().count() as f64 - 1.0) * ADVANCE + LETTER.x) * size
}

impl<'a> Pen<'a> {
    /// On a picture that is narrower than `least_width_dots`, everything shrinks.
    pub fn new(canvas: &'a mut Canvas, least_width_dots: f64) -> Self {
        let width_dots = canvas.size().x;
        let (pixels, size_pixels) = canvas.pixels();
        let whole = f64::from(size_pixels.x / width_dots);
        Self {
            pixels,
            size_pixels,
            dot_pixels: whole.min(f64::from(size_pixels.x) / least_width_dots),
        }
    }

    pub fn size(&self) -> DVec2 {
        (self.size_pixels.as_dvec2() / self.dot_pixels).floor()
    }

    /// Paints a shape that reaches no further than `reach` from `centre`. Given an offset from
    /// there, `outside` is the distance from its edge, negative within.
    fn paint(
        &mut self,
        centre: DVec2,
        reach: DVec2,
        outside: impl Fn(DVec2) -> f64,
        ink: impl Fn(DVec2) -> Ink,
    ) {
        let centre = centre * self.dot_pixels;
        let reach = reach * self.dot_pixels + 0.5;
        let from = (centre - reach).ceil().as_ivec2().max(IVec2::ZERO);
        let to = (centre + reach).floor().as_ivec2().min(self.size_pixels - 1);
        let pixel_dots = 1.0 / self.dot_pixels;
        for y in from.y..=to.y {
            let row = &mut self.pixels[(y * self.size_pixels.x) as usize..];
            let offset = |x: i32| (dvec2(x.into(), y.into()) - centre) * pixel_dots;
            let mut x = from.x;
            while x <= to.x {
                let outside_pixels = outside(offset(x)) * self.dot_pixels;
                // The edge is no nearer than this, so the pixels until there are all in or all out.
                let end = x + ((outside_pixels.abs() + 0.5) as i32).clamp(1, to.x + 1 - x);
                let cover = (0.5 - outside_pixels).min(1.0);
                if cover > 0.0 {
                    for (pixel, x) in row[x as usize..end as usize].iter_mut().zip(x..) {
                        *pixel = blend(*pixel, ink(offset(x)), cover);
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
        self.paint(corner + size / 2.0, half, outside, |_| ink);
    }

    /// `ink` is given points of a disc whose radius is 1.
    pub fn disc(&mut self, centre: DVec2, radius: f64, ink: impl Fn(DVec2) -> Ink) {
        let outside = |offset: DVec2| offset.length() - radius;
        self.paint(centre, DVec2::splat(radius), outside, |offset| ink(offset / radius));
    }

    pub fn ring(&mut self, centre: DVec2, radius: f64, width: f64, ink: Ink) {
        let outside = |offset: DVec2| (offset.length() - radius).abs() - width / 2.0;
        self.paint(centre, DVec2::splat(radius + width), outside, |_| ink);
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
            let squares = ways.iter().map(|&(from, way, share_per_dot)| {
                let point = offset - from;
                point.distance_squared(way * point.dot(share_per_dot).clamp(0.0, 1.0))
            });
            squares.fold(f64::INFINITY, f64::min).sqrt() - width / 2.0
        };
        self.paint(origin + middle, most - middle + width / 2.0, outside, |_| ink);
    }

    /// An arrowhead round `centre`, which points along the unit vector `ahead`.
    pub fn arrow(&mut self, centre: DVec2, ahead: DVec2, length: f64, ink: Ink) {
        let outside = |offset: DVec2| {
            let point = dvec2(offset.dot(ahead), offset.perp_dot(ahead).abs());
            let flank = (point - dvec2(length, 0.0)).dot(dvec2(0.38, 0.92));
            let notch = (point + dvec2(0.35 * length, 0.0)).dot(dvec2(-0.87, -0.5));
            flank.max(notch)
        };
        self.paint(centre, DVec2::splat(1.2 * length), outside, |_| ink);
    }

    /// `at` is on the top of the letters, which are six times `size` high.
    pub fn text(&mut self, at: DVec2, align: Align, text: &str, size: f64, ink: Ink) {
        let before = match align {
            Align::Left => 0.0,
            Align::Centre => text_width(text, size) / 2.0,
            Align::Right => text_width(text, size),
        };
        let mut corner = dvec2(at.x - before, at.y).round();
        let mut strokes = Vec::new();
        for character in text.chars() {
            strokes.clear();
            strokes.extend(
                lettering::strokes(character).map(|ends| ends.map(|end| (end * size).round())),
            );
            self.lines(corner, &strokes, 0.35 + 0.75 * size, ink);
            corner.x += ADVANCE * size;
        }
    }
}

fn blend(under: u32, ink: Ink, cover: f64) -> u32 {
    canvas::mix(under, ink, (f64::from(ink >> 24) * cover * (256.0 / 255.0) + 0.5) as u32)
}
