//! The textures of the ground and the waves.

use glam::Vec2;

use super::{
    Page,
    catalogue::SIDE,
    pattern::{Dome, InCell, Pattern},
};
use crate::{
    color::signed_bytes,
    noise::{fraction, ramp},
};

/// Each channel's deviation, as a share of its range on either side of zero.
const DEVIATION: f32 = 1.0 / 3.0;

/// In the order of the catalogue's grains.
pub fn grains() -> Vec<Page> {
    [lumps, crag, rock, grass, canopy, stones, ripples, snow, ice, waves].map(|make| make()).into()
}

fn page(heights: &Pattern, brightness: Pattern, tint: Pattern) -> Page {
    let across = heights.shifted(1, 0) - heights.shifted(-1, 0);
    let down = heights.shifted(0, 1) - heights.shifted(0, -1);
    let squares = across.values.iter().chain(&down.values).step_by(7).map(|rise| rise * rise);
    let per_rise = (squares.clone().count() as f32 / squares.sum::<f32>()).sqrt();
    let channels = [across * per_rise, down * per_rise, brightness.standard(), tint.standard()];
    let texel = |index| signed_bytes(channels.each_ref().map(|of| of.values[index] * DEVIATION));
    (0..heights.values.len()).map(texel).collect()
}

fn fractal(seed: u32, swells: usize, gain: f32) -> Pattern {
    Pattern::fractal(SIDE, seed, [swells; 2], gain)
}

fn heading(turns: f32) -> Vec2 {
    Vec2::new(1.0 - 2.0 * turns, 2.0 * turns * (1.0 - turns)).normalize()
}

fn lumps() -> Page {
    let heights = fractal(10, 7, 0.58);
    page(&heights, fractal(11, 7, 0.88) + heights.prominence(4) * 0.5, fractal(12, 5, 0.75))
}

/// A face of broken rock: tilted, and set in or out.
fn facet(cell: &InCell) -> f32 {
    let [east, south, proud, _] = cell.traits;
    cell.offset.dot(Vec2::new(1.2 * east, 0.8 * south - 0.15))
        + 0.13 * proud
        + 0.7 * cell.margin.min(0.15)
}

/// The shade under whatever juts out of a wall. A wall's rows run upwards.
fn under_ledges(heights: &Pattern, slack: f32) -> Pattern {
    let overhang = |rows| {
        (heights.shifted(0, rows) - heights.clone()).map(|jut| (jut - slack * rows as f32).max(0.0))
    };
    (overhang(1).zip(&overhang(2), f32::max).zip(&overhang(4), f32::max)).map(f32::sqrt).standard()
}

/// A step from one texel to the next would be magnified into beads.
fn softened(pattern: Pattern) -> Pattern {
    pattern.blurred(1) * 0.7 + pattern * 0.3
}

fn crag() -> Page {
    let large = Pattern::of_cells(&Pattern::cells(SIDE, 20, [8, 5], 2.2), facet);
    let small = Pattern::of_cells(&Pattern::cells(SIDE, 23, [21, 17], 1.1), facet);
    let beds = Pattern::noise(SIDE, 26, [3, 23]) + Pattern::noise(SIDE, 27, [5, 61]) * 0.8;
    let ledges = beds.clone().map(|height| ramp(-0.4, 0.4, height));
    let heights = large + small * 0.5 + ledges * 0.1 + fractal(28, 11, 0.58) * 0.13;
    let stains = Pattern::fractal(SIDE, 29, [23, 7], 0.8);
    let shade = softened(under_ledges(&heights, 0.03));
    let heights = softened(heights);
    let brightness = heights.prominence(2) * 0.6 + stains * 0.45 - shade * 1.1;
    page(&heights, brightness, beds + Pattern::noise(SIDE, 30, [3, 149]) * 0.9)
}

fn rock() -> Page {
    let large = Pattern::cells(SIDE, 40, [5, 8], 2.6);
    let small = Pattern::cells(SIDE, 43, [13, 25], 1.5);
    let open = fractal(46, 7, 0.5).map(|noise| ramp(0.0, 1.0, noise));
    let cracks =
        Pattern::of_cells(&large, |cell| ramp(0.05, 0.0, cell.margin)).zip(&open, |a, b| a * b);
    let facets = Pattern::of_cells(&large, facet) + Pattern::of_cells(&small, facet) * 0.36;
    let heights = facets + fractal(48, 9, 0.66) * 0.085;
    let shade = softened(cracks * 2.6 + under_ledges(&heights, 0.022) * 0.8);
    let heights = softened(heights);
    let brightness = heights.prominence(2) * 0.45 + fractal(49, 9, 1.0) * 0.8 - shade;
    let tint = fractal(50, 5, 0.8) + Pattern::of_cells(&large, |cell| cell.traits[3]) * 0.6;
    page(&heights, brightness, tint)
}

