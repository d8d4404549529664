//! Turns one file's samples into heights with a unit.

use super::{
    Elevation, FOOT, Layout, Length, METRE, Metadata, Problem, Purpose, Sample, SampleCounter,
    Sink, Storage, voids, warnings, zeroed,
};
use crate::{ByteOrder, Encoding, Progress, maps::geo::Georeference, raster::Raster};

pub const COLOURFUL: &str = "this is a colourful image, not a height map; \
    give the height map first and the colour map second, or, to unpack heights from its colours \
    though they look like no ground, add --encoding terrain-rgb or --encoding terrarium";

/// Channels further apart than this fraction of white are a colour, and not compression noise.
const TINT: f32 = 12.0 / 255.0;
/// An image is colourful if more than one texel in this many is tinted.
const TEXELS_PER_TINTED: usize = 10;
/// Normalised floats stray a little outside 0..1 after erosion or resampling.
const ABOUT_0_TO_1: std::ops::RangeInclusive<f32> = -0.25..=1.25;

pub struct HeightSink<'a> {
    encoding: Option<Encoding>,
    counter: SampleCounter<'a>,
    layout: Layout,
    heights: Vec<f32>,
    /// For each texel, if there is an alpha channel.
    transparent: Vec<bool>,
    tinted_texels: usize,
    any_green_or_blue: bool,
}

impl<'a> HeightSink<'a> {
    pub fn new(encoding: Option<Encoding>, progress: Progress<'a>) -> Self {
        Self {
            encoding,
            counter: SampleCounter::new(progress),
            layout: Layout::default(),
            heights: Vec::new(),
            transparent: Vec::new(),
            tinted_texels: 0,
            any_green_or_blue: false,
        }
    }

    pub fn finish(mut self, mut metadata: Metadata, given: Storage) -> Result<Elevation, Problem> {
        let Layout { width, height, mut sample, white, .. } = self.layout;
        if self.any_green_or_blue && self.tinted_texels * TEXELS_PER_TINTED > width * height {
            return Err(COLOURFUL.into());
        }
        // Some programs leave an unused alpha channel at zero.
        let transparent =
            if self.transparent.contains(&false) { &self.transparent[..] } else { &[] };
        for hidden in [transparent, &metadata.masked] {
            let voids = self.heights.iter_mut().zip(hidden).filter(|(_, is_hidden)| **is_hidden);
            voids.for_each(|(height, _)| *height = f32::NAN);
        }

        let (turn, georeference) = metadata.upright(&self.layout);
        let is_real = georeference.is_some() || self.encoding.is_some();
        let has_unit =
            is_real || metadata.scale_and_offset.is_some() || metadata.height_unit.is_some();
        let mut heights = Raster { width, height, values: self.heights };
        let storage = metadata
            .headerless
            .map_or(given, |headerless| given.settle(&mut heights, &mut sample, headerless));
        let misread =
            metadata.headerless.and_then(|headerless| given.warning(&heights, sample, headerless));
        let white = white.filter(|_| sample != Sample::I16);
        let is_picture = !has_unit && matches!(sample, Sample::U8 | Sample::U16);
        let nodata = metadata.nodata.filter(|_| self.encoding.is_none());
        metadata.warnings.extend(voids::mark(&mut heights, nodata, !is_picture));
        if let Some([scale, offset]) = metadata.scale_and_offset {
            heights.values.iter_mut().for_each(|value| *value = *value * scale + offset);
        }
        let mut heights = turn.apply(heights);

        // Surveys in feet measure their heights in feet too.
        let ground_unit = metadata.coordinates.metres_per_unit().and_then(Length::from_metres);
        let unit =
            metadata.height_unit.or(ground_unit.filter(|unit| *unit == FOOT)).unwrap_or(METRE);
        let [mut min, mut max] = voids::range(&heights.values);
        let georeference = georeference.map(|georeference| georeference.labelled(max - min));
        if !is_picture {
            let cell_metres = georeference.as_ref().and_then(Georeference::cell_metres);
            if let Some(warning) = warnings::mend_spikes(&mut heights, unit, cell_metres) {
                metadata.warnings.push(warning);
                [min, max] = voids::range(&heights.values);
            }
        }
        let noise = misread.or_else(|| warnings::of_noise(&heights, metadata.headerless.is_some()));
        let noise = noise.filter(|_| !(is_real && warnings::is_open_sea(&heights, unit)));
        let system = georeference.as_ref().and_then(Georeference::system);
        let metres = [min, max].map(|value| f64::from(value) * unit.metres);
        let absurd = is_real.then(|| warnings::of_range(metres, system, self.encoding)).flatten();
        metadata.warnings.extend(match self.encoding {
            Some(_) => absurd.or(noise),
            None => noise.or(absurd),
        });

        let is_normalised = ABOUT_0_TO_1.contains(&min) && ABOUT_0_TO_1.contains(&max);
        let samples = match self.encoding {
            Some(Encoding::TerrainRgb) => "Terrain-RGB".into(),
            Some(Encoding::Terrarium) => "Terrarium".into(),
            None => sample.name(),
        };
        let order = match metadata.headerless.filter(|_| storage.is_swapped == Some(true)) {
            Some(headerless) if headerless.order == ByteOrder::Little => ", big-endian",
            Some(_) => ", little-endian",
            None => "",
        };
        let in_unit = if unit == METRE { String::new() } else { format!(", in {}", unit.name) };
        Ok(Elevation {
            heights,
            min,
            max,
            voids: Vec::new(),
            full_range: white.filter(|_| is_picture || !has_unit && is_normalised),
            unit,
            is_real,
            encoding: self.encoding,
            storage,
            georeference,
            format: format!("{}, {samples}{order}{in_unit}", metadata.format),
            note: metadata.note,
            warnings: metadata.warnings,
        })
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

impl Sink for HeightSink<'_> {
    fn purpose(&self) -> Purpose {
        Purpose::Heights
    }

    fn begin(&mut self, layout: Layout) -> Result<bool, Problem> {
        if self.encoding.is_some() && (layout.channels < 3 || layout.sample != Sample::U8) {
            return Err("--encoding is for 8-bit RGB tiles, and this is not one; \
                        leave the flag out"
                .into());
        }
        self.layout = layout;
        self.heights = zeroed(layout.texels())?;
        self.transparent = zeroed(if layout.has_alpha() { layout.texels() } else { 0 })?;
        self.tinted_texels = 0;
        self.any_green_or_blue = false;
        Ok(true)
    }

    fn put(&mut self, x: usize, y: usize, samples: &[f32]) {
        self.counter.add(samples.len(), &self.layout);
        let start = y * self.layout.width + x;
        if self.layout.channels == 1 {
            return self.heights[start..][..samples.len()].copy_from_slice(samples);
        }
        for (index, texel) in (start..).zip(samples.chunks_exact(self.layout.channels)) {
            if let [_, alpha] | [_, _, _, alpha] = *texel {
                self.transparent[index] = alpha == 0.0;
            }
            self.heights[index] = match (texel, self.encoding) {
                (&[red, green, blue, ..], Some(encoding)) => {
                    unpack_metres(encoding, red, green, blue)
                }
                (&[red, green, blue, ..], None) => self.grey_of(red, green, blue),
                _ => texel[0],
            };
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
