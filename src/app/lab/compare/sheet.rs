//! A, B and their difference on one labelled picture.

use anyhow::{Context, Result};
use glam::{DVec2, ivec2};
use voxelspace::Frame;

use super::{Pair, error_map};
use crate::canvas::{CYAN, Canvas, GLYPH, GOLD, INK, WHITE};

/// Room for the legend and the figures, even with a tiny frame.
const LEAST_PANEL_WIDTH: usize = 272;
const GAP_PIXELS: usize = 4;
const CAPTION_DOTS: usize = 20;

/// Refuses frames that are too large for a sheet.
pub fn check_sheet(frame_size: (usize, usize)) -> Result<()> {
    Sheet::new(frame_size, 0).map(drop)
}

pub fn sheet(pair: &Pair) -> Result<Frame<'static>> {
    let longest_label = pair.labels[0].len().max(pair.labels[1].len());
    Ok(Sheet::new(pair.frames[0].size(), longest_label)?.draw(pair))
}

struct Sheet {
    picture: Frame<'static>,
    /// The top left pixel of each panel's caption.
    corners: [(usize, usize); 3],
    caption_pixels: usize,
}

impl Sheet {
    /// An empty sheet for frames of this size: side by side if they fit, and otherwise stacked.
    fn new((width, height): (usize, usize), label_characters: usize) -> Result<Self> {
        let panel_width =
            width.max(LEAST_PANEL_WIDTH).max((label_characters + 2) * GLYPH.x as usize);
        // Large sheets get larger text, and the captions leave room for it.
        let side_by_side = || {
            let caption_pixels = CAPTION_DOTS * (height * 9 / 8 / 480).max(1);
            let corners = [0, 1, 2].map(|panel| (panel * (panel_width + GAP_PIXELS), 0));
            let picture =
                Frame::new(corners[2].0 + panel_width, height + 2 * caption_pixels).ok()?;
            Some(Self { picture, corners, caption_pixels })
        };
        let stacked = || {
            let caption_pixels = CAPTION_DOTS * (width / 640).max(1);
            let corners = [0, 1, 2].map(|panel| (0, panel * (height + caption_pixels)));
            let picture = Frame::new(panel_width, 3 * height + 4 * caption_pixels).ok()?;
            Some(Self { picture, corners, caption_pixels })
        };
        side_by_side().or_else(stacked).context(
            "--size: three such frames do not fit on a sheet; give at most 2700x7000, or 8192x2400",
        )
    }

    fn draw(mut self, pair: &Pair) -> Frame<'static> {
        let width = pair.frames[0].size().0;
        let (sheet_width, sheet_height) = self.picture.size();
        let pixels = self.picture.pixels_mut();
        pixels.fill(INK);
        let [a, b] = [0, 1].map(|side| pair.frames[side].pixels().chunks(width));
        for (row, (a, b)) in (self.caption_pixels..).zip(a.zip(b)) {
            let starts = self.corners.map(|(x, y)| (y + row) * sheet_width + x);
            pixels[starts[0]..][..width].copy_from_slice(a);
            pixels[starts[1]..][..width].copy_from_slice(b);
            error_map::draw(a, b, &mut pixels[starts[2]..]);
        }

        let mut canvas = Canvas::new(&mut self.picture);
        let captions = self.corners.map(|(x, y)| {
            let fractions =
                DVec2::new(x as f64 / sheet_width as f64, y as f64 / sheet_height as f64);
            canvas.dot_at(fractions) + ivec2(4, 2)
        });
        canvas.panel_at(captions[0], &[(&pair.labels[0], GOLD)]);
        canvas.panel_at(captions[1], &[(&pair.labels[1], CYAN)]);
        error_map::draw_legend(&mut canvas, captions[2]);
        let figures = pair.difference.lines().map(|line| line.0).join("  ");
        canvas.panel_at(ivec2(4, canvas.size().y - 18), &[(figures, WHITE)]);
        self.picture
    }
}