fn grass() -> Page {
    let [blades, marks] = Pattern::strewn(SIDE, 60, 7000, |[length, turn, base, _]| Dome {
        radii: Vec2::new(2.0 + 3.0 * length, 0.9),
        heading: heading(turn),
        base,
        height: 0.6,
    });
    let tufts = fractal(61, 23, 0.7);
    let heights = blades.standard() * 0.9 + &tufts;
    let brightness = heights.prominence(4) + fractal(62, 9, 0.8) * 0.5;
    page(&heights, brightness, fractal(63, 11, 0.85) + marks * 0.9 + tufts * 0.3)
}

fn canopy() -> Page {
    let [crowns, marks] = Pattern::strewn(SIDE, 70, 1900, |[size, _, base, _]| Dome {
        radii: Vec2::splat(2.6 + 3.0 * size),
        heading: Vec2::X,
        base: 4.0 * base,
        height: 3.5 + 3.0 * size,
    });
    let heights = crowns + fractal(71, 63, 0.8) * 0.5;
    page(&heights, heights.prominence(4), marks + fractal(72, 7, 0.6) * 0.4)
}

fn stones() -> Page {
    let [stones, marks] = Pattern::strewn(SIDE, 80, 2600, |[size, turn, length, _]| {
        let radius = 1.2 + 1.5 * size + 6.5 * libm::powf(size, 14.0);
        Dome {
            radii: Vec2::new(radius * (1.0 + 0.6 * length), radius),
            heading: heading(turn),
            base: 0.0,
            height: 0.8 * radius,
        }
    });
    let heights = stones + fractal(81, 23, 0.7) * 0.55;
    let brightness = heights.prominence(2) + &marks + fractal(82, 9, 0.85) * 0.6;
    page(&heights, brightness, marks + fractal(83, 7, 0.7) * 0.4)
}

/// Crests across the wind, which wander and fork. Each is steep on its lee side.
fn crests(seed: u32, across: f32, down: f32, wander: f32) -> Pattern {
    let straight =
        Pattern::from_fn(SIDE, |x, y| (across * x as f32 + down * y as f32) / SIDE as f32);
    (straight + fractal(seed, 7, 0.36) * wander).map(|crests| {
        let phase = fraction(crests);
        ramp(-0.1, 1.1, (phase / 0.68).min((1.0 - phase) / 0.32))
    })
}

fn ripples() -> Page {
    let handover = fractal(90, 7, 0.4).map(|noise| ramp(-0.5, 0.5, noise));
    let [first, second] = [crests(91, 21.0, 9.0, 0.42), crests(92, 24.0, 7.0, 0.42)];
    let blend = (second - first.clone()).zip(&handover, |gap, share| gap * share) + first;
    let strength = fractal(93, 5, 0.5).map(|noise| 0.8 + 0.22 * noise);
    let heights = blend.zip(&strength, |a, b| a * b) + fractal(94, 63, 0.9) * 0.035;
    page(&heights, heights.prominence(4) * 0.8 + fractal(95, 31, 1.15), fractal(96, 5, 0.6))
}

fn snow() -> Page {
    let carved = Pattern::fractal(SIDE, 100, [7, 15], 0.4).map(|noise| -noise.abs());
    let heights = carved * 0.8 + fractal(101, 7, 0.48);
    page(&heights, heights.prominence(4) + fractal(102, 63, 1.1) * 0.6, heights.prominence(8))
}

fn ice() -> Page {
    let plates = Pattern::cells(SIDE, 110, [7, 7], 1.5);
    let cracks = Pattern::of_cells(&plates, |cell| ramp(0.06, 0.0, cell.margin));
    let frost = fractal(113, 7, 0.8);
    let heights = Pattern::of_cells(&plates, facet) + frost.clone() * 0.06;
    let clearness = Pattern::of_cells(&plates, |cell| cell.traits[3]);
    page(&heights, frost.clone() + cracks * 3.0, frost + clearness * 1.2)
}

fn waves() -> Page {
    let chop = |seed, swells| {
        Pattern::noise(SIDE, seed, swells).map(|noise| -(noise * noise + 0.1).sqrt())
    };
    let heights = Pattern::fractal(SIDE, 120, [7, 13], 0.48) + chop(121, [11, 19]) * 0.55;
    let bubbles =
        Pattern::of_cells(&Pattern::cells(SIDE, 122, [19, 19], 1.5), |cell| -cell.margin.sqrt());
    page(&heights, heights.clone(), bubbles.standard() + fractal(125, 11, 0.8))
}
