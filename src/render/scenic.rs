//! The passes of any frame that is not plain classic: planes first, then bands of the screen.

use super::{
    effects::{self, Backdrop, Mirrors, Sky, Sprite, Water},
    fan::{self, BAND_ROWS, Block, Fan, Planes, SpanMarkers},
    march::{March, Slices},
    view::View,
};
use crate::simd::*;

/// One thread's memory for these passes.
#[derive(Default)]
pub struct Scratch {
    markers: SpanMarkers,
    mirrors: Mirrors,
    backdrop: Backdrop,
    /// A band before the backdrop. It stays in the cache, which the frame does not.
    band_colors: Vec<Aligned>,
    /// For objects to be tested against, when the frame keeps no depths.
    band_depths: Vec<u32>,
}

/// What a frame's planes and bands share.
pub struct Scene<'a> {
    view: &'a View<'a>,
    sky: Sky,
    water: Option<Water<'a>>,
    /// For each depth.
    hazes: &'a [u8],
    sprites: &'a [Sprite],
}

/// Rows of the frame. `depths` may be empty.
pub struct Band<'a> {
    first_row: usize,
    pixels: &'a mut [u32],
    depths: &'a mut [u32],
}

pub fn bands<'a>(
    width: usize,
    pixels: &'a mut [u32],
    depths: &'a mut [u32],
) -> impl Iterator<Item = Band<'a>> {
    let mut depths = depths.chunks_mut(BAND_ROWS * width);
    pixels.chunks_mut(BAND_ROWS * width).enumerate().map(move |(number, pixels)| Band {
        first_row: number * BAND_ROWS,
        pixels,
        depths: depths.next().unwrap_or_default(),
    })
}

impl<'a> Scene<'a> {
    /// `hazes` is memory to reuse.
    pub fn new(view: &'a View<'a>, sprites: &'a [Sprite], hazes: &'a mut Vec<u8>) -> Self {
        effects::list_hazes(hazes, view);
        Self { view, sky: Sky::new(view), water: Water::new(view, hazes), hazes, sprites }
    }

    #[inline(always)]
    pub fn draw_block<S: Simd>(
        &self,
        simd: S,
        march: &March,
        slices: &mut Slices,
        scratch: &mut Scratch,
        block: Block,
    ) {
        let (view, planes) = (self.view, Planes::new(self.view, &block));
        if let Some(water) = &self.water {
            // Water also mirrors what is above the top of the screen.
            let packet = planes.up_to_zenith();
            march.run(&packet, slices);
            water.reflect(
                simd,
                view,
                &self.sky,
                &packet,
                slices.as_mut_slice(),
                &mut scratch.mirrors,
            );
        } else {
            march.run(&planes.packet, slices);
        }
        effects::add_haze(self.hazes, slices.as_mut_slice());
        scratch.markers.fill(simd, view, &planes, slices.as_slice(), block);
    }

    #[inline(always)]
    pub fn draw_band<S: Simd>(&self, simd: S, fan: &Fan, scratch: &mut Scratch, band: Band) {
        let Band { first_row, pixels, mut depths } = band;
        let width = self.view.lens.size[0];
        if depths.is_empty() && !self.sprites.is_empty() {
            scratch.band_depths.resize(BAND_ROWS * width, 0);
            depths = &mut scratch.band_depths[..pixels.len()];
        }
        scratch.band_colors.resize(BAND_ROWS * width / LANES, Aligned::default());
        let colors = &mut bytemuck::cast_slice_mut(&mut scratch.band_colors)[..pixels.len()];
        fan::resample(simd, fan, width, first_row, colors, depths);
        effects::draw_sprites(simd, self.sprites, width, first_row, colors, depths);
        scratch.backdrop.finish(simd, &self.view.lens, &self.sky, first_row, colors, pixels);
    }
}
