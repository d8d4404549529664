//! The passes of any frame that is not upright and classic: the fan's planes, the water's mirror,
//! and then bands of the screen.

use super::{
    air::Air,
    light::Light,
    march::{March, Slices},
    objects::{self, Instance, Surroundings},
    pool::Pool,
    shade::{Mirror, MirrorScratch, Shading},
    surface::{self, BAND_ROWS, DepthFormat, DepthGauge, Fan, Layer, Planes, Spans},
    texture::TILE_ROWS,
    view::View,
};
use crate::{Camera, Frame, Object, simd::*};

/// The memory that these passes keep from frame to frame.
#[derive(Default)]
pub struct Scenic {
    fan: Fan,
    gauges: Vec<DepthGauge>,
    mirror: Mirror,
    instances: Vec<Instance>,
}

/// One thread's memory.
#[derive(Default)]
pub struct Scratch {
    pub slices: Slices,
    pub strip: super::classic::StripMarkers,
    spans: Spans,
    mirror: MirrorScratch,
    /// A band of the surface. It stays in the cache, which the frame does not.
    depths: Vec<u32>,
}

/// What is to be drawn.
pub struct Job<'a> {
    pub view: &'a View<'a>,
    pub march: &'a March<'a>,
    pub air: Option<&'a Air>,
    /// The caller's own objects, and the camera as it stands among them.
    pub objects: &'a [Object],
    pub camera: &'a Camera,
    pub instructions: InstructionSet,
}

/// What a frame's bands share.
struct Bands<'a> {
    width: usize,
    fan: &'a Fan,
    format: DepthFormat,
    /// `None` in the classic look, whose colours come with the fan.
    shading: Option<Shading<'a>>,
    instances: &'a [Instance],
}

impl Scenic {
    pub fn draw(&mut self, pool: &mut Pool<Scratch>, job: Job, frame: &mut Frame) {
        let Job { view, march, air, instructions, .. } = job;
        let (pixels, depths) = frame.layers_mut();
        let light = Light::new(view.terrain, view.settings);
        let format = DepthFormat::of(view);
        DepthGauge::list(&mut self.gauges, view, format);
        objects::list_instances(
            &mut self.instances,
            &Surroundings { view, light: &light, air },
            job.objects,
            job.camera,
        );

        let needs_depths = !(view.is_classic() && depths.is_empty() && self.instances.is_empty());
        self.fan.lay_out(&view.lens, |layer| {
            if layer == Layer::Depths { needs_depths } else { view.is_classic() }
        });
        pool.for_each(self.fan.blocks(), |own, block| {
            let planes = Planes::new(view, &block);
            march.run(&planes.packet, &mut own.slices);
            with_simd!(instructions, simd => {
                own.spans.fill(simd, view, &self.gauges, &planes, own.slices.as_slice(), block)
            });
        });

        let is_mirrored = self.mirror.begin(view, &light, air, format).map(|(pass, strips)| {
            pool.for_each(strips, |own, strip| {
                with_simd!(instructions, simd => pass.draw_strip(simd, march, &mut own.slices, &mut own.mirror, strip));
            });
        });
        let mirror = is_mirrored.map(|()| self.mirror.finish());

        let width = view.lens.size[0];
        let shading = (!view.is_classic()).then(|| Shading::new(view, &light, air, format, mirror));
        let bands = Bands { width, fan: &self.fan, format, shading, instances: &self.instances };
        let mut depths = depths.chunks_mut(BAND_ROWS * width);
        let rows = pixels
            .chunks_mut(BAND_ROWS * width)
            .map(|pixels| (pixels, depths.next().unwrap_or_default()));
        pool.for_each(rows.enumerate(), |own, (number, (pixels, depths))| {
            with_simd!(instructions, simd => bands.draw(simd, number * BAND_ROWS, pixels, depths, &mut own.depths));
        });
    }
}

impl Bands<'_> {
    /// `frame_depths` may be empty.
    #[inline(always)]
    fn draw<S: Simd>(
        &self,
        simd: S,
        first_row: usize,
        pixels: &mut [u32],
        frame_depths: &mut [u32],
        depths: &mut Vec<u32>,
    ) {
        let stride = self.width.next_multiple_of(MOST_SHARES);
        let row_count = pixels.len() / self.width;
        let has_depths = !(frame_depths.is_empty() && self.instances.is_empty());
        depths.resize(BAND_ROWS * stride, 0);
        let depths = &mut depths[..row_count.next_multiple_of(TILE_ROWS) * stride];
        if has_depths || self.shading.is_some() {
            surface::resample(
                simd,
                self.fan,
                Layer::Depths,
                stride,
                first_row..first_row + row_count,
                depths,
            );
        }
        match &self.shading {
            Some(shading) => shading.shade(simd, [0, first_row], depths, stride, pixels),
            None => surface::resample(
                simd,
                self.fan,
                Layer::Colors,
                self.width,
                first_row..first_row + row_count,
                pixels,
            ),
        }
        if has_depths {
            self.format.to_units(depths);
            objects::draw_instances(
                simd,
                self.instances,
                [self.width, stride],
                first_row,
                pixels,
                depths,
            );
            for (to, from) in frame_depths.chunks_mut(self.width).zip(depths.chunks(stride)) {
                to.copy_from_slice(&from[..self.width]);
            }
        }
    }
}
