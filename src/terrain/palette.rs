//! A terrain's 256 colours, for the retro look.

use std::sync::LazyLock;

use glam::Vec3;

use super::Grid;
use crate::color::{self, OPAQUE, RGB_MASK, Texel, rgb};

/// Colours for a cockpit, as `0xFFRRGGBB`. Every terrain's palette has them.
///
/// Black, five greys and white; dark and bright green; amber, red, blue and brown; two olives; cyan.
pub const PANEL_COLORS: [u32; 16] = [
    0xff00_0000,
    0xff18_1c20,
    0xff30_3840,
    0xff4c_5860,
    0xff78_8488,
    0xffb0_b8b4,
    0xfff8_f8f0,
    0xff10_4820,
    0xff48_e868,
    0xfff8_b030,
    0xffe0_3828,
    0xff38_80d0,
    0xff80_5028,
    0xff48_503c,
    0xff70_7858,
    0xff70_d8f8,
];
/// The sky's bands, from the horizon up. The first is the haze's colour too.
pub const SKY_BANDS: [u32; 12] = [
    0xffc0_d8f4,
    0xffb4_d0f0,
    0xffa8_c8ec,
    0xff98_bce8,
    0xff88_b0e4,
    0xff78_a4e0,
    0xff68_98dc,
    0xff58_88d8,
    0xff48_7cd0,
    0xff3c_6cc8,
    0xff30_60bc,
    0xff28_54b0,
];
pub const HAZE_STEPS: usize = 16;
const SIZE: usize = 256;
/// Bits of each channel by which any other colour finds its entry.
const CUBE_BITS: u32 = 5;

pub type LazyPalette = LazyLock<Palette, Box<dyn FnOnce() -> Palette + Send>>;

#[derive(Debug)]
pub struct Palette {
    /// Sorted.
    colors: Vec<u32>,
    /// The nearest entry to the middle of each cell of the colour cube.
    cube: Vec<u8>,
    /// What each entry becomes at each step into the haze.
    hazed: Vec<[u32; HAZE_STEPS]>,
}

impl Palette {
    /// The palette of a colour map as it is now, which is worked out when it is first used.
    pub fn when_needed(map: Grid<Texel>) -> LazyPalette {
        let own = distinct_colors(map, SIZE - PANEL_COLORS.len() - SKY_BANDS.len());
        let [width, height] = map.layout.size();
        let samples = (0..height).step_by(height.div_ceil(96)).flat_map(|y| {
            (0..width).step_by(width.div_ceil(96)).map(move |x| rgb(map.at(x + 1, y + 1)))
        });
        let samples: Vec<_> = samples.collect();
        LazyLock::new(Box::new(move || Self::new(own, &samples)))
    }

    /// A colour map with few enough colours of its `own` keeps them all, and the rest are for its haze.
    fn new(own: Option<Vec<u32>>, samples: &[Vec3]) -> Self {
        let mut colors = [&PANEL_COLORS[..], &SKY_BANDS].concat();
        // Half of the samples stay clear, unless their colours are in already.
        let step = |number: usize| {
            if own.is_none() && number.is_multiple_of(2) { 0 } else { number / 2 % HAZE_STEPS }
        };
        let mut wanted: Vec<_> =
            samples.iter().enumerate().map(|(number, &color)| haze(color, step(number))).collect();
        colors.extend(own.into_iter().flatten());
        colors.extend(median_cut(&mut wanted, SIZE - colors.len()));
        colors.sort_unstable();
        colors.dedup();

        let entries: Vec<_> = colors.iter().map(|&color| rgb(color)).collect();
        let middle = |cell: u32| {
            let channel =
                |number: u32| (cell >> (number * CUBE_BITS) & ((1 << CUBE_BITS) - 1)) as f32 + 0.5;
            Vec3::new(channel(2), channel(1), channel(0)) * (256 >> CUBE_BITS) as f32
        };
        Self {
            cube: (0..1 << (3 * CUBE_BITS))
                .map(|cell| nearest(&entries, middle(cell)) as u8)
                .collect(),
            hazed: entries
                .iter()
                .map(|&entry| {
                    std::array::from_fn(|step| colors[nearest(&entries, haze(entry, step))])
                })
                .collect(),
            colors,
        }
    }

