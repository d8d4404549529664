//! The two passes of any frame that is not upright and classic. The first lists the objects, draws
//! the water's reflection and marches the fan's planes. The second shades bands of the screen.

use super::{
    air::Air,
    clouds::CloudGrid,
    depth_buffer::{self, BAND_ROWS, Block, DepthFormat, DepthGauge, Fan, Layer, Planes, Spans},
    edges::Edges,
    lamps::Lamps,
    light::Light,
    march::{March, Slices},
    objects::{Canvas, Listing, ObjectScratch, Objects, Surroundings},
    pool::{Chore, Pool},
    retro,
    shade::{Reflection, ReflectionScratch, Shading},
    texture::TILE_ROWS,
    view::View,
};
use crate::{Camera, Model, Object, simd::*};

/// A frame with fewer rows gets thinner bands, so that there are enough to share out. Edges depend on
/// where bands end, so the threads have no say.
const TALL_ROWS: usize = 800;

/// The memory that these passes keep from frame to frame.
#[derive(Default)]
pub struct Scenic {
    fan: Fan,
    gauges: Vec<DepthGauge>,
    reflection: Reflection,
    lamps: Lamps,
    objects: Objects,
}

/// One thread's memory.
#[derive(Default)]
pub struct Scratch {
    pub slices: Slices,
    pub strip: super::classic::StripMarkers,
    spans: Spans,
    reflection: ReflectionScratch,
    /// A band of the depth buffer. It stays in the cache, which the frame does not.
    depths: Vec<u32>,
    behind: Vec<u32>,
    clouds: CloudGrid,
    objects: ObjectScratch,
    edges: Edges,
}

/// What is to be drawn.
pub struct Job<'a> {
    pub view: &'a View<'a>,
    pub march: &'a March<'a>,
    pub air: Option<&'a Air>,
    /// The caller's own objects, and the camera as it stands among them.
    pub objects: &'a [Object<&'a Model>],
    pub camera: &'a Camera,
    pub instructions: InstructionSet,
}

/// A piece of the first pass. None needs another.
enum Task<'a, Strip> {
    List(Listing<'a>),
    Reflection(Strip),
    March(Block<'a>),
}

/// What a frame's bands share.
struct Bands<'a> {
    around: Surroundings<'a>,
    fan: &'a Fan,
    format: DepthFormat,
    /// `None` in the classic look, whose colours come with the fan.
    shading: Option<Shading<'a>>,
    lamps: &'a Lamps,
    objects: &'a Objects,
}

