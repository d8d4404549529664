//! A terrain's 256 colours, for the retro look. Each hour has its own, as a game's missions had.

use std::sync::OnceLock;

use glam::{Vec3, vec3};

use super::Grid;
use crate::{
    Sun,
    color::{self, OPAQUE, RGB_MASK, Texel, rgb},
};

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
const SKY_BANDS: usize = 12;
pub const HAZE_STEPS: usize = 16;
const SIZE: usize = 256;
/// Bits of each channel by which any other colour finds its entry.
const CUBE_BITS: u32 = 5;

struct Hour {
    /// It lasts from this elevation of the sun up to the hour before.
    from_degrees: f64,
    /// The sky from the horizon up, which the bands pass through.
    sky: [u32; 4],
    /// What it does to the ground's colours in daylight.
    tint: Vec3,
    /// How many stars are out.
    stars: usize,
}

const HOURS: [Hour; 5] = [
    Hour {
        from_degrees: 8.0,
        sky: [0xc0d8f4, 0x8cb4e4, 0x5484d4, 0x2854b0],
        tint: Vec3::ONE,
        stars: 0,
    },
    Hour {
        from_degrees: 2.5,
        sky: [0xf8cc8c, 0xd0b8ac, 0x788cc0, 0x2c5098],
        tint: vec3(1.0, 0.86, 0.72),
        stars: 0,
    },
    Hour {
        from_degrees: -3.0,
        sky: [0xf89850, 0xd87070, 0x785890, 0x283470],
        tint: vec3(0.82, 0.6, 0.56),
        stars: 0,
    },
    Hour {
        from_degrees: -9.0,
        sky: [0x9c5858, 0x584070, 0x282c60, 0x101840],
        tint: vec3(0.52, 0.47, 0.64),
        stars: 150,
    },
    Hour {
        from_degrees: -90.0,
        sky: [0x283c60, 0x182848, 0x0c1830, 0x040818],
        tint: vec3(0.36, 0.45, 0.64),
        stars: 700,
    },
];

/// The palettes of a colour map as it once was. Each is worked out when it is first used.
#[derive(Debug)]
pub struct Palettes {
    /// All the map's colours, if they are few enough.
    own: Option<Vec<u32>>,
    samples: Vec<u32>,
    by_hour: [OnceLock<Palette>; HOURS.len()],
}

#[derive(Debug)]
pub struct Palette {
    /// From the horizon up. The first is the haze's colour too.
    pub sky_bands: [u32; SKY_BANDS],
    pub stars: usize,
    /// What turns the colour map's colours into this hour's, in 256ths.
    tint: [u32; 3],
    /// Sorted.
    colors: Vec<u32>,
    /// The nearest entry to the middle of each cell of the colour cube.
    cube: Vec<u8>,
    /// What each entry becomes at each step into the haze.
    hazed: Vec<[u32; HAZE_STEPS]>,
}

fn hour_of(sun: Sun) -> usize {
    HOURS.partition_point(|hour| sun.elevation_degrees < hour.from_degrees).min(HOURS.len() - 1)
}

impl Palettes {
    pub fn new(map: Grid<Texel>) -> Self {
        let [width, height] = map.layout.size();
        let samples = (0..height).step_by(height.div_ceil(96)).flat_map(|y| {
            (0..width).step_by(width.div_ceil(96)).map(move |x| map.at(x + 1, y + 1))
        });
        Self {
            own: distinct_colors(map, SIZE - PANEL_COLORS.len() - SKY_BANDS),
            samples: samples.collect(),
            by_hour: Default::default(),
        }
    }

    pub fn under(&self, sun: Sun) -> &Palette {
        let hour = hour_of(sun);
        self.by_hour[hour].get_or_init(|| Palette::new(self, &HOURS[hour]))
    }
}