    /// The entry that stands for a colour, so many steps into the haze.
    #[inline]
    pub fn shade(&self, color: u32, haze_step: usize) -> u32 {
        let entry = self.colors.binary_search(&(color | OPAQUE)).unwrap_or_else(|_| {
            let cell =
                |cell, channel: u8| cell << CUBE_BITS | usize::from(channel >> (8 - CUBE_BITS));
            self.cube[color::unpack(color).into_iter().fold(0, cell)].into()
        });
        self.hazed[entry][haze_step]
    }
}

fn haze(color: Vec3, step: usize) -> Vec3 {
    color.lerp(rgb(SKY_BANDS[0]), step as f32 / (HAZE_STEPS - 1) as f32)
}

fn nearest(entries: &[Vec3], color: Vec3) -> usize {
    let distance = |index: &usize| (entries[*index].distance_squared(color)).to_bits();
    (0..entries.len()).min_by_key(distance).expect("a palette has entries")
}

/// `None` if there are more than `most`.
fn distinct_colors(map: Grid<Texel>, most: usize) -> Option<Vec<u32>> {
    let mut colors = Vec::new();
    let [width, height] = map.layout.size();
    for (x, y) in (1..=height).flat_map(|y| (1..=width).map(move |x| (x, y))) {
        let color = map.at(x, y) & RGB_MASK | OPAQUE;
        if let Err(place) = colors.binary_search(&color) {
            colors.insert(place, color);
            if colors.len() > most {
                return None;
            }
        }
    }
    Some(colors)
}

/// Up to `count` colours for `wanted`: the means of boxes, of which the worst is halved in turn.
fn median_cut(wanted: &mut [Vec3], count: usize) -> impl Iterator<Item = u32> {
    let mean = |colors: &[Vec3]| colors.iter().sum::<Vec3>() / colors.len() as f32;
    let errors = |colors: &[Vec3]| {
        let mean = mean(colors);
        colors.iter().map(|&color| (color - mean) * (color - mean)).sum::<Vec3>()
    };
    let mut boxes = vec![(errors(wanted), wanted)];
    while boxes.len() < count {
        boxes.sort_by(|a, b| a.0.element_sum().total_cmp(&b.0.element_sum()));
        let Some((error, colors)) = boxes.pop_if(|(error, _)| error.element_sum() > 1.0) else {
            break;
        };
        colors.sort_by(|a, b| a[error.max_position()].total_cmp(&b[error.max_position()]));
        let (darker, lighter) = colors.split_at_mut(colors.len() / 2);
        boxes.extend([darker, lighter].map(|half| (errors(half), half)));
    }
    let pack = move |(_, colors): (Vec3, &mut [Vec3])| {
        color::pack((mean(colors) + 0.5).to_array().map(|channel| channel as u8)) | OPAQUE
    };
    boxes.into_iter().take(count).map(pack)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Edge, raster::Raster, terrain::Mipmap};

    fn palette_of(color: impl FnMut(usize, usize) -> u32) -> LazyPalette {
        Palette::when_needed(Mipmap::new(Raster::from_fn(64, 64, color), Edge::Wrap).grid(0))
    }

    #[test]
    fn a_paletted_map_keeps_its_own_colours_however_close_they_are() {
        let own = |number: usize| 0x40_60_00 + (number % 228) as u32;
        let palette = palette_of(|x, y| own(64 * y + x));
        for color in (0..228).map(own).chain(PANEL_COLORS) {
            assert_eq!(palette.shade(color, 0), color | OPAQUE);
            assert_eq!(palette.shade(color, HAZE_STEPS - 1), SKY_BANDS[0]);
        }
    }

    #[test]
    fn any_other_map_is_brought_close_to_256_colours() {
        let color = |x: usize, y: usize| color::pack([2 * x as u8, 60 + 2 * y as u8, 40]);
        let palette = palette_of(color);
        assert!(palette.colors.len() <= SIZE);
        for (x, y) in (0..64).flat_map(|x| (0..64).map(move |y| (x, y))) {
            assert!(rgb(palette.shade(color(x, y), 0)).distance(rgb(color(x, y))) < 20.0);
        }
    }
}
