//! The textures of cliffs and of bare rock. A wall's rows run upwards.

use glam::Vec2;

use super::{
    Page,
    catalogue::SIDE,
    grain::{fractal, page, page_of_slopes, slopes},
    pattern::{Dome, InCell, Pattern},
};
use crate::interpolate::smoothstep;

/// Rock that has split into flat faces, at several sizes.
struct Broken {
    heights: Pattern,
    /// Of the faces alone. Those of the steps between them would draw a net, as in dried mud.
    slopes: [Pattern; 2],
    /// Each face's own shade.
    tones: Pattern,
}

impl Broken {
    /// For each size: its faces across and down, and how much they count.
    fn new(seed: u32, sizes: &[([usize; 2], f32)]) -> Self {
        let level = || Pattern::from_fn(SIDE, |_, _| 0.0);
        let (mut heights, mut across, mut down, mut tones) = (level(), level(), level(), level());
        for (number, &(counts, weight)) in (0..).zip(sizes) {
            let wander = 0.06 * SIDE as f32 / counts[0].max(counts[1]) as f32;
            let cells = Pattern::cells(SIDE, seed + 3 * number, counts, wander);
            let of_trait = |which: usize| Pattern::of_cells(&cells, |it| it.traits[which]) * weight;
            heights = heights + Pattern::of_cells(&cells, facet) * (weight * weight);
            (across, down, tones) = (across + of_trait(0), down + of_trait(1), tones + of_trait(3));
        }
        Self { heights, slopes: [across.standard(), down.standard()], tones: tones.standard() }
    }

    /// Its slopes, with a fraction of those of other heights.
    fn slopes_with(&self, heights: &Pattern, fraction: f32) -> [Pattern; 2] {
        let [across, down] = slopes(heights);
        let scale = fraction * 2.0 / (across.deviation() + down.deviation());
        [across * scale + softened(&self.slopes[0]), down * scale + softened(&self.slopes[1])]
    }
}

/// A face of broken rock: tilted, and set in or out.
pub fn facet(cell: &InCell) -> f32 {
    let [east, south, proud, _] = cell.traits;
    cell.offset.dot(Vec2::new(0.6 * east, 0.6 * south - 0.2)) + 0.3 * proud
}

/// The shade under whatever juts out by more than `slack` for each row.
fn under_ledges(heights: &Pattern, slack: f32) -> Pattern {
    let overhang = |rows| {
        (heights.shifted(0, rows) - heights.clone()).map(|jut| (jut - slack * rows as f32).max(0.0))
    };
    let deepest = overhang(1).zip(&overhang(2), f32::max).zip(&overhang(4), f32::max);
    softened(&deepest.standard())
}

/// A step from one texel to the next would be magnified into beads.
fn softened(pattern: &Pattern) -> Pattern {
    pattern.blurred(1) * 0.65 + pattern.clone() * 0.35
}

/// Sharp ribs between round gullies.
fn ribs(seed: u32, swells: [usize; 2]) -> Pattern {
    Pattern::fractal(SIDE, seed, swells, 0.3).map(|noise| -noise.abs())
}

/// Long cracks, which open and close. They run the way that has the fewer swells.
fn joints(seed: u32, swells: [usize; 2]) -> Pattern {
    let noise = Pattern::fractal(SIDE, seed, swells, 0.36);
    let [across, down] = slopes(&noise);
    let texels_away =
        noise.zip(&across.zip(&down, libm::hypotf), |height, rise| 2.0 * height.abs() / rise);
    let open = fractal(seed + 1, 7, 0.5).map(|noise| smoothstep(-0.1, 1.2, noise));
    softened(&texels_away.zip(&open, |texels, open| open * smoothstep(1.4, 0.0, texels))).standard()
}

/// Level beds that stand out or are worn back, of which there are about half as many as `swells`.
fn beds(seed: u32, swells: usize) -> Pattern {
    let layers = Pattern::noise(SIDE, seed, [1, swells]);
    let wavering = Pattern::fractal(SIDE, seed + 1, [5, swells / 2], 0.5);
    (layers + wavering * 0.6).map(|layer| {
        smoothstep(-0.3, 0.3, layer) + smoothstep(0.8, 1.2, layer.abs()) * layer.signum() * 0.6
    })
}

