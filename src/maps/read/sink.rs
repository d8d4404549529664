//! What a decoder hands over: a layout, then runs of texels, then metadata.

use glam::DAffine2;

use super::turn::{Turn, upright};
use super::{problem::Problem, sample::Sample, storage::Headerless, text, units::Length};
use crate::maps::geo::{Coordinates, Georeference, System};
use crate::{Progress, limits::MAP_SIDE};

/// Any larger scale or offset is a broken header.
const LARGEST_FACTOR: f64 = 1e8;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Heights,
    Colors,
    /// To learn what the file is and where it lies.
    Header,
}

pub trait Sink {
    fn purpose(&self) -> Purpose;

    /// Makes room for a map, and forgets any earlier one. Returns whether it wants the samples.
    fn begin(&mut self, layout: Layout) -> Result<bool, Problem>;

    /// Takes texels with interleaved channels, from column `x` of row `y` eastwards.
    fn put(&mut self, x: usize, y: usize, samples: &[f32]);
}

#[derive(Default)]
pub struct HeaderSink(pub Layout);

impl Sink for HeaderSink {
    fn purpose(&self) -> Purpose {
        Purpose::Header
    }

    fn begin(&mut self, layout: Layout) -> Result<bool, Problem> {
        self.0 = layout;
        Ok(false)
    }

    fn put(&mut self, _: usize, _: usize, _: &[f32]) {}
}

/// Tells how many of a map's samples have come.
pub struct SampleCounter<'a> {
    progress: Progress<'a>,
    samples: usize,
}

impl<'a> SampleCounter<'a> {
    pub fn new(progress: Progress<'a>) -> Self {
        Self { progress, samples: 0 }
    }

    /// A second reading of the same map tells nothing more.
    pub fn add(&mut self, samples: usize, layout: &Layout) {
        self.samples += samples;
        (self.progress)(
            (self.samples as f32 / (layout.texels() * layout.channels) as f32).min(1.0),
        );
    }
}

#[derive(Clone, Copy, Default)]
pub struct Layout {
    pub width: usize,
    pub height: usize,
    /// 1 is grey and 3 is RGB. 2 and 4 add alpha.
    pub channels: usize,
    pub sample: Sample,
    /// The value of white. Types that only hold measurements have none.
    pub white: Option<f32>,
    /// Whether values are proportional to light, and not sRGB.
    pub linear_light: bool,
}

impl Layout {
    /// Refuses a size outside the limits, so call it before taking memory.
    pub fn new(
        (width, height): (usize, usize),
        channels: usize,
        sample: Sample,
    ) -> Result<Self, Problem> {
        if !MAP_SIDE.contains(&width) || !MAP_SIDE.contains(&height) {
            let (least, most) = MAP_SIDE.into_inner();
            return Err(format!(
                "the map is {width}x{height}, but each side must be {least} to {most}; \
                 crop or resize it"
            ));
        }
        Ok(Self { width, height, channels, sample, white: sample.white(), linear_light: false })
    }

    pub fn texels(&self) -> usize {
        self.width * self.height
    }

    pub fn has_alpha(&self) -> bool {
        self.channels.is_multiple_of(2)
    }

    pub fn row_bytes(&self) -> usize {
        self.width * self.channels * self.sample.bytes()
    }
}

/// What a file says besides its samples.
#[derive(Default)]
pub struct Metadata {
    pub format: &'static str,
    /// Set if the samples could have been taken in the wrong order, sign or shape.
    pub headerless: Option<Headerless>,
    pub nodata: Option<f32>,
    /// True for each texel that a mask hides, or empty.
    pub masked: Vec<bool>,
    /// A height is a sample times the first of these, plus the second.
    pub scale_and_offset: Option<[f32; 2]>,
    pub height_unit: Option<Length>,
    pub texel_to_point: Option<DAffine2>,
    pub coordinates: Coordinates,
    pub turn: Turn,
    pub note: Option<String>,
    pub warnings: Vec<String>,
}

impl Metadata {
    pub fn of(format: &'static str) -> Self {
        Self { format, ..Self::default() }
    }

    pub fn headerless(format: &'static str, headerless: Headerless) -> Self {
        Self { headerless: Some(headerless), ..Self::of(format) }
    }

    /// The turn that the file needs, and where it lies afterwards. Coordinates outrank an orientation tag.
    pub fn upright(&self, layout: &Layout) -> (Turn, Option<Georeference>) {
        let Some(stored) = self.texel_to_point else { return (self.turn, None) };
        let (turn, size, texel_to_point) = upright(stored, [layout.width, layout.height]);
        (turn, Some(Georeference { size, texel_to_point, coordinates: self.coordinates.clone() }))
    }

    pub fn set_nodata(&mut self, text: &str) -> Result<(), Problem> {
        let value = text::number(text).ok_or_else(|| {
            let text = text::quoted(text);
            format!("its NoData value {text} is not a number; export it again with a numeric one")
        })?;
        // Through f64, so that it rounds as the samples did.
        self.nodata = Some(value as f32);
        Ok(())
    }

    /// Takes what GDAL says of the first band.
    pub fn set_band(
        &mut self,
        scale: Option<&str>,
        offset: Option<&str>,
        unit: Option<&str>,
    ) -> Result<(), Problem> {
        let number = |text: Option<&str>, usual| {
            text.map_or(usual, |text| text::number(text).unwrap_or(f64::NAN))
        };
        self.set_scale_and_offset([number(scale, 1.0), number(offset, 0.0)])?;
        if let Some(unit) = unit.filter(|unit| !unit.trim().is_empty()) {
            self.height_unit = Length::from_name(unit).or(self.height_unit);
            if self.height_unit.is_none() {
                self.warnings.push(format!(
                    "its unit {} is not known, and is taken as metres; --height-scale can correct that",
                    text::quoted(unit)
                ));
            }
        }
        Ok(())
    }

    pub fn set_scale_and_offset(&mut self, numbers: [f64; 2]) -> Result<(), Problem> {
        if !numbers.iter().all(|number| number.abs() < LARGEST_FACTOR) {
            return Err("its scale or offset is no usable number; export it again unscaled".into());
        }
        if numbers != [1.0, 0.0] {
            self.scale_and_offset = Some(numbers.map(|number| number as f32));
        }
        Ok(())
    }

    /// Without a system, coordinates are lengths if their unit is known. That is worth a warning
    /// if the file named a system that is not understood.
    pub fn set_system(
        &mut self,
        system: Option<System>,
        metres_per_unit: Option<f64>,
        is_named: bool,
    ) {
        if system.as_ref().map_or(is_named, |system| !system.is_placed) {
            self.warnings.push(
                "its coordinate system is not known, so --at cannot be used and the scale may be \
                 off; reproject it with gdalwarp -t_srs EPSG:4326"
                    .into(),
            );
        }
        let length = metres_per_unit.map(|metres_per_unit| Coordinates::Length { metres_per_unit });
        self.coordinates = system.map(Coordinates::from).or(length).unwrap_or_default();
    }
}

/// Zeroes that cost no memory until they are written, so a header that lies takes none.
pub fn zeroed<T: bytemuck::Zeroable>(len: usize) -> Result<Vec<T>, Problem> {
    bytemuck::try_zeroed_vec(len).map_err(|()| {
        format!(
            "the size that the file declares needs over {} MB of memory, which is more than the \
         system will give; use a smaller map, or export it again if that size is wrong",
            len / 1_000_000 * size_of::<T>()
        )
    })
}
