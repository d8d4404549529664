//! The part of a frame in which the two filters differ most, magnified both ways.

use glam::{DVec2, IVec2, ivec2};
use voxelspace::{Error, Filter, Frame};

use super::{
    Shot,
    compare::channel_errors,
    panel::{LETTER, Panel},
};
use crate::canvas::{Align, Anchor, Canvas, GOLD, GREY, INK, PADDING, WHITE};

/// A patch is one of so many across the frame, and as many down.
const PARTS: usize = 10;
const MAGNIFICATION: i32 = 3;
/// Of a pixel's error, no more counts, so that a ridge that has moved does not outweigh all texture.
const MOST_ERROR: u32 = 48;
/// It counts so many times inside a block of one colour, since blocks are what there is to see.
const BLOCK_WEIGHT: u32 = 4;
/// Clear of a notice, and of the instruments along the foot.
const TOP_DOTS: i32 = 104;
const FOOT_DOTS: i32 = 52;

pub struct Patch {
    /// Nearest, then bilinear.
    pictures: [Frame<'static>; 2],
    /// Where its middle was, in fractions of the frame.
    middle: DVec2,
    /// The ground that lies there.
    point: Option<[f64; 3]>,
}

impl Patch {
    /// `frames` are the shot's pixels with the nearest filter, and with the bilinear one.
    pub fn find(shot: Shot, frames: [&[u32]; 2]) -> Result<Self, Error> {
        let Shot { terrain, camera, settings, size: (width, height) } = shot;
        let size = (width.div_ceil(PARTS), height.div_ceil(PARTS));
        let indices = |(x, y): (usize, usize)| {
            (y..y + size.1).flat_map(move |row| row * width + x..row * width + x + size.0)
        };
        let [nearest, bilinear] = frames;
        let error = |index: usize| {
            let neighbours = [1, width].map(|back| nearest[index.saturating_sub(back)]);
            let weight = if neighbours == [nearest[index]; 2] { BLOCK_WEIGHT } else { 1 };
            weight
                * channel_errors(nearest[index], bilinear[index])
                    .iter()
                    .sum::<u32>()
                    .min(MOST_ERROR)
        };
        let difference = |&corner: &(usize, usize)| indices(corner).map(error).sum::<u32>();
        // They overlap by half, and keep off the frame's border, where instruments are.
        let starts = |all: usize, part: usize| {
            (2..=2 * PARTS - 4).map(move |half| (all * half / (2 * PARTS)).min(all - part))
        };
        let corners =
            starts(height, size.1).flat_map(|y| starts(width, size.0).map(move |x| (x, y)));
        let corner = corners.max_by_key(difference).unwrap_or_default();

        let mut pictures = [Frame::new(size.0, size.1)?, Frame::new(size.0, size.1)?];
        for (picture, frame) in pictures.iter_mut().zip(frames) {
            let pixels = picture.pixels_mut().iter_mut();
            pixels.zip(indices(corner)).for_each(|(pixel, index)| *pixel = frame[index]);
        }
        let pixel = [corner.0 + size.0 / 2, corner.1 + size.1 / 2].map(|along| along as f64);
        let point = voxelspace::ground_at(terrain, pixel, camera, settings, shot.size);
        Ok(Self { pictures, middle: fractions(pixel, shot), point })
    }

    /// With a box round its ground, wherever the flight has since moved that. In the tour it has no
    /// box and covers the card, which leaves the lesson's own panel clear.
    pub fn draw(&self, canvas: &mut Canvas, shot: Shot, is_in_tour: bool) {
        let patch_dots = canvas.size() / PARTS as i32;
        let seen = self
            .point
            .and_then(|it| voxelspace::project(it, shot.camera, shot.settings, shot.size));
        let middle = seen.filter(|_| !is_in_tour).map(|seen| fractions([seen.x, seen.y], shot));
        if let Some(middle) = middle.filter(|middle| (middle - 0.5).abs().max_element() < 0.5) {
            let corner = canvas.dot_at(middle) - patch_dots / 2;
            for (margin, ink) in [(3, INK), (2, WHITE), (1, INK)] {
                canvas.outline(corner - margin, patch_dots + 2 * margin, ink);
            }
        }

        let picture_dots = patch_dots * MAGNIFICATION;
        let cell = picture_dots + 2 * PADDING;
        let size = ivec2(2 * cell.x, cell.y + LETTER.y) + PADDING;
        let corner = canvas.place(Anchor::BOTTOM, size);
        let corner = corner.with_y(match self.middle.y > 0.55 {
            _ if is_in_tour => PADDING,
            true => TOP_DOTS,
            false => corner.y - FOOT_DOTS,
        });
        let mut panel = Panel::new(canvas, corner, size);
        let names = [(Filter::Nearest, "nearest"), (Filter::Bilinear, "bilinear")];
        for (side, (filter, name)) in names.into_iter().enumerate() {
            let at = IVec2::splat(PADDING * 3 / 2) + ivec2(side as i32 * cell.x, 0);
            panel.canvas.picture(corner + at, picture_dots, &self.pictures[side]);
            let caption = at + ivec2(picture_dots.x / 2, picture_dots.y + 7);
            if filter == shot.settings.filter {
                panel.outline(at - 2, picture_dots + 4, GOLD);
                panel.align(caption, Align::Centre, &format!("{name}, in use"), GOLD);
            } else {
                panel.align(caption, Align::Centre, name, GREY);
            }
        }
    }
}

fn fractions(pixel: [f64; 2], shot: Shot) -> DVec2 {
    DVec2::from(pixel) / DVec2::new(shot.size.0 as f64, shot.size.1 as f64)
}

#[cfg(test)]
mod tests {
    use voxelspace::{Camera, Edge, Settings, Terrain};

    use super::*;

    #[test]
    fn it_is_where_many_pixels_differ_and_not_where_a_few_differ_greatly() {
        let terrain = &Terrain::new((2, 2), &[0; 4], &[0; 4], Edge::Wrap).unwrap();
        let camera = &Camera::level(0.0, 0.0, 10.0, 0.0);
        let shot = Shot { terrain, camera, settings: &Settings::classic(), size: (100, 100) };
        let pixel = |index: usize| match (index % 100, index / 100) {
            (60..70, 75..85) => 0x04_04_04,
            (_, 30) => 0xff_ff_ff,
            _ => 0,
        };
        let patch =
            Patch::find(shot, [&Vec::from_iter((0..10_000).map(pixel)), &[0; 10_000]]).unwrap();
        assert_eq!(patch.pictures.each_ref().map(Frame::pixels), [[0x04_04_04; 100], [0; 100]]);
        let seen =
            voxelspace::project(patch.point.unwrap(), camera, shot.settings, shot.size).unwrap();
        assert_eq!([seen.x, seen.y].map(f64::round), [65.0, 80.0]);
    }
}
