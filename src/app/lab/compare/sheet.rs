//! A, B and their difference on one labelled picture.

use anyhow::{Context, Result};
use glam::{IVec2, ivec2};
use voxelspace::Frame;

use super::{Pair, difference};
use crate::canvas::{CYAN, Canvas, GOLD, INK, WHITE};

/// Room for the longest label, even under a tiny frame.
const LEAST_PANEL_WIDTH: usize = 272;
const GAP_PIXELS: usize = 4;
const CAPTION_DOTS: usize = 20;

pub fn sheet(pair: &Pair) -> Result<Frame<'static>> {
    let (width, height) = pair.frames[0].size();
    let panel_width = width.max(LEAST_PANEL_WIDTH) + GAP_PIXELS;
    let sheet_width = 3 * panel_width - GAP_PIXELS;
    // Tall sheets get larger text, and this leaves room for it.
    let caption = CAPTION_DOTS * (height * 9 / 8 / 480).max(1);
    let mut sheet = Frame::new(sheet_width, height + 2 * caption)
        .ok()
        .context("--size: three such frames do not fit on a sheet; give at most 2700x7000")?;
    sheet.pixels_mut().fill(INK);

    let [a, b] = [0, 1].map(|side| pair.frames[side].pixels().chunks(width));
    for ((row, a), b) in sheet.pixels_mut().chunks_mut(sheet_width).skip(caption).zip(a).zip(b) {
        row[..width].copy_from_slice(a);
        row[panel_width..][..width].copy_from_slice(b);
        difference::draw_map(a, b, &mut row[2 * panel_width..]);
    }

    let mut canvas = Canvas::new(&mut sheet);
    let size = canvas.size();
    let panel = |number: i32| IVec2::new(number * size.x / 3 + 4, 2);
    canvas.panel_at(panel(0), &[(&pair.labels[0], GOLD)]);
    canvas.panel_at(panel(1), &[(&pair.labels[1], CYAN)]);
    difference::draw_legend(&mut canvas, panel(2));
    canvas.panel_at(ivec2(4, size.y - 18), &[(pair.difference.to_string(), WHITE)]);
    Ok(sheet)
}