pub fn crag() -> Page {
    let broken = Broken::new(20, &[([11, 4], 1.0), ([25, 11], 0.8), ([53, 31], 0.55)]);
    let zones = Pattern::noise(SIDE, 30, [3, 11]).map(|noise| noise + 0.3 * noise * noise - 0.3);
    let thin_beds = beds(31, 83).zip(&zones, |bed, zone| bed * smoothstep(-0.6, 0.8, zone));
    let ribs = ribs(33, [9, 3]) + ribs(34, [21, 7]) * 0.45;
    let steps = broken.heights.clone() + thin_beds * 0.16;
    let heights = ribs.clone() + softened(&steps) * 1.1 + fractal(35, 23, 0.6) * 0.06;
    let shade = under_ledges(&steps, 0.035) + joints(38, [11, 3]) * 0.4;
    let stains = Pattern::fractal(SIDE, 36, [23, 5], 0.8);
    let brightness =
        ribs.prominence(4) * 0.5 + softened(&broken.tones) * 0.4 + stains * 0.45 - shade;
    let tint = zones + Pattern::noise(SIDE, 37, [3, 47]) * 0.45;
    page_of_slopes(broken.slopes_with(&heights, 0.9), brightness, tint)
}

pub fn ledges() -> Page {
    let broken = Broken::new(130, &[([19, 5], 1.0), ([43, 13], 0.7)]);
    let [thick, thin] = [beds(140, 23), beds(142, 97)];
    let is_worn = thick.clone().map(|bed| smoothstep(0.8, 0.2, bed));
    let steps = thick.clone() + thin.zip(&is_worn, |bed, worn| bed * (0.04 + 0.26 * worn));
    let flutes = ribs(144, [29, 5]).zip(&is_worn, |rib, worn| rib * (1.0 - 0.7 * worn));
    let heights = softened(&steps) + flutes * 0.45 + fractal(145, 23, 0.6) * 0.07;
    let varnish =
        Pattern::fractal(SIDE, 146, [37, 5], 0.8).zip(&is_worn, |it, worn| it * (1.0 - 0.7 * worn));
    let shade =
        under_ledges(&(steps + broken.heights.clone() * 0.6), 0.03) + joints(148, [13, 3]) * 0.3;
    let brightness = thick.clone().standard() * 0.35 + varnish * 0.6 - shade * 0.9;
    let tint = Pattern::noise(SIDE, 147, [3, 61]) * 0.5 - thick.standard();
    page_of_slopes(broken.slopes_with(&heights, 1.6), brightness, tint)
}

pub fn rock() -> Page {
    let broken = Broken::new(40, &[([4, 3], 1.0), ([9, 8], 0.8), ([21, 19], 0.6), ([47, 43], 0.4)]);
    let heights = softened(&broken.heights) + fractal(56, 23, 0.7) * 0.025;
    let shade = joints(52, [7, 2]) * 0.55
        + joints(54, [5, 13]) * 0.3
        + under_ledges(&broken.heights, 0.025);
    let brightness =
        softened(&broken.tones) * 0.5 + heights.prominence(2) * 0.35 + fractal(57, 23, 1.1) * 0.55
            - shade;
    let tint = fractal(58, 5, 0.8) + &broken.tones;
    page_of_slopes(broken.slopes_with(&heights, 0.85), brightness, tint)
}

pub fn shale() -> Page {
    let broken = Broken::new(150, &[([4, 11], 1.0), ([9, 31], 0.85), ([31, 59], 0.5)]);
    let steps = broken.heights.clone() + beds(160, 43) * 0.35;
    let heights = softened(&steps) + fractal(162, 23, 0.7) * 0.06;
    let shade = under_ledges(&steps, 0.04);
    let brightness = softened(&broken.tones) * 0.5 + fractal(163, 9, 0.95) * 0.65 - shade * 0.9;
    let tint = Pattern::fractal(SIDE, 164, [3, 19], 0.8) + &broken.tones;
    page_of_slopes(broken.slopes_with(&heights, 0.9), brightness, tint)
}

pub fn grit() -> Page {
    let [crumbs, marks] = Pattern::strewn(SIDE, 170, 3600, |[size, _, length, _]| {
        let radius = 1.0 + size + 2.5 * libm::powf(size, 12.0);
        Dome {
            radii: Vec2::new(1.0 + 0.5 * length, 1.0) * radius,
            heading: Vec2::X,
            base: 0.0,
            height: 0.5 * radius,
        }
    });
    let heights = crumbs + fractal(171, 15, 0.72) * 0.9;
    let brightness =
        heights.prominence(2) * 0.7 + softened(&marks) * 1.4 + fractal(172, 23, 1.1) * 0.7;
    page(&heights, brightness, marks + fractal(173, 11, 0.8) * 0.6)
}