impl Palette {
    /// A colour map with few enough colours of its own keeps them all, and the rest are for its haze.
    fn new(Palettes { own, samples, .. }: &Palettes, hour: &Hour) -> Self {
        let tint = (hour.tint * 256.0).as_uvec3().to_array();
        let sky_bands: [u32; SKY_BANDS] = std::array::from_fn(|band| {
            let along = (band * (hour.sky.len() - 1)) as f32 / (SKY_BANDS - 1) as f32;
            let from = (along as usize).min(hour.sky.len() - 2);
            packed(rgb(hour.sky[from]).lerp(rgb(hour.sky[from + 1]), along - from as f32))
        });
        let haze = |color: Vec3, step: usize| {
            color.lerp(rgb(sky_bands[0]), step as f32 / (HAZE_STEPS - 1) as f32)
        };
        let mut colors = [&PANEL_COLORS[..], &sky_bands].concat();
        // Half of the samples stay clear, unless their colours are in already.
        let step = |number: usize| {
            if own.is_none() && number.is_multiple_of(2) { 0 } else { number / 2 % HAZE_STEPS }
        };
        let mut wanted: Vec<_> = samples
            .iter()
            .enumerate()
            .map(|(number, &color)| haze(rgb(tinted(color, tint)), step(number)))
            .collect();
        colors.extend(own.iter().flatten().map(|&color| tinted(color, tint)));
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
            sky_bands,
            stars: hour.stars,
            tint,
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

    /// Brings pixels of the colour map into this hour.
    pub fn tint(&self, pixels: &mut [u32]) {
        if self.tint != [256; 3] {
            pixels.iter_mut().for_each(|pixel| *pixel = tinted(*pixel, self.tint));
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

#[inline]
fn tinted(color: u32, tint: [u32; 3]) -> u32 {
    let channels = color::unpack(color).map(u32::from);
    color::pack([0, 1, 2].map(|at| ((channels[at] * tint[at]) >> 8) as u8)) | OPAQUE
}

fn packed(color: Vec3) -> u32 {
    color::pack((color + 0.5).to_array().map(|channel| channel as u8)) | OPAQUE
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
    boxes.into_iter().take(count).map(move |(_, colors)| packed(mean(colors)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Edge, raster::Raster, terrain::Mipmap};

    fn palettes_of(color: impl FnMut(usize, usize) -> u32) -> Palettes {
        Palettes::new(Mipmap::new(Raster::from_fn(64, 64, color), Edge::Wrap).grid(0))
    }

    #[test]
    fn a_paletted_map_keeps_its_own_colours_at_every_hour_however_close_they_are() {
        let own = |number: usize| OPAQUE | (0x40_60_00 + (number % 228) as u32);
        let palettes = palettes_of(|x, y| own(64 * y + x));
        for (number, hour) in HOURS.iter().enumerate() {
            let palette =
                palettes.under(Sun { azimuth_degrees: 0.0, elevation_degrees: hour.from_degrees });
            let mut colors: Vec<_> = (0..228).map(own).collect();
            palette.tint(&mut colors);
            assert_eq!(colors[227] == own(227), number == 0);
            assert!(palette.colors.len() <= SIZE);
            for color in colors.into_iter().chain(PANEL_COLORS) {
                assert_eq!(palette.shade(color, 0), color);
                assert_eq!(palette.shade(color, HAZE_STEPS - 1), hour.sky[0] | OPAQUE);
            }
        }
    }

    #[test]
    fn any_other_map_is_brought_close_to_256_colours() {
        let color = |x: usize, y: usize| color::pack([2 * x as u8, 60 + 2 * y as u8, 40]);
        let palettes = palettes_of(color);
        let palette = palettes.under(Sun::default());
        assert!(palette.colors.len() <= SIZE);
        for (x, y) in (0..64).flat_map(|x| (0..64).map(move |y| (x, y))) {
            assert!(rgb(palette.shade(color(x, y), 0)).distance(rgb(color(x, y))) < 20.0);
        }
    }
}