impl Scenic {
    /// `depths` may be empty.
    pub fn draw(
        &mut self,
        pool: &mut Pool<Scratch>,
        job: Job,
        chore: Chore,
        pixels: &mut [u32],
        depths: &mut [u32],
    ) {
        let Job { view, march, air, instructions, .. } = job;
        let light = Light::new(view.terrain, view.settings);
        let format = DepthFormat::of(view);
        DepthGauge::list(&mut self.gauges, view, format);
        self.lamps.list(&view.lens, job.objects, job.camera);
        let lamps = &self.lamps;
        let around = Surroundings::new(view, &light, job.objects, lamps, air);
        let needs_depths = !(view.is_classic() && depths.is_empty() && job.objects.is_empty());
        self.fan.lay_out(&view.lens, |layer| {
            if layer == Layer::Depths { needs_depths } else { view.is_classic() }
        });
        let (pass, strips) = self.reflection.begin(view, &light, air, format).unzip();

        // The longest come first, so that all threads finish together.
        let tasks = (self.objects.listings().map(Task::List))
            .chain(strips.into_iter().flatten().map(Task::Reflection))
            .chain(self.fan.blocks().map(Task::March));
        pool.for_each(tasks, |own, task| match task {
            Task::List(listing) => listing.make(&around),
            Task::Reflection(strip) => {
                let pass = pass.as_ref().expect("strips come with their pass");
                with_widest_simd!(instructions, simd => pass.draw_strip(simd, march, &mut own.slices, &mut own.reflection, strip));
            }
            Task::March(block) => {
                let planes = Planes::new(view, &block);
                march.run(&planes.packet, &mut own.slices);
                with_simd!(instructions, simd => {
                    depth_buffer::raise_crests(simd, view, &planes.packet, own.slices.as_mut_slice());
                    own.spans.fill(simd, view, &self.gauges, &planes, own.slices.as_slice(), block)
                });
            }
        });
        self.objects.index();
        let reflection = pass.is_some().then(|| self.reflection.finish());

        let width = view.lens.size[0];
        let shading = (!view.is_classic())
            .then(|| Shading::new(view, &light, lamps, air, format, reflection));
        let bands =
            Bands { around, fan: &self.fan, format, shading, lamps, objects: &self.objects };
        let band_rows = if view.lens.size[1] < TALL_ROWS { BAND_ROWS / 2 } else { BAND_ROWS };
        let mut depths = depths.chunks_mut(band_rows * width);
        // From the bottom up, so that the cheap bands of sky are the ones that even the threads out.
        let rows = pixels.chunks_mut(band_rows * width).enumerate().rev();
        let rows =
            rows.map(|(number, pixels)| (number, pixels, depths.next_back().unwrap_or_default()));
        pool.for_each_beside(chore, rows, |own, (number, pixels, depths)| {
            with_widest_simd!(instructions, simd => bands.draw(simd, number * band_rows, pixels, depths, own));
        });
        // No edge may see another that is already blended, or the frame would depend on the threads.
        let all_rows = 0..view.lens.size[1];
        pool.scratches().for_each(|own| own.edges.blend(0, view.lens.size, &all_rows, pixels));
        pool.scratches().for_each(|own| own.edges.write(0, width, 0, pixels));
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
        own: &mut Scratch,
    ) {
        let view = self.around.view;
        let width = view.lens.size[0];
        let stride = width.next_multiple_of(MOST_LANES);
        let rows = first_row..first_row + pixels.len() / width;
        let has_objects = self.objects.reach(&rows);
        // With `detail`, shading has the normals to light the ground by.
        let is_brightened = !view.settings.effects.detail && self.lamps.reach(&rows);
        let wants_units = has_objects || is_brightened || !frame_depths.is_empty();
        own.depths.resize(BAND_ROWS * stride, 0);
        let depths = &mut own.depths[..rows.len().next_multiple_of(TILE_ROWS) * stride];
        if wants_units || self.shading.is_some() {
            depth_buffer::resample(simd, self.fan, Layer::Depths, stride, rows.clone(), depths);
        }
        match &self.shading {
            Some(shading) => {
                shading.shade(simd, [0, first_row], depths, stride, pixels, &mut own.clouds)
            }
            None => {
                depth_buffer::resample(simd, self.fan, Layer::Colors, width, rows.clone(), pixels);
                retro::tint(view, pixels);
            }
        }
        let first_edge = view
            .settings
            .effects
            .edges
            .then(|| own.edges.find(simd, self.fan, depths, stride, &rows));
        if wants_units {
            self.format.to_units(depths);
        }
        if is_brightened {
            self.lamps.brighten(
                simd,
                first_row,
                pixels.chunks_mut(width).zip(depths.chunks(stride)),
            );
        }
        if has_objects {
            own.behind.resize(BAND_ROWS * stride, 0);
            let mut canvas = Canvas {
                width,
                rows: rows.clone(),
                pixels,
                stride,
                depths,
                behind: &mut own.behind,
                is_stippled: view.settings.retro,
            };
            self.objects.draw(simd, &self.around, &mut canvas, &mut own.objects);
            if let Some(first_edge) = first_edge {
                own.edges.spare(first_edge, |column, row, ground| {
                    let index = (row - first_row) * stride + column;
                    canvas.behind[index] >> 24 < 128
                        || canvas.depths[index] != self.format.in_units(ground).to_bits()
                });
            }
        }
        if let Some(first_edge) = first_edge {
            own.edges.blend(first_edge, view.lens.size, &rows, pixels);
            own.edges.write(first_edge, width, first_row, pixels);
        }
        for (to, from) in frame_depths.chunks_mut(width).zip(depths.chunks(stride)) {
            to.copy_from_slice(&from[..width]);
        }
    }
}
