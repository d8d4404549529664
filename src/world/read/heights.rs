//! Turns decoded samples into heights with a unit.

use super::sample::Sample;
use super::sink::{Layout, Metadata, Sink, zeroed};
use super::{Encoding, Problem, voids};
use crate::raster::Raster;

pub const COLOURFUL: &str = "this is a colourful image, not a height map; \
    give the height map first and the colour map second, or, if heights are packed into its \
    colours, add --encoding terrain-rgb or --encoding terrarium";

/// Channels further apart than this share of white are a colour, and not compression noise.
const TINT: f32 = 12.0 / 255.0;
/// An image is colourful if more than one texel in this many is tinted.
const TEXELS_PER_TINTED: usize = 10;
/// Normalised floats stray a little outside 0..1 after erosion or resampling.
const ABOUT_0_TO_1: std::ops::RangeInclusive<f32> = -0.25..=1.25;

/// What a height's number means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    /// No unit. This is the top of the range: 255, 65535, 1.0 or a PGM's own maximum.
    FullRange(f32),
    /// Metres, once multiplied by `Elevation::metres_per_unit`.
    Metres {
        /// A cell's size from east to west and from north to south, if the file gives it.
        cell_metres: Option<[f64; 2]>,
    },
}

/// A height map as its file gives it.
#[derive(Clone, Debug)]
pub struct Elevation {
    /// In the file's own units. Voids are filled, and all values are finite.
    pub heights: Raster<f32>,
    pub min: f32,
    pub max: f32,
    pub nodata_cells: usize,
    pub unit: Unit,
    /// 1, unless the heights are in feet.
    pub metres_per_unit: f64,
    /// Such as "GeoTIFF, 32-bit float".
    pub format: String,
    /// Whether the file places the map on the Earth.
    pub georeferenced: bool,
    /// The text of a PNG's `voxelspace` chunk.
    pub note: Option<String>,
}

#[derive(Default)]
pub struct HeightSink {
    encoding: Option<Encoding>,
    layout: Layout,
    /// NaN marks a void.
    heights: Vec<f32>,
    tinted_texels: usize,
    any_green_or_blue: bool,
    any_opaque: bool,
}

impl HeightSink {
    pub fn new(encoding: Option<Encoding>) -> Self {
        Self { encoding, ..Self::default() }
    }

    pub fn finish(mut self, metadata: Metadata) -> Result<Elevation, Problem> {
        let Layout { width, height, channels, sample, white, .. } = self.layout;
        if self.any_green_or_blue && self.tinted_texels * TEXELS_PER_TINTED > width * height {
            return Err(COLOURFUL.into());
        }
        if channels % 2 == 0 && !self.any_opaque && self.encoding.is_none() {
            // Some programs leave an unused alpha channel at zero, so black was only low ground.
            self.heights.iter_mut().filter(|value| value.is_nan()).for_each(|value| *value = 0.0);
        }

        let mut heights = Raster { width, height, values: self.heights };
        let nodata = metadata.nodata.filter(|_| self.encoding.is_none());
        let voids::Survey { mut min, mut max, nodata_cells } =
            voids::mark(&mut heights.values, nodata);
        if nodata_cells == width * height {
            return Err("every cell is a void (no data); export an area that has heights".into());
        }
        if nodata_cells > 0 {
            voids::fill(&mut heights, min..=max);
        }

        if let Some([scale, offset]) = metadata.scale_and_offset {
            heights.values.iter_mut().for_each(|value| *value = *value * scale + offset);
            let [a, b] = [min, max].map(|value| value * scale + offset);
            (min, max) = (a.min(b), a.max(b));
        }

        let place = metadata.georeference;
        if place.is_some_and(|place| place.south_first) {
            heights.values.reverse();
            heights.values.chunks_exact_mut(width).for_each(<[f32]>::reverse);
        }
        let cell_metres = place.and_then(|place| place.cell_metres(width, height, max - min));
        let normalised = ABOUT_0_TO_1.contains(&min) && ABOUT_0_TO_1.contains(&max);
        let measured = place.is_some()
            || self.encoding.is_some()
            || metadata.scale_and_offset.is_some()
            || (sample.is_float() && !normalised);
        let unit = match white {
            Some(white) if !measured => Unit::FullRange(white),
            _ => Unit::Metres { cell_metres },
        };

        let metres_per_unit = place.map_or(1.0, |place| place.metres_per_height_unit);
        let samples = match self.encoding {
            Some(Encoding::TerrainRgb) => "Terrain-RGB".into(),
            Some(Encoding::Terrarium) => "Terrarium".into(),
            None => sample.name(),
        };
        let feet = if metres_per_unit == 1.0 { "" } else { ", in feet" };
        Ok(Elevation {
            heights,
            min,
            max,
            nodata_cells,
            unit,
            metres_per_unit,
            format: format!("{}, {samples}{feet}", metadata.format),
            georeferenced: place.is_some(),
            note: metadata.note,
        })
    }

    fn height_of(&mut self, texel: &[f32]) -> f32 {
        let (color, alpha) = texel.split_at(if texel.len() < 3 { 1 } else { 3 });
        let transparent = alpha == [0.0];
        self.any_opaque |= !transparent;
        match (color, self.encoding) {
            (&[red, green, blue], Some(encoding)) => unpack_metres(encoding, red, green, blue),
            ([0.0] | [0.0, 0.0, 0.0], _) if transparent => f32::NAN,
            (&[red, green, blue], None) => self.grey_of(red, green, blue),
            _ => color[0],
        }
    }

    fn grey_of(&mut self, red: f32, green: f32, blue: f32) -> f32 {
        let darkest = red.min(green).min(blue);
        let brightest = red.max(green).max(blue);
        let white = self.layout.white.unwrap_or(1.0).max(brightest);
        self.tinted_texels += usize::from(brightest - darkest > TINT * white);
        // Game engines export heights in the red channel alone.
        if green == 0.0 && blue == 0.0 {
            return red;
        }
        self.any_green_or_blue = true;
        // JPEG's luma, which its chroma noise leaves alone, in a form that is exact for true grey.
        green + 0.299 * (red - green) + 0.114 * (blue - green)
    }
}

impl Sink for HeightSink {
    fn wants_heights(&self) -> bool {
        true
    }

    fn begin(&mut self, layout: Layout) -> Result<(), Problem> {
        if self.encoding.is_some() && (layout.channels < 3 || layout.sample != Sample::U8) {
            return Err("--encoding is for 8-bit RGB tiles, and this is not one; \
                        leave the flag out"
                .into());
        }
        *self = Self { layout, heights: zeroed(layout.texels())?, ..Self::new(self.encoding) };
        Ok(())
    }

    fn put(&mut self, x: usize, y: usize, samples: &[f32]) {
        let start = y * self.layout.width + x;
        if self.layout.channels == 1 {
            return self.heights[start..][..samples.len()].copy_from_slice(samples);
        }
        for (index, texel) in (start..).zip(samples.chunks_exact(self.layout.channels)) {
            self.heights[index] = self.height_of(texel);
        }
    }
}

fn unpack_metres(encoding: Encoding, red: f32, green: f32, blue: f32) -> f32 {
    // Exact, since an f32 holds 24 bits.
    let steps = red * 65536.0 + green * 256.0 + blue;
    match encoding {
        _ if steps == 0.0 => f32::NAN,
        Encoding::TerrainRgb => (steps - 100_000.0) / 10.0,
        Encoding::Terrarium => steps / 256.0 - 32768.0,
    }
}
