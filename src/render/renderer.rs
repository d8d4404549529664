//! The renderer: threads and memory that last, and the choice of path for each frame.

use super::{
    air::Air,
    classic,
    columns::HalfFrame,
    depth_buffer,
    march::{self, March, Work},
    pool::Pool,
    retro,
    scenic::{Job, Scenic, Scratch},
    view::{Lens, Stop, Upright, View},
};
use crate::{
    Camera, Columns, Effects, Error, Frame, Model, Object, Settings, Terrain, limits,
    simd::{self, InstructionSet, with_simd},
};

/// Draws frames. Keep one: it owns the threads, and reuses its memory from frame to frame.
pub struct Renderer {
    pool: Pool<Scratch>,
    /// `None` on a CPU that is too old.
    pub(super) simd: Option<(&'static str, InstructionSet)>,
    stops: Vec<Stop>,
    tables: march::Tables,
    scenic: Scenic,
    half: HalfFrame,
    /// For the retro look's haze, when the frame keeps none.
    retro_depths: Vec<u32>,
    /// The pixels of the largest frame that its memory has grown for.
    most_pixels: usize,
}

impl Default for Renderer {
    /// A renderer with a thread for each core, up to 16.
    fn default() -> Self {
        Self::spawn(std::thread::available_parallelism().map_or(1, |cores| cores.get().min(16)))
    }
}

impl Renderer {
    /// A renderer with 1 to 256 threads, the caller's included.
    pub fn with_threads(threads: usize) -> Result<Self, Error> {
        limits::check("threads", threads, 1..=256)?;
        simd::best_instructions()?;
        Ok(Self::spawn(threads))
    }

    fn spawn(threads: usize) -> Self {
        Self {
            pool: Pool::new(threads),
            simd: simd::instruction_sets().next(),
            stops: Vec::new(),
            tables: march::Tables::default(),
            scenic: Scenic::default(),
            half: HalfFrame::default(),
            retro_depths: Vec::new(),
            most_pixels: 0,
        }
    }

    /// The threads that render, the caller's included.
    pub fn threads(&self) -> usize {
        self.pool.threads()
    }

    /// The name of the SIMD instructions in use.
    pub fn simd_level(&self) -> &'static str {
        self.simd.map_or("none", |set| set.0)
    }

    /// Fills the frame. Its pixels depend on neither the kernel, the SIMD instructions nor the threads.
    pub fn render(
        &mut self,
        terrain: &Terrain,
        camera: &Camera,
        settings: &Settings,
        frame: &mut Frame,
    ) -> Result<Work, Error> {
        self.render_with(terrain, &[], camera, settings, frame)
    }

    /// Like [`render`](Self::render), with objects of the caller's own, which do not repeat.
    pub fn render_with(
        &mut self,
        terrain: &Terrain,
        objects: &[Object<&Model>],
        camera: &Camera,
        settings: &Settings,
        frame: &mut Frame,
    ) -> Result<Work, Error> {
        self.render_beside(terrain, objects, camera, settings, frame, &mut || ())
    }

    /// Like [`render_with`](Self::render_with), and calls `chore` once on the caller's thread while the
    /// others draw, unless the frame is refused. So work of the caller's own keeps no thread waiting.
    pub fn render_beside(
        &mut self,
        terrain: &Terrain,
        objects: &[Object<&Model>],
        camera: &Camera,
        settings: &Settings,
        frame: &mut Frame,
        chore: &mut dyn FnMut(),
    ) -> Result<Work, Error> {
        let (_, instructions) = self.simd.ok_or(Error::OldCpu)?;
        settings.check()?;
        camera.check()?;
        self.shed_memory(frame.pixels().len());
        let terrain = &*terrain.as_drawn(settings);
        let air = Air::new(terrain, settings, camera.z);
        let settings = &Settings {
            distance: air.map_or(settings.distance, |air| air.reach_units),
            ..*settings
        };
        let whole_lens = Lens::new(camera, settings, frame.size());
        let is_halved = settings.columns == Columns::Half;
        let lens = if is_halved { whole_lens.halved() } else { whole_lens };
        let is_classic =
            lens.is_upright() && settings.effects == Effects::NONE && objects.is_empty();
        let upright =
            if is_classic { Upright::of(&lens) } else { depth_buffer::upright_screen(&lens) };
        let view = &View::new(terrain, camera, settings, lens, upright, &mut self.stops);
        let march = &March::new(view, &mut self.tables, instructions);

        let (pixels, mut depths) = frame.layers_mut();
        if settings.retro && depths.is_empty() {
            self.retro_depths.resize(pixels.len(), 0);
            depths = &mut self.retro_depths;
        }
        let [drawn_pixels, drawn_depths] = match is_halved {
            true => self.half.layers_mut(lens.size, !depths.is_empty()),
            false => [&mut *pixels, &mut *depths],
        };
        if is_classic {
            self.pool.for_each_beside(chore, classic::strips(lens.size, drawn_pixels, drawn_depths), |own, strip| {
                with_simd!(instructions, simd => strip.draw(simd, view, march, &mut own.slices, &mut own.strip));
            });
            retro::tint(view, drawn_pixels);
        } else {
            let job = Job { view, march, air: air.as_ref(), objects, camera, instructions };
            self.scenic.draw(&mut self.pool, job, chore, drawn_pixels, drawn_depths);
        }
        if is_halved {
            self.half.widen(&mut self.pool, instructions, whole_lens.size[0], [pixels, depths]);
        }
        if settings.retro {
            retro::finish(&View { lens: whole_lens, ..*view }, pixels, depths);
        }

        let mut work = Work::default();
        self.pool.scratches().for_each(|own| work += std::mem::take(&mut own.slices.work));
        Ok(work)
    }

    /// Lets go of what a much larger frame needed, unless that is little.
    fn shed_memory(&mut self, pixels: usize) {
        if self.most_pixels > (4 * pixels).max(1920 * 1080) {
            self.scenic = Scenic::default();
            self.half = HalfFrame::default();
            self.retro_depths = Vec::new();
            self.pool.scratches().for_each(|own| *own = Scratch::default());
            self.most_pixels = 0;
        }
        self.most_pixels = self.most_pixels.max(pixels);
    }
}
