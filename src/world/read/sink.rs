//! What a decoder hands over: a layout, then runs of texels, then metadata.

use super::Problem;
use super::cells::Georeference;
use super::sample::Sample;
use crate::limits::MAP_SIDE;

pub trait Sink {
    /// False if the file is meant as a colour map.
    fn wants_heights(&self) -> bool;

    /// Makes room for a map, and forgets any earlier one.
    fn begin(&mut self, layout: Layout) -> Result<(), Problem>;

    /// Takes texels with interleaved channels, from column `x` of row `y` eastwards.
    fn put(&mut self, x: usize, y: usize, samples: &[f32]);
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

    pub fn row_bytes(&self) -> usize {
        self.width * self.channels * self.sample.bytes()
    }
}

/// What a file says besides its samples.
#[derive(Default)]
pub struct Metadata {
    pub format: &'static str,
    pub nodata: Option<f32>,
    /// A height is a sample times the first of these, plus the second.
    pub scale_and_offset: Option<[f32; 2]>,
    pub georeference: Option<Georeference>,
    pub note: Option<String>,
}

impl Metadata {
    pub fn of(format: &'static str) -> Self {
        Self { format, ..Self::default() }
    }
}

/// Zeroes that cost no memory until they are written, so a header that lies takes none.
pub fn zeroed<T: bytemuck::Zeroable>(len: usize) -> Result<Vec<T>, Problem> {
    bytemuck::try_zeroed_vec(len).map_err(|()| {
        "there is not enough memory for the size that the file declares; \
         use a smaller map, or export it again if that size is wrong"
            .into()
    })
}
