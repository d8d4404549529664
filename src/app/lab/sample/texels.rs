//! The four texels round a sample, and what each filter makes of them.

use glam::{DVec2, IVec2, ivec2};
use voxelspace::{Filter, Working};

use crate::{
    canvas::{self, Align, Canvas, GOLD, GREY, INK, RED, SHADE, WHITE},
    lab::panel::{LETTER, MARGIN_DOTS, Panel},
};

const TEXEL_DOTS: i32 = 72;
const SWATCH_DOTS: i32 = 64;
pub const SIZE: IVec2 = ivec2(552, 2 * TEXEL_DOTS + 2 * MARGIN_DOTS);
const CELLS: [(usize, usize); 4] = [(0, 0), (0, 1), (1, 0), (1, 1)];

pub fn distance(a: [u8; 3], b: [u8; 3]) -> u32 {
    a.iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b))).sum()
}

/// High where each of the texels differs from all the others, and each has a part in the blend.
pub fn variety(working: &Working) -> f64 {
    let texels = working.texels.as_flattened();
    let pairs = (1..4).flat_map(|a| (0..a).map(move |b| distance(texels[a], texels[b])));
    let from_middle = (fractions(working) - 0.5).abs().max_element();
    // A product, so that two pairs of twins do not do.
    pairs.map(|it| f64::from(it + 1)).product::<f64>() * (0.51 - from_middle.max(0.25)).powi(3)
}

fn fractions(working: &Working) -> DVec2 {
    working.fractions.each_ref().map(|fraction| fraction.value).into()
}

/// Each texel's part in the sample, in the order of [`Working::texels`].
fn weights(working: &Working, filter: Filter) -> [[f64; 2]; 2] {
    let fractions = fractions(working);
    let fractions = if filter == Filter::Nearest { fractions.round() } else { fractions };
    [1.0 - fractions.y, fractions.y]
        .map(|row| [1.0 - fractions.x, fractions.x].map(|column| row * column))
}

pub fn blend(working: &Working, filter: Filter) -> [u8; 3] {
    let weights = weights(working, filter);
    [0, 1, 2].map(|channel| {
        let parts = working.texels.as_flattened().iter().zip(weights.as_flattened());
        parts.map(|(rgb, weight)| f64::from(rgb[channel]) * weight).sum::<f64>().round() as u8
    })
}

pub fn draw(canvas: &mut Canvas, corner: IVec2, working: &Working, in_use: Filter) {
    let mut panel = Panel::new(canvas, corner, SIZE);
    let weights = weights(working, in_use);
    let mut weight_so_far = 0.0_f64;
    for (row, column) in CELLS {
        let cell = ivec2(column as i32, row as i32);
        let at = MARGIN_DOTS + cell * TEXEL_DOTS;
        panel.fill(at, IVec2::splat(TEXEL_DOTS - 1), canvas::rgb(working.texels[row][column]));
        // The weights keep to the outer corners, clear of the square in which the sample moves.
        let plate = ivec2(4 * LETTER.x + 4, LETTER.y);
        let at = at + cell * (TEXEL_DOTS - 1 - plate);
        panel.fill(at, plate, SHADE);
        // Rounded as a running sum, so that the four make 100.
        let before = weight_so_far;
        weight_so_far += 100.0 * weights[row][column];
        let percent = format!("{}%", weight_so_far.round() - before.round());
        panel.align(at + ivec2(plate.x / 2, 4), Align::Centre, &percent, WHITE);
    }
    let first_centre = IVec2::splat(MARGIN_DOTS + TEXEL_DOTS / 2);
    let sample = corner + first_centre + (fractions(working) * f64::from(TEXEL_DOTS)).as_ivec2();
    panel.canvas.disc(sample, 7.0, |_| INK);
    panel.canvas.disc(sample, 5.0, |_| RED);

    let filters = [
        (Filter::Nearest, "Nearest", "takes the texel under the dot"),
        (Filter::Bilinear, "Bilinear", "blends all four by nearness"),
    ];
    for (row, (filter, name, words)) in (0..).zip(filters) {
        let at = MARGIN_DOTS + ivec2(2 * TEXEL_DOTS + 28, row * (2 * TEXEL_DOTS - SWATCH_DOTS));
        panel.fill(at, IVec2::splat(SWATCH_DOTS), canvas::rgb(blend(working, filter)));
        let text = at + ivec2(SWATCH_DOTS + 14, 18);
        if filter == in_use {
            panel.outline(at - 3, IVec2::splat(SWATCH_DOTS + 6), GOLD);
            panel.write(text, &format!("{name}, in use"), GOLD);
        } else {
            panel.write(text, name, WHITE);
        }
        panel.write(text + LETTER.with_x(0), words, GREY);
    }
}
