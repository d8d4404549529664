//! The textures of the ground, the waves and the clouds.

use glam::Vec2;

use super::{
    Page,
    catalogue::SIDE,
    grain::{fractal, page},
    pattern::{Dome, Pattern},
    rock::{crag, facet, grit, ledges, rock, shale},
};
use crate::interpolate::{fract, smoothstep};

/// In the order of the catalogue's grains.
pub fn grains() -> Vec<Page> {
    [lumps, crag, ledges, rock, shale, grit, grass, canopy, stones, ripples, snow, ice, waves]
        .map(|make| make())
        .into()
}

fn heading(turns: f32) -> Vec2 {
    Vec2::new(1.0 - 2.0 * turns, 2.0 * turns * (1.0 - turns)).normalize()
}

fn lumps() -> Page {
    let heights = fractal(10, 7, 0.58);
    page(&heights, fractal(11, 7, 0.88) + heights.prominence(4) * 0.5, fractal(12, 5, 0.75))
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
        let phase = fract(crests);
        smoothstep(-0.1, 1.1, (phase / 0.68).min((1.0 - phase) / 0.32))
    })
}

fn ripples() -> Page {
    let handover = fractal(90, 7, 0.4).map(|noise| smoothstep(-0.5, 0.5, noise));
    let [first, second] = [crests(91, 21.0, 9.0, 0.42), crests(92, 24.0, 7.0, 0.42)];
    let blend = (second - first.clone()).zip(&handover, |gap, fraction| gap * fraction) + first;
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
    let cracks = Pattern::of_cells(&plates, |cell| smoothstep(0.06, 0.0, cell.margin));
    let frost = fractal(113, 7, 0.8);
    let heights = Pattern::of_cells(&plates, |cell| facet(cell) + 0.7 * cell.margin.min(0.15))
        + frost.clone() * 0.06;
    let clearness = Pattern::of_cells(&plates, |cell| cell.traits[3]);
    page(&heights, frost.clone() + cracks * 3.0, frost + clearness * 1.2)
}

fn waves() -> Page {
    let chop = |seed, swells| {
        Pattern::noise(SIDE, seed, swells).map(|noise| -(noise * noise + 0.4).sqrt())
    };
    let heights = Pattern::fractal(SIDE, 120, [7, 13], 0.48) + chop(121, [11, 19]) * 0.55;
    let bubbles =
        Pattern::of_cells(&Pattern::cells(SIDE, 122, [19, 19], 1.5), |cell| -cell.margin.sqrt());
    page(&heights, heights.clone(), bubbles.standard() + fractal(125, 11, 0.8))
}
