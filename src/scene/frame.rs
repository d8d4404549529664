//! The picture that a render fills.

use crate::{Error, color, limits};

/// Pixels in one cache line. Threads fill neighbouring strips, and must not share a line.
const LINE_PIXELS: usize = 16;

/// Rows of `0xFFRRGGBB` pixels from top to bottom, and optionally the depth of each.
#[derive(Debug)]
pub struct Frame<'buffer> {
    width: usize,
    height: usize,
    pixels: Pixels<'buffer>,
    depths: Option<Vec<f32>>,
}

#[derive(Debug)]
enum Pixels<'buffer> {
    Owned { padded: Vec<u32>, start: usize },
    Borrowed(&'buffer mut [u32]),
}

impl<'buffer> Frame<'buffer> {
    /// A frame that owns its pixels. Each side is from 1 to 8,192.
    pub fn new(width: usize, height: usize) -> Result<Self, Error> {
        limits::check_frame(width, height)?;
        let padded = vec![0; width * height + LINE_PIXELS];
        let start = padded.as_ptr().align_offset(LINE_PIXELS * size_of::<u32>()).min(LINE_PIXELS);
        Ok(Self { width, height, pixels: Pixels::Owned { padded, start }, depths: None })
    }

    /// A frame in the caller's own buffer, which must hold exactly `width * height` pixels.
    pub fn over(buffer: &'buffer mut [u32], width: usize, height: usize) -> Result<Self, Error> {
        limits::check_frame(width, height)?;
        if buffer.len() != width * height {
            let problem = format!("{width}x{height} does not fit a buffer of {}", buffer.len());
            return Err(Error::Setting { name: "size", problem });
        }
        Ok(Self { width, height, pixels: Pixels::Borrowed(buffer), depths: None })
    }

    /// Makes renders fill [`depths`](Self::depths) too. No pixel changes.
    #[must_use]
    pub fn with_depths(self) -> Self {
        Self { depths: Some(vec![f32::INFINITY; self.width * self.height]), ..self }
    }

    /// Width and height in pixels.
    pub fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    /// The pixels.
    pub fn pixels(&self) -> &[u32] {
        match &self.pixels {
            Pixels::Owned { padded, start } => &padded[*start..][..self.width * self.height],
            Pixels::Borrowed(buffer) => buffer,
        }
    }

    /// The pixels, to draw over.
    pub fn pixels_mut(&mut self) -> &mut [u32] {
        self.layers_mut().0
    }

    /// For each pixel, world units along the camera's axis to what it shows; infinite for sky.
    pub fn depths(&self) -> Option<&[f32]> {
        self.depths.as_deref()
    }

    /// The pixels as bytes of red, green and blue.
    pub fn to_rgb(&self) -> Vec<u8> {
        self.pixels().iter().flat_map(|&pixel| color::unpack(pixel)).collect()
    }

    /// The pixels and the bits of the depths, which are empty unless they were asked for.
    pub(crate) fn layers_mut(&mut self) -> (&mut [u32], &mut [u32]) {
        let pixels = match &mut self.pixels {
            Pixels::Owned { padded, start } => &mut padded[*start..][..self.width * self.height],
            Pixels::Borrowed(buffer) => buffer,
        };
        (pixels, self.depths.as_deref_mut().map(bytemuck::cast_slice_mut).unwrap_or_default())
    }
}
